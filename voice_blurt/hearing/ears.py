"""Blocks in, utterances out."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from voice_blurt.hearing import utterance
from voice_blurt.hearing.block import RATE, Block, Samples
from voice_blurt.hearing.echo import EchoCanceller
from voice_blurt.hearing.frames import FRAME, HOP, STEP, Analyser, power
from voice_blurt.hearing.noise import NoiseFloor
from voice_blurt.hearing.seating import Seating
from voice_blurt.hearing.split import Split
from voice_blurt.hearing.utterance import Utterance
from voice_blurt.hearing.watchdog import Watchdog

LEAD_IN = 6  # steps of sound from before a voice is noticed, for the soft consonant that it may have begun with


class Ears:
    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        channels = 1 if seating.shared else len(seating.channels)
        self._echo = EchoCanceller(channels, seating.echo_path)
        self._analyser = Analyser()
        self._noise = NoiseFloor(channels)
        self._watchdog = Watchdog(channels)
        self._splitter = seating.splitter()
        self._recent: deque[Split] = deque(maxlen=LEAD_IN)
        self._unheard = np.zeros((channels + 2, 0), np.float32)  # the last two rows are the host, and what was lost
        self._position: int | None = None
        self.utterances: dict[int, Utterance] = {}  # by place; whoever follows one takes it out when it is over

    @property
    def now(self) -> float:
        return (self._position or 0) / RATE

    def hear(self, block: Block) -> Iterator[Split]:
        """Yields after each whole step, with `utterances` brought up to date."""
        if self._position is None or block.start != self._position + self._unheard.shape[1]:
            self._position, self._unheard = block.start, self._unheard[:, :0]
            self.utterances.clear()
        rows = [self._seating.select(block.samples), block.host, np.full(len(block.host), block.lost, np.float32)]
        self._unheard = np.hstack([self._unheard, np.vstack(rows)])
        while self._unheard.shape[1] >= STEP:
            step, self._unheard = self._unheard[:, :STEP], self._unheard[:, STEP:]
            self._position += STEP
            yield self._step(step[:-2], step[-2], bool(step[-1].any()))

    def _step(self, heard: Samples, sent: Samples, lost: bool) -> Split:
        spectra = self._analyser.add(np.vstack([self._echo.cancel(heard, sent), sent]))
        powers = power(spectra)
        left = powers.mean(axis=1)
        if not lost:
            self._noise.add(left[:-1])
        noise = self._noise.level
        echo = np.zeros_like(noise)
        if self._echo.sounding:
            speaking = any(each.now - each.ended < 0.1 for each in self.utterances.values())
            echo = self._echo.residue(left[:-1], left[-1], noise, speaking, lost)
            if self._watchdog.barks(spectra[:-1], spectra[-1], noise + echo):
                self._echo.start_over()
                self.utterances.clear()
                self._recent.clear()
        split = self._splitter.split(spectra[:-1], powers[:-1], noise, echo)
        self._recent.append(split)
        for each in self.utterances.values():
            each.add(split)
        for place in np.flatnonzero(split.evidence.mean(axis=1) > utterance.OPENING).tolist():
            if place not in self.utterances:
                start = self.now - (len(self._recent) * STEP + FRAME - HOP) / RATE
                self.utterances[place] = Utterance(place, start, self._recent, self._splitter.voice(place))
        return split
