"""Hears an answer that the recogniser does not know, by listening for known words that sound like it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice, product
from pathlib import Path

from voice_blurt.hearing.block import Samples
from voice_blurt.referee.hypotheses import UNKNOWN
from voice_blurt.referee.pronouncing import letters, sounds
from voice_blurt.referee.recogniser import Hypothesis, Recogniser, Vocabulary
from voice_blurt.referee.respellings import sounded_out
from voice_blurt.referee.stand_ins import STAND_INS, Knows, stand_ins
from voice_blurt.referee.words import Words


def stand_ins_for(answer: Words, say: str, knows: Knows) -> tuple[Words, ...]:
    """`say` is the card's respelling of the whole answer, if it has one."""
    if say:
        return stand_ins(sounded_out(say), knows)
    each = [((word,),) if knows(word) else stand_ins(_sound(word), knows) for word in answer]
    return tuple(sum(parts, ()) for parts in islice(product(*each), STAND_INS)) if answer else ()


def _sound(word: str) -> str:
    """Empty if it is not known."""
    for stem, ending in ((word, ""), (word.removesuffix("s"), letters("Z"))):
        if sound := min(sounds((stem,)), default="") or sounded_out(school_words().get(stem, "")):
            return sound + ending
    return ""


@cache
def school_words() -> dict[str, str]:
    """Model-written respellings of words that lessons use and the pronouncing dictionary lacks."""
    lines = Path(__file__).with_name("school_words.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split() for line in lines)


class StandInDecoder:
    """Listens for the stand-ins, and gives hypotheses with the answer in their place.

    Their parts are odd names and scraps of words, so none is ever passed on to be shown.
    """

    def __init__(self, recogniser: Recogniser, vocabulary: Vocabulary) -> None:
        self._answers: Mapping[Words, Words] = dict(vocabulary.stand_ins)
        self._decoder = recogniser.decoder(replace(vocabulary, answers=vocabulary.listened_for, stand_ins=()))
        known = (word for words in (*vocabulary.answers, *vocabulary.phrases) for word in words)
        self._scraps = {word for words in self._answers for word in words}.difference(known, vocabulary.rivals)

    def feed(self, sound: Samples) -> None:
        self._decoder.feed(sound)

    def finish(self) -> list[Hypothesis]:
        return [self._with_answers(hypothesis) for hypothesis in self._decoder.finish()]

    def _with_answers(self, hypothesis: Hypothesis) -> Hypothesis:
        timed = list(self._timed_words(hypothesis))
        return Hypothesis(tuple(word for word, _ in timed), tuple(span for _, span in timed), hypothesis.score)

    def _timed_words(self, hypothesis: Hypothesis) -> Iterator[tuple[str, tuple[float, float]]]:
        words, spans, at = hypothesis.words, hypothesis.spans, 0
        while at < len(words):
            if run := max((each for each in self._answers if words[at : at + len(each)] == each), key=len, default=()):
                yield from ((word, (spans[at][0], spans[at + len(run) - 1][1])) for word in self._answers[run])
            else:
                yield UNKNOWN if words[at] in self._scraps else words[at], spans[at]
            at += len(run) or 1
