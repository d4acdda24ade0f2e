"""The cards still to be read, as places in a deck."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import islice

from voice_blurt.errors import Mistake


@dataclass(frozen=True)
class Shuffle:
    """Asked when the pile has run out, or has no card left of a player's level."""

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

    def card(self, size: int, suits: Callable[[int], bool] = lambda place: True) -> tuple[int, ...]:
        """The first places that suit, all from one stack. Empty if there are none."""
        cards = (tuple(islice(filter(suits, stack), size)) for stack in self.stacks)
        return next(filter(None, cards), ())

    def discard(self, card: tuple[int, ...], *read: int) -> "Pile":
        """What was on the card and was not read goes back (rule B1)."""
        at, stack = next((at, stack) for at, stack in enumerate(self.stacks) if card[0] in stack)
        end = stack.index(card[-1]) + 1
        passed_over = tuple(place for place in stack[:end] if place not in card)
        stack = passed_over + stack[end:] + tuple(place for place in card if place not in read)
        return Pile(Pile.of(*self.stacks[:at], stack, *self.stacks[at + 1 :]).stacks, read[-1])

    def shuffled(self, order: tuple[int, ...], cards: int, spent: Callable[[int], bool] = lambda place: True) -> "Pile":
        """The `spent` places come back. The one just read goes last, so that not even a tiny deck repeats at once."""
        pile = Pile.of([place for place in order if place != self.last], [p for p in order if p == self.last])
        pile.check(cards)
        return Pile.of(*self.stacks, *([*filter(spent, stack)] for stack in pile.stacks))
