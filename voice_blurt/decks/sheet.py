"""Defines the rows that every kind of spreadsheet file is read into, and the limits on their size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from voice_blurt.errors import Mistake

MAX_MEGABYTES = 20  # for a workbook, unpacked
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 50_000  # below the header, not counting empty ones
MAX_SHEETS = 500  # of a workbook, or tables in a text
MAX_CELL = 500  # characters
LONGEST_RAW_CELL = 8 * MAX_CELL  # before cleaning, accents and escapes are characters of their own
HEADER_WITHIN = 100  # the header is among this many filled rows, and columns

# A spreadsheet program may save its whole grid, mostly empty. Nothing real is larger.
GRID_ROWS = 1_048_576
GRID_COLUMNS = 16_384

TOO_MANY_ROWS = f"it has more than {MAX_ROWS:,} rows, which is the limit"

RawRow = tuple[int, Sequence[str]]  # its number as a spreadsheet shows it, and its cells


class Unclear(str):
    """Takes the place of a cell that cannot be used, and says why."""


TOO_LONG = Unclear(f"has more than {MAX_CELL} characters, which is the limit")


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, or one table in a text file, as rows of text."""

    name: str
    rows: Iterator[RawRow]  # those that are not empty; use `head` and `body`
    separator: str = ""  # what a text file was split at
    html: bool = True  # unless the file says that its cells hold none
    flashcards: bool = False  # the file says that its first two columns are the sides of cards
    headed: bool = False  # the file says that its first row is a header

    @cached_property
    def head(self) -> list[RawRow]:
        """The rows among which a header is looked for."""
        return list(islice(self.rows, HEADER_WITHIN))

    def body(self, start: int) -> Iterator[RawRow]:
        """All the rows from that one of the `head` on. It can be asked for once."""
        for count, row in enumerate(chain(self.head[start:], self.rows)):
            if count == MAX_ROWS:
                raise Mistake(TOO_MANY_ROWS)
            yield row


def side_by_side(cells: dict[int, str]) -> list[str]:
    """A row, from those of its cells that are filled."""
    row = [""] * (max(cells) + 1)
    for place, cell in cells.items():
        row[place] = cell
    return row
