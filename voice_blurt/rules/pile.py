"""The cards still to be read, as places in a deck."""

from collections.abc import Collection
from dataclasses import dataclass

from voice_blurt.errors import Mistake


@dataclass(frozen=True)
class Shuffle:
    """Asked when the pile has run out."""

    cards: int


@dataclass(frozen=True)
class Shuffled:
    """The order of the whole deck after a shuffle."""

    order: tuple[int, ...]


@dataclass(frozen=True)
class Replaced:
    """The Definition, or Bleff's card, is spent without a ruling, so another takes its place."""

    bid_stands: bool = False  # for the new one (rule B19). Games saved in format 1 began the bidding again.


@dataclass(frozen=True)
class Pile:
    """The cards still to be read, in order."""

    stacks: tuple[tuple[int, ...], ...]  # each is used up before the next: what was read on other evenings is last
    last: int | None = None  # the latest to be read

    @classmethod
    def of(cls, *stacks: Collection[int]) -> "Pile":
        return cls(tuple(tuple(stack) for stack in stacks if stack))

    def check(self, cards: int) -> None:
        if not cards or not all(self.stacks) or sorted(sum(self.stacks, ())) != list(range(cards)):
            raise Mistake("the deck is empty, or the pile does not hold each of its cards once")

    def card(self, size: int) -> tuple[int, ...]:
        return self.stacks[0][:size]

    def discard(self, card: tuple[int, ...], *read: int) -> "Pile":
        """What was on the card and was not read goes back (rule B1)."""
        stack = self.stacks[0][len(card) :] + tuple(place for place in card if place not in read)
        return Pile(Pile.of(stack, *self.stacks[1:]).stacks, read[-1])

    def shuffled(self, order: tuple[int, ...], cards: int) -> "Pile":
        """The one just read goes last, so that not even a tiny deck repeats itself at once."""
        pile = Pile.of([place for place in order if place != self.last], [p for p in order if p == self.last])
        pile.check(cards)
        return pile
