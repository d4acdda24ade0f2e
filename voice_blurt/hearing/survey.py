"""Works out from the sound check how these microphones can tell these players apart."""

from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import Samples
from voice_blurt.hearing.channels import capsules, clips, copies
from voice_blurt.hearing.check_sample import CheckSample, smoothed
from voice_blurt.hearing.directions import Likelihood
from voice_blurt.hearing.frames import SPEECH, TINY, Powers, Spectra
from voice_blurt.hearing.gains import BANDS, GUESSED, Gains

DECIBELS = 10 / np.log(10)  # in a natural logarithm of power
MOST_CHANNELS = 64
MOST_CAPSULES = 8
# The contrast of two seats is how much more each is like itself than like the other.
GOOD_LEVELS, POOR_LEVELS = 12.0, 6.0  # decibels, both ways added up
GOOD_DIRECTIONS, POOR_DIRECTIONS = 1.0, 0.3  # log-likelihood for each cell, both ways added up
LEAST_CLARITY = 0.1  # of the best channel's signal-to-noise ratio; a channel with less is not that seat's own


@dataclass(frozen=True)
class SoundCheck:
    """The recordings of a sound check: each player alone, and the host alone."""

    players: tuple[Samples, ...]  # all channels, (length, channels), while each seat spoke alone
    loudspeaker: tuple[Samples, Samples] | None = None  # all channels while the host spoke alone, and what was sent
    devices: tuple[str, ...] = ()  # each channel's; phase means something only within one. Empty: all one device
    teams: tuple[int, ...] = ()  # each seat's pawn: team-mates need not be told apart


@dataclass(frozen=True)
class Arrangement:
    """One way to tell the players apart, by level or by direction, and how well it works."""

    channels: tuple[int, ...]
    places: tuple[int | None, ...]
    gains: Powers | None = None
    directions: Spectra | None = None
    close: list[tuple[int, int]] = field(default_factory=list)  # rivals who are hard to tell apart
    works: bool = True  # not if some cannot be told apart at all
    faults: tuple[str, ...] = ()
    unheard: tuple[int, ...] = ()


def survey(check: SoundCheck) -> Arrangement:
    widths = {recording.shape[1] for recording in check.players}
    if len(widths) != 1 or not 0 < min(widths) <= MOST_CHANNELS:
        raise Mistake(
            f"a sound check needs a recording of each player, all with the same 1 to {MOST_CHANNELS} channels"
        )
    return _Survey(check).plan()


