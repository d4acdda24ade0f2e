"""Takes the host's own sound out of the microphones, and says how much of it is left.

The filter is a partitioned frequency-domain NLMS. It learns fast where what is left is the host, and hardly at all
where a player is louder than that. Arrays are (channels, parts, bins), a part being one step of delay.
"""

import numpy as np

from voice_blurt.hearing.block import Samples
from voice_blurt.hearing.frames import BINS, STEP, TINY, Powers, Spectra, power

PARTS = 22  # 0.7 s: up to 0.3 s of delay in the sound card, and then the room
TAPS = PARTS * STEP
LEARNING_RATE = 0.6
TIDIED = 4  # each step cuts one part in this many back to its proper length
SILENT = 1e-10

USUAL_LEAK = 0.05  # of the echo, between the sound check and play
MEMORY = 0.95  # a step: what leaks is measured over the host's last second or so
SURPRISE = 3.0  # sound that is more than this times the usual leak is probably a player
DOUBT = 0.1  # the weight of a step in which somebody is speaking
WARMING = 14  # steps in which everything is taken for echo, when nothing is known: the longest delay and a little

_EDGES = np.array([0, 6, 10, 15, 21, 28, 37, 48, 62, 80, 104, 134, 170, 212])  # of the bands, in bins
_BAND = np.searchsorted(_EDGES, np.arange(BINS), "right") - 1


class EchoCanceller:
    def __init__(self, channels: int, path: Samples | None) -> None:
        taps = np.zeros((channels, TAPS), np.float32) if path is None else path
        self._filter: Spectra = np.fft.rfft(taps.reshape(channels, PARTS, STEP), 2 * STEP)
        self._sent = np.zeros((PARTS, STEP + 1), np.complex64)  # the newest first
        self._sent_power = np.zeros((PARTS, BINS), np.float32)
        self._last_sent = np.zeros(STEP, np.float32)
        self._error = np.zeros((channels, STEP), np.float32)
        self._quiet = PARTS
        self._steps = 0
        # The leak is what is left of the echo for each unit sent: the ratio of two running sums, by band.
        self._left = np.zeros((channels, len(_EDGES)), np.float32)
        self._offered = np.zeros_like(self._left)
        self._warming = WARMING if path is None else 0
        self._leak = USUAL_LEAK * np.maximum.reduceat(power(self._filter).sum(axis=1), 2 * _EDGES, axis=1) / 4
        self._profile = self._delays()

    @property
    def sounding(self) -> bool:
        """Whether anything that the host sent can still be in the room."""
        return self._quiet < PARTS

    def cancel(self, heard: Samples, sent: Samples) -> Samples:
        """One step of every channel, without the echo."""
        self._quiet = 0 if sent @ sent > SILENT else self._quiet + 1
        if self._quiet > PARTS:
            return heard
        self._sent[1:] = self._sent[:-1]
        self._sent[0] = np.fft.rfft(np.concatenate([self._last_sent, sent]))
        self._last_sent = sent
        echo = np.fft.irfft((self._filter * self._sent).sum(axis=1))[:, STEP:]
        self._error = (heard - echo) * heard.any(axis=1, keepdims=True)  # a channel of zeros is away, not quiet
        worse = np.square(self._error).sum(axis=1) > 2 * np.square(heard).sum(axis=1)
        return np.where(worse[:, None], heard, self._error)

    def residue(self, left: Powers, sent: Powers, noise: Powers, speaking: bool, lost: bool) -> Powers:
        """The power of the echo that `cancel` has just left, by channel and bin. The filter learns meanwhile."""
        self._sent_power[1:] = self._sent_power[:-1]
        self._sent_power[0] = sent
        offered = self._profile @ self._sent_power
        if not lost:
            self._measure_leak(left - noise, offered, speaking)
        residue: Powers = self._leak[:, _BAND] * offered
        if not lost:
            self._adapt(residue / np.maximum(np.maximum(left, residue + noise), TINY))
        return residue

    def start_over(self) -> None:
        """The host has been heard where it should not have been, so the echo is not what it was."""
        self._left[:] = self._offered[:] = 0
        self._warming = WARMING

    def _measure_leak(self, left: Powers, offered: Powers, speaking: bool) -> None:
        left, offered = np.maximum(np.add.reduceat(left, _EDGES, axis=1), 0), np.add.reduceat(offered, _EDGES, axis=1)
        weight = 1.0
        if self._warming:
            self._warming -= 1
        else:
            left = np.minimum(left, SURPRISE * self._leak * offered)
            weight = DOUBT if speaking else 1.0
        kept = 1 - weight * (1 - MEMORY) * (self._quiet == 0)
        self._left = kept * self._left + weight * left
        self._offered = kept * self._offered + weight * offered
        self._leak = (
            np.maximum(self._left / (self._offered + TINY), 1e-8) if self._steps > 8 or self._warming else self._leak
        )

    def _adapt(self, share: Powers) -> None:
        """`share` is how much of each bin is thought to be echo."""
        error = np.fft.rfft(np.concatenate([np.zeros_like(self._error), self._error], axis=1))
        offered = self._profile @ power(self._sent)
        offered += 1e-3 * offered.mean(axis=1, keepdims=True) + TINY
        push = error * (LEARNING_RATE * np.repeat(share, 2, axis=1)[:, :-1] / offered)
        self._filter += (push[:, None] * self._profile[:, :, None]) * self._sent.conj()
        self._steps += 1
        parts = slice(self._steps % TIDIED, None, TIDIED)
        self._filter[:, parts] = np.fft.rfft(np.fft.irfft(self._filter[:, parts])[..., :STEP], 2 * STEP)
        if self._steps % TIDIED == 0:
            self._profile = self._delays()

    def _delays(self) -> Powers:
        """How the echo is shared among the parts. The worse the filter does, the less its own shape is believed."""
        energy = power(self._filter[..., 8:200]).mean(axis=2)
        energy[:, 1:] += 0.3 * energy[:, :-1]
        energy += (
            0.05 * energy.sum(axis=1, keepdims=True) + self._leak[:, 1:9].mean(axis=1, keepdims=True)
        ) / PARTS + TINY
        profile: Powers = energy / energy.sum(axis=1, keepdims=True)
        return profile


