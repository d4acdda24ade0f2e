"""Opens a file as sheets of text. What the file holds decides how it is read, not its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from voice_blurt.decks import anki, texts
from voice_blurt.decks.decoding import decode
from voice_blurt.decks.sheet import MAX_BYTES, MAX_MEGABYTES, MAX_SHEETS, Sheet, Unclear
from voice_blurt.errors import Mistake
from voice_blurt.text import plain

ZIP = b"PK\3\4"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
FLAT_ODS = re.compile(rb"<\?xml[^<]*+<office:document\s")
OTHER_FORMATS = {
    "a PDF": re.compile(rb"%PDF"),
    "rich text": re.compile(rb"\{\\rtf"),
    "a picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a"),
    "a web page or XML": re.compile(rb"(?:\xef\xbb\xbf)?\s*+<(?:\?xml|!doctype|html|table)\b", re.IGNORECASE),
    "JSON": re.compile(rb'(?:\xef\xbb\xbf)?\s*+(?:\[\s*+[\[{]|\{)\s*+"'),
}


@dataclass(frozen=True)
class Upload:
    """A file that is only in memory. It is read, and limited, as one on the disk is."""

    name: str
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name


class TableFile:
    """A workbook's first reading is all its visible sheets. A text has one for each way to split it."""

    def __init__(self, file: Path | Upload) -> None:
        data = file.data if isinstance(file, Upload) else _contents(file)
        if len(data) > MAX_BYTES:
            raise Mistake(f"it is larger than {MAX_MEGABYTES} MB, which is the limit")
        self.encoding = ""
        self._read: list[list[Sheet]] = []
        if data.startswith((ZIP, OLD_OFFICE)) or FLAT_ODS.match(data):
            self._unread = _with_pasted_text(_workbook(data))
            return
        for kind, start in OTHER_FORMATS.items():
            if start.match(data):
                raise Mistake(f"it is {kind}. Save it as xlsx or CSV")
        text, self.encoding = decode(data)
        self._unread = texts.readings(text)

    def readings(self) -> Iterator[list[Sheet]]:
        """Each is made when it is first asked for, as most files need only one."""
        yield from self._read[:]
        for sheets in self._unread:
            if len(sheets) > MAX_SHEETS:
                raise Mistake(f"it has more than {MAX_SHEETS} sheets or tables, which is the limit")
            self._read.append([anki.directed(sheet) for sheet in sheets])
            yield self._read[-1]


@contextmanager
def opened(file: Path | Upload) -> Iterator[TableFile]:
    """Any `Mistake` gets the file's name."""
    try:
        yield TableFile(file)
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


def _with_pasted_text(sheets: list[Sheet]) -> Iterator[list[Sheet]]:
    """A text that was pasted into a sheet, or opened with the wrong separator, has each line in one cell."""
    yield sheets
    filled = [sheet for sheet in sheets if sheet.head]
    if len(filled) != 1 or any(cells[1:] for _, cells in filled[0].head):
        return
    lines, above, size = [], 0, 0
    for number, cells in filled[0].body(0):
        if cells[1:] or isinstance(cells[0], Unclear) or (size := size + len(cells[0])) > MAX_BYTES:
            return
        lines.append("\n" * (number - above) + " ".join(cells[0].splitlines()))
        above = number
    yield from texts.readings("".join(lines)[1:])


def _workbook(data: bytes) -> list[Sheet]:
    """Its libraries are imported here, so that no game with another deck waits for them."""
    from voice_blurt.decks import ods, xls, xlsx
    from voice_blurt.decks.zipped_xml import Package, reading

    if data.startswith(OLD_OFFICE):
        return xls.sheets(data)
    with reading():
        if not data.startswith(ZIP):
            return ods.sheets([data])
        package = Package(data)
        if any(f"collection.{version}" in package for version in ("anki2", "anki21", "anki21b")):
            raise Mistake('it is an Anki package. Export the deck from Anki as "Notes in Plain Text"')
        return ods.sheets(package.chunks("content.xml")) if "content.xml" in package else xlsx.sheets(package)
