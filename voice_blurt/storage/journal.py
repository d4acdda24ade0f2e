"""A saved game: its settings and shuffled deck on the first line, and then one numbered event a line.
Lines with no number note a resumed game's new set-up, and who is waiting to join or leave.

The file only ever grows. A line that is torn, or out of its turn, is passed over, so it costs only itself.
"""

import os
import secrets
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, Generic, get_args

import msgspec
from filelock import FileLock, Timeout

from voice_blurt.errors import Mistake
from voice_blurt.rules import bleff, blurt, solo
from voice_blurt.rules.history import Abandoned, AnyGame, G, History, Overruled, Redone, Undone
from voice_blurt.rules.party import PartyChange
from voice_blurt.storage import files

FORMAT = 3  # Each has added events and fields to the last, and changed none, so all are read alike.
LARGEST = 128 * 2**20  # bytes: the largest deck, several times over
GAMES: dict[str, tuple[type[AnyGame], Any]] = {
    "blurt": (blurt.Blurt, blurt.Event | Undone | Redone | Overruled),
    "bleff": (bleff.Bleff, bleff.Event | Undone | Abandoned | Redone),
    "solo": (solo.Solo, solo.Event),
}
OVER = {"over": True}  # the last line of a finished game, so that `resume` need not read the rest
OPENING = ("party", "settings", "pile", "deck")


def name_of(game: AnyGame) -> str:
    return type(game).__name__.lower()


class Journal(Generic[G]):
    """A game in play, and the file that it is saved to."""

    def __init__(
        self, path: Path, game: G, seed: int, setup: Mapping[str, Any], warn: files.Warn, written: bytes = b""
    ) -> None:
        self.path = path
        self.history: History[G] = History(game)
        self.opening: G = game
        self.seed = seed
        self.setup = setup  # how the table was last heard and shown, for `resume`
        self.waiting: tuple[PartyChange, ...] = ()
        self.events = 0
        self._ended = False
        self._file = files.Appender(path, warn, durable=True, written=written)
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False)

    @classmethod
    def begin(cls, home: Path, game: G, seed: int, setup: Mapping[str, Any], warn: files.Warn) -> "Journal[G]":
        path = home / "games" / f"{time.strftime('%Y%m%d-%H%M%S')}-{name_of(game)}-{secrets.token_hex(3)}.jsonl"
        journal = cls(path, game, seed, setup, warn)
        journal.hold()
        opening = {part: getattr(game, part) for part in OPENING}
        journal._file.append({"format": FORMAT, "game": name_of(game), "seed": seed, "setup": setup, **opening})
        return journal

    @property
    def game(self) -> G:
        return self.history.game

    def flush(self) -> bool:
        """Offer the disk again what it refused. True once all is saved."""
        return self._file.flush()

    def set_up(self, setup: Mapping[str, Any]) -> None:
        """Note how the table is heard and shown from here on."""
        self.setup = setup
        self._file.append({"setup": setup})

    def set_waiting(self, waiting: Sequence[PartyChange]) -> None:
        """Note who is to join or leave once this turn is over."""
        self.waiting = tuple(waiting)
        self._file.append({"waiting": self.waiting})

    def dice(self) -> Random:
        """Chance for the next event. It hangs on the seed and the count alone, so a resumed game rolls the same."""
        return Random(f"{self.seed} {self.events}")

    def append(self, event: Any, still_waiting: Sequence[PartyChange] | None = None) -> None:
        """A join or a leave comes off the waiting list in the same line, so that no crash can lose or repeat it."""
        self.apply(event)
        line = {"n": self.events, "event": type(event).__name__, **msgspec.to_builtins(event)}
        if still_waiting is not None:
            line["waiting"] = self.waiting = tuple(still_waiting)
        self._file.append(line)

    def apply(self, event: Any) -> None:
        self.history = self.history.after(event)
        self.events += 1

    def hold(self) -> bool:
        """Keep other processes out. False if one of them is playing this game."""
        try:
            self._lock.acquire()
        except Timeout:
            return False
        except (OSError, NotImplementedError):
            pass  # where no lock can be made, the game is still worth playing
        return True

    def close(self) -> None:
        if not self.game.question and not self._ended:
            self._ended = True
            self._file.append(OVER)
        self._file.flush(restore=True)
        self._lock.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


def load(path: Path, warn: files.Warn) -> Journal[Any] | None:
    """None for a game that ended before its first line was whole."""
    try:
        written = files.read(path, LARGEST)
        first, newline, rest = written.partition(b"\n")
        if not newline:
            return None
        while rest.startswith(b'{"format"'):  # a full disk tore the first line, and it was written again
            first, _, rest = rest.partition(b"\n")
        opening = files.versioned(path, first, FORMAT)
        kind, events = GAMES[opening["game"]]
        game: Any = msgspec.convert({part: opening[part] for part in OPENING}, kind)
        game.check()
        journal = Journal(path, game, int(opening["seed"]), dict(opening["setup"]), warn, written.rstrip(b"\n") + b"\n")
    except files.Newer:
        raise
    except OSError as error:
        raise Mistake(f"cannot read the saved game {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, msgspec.ValidationError) as error:
        raise Mistake(f"the saved game {path} is damaged ({error}): move it away to resume an earlier one") from error
    kinds, skipped = {event.__name__: event for event in get_args(events)}, False
    for line in rest.splitlines():
        with suppress(ValueError, KeyError, TypeError, msgspec.ValidationError):
            record = files.decode(line)
            if "setup" in record:
                journal.setup = dict(record["setup"])
                continue
            if "n" in record:
                skipped = record["n"] > journal.events
                if record["n"] != journal.events + 1:
                    continue
                journal.apply(msgspec.convert(record, kinds[record["event"]]))
                skipped = False
            if "waiting" in record:
                journal.waiting = msgspec.convert(record["waiting"], tuple[PartyChange, ...])
    if skipped and journal.game.question:
        warn(f"The saved game {path.name} is damaged part of the way through, so it carries on from before that.")
    return journal


def _is_over(path: Path) -> bool:
    last = msgspec.json.encode(OVER) + b"\n"
    with suppress(OSError), path.open("rb") as file:
        file.seek(-len(last), os.SEEK_END)
        return file.read() == last
    return False


def saved_games(home: Path) -> list[Path]:
    """The one that was played last comes first."""
    return sorted(filter(Path.is_file, home.glob("games/*.jsonl")), key=lambda path: -path.stat().st_mtime_ns)


def last_unfinished(home: Path, warn: files.Warn) -> Journal[Any]:
    return first_unfinished(saved_games(home), warn)


def first_unfinished(paths: Iterable[Path], warn: files.Warn) -> Journal[Any]:
    busy = False
    for path in paths:
        journal = None if _is_over(path) else load(path, warn)
        if journal and journal.game.question:
            if journal.hold():
                return journal
            busy = True
    raise Mistake("the unfinished game is being played in another window" if busy else "there is no game to resume")
