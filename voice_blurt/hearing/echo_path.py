"""Follows the way from the loudspeaker to each microphone, with a partitioned frequency-domain Kalman filter.

Each bin of the filter has a doubt: the power of its error. It learns fast where the doubt could explain what is left of
the echo, and hardly at all where a player is louder than that. Arrays are (channels, parts, bins), a part being one
step of delay.
"""

import numpy as np

from voice_blurt.hearing.block import Samples
from voice_blurt.hearing.frames import STEP, TINY, Powers, Spectra, blur, power

PARTS = 22  # steps, 0.7 s: up to 0.3 s of delay in the sound card, and then the room
TAPS = PARTS * STEP
TRIM_EVERY = 2  # each step cuts one part in this many back to its proper length

UNKNOWN = 0.2 * 0.8 ** np.maximum(np.arange(PARTS, dtype=np.float32) - 5, 0)[:, None]  # the doubt with no sound check
# Shares of the filter's own power.
MOVED = 0.03  # the doubt after a sound check
CARRIED = 1.0  # the doubt for a microphone that may have been put somewhere else; tuned on the `phones` scenes
MOVING = 3e-4  # the doubt that each step adds
ANY_DELAY = 0.2  # of the mean part's, that every part is doubted by

CERTAINTY = 0.3  # of the doubt that a step could remove in theory, as steps overlap
OTHERS_MEMORY = 0.7  # the share of the power of all other sound that is kept from step to step
MOST_EXPECTED = 20.0  # times what is left: a doubt that expects more is too great
# Corrections that keep going one way show that the path has changed. A player's voice makes them go every way.
TREND_MEMORY, TREND_DOUBT, TREND_SPREAD = 0.9, 0.2, 0.3

# A loudspeaker and a microphone seldom share a clock, so the echo drifts. A phase-locked loop follows it.
DRIFT_FOLLOWING = 0.3  # of the measured lateness, by which the filter is moved at once
DRIFT_LEARNING = 0.02  # of the measured lateness, by which the drift is corrected
MOST_DRIFT = 0.1  # samples a step: 200 ppm

_RADIANS = np.linspace(0, np.pi, STEP + 1, dtype=np.float32)  # in each bin, for a delay of one sample
_EDGES = np.array([0, 12, 20, 30, 42, 56, 74, 96, 124, 160, 208, 268, 340, 424])  # of the bands, in bins
_WIDTHS = np.diff(_EDGES, append=STEP + 1)


class EchoPath:
    """The filter that makes the echo out of what the loudspeaker played, and how far it can be trusted."""

    def __init__(self, channels: int, taps: Samples | None) -> None:
        """A channel whose `taps` are all zero has not been measured."""
        known = np.zeros((channels, TAPS), np.float32) if taps is None else taps
        self._filter: Spectra = np.fft.rfft(known.reshape(channels, PARTS, STEP), 2 * STEP)
        self.strength = self._strength()
        self.doubt: Powers = MOVED * self.strength + UNKNOWN * np.reshape(~known.any(axis=1), (-1, 1, 1))
        self._trend = np.zeros_like(self._filter)
        self._others = np.zeros((channels, STEP + 1), np.float32)
        self._drift = np.zeros((channels, 1), np.float32)
        self._slip = np.zeros((channels, 1), np.float32)  # that the filter has yet to be moved by
        self._steps = 0

    @property
    def taps(self) -> Samples:
        """The impulse responses, (channels, TAPS)."""
        return np.asarray(np.fft.irfft(self._filter)[..., :STEP].reshape(-1, TAPS), np.float32)

    def drift(self) -> None:
        """To be called for every step, as the clocks drift apart in silence too."""
        self._slip += self._drift

    def may_have_moved(self) -> None:
        self.doubt = np.maximum(self.doubt, CARRIED * self.strength)

    def echoes(self, played: Spectra) -> Samples:
        """A step of echo, (sounds, channels, STEP), from the last spectra of some sounds, (sounds, parts, bins)."""
        self._filter *= np.exp(-1j * self._slip * _RADIANS)[:, None]
        self._slip[:] = 0
        spectra = [(self._filter * each).sum(axis=1) for each in played]
        return np.asarray(np.fft.irfft(spectra)[..., STEP:], np.float32)

    def scale(self, factors: Powers, surprise: Powers | float = 0.0) -> None:
        """Each channel's echo has changed in size. The `surprise` is the share of its power that is now in doubt."""
        if np.any(surprise):
            whole = self.strength.sum(axis=1, keepdims=True)
            self.doubt += np.reshape(surprise, (-1, 1, 1)) * (self.strength + whole * UNKNOWN / UNKNOWN.sum()) / 2
        self._filter *= factors[:, None, None]

    def learn(self, played: Spectra, echo: Spectra, error: Spectra, heard: Powers) -> Powers:
        """`heard` is 0 for a channel that says nothing of the echo. Returns the trust that each bin's error earned."""
        offered, left = power(played), blur(power(error))
        self._others += heard * (1 - OTHERS_MEMORY) * (left - self._others)
        expected = blur((self.doubt * offered).sum(axis=1))
        most = MOST_EXPECTED * np.add.reduceat(np.maximum(self._others, left), _EDGES, axis=1)
        excess = np.maximum(heard * np.add.reduceat(expected, _EDGES, axis=1) / (most + TINY), 1)
        kept = np.repeat(excess**-0.3, _WIDTHS, axis=1)
        self.doubt *= kept[:, None]
        trust: Powers = heard / (kept * expected + 2 * self._others + 1e-6)
        gain = self.doubt * trust[:, None]
        correction = gain * error[:, None] * played.conj()
        self._filter += correction
        self._trend = TREND_MEMORY * self._trend + correction
        self.doubt *= np.maximum(1 - CERTAINTY * gain * offered, 0)
        self._follow_drift(echo, error, trust)
        self._steps += 1
        parts = slice(self._steps % TRIM_EVERY, None, TRIM_EVERY)
        self._filter[:, parts] = np.fft.rfft(np.fft.irfft(self._filter[:, parts])[..., :STEP], 2 * STEP)
        if self._steps % TRIM_EVERY == 0:
            self.strength, trend = self._strength(), blur(power(self._trend))
            trend += TREND_SPREAD * (trend.mean(axis=2, keepdims=True) - trend)
            self.doubt += TRIM_EVERY * (MOVING * self.strength + TREND_DOUBT * trend)
        return trust

    def _follow_drift(self, echo: Spectra, error: Spectra, trust: Powers) -> None:
        late = -(trust * (error * echo.conj()).imag) @ _RADIANS / ((trust * power(echo)) @ _RADIANS**2 + 30)
        self._slip += DRIFT_FOLLOWING * late[:, None]
        self._drift = np.clip(self._drift + DRIFT_LEARNING * late[:, None], -MOST_DRIFT, MOST_DRIFT)

    def _strength(self) -> Powers:
        strength = blur(power(self._filter))
        return np.asarray(strength + ANY_DELAY * strength.mean(axis=1, keepdims=True))
