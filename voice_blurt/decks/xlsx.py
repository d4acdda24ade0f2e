"""Reads the cells of an xlsx workbook as a stream.

openpyxl's own reader takes over twice as long, and holds a whole row or style sheet at once, however large.
python-calamine gives no number formats, and one stray cell costs it a gigabyte (see docs/decks.md).
"""

import posixpath
from collections.abc import Iterator

from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape

from voice_blurt.decks.number_formats import BUILT_IN, DATE, shown
from voice_blurt.decks.sheet import HEADER_WITHIN, LONGEST_RAW_CELL, TOO_LONG, RawRow, Sheet, side_by_side
from voice_blurt.decks.zipped_xml import Attributes, Package, reading
from voice_blurt.errors import Mistake


def sheets(package: Package) -> list[Sheet]:
    """The sheets that are not hidden."""
    return _Workbook(package).sheets


class _Workbook:
    """An open xlsx file, with the shared strings and number formats that its cells refer to."""

    def __init__(self, package: Package) -> None:
        self._elements = package.elements
        main = self._links("").get("officeDocument", "") if "_rels/.rels" in package else ""
        if not posixpath.basename(main).startswith("workbook") or not main.endswith(".xml"):
            raise Mistake("it is not an xlsx or ods workbook. Save or export it as xlsx or CSV")
        links = self._links(main)
        self._strings = list(self._shared_strings(links["sharedStrings"])) if "sharedStrings" in links else []
        self._formats = self._number_formats(links["styles"]) if "styles" in links else {}
        names: dict[str, str] = {}
        for name, attributes, _ in self._elements(main):
            if name == "sheet" and attributes.get("state", "visible") == "visible":
                names |= {links[link]: attributes["name"] for key, link in attributes.items() if key.endswith(":id")}
        self.sheets = [Sheet(name, self._rows(part)) for part, name in names.items()]

    def _links(self, source: str) -> dict[str, str]:
        """The parts that `source` refers to, both by identifier and by kind."""
        folder, file = posixpath.split(source)
        links = {}
        for name, link, _ in self._elements(posixpath.join(folder, "_rels", f"{file}.rels")):
            if name == "Relationship":
                part = posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/").lower()
                links[link["Id"]] = links[posixpath.basename(link["Type"])] = part
        return links

    def _shared_strings(self, part: str) -> Iterator[str]:
        runs: list[str] = []
        for name, _, text in self._elements(part):
            if name == "t":
                runs.append(text)
            elif name == "rPh":  # The last run was only a guide to pronunciation.
                runs.pop()
            elif name == "si":
                yield _joined(runs)
                runs = []

    def _number_formats(self, part: str) -> dict[str, str]:
        """By the number of a cell's style."""
        codes, styles = dict(BUILT_IN), []
        for name, attributes, _ in self._elements(part):
            if name == "numFmt":
                codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "")
            elif name == "xf":
                styles.append(codes.get(int(attributes.get("numFmtId", 0)), ""))
            elif name == "cellStyleXfs":  # Those so far were named styles, which no cell uses directly.
                styles = []
            elif name == "cellXfs":
                break
        return {str(style): code for style, code in enumerate(styles) if code and code != "General"}

    def _rows(self, part: str) -> Iterator[RawRow]:
        number = column = 0
        runs: list[str] = []
        cells: dict[int, str] = {}
        with reading():
            for name, attributes, text in self._elements(part):
                if name in ("v", "t"):
                    runs.append(text)
                elif name == "rPh":
                    runs.pop()
                elif name == "c":
                    letters = attributes.get("r", "").rstrip("0123456789")
                    column = column_index_from_string(letters) if letters else column + 1
                    if any(runs) and column <= HEADER_WITHIN and (seen := self._shown(_joined(runs), attributes)):
                        cells[column - 1] = seen
                    runs = []
                elif name == "row":
                    number, column = int(attributes.get("r", number + 1)), 0
                    if cells:
                        yield number, side_by_side(cells)
                        cells = {}

    def _shown(self, value: str, cell: Attributes) -> str:
        """The cell as the spreadsheet shows it."""
        match cell.get("t", "n"):
            case "s":
                return self._strings[int(value)]
            case "b":  # what becomes of the words "true" and "false"
                return "true" if value in ("1", "true") else "false"
            case "d":
                return DATE
            case "n" if value:
                return shown(float(value), self._formats.get(cell.get("s", "0"), ""))
        return value


def _joined(runs: list[str]) -> str:
    text = "".join(runs).strip()
    if len(text) > LONGEST_RAW_CELL:
        return TOO_LONG
    return unescape(text) if "_x" in text else text
