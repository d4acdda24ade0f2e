"""Keeps track of which phone has which seat, and takes in its sound."""

import struct
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import Samples
from voice_blurt.host.lines.english import sentence
from voice_blurt.host.views import Private, SeatView, View
from voice_blurt.rules.party import LONGEST_NAME, check_new_name
from voice_blurt.screens.web import limits
from voice_blurt.screens.web.credentials import Credentials
from voice_blurt.screens.web.limits import Refused
from voice_blurt.text import plain

# A packet of sound: which recording, its rate, the number of the first sample, and then 16-bit samples.
HEADER = struct.Struct("<III")
USUAL_SAMPLE_RATE = 48_000
GONE = 3.0  # seconds without a packet. A phone without a microphone still sends an empty one every second
NO_CHANNEL = -1
BETWEEN_GAMES = ("lobby", "over")
BEFORE_PLAY = (*BETWEEN_GAMES, "seating")


class PhoneFeed(Protocol):
    """Takes a phone's sound into the room, and ties the phone's clock to the room's."""

    @property
    def first_channel(self) -> int: ...

    @property
    def online(self) -> bool: ...

    def put(self, samples: Samples, number: int | None = None) -> None: ...

    def restart(self, rate: int) -> None: ...


AddFeed = Callable[[str, int], PhoneFeed]


@dataclass
class Shown:
    """Holds what the host last showed. Its thread replaces `now` whole, so a view always goes with its own secrets."""

    now: tuple[View, Mapping[int, Private]] = field(default_factory=lambda: (View(), {}))

    @property
    def view(self) -> View:
        return self.now[0]


@dataclass
class Phone:
    """One phone that has joined: its player's name, its sound, and when it was last heard from."""

    name: str
    feed: PhoneFeed | None
    seen: float = field(default_factory=time.monotonic)
    recording: tuple[int, int] | None = None  # its number and rate, while the microphone is on
    sound: limits.Allowance = field(default_factory=limits.sound)
    taps: limits.Allowance = field(default_factory=limits.taps)

    @property
    def gone(self) -> bool:
        return time.monotonic() - self.seen > GONE

    @property
    def status(self) -> str:
        if self.gone or (self.feed and self.recording and not self.feed.online):
            return "offline"
        return "listening" if self.recording else "typing"

    def hear(self, packet: bytes) -> None:
        self.seen = time.monotonic()
        if not packet or not self.feed:
            self.recording = None
            return
        if len(packet) <= HEADER.size or len(packet) % 2:
            raise Refused(400, "That is not sound.")
        recording, rate, number = HEADER.unpack_from(packet)
        if rate not in limits.RATES:
            raise Refused(400, "That is not a rate that a microphone has.")
        samples = np.frombuffer(packet, "<i2", offset=HEADER.size).astype(np.float32) / np.float32(32768)
        anew = self.recording != (recording, rate)
        self.sound.spend(len(samples) / rate + anew)
        if anew:
            self.recording = (recording, rate)
            self.feed.restart(rate)
        self.feed.put(samples, number)


def seat_of(name: str, view: View) -> SeatView | None:
    return next((seat for seat in view.seats if seat.name.casefold() == name.casefold()), None)


def clean_name(name: object) -> str:
    name = plain(name) if isinstance(name, str) else ""
    if not name or len(name) > LONGEST_NAME:
        raise Refused(400, f"A name has 1 to {LONGEST_NAME} characters.")
    return name


class Phones:
    """Seats the phones, in the server's thread. Only `channels` is read from the host's."""

    def __init__(self, shown: Shown, credentials: Credentials, add_feed: AddFeed | None) -> None:
        self._shown, self._credentials, self._add_feed = shown, credentials, add_feed
        self._phones: dict[str, Phone] = {}  # by name, case folded
        self._spare: dict[str, PhoneFeed] = {}  # by the name that last had it: the room never takes a channel back

    @property
    def channels(self) -> dict[str, int]:
        view = self._shown.view
        return {
            (seat_of(phone.name, view) or phone).name: phone.feed.first_channel if phone.feed else NO_CHANNEL
            for phone in self._phones.copy().values()
        }

    def statuses(self) -> dict[str, str]:
        view = self._shown.view
        return {(seat_of(phone.name, view) or phone).name: phone.status for phone in self._phones.values()}

    def offer(self) -> dict[str, object]:
        view = self._shown.view
        return {
            "seats": [{"name": seat.name, "colour": seat.colour} for seat in view.seats if self._free(seat.name)],
            "any_name": view.stage in BETWEEN_GAMES,
            "microphone": self._add_feed is not None,
        }

    def join(self, name: str) -> str:
        """Seat a new phone, and return its token."""
        view = self._shown.view
        if not self._free(name):
            raise Refused(409, f"{name} already has a phone. If it is lost, free it under Players on the big screen.")
        if view.stage not in BETWEEN_GAMES and not seat_of(name, view):
            raise Refused(409, f"{name} is not in this game. Add the name under Players on the big screen.")
        if not seat_of(name, view) and {*name} & {*",+"}:  # They divide names in --players and --teams.
            raise Refused(400, "A name has no comma or plus.")
        if not seat_of(name, view):
            try:
                check_new_name(name)
            except Mistake as mistake:
                raise Refused(400, sentence(str(mistake))) from mistake
        self.free(name)
        self._seat(name)
        return self._credentials.issue(name)

    def find(self, token: str) -> Phone:
        name = self._credentials.name(token)
        if name is None:
            raise Refused(401, "Take a seat first.")
        return self._phones.get(name.casefold()) or self._seat(name)

    def leave(self, phone: Phone) -> None:
        view = self._shown.view
        if seat_of(phone.name, view) and view.stage not in BEFORE_PLAY:
            raise Refused(409, "A seat is yours until the game ends.")
        self.free(phone.name)

    def free(self, name: str) -> None:
        if phone := self._phones.pop(name.casefold(), None):
            self._credentials.revoke(name)
            if phone.feed:
                self._spare[name.casefold()] = phone.feed

    def _free(self, name: str) -> bool:
        """During a game a locked phone keeps its seat, or a neighbour could take it and read its secrets."""
        phone = self._phones.get(name.casefold())
        return not phone or (phone.gone and self._shown.view.stage in BEFORE_PLAY)

    def _seat(self, name: str) -> Phone:
        if len(self._phones) >= limits.PHONES:
            view = self._shown.view
            idle = [phone for phone in self._phones.values() if not seat_of(phone.name, view)]
            idle = idle if seat_of(name, view) else [phone for phone in idle if phone.gone]
            if not idle:
                raise Refused(409, f"The game is full: it takes {limits.PHONES} phones.")
            self.free(min(idle, key=lambda phone: phone.seen).name)
        phone = self._phones[name.casefold()] = Phone(name, self._feed(name.casefold()))
        return phone

    def _feed(self, key: str) -> PhoneFeed | None:
        made = len(self._phones) + len(self._spare)
        if key in self._spare:
            return self._spare.pop(key)
        if made >= limits.PHONES:
            return self._spare.pop(next(iter(self._spare)))
        return self._add_feed(f"phone {made + 1}", USUAL_SAMPLE_RATE) if self._add_feed else None
