"""Reads an OpenDocument spreadsheet. It stores equal neighbours once, with a count."""

import re
from collections.abc import Iterable, Iterator

from voice_blurt.decks.number_formats import DATE, shown
from voice_blurt.decks.sheet import HEADER_WITHIN, LONGEST_RAW_CELL, TOO_LONG, RawRow, Sheet, side_by_side
from voice_blurt.decks.zipped_xml import DEEPEST, Attributes, xml_parser

Run = tuple[int, int, list[str]]  # a row's number, how often it is repeated, and its cells

CELLS = ("table:table-cell", "table:covered-table-cell")
FRACTION = re.compile(r"[-\d ]+/\d+")
SPACES = ("text:p", "text:s", "text:tab", "text:line-break")
NOT_THE_CELLS_TEXT = ("office:annotation", "draw:", "table:shapes", "text:ruby-text", "table:dde-links")


def sheets(content: Iterable[bytes]) -> list[Sheet]:
    """The sheets that are not hidden."""
    found, parser = _Content(), xml_parser()
    parser.StartElementHandler, parser.EndElementHandler = found.start, found.end
    parser.CharacterDataHandler = found.add
    for chunk in content:
        parser.Parse(chunk)
    parser.Parse(b"", True)
    return [Sheet(name, _rows(runs)) for name, runs in found.tables]


def _rows(runs: list[Run]) -> Iterator[RawRow]:
    return ((number, cells) for first, count, cells in runs for number in range(first, first + count))


class _Content:
    """Collects the tables as the XML goes by."""

    def __init__(self) -> None:
        self.tables: list[tuple[str, list[Run]]] = []
        self._opened: list[Attributes] = []
        self._ignoring = 0  # levels deep in a comment or a drawing
        self._hidden_styles: set[str] = set()
        self._runs: list[Run] = []
        self._cells: dict[int, str] = {}
        self._texts: list[str] = []
        self._row = self._column = 0

    def start(self, name: str, attributes: Attributes) -> None:
        if len(self._opened) > DEEPEST:
            raise ValueError("elements are nested too deeply")
        self._opened.append(attributes)
        if self._ignoring or name.startswith(NOT_THE_CELLS_TEXT):
            self._ignoring += 1
        elif name in SPACES:
            self._texts.append(" ")
        elif name in CELLS:
            self._texts = []

    def add(self, text: str) -> None:
        if not self._ignoring:
            self._texts.append(text)

    def end(self, name: str) -> None:
        attributes = self._opened.pop()
        if self._ignoring:
            self._ignoring -= 1
        elif name in CELLS:
            first = self._column
            self._column += max(1, int(attributes.get("table:number-columns-repeated", 1)))
            if text := _shown("".join(self._texts).strip(), attributes):
                self._cells |= dict.fromkeys(range(first, min(self._column, HEADER_WITHIN)), text)
        elif name == "table:table-row":
            count = max(1, int(attributes.get("table:number-rows-repeated", 1)))
            if self._cells:
                self._runs.append((self._row + 1, count, side_by_side(self._cells)))
            self._cells, self._row, self._column = {}, self._row + count, 0
        elif name == "table:table":
            if attributes.get("table:style-name") not in self._hidden_styles:
                self.tables.append((attributes.get("table:name", ""), self._runs))
            self._runs, self._row = [], 0
        elif name == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._opened[-1].get("style:name", ""))


def _shown(text: str, cell: Attributes) -> str:
    """A number is read as in the other workbooks, whatever the region's marks. Scripts may give it no text."""
    match cell.get("office:value-type"):
        case _ if len(text) > LONGEST_RAW_CELL:
            return TOO_LONG
        case "date" | "time":
            return DATE
        case "float" if text in ("TRUE", "FALSE"):  # as LibreOffice saves those that came from Excel
            return text.lower()
        case "boolean":
            return cell.get("office:boolean-value", text)
        case "float" | "currency" | "percentage" as kind if "office:value" in cell and not FRACTION.fullmatch(text):
            digits = re.search(r"\d[\d.,]*(E[-+]?\d)?", text)
            places = len(re.split("[.,]", digits[0])[-1]) if digits and re.search("[.,]", digits[0]) else 0
            code = "0." + "0" * places if digits and not digits[1] else "General"
            return shown(float(cell["office:value"]), code + "%" * (kind == "percentage"))
    return text or cell.get("office:string-value", "")
