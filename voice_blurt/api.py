"""The public Python API. Nothing else in the package is public. See docs/api.md."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

from voice_blurt.decks import house_bluffs, load_bleff_deck, load_deck
from voice_blurt.errors import Mistake
from voice_blurt.host.bleff.house_bluffs import house_bluff
from voice_blurt.referee.heard import Ruling
from voice_blurt.rules import bleff, blurt
from voice_blurt.rules.bleff import Define, Defined, Judged, Vote, Voted
from voice_blurt.rules.blurt import Challenge, Challenged, Race, Ruled
from voice_blurt.rules.cards import Definition, Word
from voice_blurt.rules.party import Party
from voice_blurt.rules.pile import Pile, Shuffle, Shuffled

__all__ = [
    "Challenge",
    "Challenged",
    "Define",
    "Defined",
    "Definition",
    "Game",
    "Judged",
    "Mistake",
    "Race",
    "Ruled",
    "Ruling",
    "Vote",
    "Voted",
    "Word",
    "load_bleff_deck",
    "load_deck",
    "new_bleff",
    "new_blurt",
    "replay_scene",
]

Card = TypeVar("Card", Definition, Word)


def replay_scene(path: str | Path, *, model: str | Path | None = None) -> Ruling:
    """Rule on a scene as `voice-blurt replay` does. `model` is a Vosk model's folder."""
    from voice_blurt.scenes import scene as scenes  # late, as these load audio libraries
    from voice_blurt.speech import recognisers
    from voice_blurt.voiceprints.models import load_voiceprinter

    scene = scenes.load_scene(path)
    for warning in scene.warnings:
        warnings.warn(f"{path}: {warning}", stacklevel=2)
    recogniser = recognisers.load_recogniser(None if model is None else Path(model), warnings.warn)
    voiceprinter = load_voiceprinter(warnings.warn) if scene.has_voices else None
    return scenes.replay_scene(scene, recogniser, to_the_end=True, voiceprinter=voiceprinter).ruling


@dataclass(frozen=True)
class Game:
    """A game as it stands. It rolls and shuffles by itself, and asks only what the players decide."""

    _rules: blurt.Blurt | bleff.Bleff
    _seed: int

    @property
    def question(self) -> Race | Challenge | Define | Vote | None:
        """None once the game is won."""
        question = self._rules.question
        return question if isinstance(question, Race | Challenge | Define | Vote) else None

    @property
    def squares(self) -> dict[str, int]:
        """Each pawn's square, by its colour, in the order of the names."""
        return dict(self._rules.party.squares)

    @property
    def choices(self) -> tuple[str, ...]:
        """What a `Vote` is between. The first is number 1."""
        return self._rules.round.choices if isinstance(self._rules, bleff.Bleff) and self._rules.round else ()

    @property
    def winner(self) -> str | None:
        """The winning pawn's colour."""
        return self._rules.winner

    def after(self, event: Ruled | Challenged | Defined | Judged | Voted) -> "Game":
        """The game once `event` has answered its question. This one stays as it was."""
        return _advance(self._rules.after(event), self._seed)  # type: ignore[arg-type]  # the other game's is a Mistake


def new_blurt(names: Sequence[str], deck: Sequence[Definition], *, seed: int | None = None) -> Game:
    """For two to four players, on the long board. The same seed gives the same dice and shuffles."""
    return _begun(blurt.Blurt(_party(names), _cards(deck, Definition), Pile.of()), seed)


def new_bleff(names: Sequence[str], deck: Sequence[Word], *, seed: int | None = None) -> Game:
    """For two to six players, on the long board. The same seed gives the same shuffles."""
    return _begun(bleff.Bleff(_party(names), _cards(deck, Word), Pile.of()), seed)


def _party(names: Sequence[str]) -> Party:
    if isinstance(names, str):
        raise Mistake('give the names as a list, as in ["Ann", "Bo"]')
    return Party.of(names)


def _cards(deck: Sequence[Card], kind: type[Card]) -> tuple[Card, ...]:
    if not (cards := tuple(deck)) or not all(isinstance(card, kind) for card in cards):
        raise Mistake(f"this game needs a deck of one or more {kind.__name__}s")
    return cards


def _begun(rules: blurt.Blurt | bleff.Bleff, seed: int | None) -> Game:
    rules.party.check(rules.colours, len(rules.board))
    return _advance(rules, seed)


def _advance(rules: blurt.Blurt | bleff.Bleff, seed: int | None) -> Game:
    """Do what a host would, until the players have something to decide."""
    dice = Random(seed)
    while True:
        match rules, rules.question:
            case _, Shuffle(cards):
                rules = rules.after(Shuffled(tuple(dice.sample(range(cards), cards))))
            case blurt.Blurt() as game, blurt.Roll():
                rules = game.after(blurt.Rolled(dice.randint(1, 6)))
            case bleff.Bleff() as game, bleff.Pick():
                rules = game.after(bleff.Picked(1))
            case bleff.Bleff() as game, bleff.Deal() as deal:
                rules = _dealt(game, deal, dice)
            case bleff.Bleff(round=bleff.Round() as round) as game, bleff.Reveal():
                rules = game.after(bleff.Scored(round.set_aside))
            case _:
                return Game(rules, dice.getrandbits(64))


def _dealt(game: bleff.Bleff, deal: bleff.Deal, dice: Random) -> bleff.Bleff:
    choices, spare = [*deal.definitions], house_bluffs()
    for _ in range(deal.house):
        bluff = house_bluff(game, dice.sample(spare, len(spare)), dice, choices)
        game = game.after(bleff.Lent(bluff.lender.word))
        choices.append(bluff.text)
    return game.after(bleff.Dealt(tuple(dice.sample(choices, len(choices)))))
