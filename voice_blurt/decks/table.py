"""Finds a table by its header, however a spreadsheet or a person saved it, and cleans its cells."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from voice_blurt.decks.files import TableFile, Upload, opened
from voice_blurt.decks.markup import without_markup
from voice_blurt.decks.sheet import HEADER_WITHIN, LONGEST_RAW_CELL, MAX_CELL, TOO_LONG, Sheet, Unclear
from voice_blurt.errors import Mistake
from voice_blurt.text import plain

FORMULA_ERRORS = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|ERROR!|SPILL!)|Err:5\d\d")
Names = Mapping[str, Sequence[str]]  # by column: what it may be called, the likeliest first


@dataclass(frozen=True)
class Row:
    """One row of a table, whose cells are looked up by their column's name."""

    number: int  # as a spreadsheet shows it
    cells: Mapping[str, str]  # plain text, for every column that was asked for
    raw: Sequence[str] = ()  # all its cells, as the file has them

    def __getitem__(self, column: str) -> str:
        return self.cells[column]

    def raw_at(self, place: int) -> str:
        return self.raw[place] if place < len(self.raw) else ""

    def having(self, cells: Mapping[str, str]) -> "Row":
        return Row(self.number, {**self.cells, **cells}, self.raw)


@dataclass(frozen=True)
class DeckTable:
    """The table that was found in a file."""

    headings: Mapping[str, str]  # for each column that is there, which of its names it has
    rows: Sequence[Row]  # without those that are empty
    guesses: tuple[str, ...] = ()  # what the file did not say outright; none gives an answer away


@dataclass(frozen=True)
class Layout:
    """Where a table is in its sheet."""

    sheet: Sheet
    start: int  # its first row below any header, in the sheet's `head`
    header: Sequence[str]  # empty if there is none
    places: Mapping[str, int]  # by column
    headings: Mapping[str, str]
    guesses: tuple[str, ...] = ()
    two_sided: bool = False  # which of its two main columns is which was judged from their cells


def read_table(
    file: Path | Upload,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, Sequence[str]] = {},
) -> DeckTable:
    """The named columns of the one table in the file. `aliases` gives a column's other names."""
    names = names_of((*required, *optional), aliases)
    with opened(file) as source:
        layout = find(source, lambda sheet: by_header(sheet, names, required))
        if layout is None:
            raise no_header(source, names, required)
        return DeckTable(layout.headings, list(rows(layout, list(names))))


def names_of(columns: Iterable[str], aliases: Names) -> Names:
    return {column: (column, *aliases.get(column, ())) for column in columns}


def find(source: TableFile, layout_of: Callable[[Sheet], Layout | None]) -> Layout | None:
    """In the first reading that has a table."""
    for sheets in source.readings():
        if found := [layout for sheet in sheets if (layout := layout_of(sheet))]:
            return the_one(found)
    return None


def the_one(found: Sequence[Layout]) -> Layout:
    """A template with nothing below its header is no rival."""
    filled = [layout for layout in found if len(found) == 1 or _has_rows(layout)]
    if len(filled) > 1:
        first, second = (layout.sheet.name for layout in filled[:2])
        if filled[0].sheet.separator:
            raise Mistake(f"it has two tables with different headers, at {first} and {second}. Join them")
        raise Mistake(f'the sheets "{first}" and "{second}" both hold a table. Join them, or hide one')
    return (filled or found)[0]


def _has_rows(layout: Layout) -> bool:
    below = layout.sheet.head[layout.start :]
    return any(place < len(cells) and cells[place].strip() for _, cells in below for place in layout.places.values())


def by_header(sheet: Sheet, names: Names, required: Sequence[str]) -> Layout | None:
    for index, (number, cells) in enumerate(sheet.head):
        headings = headings_of(cells)
        found = named(headings, names)
        if all(column in found for column in required):
            return Layout(sheet, index + 1, cells, places_of(found, headings, number), found)
    return None


def headings_of(cells: Sequence[str]) -> list[str]:
    return [cell and _heading(cell[:100]) for cell in cells[:HEADER_WITHIN]]


