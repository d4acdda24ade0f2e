import sys
from dataclasses import replace

import pytest

from tests.rigs.views import table, with_seats
from voice_blurt.host.views import Choice, Lane, PhotoFinish
from voice_blurt.screens.transcript import TranscriptScreen

START = table("blurt", ("",) * 24, (0, 0), ("Ann", "Bo"), caption="Hello")


@pytest.fixture
def transcript():
    return TranscriptScreen()


@pytest.fixture
def show(transcript, capsys):
    """Shows each view twice, and returns what that printed."""

    def show(view=START, **changes):
        for _ in range(2):
            transcript.show(replace(view, **changes), {})
        return capsys.readouterr().out

    assert show() == "      Host  Hello\n   Squares  Ann 0, Bo 0 (of 24)\n"
    return show


def rows(printed):
    return [" ".join(line.split()) for line in printed.splitlines()]


def test_a_definition_comes_word_by_word_and_its_line_ends_with_it(transcript, show):
    transcript.tell({"event": "definition", "text": "A place to live"})
    printed = [show(definition=read) for read in ("A", "A place", "A place to live")]
    assert printed == ["Definition  A", " place", " to live\n"]


def test_a_reading_that_stops_early_ends_its_line_when_the_countdown_begins(transcript, show):
    transcript.tell({"event": "definition", "text": "A place to live"})
    assert show(definition="A place") + show(definition="A place", seconds_left=10) == "Definition  A place\n"


def test_quitting_in_the_middle_of_a_reading_ends_the_line_once(transcript, show, capsys):
    show(definition="A place")
    transcript.close()
    transcript.close()
    assert capsys.readouterr().out == "\n"


def test_a_won_turn_is_told_once_and_in_order_and_the_next_is_a_new_paragraph(show):
    show(definition="A place")
    ruled = replace(with_seats(START, heard=("house", "mouse")), definition="A place to live", answer="house")
    moved = (START.pawns[0], replace(START.pawns[1], square=3))
    assert rows(show(ruled, pawns=moved)) == ["...", 'Bo "mouse"', 'Ann "house"']
    assert rows(show(ruled, pawns=moved, caption="Move 3.")) == ["Host Move 3.", "Squares Ann 0, Bo 3 (of 24)"]
    assert show(ruled, pawns=moved, caption="") == ""
    assert rows(show(ruled, pawns=moved, caption="Well done.")) == ["Host Well done."]
    assert show(pawns=moved, caption="", stage_number=1) == ""
    assert rows(show(pawns=moved, caption="For 2.", stage_number=1)) == ["", "Host For 2."]


def test_a_photo_finish_says_how_far_behind_the_runner_up_was(show):
    finish = PhotoFinish(1, (Lane(1, (), 0.42, "house", False), Lane(2, (), 0.3, "house", True)), 0.12, 3)
    printed = show(with_seats(START, heard=("house", "house")), answer="house", finish=finish)
    assert rows(printed) == ['Bo "house"', 'Ann "house" (120 ms later)']


def test_a_repeated_definition_is_printed_again(show):
    show(definition="A place to")
    assert show(definition="A") == "\nDefinition  A"


def test_bleffs_choices_are_listed_once(show):
    choices = (Choice("a hat"), Choice("a fish"))
    assert rows(show(stage="choices", choices=choices)) == ["1. a hat", "2. a fish"]
    assert show(stage="choices", choices=choices, caption="Number 1: a hat. Number 2: a fish.") == ""
    told = (choices[0], Choice("a fish", authors=("Ann",)))
    assert rows(show(stage="reveal", choices=told, caption="Number 2 was Ann's.")) == ["Host Number 2 was Ann's."]


def test_a_summary_a_question_and_a_notice_are_printed(show):
    printed = show(summary=(("Ann", "60%"), ("Fastest", "Bo")), options=("yes", "no"), notice="The disk is full")
    assert rows(printed) == ["Ann: 60%", "Fastest: Bo", "Say yes, no", "Notice The disk is full"]


def test_a_reader_who_only_watches_is_not_prompted(capsys):
    TranscriptScreen(prompts=False).show(replace(START, options=("yes", "no")), {})
    assert rows(capsys.readouterr().out) == ["Host Hello", "Squares Ann 0, Bo 0 (of 24)"]


def test_a_long_row_is_wrapped_for_a_terminal_and_not_for_a_pipe(show, monkeypatch):
    monkeypatch.setenv("COLUMNS", "31")
    assert show(caption="words " * 20).count("\n") == 1
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert show(caption="one two three four five six") == "      Host  one two three four\n            five six\n"


def test_the_big_screens_address_is_printed(transcript, capsys):
    transcript.tell({"event": "web", "screen": "http://127.0.0.1/key", "join": None})
    assert capsys.readouterr().out == "Big screen: http://127.0.0.1/key\n"


def test_no_escape_gets_through(show):
    odd = "a\x1b[2J\x07\nb"
    fields = dict.fromkeys(("heading", "definition", "caption", "word", "notice"), odd)
    view = with_seats(START, name=[odd], heard=[odd])
    printed = show(view, **fields, options=(odd,), summary=((odd, odd),), choices=(Choice(odd),))
    assert printed.count("a b") == 10
    assert printed.replace("\n", "").isprintable()
