"""Follows one utterance as it is said, and reads it whenever the speaker pauses."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.hearing.utterance import Utterance
from voice_blurt.referee import verdicts
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.referee.lookout import Lookout
from voice_blurt.referee.piece import Piece
from voice_blurt.referee.recogniser import Reading
from voice_blurt.referee.verdicts import Spotted

# Seconds of quiet.
PAUSE = 0.09  # what has been said is read, and a clear answer is reported at once
SECOND_LOOK = 0.19  # a doubtful answer is read again, with any soft last consonant that has followed
END = 0.3
SENTENCE_END = 0.9

# Seconds of speech.
LONGEST = 20.0
LONGEST_PIECE = 2.0  # without a pause, before it is read anyway
CONTEXT = 0.9  # that is read again with the next piece, in case the answer lies across the two
FIRST_FEED, FEED = 0.5, 0.24  # the first has to hold enough of the voice to set its level by
UNFINISHED = 0.15  # a word that ends this near a cut may be the start of a longer one

LEAST_PRESENCE = 0.012
LEAST_SHARE = 0.13  # a seat with less of the speech than this has only overheard it

# Leads, as in `verdicts.Spotted`.
DOUBT = 3.0  # either side of what is needed
LIKELY = -7.0
OVER_SILENCE = 0.0
TRUST = 2
COVERING = 35.0
IN_SENTENCE = 3.0  # a sentence has many places for a short word to hide in by chance
DROWNED = 2.0  # is forgiven a word that another voice overlaps


class Blurt:
    def __init__(
        self,
        seat: int,
        utterance: Utterance,
        lookout: Lookout,
        least_lead: float,
        is_host: Callable[[Samples, float], bool],
    ) -> None:
        self._is_host = is_host
        self.seat = seat
        self.utterance = utterance
        self.lookout = lookout
        self.holds = utterance.start  # an answer that began after this time may yet be reported
        self.over = False
        self._least_lead = least_lead
        self._sound = np.zeros(0, np.float32)
        self._piece: Piece | None = None
        self._from = self._read_to = utterance.start  # what the last reading covered
        self._doubtful: Spotted | None = None
        self._heard: Heard | None = None

    def follow(self, hurry: bool) -> Heard | None:
        """Called after each step. With `hurry`, a ruling is waiting to know what this is."""
        said, sentences = self.utterance, self.lookout.wanted.sentences
        quiet = said.now - said.ended
        if said.ended > self._read_to:
            if quiet >= PAUSE or hurry or said.now - self._read_to > LONGEST_PIECE:
                self._read(cut=quiet < PAUSE)
            elif said.waiting >= (FEED if self._piece else FIRST_FEED) and self._present(self._read_to, said.now):
                self._feed()
        elif self._doubtful and quiet >= SECOND_LOOK:
            self._look_again(self._doubtful)
        right = self._heard is not None and self._heard.verdict is Verdict.RIGHT and not self._doubtful
        self.over = right or quiet >= (SENTENCE_END if sentences else END) or said.now - said.start > LONGEST
        if not self.over or self._heard is None:
            return None
        return replace(self._heard, sound=self._sound) if sentences else self._heard

    def _present(self, start: float, end: float) -> bool:
        said = self.utterance
        return said.presence(start, end) >= LEAST_PRESENCE and said.share(start, end) >= LEAST_SHARE

    def _echo(self, start: float, end: float) -> bool:
        start = max(start, self.utterance.start)
        first, last = (round((time - self.utterance.start) * RATE) for time in (start, end))
        return self._is_host(self._sound[first:last], start)

    def _feed(self) -> Piece:
        new = self.utterance.take()
        self._sound = np.concatenate([self._sound, new])
        if self._piece is None:
            self._from = max(self.utterance.start, self._read_to - CONTEXT)
            self._piece = Piece(self.lookout, self._from)
            new = self._sound[round((self._from - self.utterance.start) * RATE) :]
        self._piece.feed(new)
        return self._piece

    def _read(self, cut: bool) -> None:
        said = self.utterance
        if self._piece or self._present(max(self._read_to, said.onset(self._read_to, said.now)), said.ended):
            readings, self._piece = self._weighed(self._feed().read()), None
            self._judge(readings, verdicts.spot(readings, self.lookout.vocabulary.answers), cut)
        elif self._heard is None:
            self.holds = said.now - PAUSE
        self._read_to = said.now

    def _look_again(self, first: Spotted) -> None:
        self._sound = np.concatenate([self._sound, self.utterance.take()])
        piece = Piece(self.lookout, self._from - 0.17)
        piece.feed(np.pad(self._sound[round((self._from - self.utterance.start) * RATE) :], (2720, 0)))
        readings = self._weighed(piece.read())
        second = verdicts.spot(readings, self.lookout.vocabulary.answers)
        self.debug = (first.lead, second.lead if second else None)
        lead = (first.lead + TRUST * (second.lead if second else -verdicts.FAR)) / (1 + TRUST)
        self._judge(readings, replace(second or first, lead=lead), cut=False)
        self._doubtful = None

    def _weighed(self, readings: list[Reading]) -> list[Reading]:
        """A recogniser will call half a word silence, to hear "fly" in "butterfly". The ears know that it was not."""
        said = self.utterance
        covered = [sum(said.presence(*span) for span in each.spans) for each in readings]
        weighed = [
            replace(each, score=each.score + COVERING * part) for each, part in zip(readings, covered, strict=True)
        ]
        return sorted(weighed, key=lambda each: -each.score)

    def _judge(self, readings: list[Reading], spotted: Spotted | None, cut: bool) -> None:
        said, vocabulary = self.utterance, self.lookout.vocabulary
        self.holds, self._doubtful = said.now - PAUSE, None
        if (
            spotted
            and spotted.lead >= LIKELY
            and self._present(spotted.start, spotted.end)
            and not self._echo(spotted.start, spotted.end)
        ):
            began = said.onset(spotted.start - (0.25 if spotted.first else 0.03), spotted.end)
            needed = self._least_lead + IN_SENTENCE * spotted.in_sentence
            needed -= DROWNED * (said.share(spotted.start, spotted.end) < 0.75)
            unfinished = cut and spotted.end > said.now - UNFINISHED
            right = spotted.lead >= needed and spotted.over_silence >= OVER_SILENCE and not unfinished
            self._doubtful = spotted if unfinished or abs(spotted.lead - needed) < DOUBT else None
            verdict = Verdict.RIGHT if right else Verdict.LIKELY
            text = spotted.text if right else verdicts.fair_text(readings)
            self._heard = Heard(self.seat, began, max(began + 0.01, min(spotted.end, said.ended)), text, verdict)
            if spotted.end > said.now - END:
                self.holds = began
            return
        began = said.onset(said.start, said.now)
        if self._echo(max(began, self._from), said.ended):
            return
        heard = Heard(self.seat, began, max(began + 0.01, said.ended), verdicts.fair_text(readings))
        phrase = verdicts.phrase_in(readings, vocabulary.phrases) if self._from == said.start else None
        if phrase:
            heard = replace(heard, text=" ".join(phrase), phrase=self.lookout.phrases[phrase])
        elif vocabulary.answers and not spotted and verdicts.is_guess(readings, vocabulary.phrases):
            heard = replace(heard, verdict=Verdict.WRONG)
        self._heard = heard
