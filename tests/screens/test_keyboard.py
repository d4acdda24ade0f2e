import os
import queue
import subprocess
import sys
import tracemalloc

import pytest

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.ports import EndOfInput, Typed
from voice_blurt.screens.keyboard import parse_typed, read_typed_lines


@pytest.mark.parametrize(
    ("line", "seat", "text"),
    [
        ("2 house", 2, "house"),
        ("  12:\tice   cream ", 12, "ice cream"),
        ("2 3", 2, "3"),
        ("3", ANYBODY, "3"),
        ("join Di", ANYBODY, "join Di"),
        ("101 dalmatians", ANYBODY, "101 dalmatians"),
        ("² house", ANYBODY, "² house"),
        ("\ufeff1 \x1b[2Jhouse", 1, "house"),
    ],
)
def test_a_line_is_a_seat_and_what_it_says(line, seat, text):
    assert parse_typed(line) == Typed(seat, text)


@pytest.fixture
def piped(monkeypatch):
    def send(chunks, expected):
        inbox = queue.SimpleQueue()
        reading, writing = os.pipe()
        with os.fdopen(reading) as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            read_typed_lines(inbox.put)
            with os.fdopen(writing, "wb") as pipe:
                pipe.writelines(chunks)
            return [inbox.get(timeout=60) for _ in range(expected)]

    return send


def test_any_line_ending_or_encoding_gets_through(piped):
    said = piped([b"1 a\r\n\n \n2 caf\xe9\r3 caf\xc3\xa9"], 4)
    guessed = b"caf\xe9".decode("ansi" if sys.platform == "win32" else "utf-8", "replace")
    assert said == [Typed(1, "a"), Typed(2, guessed), Typed(3, "café"), EndOfInput()]


def test_a_huge_line_is_cut_in_bounded_memory(piped):
    tracemalloc.start()
    try:
        said = piped([b"1 ", *[b"x" * 100_000] * 200, b"\n2 next\n"], 2)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
    assert said == [Typed(1, "x" * 998), Typed(2, "next")]


def test_a_game_can_end_while_input_is_still_open():
    program = (
        "import queue; from voice_blurt.screens.keyboard import *; read_typed_lines((q := queue.Queue()).put); q.get()"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        game.stdin.write(b"quit\n")
        game.stdin.flush()
        assert (game.wait(60), game.stderr.read()) == (0, b"")
