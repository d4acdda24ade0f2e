"""Lists all that wins a card, and finds it among other words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from voice_blurt.referee.cells import read_cell, without_lead_in
from voice_blurt.referee.numbers import CARDINALS, MONTH, MOST_WAYS, NUMBER_WORDS, SCALES, one_number
from voice_blurt.referee.readings import UNITS, readings
from voice_blurt.referee.verbs import describes_a_verb, ing_forms, verbs_of, wins_only_as_a_verb
from voice_blurt.referee.words import Words, plurals, singulars

_PARTICLES = frozenset({"about", "around", "away", "back", "down", "in", "off", "on", "out", "over", "through", "up"})
_NEED_NO_ONE = (*SCALES, *(scale + "th" for scale in SCALES), "half", "quarter")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November"),
    "December",
)
_DAY = r"(?P<day>[12]\d|3[01]|[1-9])(?:st|nd|rd|th)?"
_DATES = (
    re.compile(rf"\b{_DAY} (?:of )?(?P<month>{MONTH})\b", re.IGNORECASE),
    re.compile(rf"\b(?P<month>{MONTH})\.? (?:the )?{_DAY}\b", re.IGNORECASE),
)
_MEASURE = "|".join((*UNITS, r"[kcm]m|[km]g|ml|lbs?|oz|ft|mph|km/h|per cent|degrees?(?: \w+)?"))
# Nobody has to say these: "about 70", "x = 5", a choice's label, and Jeopardy's "What is".
_PREFACE = re.compile(
    r"(?:about|around|roughly|approx(?:\.|imately)?|circa|ca?\.) ?(?=[$£€]?\d)|[a-z] ?= ?(?=-?[\d./]+$)"
    r"|(?:[a-h1-8]\)|(?-i:[a-h])\.) (?=\w\w)|(?:what|who) (?:is|are|was|were) (?=.+\?$)",
    re.IGNORECASE,
)
# What an answer may be said without, or as.
_REWORDINGS = tuple(
    (re.compile(pattern, re.IGNORECASE), instead)
    for pattern, instead in (
        (r"[$£€¥₹](?= ?\d)|(?<=\d) ?(?:[%$£€¢]|[°º] ?[CF]?(?!\w))", ""),
        (r"(?<=\d) ?[°º] ?[CF]\b|(?<=\d) degrees (?:celsius|centigrade|fahrenheit)$", "°"),
        (rf"^(-?[\d.,/]+) ?(?:{_MEASURE})$", r"\1"),
        (r"^(\d[\d,]*) (?!halves|quarters|\w*(?:ths|rds|ens|ands|eds|ions)$)(?-i:[a-z]{2,}s)$", r"\1"),  # 206 bones
        (r"^\+(?=\d)", ""),
        (r"(?<=three[ -])quarters$", "fourths"),
        (r"^[-\u2212](\d+)(?: ?°.*)?$", r"\1 below zero"),
        (r"^(?:king|queen|pope|emperor|tsar) (?=.* (?:[IVX]+|the \w+(?:st|nd|rd|th))$)", ""),
        (r"\b(?:AD|A\.D\.) ?(?=\d)|(?<=\d) ?(?:AD|A\.D\.|CE)$", ""),
        (r"(?<=\w\w) [A-Z]\.(?= \w\w)|(?<=\w),? [JS]r\.?$", ""),
        (r"^(?:world war |ww ?)(?:1|I|one)$", "first world war"),
        (r"^(?:world war |ww ?)(?:2|II|two)$", "second world war"),
        (r"^(?:first|1st) world war$", "world war 1"),
        (r"^(?:second|2nd) world war$", "world war 2"),
        (rf"^(?:half$|quarter$|(?:{'|'.join(SCALES)})\b)", r"one \g<0>"),
        (r"^fourth of july$", "July 4"),
        (r"^(?-i:(?:Mount|Mt\.?|Lake|River) ([A-Z]\w+)|([A-Z]\w+) (?:Ocean|Desert|River))$", r"\1\2"),
        (r"^([^\W\d]{3,}) (?:and|&) ([^\W\d]{3,})$", r"\2 and \1"),
        (r" (?:sb|sth)\b\.?", ""),
        (r"\bsb\b", "somebody"),
        (r"\bsth\b", "something"),
    )
)


@dataclass(frozen=True)
class Answer:
    """One of a card's answers."""

    name: str  # as it is written, without notes

    @cached_property
    def readings(self) -> tuple[Words, ...]:
        """The ways to say it, the likeliest first. There are none if it has no word in it."""
        ways = [way for wording in _wordings(self.name) for way in readings(wording)]
        ways += [way[1:] for way in ways if way[1:] and way[0] == "a" and way[1] in _NEED_NO_ONE]
        return tuple(islice(dict.fromkeys(ways), 2 * MOST_WAYS))

    @cached_property
    def verb_forms(self) -> tuple[Words, ...]:
        """With -ing, or without the -ing that it has."""
        is_verb = self.name[:3].lower() == "to "
        return tuple(form for way in self._inflectable for form in _verb_forms(way, is_verb))

    @cached_property
    def inflections(self) -> tuple[Words, ...]:
        """In the plural or singular, and its verb forms."""
        counted = ((*head, form) for *head, last in self._inflectable for form in (*plurals(last), *singulars(last)))
        return tuple(form for form in dict.fromkeys((*counted, *self.verb_forms)) if form not in self.readings)

    @cached_property
    def forms(self) -> tuple[Words, ...]:
        """Those, and each of them without its spaces."""
        spaced = (*self.readings, *self.inflections)
        return tuple(dict.fromkeys([*spaced, *(("".join(form),) for form in spaced)]))

    @cached_property
    def _inflectable(self) -> list[Words]:
        if re.search(r"\d(?:st|nd|rd|th)?\W*$|\s[IVX]+$|[¼-¾⅐-⅞]$", self.name):
            return []  # The 1960s are not 1960.
        return [way for way in self.readings[:4] if way[-1] not in CARDINALS and len(way[-1]) > 1]


