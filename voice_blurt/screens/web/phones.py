"""Keeps track of which phone has which seat, and takes in its sound."""

import itertools
import math
import struct
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import Samples
from voice_blurt.host.lines.english import sentence
from voice_blurt.host.ports import Arrival, Post
from voice_blurt.host.views import Private, SeatView, View
from voice_blurt.rules.party import LONGEST_NAME, check_new_name
from voice_blurt.rules.swearing import is_rude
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

NOT_FOR_A_FAMILY = "In a family game, that name has to be added on the big screen. Or choose another."
TAKEN = (
    "{name} is here already. Choose another name, or add an initial. "
    "If that is you, ask for your seat to be freed under Players on the big screen."
)
FULL = f"The game is full: it takes {limits.PHONES} phones. A seat can be freed under Players on the big screen."
# Why a phone has no seat any more.
FREED = "The big screen freed {name}'s seat."
GIVEN_UP = "You are no longer {name}."
NAME_REUSED = "Another phone has joined as {name} since you last played."
CROWDED_OUT = f"The game takes {limits.PHONES} phones, and a player needed this one's place."
UNKNOWN = "The game does not know this phone. Take a seat first."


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
    awaited: bool = False  # it had this seat before the program was restarted, and has not come back yet
    handset: int = field(default_factory=itertools.count().__next__)  # tells it from the last phone in its seat

    @property
    def gone(self) -> bool:
        return time.monotonic() - self.seen > GONE

    @property
    def status(self) -> str:
        return "offline" if self.gone else "listening" if self.recording else "typing"

    @property
    def stalled(self) -> bool:
        """Its sound is too late for the room just now, which a hiccup in the Wi-Fi is enough for."""
        return bool(self.feed and self.recording and not self.feed.online)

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


def _check_new(name: str, view: View) -> None:
    if view.family and is_rude(name) and not _is_joining(name, view):  # A real name can be given at the laptop.
        raise Refused(400, NOT_FOR_A_FAMILY)
    if {*name} & {*",+"}:  # They divide names in --players and --teams.
        raise Refused(400, "A name has no comma or plus.")
    try:
        check_new_name(name)
    except Mistake as mistake:
        raise Refused(400, sentence(str(mistake))) from mistake


def _is_joining(name: str, view: View) -> bool:
    return name.casefold() in map(str.casefold, view.joining)


def _is_late(name: str, view: View) -> bool:
    """Whether a game is being played without them, which they have yet to ask to join."""
    return not (view.stage in BETWEEN_GAMES or seat_of(name, view) or _is_joining(name, view))


