"""A small simulated room with eSpeak voices. It proves plumbing; only real voices prove accuracy.

room = Room("close", seats=3)
take = room.record(2.5, Say(2, "house", at=1.0), host=speech("A place to live"))
listener = Listener(recogniser, learn(room.sound_check()))
heard = [each for block in take.blocks() for each in listener.hear(block)]
"""

import io
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache

import numpy as np
import soundfile
import soxr

from tests.rigs.needs import missing
from voice_blurt.hearing.block import RATE, Block
from voice_blurt.hearing.seating import SoundCheck

VOICES = ("en-us+m3", "en-us+f2", "en-us+m2", "en-us+f4", "en-us+m7", "en-us+f3")
SOUND_SPEED = 343
FINE = 8  # delays are placed this much finer than a sample
LEVEL = 0.01  # of an ordinary blurt, a metre away


@cache
def speech(text, voice="en-us", rate=150):
    """`text` with no silence around it."""
    if not shutil.which("espeak-ng"):
        missing("eSpeak NG is not installed")
    command = ["espeak-ng", "-v", voice, "-s", str(rate), "--stdout", text]
    sound, its_rate = soundfile.read(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    sound = soxr.resample(sound, its_rate, RATE)
    loud = np.flatnonzero(np.abs(sound) > 0.01 * np.abs(sound).max())
    return (0.8 * sound[loud[0] : loud[-1] + 1]).astype(np.float32)


@dataclass(frozen=True)
class Say:
    seat: int
    what: str | np.ndarray  # words for that seat's own voice, or any sound
    at: float
    decibels: float = 0
    moved: tuple[float, float, float] = (0, 0, 0)  # metres from where the sound check found that mouth


@dataclass(frozen=True)
class Take:
    audio: np.ndarray  # (length, channels)
    host: np.ndarray

    def blocks(self, size=320, start=0):
        for at in range(0, len(self.audio), size):
            yield Block(start + at, self.audio[at : at + size], self.host[at : at + size])


class Room:
    """`layout` is "close" (a microphone each), "array" (four capsules), "stereo" or "mono". Move things at will."""

    def __init__(self, layout="close", seats=3, seed=0, ring=0.35):
        self._rng = np.random.default_rng(seed)
        self._seed = seed
        self.ring = ring  # seconds for a sound to fall by 60 dB
        angles = 2 * np.pi * np.arange(seats) / seats + 0.2
        self.mouths = _around(angles, 1.0, 1.2)
        self.microphones = {
            "close": _around(angles, 0.85, 1.12),
            "array": _around(np.pi / 2 * np.arange(4), 0.032, 0.8),
            "stereo": _around(np.array([0, np.pi]), 0.05, 0.8),
            "mono": _around(np.zeros(1), 0, 0.8),
        }[layout]
        spread, boost = (4, 0) if layout == "close" else (0.5, 12)
        self.gains = 10 ** ((boost + self._rng.uniform(-spread, spread, len(self.microphones))) / 20)
        self.loudspeaker = np.array([2.2, 0.7, 1.0])
        self.host_delay = 0.08
        self.host_decibels = 3
        self.noise = 10 ** (-68 / 20)

    def record(self, seconds, *says, host=None, host_at=0.0):
        mix = np.zeros((round(seconds * RATE), len(self.microphones)))
        for say in says:
            sound = speech(say.what, VOICES[(say.seat - 1) % len(VOICES)]) if isinstance(say.what, str) else say.what
            self.add(mix, self.mouths[say.seat - 1] + say.moved, sound, say.at, say.decibels)
        sent = np.zeros(len(mix), np.float32)
        if host is not None:
            start = round(host_at * RATE)
            sent[start : start + len(host)] = host[: len(sent) - start]
            self.add(mix, self.loudspeaker, np.tanh(host), host_at + self.host_delay, self.host_decibels)
        mix += self._rng.normal(0, self.noise, mix.shape)
        return Take(np.clip(mix * self.gains, -1, 1).astype(np.float32), sent)

    def sound_check(self, loudspeaker=True, **more):
        seats = range(1, len(self.mouths) + 1)
        players = tuple(self.record(2.6, Say(seat, "yellow fish and chips", 0.4)).audio for seat in seats)
        host = loudspeaker and self.record(4.5, host=speech("Quiet please, just for a moment, while I check the room."))
        return SoundCheck(players, (host.audio, host.host) if host else None, **more)

    def add(self, mix, position, sound, at, decibels=0):
        """Add a sound that is made at `position` to what the microphones hear."""
        responses = self._responses(position)
        size = 1 << (len(sound) + responses.shape[1]).bit_length()
        sound = sound / np.sqrt(np.mean(np.square(sound))) * LEVEL * 10 ** (decibels / 20)
        start = round(at * RATE)
        heard = np.fft.irfft(np.fft.rfft(responses, size) * np.fft.rfft(sound, size)).T[: len(mix) - start]
        mix[start : start + len(heard)] += heard

    def _responses(self, position):
        """The straight path, then plane waves from all around, which differ for each position."""
        rng = np.random.default_rng([self._seed, *np.round(1000 * (position + 10)).astype(int)])
        length, count = round((self.ring + 0.05) * RATE), 1500
        ways = rng.normal(size=(count, 3))
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
        times = rng.uniform(0, self.ring, count)
        sizes = rng.normal(size=count) * 10 ** (-3 * times / self.ring)
        sizes *= np.sqrt(3 * self.ring / np.sum(sizes**2))  # a living room: as loud as the straight path at 1 m
        fine = np.zeros((len(self.microphones), length * FINE))
        for row, microphone in zip(fine, self.microphones, strict=True):
            distance = np.linalg.norm(position - microphone)
            row[round((0.002 + distance / SOUND_SPEED) * RATE * FINE)] = 1 / distance
            delays = 0.016 + times + ways @ (microphone - (0, 0, 1)) / SOUND_SPEED
            np.add.at(row, np.round(delays * RATE * FINE).astype(int), sizes)
        return np.fft.irfft(np.fft.rfft(fine)[:, : length // 2 + 1], length)


def _around(angles, radius, height):
    return np.stack([radius * np.cos(angles), radius * np.sin(angles), np.full(len(angles), height)], axis=1)
