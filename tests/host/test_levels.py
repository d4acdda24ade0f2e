"""A level that is chosen during a game (rule B25)."""

from dataclasses import replace

import pytest

from tests.rigs.games import DECK, new_blurt
from tests.rigs.table import Scripted
from voice_blurt.host.lines.commands import level_in
from voice_blurt.rules.blurt import LevelChosen
from voice_blurt.storage.journal import load

GRADED = tuple(replace(card, dealt_to=("junior",) if at % 2 else ("hard", "")) for at, card in enumerate(DECK))


@pytest.fixture
def t(home):
    return Scripted(home)


def in_turns():
    return new_blurt(0, 0, deck=GRADED, take_turns=True)


def is_junior(t):
    return t.game.question.definition.dealt_to == ("junior",)


def test_b25_a_new_level_leaves_the_definition_in_play_alone_and_outlasts_an_undo_a_redo_and_a_resume(t):
    @t.plays(in_turns())
    def _():
        yield "definition"
        answer = t.answer
        t.type("level ann=Junior", f"1 {answer}")
        assert (yield "ruling")["winners"] == [1]
        yield "definition"
        t.type("level Bo junior", "undo")
        assert (yield "definition")["players"] == (1,) and is_junior(t) and t.game.question.seconds == 15
        t.type("level Ann=usual", "redo")
        yield "definition"
        assert t.view.roster.chosen == (("Bo", "junior"),) and t.view.roster.levels == ("junior", "hard")

    assert load(t.journal.path, pytest.fail).game.settings.levels == {"bo": "junior"}


def test_b25_a_newcomer_can_be_given_a_level(t):
    @t.plays(in_turns())
    def _():
        yield "definition"
        t.type("join Di=junior green", 'join "E=mc"', "1 pass")
        yield "definition"
        t.type("2 pass")
        assert (yield "definition")["players"] == (3,) and is_junior(t)
        assert [(each.name, each.colour) for each in t.game.party.players[2:]] == [("Di", "green"), ("E=mc", "blue")]


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        (in_turns(), "level Zed=hard", "Nobody called Zed"),
        (in_turns(), "level Ann=easy", "no cards of the level easy. Choose junior, hard or usual."),
        (new_blurt(), "level Ann=hard", "where they take turns"),
        (new_blurt(), "join Di=hard", "where they take turns"),
    ],
)
def test_a_level_that_cannot_be_given_is_refused_with_the_cause(t, game, line, cause):
    @t.plays(game)
    def _():
        yield "definition"
        t.type(line)
        assert cause in (yield "problem")["message"] and not t.game.settings.levels


def test_an_answer_that_begins_with_level_is_no_command():
    assert level_in("level crossing") is level_in("level playing field") is None
    assert level_in("Level Mary Ann = easy") == LevelChosen("Mary Ann", "easy")
