"""Finds swear words and slurs in what a player says or types (rule F15).

The lists are model-written, in British and American English. Plain names for parts of the body are not in them.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

HIDDEN = "****"  # shown in place of what was rude

# Rude wherever they stand in a word, but for INNOCENT.
ROOTS = (
    "fuck fcuk fukc fuxk phuck shit cunt bitch biatch bollock bollox bastard asshole arsehole asswipe"
    " dickhead cocksuck blowjob handjob dildo nigger niqqer faggot goddam"
)
# Rude with any of the ENDINGS.
VERBS = "fuk fuc fuq fck fk feck phuk piss wank twat bugger crap damn arse whore slut jizz porn fag spaz"
ENDINGS = "s es d ed in ing er ers r rs y ie ies ier iest ish"
# Rude alone, in the plural, or in a compound.
NOUNS = (
    "sht shyt shyte btch biotch cnt kunt azz dammit damnit effing effin frigging friggin stfu gtfo wtf ffs mofo milf"
    " ahole pisspot motherfuker mothafuka muthafuka turd tosser bellend knobhead knobend nobhead douchebag skank"
    " minge boner titty titties porno cumshot jerkoff nutsack ballsack butthole schlong shagging shagged"
    " nigga niggah niggaz negro negroes darkie darky golliwog wog paki kike yid spic wop dago gook jap chinky wetback"
    " beaner raghead towelhead gyppo pikey honky squaw injun redskin tranny trannies shemale lesbo poofter homo retard"
    " retarded spastic mongoloid"
)
# Rude as NOUNS are, unless the text has a sign of their harmless sense.
TWO_SENSES = {
    "ass": r"(?:wild|male|young|baby|she) ass|donkey|mule|horse|zebra|penguin|bray|\box\b",
    "tit": r"(?:blue|coal|marsh|willow|crested|bearded|tailed) tit|great tit\b|bird|\bnest|tit for tat",
    "cock": r"\bhens?\b|bird|rooster|chicken|\bcrow|pheasant|robin|sparrow|fight|weather|valve|\btap\b|cock and bull"
    r"|\bcomb|\b(?:to|half|ball|stop) cock|cocks? (?:an?|your|its|his|her|their|the) ",
    "dick": r"(?:spotted|moby|clever|tom) dick|dick (?:turpin|whittington)",
    "prick": r"\b(?:to|that|which|pin|skin|finger) prick|pricks? (?:of|from|with|up|an?|your?|the|its)\b|needle|thorn",
    "pussy": r"\bcats?\b|kitten|willow",
    "pussies": r"\bcats\b|kitten",
    "shag": r"bird|cormorant|carpet|\brug|\bpile|tobacco|haircut",
    "cum": r"cum laude|\w+ cum \w+ (?:room|office)",
    "chink": r"chinks? (?:in|of|between)\b|\bto chink|\bgap|crack|light|\bwall|armou?r|coins|sound",
    "dyke": r"water|\bsea|river|\bwall|ditch|flood|\bbank|\brock|stone|dutch|holland|drain|van dyke",
    "coon": r"maine coon|raccoon|hound|\bskin",
    "poof": r"smoke|magic|sound|noise|vanish|disappear|cushion|stool",
}
BEFORE = "dumb jack smart bad fat lard kick half bull horse dog mother mutha cluster big"
AFTER = "head face hole hat bag wad stain clown breath sucker licker kisser wipe womble muncher weasel nugget jockey"
# After these, a word with two senses has the rude one, whatever animals the text goes on to name.
WHOSE_OR_HOW_BIG = (
    "my your his her dad mum mom horse donkey big huge massive giant enormous fat tiny hairy saggy smelly sexy"
)
PHRASES = (
    r"(?:bloody|what the|who the|go to) hell|(?:jerk|jack|sod)(?:s|ed|ing)? off|blow job|screw you|(?:f|eff) off"
    rf"|(?:{'|'.join(WHOSE_OR_HOW_BIG.split())})s? (?:ass|cock|dick|tits)(?:e?s)?|k?nob (?:head|end|jockey)s?"
)
INNOCENT = re.compile(
    r"scunthorpe|\w*snigger|shii?take|shiit[ei]\w*|mishit|cushit|\w+shita\b|\b(?:crappies?|craps|damning|fagin|lesbos)\b"
    r"|homo (?:sapiens|erectus|habilis)|honky tonk|spick? and span|\b(?:to|that|which) retards?\b|spastic colon"
)

LOOKALIKES = str.maketrans("\u0430\u0441\u0435\u0456\u043e\u0440\u0455\u0443\u0445\u043a\u0192", "aceiopsyxkf")
SIGNS = tuple(str.maketrans("013457$@!|+", f"o{one}eastsaiit") for one in "il")
V_FOR_U = re.compile(r"(?<=[^\Waeiouy])v(?=[^\Waeiouy])")  # between consonants
EMPHASIS = re.compile(r"(?<![\w*])(\*\*?)(\w[^*]*)\1(?![\w*])")
# Whoever writes f*** means a swear word, whichever it is. So does Whisper.
STARRED = re.compile(r"[a-z]\*[a-z*]|\*\*[a-z*]|\b[a-z]{1,2}[*#%&$@][*#%&$@!]{2}|\bf[^a-z\s]{2,}c?k|\b(?:fu|sh)\w\*")


def _any_of(words: str) -> str:
    """Each letter may be stretched."""
    return "(?:" + "|".join("".join(f"{letter}+" for letter in word) for word in words.split()) + ")"


def _whole(words: str, endings: str) -> str:
    return rf"\b{_any_of(BEFORE)}?{_any_of(words)}(?:{_any_of(AFTER)}?s?|{'|'.join(endings.split())})\b"


ROOT = re.compile(_any_of(ROOTS))
RUDE = re.compile(rf"{ROOT.pattern}|{_whole(VERBS, ENDINGS)}|{_whole(NOUNS, 's')}|\b(?:{PHRASES})\b")
RUDE_UNLESS = [(re.compile(_whole(word, "es" * word.endswith("s"))), sign) for word, sign in TWO_SENSES.items()]


@lru_cache(maxsize=64)  # A phone's draft is asked about in every frame.
def is_rude(text: str) -> bool:
    """Whether it has a swear word or a slur, however that is spelt or disguised."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(LOOKALIKES)
    text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    text = re.sub(r"(.)\1{3,}", r"\1\1\1", EMPHASIS.sub(r"\2", V_FOR_U.sub("u", text)))
    return bool(STARRED.search(text)) or any(map(_has_a_rude_word, {*_readings(text)}))


