"""Records what a verdict rested on, so that it can be explained. No ruling reads any of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum


class Reason(Enum):
    """What settled a verdict. The values are public, in `--why`'s JSON."""

    ANSWER = "answer"
    TOO_LITTLE_LEAD = "too-little-lead"
    LIKE_SILENCE = "like-silence"
    UNFINISHED = "unfinished"
    OVERHEARD = "overheard"
    HOST = "host"
    PHRASE = "phrase"
    IN_TALK = "in-talk"  # a phrase that did not stand alone
    OTHER_WORDS = "other-words"
    NO_GUESS = "no-guess"
    NOT_DECODED = "not-decoded"


class Naming(Enum):
    """Whether a voice at one microphone was put to a seat, or why not. The values are public too."""

    SURE = "sure"
    TOO_ALIKE = "too-alike"
    AFTER_ANOTHER = "after-another"
    VOICE_MISSING = "voice-missing"


@dataclass(frozen=True)
class Candidate:
    """One thing that a sound may have been."""

    text: str  # empty for no word
    behind: float  # the best candidate, in log-likelihood
    is_answer: bool


@dataclass(frozen=True)
class VoiceMatch:
    """How like each player's voice a sound was."""

    naming: Naming
    likeness: Mapping[int, float]  # by seat: a cosine


@dataclass(frozen=True)
class Grounds:
    """Why some speech got its verdict and its seat. It holds no sound and no voiceprint."""

    reason: Reason
    answers: tuple[str, ...]  # that were listened for
    candidates: tuple[Candidate, ...]  # best first
    share: float  # of all the speech just then, that was at this place
    lead: float | None = None  # the answer's, over every other candidate, if it was one of them
    needed: float | None = None  # the lead that would have made it right
    voice: VoiceMatch | None = None
