"""What the screens are shown agrees with the game, and ends with its moment."""

import pytest

from tests.host.test_bleff import BLUFFS, TRUTH, round_of
from tests.rigs.games import new_bleff, new_blurt, rolled
from tests.rigs.table import Scripted
from voice_blurt.host.asking import choose
from voice_blurt.host.lapsing import CAPTION_LINGERS, LONGEST_NOTICE
from voice_blurt.host.ports import Advice


@pytest.fixture
def t(home):
    return Scripted(home)


@pytest.fixture
def loop(t):
    """The loop with no game, for a test to be the script of."""
    t._advance = lambda: None
    t.loop.display.party = new_blurt().party
    return t.loop


@pytest.mark.parametrize("answers", [(), ("1 yes",)])
def test_a_question_leaves_the_screens_when_nothing_can_answer_it(t, loop, answers):
    t.type(*answers)
    choose(loop, "Again? Yes or no.", ("yes", "no"), (1, 2))
    assert t.view.caption == "Again? Yes or no."
    loop.wait(0.2)
    assert (t.view.caption, t.view.options) == ("", ())


def test_a_question_stays_for_as_long_as_it_is_open(t, loop):
    loop.display.status = {1: "asked"}
    loop.say("Ann, say hello.")
    loop.wait(3 * CAPTION_LINGERS)
    assert t.view.caption == "Ann, say hello."


def test_a_caption_follows_the_voice_then_fades_and_is_back_for_a_repeat(t, loop):
    line = " ".join(["One two three four."] * 10)
    loop.say(line)
    said = [view.caption_said for view in t.views]
    assert said == sorted(said) and (said[0], said[-1]) == (0, 1) and len({*said}) > 20
    loop.wait(CAPTION_LINGERS - 1)
    assert t.view.caption == line
    loop.wait(2)
    assert not t.view.caption
    loop.speech.restart(loop.speech.current)
    loop.wait(0.2)
    assert t.view.caption == line


def test_a_notice_ends_with_its_stage_once_there_was_time_to_read_it(t, loop):
    loop.notice("It is too late to appeal.")
    loop.display.stage("turn")
    loop.wait(2)
    assert t.view.notice
    loop.wait(1)
    assert not t.view.notice
    loop.notice("It is too late to appeal.")
    loop.wait(LONGEST_NOTICE - 1)
    assert t.view.notice
    loop.wait(2)
    assert not t.view.notice


def test_what_is_said_in_a_pause_lasts_as_long_as_the_pause(t):
    @t.plays(rolled(new_blurt(), 2))
    def _():
        yield "definition"
        t.type("pause")
        yield "paused"
        t.inbox.post(Advice("Mind the cable."))
        yield 20
        assert t.view.caption.startswith("Paused") and t.view.notice == "Mind the cable."
        t.type("carry on")
        yield 0.3
        assert "Paused" not in t.view.caption and not t.view.notice


def test_the_seats_and_the_list_agree_past_the_last_square(t):
    @t.plays(new_bleff(29, 28, 0))
    def _():
        yield from round_of(t, BLUFFS, {1: "shoelace", 2: "shoelace", 3: "eagle"})
        yield "game_over"
        assert [pawn.square for pawn in t.view.pawns] == [32, 30, 0]
        assert [points for _, points in t.view.summary] == ["32 points", "30 points", "0 points"]


@pytest.mark.parametrize(("word", "vote", "stamped"), [("surely", "no", False), ("perhaps", "yes", True)])
def test_the_truths_stamp_follows_the_tables_verdict(t, word, vote, stamped):
    definition = f"{word} a lace tip"

    def truths():
        return {choice.text for choice in t.view.choices if choice.true}

    @t.plays(new_bleff())
    def _():
        votes = {1: "ache", 2: "hat", 3: "ache"}
        yield from round_of(t, (f"1 {definition}", *BLUFFS[1:]), votes, voters=3 if stamped else 2)
        yield "reveal"
        t.type("1 appeal")
        yield "appeal"
        assert truths() == ({TRUTH} if stamped else {TRUTH, definition})
        t.type(f"2 {vote}", f"3 {vote}")
        yield "board"
        assert truths() == ({TRUTH, definition} if stamped else {TRUTH})
        assert [choice.authors for choice in t.view.choices if choice.text == definition] == [("Ann",)]
