"""Writes tables as CSV, xlsx, xls and ods, and takes workbooks apart."""

import csv
import io
import zipfile
from functools import cache
from xml.sax.saxutils import escape

import openpyxl
import xlwt

SHEET = "xl/worksheets/sheet1.xml"


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(*, hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def as_xls(*, hidden=(), **sheets):
    """A cell may be a value and its number format."""
    book, style = xlwt.Workbook(), cache(lambda code: xlwt.easyxf(num_format_str=code))
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for number, row in enumerate(rows):
            for place, cell in enumerate(row):
                value, code = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.write(number, place, value, style(code))
    book.save(data := io.BytesIO())
    return data.getvalue()


def as_ods(*, hidden=(), **sheets):
    """A row may be XML."""

    def row(cells):
        if isinstance(cells, str):
            return cells
        texts = "".join(f"<table:table-cell><text:p>{escape(str(cell))}</text:p></table:table-cell>" for cell in cells)
        return f"<table:table-row>{texts}</table:table-row>"

    style = '<style:style style:name="True"><style:table-properties table:display="false"/></style:style>'
    tables = (
        f'<table:table table:name="{name}" table:style-name="{name in hidden}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    return zipped({"content.xml": f"<office:document-content>{style}{''.join(tables)}</office:document-content>"})


def parts_of(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return data.getvalue()


def edited(workbook, old, new, part=SHEET):
    parts = parts_of(workbook)
    assert old in parts[part]
    return zipped({**parts, part: parts[part].replace(old, new, 1)})
