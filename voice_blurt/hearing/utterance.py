"""Collects one stretch of sound from one place, and finds when its words began."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.hearing.frames import FRAMES_A_STEP, HOP, TINY, Resynthesiser
from voice_blurt.hearing.host_voice import HostVoice
from voice_blurt.hearing.split import Extractor, Split

FRAME_SECONDS = HOP / RATE
FRAME_MIDDLE = 0.02  # seconds from a frame's first sample to where a sound must have come to be noticed in it

OPENING_EVIDENCE = 0.04  # over a step, that begins an utterance; tuned on the race scenes
SOUNDING = 0.02  # the evidence, in a frame, that keeps it going
OVERHEARD = 0.07  # of the clearest place's evidence: so little is only that voice, overheard; tuned on the race scenes
LEAST_PRESENCE = 0.012  # seconds of full evidence; a short word has ten times this
LEAST_SHARE = 0.07  # of all the evidence: a place with less has only overheard the speech
QUIET_TAIL = 10**-2.8  # of the loudest frame's power: less is breath, or the room; tuned on the race scenes
PEAK_DECAY = 0.99  # the share of that loudest power that is kept from frame to frame
# Of a word's own peak power: it begins where it first reaches this, so a soft voice is not timed late; tuned on the
# race scenes.
ONSET = 10**-2.9
ONSET_EVIDENCE = 0.03  # that a frame needs to be a word's beginning; tuned on the race scenes
ONSET_GAP = 0.25  # seconds: a consonant may stand apart from its vowel, but a click further off is no part of the word
# Times the residual echo's power: a loud syllable of the host's can leave this much; tuned on the `laptop` scenes and
# on real echo.
OVER_ECHO_BURST = 30.0
MASKING_EVIDENCE = 0.1  # of another voice, that hides a soft beginning
MASKED_FRAMES = 3  # a word that begins under another voice is noticed about this late
# Before the recogniser has the word begin, a frame needs this much of another voice's evidence, and of the word's peak
# power. Less is that other voice, or a breath; tuned on the `phones` scenes.
EARLY_SHARE, EARLY_ONSET = 0.3, 10**-2.55
BODY = 0.05  # of the peak power: the word has surely begun by then, and its onset is looked for before
NEAR = 15  # frames either side of a voice, in which its soft edges may lie


class Utterance:
    """The sound of one place from when a voice began there, with the evidence for that voice in each frame."""

    def __init__(self, place: int, start: float, lead_in: Iterable[Split], voice: Extractor, host: HostVoice) -> None:
        self._host = host
        self._sound = np.zeros(0, np.float32)
        self.place = place
        self.start = start  # of its sound, which begins a little before the speech does
        self._voice = voice
        self._synthesiser = Resynthesiser()
        self._waiting: list[Split] = []
        self._evidence: list[float] = []  # by frame, like the next four
        self._sounding: list[bool] = []
        self._rival: list[float] = []  # the most evidence for any other place
        self._loudness: list[float] = []
        self._echo: list[float] = []
        self._peak = 0.0
        self._last_sounding = 0
        for split in lead_in:
            self.add(split)

    def add(self, split: Split) -> None:
        self._waiting.append(split)
        rivals = np.delete(split.evidence, self.place, axis=0).max(axis=0, initial=0).tolist()
        own = split.evidence[self.place].tolist(), split.loudness[self.place].tolist()
        for evidence, loudness, rival in zip(*own, rivals, strict=True):
            self._peak = max(PEAK_DECAY * self._peak, loudness)
            self._sounding.append(evidence > max(SOUNDING, OVERHEARD * rival) and loudness > QUIET_TAIL * self._peak)
            if self._sounding[-1]:
                self._last_sounding = len(self._evidence)
            self._evidence.append(evidence)
            self._rival.append(rival)
            self._loudness.append(loudness)
            self._echo.append(float(split.echo[self.place]))

    @property
    def now(self) -> float:
        return self._time(len(self._evidence) - 1)

    @property
    def ended(self) -> float:
        """When it was last sounding."""
        return self._time(self._last_sounding)

    @property
    def waiting(self) -> float:
        """The seconds of sound that have yet to be separated from the mixture."""
        return len(self._waiting) * FRAMES_A_STEP * FRAME_SECONDS

    def sound(self, start: float) -> Samples:
        """This voice alone, from `start` until now. It is separated only when asked for."""
        if self._waiting:
            splits, self._waiting = self._waiting, []
            self._sound = np.concatenate([self._sound, self._synthesiser.add(self._voice(splits))])
        return self._sound[max(0, round((start - self.start) * RATE)) :]

    def sentence(self) -> Samples:
        """All its sound, silenced where only others spoke: in a quiet room, dictation makes out the faintest bleed."""
        own, others = (_around(frames) > 0 for frames in (np.array(self._sounding), np.array(self._rival) > SOUNDING))
        kept = own | ~others
        sound = self.sound(self.start)
        fades = np.interp(np.arange(len(sound)) / HOP - FRAME_MIDDLE / FRAME_SECONDS, np.arange(len(kept)), kept)
        return np.asarray(sound * fades, np.float32)

    def is_voice(self, start: float, end: float) -> bool:
        """Whether somebody here spoke between two times, and was not merely overheard."""
        return self.presence(start, end) >= LEAST_PRESENCE and self.share(start, end) >= LEAST_SHARE

    def is_anothers(self, start: float, end: float) -> bool:
        """Whether the sound between two times was only somebody else's voice, overheard."""
        frames = self._frames(start, end)
        return sum(self._rival[frames]) * FRAME_SECONDS >= LEAST_PRESENCE and not self.is_voice(start, end)

    @property
    def drowned(self) -> bool:
        """Whether another voice took over as this one ended, so that it may have gone on unnoticed."""
        after = self._rival[self._last_sounding :][: 2 * FRAMES_A_STEP]
        return sum(after) > MASKING_EVIDENCE * len(after)

    def is_host(self, start: float, end: float) -> bool:
        """Whether the sound between two times was only the host's echo. It judges what `sound` has separated."""
        return self._host.made(self._separated(start, end), max(start, self.start))

    def length(self, start: float, end: float) -> float:
        """The seconds of separated sound that lie between two times."""
        return len(self._separated(start, end)) / RATE

    def presence(self, start: float, end: float) -> float:
        """The evidence of a voice between two times, in seconds of the whole spectrum."""
        return sum(self._evidence[self._frames(start, end)]) * FRAME_SECONDS

    def share(self, start: float, end: float) -> float:
        """How much of the speech between two times was this voice: 1 alone, about a half against an equal."""
        frames = self._frames(start, end)
        own = sum(self._evidence[frames])
        return own / (own + sum(self._rival[frames]) + TINY)

    def is_masked(self, start: float, end: float, times: float = OVER_ECHO_BURST) -> bool:
        """Whether the sound between two times has less than so many `times` the power of the host's residual echo."""
        frames = self._frames(start, end)
        return sum(self._loudness[frames]) < times * sum(self._echo[frames])

    def follows_speech(self, start: float, end: float, seconds: float) -> bool:
        """Whether there was more of a voice in so many `seconds` before the word that lies between two times."""
        word, before = self._frames(start, end), self._frames(start - seconds, start - 2 * FRAME_SECONDS)
        loudness, evidence, echo = (np.array(each[before]) for each in (self._loudness, self._evidence, self._echo))
        present = evidence @ (loudness > OVER_ECHO_BURST * echo) * FRAME_SECONDS > LEAST_PRESENCE / 2
        return bool(present and loudness.max() > BODY * max(self._loudness[word], default=0))

    def onset(self, start: float, end: float, recognised: float = 0.0) -> float:
        """When the word that lies between two times began. A recogniser may have found it from `recognised` on."""
        frames = self._frames(start, end)
        loudness, evidence, rival = (np.array(each[frames]) for each in (self._loudness, self._evidence, self._rival))
        sure = loudness > OVER_ECHO_BURST * np.array(self._echo[frames])
        sure &= (evidence > EARLY_SHARE * rival) & (loudness > EARLY_ONSET * loudness.max(initial=0))
        sure[max(0, self._frames(recognised, end).start - frames.start) :] = True
        loudness = loudness * sure
        if not loudness.any():
            return max(start, self.start)
        body = int(np.argmax(loudness > BODY * loudness.max()))
        sounding = (loudness >= ONSET * loudness.max()) & (evidence > np.maximum(ONSET_EVIDENCE, OVERHEARD * rival))
        first = body
        for frame in np.flatnonzero(sounding[:body])[::-1].tolist():
            if (first - frame) * FRAME_SECONDS <= ONSET_GAP:
                first = frame
        # Never so far back as to pass the other voice, whose own beginning can be heard.
        if first >= 2 * MASKED_FRAMES and (rival[first - 2 * MASKED_FRAMES : first] > MASKING_EVIDENCE).all():
            first -= MASKED_FRAMES
        return self._time(frames.start + first)

    def _separated(self, start: float, end: float) -> Samples:
        start = max(start, self.start)
        return self._sound[round((start - self.start) * RATE) :][: max(0, round((end - start) * RATE))]

    def _time(self, frame: int) -> float:
        return self.start + frame * FRAME_SECONDS + FRAME_MIDDLE

    def _frames(self, start: float, end: float) -> slice:
        first, last = (max(0, round((time - self._time(0)) / FRAME_SECONDS)) for time in (start, end))
        return slice(first, max(last, first + 1))


def _around(frames: NDArray[np.bool_]) -> NDArray[np.float64]:
    """For each frame, how many of those near it are true."""
    return np.convolve(frames, np.ones(2 * NEAR + 1))[NEAR:-NEAR]
