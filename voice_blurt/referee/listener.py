"""Turns blocks of sound into what each seat said. Live play and replay both go through here."""

import math
from collections.abc import Mapping
from dataclasses import replace

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import ANYBODY, Block
from voice_blurt.hearing.frames import BINS, TINY
from voice_blurt.hearing.front_end import FrontEnd
from voice_blurt.hearing.seating import Seating
from voice_blurt.hearing.split import Split
from voice_blurt.referee.claim_tracker import ClaimTracker
from voice_blurt.referee.decoder_pool import DecoderPool, EverydayDecoderPool
from voice_blurt.referee.grounds import Reason
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.referee.pronouncing import everyday
from voice_blurt.referee.recogniser import Recogniser, SpottingRecogniser
from voice_blurt.referee.talk_tracker import TalkTracker
from voice_blurt.referee.tracker import LONGEST_SEGMENT, UtteranceTracker
from voice_blurt.referee.voices import KnownVoices
from voice_blurt.referee.workload import LATE, ON_ITS_OWN, Effort, Sounding, Workload

# The log-likelihood that the answer needs over every other hypothesis; tuned on the race scenes.
LEAST_LEAD = {"kind": -4.0, "normal": -2.0, "strict": 1.0}
STRICTNESS = tuple(LEAST_LEAD)
# Seconds after a right answer ends, when whoever is still talking is decoded as far as they have got; tuned on the race
# scenes.
LONGEST_HOLD = 0.17
CONTENDING = 0.1  # seconds after a right answer began: speech that began later cannot hold its ruling back
LONG_ECHO = 1.0  # seconds of the host taken for a player: more shows that the residual echo is underestimated
BEFORE_WORD = 0.1  # seconds before a right word, from which it is decoded again with what follows it
METER_DECIBELS = 60  # from an empty meter to a full one
METER_FALL = 0.1  # of a full meter, in a step

Tracker = UtteranceTracker | TalkTracker


