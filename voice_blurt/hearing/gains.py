"""Finds each microphone's gain and tone from the room's reverberation.

What rings on after a sound is about equally loud all over a room. So the differences between microphones in those
tails are their own, whoever made the sound and wherever the microphones lie.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from voice_blurt.hearing.block import Samples
from voice_blurt.hearing.check_sample import CheckSample
from voice_blurt.hearing.frames import (
    BINS,
    FRAMES_A_STEP,
    REVERB_DECAY,
    SPEECH,
    STEP,
    TINY,
    Powers,
    analyse,
    blur,
    power,
)
from voice_blurt.hearing.gate import Flags, shut

_EDGES = np.array([0, 12, 24, 44, 72, 110, 160, 210])  # of the bands, in bins
_WIDTHS = np.diff(_EDGES, append=BINS)
BANDS = len(_EDGES)
_POOLING = np.eye(BANDS) + 0.04  # a band says a little about all the others

FALLEN = 0.5  # of the power that came before, for a cell to be in a tail
OVER_NOISE, CLEAR_OF_NOISE = 3.0, 10.0  # times its power: for a tail, and for seeing how a cell has fallen
# In a room, each microphone has its own mix of reflections, so a cell falls differently at each. Where the channels
# fall together, to within this logarithm of power, they hold only a voice that is fading, which says nothing of gains.
SCATTER, FEWEST_CELLS = 0.3, 6
# A speaker's own microphone still holds some of their fading voice: about this logarithm of power more, or 5 dB. That
# varies with its distance, so it is given little weight.
OWN_EXCESS, OWN_WEIGHT = 1.2, 0.05

# Weights. A word's tail is worth about 30.
GUESSED, MEASURED, LONGEST_MEMORY = 1.0, 150.0, 400.0
FURTHEST = 6.0  # the logarithm of 26 dB: no microphone is further than this from the others


class Gains:
    """Follows the gain in power of each channel, by band. A `measured` row of zeros has yet to be measured."""

    def __init__(self, channels: int, measured: Powers | None = None, weight: float = MEASURED) -> None:
        measured = np.zeros((channels, BANDS), np.float32) if measured is None else measured
        self._logs = np.log(np.where(measured > 0, measured, 1), dtype=np.float64)
        self._weights = np.where(measured > 0, weight, 0.0)
        self._before: Powers = np.zeros((channels, BINS), np.float32)

    @property
    def measured(self) -> Powers:
        return np.asarray(self._by_band * self._weights.any(axis=1, keepdims=True), np.float32)

    @property
    def by_bin(self) -> Powers:
        return np.repeat(self._by_band, _WIDTHS, axis=1)

    @property
    def _by_band(self) -> Powers:
        return np.asarray(np.exp(np.clip(self._logs - self._logs.mean(axis=0), -FURTHEST, FURTHEST)), np.float32)

    def hear(self, step: Samples, noise: Powers, speaking: Collection[int]) -> None:
        """One step of every channel, with the host's echo still in it, whose tails are better than a player's.

        `speaking` has the channels whose own players are making the sound.
        """
        heard, before = blur(power(analyse(step)[:, 0])), self._before
        self._before = heard + REVERB_DECAY**FRAMES_A_STEP * (before - heard)
        self._guess(noise)
        live = np.flatnonzero(~shut(step).any(axis=1))
        if len(live) > 1 and (heard[live] > CLEAR_OF_NOISE * noise[live]).sum() >= 2 * FEWEST_CELLS:
            self._measure(live, heard[live], before[live], noise[live], np.isin(live, [*speaking])[:, None])

    def hear_check(self, sample: CheckSample, channels: list[int], own: int) -> None:
        """One player's recording. `own` counts among `channels`."""
        sound, noise = sample.sound.T[channels], sample.noise[channels]
        for at in range(0, sound.shape[1] - STEP + 1, STEP):
            self.hear(sound[:, at : at + STEP], noise, [own])

    def _guess(self, noise: Powers) -> None:
        """Until a tail has been heard, the noise is all that hints at a gain, and it is only half believed."""
        if (unknown := ~self._weights.any(axis=1)).any():
            hints = np.log(noise @ SPEECH) / 2
            self._logs[unknown] = np.clip(hints - np.median(hints), -1, 1)[unknown, None]

    def _measure(self, live: NDArray[np.intp], heard: Powers, before: Powers, noise: Powers, own: Flags) -> None:
        falls = np.log((heard + TINY) / (before + noise))
        clear = np.minimum(heard, before) > CLEAR_OF_NOISE * noise
        tail = (falls.mean(axis=0) < np.log(FALLEN)) & (2 * (heard > OVER_NOISE * noise).sum(axis=0) > len(live))
        if not tail.any() or not _scattered(falls, clear):
            return
        voiced, floor = _by_band((heard - noise) * tail), _by_band(noise * tail)
        weights = np.sqrt(_by_band(tail.astype(np.float32))) * np.where(own, OWN_WEIGHT, 1)
        levels = np.log(np.maximum(voiced, floor / 2) + TINY) - OWN_EXCESS * own - self._logs[live]
        trust = weights * (self._weights[live] + GUESSED)  # A newcomer must not move the others.
        errors = levels - (trust * levels).sum(axis=0) / (trust.sum(axis=0) + TINY)
        weights *= (voiced > floor / 2) | (errors < 0)  # A tail that is under the noise is only known to be no louder.
        self._weights[live] = np.minimum(self._weights[live] + weights @ _POOLING, LONGEST_MEMORY)
        self._logs[live] += (weights * errors) @ _POOLING / (self._weights[live] + GUESSED)


def _scattered(falls: Powers, clear: Flags) -> bool:
    cells = clear.sum(axis=0) > 1
    if cells.sum() < FEWEST_CELLS:
        return False
    return bool(np.median(np.std(falls[:, cells], axis=0, where=clear[:, cells], ddof=1)) > SCATTER)


def _by_band(values: Powers) -> Powers:
    return np.add.reduceat(values, _EDGES, axis=-1)
