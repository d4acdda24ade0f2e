"""Hints: an answer's length, and one more of its letters each time (rule B23)."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

HINT_SECONDS = 5.0  # that each hint adds to the time to answer
BLANK = "_"


@dataclass(frozen=True)
class Hint:
    """The start of an answer, and the shape of the rest."""

    known: str  # the letters that are given, without the spaces between words
    words: tuple[str, ...]  # with a `BLANK` for each other letter. Hyphens and apostrophes are in their places.

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(sum(each == BLANK or each.isalnum() for each in word) for word in self.words)


def nth_hint(answers: Sequence[str], number: int) -> Hint | None:
    """Counting from 1, at the first of `answers`. None where it would spell out any, so "I" gets only its length."""
    words = _words(answers[0]) if answers else []
    known = _letters(words)[:number]
    if any(letters and known.startswith(letters) for letters in map(_letters, map(_words, answers))):
        if number > 1:
            return None
        known = ""
    given = iter(known)
    masked = tuple("".join(next(given, BLANK) if each.isalnum() else each for each in word) for word in words)
    return Hint(known, masked) if masked else None


def _words(answer: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:[-'\u2019][^\W_]+)*", unicodedata.normalize("NFC", answer).lower())


def _letters(words: list[str]) -> str:
    return "".join(filter(str.isalnum, "".join(words)))
