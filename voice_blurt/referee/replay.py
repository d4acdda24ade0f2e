"""Rules on a recording, through the Listener and the RaceReferee that live play uses."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voice_blurt.hearing.block import RATE, Block, Samples
from voice_blurt.referee.heard import Heard, Ruling, Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.referee.race import RaceReferee

LONGEST_SILENCE = 2.0  # seconds, added after the recording
MOMENTS_KEPT = 500  # about 10 s, which is what a picture can show
KEPT_AFTER_RULING = 2.0  # seconds

APART_DB = 4.0  # between two channels; chosen, not tuned
APART_SECONDS = 0.05  # for which it must hold, three times running
AUDIBLE = 1e-6  # in power: 60 dB under full scale


@dataclass(frozen=True)
class Moment:
    """How loud the host and each seat were at one time, for a picture."""

    time: float
    host: float  # the peak of what was sent to the loudspeaker
    levels: Mapping[int, float]  # by seat


@dataclass(frozen=True)
class Replay:
    """The ruling on a recording, and when it was made."""

    ruling: Ruling  # The winner is ANYBODY where the microphones tell nobody apart.
    ruled_at: float | None  # how many seconds of the recording had been taken in by then
    moments: Sequence[Moment] = ()  # around the ruling, or else from the end
    echoed: Sequence[Heard] = ()  # answers that were taken for the host's own voice, and are no part of the race

    @property
    def winning_word(self) -> Heard | None:
        return self.ruling.words[0] if self.ruling.words else None


def replay(
    recording: Iterable[tuple[Block, float]],
    listener: Listener,
    wanted: Wanted,
    tie_window: float,
    to_the_end: bool = False,
) -> Replay:
    """Stops at the ruling, unless asked to hear what followed too. The winners are the same either way."""
    listener.listen_for(wanted)
    race = RaceReferee(-math.inf, tie_window)
    moments: deque[Moment] = deque(maxlen=MOMENTS_KEPT)
    ruling, ruled_at, echoed = None, None, []

    def heard_out(end: float) -> bool:
        return not listener.speaking and listener.settled > end + tie_window

    for block, taken in _then_silence(recording, heard_out):
        for heard in listener.hear(block):
            if heard.began < taken:  # The added silence cuts the host's echo off, which can pass for a sound.
                race.add(replace(heard, sound=None))
        echoed += listener.echoed
        if not ruling and (ruling := race.ruling(listener.settled)):
            ruled_at = taken
            if not to_the_end:
                return Replay(ruling, ruled_at, echoed=echoed)
        if to_the_end and block.start / RATE < min(taken, (ruled_at or taken) + KEPT_AFTER_RULING):
            moments.append(Moment(block.end / RATE, float(np.abs(block.host).max()), dict(listener.levels)))
    return Replay(race.timed(ruling or Ruling(())), ruled_at, tuple(moments), echoed)


def _then_silence(
    recording: Iterable[tuple[Block, float]], heard_out: Callable[[float], bool]
) -> Iterator[tuple[Block, float]]:
    """A word that ends with the recording is ruled on only once it has been heard to end."""
    block = None
    for block, taken in recording:
        yield block, taken
    if block is None:
        return
    length, end = RATE // 50, block.end
    samples, host = np.zeros((length, block.samples.shape[1]), np.float32), np.zeros(length, np.float32)
    for start in range(end, end + round(LONGEST_SILENCE * RATE), length):
        if heard_out(end / RATE):
            return
        yield Block(start, samples, host), taken


def tells_apart(parts: Iterable[Samples]) -> bool:
    """Whether any sound is clearly louder on one channel than on another, as it is with a microphone each."""
    power, length, run = np.zeros(1), 0, 0
    for part in parts:
        power, length = power + np.square(part).sum(axis=0), length + len(part)
        if length >= APART_SECONDS * RATE:
            apart = power.max() > max(power.min() * 10 ** (APART_DB / 10), AUDIBLE * length)
            power, length, run = np.zeros(1), 0, run + 1 if apart else 0
            if run == 3:
                return True
    return False
