"""Measures how long a large deck takes to load in each format, and one past a limit to be refused.

    python -m scripts.bench.decks

Each is loaded in a new process, as a game would, so the times include Python's start and every import.
"""

import csv
import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import openpyxl

from tests.rigs.spreadsheets import as_ods, as_xls
from voice_blurt.decks import load_deck

ROWS = 12_000
TARGET_SECONDS = 2
LOAD = """
import sys
from voice_blurt.decks import load_deck
from voice_blurt.errors import Mistake
try:
    print(f"{len(load_deck(sys.argv[1])):,} cards")
except Mistake as mistake:
    print(str(mistake).partition(": ")[2])
"""


def table(rows: int) -> list[list[str]]:
    """The bundled deck over and over, numbered so that no cell is a repeat."""
    cards = enumerate(islice(cycle(load_deck("blurt")), rows))
    body = [[f"{card.answer} {k}", f"{card.text} (café {k})", "|".join(card.also), card.level] for k, card in cards]
    return [["answer", "definition", "also", "level"], *body]


def text(rows: int, separator: str, encoding: str) -> bytes:
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(table(rows))
    return written.getvalue().encode(encoding, "replace")


def workbook(rows: int) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table(rows):
        sheet.append(row)
    book.save(written := io.BytesIO())
    return written.getvalue()


FORMATS: dict[str, Callable[[], bytes]] = {
    "CSV, UTF-8": partial(text, ROWS, ",", "utf-8"),
    "CSV, semicolons, Windows": partial(text, ROWS, ";", "cp1252"),
    "TSV, UTF-16": partial(text, ROWS, "\t", "utf-16"),
    "xlsx": partial(workbook, ROWS),
    "ods": lambda: as_ods(Cards=table(ROWS)),
    "xls": lambda: as_xls(Cards=table(ROWS)),
    "TSV, no header": lambda: "".join(f"{answer}\t{clue}\n" for answer, clue, *_ in table(ROWS)[1:]).encode(),
}
TOO_LARGE: dict[str, Callable[[], bytes]] = {
    "CSV, one row too many": partial(text, 50_001, ",", "utf-8"),
    "xlsx, one row too many": partial(workbook, 50_001),
}


def measure(name: str, deck: str) -> float:
    before = os.times()
    done = subprocess.run([sys.executable, "-c", LOAD, deck], stdout=subprocess.PIPE, text=True, check=True)
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{name:<26}{seconds:5.2f} s of CPU  {done.stdout.strip()}", flush=True)
    return seconds


def main() -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the game does
    measure("the bundled deck", "blurt")
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, make in (FORMATS | TOO_LARGE).items():
            (path := Path(folder, "deck")).write_bytes(make())
            seconds[name] = measure(name, str(path))
    return 0 if all(seconds[name] < TARGET_SECONDS for name in FORMATS) else 1


if __name__ == "__main__":
    sys.exit(main())
