"""Follows one utterance as it is said, and has it decoded whenever the speaker pauses."""

from dataclasses import replace

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.hearing.utterance import Utterance
from voice_blurt.referee.decoder_pool import DecoderPool
from voice_blurt.referee.grounds import Reason
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.referee.hypotheses import best_other, fair_text
from voice_blurt.referee.segment import FEED, FIRST_FEED, Segment
from voice_blurt.referee.verdicts import Assessment, HostEcho, assess

# Seconds of quiet.
PAUSE = 0.09  # what has been said is decoded, and a clear answer is reported at once; tuned on the race scenes
SECOND_DECODING = 0.17  # a doubtful answer is decoded again, with any soft last consonant; tuned on the race scenes
REST_OF_DROWNED = 0.26  # the same, for a word that may have gone on under another voice
CLEAR_PAUSE = 0.17  # seldom found inside a sentence
END = 0.3  # the utterance is over
SENTENCE_END = 0.9  # the same, where whole sentences are wanted, which have pauses in them

# Seconds of speech.
LONGEST_UTTERANCE = 20.0  # after which it is closed, pause or not
LONGEST_SEGMENT = 2.0  # without a pause, before it is decoded anyway
LEAST_TO_HURRY = 0.65  # less than this may be a slow word, too unfinished to tell anything from
CONTEXT = 0.9  # that is decoded again with the next segment, in case the answer lies across the two
ONSET_SLACK = 0.03  # an onset can move back this far as more of the word is heard
SECOND_DECODING_SHIFT = 0.17  # not a multiple of a recogniser's frame, so that its chance errors differ


