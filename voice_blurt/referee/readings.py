"""Turns written text into the ways that it is said: digits, signs, Roman numerals, initials and abbreviations."""

import re
from collections.abc import Iterator
from functools import lru_cache

from voice_blurt.referee import numbers
from voice_blurt.referee.numbers import SCALES, SMALL, TENS, Ways, one_after_another
from voice_blurt.referee.spellings import spellings
from voice_blurt.referee.words import Words, unaccented

PAUSE: Ways = ("",)  # punctuation between two guesses
# A Roman numeral after one of these is "the eighth", even if it is one letter.
RULERS = re.compile(
    r"Henry|Edward|George|Richard|William|Charles|James|John|Elizabeth|Mary|Catherine|Isabella|Louis|Francis|Napoleon"
    r"|Philip|Ferdinand|Frederick|Wilhelm|Leopold|Otto|Peter|Ivan|Alexander|Nicholas|Paul|Leo|Pius|Benedict|Gregory"
    r"|Clement|Urban|Innocent|Ram[e]?s[e]?ses|Thutmose|Amenhotep|Ptolemy|Cleopatra|Darius|Xerxes|Mehmed|Harold|Robert"
    r"|Alfonso|Gustav|Christian|Constantine|Justinian"
)
# After one of these, it is "eight".
COUNTED = re.compile(r"War|Act|Scene|Part|Chapter|Book|Volume|Episode|Type|Class|Stage|Phase|Apollo|Rocky|Bowl", re.I)
_BEFORE_THE_PRONOUN = re.compile(r"and|am|are|as|can|did|do|if|may|me|shall|than|that|was|what|when|who|will", re.I)

_MONEY = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "₹": "rupee"}
_COINS = {"$": "cents", "£": "pence", "€": "cents"}
_MULTIPLES = {"k": "thousand", "m": "million", "bn": "billion"}
_SIGNS: dict[str, Ways] = {
    **{"&": ("and",), "+": ("plus",), "=": ("equals", "is"), "@": ("at",), "π": ("pi",), "÷": ("divided by",)},
    **{"<": ("is less than", "less than"), ">": ("is greater than", "greater than"), "^": ("to the power of",)},
    **{"%": ("percent", "per cent"), "¢": ("cents",), "°": ("degrees", "degree"), "√": ("root", "square root of")},
    **{"°c": ("degrees celsius", "celsius", "degrees centigrade", "centigrade", "degrees c")},
    **{"°f": ("degrees fahrenheit", "fahrenheit", "degrees f"), "\N{MULTIPLICATION SIGN}": ("times", "by")},
}
_MEASURES = {"km": "kilometer", "cm": "centimeter", "mm": "millimeter", "kg": "kilogram", "mg": "milligram"}
_MEASURES |= {"ml": "milliliter", "lb": "pound", "lbs": "pound", "oz": "ounce", "hr": "hour", "hrs": "hour"}
_AFTER_A_NUMBER = {"m": "meter", "g": "gram", "l": "liter", "mi": "mile", "min": "minute", "sec": "second"}
_PER = {"h": "hour", "hr": "hour", "s": "second"}
_ABBREVIATIONS: dict[str, Ways] = {
    **{"dr": ("doctor", "drive"), "st": ("saint", "street"), "mt": ("mount",), "mr": ("mister",), "mrs": ("missus",)},
    **{"jr": ("junior",), "sr": ("senior",), "prof": ("professor",), "capt": ("captain",), "sgt": ("sergeant",)},
    **{"rd": ("road",), "ave": ("avenue",), "vs": ("versus",), "ft": ("feet", "foot", "fort"), "ok": ("okay",)},
    **{"ww": ("world war",), "wwi": ("world war one",), "wwii": ("world war two",), "xmas": ("christmas",)},
    **{"mph": ("miles per hour", "miles an hour"), "kph": ("kilometers per hour", "kilometers an hour")},
    **{short: (name + "s", name) for short, name in _MEASURES.items()},
}
# Words that say what a number is a number of, each with the unit that it names.
UNITS = {
    spelt + plural: name
    for name in (
        *(*_MONEY.values(), *_MEASURES.values(), *_AFTER_A_NUMBER.values(), "cent", "pence", "percent", "ton", "yard"),
        *("celsius", "fahrenheit", "kelvin", "day", "week", "month", "year"),
    )
    for spelt in (name, name.replace("ter", "tre"))
    for plural in ("", "s")
} | {"centigrade": "celsius", "foot": "foot", "feet": "foot", "inch": "inch", "inches": "inch"}

