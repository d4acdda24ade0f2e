"""Chooses a remark, or more often none. It is a pure function of what has happened and what has been said."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from string import Formatter

from voice_blurt.referee.answers import accepted
from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.matching import given_away, read_typed

# In turns, which are rulings or rounds. All are chosen for pace.
QUIET = 4  # without a remark before an everyday one, and between two on the same rare occasion
LATELY = 9  # in which no everyday occasion is remarked on twice,
MOST_LATELY = 3  # and there are no more remarks than this

BY_SOUND = 12  # of the next answers, that a remark may not even sound like; each takes some milliseconds to look up


@dataclass(frozen=True)
class Occasion:
    """Something that has just happened, and the lines that are true of it."""

    lines: tuple[str, ...]
    fields: Mapping[str, object] = field(default_factory=dict)
    rare: bool = False  # worth a remark soon after another
    once: bool = False  # comes to a player only once in a game, so it is never passed over


@dataclass(frozen=True)
class Said:
    """The remarks that have been made, as they are written in `lines/remarks.py`."""

    turns: tuple[str, ...] = ()  # one for each turn of this game, and empty where it had none
    this_evening: frozenset[str] = frozenset()
    earlier: tuple[str, ...] = ()  # on other evenings, the longest ago first


@dataclass(frozen=True)
class Remark:
    """A line, and what it comes to with its fields filled in."""

    line: str
    text: str


def choose_remark(occasions: Iterable[Occasion], said: Said, answers: Sequence[str] = ()) -> Remark | None:
    """For the first of the `occasions` that is due a remark, and has a line left with none of the `answers` in it."""
    for occasion in occasions:
        for line in _unsaid(occasion, said) if _is_due(occasion, said.turns) else ():
            text = line.format_map(occasion.fields)
            if not _holds_any(text, answers):
                return Remark(line, text)
    return None


def _is_due(occasion: Occasion, turns: tuple[str, ...]) -> bool:
    quiet, apart = (1, QUIET) if occasion.rare else (QUIET, LATELY)
    too_many = any(turns[-quiet:]) or sum(map(bool, turns[-LATELY:])) >= MOST_LATELY
    return occasion.once or not (too_many or {*turns[-apart:]} & {*occasion.lines})


def _unsaid(occasion: Occasion, said: Said) -> Iterator[str]:
    """Those that the table has never heard come first, and then those that it heard longest ago."""
    age = {line: place for place, line in enumerate(said.earlier)}
    lines = Random(f"{len(said.turns)} {occasion.fields}").sample(occasion.lines, len(occasion.lines))
    for line in sorted(lines, key=lambda line: age.get(line, -1)):
        fields = {name for _, name, *_ in Formatter().parse(line) if name}
        if line not in said.this_evening and fields <= {*occasion.fields}:
            yield line


def _holds_any(text: str, answers: Sequence[str]) -> bool:
    if given_away(text, accepted(answers)):
        return True
    return read_typed(0, text, Wanted(tuple(answers[:BY_SOUND])), 0).verdict is Verdict.RIGHT
