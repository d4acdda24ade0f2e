"""Hints at the table (rule B23)."""

import pytest

from tests.rigs.games import DECK, new_blurt, rolled
from tests.rigs.table import Scripted
from voice_blurt.referee.heard import Verdict
from voice_blurt.rules.blurt import Bid, Ruled
from voice_blurt.rules.cards import Definition
from voice_blurt.speech.captions import caption

READING = caption(DECK[0].text).seconds
FIRST, SECOND = "E _ _ _ _ _ _ _ (8)", "E L _ _ _ _ _ _ (8)"


@pytest.fixture
def t(home):
    return Scripted(home)


def game(answer=None, **settings):
    deck = (Definition(answer, "A clue to it"),) if answer else DECK
    return rolled(new_blurt(deck=deck, **settings), 2)


def hints(t):
    return [event["text"] for event in t.told("hint")]


def test_b23_a_hint_that_is_asked_for_early_comes_after_the_reading_and_each_adds_five_seconds(t):
    @t.plays(game())
    def _():
        began = (yield "definition")["at"]
        t.type("2 hint")
        assert (yield "hint")["at"] - began == pytest.approx(READING, abs=0.1)
        t.type("hint")
        yield lambda view: view.hint == SECOND
        ended = (yield "ruling")["at"]
        lines = [event["text"] for event in t.told("said")][2:4]
        assert lines == ["8 letters, starting with E.", "It starts E, L."]
        assert ended - began == pytest.approx(READING + sum(caption(line).seconds for line in lines) + 20, abs=0.6)
        yield "definition"
        assert not t.view.hint

    assert hints(t) == [FIRST, SECOND]


@pytest.mark.parametrize(("settings", "after"), [({"hints": True}, 5), ({"junior": True}, 7.5), ({}, None)])
def test_b23_the_first_hint_comes_by_itself_half_way_with_hints_and_in_junior(t, settings, after):
    @t.plays(game(**settings))
    def _():
        began = (yield "definition")["at"]
        yield "ruling"
        expected = [READING + after] if after else []
        assert [hint["at"] - began for hint in t.told("hint")] == pytest.approx(expected, abs=0.1)


def test_b23_there_are_no_hints_after_a_bid_and_asking_is_not_the_one_guess(t):
    @t.plays(rolled(new_blurt(blurt_that_word=True, hints=True), 6).after(Bid("yellow", 3)))
    def _():
        yield "definition"
        t.type("2 hint")
        assert "after a bid" in (yield "notice")["message"]
        assert "hint" not in (*t.view.commands, *t.phone(2).options)
        yield 9
        t.type(f"2 {t.answer}")
        assert (yield "ruling")["winners"] == [2]

    assert not hints(t)


def test_a_hint_is_no_wrong_word_and_the_ruling_counts_those_given(t):
    @t.plays(game(no_second_chances=True))
    def _():
        yield "definition"
        t.type("2 Hint, please!")
        yield "hint"
        t.type("2 elephant")
        assert (yield "ruling")["winners"] == [2]
        assert t.game.wins[0].ruled.hints == 1


def test_a_tie_break_has_hints(t):
    @t.plays(game().after(Ruled(("red", "yellow"))))
    def _():
        yield "definition"
        assert (t.phone(1).options, t.phone(3).options) == (("hint",), ())
        t.tap(1, "hint", button=True)
        assert (yield "hint")["text"].startswith(t.answer[0].upper())


def test_asking_together_or_chanting_gets_one_hint(t):
    @t.plays(game())
    def _():
        yield "definition"
        for seat in (1, 2, 1, 1):
            yield 0.3
            t.hears(seat, "hint", Verdict.UNSURE, began=0.2, phrase="hint")
        yield "hint"
        t.hears(3, "hint", Verdict.UNSURE, began=0.3, phrase="hint")
        yield "ruling"

    assert hints(t) == [FIRST]


def test_a_hint_that_was_spoken_for_before_the_reading_began_is_not_given(t):
    @t.plays(game())
    def _():
        yield "definition"
        t.hears(1, "hint", Verdict.UNSURE, began=0.5, phrase="hint")
        yield "ruling"

    assert not hints(t)


def test_when_the_letters_run_out_the_table_is_told_and_gains_no_time(t):
    @t.plays(game("ox"))
    def _():
        yield "definition"
        t.type("1 hint")
        yield "hint"
        yield lambda view: view.seconds_left and view.seconds_left < 3
        t.type("1 hint")
        asked = yield "notice"
        assert "no more hints" in asked["message"]
        assert (yield "ruling")["at"] - asked["at"] < 3.1

    assert hints(t) == ["O _ (2)"]


def test_where_the_answer_is_hint_the_word_wins_and_a_key_or_a_button_does_not(t):
    @t.plays(game("hint"))
    def _():
        yield "definition"
        t.tap(1, "hint", button=True)
        yield "hint"
        t.type("hint")
        yield "hint"
        t.tap(2, "hint")
        assert (yield "ruling")["winners"] == [2]


def test_a_pause_hides_the_hint_and_afterwards_the_definition_is_read_with_the_latest(t):
    @t.plays(game())
    def _():
        yield "definition"
        t.type("1 hint", "1 hint")
        yield lambda view: view.hint == SECOND
        t.type("pause")
        yield lambda view: view.paused
        t.type("hint")
        yield 1
        assert not t.view.hint and "hint" not in t.view.commands
        before = len(t.told("said"))
        t.type("carry on")
        yield lambda view: view.hint == SECOND
        yield 12
        assert [event["text"] for event in t.told("said")][before:] == [DECK[0].text, "It starts E, L."]


def test_b23_a_hint_is_of_the_answer_without_its_notes_and_alternatives(t):
    @t.plays(game("a bat (animal)/flittermouse"))
    def _():
        yield "definition"
        t.type("2 hint")
        yield "hint"

    assert hints(t) == ["B _ _ (3)"]
