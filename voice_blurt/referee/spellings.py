"""Gives the American spelling of a British word. The recognisers and the dictionary know those best."""

import re

from voice_blurt.referee.pronouncing import phones

# These differ in sound too, so each is listened for where the other is written.
_SAID_DIFFERENTLY = {"aluminium": "aluminum", "aeroplane": "airplane", "maths": "math", "mum": "mom"}
_SAID_DIFFERENTLY |= {"speciality": "specialty", "ladybird": "ladybug", "anticlockwise": "counterclockwise"}
_BRITISH = {american: british for british, american in _SAID_DIFFERENTLY.items()}
_WORDS = {
    **{"axe": "ax", "cheque": "check", "chequered": "checkered", "chilli": "chili", "cosy": "cozy", "gaol": "jail"},
    **{"draught": "draft", "grey": "gray", "jewellery": "jewelry", "kerb": "curb", "liquorice": "licorice"},
    **{"manoeuvre": "maneuver", "mollusc": "mollusk", "moustache": "mustache", "omelette": "omelet", "tyre": "tire"},
    **{"practise": "practice", "pyjama": "pajama", "storey": "story", "yoghurt": "yogurt", "doughnut": "donut"},
    **{"artefact": "artifact", "enrol": "enroll", "fulfil": "fulfill", "skilful": "skillful"},
    **_SAID_DIFFERENTLY,
}
_RULES = tuple(
    (re.compile(pattern), american)
    for pattern, american in (
        (
            r"(arb|ard|arm|behavi|cand|clam|col|demean|endeav|fav|ferv|flav|harb|hon|hum|lab|neighb|od|parl|ranc|rig"
            r"|rum|sav|savi|splend|tum|val|vap|vig)our",
            r"\1or",
        ),
        (r"(calib|cent|fib|lit|lust|meag|met|mit|och|sab|scept|sepulch|somb|spect|theat)re(?=s?$)", r"\1er"),
        (r"(?<=\w{4})is(?=e[sd]?$|ing$|ations?$)", "iz"),
        (r"(?<=[aoi]ly)s(?=e[sd]?$)", "z"),
        (r"(def|off|lic|pret)ence", r"\1ense"),
        (r"(anal|catal|dial)ogue", r"\1og"),
        (r"(an|arch|encyclop|f|gyn|h|leuk|medi|orthop|p|pal|c)ae(?=m|sth|ol|d[io]|ces|col|v|on|si)", r"\1e"),
        (r"(?:^|(?<=^f)|(?<=diarrh)|(?<=hom))oe(?=sop|str|dem|tus|tal|a$|op)", "e"),
        (r"(travel|cancel|jewel|model|label|marvel|counsel|signal|quarrel|wool)l(?=e[dnr]|ing|o[ur])", r"\1"),
        (r"(m|sm)oul(?=d|t)", r"\1ol"),
        (r"(gram)me(?=s?$)", r"\1"),
        (r"plough", "plow"),
        (r"sulph", "sulf"),
        (r"^scept(?=ic)", "skept"),
    )
)
_MAY_DIFFER = re.compile(r"ou[rlg]|res?$|[iy]s[eai]|ence|ogue|[ao]e|ll[eio]|mme|sulph|scept")


def spellings(word: str) -> tuple[str, ...]:
    """The American one first. `word` is among them."""
    stem, plural = (word, "") if word in _WORDS else (word.removesuffix("s"), "s" * word.endswith("s"))
    if stem in _WORDS:
        return (_WORDS[stem] + plural, word)
    if stem in _BRITISH:
        return (word, _BRITISH[stem] + plural)
    american = word
    for pattern, replacement in _RULES if _MAY_DIFFER.search(word) else ():
        american = pattern.sub(replacement, american)
    return (american, word) if american != word and phones(american) else (word,)  # There is no "sunrize".
