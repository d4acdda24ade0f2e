"""Guests who ask on their own phones to join a game, which they do after the turn (rule G2)."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from voice_blurt.errors import Mistake
from voice_blurt.host.comings import party_after
from voice_blurt.host.lines import late_guests as lines
from voice_blurt.host.lines.common import comes_or_goes_later
from voice_blurt.host.lines.english import sentence
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.ports import Arrival
from voice_blurt.rules.bleff import Bleff
from voice_blurt.rules.blurt import Blurt
from voice_blurt.rules.history import AnyGame
from voice_blurt.rules.party import MOST_PLAYERS, Party, PartyChange
from voice_blurt.rules.solo import Solo


class WaitingList(Protocol):
    """A game, and who is to join or leave it. Its journal is one."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def waiting(self) -> Sequence[PartyChange]: ...

    def set_waiting(self, waiting: Sequence[PartyChange]) -> None: ...


@dataclass
class Unbegun:
    """The waiting list of a game that has no journal yet, as its players are still being seated."""

    game: AnyGame
    waiting: Sequence[PartyChange] = ()

    def set_waiting(self, waiting: Sequence[PartyChange]) -> None:
        self.waiting = waiting


class LateGuests:
    """Takes them at any moment, a pause or a sound check included. The view is their answer: `joining` or `no_room`."""

    def __init__(self, loop: GameLoop) -> None:
        self._loop = loop
        self.list: WaitingList | None = None
        loop.on_arrival, loop.each_frame = self._hear, self._show

    def _hear(self, arrival: Arrival) -> None:
        if not self.list or isinstance(game := self.list.game, Solo) or not game.question:
            return
        name, waiting = arrival.name.casefold(), self.list.waiting
        if name in (game.party.player(seat).name.casefold() for seat in game.party.everyone):
            return
        joining = name in map(str.casefold, self._outlook()[0])
        if arrival.withdrawn and joining:
            self.list.set_waiting([each for each in waiting if each.name.casefold() != name])
            self._loop.notice(lines.NOT_JOINING.format(name=arrival.name))
        elif not (arrival.withdrawn or joining):
            change = PartyChange(arrival.name)
            try:
                party_after([change], replace(game, party=_allowed(waiting, game)))
            except Mistake as mistake:  # Somebody else was quicker.
                self._loop.notice(sentence(lines.CANNOT_JOIN.format(name=arrival.name, why=mistake)))
            else:
                self.list.set_waiting([*waiting, change])
                self._loop.notice(comes_or_goes_later(change))

    def _show(self) -> None:
        joining, no_room = self._outlook()
        self._loop.display.set(joining=joining, no_room=no_room)

    def _outlook(self) -> tuple[tuple[str, ...], str]:
        """Who is new once the turn is over, and why nobody else can be."""
        if not self.list or not (game := self.list.game).question:
            return (), ""
        if isinstance(game, Solo):
            return (), lines.SOLO
        party = _allowed(self.list.waiting, game)
        joining = tuple(party.player(seat).name for seat in party.everyone if seat not in game.party.everyone)
        if len(party.everyone) >= MOST_PLAYERS:
            return joining, lines.FULL.format(game="The game", most=MOST_PLAYERS)
        if isinstance(game, Bleff) and len(party.pawns) >= len(game.colours):
            return joining, lines.FULL.format(game="Bleff", most=len(game.colours))
        return joining, ""


def _allowed(waiting: Sequence[PartyChange], game: Blurt | Bleff) -> Party:
    """The party after this turn. An undo, or a guest who changed their mind, may have made a change impossible."""
    for change in waiting:
        with suppress(Mistake):
            game = replace(game, party=party_after([change], game))
    return game.party
