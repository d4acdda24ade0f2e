"""Opens a sound file of any format for reading straight through."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from voice_blurt.hearing.block import Samples
from voice_blurt.scenes import mp3
from voice_blurt.scenes.decoders import decode
from voice_blurt.scenes.formats import BUILT_IN, UNKNOWN, Format, Unreadable, format_of, ogg_is_cut, ogg_orders

DAMAGED = "it is cut short or damaged"


class Damaged(Unreadable):
    """libsndfile gave up on a file of this format."""

    def __init__(self, cause: str, kind: Format) -> None:
        super().__init__(cause)
        self.kind = kind


class SoundFile(soundfile.SoundFile):  # type: ignore[misc]
    """A sound file that is read straight through."""

    kind = Format.LOSSLESS
    decoded = False  # it is what a decoder made of the file
    states_length = True  # or else `frames` means nothing
    order: tuple[int, ...] = ()  # of the channels, where that is not WAV's

    def seekable(self) -> bool:
        """Or soundfile seeks after every read, which is slow in a FLAC, and fails at the end of some."""
        return False

    def take(self, frames: int) -> Samples:
        with _unheard() if self.kind is Format.MP3 else nullcontext():
            sound = self.read(frames, dtype="float32", always_2d=True)
        return np.ascontiguousarray(sound[:, self.order] if self.order else sound)


@contextmanager
def opened(path: Path, by_decoder: bool = False) -> Iterator[SoundFile]:
    """Any copy that has to be made of it is gone afterwards."""
    kind, cause = Format.LOSSLESS, UNKNOWN
    try:
        with ExitStack() as stack:
            raw: BinaryIO = stack.enter_context(path.open("rb", buffering=0))
            kind, states_length = format_of(raw), True
            if kind is Format.OGG and ogg_is_cut(raw):
                raise Unreadable("it is cut short")
            if decoded := by_decoder or kind not in BUILT_IN:
                wav = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="voice-blurt-")), "decoded.wav")
                decode(path, kind, wav)
                raw = stack.enter_context(wav.open("rb", buffering=0))
            elif kind is Format.MP3 and not (states_length := mp3.states_length(start := raw.read(mp3.TWO_FRAMES))):
                copy = stack.enter_context(tempfile.TemporaryFile())
                copy.write(mp3.header_for(start, path.stat().st_size) + start)
                shutil.copyfileobj(raw, copy)
                copy.flush()
                raw = copy
            orders = ogg_orders(raw) if kind is Format.OGG and not decoded else {}
            os.lseek(raw.fileno(), 0, os.SEEK_SET)
            with _unheard() if kind is Format.MP3 else nullcontext():
                # By descriptor, so that what the file holds decides how it is read, and not its name.
                file = stack.enter_context(SoundFile(raw.fileno(), closefd=False))
            file.kind, file.decoded, file.states_length = kind, decoded, states_length
            file.order, cause = orders.get(file.channels, ()), DAMAGED
            yield file
    except soundfile.SoundFileError:
        raise Damaged(cause, kind) from None
    except OSError as error:
        raise Unreadable(f"it cannot be read ({error.strerror})") from None


@contextmanager
def _unheard() -> Iterator[None]:
    """The MP3 decoder prints complaints of its own, even of files that it reads well."""
    sys.stderr.flush()
    before = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(before, 2)
        os.close(before)
