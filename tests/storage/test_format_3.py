"""What format 3 added to saved games opens whole. Never change the files in tests/format-3."""

import shutil
from pathlib import Path

import pytest

from tests.rigs.games import squares
from voice_blurt.rules.history import Redone
from voice_blurt.rules.party import PartyChange
from voice_blurt.storage.journal import load


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).parents[1] / "format-3", home, dirs_exist_ok=True)


def test_a_join_with_another_still_waiting_and_one_of_two_undos_redone(home):
    journal = load(home / "games/blurt.jsonl", pytest.fail)
    assert (journal.game.party.name("green"), journal.waiting) == ("Rachel Green", (PartyChange("Ed", colour="red"),))
    assert squares(journal.game) == [2, 0, 0, 0]
    assert squares(journal.history.after(Redone()).game) == [2, 0, 4, 0]


def test_a_card_spent_unpicked_and_a_round_taken_back_during_its_reveal(home):
    history = load(home / "games/bleff.jsonl", pytest.fail).history
    round = history.after(Redone()).game.round
    assert (history.game.round, round.word.word, round.correct) == (None, "ferrule", ("yellow", "blue"))
