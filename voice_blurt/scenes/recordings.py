"""Reads sound files a little at a time, brought to the room's rate, and writes them."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE, Block, Samples
from voice_blurt.scenes import decoders
from voice_blurt.scenes.formats import Format, Unreadable
from voice_blurt.scenes.sound_files import Damaged, SoundFile, opened
from voice_blurt.text import plain

MAX_CHANNELS = 32
MAX_HOURS = 12
MIN_RATE, MAX_RATE = 4_000, 384_000  # samples a second
MAX_SAMPLE = 100_000  # Full scale is 1, though some programs write floats that run to 32768.
BLOCK_SECONDS = 0.02
BLOCKS_PER_READ = 25

# libsndfile reads what is left of a cut WAV or AIFF, and says so only in its log.
WRONG_SIZE = re.compile(r"^ *(?:RIFF|Riff size|FORM|data|SSND) *: (\d+) \(should be (\d+)\)", re.MULTILINE)
SLOPPY_BYTES = 64  # Some programs count the header in.
UNKNOWN_SIZE = 0x7F000000  # Those that write to a pipe state this much or more.
UNKNOWN_LENGTH = 2**63 - 1
MP3_SLACK = 2 * 1152  # samples: encoders differ on which frames they count


@dataclass(frozen=True)
class Recording:
    """A sound file that has been checked, and is read only when its sound is asked for."""

    path: Path
    changed: tuple[int, int]  # its time and size, so that what was learnt from the file is not kept once it changes
    channels: int
    rate: int
    frames: int
    by_decoder: bool = False

    @property
    def seconds(self) -> float:
        return self.frames / self.rate

    def chunks(self) -> Iterator[tuple[Samples, float]]:
        """The sound as a sound card would deliver it, each chunk with how many seconds of the file it has taken."""
        step = round(BLOCK_SECONDS * self.rate)
        resampler = None if self.rate == RATE else soxr.ResampleStream(self.rate, RATE, self.channels)
        taken = 0
        with _named(self.path), opened(self.path, self.by_decoder) as file:
            while taken < self.frames:
                batch = file.take(min(step * BLOCKS_PER_READ, self.frames - taken))
                if not len(batch):
                    raise _mistake(self.path, f"it is cut short after {taken / self.rate:.1f} s")
                if not np.abs(batch).max() < MAX_SAMPLE:
                    raise _mistake(self.path, f"it holds NaN or impossible samples near {taken / self.rate:.1f} s")
                for start in range(0, len(batch), step):
                    chunk = batch[start : start + step]
                    taken += len(chunk)
                    if resampler:
                        chunk = resampler.resample_chunk(chunk, last=taken == self.frames)
                    yield chunk, taken / self.rate

    def whole(self) -> Samples:
        return np.concatenate([chunk for chunk, _ in self.chunks()])


def open_recording(path: Path) -> Recording:
    """Checks all that can be checked without reading the whole file."""
    return _inspect(path, stamp(path))


def stamp(path: Path) -> tuple[int, int]:
    """When a file was changed, and its size. It must be a real file with something in it."""
    try:
        status = path.stat()
    except (FileNotFoundError, ValueError):
        raise _mistake(path, "there is no such file") from None
    except OSError as error:
        raise _mistake(path, f"it cannot be read ({error.strerror})") from None
    if not path.is_file():  # Reading a pipe or a device might never end.
        raise _mistake(path, "it is not a file")
    if not status.st_size:
        raise _mistake(path, "it is empty")
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=64)  # Many scenes share one sound check.
def _inspect(path: Path, changed: tuple[int, int]) -> Recording:
    with _named(path):
        try:
            with opened(path) as file:
                return _checked(path, changed, file)
        except Damaged as damage:
            if damage.kind is not Format.OGG:
                raise
        with opened(path, by_decoder=True) as file:  # libsndfile is stricter about an Ogg than some messengers are.
            return _checked(path, changed, file)


def _checked(path: Path, changed: tuple[int, int], file: SoundFile) -> Recording:
    if file.channels > MAX_CHANNELS:
        raise Unreadable(f"it has {file.channels} channels, and the limit is {MAX_CHANNELS}")
    if not MIN_RATE <= file.samplerate <= MAX_RATE:
        raise Unreadable(f"its rate is {file.samplerate:,} Hz, and the limits are {MIN_RATE:,} and {MAX_RATE:,}")
    for stated, real in WRONG_SIZE.findall(file.extra_info):
        if int(real) + SLOPPY_BYTES < int(stated) < UNKNOWN_SIZE:
            raise Unreadable(f"it is cut short: {int(stated) - int(real):,} bytes are missing")
    found = Recording(path, changed, file.channels, file.samplerate, _length(file), file.decoded)
    if file.decoded and found.seconds > decoders.MAX_MINUTES * 60:
        raise Unreadable(
            f"it is longer than {decoders.MAX_MINUTES} minutes, the limit for its kind. Convert it to FLAC"
        )
    if found.seconds > MAX_HOURS * 3600:
        raise Unreadable(f"it is longer than {MAX_HOURS} hours, which is the limit")
    if not found.frames:
        raise Unreadable("it is empty: it holds no sound")
    return found


def _length(file: SoundFile) -> int:
    """In frames. A cut is looked for now, as a ruling might never get to it."""
    stated: int = file.frames
    if stated == UNKNOWN_LENGTH or not file.states_length:  # as for a FLAC that was written to a pipe
        return _counted(file)
    if not 0 < stated <= MAX_HOURS * 3600 * file.samplerate:
        return stated
    if file.kind is Format.LOSSLESS or file.decoded:
        file.seek(stated - 1)
        if not len(file.take(1)):
            raise Unreadable("it is cut short")
        return stated
    if (frames := _counted(file)) + MP3_SLACK < stated:
        raise Damaged("it is cut short or damaged", file.kind)
    return frames


def _counted(file: SoundFile) -> int:
    frames = 0
    while frames <= MAX_HOURS * 3600 * file.samplerate and (more := len(file.take(2**16))):
        frames += more
    return frames


@contextmanager
def _named(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as cause:
        raise _mistake(path, str(cause)) from None


def _mistake(path: Path, cause: str) -> Mistake:
    return Mistake(plain(f"{path}: {cause}"))


def blocks(audio: Recording, host: Recording | None) -> Iterator[tuple[Block, float]]:
    """The recording as the room, each block with how many seconds of the recording it has taken."""
    longest = round(BLOCK_SECONDS * RATE)
    sending = (chunk.mean(axis=1) for chunk, _ in host.chunks()) if host else iter(())
    silence = np.zeros(longest, np.float32)
    start, sent = 0, silence[:0]
    for chunk, taken in audio.chunks():
        for first in range(0, len(chunk), longest):
            samples = chunk[first : first + longest]
            while len(sent) < len(samples):
                sent = np.concatenate([sent, next(sending, silence)])
            yield Block(start, samples, sent[: len(samples)]), taken
            start, sent = start + len(samples), sent[len(samples) :]


def write_recording(stem: Path, sound: Samples) -> Path:
    """As FLAC, or as WAV where there are more channels than FLAC holds."""
    kind = "flac" if sound.ndim == 1 or sound.shape[1] <= 8 else "wav"
    path = stem.with_name(f"{stem.name}.{kind}")
    encoded = io.BytesIO()  # libsndfile does not say why a disk refuses it
    soundfile.write(encoded, np.clip(sound, -1, 1), RATE, "PCM_24", format=kind)
    path.write_bytes(encoded.getbuffer())
    return path
