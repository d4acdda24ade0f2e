"""A game and its table as they stand on the set-up page, and the changes that the page may make to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voice_blurt.app.described import Game, Option, described
from voice_blurt.app.entrants import Entrants
from voice_blurt.app.options import GameOptions, TableOptions, picked
from voice_blurt.errors import Mistake

# The first option of each pair makes the others meaningless when it changes.
OUTDATES = {
    "deck": ("topic", "level"),
    "junior": ("topic",),
    "take_turns": ("levels", "blurt_that_word"),
    "untimed": ("seconds",),
    "phones": ("wired",),
    "microphone": ("channels",),
}


@dataclass(frozen=True)
class Draft:
    """A value belongs to its `Option`, so two games share it only if it means the same in both."""

    game: Game
    values: Mapping[Option, Any] = field(default_factory=dict)
    entrants: Entrants = field(default_factory=Entrants)

    @classmethod
    def of(cls, game: GameOptions, table: TableOptions) -> "Draft":
        entrants = Entrants(preferred=tuple(colour.lower() for colour in game.colours))
        return cls(game.game, entrants=entrants).with_values(vars(game) | vars(table))

    @property
    def options(self) -> list[Option]:
        """All but those that the list of names makes."""
        both = (*described(GameOptions, self.game), *described(TableOptions))
        return [option for option in both if option.section != "players"]

    def option(self, name: str) -> Option:
        for option in self.options:
            if option.name == name and not option.fixed:
                return option
        raise Mistake("the page cannot set that")

    def value(self, option: Option) -> Any:
        return self.values.get(option, option.default)

    def with_values(self, values: Mapping[str, Any]) -> "Draft":
        """Those that this game has no use for are passed over."""
        new = {option: values[option.name] for option in self.options if option.name in values}
        return replace(self, values={**self.values, **new})

    def changed(self, option: Option, value: object) -> "Draft":
        """None puts it back to the usual."""
        if value == self.value(option):
            return self
        outdated = {each.name: each.default for each in self.options if each.name in OUTDATES.get(option.name, ())}
        return self.with_values(outdated | {option.name: option.default if value is None else value})

    @property
    def rules(self) -> GameOptions:
        """Without the players."""
        return picked(GameOptions, {"game": self.game, **self._by_name})

    @property
    def table(self) -> TableOptions:
        return picked(TableOptions, self._by_name)

    @property
    def _by_name(self) -> dict[str, Any]:
        return {option.name: self.value(option) for option in self.options}
