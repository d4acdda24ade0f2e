"""A deck that was made for another tool gives its cards, says what was guessed, or is refused with the cause."""

import csv
import io

import openpyxl
import pytest

from tests.rigs.exports import ANKI, BLOOKET, CARDS, EXPORTS, lines
from tests.rigs.spreadsheets import as_ods, as_workbook, as_xls
from voice_blurt.decks.files import Upload
from voice_blurt.decks.reading import read_definitions, read_words
from voice_blurt.decks.table import read_table
from voice_blurt.errors import Mistake


def upload(content):
    return Upload("deck", content if isinstance(content, bytes) else content.encode())


def read(content):
    return read_definitions(upload(content))


def pairs(content):
    return [(card.answer, card.text) for card in read(content).cards.values()]


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_its_cards(export):
    text = EXPORTS[export]
    assert pairs(text) == pairs(text.replace("\n", "\r\n").encode("utf-16")) == CARDS
    assert [(card.word, card.meaning) for card in read_words(upload(text)).cards.values()] == CARDS
    assert not any(answer in guess for guess in read(text).guesses for answer, _ in CARDS)


@pytest.mark.parametrize("saved", [as_workbook, as_xls, as_ods])
@pytest.mark.parametrize(
    "export",
    [
        "Kahoot",
        "Blooket",
        "Quizizz",
        "Quizlet, commas",
        "back and front",
        "Anki, through a spreadsheet",
        "fenced, through a spreadsheet",
    ],
)
def test_an_export_in_a_workbook(export, saved):
    rows = [[int(cell) if cell.isdigit() else cell for cell in row] for row in csv.reader(io.StringIO(EXPORTS[export]))]
    assert pairs(saved(Notes=[["Have fun"]], Cards=rows)) == CARDS


@pytest.mark.parametrize("saved", [as_workbook, as_xls, as_ods])
@pytest.mark.parametrize("export", ["letters", "Markdown", "dashes", "fenced", "numbered questions"])
def test_a_text_that_was_pasted_into_one_column(export, saved):
    text = EXPORTS[export]
    assert read(saved(Cards=[[line] for line in text.splitlines()])).cards == read(text).cards


@pytest.mark.parametrize(
    ("export", "guesses"),
    [
        ("Markdown", []),
        ("Quizlet", ["the answers are in column 1, and the definitions in column 2"]),
        ("back and front", ['the answers are under "Front", and the definitions under "Back"']),
        ("a total", ["a total or a round's heading is in row 5"]),
        ("numbers under Question", ['the answers are under "Answer", and the definitions under "Question Text"']),
        ("letters", ["each answer is the choice that its letter or number points to"]),
        ("a chat's list", ["the answers stand before the dashes", "a title or a note is in rows 1, 7"]),
    ],
)
def test_what_was_guessed_is_said(export, guesses):
    assert list(read(EXPORTS[export]).guesses) == [f"Guessed that {guess}." for guess in guesses]


@pytest.mark.parametrize(
    ("export", "rows"), [("Anki", [4, 5, 6]), ("fenced", [5, 6, 7]), ("fenced in parts", [3, 8, 13])]
)
def test_rows_keep_their_numbers(export, rows):
    assert list(read(EXPORTS[export]).cards) == rows


