"""Up to a limit a deck is read. Past it, it is refused before it can fill the memory."""

import os
import struct
import tracemalloc
import zipfile

import pytest

from tests.rigs.spreadsheets import SHEET, as_ods, as_workbook, as_xls, edited, parts_of, zipped
from voice_blurt.decks import load_deck
from voice_blurt.decks.sheet import MAX_BYTES, MAX_ROWS
from voice_blurt.errors import Mistake

HEADER = "answer,definition\n"
ROWS = [["answer", "definition"], ["cat", "It purrs"]]
BOOK = as_workbook(Cards=ROWS)


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "deck").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_deck(tmp_path / "deck")

    return load


def with_rows(xml):
    return edited(BOOK, b"</sheetData>", xml + b"</sheetData>")


def repeated(times, text):
    cell = f'<table:table-cell table:number-columns-repeated="{times}"><text:p>{text}</text:p></table:table-cell>'
    return f'<table:table-row table:number-rows-repeated="{times}">{cell}</table:table-row>'


def test_rows(load):
    assert len(load(f"A title\n{HEADER}" + "a,b\n,\n" * MAX_ROWS)) == 50_000
    with pytest.raises(Mistake, match="more than 50,000 rows"):
        load(HEADER + "a,b\n" * (MAX_ROWS + 1))


def test_cell(load):
    assert load(f"{HEADER}cat, {'é' * 500} ")[0].text == "é" * 500
    with pytest.raises(Mistake, match=r'row 2: the cell under "definition" has more than 500 characters'):
        load(f"{HEADER}cat,{'é' * 501}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: HEADER + "x" * MAX_BYTES, "larger than 20 MB"),
        (lambda: HEADER + "," * 100_000, "row 2 has more than 16,384 cells"),
        (lambda: HEADER + '"",' * 100_000, "row 2 has more than 16,384 cells"),
        (lambda: with_rows(b" " * MAX_BYTES), "unpacked, it is larger than 20 MB"),
        (lambda: with_rows(b"<row><c><v>1</v></c></row>" * MAX_ROWS), "more than 50,000 rows"),
        (lambda: edited(BOOK, b"It purrs", b"purr" * 1_000_000), "row 2.*more than 500 characters"),
        (lambda: with_rows(b"<a>" * 1_000 + b"</a>" * 1_000), "damaged"),
        (lambda: edited(BOOK, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "damaged"),
        (lambda: zipped(parts_of(BOOK), zipfile.ZIP_BZIP2), "damaged"),
        (lambda: as_ods(Cards=[*ROWS, repeated(10**12, "dog")]), "more than 50,000 rows"),
        (lambda: as_ods(Cards=[*ROWS, " " * MAX_BYTES]), "unpacked, it is larger than 20 MB"),
        (lambda: as_ods(**{f"S{count}": [] for count in range(501)}), "more than 500 sheets"),
        (lambda: as_ods(**{f"S{count}": [repeated(100, "x")] for count in range(6)}), "too large to guess at"),
        (lambda: "A note\n" * 100 + HEADER + "cat,It purrs", "first 100 filled rows, which is the limit"),
        (lambda: "".join(f"n{n},A note on the deck\n" for n in range(120)) + HEADER, "row 121.*first 100 filled rows"),
    ],
)
def test_refusal(load, content, message):
    with pytest.raises(Mistake, match=message):
        load(content())


def test_a_workbook_that_lies_about_its_size_is_not_unpacked(load):
    size = 2 * MAX_BYTES
    bomb = zipped({**parts_of(BOOK), SHEET: b" " * size}).replace(struct.pack("<I", size), struct.pack("<I", 1000))
    load(BOOK)  # Importing openpyxl is not to be counted.
    tracemalloc.start()
    try:
        with pytest.raises(Mistake, match="damaged"):
            load(bomb)
        assert tracemalloc.get_traced_memory()[1] < 1.1 * MAX_BYTES
    finally:
        tracemalloc.stop()


def test_a_stray_cell_in_the_far_corner_does_no_harm(load):
    assert len(load(with_rows(b'<row r="99999999999"><c r="XFD99999999999"><v>1</v></c></row>'))) == 1
    assert len(load(as_xls(Cards=[*ROWS, *[[]] * 65_533, [*[""] * 255, 1]]))) == 1
    assert len(load(as_ods(Cards=[repeated(10**12, ""), *ROWS, repeated(10**12, "")]))) == 1


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_what_is_not_a_file_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", tmp_path, os.devnull):
        with pytest.raises(Mistake, match="not a file"):
            load_deck(path)
