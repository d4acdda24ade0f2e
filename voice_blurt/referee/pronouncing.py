"""Looks up how words sound, in a copy of the CMU Pronouncing Dictionary (see cmudict.LICENSE)."""

import gzip
import re
from functools import cache, lru_cache
from itertools import islice, product
from pathlib import Path

from voice_blurt.referee.words import Words

_PHONES = "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH"
_LETTER = {phone: chr(ord("A") + k) for k, phone in enumerate(_PHONES.split())}
_PHONE = {letter: phone for phone, letter in _LETTER.items()}
_MOST_WAYS = 16  # to say several words: their variants multiply


@cache
def _dictionary() -> str:
    """Kept as one string: searching it takes a millisecond, where a dict would take half a second and 30 MB."""
    return "\n" + gzip.decompress(Path(__file__).with_name("cmudict.gz").read_bytes()).decode()


@lru_cache(maxsize=1024)
def _section(beginning: str) -> tuple[int, int]:
    """Where the words that begin so are to be found."""
    return max(0, _dictionary().find(f"\n{beginning}")), _dictionary().rfind(f"\n{beginning}") + 100


@lru_cache(maxsize=4096)
def phones(word: str) -> tuple[str, ...]:
    """Each way to say `word`, as in "HH AW S". There are none for a word that is not in the dictionary."""
    start = _dictionary().find(f"\n{word} ", *_section(word[:2]))
    if start < 0:
        return ()
    return tuple(re.findall(rf"\n{re.escape(word)}(?:\(\d\))? (.+)(?=\n)", _dictionary()[start : start + 1000]))


def sounds(words: Words) -> frozenset[str]:
    """Each way to say `words`, with a character for each sound, so that edit distance counts sounds."""
    ways = islice(product(*map(phones, words)), _MOST_WAYS)
    return frozenset(letters(" ".join(way)) for way in ways)


def letters(way: str) -> str:
    """A character for each sound of `way`."""
    return "".join(_LETTER[phone] for phone in way.split())


@cache
def everyday() -> dict[str, tuple[str, ...]]:
    """Everyday words, commonest first, each with its sounds. scripts/tools/make_vocabulary.py writes the list."""
    words = Path(__file__).with_name("everyday.txt").read_text(encoding="utf-8").split()
    said: dict[str, tuple[str, ...]] = dict.fromkeys(words, ())
    for entry in re.finditer(r"\n([^ (]+)\S* (.+)", _dictionary()):
        if entry[1] in said:
            said[entry[1]] += (letters(entry[2]),)
    return said


@cache
def words_by_sound(longest: int) -> dict[str, list[str]]:
    """The words of up to `longest` sounds, under the first way to say them, as in "HH AW S"."""
    found: dict[str, list[str]] = {}
    for word, way in re.findall(rf"\n([a-z']+) (\w+(?: \w+){{0,{longest - 1}}})(?=\n)", _dictionary()):
        found.setdefault(way, []).append(word)
    return found


def way_of(sound: str) -> str:
    """The reverse of `letters`."""
    return " ".join(_PHONE[letter] for letter in sound)