@lru_cache(maxsize=1024)  # Each is looked at for several kinds of header.
def _heading(cell: str) -> str:
    """The name in a header's cell, which may be written as `Answer (one word):`."""
    name = unicodedata.normalize("NFKC", without_markup(cell)).casefold()
    name = re.sub(r"\(.*\)", "", name).replace("_", " ").strip(" *:.,;|")
    return re.sub(r"(?<=\w) ?#$", " number", name).strip(" #*:.,;|")


def named(headings: Sequence[str], names: Names) -> dict[str, str]:
    """For each column that is among the `headings`, which of its names it has."""
    there = set(headings)
    return {column: name for column in names for name in reversed(names[column]) if name in there}


def places_of(found: Mapping[str, str], headings: Sequence[str], number: int) -> dict[str, int]:
    if twice := [name for name in found.values() if headings.count(name) > 1]:
        raise Mistake(f'row {number} has two columns called "{twice[0]}"')
    return {column: headings.index(name) for column, name in found.items()}


def no_header(source: TableFile, names: Names, required: Sequence[str], why: str = "") -> Mistake:
    """It speaks of the row that lacks the fewest columns. `why` says why the file could not do without one."""
    sheets = [sheet for sheets in source.readings() for sheet in sheets]
    candidates = [
        ([column for column in required if column not in named(headings, names)], number)
        for sheet in sheets
        for number, cells in sheet.head
        if number and any(headings := headings_of(cells))
    ]
    if not candidates:
        return Mistake("it is empty")
    lacking, number = min(candidates, key=lambda candidate: len(candidate[0]))
    wanted = " and ".join(f'"{column}"' for column in lacking)
    long = any(len(sheet.head) == HEADER_WITHIN for sheet in sheets)
    limit = f" in its first {HEADER_WITHIN} filled rows, which is the limit" * long
    if len(lacking) < len(required):
        return Mistake(f"the header in row {number} has no column {wanted}" + f", nor has any other{limit}" * long)
    return Mistake(f"it has no header{limit}{why}. Put a row with the column names {wanted} above row {number}")


def rows(layout: Layout, columns: Iterable[str]) -> Iterator[Row]:
    sheet, header, places = layout.sheet, layout.header, layout.places
    found = [  # All are counted before any is cleaned: refusal is quick.
        (number, cells[:HEADER_WITHIN], bool(sheet.separator and header) and is_split(cells, header))
        for number, cells in sheet.body(layout.start)
    ]
    heading = {column: text_of(header[place], sheet) for column, place in places.items() if place < len(header)}
    empty = dict.fromkeys(columns, "")
    for number, raw, split in found:
        cells = {column: clean(raw[at], sheet, column, number) for column, at in places.items() if at < len(raw)}
        if split:
            raise Mistake(f"row {number} does not fit the header. Put quotation marks around text that has a separator")
        # The header comes again where files were run together, and a fence where a chat was pasted into a sheet.
        if any(cells.values()) and cells != heading and "".join(raw).strip() != "```":
            yield Row(number, empty | cells, raw)


def is_split(cells: Sequence[str], header: Sequence[str]) -> bool:
    """Whether a comma in a sentence has been taken for a separator, as happens in files typed by hand."""
    if len(cells) == len(header):
        return False
    if any(cell.strip() for cell in cells[len(header) :]):
        return True
    spaced = [cell.startswith(" ") for cell in cells[1:] if cell.strip()]
    return any(spaced) and not all(spaced) and not header[-1].startswith(" ")


def text_of(cell: str, sheet: Sheet) -> str:
    """For a look at any cell. One that is to be used goes through `clean`."""
    return (without_markup if sheet.html else plain)(cell[:LONGEST_RAW_CELL])


def clean(cell: str, sheet: Sheet, column: str, number: int) -> str:
    text = cell.strip()
    if isinstance(cell, Unclear):
        cause = text
    elif len(text) > LONGEST_RAW_CELL or len(text := text_of(text, sheet)) > MAX_CELL:
        cause = TOO_LONG
    elif FORMULA_ERRORS.fullmatch(text):
        cause = f"holds the spreadsheet's error {text}"
    else:
        return text
    raise Mistake(f'row {number}: the cell under "{column}" {cause}')
