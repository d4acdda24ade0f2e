"""Finds the cards in a file: under our own header, under another tool's, or under none."""

import re
from collections.abc import Sequence
from pathlib import Path

from voice_blurt.decks import anki, choices, sides, table
from voice_blurt.decks.files import TableFile, Upload, opened
from voice_blurt.decks.headings import by_other_names, past_row_numbers
from voice_blurt.decks.sheet import HEADER_WITHIN
from voice_blurt.decks.table import DeckTable, Layout, Names, Row
from voice_blurt.errors import Mistake

MOST_ROWS_NAMED = 5
MOST_CELLS_TO_GUESS_FROM = 50_000  # in the first rows of all the sheets, so that refusal is quick
MARKUP = "<["  # A side with no words, but with one of these, is a picture or a sound.
# Each matches a row's filled cells, with tabs between them.
TOTAL = re.compile(
    r"(?:(?:grand |sub-?|round \d+ )?totals?|sum)(?: (?:score|points|marks|questions))?:?"
    r"(?:\t[\d.,/% ]+(?:points|marks|questions)?)+",
    re.IGNORECASE,
)
SECTION = re.compile(
    r"(?:round|part|section|unit|week|chapter|lesson) (?:\d+|one|two|three|four|five|six)"
    r"(?: ?[-\u2013\u2014:.][^\t?]*)?",
    re.IGNORECASE,
)


def read_cards(file: Path | Upload, required: Sequence[str], optional: Sequence[str], aliases: Names) -> DeckTable:
    """`required` are this game's names for the answer and the clue. Every row has both."""
    answer, clue = required
    names = table.names_of((*required, *optional), aliases)
    with opened(file) as source:
        layout = table.find(source, lambda sheet: table.by_header(sheet, names, required))
        if layout is None and _cells_in_heads(source) > MOST_CELLS_TO_GUESS_FROM:
            raise table.no_header(source, names, required, ", and it is too large to guess at")
        layout = layout or table.find(source, lambda sheet: by_other_names(sheet, names, answer, clue))
        prose: list[int] = []
        if layout is None:
            layout, prose = sides.without_header(source, names, answer, clue)
        elif layout.two_sided:
            layout = sides.oriented(layout, answer, clue)
        else:
            layout = choices.keyed(past_row_numbers(layout, answer, clue), answer)
        filled = list(table.rows(layout, names))
        between = {row.number for row in filled if _is_between_cards(row)}
        rows, of_choices = choices.resolved(layout, [row for row in filled if row.number not in between], answer, clue)
        cards, of_rows = _cards(layout, rows, answer, clue)
        guesses = [*layout.guesses, *of_choices, *_about(prose, "a title or a note is in"), *of_rows]
        guesses += _about(sorted(between), "a total or a round's heading is in")
        if source.encoding and not source.encoding.startswith(("utf", "cp1252")):
            guesses.append(f"its encoding is {source.encoding}; if letters look wrong, save it as CSV UTF-8")
        return DeckTable(layout.headings, cards, tuple(guesses))


def _cells_in_heads(source: TableFile) -> int:
    sheets = next(source.readings(), [])
    return sum(len(cells[:HEADER_WITHIN]) for sheet in sheets for _, cells in sheet.head)


def _is_between_cards(row: Row) -> bool:
    text = "\t".join(filter(None, map(str.strip, row.raw)))
    return bool(TOTAL.fullmatch(text) or SECTION.fullmatch(text))


def _cards(layout: Layout, rows: Sequence[Row], answer: str, clue: str) -> tuple[list[Row], list[str]]:
    cards, clozes, turned, unplayable = [], [], [], []
    for row in rows:
        note = next((row[column] for column in (clue, answer) if anki.CLOZE.search(row[column])), None)
        if note and (layout.two_sided or not row[answer]):
            row = row.having(dict(zip((answer, clue), anki.asked(note), strict=True)))
            clozes.append(row.number)
        elif note:
            row = row.having({answer: anki.filled_in(row[answer]), clue: anki.filled_in(row[clue])})
        elif layout.two_sided and sides.is_reversed(row, answer, clue):
            row = row.having({answer: row[clue], clue: row[answer]})
            turned.append(row.number)
        if not (lacking := [column for column in (answer, clue) if not row[column]]):
            cards.append(row)
        elif layout.sheet.flashcards or not row.raw or {*row.raw_at(layout.places[lacking[0]])} & {*MARKUP}:
            unplayable.append(row.number)
        else:
            raise Mistake(f"row {row.number} has no {layout.headings[lacking[0]]}")
    if not cards:
        raise Mistake("it has no cards with words on both sides" if unplayable else "it has no cards below its header")
    return cards, [
        *_about(clozes, f"the {answer} is the first cloze deletion in"),
        *_about(turned, "the two sides are the other way round in"),
        *_about(unplayable, "there is no card, but a picture, a sound or an open question, in"),
    ]


def _about(numbers: Sequence[int], guess: str) -> list[str]:
    more = f" and {len(numbers) - MOST_ROWS_NAMED:,} more" * (len(numbers) > MOST_ROWS_NAMED)
    listed = ", ".join(map(str, numbers[:MOST_ROWS_NAMED]))
    return [f"{guess} row{'s' * (len(numbers) > 1)} {listed}{more}"] * bool(numbers)
