"""What wins a card wins it spoken too. The voice is synthetic, so this proves only the plumbing."""

import shutil

import pytest

from scripts.tools.check_deck_hearing import spoken, wins
from tests.rigs.needs import missing
from voice_blurt.decks.checking import playable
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


@pytest.mark.parametrize(
    ("answer", "say", "said", "right"),
    [
        ("xylem", "", "xylem", True),  # from the list of school words
        ("xylem", "", "phloem", False),
        ("onomatopoeia", "", "onomatopoeia", True),
        ("xylem vessel", "", "xylem vessel", True),
        ("ankylosaurus", "ANG-kuh-lo-sor-us", "ankylosaurus", True),
        ("ankylosaurus", "ANG-kuh-lo-sor-us", "stegosaurus", False),
    ],
)
def test_an_answer_that_vosk_lacks_is_heard_by_its_sound(answer, say, said, right, vosk):
    assert not vosk.knows(answer.split()[0].lower())
    (card,) = playable([Definition(answer, "A clue", say=say)], vosk.can_hear)
    assert wins(spoken(said, "en-us"), card, vosk) is right


def test_a_word_whose_sound_is_unknown_is_left_out(vosk):
    cards = [Definition("Zgorzelec", "A town"), Definition("Grzmiaca", "A village", say="ˈɡʐmjɔnt͡sa")]  # noqa: RUF001
    assert playable(cards, vosk.can_hear) == ()
