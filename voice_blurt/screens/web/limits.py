"""Limits how much a client may ask of the server. docs/big-screen.md states these limits."""

import time
from dataclasses import dataclass, field

from voice_blurt.rules.party import MOST_PLAYERS

PHONES = MOST_PLAYERS
SCREENS = 4
CONNECTIONS = 128
CONNECTIONS_PER_ADDRESS = 48
CONNECTION_COST = 10  # requests that a new connection counts as, for its handshake
TEXT = 1000  # characters: longer than any definition, so that it is the host who says "too long"
JSON_BYTES = 8 * 1024
SOUND_BYTES = 128 * 1024
RATES = range(8_000, 96_001)  # samples a second that a phone may record at
PATIENCE = 10.0  # seconds to finish a request, to take a message, or to answer a ping
UPLOAD_PATIENCE = 120.0  # seconds to send a deck, whose size has the limit that a deck's file has


class Refused(Exception):
    """A client asked for something that it may not have. `status` is HTTP's, and the message is for its user."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass
class Allowance:
    """Limits how fast something may be done: `burst` at once, and then `per_second` (a token bucket)."""

    per_second: float
    burst: float
    _spent: float = 0.0
    _at: float = field(default_factory=time.monotonic)

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._spent = max(0.0, self._spent - (now - self._at) * self.per_second)
        self._at = now
        return self.burst - self._spent

    def check(self, amount: float = 1, complaint: str = "Too much at once. Wait a moment.") -> None:
        if self.left < amount:
            raise Refused(429, complaint)

    def spend(self, amount: float = 1) -> None:
        self.check(amount)
        self._spent += amount


def requests() -> Allowance:
    """For each address."""
    return Allowance(300, 1200)


def guesses() -> Allowance:
    """Wrong codes, for each address."""
    return Allowance(5 / 60, 5)


def messages() -> Allowance:
    """For each WebSocket. The burst is the backlog after a gap in the Wi-Fi."""
    return Allowance(100, 600)


def taps() -> Allowance:
    """What one phone or screen puts in the host's inbox."""
    return Allowance(3, 12)


def drafts() -> Allowance:
    """Copies of what is being typed, from each seat."""
    return Allowance(6, 20)


def sound() -> Allowance:
    """Seconds of sound, for each phone. Starting a new recording counts as one."""
    return Allowance(1.5, 12)


def joins() -> Allowance:
    """For each address."""
    return Allowance(1, 3 * PHONES)
