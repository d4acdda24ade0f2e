"""Players who join or leave a game, which they do between turns (rule G2)."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.asking import ask_for_seat, meant
from voice_blurt.host.lines import common as lines
from voice_blurt.host.lines.commands import WITH_A_NAME, is_title
from voice_blurt.host.lines.english import sentence
from voice_blurt.host.loop import GameLoop
from voice_blurt.referee.heard import Heard
from voice_blurt.rules.bleff import Bleff
from voice_blurt.rules.blurt import Blurt
from voice_blurt.rules.party import Joined, Left, Party, PartyChange, check_new_name
from voice_blurt.storage.journal import Journal


class Comings:
    """The joins and leaves that wait for the end of the turn. They are saved with their game, and end with it."""

    def __init__(self, loop: GameLoop, journal: Journal[Any]) -> None:
        self._loop, self._journal = loop, journal

    def join(self, command: Heard) -> None:
        if not meant(self._loop, command, lines.JOIN):
            return
        text = _named_in(command)
        leaving = [each.name.casefold() for each in self._journal.waiting if each.leaving]
        change = PartyChange(text) if text.casefold() in leaving else _newcomer(text, self._journal.game.colours)
        self._ask(change, command)

    def leave(self, command: Heard) -> None:
        if meant(self._loop, command, lines.LEAVE) and (name := _named_in(command) or self._speaker(command)):
            seated = [player.name.casefold() for player in self._journal.game.party.players]
            self._ask(PartyChange(name if name.casefold() in seated else _unquoted(name), leaving=True), command)

    def admit_next(self, record: Callable[[Joined | Left], None]) -> str:
        """Record the first that waits, or say why the rules refuse it. Returns the greeting, if there is one."""
        game, (change, *rest) = self._journal.game, self._journal.waiting
        self._journal.set_waiting(rest)
        try:
            record(event := _event(change, game))
        except Mistake as mistake:
            self._loop.problem(sentence(str(mistake)))
            self._loop.say(sentence(str(mistake)))
            return ""
        return lines.came_or_went(event, game.party)

    def lapse(self) -> None:
        """The game is over. They do not come back if an undo or an appeal opens it again."""
        if self._journal.waiting:
            self._journal.set_waiting(())
            self._loop.notice(lines.NO_MORE_TURNS)

    def _ask(self, change: PartyChange, command: Heard) -> None:
        """Promise only what the rules will allow, while whoever asked is still there to put it right."""
        waiting = [*self._journal.waiting]
        theirs = [at for at, each in enumerate(waiting) if each.name.casefold() == change.name.casefold()]
        earlier = waiting[theirs[-1]] if theirs and change.name else None
        if earlier and earlier.leaving and not (change.leaving or change.colour):
            del waiting[theirs[-1]]  # They have changed their mind, and keep their square.
            notice = lines.STAYS.format(name=earlier.name)
        else:
            if earlier and earlier.leaving == change.leaving:  # A second tap, perhaps with another colour.
                waiting[theirs[-1]] = change
            else:
                waiting.append(change)
            notice = lines.comes_or_goes_later(change)
        try:
            party_after(waiting, self._journal.game)
        except Mistake as mistake:
            self._loop.problem(sentence(str(mistake)))
            if not command.typed:  # They may not be looking at a screen.
                self._loop.speech.interject(sentence(str(mistake)))
        else:
            self._journal.set_waiting(waiting)
            self._loop.notice(notice)

    def _speaker(self, command: Heard) -> str:
        party = self._loop.display.party
        if command.seat != ANYBODY:
            return party.player(command.seat).name
        with self._loop.aside():
            if not (seat := ask_for_seat(self._loop)):
                self._loop.say(lines.NOBODY_LEAVES)
        return party.player(seat).name if seat else ""


def _named_in(command: Heard) -> str:
    return command.text.partition(" ")[2] if command.phrase in WITH_A_NAME else ""


def _newcomer(text: str, colours: Sequence[str]) -> PartyChange:
    """A colour at the end chooses the pawn, as in `Di red` or `red`, unless it is in quotes or follows a bare title."""
    name, _, last = text.rpartition(" ")
    if last.lower() in colours and not is_title(name):
        return PartyChange(_unquoted(name), colour=last.lower())
    return PartyChange(_unquoted(text))


def _unquoted(name: str) -> str:
    quoted = re.fullmatch(r'["“]([^"“”]+)["”]', name)
    return quoted[1].strip() if quoted else name


def party_after(changes: Sequence[PartyChange], game: Blurt | Bleff) -> Party:
    """A change that the rules refuse is a `Mistake`."""
    for change in changes:
        game = replace(game, party=game.party.after(_event(change, game)))
    return game.party


def _event(change: PartyChange, game: Blurt | Bleff) -> Joined | Left:
    """A newcomer takes a spare pawn or joins the smallest team, unless they chose. With no name, they go by colour."""
    party = game.party
    if change.leaving:
        return Left(party.seat(change.name))
    spare = [colour for colour in game.colours if colour not in party.pawns]
    colour = change.colour or (spare[0] if spare else min(party.pawns, key=lambda pawn: len(party.seats(pawn))))
    if colour not in spare and isinstance(game, Bleff):
        raise Mistake(lines.COLOUR_TAKEN.format(colour=colour) if spare else lines.NO_PAWN_LEFT)
    name = change.name or (
        colour.capitalize() if colour in spare else lines.NAMELESS.format(seat=len(party.players) + 1)
    )
    check_new_name(name)
    return Joined(name, colour)
