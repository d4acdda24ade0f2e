"""What an evening saves, and what it says when it ends."""

import json
import re
import shlex
import socket
import sys
from urllib.parse import urlsplit

import pytest

from tests.rigs.command import ANSWERS, PATIENCE, running, small_deck
from tests.rigs.practice import RIGHT, kept_scores, practise
from voice_blurt.storage.journal import last_unfinished

TYPED = ("--typed", "--quiet")
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")


def quit_from(game):
    game.type("quit")
    assert game.process.wait(PATIENCE) == 0
    return game.errors


def limit_files(game, size):
    import resource

    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_the_command_that_a_quit_prints_brings_back_the_screen():
    with running("play", "--players=Ann,Bo", "--web", "--port=0", "--strictness=kind", *TYPED) as game:
        first = game.until("web")
        game.until("definition")
        words = shlex.split(re.search(r" (resume .*)", quit_from(game))[1])
    assert {"--web", "--typed", "--quiet", "kind", str(urlsplit(first["screen"]).port)} < {*words}
    with running(*words) as game:
        assert game.until("web") == first


def test_phones_keep_their_address_when_the_screen_is_given_its_port_again():
    phones = ("--phones", "--bind=127.0.0.1", *TYPED)
    with running("start", "--port=0", *phones) as game:
        first = game.until("web")
        quit_from(game)
    with running("start", f"--port={urlsplit(first['screen']).port}", *phones) as game:
        assert game.until("web") == first


def test_the_guided_start_brings_a_game_back_as_it_last_was(home):
    with running("play", "--players=Ann,Bo", "--strictness=strict", *TYPED) as game:
        game.until("definition")
    with running("resume", "--web", "--port=0", *TYPED) as game:
        screen = game.until("web")["screen"]
        game.until("definition")
        quit_from(game)
    with running("start") as game:
        game.type("resume")
        assert game.until("web")["screen"] == screen
        game.until("definition")
        socket.create_connection(("127.0.0.1", urlsplit(screen).port)).close()
    journal = last_unfinished(home, pytest.fail)
    journal.close()
    assert journal.setup["strictness"] == "strict"


@LINUX
@pytest.mark.parametrize("room_again", [True, False])
def test_a_score_that_the_disk_refused_is_saved_later_or_said_to_be_lost(home, tmp_path, room_again):
    practise(home, *[RIGHT] * 8, name="Bo")  # so that the limit leaves room for standard error
    with running("solo", "--seconds=3", "--deck", small_deck(tmp_path), *TYPED) as game:
        text = game.until("definition")["text"]
        limit_files(game, (home / "scores.jsonl").stat().st_size + 9)
        game.type(f"1 {ANSWERS[text]}")
        game.until("game_over")
        if room_again:
            limit_files(game, -1)
        errors = quit_from(game)
    assert game.told("problem") and ("could not be saved" in errors) != room_again
    assert len(kept_scores(home, "You", 3, deck="deck.csv")) == room_again


@LINUX
def test_a_move_that_the_disk_refused_is_saved_before_the_next_one(home, tmp_path):
    with running("play", "--players=Ann,Bo", "--seconds=600", "--deck", small_deck(tmp_path), *TYPED) as game:
        text = game.until("definition")["text"]
        (path,) = home.glob("games/*.jsonl")
        limit_files(game, path.stat().st_size + 9)
        game.type(f"2 {ANSWERS[text]}")
        game.until("definition")
        limit_files(game, -1)
        while b"Ruled" not in path.read_bytes():  # Each reading takes a moment, and makes no move.
            game.type("pause", "carry on")
            game.until("definition")
    events = [json.loads(line).get("event") for line in path.read_bytes().splitlines()]
    assert events[:3] == [None, "Rolled", "Ruled"]
