"""What the files that the game writes have in common."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from voice_blurt.errors import Mistake

FORMAT = 1  # of the settings; saved games and the scores have their own
_PIECE = 2**16  # bytes
Warn = Callable[[str], None]


class Newer(Mistake):
    """A file was written in a format that this version does not know."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer version of Voice Blurt: upgrade to open it")


def read(path: Path, most: int) -> bytes:
    """In pieces, as one `read(most)` would ask the system for that much memory, however small the file."""
    data = bytearray()
    with path.open("rb") as file:
        while len(data) <= most and (piece := file.read(_PIECE)):
            data += piece
    if len(data) > most:
        raise Mistake(f"{path} is over {most // 2**20} MB")
    return bytes(data).removeprefix(b"\xef\xbb\xbf")  # what Notepad adds


def decode(data: bytes) -> dict[str, Any]:
    """A JSON object, or ValueError."""
    try:
        return msgspec.json.decode(data, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(error) from error


def versioned(path: Path, data: bytes, newest: int = FORMAT) -> dict[str, Any]:
    record = decode(data)
    version = record.get("format")
    if isinstance(version, int) and version > newest:
        raise Newer(path)
    if version not in range(1, newest + 1):
        raise ValueError("it has no format version")
    return record


def put_aside(path: Path, warn: Warn, outcome: str = "I have started it afresh") -> None:
    """Keep a damaged file under another name, so that a fresh one can begin."""
    kept = next(name for n in count(1) if not (name := path.with_name(f"{path.name}.damaged-{n}")).exists())
    try:
        path.rename(kept)
        warn(f"{path.name} was damaged, so {outcome}. The old one is kept as {kept}.")
    except OSError as error:
        warn(f"{path} is damaged, and I could not move it aside: {error.strerror}.")


class Appender:
    """Adds JSON lines to a file. What a full disk refuses is kept, and offered again at each `flush`.

    A `durable` file is synced, and is written again from its start if it has gone: its later lines are no use alone.
    """

    def __init__(self, path: Path, warn: Warn, durable: bool = False, written: bytes = b"") -> None:
        self._path, self._warn, self._durable = path, warn, durable
        self._written = bytearray(written)  # of a durable file
        self._unwritten = b""
        self._failing = False

    def append(self, record: dict[str, Any]) -> None:
        self._unwritten += msgspec.json.encode(record) + b"\n"
        self.flush()

    def flush(self, restore: bool = False) -> bool:
        """Whether everything is now in the file. To `restore` is to look that it is there, even with nothing to add."""
        try:
            if self._unwritten or (restore and self._written and not self._path.exists()):
                self._write()
        except OSError as error:
            if not self._failing:
                self._warn(f"I cannot save to {self._path}: {error.strerror}. Play on, and I will keep trying.")
            self._failing = True
        else:
            self._written += self._unwritten if self._durable else b""
            self._unwritten, self._failing = b"", False
        return not self._failing

    def _write(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        # A saved game holds answers and bluffs, so it is its owner's alone.
        with open(self._path, "a+b", buffering=0, opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            torn = file.read(1) not in (b"", b"\n")
            rest = (b"\n" * torn if size else bytes(self._written)) + self._unwritten
            try:
                while rest:
                    rest = rest[file.write(rest) :]
                if self._durable:
                    os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):  # or the next try would add the same lines again, after a torn one
                    file.truncate(size)
                raise
