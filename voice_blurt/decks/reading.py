"""Loads the bundled decks, and players' own."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from voice_blurt.decks.table import DeckTable, Row, Upload, read_table
from voice_blurt.errors import Mistake
from voice_blurt.rules.cards import LEVELS, Definition, Word
from voice_blurt.text import plain

DATA = Path(__file__).parent / "data"
BUNDLED = {"blurt": "Blurt", "junior": "Blurt", "bleff": "Bleff"}  # and the game that each is for
COLUMN_ALIASES = {
    "answer": ("word", "answers", "words", "term", "solution"),
    "definition": ("clue", "definitions", "clues", "meaning", "question", "hint", "description"),
    "also": ("also accepted", "also accept", "alternatives", "alternative answers", "other answers"),
    "topic": ("topics", "category", "theme", "subject"),
    "level": ("difficulty",),
    "word": ("words", "answer", "term"),
    "meaning": ("meanings", "definition", "definitions", "clue"),
    "part": ("part of speech",),
    "say": ("say as", "pronounced", "pronunciation", "sounds like"),
}
PARTS_OF_SPEECH = {
    "noun": "noun",
    "n": "noun",
    "verb": "verb",
    "v": "verb",
    "adjective": "adjective",
    "adj": "adjective",
}
Source = str | Path | Upload


def load_deck(deck: str | Path) -> tuple[Definition, ...]:
    """Every Definition of "blurt", "junior" or a file, playable or not, in the file's order."""
    return tuple(definitions_by_row(deck).values())


def load_bleff_deck(deck: str | Path) -> tuple[Word, ...]:
    """Every word of "bleff" or a file, in the file's order."""
    return tuple(words_by_row(deck).values())


def definitions_by_row(deck: Source) -> dict[int, Definition]:
    rows = _rows(deck, "Blurt", ("answer", "definition"), ("also", "level", "say", "topic"))
    return {row.number: _definition(row) for row in rows}


def words_by_row(deck: Source) -> dict[int, Word]:
    return {row.number: _word(row) for row in _rows(deck, "Bleff", ("word", "meaning"), ("part", "say"))}


def house_bluffs() -> tuple[Word, ...]:
    """Meanings that belong to no word (F6)."""
    return tuple(Word("", row["bluff"], row["part"]) for row in _bundled("bluffs"))


def load_by_row(deck: str | Path) -> Mapping[int, Definition] | Mapping[int, Word]:
    """A deck for either game, by row number. A file whose clues stand under "meaning" is for Bleff."""
    if deck in BUNDLED:
        rows, bleff = _bundled(str(deck)), deck == "bleff"
    else:
        table = _table(deck, ("answer", "definition"), ("also", "level", "part", "say", "topic"))
        rows, bleff = table.rows, table.headings["definition"] == "meaning"
        if bleff:
            rows = [Row(row.number, {**row.cells, "word": row["answer"], "meaning": row["definition"]}) for row in rows]
    return {row.number: _word(row) for row in rows} if bleff else {row.number: _definition(row) for row in rows}


def _rows(deck: Source, game: str, required: Sequence[str], optional: Sequence[str]) -> Sequence[Row]:
    if deck not in BUNDLED:
        return _table(deck, required, optional).rows
    if BUNDLED[str(deck)] != game:
        raise Mistake(f'the deck "{deck}" is for {BUNDLED[str(deck)]}, not for {game}')
    return _bundled(str(deck))


def _bundled(name: str) -> Sequence[Row]:
    """Our own files are clean, as a test holds, so a game starts without the wait for cleaning them."""
    header, *lines = (line.split("\t") for line in (DATA / f"{name}.tsv").read_text("utf-8").splitlines())
    return [Row(number, dict(zip(header, cells, strict=True))) for number, cells in enumerate(lines, 2)]


def _path(deck: str | Path) -> Path:
    try:
        path = Path(deck).expanduser()  # The guided start has no shell to do that.
        path.stat()
    except (FileNotFoundError, ValueError, RuntimeError):
        raise Mistake(plain(f"{deck}: there is no such file. The bundled decks are {', '.join(BUNDLED)}")) from None
    except OSError as error:
        raise Mistake(plain(f"{deck}: it cannot be read ({error.strerror})")) from None
    return path


def _table(deck: Source, required: Sequence[str], optional: Sequence[str]) -> DeckTable:
    table = read_table(deck if isinstance(deck, Upload) else _path(deck), required, optional, COLUMN_ALIASES)
    if not table.rows:
        raise Mistake(plain(f"{deck}: it has no cards below its header"))
    for row in table.rows:
        for column in required:
            if not row[column]:
                raise Mistake(plain(f"{deck}: row {row.number} has no {table.headings[column]}"))
    return table


def _definition(row: Row) -> Definition:
    also = tuple(_answer(other.strip()) for other in row["also"].split("|") if other.strip())
    level = _keyword(row["level"])
    level = level if level in LEVELS else row["level"]
    return Definition(_answer(row["answer"]), row["definition"], also, level, row["say"], row.cells.get("topic", ""))


def _word(row: Row) -> Word:
    return Word(row["word"], row["meaning"], PARTS_OF_SPEECH.get(_keyword(row["part"]), ""), row["say"])


def _answer(text: str) -> str:
    """Programs that take a column for numbers write 7 as 7.0."""
    whole = re.fullmatch(r"(-?\d+)[.,]00?", text)
    return whole[1] if whole else text


def _keyword(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".")
