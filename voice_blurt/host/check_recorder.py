"""Records the parts of a sound check: the host alone, and then each player's shout."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.host.commands import Command, Interruption
from voice_blurt.host.lines import sound_check as lines
from voice_blurt.host.lines.common import PAUSED
from voice_blurt.host.loop import GameLoop

# These were chosen for how people speak, and not tuned on recordings.
ECHO = 0.4  # seconds for the host's own voice to die away
TO_BEGIN = 5.0  # seconds that a player has to start speaking,
LONGEST = 5.0  # and then to finish
SHORTEST = 0.4  # seconds of sound; less is a knock or a click
WHOLE = 2.0  # seconds of sound that can be the whole phrase
PAUSE, BREATH = 0.6, 1.1  # seconds of quiet that end it, after and before that
ABOVE_QUIET = 3.0  # how many times a channel's quietest level is speech
FAINTEST = 0.001  # of full scale: less is never speech

T = TypeVar("T")


class CheckRecorder:
    """The host's part comes first, as that also shows how quiet the room is."""

    def __init__(self, loop: GameLoop) -> None:
        self._loop = loop
        self._quiet = np.zeros(1, np.float32)  # by channel

    def host(self, line: str) -> tuple[Samples, Samples] | None:
        """All channels while it says the line, and what the loudspeaker was sent, if there is one."""
        return self._unbroken(lambda: self._host(line))

    def player(self, seat: int, prompt: str) -> Samples:
        """All channels, from the end of the prompt until the player has spoken and stopped."""
        return self._unbroken(lambda: self._player(seat, prompt))

    def _unbroken(self, record: Callable[[], T]) -> T:
        """A part is begun again after "pause" or "repeat", so that it holds nothing else."""
        loop = self._loop
        while True:
            try:
                with loop.interrupted_by(Command.PAUSE, Command.REPEAT):
                    return record()
            except Interruption as why:
                if (command := why.command) not in (Command.PAUSE, Command.REPEAT):
                    raise
            finally:
                loop.listener.metered, loop.listener.recording = {}, None
                loop.display.set(seconds_left=None, seconds=None)
            loop.speech.hush()
            if command is Command.PAUSE:
                loop.pause(PAUSED)

    def _host(self, line: str) -> tuple[Samples, Samples] | None:
        loop = self._loop
        recording = loop.listener.record()
        loop.say(line)
        loop.wait(loop.speech.delay + 1.5 * ECHO)
        room = recording.sound()[0]
        parts = np.array_split(room, 20 * len(room) // RATE)
        self._quiet = np.percentile([_loudness(part) for part in parts], 5, axis=0)
        return recording.sound(loop.speech.delay_since) if loop.speech.audible else None

    def _player(self, seat: int, prompt: str) -> Samples:
        loop = self._loop
        loop.display.status = {**dict.fromkeys(loop.display.status, "ready"), seat: "asked"}
        loop.display.show(definition=lines.PHRASE)
        loop.say(prompt)
        loop.wait(loop.speech.delay + ECHO)
        loop.display.tell("sound_check", player=seat)
        recording, channels = loop.listener.record(), len(self._quiet)
        spoken, until, latest = 0.0, loop.now + TO_BEGIN, loop.now + TO_BEGIN + LONGEST
        while loop.now < min(until, latest):
            before = loop.now
            if spoken <= SHORTEST:  # The clock is for beginning, and stands still once they have.
                loop.count(until - loop.now, TO_BEGIN)
            loop.tick()
            assert loop.listener.block
            level = _loudness(loop.listener.block.samples[:, :channels])
            loop.listener.metered = {seat: float(np.clip(1 + np.log10(level.max() + 1e-6) / 3, 0, 1))}
            if np.any(level > np.maximum(ABOVE_QUIET * self._quiet, FAINTEST)):
                spoken += loop.now - before
                if spoken > SHORTEST:
                    until, latest = loop.now + (PAUSE if spoken > WHOLE else BREATH), min(latest, loop.now + LONGEST)
        return recording.sound()[0][:, :channels]


def _loudness(samples: Samples) -> Samples:
    return np.asarray(samples.std(axis=0), np.float32)
