"""What the host asks the referee to listen for, and what comes back. Times are seconds on the room's clock."""

from dataclasses import dataclass, field
from enum import Enum

from voice_blurt.hearing.block import Samples
from voice_blurt.referee.answers import with_verbs
from voice_blurt.referee.grounds import Grounds
from voice_blurt.rules.cards import Definition

Voiceprint = Samples  # numbers that are alike for one person's words


@dataclass(frozen=True)
class Wanted:
    """What the referee is to listen for."""

    answers: tuple[str, ...] = ()  # count anywhere in a sentence, and always come before a phrase
    phrases: tuple[str, ...] = ()  # commands, colours and numbers: count only when said on their own
    sentences: bool = False  # dictation: a pause for breath ends nothing, and each `Heard` keeps its sound
    claims: tuple[str, ...] = ()  # those of the phrases that claim a word, once it has been said (rule B22)
    by_voice: tuple[str, ...] = ()  # those of the claims that name nobody, such as "me"
    say: str = ""  # the first answer spelled as it sounds, in case the recogniser does not know it

    @classmethod
    def of(cls, card: Definition, phrases: tuple[str, ...] = ()) -> "Wanted":
        return cls(with_verbs(card.answers, card.text), phrases, say=card.say)


class Verdict(Enum):
    """How near some words came to the answer."""

    RIGHT = "right"
    LIKELY = "likely"  # not clear enough to win alone, but enough to tie with a right word that drowned it
    WRONG = "wrong"  # surely a guess, and surely not the answer (B18)
    UNSURE = "unsure"  # a cough, a laugh, "um", a phrase, or speech that could be anything


@dataclass(frozen=True)
class Heard:
    """One thing that one seat said or typed."""

    seat: int
    began: float  # where the answer itself began, if the verdict is for it
    ended: float
    text: str
    verdict: Verdict = Verdict.UNSURE
    phrase: str | None = None  # which of the wanted phrases it was
    sound: Samples | None = field(default=None, repr=False, compare=False)  # this voice, apart from the others
    typed: bool = False  # or keyed, or tapped: it cannot have been misheard
    voiceprint: Voiceprint | None = field(default=None, repr=False, compare=False)  # where it is fit to learn from
    sounded_like: str = field(default="", compare=False)  # the best guess at a spoken word that was not the answer
    grounds: Grounds | None = field(default=None, repr=False, compare=False)  # none for typed words, or for dictation


@dataclass(frozen=True)
class Ruling:
    """How a race came out. Nothing later works any of this out again."""

    winners: tuple[int, ...]  # seats: none for nobody, several for a tie
    evidence: tuple[Heard, ...] = ()  # all that was heard, in the order that it began
    margin: float | None = None  # the winner's lead over the runner-up, in seconds
    words: tuple[Heard, ...] = ()  # each winner's word; the one that decided the race is first
    behind: tuple[Heard, ...] = ()  # each runner-up's, in order
    spoilt: bool = False  # the word came first from somebody who may not blurt (rule B5)
