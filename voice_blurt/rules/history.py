"""A game together with the rulings that can still be taken back, and put back again."""

from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from voice_blurt.errors import Mistake
from voice_blurt.rules.bleff import Bleff, Judged, Reveal, Scored, Unvoted, Voted
from voice_blurt.rules.blurt import Blurt, Ruled
from voice_blurt.rules.party import Joined, Left
from voice_blurt.rules.solo import Solo
from voice_blurt.rules.story import Story, told

DEPTH = 20  # rulings

AnyGame = Blurt | Bleff | Solo
G = TypeVar("G", Blurt, Bleff, Solo)


@dataclass(frozen=True)
class Undone:
    """The last ruling is taken back, with all that has happened since. In Bleff, that is the last round scored."""


@dataclass(frozen=True)
class Abandoned:
    """Bleff's round is taken back during its reveal, before it has been scored."""


@dataclass(frozen=True)
class Redone:
    """What was last taken back stands again, and whatever was begun in its place is dropped."""


@dataclass(frozen=True)
class Overruled:
    """An appeal is upheld, and this ruling stands in place of the last."""

    ruled: Ruled


@dataclass(frozen=True)
class History(Generic[G]):
    """A game, and how it stood before each of its last rulings."""

    game: G
    earlier: tuple[G, ...] = ()  # the game as it stood before each ruling
    undone: "History[G] | None" = None  # all of this as it stood before the last undo, while that can be redone
    story: Story = ()  # every ruling that stands, back to the start

    def after(self, event: Any) -> "History[G]":
        game, story = self.game, self.story
        match event, self.earlier:
            case Undone(), [*rest, before]:
                return History(_gone_back(game, before).again(), tuple(rest), self, story[:-1])
            case Abandoned(), _ if isinstance(game, Bleff) and isinstance(game.question, Reveal):
                return History(game.again(), self.earlier, self, story)
            case Unvoted(), _ if isinstance(game, Bleff):
                return History(game.after(event), self.earlier, self, story)
            case Redone(), _ if self.undone:
                return replace(self.undone, game=_gone_back(game, self.undone.game))
            case Overruled(), [*_, before]:
                ruled: Any = event.ruled
                instead: G = _gone_back(game, before.after(ruled))
                return History(instead, self.earlier, story=story[:-1] + told(before, ruled, instead))
            case Undone() | Abandoned() | Redone() | Overruled(), _:
                raise Mistake("there is no ruling to take back or to put back")
        later: G = game.after(event)
        if isinstance(event, Joined | Left):  # Earlier rulings were among other people.
            return History(later, story=story)
        ruling: tuple[G, ...] = (game,) if isinstance(event, Ruled | Scored) else ()
        # Once the table knows how the replay is going, a redo would let it choose the outcome that it likes.
        undone = None if isinstance(event, Ruled | Judged | Voted | Scored) else self.undone
        return History(later, (self.earlier + ruling)[-DEPTH:], undone, story + told(game, event, later))


def _gone_back(game: G, to: G) -> G:
    """Cards that have been read stay spent, and a level that has been chosen stays chosen."""
    return replace(to, pile=game.pile, settings=game.settings)
