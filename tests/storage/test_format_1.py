"""What was stored in format 1 opens whole. Never change the files in tests/format-1: add a folder for a new format."""

import shutil
from pathlib import Path
from random import Random

import pytest

from tests.rigs.games import DECK, squares
from tests.rigs.practice import kept_scores
from voice_blurt.hearing.seating import Seating
from voice_blurt.storage.journal import load
from voice_blurt.storage.scores import Scores
from voice_blurt.storage.settings import Settings


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).parents[1] / "format-1", home, dirs_exist_ok=True)


def test_a_game_of_blurt(home):
    journal = load(home / "games/blurt.jsonl", pytest.fail)
    game = journal.game
    assert (journal.events, squares(game), game.party.name("green")) == (22, [12, 12, 0], "Zoë")
    assert (game.question.kind, game.question.definition.answer, game.wins[0].margin) == ("showdown", "chocolate", 0.14)
    assert journal.setup["strictness"] == "kind"


def test_a_game_of_bleff(home):
    game = load(home / "games/bleff.jsonl", pytest.fail).game
    assert (squares(game), game.round.word.word, game.round.given) == (
        [3, 0, 3],
        "glabella",
        {"yellow": "a small bell"},
    )


def test_a_solo_run(home):
    game = load(home / "games/solo.jsonl", pytest.fail).game
    assert (game.score, game.left, game.question.definition.answer) == (1, 50, "window")


def test_scores(home):
    scores = Scores(home, pytest.fail)
    assert (kept_scores(home, "Zoë", 60), kept_scores(home, "Zoë", None)) == ([11], [18])
    stacks = scores.pile(DECK, Random(0), "Zoë").stacks
    assert [sorted(stack) for stack in stacks] == [[1], [3, 4, 5, 6, 7], [0], [2]]


def test_settings(home):
    remembered = Settings(home, pytest.fail).remembered
    assert remembered.answers == {"game": "blurt", "players": "Ann, Zoë"}
    assert Seating.from_json(remembered.seatings["card\ncard"]).setup == "a microphone each"
