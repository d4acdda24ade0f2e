"""Blurt. All state is in `Blurt`, which asks one question at a time; an event answers it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from voice_blurt.errors import Mistake
from voice_blurt.rules.board import BLURT_BOARDS, BLURT_COLOURS, COLOURS, Board, Length
from voice_blurt.rules.cards import JUNIOR, Definition
from voice_blurt.rules.party import Joined, Left, Party
from voice_blurt.rules.pile import Pile, Replaced, Shuffle, Shuffled

CARD = 4  # Definitions: a top and a bottom on each side
TRIES = 3  # unanswered Definitions before a contest is off (B8)


@dataclass(frozen=True)
class BlurtSettings:
    """What the table agrees before a game of Blurt."""

    board: Length = "long"
    junior: bool = False
    rotate: bool = False  # the Reader is a player
    no_second_chances: bool = False
    blurt_that_word: bool = False
    seconds: float | None = None  # to answer in, once the reading ends; None for the usual
    tie_window: float = 0.06  # seconds
    hints: bool = False  # the first comes unasked (B23)
    take_turns: bool = False  # B24
    first: str | None = None  # the pawn that has the first turn, if not seat 1's
    levels: dict[str, str] = field(default_factory=dict)  # by the player's name, casefolded (B25)
    family: bool = False  # no rude guess is shown


# Questions


@dataclass(frozen=True)
class RollForReader:
    """Asks these pawns to roll for the first Reader (rule B11)."""

    pawns: tuple[str, ...]


@dataclass(frozen=True)
class Roll:
    """Asks for the roll that begins a turn (rule B4)."""


@dataclass(frozen=True)
class Bidding:
    """Asks these pawns how few of the Definition's words they need (rule B19)."""

    pawns: tuple[str, ...]
    words: int


@dataclass(frozen=True)
class Race:
    """Asks who is first with this Definition's word."""

    kind: Literal["turn", "tie-break", "showdown", "takeover"]
    definition: Definition
    pawns: tuple[str, ...]  # who may blurt
    seconds: float
    one_guess: bool = False  # a wrong word silences (B18, B19)
    words: int | None = None  # only so many are read (B19)
    silenced: tuple[str, ...] = ()  # those of `pawns` that have had their one guess
    disclosed: bool = False  # the host has given the word, so it cannot be read again
    unasked_hint: bool = False  # the first comes by itself (B23)


@dataclass(frozen=True)
class Challenge:
    """Asks whether this pawn starts a Takeover, and against which rival (rules B14 and B15)."""

    pawn: str
    rivals: tuple[str, ...]


# Events


@dataclass(frozen=True)
class RolledForReader:
    """Each pawn's roll, in the order that they were asked."""

    rolls: tuple[int, ...]


@dataclass(frozen=True)
class Rolled:
    """The roll that gives the turn its prize and its Definition."""

    die: int


@dataclass(frozen=True)
class Bid:
    """The lowest bid. Nobody bid if there is no pawn."""

    pawn: str | None = None
    words: int = 0


@dataclass(frozen=True)
class Silenced:
    """A wrong word puts this pawn out until the Definition is over (rules B18 and B19)."""

    pawn: str


@dataclass(frozen=True)
class Disclosed:
    """The host gives the word before the ruling, to ask who said it (rule B22)."""


@dataclass(frozen=True)
class Ruled:
    """The pawns that won the race: none, one, or several for a tie."""

    winners: tuple[str, ...] = ()
    spoilt: bool = False  # somebody who may not blurt said it first (B5)
    seat: int | None = None  # who spoke for the winning pawn,
    seconds: float | None = None  # and how long after the reading began
    hints: int = 0  # that had been given (B23)
    passed: bool = False  # B24


@dataclass(frozen=True)
class Timed:
    """The last winner's lead, which is known only once the runner-up has finished speaking."""

    margin: float


@dataclass(frozen=True)
class Challenged:
    """The rival chosen for a Takeover, or None for a pass."""

    rival: str | None = None


@dataclass(frozen=True)
class LevelChosen:
    """A player's level from their next turn on, or "" for none. They may still be waiting to join (rule B25)."""

    name: str
    level: str