@pytest.mark.parametrize(
    ("text", "card"),
    [
        (lines("{a} - {c}", "", "T-shirt - A top - with short sleeves"), ("T-shirt", "A top - with short sleeves")),
        (lines("{c} - {a}", "", "A top - with short sleeves - T-shirt"), ("T-shirt", "A top - with short sleeves")),
        (lines("{a} - {c}", "", "mile - It is long, very long"), ("mile", "It is long, very long")),
        (lines("{a},{c}", "", "mile,About 1,600 metres, they say"), ("mile", "About 1,600 metres, they say")),
        (lines("{a}\t{c}", "", "solution\tThe answer"), ("solution", "The answer")),
        (lines("{a},{c}", "Front,Back", "A pet that purrs,cat"), ("cat", "A pet that purrs")),
        ("Front,Back\nFrance,Paris\nPeru,Lima", ("Lima", "Peru")),
        ("2+2?\tfour\nCapital of Peru?\tLima", ("Lima", "Capital of Peru?")),
        ("| word | clue |\n|-|-|\n| or | The sign \\| in *some* code |", ("or", "The sign | in some code")),
        ('word,clue\nfence,"Like so:\n```\nx\n```"', ("fence", "Like so: ``` x ```")),
        ("word,clue\nsix,It is 2*3*1 or *six*", ("six", "It is 2*3*1 or *six*")),
        ("#html:false\nbold\tWhat <b>this</b> is", ("bold", "What <b>this</b> is")),
        (f"{ANKI}\nA {{{{c1::cat::pet}}}} eats {{{{c2::fish}}}}\tA note", ("cat", "A ____ eats fish")),
        (lines("{c}\t{a}", ANKI, "A {{c1::<b>cat</b>}} purrs\t"), ("cat", "A ____ purrs")),
        ("A {{c1::dog}} barks\nA {{c1::cat}} purrs, at times", ("cat", "A ____ purrs, at times")),
        ("answer,definition\ncat,It {{c1::purrs}}", ("cat", "It purrs")),
        ("Question,A,B,C,Answer\nTwo and one,3,4,5,3\nTwo and two,3,4,5,4", ("4", "Two and two")),
        ("Question,A,B,C,Answer\nTwo and two,3,4,5,2\nTwo and one,3,4,5,1", ("3", "Two and one")),
        (f"{BLOOKET}\n1,One and one,2,1,,,20,1", ("2", "One and one")),
        ("Question,A,B,Answer\nIt purrs,dog,cat,B\nThe vitamin in carrots,C,A,B", ("A", "The vitamin in carrots")),
        ("Question,A,B,Answer\nIt purrs,dog,cat,B\nDays in a week,,,7", ("7", "Days in a week")),
        ("Question,A,B,Answer\nHe sang the blues,Bach,B. B. King,B", ("B. B. King", "He sang the blues")),
        ("Question,Answer\nThe vitamin in carrots,A\nThe vitamin in lemons,C", ("C", "The vitamin in lemons")),
        ("answer,definition,1,2\ncat,It purrs,x,\ndog,It barks,,x\n2,A pair,x,x", ("2", "A pair")),
        (
            "answer,definition,Alternative 1,Alternative 2\n7,A week,seven,\n9,A cat's lives,nine,",
            ("9", "A cat's lives"),
        ),
        ("Question,Answer,Hint\n1066,Hastings,x\n1815,Waterloo,y", ("Waterloo", "1815")),
        ("word,clue\ncat,It purrs\ntotal,The sum", ("total", "The sum")),
        ("1. It purrs\nAnswer: cat\n2. Finish this: cats and\nAnswer: dogs", ("dogs", "Finish this: cats and")),
        ("word,clue,Correct,Vocabulary Word\ncat,It purrs,yes,x", ("cat", "It purrs")),
    ],
)
def test_the_last_card(text, card):
    assert pairs(text)[-1] == card


@pytest.mark.parametrize("key", ['"1,3"', "A & C", "1.3"])
def test_every_correct_choice_wins(key):
    assert read(f"Question,A,B,C,Answer\nA soft seat,sofa,rock,couch,{key}").cards[2].answers == ("sofa", "couch")


def test_all_of_the_above_is_won_by_each():
    quiz = "Question,A,B,C,Answer\nA soft seat,sofa,couch,All of the above,C"
    assert read(quiz).cards[2].answers == ("sofa", "couch")


def test_a_card_far_down_is_not_taken_for_a_header():
    assert len(pairs(lines("{a}\t{c}\nbig {a}\t{c}", "", "riddle\tPuzzle needing answer\ncat\tIt purrs a lot"))) == 8


AMBIGUOUS = {
    "cat\tgato\ndog\tperro\n": "no header, and neither column is plainly the short one",
    lines("{a}\t{c}", "", "A pet that purrs a lot\tcat\nA pet that barks a lot\tdog"): "neither column is plainly",
    lines("{c},{o},{k}"): "more than two of its columns",
    lines("{a} - {c}, or so {n}"): "could be split at commas or dashes",
    lines("{a}\t{c}", "", "cat"): "row 4 has no definition",
    lines("{a},{c}", "answer,notes"): 'row 1 has no column "definition"',
    lines("{n},{c}"): "no header",
    "Hello, this is not a deck": "no header",
    lines("{a},x,{c}", "English word,Spanish word,Definition"): 'both "english word" and "spanish word"',
    lines("{c},{o}", "Question,A,B,C"): 'has choices, but no column "correct answer"',
    lines("{c},{o},D", "Question,A,B,C,Answer"): 'row 2: the correct answer "D" is none of its choices',
    lines("{c},{o},", "Question,A,B,C,Answer"): "row 2 has no answer",
    "Question,A,B,C,Answer\nOne and one,2,3,1,2": 'row 2: "2" may be the answer itself, or point to "3"',
    "Question,A,B,C,Correct index\nIt purrs,dog,cat,cow,1": "may count from 0 or from 1",
    "|word|clue|\n|-|-|\n|cat|It purrs|\n\n|term|hint|\n|-|-|\n|dog|It barks|": "two tables.*line 1 and line 5",
}