class _Survey:
    """Tries a sound check by level and then by direction, and keeps the better `Arrangement`."""

    def __init__(self, check: SoundCheck) -> None:
        self._seats = range(1, len(check.players) + 1)
        self._width = check.players[0].shape[1]
        self._devices = check.devices or ("",) * self._width
        samples = dict(zip(self._seats, map(CheckSample, check.players), strict=True))
        self._samples = {seat: sample for seat, sample in samples.items() if sample.hears.any()}
        self._heard = list(self._samples.values())
        live = [channel for channel in range(self._width) if any(sample.hears[channel] for sample in self._heard)]
        self._dead = [channel for channel in range(self._width) if channel not in live]
        self._copies = copies(self._heard, live) if live else {}
        self._live = [channel for channel in live if channel not in self._copies]
        teams = check.teams or tuple(self._seats)
        self._rivals = [pair for pair in combinations(self._samples, 2) if teams[pair[0] - 1] != teams[pair[1] - 1]]

    def plan(self) -> Arrangement:
        unheard = tuple(seat for seat in self._seats if seat not in self._samples)
        plan = shared = Arrangement(tuple(self._live) or (0,), (0,) * len(self._seats))
        if len(self._live) > 1 and self._rivals:
            plan = self._by_level()
            if plan.close:
                plan = min(self._by_direction(), plan, key=lambda each: (not each.works, len(each.close)))
        faults = self._faults(plan)
        return replace(plan if plan.works else shared, faults=faults, unheard=unheard)

    def _by_level(self) -> Arrangement:
        # Taking out each seat's loudness and each channel's gain leaves who is near what.
        levels = np.array([sample.direct(self._live) for sample in self._heard])
        levels -= np.median(levels, axis=1, keepdims=True)
        rough_gains = np.quantile(levels, 0.25, axis=0)
        nearness = levels - rough_gains
        own = {}
        for (seat, sample), near in zip(self._samples.items(), nearness, strict=True):
            clarity = (sample.level / sample.floor)[self._live]
            audible = sample.hears[self._live] & (clarity > min(LEAST_CLARITY * clarity.max(), 30))
            own[seat] = self._live[int(np.where(audible, near, -np.inf).argmax())]
        channels = list(dict.fromkeys(own.values()))
        near = {
            seat: dict(zip(self._live, DECIBELS * row, strict=True)) for seat, row in zip(own, nearness, strict=True)
        }
        contrasts = [near[a][own[a]] - near[a][own[b]] + near[b][own[b]] - near[b][own[a]] for a, b in self._rivals]
        places = tuple(channels.index(own[seat]) if seat in own else None for seat in self._seats)
        rough = np.exp([[rough_gains[self._live.index(channel)]] * BANDS for channel in channels])  # for a dry room
        gains = Gains(len(channels), rough, weight=GUESSED)
        for seat, sample in self._samples.items():
            gains.hear_check(sample, channels, channels.index(own[seat]))
        plan = Arrangement(tuple(channels), places, gains=gains.measured)
        return self._graded(plan, contrasts, GOOD_LEVELS, POOR_LEVELS)

    def _by_direction(self) -> Arrangement:
        devices = [self._devices[channel] for channel in self._live]
        widest = max(devices, key=devices.count)
        channels = [channel for channel in self._live if self._devices[channel] == widest]
        channels = capsules(self._heard, channels)[:MOST_CAPSULES]
        weights = [sample.weights(channels) for sample in self._heard]
        reverbs = [each.covariance(channels, reverb) for each, (_, reverb) in zip(self._heard, weights, strict=True)]
        room = smoothed(np.sum(reverbs, axis=0))
        # Learn from one half of each voice and try on the other, or chance would pass for a direction.
        halves = [_halves(rising) for rising, _ in weights]
        sums = [
            [each.covariance(channels, half) for half in two] for each, two in zip(self._heard, halves, strict=True)
        ]
        fit = np.zeros((len(sums), len(sums)))
        for learnt, tried in ((0, 1), (1, 0)):
            likelihood = Likelihood(np.array([*(smoothed(two[learnt]) for two in sums), room]))
            for row, (sample, two) in enumerate(zip(self._heard, halves, strict=True)):
                frames = two[tried].any(axis=1)
                cells = two[tried][frames] * SPEECH
                logs = likelihood(sample.spectra[channels][:, frames])[:-1]
                fit[row] += (logs * cells).sum(axis=(1, 2)) / (2 * cells.sum() + TINY)
        place = {seat: row for row, seat in enumerate(self._samples)}
        pairs = [(place[a], place[b]) for a, b in self._rivals]
        contrasts = [fit[a, a] - fit[a, b] + fit[b, b] - fit[b, a] for a, b in pairs]
        directions = np.array([*(smoothed(first + second) for first, second in sums), room])
        plan = Arrangement(tuple(channels), tuple(map(place.get, self._seats)), directions=directions)
        return self._graded(plan, contrasts, GOOD_DIRECTIONS, POOR_DIRECTIONS)

    def _graded(self, plan: Arrangement, contrasts: list[float], good: float, poor: float) -> Arrangement:
        close = [pair for pair, contrast in zip(self._rivals, contrasts, strict=True) if contrast < good]
        return replace(plan, close=close, works=min(contrasts) >= poor)

    def _faults(self, plan: Arrangement) -> tuple[str, ...]:
        faults = []
        for seat, sample in self._samples.items():
            own = plan.places[seat - 1] if plan.gains is not None and plan.works else None
            if clips(sample, plan.channels if own is None else [plan.channels[own]]):
                faults.append(f"{{{seat}}} is too loud for the microphone. Turn it down a little.")
        # Spare inputs are usual, and so is an array's playback channel. They matter when a seat goes without.
        array = plan.directions is not None and len(plan.channels) >= 4 and plan.works
        if self._width > 1 and (plan.gains is None or not plan.works or len(self._heard) < len(self._seats)):
            dead = [channel for channel in self._dead if not (array and channel == self._width - 1)]
            if self._live and len(self._seats) > 1:
                faults += [f"Channel {channel + 1} is silent. Is its microphone plugged in?" for channel in dead[:2]]
            if self._rivals:
                pairs = list(self._copies.items())[:2]
                faults += [f"Channel {copy + 1} is only a copy of channel {first + 1}." for copy, first in pairs]
        if plan.works or len(plan.close) < len(self._rivals):  # or else moving would not help
            faults += [f"{{{a}}} and {{{b}}} are hard to tell apart. Sit further apart." for a, b in plan.close[:2]]
        return tuple(faults)


def _halves(weights: Powers) -> tuple[Powers, Powers]:
    running = np.cumsum(weights.sum(axis=1))
    first = (running <= running[-1] / 2)[:, None]
    return weights * first, weights * ~first
