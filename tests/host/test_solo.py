from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tests.rigs.games import DECK, new_solo
from tests.rigs.table import TO_THE_END, Scripted
from voice_blurt.rules.solo import UNTIMED_RUN
from voice_blurt.storage.journal import load
from voice_blurt.storage.scores import Scores


def run(home, right, skipped=0):
    """A run of 20 seconds in which so many words are skipped, and then so many are had after a second each."""
    t = Scripted(home)

    @t.plays(new_solo(seconds=20))
    def _():
        for count in range(skipped + right):
            yield "definition"
            yield 1
            t.type("skip" if count < skipped else t.answer)
        yield TO_THE_END

    return t


def test_b21_the_end_shows_each_word_with_its_time_and_spells_the_missed(home):
    t = run(home, right=2, skipped=1)
    summary = dict(t.view.summary)
    assert (summary["Score"], summary["umbrella"], summary["banana"]) == ("2", "1.0 s", "1.0 s")
    assert summary["elephant"] == "missed: E-L-E-P-H-A-N-T"
    assert "E, L, E, P, H, A, N, T" in t.said
    assert [ruling["winners"] for ruling in t.told("ruling")][:3] == [[], [1], [1]]


def test_b21_the_clock_stops_while_the_host_gives_an_answer(home):
    t = run(home, right=0, skipped=5)
    pairs = zip(t.told("definition"), t.told("ruling"), strict=True)
    assert sum(ruling["at"] - definition["at"] for definition, ruling in pairs) == pytest.approx(
        20 - 0.26 * len(t.told("ruling")), abs=0.3
    )
    assert t.told("game_over")[0]["at"] > 26


def test_b21_personal_bests_and_progress_are_kept(home):
    assert "A personal best!" in run(home, right=3).said
    t = run(home, right=1)
    assert "Your best is 3." in t.said
    assert dict(t.view.summary)["Recent runs"] == "3, 1"


def test_b21_missed_words_come_back_first_until_they_are_had(home):
    run(home, right=3, skipped=1)
    pile = Scores(home, pytest.fail).pile(DECK, Random(0), "Ann")
    assert 0 in pile.stacks[0] and 1 not in pile.stacks[0]
    t = Scripted(home)

    @t.plays(replace(new_solo(), pile=pile))
    def _():
        for _ in pile.stacks[0]:
            yield "definition"
            t.type(f"1 {t.answer}")
        yield "definition"

    assert 0 not in Scores(home, pytest.fail).pile(DECK, Random(0), "Ann").stacks[0]


def test_b21_untimed_has_no_clock(home):
    t = Scripted(home)

    @t.plays(new_solo(seconds=None))
    def _():
        for _ in range(UNTIMED_RUN):
            yield "definition"
            yield 4
            t.type(t.answer)
        yield "game_over"

    assert t.squares == [UNTIMED_RUN] and all(view.seconds_left is None for view in t.views)


def test_b21_a_timed_run_in_an_empty_room_ends_by_itself(home):
    t = Scripted(home)

    @t.plays(new_solo())
    def _():
        assert (yield "game_over")["winner"] == 1


def test_b21_the_clock_runs_out_however_quick_the_player_and_an_unread_word_is_not_missed(home):
    t = Scripted(home)

    @t.plays(new_solo(seconds=3))
    def _():
        for _ in range(4):
            yield "definition"
            t.type(t.answer)
        assert (yield "game_over")["at"] < 6
        assert dict(t.view.summary)["Score"] == "4" and "missed" not in repr(t.view.summary)


@pytest.mark.parametrize("ending", [None, KeyboardInterrupt, SystemExit])
def test_b21_a_quit_gives_back_neither_the_seconds_nor_the_card_and_misses_no_word(home, ending):
    t = Scripted(home)

    def script():
        yield "definition"
        yield 7
        if ending:
            raise ending
        t.type("quit")
        yield TO_THE_END

    with suppress(KeyboardInterrupt, SystemExit):
        t.play_game(new_solo(seconds=20), script())
    again = Scripted(home)

    @again.plays(load(t.journal.path, pytest.fail))
    def _():
        assert (yield "definition")["text"] != t.told("definition")[0]["text"]
        assert again.game.left == pytest.approx(t.view.seconds_left, abs=0.2) and again.game.left < 13
        yield "game_over"
        assert "elephant" not in dict(again.view.summary)


def test_b21_a_quit_costs_an_untimed_run_nothing(home):
    t = Scripted(home)

    @t.plays(new_solo(seconds=None))
    def _():
        yield "definition"
        yield 7

    assert load(t.journal.path, pytest.fail).game.question == new_solo(seconds=None).question
