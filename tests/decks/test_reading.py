"""A deck as people really save it reads like the clean file, or gets a message with the row and the cause."""

import datetime
import io
import unicodedata

import openpyxl
import pytest

from tests.rigs.spreadsheets import SHEET, as_ods, as_text, as_workbook, as_xls, edited, parts_of, zipped
from voice_blurt.decks import load_bleff_deck, load_deck
from voice_blurt.errors import Mistake
from voice_blurt.rules.cards import Definition, Word

HEADER = ["answer", "definition", "also", "level"]
CARDS = [
    ["collar", "The part of a shirt that goes around your neck", "", "easy"],
    ["café", "A small place for coffee, cake; and a chat", "coffee shop|tea room", "medium"],
    ["7", "The number of days in a week", "", ""],
    ["echo", 'What you\u2019d hear after shouting "hello" in a cave', "", "hard"],
]
ROWS = [HEADER, *CARDS]
CLEAN = as_text(ROWS, lineterminator="\n")
DECK = tuple(
    Definition(answer, text, tuple(filter(None, also.split("|"))), level) for answer, text, also, level in CARDS
)
NOTES = [["Notes"], ["Ask Bo for more"]]


@pytest.fixture
def load(tmp_path):
    def load(content, name="deck.csv", loader=load_deck):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return loader(tmp_path / name)

    return load


