"""Chooses the words to listen for. A small vocabulary forces any sound into one of them, so each target has rivals."""

from collections.abc import Sequence
from functools import cache
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice_blurt.referee.answers import Answer, accepted
from voice_blurt.referee.by_sound import stand_ins_for
from voice_blurt.referee.heard import Wanted
from voice_blurt.referee.matching import HESITATIONS, WRAPPING
from voice_blurt.referee.numbers import LINKING_WORDS, NUMBER_WORDS
from voice_blurt.referee.pronouncing import everyday, sounds
from voice_blurt.referee.recogniser import Vocabulary
from voice_blurt.referee.stand_ins import Knows
from voice_blurt.referee.verbs import ing_forms
from voice_blurt.referee.words import Words, words_in

NEIGHBOURS = 60  # words for each answer: enough for all the everyday words that are one sound away
FORM_NEIGHBOURS = 20  # words for each other way to say it: "camp" has none that are like "camping"
PHRASE_NEIGHBOURS = 8  # words for each one-word command or number
LONGER = 20  # words that hold the answer's sound, as "carpet" holds "car"
COMMON = 1000  # of the commonest words, so that table talk is heard as those
CUE_NEIGHBOURS = 5  # words for each answer, that a spotter may take it for; tuned on the hubbub races
SHORTEST_PART = 3  # letters, in either half of a compound


def sayable(words: Words, knows: Knows) -> Words | None:
    """`words` as the recogniser knows them: "sandcastle" may have to be "sand castle"."""
    known: list[str] = []
    for word in words:
        parts = (word,) if knows(word) else _halves(word, knows)
        if not parts:
            return None
        known += parts
    return tuple(known) or None


def _halves(word: str, knows: Knows) -> Words:
    cuts = sorted(range(SHORTEST_PART, len(word) - SHORTEST_PART + 1), key=lambda cut: abs(2 * cut - len(word)))
    ways = ((word[:cut], word[cut:]) for cut in cuts)
    return next((way for way in ways if all(part in everyday() and knows(part) for part in way)), ())


def can_hear(answer: str, say: str, knows: Knows) -> bool:
    return any(_is_known(each, knows) for each in accepted([answer])) or bool(_stand_ins([answer], say, knows))


def _is_known(answer: Answer, knows: Knows) -> bool:
    return any(sayable(way, knows) for way in answer.readings)


def _stand_ins(cells: Sequence[str], say: str, knows: Knows) -> dict[Words, Words]:
    """Each answer that the recogniser does not know, under each run of words that sounds like it."""
    return {
        way: answer.readings[0]
        for place, answer in enumerate(accepted(cells))
        if not _is_known(answer, knows)
        for way in stand_ins_for(answer.readings[0], "" if place else say, knows)
    }


def vocabulary_for(wanted: Wanted, knows: Knows) -> Vocabulary:
    written = accepted(wanted.answers)
    answers = [way for answer in written for way in _known_ways(answer, knows)]
    stand_ins = _stand_ins(wanted.answers, wanted.say, knows)
    phrases = _all_sayable(wanted.phrases, knows)
    closest = {answer: way for way, answer in reversed(stand_ins.items())}.values()
    near = [*_near(written), *(word for way in closest for word in _around(way))]
    near += [word for phrase in phrases if len(phrase) == 1 for word in _nearest(phrase, PHRASE_NEIGHBOURS)]
    parts = [word for target in (*answers, *phrases) if len(target) > 1 for word in target]
    if any(word in NUMBER_WORDS for way in answers for word in way):  # or "twenty seven" could only be heard as "seven"
        parts += [*sorted(NUMBER_WORDS), *LINKING_WORDS]
    candidates = dict.fromkeys([*parts, *sorted(HESITATIONS | WRAPPING), *near, *islice(everyday(), COMMON)])
    homophones = {sound for target in (*answers, *phrases, *stand_ins) for sound in sounds(target)}
    rivals = tuple(word for word in candidates if knows(word) and homophones.isdisjoint(everyday().get(word, ())))
    # Claims are as much expected as the answer, or "red" would be taken for one more shout of "bread".
    expected = dict.fromkeys([*answers, *_all_sayable(wanted.claims, knows), *stand_ins.values()])
    return Vocabulary(tuple(expected), phrases, rivals, tuple(stand_ins.items()))


def _known_ways(answer: Answer, knows: Knows) -> list[Words]:
    readings = (sayable(way, knows) for way in answer.readings)
    return [*filter(None, readings), *(form for form in answer.forms if all(map(knows, form)))]


def _all_sayable(texts: Sequence[str], knows: Knows) -> tuple[Words, ...]:
    return tuple(filter(None, (sayable(words_in(text), knows) for text in texts)))


def _near(answers: Sequence[Answer]) -> list[str]:
    """The words that sound most like some way to say these."""
    near = [word for answer in answers for word in _around(answer.readings[0])]
    if any(answer.verb_forms for answer in answers):  # "Damping" is no everyday word, as "damp" is.
        near += [form for word in near[:NEIGHBOURS] for form in ing_forms(word)]
    others = (way for answer in answers for way in (*answer.readings[1:4], *answer.verb_forms))
    return near + [word for way in others for word in _nearest(way, FORM_NEIGHBOURS)]


def cues_for(vocabulary: Vocabulary, wanted: Wanted) -> tuple[Words, ...]:
    """What a spotter looks out for: the answers, and the rivals that are most like them."""
    itself = (answer.readings[0] for answer in accepted(wanted.answers))
    near = dict.fromkeys(word for form in itself for word in _nearest(form, CUE_NEIGHBOURS + 1))
    return (*vocabulary.listened_for, *((word,) for word in near if word in vocabulary.rivals))


def _around(answer: Words) -> list[str]:
    ways = tuple(sounds(answer))
    longer = (word for sound, word in zip(*_by_sound(), strict=True) if sound.startswith(ways) or sound.endswith(ways))
    parts = [word for part in answer if len(answer) > 1 for word in _nearest((part,), NEIGHBOURS // 2)]
    return [*_nearest(answer, NEIGHBOURS), *parts, *islice(longer, LONGER)]


def _nearest(words: Words, count: int) -> list[str]:
    """The everyday words that sound most like `words`; among equals, the commonest."""
    said, spelt = _by_sound()
    found = [
        (distance, index)
        for sound in sounds(words)
        for _, distance, index in process.extract(sound, said, scorer=Levenshtein.distance, limit=count)
    ]
    return [spelt[index] for _, index in sorted(found)[:count]]


@cache
def _by_sound() -> tuple[list[str], list[str]]:
    pairs = [(sound, word) for word, ways in everyday().items() for sound in ways]
    return [sound for sound, _ in pairs], [word for _, word in pairs]
