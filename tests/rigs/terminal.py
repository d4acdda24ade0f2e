"""Runs a program in a terminal of the tests' own, and reads its screen as a player would."""

import os
import select
import subprocess
import time
from contextlib import contextmanager

import pyte
import pytest

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
fcntl = pytest.importorskip("fcntl")


class Window:
    def __init__(self):
        self.ours, self.theirs = os.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(80, 24)

    def resize(self, width, height):
        self.screen.resize(height, width)
        termios.tcsetwinsize(self.ours, (height, width))

    def type(self, keys):
        os.write(self.ours, keys.encode())

    def mode(self):
        return termios.tcgetattr(self.theirs)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while True:
            done = condition()
            if select.select([self.ours], [], [], 0 if done else 0.05)[0]:
                self.output += (chunk := os.read(self.ours, 1 << 16))
                self.stream.feed(chunk)
            elif done:
                return
            assert time.monotonic() < deadline, f"still waiting, with this on the screen:\n{self.text}"

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        return self.process.returncode


@contextmanager
def in_terminal(command, stdin=None, **environment):
    window = Window()
    window.mode_before = window.mode()
    unwanted = ("COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR", "COLORTERM", "LC_ALL")
    inherited = {name: value for name, value in os.environ.items() if name not in unwanted}
    window.process = subprocess.Popen(
        command,
        stdin=window.theirs if stdin is None else stdin,
        stdout=window.theirs,
        stderr=window.theirs,
        env={**inherited, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **environment},
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),  # so that Ctrl-C is a signal
    )
    try:
        yield window
    finally:
        window.process.kill()
        window.process.wait()
        os.close(window.ours)
        os.close(window.theirs)
