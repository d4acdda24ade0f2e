"""Records who sits where, as the microphones hear it."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from voice_blurt.errors import Mistake
from voice_blurt.hearing import survey
from voice_blurt.hearing.block import ANYBODY, Samples
from voice_blurt.hearing.check_sample import CheckSample
from voice_blurt.hearing.directions import Directions
from voice_blurt.hearing.echo import measure_echo
from voice_blurt.hearing.echo_path import TAPS
from voice_blurt.hearing.frames import BINS, Powers, Spectra
from voice_blurt.hearing.gains import BANDS, Gains
from voice_blurt.hearing.levels import Levels
from voice_blurt.hearing.limiter import VARIANTS
from voice_blurt.hearing.split import Splitter
from voice_blurt.hearing.survey import SoundCheck

__all__ = ["Seating", "SoundCheck", "by_channel", "learn", "one_for_all", "with_echo", "with_newcomer"]

FORMAT = 1
EACH, ARRAY, SHARED = "a microphone each", "an array", "one microphone for all"
_ARRAYS = {"gains": np.float32, "directions": np.complex64, "echo_path": np.float32, "limiter": np.float32}


@dataclass(frozen=True, eq=False)
class Seating:
    """Says which channels are listened to and which place each seat has, with what the sound check measured."""

    setup: str
    channels: tuple[int, ...]  # those that are listened to. With a microphone each, one for each place
    places: tuple[int | None, ...]  # each seat's microphone or direction; None for a seat that was not heard
    faults: tuple[str, ...] = ()  # to be spoken; "{1}" stands for the name of seat 1
    unheard: tuple[int, ...] = ()
    gains: Powers | None = field(default=None, repr=False)  # (channels, BANDS), with a microphone each
    directions: Spectra | None = field(default=None, repr=False)
    echo_path: Samples | None = field(default=None, repr=False)
    limiter: Samples | None = field(default=None, repr=False)
    carried: bool = False  # the microphones are separate devices, such as phones, which get picked up and put down

    @property
    def seats(self) -> int:
        return len(self.places)

    @property
    def shared(self) -> bool:
        return self.setup == SHARED

    @property
    def by_level(self) -> bool:
        """Whether the players are told apart by comparing their microphones' levels."""
        return self.setup == EACH and len(self.channels) > 1

    def channel(self, seat: int) -> int:
        """The best channel for playing that seat back."""
        place = self.places[seat - 1] if self.setup == EACH and seat != ANYBODY else None
        return self.channels[place or 0]

    def seat_at(self, place: int) -> int | None:
        """Team-mates who share a place are heard as the first of them. A place whose player has left is nobody's."""
        if self.shared:
            return ANYBODY
        return self.places.index(place) + 1 if place in self.places else None

    def reordered(self, order: Sequence[int]) -> "Seating":
        """People changed chairs, or some left: new seat k is old seat `order[k - 1]`."""
        unheard = tuple(new for new, old in enumerate(order, 1) if old in self.unheard)
        return replace(self, places=tuple(self.places[seat - 1] for seat in order), faults=(), unheard=unheard)

    def select(self, samples: Samples) -> Samples:
        """A row for each channel that is listened to, or one for all of them where they are shared."""
        rows = np.zeros((len(self.channels), len(samples)), np.float32)
        present = [row for row, channel in enumerate(self.channels) if channel < samples.shape[1]]
        rows[present] = samples[:, [self.channels[row] for row in present]].T
        return rows.mean(axis=0, keepdims=True) if self.shared else rows

    def splitter(self) -> Splitter:
        if self.directions is not None:
            return Directions(self.directions)
        return Levels(1 if self.shared else len(self.channels))

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"format": FORMAT, "setup": self.setup, "carried": self.carried}
        data |= {name: list(getattr(self, name)) for name in ("channels", "places", "faults", "unheard")}
        for name, kind in _ARRAYS.items():
            if (array := getattr(self, name)) is not None:
                data[name] = base64.b64encode(array.astype(kind).tobytes()).decode()
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Seating":
        try:
            newer = data["format"] > FORMAT
            seating = None if newer else cls._read(data)
        except (KeyError, TypeError, ValueError, np.linalg.LinAlgError) as error:
            raise Mistake("the saved sound check is damaged") from error
        if seating is None:
            raise Mistake("the saved sound check was written by a newer Voice Blurt")
        return seating

    @classmethod
    def _read(cls, data: Mapping[str, Any]) -> "Seating":
        setup, count = data["setup"], len(data["channels"])
        shapes = {
            "gains": (count, BANDS),
            "directions": (-1, BINS, count, count),
            "echo_path": (1 if setup == SHARED else count, TAPS),
            "limiter": (VARIANTS,),
        }
        arrays = {name: _array(data[name], kind, shapes[name]) for name, kind in _ARRAYS.items() if name in data}
        if "bleed" in data:
            arrays["gains"] = _gains_from(_array(data["bleed"], np.float32, (count, count)))
        lists: dict[str, Any] = {name: tuple(data[name]) for name in ("channels", "places", "faults", "unheard")}
        seating = cls(setup, **lists, **arrays, carried=data.get("carried") is True)
        places = len(arrays["directions"]) - 1 if setup == ARRAY else count
        valid = (
            setup in (EACH, ARRAY, SHARED)
            and 0 < count <= survey.MOST_CHANNELS
            and ("directions" in arrays) == (setup == ARRAY)
            and ("gains" not in arrays or (setup == EACH and (arrays["gains"] >= 0).all()))
            and all(type(channel) is int and channel >= 0 for channel in seating.channels)
            and all(place is None or (type(place) is int and 0 <= place < places) for place in seating.places)
            and all(type(fault) is str for fault in seating.faults)
            and all(type(seat) is int and 0 < seat <= seating.seats for seat in seating.unheard)
            and all(np.isfinite(array).all() for array in arrays.values())
        )
        if not valid:
            raise ValueError("a value is out of range")
        seating.splitter()
        return seating


