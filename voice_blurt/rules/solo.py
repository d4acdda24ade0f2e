"""Solo practice: one player answers as many Definitions as the clock allows (rule B21)."""

from dataclasses import dataclass, field, replace

from voice_blurt.errors import Mistake
from voice_blurt.rules.board import COLOURS, Board
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.party import Party
from voice_blurt.rules.pile import Pile, Replaced, Shuffle, Shuffled

UNTIMED_RUN = 20  # Definitions


@dataclass(frozen=True)
class SoloSettings:
    """How long a solo run is, at what pace, and on which cards."""

    seconds: float | None = 60  # None: untimed
    junior: bool = False
    hints: bool = False
    deck: str = ""  # its name. With the next two, it says where the run's cards came from.
    topic: str = ""
    level: str = ""
    family: bool = False  # no rude guess is shown

    @property
    def hinted(self) -> bool:
        """Whether the first hint comes by itself (rule B23)."""
        return self.hints or self.junior


@dataclass(frozen=True)
class Attempt:
    """Asks the player for this Definition's word."""

    definition: Definition
    seconds: float  # to answer in, once the reading ends
    left: float | None  # on the clock


@dataclass(frozen=True)
class Attempted:
    """How one Definition went."""

    right: bool
    seconds: float  # taken off the clock
    reaction: float = 0  # from the start of the reading to the start of the right word
    cut_off: bool = False  # by a quit, or by the clock before the reading ended, so the word was not missed
    skipped: bool = False
    hints: int = 0
    wrong_words: int = 0
    on_trust: bool = False  # right because the player says that they said it

    @property
    def timed(self) -> bool:
        """Whether it has a `reaction`."""
        return self.right and not self.on_trust


@dataclass(frozen=True)
class Trusted:
    """The player says that they said the last word, and with nobody else to ask, it is theirs."""


Question = Shuffle | Attempt
Event = Shuffled | Attempted | Trusted | Replaced


@dataclass(frozen=True)
class Solo:
    """A whole solo run at one moment."""

    party: Party  # of one, whose square is the score
    deck: tuple[Definition, ...] = field(repr=False)
    pile: Pile = field(repr=False)
    settings: SoloSettings = SoloSettings()
    attempts: tuple[tuple[Definition, Attempted], ...] = ()

    def check(self) -> None:
        self.party.check(COLOURS, finish=1, least=1)
        self.pile.check(len(self.deck))
        if len(self.party.players) > 1:
            raise Mistake("solo is for one player")

    @property
    def board(self) -> Board:
        return ()

    @property
    def score(self) -> int:
        return sum(attempt.right for _, attempt in self.attempts)

    @property
    def left(self) -> float | None:
        seconds = self.settings.seconds
        return seconds and max(0, round(seconds - sum(attempt.seconds for _, attempt in self.attempts), 2))

    @property
    def winner(self) -> str | None:
        over = len(self.attempts) >= UNTIMED_RUN if self.left is None else not self.left
        return self.party.pawns[0] if over else None

    @property
    def question(self) -> Question | None:
        if self.winner:
            return None
        if not self.pile.stacks:
            return Shuffle(len(self.deck))
        seconds = 30 if self.left is None else 15 if self.settings.junior else 10
        return Attempt(self.deck[self.pile.card(1)[0]], seconds, self.left)

    def after(self, event: Event) -> "Solo":
        match self.question, event:
            case Shuffle(cards), Shuffled(order):
                return replace(self, pile=self.pile.shuffled(order, cards))
            case Attempt(), Replaced():
                return replace(self, pile=self.pile.discard(self.pile.card(1), *self.pile.card(1)))
            case Attempt(definition), Attempted(seconds=seconds) if seconds >= 0:
                return self.after(Replaced())._with(*self.attempts, (definition, event))
            case _, Trusted() if self.attempts and not self.attempts[-1][1].right:
                *earlier, (definition, missed) = self.attempts
                trusted = replace(missed, right=True, on_trust=True, cut_off=False, skipped=False)
                return self._with(*earlier, (definition, trusted))
        raise Mistake(f"the rules do not allow {event} just now")

    def again(self) -> "Solo":
        return self

    def _with(self, *attempts: tuple[Definition, Attempted]) -> "Solo":
        game = replace(self, attempts=attempts)
        return replace(game, party=self.party.placed({self.party.pawns[0]: game.score}))
