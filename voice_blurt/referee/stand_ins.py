"""Finds runs of known words that sound like a word that the recogniser lacks: "pro phase" stands in for "prophase"."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import nsmallest

from voice_blurt.referee.pronouncing import everyday, letters, way_of, words_by_sound
from voice_blurt.referee.words import Words

Knows = Callable[[str], bool]

STAND_INS = 6  # for one word
LONGEST_PART = 6  # sounds
LONGEST_WORD = 40  # sounds
# Costs, where each part costs 1.
ALIKE = 0.6  # of a sound put for one like it
SHARED = 0.8  # of a consonant that ends one part and begins the next
SINGLE_SOUND = 0.5  # of a part that has no more
ADDED = 1.2  # of a stop at the end of a part, where it is hardly heard: "quest chin" for "question"
LEFT_OUT = 2.0  # of a sound between two parts that is in neither

_UNSTRESSED = ("AH IH", "AH EH", "AH AA", "AH AE", "AH UH", "AH ER", "AH OW", "IH EH")
_VOWEL_PAIRS = (*_UNSTRESSED, "AA AO", "IH IY", "UH UW", "EH AE", "Y IY")
_PAIRS = [letters(pair) for pair in (*_VOWEL_PAIRS, "S Z", "TH F", "DH TH", "SH ZH", "ZH JH", "N NG")]
_STOPS = letters("T D")
_VOWELS = letters("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW")


@lru_cache(maxsize=1024)
def stand_ins(sound: str, knows: Knows) -> tuple[Words, ...]:
    """The closest first. There are none if the known words cannot make up `sound`."""
    if not 0 < len(sound) <= LONGEST_WORD:
        return ()
    best: list[list[tuple[float, Words]]] = [[(0.0, ())]]  # for each beginning of `sound`, by its length
    for end in range(1, len(sound) + 1):
        costs: dict[Words, float] = {}
        for start in range(max(0, end - LONGEST_PART), end):
            before = [*best[start]]
            if start > 1:
                before += [(cost + LEFT_OUT, words) for cost, words in best[start - 1]]
            if 0 < start < end - 1 and sound[start] not in _VOWELS:
                before += [(cost + SHARED, words) for cost, words in best[start + 1]]
            for cost, word in _parts(sound[start:end], knows, whole=end - start == len(sound)):
                for so_far, words in before:
                    costs[(*words, word)] = min(so_far + cost, costs.get((*words, word), so_far + cost))
        best.append(nsmallest(STAND_INS, ((cost, words) for words, cost in costs.items())))
    return tuple(words for _, words in best[-1])


def _parts(sound: str, knows: Knows, whole: bool) -> Iterator[tuple[float, str]]:
    """A word for `sound` and for each sound like it, with its cost."""
    alike = (
        (ALIKE, sound[:at] + pair.replace(each, "") + sound[at + 1 :])
        for at, each in enumerate(sound)
        for pair in _PAIRS
        if each in pair
    )
    for cost, way in ((0, sound), *alike, *((ADDED, sound + stop) for stop in _STOPS)):
        words = words_by_sound(LONGEST_PART).get(way_of(way), [])
        common = [word for word in words if word in everyday()]  # the recogniser surely says these as we do
        if whole and way != sound and common:
            continue  # That is another word, and a wrong guess.
        if word := next(filter(knows, common + words), None):
            yield 1 + cost + SINGLE_SOUND * (len(way) == 1), word
