"""Turns the room's blocks of sound into utterances, one for each place where somebody speaks."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from voice_blurt.hearing import utterance
from voice_blurt.hearing.block import RATE, Block, Samples
from voice_blurt.hearing.echo import EchoCanceller
from voice_blurt.hearing.frames import FRAME, HOP, STEP, Analyser, Powers, Spectra, power
from voice_blurt.hearing.gains import Gains
from voice_blurt.hearing.gate import shut
from voice_blurt.hearing.host_voice import HostVoice
from voice_blurt.hearing.noise import NoiseFloor
from voice_blurt.hearing.seating import Seating
from voice_blurt.hearing.split import Split
from voice_blurt.hearing.utterance import Utterance

LEAD_IN_STEPS = 6  # of sound from before a voice is noticed, for the soft consonant that it may have begun with
STILL_SPEAKING = 0.1  # seconds of quiet within which a player is taken to be speaking
OUT_OF_REACH = 0.2  # seconds: where the host's sound is held back by so much more, its echo was not being taken out


class FrontEnd:
    """Takes out the echo, shares the sound among the places, and opens an utterance where a voice begins.

    An utterance grows with every step until it is closed. Only whoever recognises its words can tell when it is over.
    """

    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        channels = 1 if seating.shared else len(seating.channels)
        self._echo = EchoCanceller(channels, seating.echo_path, seating.limiter, seating.carried)
        self._analyser = Analyser()
        self._noise = NoiseFloor(channels)
        self._gains = Gains(channels, seating.gains) if seating.by_level else None
        self._host = HostVoice()
        self._splitter = seating.splitter()
        self._recent: deque[Split] = deque(maxlen=LEAD_IN_STEPS)
        self._unheard = np.zeros((channels + 2, 0), np.float32)  # the last two rows are the host, and what was lost
        self._position: int | None = None
        self._delay: float | None = None  # the loudspeaker's
        self._open: dict[int, Utterance] = {}  # by place

    @property
    def now(self) -> float:
        return (self._position or 0) / RATE

    @property
    def utterances(self) -> tuple[Utterance, ...]:
        """Those that are open, the oldest first. A break in the blocks' sample count closes them all."""
        return tuple(self._open.values())

    @property
    def noticed(self) -> float:
        """Speech that began before this time is in `utterances`, or has been."""
        return self.now - (LEAD_IN_STEPS * STEP + FRAME) / RATE

    def hear(self, block: Block) -> Iterator[Split]:
        """Yields after each whole step, with `utterances` brought up to date."""
        if self._position is None or block.start != self._position + self._unheard.shape[1]:
            self._position, self._unheard = block.start, self._unheard[:, :0]
            self._open.clear()
        if self._delay is not None and not 0 <= block.delay - self._delay < OUT_OF_REACH:
            self._start_over()
        self._delay = block.delay
        rows = [self._seating.select(block.samples), block.host, np.full(len(block.host), block.lost, np.float32)]
        self._unheard = np.hstack([self._unheard, np.vstack(rows)])
        while self._unheard.shape[1] >= STEP:
            step, self._unheard = self._unheard[:, :STEP], self._unheard[:, STEP:]
            self._position += STEP
            self._host.add(step[-2].copy(), self._position)
            yield self._share_out(*self._clean(step[:-2], step[-2], bool(step[-1].any())))

    def close(self, over: Utterance) -> None:
        """Adds no more to an utterance. The next voice at its place opens a new one."""
        if self._open.get(over.place) is over:
            del self._open[over.place]

    def remeasure_echo(self) -> None:
        """Measures the residual echo afresh. Until that is done, all sound over the host's is taken for echo.

        Not so for phones. Their echo gets through because they were moved, and their path is already being learnt.
        """
        if not self._seating.carried:
            self._echo.residual.start_over()

    def _start_over(self) -> None:
        """The echo has turned up at another delay: what was taken for a voice is the host, and its path is unknown."""
        self._echo = EchoCanceller(len(self._unheard) - 2, None, carried=self._seating.carried)
        self._open.clear()
        self._recent.clear()

    def _clean(self, heard: Samples, sent: Samples, lost: bool) -> tuple[Spectra, Powers, Powers, Powers]:
        """The spectra without the echo, their power, and the power in them of noise and of the host.

        Powers that are to be compared between microphones are given as if their gains were equal.
        """
        spectra = self._analyser.add(np.vstack([self._echo.cancel(heard, sent, lost), sent]))
        powers = power(spectra)
        left = powers.mean(axis=1)
        if not lost:
            self._noise.add(left[:-1], np.asarray(shut(heard).any(axis=1)))
        noise = self._noise.level
        echo = np.zeros_like(noise)
        if self._echo.sounding:
            speaking = any(each.now - each.ended < STILL_SPEAKING for each in self._open.values())
            echo = self._echo.residue(left[:-1], left[-1], noise, speaking)
        if not self._gains:
            return spectra[:-1], powers[:-1], noise, echo
        if not lost:
            self._gains.hear(heard, noise, speaking=self._open)
        gains = self._gains.by_bin
        return spectra[:-1], powers[:-1] / gains[:, None], noise / gains, echo / gains

    def _share_out(self, spectra: Spectra, heard: Powers, noise: Powers, echo: Powers) -> Split:
        split = self._splitter.split(spectra, heard, noise, echo)
        self._recent.append(split)
        for each in self._open.values():
            each.add(split)
        for place in np.flatnonzero(split.evidence.mean(axis=1) > utterance.OPENING_EVIDENCE).tolist():
            if place not in self._open:
                start = self.now - (len(self._recent) * STEP + FRAME - HOP) / RATE
                self._open[place] = Utterance(place, start, self._recent, self._splitter.voice(place), self._host)
        return split
