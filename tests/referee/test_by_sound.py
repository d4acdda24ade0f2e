"""How an answer that the recogniser lacks is turned into words that it knows, and back."""

import pytest

from voice_blurt.referee.by_sound import StandInDecoder, school_words, stand_ins_for
from voice_blurt.referee.pronouncing import way_of
from voice_blurt.referee.recogniser import Hypothesis, Vocabulary
from voice_blurt.referee.respellings import sounded_out


@pytest.mark.parametrize(
    ("respelling", "sounds"),
    [
        ("zy-lum", "Z AY L AH M"),
        ("ZY lum", "Z AY L AH M"),
        ("floh-em", "F L OW EH M"),
        ("buh-fay", "B AH F EY"),
        ("keen-wah", "K IY N W AA"),
        ("an-uh-faze", "AE N AH F EY Z"),
        ("shuh-vawn", "SH AH V AO N"),
        ("...", ""),
    ],
)
def test_a_respelling_is_sounded_out(respelling, sounds):
    assert way_of(sounded_out(respelling)) == sounds


def test_every_school_word_can_be_sounded_out():
    assert [word for word, respelling in school_words().items() if len(sounded_out(respelling)) < 3] == []


def knowing(*words):
    return frozenset(words).__contains__


def test_stand_ins_come_from_the_respelling_or_else_the_dictionary():
    knows = knowing("come", "pewter", "pro", "phase", "first")
    assert stand_ins_for(("computer",), "", knows) == (("come", "pewter"),)
    assert stand_ins_for(("first", "computer"), "", knows) == (("first", "come", "pewter"),)
    assert stand_ins_for(("computer",), "pro-faze", knows) == (("pro", "phase"),)
    assert stand_ins_for(("zzxqy",), "", knows) == ()


def test_an_everyday_word_stands_in_only_if_it_sounds_the_same():
    assert stand_ins_for(("quoin",), "coin", knowing("coin")) == (("coin",),)
    assert stand_ins_for(("zeale",), "zeel", knowing("seal")) == ()


class Hears:
    """A recogniser and its decoder, which hear one word each second."""

    def __init__(self, text):
        self.words = tuple(text.split())

    def decoder(self, vocabulary):
        assert ("prophase",) not in vocabulary.answers
        return self

    def finish(self):
        return [Hypothesis(self.words, tuple((k, k + 1) for k in range(len(self.words))), 0)]


@pytest.mark.parametrize(
    ("heard", "words", "spans"),
    [
        ("um pro faze", ("um", "prophase"), ((0, 1), (1, 3))),
        ("um faze", ("um", "[unk]"), ((0, 1), (1, 2))),
    ],
)
def test_the_answer_takes_the_place_of_its_stand_in_and_no_scrap_is_shown(heard, words, spans):
    vocabulary = Vocabulary((("prophase",),), (), ("um",), ((("pro", "faze"), ("prophase",)),))
    assert StandInDecoder(Hears(heard), vocabulary).finish() == [Hypothesis(words, spans, 0)]