def masked(text: str) -> str:
    """The text as a family may see it."""
    if not is_rude(text):
        return text
    if is_rude(" ".join(word for word in text.split() if not is_rude(word))):  # It is spread over several words.
        return HIDDEN
    return " ".join(HIDDEN if is_rude(word) else word for word in text.split())


def _readings(text: str) -> Iterator[str]:
    """The text as it stands, and with each disguise taken off. Each is words, with a space between them."""
    not_numbers = " ".join(word.rstrip("!") for word in text.split() if not re.fullmatch(r"\W?[\d,.]{2,}\W?", word))
    with_letters = [not_numbers.translate(signs) for signs in SIGNS]
    with_vowels = [re.sub(r"(?<=[a-z])[^a-z\s',](?=[a-z])", vowel, text) for vowel in "iu"]
    for reading in (text, *with_letters, *with_vowels):
        words = re.findall(r"[a-z]+", re.sub(r"['\u2019]s\b", "", reading))
        yield (line := " ".join(words))
        yield from (first + second for first, second in pairwise(words) if ROOT.fullmatch(first + second))  # fu ck
        for spelt in re.findall(r"\b(?:[a-z] ){2,}[a-z]\b", line):  # An "a" in front may be no part of the word.
            yield from (spelt.replace(" ", ""), spelt.removeprefix("a ").replace(" ", ""))


def _has_a_rude_word(words: str) -> bool:
    words = INNOCENT.sub(" ", words)
    return bool(RUDE.search(words)) or any(
        word.search(words) and not re.search(sign, words) for word, sign in RUDE_UNLESS
    )
