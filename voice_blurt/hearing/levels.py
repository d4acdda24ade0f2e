"""Tells voices apart where each has a microphone of its own. Only levels are compared, so the clocks may differ.

With the gains taken out, a voice is about equally loud at every microphone but its own, where it is louder: by 15 dB
near the mouth, and by 3 dB on the table. Nothing is assumed of how much, so a microphone may be moved at any time.
"""

from collections.abc import Sequence

import numpy as np

from voice_blurt.hearing.frames import BINS, SPEECH, TINY, Powers, Spectra, blur, reverberation
from voice_blurt.hearing.gate import Flags
from voice_blurt.hearing.mixture import Mixture
from voice_blurt.hearing.split import Extractor, Split

# The constants were tuned on the `close` and `phones` scenes.
# A cell is surely a voice if it has more than the sum of these, times their power.
OVER_NOISE, OVER_ECHO, OVER_REVERB = 5.0, 10.0, 0.8
OVER_FAR_REVERB = 0.36  # in its stead at one microphone for all, which hears a voice and its reverberation alike
AUDIBLE = 3.0  # times the power of noise and echo, for a cell to say anything of who is speaking
AWAY = 1e-3  # of the noise's power: a channel with less is gated, or its phone is locked, and is left out

LEAD = 0.6  # the logarithm of 2.6 dB: with this lead over the others, a cell is as likely a voice as reverberation
SHARPNESS = 1.5  # the log-likelihood for each further unit of lead
CLEAR_LEAD = 1.7  # the logarithm of 7 dB: with this lead a voice is in a cell, even if another is louder there
CHANCE = 0.08  # of a voice's evidence, that shows on another microphone

USUAL_BLEED = 0.08  # a ratio of powers, for two microphones: there is no third to show how loud a voice is elsewhere
SUBTRACT = 2.0  # times the power of other voices, which is only known on average
MASK_FLOOR = 0.15  # the least gain of a cell: a recogniser minds holes in a voice more than a little of another voice


class Levels:
    """A `Splitter` for microphones of equal gain: a cell is the voice of the one that is louder there than the room."""

    def __init__(self, places: int) -> None:
        self._mixture = Mixture(places)
        self._over_reverb = OVER_REVERB if places > 1 else OVER_FAR_REVERB
        self._last = np.zeros((places, 1, BINS), np.float32)
        self._reverb = np.zeros((places, 3, BINS), np.float32)  # the last three frames'

    def split(self, spectra: Spectra, heard: Powers, noise: Powers, echo: Powers) -> Split:
        frames = np.concatenate([self._last, blur(heard)], axis=1)
        self._last = frames[:, -1:]
        heard = 0.7 * frames[:, 1:] + 0.3 * frames[:, :-1]
        floor = (noise + echo)[:, None]
        voiced = np.maximum(heard - floor, 0)
        reverb = reverberation(self._reverb, voiced)
        self._reverb, before = reverb[:, -3:], reverb[:, :-3]

        owned = heard > self._over_reverb * before + (OVER_NOISE * noise + OVER_ECHO * echo)[:, None]
        unwanted = floor
        if len(heard) > 1:
            theirs, others = self._share_out(heard, floor, before, live=heard > AWAY * noise[:, None])
            owned &= theirs
            unwanted = floor + SUBTRACT * others
        evidence = owned @ SPEECH
        evidence = np.maximum(evidence - CHANCE * (evidence.max(axis=0) - evidence), 0)
        masks = np.maximum(1 - unwanted / (heard + TINY), 0)
        return Split(spectra, masks, evidence, (owned * voiced).sum(axis=2), echo.sum(axis=1))

    def voice(self, place: int) -> Extractor:
        def extract(splits: Sequence[Split]) -> Spectra:
            return np.concatenate([each.spectra[place] * np.maximum(each.masks[place], MASK_FLOOR) for each in splits])

        return extract

    def _share_out(self, heard: Powers, floor: Powers, before: Powers, live: Flags) -> tuple[Flags, Powers]:
        """Whether each cell holds that place's voice, and the power that other voices have in it."""
        voiced, audible = np.maximum(heard - floor, 0), heard > AUDIBLE * floor
        levels = np.log(np.maximum(voiced, floor / 2))
        count, quiet = live.sum(axis=0, dtype=np.float32), np.log(floor)
        room = np.where(count > 1, ((levels * live).sum(axis=0) - levels * live) / np.maximum(count - 1, 1), quiet)
        logs = SHARPNESS * (levels - room - LEAD)
        logs = np.where(audible, logs, np.minimum(logs, 0))
        # Sound that is rising has come straight from a mouth. What follows has been round the walls.
        now = voiced.sum(axis=0)
        fresh = audible.any(axis=0) * now / (now + before.sum(axis=0) + TINY)
        shares = self._mixture.shares(np.concatenate([logs, np.zeros_like(logs[:1])]), fresh)
        own = self._mixture.with_reverberation(shares, np.minimum(2 * fresh, 1), voiced)
        across = np.exp(room.min(axis=0, where=live, initial=levels.max()))
        others = (1 - own) * np.where(count > 2, across, np.minimum(across, USUAL_BLEED * voiced.max(axis=0)))
        return (shares[:-1] > 0.5) | (levels - room > CLEAR_LEAD), others
