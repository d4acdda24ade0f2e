"""Opens the microphones and the loudspeaker through PortAudio, and opens them again when they fail.

PortAudio sees a replugged device only after it is restarted, which closes all streams. So one object owns them all.
"""

import atexit
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from voice_blurt.audio import pulse
from voice_blurt.audio.feed import Feed
from voice_blurt.audio.lineup import Lineup
from voice_blurt.audio.loudspeaker import BLOCKS_A_SECOND, Mixer
from voice_blurt.audio.microphones import Microphone, chosen, microphones, quick_list
from voice_blurt.audio.portaudio import NoMicrophone, exclusively, portaudio, restart
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import Samples
from voice_blurt.host.ports import Advice, Loudspeaker, Post, Problem

__all__ = ["Microphone", "NoMicrophone", "SoundCard", "microphones"]

USUAL_CHANNELS = 8  # of a larger interface, only these are heard unless more are asked for

# In seconds.
BUFFER = 0.06  # what a stream can ride out; input is still delivered as it comes
LONGEST_BUFFER = 0.12  # for a host API that asks for more: MME wants 0.09, and DirectSound this
LONGEST_DELAY = 2.7  # the table is told of a slower loudspeaker: 2.5, and the streams' own buffers
CHECK_INTERVAL = 0.25  # between two checks of the streams
HUNG = 2.0  # how long closing waits for the driver

# In checks, which a stall of the whole process does not add to.
RETRY_CHECKS = 4  # between two tries to open a failed stream
IDLE_CHECKS = 8  # a stream that gives nothing for this long is opened anew, whatever it says of itself
MOVED_CHECKS = 8  # between two questions to the sound server about a stream that gives only zeros

PERMISSION = {
    "darwin": "allow your terminal under System Settings > Privacy & Security > Microphone, and start it again",
    "win32": "unmute it, or allow desktop apps under Settings > Privacy & security > Microphone",
}.get(sys.platform, "see that it is not muted in the sound settings (on a Mac, allow the terminal to use it)")
SLOW_LOUDSPEAKER = (
    "A television, AirPlay or a wireless speaker is holding the sound back. "
    "Use a cable, the television's game mode or the computer's own loudspeaker."
)


@dataclass
class _Device:
    """A device that should have a stream."""

    feed: Feed
    microphone: Microphone | None = None  # None for the loudspeaker
    stream: Any = None
    source: str | None = None  # the sound server's input that the stream was opened on
    told: bool = False  # of its fault
    idle_checks: int = 0  # in a row, at which it had given nothing


