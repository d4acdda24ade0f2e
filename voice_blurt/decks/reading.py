"""Loads the bundled decks, and players' own."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from voice_blurt.decks.card_table import read_cards
from voice_blurt.decks.files import Upload
from voice_blurt.decks.table import DeckTable, Row
from voice_blurt.errors import Mistake
from voice_blurt.rules.cards import LEVELS, Definition, Word
from voice_blurt.text import plain

DATA = Path(__file__).parent / "data"
BUNDLED = {"blurt": "Blurt", "junior": "Blurt", "bleff": "Bleff"}  # and the game that each is for
COLUMN_ALIASES = {
    "answer": ("word", "answers", "words", "term", "solution"),
    "definition": ("clue", "definitions", "clues", "meaning", "question", "hint", "description"),
    "also": (
        "also accepted",
        "also accept",
        "alternatives",
        "alternative answers",
        "other answers",
        "other meanings",
        "other senses",
    ),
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
Card = TypeVar("Card", Definition, Word)


@dataclass(frozen=True)
class Deck(Generic[Card]):
    """A deck as it was read."""

    cards: Mapping[int, Card]  # by row
    guesses: tuple[str, ...]  # a sentence for each thing that the file did not say outright

    @classmethod
    def of(cls, table: DeckTable, card: Callable[[Row], Card]) -> "Deck[Card]":
        return cls({row.number: card(row) for row in table.rows}, tuple(f"Guessed that {it}." for it in table.guesses))


def load_deck(deck: str | Path) -> tuple[Definition, ...]:
    """Every Definition of "blurt", "junior" or a file, playable or not, in the file's order."""
    return tuple(read_definitions(deck).cards.values())


def load_bleff_deck(deck: str | Path) -> tuple[Word, ...]:
    """Every word of "bleff" or a file, in the file's order."""
    return tuple(read_words(deck).cards.values())


def read_definitions(deck: Source) -> Deck[Definition]:
    return Deck.of(_table(deck, "Blurt", ("answer", "definition"), ("also", "level", "say", "topic")), _definition)


def read_words(deck: Source) -> Deck[Word]:
    return Deck.of(_table(deck, "Bleff", ("word", "meaning"), ("also", "part", "say")), _word)


@cache
def house_bluffs() -> tuple[Word, ...]:
    """The words that may lend their meanings as bluffs, whatever deck is played (rule F6)."""
    return load_bleff_deck("bleff")


def load_either(deck: str | Path) -> Deck[Definition] | Deck[Word]:
    """A deck for either game. A file whose clues stand under "meaning" is for Bleff."""
    if deck in BUNDLED:
        return read_words(deck) if deck == "bleff" else read_definitions(deck)
    table = _table(deck, "either", ("answer", "definition"), ("also", "level", "part", "say", "topic"))
    if table.headings["definition"] != "meaning":
        return Deck.of(table, _definition)
    return Deck.of(table, lambda row: _word(row.having({"word": row["answer"], "meaning": row["definition"]})))


def _table(deck: Source, game: str, required: Sequence[str], optional: Sequence[str]) -> DeckTable:
    if deck not in BUNDLED:
        return read_cards(deck if isinstance(deck, Upload) else _path(deck), required, optional, COLUMN_ALIASES)
    if BUNDLED[str(deck)] != game:
        raise Mistake(f'the deck "{deck}" is for {BUNDLED[str(deck)]}, not for {game}')
    return DeckTable({}, _bundled(str(deck)))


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


def _definition(row: Row) -> Definition:
    also = tuple(map(answer_in, _also(row)))
    level = _keyword(row["level"])
    level = level if level in LEVELS else row["level"]
    return Definition(answer_in(row["answer"]), row["definition"], also, level, row["say"], row.cells.get("topic", ""))


def _word(row: Row) -> Word:
    return Word(row["word"], row["meaning"], PARTS_OF_SPEECH.get(_keyword(row["part"]), ""), row["say"], _also(row))


def _also(row: Row) -> tuple[str, ...]:
    return tuple(other.strip() for other in row["also"].split("|") if other.strip())


def answer_in(text: str) -> str:
    """Programs that take a column for numbers write 7 as 7.0."""
    whole = re.fullmatch(r"(-?\d+)[.,]00?", text)
    return whole[1] if whole else text


def _keyword(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".")
