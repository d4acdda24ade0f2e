"""Finds the cards that would spoil a turn."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from voice_blurt.decks.respelling import in_another_script, respelling
from voice_blurt.referee.answers import accepted, with_verbs
from voice_blurt.referee.cells import read_cell
from voice_blurt.referee.matching import given_away
from voice_blurt.rules.cards import LEVELS, Definition, Word

NEEDS_CHOICES = re.compile(r"\b(?:which(?: one)?|none|neither) of (?:these|the following|the above)\b[^:]*$", re.I)
CanHear = Callable[[str, str], bool]  # given an answer and its respelling
Card = TypeVar("Card", Definition, Word)


@dataclass(frozen=True)
class Fault:
    """What is wrong with the card in one row of a deck."""

    row: int
    cause: str


@dataclass(frozen=True)
class Report:
    """What `deck check` says of a deck."""

    lines: tuple[str, ...]  # one for each fault
    summary: str
    left_out: int


def report(cards: Mapping[int, Definition | Word], can_hear: CanHear | None) -> Report:
    left_out = {fault.row: fault for fault in faults(cards, can_hear)}
    kept = {row: card for row, card in cards.items() if row not in left_out}
    lines = tuple(
        f"row {fault.row}: {fault.cause} ({'left out' if fault.row in left_out else 'still played'})"
        for fault in sorted([*left_out.values(), *minor_faults(kept, can_hear)], key=lambda fault: fault.row)
    )
    summary = f"{len(cards):,} card{'s' * (len(cards) != 1)}: {len(kept):,} playable, {len(left_out):,} left out."
    return Report(lines, summary, len(left_out))


def playable(definitions: Iterable[Definition], can_hear: CanHear | None) -> tuple[Definition, ...]:
    """Without duplicates, clues that give the answer away, and answers that the recogniser cannot hear."""
    cards = dict(enumerate(definitions))
    return _without(cards, faults(cards, can_hear))


def playable_words(words: Iterable[Word]) -> tuple[Word, ...]:
    """Without duplicates, and meanings that give themselves away by using their word."""
    cards = dict(enumerate(words))
    return _without(cards, faults(cards, None))


def faults(cards: Mapping[int, Definition | Word], can_hear: CanHear | None) -> Iterator[Fault]:
    """One fault for each card that a game leaves out. Nobody has to say a Bleff word, so any will do."""
    answers: dict[str, int] = {}
    clues: dict[str, int] = {}
    for row, card in cards.items():
        answer, clue = _answer_and_clue(card)
        noun = "clue" if isinstance(card, Definition) else "meaning"
        answer_key, clue_key = _key(answer), _key(clue)
        if answer_key in answers:
            yield Fault(row, f'"{answer}" is a duplicate of row {answers[answer_key]}')
        elif clue_key in clues and isinstance(card, Definition):  # Two rare words may well mean the same.
            yield Fault(row, f'the clue for "{answer}" is a duplicate of row {clues[clue_key]}')
        elif given := given_away(clue, accepted(with_verbs([answer], clue))):
            yield Fault(row, f'the {noun} gives away "{given[0].name}"')
        elif can_hear and isinstance(card, Definition) and not can_hear(answer, _for_the_voice(card).say):
            yield Fault(row, f'the recogniser cannot hear "{answer}": spell it as it sounds under "say", like zy-lum')
        else:
            answers[answer_key] = clues[clue_key] = row


def minor_faults(cards: Mapping[int, Definition | Word], can_hear: CanHear | None) -> Iterator[Fault]:
    """What the deck's author may want to mend, though the card is played all the same."""
    for row, card in cards.items():
        answer, clue = _answer_and_clue(card)
        if respelling(card.say, answer) is None:
            yield Fault(row, f'"{card.say}" under "say" is ignored: spell it in plain letters, like buh-fay')
        if foreign := in_another_script(clue):
            yield Fault(row, f'the host cannot say "{foreign}": write it in English letters')
        if isinstance(card, Definition):
            yield from (Fault(row, cause) for cause in (*_how_it_is_read(card), *_unfit_others(card, can_hear)))
            if NEEDS_CHOICES.search(clue) or NEEDS_CHOICES.match(answer):
                yield Fault(row, "the card seems to need its choices, which are not read out")
            if card.level and card.level not in LEVELS:
                yield Fault(row, f'the level "{card.level}" is none of {", ".join(LEVELS)}')


def _how_it_is_read(card: Definition) -> Iterator[str]:
    for place, text in enumerate(card.answers):
        if (cell := read_cell(text, also=place > 0)).guessed:
            names = "one answer" if cell.names == (text,) else " or ".join(f'"{name}"' for name in cell.names)
            yield f'"{text}" is read as {names}'


def _unfit_others(card: Definition, can_hear: CanHear | None) -> Iterator[str]:
    if len(answers := accepted(card.answers)) < 2:
        return
    given = given_away(card.text, answers)
    for other in answers:
        if other in given:
            yield f'the clue gives away "{other.name}", which also counts for "{card.answer}"'
        elif can_hear and not can_hear(other.name, _for_the_voice(card).say if other is answers[0] else ""):
            yield f'the recogniser cannot hear "{other.name}", which also counts for "{card.answer}"'


def _answer_and_clue(card: Definition | Word) -> tuple[str, str]:
    return (card.answer, card.text) if isinstance(card, Definition) else (card.word, card.meaning)


def _for_the_voice(card: Card) -> Card:
    return replace(card, say=respelling(card.say, _answer_and_clue(card)[0]) or "") if card.say else card


def _key(text: str) -> str:
    """What is left when letter case, spaces and punctuation make no difference. In a number, they may."""
    return re.sub(r"[\s,!?;'\"\u2018-\u201f]|[-.:\u2010-\u2017](?!\d)|(?<=[^\W\d])[-:]", "", text.casefold())


def _without(cards: Mapping[int, Card], left_out: Iterable[Fault]) -> tuple[Card, ...]:
    rows = {fault.row for fault in left_out}
    return tuple(_for_the_voice(card) for row, card in cards.items() if row not in rows)
