"""Tells words from names, by a list that scripts/tools/make_common_words.py draws from WordNet."""

import gzip
from functools import cache
from pathlib import Path

from voice_blurt.referee.pronouncing import everyday
from voice_blurt.referee.words import singulars

LIST = Path(__file__).with_name("common_words.gz")


def is_common(word: str) -> bool:
    """As "settee" is, and "texas" is not."""
    return word in everyday() or any(f"\n{form}\n" in _listed() for form in (word, *singulars(word)))


@cache
def _listed() -> str:
    return gzip.decompress(LIST.read_bytes()).decode()
