"""Feeds one stretch of an utterance through a decoder or a spotter."""

import numpy as np

from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.hearing.utterance import Utterance
from voice_blurt.referee.decoder_pool import DecoderPool
from voice_blurt.referee.recogniser import Hypothesis

DECODED_PEAK = 0.4  # of full scale; every voice is brought to this level
# Recognisers have never met digital silence, and they hear a last consonant better with some quiet after it.
_HISS = 4e-4 * np.random.default_rng(0).standard_normal(RATE).astype(np.float32)
QUIET_AFTER = 0.2  # seconds
# A recogniser will call half a word silence, to hear "fly" in "butterfly". The front end heard a voice there, so a
# hypothesis scores this much more log-likelihood for each second of presence that its words cover.
COVERING = 35.0
FIRST_FEED, FEED = 0.5, 0.24  # seconds; the first has to hold enough of the voice to set its level by
SKIM_FEED = 0.12  # seconds; each is a wait that adds to a spotter's lag


class Leveller:
    """Hands an utterance's sound over piece by piece, as a recogniser hears it best."""

    def __init__(self, utterance: Utterance, start: float) -> None:
        self._utterance = utterance
        self.taken_to = start
        self._peak = 1e-6

    def take(self) -> Samples:
        sound = self._utterance.sound(self.taken_to)
        self.taken_to += len(sound) / RATE
        self._peak = max(self._peak, float(np.abs(sound).max(initial=0)))
        return np.asarray(sound * (DECODED_PEAK / self._peak) + np.resize(_HISS, len(sound)), np.float32)


class Segment:
    """The part of an utterance that is decoded in one go, usually from one pause to the next."""

    def __init__(self, pool: DecoderPool, utterance: Utterance, start: float, quiet_before: float = 0) -> None:
        self.pool = pool
        self.utterance = utterance
        self.start = start
        self._zero = start - quiet_before
        self._sound = Leveller(utterance, start)
        self._decoder = pool.borrow()
        if quiet_before:
            self._decoder.feed(_HISS[: round(quiet_before * RATE)])

    def feed(self) -> None:
        """All that has been said since the last time."""
        self._decoder.feed(self._sound.take())

    def finish(self) -> list[Hypothesis]:
        """Ends the segment. The hypotheses come best first, with their times on the room's clock.

        Words that were made out of a neighbour's voice are left out.
        """
        self._decoder.feed(_HISS[: round(QUIET_AFTER * RATE)])
        hypotheses = []
        for hypothesis in self._decoder.finish():
            spans = [(self._zero + start, self._zero + end) for start, end in hypothesis.spans]
            score = hypothesis.score + COVERING * sum(self.utterance.presence(*span) for span in spans)
            own = [at for at, span in enumerate(spans) if not self.utterance.is_anothers(*span)]
            hypotheses.append(
                Hypothesis(tuple(hypothesis.words[at] for at in own), tuple(spans[at] for at in own), score)
            )
        self.pool.give_back(self._decoder)
        return sorted(hypotheses, key=lambda each: -each.score)


class UndecodedSegment(Segment):
    """A stretch in which no word is made out, as none is tried for. It can still be told from the host's echo."""

    def __init__(self, pool: DecoderPool, utterance: Utterance, start: float) -> None:
        self.pool, self.utterance, self.start = pool, utterance, start

    def finish(self) -> list[Hypothesis]:
        self.utterance.sound(self.start)  # Only what has been separated can be compared with the host.
        return []


class Skim:
    """One spotter's run through an utterance."""

    def __init__(self, pool: DecoderPool, utterance: Utterance) -> None:
        self._utterance = utterance
        self._sound = Leveller(utterance, utterance.start)
        self._spotter = pool.spotter()
        self._least = FIRST_FEED

    def spots(self, since: float, to_the_end: bool) -> bool:
        """Whether an answer has turned up in what is new `since` that time."""
        sound = self._sound
        sound.taken_to = max(sound.taken_to, since)
        if to_the_end:
            return self._spotter.feed(sound.take()) | self._spotter.finish()
        if self._utterance.now - sound.taken_to < self._least:
            return False
        self._least = SKIM_FEED
        return self._spotter.feed(sound.take())
