"""One stretch of sound from one place."""

from collections.abc import Iterable

import numpy as np

from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.hearing.frames import HOP, Synthesiser
from voice_blurt.hearing.split import Split, Voice

FRAME_SECONDS = HOP / RATE
FRAME_MIDDLE = 0.02  # from a frame's first sample to where a sound must have come to be noticed in it

OPENING = 0.05  # the evidence, over a step, that begins an utterance
SOUNDING = 0.02  # and that, in a frame, keeps it going
TAIL = 10**-3.0  # of the loudest frame: anything softer is breath, or the room
ONSET = 10**-2.5  # a word begins where it first comes this near its own peak, so a soft voice is not timed late
ONSET_EVIDENCE = 0.015
ONSET_GAP = 12  # frames: a click that is further than this before a word is not its beginning


class Utterance:
    def __init__(self, place: int, start: float, lead_in: Iterable[Split], voice: Voice) -> None:
        self.place = place
        self.start = start  # of its sound, which begins a little before the speech does
        self._voice = voice
        self._synthesiser = Synthesiser()
        self._waiting: list[Split] = []
        self._evidence: list[float] = []
        self._loudness: list[float] = []
        self._peak = 0.0
        self._last_sounding = 0
        for split in lead_in:
            self.add(split)

    def add(self, split: Split) -> None:
        self._waiting.append(split)
        for evidence, loudness in zip(
            split.evidence[self.place].tolist(), split.loudness[self.place].tolist(), strict=True
        ):
            self._peak = max(0.99 * self._peak, loudness)
            if evidence > SOUNDING and loudness > TAIL * self._peak:
                self._last_sounding = len(self._evidence)
            self._evidence.append(evidence)
            self._loudness.append(loudness)

    @property
    def now(self) -> float:
        return self._time(len(self._evidence) - 1)

    @property
    def ended(self) -> float:
        """When it was last sounding."""
        return self._time(self._last_sounding)

    @property
    def waiting(self) -> float:
        """The seconds of sound that `take` would give."""
        return len(self._waiting) * 4 * FRAME_SECONDS

    def take(self) -> Samples:
        """This voice alone, from where the last call left off."""
        splits, self._waiting = self._waiting, []
        return self._synthesiser.add(self._voice(splits)) if splits else np.zeros(0, np.float32)

    def presence(self, start: float, end: float) -> float:
        """The evidence of a voice between two times, in seconds of the whole spectrum."""
        return sum(self._evidence[self._frames(start, end)]) * FRAME_SECONDS

    def onset(self, start: float, end: float) -> float:
        """When the word that lies between two times began."""
        frames = self._frames(start, end)
        loudness, evidence = np.array(self._loudness[frames]), np.array(self._evidence[frames])
        if not loudness.any():
            return max(start, self.start)
        sounding = np.flatnonzero(
            (loudness >= ONSET * loudness.max()) & (evidence > ONSET_EVIDENCE) | (loudness == loudness.max())
        )
        body = int(np.argmax(loudness > 0.05 * loudness.max()))
        before = sounding[sounding <= body]
        gaps = np.flatnonzero(np.diff(before) > ONSET_GAP)
        first = (before[gaps[-1] + 1] if len(gaps) else before[0]) if len(before) else body
        return self._time(frames.start + int(first))

    def _time(self, frame: int) -> float:
        return self.start + frame * FRAME_SECONDS + FRAME_MIDDLE

    def _frames(self, start: float, end: float) -> slice:
        first, last = (max(0, round((time - self._time(0)) / FRAME_SECONDS)) for time in (start, end))
        return slice(first, last + 1)
