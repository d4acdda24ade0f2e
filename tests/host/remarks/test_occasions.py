"""Each occasion is noticed when it is true, and only then."""

from dataclasses import replace

import pytest

from tests.rigs.games import DECK, new_bleff, new_blurt
from tests.rigs.stories import bleff_round, races
from voice_blurt.host.lines import remarks as lines
from voice_blurt.host.remarks.bleff import round_occasions
from voice_blurt.host.remarks.blurt import RaceDetails, coming_answers, race_occasions
from voice_blurt.host.remarks.guesses import good_guesses
from voice_blurt.rules.blurt import Ruled
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.history import History, Overruled, Redone, Undone
from voice_blurt.rules.party import Joined, Left

NAMES = {occasion: name for name, occasion in vars(lines).items() if name.isupper()}


def named(occasions):
    return {NAMES[occasion.lines]: occasion.fields for occasion in occasions}


def noticed(history, **details):
    return named(race_occasions(history.game, history.story, RaceDetails(**details)))


def in_bleff(history):
    return named(round_occasions(history.story, len(history.game.board)))


@pytest.mark.parametrize(
    ("squares", "rulings", "occasion", "fields"),
    [
        ((0, 0), "r2 r2 r2", "THREE_IN_A_ROW", {"name": "Ann"}),
        ((0, 0), "r2 r2 ry2 r", "THREE_IN_A_ROW", {"name": "Ann"}),
        ((0, 0), "r2 r2 r2 r2 r2", "LONG_STREAK", {"count": 5}),
        ((0, 0), "r2 r2 r2 r2 y2", "STREAK_ENDED", {"name": "Bo", "rival": "Ann", "count": 4}),
        ((0, 0), "r2 -2 -2 -2 -2 y4", "FIRST_POINT", {"name": "Bo"}),
        ((0, 0), "r2 -2 -2 y4", "NEW_LEADER", {"name": "Bo"}),
        ((10, 0), "y6 y6", "COMEBACK", {"name": "Bo", "squares": 10}),
        ((26, 20), "y4", "NECK_AND_NECK", {}),
        ((30, 0), "r4", "ONE_ROLL_FROM_HOME", {"name": "Ann", "squares": 6}),
        ((2, 4), "r2 y r2 r", "REVENGE", {"name": "Ann", "rival": "Bo"}),
        ((0, 8), "r1 !y r", "TAKEOVER_WON", {"name": "Ann", "rival": "Bo"}),
        ((0, 8), "r1 !y y", "TAKEOVER_HELD", {"name": "Bo", "rival": "Ann"}),
        ((0, 0), "ry2", "DEAD_HEAT", {}),
        ((0, 0), "-2", "NOBODY_KNEW", {}),
    ],
)
def test_what_happens_in_blurt_is_noticed(squares, rulings, occasion, fields):
    assert noticed(races(new_blurt(*squares), rulings))[occasion] == fields


@pytest.mark.parametrize(
    ("squares", "rulings", "occasion"),
    [
        ((0, 0), "r2 r2 -2 r2", "THREE_IN_A_ROW"),
        ((0, 0, 0), "r2 r2 yb4 - - - r2", "THREE_IN_A_ROW"),
        ((0, 0), "y2 -2 -2 -2 -2 y2", "FIRST_POINT"),
        ((8, 0), "-2 -2 -2 r2", "NEW_LEADER"),  # A head start had the lead already,
        ((4, 0), "-2 -2 -2 y4", "NEW_LEADER"),  # and to draw level is not to take it.
        ((10, 0), "y6 y6 r4 y4", "COMEBACK"),
        ((28, 0), "r4", "ONE_ROLL_FROM_HOME"),
        ((34, 0), "r2", "ONE_ROLL_FROM_HOME"),
        ((2, 4), "r2 y r2 y", "REVENGE"),
    ],
)
def test_what_nearly_happens_is_not(squares, rulings, occasion):
    assert occasion not in noticed(races(new_blurt(*squares), rulings))


def test_a_word_from_three_words_of_clue_and_a_race_won_by_a_whisker():
    history = races(new_blurt(), "r2")
    found = noticed(history, words_read=3, margin=0.08, runners_up=(3,))
    assert found == {"EARLY": {"words": "3 words"}, "BY_A_WHISKER": {"name": "Ann", "rival": "Cy"}}
    assert noticed(history, words_read=4, margin=0.3) == {}


def test_a_streak_follows_undo_redo_and_appeals():
    two, three = races(new_blurt(), "r2 r2"), races(new_blurt(), "r2 r2 r2")
    assert "THREE_IN_A_ROW" not in noticed(races(two.after(Undone()), "r"))
    assert "THREE_IN_A_ROW" in noticed(races(two.after(Undone()).after(Redone()), "r2"))
    assert "THREE_IN_A_ROW" not in noticed(races(two.after(Overruled(Ruled(("blue",)))), "b r2"))
    assert "THREE_IN_A_ROW" in noticed(races(three.after(Undone()), "r"))