@pytest.mark.parametrize(("text", "cause"), AMBIGUOUS.items(), ids=AMBIGUOUS.values())
def test_what_is_ambiguous_is_refused(text, cause):
    with pytest.raises(Mistake, match=cause):
        read(text)


def test_the_judges_table_is_read_the_same_way_but_never_guessed():
    table = "Here:\n\n| Truth | Submission |\n|---|---|\n| a lace's <i>tip</i> | |\n"
    (row,) = read_table(upload(table), ("truth", "submission")).rows
    assert row.cells == {"truth": "a lace's tip", "submission": ""}
    with pytest.raises(Mistake, match="no header"):
        read_table(upload(EXPORTS["Quizlet"]), ("truth", "submission"))


SHOWN = [
    (0.125, "0%", "13%"),
    (0.125, "0.0%", "12.5%"),
    (1 / 3, "# ?/?", "1/3"),
    (-2.75, "#\\ ??/??", "-2 3/4"),
    (0.5, "?/8", "4/8"),
    (3.14159, "0.00", "3.14"),
    (0.1 + 0.2, "General", "0.3"),
    (-1234.5, "#,##0", "-1235"),
    (-40, "0;[Red]0", "-40"),
    (5.5, '"$"#,##0.00', "5.5"),
    (5.25, "#,##0.00\\ [$€-407]", "5.25"),
    (100, '0" degrees"', "100"),
    (19.84, "@", "19.84"),
    (6.02e-23, "0.00E+00", "6.02e-23"),
    (0.00001, "General", "0.00001"),
    (False, "General", "false"),
]


def test_a_cell_reads_as_its_format_shows_it():
    book = openpyxl.Workbook()
    book.active.append(["answer", "definition"])
    for value, code, _ in SHOWN:
        book.active.append([value, "A clue"])
        book.active.cell(book.active.max_row, 1).number_format = code
    book.save(xlsx := io.BytesIO())
    xls = as_xls(Cards=[["answer", "definition"], *([(value, code), "A clue"] for value, code, _ in SHOWN)])
    for data in (xlsx.getvalue(), xls):
        assert [answer for answer, _ in pairs(data)] == [text for _, _, text in SHOWN]


@pytest.mark.parametrize(
    ("kind", "value", "text", "answer"),
    [
        ("float", 3.14159, "3,14", "3.14"),
        ("float", 1234, "1.234", "1234"),
        ("float", 6.02e-23, "6.02E-23", "6.02e-23"),
        ("float", 2.5, "", "2.5"),
        ("float", 1, "TRUE", "true"),
        ("percentage", 0.125, "12,5 %", "12.5%"),
        ("currency", 5.5, "$5.50", "5.5"),
    ],
)
def test_an_ods_number_reads_the_same_in_any_region(kind, value, text, answer):
    cells = f"""<table:table-cell office:value-type="{kind}" office:value="{value}"><text:p>{text}</text:p>
        </table:table-cell><table:table-cell><text:p>A clue</text:p></table:table-cell>"""
    saved = as_ods(Cards=[["answer", "definition"], f"<table:table-row>{cells}</table:table-row>"])
    assert pairs(saved) == [(answer, "A clue")]


def test_an_ods_cell_reads_without_its_comment():
    row = """<table:table-row><table:table-cell office:value-type="float" office:value="0.5"><office:annotation>
        <text:p>Too easy?</text:p></office:annotation><text:p>1/2</text:p></table:table-cell><table:table-cell>
        <text:p>One<text:s text:c="999999999"/><text:span>of</text:span></text:p><text:p>two</text:p>
        </table:table-cell></table:table-row>"""
    assert pairs(as_ods(Cards=[["answer", "definition"], row])) == [("1/2", "One of two")]
