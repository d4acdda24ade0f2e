"""Follows one utterance after a right word, and finds the claims in it (rule B22)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from voice_blurt.hearing.utterance import Utterance
from voice_blurt.referee.answers import forms
from voice_blurt.referee.decoder_pool import DecoderPool
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.referee.hypotheses import FAR, PHRASE_LEAD, PHRASE_MARGIN, phrase_in
from voice_blurt.referee.matching import HESITATIONS, WRAPPING
from voice_blurt.referee.recogniser import Hypothesis
from voice_blurt.referee.segment import Segment
from voice_blurt.referee.tracker import END, LONGEST_SEGMENT, ONSET_SLACK

CHEERS = frozenset({"yes", "yeah"})
# After a claim, such a small word is more often the end of a second colour, which the first has drowned.
BEFORE_A_CLAIM = CHEERS | HESITATIONS | WRAPPING | {"was", "that's", "i'm"}


@dataclass(frozen=True)
class Reading:
    """The claims in one hypothesis, each with its span, and whether it holds any other speech than the answer."""

    score: float
    claims: dict[str, tuple[float, float]]
    stray: bool


class ClaimTracker:
    """Reports each claim as a phrase, LIKELY if it is in doubt, and speech that it cannot make out as no phrase.

    Claims come on the heels of the answer and of each other, so they need not be said on their own. The utterance is
    decoded from `start`, and words before `after` are passed over.
    """

    def __init__(self, seat: int, utterance: Utterance, start: float, after: float = -math.inf) -> None:
        self.seat = seat
        self.utterance = utterance
        self.over = False
        self._from, self._after = max(start, utterance.start), after

    @property
    def speaking(self) -> bool:
        return self.utterance.is_voice(self._from, self.utterance.now)

    @property
    def holds(self) -> float:
        """A claim that began after this time may yet be reported."""
        return self.utterance.onset(self._from, self.utterance.now) - ONSET_SLACK

    def follow(self, pool: DecoderPool) -> list[Heard]:
        """Called after each step."""
        said = self.utterance
        self.over = said.now - said.ended >= END or said.now - self._from > LONGEST_SEGMENT
        return self.decode(pool) if self.over else []

    def decode(self, pool: DecoderPool) -> list[Heard]:
        """All that has been said so far."""
        said, began = self.utterance, max(self.holds + ONSET_SLACK, self._after)
        if said.ended <= began or not said.is_voice(began, said.ended):
            return []
        segment = Segment(pool, said, self._from)
        segment.feed()
        hypotheses = [self._by_a_player(each) for each in segment.finish()]
        phrase = phrase_in(hypotheses, pool.vocabulary.phrases)
        if phrase and pool.phrases[phrase] not in pool.wanted.claims:
            return [Heard(self.seat, began, said.ended, " ".join(phrase), phrase=pool.phrases[phrase])]
        readings = [_read(each, pool) for each in hypotheses]
        unclear = [Heard(self.seat, began, said.ended, "")] if readings and readings[0].stray else []
        return self._claims(readings) or unclear

    def _by_a_player(self, hypothesis: Hypothesis) -> Hypothesis:
        """Without the words that came too early, or were made of noise or of the host's echo."""
        said = self.utterance
        kept = [
            (word, span)
            for word, span in zip(hypothesis.words, hypothesis.spans, strict=True)
            if sum(span) / 2 > self._after and said.is_voice(*span) and not said.is_host(*span)
        ]
        return Hypothesis(tuple(word for word, _ in kept), tuple(span for _, span in kept), hypothesis.score)

    def _claims(self, readings: Sequence[Reading]) -> list[Heard]:
        near = [each for each in readings if each.score - readings[0].score >= PHRASE_LEAD]
        plain = next((each for each in near if not each.stray), None)
        best = plain or next((each for each in near if each.claims), None)
        if not best or not best.claims:
            return []
        sure = best.claims if best is plain and best.score >= readings[0].score else {}
        # One voice drowns another, so the least sign of a second claim is worth a doubt.
        rivals = [
            each for each in readings if best.score - each.score < (FAR if len(each.claims) > 1 else PHRASE_MARGIN)
        ]
        spans = {claim: span for each in (*rivals, best) for claim, span in each.claims.items()}
        return [
            Heard(self.seat, *span, claim, Verdict.UNSURE if claim in sure else Verdict.LIKELY, claim)
            for claim, span in sorted(spans.items(), key=lambda each: each[1])
        ]


def _read(hypothesis: Hypothesis, pool: DecoderPool) -> Reading:
    """An answer that is also a claim, as "orange" may be, is taken for the answer."""
    answers = forms(pool.wanted.answers)
    claims = {way: claim for way, claim in pool.phrases.items() if claim in pool.wanted.claims and way not in answers}
    ways = sorted(filter(None, (*claims, *pool.vocabulary.answers)), key=len, reverse=True)
    words, spans, found, stray, at = hypothesis.words, hypothesis.spans, {}, False, 0
    while at < len(words):
        way = next((way for way in ways if words[at : at + len(way)] == way), words[at : at + 1])
        if way in claims:
            found[claims[way]] = spans[at][0], spans[at + len(way) - 1][1]
        stray |= way not in ways and way[0] not in (CHEERS if found else BEFORE_A_CLAIM)
        at += len(way)
    return Reading(hypothesis.score, found, stray)
