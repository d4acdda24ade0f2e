"""Reads CSV and TSV.

Not with the `csv` module: files typed by hand, and Google's TSV, hold quotation marks that quote nothing.
It either refuses those, or drops the marks and runs rows together without a word.
"""

import re
from collections.abc import Iterator
from itertools import count

from voice_blurt.decks.sheet import GRID_COLUMNS, GRID_ROWS, TOO_MANY_ROWS, Sheet, Unclear
from voice_blurt.errors import Mistake

LINE_WITHOUT_QUOTES = re.compile(r'([^"\r\n]*+)(?:\r\n?|\n|\Z)')
QUOTED = r'"(?P<quoted>[^"]*+(?:""[^"]*+){0,5000})"'  # Each doubled mark costs memory, hence the bound.
# A spreadsheet that expects another separator takes each line for one cell, and saves it so.
ALL_QUOTED = re.compile(r'(?:"[^"\n]*+(?:""[^"\n]*+){0,200}+"(?:\n++|\Z))++')
UNCLOSED = Unclear("opens a quotation mark that is never closed")


def sheet(text: str, separator: str, name: str = "") -> Sheet:
    return Sheet(name, _rows(text, separator), separator)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    mark = re.escape(separator)
    end = rf"(?:(?P<more>{mark})|\r\n?|\n|\Z)"
    padding = " *+" * (separator != " ")
    cell = re.compile(rf"(?:{padding}{QUOTED}{padding}|(?P<bare>[^{mark}\r\n]*+)){end}")
    all_quoted, position = ALL_QUOTED.fullmatch(text), 0
    for number in count(1):
        if position >= len(text):
            return
        if number > GRID_ROWS:
            raise Mistake(TOO_MANY_ROWS)
        if line := LINE_WITHOUT_QUOTES.match(text, position):
            cells, position = line[1].split(separator, GRID_COLUMNS), line.end()
        else:
            cells = []
            for found in cell.finditer(text, position):
                cells.append(_text(found))
                position = found.end()
                if not found["more"] or len(cells) > GRID_COLUMNS:
                    break
            if len(cells) == 1 and found["quoted"] and (all_quoted or re.search(f'{mark}"|"{mark}', cells[0])):
                cells = next(_rows(cells[0], separator), (0, cells))[1] if "\n" not in cells[0] else cells
        if len(cells) > GRID_COLUMNS:
            raise Mistake(f"row {number} has more than {GRID_COLUMNS:,} cells, which is the limit")
        if "".join(cells).strip():
            yield number, cells


def _text(cell: re.Match[str]) -> str:
    if cell["bare"] is None:
        return cell["quoted"].replace('""', '"').strip()
    if cell["bare"].lstrip().startswith('"') and cell["bare"].count('"') % 2:
        return UNCLOSED
    return cell["bare"]