LAYOUTS = {
    "clean": ROWS,
    "other letter case": [["ANSWER", "Definition", "Also", "LEVEL"], *CARDS],
    "word and clue": [["Word", "Clue", "also", "Difficulty"], *CARDS],
    "remarks in the header": [["Answer:", "Definition *", "Also (optional)", "level "], *CARDS],
    "other column order": [row[::-1] for row in ROWS],
    "a title above": [["Our deck, with every answer"], [], ["Saved", "Tuesday"], *ROWS],
    "moved right": [["", "", *row] for row in ROWS],
    "empty rows": [HEADER, [], CARDS[0], ["", " ", "", ""], *CARDS[1:], [], ["", ""]],
    "another column": [[*row, "notes"] for row in ROWS] + [["", "", "", "", "a note on no card"]],
    "answer beats word": [["word", *HEADER]] + [["x", *row] for row in CARDS],
    "padded cells": [[f"  {cell}\xa0 " for cell in row] for row in ROWS],
    "line breaks in cells": [HEADER] + [[a, text.replace(" ", "\n", 1), *rest] for a, text, *rest in CARDS],
    "separate accents": [[unicodedata.normalize("NFD", cell) for cell in row] for row in ROWS],
    "levels as sentences": [HEADER] + [[*row[:3], row[3] and f"{row[3].title()}."] for row in CARDS],
    "loose bars": [[cell.replace("|", " | | ") for cell in row] for row in ROWS],
    "7.0": [["7.0" if cell == "7" else cell for cell in row] for row in ROWS],
    "two files run together": [*ROWS[:3], HEADER, *ROWS[3:]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", [",", ";", "\t", as_workbook, as_xls, as_ods])
def test_layout(load, layout, separator):
    rows = LAYOUTS[layout]
    assert load(separator(Cards=rows) if callable(separator) else as_text(rows, delimiter=separator)) == DECK


TEXTS = {
    "CRLF": as_text(ROWS, lineterminator="\r\n"),
    "CR": as_text(ROWS, lineterminator="\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.rstrip(),
    "all quoted": as_text(ROWS, quoting=1),
    "bars": as_text(ROWS, delimiter="|"),
    "sep line": "sep=;\r\n" + as_text(ROWS, delimiter=";"),
    "quoted sep line": '"sep=^"\n' + as_text(ROWS, delimiter="^"),
    "spaces around quotes": "\n".join(as_text([row], quoting=1).strip().replace('","', '" , "') for row in ROWS),
    "tabs and no quoting": "\n".join(map("\t".join, ROWS)),
    "separators after the cards only": CLEAN.replace("\n", ",\n").replace("level,", "level"),
    "short rows": CLEAN.replace("week,,", "week"),
    "DOS end of file": CLEAN + "\x1a",
}


@pytest.mark.parametrize("text", TEXTS)
def test_text(load, text):
    assert load(TEXTS[text]) == DECK


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1250", "mac_roman"]
)
def test_encoding(load, encoding):
    assert load(CLEAN.encode(encoding)) == DECK


@pytest.mark.parametrize(
    ("encoding", "clue"),
    [
        ("cp1252", "It costs £5 or €6 \u2013 a “naïve” price for a piñata"),
        ("cp1252", "You don\u2019t"),
        ("cp1252", "Crème brûlée, à la Zoë, in São Paulo"),
        ("mac_roman", "You don\u2019t"),
        ("mac_roman", "A café"),
        ("mac_roman", "A piñata at a fiancée's party"),
        ("cp850", "A café with a piñata"),
        ("cp1250", "The city of Łódź"),
        ("cp1251", "In Russian, большая собака живёт в этом доме"),
        ("cp932", "In Japanese, これはとても大きな犬です"),
        ("cp850", "A Prüfung for a Müller in Frühling"),
        ("cp1252", "Þórður and a ¡señor!"),
        *(
            (encoding, clue)
            for encoding in ("cp932", "gbk", "cp949", "cp950")
            for clue in ("You don\u2019t", "It says “moo”", "“It\u2019s five o\u2019clock…”", "It is 100℃\uff0cor so")
        ),
        ("cp850", "A Pokémon's fiancée"),
        ("cp932", "So…what\u2019s ★ for?"),
        ("gbk", "A café — at 30°"),
    ],
)
def test_old_encodings_are_told_apart(load, encoding, clue):
    assert load(as_text([HEADER[:2], ["thing", clue]]).encode(encoding))[0].text == clue


def test_quotation_marks_that_quote_nothing_are_kept(load):
    deck = load('answer\tdefinition\nhello\t"Hi" is short for it\nruler\tIt is 12" long\nbye\tYou say "ciao"\n')
    assert [card.text for card in deck] == ['"Hi" is short for it', 'It is 12" long', 'You say "ciao"']


def test_the_content_decides_and_not_the_name(load):
    assert load(CLEAN, "deck.xlsx") == load(as_workbook(Cards=ROWS), "deck.csv") == load(CLEAN, "DECK") == DECK


@pytest.mark.parametrize(
    "sheets",
    [
        {"Notes": NOTES, "Cards": ROWS},
        {"Cards": ROWS, "Empty": [], "Template": [HEADER]},
        {"Template": [HEADER], "Cards": ROWS},
        {"Old": ROWS[:2], "Cards": ROWS, "hidden": ["Old"]},
    ],
)
@pytest.mark.parametrize("saved", [as_workbook, as_xls, as_ods])
def test_the_sheet_with_the_cards_is_found(load, sheets, saved):
    assert load(saved(**sheets)) == DECK


def test_cells_that_a_spreadsheet_took_for_something_else_read_as_it_shows_them(load):
    book = openpyxl.Workbook()
    for row in [HEADER[:2], *([value, "A clue_x000D_\nin two lines"] for value in (7, 1e3, 3.14, True, 0, 0.07))]:
        book.active.append(row)
    book.active["A7"].number_format = "0%"
    book.save(data := io.BytesIO())
    deck = load(data.getvalue())
    assert [card.answer for card in deck] == ["7", "1000", "3.14", "true", "0", "7%"]
    assert deck[0].text == "A clue in two lines"


@pytest.mark.parametrize("stated", [b"A1:A1", b"A1:XFD1048576"])
def test_a_sheets_stated_size_is_not_believed(load, stated):
    assert load(edited(as_workbook(Cards=ROWS), b"A1:D5", stated)) == DECK


def test_a_workbook_as_excel_and_others_write_it(load):
    """Shared and rich strings, guides to pronunciation, formulas, prefixes, and cells without an address."""
    parts = parts_of(as_workbook(Cards=[]))
    link = b'<Relationship Id="s" Type="urn:x/sharedStrings" Target="Strings.xml"/></Relationships>'
    parts["xl/_rels/workbook.xml.rels"] = parts["xl/_rels/workbook.xml.rels"].replace(b"</Relationships>", link)
    parts["xl/strings.xml"] = """<sst><si><t/></si> <si><t>answer</t></si> <si><t>definition</t></si>
        <si><r><t xml:space="preserve">Black </t></r> <r><rPr><b/></rPr><t>&amp; white</t></r>
        <rPh sb="0" eb="1"><t>blak</t></rPh></si></sst>"""
    parts[SHEET] = """<x:worksheet xmlns:x="urn:x"><x:sheetData>
        <x:row r="3"><x:c r="B3" t="s"><x:v>1</x:v></x:c><x:c r="AA3" t="s"><x:v>2</x:v></x:c></x:row>
        <x:row><x:c/><x:c t="str"><x:f>LOWER(Z9)</x:f><x:v>zebra</x:v></x:c>
        <x:c r="AA4" t="s"><x:v>3</x:v></x:c></x:row>
        <x:row><x:c r="B5" t="s"><x:v>0</x:v></x:c><x:c s="1"/></x:row>
        </x:sheetData></x:worksheet>"""
    assert load(zipped(parts)) == (Definition("zebra", "Black & white"),)


def test_a_date_in_a_column_that_is_not_read_does_no_harm(load):
    assert load(as_workbook(Cards=[[*row, datetime.date(2020, 5, 4)] for row in ROWS])) == DECK


def test_control_characters_and_known_tags_go_and_other_markup_stays_text(load):
    (card,) = load("answer,definition\nb\x00ell,\x1b[2J\x07<b>[red]It <ding>rings\x01\u202e</b>\n")
    assert card == Definition("bell", "[red]It <ding>rings")


def test_a_level_of_ones_own_is_kept(load):
    assert load("answer,definition,level\ncat,It purrs,Tricky")[0].level == "Tricky"


@pytest.mark.parametrize("header", ["word,meaning,part", "Word,Definition,Part of speech"])
def test_bleff_deck(load, header):
    words = load(f"{header}\naglet,The tip of a lace,N.\nyerk,To jerk,\n", loader=load_bleff_deck)
    assert words == (Word("aglet", "The tip of a lace", "noun"), Word("yerk", "To jerk"))


MISTAKES = {
    "": "it is empty",
    "\ufeff \n,,\n": "it is empty",
    "answer,definition\n": "no cards",
    "cat,It purrs\n": 'no header.*"answer" and "definition" above row 1',
    "My deck\nanswer,notes\ncat,It purrs\n": 'row 2 has no column "definition"',
    "answer,clue,Clue\ncat,It purrs,It mews\n": 'row 1 has two columns called "clue"',
    "word,clue\ncat,It purrs\n\ndog,\n": "row 4 has no clue",
    'answer,definition\ncat,"It\npurrs"\n,It barks\n': "row 3 has no answer",
    "answer,definition\ncat,A small,furry pet\n": "row 2 does not fit the header",
    "answer,definition,also,level\ncat,A small, furry pet,,\n": "row 2 does not fit the header",
    "answer,definition,also,level\ncat,A small, furry pet\n": "row 2 does not fit the header",
    'answer,definition\ncat,"It purrs\ndog,"It barks"\n': "row 2.*quotation mark that is never closed",
    'answer,definition\ncat,It purrs\ndog,"It bar': "row 3.*quotation mark that is never closed",
    "answer,definition\n#REF!,It purrs\n": "row 2.*error #REF!",
    CLEAN.encode() + "fiancé,He is engaged,,\n".encode("cp1252"): "line 6 is damaged, or in another encoding",
    CLEAN.encode("utf-16")[:-1]: "line 5 is damaged",
    b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "damaged or cut short",
    b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"): "it has a password",
    zipped({"Index/Document.iwa": ""}): "not an xlsx or ods workbook",
    zipped({"collection.anki2": ""}): "Anki package.*Notes in Plain Text",
    '[\n{"answer": "cat",\n"definition": "It purrs and mews"}]': "it is JSON",
    as_workbook(Cards=ROWS)[:-100]: "damaged or cut short",
    edited(as_workbook(Cards=ROWS), b"</sheetData>", b""): "damaged or cut short",
    as_workbook(Animals=ROWS, Food=ROWS): 'sheets "Animals" and "Food" both',
    as_workbook(Cards=[*ROWS, [datetime.date(2020, 3, 4), "Three quarters"]]): "row 6.*turned into a date",
    as_xls(Cards=[*ROWS, [(43_894, "d-mmm"), "Three quarters"]]): "row 6.*was turned into a date",
    as_workbook(Cards=[*ROWS, ["=A2", "A formula that was never worked out"]]): "row 6 has no answer",
}


@pytest.mark.parametrize(("content", "message"), MISTAKES.items(), ids=MISTAKES.values())
def test_mistake(load, content, message):
    with pytest.raises(Mistake, match=rf"deck\.csv: .*{message}"):
        load(content)


@pytest.mark.parametrize("name", ["juniour", "a\0b", "~nobody-at-all/deck.csv"])
def test_a_missing_deck_names_the_bundled_ones(name):
    with pytest.raises(Mistake, match=r"no such file.*blurt, junior, bleff"):
        load_deck(name)


def test_a_bundled_deck_is_for_one_game():
    with pytest.raises(Mistake, match="is for Bleff, not for Blurt"):
        load_deck("bleff")
    with pytest.raises(Mistake, match="is for Blurt, not for Bleff"):
        load_bleff_deck("junior")