def measure_path(heard: Samples, sent: Samples) -> Samples:
    """The echo's impulse responses, (channels, TAPS), by least squares from a recording of the host alone."""
    length = heard.shape[1]
    size = 1 << (length + TAPS).bit_length()
    spectrum = np.fft.rfft(sent, size)
    # Conjugate gradients, preconditioned by the spectrum of what was sent. Bins with little in them are held to zero.
    restraint = 1e-3 * float(power(spectrum).mean()) + TINY
    lags = np.fft.irfft(power(spectrum))
    smooth = np.fft.rfft(np.fft.ifftshift(np.roll(lags, TAPS)[: 2 * TAPS] * np.bartlett(2 * TAPS + 1)[:-1])).real
    smooth = (np.abs(smooth) + restraint).astype(np.float32)

    def back(sound: Samples) -> Samples:
        return np.fft.irfft(np.fft.rfft(sound, size) * spectrum.conj())[:, :TAPS]

    path = np.zeros((len(heard), TAPS), np.float32)
    way, last = np.zeros_like(path), np.ones((len(heard), 1), np.float32)
    slope = back(heard)
    for _ in range(6):
        guess = np.fft.irfft(np.fft.rfft(slope, 2 * TAPS) / smooth)[:, :TAPS]
        gain = (slope * guess).sum(axis=1, keepdims=True)
        way, last = guess + gain / last * way, gain + TINY
        bend = back(np.fft.irfft(np.fft.rfft(way, size) * spectrum)[:, :length]) + restraint * way
        stride = gain / ((way * bend).sum(axis=1, keepdims=True) + TINY)
        path += stride * way
        slope -= stride * bend
    return path
