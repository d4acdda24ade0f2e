"""Defines what the referee needs of a speech recogniser. `speech.recognisers` supplies one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from voice_blurt.hearing.block import Samples
from voice_blurt.referee.words import Words

SPOTTER_LAG = 1.1  # seconds


@dataclass(frozen=True)
class Vocabulary:
    """All that a decoder may hear. The recogniser knows every word in it, but for answers that have stand-ins."""

    answers: tuple[Words, ...]
    phrases: tuple[Words, ...]
    rivals: Words  # the ones that matter most come first
    stand_ins: tuple[tuple[Words, Words], ...] = ()  # some known words, and the answer that they sound like

    @property
    def listened_for(self) -> tuple[Words, ...]:
        """The answers in words that the recogniser knows."""
        unknown = {answer for _, answer in self.stand_ins}
        return (*(answer for answer in self.answers if answer not in unknown), *(words for words, _ in self.stand_ins))


@dataclass(frozen=True)
class Hypothesis:
    """One thing that may have been said in a sound, with its score."""

    words: Words
    spans: tuple[tuple[float, float], ...]  # where each word begins and ends, in seconds from the first sample
    score: float  # a natural logarithm of likelihood: only differences mean anything


class Decoder(Protocol):
    """Is fed one voice's sound, and then says which words of its vocabulary that may have been."""

    def feed(self, sound: Samples) -> None: ...

    def finish(self) -> list[Hypothesis]:
        """The hypotheses of all that was fed, best first. The decoder then starts afresh."""


class Spotter(Protocol):
    """Is fed one voice's talk, and says when one of its cues may have been in it. It is cheap, and often wrong."""

    def feed(self, sound: Samples) -> bool:
        """Whether a cue has just turned up. It has got no further behind than `SPOTTER_LAG`."""

    def finish(self) -> bool:
        """The same of all the rest. The spotter then starts afresh."""


class Recogniser(Protocol):
    """A speech model, which knows some words and makes decoders that listen for them."""

    name: str
    wide: bool  # it can choose among thousands of words, and so can say what a wrong guess was

    def knows(self, word: str) -> bool: ...

    def can_hear(self, answer: str, say: str = "") -> bool:
        """Whether it knows the words, or can listen for their sound. `say` is the card's respelling."""

    def decoder(self, vocabulary: Vocabulary) -> Decoder: ...


@runtime_checkable
class SpottingRecogniser(Protocol):
    """One that makes spotters as well. With any other, all talk is decoded in full for as long as there is time."""

    def spotter(self, cues: Sequence[Words]) -> Spotter: ...
