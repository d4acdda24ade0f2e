"""Loads PortAudio late, and keeps it from writing over the screen."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from voice_blurt.errors import Mistake

_hushing = threading.RLock()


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
            mend = "Install it again: pip install --force-reinstall sounddevice"
        raise NoMicrophone(f"PortAudio, the sound library, does not load ({error}). {mend}") from error
    return sounddevice


@contextmanager
def hushed() -> Iterator[None]:
    """ALSA and PortAudio print several lines on standard error for each device that does not open."""
    with _hushing:
        stderr, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
        try:
            os.dup2(nowhere, 2)
            yield
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
            os.close(nowhere)