def accepted(cells: Sequence[str]) -> tuple[Answer, ...]:
    """The answers of a card. The first cell is its `answer`, and the others are its `also`."""
    names = (name for place, cell in enumerate(cells) for name in read_cell(cell, also=place > 0).names)
    return tuple(answer for answer in map(_answer, dict.fromkeys(names)) if answer.readings)


def with_verbs(cells: Sequence[str], clue: str) -> tuple[str, ...]:
    """A card's cells, and "to train" for `train` if the clue is of the verb: only then does "training" win."""
    answers = accepted(cells) if describes_a_verb(clue) else ()
    return (*cells, *(f"to {answer.name}" for answer in answers if wins_only_as_a_verb(answer.name.casefold())))


def forms(cells: Sequence[str]) -> tuple[Words, ...]:
    """All that wins the card."""
    return tuple(dict.fromkeys(form for answer in accepted(cells) for form in answer.forms))


def stands_alone(before: Words, form: Words, after: Words, ways: Sequence[Words]) -> bool:
    """Whether one of the `ways` to win is still that among other words: "seven" is not in "twenty seven"."""
    if one_number(before, form + after) and before[-len(form) :] != form:  # To say it twice makes no longer number.
        return False
    if one_number(before + form, after) and after[: len(form)] != form:
        return False
    unit = next((UNITS.get(word) for word in after if word not in ("degree", "degrees")), None)
    if unit and not NUMBER_WORDS.isdisjoint(form):  # "Five" wins for 5 km, but not "five miles".
        own = {UNITS[word] for way in ways for word in way if word in UNITS}
        return not own or unit in own
    return True


@lru_cache(maxsize=1024)  # enough for all the coming answers that a remark is checked against
def _answer(name: str) -> Answer:
    return Answer(name)


def _wordings(name: str) -> Iterator[str]:
    yield (bare := without_lead_in(name))
    if preface := _PREFACE.match(name):
        yield (bare := without_lead_in(name[preface.end() :]))
    if name.lower() == "a third":  # "Third" alone is a place in a row.
        yield name
    for pattern, instead in _REWORDINGS:
        if pattern.search(bare):
            yield pattern.sub(instead, bare)
    for date in filter(None, (pattern.search(bare) for pattern in _DATES)):
        day, month = date["day"], next(month for month in _MONTHS if month.startswith(date["month"].title()))
        for way in (f"{month} {day}th", f"{day}th of {month}", f"{day}th {month}", f"{month} {day}", f"{day} {month}"):
            yield bare[: date.start()] + way + bare[date.end() :]


def _verb_forms(way: Words, is_verb: bool) -> Iterator[Words]:
    """The verb is first in "take part", and last in "ice skate"."""
    for at in [0] if is_verb or not way[1:] or way[-1] in _PARTICLES else [0, len(way) - 1]:
        for form in (*ing_forms(way[at], is_verb), *verbs_of(way[at])):
            yield (*way[:at], form, *way[at + 1 :])
