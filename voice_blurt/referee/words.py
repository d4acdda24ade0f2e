"""Handles words as they are spelt: splits text, writes numbers out, and inflects them."""

import re
import unicodedata

from voice_blurt.referee.numbers import cardinal

Words = tuple[str, ...]

_IRREGULAR = {
    **{"child": "children", "foot": "feet", "goose": "geese", "louse": "lice", "mouse": "mice", "ox": "oxen"},
    **{"person": "people", "tooth": "teeth", "die": "dice", "cactus": "cacti", "fungus": "fungi", "quiz": "quizzes"},
}
_SINGULAR = {plural: singular for singular, plural in _IRREGULAR.items()}
# Each looks like the plural of a word that it has nothing to do with.
_NOT_PLURALS = frozenset(
    {"as", "bus", "does", "gas", "goods", "has", "his", "is", "lens", "mars", "news", "omen", "us", "was", "yes"}
)
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*")
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øØłŁđĐðÐ\N{LATIN SMALL LETTER DOTLESS I}\u2018\u2019", "oOlLdDdDi''", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"}
)


def words_in(text: str) -> Words:
    """`text` in lower case, without accents or punctuation, and with whole numbers written out."""
    text = unaccented(text.casefold()).replace("&", " and ")
    words: list[str] = []
    for token in _TOKEN.findall(re.sub(r"(?<=\d),(?=\d{3})", "", text)):
        words += cardinal(int(token)).split() if token.isdecimal() and len(token) < 10 else [token]
    return tuple(words)


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    apart = unicodedata.normalize("NFKD", text).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in apart if not unicodedata.combining(letter))


def plurals(word: str) -> list[str]:
    if word in _IRREGULAR:
        return [_IRREGULAR[word]]
    if word.endswith(("s", "x", "z", "sh")):
        ways = [word + "es"]
    elif word.endswith(("ch", "o")):
        ways = [word + "es", word + "s"]
    elif word.endswith("y") and word[-2:-1] not in "aeou":
        ways = [word[:-1] + "ies"]
    elif word.endswith(("ife", "lf", "eaf", "oaf", "ief", "arf", "oof")):
        ways = [word.removesuffix("e")[:-1] + "ves", word + "s"]
    elif word.endswith("man"):
        ways = [word[:-2] + "en", word + "s"]
    else:
        ways = [word + "s"]
    return [plural for plural in ways if plural not in _NOT_PLURALS]


def singulars(word: str) -> list[str]:
    if word in _SINGULAR:
        return [_SINGULAR[word]]
    if not word.endswith(("s", "men")):
        return []
    stems = (word[:-1], word[:-2], word[:-3] + "y", word[:-3] + "f", word[:-3] + "fe", word[:-2] + "an")
    return [stem for stem in stems if len(stem) > 2 and word in plurals(stem)]


def conjugations(word: str) -> Words:
    """`word` with -ed and -ing, as if it were a regular verb."""
    if word.endswith("ee"):
        return (word + "ing",)
    if word.endswith("e"):
        return (word + "d", word[:-1] + "ing")
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", word):
        return (word + word[-1] + "ed", word + word[-1] + "ing")
    if word.endswith("y") and word[-2:-1] not in "aeou":
        return (word[:-1] + "ied", word + "ing")
    return (word + "ed", word + "ing")
