"""Reads what is special to Anki's text files: the `#` directives at the top, and cloze deletions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, takewhile

from voice_blurt.decks.sheet import RawRow, Sheet

DIRECTIVE = re.compile(
    r"#\s*(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column)\s*:(.*)",
    re.IGNORECASE | re.DOTALL,
)
SEPARATOR = re.compile(
    r'^"?#\s?separator\s?: ?(tab|comma|semicolon|space|pipe|colon|[^\w\r\n"])', re.IGNORECASE | re.MULTILINE
)
SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
CLOZE = re.compile(r"\{\{c(?P<card>\d{1,3})::(?P<hidden>[^{}]*?)(?:::[^{}]*+)?}}")
BLANK = "____"


def separator(text: str) -> str:
    """Empty if no directive names one."""
    found = SEPARATOR.search(text[:2000])
    return SEPARATORS.get(found[1].lower(), found[1]) if found else ""


def directed(sheet: Sheet) -> Sheet:
    """The sheet as its directives say: without them, and without the columns that are no part of a note."""
    top = takewhile(lambda row: row[1][0].startswith("#"), sheet.head)
    said: dict[str, str] = {}
    header: list[RawRow] = []
    start = 0  # of the notes, one of which may begin with # too
    for index, (number, cells) in enumerate(top):
        if found := DIRECTIVE.fullmatch((sheet.separator or "\t").join(cells)):
            said[found[1].lower()], start = found[2].strip(" \t,;|").lower(), index + 1
            if found[1].lower() == "columns":
                header = [(number, found[2].split(sheet.separator or "\t"))]
    if not said:
        return sheet
    special = {
        int(value) - 1 for key, value in said.items() if key.endswith("column") and re.fullmatch(r"\d\d?", value)
    }

    def rows() -> Iterator[RawRow]:
        for number, cells in chain(header, sheet.head[start:], sheet.rows):
            if "".join(fields := ["" if place in special else cell for place, cell in enumerate(cells)]).strip():
                yield number, fields

    return replace(sheet, rows=rows(), html=said.get("html") != "false", flashcards=True, headed="columns" in said)


def asked(note: str) -> tuple[str, str]:
    """The answer and the clue of a cloze note's first card. Its other deletions are filled in."""
    deletions = list(CLOZE.finditer(note))
    first = min(deletions, key=lambda deletion: int(deletion["card"]))["hidden"].strip()
    return first, CLOZE.sub(lambda deletion: BLANK if deletion["hidden"].strip() == first else deletion["hidden"], note)


def filled_in(note: str) -> str:
    return CLOZE.sub(r"\g<hidden>", note)
