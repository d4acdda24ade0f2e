"""Shares each cell out among the places and the reverberation, given how well each of them explains it.

One cell says little. So who is speaking is worked out from all the cells of a step together, and then counts in each.
"""

import numpy as np

from voice_blurt.hearing.frames import BINS, SPEECH, TINY, Powers

INERTIA = 0.05  # the evidence that the last step's belief about who is speaking is worth
LEAST_PRIOR, REVERB_PRIOR = 0.08, 0.2  # probabilities: anybody may begin, and there is always reverberation


class Mixture:
    """Follows who is speaking. Arrays are (places, frames, bins), and some have one more row, for the reverberation."""

    def __init__(self, places: int) -> None:
        self._prior = np.full((places + 1, 1, 1), 1 / (places + 1), np.float32)
        self._lately = np.zeros((places, 1, BINS), np.float32)

    def shares(self, logs: Powers, fresh: Powers) -> Powers:
        """The probabilities, from log-likelihoods. `fresh` is how far each cell has come straight from a mouth."""
        odds = np.exp(logs - logs.max(axis=0))
        weights = fresh * SPEECH / len(fresh)
        prior = self._prior
        for _ in range(2):
            counts = (_normalised(odds * prior) * weights).sum(axis=(1, 2), keepdims=True)
            prior = np.maximum((counts + INERTIA * self._prior) / (counts.sum() + INERTIA), LEAST_PRIOR)
            prior[-1] = max(prior[-1], REVERB_PRIOR)
        self._prior = prior
        return _normalised(odds * prior)

    def with_reverberation(self, shares: Powers, fresh: Powers, voiced: Powers) -> Powers:
        """Each place's share once the reverberation has gone to those who lately spoke in that bin."""
        self._lately = 0.5 * self._lately + (shares[:-1] * fresh * voiced).sum(axis=1, keepdims=True)
        trust = (1 + fresh) / 2
        return np.asarray(trust * shares[:-1] + (1 - trust + trust * shares[-1]) * _normalised(self._lately + TINY))


def _normalised(weights: Powers) -> Powers:
    return np.asarray(weights / weights.sum(axis=0))
