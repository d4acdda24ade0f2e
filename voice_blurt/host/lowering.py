"""When the host lowers the Definition for a player's voice.

The room hears the change about 0.25 s into a word, which is too late to save that word. So the host stays down for the
next: the same word said again, or another player's. docs/one-microphone.md has the figures.
"""

import math

LOWERED = 10 ** (-10 / 20)  # the gain. A host that is always 12 dB down costs hardly a word in the benchmark
LATEST = 0.3  # seconds: a loudspeaker that is later than this would be lowered over nobody

# Seconds, chosen for how people speak.
SHORTEST_WORD = 0.12  # a shorter sound is a knock, or a burst of the host's own echo
AFTER_A_SOUND, AFTER_A_WORD = 0.25, 0.9  # for which the host stays down: a pause in a word, and one before a second try
LONGEST = 2.0  # that it stays down in all. More is talk, over which the others must hear the Definition
LEAST = 1.0  # of that allowance, without which it does not go down
RECOVERY = 0.4  # of allowance, that a second of quiet brings back


class Lowering:
    """Lowers the host for a voice, out of an allowance that talk uses up and only quiet brings back."""

    def __init__(self) -> None:
        self._now = 0.0
        self._began = self._until = -math.inf  # the latest stretch of voices, with the wait after it
        self._allowance = LONGEST
        self._lowered = False

    def gain(self, now: float, voice_at: float, delay: float) -> float:
        """`voice_at` is when a voice was last noticed, and `delay` how late the loudspeaker is."""
        seconds, self._now = now - self._now, now
        if voice_at > self._until:
            self._began = voice_at
        self._until = voice_at + (AFTER_A_WORD if voice_at >= self._began + SHORTEST_WORD else AFTER_A_SOUND)
        wanted = now < self._until
        self._allowance = min(max(self._allowance + (-seconds if wanted else RECOVERY * seconds), 0), LONGEST)
        self._lowered = wanted and delay <= LATEST and self._allowance > (0 if self._lowered else LEAST)
        return LOWERED if self._lowered else 1.0
