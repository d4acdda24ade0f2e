"""Measures what one player's part of the sound check says about where they sit."""

from collections.abc import Sequence

import numpy as np

from voice_blurt.hearing.block import Samples
from voice_blurt.hearing.frames import BINS, FRAME, SPEECH, TINY, Powers, Spectra, analyse, blur, power, reverberation
from voice_blurt.hearing.noise import QUIETEST

OVER_NOISE = 6.0  # times the noise's power, for a cell to count as voice
RISING = 4.0  # times the reverberation of what came before: such a cell is mostly sound straight from the mouth
VOICED_FRAMES = 15  # fewer than this are a knock or a breath
SMOOTHED_BINS = 6  # either way. A direction changes slowly with frequency, and a room's reflections do not


class CheckSample:
    """One player's recording from the sound check, with its level, noise and direction on each channel."""

    def __init__(self, sound: Samples) -> None:
        self.sound = np.pad(sound.astype(np.float32), ((0, max(0, 2 * FRAME - len(sound))), (0, 0)))
        self.spectra = analyse(self.sound.T)
        self._heard = blur(power(self.spectra))
        loudness = self._heard.sum(axis=(0, 2))
        self._noise = np.maximum(self._heard[:, loudness <= np.quantile(loudness, 0.1)].mean(axis=1), QUIETEST)[:, None]
        self._voiced = np.maximum(self._heard - self._noise, 0)
        self._reverb = reverberation(self._voiced[:, :1], self._voiced[:, 1:])
        self.floor: Powers = self._noise[:, 0] @ SPEECH  # by channel, like the next two
        self.level: Powers = np.maximum(self._heard.mean(axis=1) @ SPEECH - self.floor, TINY)
        self.hears = (((self._heard > OVER_NOISE * self._noise) @ SPEECH) > 0.1).sum(axis=1) >= VOICED_FRAMES

    @property
    def noise(self) -> Powers:
        return np.asarray(self._noise[:, 0])

    def direct(self, channels: Sequence[int]) -> Powers:
        """Each of these channels' level where the voice is rising, before the room has evened it out: a logarithm."""
        rising = self.weights(channels)[0] * SPEECH + TINY
        levels = np.log(np.maximum(self._voiced, self._noise / 10)[list(channels)])
        return np.asarray((levels * rising).sum(axis=(1, 2)) / rising.sum())

    def weights(self, channels: Sequence[int]) -> tuple[Powers, Powers]:
        """For each cell, whether it is the voice rising, and whether it is reverberation."""
        heard, noise, reverb = (each[list(channels)].mean(axis=0) for each in (self._heard, self._noise, self._reverb))
        before = np.roll(reverb, 3, axis=0)
        loud = heard > OVER_NOISE * noise
        rising = loud * np.clip(heard / (RISING * before + OVER_NOISE * noise) - 0.5, 0, 2)
        return rising, (loud & (heard < 0.5 * before)).astype(np.float32)

    def covariance(self, channels: Sequence[int], weights: Powers) -> Spectra:
        """The sum of the cells' directions: (bins, channels, channels)."""
        spectra = self.spectra[list(channels)]
        units = (spectra / np.sqrt(power(spectra).sum(axis=0) + TINY)).transpose(2, 0, 1)
        total: Spectra = (units * weights.T[:, None]) @ units.conj().mT
        return total


def smoothed(covariance: Spectra) -> Spectra:
    """Averaged over nearby bins and scaled to a trace of 1. A bin that nothing was heard in favours no direction."""
    channels = covariance.shape[-1]
    distance = np.abs(np.arange(BINS)[:, None] - np.arange(BINS))
    kernel = np.maximum(1 - distance / (np.minimum(SMOOTHED_BINS, 1 + np.arange(BINS)[:, None] / 3) + 1), 0)
    total = np.tensordot(kernel, covariance, 1) + 0.1 * np.eye(channels) / channels
    return np.asarray(total / np.einsum("fii->f", total).real[:, None, None], np.complex64)
