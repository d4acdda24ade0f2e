"""Rules on a recording, through the Listener and the RaceReferee that live play uses."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voice_blurt.hearing.block import RATE, Block, Samples
from voice_blurt.hearing.noise import QUIETEST
from voice_blurt.referee.heard import Heard, Ruling, Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.referee.race import RaceReferee

LONGEST_SILENCE = 2.0  # seconds, added after the recording
LEAST_OFFSET = 0.001  # of full scale: a recording whose mean is nearer to zero has no DC offset
MOMENTS_KEPT = 500  # about 10 s, which is what a picture can show
KEPT_AFTER_RULING = 2.0  # seconds

APART_DB = 4.0  # between two channels; chosen, not tuned
APART_SECONDS = 0.05  # for which it must hold, three times running
AUDIBLE = 1e-6  # in power: 60 dB under full scale
NEAR_LOUDEST = 0.01  # of a quiet recording's highest power: that will do instead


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
    block, total, count = None, np.zeros(1), 0
    for block, taken in recording:
        total, count = total + block.samples.sum(axis=0), count + len(block.samples)
        yield block, taken
    if block is None:
        return
    length, end, offset = RATE // 50, block.end, total / max(count, 1)
    at_rest = np.where(np.abs(offset) > LEAST_OFFSET, offset, 0)  # A drop to zero from there would be a click.
    samples, host = np.tile(at_rest, (length, 1)).astype(np.float32), np.zeros(length, np.float32)
    for start in range(end, end + round(LONGEST_SILENCE * RATE), length):
        if heard_out(end / RATE):
            return
        yield Block(start, samples, host), taken


def tells_apart(parts: Iterable[Samples]) -> bool:
    """Whether any sound is clearly louder on one channel than on another, as it is with a microphone each."""
    run: deque[float] = deque([0.0] * 3, maxlen=3)  # the power of the last stretches, or 0 where they were not apart
    loudest = loudest_apart = 0.0
    for power in _powers(parts):
        most, least = float(power.max()), float(power.min())
        run.append(most if most > least * 10 ** (APART_DB / 10) else 0.0)
        loudest, loudest_apart = max(loudest, most), max(loudest_apart, min(run))
        if loudest_apart > AUDIBLE:
            return True
    return loudest_apart > max(NEAR_LOUDEST * loudest, QUIETEST)


def _powers(parts: Iterable[Samples]) -> Iterator[Samples]:
    """By channel, for each short stretch, without any DC offset."""
    stretch: list[Samples] = []
    for part in parts:
        stretch.append(part)
        if sum(map(len, stretch)) >= APART_SECONDS * RATE:
            yield np.concatenate(stretch).var(axis=0)
            stretch = []
