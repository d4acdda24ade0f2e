"""Works out the sounds of a respelling such as "zy-lum", as people write them in a deck's `say` column."""

import re

from voice_blurt.referee.pronouncing import everyday, letters
from voice_blurt.referee.words import words_in

_CONSONANT = "[b-df-hj-np-tv-xz]"
_SILENT_E = rf"(?={_CONSONANT}e[sd]?$)"  # as in "late", where it lengthens the vowel
_NO_VOWEL = "(?![aeiouy])"
# At each place in a syllable, the first spelling that fits is taken.
_SPELLINGS = {
    **{"tion|shun": "SH AH N", "sion": "ZH AH N", "ture$": "CH ER", "ous$": "AH S", f"(?<={_CONSONANT})le$": "AH L"},
    **{"air|are$|err": "EH R", "eer|ear|ere$|irr": "IH R", "ire$|yre$": "AY ER", "oor": "UH R", "arr": "AE R"},
    **{"ore$|oar|orr?": "AO R", f"ahr|ar{_NO_VOWEL}": "AA R", f"uh?rr?|er|[iy]r{_NO_VOWEL}": "ER"},
    f"eye|igh|ye$|ie$|[iy]{_SILENT_E}|(?<=^{_CONSONANT})y|(?<=^{_CONSONANT}{{2}})y$": "AY",
    **{f"ay|ai|e[iy]|a{_SILENT_E}": "EY", f"oh|oa|oe|o$|o{_SILENT_E}": "OW", f"oo|ew|ue|u{_SILENT_E}": "UW"},
    **{f"ee|ea|ie|(?<={_CONSONANT})y$|i(?=[aou])|e{_SILENT_E}": "IY", "ow|ou": "AW", "oy|oi": "OY", "aw|au": "AO"},
    **{f"(?<=[aeiouy]{_CONSONANT})e(?=[sd]?$)": "", "y(?=[aeiou])": "Y", "uu": "UH"},
    **{"uh|u|a$": "AH", "ah|o": "AA", "a": "AE", "eh|e": "EH", "ih|i|y": "IH"},
    **{"t?ch": "CH", "sh": "SH", "zh": "ZH", "dh": "DH", "th": "TH", "ph|ff?": "F", "n(?=k)|ng": "NG", "wh?": "W"},
    **{"qu": "K W", "^x": "Z", "x": "K S", "c(?=[eiy])|ss?": "S", "ck|kh|kk|[ckq]": "K", "dge?|ge$|j": "JH"},
    **{"gh|gg?": "G", "h": "HH", **{f"{each}+": each.upper() for each in "bdlmnprtvz"}},
}
_SPELLING = re.compile("|".join(f"({spelling})" for spelling in _SPELLINGS))
_SOUNDS = [letters(sound) for sound in _SPELLINGS.values()]
_SHORTEST_WORD = 3  # letters: "pea" and "low" are meant as the words, but "i" and "to" seldom are


def sounded_out(respelling: str) -> str:
    """A character for each sound, as in `pronouncing.sounds`."""
    return "".join(map(_syllable, words_in(respelling)))


def _syllable(spelt: str) -> str:
    if len(spelt) >= _SHORTEST_WORD and spelt in everyday():
        return everyday()[spelt][0]
    return "".join(_SOUNDS[(found.lastindex or 0) - 1] for found in _SPELLING.finditer(spelt))
