"""Defines the one form that sound takes, whether it comes from a microphone, a phone or a recording."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RATE = 16_000  # samples a second
Samples = NDArray[np.float32]

ANYBODY = 0  # Seats are numbered from 1. This stands for a voice or a key that no seat can be put to.


@dataclass(frozen=True)
class Block:
    """A short stretch of sound from every channel. Blocks follow each other without gaps, so time is a sample count."""

    start: int
    samples: Samples  # (length, channels); a game without microphones has no channels
    host: Samples  # (length,): what was sent to the loudspeaker meanwhile
    lost: bool = False  # some of the sound never arrived, and zeros stand in for it
    delay: float = 0.0  # seconds by which `host` is held back, as the loudspeaker plays it that much later
    late: float = 0.0  # seconds from its end until it was read; a recording is never late

    @property
    def end(self) -> int:
        return self.start + len(self.samples)