class UtteranceTracker:
    """Decides when one utterance is decoded, when it is over, and what it was heard as."""

    def __init__(self, seat: int, utterance: Utterance, pool: DecoderPool, least_lead: float) -> None:
        self.seat = seat
        self.utterance = utterance
        self.over = False
        self.echo_seconds = 0.0  # of the host's own voice, found in this utterance by the last `follow`
        self.echoed: Heard | None = None  # the answer, if that was in it
        self.pool = pool
        self._least_lead = least_lead
        self._segment: Segment | None = None
        self._earliest = utterance.start  # that may be decoded: what came before was meant for something else
        self._from = self._decoded_to = utterance.start  # what the last segment covered
        self._latest: Assessment | None = None

    @property
    def speaking(self) -> bool:
        return self._latest is not None or self.utterance.is_voice(self.utterance.start, self.utterance.now)

    @property
    def holds(self) -> float:
        """An answer that began after this time may yet be reported."""
        said, latest = self.utterance, self._latest
        if latest and self._in_play(latest):
            return latest.heard.began - ONSET_SLACK
        if said.ended > self._decoded_to:
            return said.onset(self._decoded_to, said.now) - ONSET_SLACK
        return said.now - PAUSE

    @property
    def resumes_at(self) -> float:
        """Where the next segment begins."""
        return max(self._earliest, self._decoded_to - CONTEXT)

    def can_hand_over(self, at_once: bool) -> bool:
        """Whether there is more to decode, and no answer is in doubt. Unless `at_once`, no work would be wasted."""
        if (self._latest and self._latest.doubtful) or (self._segment and not at_once):
            return False
        return self.utterance.ended > self._decoded_to and self._worth_decoding()

    def follow(self, pool: DecoderPool, hurry: bool, wait: bool = False) -> Heard | None:
        """Called after each step with what is wanted now.

        With `hurry`, a ruling is waiting to know what this is. With `wait`, no work is done ahead of a clear pause.
        """
        said, self.echo_seconds, self.echoed = self.utterance, 0.0, None
        quiet = said.now - said.ended
        if self._latest and self._must_not_wait(self._latest):
            self._decode_again(self._latest)
        elif said.ended > self._decoded_to:
            hurry = hurry and said.now - max(self._decoded_to, self.holds) > LEAST_TO_HURRY
            if quiet >= (CLEAR_PAUSE if wait else PAUSE) or hurry or said.now - self._decoded_to > LONGEST_SEGMENT:
                self._decode(cut=quiet < PAUSE)
            elif not wait and said.waiting >= (FEED if self._segment else FIRST_FEED) and self._worth_decoding():
                self._feed()
        elif self._latest and self._latest.doubtful and quiet >= self._second_wait(self._latest):
            self._decode_again(self._latest)
        latest, sentences = self._latest, self.pool.wanted.sentences
        right = latest is not None and latest.heard.verdict is Verdict.RIGHT and not latest.doubtful
        too_long = said.now - said.start > LONGEST_UTTERANCE and self._segment is None
        self.over = right or too_long or quiet >= (SENTENCE_END if sentences else END)
        if self.over and latest:
            return replace(latest.heard, sound=said.sentence()) if sentences else latest.heard
        if latest and latest.answer and not self._in_play(latest):
            self._latest = None
            return latest.heard  # A ruling no longer waits for it, and a likely answer can tie.
        if pool is not self.pool and said.ended <= self._decoded_to and not (latest and latest.doubtful):
            self.pool, self._earliest = (
                pool,
                self._decoded_to,
            )  # or endless talk would never be tried against the next answer
        return None

    def with_words(self, guess: Heard, everyday_pool: DecoderPool) -> Heard:
        """A wrong guess with what it was, for the table to see."""
        segment = Segment(everyday_pool, self.utterance, self._from)
        segment.feed()
        hypotheses = segment.finish()
        sounded_like = best_other(hypotheses, self.pool.vocabulary.answers) or guess.sounded_like
        return replace(guess, text=fair_text(hypotheses), sounded_like=sounded_like)

    def _in_play(self, latest: Assessment) -> bool:
        """Whether another decoding may yet find the answer in it."""
        return latest.doubtful or (latest.answer is not None and latest.answer.end > self._decoded_to - END)

    def _second_wait(self, latest: Assessment) -> float:
        return (
            REST_OF_DROWNED if latest.heard.verdict is not Verdict.RIGHT and self.utterance.drowned else SECOND_DECODING
        )

    def _must_not_wait(self, latest: Assessment) -> bool:
        """Whether a doubtful right answer would be out of the next segment's reach, as the talk goes on."""
        right = latest.doubtful and latest.heard.verdict is Verdict.RIGHT
        return right and latest.heard.began < self._decoded_to - CONTEXT and self.utterance.ended > self._decoded_to

    def _worth_decoding(self) -> bool:
        said = self.utterance
        return self._segment is not None or said.is_voice(said.onset(self._decoded_to, said.now), said.ended)

    def _feed(self) -> Segment:
        if self._segment is None:
            self._from = self.resumes_at
            self._segment = Segment(self.pool, self.utterance, self._from)
        self._segment.feed()
        return self._segment

    def _decode(self, cut: bool) -> None:
        if self._worth_decoding():
            self._judge(self._feed(), cut, None)
            self._segment = None
        self._decoded_to = self.utterance.now

    def _decode_again(self, first: Assessment) -> None:
        segment = Segment(self.pool, self.utterance, self._from, quiet_before=SECOND_DECODING_SHIFT)
        segment.feed()
        self._judge(segment, False, first)

    def _judge(self, segment: Segment, cut: bool, first: Assessment | None) -> None:
        result = assess(self.seat, segment, self._least_lead, cut, first)
        if isinstance(result, HostEcho):
            self.echo_seconds, self.echoed = result.seconds, result.answer
            if first:  # the first decoding was of the same sound
                self._latest = None
        else:
            self._latest = self._with_a_claim(result)

    def _with_a_claim(self, result: Assessment) -> Assessment:
        """At one microphone, one word after the answer is the player's colour, and makes no sentence of it."""
        answer = result.answer
        if self.seat != ANYBODY or not answer or not answer.one_after:
            return result
        if answer.lead < self._least_lead or answer.over_silence < 0:
            return result
        heard = replace(result.heard, text=answer.text, verdict=Verdict.RIGHT, sounded_like="")
        grounds = heard.grounds and replace(heard.grounds, reason=Reason.ANSWER, needed=self._least_lead)
        return replace(result, heard=replace(heard, grounds=grounds))
