"""Plays a sound for what the screens show: a roll, a pawn's steps, a contest, and the last seconds."""

from math import ceil

from voice_blurt.hearing.block import Samples
from voice_blurt.host import sounds
from voice_blurt.host.views import View

TICKS = 3  # the last seconds, that are counted out
SHORTEST_CLOCK = 5  # seconds: a shorter one would tick for most of its time
CONTESTS = ("showdown", "takeover")
AGAINST_THE_CLOCK = ("turn", "tie-break", *CONTESTS, "define")


def cues(was: View, view: View, speaking: bool) -> list[Samples]:
    """The sounds for one change of view. Only a tick can fall in a race, and none does while a player is `speaking`."""
    due = []
    if view.rolls != was.rolls:
        due.append(sounds.DIE)
    if squares := _farthest_move(was, view):
        due.append(sounds.steps(squares))
    if view.stage in CONTESTS and was.stage != view.stage:
        due.append(sounds.CONTEST)
    if _a_last_second_begins(was, view) and not speaking:
        due.append(sounds.TICK)
    return due


def _farthest_move(was: View, view: View) -> int:
    """Forward, if any pawn went that way. Pawns that are set out for a new game take no steps."""
    if not (view.board and was.board) or was.stage in ("lobby", "seating", "over"):
        return 0
    before = {pawn.colour: pawn.square for pawn in was.pawns}
    moves = [pawn.square - before.get(pawn.colour, pawn.square) for pawn in view.pawns]
    return max([0, *moves]) or min([0, *moves])


def _a_last_second_begins(was: View, view: View) -> bool:
    if view.stage not in AGAINST_THE_CLOCK or view.options or (view.seconds or 0) < SHORTEST_CLOCK:
        return False
    return 0 < ceil(view.seconds_left or 0) < ceil(was.seconds_left or 0) <= TICKS + 1
