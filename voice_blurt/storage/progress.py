"""One player's solo results, and what they add up to."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import date

from voice_blurt.rules.learning import Learning, after_attempt
from voice_blurt.rules.solo import Attempted, SoloSettings
from voice_blurt.text import plain


@dataclass(frozen=True)
class RunKind:
    """All that makes one run easier than another. Scores are compared only within a kind."""

    seconds: float | None
    junior: bool = False
    hints: bool = False
    deck: str = ""  # empty in runs from before it was noted
    topic: str = ""
    level: str = ""

    @classmethod
    def of(cls, settings: SoloSettings) -> "RunKind":
        topic = folded(settings.topic)
        return cls(settings.seconds, settings.junior, settings.hinted, settings.deck, topic, settings.level)


@dataclass(frozen=True)
class Run:
    """One finished solo run."""

    name: str
    day: date
    id: str  # its saved game's name
    kind: RunKind
    score: int


@dataclass(frozen=True)
class Result:
    """How one word of a run went, whether or not the run was finished."""

    name: str
    day: date
    run: str  # its id
    number: int  # in the run, from 1
    kind: RunKind
    card: str  # its key
    word: str
    clue: str
    attempt: Attempted


def folded(text: str) -> str:
    """The same for a name, or a word, however it was typed."""
    return plain(text).casefold()


@dataclass(frozen=True)
class Progress:
    """All that is kept of one player, in the order that it happened, whatever the clock said."""

    name: str
    runs: tuple[Run, ...]
    results: tuple[Result, ...]
    missed_by_anybody: Collection[str] = ()  # cards' keys, from before misses had names

    def scores(self, kind: RunKind) -> list[int]:
        """Of the runs like this one. Those from before decks were noted count with any whole deck."""
        return [run.score for run in self.runs if run.kind in (kind, replace(kind, deck=""))]

    def by_evening(self) -> dict[date, list[Result]]:
        days = {run.day for run in self.runs} | {result.day for result in self.results}
        evenings: dict[date, list[Result]] = {day: [] for day in sorted(days)}
        for result in self.results:
            evenings[result.day].append(result)
        return evenings

    def learning(self, leaving_out: str | None = None) -> dict[str, Learning | None]:
        """By `folded` word, so that it outlasts a change of clue or deck. It can leave out a run, given its id."""
        words: dict[str, Learning | None] = {}
        for result in (each for each in self.results if each.run != leaving_out):
            word, attempt = folded(result.word), result.attempt
            before = words.get(word, self.at_first(result.card))
            words[word] = after_attempt(before, result.day.toordinal(), attempt.right, attempt.hints > 0)
        return words

    def at_first(self, card: str) -> Learning | None:
        """How a card stands before this player has met its word."""
        return Learning() if card in self.missed_by_anybody else None


def percent_right(results: Iterable[Result]) -> int:
    rights = [result.attempt.right for result in results]
    return round(100 * sum(rights) / len(rights))
