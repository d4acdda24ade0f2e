"""The deck that a level for each player makes (rule B25), and the options that go with it."""

from dataclasses import replace

import pytest

from voice_blurt.app.options import GameOptions, players_levels
from voice_blurt.app.planning import GamePlan, plan, rematch
from voice_blurt.decks import playable
from voice_blurt.decks.shelf import Shelf
from voice_blurt.errors import Mistake
from voice_blurt.rules.blurt import LevelChosen

SHELF = Shelf()
MIXED = GameOptions(players=("Ann", "Bo", "Cy"), take_turns=True, levels={"ann": "junior", "Bo": "hard"})


def dealt(level, /, **options):
    deck = plan(replace(MIXED, **options), SHELF).deck
    return {replace(card, dealt_to=()) for card in deck if level in (card.dealt_to or (level,))}


def bundled(name):
    return {*SHELF.definitions(name).values()}


def own(tmp_path, *rows):
    (path := tmp_path / "own.csv").write_text("\n".join(("answer,definition,level", *rows)))
    return str(path)


@pytest.mark.parametrize("junior", [False, True])
def test_b25_junior_is_its_own_deck_and_the_other_levels_are_the_full_decks(junior):
    juniors, hard, others = (dealt(level, junior=junior) for level in ("junior", "hard", ""))
    assert len(juniors) > 200 and juniors <= bundled("junior")
    assert len(hard) > 200 and hard <= {card for card in bundled("blurt") if card.level == "hard"}
    assert len(others) > 200 and others <= bundled("junior" if junior else "blurt")


@pytest.mark.parametrize("junior", [False, True])
def test_b25_a_level_that_nobody_has_yet_gets_cards_but_takes_none_from_those_who_play(junior):
    assert dealt("", levels={}, junior=junior) == bundled("junior" if junior else "blurt")
    for level in ("junior", "easy", "medium", "hard"):
        assert len(dealt(level, levels={}, junior=junior)) > 100


def test_an_own_deck_is_not_joined_by_juniors_unasked(tmp_path):
    deck = own(tmp_path, "quark,A part of a proton,hard", "cat,It purrs,")
    assert [card.dealt_to for card in plan(replace(MIXED, deck=deck, levels={})).deck] == [("", "hard"), ("",)]


def test_a_level_with_few_cards_is_told_of_at_the_start():
    assert "hard has only 9 cards" in GamePlan.of(replace(MIXED, topic="games", levels={"Bo": "hard"}), SHELF).notes
    assert not GamePlan.of(MIXED, SHELF).notes


def test_a_rematch_has_the_levels_that_the_game_ended_with():
    first = GamePlan.of(MIXED, SHELF)
    played = first.game.after(LevelChosen("Ann", "")).after(LevelChosen("Cy", "easy"))
    assert first.rematch(played).game.settings.levels == {"bo": "hard", "cy": "easy"}


def test_the_two_decks_together_repeat_no_answer():
    deck = plan(MIXED, SHELF).deck
    assert len(playable(deck, None)) == len(deck)


def test_the_topic_holds_for_everybody_and_the_level_for_those_with_none_of_their_own():
    assert {card.topic for card in plan(replace(MIXED, topic="animals"), SHELF).deck} == {"animals"}
    assert [{card.level for card in dealt(level, level="easy")} for level in ("hard", "")] == [{"hard"}, {"easy"}]


def test_an_own_deck_supplies_the_levels_and_junior_too_if_it_has_such_cards(tmp_path):
    deck = own(tmp_path, "quark,A part of a proton,hard", "cat,It purrs,easy")
    assert [card.answer for card in dealt("hard", deck=deck)] == ["quark"]
    assert dealt("junior", deck=deck) <= bundled("junior")
    deck = own(tmp_path, "quark,A part of a proton,hard", "cat,It purrs,Junior")
    assert [card.answer for card in plan(replace(MIXED, deck=deck)).deck if "junior" in card.dealt_to] == ["cat"]


def test_a_mixed_in_card_goes_to_everybody_unless_it_has_a_level(tmp_path):
    mix = own(tmp_path, "Rex,Our dog,", "quark,A part of a proton,hard")
    theirs = [{card.answer for card in dealt(level, mix=(mix,))} & {"Rex", "quark"} for level in ("junior", "hard", "")]
    assert theirs == [{"Rex"}, {"Rex", "quark"}, {"Rex", "quark"}]


def test_levels_that_cannot_be_played_are_a_mistake(tmp_path):
    for options, cause in (
        ({"take_turns": False}, "--levels needs --take-turns"),
        ({"levels": {"Zed": "easy"}}, "nobody called Zed"),
        ({"deck": own(tmp_path, "cat,It purrs,")}, "has no Definitions of the level hard"),
    ):
        with pytest.raises(Mistake, match=cause):
            plan(replace(MIXED, **options), SHELF)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Ann", "as in Ann=junior"), ("Ann=", "as in"), ("Ann=expert", "no level expert"), ("Ann=easy,ANN=hard", "two")],
)
def test_levels_that_are_written_wrongly_are_a_mistake(text, cause):
    with pytest.raises(Mistake, match=cause):
        players_levels(text)


def test_in_a_rematch_the_last_pawn_goes_first():
    game = plan(MIXED, SHELF)
    again = rematch(game, game.party.placed({"red": 40, "yellow": 31, "blue": 12}))
    assert (game.whose_turn, again.whose_turn, again.level(2)) == ("red", "blue", "hard")
