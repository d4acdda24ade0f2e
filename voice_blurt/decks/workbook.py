"""Reads xlsx workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape

from voice_blurt.decks.sheet import (
    GRID_ROWS,
    HEADER_WITHIN,
    MAX_BYTES,
    MAX_MEGABYTES,
    MAX_ROWS,
    TOO_MANY_ROWS,
    Sheet,
    Unclear,
)
from voice_blurt.errors import Mistake

MAX_SHEETS = 100
MAX_PARTS = 5_000
# openpyxl spends time on every XML element, and holds all of a row, a string or any other part at once.
MAX_ELEMENTS = 1_000_000
MAX_ELEMENTS_AT_ONCE = 100_000
LET_GO = re.compile(rb"</(?:\w+:)?(row|si)>")
VALUE = re.compile(rb"[^>]</(?:\w+:)?[vt]>")

DATE = Unclear("was turned into a date or a time. Format the cell as text and type it again")


def sheets(data: bytes) -> Iterator[Sheet]:
    """The sheets that are not hidden."""
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which no deck needs
    with _reading():
        book = openpyxl.load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)
    return (Sheet(sheet.title, _rows(sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Mistake:
        raise
    except Exception as error:  # zipfile and openpyxl meet damage with a dozen kinds of error
        raise Mistake("the workbook is damaged or cut short. Save it again, as xlsx or CSV") from error


def _unpacked(data: bytes) -> io.BytesIO:
    """The same workbook with nothing compressed, once it is known to be of a size that can be read."""
    unpacked, elements = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(unpacked, "w") as copy:
        parts = packed.infolist()
        if not any(part.filename.startswith("xl/") and part.filename.endswith(".xml") for part in parts):
            raise Mistake("it is not an xlsx workbook. Save or export it as xlsx or CSV")
        if sum(part.file_size for part in parts) > MAX_BYTES:
            raise Mistake(f"unpacked, it is larger than {MAX_MEGABYTES} MB, which is the limit")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            with packed.open(part) as file:
                content = file.read(part.file_size)  # With no size given, zipfile unpacks more than was declared.
            elements += _elements(content.replace(b"\0", b""))
            if elements > MAX_ELEMENTS or len(parts) > MAX_PARTS:
                raise _too_intricate()
            copy.writestr(part.filename, content)
    return unpacked


def _elements(xml: bytes) -> int:
    """How many elements a part has, by a quick look that also refuses what would take long to refuse later."""
    if b"<!ENTITY" in xml or len(re.findall(rb"<(?:\w+:)?sheet\s", xml)) > MAX_SHEETS:
        raise _too_intricate()
    start = rows = 0
    for end in LET_GO.finditer(xml):
        if xml.count(b"<", start, end.start()) > 2 * MAX_ELEMENTS_AT_ONCE:
            raise _too_intricate()
        rows += end[1] == b"row" and bool(VALUE.search(xml, start, end.start()))
        if rows > MAX_ROWS + 1:
            raise Mistake(TOO_MANY_ROWS)
        start = end.end()
    if xml.count(b"<", start) > 2 * MAX_ELEMENTS_AT_ONCE:
        raise _too_intricate()
    return xml.count(b"<") - xml.count(b"</")


def _too_intricate() -> Mistake:
    return Mistake("the workbook has too many sheets, cells or styles. Save the one sheet as CSV")


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs state too few rows, and some a million too many.
    empty = None
    with _reading():
        for number, cells in enumerate(sheet.iter_rows(max_col=HEADER_WITHIN), 1):
            if number > GRID_ROWS:
                raise Mistake(TOO_MANY_ROWS)
            if cells is not empty:  # openpyxl fills gaps with one and the same row
                texts = ["" if cell is EMPTY_CELL else _text(cell) for cell in cells]
                if "".join(texts).strip():
                    yield number, texts
                else:
                    empty = cells


def _text(cell: Any) -> str:
    """The cell as the spreadsheet shows it."""
    match cell.value:
        case None:
            return ""
        case str(text):
            return unescape(text) if "_x" in text else text
        case bool(truth):  # what becomes of the words "true" and "false"
            return str(truth).lower()
        case int(number) | float(number):
            return f"{100 * number:.15g}%" if cell.number_format.endswith("%") else f"{number:.15g}"
    return DATE
