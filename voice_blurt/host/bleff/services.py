"""What a game of Bleff needs besides the loop."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from voice_blurt.judge.judge import Judge
from voice_blurt.referee.dictation import Dictation
from voice_blurt.rules.cards import Word
from voice_blurt.rules.party import Party


@dataclass
class BleffServices:
    """The judge, dictation and the house's bluffs. One worker does the slow work, so that listening never stalls.

    A better judge or dictation may be put in between two rounds, once its model has been fetched.
    """

    worker: Executor
    judge: Judge
    dictation: Dictation | None
    spare_words: Sequence[Word]  # lend their meanings as the house's bluffs
    phones: Callable[[], Collection[str]]  # the names of those who have one

    def has_phone(self, party: Party, pawn: str | None) -> bool:
        """Whether this pawn's player has a screen that only they can see."""
        names = {name.casefold() for name in self.phones()}
        return any(party.player(seat).name.casefold() in names for seat in party.seats(pawn or ""))
