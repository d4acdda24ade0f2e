"""Bleff. All state is in `Bleff`, which asks one question at a time; an event answers it."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from voice_blurt.errors import Mistake
from voice_blurt.rules.board import BLEFF_BOARDS, COLOURS, Board, Length
from voice_blurt.rules.cards import Word
from voice_blurt.rules.party import Joined, Left, Party
from voice_blurt.rules.pile import Pile, Replaced, Shuffle, Shuffled

CARD = 5  # words
FEWEST_CHOICES = 4  # to vote between (rule F6)
LONGEST_DEFINITION = 200  # characters


def alike(definition: str) -> str:
    """The text without the capitals and punctuation that would tell the card from a player (rule F6)."""
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", definition.lower().replace("\u2019", "'")))


@dataclass(frozen=True)
class BleffSettings:
    """What the table agrees before a game of Bleff."""

    board: Length = "long"
    exactness: Literal["loose", "fair", "strict"] = "fair"
    rotate: bool = False  # the coordinator is a player
    seconds: float = 90
    family: bool = False  # no swear words or slurs (rule F15)


# Questions


@dataclass(frozen=True)
class Pick:
    """Asks which of this card's words is played (rule F4)."""

    card: tuple[Word, ...]


@dataclass(frozen=True)
class Define:
    """Asks these pawns for their definitions of the word (rule F5)."""

    word: Word
    pawns: tuple[str, ...]


@dataclass(frozen=True)
class Deal:
    """Asks for the order in which the definitions are read (rule F6)."""

    definitions: tuple[str, ...]  # the truth and the bluffs, to be shuffled
    house: int  # how many bluffs of its own the host must add


@dataclass(frozen=True)
class Vote:
    """Asks this pawn which definition is the true one (rule F7)."""

    pawn: str


@dataclass(frozen=True)
class Reveal:
    """Asks for the round to be revealed, and for any appeals (rule F14)."""

    cancelled: bool


# Events


@dataclass(frozen=True)
class Picked:
    """The word chosen, by its number on the card."""

    number: int


@dataclass(frozen=True)
class Defined:
    """One pawn's definition, in place of any that it gave before."""

    pawn: str
    text: str  # empty takes a definition back


@dataclass(frozen=True)
class Lent:
    """This word's meaning serves as a bluff of the house's, so the word leaves the pile (rule F6)."""

    word: str
    bluff: str = ""  # as it is read out


@dataclass(frozen=True)
class Judged:
    """Ends the giving of definitions, and says whose are correct (rules F11 and F12)."""

    correct: tuple[str, ...] = ()
    doubtful: tuple[str, ...] = ()  # bluffs for now, put to the table after the votes (F14)


@dataclass(frozen=True)
class Dealt:
    """The definitions to vote between, the house's among them. The first is number 1."""

    choices: tuple[str, ...]


@dataclass(frozen=True)
class Voted:
    """The number that the pawn who was asked votes for."""

    number: int | None  # None abstains


@dataclass(frozen=True)
class Unvoted:
    """The last vote is taken back (rule F14)."""


@dataclass(frozen=True)
class Appealed:
    """The table has had its say on this pawn's definition, which is now correct or not (rule F14)."""

    pawn: str
    correct: bool


@dataclass(frozen=True)
class Scored:
    """Ends the round, and moves the pawns."""

    correct: tuple[str, ...] = ()  # after every appeal


Question = Shuffle | Pick | Define | Deal | Vote | Reveal
RoundEvent = Picked | Defined | Lent | Judged | Dealt | Voted | Unvoted | Appealed | Scored
Event = RoundEvent | Shuffled | Replaced | Joined | Left


@dataclass(frozen=True)
class Award:
    """Some points, and what they are for."""

    pawn: str
    points: int
    why: Literal["knew", "found", "fooled", "unfound"]
    voter: str = ""  # who was fooled


