"""Gives a player another level during a game, or a newcomer their first (rule B25)."""

from functools import cached_property
from typing import Any

from voice_blurt.errors import Mistake
from voice_blurt.host.lines import levels as lines
from voice_blurt.host.lines.commands import USUAL
from voice_blurt.host.lines.english import either
from voice_blurt.host.loop import GameLoop
from voice_blurt.rules.blurt import Blurt, LevelChosen
from voice_blurt.rules.cards import PLAYERS_LEVELS
from voice_blurt.rules.party import shortened
from voice_blurt.storage.journal import Journal


class PlayersLevels:
    """The players' levels in one game. Only Blurt has any, and only when taking turns."""

    def __init__(self, loop: GameLoop, journal: Journal[Any]) -> None:
        self._loop, self._journal = loop, journal

    @cached_property
    def offered(self) -> tuple[str, ...]:
        """Those that the game's deck has cards for."""
        dealt = {level for card in self._game.deck for level in card.dealt_to} if self._game else set()
        return tuple(level for level in PLAYERS_LEVELS if level in dealt)

    @property
    def chosen(self) -> tuple[tuple[str, str], ...]:
        levels = self._game.settings.levels if self._game else {}
        return tuple((name, levels[folded]) for folded, name in self._names.items() if folded in levels)

    def choose(self, wanted: LevelChosen) -> None:
        try:
            game, chosen = self._checked(wanted)
        except Mistake as mistake:
            self._loop.problem(str(mistake))
        else:
            self._journal.append(chosen)
            self._loop.notice(lines.chosen(game, chosen))

    def _checked(self, wanted: LevelChosen) -> tuple[Blurt, LevelChosen]:
        level = "" if wanted.level.lower() == USUAL else wanted.level.lower()
        if not (game := self._game):
            raise Mistake(lines.ONLY_IN_TURNS)
        if game.winner:
            raise Mistake(lines.GAME_OVER)
        if not (name := self._names.get(wanted.name.casefold())):
            raise Mistake(lines.NOBODY.format(name=shortened(wanted.name)))
        if level and level not in self.offered:
            others = lines.CHOOSE.format(levels=either((*self.offered, USUAL))) if self.offered else ""
            raise Mistake(f"{lines.NO_CARDS.format(level=shortened(level))} {others}".strip())
        return game, LevelChosen(name, level)

    @property
    def _game(self) -> Blurt | None:
        game = self._journal.game
        return game if isinstance(game, Blurt) and game.settings.take_turns else None

    @property
    def _names(self) -> dict[str, str]:
        """Of those who are playing or waiting to join, by their casefolded names."""
        playing = [player for player in self._journal.game.party.players if player.playing]
        return {each.name.casefold(): each.name for each in (*self._journal.waiting, *playing)}
