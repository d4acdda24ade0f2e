from dataclasses import replace

import pytest

from tests.rigs.views import table, with_seats
from voice_blurt.host.views import Choice
from voice_blurt.screens.transcript import Transcript

START = table("blurt", ("",) * 24, (0, 0), ("Ann", "Bo"), caption="Hello")


@pytest.fixture
def transcript():
    return Transcript()


@pytest.fixture
def show(transcript, capsys):
    """Shows each view twice, and returns what that printed."""

    def show(view=START, **changes):
        for _ in range(2):
            transcript.show(replace(view, **changes), {})
        return capsys.readouterr().out

    assert show() == "Host: Hello\nSquares: Ann 0, Bo 0\n"
    return show


def test_a_definition_comes_word_by_word_and_its_line_ends_with_it(transcript, show):
    transcript.tell({"event": "definition", "text": "A place to live"})
    printed = [show(definition=read) for read in ("A", "A place", "A place to live")]
    assert printed == ["Definition: A", " place", " to live\n"]


def test_a_reading_that_stops_early_ends_its_line_when_the_countdown_begins(transcript, show):
    transcript.tell({"event": "definition", "text": "A place to live"})
    assert show(definition="A place") + show(definition="A place", seconds_left=10) == "Definition: A place\n"


def test_a_won_turn_is_told_once_and_in_order(show):
    show(definition="A place")
    ruled = replace(with_seats(START, heard=("mouse", "house")), definition="A place", answer="house", caption="Bo!")
    assert show(ruled) == '\n  Ann: "mouse"\n  Bo: "house"\nHost: Bo!\n'
    moved = (START.pawns[0], replace(START.pawns[1], square=3))
    assert show(ruled, definition="A place to live", pawns=moved) == ""
    assert (
        show(ruled, definition="A place to live", pawns=moved, caption="Move 3.")
        == "Host: Move 3.\nSquares: Ann 0, Bo 3\n"
    )


def test_a_repeated_definition_is_printed_again(show):
    show(definition="A place to")
    assert show(definition="A") == "\nDefinition: A"


def test_the_reveal_adds_only_what_is_new(show):
    hat, fish = Choice("a hat"), Choice("a fish")
    assert show(choices=(hat, fish)) == "  1. a hat\n  2. a fish\n"
    assert show(choices=(hat, replace(fish, voters=("Bo",), authors=("Ann",)))) == "  2. a fish (by Ann; votes: Bo)\n"


def test_a_summary_a_question_and_a_notice_are_printed(show):
    printed = show(summary=(("Ann", "60%"), ("Fastest", "Bo")), options=("yes", "no"), notice="The disk is full")
    assert printed == "  Ann      60%\n  Fastest  Bo\n  Say: yes, no\nNotice: The disk is full\n"


def test_the_big_screens_address_is_printed(transcript, capsys):
    transcript.tell({"event": "web", "screen": "http://127.0.0.1/key", "join": None})
    assert capsys.readouterr().out == "Big screen: http://127.0.0.1/key\n"


def test_no_escape_gets_through(show):
    odd = "a\x1b[2J\x07\nb"
    fields = dict.fromkeys(("heading", "definition", "caption", "word", "notice"), odd)
    view = with_seats(START, name=[odd], heard=[odd])
    printed = show(view, **fields, options=(odd,), summary=((odd, odd),), choices=(Choice(odd, (odd,), (odd,)),))
    assert printed.count("a[2J b") == 12
    assert printed.replace("\n", "").isprintable()
