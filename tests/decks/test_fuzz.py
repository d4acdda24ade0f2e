"""Whatever a file holds, it gives cards of plain text or a one-line Mistake."""

import random

import pytest

from tests.rigs.damage import damaged
from tests.rigs.exports import EXPORTS
from tests.rigs.spreadsheets import SHEET, as_ods, as_text, as_workbook, as_xls, parts_of, zipped
from voice_blurt.decks import load_deck, playable
from voice_blurt.decks.number_formats import shown
from voice_blurt.decks.table import read_table
from voice_blurt.errors import Mistake
from voice_blurt.text import plain

TRIES = 300
ROWS = [
    ["answer", "definition", "also", "level"],
    ["café", 'Coffee, cake and a "chat"', "tea room|diner", "easy"],
    [7, "Days in\na week", "", "hard"],
]
TEXT_SPLICES = [b'"', b",", b";", b"\t", b"\r", b"\n", b"|", b"\x1b[2J", b"\xef\xbb\xbf", b"sep=]\n", b"\xed\xa0\x80"]
XML_SPLICES = [b"-", b"9" * 400, b"e999", b"_xD800_", b"&#10;", b"<c/>", b' t="d"', b' s="99"', b"<row/>"]
EXPORT_SPLICES = [
    *TEXT_SPLICES,
    b"\n```\n",
    b"\n|-|\n",
    b" - ",
    b": ",
    b"{{c1::",
    b"}}",
    b"<b>",
    b"&#0;",
    b"\n#",
    b"A) ",
]
FORMAT_PARTS = [*'0#?.,/%;"\\_*[] ymdhs@-', "E+00", "[h]", "[Red]", "[$€-1]", "AM/PM", "General", "/16", "[hm]"]


def overwritten(data, chance):
    """An xls file is all offsets, so damage that moves bytes is refused at once."""
    changed = bytearray(data)
    for at in chance.sample(range(len(data)), chance.randint(1, 8)):
        changed[at] = chance.choice([0, 1, 255, chance.randrange(256)])
    return bytes(changed)


def outcomes(path, contents):
    seen = set()
    for content in contents:
        path.write_bytes(content)
        try:
            deck = load_deck(path)
        except Mistake as mistake:
            assert str(mistake) == plain(str(mistake)) and str(mistake).startswith(f"{path}: ")
            seen.add("refused")
        else:
            assert all(text == plain(text) != "" for card in deck for text in (card.text, *card.answers))
            assert set(playable(deck, None)) <= set(deck)
            seen.add("read")
    return seen


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_damaged_text(tmp_path, encoding):
    chance, data = random.Random(1), as_text(ROWS).encode(encoding)
    assert outcomes(tmp_path / "deck", (damaged(data, chance, TEXT_SPLICES) for _ in range(TRIES))) == {
        "read",
        "refused",
    }


def test_damaged_zip(tmp_path):
    chance, data = random.Random(2), as_workbook(Cards=ROWS)
    assert "refused" in outcomes(tmp_path / "deck", (damaged(data, chance) for _ in range(TRIES)))


def test_damaged_xml(tmp_path):
    chance, parts = random.Random(3), parts_of(as_workbook(Cards=ROWS))
    names = chance.choices([*parts, *[SHEET] * 10], k=TRIES)
    books = (zipped({**parts, name: damaged(parts[name], chance, XML_SPLICES)}) for name in names)
    assert outcomes(tmp_path / "deck", books) == {"read", "refused"}


def test_damaged_xls(tmp_path):
    chance, data = random.Random(5), as_xls(Cards=ROWS)
    assert outcomes(tmp_path / "deck", (overwritten(data, chance) for _ in range(TRIES))) == {"read", "refused"}


def test_damaged_ods(tmp_path):
    chance, content = random.Random(6), parts_of(as_ods(Cards=ROWS))["content.xml"]
    books = (zipped({"content.xml": damaged(content, chance, XML_SPLICES)}) for _ in range(TRIES))
    assert outcomes(tmp_path / "deck", books) == {"read", "refused"}


def test_damaged_exports(tmp_path):
    chance = random.Random(7)
    texts = (damaged(text.encode(), chance, EXPORT_SPLICES) for text in [*EXPORTS.values()] * 5)
    assert outcomes(tmp_path / "deck", texts) == {"read", "refused"}


def test_any_number_format_gives_text():
    chance = random.Random(8)
    for _ in range(10 * TRIES):
        code = "".join(chance.choices(FORMAT_PARTS, k=chance.randrange(8)))
        text = shown(chance.choice([0, -1.5, 0.25, 45_000.7, 1e300, -1e-300, float("nan")]), code)
        assert isinstance(text, str) and len(text) < 2000


def test_whatever_the_csv_module_writes_is_read_back(tmp_path):
    chance, path = random.Random(4), tmp_path / "table"
    for _ in range(TRIES):
        rows = [["".join(chance.choices('ab é"",;\t|\r\n', k=chance.randrange(7))) for _ in "xy"] for _ in range(5)]
        text = as_text([["x", "y"], *rows], delimiter=chance.choice(",;\t"), quoting=chance.randrange(2))
        path.write_bytes(text.encode())
        expected = [[plain(cell) for cell in row] for row in rows if any(map(plain, row))]
        assert [[row["x"], row["y"]] for row in read_table(path, ("x", "y")).rows] == expected
