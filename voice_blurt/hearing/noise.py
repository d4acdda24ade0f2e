"""The steady noise of a room, taken to be the quietest that each bin has lately been."""

from collections import deque

import numpy as np

from voice_blurt.hearing.frames import Powers, blur

QUIETEST = 1e-9  # -90 dB: digital silence is given this much, so that a stray bit is not a shout
SPAN = 12  # steps
SPANS = 6  # 2.3 s in all, which is longer than any word
SMOOTHING = 0.6
BIAS = 1.9  # from the least of the noise to its mean


class NoiseFloor:
    def __init__(self) -> None:
        self._smooth: Powers | None = None
        self._spans: deque[Powers] = deque(maxlen=SPANS)
        self._steps = 0
        self.level: Powers = np.full((1, 1), QUIETEST, np.float32)  # (channels, BINS)

    def add(self, heard: Powers) -> None:
        now = blur(heard)
        self._smooth = now if self._smooth is None else SMOOTHING * self._smooth + (1 - SMOOTHING) * now
        if self._steps % SPAN == 0:
            self._spans.append(self._smooth.copy())
        np.minimum(self._spans[-1], self._smooth, out=self._spans[-1])
        self._steps += 1
        self.level = np.maximum(BIAS * blur(np.min(self._spans, axis=0)), QUIETEST)