_AMOUNT = (
    r"(?<!/)(?:\d+(?: +(?:and )?|-))?\d+/\d+(?![/\d])|\d{1,3}(?:(?:,\d{3})+|(?: \d{3})+)(?!\d)(?:\.\d+)?"
    r"|\d+\.\d+|(?<![\w.])\.\d+|(?<!,)\d+,\d\d?(?![\d,])|\d+"
)
_SCALE = "|".join(SCALES)
_SIGN_OF_MONEY = f"[{''.join(_MONEY)}]"
_TERM = re.compile(
    "|".join(
        (
            r"(?P<n>(?<=\w)'n'(?=\w))",
            r"(?P<word>[^\W\d_π]+(?:'(?!n')[^\W\d_]+)*)",
            r"(?P<time>(?P<hour>[01]?\d|2[0-4]):(?P<minutes>[0-5]\d)(?!\d))",
            r"(?P<ordinal>(?P<nth>\d+)(?:st|nd|rd|th)\b)",
            r"(?P<decade>(?P<tens>\d{2,4})'?s\b)",
            rf"(?P<money>(?P<currency>{_SIGN_OF_MONEY}) ?(?P<sum>{_AMOUNT})(?P<scale> ?(?:{_SCALE})\b|(?:k|m|bn)\b)?)",
            rf"(?P<amount>{_AMOUNT})",
            rf"(?P<minus>(?<![\w)%])[-\u2013](?=[.]?\d|{_SIGN_OF_MONEY}\d)|\u2212)",
            r"(?P<range>(?<=\d)(?:[-\u2013]| [-\u2013] |:)(?=\d))",
            r"(?P<hash>\#)",
            r"(?P<slash>/)",
            rf"(?P<sign>° ?[cf]\b|{_SIGN_OF_MONEY}|[{''.join(sign for sign in _SIGNS if len(sign) == 1)}])",
            r"(?P<pause>(?<!thousand)(?<!illion)[,;?!])",
        )
    ),
    re.IGNORECASE,
)
_IN_CONTEXT = frozenset(
    {"a", "one", "and", "n", "v", "x", "p", "no", "minus", "negative", "am", *SCALES, *_AFTER_A_NUMBER, *_PER}
)
_BELOW_100 = re.compile(rf"(?:{'|'.join((*SMALL, *TENS))})\b", re.IGNORECASE)
_NEEDS_ONE = re.compile(rf"[ -](?:{_SCALE}|half|third|quarter)\b", re.IGNORECASE)
_RAISED = {"²": " squared", "³": " cubed", "º": "°", "\u2044": "/"}


def readings(text: str) -> tuple[Words, ...]:
    """Each way to say `text`, the likeliest first."""
    return tuple(tuple(way.split()) for way in one_after_another(*terms(text)) if way)


def terms(text: str) -> Iterator[Ways]:
    """The ways to say each word, number or sign in `text`."""
    if not text.isascii():
        text = re.sub(r"(?=[¼-¾⅐-⅞])", " ", text)
        text = unaccented(text.translate(str.maketrans(_RAISED))).replace("\u2044", "/")
    before = ""
    for term in _TERM.finditer(text):
        match term.lastgroup:
            case "word":
                yield _word(term[0], before, term)
            case "money":
                yield from _money(term["currency"], term["sum"], (term["scale"] or "").strip().lower())
            case _:
                yield _figure(term, before)
        before = term[0]


def _figure(term: re.Match[str], before: str) -> Ways:
    match term.lastgroup:
        case "amount":
            return numbers.amount(term[0])
        case "ordinal":
            ways = numbers.ordinal(term["nth"])
            return (*ways, f"the {ways[0]}") if before.isalpha() and before.lower() != "the" else ways
        case "decade":
            return numbers.decade(term["tens"])
        case "time":
            return numbers.time_of_day(int(term["hour"]), int(term["minutes"]))
        case "minus":
            return ("minus", "negative")
        case "range":
            return ("to", "")
        case "hash":
            return ("number", "") if term.string[term.end() : term.end() + 1].isdigit() else _sharp(before)
        case "slash":
            return ("per", "an", "a", "") if _is_measure(before.lower()) else ("", "slash")
        case "n":
            return ("and", "n")
        case "sign":
            sign = term[0].lower().replace(" ", "")
            return _SIGNS.get(sign) or _currency(sign, before)
    return PAUSE


def _sharp(before: str) -> Ways:
    return ("sharp",) if len(before) == 1 else ("", "hash")


def _is_measure(word: str) -> bool:
    return word in _MEASURES or word in _AFTER_A_NUMBER or word.endswith(("miles", "meters", "metres"))


