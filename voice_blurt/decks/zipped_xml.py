"""Reads the zipped XML that xlsx and ods files are made of, within bounds of time and memory."""

import io
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from voice_blurt.decks.sheet import MAX_BYTES, MAX_MEGABYTES
from voice_blurt.errors import Mistake

Attributes = Mapping[str, str]
Element = tuple[str, Attributes, str]  # its name, its attributes, and the text just before its end

CHUNK = 2**18  # bytes that are parsed at a time
DEEPEST = 100  # levels of XML elements, far more than a real workbook has
DAMAGE = (BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, OverflowError, RuntimeError, ValueError)
DAMAGED = "the workbook is damaged or cut short. Save it again, as xlsx or CSV"


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except Mistake:
        raise
    except DAMAGE as error:
        raise Mistake(DAMAGED) from error


class Package:
    """An open zip file. Its parts go by their names in lower case."""

    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(io.BytesIO(data))
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._archive.infolist()}
        if sum(part.file_size for part in self._archive.infolist()) > MAX_BYTES:
            raise Mistake(f"unpacked, it is larger than {MAX_MEGABYTES} MB, which is the limit")

    def __contains__(self, name: str) -> bool:
        return name in self._parts

    def chunks(self, name: str) -> Iterator[bytes]:
        part = self._parts[name]
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("zipfile unpacks other kinds without bound")
        with self._archive.open(part) as file:
            while chunk := file.read(CHUNK):
                yield chunk

    def elements(self, name: str) -> Iterator[Element]:
        """Each element of a part, as it ends."""
        ended: list[Element] = []
        opened: list[Attributes] = []
        texts: list[str] = []

        def start(_: str, attributes: Attributes) -> None:
            if len(opened) > DEEPEST:
                raise ValueError("elements are nested too deeply")
            opened.append(attributes)
            texts.clear()

        def end(tag: str) -> None:
            ended.append((tag.rpartition(":")[2], opened.pop(), "".join(texts)))
            texts.clear()

        parser = xml_parser()
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, texts.append
        for chunk in self.chunks(name):
            parser.Parse(chunk)
            yield from ended
            ended.clear()
        parser.Parse(b"", True)
        yield from ended


def xml_parser() -> expat.XMLParserType:
    def doctype(*_: object) -> None:
        raise ValueError("entities could expand without bound")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = doctype
    return parser
