"""Tells voices apart by the direction that they come from, as one array of microphones hears it.

A direction is a covariance between the channels, for each bin. Each cell goes to the direction that explains it
best (a complex angular central Gaussian mixture). One more covariance, the last, stands for the reverberation.
"""

from collections.abc import Sequence

import numpy as np

from voice_blurt.hearing.frames import BINS, SPEECH, TINY, Powers, Spectra, blur, reverberation
from voice_blurt.hearing.mixture import Mixture
from voice_blurt.hearing.split import Extractor, Split

OVER_NOISE, OVER_ECHO = 3.0, 5.0  # times their power, for a cell to be somebody's voice

# Times the log-likelihood: neighbouring bins are averaged, and together they say more than one does. With less, the
# softer voice in a tie is noticed late; tuned on the `array` scenes.
SHARPNESS = 2.2
BLEND = 0.1  # the share of reverberation in every direction, as no voice comes without it

# The least gain of a cell, as a recogniser minds holes in a voice more than a little of another voice; tuned on the
# `array` scenes.
MASK_FLOOR = 0.22
BEAM_MEMORY = 0.95  # the share of a beam's measurements that is kept from step to step
BEAM_REVERB = 0.05  # of the voice's own power, shut out as reverberation; tuned on the `array` scenes
LOADING = 0.01  # of the unwanted power, added on every channel to keep a beam wide enough for a head that moves


class Directions:
    """A `Splitter` for an array: gives each cell to the place whose direction explains it best."""

    def __init__(self, covariances: Spectra) -> None:
        """`covariances` is (places + 1, bins, channels, channels)."""
        self._likelihood = Likelihood(covariances)
        self._room = covariances[-1]
        self._steering = _steering(covariances[:-1], self._room)
        self._mixture = Mixture(len(covariances) - 1)
        self._reverb = np.zeros((3, BINS), np.float32)

    def split(self, spectra: Spectra, heard: Powers, noise: Powers, echo: Powers) -> Split:
        heard, noise, echo = blur(heard.mean(axis=0)), noise.mean(axis=0), echo.mean(axis=0)
        voiced = np.maximum(heard - noise - echo, 0)
        reverb = reverberation(self._reverb, voiced)
        self._reverb = reverb[-3:]
        # Sound that is rising has come straight from a mouth. What follows has been round the walls.
        fresh = heard > OVER_NOISE * noise + OVER_ECHO * echo + reverb[:-3]

        shares = self._mixture.shares(SHARPNESS * blur(self._likelihood(spectra)), fresh.astype(np.float32))
        owned = (shares[:-1] > 0.5) & fresh
        masks = self._mixture.with_reverberation(shares, fresh.astype(np.float32), voiced) * (voiced / (heard + TINY))
        left = np.full(len(masks), echo.mean(axis=0).sum())
        return Split(spectra, masks, owned @ SPEECH, (owned * voiced).sum(axis=2), left)

    def voice(self, place: int) -> Extractor:
        return _Beam(place, self._steering[place], self._room).extract


class Likelihood:
    """Works out how well each covariance explains the direction of each cell, as a logarithm."""

    def __init__(self, covariances: Spectra) -> None:
        count, _, channels, _ = covariances.shape
        blended = covariances + BLEND * covariances[-1] + 1e-3 / channels * np.eye(channels)
        roots = np.linalg.cholesky(blended)
        self._volumes = 2 * np.log(np.einsum("kfii->kfi", roots).real).sum(axis=2)[:, None].astype(np.float32)
        whiteners = np.linalg.inv(roots).transpose(1, 0, 2, 3).reshape(BINS, count * channels, channels)
        self._whiteners = whiteners.astype(np.complex64)

    def __call__(self, spectra: Spectra) -> Powers:
        channels, frames, _ = spectra.shape
        whitened = self._whiteners @ np.ascontiguousarray(spectra.transpose(2, 0, 1))
        distances = np.square(np.abs(whitened)).reshape(BINS, -1, channels, frames).sum(axis=2).transpose(1, 2, 0)
        logs: Powers = -channels * np.log(distances + TINY) - self._volumes
        return logs


class _Beam:
    """Lets one direction through whole, and as little as it can of whatever else has been sounding (MVDR)."""

    def __init__(self, place: int, steering: Spectra, room: Spectra) -> None:
        self._place = place
        self._steering = steering
        self._room = room
        self._unwanted = np.zeros_like(room)
        self._wanted = np.zeros(BINS, np.float32)

    def extract(self, splits: Sequence[Split]) -> Spectra:
        spectra = np.concatenate([each.spectra for each in splits], axis=1).transpose(2, 0, 1)
        mask = np.concatenate([each.masks[self._place] for each in splits])
        kept = BEAM_MEMORY ** len(splits)
        self._unwanted = kept * self._unwanted + (spectra * (1 - mask.T[:, None]) ** 2) @ spectra.conj().mT
        self._wanted = kept * self._wanted + (np.square(np.abs(spectra)).sum(axis=1) * mask.T).sum(axis=1)
        unwanted = self._unwanted.copy()
        unwanted[1:-1] += 0.5 * (self._unwanted[2:] + self._unwanted[:-2])
        unwanted += BEAM_REVERB * self._wanted[:, None, None] * self._room
        channels = spectra.shape[1]
        loading = LOADING * np.einsum("fii->f", unwanted).real / channels + TINY
        unwanted += loading[:, None, None] * np.eye(channels, dtype=np.float32)
        weights = np.linalg.solve(unwanted, self._steering[..., None]).conj().mT
        weights /= weights @ self._steering[..., None]
        voice: Spectra = (weights @ spectra)[:, 0].T * np.maximum(mask, MASK_FLOOR)
        return voice


def _steering(covariances: Spectra, room: Spectra) -> Spectra:
    """How a sound from each place reaches the channels, in step with the first of them."""
    _, vectors = np.linalg.eigh(covariances - 0.3 * room)
    strongest = vectors[..., -1] * np.sqrt(room.shape[-1])
    steering: Spectra = (strongest * np.exp(-1j * np.angle(strongest[..., :1]))).astype(np.complex64)
    return steering
