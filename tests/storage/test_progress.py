"""Missed words come back over days, and scores are compared like with like."""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.rigs.games import DECK
from tests.rigs.practice import HINTED, MISSED, RIGHT, first_word, kept_scores, on_day, practise
from voice_blurt.app.options import GameOptions
from voice_blurt.app.planning import plan
from voice_blurt.storage.progress import RunKind
from voice_blurt.storage.scores import Scores


def test_b21_a_missed_word_comes_back_at_growing_intervals_until_it_is_known(home):
    with on_day(0):
        practise(home, MISSED)
    days = []
    for day in range(60):
        with on_day(day):
            while first_word(home):
                days.append(day)
                practise(home, RIGHT)
    assert days == [0, 1, 4, 11, 25]
    assert Scores(home, pytest.fail).progress("Ann").learning()["elephant"].known


def test_having_a_word_again_and_again_on_one_day_does_not_make_it_known(home):
    with on_day(0):
        for attempt in (MISSED, *[RIGHT] * 9):
            practise(home, attempt)
        assert not first_word(home)
    with on_day(1):
        assert first_word(home) == "elephant"


@pytest.mark.parametrize(("slip", "due_after"), [(MISSED, 0), (HINTED, 1)])
def test_a_miss_or_a_hint_begins_the_intervals_again(home, slip, due_after):
    for day, attempt in ((0, MISSED), (0, RIGHT), (1, RIGHT), (4, RIGHT), (11, slip)):
        with on_day(day):
            practise(home, attempt)
    assert Scores(home, pytest.fail).progress("Ann").learning()["elephant"].step == due_after
    with on_day(11 + due_after):
        assert first_word(home) == "elephant"


def test_b21_missed_words_come_before_those_that_are_due_however_long_ago(home):
    with on_day(0):
        practise(home, MISSED, RIGHT, MISSED)
        practise(home, RIGHT)
    with on_day(400):
        assert Scores(home, pytest.fail).pile(DECK, Random(0), "Ann").stacks[:2] == ((2,), (0,))


def test_a_clock_that_is_set_back_hides_no_word_and_teaches_none(home):
    with on_day(3000):
        practise(home, MISSED)
        practise(home, RIGHT)
    with on_day(0):
        assert first_word(home) == "elephant"
        practise(home, RIGHT)
        assert not first_word(home)
    with on_day(1):
        assert first_word(home) == "elephant"


def test_a_word_is_followed_into_another_deck_with_another_clue(home):
    practise(home, MISSED)
    changed = (*DECK[1:], replace(DECK[0], answer="Elephant", text="It never forgets"))
    assert (first_word(home, deck=changed), first_word(home, deck=DECK[1:])) == ("Elephant", None)


def test_each_player_has_their_own_words_however_their_name_is_typed(home):
    practise(home, MISSED, name="Zoë")
    practise(home, RIGHT, MISSED, name="Bo")
    assert [first_word(home, name) for name in ("ZOE\u0308", "bo", "Cy")] == ["elephant", "umbrella", None]


def test_an_unfinished_run_keeps_its_words_but_has_no_score(home):
    practise(home, MISSED, RIGHT, finished=False)
    assert (first_word(home), kept_scores(home)) == ("elephant", [])


def test_b21_a_personal_best_is_among_runs_of_the_same_kind(home):
    def kind(**options):
        return RunKind.of(plan(GameOptions("solo", **options)).settings)

    others = [{"topic": "animals"}, {"level": "easy"}, {"junior": True}, {"deck": "junior"}, {"seconds": 30}]
    assert len({kind(), kind(hints=True), kind(untimed=True), *(kind(**each) for each in others)}) == 8
    assert kind(topic="Animals", deck="blurt", seed=3) == kind(topic="animals")
    practise(home, RIGHT, RIGHT, deck=DECK, topic="Animals")
    practise(home, RIGHT)
    assert (kept_scores(home), kept_scores(home, topic="animals")) == ([1], [2])


def test_format_1_is_added_to_and_never_rewritten(home):
    before = Path(shutil.copy(Path(__file__).parents[1] / "format-1/scores.jsonl", home)).read_bytes()
    practise(home, RIGHT, RIGHT, name="zoë")
    after = (home / "scores.jsonl").read_bytes()
    assert after.startswith(before) and after.removeprefix(before).startswith(b'{"format":2,')
    assert kept_scores(home, "Zoë") == [11, 2]
    assert (kept_scores(home, "Zoë", deck="blurt")[0], kept_scores(home, "Zoë", topic="animals")) == (11, [])
    # Its miss has no name, so it waits for each player until they have had it, and then comes back as any other.
    assert (first_word(home, "Zoë"), first_word(home, "Bo")) == (None, "umbrella")
    assert Scores(home, pytest.fail).progress("Zoë").learning()["umbrella"].step == 1
