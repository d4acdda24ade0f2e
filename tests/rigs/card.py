"""A private PulseAudio server that PortAudio takes for a sound card.

    with virtual_card(4) as card:
        game = subprocess.Popen([...], env=card.env)
        card.play(samples)

The default input has that many channels, and there are two mono inputs, "mic1" and "mic2". PortAudio reads its
environment once, so whatever uses the card must run in a process of its own.
"""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from ctypes.util import find_library
from pathlib import Path

import numpy as np
import soundfile

from tests.rigs.needs import missing
from voice_blurt.hearing.block import RATE

# Where ALSA's PulseAudio plug-in puts the channels, by their number. With any other map the server remixes them.
SURROUND = ["front-left", "front-right", "rear-left", "rear-right", "front-center", "lfe", "side-left", "side-right"]
PACKAGES = "pulseaudio pulseaudio-utils libasound2-plugins libportaudio2"


def channel_map(channels):
    if channels == 1:
        return "mono"
    return ",".join([*SURROUND[: channels - 1], "aux0" if channels in (3, 7) else SURROUND[channels - 1]])


class Recording:
    """The default output, from now on. Also a context manager."""

    def __init__(self, process, path):
        self._process, self._path = process, path

    @property
    def samples(self):
        """All of it so far, mono at 16 kHz."""
        return np.fromfile(self._path, np.float32)

    def stop(self):
        self._process.terminate()
        self._process.wait()
        return self.samples

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class VirtualCard:
    def __init__(self, folder, channels):
        self._folder = folder
        self._inputs = {"room": channels, "mic1": 1, "mic2": 1}
        self._server = None
        self._clients = []
        script = [
            f"load-module module-null-sink sink_name={name} channels={count} channel_map={channel_map(count)}"
            " rate=48000 format=s16le norewinds=1"  # With rewinds a new stream can start seconds late.
            for name, count in {**self._inputs, "speaker": 2}.items()
        ]
        script += ["set-default-source room.monitor", "set-default-sink speaker"]
        script += [f"load-module module-native-protocol-unix socket={folder}/s auth-anonymous=1 auth-cookie-enabled=0"]
        (folder / "script").write_text("\n".join(script) + "\n")
        (folder / "client").write_text(f"autospawn = no\nenable-shm = no\ncookie-file = {folder}/cookie\n")
        (folder / "daemon").write_text("exit-idle-time = -1\nuse-pid-file = no\nenable-shm = no\n")
        self.list_inputs("mic1", "mic2")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PULSE_")} | {
            "PULSE_SERVER": f"unix:{folder}/s",
            "PULSE_CLIENTCONFIG": str(folder / "client"),
            "ALSA_CONFIG_PATH": str(folder / "alsa"),  # hides the machine's real cards
        }

    def list_inputs(self, *names):
        """Which mono inputs PortAudio finds when it next looks, in the order of their indexes."""
        lines = [f"pcm.{name} {{ type asym capture.pcm {{ type pulse device {name}.monitor }} }}" for name in names]
        (self._folder / "alsa.new").write_text("\n".join([*lines, "pcm.default { type pulse }", ""]))
        (self._folder / "alsa.new").replace(self._folder / "alsa")

    def play(self, sound, into="room", wait=True):
        """Feed an input with samples at 16 kHz or a file, channel for channel. Missing channels are silent."""
        rate = RATE
        if isinstance(sound, str | Path):
            sound, rate = soundfile.read(sound, dtype="float32")
        channels = self._inputs[into]
        sound = np.asarray(sound, np.float32).reshape(len(sound), -1)
        with tempfile.TemporaryFile() as file:
            file.write(np.pad(sound, ((0, 0), (0, channels - sound.shape[1]))).tobytes())
            file.seek(0)
            layout = [f"--rate={rate}", f"--channels={channels}", f"--channel-map={channel_map(channels)}"]
            player = self._client("--playback", f"--device={into}", *layout, stdin=file)
        if wait:
            player.wait()
        return player

    def record_speaker(self):
        path = self._folder / f"speaker{len(self._clients)}"
        with path.open("wb") as file:
            options = ["--device=speaker.monitor", f"--rate={RATE}", "--channels=1", "--latency-msec=30"]
            recording = Recording(self._client("--record", *options, stdout=file), path)
        self._until(lambda: len(recording.samples))
        return recording

    def echo(self, into, delay=0.05):
        """Let an input hear the loudspeaker."""
        self._pactl(
            "load-module", "module-loopback", "source=speaker.monitor", f"sink={into}",
            f"latency_msec={round(1000 * delay)}", "adjust_time=0",
        )  # fmt: skip

    def freeze(self):
        """The card's driver hangs, until it is unplugged."""
        self._server.send_signal(signal.SIGSTOP)

    def unplug(self):
        """Every input and the loudspeaker go away."""
        for process in [*self._clients, self._server]:
            if process:
                process.kill()
                process.wait()
        (self._folder / "s").unlink(missing_ok=True)

    def replug(self):
        folder = str(self._folder)
        private = {"HOME": folder, "PULSE_RUNTIME_PATH": folder, "PULSE_STATE_PATH": folder}
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "-F", f"{folder}/script", "--realtime=no", "--high-priority=no"],
            env=self.env | private | {"PULSE_CONFIG": f"{folder}/daemon"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._until(lambda: self._pactl("info"))

    def _client(self, *options, **streams):
        command = ["pacat", "--raw", "--format=float32le", *options]
        self._clients.append(subprocess.Popen(command, env=self.env, stderr=subprocess.DEVNULL, **streams))
        return self._clients[-1]

    def _pactl(self, *words):
        return subprocess.run(["pactl", *words], env=self.env, capture_output=True).returncode == 0

    def _until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert self._server.poll() is None and time.monotonic() < deadline, "PulseAudio does not answer"
            time.sleep(0.03)


@contextmanager
def virtual_card(channels):
    if not (shutil.which("pulseaudio") and shutil.which("pacat") and find_library("portaudio")):
        missing(f"the virtual sound card needs the packages {PACKAGES}")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # A socket's path must be short.
        card = VirtualCard(Path(folder), channels)
        try:
            card.replug()
            yield card
        finally:
            card.unplug()
