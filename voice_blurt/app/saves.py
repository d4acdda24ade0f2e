"""What an evening saves, and what the table is told of it."""

import secrets
import time
from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from typing import Any

from voice_blurt.app.command_line import to_resume
from voice_blurt.app.options import TableOptions
from voice_blurt.app.planning import GamePlan, brought_forward
from voice_blurt.errors import Mistake
from voice_blurt.rules.solo import Solo
from voice_blurt.storage.files import Warn
from voice_blurt.storage.folders import home
from voice_blurt.storage.journal import Journal, first_unfinished, last_unfinished, name_of, saved_games
from voice_blurt.storage.remarks import RemarkLog
from voice_blurt.storage.scores import Scores

MOST_RESUMABLE = 8  # games that the set-up page offers


class Saves:
    """The scores, the remarks that have been made, and the games' journals."""

    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self.scores = Scores(home(), warn)
        self.remarks = RemarkLog(home())
        self._journals: list[Journal[Any]] = []  # the latest game's, and any before it that the disk has refused

    def begin(self, plan: GamePlan, table: TableOptions) -> Journal[Any]:
        seed = secrets.randbits(48) if plan.seed is None else plan.seed
        dice = Random(seed)
        soloist = plan.game.party.player(1).name if isinstance(plan.game, Solo) else None
        pile = self.scores.pile(plan.game.deck, dice, soloist)
        game: Any = replace(plan.game, pile=brought_forward(pile, plan.own_places, dice))
        return self._keep(Journal.begin(home(), game, seed, asdict(table), self._warn))

    def carry_on(self, journal: Journal[Any], table: TableOptions) -> None:
        journal.set_up(asdict(table))
        self._keep(journal)

    def _keep(self, journal: Journal[Any]) -> Journal[Any]:
        self._journals = [*(earlier for earlier in self._journals if not earlier.flush()), journal]
        return journal

    def unsaved(self) -> list[tuple[str, Path]]:
        """Offer the disk again whatever it refused, and return what it still refuses."""
        games = [("game", journal.path) for journal in self._journals if not journal.flush()]
        return games + ([] if self.scores.flush() else [("scores", self.scores.path)])

    def last_words(self, table: TableOptions) -> list[str]:
        """Try once more to save, and say what was lost, or else how to carry on."""
        words = [f"The {what} could not be saved to {path}" for what, path in self.unsaved()]
        if self._journals and self._journals[-1].game.question and self._journals[-1].flush():
            words.append(f"The game is saved. Carry on with: {to_resume(table)}")
        return words


def unfinished() -> str:
    """Describes the game that `resume` would carry on with, if there is one."""
    try:
        with closing(last_unfinished(home(), lambda _: None)) as journal:
            party = journal.game.party
            return f"{name_of(journal.game).capitalize()}: {', '.join(map(party.name, party.pawns))}"
    except Mistake:
        return ""


def resumable() -> dict[str, str]:
    """Describes the latest unfinished games, by their files' names. Starting a game then hides none that was ended."""
    games: dict[str, str] = {}
    for path in saved_games(home()):
        with suppress(Mistake, OSError), closing(first_unfinished([path], lambda _: None)) as journal:
            party, day = journal.game.party, time.localtime(path.stat().st_mtime)
            standings = ", ".join(f"{party.name(pawn)} {party.squares[pawn]}" for pawn in party.pawns)
            when = f"{day.tm_mday} {time.strftime('%b', day)}"
            games[path.name] = f"{when} · {name_of(journal.game).capitalize()}: {standings}"
        if len(games) == MOST_RESUMABLE:
            break
    return games


def to_carry_on(name: str, warn: Warn) -> Journal[Any]:
    """The one of `resumable` with this name, or with no name the last."""
    return first_unfinished((path for path in saved_games(home()) if name in ("", path.name)), warn)
