"""Standard input and output through pipes. These faults are Windows' own: scripts/wine.py runs the tests there."""

import os
import subprocess
import sys
import threading

import pytest

from tests.rigs.command import PATIENCE, VOICE_BLURT
from voice_blurt import streams

# Seeking is what a DLL's C library does to standard input as it loads.
LOADS_WHILE_READING = """
import contextlib, os, queue, time
from voice_blurt.screens.keyboard import read_typed_lines

read_typed_lines((inbox := queue.SimpleQueue()).put)
inbox.get()
time.sleep(0.2)
with contextlib.suppress(OSError):
    os.lseek(0, 0, os.SEEK_CUR)
import onnxruntime, vosk
print("loaded", flush=True)
print(inbox.get().text)
"""


@pytest.mark.parametrize(
    ("ansi", "oem", "line"), [("cp1252", "cp437", "José"), ("cp1252", "cp850", "2 Zoë"), ("cp1251", "cp866", "Саша")]
)
def test_a_line_is_read_in_utf8_or_in_either_of_windows_code_pages(monkeypatch, ansi, oem, line):
    monkeypatch.setattr(streams, "_other_encodings", lambda: (ansi, oem))
    assert [streams.decode_line(line.encode(encoding)) for encoding in ("utf-8", ansi, oem)] == [line] * 3


def test_any_name_survives_both_pipes():
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONIOENCODING", "PYTHONUTF8")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment}
    with subprocess.Popen([*VOICE_BLURT, "start", "--typed", "--quiet"], **pipes) as game:
        game.stdin.write("1\nJosé, 小明\nn\n".encode())
        game.stdin.close()  # so the game ends by itself, after some unanswered turns
        shown = any("José 0, 小明 0" in line.decode() for line in game.stdout)
        game.kill()
    assert shown


def test_libraries_load_while_input_is_awaited():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", LOADS_WHILE_READING], **pipes) as game:
        watchdog = threading.Timer(PATIENCE, game.kill)
        watchdog.start()
        game.stdin.write(b"first\n")
        loaded = game.stdout.readline()
        watchdog.cancel()
        assert loaded.strip() == b"loaded"
        assert game.communicate(b"second\n", PATIENCE)[0].strip() == b"second"
