"""The sounds that the game makes itself."""

from functools import cache

import numpy as np

from voice_blurt.hearing.block import RATE, Samples


def _notes(*pitches: float, each: float = 0.09, ring: float = 0.25) -> Samples:
    time = np.arange(int(ring * RATE)) / RATE
    fade = np.minimum(time / 0.005, 1) * (1 - time / ring) ** 2
    sound = np.zeros(int(each * RATE) * len(pitches) + len(time), np.float32)
    for count, pitch in enumerate(pitches):
        start = int(each * RATE) * count
        sound[start : start + len(time)] += 0.2 * fade * np.sin(2 * np.pi * pitch * time)
    return sound


CHIME = _notes(880, 1319)
BUZZ = _notes(262, 196, each=0.14)
NOT_IT = _notes(196, ring=0.12)  # short and low, so as not to hide the next guess
FANFARE = _notes(523, 659, 784, 1047, each=0.12, ring=0.4)


@cache
def cover() -> Samples:
    """Surf, in the band where speech is understood, to murmur under."""
    length = 8 * RATE
    pitch = np.fft.rfftfreq(length, 1 / RATE)
    shape = pitch / (pitch + 150) / (1 + pitch / 700)
    surf = np.fft.irfft(np.fft.rfft(np.random.default_rng(0).standard_normal(length)) * shape)
    swell = 1 + 0.2 * np.sin(np.linspace(0, 4 * np.pi, length))
    return np.asarray(0.04 * swell * surf / surf.std(), np.float32)
