"""Finds the keys of a scene that were probably meant to be others. Any other unknown key is the author's own affair."""

from collections.abc import Iterator, Mapping
from typing import Any

from rapidfuzz.distance import OSA

from voice_blurt.text import plain

# For each object of a scene, by its key. Those that only describe a fixture are listed, so that none passes for a slip.
KNOWN = {
    "": "format audio answer also host devices sound_check seating voices expect about",
    "sound_check": "players loudspeaker teams",
    "loudspeaker": "audio host",
    "expect": "winners anybody kind said",
    "seating": "format setup carried channels places faults unheard gains bleed directions echo_path limiter",
    "voices": "format voiceprints teams alike",
}
# Those that silently do nothing if they are left outside their object.
BELONG_IN = {"winners": "expect", "anybody": "expect"} | dict.fromkeys(KNOWN["sound_check"].split(), "sound_check")
EXPECTATIONS = ["winners", "anybody"]
OTHER_WORDS = {"anyone": "anybody", "somebody": "anybody", "speaker": "loudspeaker"}
LETTERS_PER_SLIP = 4
SHORTEST_STEM = 5  # letters, of a key that may be given an ending: "expected", "expectation"
LONGEST_KEY = 20
MOST_WARNINGS = 5


def slips(scene: Mapping[str, Any]) -> list[str]:
    """A sentence for each."""
    return [plain(slip) for slip in _slips(scene, "")][:MOST_WARNINGS]


def _slips(data: Mapping[str, Any], inside: str) -> Iterator[str]:
    known, where = KNOWN[inside].split(), f' in "{inside}"' if inside else ""
    for key, value in data.items():
        meant = key if key in known else _meant(key, known)
        if meant and meant != key:
            yield f'"{key}"{where} is ignored. Did you mean "{meant}"?'
        elif not meant and not inside and (stray := _meant(key, [*BELONG_IN])) and BELONG_IN[stray] not in data:
            yield f'"{key}" is ignored. Did you mean "{stray}" inside "{BELONG_IN[stray]}"?'
        if meant and meant in KNOWN and isinstance(value, dict):
            yield from _slips(value, meant)
    if inside == "expect" and not any(_meant(key, EXPECTATIONS) for key in data if data[key] is not None):
        yield '"expect" checks nothing. Give it "winners", as in [2] or [] for nobody, or "anybody".'


def _meant(key: str, known: list[str]) -> str | None:
    if len(key) > LONGEST_KEY:
        return None
    written = _letters(OTHER_WORDS.get(key.lower(), key))
    for each in sorted(known, key=lambda each: OSA.distance(written, _letters(each))):
        right = _letters(each)
        has_ending = len(right) >= SHORTEST_STEM and written.startswith(right) and key.isalpha()
        if has_ending or OSA.distance(written, right) <= min(len(right) // LETTERS_PER_SLIP, 2):
            return each
    return None


def _letters(key: str) -> str:
    return "".join(filter(str.isalnum, key.lower()))
