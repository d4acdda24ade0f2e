"""What there is to notice about the pawns' places, in either game."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TypeVar

from voice_blurt.host.lines import remarks as lines
from voice_blurt.host.remarks.choosing import Occasion
from voice_blurt.rules.party import Party
from voice_blurt.rules.story import PastRace, PastRound

Past = TypeVar("Past", bound=PastRace | PastRound)

SETTLING = 3  # turns at the start, in which the lead means nothing
BUNCHED = 2  # squares from the first pawn to the last


def leader(party: Party) -> str | None:
    """Nobody, if the lead is shared."""
    first, *others = (pawn for pawn in party.pawns if not behind(party, pawn))
    return None if others else first


def behind(party: Party, pawn: str) -> int:
    return max(party.squares.values()) - party.squares[pawn]


def since_joining(story: Sequence[Past], pawn: str) -> list[Past]:
    """A newcomer who takes the colour of somebody who left does not take their past."""
    seats = {seat for past in story[-1:] for seat in past.after.seats(pawn)}
    away = (count for count, past in enumerate(story, 1) if seats.isdisjoint(past.before.seats(pawn)))
    return [*story[max(away, default=0) :]]


def comeback(story: Sequence[Past], pawn: str, board: int) -> int:
    """How far behind this pawn has been since it last led, if that is a quarter of the board or more."""
    places = (past.before for past in reversed(since_joining(story, pawn)))
    gaps = (behind(party, pawn) for party in takewhile(lambda party: leader(party) != pawn, places))
    return gap if 4 * (gap := max(gaps, default=0)) >= board else 0


def changes_of_place(story: Sequence[Past], board: int) -> Iterator[Occasion]:
    before, after = story[-1].before, story[-1].after
    if (pawn := leader(after)) and after.squares[pawn] > before.squares[pawn] and leader(before) != pawn:
        if gap := comeback(story, pawn, board):
            yield Occasion(lines.COMEBACK, {"name": after.name(pawn), "squares": gap}, rare=True)
        elif behind(before, pawn) and len(story) > SETTLING:
            yield Occasion(lines.NEW_LEADER, {"name": after.name(pawn)})
    if _is_bunched(after) and not _is_bunched(before) and 2 * min(after.squares.values()) >= board:
        yield Occasion(lines.NECK_AND_NECK)


def newly_within(past: Past, reach: int, board: int) -> list[str]:
    """The pawns that have just come so near to the finish, the nearest first."""
    before, after = past.before.squares, past.after.squares
    near = (pawn for pawn in after if before[pawn] < board - reach <= after[pawn] < board)
    return sorted(near, key=lambda pawn: -after[pawn])


def _is_bunched(party: Party) -> bool:
    return all(behind(party, pawn) <= BUNCHED for pawn in party.pawns)
