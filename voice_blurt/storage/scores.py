"""What outlasts a game: which cards have been read, and the solo runs. Lines are only added, so games can share it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from random import Random

import msgspec

from voice_blurt.rules.cards import Definition, Word
from voice_blurt.rules.pile import Pile
from voice_blurt.storage import files
from voice_blurt.storage.reworded import first_clues

LARGEST = 64 * 2**20  # bytes: over a million cards


@dataclass(frozen=True)
class Run:
    """One finished solo run."""

    name: str
    seconds: float | None
    score: int
    day: str


@dataclass(frozen=True)
class Entry:
    """One line of the file: a card that was read, or a run."""

    read: str | None = None  # a card's key
    missed: bool | None = None  # in solo
    run: Run | None = None


def key(card: Definition | Word) -> str:
    """A hash, so that a look at the file during a game gives nothing away."""
    text = f"{card.answer}\n{first_clues().get(card.text, card.text)}" if isinstance(card, Definition) else card.word
    return hashlib.sha256(text.casefold().encode()).hexdigest()[:12]


class Scores:
    """The scores file, and what it says about which cards to deal first."""

    def __init__(self, home: Path, warn: files.Warn) -> None:
        self.path = path = home / "scores.jsonl"
        self._file: files.Appender | None = files.Appender(path, warn)
        self._read: dict[str, None] = {}  # the longest ago first
        self._missed: dict[str, bool] = {}
        self._runs: list[Run] = []
        try:
            self._load(path, warn)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError) as error:
            self._file = None
            warn(f"Scores are not being kept: {error}.")

    def pile(self, deck: Sequence[Definition | Word], dice: Random, missed_first: bool = False) -> Pile:
        """The deck shuffled, with what was read on other evenings last, and the most recent of that very last."""
        age = {read: place for place, read in enumerate(self._read)}
        keys = [key(card) for card in deck]
        order = dice.sample(range(len(deck)), len(deck))
        missed = {at: None for at in order if missed_first and self._missed.get(keys[at])}
        used = sorted((at for at in order if keys[at] in age and at not in missed), key=lambda at: age[keys[at]])
        older, newer = used[: len(used) // 2], used[len(used) // 2 :]
        fresh = [at for at in order if keys[at] not in age]
        return Pile.of(missed, fresh, dice.sample(older, len(older)), dice.sample(newer, len(newer)))

    def read(self, card: Definition | Word, missed: bool | None = None) -> None:
        self._add(Entry(key(card), missed))

    def ran(self, name: str, seconds: float | None, score: int) -> None:
        self._add(Entry(run=Run(name, seconds, score, date.today().isoformat())))

    def runs(self, name: str, seconds: float | None) -> list[int]:
        """This player's scores in runs of this length, oldest first."""
        return [run.score for run in self._runs if (run.name.casefold(), run.seconds) == (name.casefold(), seconds)]

    def flush(self) -> bool:
        """Offer the disk again what it refused. True if nothing is left waiting."""
        return not self._file or self._file.flush()

    def _load(self, path: Path, warn: files.Warn) -> None:
        entries, damaged = [], False
        for line in filter(bytes.strip, files.read(path, LARGEST).splitlines()):
            try:
                entries.append(msgspec.convert(files.versioned(path, line), Entry))
            except files.Newer:
                raise
            except (ValueError, msgspec.ValidationError):
                damaged = True
        if damaged:
            files.put_aside(path, warn)
        for entry in entries:  # The sound lines of a damaged file begin the new one.
            (self._add if damaged else self._note)(entry)

    def _add(self, entry: Entry) -> None:
        self._note(entry)
        if self._file:
            fields = {name: value for name, value in vars(entry).items() if value is not None}
            self._file.append({"format": files.FORMAT, **fields})

    def _note(self, entry: Entry) -> None:
        if entry.read:
            self._read.pop(entry.read, None)
            self._read[entry.read] = None
            if entry.missed is not None:
                self._missed[entry.read] = entry.missed
        if entry.run:
            self._runs.append(entry.run)
