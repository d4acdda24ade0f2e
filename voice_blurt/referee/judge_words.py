"""What can be told about a definition from its words alone."""

import re
import unicodedata
from collections.abc import Sequence

Words = Sequence[str]

# What a player says before the definition itself. It is dropped from the card's meaning too.
LEAD_IN = re.compile(
    r"(?:(?:um+|uh+|er|erm|hm+|oh|ok|okay|so|maybe|probably|basically|obviously|actually"
    r"|i (?:think|reckon|guess|believe)(?: that)?|(?:it|that|this) (?:means|is)|its(?= (?:an?|the|when|to|like|your) )"
    r"|thats|means|(?:a |an |the |another |an old |a fancy )?(?:word|name|term) for"
    r"|(?:a |some |any )?(?:kind|sort|type) of|the (?:act|state|process|practice) of) )+"
)
PERSON = frozenset("person someone somebody anyone anybody guy individual".split())
# Words that a player may add or leave out without saying anything else.
EMPTY = frozenset(
    "a an the some your you yours yourself their they them his her its it my our one ones that those this these"
    " which who whos when where is are be being been am was were has have having had do does get gets of"
    " really very just quite ever um uh er erm".split()
)
LINKS = frozenset(
    "and or but so as if because while to in on at by for from with into onto about around round up out off"
    " something thing things stuff bit like can will would there then than what how used made".split()
)
NEGATIONS = frozenset(
    "no not never none nothing nobody without neither nor cannot cant dont doesnt didnt wont isnt arent hasnt"
    " havent unable zero lack lacks lacking".split()
)
NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen twenty"
).split()


def words_of(text: str) -> list[str]:
    """The definition as it would be dictated: no case, accents, punctuation or lead-in."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub("['\u2019]", "", bare))
    spelt = {str(number): name for number, name in enumerate(NUMBERS)}
    line = " ".join(spelt.get(word, word) for word in words)
    lead_in = LEAD_IN.match(line)
    return line[lead_in.end() if lead_in else 0 :].split()


def forms(word: str) -> set[str]:
    """The words that this one might be an inflection of. Two words are alike if their forms meet."""
    if word in PERSON:
        return {"person"}
    found = {word}
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        found.add(word[:-1])
    if match := re.fullmatch(r"(.+(?:s|x|z|ch|sh|o))es|(.{4,})ly", word):
        found.add(match[1] or match[2])
    if match := re.fullmatch(r"(.{2,})i(?:es|ed|ly)", word):
        found.add(match[1] + "y")
    if match := re.fullmatch(r"(.*[aeiouy].*)(?:ing|ed)", word):
        stem = match[1]
        found.add(stem + "e")
        if not re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", stem):  # "hating" is no form of "hat"
            found.add(stem)
        if stem[-2:-1] == stem[-1]:
            found.add(stem[:-1])
    return found


def alike(word: str, other: str) -> bool:
    return not forms(word).isdisjoint(forms(other))


def near_verbatim(truth: Words, submission: Words) -> bool:
    """The same words in the same order, but for inflections and words that say nothing."""
    ours, theirs = (
        [word for place, word in enumerate(words) if word not in EMPTY and (place, word) != (0, "to")]
        for words in (truth, submission)
    )
    return truth == submission or (0 < len(ours) == len(theirs) and all(map(alike, ours, theirs)))
