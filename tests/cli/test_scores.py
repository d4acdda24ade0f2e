"""`voice-blurt scores`."""

import csv
import io
import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from tests.rigs.command import VOICE_BLURT
from tests.rigs.practice import HINTED, MISSED, RIGHT, on_day, practise
from voice_blurt.cli import main
from voice_blurt.rules.cards import Definition
from voice_blurt.text import plain

TESTS = Path(__file__).parents[1]


@pytest.fixture
def sheet(capsysbinary):
    def rows():
        assert main(["scores", "--csv"]) == 0
        return [*csv.DictReader(io.StringIO(capsysbinary.readouterr().out.decode("utf-8-sig"), newline=""))]

    return rows


def lines(capsys):
    assert main(["scores"]) == 0
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def test_the_sheet_has_each_players_words_times_hints_and_misses(home, sheet):
    with on_day(0):
        practise(home, replace(MISSED, skipped=True), name="bo", finished=False)
        practise(home, RIGHT, HINTED, replace(MISSED, wrong_words=3), replace(RIGHT, on_trust=True))
    columns = ("player", "word", "result", "seconds", "hints", "misses", "wrong_guesses", "status", "run_score")
    rows = sheet()
    assert [tuple(map(row.get, columns)) for row in rows] == [
        ("Ann", "elephant", "right", "1.5", "0", "0", "0", "", "3"),
        ("Ann", "umbrella", "right", "1.5", "2", "0", "0", "learning", "3"),
        ("Ann", "banana", "missed", "", "0", "1", "3", "learning", "3"),
        ("Ann", "window", "I said it", "", "0", "0", "0", "", "3"),
        ("bo", "elephant", "skipped", "", "0", "1", "0", "learning", ""),
    ]
    assert {(row["date"], row["run"], row["run_seconds"]) for row in rows} == {("2027-03-01", "1", "60")}


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((start + "1+1", f"'{start}1+1") for start in "=+-@\uff1d"),
        ("\t\r =1+1", "'=1+1"),
        ('a;"=1+1";@b', "a;'\"=1+1\";'@b"),
        ('Say "café",\nthen go', 'Say "café", then go'),
        ("well-read; 1+1=2", "well-read; 1+1=2"),
    ],
)
def test_no_text_is_a_formula_or_breaks_its_row(home, sheet, text, cell):
    practise(home, RIGHT, name=plain(text), deck=(Definition(text, text),), level=text)
    (row,) = sheet()
    assert [row[column] for column in ("player", "word", "clue", "level")] == [cell] * 4


def test_the_sheet_is_utf_8_that_excel_knows_whatever_the_consoles_code_page(home):
    practise(home, RIGHT, name="Zoë 李")
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    out = subprocess.run([*VOICE_BLURT, "scores", "--csv"], capture_output=True, check=True, env=env).stdout
    assert out.startswith(b"\xef\xbb\xbfplayer,") and "\r\nZoë 李,".encode() in out and out.count(b"\r") == 2


def test_the_report_shows_progress_across_evenings_and_each_word(home, capsys):
    with on_day(0):
        practise(home, MISSED, HINTED)
    with on_day(2):
        practise(home, RIGHT, RIGHT, name="ANN")
        shown = lines(capsys)
    assert shown[0] == "ANN: 2 runs, 2 words to learn (0 due now), 0 learnt"
    assert {"2027-03-01 1 2 50% 2 1.5 s", "2027-03-03 1 2 100% 0 1.5 s", "60 s 2 1, 2"} < {*shown}
    assert shown[-2:] == ["elephant 1 1 0 0 1.5 s tomorrow", "umbrella 2 0 2 0 1.5 s in 3 days"]


def test_with_no_scores_it_says_so_and_the_sheet_has_only_its_header(home, capsys):
    assert "no scores yet" in lines(capsys)[0]
    assert main(["scores", "--csv"]) == 0
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == 1 and out.startswith("player,date,word") and "no scores yet" in err
    assert not [*home.iterdir()]


def test_runs_of_format_1_are_in_the_sheet(home, sheet):
    shutil.copy(TESTS / "format-1/scores.jsonl", home)
    assert [(row["player"], row["date"], row["run_score"], row["run_seconds"], row["word"]) for row in sheet()] == [
        ("Zoë", "2026-12-25", "11", "60", ""),
        ("Zoë", "2026-12-25", "18", "", ""),
    ]


def test_words_of_format_2_are_in_the_sheet(home, sheet):
    shutil.copy(TESTS / "format-2/scores.jsonl", home)
    columns = ("word", "result", "seconds", "hints", "wrong_guesses", "run_score", "topic")
    assert [" ".join(map(row.get, columns)) for row in sheet()] == [
        "elephant right 1.5 0 0 3 animals",
        "umbrella right 1.5 2 0 3 animals",
        "banana missed  0 2 3 animals",
        "window I said it  0 0 3 animals",
    ]


def test_runs_of_format_1_are_in_the_report(home, capsys):
    shutil.copy(TESTS / "format-1/scores.jsonl", home)
    assert {"Zoë: 2 runs", "2026-12-25 2", "60 s 11 11", "untimed 18 18"} < {*lines(capsys)}


@pytest.mark.parametrize(
    ("sound", "line", "code", "why"),
    [(True, b'{"form', 0, "1 of its 2 lines"), (False, b"\xff", 2, "damaged"), (True, b'{"format":9}', 2, "newer")],
)
def test_a_damaged_or_newer_file_is_named_and_left_as_it_is(home, capsys, sound, line, code, why):
    practise(home, *[RIGHT] * sound)
    with (path := home / "scores.jsonl").open("ab") as file:
        file.write(line)
    before = path.read_bytes()
    assert main(["scores", "--csv"]) == code
    out, err = capsys.readouterr()
    assert why in err and ("elephant" in out) == (code == 0)
    assert ([*home.iterdir()], path.read_bytes()) == ([path], before)
