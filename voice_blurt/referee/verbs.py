"""Pairs verbs with their -ing forms, from a list that scripts/tools/make_verbs.py draws from WordNet."""

import re
from functools import cache
from pathlib import Path

from voice_blurt.referee.words import Words, conjugations

# Each is spelt like a word with -ing, and is first of all another word.
LOOKALIKES = frozenset(
    """
    awning bearing bedding boxing bunting canning casing ceiling coating cunning darling dumpling duckling earring
    evening fencing flooring footing herring housing icing inning interesting jarring legging lemming lining longing
    manning marketing matting morning outing pending pudding railing sapling seasoning shilling siding skirting
    starling sterling stocking tiding topping trafficking wedding whiting willing
    """.split()  # noqa: SIM905
)
# Each is its verb's -ing form, but as an answer it is a thing or a quality, which the verb does not name.
_NOT_ACTIONS = frozenset(
    """
    amazing amusing annoying being belonging blessing boring bowling building calling charming clearing clothing
    crossing daring dashing dressing dwelling earning ending engaging exciting feeling filing filling finding fitting
    following frosting gathering heading hearing helping landing lasting living meaning meeting moving
    offering opening padding piercing pressing promising rating revolting ruling saving saying serving setting
    shaving shortening striking stuffing stunning swelling timing touching trying warning wording
    """.split()  # noqa: SIM905
)
# Each is its verb's -ing form, but the word without -ing is first of all a thing that has nothing to do with it.
_NOT_OF_THE_NOUN = frozenset(
    """
    backing badgering boarding booking booting bowling capping carding chairing clubbing coasting cropping dogging
    earthing fielding foxing grounding gunning handing heading hogging hounding landing lettering mugging padding
    paging parking piping plating ramming rocking sacking sealing shelling shipping staging starring stationing tabling
    tailing training winging wolfing
    """.split()  # noqa: SIM905
)
_OF_A_VERB = re.compile(
    r"\W*(?:(?:v|verb)\W|(?:what )?(?:you|we|people) do\b|(?:to|when you) (?:\w+ly )?(?P<after_to>\w+)"
    r"|(?P<first>\w+) (?:a|an|the|your|someone|somebody|something)\b)"
)


def describes_a_verb(clue: str) -> bool:
    """As "To teach a dog tricks" and "Reserve a table" do."""
    start = _OF_A_VERB.match(clue.casefold())
    return bool(start and (not start.lastgroup or start[start.lastgroup] in _listed()[0]))


def ing_forms(word: str, surely_a_verb: bool = False) -> Words:
    forms = _listed()[0].get(word, ())
    if surely_a_verb:
        return forms or conjugations(word)[-1:]
    return tuple(form for form in forms if form not in LOOKALIKES and form not in _NOT_OF_THE_NOUN)


def wins_only_as_a_verb(word: str) -> bool:
    """Whether it has an -ing form that is another word unless the verb is meant, as "train" has."""
    return ing_forms(word) != _listed()[0].get(word, ())


def verbs_of(word: str) -> Words:
    """The verbs whose action `word` names: "swim" for "swimming"."""
    return () if word in LOOKALIKES or word in _NOT_ACTIONS else _listed()[1].get(word, ())


@cache
def _listed() -> tuple[dict[str, Words], dict[str, Words]]:
    lines = Path(__file__).with_name("verbs.txt").read_text(encoding="utf-8").splitlines()
    forms = {verb: tuple(rest) for verb, *rest in map(str.split, lines)}
    verbs: dict[str, Words] = {}
    for verb, spelt in forms.items():
        for form in spelt:
            verbs[form] = (*verbs.get(form, ()), verb)
    return forms, verbs
