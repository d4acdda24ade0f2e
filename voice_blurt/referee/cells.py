"""Reads a deck's answer cell, which may hold notes in brackets and several alternatives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from voice_blurt.referee.common_words import is_common
from voice_blurt.referee.numbers import MONTH
from voice_blurt.referee.pronouncing import everyday, sounds
from voice_blurt.referee.spellings import spellings

# Each is one answer, though it looks like a list.
_SAYINGS = re.compile(
    r"\b(?:trick or treat|truth or dare|heads or tails|now or never|all or nothing|double or (?:nothing|quits)"
    r"|sink or swim|fight or flight|do or die|sooner or later|rain or shine|hit or miss|true or false|yes or no"
    r"|dead or alive|make or break|give or take|feast or famine|friend or foe|right or wrong|life or death"
    r"|win or lose|plus or minus|odd or even|rhyme or reason|better or (?:for )?worse|take it or leave it"
    r"|this or that|use it or lose it|or (?:not|so|else|less|more|bust|other)$|or not to|(\w+) or no \1"
    r"|ready, (?:steady|set), go|veni, vidi, vici|rock[,/] ?paper[,/] ?scissors|hello, world|and/or)\b",
    re.IGNORECASE,
)
# Two of a kind with a slash between them share the words around them, as in "North/South Pole".
_KINDS = (
    {"north", "south", "east", "west", "northern", "southern", "eastern", "western"},
    {"i", "you", "he", "she", "it", "we", "they", "him", "his", "her", "its", "my", "your", "our", "their"},
    {"red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "white", "grey", "gray"},
    {"left", "right", "upper", "lower", "front", "back", "top", "bottom"},
    {"in", "on", "at", "to", "of", "for", "from", "with", "about", "up", "down", "off", "out", "over"},
    {"a", "an", "the"},
)
# As a vocabulary list has it: "apple n.", "run, verb". "Proper noun" has none.
_PART_OF_SPEECH = re.compile(r"(?<=\w\w)(?:,? (n|v|vb|adj|adv|prep)\.|, (n|v|adj|adv|noun|verb|adjective))$")
_QUOTED = re.compile(r'["\u201c]([^"\u201c\u201d]+)["\u201d]')
_BRACKETS = str.maketrans("[]{}\uff08\uff09\\", "()()()/")
_NOTE = re.compile(r"\(((?:[^()]|\([^()]*\))*)(?:\)|$)")  # It may hold another, or never be closed.
_OUTSIDE_NOTES = r"(?![^(]*\))"
_DASH = re.compile(rf"(?<=[^\W\d]{{2}}) [-\u2013\u2014] (?=[^\W\d]{{2}}){_OUTSIDE_NOTES}")
_BAR = re.compile(rf"[|;]{_OUTSIDE_NOTES}")
_OR = re.compile(rf",? (?:or|aka|a\.k\.a\.) (?=.){_OUTSIDE_NOTES}", re.IGNORECASE)
_COMMA = re.compile(rf"(?:(?<!\d),|,(?!\d)){_OUTSIDE_NOTES}")
_SLASH = re.compile(rf"(?:(?<!\d)/|/(?!\d)){_OUTSIDE_NOTES}")
_AMBIGUOUS = re.compile(rf"[(|;]|(?<!\d)[,/]|[,/](?!\d)| (?:or|aka|a\.k\.a\.) |{_DASH.pattern}", re.IGNORECASE)
_ALSO = re.compile(r"(?:or|also(?: accept| called| known as)?|accept|allow|aka|a\.k\.a\.):? (.+)", re.IGNORECASE)
_RATE = re.compile(r"\b(?:[kc]?m|m?g|kg|ft|mi|miles|(?:kilo)?met(?:re|er)s|[kmg]b)/(?:\w{1,3}|hour|second)\b", re.I)
_LEAD_IN = re.compile(r"(?:to +)?(?:(?:the|an|a(?! +(?:\w\b|&|to\b|and\b))) +)?(?=\S*\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Cell:
    """The answers in one cell."""

    names: tuple[str, ...]  # each wins; the chief one is first
    aloud: str  # for the host to say
    guessed: bool = False  # its punctuation could have meant something else


@lru_cache(maxsize=1024)
def read_cell(text: str, also: bool = False) -> Cell:
    """`also`: it stands under that heading, where commas part names too."""
    if quoted := _QUOTED.fullmatch(text):
        return Cell((quoted[1],), quoted[1])
    if not _AMBIGUOUS.search(_with_round_brackets(text)):
        return Cell((text,), text)
    cells = [_without_notes(piece) for piece in _pieces(text, also)] or [Cell((text,), text)]
    names = dict.fromkeys(way for cell in cells for name in cell.names for way in _with_and_without_qualifier(name))
    return Cell(tuple(names), " or ".join(cell.aloud for cell in cells), guessed=True)


def others_in(text: str) -> list[str]:
    """The alternatives in a cell under `also`, each with its notes."""
    pieces = _pieces(text, also=True) if read_cell(text, also=True).guessed else []
    return pieces if pieces[1:] else [text]


def headword(text: str) -> str:
    """What to spell or hint at: "bat" for "a bat (animal)", and "run" for "to run, to jog"."""
    return without_lead_in(read_cell(text).names[0])


def without_lead_in(name: str) -> str:
    """Nobody has to say an article, or the "to" of a verb."""
    lead_in = _LEAD_IN.match(name)
    return name[lead_in.end() :] if lead_in else name


def _with_round_brackets(text: str) -> str:
    return _PART_OF_SPEECH.sub(r" (\1\2)", text.translate(_BRACKETS))


def _pieces(text: str, also: bool) -> list[str]:
    pieces = [_with_round_brackets(text)]
    for split in (_BAR.split, _at_or, lambda piece: _at_commas(piece, also), _at_slashes):
        pieces = [part.strip() for piece in pieces for part in split(piece) if re.search(r"\w", part)]
    return pieces


def _at_or(text: str) -> list[str]:
    if _SAYINGS.search(text) or len(parts := _OR.split(text)) == 1:
        return [text]
    return [parts[0].removeprefix("either "), *parts[1:]]


def _at_commas(text: str, also: bool) -> list[str]:
    parts = [part.strip() for part in _COMMA.split(text)]
    if len(parts) == 1 or _is_one_phrase(text):
        return [text]
    is_series = all(re.fullmatch(r"-?[\d.]+", part) for part in parts)  # 3, 4, 5
    return [text] if not also and (is_series or _is_qualified(parts)) else parts


def _is_one_phrase(text: str) -> bool:
    """As "red, white and blue", "July 4, 1776" and "Run, Forrest, run!" are."""
    last = _COMMA.split(text)[-1]
    is_date = re.search(rf"\b{MONTH}\b", text, re.IGNORECASE) and re.fullmatch(r" *\d{3,4}", last)
    return bool(is_date or re.search(r"(?:^| )(?:and|&) |[!?]$", _NOTE.sub("", last)) or _SAYINGS.search(text))


def _is_qualified(parts: list[str]) -> bool:
    """Whether the rest only says which one the first is, as in "Paris, France" and unlike "Sofa, Couch"."""
    first, *rest = parts
    if not first[:1].isupper() or any(part[:1].islower() for part in rest):
        return False
    return not _is_initials(first) and not all(map(is_common, _words(parts)))


def _with_and_without_qualifier(name: str) -> tuple[str, ...]:
    if dash := _DASH.search(name):  # "bat - the animal"
        return (name[: dash.start()], name)
    parts = [part.strip() for part in _COMMA.split(name)]
    return (parts[0], name) if parts[1:] and not _is_one_phrase(name) and _is_qualified(parts) else (name,)


def _at_slashes(text: str) -> list[str]:
    parts = _SLASH.split(text)
    if len(parts) == 1 or _RATE.search(text) or _SAYINGS.search(text):
        return [text]
    sides = parts[0].rpartition(" ")[2], parts[1].partition(" ")[0]
    if not parts[2:] and _are_of_a_kind(*(side.lower() for side in sides)):
        before, after = parts[0].removesuffix(sides[0]), parts[1].removeprefix(sides[1])
        return [before + side + after for side in sides]
    has_a_letter = any(len(side) == 1 and side.isalpha() for side in sides)  # I/O
    are_initials = all(_is_initials(side) or (len(side) == 2 and side.isalpha()) for side in sides)  # AC/DC
    are_words = all(word in everyday() for word in _words(sides))
    is_one = has_a_letter or (are_initials and not are_words and not _abbreviates(*sides))
    return [text] if is_one and all(sides) else parts


def _are_of_a_kind(one: str, other: str) -> bool:
    """Or are one word, in two spellings."""
    same = spellings(one)[0] == spellings(other)[0] or sounds((one,)) & sounds((other,))
    return one != other and bool(same or any({one, other} <= kind for kind in _KINDS))


def _without_notes(text: str) -> Cell:
    """What is in brackets may be left out. It wins by itself only if it says so, or is the same thing abbreviated."""
    bare, whole = (" ".join(_NOTE.sub(kept, text).split()) for kept in ("", r"\1"))
    if not re.search(r"\w", bare) or re.search(r"\w\(\d", text):  # Brackets in a formula are no note.
        return Cell((whole,), whole)
    names, aloud = [bare], bare
    for note in _NOTE.finditer(text):
        if also := _ALSO.fullmatch(note[1].strip()):
            names += read_cell(also[1], also=True).names
        elif re.fullmatch(r"(?:v|vb|verb)\.?", note[1]):
            names += [f"to {without_lead_in(bare)}"]
        elif _abbreviates(note[1], bare) or re.fullmatch(r"(?=.*\d)(?:[A-Z][a-z]?\d?){2,}", note[1]):
            names += [note[1]]
        elif note.end() < len(text) or text[note.start() - 1] != " ":  # "(Abraham) Lincoln", "colo(u)r"
            names += [whole]
            aloud = whole if note.start() == 0 else aloud
    return Cell(tuple(names), aloud)


def _is_initials(text: str) -> bool:
    return bool(re.fullmatch(r"(?:[A-Z]\.?){2,4}", text))


def _abbreviates(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return _is_initials(short) and bool(re.match("(?:the )?" + ".*?".join(short.replace(".", "")), long, re.IGNORECASE))


def _words(texts: Sequence[str]) -> list[str]:
    return [word for text in texts for word in _NOTE.sub("", text).lower().split()]
