"""Loads PortAudio late, and keeps it from writing over the screen."""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any

from voice_blurt.errors import Mistake
from voice_blurt.invocation import pip_install

_lock = threading.RLock()


class NoMicrophone(Mistake):
    """There is nothing to listen with. The message gives the mend."""


def portaudio() -> Any:
    """The `sounddevice` module."""
    try:
        import sounddevice
    except Exception as error:  # OSError without the library, and its own error where it cannot start
        if sys.platform == "linux" and isinstance(error, OSError):
            mend = "Install it: sudo apt install libportaudio2 (Fedora: sudo dnf install portaudio)"
        else:
            mend = f"Install it again: {pip_install('--force-reinstall', 'sounddevice')}"
        raise NoMicrophone(f"PortAudio, the sound library, does not load ({error}). {mend}") from error
    _silence_alsa()
    return sounddevice


def restart() -> None:
    """Only then does PortAudio see what has been plugged in since. It closes every stream."""
    sounddevice = portaudio()
    with exclusively():
        for step in (sounddevice._terminate, sounddevice._initialize):
            with suppress(sounddevice.PortAudioError):
                step()


@cache
def _silence_alsa() -> None:
    """It would print a line for every underrun. Any harmless C function does as a handler, and needs no Python."""
    if sys.platform == "linux":
        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)


@contextmanager
def exclusively() -> Iterator[None]:
    """PortAudio is for one thread at a time. It also prints several lines for each device that does not open."""
    with _lock, ExitStack() as undo:
        if sys.__stderr__:
            stderr = os.dup(2)
            undo.callback(os.close, stderr)
            undo.callback(os.dup2, stderr, 2)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, 2)
            os.close(nowhere)
        yield