class Phones:
    """Seats the phones, in the server's thread. The host's only reads `channels`, `statuses` and `handsets`.

    A seat is its token's, asleep or awake and across restarts, or a neighbour could take it and read its secrets.
    A token from another day holds nothing until it comes back, unless it is that of a `resumed` game's player.
    """

    def __init__(
        self, shown: Shown, post: Post, credentials: Credentials, add_feed: AddFeed | None, resumed: Collection[str]
    ) -> None:
        self._shown, self._post, self._credentials, self._add_feed = shown, post, credentials, add_feed
        self._resumed = {name.casefold() for name in resumed}
        self._phones = {  # by name, case folded
            name.casefold(): Phone(name, None, seen=-math.inf, awaited=True)
            for name in credentials.of_this_evening(resumed)
        }
        self._spare: dict[str, PhoneFeed] = {}  # by the name that last had it: the room never takes a channel back
        self._feeds = 0
        self.left: set[str] = set()  # names that lost their phones between two games, for the set-up page to drop

    @property
    def channels(self) -> dict[str, int]:
        phones = self._by_name().items()
        return {name: one.feed.first_channel if one.feed else NO_CHANNEL for name, one in phones if not one.awaited}

    def statuses(self) -> dict[str, str]:
        return {name: phone.status for name, phone in self._by_name().items()}

    def handsets(self) -> dict[str, int]:
        return {name: phone.handset for name, phone in self._by_name().items()}

    def stalled(self) -> list[str]:
        return [name for name, phone in self._by_name().items() if phone.stalled]

    def offer(self) -> dict[str, object]:
        """What a phone with no seat can choose from."""
        view = self._shown.view
        free = [seat for seat in view.seats if seat.name.casefold() not in self._phones]
        no_room = FULL if len(self._phones) >= limits.PHONES else "" if view.stage in BETWEEN_GAMES else view.no_room
        return {
            "seats": [{"name": seat.name, "colour": seat.colour} for seat in free],
            "expected": [name for name in view.joining if name.casefold() not in self._phones],
            "any_name": not no_room,
            "no_room": no_room,
            "playing": view.stage not in BETWEEN_GAMES,
            "microphone": self._add_feed is not None,
        }

    def standing(self, phone: Phone) -> dict[str, object]:
        """What a phone is told of its place at the table."""
        view = self._shown.view
        late = _is_late(phone.name, view)
        return {
            "joining": _is_joining(phone.name, view),
            "late": late,
            "no_room": view.no_room if late else "",
            "may_leave": self._may_leave(phone),
        }

    def join(self, name: str) -> str:
        """Seat a new phone, and return its token. During a game, a new name joins after the turn."""
        view = self._shown.view
        if holder := self._phones.get(name.casefold()):
            raise Refused(409, TAKEN.format(name=holder.name))
        if not seat_of(name, view):
            _check_new(name, view)
        if _is_late(name, view) and view.no_room:
            raise Refused(409, view.no_room)
        if not (phone := self._place(name)):
            raise Refused(409, FULL)
        self._credentials.revoke(name, NAME_REUSED.format(name=name))
        self.enter(phone)
        return self._credentials.issue(name)

    def enter(self, phone: Phone) -> None:
        """Ask the host to let it into the game that is being played."""
        if _is_late(phone.name, self._shown.view):
            self._post(Arrival(phone.name))

    def honours(self, token: str) -> bool:
        return self._credentials.name(token) is not None

    def find(self, token: str) -> Phone:
        if (name := self._credentials.name(token)) is None:
            raise Refused(401, self._credentials.why_lost(token) or UNKNOWN)
        if not (phone := self._phones.get(name.casefold()) or self._place(name)):
            self._credentials.revoke(name, FULL)
            raise Refused(401, FULL)
        if phone.awaited:
            phone.feed, phone.seen = self._feed(name.casefold()), time.monotonic()
            phone.awaited = False  # last, for the host's thread
        self._credentials.note_seen(token)
        return phone

    def leave(self, phone: Phone) -> None:
        if not self._may_leave(phone):
            raise Refused(409, "A seat is yours until the game ends.")
        self.free(phone.name, GIVEN_UP)

    def free(self, name: str, why: str = FREED) -> None:
        view = self._shown.view
        if not (phone := self._phones.pop(name.casefold(), None)):
            return
        self._credentials.revoke(name, why.format(name=phone.name))
        if phone.feed:
            self._spare[name.casefold()] = phone.feed
        if view.stage in BETWEEN_GAMES:
            self.left.add((seat_of(name, view) or phone).name)
        elif not seat_of(name, view):
            self._post(Arrival(phone.name, withdrawn=True))

    def _by_name(self) -> dict[str, Phone]:
        """The names are spelt as the game has them."""
        view = self._shown.view
        return {(seat_of(phone.name, view) or phone).name: phone for phone in self._phones.copy().values()}

    def _may_leave(self, phone: Phone) -> bool:
        """Only a seat in a game that has begun is binding."""
        view = self._shown.view
        unbegun = view.stage == "seating" and phone.name.casefold() not in self._resumed
        return view.stage in BETWEEN_GAMES or unbegun or not seat_of(phone.name, view)

    def _place(self, name: str) -> Phone | None:
        """One of the twelve places, if there is any. A player comes before a phone that is in no game."""
        view = self._shown.view
        if len(self._phones) >= limits.PHONES:
            idle = [
                one for one in self._phones.values() if not (seat_of(one.name, view) or _is_joining(one.name, view))
            ]
            if not (idle and seat_of(name, view)):
                return None
            self.free(min(idle, key=lambda phone: phone.seen).name, CROWDED_OUT)
        self.left = {other for other in self.left if other.casefold() != name.casefold()}
        phone = self._phones[name.casefold()] = Phone(name, self._feed(name.casefold()))
        return phone

    def _feed(self, key: str) -> PhoneFeed | None:
        if key in self._spare:
            return self._spare.pop(key)
        if self._feeds >= limits.PHONES:
            return self._spare.pop(next(iter(self._spare)))
        if not self._add_feed:
            return None
        self._feeds += 1
        return self._add_feed(f"phone {self._feeds}", USUAL_SAMPLE_RATE)
