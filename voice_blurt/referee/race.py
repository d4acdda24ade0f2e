"""Rules on a race: who was first with the word, and whether they were allowed to be (rules B5 to B7, B17, B18)."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.referee.heard import Heard, Ruling, Verdict

TIE_WINDOW = 0.06  # seconds (rule B7)
FADING = 0.1  # seconds for which a word may go on unnoticed after it seems to have ended


class RaceReferee:
    """The race for one Definition. A word belongs to it if it began at `since` or later.

    `pawns` gives the pawn of each seat that may blurt; without it, every seat may, for itself. With `one_guess` a wrong
    word silences a pawn, and `silenced` are those that are out from the start.
    """

    def __init__(
        self,
        since: float,
        tie_window: float = TIE_WINDOW,
        pawns: Mapping[int, str] | None = None,
        one_guess: bool = False,
        silenced: Collection[str] = (),
    ) -> None:
        self._since, self._tie_window, self._pawns, self._one_guess = since, tie_window, pawns, one_guess
        self.evidence: tuple[Heard, ...] = ()
        self.silenced = dict.fromkeys(silenced, -math.inf)  # by pawn: since when

    def add(self, heard: Heard) -> None:
        if heard.began < self._since:
            return
        self.evidence = tuple(sorted((*self.evidence, heard), key=lambda each: (each.began, each.seat)))
        if self._one_guess and heard.verdict is Verdict.WRONG and (pawn := (self._pawns or {}).get(heard.seat)):
            self.silenced[pawn] = min(heard.began, self.silenced.get(pawn, math.inf))

    @property
    def answered(self) -> bool:
        """Whether the word has been said, by anybody at all."""
        return bool(self._right())

    def ruling(self, settled: float) -> Ruling | None:
        """None until the race is surely over. Every answer that began before `settled` must have been added."""
        right = self._right()
        if self._all_silenced_by(min(settled, right[0].began if right else math.inf)):
            return Ruling((), self.evidence)
        if not right or settled < (closes := right[0].began + self._tie_window):
            return None
        drowned = [
            each for each in self.evidence if each.verdict is Verdict.LIKELY and each.ended > right[0].began - FADING
        ]
        words = self._first_of_each(each for each in right + drowned if each.began <= closes)
        words = tuple(word for word in words if word.seat == ANYBODY) or words  # It may have won or tied: ask (B22).
        return self.timed(Ruling(tuple(sorted(word.seat for word in words)), words=words, spoilt=not words))

    def timed(self, ruling: Ruling) -> Ruling:
        """The same ruling with all that has been heard by now, as the runner-up is often still speaking at first."""
        won = {self._pawn(word) for word in ruling.words}
        later = (each for each in self._right() if won and each.began > ruling.words[0].began)
        behind = self._first_of_each(each for each in later if self._pawn(each) not in won and each.seat != ANYBODY)
        margin = behind[0].began - ruling.words[0].began if behind and len(won) == 1 else None
        return replace(ruling, evidence=self.evidence, margin=margin, behind=behind)

    def _right(self) -> list[Heard]:
        return [heard for heard in self.evidence if heard.verdict is Verdict.RIGHT]

    def _pawn(self, heard: Heard) -> str | None:
        """None for a seat that is not in the race. An unknown voice is in it, until somebody claims the word."""
        itself = f"seat {heard.seat}" if self._pawns is None or heard.seat == ANYBODY else None
        return (self._pawns or {}).get(heard.seat, itself)

    def _first_of_each(self, words: Iterable[Heard]) -> tuple[Heard, ...]:
        """One word for each pawn that was allowed to say it, so that team-mates never tie."""
        first: dict[str, Heard] = {}
        for word in words:
            if (pawn := self._pawn(word)) and word.began <= self.silenced.get(pawn, math.inf):
                first.setdefault(pawn, word)
        return tuple(first.values())

    def _all_silenced_by(self, time: float) -> bool:
        pawns = (self._pawns or {}).values()
        return bool(pawns) and all(self.silenced.get(pawn, math.inf) < time for pawn in pawns)