@dataclass(frozen=True)
class Round:
    """One word, and all that has been given, voted and appealed for it."""

    word: Word
    given: dict[str, str] = field(default_factory=dict)  # by pawn, written alike
    judged: Judged | None = None
    choices: tuple[str, ...] = ()
    votes: dict[str, int | None] = field(default_factory=dict)  # by pawn, in the order cast
    appeals: dict[str, bool] = field(default_factory=dict)  # by definition: whether the table left it correct
    lent: tuple[str, ...] = ()  # the bluffs that the house wrote, for itself or for a player

    @property
    def truth(self) -> str:
        return alike(self.word.meaning)

    @property
    def set_aside(self) -> tuple[str, ...]:
        return self.judged.correct if self.judged else ()

    @property
    def doubtful(self) -> tuple[str, ...]:
        """Whose definitions the host was unsure of, whatever the table has said since."""
        return self.judged.doubtful if self.judged else ()

    @property
    def correct(self) -> tuple[str, ...]:
        """Whose definitions count as correct, after the appeals so far."""
        return tuple(pawn for pawn, text in self.given.items() if self.appeals.get(text, pawn in self.set_aside))

    @property
    def cancelled(self) -> bool:
        return len(self.set_aside) > 1  # F12

    def authors(self, *definitions: str) -> tuple[str, ...]:
        return tuple(pawn for pawn, text in self.given.items() if text in definitions)

    def invented(self, pawn: str) -> bool:
        """Whether this pawn's definition is plainly false, and their own work."""
        return pawn in self.given and pawn not in (*self.correct, *self.doubtful) and self.given[pawn] not in self.lent

    def voters(self, definition: str) -> tuple[str, ...]:
        return tuple(pawn for pawn, number in self.votes.items() if number and self.choices[number - 1] == definition)

    def awards(self, correct: tuple[str, ...], coordinator: str | None) -> list[Award]:
        awards = [Award(pawn, 3, "knew") for pawn in dict.fromkeys(correct)]  # F11, F12, F14
        truths = {self.truth, *(self.given[pawn] for pawn in correct)}
        for choice in self.choices:
            for voter in self.voters(choice):
                if voter in correct:  # F14: upheld late, so the vote is void
                    continue
                if choice in truths:
                    awards.append(Award(voter, 2, "found"))  # F9
                else:
                    awards += (
                        Award(author, 1, "fooled", voter) for author in self.authors(choice) if author != voter
                    )  # F8
        if coordinator and not self.cancelled and not any(award.why == "found" for award in awards):
            awards.append(Award(coordinator, 3, "unfound"))  # F10
        return awards


