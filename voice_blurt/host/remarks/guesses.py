"""Tells a good wrong guess from any other."""

from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from voice_blurt.host.lines import remarks as lines
from voice_blurt.host.remarks.choosing import Occasion
from voice_blurt.referee.cells import headword
from voice_blurt.referee.matching import HESITATIONS, WRAPPING
from voice_blurt.referee.pronouncing import phones
from voice_blurt.referee.words import words_in
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.swearing import is_rude

SHORTEST = 4  # letters: shorter words are all nearly alike


def good_guesses(
    guesses: Iterable[tuple[str, str]], card: Definition, deck: Sequence[Definition]
) -> Iterator[Occasion]:
    """`guesses` are a name, where it is sure, and the words. Only a word that the deck itself has is ever repeated."""
    answer = " ".join(words_in(headword(card.answer)))
    for name, text in guesses:
        guess = " ".join(word for word in words_in(text) if word not in HESITATIONS | WRAPPING)
        if is_rude(text):
            continue
        who = {"name": name} if name else {}
        if card.topic and any(other.topic == card.topic and other.answer.casefold() == guess for other in deck):
            yield Occasion(lines.RELATED_GUESS, {**who, "guess": guess})
        elif len(guess) >= SHORTEST and phones(guess) and Levenshtein.distance(guess, answer) == 1:
            yield Occasion(lines.ONE_LETTER_OUT, who)
        elif _rhymes(guess) & _rhymes(answer):
            yield Occasion(lines.RHYMING_GUESS, who)


def _rhymes(word: str) -> set[tuple[str, ...]]:
    """All of it from the first vowel on, for each way to say it. The dictionary has no stresses to do better by."""
    ways = [way.split() for way in phones(word)]
    return {tuple(way[next((at for at, phone in enumerate(way) if phone[0] in "AEIOU"), 0) :]) for way in ways}
