"""Solo runs on any day, straight into the scores."""

import secrets
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from unittest.mock import patch

import pytest

from tests.rigs.games import DECK, new_solo
from voice_blurt.rules.party import Party
from voice_blurt.rules.pile import Pile
from voice_blurt.rules.solo import Attempted
from voice_blurt.storage.progress import RunKind
from voice_blurt.storage.scores import Scores

RIGHT, MISSED = Attempted(True, 0, 1.5), Attempted(False, 0)
HINTED = replace(RIGHT, hints=2)


def on_day(day):
    """Day 0 is 1 March 2027."""
    return patch("voice_blurt.storage.scores.today", lambda: date(2027, 3, 1) + timedelta(day))


def practise(scores, *attempts, name="Ann", deck=DECK, finished=True, **settings):
    """The attempts are at the deck's cards, in order. `scores` may be their folder."""
    scores = scores if isinstance(scores, Scores) else Scores(scores, pytest.fail)
    game = replace(new_solo(**settings), party=Party.of([name]), deck=deck, pile=Pile.of(range(len(deck))))
    run = secrets.token_hex()
    for number, attempt in enumerate(attempts, 1):
        game = game.after(replace(attempt, seconds=game.left) if finished and number == len(attempts) else attempt)
        scores.attempted(run, game)


def kept_scores(home, name="Ann", seconds=60, **kind):
    return Scores(home, pytest.fail).progress(name).scores(RunKind(seconds, **kind))


def first_word(home, name="Ann", deck=DECK):
    """The word that the next run is sure to begin with, if there is one."""
    first = Scores(home, pytest.fail).pile(deck, Random(0), name).stacks[0]
    return None if first[1:] else deck[first[0]].answer
