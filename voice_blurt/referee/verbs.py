"""Pairs verbs with their -ing forms, from a list that scripts/tools/make_verbs.py draws from WordNet."""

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


def ing_forms(word: str, surely_a_verb: bool = False) -> Words:
    forms = _listed()[0].get(word, ())
    if surely_a_verb:
        return forms or conjugations(word)[-1:]
    return tuple(form for form in forms if form not in LOOKALIKES)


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
