"""The players on the set-up page. As in a game, a team is the players who share a colour."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from voice_blurt.app.options import GameOptions
from voice_blurt.app.planning import SOLO_PLAYER, neighbours
from voice_blurt.errors import Mistake
from voice_blurt.host.lines.english import listed
from voice_blurt.rules.board import BLURT_COLOURS, COLOURS
from voice_blurt.rules.party import Party, check_names, check_new_name


@dataclass(frozen=True)
class Entrant:
    """One name on the list."""

    name: str
    colour: str | None = None  # as chosen; with none, the first that is free
    typed: bool = False  # on the big screen, so the name stays when its phone gives it up


def palette(options: GameOptions) -> tuple[str, ...]:
    return BLURT_COLOURS if options.game == "blurt" and not options.junior else COLOURS


@dataclass(frozen=True)
class Entrants:
    """The names in the order of their seats. It is the same for all games, so a solo run loses nobody."""

    entries: tuple[Entrant, ...] = ()
    soloist: str | None = None
    preferred: tuple[str, ...] = ()  # colours to hand out first

    @classmethod
    def of(cls, party: Party) -> "Entrants":
        return cls(tuple(Entrant(player.name, player.colour) for player in party.players if player.playing))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(entry.name for entry in self.entries)

    def add(self, name: str, typed: bool = True) -> "Entrants":
        check_new_name(name)
        check_names([*self.names, name])
        return replace(self, entries=(*self.entries, Entrant(name, typed=typed)))

    def remove(self, name: str) -> "Entrants":
        return replace(self, entries=tuple(entry for entry in self.entries if entry.name != name))

    def met(self, arrived: Iterable[str], left: Collection[str] = ()) -> "Entrants":
        """With the names that came by themselves, as from phones, and without those that phones have given up."""
        gone = {name.casefold() for name in left}
        entrants = replace(self, entries=tuple(e for e in self.entries if e.typed or e.name.casefold() not in gone))
        for name in arrived:
            with suppress(Mistake):  # It is on the list already, or the list is full.
                entrants = entrants.add(name, typed=False)
        return entrants

    def colours(self, options: GameOptions) -> dict[str, str | None]:
        """By name. Once the pawns have run out there is none, as nobody is put in a team unasked."""
        colours: dict[str, str | None] = {}
        for entry in self.entries:
            shared = options.game != "blurt" and entry.colour in colours.values()
            colours[entry.name] = entry.colour if entry.colour in palette(options) and not shared else None
        order = dict.fromkeys((*self.preferred, *COLOURS))
        free = (colour for colour in order if colour in palette(options) and colour not in colours.values())
        return {name: colour or next(free, None) for name, colour in colours.items()}

    def coloured(self, name: str, colour: str, options: GameOptions) -> "Entrants":
        """In a game without teams, it is swapped with whoever has it. Nobody else's changes."""
        colours = self.colours(options)
        if name not in colours or colour not in palette(options):
            raise Mistake("that player or that pawn is not in this game")
        if options.game != "blurt":
            colours = {other: colours[name] if theirs == colour else theirs for other, theirs in colours.items()}
        colours[name] = colour
        return replace(self, entries=tuple(replace(entry, colour=colours[entry.name]) for entry in self.entries))

    def in_teams(self, options: GameOptions) -> "Entrants":
        teams = neighbours(self.names, len(palette(options)))
        colours = {name: colour for team, colour in zip(teams, palette(options), strict=False) for name in team}
        return replace(self, entries=tuple(replace(entry, colour=colours[entry.name]) for entry in self.entries))

    def solo_player(self) -> str | None:
        """None while the page has to ask."""
        if len(self.names) < 2:
            return (*self.names, SOLO_PLAYER)[0]
        return self.soloist if self.soloist in self.names else None

    def seated(self, options: GameOptions) -> GameOptions:
        """These players in that game, on the pawns that the page shows. A `Mistake` says what is still to be done."""
        if options.game == "solo":
            if not (player := self.solo_player()):
                raise Mistake("whose turn is it? Choose a name")
            return replace(options, players=(player,))
        colours = self.colours(options)
        if len(colours) < 2:
            raise Mistake("add two or more players")
        if without := [name for name, colour in colours.items() if not colour]:
            raise Mistake(_no_pawn(without, options))
        pawns = tuple(dict.fromkeys(filter(None, colours.values())))
        teams = tuple(tuple(name for name in colours if colours[name] == pawn) for pawn in pawns)
        ahead = {name: squares for name, squares in options.head_start.items() if name in colours}
        levels = {name: level for name, level in options.levels.items() if name in colours}
        teams = tuple(team for team in teams if len(team) > 1)
        return replace(options, players=self.names, teams=teams, colours=pawns, head_start=ahead, levels=levels)


def _no_pawn(names: Sequence[str], options: GameOptions) -> str:
    if options.game == "bleff":
        return f"Bleff takes {len(COLOURS)} players, and has no teams"
    who = listed(names) if len(names) < 3 else f"{len(names)} players"
    return f"no pawn is left for {who}: choose a colour to share"
