"""Knows the ways that people say a number, and where a spoken number ends."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, product

Ways = tuple[str, ...]  # to say one thing, the likeliest first; each is words with spaces between them

SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)"
)
MOST_WAYS = 32  # to say one answer: those of its parts multiply
_MOST_DIGITS = 15  # of a number that has a name
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
_ORDINALS |= {"twelve": "twelfth"}
_SAID_AS_A_PAIR = ("24/7", "50/50", "20/20", "9/11", "7/11")
_ROMAN = re.compile(r"(?=.)(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50}


def one_after_another(*parts: Iterable[str]) -> Ways:
    return tuple(dict.fromkeys(" ".join(filter(None, way)) for way in islice(product(*parts), MOST_WAYS)))


def cardinal(number: int, joiner: str = "") -> str:
    """`joiner` comes before the tens and units: a hundred "and" one."""
    if number < 20:
        return SMALL[number]
    for name, scale in SCALES.items():
        if number >= scale:
            many, rest = divmod(number, scale)
            parts = cardinal(many, joiner), name, joiner * (0 < rest < 100), cardinal(rest, joiner) if rest else ""
            return " ".join(filter(None, parts))
    return TENS[number // 10 - 2] + (f" {SMALL[number % 10]}" if number % 10 else "")


def amount(written: str) -> Ways:
    """A number in digits: 1984, 1,000, 3.14, 1/2 or 2 1/2."""
    if fraction := re.fullmatch(r"(?:(\d+)\D+)?(\d+)/(\d+)", written):
        ways = _fraction(fraction[2], fraction[3])
        return one_after_another(_counted(fraction[1]), ["and"], ways) if fraction[1] else ways
    plain = re.sub(r"[, ](?=\d{3})", "", written).replace(",", ".")
    whole, point, decimals = plain.partition(".")
    if point:
        return _decimal(whole, decimals)
    if whole.startswith("0") and whole[1:]:
        return (*_spelt(whole), *_counted(whole) * (len(whole) == 2))
    if written != whole or len(whole) not in (3, 4):
        return _counted(whole)
    in_pairs, by_digit = _in_pairs(int(whole)), () if whole.endswith("00") else _spelt(whole)
    is_year = 1010 <= int(whole) < 2000 or 2010 <= int(whole) < 2100
    return (*in_pairs, *_counted(whole), *by_digit) if is_year else (*_counted(whole), *in_pairs, *by_digit)


def ordinal(digits: str) -> Ways:
    return tuple(map(_as_ordinal, _counted(digits)))


def decade(digits: str) -> Ways:
    """The 1960s, the 60s or the 1900s, and any other number in the plural, as in B-52s."""
    ways = amount(digits)[:2] if len(digits) != 4 else (_in_pairs(int(digits)) or _counted(digits))[:1]
    short = (cardinal(int(digits[2:])),) if re.fullmatch(r"19[2-9]0", digits) else ()
    return tuple(map(_as_plural, (*ways, *short)))


def time_of_day(hour: int, minutes: int) -> Ways:
    this, following = cardinal(hour % 12 or 12), cardinal(hour % 12 + 1)
    hours = tuple(dict.fromkeys((cardinal(hour), this)))
    if not minutes:
        return (f"{this} o'clock", *hours, *[f"{hours[0]} hundred"] * (hour > 12))
    ways = one_after_another(hours, [_last_pair(minutes)])
    gap = min(minutes, 60 - minutes)
    part = {15: "quarter", 30: "half"}.get(gap, cardinal(gap))
    return (*ways, f"{part} past {this}" if minutes <= 30 else f"{part} to {following}") if gap % 5 == 0 else ways


def roman(word: str) -> int | None:
    """The value of a numeral below 90. No name has a higher one, and "mix" and "DC" are none."""
    if not _ROMAN.fullmatch(word):
        return None
    digits = [_ROMAN_DIGITS[letter] for letter in word]
    return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True))


def _counted(digits: str) -> Ways:
    if len(digits) > _MOST_DIGITS:
        return _spelt(digits)[:1]
    number = int(digits)
    if not number:
        return ("zero", "nought", "nil")
    ways = [cardinal(number), cardinal(number, "and")]
    ways += ["a" + way[3:] for way in ways if way.startswith("one ")]
    if 1100 <= number < 10_000 and number % 1000 >= 100:
        hundreds, rest = f"{cardinal(number // 100)} hundred", number % 100
        ways += [f"{hundreds} and {cardinal(rest)}", f"{hundreds} {cardinal(rest)}"] if rest else [hundreds]
    return tuple(dict.fromkeys(ways))


def _in_pairs(number: int) -> Ways:
    """As a year or a model is said: nineteen oh five, seven forty-seven."""
    first, last = divmod(number, 100)
    if last:
        return (f"{cardinal(first)} {_last_pair(last)}",)
    return (f"{cardinal(first)} hundred",) if first > 10 and first % 10 else ()


def _last_pair(number: int) -> str:
    return f"oh {SMALL[number]}" if number < 10 else cardinal(number)


def _spelt(digits: str) -> Ways:
    by_digit = " ".join(SMALL[int(digit)] for digit in digits)
    with_oh = by_digit.replace("zero", "oh")
    return tuple(dict.fromkeys((by_digit, with_oh, with_oh.replace("oh oh", "double oh"))))


def _decimal(whole: str, decimals: str) -> Ways:
    wholes = _counted(whole) if whole.strip("0") else ("zero", "", "nought", "oh")
    parts = [*_spelt(decimals), *_counted(decimals) * (len(decimals) == 2 and decimals[0] != "0")]
    if short := decimals.rstrip("0"):
        parts += _spelt(short)
    and_a_half = one_after_another(wholes, ["and a half"]) if short == "5" and whole.strip("0") else ()
    return (*one_after_another(wholes, ["point"], parts), *and_a_half, *wholes * (not short and bool(whole.strip("0"))))


def _fraction(top: str, bottom: str) -> Ways:
    many, parts = _counted(top)[0], _counted(bottom)[0]
    if f"{top}/{bottom}" in _SAID_AS_A_PAIR:
        return (f"{many} {parts}", f"{many} over {parts}")
    names = {"2": ("half",), "4": ("quarter", "fourth")}.get(bottom) or (_as_ordinal(parts.removeprefix("one ")),)
    if many == "one":
        named = one_after_another(("one", "an" if names[0].startswith("e") else "a"), names)
    else:
        named = one_after_another([many], map(_as_plural, names))
    return (*named, f"{many} over {parts}", f"{many} out of {parts}")


def _as_ordinal(way: str) -> str:
    head, space, last = way.rpartition(" ")
    return head + space + _ORDINALS.get(last, re.sub("y$", "ie", last) + "th")


def _as_plural(way: str) -> str:
    return re.sub("ys$", "ies", way + "s").replace("halfs", "halves").replace("sixs", "sixes")


# A letter for each word that numbers are made of, so that a pattern can say where one goes on.
_KINDS = {
    **{_as_plural(_as_ordinal(word)): "f" for word in (*SMALL[3:], *SCALES)},
    **dict.fromkeys(("half", "halves", "quarter", "quarters"), "f"),
    **{_as_ordinal(word): "R" for word in (*SMALL[10:], *TENS, *SCALES)},
    **{_as_ordinal(word): "r" for word in SMALL[3:10]},
    **dict.fromkeys(("first", "second"), "1"),
    **{_as_plural(word): "D" for word in ("ten", "hundred", "thousand", *TENS)},
    **dict.fromkeys(SMALL[1:10], "u"),
    **dict.fromkeys(SMALL[10:], "t"),
    **dict.fromkeys(TENS, "T"),
    **dict.fromkeys(SCALES, "S"),
    **{"twenty": "W", "zero": "0", "nought": "0", "oh": "o", "double": "o", "point": ".", "over": "/"},
    **{"minus": "-", "negative": "-", "and": "&", "a": "a"},
}
NUMBER_WORDS = frozenset(word for word, kind in _KINDS.items() if kind not in "o./-&a")
CARDINALS = frozenset(word for word, kind in _KINDS.items() if kind in "0utWTSD")
LINKING_WORDS = tuple(word for word in _KINDS if word not in NUMBER_WORDS)
_ANY = "[0utWTS]"
# In each, the bar stands where two words belong to one number.
_ONE_NUMBER = re.compile(
    "|".join(
        (
            r"[WT]\|[ur1]",  # twenty seven
            rf"{_ANY}\|S",  # eight hundred
            r"S(?:\|&?|&\|)[utWTrR1]",  # a hundred and one
            r"(?:(?<![WT])u|[tW])(?:\|[tWTD]|\|ou|o\|u)",  # nineteen eighty, nineteen oh five
            rf"{_ANY}\|\.[0outWT]|\.[0ou]*\|[0ou]|\.\|[tWT]",  # three point one four
            rf"-a?\|(?:a?{_ANY}|\.|a?f)",  # minus forty
            rf"[ut]\|[frR]|{_ANY}(?:\|&[au]|&\|[au]|&a\|)[frR]",  # two thirds, two and a half
            rf"{_ANY}(?:\|/|/\|){_ANY}",  # one over two
            r"(?:0|oo)\|[0u]|u\|0",  # double oh seven
        )
    )
)
_REACH = 8  # words either side of a gap that can tell


def one_number(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether a number runs on from the first words into the second, as "twenty" does into "seven"."""
    left, right = ("".join(_KINDS.get(word, " ") for word in side) for side in (before[-_REACH:], after[:_REACH]))
    return bool(_ONE_NUMBER.search(f"{left}|{right}"))
