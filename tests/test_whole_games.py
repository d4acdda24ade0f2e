"""Games on the virtual sound card: voices go in through PortAudio, and the host's comes out. All are synthetic."""

import os
import signal
import time
from contextlib import contextmanager

import numpy as np
import pytest

from tests.rigs.card import virtual_card
from tests.rigs.command import ANSWERS, running, small_deck
from tests.rigs.needs import IN_REAL_TIME
from tests.rigs.room import VOICES, speech
from voice_blurt.hearing.block import RATE

pytestmark = IN_REAL_TIME

BLEED = 0.15
MOST_DEFINITIONS = 40


class Party:
    def __init__(self, card, game, seats):
        self.card, self.game, self._seats = card, game, seats

    def say(self, *turns):
        """Each is a seat, its words, and when they begin. Every microphone hears every voice."""
        mix = np.zeros((10 * RATE, self._seats), np.float32)
        for seat, words, at in turns:
            voice, start = 0.4 * speech(words, VOICES[seat - 1]), round((at + 0.2) * RATE)
            gains = [1 if channel == seat - 1 else BLEED for channel in range(self._seats)]
            mix[start : start + len(voice)] += np.outer(voice, gains)
        self.card.play(mix[: np.flatnonzero(mix[:, 0])[-1] + RATE // 5])

    def play_to_the_end(self, favourite):
        """The favourite has every word that they may blurt, and takes every six in two words."""
        while (event := self.game.until("definition", "bidding", "challenge", "game_over"))["event"] != "game_over":
            assert len(self.game.told("definition")) < MOST_DEFINITIONS
            if event["event"] == "definition":
                seat = favourite if favourite in event["players"] else event["players"][0]
                self.say((seat, ANSWERS[event["text"]], 0))
            elif event["event"] == "bidding":
                self.say((favourite, "seven", 0.5))
            else:
                self.say((event["player"], "pass", 0.5))
        return event


@pytest.fixture
def party(vosk_model, tmp_path):
    @contextmanager
    def gathered(seats, command, *words):
        deck = [] if command == "bleff" else ["--deck", small_deck(tmp_path)]
        with virtual_card(seats) as card, running(command, "--no-sound-check", *deck, *words, env=card.env) as game:
            yield Party(card, game, seats)

    return gathered


def test_a_whole_game_of_blurt(party):
    with party(3, "play", "--players=Ann,Bo,Cy", "--board=short", "--seed=2") as table:
        with table.card.record_speaker() as speaker:
            assert table.play_to_the_end(favourite=2)["winner"] == 2
        assert table.game.told("board")[-1]["squares"] == [0, 24, 0]
        assert np.sum(np.abs(speaker.samples) > 0.02) > 3 * RATE


def test_a_solo_run(party):
    with party(1, "solo", "--seconds=4") as table:
        table.play_to_the_end(favourite=1)
        assert table.game.told("board")[-1]["squares"][0] >= 2


def test_a_team_game(party):
    with party(4, "play", "--players=Ann,Bo,Cy,Di", "--teams=Ann+Cy,Bo+Di", "--head-start=Bo=32", "--seed=2") as table:
        assert table.play_to_the_end(favourite=4)["seats"] == [2, 4]


def test_a_junior_game(party):
    with party(6, "play", "--junior", "--players=Ann,Bo,Cy,Di,Ed,Flo", "--head-start=Flo=16", "--seed=2") as table:
        assert table.play_to_the_end(favourite=6)["winner"] == 6


def test_a_game_with_both_twists(party):
    twists = ("--no-second-chances", "--blurt-that-word", "--head-start=Ann=30", "--seed=22")
    with party(2, "play", "--players=Ann,Bo", *twists) as table:
        table.game.until("bidding")
        table.say((1, "seven", 0.5))
        definition = table.game.until("definition")
        assert (definition["players"], definition["words"]) == ([1], 7)
        table.say((1, ANSWERS[definition["text"]], 0))
        assert table.game.until("board")["squares"] == [36, 0]
        definition = table.game.until("definition")
        table.say((2, "telephone", 0), (1, ANSWERS[definition["text"]], 1.5))
        assert table.game.until("silenced")["players"] == [2]
        assert table.play_to_the_end(favourite=1)["winner"] == 1


def test_a_round_of_bleff_by_voice_with_overlapping_definitions(party, tmp_path):
    (tmp_path / "words.csv").write_text("word,meaning\naglet,the tip of a shoelace\n")
    with party(
        2, "bleff", "--players=Ann,Bo", "--deck", str(tmp_path / "words.csv"), "--rate=260", "--seed=1"
    ) as table:
        table.game.until("word")
        for _ in range(2):  # the second time is for anybody who was asked again
            table.say((1, "it means a small yellow bird", 0.5), (2, "it means a place to keep money", 0.8))
            time.sleep(1.5)
        choices = table.game.until("choices")["definitions"]
        ends = ("yellow bird", "keep money")
        (bird,), (money,) = ([n for n, text in enumerate(choices, 1) if text.endswith(end)] for end in ends)
        assert bird != money
        for number in (choices.index("the tip of a shoelace") + 1, bird):
            table.say((table.game.until("vote")["player"], str(number), 0.5))
        assert table.game.until("board")["squares"] == [3, 0]


def test_an_unplugged_card_is_waited_for_and_the_definition_replaced(party):
    with party(2, "play", "--players=Ann,Bo") as table:
        first = table.game.until("definition")
        table.card.unplug()
        table.game.until("paused")
        assert table.game.told("problem")
        table.card.replug()
        table.game.until("replaced")
        second = table.game.until("definition")
        assert second["text"] != first["text"] and not table.game.told("ruling")
        table.say((2, ANSWERS[second["text"]], 0.5))
        assert table.game.until("ruling")["winners"] == [2]


def test_a_stall_replaces_the_definition_and_ctrl_c_leaves_no_process_behind(party):
    with party(2, "play", "--players=Ann,Bo") as table:
        process, first = table.game.process, table.game.until("definition")
        process.send_signal(signal.SIGSTOP)
        time.sleep(2)
        process.send_signal(signal.SIGCONT)
        assert table.game.until("replaced", "ruling")["event"] == "replaced" and table.game.told("problem")
        assert table.game.until("definition")["text"] != first["text"]
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130 and "Traceback" not in table.game.errors
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)
