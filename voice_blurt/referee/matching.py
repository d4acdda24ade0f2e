"""Tells whether some words are the answer, by spelling and by sound. No audio library is loaded here."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from rapidfuzz.distance import OSA

from voice_blurt.referee.answers import Answer, accepted, forms, stands_alone
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.referee.numbers import NUMBER_WORDS, Ways, one_after_another, roman
from voice_blurt.referee.pronouncing import phones, sounds
from voice_blurt.referee.readings import PAUSE, terms
from voice_blurt.referee.verbs import LOOKALIKES, verbs_of
from voice_blurt.referee.words import Words, conjugations, words_in
from voice_blurt.text import plain

# Noises that people make while they think, and the words that a guess is wrapped in. None is a guess (B18).
HESITATIONS = frozenset({"ah", "eh", "er", "erm", "ha", "haha", "hm", "hmm", "huh", "mm", "oh", "ooh", "uh", "um"})
WRAPPING = frozenset({"a", "an", "and", "i", "is", "it", "it's", "or", "that", "the", "think"})
_LONGEST_LINE = 60  # words; nobody says more in one breath
_MOST_SPACES = 4  # that are typed where the answer has none, as in "u s s r"
_LETTERS_PER_TYPO = 4  # shorter words are too easily turned into others


def read_typed(seat: int, text: str, wanted: Wanted, at: float) -> Heard:
    """Typed words, with the verdict that they would get if they were spoken."""
    text = plain(text)
    words = words_in(text)[:_LONGEST_LINE]
    if wanted.answers and _holds([*islice(terms(text), _LONGEST_LINE)], forms(wanted.answers)):
        return Heard(seat, at, at, text, Verdict.RIGHT, typed=True)
    for phrase in wanted.phrases:
        if words and "".join(words) == "".join(words_in(phrase)):
            return Heard(seat, at, at, text, phrase=phrase, typed=True)
    guessed = wanted.answers and set(words) - HESITATIONS - WRAPPING
    return Heard(seat, at, at, text, Verdict.WRONG if guessed else Verdict.UNSURE, typed=True)


def _holds(typed: list[Ways], ways: Sequence[Words]) -> bool:
    """A number in digits is one term, and so is matched whole or not at all."""
    longest = max(map(len, ways), default=0) + _MOST_SPACES
    for start, end, run in _runs(typed, longest):
        if meant := [form for form in ways if _is_typed_as(form, run)]:
            before, after = _until_pause(typed[:start], -1), _until_pause(typed[end:])
            if all(stands_alone(before, form, after, ways) for form in (run, *meant)):
                return True
    return False


def _runs(typed: list[Ways], longest: int) -> Iterator[tuple[int, int, Words]]:
    for start in range(len(typed)):
        for end in range(start + 1, min(start + longest, len(typed)) + 1):
            if typed[start][0] and typed[end - 1][0]:
                yield from ((start, end, tuple(way.split())) for way in one_after_another(*typed[start:end]))


def _until_pause(typed: list[Ways], direction: int = 1) -> Words:
    near = [*takewhile(lambda term: term != PAUSE, typed[::direction])][::direction]
    return tuple(word for term in near for word in term[0].split())


def _is_typed_as(form: Words, run: Words) -> bool:
    if len(run) - len(form) not in (0, 1):  # one more for "rain bow"
        return "".join(run) == "".join(form)
    return same_words(run, form) or _mistyped(run, form)


def same_words(one: Words, other: Words) -> bool:
    """Whether they are spelt or said the same."""
    return "".join(one) == "".join(other) or bool(sounds(one) & sounds(other))


def _mistyped(typed: Words, form: Words) -> bool:
    """A typo makes a word that does not exist: "huose" is one, "mouse" is not. Nor is another number."""
    meant = "".join(form)
    typos = min(len(meant) // _LETTERS_PER_TYPO, 2)
    if OSA.distance("".join(typed), meant) > typos or all(phones(word) or verbs_of(word) for word in typed):
        return False
    return all(word in meant for word in typed if word in NUMBER_WORDS) and not any(
        map(_is_numeral, {*typed} - {*form})
    )


def _is_numeral(word: str) -> bool:
    return len(word) > 1 and roman(word) is not None


def gives_away(definition: str, answer: str) -> bool:
    """Whether anything that wins for this answer cell is in the clue."""
    return bool(given_away(definition, accepted([answer])))


def given_away(definition: str, answers: Sequence[Answer]) -> list[Answer]:
    """Those of the answers that are in the clue, in some form."""
    clue = " ".join(term[0] if term != PAUSE else "," for term in terms(definition))
    return [answer for answer in answers if _is_in(clue, answer)]


def _is_in(clue: str, answer: Answer) -> bool:
    *head, last = answer.readings[0]
    endings = (form for form in (*conjugations(last), last + "'s") if form not in LOOKALIKES)
    ways = (*answer.forms, *((*head, form) for form in endings))
    for way in ways:
        if way[0] in clue:
            said = clue.replace(", ", "") if way[1:] else clue  # "Paris, France"
            words = tuple(said.split())
            places = (at for at in range(len(words)) if words[at : at + len(way)] == way)
            if any(stands_alone(words[:at], way, words[at + len(way) :], ways) for at in places):
                return True
    return False
