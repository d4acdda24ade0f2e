"""Notices when a sound that passes for a player is really the host: the volume went up, or the delay jumped.

The host's echo keeps step with what was sent, wave for wave, at one delay. No player's voice does.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_blurt.hearing.frames import FRAME, FRAMES_A_STEP, TINY, Powers, Spectra

BAND = slice(4, 192)  # bins
RECENT = 40  # frames of sound that are examined: a third of a second
DELAYS = 52  # frames
EVERY = 2  # steps
SURPRISING = 4.0  # times the power that was expected
ENOUGH = 150  # surprising cells
IN_STEP = 0.2  # the share of them that keep step with the host
BEYOND_CHANCE = 7.0  # standard deviations


class Watchdog:
    def __init__(self, channels: int) -> None:
        bins = BAND.stop - BAND.start
        self._surprises = np.zeros((channels, bins, RECENT), np.complex64)
        self._sent = np.zeros((bins, RECENT + DELAYS - 1), np.complex64)
        self._steps = 0

    def barks(self, left: Spectra, sent: Spectra, expected: Powers) -> bool:
        """`left` is one step of the channels without their echo, and `expected` its power if nobody speaks."""
        left, sent = left[..., BAND], sent[:, BAND]
        sizes = np.abs(left)
        surprises = left * ((np.square(sizes) > SURPRISING * expected[:, None, BAND]) / (sizes + TINY))
        self._surprises = np.concatenate([self._surprises[..., FRAMES_A_STEP:], surprises.mT], axis=2)
        self._sent = np.concatenate([self._sent[:, FRAMES_A_STEP:], (sent.conj() / (np.abs(sent) + TINY)).T], axis=1)
        self._steps += 1
        if self._steps % EVERY:
            return False
        counts = np.count_nonzero(self._surprises, axis=(1, 2))
        if counts.max() < ENOUGH:
            return False
        cross = np.einsum(
            "ft,fdt->df", self._surprises[counts.argmax()], sliding_window_view(self._sent, RECENT, axis=1)
        )
        agreement = np.abs(np.fft.ifft(cross, FRAME // 2, norm="forward"))
        peak, chance = agreement.max(), np.sqrt(np.square(agreement).mean(axis=1).max() / 2)
        self.debug = (peak / counts.max(), peak / (chance + TINY), counts.max())
        if peak < IN_STEP * counts.max() or peak < BEYOND_CHANCE * chance:
            return False
        self._surprises[:] = 0
        return True
