"""The end gives every player something true to be proud of."""

from random import Random

import pytest

from tests.rigs.chance import any_event
from tests.rigs.games import new_bleff, new_blurt, rolled
from tests.rigs.stories import bleff_round, races
from tests.rigs.table import Scripted
from voice_blurt.host.remarks.bleff import round_occasions
from voice_blurt.host.remarks.blurt import RaceDetails, race_occasions
from voice_blurt.host.remarks.feats import bleff_feats, blurt_feats
from voice_blurt.rules.blurt import Ruled
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.history import History, Overruled
from voice_blurt.screens.transcript import summary_lines


def feats(history, details=None):
    return [*blurt_feats(history.game, history.story, details or {}).values()]


def test_each_player_has_a_feat_of_their_own():
    history = races(races(new_blurt(0, 0, 0, 0), "r2 r2 r2", seconds=3), "y2", seconds=1)
    history = races(history, "bg4 - - -")
    assert feats(history) == [
        "won 3 in a row",
        "made the fastest blurt",
        *[f"tied for the word {history.story[4].race.definition.answer}"] * 2,
    ]


def test_a_player_who_won_nothing_has_what_is_true_of_them():
    history = races(new_blurt(0, 0, 0, 0), "r2")
    details = {history.story[0].race.definition: RaceDetails(runners_up=(2,), guesses=((3, "mouse"),))}
    assert feats(history, details)[1:] == [
        "knew the word elephant too",
        "had the courage to guess",
        "played right to the end",
    ]


def test_a_word_goes_to_the_team_mate_who_said_it_and_to_whoever_won_the_appeal():
    history = races(new_blurt(0, 0, colours=("red", "yellow", "red")), "y2", seat=2, seconds=1)
    history = history.after(Overruled(Ruled(("red",), seat=3)))
    assert feats(history) == [
        "played in a team that won 1 word",
        "played right to the end",
        "got the longest word, elephant",
    ]


@pytest.mark.parametrize(("seat", "feat"), [(1, "won the first word"), (3, "knew a hard one, yak")])
def test_a_short_word_is_not_the_longest_and_a_junior_card_is_hard_only_for_a_junior(seat, feat):
    deck = (Definition("yak", "A hairy ox", level="hard", dealt_to=("junior",)),)
    game = new_blurt(0, 0, colours=("red", "yellow", "red"), deck=deck, take_turns=True, levels={"cy": "junior"})
    assert feats(races(game, "r2", seat=seat))[seat - 1] == feat


def test_nobody_made_the_fastest_blurt_if_it_was_a_tie():
    history = races(races(new_blurt(), "ry2", seconds=1), "r", seconds=2)
    assert "made the fastest blurt" not in feats(history)


def test_the_feats_of_bleff():
    history = bleff_round(
        bleff_round(new_bleff(0, 0, 0, 0), "yellow", "truth", "red", "red"), "house", "truth", "red", "red"
    )
    found = bleff_feats(history.game, history.story)
    assert (found[1], found[2], found[3]) == (
        "won the most votes by bluffing",
        "found the most truths",
        "invented a new meaning for aglet",
    )


def test_nobody_invented_a_bluff_that_the_house_wrote_for_them(home):
    t = Scripted(home)

    @t.plays(new_bleff())
    def _():
        yield "word"
        t.type("1 bluff for me", "2 a small ache", "3 a young eagle")
        yield "board"
        found = bleff_feats(t.game, t.journal.history.story)
        assert (found[1], found[2]) == ("played right to the end", "invented a new meaning for aglet")


@pytest.mark.parametrize("seed", range(12))
def test_any_game_has_occasions_whose_lines_can_be_said_and_a_feat_for_everybody(seed):
    dice, is_blurt = Random(seed), seed % 2
    history = History(new_blurt(0, 9, 0, board="short", blurt_that_word=True) if is_blurt else new_bleff(board="short"))
    while history.game.question:
        before, history = history, history.after(any_event(history, dice))
        game, story = history.game, history.story
        if len(story) > len(before.story) and not before.undone:
            occasions = race_occasions(game, story, RaceDetails()) if is_blurt else round_occasions(story, 15)
            assert all(line.format_map(each.fields) for each in occasions for line in each.lines)
    found = blurt_feats(game, story, {}) if is_blurt else bleff_feats(game, story)
    assert tuple(found) == game.party.everyone and all(found.values())


def test_the_feats_are_spoken_shown_and_sent_to_each_phone(home):
    t = Scripted(home)

    @t.plays(rolled(new_blurt(39, 0), 1))
    def _():
        yield "definition"
        t.type("2 mouse", "1 elephant")
        assert (yield "game_over")["feats"] == {"Ann": "made the fastest blurt", "Bo": "had the courage to guess"}
        assert (yield "said")["text"].endswith("Ann made the fastest blurt. Bo had the courage to guess.")
        assert summary_lines(t.view)[-1].endswith("0 words, 0% · had the courage to guess")
        assert t.phone(2).news.detail == "Be proud: you had the courage to guess."
