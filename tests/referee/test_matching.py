import subprocess
import sys

import pytest

from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.matching import gives_away, read_typed


def verdict(text, *answers):
    return read_typed(1, text, Wanted(answers, ("repeat",)), 0.0).verdict


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("House!", "house"),
        ("houses", "house"),
        ("sock", "socks"),
        ("mice", "mouse"),
        ("knives", "knife"),
        ("berries", "berry"),
        ("firemen", "fireman"),
        ("knight", "night"),
        ("knights", "night"),
        ("7", "seven"),
        ("twenty-one", "21"),
        ("one thousand", "1,000"),
        ("icecream", "ice cream"),
        ("ice-creams", "ice cream"),
        ("rain bow", "rainbow"),
        ("is it a house?", "house"),
        ("moon", "the moon"),
        ("cafe", "café"),
        ("huose", "house"),
        ("elefant", "elephant"),
        ("zorblax", "Zorblax"),
    ],
)
def test_what_counts_as_the_answer(text, answer):
    assert verdict(text, "other", answer) is Verdict.RIGHT


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("mouse", "house"),
        ("horse", "house"),
        ("household", "house"),
        ("ice", "ice cream"),
        ("new", "news"),
        ("princes", "princess"),
        ("cst", "cat"),
        ("seventeen", "seven"),
    ],
)
def test_a_different_word_is_wrong(text, answer):
    assert verdict(text, answer) is Verdict.WRONG


@pytest.mark.parametrize("text", ["", "?!", "um", "er, is it a", "repeat"])
def test_b18_what_is_not_a_guess(text):
    assert verdict(text, "house") is Verdict.UNSURE


def test_a_phrase_counts_only_on_its_own_and_never_swallows_an_answer():
    wanted = Wanted(("pause",), ("pause", "three", "repeat three", "i said it"))
    phrases = [read_typed(2, text, wanted, 1.0).phrase for text in ("3", "Repeat 3", "I said it!", "three cats")]
    assert phrases == ["three", "repeat three", "i said it", None]
    heard = read_typed(2, "pause", wanted, 1.0)
    assert (heard.verdict, heard.phrase, heard.began, heard.ended) == (Verdict.RIGHT, None, 1.0, 1.0)


def test_typed_text_stays_text():
    assert read_typed(1, "a\x1b[2J\nb" + "9" * 5000, Wanted(), 0.0).text.startswith("a b")


@pytest.mark.parametrize(
    ("clue", "answer", "given"),
    [
        ("Where Houses stand", "house", True),
        ("What you do when running", "run", True),
        ("A dog's foot", "dog", True),
        ("One tooth and another", "teeth", True),
        ("An ice-cream on a stick", "ice cream", True),
        ("It stands in the corner", "corn", False),
        ("Caring people share one", "car", False),
        ("Frozen cream", "ice cream", False),
        ("Anything", "?", False),
    ],
)
def test_gives_away(clue, answer, given):
    assert gives_away(clue, answer) is given


def test_typed_play_loads_no_audio_library():
    script = """
import sys
from voice_blurt.referee import heard, matching, race
assert matching.read_typed(1, "knight", heard.Wanted(("night",)), 0).verdict is heard.Verdict.RIGHT
assert not {"pocketsphinx", "vosk", "soxr", "soundfile", "sounddevice"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