@dataclass(frozen=True)
class Bleff:
    """A whole game of Bleff at one moment."""

    party: Party
    deck: tuple[Word, ...] = field(repr=False)
    pile: Pile = field(repr=False)
    settings: BleffSettings = BleffSettings()
    round: Round | None = None
    lead: str | None = None  # coordinates, or else votes first; None until it has passed on from seat 1

    def check(self) -> None:
        """Refuse a game that cannot start."""
        self.party.check(COLOURS, len(self.board))
        self.pile.check(len(self.deck))
        if len(self.party.pawns) < len(self.party.everyone):
            raise Mistake("Bleff has no teams: each player needs a colour of their own")
        if self.settings.rotate and not self.coordinator:
            raise Mistake("a rotating coordinator needs three or more players")

    @property
    def board(self) -> Board:
        return BLEFF_BOARDS[self.settings.board]

    @property
    def colours(self) -> tuple[str, ...]:
        return COLOURS

    @property
    def winner(self) -> str | None:
        (leader, farthest), (_, second) = Counter(self.party.squares).most_common(2)
        return leader if farthest >= len(self.board) and farthest > second else None  # F13

    @property
    def coordinator(self) -> str | None:
        return self._lead if self.settings.rotate and len(self.party.pawns) >= 3 else None

    @property
    def question(self) -> Question | None:
        round = self.round
        if not round:
            if self.winner:
                return None
            return Pick(tuple(self.deck[at] for at in self._card)) if self.pile.stacks else Shuffle(len(self.deck))
        if not round.judged:
            return Define(round.word, self._players)
        if round.cancelled:
            return Reveal(cancelled=True)
        if not round.choices:
            bluffs = (text for pawn, text in round.given.items() if pawn not in round.set_aside)
            definitions = tuple(sorted({round.truth, *bluffs}))
            return Deal(definitions, max(0, FEWEST_CHOICES - len(definitions)))
        to_vote = [pawn for pawn in self._players if pawn not in (*round.set_aside, *round.votes)]
        return Vote(to_vote[0]) if to_vote else Reveal(cancelled=False)

    def after(self, event: Event) -> "Bleff":
        match self.question, event, self.round:
            case Shuffle(cards), Shuffled(order), _:
                return replace(self, pile=self.pile.shuffled(order, cards))
            case Pick(), Joined() | Left(), _ if isinstance(event, Left) or event.colour in self._spare:
                party = self.party.after(event)
                return replace(self, party=party, lead=self.party.heir(self._lead, party))
            case Pick(), Replaced(), _:
                return replace(self, pile=self.pile.discard(self._card, *self._card))
            case Pick(card), Picked(number), _ if 1 <= number <= len(card):
                # A coordinator has seen the other four, so they are spent too.
                read = (*(self._card if self.coordinator else ()), self._card[number - 1])
                return replace(self, pile=self.pile.discard(self._card, *read), round=Round(card[number - 1]))
            case Define(_, pawns), Defined(pawn, text), Round() as round if pawn in pawns:
                given = {**round.given, pawn: alike(text)}
                return replace(self, round=replace(round, given={pawn: text for pawn, text in given.items() if text}))
            case Define() | Deal(), Lent(word, bluff), Round() as round:
                stacks = ([at for at in stack if self.deck[at].word != word] for stack in self.pile.stacks)
                pile = replace(self.pile, stacks=Pile.of(*stacks).stacks)
                return replace(self, pile=pile, round=replace(round, lent=(*round.lent, bluff)))
            case Define(), Judged(correct, doubtful), Round() as round if {*correct, *doubtful} <= {*round.given}:
                correct = round.authors(*map(alike, round.word.senses), *(round.given[pawn] for pawn in correct))
                return replace(self, round=replace(round, judged=Judged(correct, doubtful)))
            case Deal(definitions), Dealt(choices), Round() as round if {*definitions} <= {*choices}:
                return replace(self, round=replace(round, choices=tuple(dict.fromkeys(choices))))
            case Vote(pawn), Voted(number), Round() as round if number in (None, *range(1, len(round.choices) + 1)):
                return replace(self, round=replace(round, votes={**round.votes, pawn: number}))
            case Vote(), Unvoted(), Round() as round if round.votes:
                return replace(self, round=replace(round, votes=dict([*round.votes.items()][:-1])))
            case Reveal(), Appealed(pawn, right), Round() as round if pawn in round.given:
                return replace(self, round=replace(round, appeals={**round.appeals, round.given[pawn]: right}))
            case Reveal(cancelled), Scored(correct), Round() as round if {*correct} <= {*round.given}:
                party = self.party
                for award in round.awards(correct, self.coordinator):
                    party = party.placed({award.pawn: party.squares[award.pawn] + award.points})
                lead = self._lead if cancelled else self.party.clockwise(self._lead)[0]
                return replace(self, party=party, round=None, lead=lead)
        raise Mistake(f"the rules do not allow {type(event).__name__} just now")

    def again(self) -> "Bleff":
        """This game as it is played again after an undo, which draws a new word (rule F14)."""
        return replace(self, round=None)

    @property
    def _lead(self) -> str:
        return self.lead or self.party.pawns[0]

    @property
    def _spare(self) -> set[str]:
        return {*COLOURS} - {*self.party.pawns}

    @property
    def _card(self) -> tuple[int, ...]:
        return self.pile.card(CARD)

    @property
    def _players(self) -> tuple[str, ...]:
        """Those who define and vote, in the order of voting (F7)."""
        others = self.party.clockwise(self._lead)[:-1]
        return others if self.coordinator else (self._lead, *others)
