"""Finds a table by its header in a CSV, TSV or xlsx file, however a spreadsheet or a person saved it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from voice_blurt.decks import delimited
from voice_blurt.decks.decoding import decode
from voice_blurt.decks.sheet import (
    HEADER_WITHIN,
    LONGEST_RAW_CELL,
    MAX_BYTES,
    MAX_CELL,
    MAX_MEGABYTES,
    MAX_ROWS,
    TOO_LONG,
    TOO_MANY_ROWS,
    Sheet,
    Unclear,
)
from voice_blurt.errors import Mistake
from voice_blurt.text import plain

ZIP = b"PK\3\4"
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file, or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}
FORMULA_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!", "#SPILL!"}


@dataclass(frozen=True)
class Upload:
    """A file that is only in memory. It is read, and limited, as one on the disk is."""

    name: str
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Row:
    """One row of a table, whose cells are looked up by their column's name."""

    number: int  # as a spreadsheet shows it
    cells: Mapping[str, str]  # plain text, for every column that was asked for

    def __getitem__(self, column: str) -> str:
        return self.cells[column]


@dataclass(frozen=True)
class DeckTable:
    """The table that was found in a file: its headings and its rows."""

    headings: Mapping[str, str]  # for each column that is there, which of its names it has
    rows: Sequence[Row]  # without those that are empty


@dataclass(frozen=True)
class _Header:
    """The row that names a table's columns, and where each of them is."""

    cells: Sequence[str]
    places: Mapping[str, int]  # by column


def read_table(
    file: Path | Upload,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, Sequence[str]] = {},
) -> DeckTable:
    """The named columns of the one table in the file. `aliases` gives a column's other names, the likeliest first."""
    names = {column: (column, *aliases.get(column, ())) for column in (*required, *optional)}
    try:
        data = file.data if isinstance(file, Upload) else _contents(file)
        _check(data)
        tables = _tables(data, names, required)
        filled = [name for name, table in tables.items() if table.rows]
        if len(filled) > 1:
            raise Mistake(f'the sheets "{filled[0]}" and "{filled[1]}" both hold a table. Join them, or hide one')
        return tables[(filled or list(tables))[0]]
    except Mistake as mistake:
        raise Mistake(plain(f"{file}: {mistake}")) from None


def _contents(path: Path) -> bytes:
    try:
        if not path.is_file():  # Reading a pipe or a device might never end.
            raise Mistake("it is not a file" if path.exists() else "there is no such file")
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, MAX_BYTES) + 1)  # it takes all the memory that it is asked for
    except OSError as error:
        raise Mistake(f"it cannot be read ({error.strerror})") from None


def _check(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Mistake(f"it is larger than {MAX_MEGABYTES} MB, which is the limit")
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise Mistake(f"it is {kind}. Save it as xlsx or CSV")


def _tables(data: bytes, names: Mapping[str, Sequence[str]], required: Sequence[str]) -> dict[str, DeckTable]:
    """At least one table, by the name of its sheet. What the file holds decides how it is read, not its name."""
    if data.startswith(ZIP):
        from voice_blurt.decks import workbook

        sheets = workbook.sheets(data)
    else:
        sheets = delimited.sheets(decode(data))
    tables: dict[str, DeckTable] = {}
    nearest: tuple[int, list[str]] | None = None  # the row that lacks the fewest columns, and those
    for sheet in sheets:
        if sheet.name in tables:
            continue
        for number, cells in islice(sheet.rows, HEADER_WITHIN):
            headings = [_heading(cell) for cell in cells[:HEADER_WITHIN]]
            found = {column: name for column in names for name in reversed(names[column]) if name in headings}
            lacking = [column for column in required if column not in found]
            if not lacking:
                if twice := [name for name in found.values() if headings.count(name) > 1]:
                    raise Mistake(f'row {number} has two columns called "{twice[0]}"')
                header = _Header(cells, {column: headings.index(name) for column, name in found.items()})
                tables[sheet.name] = DeckTable(found, list(_rows(sheet, header, list(names))))
                break
            if any(headings) and (nearest is None or len(lacking) < len(nearest[1])):
                nearest = number, lacking
    if tables:
        return tables
    if nearest is None:
        raise Mistake("it is empty")
    number, lacking = nearest
    wanted = " and ".join(f'"{column}"' for column in lacking)
    if len(lacking) < len(required):
        raise Mistake(f"the header in row {number} has no column {wanted}")
    raise Mistake(f"it has no header. Put a row with the column names {wanted} above row {number}")


def _heading(cell: str) -> str:
    """The name in a header's cell, which may be written as `Answer (one word):`."""
    name = unicodedata.normalize("NFKC", plain(cell[:100])).casefold()
    return re.sub(r"\(.*\)", "", name).replace("_", " ").strip(" #*:.,;|")


def _rows(sheet: Sheet, header: _Header, columns: Sequence[str]) -> Iterator[Row]:
    found: list[tuple[int, dict[str, str], bool]] = []  # All are counted before any is cleaned: refusal is quick.
    for number, cells in sheet.rows:
        if len(found) == MAX_ROWS:
            raise Mistake(TOO_MANY_ROWS)
        texts = {column: cells[place] for column, place in header.places.items() if place < len(cells)}
        found.append((number, texts, _is_split(cells, header)))
    heading = {column: plain(header.cells[place][:MAX_CELL]) for column, place in header.places.items()}
    for number, texts, split in found:
        row = Row(number, {column: _clean(texts.get(column, ""), column, number) for column in columns})
        if split:
            raise Mistake(f"row {number} does not fit the header. Put quotation marks around text that has a separator")
        header_again = all(row[column] == cell for column, cell in heading.items())  # as when files are run together
        if any(row.cells.values()) and not header_again:
            yield row


def _is_split(cells: Sequence[str], header: _Header) -> bool:
    """Whether a comma in a sentence has been taken for a separator, as happens in files typed by hand."""
    if len(cells) == len(header.cells):
        return False
    if any(cell.strip() for cell in cells[len(header.cells) :]):
        return True
    spaced = [cell.startswith(" ") for cell in cells[1:] if cell.strip()]
    return any(spaced) and not all(spaced) and not header.cells[-1].startswith(" ")


def _clean(cell: str, column: str, number: int) -> str:
    text = cell.strip()
    if isinstance(cell, Unclear):
        cause = text
    elif len(text) > LONGEST_RAW_CELL or len(text := plain(text)) > MAX_CELL:
        cause = TOO_LONG
    elif text in FORMULA_ERRORS:
        cause = f"holds the spreadsheet's error {text}"
    else:
        return text
    raise Mistake(f'row {number}: the cell under "{column}" {cause}')
