"""The sounds that the game makes itself."""

from functools import cache

import numpy as np

from voice_blurt.hearing.block import RATE, Samples


def _notes(*pitches: float, each: float = 0.09, ring: float = 0.25, level: float = 0.2) -> Samples:
    time = np.arange(int(ring * RATE)) / RATE
    fade = np.minimum(time / 0.005, 1) * (1 - time / ring) ** 2
    sound = np.zeros(int(each * RATE) * len(pitches) + len(time), np.float32)
    for count, pitch in enumerate(pitches):
        start = int(each * RATE) * count
        sound[start : start + len(time)] += level * fade * np.sin(2 * np.pi * pitch * time)
    return sound


CHIME = _notes(880, 1319)
BUZZ = _notes(262, 196, each=0.14)
NOT_IT = _notes(196, ring=0.12)  # short and low, so as not to hide the next guess
FANFARE = _notes(392, 523, 659, 784, 659, 784, 1047, each=0.11, ring=0.45, level=0.16)
# These go with the host's words, or fall in a race, so they are short and soft. docs/host.md has what they cost.
DIE = _notes(1900, 1400, 2200, 1600, 1200, each=0.06, ring=0.025, level=0.12)
CONTEST = _notes(294, 294, 311, 440, each=0.13, ring=0.3, level=0.1)
TICK = _notes(3200, each=0, ring=0.025, level=0.08)
SUSPENSE = _notes(*(196, 208) * 8, each=0.05, ring=0.08, level=0.12)

STEP = 0.19  # seconds, as a pawn hops on the big screen
SCALE = (523, 587, 659, 784, 880, 1047)


@cache
def steps(squares: int) -> Samples:
    """A note for each square, up to six: rising for a move forward, and falling for one back."""
    notes = SCALE[: abs(squares)]
    return _notes(*(notes if squares > 0 else notes[::-1]), each=STEP, ring=0.05, level=0.07)


@cache
def cover() -> Samples:
    """Surf, in the band where speech is understood, to murmur under."""
    length = 8 * RATE
    pitch = np.fft.rfftfreq(length, 1 / RATE)
    shape = pitch / (pitch + 150) / (1 + pitch / 700)
    surf = np.fft.irfft(np.fft.rfft(np.random.default_rng(0).standard_normal(length)) * shape)
    swell = 1 + 0.2 * np.sin(np.linspace(0, 4 * np.pi, length))
    return np.asarray(0.04 * swell * surf / surf.std(), np.float32)
