"""Follows talk that there is no time to decode in full: a spotter skims it, and only what that finds is decoded."""

from dataclasses import replace

from voice_blurt.referee.decoder_pool import DecoderPool
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.referee.recogniser import SPOTTER_LAG
from voice_blurt.referee.segment import Segment, Skim, UndecodedSegment
from voice_blurt.referee.tracker import (
    END,
    LONGEST_SEGMENT,
    LONGEST_UTTERANCE,
    PAUSE,
    SECOND_DECODING_SHIFT,
    SENTENCE_END,
    UtteranceTracker,
)
from voice_blurt.referee.verdicts import UNFINISHED, Assessment, HostEcho, assess

# Seconds.
WORD = 0.25  # of an answer that may have gone by before a spotter finds it; tuned on the hubbub races
REST_OF_WORD = 0.2  # that may be still to come


class TalkTracker:
    """Takes an utterance over from its `UtteranceTracker`. It hears answers, but no phrase and no wrong guess."""

    speaking = True

    def __init__(self, tracker: UtteranceTracker, least_lead: float) -> None:
        self.seat, self.utterance = tracker.seat, tracker.utterance
        self.over = False
        self.echo_seconds = 0.0
        self._least_lead = least_lead
        self._pool = tracker.pool
        self._skim: Skim | None = None
        self._clear_to = self._assessed_to = tracker.resumes_at  # every answer that began before has been reported
        self._found_at: float | None = None  # when the spotter found an answer that has yet to be decoded
        self._talk: Heard | None = None

    @property
    def holds(self) -> float:
        return self._clear_to

    def follow(self, pool: DecoderPool, hurry: bool, skip: bool) -> Heard | None:
        """As `UtteranceTracker.follow`. With `skip`, the spotter has to wait, and misses what waits too long."""
        said, sentences, self.echo_seconds = self.utterance, self._pool.wanted.sentences, 0.0
        quiet = said.now - said.ended
        # It waits a while for a pause, so as not to cut a word in two.
        too_long = said.now - said.start > LONGEST_UTTERANCE + LONGEST_SEGMENT * (quiet < PAUSE)
        self.over = too_long or quiet >= (SENTENCE_END if sentences else END)
        answer = self._look(skip, catch_up=hurry or pool is not self._pool)
        if pool is not self._pool and self._clear_to >= said.now:
            self._pool, self._skim = pool, None
        if answer:
            self.over |= answer.verdict is Verdict.RIGHT
            return answer
        if self.over or said.now - self._assessed_to > LONGEST_SEGMENT:
            self._assess_talk()
        if self.over and self._talk:
            return replace(self._talk, sound=said.sentence()) if sentences else self._talk
        return None

    def _look(self, skip: bool, catch_up: bool) -> Heard | None:
        now, answer, skims = self.utterance.now, None, self._pool.can_spot and not skip
        to_the_end = self.over or (catch_up and self._found_at is None)
        if skims:
            self._skim = self._skim or Skim(self._pool, self.utterance)
            if self._skim.spots(self._clear_to, to_the_end) and self._found_at is None:
                self._found_at = now
        if self._found_at is not None and (self.over or now - self._found_at >= REST_OF_WORD):
            self._found_at = None
            answer = self._decode()
        if self._found_at is None:
            behind = 0 if to_the_end or not self._pool.can_spot else SPOTTER_LAG + WORD
            self._clear_to = max(self._clear_to, now - behind)
        return answer

    def _decode(self) -> Heard | None:
        said = self.utterance
        cut = said.now - said.ended < PAUSE and not self.over
        result = self._assess(cut, None)
        if result and result.answer and cut and result.answer.end > said.now - UNFINISHED:
            self._found_at = said.now  # It may be the start of a longer word.
            return None
        if result and result.doubtful:
            result = self._assess(False, result)
        return result.heard if result and result.answer else None

    def _assess(self, cut: bool, first: Assessment | None) -> Assessment | None:
        segment = Segment(self._pool, self.utterance, self._clear_to, SECOND_DECODING_SHIFT if first else 0)
        segment.feed()
        result = assess(self.seat, segment, self._least_lead, cut, first)
        return None if isinstance(result, HostEcho) else result

    def _assess_talk(self) -> None:
        """Talk is reported too, unless it is only the host's echo."""
        said = self.utterance
        if said.ended > self._assessed_to:
            segment = UndecodedSegment(self._pool, said, self._assessed_to)
            result = assess(self.seat, segment, self._least_lead, False, None)
            if isinstance(result, HostEcho):
                self.echo_seconds = result.seconds
            else:
                self._talk = result.heard
        self._assessed_to = said.now