def test_when_taking_turns_only_a_pawns_own_turns_count():
    game = new_blurt(0, 0, take_turns=True)
    assert noticed(races(game, "r2 y2 r2 -2 r2"))["THREE_IN_A_ROW"] == {"name": "Ann"}
    assert "THREE_IN_A_ROW" in noticed(races(races(races(game, "r2 y2 r2 y2"), "-2", spoilt=True), "r"))
    assert "THREE_IN_A_ROW" not in noticed(races(game, "r2 y2 r2 y2 -2 y2 r2"))
    assert noticed(races(game, "r2 -2 r2 -2 r2 y2")) == {"FIRST_POINT": {"name": "Bo"}}
    assert noticed(races(game, "r2 -2")) == {}  # A miss of one's own is left in peace.


def test_the_coming_answers_are_those_of_the_levels_in_play_however_far_down_the_pile():
    levels = ["easy"] * 300 + ["hard", "hard", "junior"]
    deck = tuple(Definition(f"word {at}", f"Clue {at}", dealt_to=(level,)) for at, level in enumerate(levels))
    game = new_blurt(0, 0, deck=deck, take_turns=True, levels={"ann": "hard", "bo": "junior"})
    assert coming_answers(game) == ["word 300", "word 302", "word 301"]


def test_a_long_word_is_praised_only_if_it_was_the_one_that_was_said():
    history = races(new_blurt(deck=(Definition("Hippopotamus", "A river horse", also=("hippo",)),)), "r2")
    assert noticed(history, said="a hippopotamus!") == {"LONG_WORD": {"letters": 12}}
    assert noticed(history, said="hippo") == {}


def test_a_word_that_is_won_after_a_hint():
    assert noticed(races(new_blurt(), "r2", hints=1)) == {"AFTER_A_HINT": {"name": "Ann"}}


def test_a_newcomer_does_not_take_over_the_past_of_their_colour():
    history = races(new_blurt(), "r2 r2").after(Left(1)).after(Joined("Di", "red"))
    assert noticed(races(history, "r2")) == {}


def test_a_whole_team_has_won_a_word_only_once_each_of_them_has():
    history = History(new_blurt(0, 0, colours=("red", "yellow", "red")))
    found = [noticed(history := races(history, "r2", seat=seat)) for seat in (1, 1, 3, 3)]
    assert ["WHOLE_TEAM" in each for each in found] == [False, False, True, False]


@pytest.mark.parametrize(
    ("answer", "guess", "found"),
    [
        ("house", "um, is it a castle?", {"RELATED_GUESS": {"name": "Bo", "guess": "castle"}}),
        ("house", "horse", {"ONE_LETTER_OUT": {"name": "Bo"}}),
        ("house", "grouse", {"RHYMING_GUESS": {"name": "Bo"}}),
        ("house", "banana", {}),
        ("house", "hxuse", {}),
        ("duck", "fuck", {}),
        ("house", "fucking castle", {}),
    ],
)
def test_a_wrong_guess_is_good_if_it_is_related_or_near_and_never_if_it_is_rude(answer, guess, found):
    card = Definition(answer, "A clue", topic="home")
    assert named(good_guesses([("Bo", guess)], card, (*DECK, replace(card, answer="castle")))) == found


@pytest.mark.parametrize(
    ("votes", "occasion", "fields"),
    [
        (("truth", "red", "red"), "FOOLED_EVERYBODY", {"name": "Ann"}),
        (("truth", "yellow", "red"), "VOTED_FOR_OWN", {"name": "Bo"}),
        (("house", "house", "truth"), "HOUSE_WINS", {}),
        (("yellow", "blue", "red"), "TRUTH_UNFOUND", {}),
        (("truth", "truth", "truth"), "ALL_FOUND_IT", {}),
        (("yellow", "red", "truth"), "FOOLED_EACH_OTHER", {"name": "Ann", "rival": "Bo"}),
    ],
)
def test_what_happens_in_bleff_is_noticed(votes, occasion, fields):
    assert in_bleff(bleff_round(new_bleff(), *votes))[occasion] == fields


def test_nobody_fooled_everybody_if_one_abstained_and_one_vote_is_no_win_for_the_house():
    assert in_bleff(bleff_round(new_bleff(), "truth", "red", None)) == {}
    assert in_bleff(bleff_round(new_bleff(), "truth", "red", "house")) == {}


def test_f14_a_definition_that_is_upheld_late_fooled_nobody():
    found = in_bleff(bleff_round(new_bleff(), "red", "red", "red", upheld="red"))
    assert found == {"KNEW_IT": {"name": "Ann"}}


@pytest.mark.parametrize(
    ("red", "occasions"),
    [
        ({}, {"FOOLED_EVERYBODY", "VOTED_FOR_OWN"}),
        ({"lent": ("red",)}, {"BORROWED_WELL"}),
        ({"doubtful": ("red",)}, set()),
        ({"copies": {"yellow": "red"}}, {"VOTED_FOR_OWN"}),
    ],
)
def test_only_a_false_definition_of_ones_own_is_praised_and_its_other_author_is_not_fooled(red, occasions):
    assert {*in_bleff(bleff_round(new_bleff(), "red", "red", "red", **red))} == {*occasions, "TRUTH_UNFOUND"}


def test_in_bleff_too_a_first_point_comes_before_anything_else():
    history = bleff_round(bleff_round(new_bleff(), None, None, None), None, None, None)
    assert next(iter(in_bleff(bleff_round(history, "red", "truth", "house")))) == "FIRST_POINT"
