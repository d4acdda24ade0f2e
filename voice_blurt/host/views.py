"""What the screens are given. A view holds only what its viewer may see, so no screen can give an answer away."""

from dataclasses import dataclass
from typing import Literal

from voice_blurt.rules.party import PartyChange

Stage = Literal[
    "lobby",  # no game yet: one can be set up on the big screen
    "seating",  # waiting for phones
    "sound check",
    "turn",
    "tie-break",
    "showdown",
    "takeover",
    "bidding",
    "question",  # a claim, a challenge, an appeal or a choice of word: `heading` asks, `options` answer
    "define",
    "choices",
    "vote",
    "reveal",
    "over",
]
Status = Literal["", "out", "reader", "silenced", "asked", "ready"]

# By seat. The first six are far apart, and none is the key of a command, a colour or a number.
PLAYERS_KEYS = "z/f=mwx.d[,;"

# What the laptop's keyboard posts, as `Typed`.
CHECK = "check"  # from ANYBODY, again and again while the key is held that `View.check` names
CLAIM = "me"  # from the seat whose `SeatView.key` was pressed, while the view `takes_claims`


@dataclass(frozen=True)
class PawnView:
    """One pawn on the board."""

    name: str
    colour: str  # red, yellow, blue, green, orange or purple
    square: int  # 0 is Start, and the finish is len(board), which a pawn may pass; in solo, the score


@dataclass(frozen=True)
class SeatView:
    """One player, and what their microphone is hearing."""

    seat: int
    name: str
    colour: str
    status: Status = ""
    level: float = 0.0  # for a meter: 0 to 1
    speaking: bool = False
    heard: str = ""  # only once the ruling is made
    key: str = ""  # of the laptop's keyboard, to claim a word with where the microphone is shared


@dataclass(frozen=True)
class Roster:
    """Who joins or leaves after this turn, and what is open to the next newcomer."""

    waiting: tuple[PartyChange, ...] = ()
    teams: tuple[PawnView, ...] = ()  # to choose from, where no pawn is spare
    levels: tuple[str, ...] = ()  # that a player can be given
    chosen: tuple[tuple[str, str], ...] = ()  # the name and level of each player or newcomer who has one


@dataclass(frozen=True)
class Lane:
    """One seat's part in a close race. Times are seconds from the start of the photo finish."""

    seat: int
    levels: tuple[float, ...]  # evenly spread over the finish, 0 to 1
    began: float
    text: str
    won: bool


@dataclass(frozen=True)
class PhotoFinish:
    """The picture of a close race."""

    seconds: float
    lanes: tuple[Lane, ...]
    margin: float
    words_read: int  # how far into the Definition the host had got


@dataclass(frozen=True)
class Choice:
    """A numbered Bleff definition. All but the text stays empty until its moment in the reveal."""

    text: str
    voters: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()  # "the house" for the host's own bluff
    true: bool = False
    unread: bool = False  # a bluff that fooled nobody, which the host leaves to the screens


@dataclass(frozen=True)
class View:
    """All that the room may see at one moment."""

    game: Literal["", "blurt", "solo", "bleff"] = ""
    stage: Stage = "lobby"
    paused: bool = False
    board: tuple[str, ...] = ()  # each square's colour, "" for plain. Blurt's is a loop, Bleff's a path, solo has none.
    pawns: tuple[PawnView, ...] = ()
    seats: tuple[SeatView, ...] = ()
    heading: str = ""
    die: int | None = None
    definition: str = ""  # as much of it as has been read
    answer: str = ""  # only once the ruling is made
    caption: str = ""  # what the host is saying, or has just said, other than a Definition
    seconds_left: float | None = None
    seconds: float | None = None  # what the countdown began at
    finish: PhotoFinish | None = None
    word: str = ""  # Bleff's
    choices: tuple[Choice, ...] = ()
    check: str = ""  # how an author can read their Bleff definition on the laptop, while one can
    question: str = ""  # a name for what is being asked, never used again: a tap gives it back
    options: tuple[str, ...] = ()  # the answers to the question being asked: say one, or send it as `Typed`
    buttons: tuple[str, ...] = ()  # where the options come and go: all of them, so that each can keep its place
    tally: str = ""  # how many have answered, where several are asked
    commands: tuple[str, ...] = ()  # those that work just now: "pause", "carry on", "repeat", "undo", "i said it", ...
    undo: str = ""  # what "undo" would take back. Its button gives this as the question, so as to take back no other.
    redo: str = ""  # what "put it back" would, likewise
    summary: tuple[tuple[str, str], ...] = ()  # label and value: the scores, or the end of a game
    winner: str = ""
    notice: str = ""  # a problem, or advice
    joining: tuple[str, ...] = ()  # those who join after this turn
    roster: Roster | None = None  # while players can join and leave
    no_room: str = ""  # why nobody else can
    strictness: str = "normal"  # of the referee, for the set-up page to start from
    stage_number: int = 0  # tells a stage from the one before, though both be turns
    caption_said: float = 0.0  # the share of the caption that has been said, for a screen that cannot show it whole
    hint: str = ""  # the latest, until the ruling
    rolls: int = 0  # counts the rolls of the die, to tell one from the last though both be fours
    feats: tuple[tuple[str, str], ...] = ()  # at the end: each player's name, and what they can be proud of
    family: bool = False  # the game that is being played or set up is a family game (rule F15)

    @property
    def results(self) -> tuple[tuple[str, str], ...]:
        """The summary, with each player's feat after their figures."""
        feats = dict(self.feats)
        return tuple((label, f"{value} · {feats[label]}" if label in feats else value) for label, value in self.summary)

    @property
    def takes_claims(self) -> bool:
        """Whether the host is asking whose a right word was. At any other time `CLAIM` could be taken for a guess."""
        return self.stage == "question" and bool(self.answer) and any(p.colour in self.options for p in self.pawns)


@dataclass(frozen=True)
class Reply:
    """The host's answer to what one player last tapped, typed or said."""

    name: str  # tells it from an earlier one in the same words
    text: str
    refused: bool = False


@dataclass(frozen=True)
class News:
    """A ruling, and what it did to one player."""

    headline: str
    detail: str = ""
    tone: Literal["", "good", "bad"] = ""
    name: str = ""  # as a reply's
    fresh: bool = True  # until the game moves on


@dataclass(frozen=True)
class Private:
    """What one seat alone may see, on their phone."""

    prompt: str = ""
    lines: tuple[str, ...] = ()  # the coordinator's card. Where an option is a line's number, it chooses that line.
    draft: str | None = None  # their definition as it was heard; not None while they may type one
    options: tuple[str, ...] = ()
    note: str = ""  # their part in what is going on, or why they have none
    will_send: bool = False  # their unsent text, if the time runs out
    # The display adds the rest, as they outlast a question.
    unsent: str = ""  # what they have typed and not sent
    appeal: str = ""  # the name of a ruling that they may appeal against
    reply: Reply | None = None
    news: News | None = None
