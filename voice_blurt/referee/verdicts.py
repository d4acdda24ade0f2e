"""From a recogniser's readings of a sound to what it amounts to."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_blurt.referee.matching import HESITATIONS, WRAPPING
from voice_blurt.referee.recogniser import Reading
from voice_blurt.referee.words import Words

UNKNOWN = "[unk]"
FAR = 20.0  # the lead of a reading that has no rival


@dataclass(frozen=True)
class Spotted:
    """The best reading that holds an answer."""

    lead: float  # over the best reading that holds none; below 0 if it is behind
    start: float
    end: float
    reading: Reading
    words_before: int
    words_after: int


def spot(readings: Sequence[Reading], answers: Sequence[Words]) -> Spotted | None:
    found = [(reading, _find(reading.words, answers)) for reading in readings]
    rival = next((reading.score for reading, run in found if not run), None)
    for reading, run in found:
        if run:
            lead = FAR if rival is None else reading.score - rival
            start, end = reading.spans[run[0]][0], reading.spans[run[-1]][1]
            return Spotted(lead, start, end, reading, run.start, len(reading.words) - run.stop)
    return None


def _find(words: Words, answers: Sequence[Words]) -> range | None:
    runs = (range(at, at + len(way)) for at in range(len(words)) for way in answers if words[at : at + len(way)] == way)
    return next(runs, None)


def phrase_in(readings: Sequence[Reading], phrases: Sequence[Words]) -> Words | None:
    return readings[0].words if readings and readings[0].words in phrases else None


def is_guess(readings: Sequence[Reading]) -> bool:
    return bool(readings) and all(set(each.words) - HESITATIONS - WRAPPING - {UNKNOWN} for each in readings)


def text_of(reading: Reading) -> str:
    return " ".join(word for word in reading.words if word != UNKNOWN)
