"""Players who join or leave a game, which they do between turns (rule G2)."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.asking import ask_for_seat, choose, meant
from voice_blurt.host.levels import PlayersLevels
from voice_blurt.host.lines import common as lines
from voice_blurt.host.lines.commands import WITH_A_NAME, is_title
from voice_blurt.host.lines.english import either, sentence
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.ports import Change
from voice_blurt.host.views import PawnView, Roster
from voice_blurt.referee.heard import Heard
from voice_blurt.rules.bleff import Bleff
from voice_blurt.rules.blurt import Blurt, LevelChosen
from voice_blurt.rules.party import Joined, Left, Party, PartyChange, check_new_name, shortened
from voice_blurt.rules.solo import Solo
from voice_blurt.storage.journal import Journal


class Comings:
    """The joins and leaves that wait for the end of the turn. They are saved with their game, and end with it."""

    def __init__(self, loop: GameLoop, journal: Journal[Any]) -> None:
        self._loop, self._journal = loop, journal
        self._levels = PlayersLevels(loop, journal)

    @contextmanager
    def taking_changes(self) -> Iterator[None]:
        """From the big screen, at any moment of the game: a pause, the introduction or an appeal included."""
        loop = self._loop
        before = loop.on_change, loop.on_level, loop.roster
        loop.on_change, loop.on_level, loop.roster = self._change, self._levels.choose, self._roster
        try:
            yield
        finally:
            loop.on_change, loop.on_level, loop.roster = before

    def join(self, command: Heard) -> None:
        if not meant(self._loop, command, lines.JOIN):
            return
        text, level = _without_level(_named_in(command))
        leaving = [each.name.casefold() for each in self._journal.waiting if each.leaving]
        change = PartyChange(text) if text.casefold() in leaving else _newcomer(text, self._journal.game.colours)
        if self._ask(change, aloud=not command.typed) and level:
            self._levels.choose(LevelChosen(change.name, level))

    def leave(self, command: Heard) -> None:
        if meant(self._loop, command, lines.LEAVE) and (name := _named_in(command) or self._speaker(command)):
            seated = [player.name.casefold() for player in self._journal.game.party.players]
            name = name if name.casefold() in seated else _unquoted(name)
            self._ask(PartyChange(name, leaving=True), aloud=not command.typed)

    def admit_next(self, record: Callable[[Joined | Left, Sequence[PartyChange]], None]) -> str:
        """Record the first that waits, or say why the rules refuse it. Returns the greeting, if there is one."""
        game, (change, *rest) = self._journal.game, self._journal.waiting
        if not (change.leaving or change.colour) and (teams := _teams_for(change, rest, game)):
            self._ask_for_team(change, teams)
            return ""
        try:
            record(event := _event(change, game), rest)
        except Mistake as mistake:
            self._journal.set_waiting(rest)
            self._loop.problem(why := _refusal(change, mistake))
            self._loop.say(why)
            return ""
        return lines.came_or_went(event, game.party)

    def lapse(self) -> None:
        """The game is over. They do not come back if an undo or an appeal opens it again."""
        if self._journal.waiting:
            self._journal.set_waiting(())
            self._loop.notice(lines.NO_MORE_TURNS)

    @property
    def _open(self) -> bool:
        return bool(self._journal.game.question) and not isinstance(self._journal.game, Solo)

    def _roster(self) -> Roster | None:
        if not self._open:
            return None
        game = self._journal.game
        with suppress(Mistake):
            game = replace(game, party=party_after(self._journal.waiting, game))
        teams = (PawnView(game.party.name(pawn), pawn, game.party.squares[pawn]) for pawn in _teams(game))
        return Roster(self._journal.waiting, tuple(teams), self._levels.offered, self._levels.chosen)

    def _change(self, change: Change) -> None:
        if not self._open:
            self._loop.notice(lines.NO_MORE_TURNS)
        elif not change.withdrawn:
            self._ask(change.wanted)
        elif change.wanted in self._journal.waiting:
            self._cancel(change.wanted)
        else:
            self._loop.notice(lines.NOT_WAITING.format(name=change.wanted.name))

    def _ask(self, change: PartyChange, aloud: bool = False) -> bool:
        """Promise only what the rules will allow, while whoever asked can still put it right. False if refused."""
        game, waiting = self._journal.game, [*self._journal.waiting]
        theirs = [each for each in waiting if change.name and each.name.casefold() == change.name.casefold()]
        if theirs and theirs[-1].leaving != change.leaving and not change.colour:
            self._cancel(theirs[-1], aloud)  # They have changed their mind. One who stays keeps their square.
            return True
        # A second tap counts once, and may bring another colour.
        at = waiting.index(theirs[-1]) if theirs and theirs[-1].leaving == change.leaving else len(waiting)
        try:
            waiting[at : at + 1] = [_named(change, replace(game, party=party_after(waiting[:at], game)))]
            party_after(waiting, game)
        except Mistake as mistake:
            self._refuse(_refusal(change, mistake), aloud)
            return False
        self._journal.set_waiting(waiting)
        self._loop.notice(lines.comes_or_goes_later(waiting[at]))
        return True

    def _cancel(self, change: PartyChange, aloud: bool = False) -> None:
        waiting = [each for each in self._journal.waiting if each != change]
        try:
            party_after(waiting, self._journal.game)
        except Mistake as mistake:  # Somebody else's promise hangs on it.
            self._refuse(sentence(lines.CANNOT_CANCEL.format(name=change.name, why=mistake)), aloud)
        else:
            self._journal.set_waiting(waiting)
            self._loop.notice((lines.STAYS if change.leaving else lines.NOT_JOINING).format(name=change.name))

    def _refuse(self, why: str, aloud: bool) -> None:
        self._loop.problem(why)
        if aloud:  # They may not be looking at a screen.
            self._loop.speech.interject(why)

    def _ask_for_team(self, newcomer: PartyChange, teams: tuple[str, ...]) -> None:
        party = self._journal.game.party
        self._loop.display.stage("question", lines.TEAM_HEADING.format(name=newcomer.name))
        question = lines.WHICH_TEAM.format(name=newcomer.name, colours=either(teams).capitalize())
        colour = choose(self._loop, question, teams, party.everyone) or _weakest(teams, party)
        waiting = self._journal.waiting  # It may have changed meanwhile.
        self._journal.set_waiting([replace(each, colour=colour) if each == newcomer else each for each in waiting])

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


def _without_level(text: str) -> tuple[str, str]:
    """`Di=easy red` is `Di red` and `easy`. A name in quotes is left whole."""
    typed = re.fullmatch(r'((?:"[^"]*"|[^="])+?) ?= ?(\w+)((?: \w+)?)', text)
    return (typed[1] + typed[3], typed[2]) if typed else (text, "")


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


def _spare(game: Blurt | Bleff) -> list[str]:
    return [colour for colour in game.colours if colour not in game.party.pawns]


def _teams(game: Blurt | Bleff) -> tuple[str, ...]:
    """The pawns that a newcomer must choose from, as none is spare (rule B17)."""
    return () if _spare(game) or isinstance(game, Bleff) else game.party.pawns


def _teams_for(newcomer: PartyChange, later: Sequence[PartyChange], game: Blurt | Bleff) -> tuple[str, ...]:
    """Those of the teams that break no promise to somebody further down the list."""
    teams = []
    for pawn in _teams(game):
        with suppress(Mistake):
            party_after([replace(newcomer, colour=pawn), *later], game)
            teams.append(pawn)
    return tuple(teams)


def _weakest(pawns: Sequence[str], party: Party) -> str:
    """The smallest team, and of those the furthest behind."""
    return min(pawns, key=lambda pawn: (len(party.seats(pawn)), party.squares[pawn]))


def _named(change: PartyChange, game: Blurt | Bleff) -> PartyChange:
    """With the name that they go by in the game, so that the promise can be shown, and cancelled."""
    event = _event(change, game)
    if isinstance(event, Left):
        return replace(change, name=game.party.player(event.seat).name)
    goes_by_colour = not change.name and _spare(game)
    return replace(change, name=event.name, colour=event.colour if goes_by_colour else change.colour)


def _refusal(change: PartyChange, mistake: Mistake) -> str:
    """It names the person, unless the cause does."""
    name = shortened(change.name)
    if not name or re.search(rf"(?<!\w){re.escape(name)}(?!\w)", str(mistake)):
        return sentence(str(mistake))
    return sentence((lines.CANNOT_LEAVE if change.leaving else lines.CANNOT_JOIN).format(name=name, why=mistake))


def _event(change: PartyChange, game: Blurt | Bleff) -> Joined | Left:
    """A newcomer takes a spare pawn or joins the weakest team, unless they chose. With no name, they go by colour."""
    party, spare = game.party, _spare(game)
    if change.leaving:
        return Left(party.seat(change.name))
    colour = change.colour or (spare[0] if spare else _weakest(party.pawns, party))
    if colour not in game.colours:
        raise Mistake(lines.NO_SUCH_PAWN.format(colour=colour))
    if colour not in spare and isinstance(game, Bleff):
        raise Mistake(lines.COLOUR_TAKEN.format(colour=colour) if spare else lines.NO_PAWN_LEFT)
    name = change.name or (
        colour.capitalize() if colour in spare else lines.NAMELESS.format(seat=len(party.players) + 1)
    )
    check_new_name(name)
    return Joined(name, colour)
