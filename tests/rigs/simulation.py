"""A command of `voice-blurt` on the room's clock, which moves only while the test waits.

    with simulated_card(default=2) as card, simulated(card, "play", "--players=Ann,Bo", "--events") as game:
        game.until("definition")
        card.say(2, "house")
        game.until("ruling")

All is real but PortAudio and the clock. Work in other threads, such as speech and dictation, takes none of the room's
time. So the same things happen at the same moments, however busy the machine is.
"""

import io
import json
import signal
import sys
import threading
from concurrent import futures
from contextlib import contextmanager, redirect_stdout
from types import SimpleNamespace

import numpy as np
import pytest

from tests.rigs.clock import SimulatedClock
from tests.rigs.command import PATIENCE
from tests.rigs.room import Room, Say
from voice_blurt.audio.clock import Clock
from voice_blurt.cli import main
from voice_blurt.hearing.block import RATE
from voice_blurt.speech.synthesiser_process import SynthesiserProcess

BLOCK = RATE // 50
STEP = 0.1  # seconds of the room's time between two looks at the output
LONGEST_WAIT = 300  # seconds of the room's time
ECHO, ECHO_DELAY = 0.05, 0.05  # how loud the loudspeaker is at each microphone, and how many seconds late
NO_FAULT = SimpleNamespace(input_overflow=False, output_underflow=False)


class SimulatedStream(SimpleNamespace):
    active = False

    def start(self):
        self.active = True

    def close(self):
        self.active = False


class SimulatedCard:
    """Stands in for `sounddevice`. `inputs` gives each device's number of channels, and each channel has a player."""

    class PortAudioError(Exception):
        pass

    default = SimpleNamespace(device=(0, 0))

    def __init__(self, inputs):
        self.clock = SimulatedClock()
        self.hiss = 1e-4
        self.echo, self.echo_delay = ECHO, ECHO_DELAY
        self._inputs, self._streams = inputs, []
        self._ahead = np.zeros((0, sum(inputs.values())), np.float32)
        self._random = np.random.default_rng(0)
        self._room = Room(seats=sum(inputs.values()), ring=0.25)
        self._room.noise = 0
        self._pass_block(0)

    # For tests

    def say(self, seat, words, after=0.2):
        self.play(self._room.record(1.5 + len(words) / 12, Say(seat, words, 0)).audio, after)

    def play(self, samples, after=0.0):
        """Add (length, channels) to what the microphones are about to hear."""
        start = round(after * RATE)
        if (lacking := start + len(samples) - len(self._ahead)) > 0:
            self._ahead = np.pad(self._ahead, ((0, lacking), (0, 0)))
        self._ahead[start : start + len(samples)] += samples

    # For the game

    def get_portaudio_version(self):
        return 0, "A simulated PortAudio"

    def query_hostapis(self):
        return [{"name": "Simulated"}]

    def query_devices(self, kind=None):
        common = {"hostapi": 0, "default_samplerate": RATE}
        if kind == "output":
            return common | {"max_output_channels": 1}
        return [
            common | {"index": index, "name": name, "max_input_channels": channels}
            for index, (name, channels) in enumerate(self._inputs.items())
        ]

    def InputStream(self, device, channels, callback, **_):
        first = sum([*self._inputs.values()][:device])
        return self._stream(lambda heard: callback(heard[:, first : first + channels], BLOCK, None, NO_FAULT))

    def OutputStream(self, callback, **_):
        def sound(_):
            callback(output := np.zeros((BLOCK, 1), np.float32), BLOCK, None, NO_FAULT)
            self.play(self.echo * output, self.echo_delay)

        return self._stream(sound)

    def _stream(self, each_block):
        self._streams.append(SimulatedStream(each_block=each_block))
        return self._streams[-1]

    def _pass_block(self, number):
        heard = self.hiss * self._random.standard_normal((BLOCK, self._ahead.shape[1]), np.float32)
        heard[: len(self._ahead)] += self._ahead[:BLOCK]
        self._ahead = self._ahead[BLOCK:]
        for stream in self._streams:
            if stream.active:
                stream.each_block(heard)
        self.clock.at((number + 1) * BLOCK / RATE, lambda: self._pass_block(number + 1))


@contextmanager
def simulated_card(**inputs):
    card, answer = SimulatedCard(inputs), SynthesiserProcess._answer
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "sounddevice", card)
        patch.setattr(Clock, "now", lambda _: card.clock.now())
        patch.setattr(Clock, "sleep", lambda _, *how: card.clock.sleep(*how))
        # The game asks whether work is done, and carries on if it is not. Here the question waits for the work.
        patch.setattr(futures.Future, "done", lambda work: bool(futures.wait([work], PATIENCE).done))
        patch.setattr(SynthesiserProcess, "_answer", lambda child, _: answer(child, PATIENCE))
        yield card


class SimulatedCommand:
    """The command has a thread of its own, and it and the test take turns. `until` and `told` need --events."""

    def __init__(self, clock, words):
        self._clock, self._words = clock, words
        self._its_turn, self._our_turn = threading.Semaphore(0), threading.Semaphore(0)
        self._interrupted = False
        self._end = futures.Future()
        self._unread = []
        self._read_to = 0
        self.stdout = io.StringIO()
        self.ended = False
        self.events = []  # as far as `until` has come
        threading.Thread(target=self._run, daemon=True).start()

    @property
    def output(self):
        return self.stdout.getvalue()

    def wait(self, seconds):
        assert not self.ended, f"the command has ended, with {self._end.result()}: {self.output[-1000:]}"
        self._clock.at(self._clock.now() + seconds, self._hold)
        self._its_turn.release()
        assert self._our_turn.acquire(timeout=5 * PATIENCE), "the command is stuck"

    def wait_until(self, condition, within=None):
        """Whether it came true `within` so many seconds. Without those it has to."""
        for _ in range(round((within or LONGEST_WAIT) / STEP)):
            if condition():
                return True
            self.wait(STEP)
        assert within, f"still waiting, after: {self.output[-1000:]}"
        return False

    def until(self, *names, within=None):
        """The next event with one of these names, or None if none comes `within` so many seconds."""
        return self.events[-1] if self.wait_until(lambda: self._read_as_far_as(names), within) else None

    def told(self, name):
        return [event for event in self.events if event["event"] == name]

    def exit_code(self):
        self.wait_until(lambda: self.ended)
        return self._end.result()

    def interrupt(self):
        """As Ctrl-C does."""
        self._interrupted = True
        self.exit_code()

    def _read_as_far_as(self, names):
        news = self.output[self._read_to :]
        self._read_to += len(news)
        self._unread += map(json.loads, news.splitlines())
        while self._unread:
            self.events.append(self._unread.pop(0))
            if self.events[-1]["event"] in names:
                return True
        return False

    def _run(self):
        self._its_turn.acquire()
        try:
            self._end.set_result(main(self._words))
        except BaseException as error:
            self._end.set_exception(error)
        self.ended = True
        self._our_turn.release()

    def _hold(self):
        self._our_turn.release()
        self._its_turn.acquire()
        if self._interrupted:
            raise KeyboardInterrupt


@contextmanager
def simulated(card, *words):
    command = SimulatedCommand(card.clock, words)
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(command.stdout):
        patch.setattr(signal, "signal", lambda *_: None)  # The signals are pytest's.
        patch.setattr(sys, "stdin", io.StringIO())
        try:
            yield command
        finally:
            command.interrupt()