def by_channel(channels: Sequence[int], devices: Sequence[str]) -> Seating:
    """No sound check: seat k is at `channels[k - 1]`. The gains and the echo are learnt during play."""
    if max(channels) >= len(devices):
        raise Mistake(f"the players need {max(channels) + 1} microphone channels, and there are only {len(devices)}")
    used = tuple(dict.fromkeys(channels))
    return Seating(EACH, used, tuple(map(used.index, channels)), carried=_are_separate(devices))


def one_for_all(seats: int, devices: Sequence[str]) -> Seating:
    """One microphone for all (rule B22), and solo: everything is heard as seat ANYBODY."""
    return Seating(SHARED, tuple(range(max(len(devices), 1))), (0,) * seats)


def learn(check: SoundCheck) -> Seating:
    """Chooses the set-up that tells these players apart, or else one microphone for all."""
    plan = survey.survey(check)
    setup = EACH if plan.gains is not None else ARRAY if plan.directions is not None else SHARED
    seating = Seating(setup, plan.channels, plan.places, plan.faults, plan.unheard, plan.gains, plan.directions)
    return with_echo(replace(seating, carried=setup == EACH and _are_separate(check.devices)), check.loudspeaker)


def with_echo(seating: Seating, loudspeaker: tuple[Samples, Samples] | None) -> Seating:
    """`loudspeaker` is as in a `SoundCheck`."""
    if loudspeaker is None:
        return seating
    heard, sent = loudspeaker
    length = min(len(heard), len(sent))
    if length < 2 * TAPS or not sent[:length].any():
        return seating
    path, limiter = measure_echo(seating.select(heard[:length]), sent[:length].astype(np.float32))
    return replace(seating, echo_path=path, limiter=limiter)


def with_newcomer(
    seating: Seating,
    channel: int,
    devices: Sequence[str],
    shout: Samples | None = None,
    loudspeaker: tuple[Samples, Samples] | None = None,
) -> Seating:
    """One more seat, at a microphone of its own. What was measured of the others is kept.

    `shout` has all channels while the newcomer spoke, and `loudspeaker` is as in a `SoundCheck`.
    """
    channels = tuple(dict.fromkeys((*seating.channels, channel)))
    row, unheard = channels.index(channel), seating.unheard
    gains, echo_path = _rows(seating.gains, len(channels), BANDS), _rows(seating.echo_path, len(channels), TAPS)
    gains[row] = echo_path[row] = 0  # A channel may have been another phone's.
    joined = replace(seating, channels=channels, places=(*seating.places, row), faults=(), echo_path=echo_path)
    if (theirs := with_echo(by_channel([channel], devices), loudspeaker).echo_path) is not None:
        echo_path[row] = theirs[0]
    if shout is not None:
        sample = CheckSample(joined.select(shout).T)
        (heard := Gains(len(channels), gains)).hear_check(sample, [*range(len(channels))], row)
        gains = heard.measured
        unheard += () if sample.hears[row] else (joined.seats,)
    return replace(joined, unheard=unheard, gains=gains, carried=_are_separate(devices))


def _rows(measured: Samples | Powers | None, rows: int, width: int) -> Samples:
    """With zeros for the channels that have not been measured."""
    known = np.zeros((0, width)) if measured is None else measured
    return np.pad(known, ((0, rows - len(known)), (0, 0))).astype(np.float32)


def _array(text: str, kind: Any, shape: tuple[int, ...]) -> Any:
    return np.frombuffer(base64.b64decode(text, validate=True), kind).reshape(shape)


def _gains_from(bleed: Powers) -> Powers:
    """Older files hold the power at each microphone for each unit at the speaker's. Distances cancel out both ways."""
    if not (bleed > 0).all():
        raise ValueError("a value is out of range")
    return np.repeat(np.exp(np.log(bleed / bleed.T).mean(axis=1, keepdims=True) / 2), BANDS, axis=1)


def _are_separate(devices: Sequence[str]) -> bool:
    return len({*devices}) > 1
