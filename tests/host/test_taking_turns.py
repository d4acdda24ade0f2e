"""Taking turns at the table (rule B24)."""

from dataclasses import replace

import pytest

from tests.rigs.games import DECK, new_blurt, rolled
from tests.rigs.table import Scripted
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.hearing.seating import one_for_all
from voice_blurt.referee.heard import Verdict
from voice_blurt.rules.cards import Definition
from voice_blurt.storage.journal import load


@pytest.fixture
def t(home):
    return Scripted(home)


def game(*squares, **settings):
    return rolled(new_blurt(*squares, take_turns=True, **settings), 2)


def test_b24_each_definition_is_for_one_pawn_in_turn_which_may_pass(t):
    @t.plays(game())
    def _():
        assert (yield "definition")["players"] == (1,)
        assert (t.view.heading, [seat.status for seat in t.view.seats]) == ("Ann to play", ["asked", "out", "out"])
        t.type("2 pass", f"1 {t.answer}")
        assert (yield "ruling")["winners"] == [1]
        for seat, passes in ((2, lambda: t.type("2 pass")), (3, lambda: t.tap(3, "pass")), (1, lambda: t.type("pass"))):
            definition = yield "definition"
            assert definition["players"] == (seat,) and t.phone(seat).options == ("hint", "pass")
            passes()
            ruling = yield "ruling"
            assert ruling["winners"] == [] and ruling["at"] - definition["at"] < 0.2
            yield lambda view, answer=ruling["answer"]: answer in view.caption.lower()
            yield 0.2
            assert t.phone(seat).news.headline.startswith("A pass.") and not t.phone(seat).reply
        assert t.squares == [2, 0, 0]


def test_b24_a_word_that_another_player_says_first_is_replaced(t):
    @t.plays(game())
    def _():
        for _ in range(4):
            assert (yield "definition")["players"] == (1,)
            t.type(f"3 {t.answer}")
            assert (yield "ruling")["winners"] == []
        yield "definition"
        t.type(f"1 {t.answer}")
        assert (yield "board")["squares"] == [2, 0, 0]

    assert len({event["text"] for event in t.told("definition")}) == 5


def test_b24_at_one_microphone_the_word_is_the_turns_with_no_voice_check_or_claim(home):
    t, by_voices = Scripted(home, channels=1), []

    def seat(party, by_voice):
        by_voices.append(by_voice)
        t.loop.listener.seat(one_for_all(len(party.everyone), "card"))

    t.evening.seats.seat = seat

    @t.plays(game(no_second_chances=True))
    def _():
        for seat in (1, 2):
            yield "definition"
            yield 1
            assert not any(seat.key for seat in t.view.seats)
            t.hears(ANYBODY, "mouse", Verdict.WRONG, began=0.8)
            t.hears(ANYBODY, t.answer, Verdict.RIGHT, began=0.3)
            assert (yield "ruling")["winners"] == [seat]

    assert by_voices == [False, False] and not t.told("claim")


def test_b25_only_the_juniors_turns_are_read_slowly(t):
    slowly = []
    t.evening = replace(t.evening, pace=slowly.append)

    @t.plays(game(levels={"ann": "hard", "bo": "junior"}))
    def _():
        for expected in (False, True, False):
            yield "definition"
            assert slowly[-1] is expected
            t.type("pass")


def test_where_the_answer_is_pass_the_word_wins_and_a_button_passes(t):
    @t.plays(game(deck=(Definition("pass", "A way between mountains"),)))
    def _():
        yield "definition"
        t.tap(1, "pass", button=True)
        assert (yield "ruling")["winners"] == []
        yield "definition"
        t.type("2 pass")
        assert (yield "ruling")["winners"] == [2]


def test_a_pass_before_the_definition_begins_is_not_taken(t):
    @t.plays(game())
    def _():
        yield "said"
        t.type("1 pass")
        yield "definition"
        yield 1
        assert not t.told("ruling")


def test_an_undo_gives_the_turn_back_and_an_appeal_wins_it(t):
    @t.plays(game())
    def _():
        yield "definition"
        t.type(f"1 {t.answer}")
        assert (yield "definition")["players"] == (2,)
        t.type("undo")
        again = yield "definition"
        assert again["players"] == (1,) and again["text"] != DECK[0].text and t.squares == [0, 0, 0]
        t.type("1 hint")
        yield "hint"
        t.type("1 pass")
        yield "definition"
        t.type("1 i said it")
        yield "question"
        t.type("yes")
        assert (yield "definition")["players"] == (2,)
        assert t.squares == [2, 0, 0] and t.game.wins[-1].ruled.hints == 1


def test_a_resumed_game_goes_on_with_the_same_turn_and_levels(t, home):
    @t.plays(new_blurt(take_turns=True, levels={"bo": "junior"}))
    def _():
        yield "definition"
        t.type("1 pass")
        yield "definition"

    later = Scripted(home)

    @later.plays(load(t.journal.path, pytest.fail))
    def _():
        assert (yield "definition")["players"] == (2,)
        assert later.game.question.seconds == 15