class SoundCard:
    """Owns every PortAudio stream, and the thread that watches them."""

    def __init__(self, lineup: Lineup, post: Post) -> None:
        self._lineup, self._post = lineup, post
        self._mixer = Mixer(lineup.host)
        self._inputs: list[_Device] = []
        self._output: _Device | None = None
        self._told_of_delay = False
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="card", daemon=True)
        self._watcher.start()

    def listen(self, names: Sequence[str] = (), channels: int | None = None) -> None:
        """Add those microphones to the lineup, or the default input. `channels`: only the first so many of each."""
        with self._lock:
            for microphone, heard in [_with_channels(microphone, channels) for microphone in chosen(names)]:
                device = _Device(self._lineup.add(microphone.name, heard, microphone.rate), microphone)
                try:
                    self._open(device)
                except portaudio().PortAudioError as error:
                    self._shut(device)
                    raise NoMicrophone(
                        f"The microphone {microphone.name} does not open ({error.args[0]}). "
                        "Close other programs that use it, or choose another with --microphone"
                    ) from error
                self._inputs.append(device)

    def loudspeaker(self) -> Loudspeaker:
        """The default output. While there is none it is silent, and a Problem says so."""
        with self._lock:
            if self._output is None:
                try:
                    portaudio()
                except NoMicrophone as missing:
                    self._post(Problem(f"Captions stand in for the voice. {missing}"))
                else:
                    self._output = _Device(self._lineup.host)
                    self._reopen(self._output)
                    self._report_faults()
        return self._mixer

    def close(self) -> None:
        """Sounds that are still in the mixer are cut off; what the device already has is played out."""
        self._closing.set()
        self._watcher.join(timeout=HUNG)
        if self._watcher.is_alive():  # A hung driver must not keep the game from ending.
            atexit.unregister(portaudio()._exit_handler)

    @property
    def _devices(self) -> list[_Device]:
        return [*self._inputs, self._output] if self._output else self._inputs

    def _watch(self) -> None:
        checks = 0
        while not self._closing.wait(CHECK_INTERVAL):
            checks += 1
            with self._lock:
                for device in self._devices:
                    self._check(device)
                if checks % MOVED_CHECKS == 0:
                    self._shut_moved()
                if checks % RETRY_CHECKS == 0:
                    self._recover()
                self._report_faults()
        if self._output and self._output.stream is not None:
            time.sleep(BUFFER + LONGEST_BUFFER)
        with self._lock:
            for device in self._devices:
                self._shut(device)

    def _check(self, device: _Device) -> None:
        if device.stream is not None:
            device.idle_checks = device.idle_checks + 1 if device.feed.absence > CHECK_INTERVAL else 0
            if device.idle_checks >= IDLE_CHECKS or not _active(device.stream):
                self._shut(device)

    def _shut_moved(self) -> None:
        """A sound server moves the stream of an unplugged device to some other input, which is often a silent one."""
        silent = [each for each in self._inputs if each.source and each.feed.watch.silence > CHECK_INTERVAL]
        if silent and (sources := pulse.our_sources()):
            for device in silent:
                if device.source not in sources:
                    self._shut(device)

    def _shut(self, device: _Device) -> None:
        stream, device.stream, device.source, device.idle_checks = device.stream, None, None, 0
        if stream is not None:
            with exclusively():
                stream.close()

    def _recover(self) -> None:
        for device in self._devices:
            self._reopen(device)
        # Restarting PortAudio would cut into a game that can be played, or into what the host is saying.
        playable = self._inputs and all(device.stream is not None for device in self._inputs)
        if not playable and any(device.stream is None for device in self._devices) and self._mixer.idle:
            for device in self._devices:
                self._shut(device)
            restart()
            for device in self._devices:
                self._reopen(device)

    def _report_faults(self) -> None:
        for device in self._inputs:
            self._report_silence(device)
        told, self._told_of_delay = self._told_of_delay, self._lineup.delay > LONGEST_DELAY
        if self._told_of_delay and not told:
            self._post(Problem(f"The loudspeaker is {self._lineup.delay:.1f} s late. {SLOW_LOUDSPEAKER}"))
        if self._output:
            gone = self._output.stream is None
            if gone and not self._output.told:
                self._post(Problem("There is no loudspeaker, so read the captions. The voice comes back with it."))
            self._output.told = gone
            if gone:
                self._mixer.connect(None)

    def _report_silence(self, device: _Device) -> None:
        name, watch = device.feed.name, device.feed.watch
        told, device.told = device.told, watch.overdue
        if told and not device.told:
            self._post(Advice(f"The microphone {name} is heard now."))
        elif device.told and not told and watch.has_sounded:
            self._post(Advice(f"The microphone {name} has gone silent. If somebody is speaking, is it muted?"))
        elif device.told and not told:
            self._post(Problem(f"No sound yet from the microphone {name}. If somebody has spoken, {PERMISSION}."))

    def _reopen(self, device: _Device) -> None:
        if device.stream is None:
            try:
                self._open(device)
            except portaudio().PortAudioError:
                self._shut(device)

    def _open(self, device: _Device) -> None:
        with exclusively():
            device.stream = self._input(device.feed, device.microphone) if device.microphone else self._speaker()
            if device.stream is not None:
                device.stream.start()
        if device.stream is not None and device.microphone and device.microphone.served:
            device.source = next(reversed(pulse.our_sources()), None)

    def _input(self, feed: Feed, microphone: Microphone) -> Any:
        index = next((each.index for each in quick_list() if each.name == microphone.name), None)
        if index is None:
            return None

        def deliver(samples: Samples, _frames: int, _time: object, status: Any) -> None:
            if status.input_overflow:
                feed.restart(microphone.rate)
            feed.put(samples.mean(axis=1) if microphone.capsules else samples[:, : feed.channels])

        stream = portaudio().InputStream(
            device=index,
            channels=microphone.capsules or microphone.channels,
            samplerate=microphone.rate,
            blocksize=microphone.rate // BLOCKS_A_SECOND,
            latency=_buffer(microphone.latency),
            callback=deliver,
        )
        feed.restart(microphone.rate)
        return stream

    def _speaker(self) -> Any:
        sounddevice = portaudio()
        output = sounddevice.query_devices(kind="output")
        rate = round(output["default_samplerate"])
        stream = sounddevice.OutputStream(
            channels=min(2, output["max_output_channels"]),
            samplerate=rate,
            blocksize=rate // BLOCKS_A_SECOND,
            latency=_buffer(output.get("default_low_output_latency", 0.0)),
            callback=lambda samples, _frames, _time, status: self._mixer.fill(samples, status.output_underflow),
        )
        self._mixer.connect(rate)
        return stream


def _buffer(asked: float) -> float:
    return min(max(BUFFER, asked), LONGEST_BUFFER)


def _active(stream: Any) -> bool:
    """An unplugged device raises nothing: its stream just ends."""
    try:
        return bool(stream.active)
    except portaudio().PortAudioError:
        return False


def _with_channels(microphone: Microphone, channels: int | None) -> tuple[Microphone, int]:
    """The microphone as it must be opened, and how many of its channels are heard."""
    if channels is None:
        return microphone, min(microphone.channels, USUAL_CHANNELS)
    microphone = replace(microphone, channels=microphone.capsules or microphone.channels, capsules=0)
    if microphone.guessed:
        return replace(microphone, channels=channels), channels
    if channels > microphone.channels:
        raise Mistake(f"--channels {channels} is too many: the microphone {microphone.name} has {microphone.channels}")
    return microphone, channels
