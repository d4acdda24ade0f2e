"""Which of the host's remarks have been made, so that none comes twice in an evening, whatever is quit or resumed."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from voice_blurt.storage import files

AN_EVENING = 12 * 3600  # seconds
LARGEST = 64 * 2**20  # bytes


@dataclass(frozen=True)
class MadeRemark:
    """One line of the file."""

    line: str
    at: float  # seconds since 1970


class RemarkLog:
    """The remarks file: each line as it is written, with no names. The worst of losing it is a joke told twice."""

    def __init__(self, home: Path) -> None:
        path = home / "remarks.jsonl"
        self._file = files.Appender(path, warn=lambda _: None)
        self._made: dict[str, float] = {}  # when each line last was
        with suppress(OSError, ValueError):
            for line in files.read(path, LARGEST).splitlines():
                with suppress(ValueError, msgspec.ValidationError):
                    remark = msgspec.convert(files.versioned(path, line), MadeRemark)
                    self._made[remark.line] = remark.at

    @property
    def this_evening(self) -> frozenset[str]:
        return frozenset(line for line, at in self._made.items() if at > time.time() - AN_EVENING)

    @property
    def earlier(self) -> tuple[str, ...]:
        """The longest ago first."""
        return tuple(sorted(self._made, key=self._made.__getitem__))

    def add(self, line: str) -> None:
        self._made[line] = at = round(time.time())
        self._file.append({"format": files.FORMAT, "line": line, "at": at})
