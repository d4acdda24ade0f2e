"""Finds differences that change a meaning, and that small models overlook. Any of them rules out a "yes"."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from voice_blurt.judge.words import FUNCTION_WORDS, NEGATIONS, PERSON, among, near_verbatim, negated, same_stem
from voice_blurt.referee.words import Words

# Words that look alike to a model, though none will do for another.
FAMILIES = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen"
    " nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion",
    "first second third fourth fifth sixth seventh eighth ninth tenth last",
    "once twice thrice",
    "minute hour day week month year decade century",
    "hourly daily weekly monthly yearly",
    "monday tuesday wednesday thursday friday saturday sunday",
    "january february march april june july august september october november december",
    "spring summer autumn winter",
    "morning afternoon evening",
    "yesterday today tomorrow",
    "breakfast lunch dinner",
    "north south east west",
    "red orange yellow green blue purple pink brown black white",
    "gold silver copper iron tin",
    "mother father son daughter brother sister husband wife aunt uncle niece nephew cousin grandmother grandfather",
    "male female",
    "left right",
    "front back",
    "upper lower",
    "before after",
    "above below",
    "inside outside",
    "up down",
)
ARTICLES = ("a", "an", "the", "your")
JOINTS = ("like", "in", "with", "by")  # after a participle, as in "covered in ice"


def clash(truth: Words, submission: Words) -> bool:
    return any(check(truth, submission) for check in (_sibling, _denied, _reversed, _roles_swapped))


def _sibling(truth: Words, submission: Words) -> bool:
    """As in "aunt" for "niece"."""
    for family in FAMILIES:
        ours, theirs = ({word for word in family.split() if among(word, words)} for words in (truth, submission))
        if ours - theirs and theirs - ours:
            return True
    return False


def _denied(truth: Words, submission: Words) -> bool:
    """The same words but for a "not"."""
    affirmed = (tuple(word for word in words if word not in NEGATIONS) for words in (truth, submission))
    return negated(truth) != negated(submission) and near_verbatim(*affirmed)


def _reversed(truth: Words, submission: Words) -> bool:
    """As in "rock on ice" for "ice on rock"."""
    either_way = (*ARTICLES, "and", "or", "but", "to", "is", "that", "who")
    ours, theirs = ([word for word in words if word not in either_way] for words in (truth, submission))
    if _is_its_compound(ours, theirs) or _is_its_compound(theirs, ours):
        return False
    shared = []
    for word in ours:
        places = [place for place, other in enumerate(theirs) if same_stem(word, other)]
        if len(places) == 1 and sum(same_stem(word, other) for other in ours) == 1:
            shared.append((places[0], word not in FUNCTION_WORDS - PERSON and not word.endswith("ly")))
    return any(
        first > middle > last and first_has_role and last_has_role
        for (first, first_has_role), (middle, _), (last, last_has_role) in combinations(shared, 3)
    )


def _is_its_compound(words: list[str], others: list[str]) -> bool:
    """As in "bell shaped hat" for "hat shaped like bell", where the reversal is only grammar."""
    compounds = {(thing, verb) for thing, verb, after in _threes(words) if after not in JOINTS}
    return any(
        verb.endswith("ed") and joint in JOINTS and (thing, verb) in compounds for verb, joint, thing in _threes(others)
    )


def _threes(words: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    return zip(words, words[1:], words[2:], strict=False)


def _roles_swapped(truth: Words, submission: Words) -> bool:
    """As in "loved by cats" for "loves cats", "eats you" for "you eat", or "to the north" for "from the north"."""
    ours, theirs = (tuple(word for word in words if word not in ARTICLES) for words in (truth, submission))
    for words, others in ((ours, theirs), (theirs, ours)):
        opposites = [
            *((verb, doer) for verb, by, doer in _threes(words) if by == "by"),
            *((verb, you) for you, verb in pairwise(words) if you == "you" and verb not in FUNCTION_WORDS),
            *(
                (to, place)
                for source, place in pairwise(words)
                if source == "from"
                for to in ("to", "toward", "towards")
            ),
        ]
        if any(_has(others, pair) and not _has(words, pair) for pair in opposites):
            return True
    return False


def _has(words: Words, pair: tuple[str, str]) -> bool:
    first = (pair[0], pair[0].removesuffix("n"), pair[0].removesuffix("en"))  # "thrown" and "eaten" as well
    return any(among(word, first) and same_stem(following, pair[1]) for word, following in pairwise(words))
