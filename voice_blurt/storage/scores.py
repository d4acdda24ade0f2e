"""What outlasts a game: which cards have been read, and solo's results. Lines are only added, so games can share it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from voice_blurt.errors import Mistake
from voice_blurt.rules.cards import Definition, Word
from voice_blurt.rules.pile import Pile
from voice_blurt.rules.solo import Solo
from voice_blurt.storage import files
from voice_blurt.storage.progress import Progress, Result, Run, RunKind, folded
from voice_blurt.storage.reworded import first_clues

FORMAT = 2  # Each line has its own, so earlier lines are never rewritten.
FILE = "scores.jsonl"
LARGEST = 64 * 2**20  # bytes: over 150,000 words of solo


@dataclass(frozen=True)
class Entry:
    """One line of the file. A result or a run takes the place of an earlier line about the same one."""

    read: str | None = None  # a card's key
    missed: bool | None = None  # whether it was, in solo: format 1 did not say by whom
    result: Result | None = None
    run: Run | None = None


def key(card: Definition | Word) -> str:
    """A hash, so that a look at the file during a game gives nothing away."""
    text = f"{card.answer}\n{first_clues().get(card.text, card.text)}" if isinstance(card, Definition) else card.word
    return hashlib.sha256(text.casefold().encode()).hexdigest()[:12]


def today() -> date:
    return date.today()


class Scorebook:
    """What the entries say: each player's progress, and which cards to deal first."""

    def __init__(self) -> None:
        self._read: dict[str, None] = {}  # the longest ago first
        self._missed: dict[str, bool] = {}
        self._results: dict[tuple[str, int], Result] = {}
        self._runs: dict[str, Run] = {}

    def note(self, entry: Entry) -> None:
        if entry.read:
            self._read.pop(entry.read, None)
            self._read[entry.read] = None
            if entry.missed is not None:
                self._missed[entry.read] = entry.missed
        if entry.result:
            self._results[entry.result.run, entry.result.number] = entry.result
        if entry.run:
            self._runs[entry.run.id] = entry.run

    def progress(self, name: str) -> Progress:
        runs = tuple(run for run in self._runs.values() if folded(run.name) == folded(name))
        results = tuple(result for result in self._results.values() if folded(result.name) == folded(name))
        return Progress(name, runs, results, {card for card, missed in self._missed.items() if missed})

    def players(self) -> list[Progress]:
        """In the order of the alphabet, each with their name as they last gave it."""
        records: list[Run | Result] = [*self._runs.values(), *self._results.values()]
        names = {folded(each.name): each.name for each in records}
        return [self.progress(names[name]) for name in sorted(names)]

    def pile(self, deck: Sequence[Definition | Word], dice: Random, soloist: str | None = None) -> Pile:
        """The deck shuffled, with what was read on other evenings last, and the most recent of that very last.

        First of all come the words that the `soloist` missed (rule B21), and then those that are due again.
        """
        age = {read: place for place, read in enumerate(self._read)}
        keys = [key(card) for card in deck]
        order = dice.sample(range(len(deck)), len(deck))
        steps = {} if soloist is None else self._due(deck, soloist)
        missed, due = [at for at in order if steps.get(at) == 0], [at for at in order if steps.get(at)]
        rest = [at for at in order if at not in steps]
        used = sorted((at for at in rest if keys[at] in age), key=lambda at: age[keys[at]])
        older, newer = used[: len(used) // 2], used[len(used) // 2 :]
        fresh = [at for at in rest if keys[at] not in age]
        return Pile.of(missed, due, fresh, dice.sample(older, len(older)), dice.sample(newer, len(newer)))

    def _due(self, deck: Sequence[Definition | Word], name: str) -> dict[int, int]:
        """The step that each word due today has reached, by its place in the deck."""
        progress, day = self.progress(name), today().toordinal()
        words = progress.learning()
        cards = {at: card for at, card in enumerate(deck) if isinstance(card, Definition)}
        learning = {at: words.get(folded(card.answer), progress.at_first(key(card))) for at, card in cards.items()}
        return {at: word.step for at, word in learning.items() if word and word.days_to_wait(day) == 0}


class Scores(Scorebook):
    """The scorebook of a game in play, which adds to the file."""

    def __init__(self, home: Path, warn: files.Warn) -> None:
        super().__init__()
        self.path = path = home / FILE
        self._file: files.Appender | None = files.Appender(path, warn)
        try:
            entries, damaged = _entries(path)
        except Mistake as why:
            entries, damaged, self._file = [], 0, None
            warn(f"Scores are not being kept: {why}.")
        if damaged and entries:
            files.put_aside(path, warn, f"I have left out {damaged} of its {damaged + len(entries)} lines")
        elif damaged:
            files.put_aside(path, warn)
        begun_afresh = damaged and not path.exists()  # The sound lines of a damaged file begin the new one.
        for entry in entries:
            (self._add if begun_afresh else self.note)(entry)

    def read(self, card: Definition | Word) -> None:
        self._add(Entry(key(card)))

    def attempted(self, run: str, game: Solo) -> None:
        """Keep the last word of the run with this id as it now stands, and the score if the run is over."""
        name, (card, attempt) = game.party.player(1).name, game.attempts[-1]
        day, kind = today(), RunKind.of(game.settings)
        result = Result(name, day, run, len(game.attempts), kind, key(card), card.answer, card.text, attempt)
        finished = Run(name, day, run, kind, game.score) if game.winner else None
        self._add(Entry(key(card), result=None if attempt.cut_off else result, run=finished))

    def flush(self) -> bool:
        """Offer the disk again what it refused. True if nothing is left waiting."""
        return not self._file or self._file.flush()

    def _add(self, entry: Entry) -> None:
        self.note(entry)
        if self._file:
            fields = {name: value for name, value in vars(entry).items() if value is not None}
            self._file.append({"format": FORMAT, **fields})


def look_at(home: Path, warn: files.Warn) -> Scorebook:
    """The scores, with no change to their file, even if it is damaged."""
    book, path = Scorebook(), home / FILE
    entries, damaged = _entries(path)
    if damaged and not entries:
        raise Mistake(f"{path} is damaged, and no line of it can be read")
    if damaged:
        warn(f"{path} is damaged: {damaged} of its {damaged + len(entries)} lines cannot be read.")
    for entry in entries:
        book.note(entry)
    return book


def _entries(path: Path) -> tuple[list[Entry], int]:
    """Those of the sound lines, and how many lines are damaged."""
    try:
        lines = [*filter(bytes.strip, files.read(path, LARGEST).splitlines())]
    except (FileNotFoundError, NotADirectoryError):
        return [], 0
    except OSError as error:
        raise Mistake(f"cannot read {path}: {error.strerror}") from error
    entries = []
    for number, line in enumerate(lines, 1):
        try:
            record = files.versioned(path, line, FORMAT)
            entries.append(msgspec.convert(_from_format_1(record, number) if record["format"] == 1 else record, Entry))
        except files.Newer:
            raise
        except (ValueError, KeyError, TypeError, msgspec.ValidationError):
            continue
    return entries, len(lines) - len(entries)


def _from_format_1(record: dict[str, Any], line: int) -> dict[str, Any]:
    """A run had no id, and of its kind only its length."""
    if not (run := record.get("run")):
        return record
    return {**record, "run": {**run, "id": f"line-{line}", "kind": {"seconds": run["seconds"]}}}