def _money(sign: str, written: str, scale: str) -> Iterator[Ways]:
    if not scale and sign in _COINS and (price := re.fullmatch(r"([\d,]*)\.(\d\d)", written)):
        whole, coins = price[1].lstrip("0"), numbers.amount(price[2].lstrip("0") or "0")[:1]
        in_coins = one_after_another(coins, [_COINS[sign]])
        if not whole:
            yield in_coins
            return
        if price[2] != "00":
            wholes = numbers.amount(whole)[:2]
            named = one_after_another(wholes, _currency(sign, whole), (*coins, *in_coins, f"and {in_coins[0]}"))
            yield (*named, *one_after_another(wholes, coins), *numbers.amount(written)[:1])
            return
    yield numbers.amount(written) + ("a",) * (written == "1")
    if scale:
        yield (_MULTIPLES.get(scale, scale),)
    yield _currency(sign, written + scale)


def _currency(sign: str, written: str) -> Ways:
    return (_MONEY[sign] + "s" * (written != "1" and sign != "¥"),)


def _word(written: str, before: str, term: re.Match[str]) -> Ways:
    word = written.casefold()
    if before and not word.strip("ivxl") and (ways := _numeral(written, before, term.string[term.end() :])):
        return ways
    if word in _IN_CONTEXT and (ways := _in_context(word, before.casefold(), term.string[term.end() :])):
        return ways
    return _by_itself(written)


@lru_cache(maxsize=16384)
def _by_itself(written: str) -> Ways:
    word = written.casefold()
    ways = (*_ABBREVIATIONS[word], word) if word in _ABBREVIATIONS else spellings(word)
    return (*ways, " ".join(word)) if 1 < len(word) <= 4 and _may_be_initials(written) else ways


def _may_be_initials(word: str) -> bool:
    """USA, NaCl and dvd."""
    if word.lower() in _ABBREVIATIONS and not word.isupper():
        return word == "mph"
    return word.isalpha() and (not word[1:].islower() or (len(word) < 4 and {*word.lower()}.isdisjoint("aeiouy")))


def _numeral(written: str, before: str, rest: str) -> Ways:
    """Nothing, unless it numbers the word before it."""
    word = written.lower()
    if not before.isalpha() or not (value := numbers.roman(word)) or re.match(r"-[^\W\d]|\.\w", rest):
        return ()
    (counted,), (nth,) = numbers.amount(str(value)), numbers.ordinal(str(value))
    ends_name = not re.match(r" +(?!(?:of|and|in|the)\b)[a-z]|\. [A-Z]", rest)  # not "the book I read", "John V. Smith"
    if len(word) > 1 or (ends_name and word != "l"):
        if COUNTED.fullmatch(before):
            return (counted,) if word != "x" else (counted, word)
        if RULERS.fullmatch(before.title()):
            return (f"the {nth}", counted, nth)
    if len(word) > 1:
        as_written = (word, " ".join(word)) if len(word) <= 3 else ()  # size XL
        return () if written.istitle() else (counted, f"the {nth}", nth, *as_written)
    may_be_one = word in "iv" and not rest.strip(" .!?") and not _BEFORE_THE_PRONOUN.fullmatch(before)
    return (word, counted, f"the {nth}") if may_be_one and (before.istitle() or written.islower()) else ()


def _in_context(word: str, before: str, rest: str) -> Ways:
    """Other ways to say a word, which hang on those around it."""
    follows_number = before[-1:].isdigit() or before in numbers.CARDINALS
    if word in ("a", "one") and _NEEDS_ONE.match(rest) and not follows_number:
        return (word, "one" if word == "a" else "a")
    if word in SCALES and _BELOW_100.match(rest, 1):
        return (word, f"{word} and")
    if word == "and" and before in SCALES and _BELOW_100.match(rest, 1):
        return (word, "")
    if word in ("minus", "negative") and (rest[1:2].isdigit() or _BELOW_100.match(rest, 1)):
        return (word, "negative" if word == "minus" else "minus")
    if word == "no" and re.match(r"\. ?\d", rest):
        return ("number",)
    if word in ("n", "v") and before.isalpha() and len(before) > 1 and re.match(r"['.]?[ -]\w\w", rest):
        return ("and" if word == "n" else "versus", word)
    if word == "x" and follows_number and re.match(r" ?\d", rest):
        return ("by", "times", word)
    if word == "p" and follows_number and not rest:
        return ("pence", word)
    if word == "am" and follows_number:
        return ("a m", word)
    if word in _AFTER_A_NUMBER and (before[-1:].isdigit() or rest.startswith("/")):
        return (_AFTER_A_NUMBER[word] + "s", _AFTER_A_NUMBER[word], word)
    return (_PER[word], word) if word in _PER and before == "/" else ()
