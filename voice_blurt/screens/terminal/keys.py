"""What each key does just now, and the line being typed."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from string import ascii_lowercase

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.ports import Typed
from voice_blurt.host.views import PLAYERS_KEYS, View
from voice_blurt.referee.words import words_in
from voice_blurt.screens.keyboard import LONGEST_LINE, parse_typed

ENTER, ESCAPE, BACKSPACE, CLEAR = "\n", "\x1b", "\x7f", "\x15"

_NUMBERS = {spelt: str(n) for n in range(1, 100) for spelt in (str(n), " ".join(words_in(str(n))))}
_BY_INITIAL = (
    *("red", "yellow", "blue", "green", "orange", "purple", "yes", "no", "tie", "pass", "ready", "appeal"),
    *("bluff for me", "redo"),  # never a digit, as a seat's number begins a typed definition
)
_USUAL = {"pause": " ", "carry on": " ", "skip": "k", "sound check": "c", "save that": "v", "put it back": "h"}
_USUAL |= {"hint": "?", "i said it": "i", "finish": "f"}
_ONE_AT_A_TIME = ("undo", "put it back")
DOUBLE_PRESS = 0.7  # seconds within which another stroke of their key is a slip, or the key being held
_NEED_A_NAME = ("join", "leave")
_SPOKEN_ONLY = ("new player", "i'm leaving", "redo")  # Each has a key under other words.


@dataclass(frozen=True)
class Bindings:
    """Which key stands for which words, for one question."""

    numbers: dict[str, str]  # "12" -> "twelve"
    options: dict[str, str]  # key -> phrase
    commands: dict[str, str]


@lru_cache(maxsize=16)
def bind(options: tuple[str, ...], commands: tuple[str, ...]) -> Bindings:
    """Colours and the like get their initials, then the commands choose. Other options are numbered."""
    numbers = {_NUMBERS[option]: option for option in options if option in _NUMBERS}
    words = [option for option in options if option not in _NUMBERS]
    # "repeat three" and its kin are too many for a key each.
    commands = tuple(c for c in commands if c.split()[-1] not in _NUMBERS and c not in (*options, *_SPOKEN_ONLY))
    keys: dict[str, str] = {}
    for phrase in sorted([*commands, *words], key=lambda p: _BY_INITIAL.index(p) if p in _BY_INITIAL else 99):
        digits = "" if numbers or phrase in commands or phrase in _BY_INITIAL else "123456789"
        letters = "".join(letter for letter in phrase.lower() if letter in ascii_lowercase)
        taken = (*keys.values(), *PLAYERS_KEYS)
        free = [key for key in _USUAL.get(phrase, "") + digits + letters + ascii_lowercase if key not in taken]
        if free:
            keys[phrase] = free[0]
    return Bindings(numbers, {keys[p]: p for p in words if p in keys}, {keys[p]: p for p in commands if p in keys})


class Keys:
    """With `typed` a line is always open. Otherwise Enter opens one, and so does a digit that chooses nothing."""

    def __init__(self, typed: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.typed, self._clock = typed, clock
        self._struck: dict[str, float] = {}
        self._line: str | None = None
        self._secret = False
        self._close()

    @property
    def shown(self) -> str | None:
        """The open line, as the table may see it."""
        if not (self._secret and self._line):
            return self._line
        seat = re.match(r"[0-9]{1,2} ", self._line)
        dots = "•" * (1 + len(self._line) % 3)  # they move as keys land, but the length would tell whose bluff is whose
        return f"{seat[0] if seat else ''}{dots:3} (hidden)"

    def press(self, key: str, view: View) -> Typed | None:
        said = self._choose(key, view) if self._line is None else self._edit(self._line, key)
        # Once secret, always secret: the time may run out in the middle of a bluff.
        self._secret = bool(self._line) and (self._secret or view.stage == "define")
        return said

    def _choose(self, key: str, view: View) -> Typed | None:
        bindings = bind(view.options, view.commands)
        phrase = (bindings.numbers | bindings.options | bindings.commands).get(key.lower())
        more_digits = any(number != key and number.startswith(key) for number in bindings.numbers)
        if phrase in _NEED_A_NAME:
            self._line = f"{phrase} "
        elif phrase in _ONE_AT_A_TIME:
            before, self._struck[phrase] = self._struck.get(phrase, -inf), self._clock()
            return Typed(ANYBODY, phrase) if self._struck[phrase] - before > DOUBLE_PRESS else None
        elif phrase and not more_digits:
            return Typed(ANYBODY, phrase)
        elif key == ENTER:
            self._line = ""
        elif key.isdecimal() and (more_digits or not bindings.numbers):
            self._line = key
        return None

    def _edit(self, line: str, key: str) -> Typed | None:
        if key in (ENTER, ESCAPE):
            self._close()
            said = parse_typed(line)
            return said if key == ENTER and said.text else None
        if key == BACKSPACE:
            self._line = line[:-1]
        elif key == CLEAR:
            self._line = ""
        elif key.isprintable() or key.isspace():
            self._line = (line + (key if key.isprintable() else " "))[:LONGEST_LINE]
        return None

    def _close(self) -> None:
        self._line = "" if self.typed else None
