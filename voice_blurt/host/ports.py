"""What the host needs of the machine. `audio`, `speech` and `screens` supply these, and `app` wires them together."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from voice_blurt.hearing.block import Block, Samples
from voice_blurt.host.views import Private, View
from voice_blurt.rules.blurt import LevelChosen
from voice_blurt.rules.party import PartyChange


@dataclass(frozen=True)
class Typed:
    """Words that were typed, keyed or tapped. They count as if that seat had said them.

    From ANYBODY they come from the host's keyboard or screen, and stand for whoever is being asked.
    """

    seat: int
    text: str
    from_phone: bool = False  # then they are never one of the host's controls
    question: str = ""  # the name of the one that they answer; with none, whichever is being asked
    button: bool = False  # a phone's: then they are no guess, even where the answer is "hint" or "pass"


@dataclass(frozen=True)
class Unsent:
    """What a phone's player has typed so far, in answer to the question of this name."""

    seat: int
    text: str
    question: str


@dataclass(frozen=True)
class Arrival:
    """A guest asks, on their own phone, to join the game that is being played, or takes that back."""

    name: str
    withdrawn: bool = False


@dataclass(frozen=True)
class Change:
    """The big screen asks for a join or a leave, or takes it back. The name is whole: no part of it is a colour."""

    wanted: PartyChange
    withdrawn: bool = False


@dataclass(frozen=True)
class Start:
    """A whole game, in one message. `options` holds command-line options by name, as in {"board": "short"}."""

    game: str
    players: tuple[str, ...]
    options: Mapping[str, str | bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Begin:
    """The big screen asks for a game, or for the set-up page again with the devices that it now names."""

    which: Literal["new", "unfinished", "rematch", "set-up"]
    saved: str = ""  # which unfinished game, if not the last


@dataclass(frozen=True)
class EndGame:
    """The big screen leaves the game, which stays saved, for the set-up page."""


@dataclass(frozen=True)
class Problem:
    """Something has gone wrong, and the table should know."""

    message: str


@dataclass(frozen=True)
class Advice:
    """Something is worth knowing, though nothing is wrong."""

    message: str


@dataclass(frozen=True)
class EndOfInput:
    """Nothing more will be typed."""


Message = Typed | Unsent | Arrival | Change | LevelChosen | Start | Begin | EndGame | Problem | Advice | EndOfInput
Post = Callable[[Message], None]  # puts a message in the host's inbox, from any thread, without blocking


class Room(Protocol):
    """The clock, and the sound that comes with it."""

    def read(self) -> Block:
        """Wait for the next block of 20 ms or less. Blocks keep coming, marked `lost`, while a device is away."""

    @property
    def trouble(self) -> str | None:
        """Why nobody can play just now, as in "The microphone USB Audio is unplugged"."""

    @property
    def devices(self) -> tuple[str, ...]:
        """For each channel, the name of the device that it is on."""


@dataclass(frozen=True)
class Line:
    """Something for the host to say."""

    seconds: float
    word_starts: tuple[float, ...]  # one for each of `text.split()`
    sound: Samples | None = None  # None where captions stand in for the voice


class Voice(Protocol):
    """Turns text into a `Line`."""

    rate: int  # words a minute, for the lines that follow

    def render(self, *sentences: str) -> list[Future[Line]]:
        """In this order, before anything else. Never fails: what cannot be spoken comes back without sound."""

    def prepare(self, *sentences: str) -> None:
        """Render these when there is nothing else to do, as they will soon be asked for."""


class Loudspeaker(Protocol):
    """Plays the host's voice and sounds."""

    def play(self, sound: Samples, lowerable: bool = False) -> None:
        """Start at once, over whatever is playing."""

    def lower(self, gain: float) -> None:
        """From now on, play the lowerable sounds at this gain. 1 brings them back."""

    def hush(self) -> None:
        """Stop everything, mid-word."""


class Screen(Protocol):
    """Shows the game to people, or reports it to a program."""

    def show(self, view: View, private: Mapping[int, Private]) -> None:
        """Called whenever the view changes, up to 20 times a second. Must not block. `private` is by seat."""

    def tell(self, event: Mapping[str, Any]) -> None:
        """One of the events in docs/commands.md."""
