"""What wins a card wins it spoken too. The voice is synthetic, so this proves only the plumbing."""

import shutil

import pytest

from scripts.tools.check_deck_hearing import spoken, wins
from tests.rigs.needs import missing
from voice_blurt.rules.cards import Definition
from voice_blurt.speech.recognisers import load_recogniser


@pytest.fixture(scope="module")
def vosk(vosk_model):
    if not shutil.which("espeak-ng"):
        missing("no eSpeak NG")
    return load_recogniser(vosk_model, pytest.fail)


@pytest.mark.parametrize(
    ("cell", "said", "right"),
    [
        ("1984", "nineteen eighty four", True),
        ("100", "a hundred", True),
        ("3.14", "three point one four", True),
        ("3.14", "three fourteen", False),
        ("1/2", "a half", True),
        ("-40", "minus forty", True),
        ("-40", "forty", False),
        ("40", "minus forty", False),
        ("8", "eight", True),
        ("7", "twenty seven", False),
        ("8", "eight hundred", False),
        ("20", "twenty one", False),
        ("100", "two hundred", False),
        ("100", "a hundred and one", False),
        ("84", "nineteen eighty four", False),
        ("Henry VIII", "Henry the eighth", True),
        ("bat (animal)", "animal", False),
        ("sofa/couch", "couch", True),
        ("AC/DC", "A C D C", True),
        ("hide", "hiding", True),
        ("camp", "damping", False),
        ("aluminium", "aluminum", True),
    ],
)
def test_a_spoken_answer(cell, said, right, vosk):
    assert wins(spoken(said, "en-us"), Definition(cell, ""), vosk) is right
