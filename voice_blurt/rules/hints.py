"""Hints: an answer's length, and one more of its letters each time (rule B23)."""

import re
import unicodedata
from dataclasses import dataclass

from voice_blurt.rules.cards import Definition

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


def nth_hint(definition: Definition, number: int) -> Hint | None:
    """The first is number 1. None where it would spell out a word that wins, so "I" gets only its length."""
    words = _words(definition.answer)
    known = _letters(words)[:number]
    if any(letters and known.startswith(letters) for letters in map(_letters, map(_words, definition.answers))):
        if number > 1:
            return None
        known = ""
    given = iter(known)
    masked = tuple("".join(next(given, BLANK) if each.isalnum() else each for each in word) for word in words)
    return Hint(known, masked) if masked else None


def _words(answer: str) -> list[str]:
    """Without what need not be said: the "the" of "the Moon" would make a poor first letter."""
    answer = unicodedata.normalize("NFC", answer).lower()
    words = re.findall(r"[^\W_]+(?:[-'\u2019][^\W_]+)*", answer)
    return words[1:] if words[1:] and words[0] in ("a", "an", "the") else words


def _letters(words: list[str]) -> str:
    return "".join(filter(str.isalnum, "".join(words)))
