"""Chooses the house's bluffs (rule F6). Each is the true meaning of another word, so its style gives nothing away."""

import re
from bisect import bisect
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from voice_blurt.judge.words import among, content, words_of
from voice_blurt.rules.bleff import Bleff, alike
from voice_blurt.rules.cards import Word

IN_PLAY = 400  # words at the top of the pile, which lend nothing: 80 cards, or several games
POOL = 500  # words to choose from, so that those which the table has heard lately are left out
# In words. A bluff comes from the truth's own band: chosen for nearness, bluffs would leave the truth in the middle.
LENGTH_BANDS = (5, 7, 9)
MOST_JUDGED = 4  # for one bluff, as the game waits meanwhile

OPENING = re.compile(r"^(?:an?|the|to) ")
DESCRIBES = re.compile(r"(?:very|too|not|like|full|able|of|(?!some|any)\w+(?:ing|ed|ly|ous|ful|less))\b")


@dataclass(frozen=True)
class HouseBluff:
    """A bluff as it is read out, and the word whose meaning it is."""

    text: str
    lender: Word


def house_bluff(
    game: Bleff,
    spare: Sequence[Word],
    dice: Random,
    taken: Collection[str] = (),
    is_false: Callable[[str], bool] = lambda text: True,
) -> HouseBluff:
    """A bluff for the round in play. The first of the `spare` words serve a deck that has none to lend."""
    assert game.round
    word, on_the_table = game.round.word, {game.round.truth, *game.round.given.values(), *taken}
    bluffs = (HouseBluff(_worded_like(word, lender), lender) for lender in _lenders(game, word, spare, dice))
    unheard = (bluff for bluff in bluffs if bluff.text not in on_the_table)
    likest = [*islice(unheard, 5 * MOST_JUDGED)]
    # A word in common may mean that it is true too. Between two bluffs, it would show that neither is the card's.
    others = words_of(" ".join((*word.senses, *taken)))
    best = [*islice((bluff for bluff in likest if not _shares_a_word(bluff.text, others)), MOST_JUDGED)] or likest[:1]
    return next((bluff for bluff in best if is_false(bluff.text)), best[0])


def part_of_speech(word: Word) -> str:
    """Where the deck does not say, it is guessed from how the meaning begins."""
    if word.part:
        return word.part
    meaning = alike(word.meaning)
    return "verb" if meaning.startswith("to ") else "adjective" if DESCRIBES.match(meaning) else "noun"


def _lenders(game: Bleff, word: Word, spare: Sequence[Word], dice: Random) -> Iterable[Word]:
    """The likest first. The deck's own words are in its author's style, so they go before the spare ones."""
    own = [game.deck[place] for place in islice(chain(*game.pile.stacks), IN_PLAY, IN_PLAY + POOL)]
    in_the_deck = {card.word.casefold() for card in game.deck}
    others = [*islice((it for it in spare if it.word.casefold() not in in_the_deck), POOL)]
    if len(own) + len(others) < POOL / 2:  # only after hundreds of rounds with the bundled deck
        others += spare[:POOL]
    dice.shuffle(own)
    dice.shuffle(others)
    part, band = part_of_speech(word), _band(word)
    return sorted(own + others, key=lambda lender: (part_of_speech(lender) != part, abs(_band(lender) - band)))


def _band(word: Word) -> int:
    return bisect(LENGTH_BANDS, len(word.meaning.split()))


def _worded_like(word: Word, lender: Word) -> str:
    """Without its "a" or "to", if the card's meaning has neither."""
    text = alike(lender.meaning)
    has_opening = OPENING.match(alike(word.meaning))
    return text if has_opening or part_of_speech(lender) == "adjective" else OPENING.sub("", text)


def _shares_a_word(text: str, others: tuple[str, ...]) -> bool:
    words = words_of(text)
    return any(among(words[place], others) for place in content(words))