class Listener:
    """Follows every utterance, reports each as a `Heard`, and says up to what time nothing more can come."""

    def __init__(self, recogniser: Recogniser, seating: Seating, strictness: str = "normal") -> None:
        if strictness not in LEAST_LEAD:
            raise Mistake(f"the strictness must be one of {', '.join(STRICTNESS)}, not {strictness!r}")
        self._recogniser = recogniser
        self._seating = seating
        self._least_lead = LEAST_LEAD[strictness]
        self._front_end = FrontEnd(seating)
        self._pool = DecoderPool(recogniser, Wanted())
        self._everyday_pool = EverydayDecoderPool(recogniser, Wanted())
        self._workload = Workload()
        self._skims = isinstance(recogniser, SpottingRecogniser)
        self._trackers: dict[int, Tracker] = {}  # by place
        self._claim_trackers: dict[int, ClaimTracker] = {}  # in their stead, while claims are wanted
        self._after_word: ClaimTracker | None = None  # for the rest of the last right word's utterance
        self._answers: list[Heard] = []  # right ones, whose ruling may be waiting for somebody else to finish
        self._last_spoke: dict[int, float] = {}  # by seat
        self._levels = dict.fromkeys([ANYBODY] if seating.shared else range(1, seating.seats + 1), 0.0)
        self.voices: KnownVoices | None = None  # for naming right words and claims, where all share one microphone
        self.names_all = False  # to put a voice to other speech too, in its grounds only
        self.echoed: list[Heard] = []  # answers that the last block showed to be in the host's own voice
        self.settled = 0.0  # every answer that began before this time has been reported
        self.voice_at = -math.inf  # when a voice last stood out, which is known sooner than `speaking`
        everyday()  # read now, and not while the evening's first ruling waits

    def listen_for(self, wanted: Wanted) -> None:
        """Speech that is already under way is judged by what was wanted as it began, up to its next pause."""
        if wanted != self._pool.wanted:
            self._pool = DecoderPool(self._recogniser, wanted)

    def hear(self, block: Block) -> list[Heard]:
        heard, self.echoed = [], []
        for split in self._front_end.hear(block):
            heard += self._follow_claims() if self._pool.wanted.claims else self._follow(block.late)
            self._meter(split)
            self.voice_at = self._front_end.now if split.has_a_voice else self.voice_at
        return heard

    @property
    def speaking(self) -> frozenset[int]:
        trackers = (self._claim_trackers or self._trackers).values()
        return frozenset(tracker.seat for tracker in trackers if tracker.speaking)

    @property
    def levels(self) -> Mapping[int, float]:
        """By seat, from 0 to 1, for meters."""
        return dict(self._levels)

    def _follow(self, late: float) -> list[Heard]:
        front_end = self._front_end
        overdue = [each for each in self._answers if front_end.now > each.ended + LONGEST_HOLD]
        self._answers = [each for each in self._answers if self.settled < each.began + CONTENDING]
        heard, trackers, following = [], {}, self._open_trackers()
        efforts = self._workload.share([self._voice(tracker) for tracker in following], front_end.now, late)
        uses = self._pool.uses
        for tracker in following:
            seat, utterance, effort = tracker.seat, tracker.utterance, efforts[tracker.utterance.place]
            # When late, one decoding is enough for a step: the next block shows what it has cost.
            if effort is Effort.PUT_OFF or (late > LATE and self._pool.uses > uses):
                trackers[utterance.place] = tracker
                continue
            tracker = self._suited(tracker, effort)
            hurry = any(tracker.holds < each.began + CONTENDING for each in overdue)
            if isinstance(tracker, TalkTracker):
                said = tracker.follow(self._pool, hurry, skip=effort is Effort.SKIP)
            else:
                said = tracker.follow(self._pool, hurry, wait=effort is not Effort.DECODE)
            if said:
                heard.append(self._finished(said, tracker, late))
                if said.verdict is Verdict.RIGHT and seat == ANYBODY:
                    self._after_word = ClaimTracker(seat, utterance, said.began - BEFORE_WORD, after=said.ended)
            if isinstance(tracker, UtteranceTracker) and tracker.echoed:
                self.echoed.append(tracker.echoed)
            if tracker.echo_seconds > LONG_ECHO:
                front_end.remeasure_echo()
            if tracker.over:
                front_end.close(utterance)
            else:
                trackers[utterance.place] = tracker
        self._trackers, self._claim_trackers = trackers, {}
        self._answers += [each for each in heard if each.verdict is Verdict.RIGHT]
        self.settled = max(self.settled, min([front_end.noticed, *(tracker.holds for tracker in trackers.values())]))
        return heard

    def _open_trackers(self) -> list[Tracker]:
        trackers = []
        for utterance in self._front_end.utterances:
            if (seat := self._seating.seat_at(utterance.place)) is None:
                self._front_end.close(utterance)
                continue
            tracker = self._trackers.get(utterance.place)
            if tracker is None or tracker.utterance is not utterance:
                tracker = UtteranceTracker(seat, utterance, self._pool, self._least_lead)
            trackers.append(tracker)
        return trackers

    def _voice(self, tracker: Tracker) -> Sounding:
        said = tracker.utterance
        return Sounding(said.place, said.start, said.ended, tracker.speaking, self._levels[tracker.seat])

    def _suited(self, tracker: Tracker, effort: Effort) -> Tracker:
        """Once an utterance is taken for talk, it is to its end."""
        less = effort is Effort.SKIP or (effort is Effort.SKIM and self._skims)
        if less and isinstance(tracker, UtteranceTracker) and tracker.can_hand_over(at_once=effort is Effort.SKIP):
            return TalkTracker(tracker, self._least_lead)
        return tracker

    def _follow_claims(self) -> list[Heard]:
        """The race's own vocabulary has no claims in it, so what came in one breath with the word is decoded again."""
        front_end, trackers = self._front_end, {}
        heard = self._claimed(self._after_word.decode(self._pool), self._after_word) if self._after_word else []
        for utterance in front_end.utterances:
            if (seat := self._seating.seat_at(utterance.place)) is None:
                front_end.close(utterance)
                continue
            tracker = self._claim_trackers.get(utterance.place)
            if tracker is None or tracker.utterance is not utterance:
                tracker = ClaimTracker(seat, utterance, front_end.now - LONGEST_SEGMENT / 2)
            heard += self._claimed(tracker.follow(self._pool), tracker)
            if tracker.over:
                front_end.close(utterance)
            else:
                trackers[utterance.place] = tracker
        self._trackers, self._claim_trackers, self._after_word = {}, trackers, None
        self.settled = max(self.settled, min([front_end.noticed, *(tracker.holds for tracker in trackers.values())]))
        return heard

    def _finished(self, said: Heard, tracker: Tracker, late: float) -> Heard:
        if said.phrase and said.began - self._last_spoke.get(said.seat, -math.inf) < ON_ITS_OWN:
            said = replace(said, phrase=None, grounds=said.grounds and replace(said.grounds, reason=Reason.IN_TALK))
        nobody_waits = late <= LATE and self.speaking <= {said.seat}
        if said.verdict is Verdict.WRONG and self._recogniser.wide and isinstance(tracker, UtteranceTracker):
            said = tracker.with_words(said, self._everyday_pool) if nobody_waits else said
        if not said.phrase:
            self._last_spoke[said.seat] = said.ended
        if self.voices and said.verdict is Verdict.RIGHT:
            return self.voices.named(said, tracker.utterance)
        # Not before it is over: taking an utterance's sound changes when it is next decoded.
        spare = tracker.over and nobody_waits and said.ended - said.began < LONGEST_SEGMENT
        if self.voices and self.names_all and said.grounds and spare:
            return replace(said, grounds=self.voices.named(said, tracker.utterance).grounds)
        return said

    def _claimed(self, claims: list[Heard], tracker: ClaimTracker) -> list[Heard]:
        """Only "me" needs a voice put to it."""
        voices, unnamed = self.voices, self._pool.wanted.by_voice
        return [voices.named(each, tracker.utterance) if voices and each.phrase in unnamed else each for each in claims]

    def _meter(self, split: Split) -> None:
        for place, loudness in enumerate(split.loudness.max(axis=1).tolist()):
            if (seat := self._seating.seat_at(place)) is not None:
                level = 1 + 10 * math.log10(loudness / BINS + TINY) / METER_DECIBELS
                self._levels[seat] = min(1.0, max(0.0, level, self._levels[seat] - METER_FALL))
