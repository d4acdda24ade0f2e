"""Decides how much recognising each voice gets, when many talk at once or the machine cannot keep up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from voice_blurt.hearing.block import RATE
from voice_blurt.hearing.frames import STEP

HUBBUB = 2.0  # voices at once, on average; as many cost about as much to decode as six do to skim

# Seconds.
MEMORY = 2.0  # of that average: long enough that everybody shouting one word is no hubbub
LONGEST_BLURT = 1.3  # speech that has gone on for longer is talk
ON_ITS_OWN = 0.5  # speech that comes sooner after other words carries on from them
LATE = 0.5  # for a block; phones alone can keep one waiting nearly this long
# How late blocks are when the first is shed, and when all are. At 1.5 s the room writes its sound off.
SHEDDING_TALK, SHEDDING_BLURTS = (LATE, 0.8), (0.6, 1.0)
LONGEST_PUT_OFF = 1.0  # after a blurt's end: long enough for the room to make up for one hitch


class Effort(Enum):
    """What is done with a voice."""

    DECODE = "decode"
    WAIT = "wait"  # decoded only after a clear pause, as it may yet turn out to be talk
    SKIM = "skim"  # decoded only where a spotter finds the answer
    PUT_OFF = "put off"  # nothing for now, and nothing is lost
    SKIP = "skip"


@dataclass(frozen=True)
class Sounding:
    """An open utterance, as far as it bears on the work."""

    place: int
    start: float
    ended: float
    speaking: bool  # and not merely overheard
    level: float


class Workload:
    """Goes by the sound alone until blocks come late, which a recording's never do."""

    def __init__(self) -> None:
        self._voices = 0.0
        self._spoke: dict[int, tuple[float, float]] = {}  # by place: from when until when, short pauses aside

    def share(self, voices: Sequence[Sounding], now: float, late: float) -> dict[int, Effort]:
        """Called after each step. The efforts are by place."""
        speaking = [voice for voice in voices if voice.speaking]
        self._voices += (len(speaking) - self._voices) * STEP / RATE / MEMORY
        self._spoke |= {voice.place: (self._since(voice), voice.ended) for voice in speaking}
        if self._voices <= HUBBUB and late <= LATE:
            return {voice.place: Effort.DECODE for voice in voices}
        talk = sorted(filter(self._is_talk, voices), key=lambda voice: (voice.speaking, self._since(voice)))
        blurts = sorted((each for each in voices if each not in talk), key=lambda voice: (voice.speaking, voice.level))
        efforts = {voice.place: Effort.SKIM if voice in talk else Effort.WAIT for voice in voices}
        for voice in _shed(talk, late, *SHEDDING_TALK):
            efforts[voice.place] = Effort.SKIP
        for voice in _shed(blurts, late, *SHEDDING_BLURTS):
            efforts[voice.place] = Effort.PUT_OFF if now - voice.ended < LONGEST_PUT_OFF else Effort.SKIP
        return efforts

    def _since(self, voice: Sounding) -> float:
        since, until = self._spoke.get(voice.place, (0.0, -math.inf))
        return min(since, voice.start) if voice.start - until < ON_ITS_OWN else voice.start

    def _is_talk(self, voice: Sounding) -> bool:
        return voice.ended - self._since(voice) > LONGEST_BLURT


def _shed(voices: list[Sounding], late: float, first: float, all_by: float) -> list[Sounding]:
    """More of the voices the later it is, from the first on, so that the rest are followed without a break."""
    return voices[: max(0, math.floor(len(voices) * (late - first) / (all_by - first)))]