Question = Shuffle | RollForReader | Roll | Bidding | Race | Challenge
InRace = Silenced | Disclosed | Ruled | Replaced
Event = Shuffled | RolledForReader | Rolled | Bid | InRace | Timed | Challenged | Joined | Left | LevelChosen


@dataclass(frozen=True)
class Win:
    """A word that was won, kept for the end of the game."""

    answer: str
    ruled: Ruled
    margin: float | None = None


@dataclass(frozen=True)
class Turn:
    """A turn from its roll until its last contest is over."""

    die: int
    bid: Bid | None = None
    challenger: str | None = None  # may start a Takeover
    contest: Literal["showdown", "takeover"] | None = None
    contestants: tuple[str, ...] = ()
    tied: tuple[str, ...] = ()
    unanswered: int = 0
    silenced: tuple[str, ...] = ()
    disclosed: bool = False
    level: str = ""  # of its Definitions, fixed at the roll so that none changes while it is being read (B25)

    def with_new_card(self, bid_stands: bool = False) -> "Turn":
        return replace(self, bid=self.bid if bid_stands else None, silenced=(), disclosed=False)


@dataclass(frozen=True)
class Blurt:
    """A whole game of Blurt at one moment."""

    party: Party
    deck: tuple[Definition, ...] = field(repr=False)
    pile: Pile = field(repr=False)
    settings: BlurtSettings = BlurtSettings()
    turn: Turn | None = None
    due_to_read: str | None = None
    level_for_reader: tuple[str, ...] = ()
    wins: tuple[Win, ...] = ()  # for the end of the game
    due_to_play: str | None = None
    turns_taken: int = 0

    def check(self) -> None:
        """Refuse a game that cannot start."""
        self.party.check(self.colours, len(self.board))
        self.pile.check(len(self.deck))
        if self.settings.rotate and not self.rotating:
            raise Mistake("a rotating Reader needs three or more pawns")

    @property
    def board(self) -> Board:
        return BLURT_BOARDS["short" if self.settings.junior else self.settings.board]

    @property
    def colours(self) -> tuple[str, ...]:
        return COLOURS if self.settings.junior else BLURT_COLOURS

    @property
    def winner(self) -> str | None:
        return next((pawn for pawn, square in self.party.squares.items() if square >= len(self.board)), None)

    @property
    def rotating(self) -> bool:
        return self.settings.rotate and len(self.party.pawns) >= 3

    @property
    def reader(self) -> str | None:
        """The pawn that sits this Definition out, or None where the host reads (rule B11)."""
        if not (self.rotating and self.due_to_read):
            return None
        busy = (self.whose_turn, *(self.turn.contestants if self.turn else ()))
        in_line = (self.due_to_read, *self.party.clockwise(self.due_to_read))
        return next((pawn for pawn in in_line if pawn not in busy), None)

    @property
    def whose_turn(self) -> str | None:
        """The pawn that this Definition is for, or None where there is a race (rule B24)."""
        if not self.settings.take_turns:
            return None
        return self.due_to_play or self.settings.first or self.party.pawns[0]

    @property
    def whose_level(self) -> int | None:
        """The seat whose level this Definition has. The members of a team supply it in rotation (rule B25)."""
        seats = self.party.seats(self.whose_turn or "")
        return seats[self.turns_taken // len(self.party.pawns) % len(seats)] if seats else None

    def level(self, seat: int | None) -> str:
        """Empty for a player who has none of their own."""
        return self.settings.levels.get(self.party.player(seat).name.casefold(), "") if seat else ""

    @property
    def junior_pace(self) -> bool:
        """Whether this Definition is read slowly, with more time and an unasked hint (rules B20, B23 and B25)."""
        return self.settings.junior or (self.turn.level if self.turn else self.level(self.whose_level)) == JUNIOR

    @property
    def question(self) -> Question | None:
        turn, settings = self.turn, self.settings
        if self.winner:
            return None
        if not self.pile.stacks:
            return Shuffle(len(self.deck))
        if self.rotating and not self.due_to_read:
            return RollForReader(self.level_for_reader or self.party.pawns)
        if not turn:
            return Roll()
        if turn.challenger:
            return Challenge(turn.challenger, self._ahead_of(turn.challenger))
        if not self._card:
            return Shuffle(len(self.deck))
        definition = self.deck[self._drawn(turn)]
        pawns = turn.tied or turn.contestants or tuple(pawn for pawn in self.party.pawns if pawn != self.reader)
        seconds = settings.seconds or (15 if self.junior_pace else 10)
        words = len(definition.text.split())
        race = Race("turn", definition, pawns, seconds, settings.no_second_chances, None, turn.silenced, turn.disclosed)
        race = replace(race, unasked_hint=settings.hints or self.junior_pace)
        if self.whose_turn:
            return replace(race, pawns=(self.whose_turn,))
        if turn.contest or turn.tied:
            return replace(race, kind=turn.contest or "tie-break")
        if settings.blurt_that_word and turn.die == 6 and not turn.bid:
            return Bidding(pawns, words)
        if turn.bid and turn.bid.pawn:
            return replace(
                race, pawns=(turn.bid.pawn,), one_guess=True, words=min(turn.bid.words, words), unasked_hint=False
            )
        return race

    def after(self, event: Event) -> "Blurt":
        match self.question, event, self.turn:
            case Shuffle(cards), Shuffled(order), _:
                spent = self._suits_the_turn if self.pile.stacks else lambda place: True
                return replace(self, pile=self.pile.shuffled(order, cards, spent))
            case RollForReader(pawns), RolledForReader(rolls), _ if len(rolls) == len(pawns):
                best = tuple(pawn for pawn, roll in zip(pawns, rolls, strict=True) if roll == max(rolls))
                return replace(self, level_for_reader=best, due_to_read=None if best[1:] else best[0])
            case Roll(), Rolled(die), _ if 1 <= die <= 6:
                return replace(self, turn=Turn(die, level=self.level(self.whose_level)))
            case Roll(), Joined() | Left(), _ if isinstance(event, Left) or event.colour in self.colours:
                party = self.party.after(event)
                reader, player = (self.party.heir(pawn, party) for pawn in (self.due_to_read, self.whose_turn))
                if player and self.turns_taken and (skipped := party.clockwise(player)[-2]) not in self.party.pawns:
                    player = skipped  # The newcomer sits between the pawn that has just played and the next.
                return replace(self, party=party, due_to_read=reader, due_to_play=player)
            case Bidding(pawns, most), Bid(pawn, words), Turn() as turn if not pawn or (
                pawn in pawns and 1 <= words <= most
            ):
                return replace(self, turn=replace(turn, bid=event))
            case Race(pawns=pawns, one_guess=True), Silenced(pawn), Turn() as turn if pawn in pawns:
                return replace(self, turn=replace(turn, silenced=(*turn.silenced, pawn)))
            case Race(), Disclosed(), Turn() as turn:
                return replace(self, turn=replace(turn, disclosed=True))
            case Race(), Replaced(bid_stands), Turn() as turn:
                return replace(self._discard(turn), turn=turn.with_new_card(bid_stands))
            case Race() as race, Ruled() as ruled, Turn() as turn if self._may_win(race, ruled):
                wins = (*self.wins, Win(race.definition.answer, ruled)) if ruled.winners else self.wins
                return replace(self._discard(turn), wins=wins)._ruled(turn.with_new_card(bid_stands=True), ruled)
            case _, Timed(margin), _ if self.wins:
                return replace(self, wins=(*self.wins[:-1], replace(self.wins[-1], margin=margin)))
            case _, LevelChosen(name, level), _ if self.settings.take_turns:
                return self.with_levels(self.settings.levels | {name.casefold(): level})
            case Challenge(), Challenged(None), _:
                return self._next_turn()
            case Challenge(pawn, rivals), Challenged(str(rival)), Turn(die) if rival in rivals:
                return replace(self, turn=Turn(die, contest="takeover", contestants=(pawn, rival)))
        raise Mistake(f"the rules do not allow {event} just now")

    def again(self) -> "Blurt":
        """This game as it is played again after an undo: a bid was for a Definition that is spent."""
        return replace(self, turn=self.turn and replace(self.turn.with_new_card(), level=self.level(self.whose_level)))

    def with_levels(self, levels: Mapping[str, str]) -> "Blurt":
        theirs = {name: level for name, level in levels.items() if level}
        return replace(self, settings=replace(self.settings, levels=theirs))

    def suits(self, level: str) -> Callable[[int], bool]:
        """Tells which places in the deck are dealt at this level. Any will do, if none of its own could be played."""

        def suits(place: int) -> bool:
            return level in (self.deck[place].dealt_to or (level,))

        return suits if any(map(suits, range(len(self.deck)))) else lambda place: True

    def _may_win(self, race: Race, ruled: Ruled) -> bool:
        by_a_winner = ruled.seat is None or ruled.seat in self.party.seats(*ruled.winners)
        return by_a_winner and len(set(ruled.winners) & set(race.pawns)) == len(ruled.winners)

    @property
    def _suits_the_turn(self) -> Callable[[int], bool]:
        return self.suits(self.turn.level if self.turn else "")

    @property
    def _card(self) -> tuple[int, ...]:
        return self.pile.card(CARD, self._suits_the_turn)

    def _drawn(self, turn: Turn) -> int:
        side = self._card[:2]
        return side[0] if turn.die <= 3 else side[-1]  # B4

    def _discard(self, turn: Turn) -> "Blurt":
        return replace(self, pile=self.pile.discard(self._card, self._drawn(turn)))

    def _ruled(self, turn: Turn, ruled: Ruled) -> "Blurt":
        squares = self.party.squares
        match ruled.winners:
            case [_, _, *_]:  # B7
                return replace(self, turn=replace(turn, tied=ruled.winners))
            case [winner] if turn.contest == "showdown":  # B12, B13
                return self._moved(-turn.die, *(pawn for pawn in turn.contestants if pawn != winner))._next_turn()
            case [winner] if turn.contest == "takeover":  # B14
                behind, lead = (squares[pawn] for pawn in turn.contestants)
                places = {pawn: lead if pawn == winner else behind for pawn in turn.contestants}
                return replace(self, party=self.party.placed(places))._next_turn()
            case [winner]:  # B6. B16: no other move lands.
                return self._moved(turn.die, winner)._landed(winner, turn.die)
        contest_goes_on = (turn.contest or turn.tied) and turn.unanswered + 1 < TRIES  # B8
        if contest_goes_on or (self.whose_turn and ruled.spoilt):  # B24
            return replace(self, turn=replace(turn, unanswered=turn.unanswered + 1))
        if turn.bid and turn.bid.pawn and not ruled.spoilt:  # B19
            return self._moved(-turn.die, turn.bid.pawn)._next_turn()
        return self._next_turn()

    def _moved(self, by: int, *pawns: str) -> "Blurt":
        squares = {pawn: min(max(self.party.squares[pawn] + by, 0), len(self.board)) for pawn in pawns}
        return replace(self, party=self.party.placed(squares))

    def _landed(self, pawn: str, die: int) -> "Blurt":
        square = self.party.squares[pawn]
        there = tuple(other for other in self.party.pawns if self.party.squares[other] == square)
        if self.winner or self.settings.junior or self.whose_turn:
            return self._next_turn()
        if len(there) > 1:
            return replace(self, turn=Turn(die, contest="showdown", contestants=there))
        if self.board[square] == pawn and self._ahead_of(pawn):  # B15
            return replace(self, turn=Turn(die, challenger=pawn))
        return self._next_turn()

    def _ahead_of(self, pawn: str) -> tuple[str, ...]:
        return tuple(other for other, square in self.party.squares.items() if square > self.party.squares[pawn])

    def _next_turn(self) -> "Blurt":
        reader, player = (pawn and self.party.clockwise(pawn)[0] for pawn in (self.due_to_read, self.whose_turn))
        return replace(self, turn=None, due_to_read=reader, due_to_play=player, turns_taken=self.turns_taken + 1)
