"""What the game remembers of this household: the guided start's answers, sound checks, and cards that were typed."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec

from voice_blurt.storage import files

LARGEST = 64 * 2**20  # bytes
MOST_SEATINGS = 4


@dataclass(frozen=True)
class Remembered:
    """All that the settings file holds."""

    answers: dict[str, str] = field(default_factory=dict)  # by question
    seatings: dict[str, dict[str, Any]] = field(default_factory=dict)  # by the devices' names
    cards: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # by game: words and clues


class Settings:
    """The settings file. A fault in it is reported, and never stops a game."""

    def __init__(self, home: Path, warn: files.Warn) -> None:
        self._path, self._warn = home / "settings.json", warn
        self._writable = True
        self.remembered = self._load()

    def remember_answers(self, answers: dict[str, str]) -> None:
        now = self._load()  # another game may have written meanwhile
        self._save(replace(now, answers={**now.answers, **answers}))

    def remember_cards(self, game: str, cards: list[tuple[str, str]]) -> None:
        now = self._load()
        self._save(replace(now, cards={**now.cards, game: cards}))

    def remember_seating(self, devices: str, seating: dict[str, Any]) -> None:
        now = self._load()
        others = [(name, other) for name, other in now.seatings.items() if name != devices]
        self._save(replace(now, seatings=dict([*others, (devices, seating)][-MOST_SEATINGS:])))

    def _load(self) -> Remembered:
        try:
            if self._writable:
                return msgspec.convert(files.versioned(self._path, files.read(self._path, LARGEST)), Remembered)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, files.Newer) as error:
            self._writable = False
            self._warn(f"Settings are not being kept: {error}.")
        except (ValueError, msgspec.ValidationError):
            files.put_aside(self._path, self._warn)
        return Remembered()

    def _save(self, remembered: Remembered) -> None:
        self.remembered = remembered
        if not self._writable:
            return
        draft = self._path.with_suffix(f".{os.getpid()}.tmp")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(msgspec.json.encode({"format": files.FORMAT, **vars(remembered)}))
            draft.replace(self._path)
        except OSError as error:
            self._warn(f"I cannot save to {self._path}: {error.strerror}.")
            with suppress(OSError):
                draft.unlink()
