"""Follows one utterance as it is said, and reads it whenever the speaker pauses."""

from dataclasses import replace

import numpy as np

from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.hearing.utterance import Utterance
from voice_blurt.referee import verdicts
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.referee.lookout import Lookout
from voice_blurt.referee.recogniser import Decoder, Reading

PAUSE = 0.085  # after which what has been said is read. If it was not the answer, the speaker may yet go on
END = 0.3
SENTENCE_END = 0.9
LONGEST_SENTENCE = 20.0
LONGEST_PIECE = 2.0  # of speech without a pause, before it is read anyway
CONTEXT = 0.9  # that is read again with the next piece, in case the answer lies across the two
FIRST_FEED, FEED = 0.5, 0.24  # the first has to hold enough of the voice to set its level by
PEAK = 0.3
HISS = 3e-4
LEAST_PRESENCE = 0.01
ANSWER_PRESENCE = 0.015
LIKELY = -7.0
IN_SENTENCE = 2.0

_HISS = np.random.default_rng(0).standard_normal(4 * RATE).astype(np.float32)


class Blurt:
    def __init__(self, seat: int, utterance: Utterance, lookout: Lookout, least_lead: float) -> None:
        self.seat = seat
        self.utterance = utterance
        self.lookout = lookout
        self.holds = utterance.start  # an answer that began after this time may yet be reported
        self.over = False
        self._least_lead = least_lead
        self._sound = np.zeros(0, np.float32)
        self._decoder: Decoder | None = None
        self._piece = self._fed = 0  # in `_sound`: where the decoder began, and where it has got to
        self._peak = 0.0
        self._read_to = utterance.start
        self._heard: Heard | None = None

    def follow(self, hurry: bool) -> Heard | None:
        """Called after each step. With `hurry`, a ruling is waiting to know what this is."""
        said, sentences = self.utterance, self.lookout.wanted.sentences
        quiet = said.now - said.ended
        if said.ended > self._read_to:
            cut = hurry or said.now - self._read_to > LONGEST_PIECE
            if quiet >= PAUSE or cut:
                self._read(cut=quiet < PAUSE)
            elif said.waiting >= (FEED if self._decoder else FIRST_FEED) and self._present():
                self._feed()
        right = self._heard is not None and self._heard.verdict in (Verdict.RIGHT, Verdict.LIKELY)
        self.over = right or quiet >= (SENTENCE_END if sentences else END) or said.now - said.start > LONGEST_SENTENCE
        if not self.over or self._heard is None:
            return None
        return replace(self._heard, sound=self._sound) if sentences else self._heard

    def _present(self) -> bool:
        return self.utterance.presence(self._read_to, self.utterance.now) >= LEAST_PRESENCE

    def _feed(self) -> None:
        self._sound = np.concatenate([self._sound, self.utterance.take()])
        if self._decoder is None:
            self._decoder = self.lookout.borrow()
            self._piece = self._fed = max(0, round((self._read_to - CONTEXT - self.utterance.start) * RATE))
            self._peak = 1e-6
        sound, self._fed = self._sound[self._fed :], len(self._sound)
        self._peak = max(self._peak, float(np.abs(sound).max(initial=0)))
        self._decoder.feed(sound * (PEAK / self._peak) + HISS * np.resize(_HISS, len(sound)))

    def _read(self, cut: bool) -> None:
        said = self.utterance
        self.holds = said.now - PAUSE
        if self._decoder or self._present():
            self._feed()
            assert self._decoder
            readings = self._decoder.finish()
            self.lookout.give_back(self._decoder)
            self._decoder = None
            self._heard = self._judge(readings, said.start + self._piece / RATE, cut)
            self._read_to = said.now
        else:
            self._read_to = said.now

    def _judge(self, readings: list[Reading], zero: float, cut: bool) -> Heard:
        said, lookout = self.utterance, self.lookout
        spotted = verdicts.spot(readings, lookout.vocabulary.answers)
        if spotted:
            start, end = zero + spotted.start, zero + spotted.end
            began = said.onset(start - (0.03 if spotted.words_before else 0.1), end)
            if cut and end > said.now - 0.15:
                self.holds = began
            elif said.presence(start, end) >= ANSWER_PRESENCE:
                needed = self._least_lead + IN_SENTENCE * (len(spotted.reading.words) > 2)
                if spotted.lead >= min(needed, LIKELY):
                    verdict = Verdict.RIGHT if spotted.lead >= needed else Verdict.LIKELY
                    return Heard(self.seat, began, min(end, said.ended), verdicts.text_of(spotted.reading), verdict)
        began = said.onset(said.start, said.now)
        text = verdicts.text_of(readings[0]) if readings else ""
        phrase = verdicts.phrase_in(readings, lookout.vocabulary.phrases) if not self._piece else None
        if phrase:
            return Heard(self.seat, began, said.ended, text, phrase=lookout.phrases[phrase])
        wrong = lookout.vocabulary.answers and not spotted and verdicts.is_guess(readings)
        return Heard(self.seat, began, said.ended, text, Verdict.WRONG if wrong else Verdict.UNSURE)
