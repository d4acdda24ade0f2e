"""Blocks in, what each seat said out. Live play and replay both go through here."""

import math
from collections.abc import Mapping

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE, Block
from voice_blurt.hearing.ears import LEAD_IN, Ears
from voice_blurt.hearing.frames import BINS, FRAME, STEP
from voice_blurt.hearing.seating import Seating
from voice_blurt.hearing.split import Split
from voice_blurt.referee.blurt import Blurt
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.referee.lookout import Lookout
from voice_blurt.referee.race import TIE_WINDOW
from voice_blurt.referee.recogniser import Recogniser

LEAST_LEAD = {"kind": -4.0, "normal": -2.0, "strict": 1.0}  # that the answer needs over every other reading
STRICTNESS = tuple(LEAST_LEAD)
PATIENCE = 0.2
TOGETHER = 0.12
METER_DECIBELS = 60
METER_FALL = 0.1  # a step


class Listener:
    def __init__(self, recogniser: Recogniser, seating: Seating, strictness: str = "normal") -> None:
        if strictness not in LEAST_LEAD:
            raise Mistake(f"the strictness must be one of {', '.join(STRICTNESS)}, not {strictness!r}")
        self._recogniser = recogniser
        self._seating = seating
        self._least_lead = LEAST_LEAD[strictness]
        self._ears = Ears(seating)
        self._lookout = Lookout(recogniser, Wanted())
        self._blurts: dict[int, Blurt] = {}  # by place
        self._waiting: Heard | None = None  # a right answer that a ruling may be waiting on
        self._levels: dict[int, float] = {}
        self.settled = 0.0  # every answer that began before this time has been reported

    def listen_for(self, wanted: Wanted) -> None:
        """Speech that is already under way is judged by what was wanted as it began."""
        if wanted != self._lookout.wanted:
            self._lookout = Lookout(self._recogniser, wanted)

    def hear(self, block: Block) -> list[Heard]:
        heard = []
        for split in self._ears.hear(block):
            heard += self._follow()
            self._meter(split)
        return heard

    @property
    def speaking(self) -> frozenset[int]:
        return frozenset(blurt.seat for blurt in self._blurts.values())

    @property
    def levels(self) -> Mapping[int, float]:
        """By seat, from 0 to 1, for meters."""
        seats = [0] if self._seating.shared else range(1, self._seating.seats + 1)
        return {seat: self._levels.get(seat, 0.0) for seat in seats}

    def _follow(self) -> list[Heard]:
        heard = []
        now = self._ears.now
        self._blurts = {
            place: each for place, each in self._blurts.items() if self._ears.utterances.get(place) is each.utterance
        }
        for place, utterance in list(self._ears.utterances.items()):
            seat = self._seating.seat_at(place)
            if seat is None:
                del self._ears.utterances[place]
                continue
            if place not in self._blurts:
                self._blurts[place] = Blurt(seat, utterance, self._lookout, self._least_lead, self._ears.is_host)
            blurt = self._blurts[place]
            hurry = False
            if (
                (waiting := self._waiting)
                and now > waiting.ended + PATIENCE
                and blurt.holds < waiting.began + TIE_WINDOW
            ):
                hurry = abs(utterance.onset(utterance.start, now) - waiting.began) > TOGETHER
            if result := blurt.follow(hurry):
                heard.append(result)
            if blurt.over:
                del self._blurts[place], self._ears.utterances[place]
        if self._waiting and now > self._waiting.ended + PATIENCE:
            self._waiting = None
        self._waiting = self._waiting or next((each for each in heard if each.verdict is Verdict.RIGHT), None)
        unnoticed = now - (LEAD_IN * STEP + FRAME) / RATE
        self.settled = max(self.settled, min([unnoticed, *(blurt.holds for blurt in self._blurts.values())]))
        return heard

    def _meter(self, split: Split) -> None:
        for place, loudness in enumerate(split.loudness.max(axis=1).tolist()):
            if (seat := self._seating.seat_at(place)) is not None:
                level = 1 + 10 * math.log10(loudness / BINS + 1e-12) / METER_DECIBELS
                self._levels[seat] = min(1.0, max(0.0, level, self._levels.get(seat, 0.0) - METER_FALL))
