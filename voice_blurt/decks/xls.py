"""Reads an Excel 97-2003 workbook, with xlrd."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import xlrd

from voice_blurt.decks.number_formats import BUILT_IN, shown
from voice_blurt.decks.sheet import HEADER_WITHIN, MAX_BYTES, RawRow, Sheet, side_by_side
from voice_blurt.decks.zipped_xml import DAMAGED
from voice_blurt.errors import Mistake

ROW_COST = 50  # an empty row is about as much work as this many empty cells
LOCKED = "it has a password. Save it without one, as xlsx or CSV"


def sheets(data: bytes) -> list[Sheet]:
    """The sheets that are not hidden."""
    if "EncryptedPackage".encode("utf-16-le") in data:  # An xlsx with a password is wrapped as an xls is.
        raise Mistake(LOCKED)
    found, size = [], 0
    with _reading():
        _check_chain(data)
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
        for index in range(book.nsheets):
            sheet = book.sheet_by_index(index)
            book.unload_sheet(index)
            # xlrd fills in all that is above a cell or to its left, so a small file can be a lot of work.
            size += sum(ROW_COST + sheet.row_len(row) for row in range(sheet.nrows))
            if size > MAX_BYTES:
                raise Mistake("its cells lie too far apart. Copy the table into a new workbook")
            if not sheet.visibility:
                found.append(Sheet(sheet.name, iter(list(_rows(book, sheet)))))
    return found


def _check_chain(data: bytes) -> None:
    """xlrd would follow the sectors of a small workbook round a loop for ever."""
    file = xlrd.compdoc.CompDoc(data, logfile=io.StringIO())
    for part in file.dirlist:
        if part.name.lower() in ("workbook", "book") and part.tot_size < file.min_size_std_stream:
            sector, seen = part.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise ValueError("its sectors make a loop")
                seen.add(sector)
                sector = file.SSAT[sector]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Mistake:
        raise
    except Exception as error:  # xlrd raises whatever a damaged file leads it to.
        if "is encrypted" in str(error):
            raise Mistake(LOCKED) from error
        if "Can't find workbook" in str(error):
            raise Mistake("it is an Office file, but no workbook. Save its table as xlsx or CSV") from error
        raise Mistake(DAMAGED) from error


def _rows(book: Any, sheet: Any) -> Iterator[RawRow]:
    for row in range(sheet.nrows):
        kinds = enumerate(sheet.row_types(row, 0, HEADER_WITHIN))
        filled = (place for place, kind in kinds if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK))
        if cells := {place: text for place in filled if (text := _shown(book, sheet.cell(row, place)))}:
            yield row + 1, side_by_side(cells)


def _shown(book: Any, cell: Any) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
            key = book.xf_list[cell.xf_index].format_key
            code = BUILT_IN.get(key) or (book.format_map[key].format_str if key in book.format_map else "")
            return shown(cell.value, code or "")
        case xlrd.XL_CELL_BOOLEAN:
            return "true" if cell.value else "false"
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
    return str(cell.value).strip()
