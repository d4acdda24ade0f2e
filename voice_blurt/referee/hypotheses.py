"""Weighs a recogniser's hypotheses against each other, to find an answer, a phrase or a guess."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voice_blurt.referee.answers import stands_alone
from voice_blurt.referee.grounds import Candidate
from voice_blurt.referee.matching import HESITATIONS, WRAPPING, same_words
from voice_blurt.referee.numbers import CARDINALS
from voice_blurt.referee.recogniser import Hypothesis
from voice_blurt.referee.words import Words

UNKNOWN = "[unk]"
PAUSE = 0.2  # seconds between two words, that make two guesses of "twenty, seven"

# Leads: differences of log-likelihood.
FAR = 8.0  # a recogniser drops the hypotheses that are further behind than this
PHRASE_LEAD = -3.5  # that a phrase needs over ordinary words
PHRASE_MARGIN = 2.0  # over any other phrase: a wrong vote is worse than being asked again
OVER_LONGER_NUMBER = 3.0  # that "due hundred" needs over "two hundred", which people are far likelier to say
CLEAR_TEXT = 1.0  # over the next hypothesis, for words that are shown to the table


@dataclass(frozen=True)
class Spotted:
    """The best hypothesis that holds an answer, and how far ahead it is."""

    lead: float  # over the best hypothesis that holds none; below 0 if it is behind
    start: float
    end: float
    text: str
    first: bool  # no word came before it
    in_sentence: bool  # other words follow it, or more come before it than a wrong guess or "is it a" misheard
    over_silence: float  # its lead over the hypothesis that nothing was said
    one_after: bool = False  # it came first, and just one other word follows it
    may_go_on: bool = False  # it ends in a number, which the next word could make another


def spot(hypotheses: Sequence[Hypothesis], answers: Sequence[Words]) -> Spotted | None:
    found = [(hypothesis, _find(hypothesis, answers)) for hypothesis in hypotheses]
    rivals = [each.score for each, run in found if not run]
    longer_numbers = [each.score for each, run in found if not run and any(_runs(each.words, answers))]
    for hypothesis, run in found:
        if run:
            lead = min(FAR, hypothesis.score - max(rivals)) if rivals else FAR
            start, end = hypothesis.spans[run[0]][0], hypothesis.spans[run[-1]][1]
            others = [
                at
                for at, word in enumerate(hypothesis.words)
                if _means_something(word) and word not in hypothesis.words[run.start : run.stop]
            ]
            if any(hypothesis.score - score < (OVER_LONGER_NUMBER if others else 0) for score in longer_numbers):
                continue
            in_sentence = len(others) > 2 or any(at > run.start for at in others)
            over_silence = min((hypothesis.score - each.score for each in hypotheses if not _text(each)), default=FAR)
            first = run.start == 0
            one_after = first and len(others) == 1
            may_go_on = hypothesis.words[run[-1]] in CARDINALS
            return Spotted(lead, start, end, _text(hypothesis), first, in_sentence, over_silence, one_after, may_go_on)
    return None


def _find(hypothesis: Hypothesis, answers: Sequence[Words]) -> range | None:
    """The first answer in it that is no part of a longer number."""
    words, spans = hypothesis.words, hypothesis.spans
    pauses = [0, *(at for at in range(1, len(spans)) if spans[at][0] - spans[at - 1][1] > PAUSE), len(words)]
    for start, end in _runs(words, answers):
        since, until = max(at for at in pauses if at <= start), min(at for at in pauses if at >= end)
        if stands_alone(words[since:start], words[start:end], words[end:until], answers):
            return range(start, end)
    return None


def _runs(words: Words, answers: Sequence[Words]) -> Iterator[tuple[int, int]]:
    """Where answers start and end, the longest first: "fifty percent" is no sentence that begins with "fifty"."""
    for start in range(len(words)):
        ends = (start + len(way) for way in answers if words[start : start + len(way)] == way)
        yield from ((start, end) for end in sorted(ends, reverse=True))


def phrase_in(hypotheses: Sequence[Hypothesis], phrases: Sequence[Words], lead: float = PHRASE_LEAD) -> Words | None:
    """The phrase that was said, if one clearly was, and nothing but an "um" with it."""
    said = [(tuple(word for word in each.words if word not in HESITATIONS), each.score) for each in hypotheses]
    phrase, score = next(((words, score) for words, score in said if words in phrases), (None, 0.0))
    if phrase is None:
        return None
    for other, other_score in said:
        needed = PHRASE_MARGIN if other in phrases else 0 if len(other) > len(phrase) else lead
        if other != phrase and score - other_score < needed:
            return None
    return phrase


def is_guess(hypotheses: Sequence[Hypothesis], phrases: Sequence[Words]) -> bool:
    """Whether a word was said, in every hypothesis (rule B18)."""
    return bool(hypotheses) and all(
        any(map(_means_something, each.words)) and each.words not in phrases for each in hypotheses
    )


def fair_text(hypotheses: Sequence[Hypothesis]) -> str:
    """What was said, or nothing if it could as well have been something else."""
    close = [each for each in hypotheses if hypotheses[0].score - each.score < CLEAR_TEXT]
    return _text(hypotheses[0]) if close and all(same_words(each.words, hypotheses[0].words) for each in close) else ""


def candidates(hypotheses: Sequence[Hypothesis], answers: Sequence[Words]) -> tuple[Candidate, ...]:
    """The hypotheses as people read them, each text once."""
    found: dict[str, Candidate] = {}
    for each in hypotheses:
        behind = hypotheses[0].score - each.score
        found.setdefault(_text(each), Candidate(_text(each), behind, bool(_find(each, answers))))
    return tuple(found.values())


def best_other(hypotheses: Sequence[Hypothesis], answers: Sequence[Words]) -> str:
    """The likeliest words that are not the answer, however doubtful. Nothing if no word is likelier."""
    other = next((each for each in hypotheses if not _find(each, answers)), None)
    return _text(other) if other and any(map(_means_something, other.words)) else ""


def _means_something(word: str) -> bool:
    return word not in HESITATIONS and word not in WRAPPING and word != UNKNOWN


def _text(hypothesis: Hypothesis) -> str:
    return " ".join(word for word in hypothesis.words if word != UNKNOWN)
