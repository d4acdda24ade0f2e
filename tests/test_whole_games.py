"""Whole games, from the command line to the last ruling. The voices are synthetic: this proves the plumbing."""

import os
import signal
import sys
import time
from contextlib import contextmanager
from functools import partial
from itertools import cycle

import numpy as np
import pytest

from tests.rigs.card import virtual_card
from tests.rigs.command import ANSWERS, PATIENCE, running, small_deck
from tests.rigs.players import Players
from tests.rigs.room import VOICES, speech
from tests.rigs.simulation import simulated, simulated_card
from voice_blurt.hearing.block import RATE

AT_ONCE = ("--no-sound-check", "--quiet")
SIX_FIRST = "--seed=22"
TRUTH = "the tip of a shoelace"

# On the room's clock


@pytest.fixture
def party(vosk_model, system_voice, tmp_path):
    @contextmanager
    def gathered(seats, command, *words):
        deck = [] if command == "bleff" else ["--deck", small_deck(tmp_path)]
        with simulated_card(default=seats) as card, simulated(card, command, "--events", *deck, *words) as game:
            yield Players(game, card.say)
        assert not game.told("problem") and not game.told("replaced")

    return gathered


def test_a_whole_game_of_blurt_from_the_sound_check_on(party):
    """The microphones hear the host too. In each race one rival is first with a wrong word, and one is too late."""
    with party(3, "play", "--players=Ann,Bo,Cy", "--board=short", "--head-start=Ann=3,Bo=15,Cy=18", SIX_FIRST) as table:
        while (event := table.game.until("sound_check", "seated"))["event"] != "seated":
            table.say(event["player"], "the quick brown fox jumps over the lazy dog")
        assert event["setup"] == "a microphone each"

        def rivals(winner, definition):
            table.say(winner % 3 + 1, "telephone", 0.1)
            table.game.wait(1)
            table.say(next(seat for seat in definition["players"] if seat != winner), ANSWERS[definition["text"]], 0.8)

        kinds = table.play_blurt([1, 1, 2, 3], pawns=[[1], [2], [3]], length=24, beforehand=rivals)
    assert kinds[:2] == ["turn", "takeover"]  # The six puts Ann on her own colour.


def test_b24_turns_are_taken_by_voice_at_one_microphone_that_hears_the_hints_too(party):
    with party(1, "play", "--players=Ann,Bo", "--take-turns", "--seed=2") as table:
        game = table.game
        definition = game.until("definition")
        game.wait(4)
        assert table.insist(1, "give me a hint", "hint", "ruling")["event"] == "hint"
        game.wait(3)
        assert table.win(1, definition)
        assert game.until("definition")["players"] == [2]
        game.wait(5)
        table.say(1, "pass", 0.5)
        assert game.until("ruling", within=3)["winners"] == []
    assert not game.told("sound_check") and not game.told("claim")


def test_a_whole_game_at_one_microphone_with_every_word_claimed(party):
    """The microphone hears the host too. The colours come straight after the word, or over the host's question."""
    players = ("--players=Ann,Bo", "--head-start=Ann=14,Bo=14")
    with party(1, "play", "--junior", *players, "--seed=2", "--no-sound-check") as table:
        game, turns = table.game, cycle([(1, "red", 0.2), (2, "yellow", 1.2), (1, "red", 1.2), (2, "yellow", 0.2)])
        while (definition := game.until("definition", "game_over"))["event"] == "definition":
            (seat, colour, gap), answer = next(turns), ANSWERS[definition["text"]]
            table.say(1, answer, 1)
            table.say(1, colour, 1 + len(speech(answer, VOICES[0])) / RATE + gap)
            assert game.until("ruling")["winners"] == [seat]
    assert len(game.told("claim")) == len(game.told("ruling")) >= 4


def test_a_solo_run(party):
    with party(1, "solo", "--seconds=12", *AT_ONCE) as table:
        game, score = table.game, 0
        while (definition := game.until("definition", "game_over"))["event"] == "definition":
            table.say(1, answer := ANSWERS[definition["text"]])
            ruling = game.until("ruling")
            score += len(ruling["winners"])
            assert (ruling["answer"], game.until("board")["squares"]) == (answer, [score])
    *in_time, _ = game.told("ruling")  # The clock may cut the last one off.
    assert len(in_time) >= 3 and all(ruling["winners"] == [1] for ruling in in_time)


def test_b21_solo_answers_a_wrong_word_and_hears_the_word_in_its_review(party):
    """The microphone hears the host too, who says the word and must not be taken for the player."""
    with party(1, "solo", "--seconds=5", "--seed=1", "--no-sound-check") as table:
        game = table.game
        answer = ANSWERS[game.until("definition")["text"]]
        game.wait(2)
        assert table.insist(1, "telephone", "guess")["verdict"] == "wrong"
        assert ANSWERS[game.until("review")["text"]] == answer
        while game.until("said")["text"] != "Now you say it.":
            pass
        game.wait(1)
        assert table.insist(1, answer, "reviewed")["said"]
    assert len(game.told("guess")) == 1


def test_a_team_game(party):
    teams = ("--players=Ann,Bo,Cy,Di", "--teams=Ann+Cy,Bo+Di", "--head-start=Ann=31,Bo=25")
    with party(4, "play", *teams, SIX_FIRST, *AT_ONCE) as table:
        kinds = table.play_blurt([4, 3, 2, 1], pawns=[[1, 3], [2, 4]], length=40)
    assert kinds[:2] == ["turn", "showdown"]


def test_a_junior_game(party):
    players = ("--players=Ann,Bo,Cy,Di,Ed,Flo", "--head-start=Flo=23")
    with party(6, "play", "--junior", *players, "--seed=2", *AT_ONCE) as table:
        table.play_blurt(range(1, 7), pawns=[[seat] for seat in range(1, 7)], length=24, junior=True)
    assert [ruling["winners"] for ruling in table.game.told("ruling")] == [[1], [2], [3], [4], [5], [6]]


def test_a_game_with_both_twists(party):
    twists = ("--no-second-chances", "--blurt-that-word", "--head-start=Ann=21", SIX_FIRST)
    with party(2, "play", "--players=Ann,Bo", *twists, *AT_ONCE) as table:

        def wrong_word(_, definition):
            if 2 in definition["players"]:
                assert table.insist(2, "telephone", "silenced")["players"] == [2]

        kinds = table.play_blurt([1], pawns=[[1], [2]], length=40, beforehand=wrong_word)
    assert kinds[0] == "bid" and len(table.game.told("silenced")) == kinds.count("turn") > 0


@pytest.mark.parametrize("dictation", ["Vosk", "Whisper"])
def test_a_round_of_bleff_with_overlapping_definitions(party, dictation, tmp_path, monkeypatch, request):
    if dictation == "Whisper":
        monkeypatch.setenv("VOICE_BLURT_WHISPER", str(request.getfixturevalue("whisper_model")))
    else:
        monkeypatch.setitem(sys.modules, "faster_whisper", None)
    (tmp_path / "words.csv").write_text(f"word,meaning\naglet,{TRUTH}\n")
    bluffs = {1: "a small yellow bird", 2: "a place to keep money"}
    with party(2, "bleff", "--players=Ann,Bo", f"--deck={tmp_path / 'words.csv'}", "--seed=1", *AT_ONCE) as table:
        game = table.game
        game.until("word")
        for _ in range(3):  # The host may say "once more, please".
            for seat in bluffs.keys() - {ready["player"] for ready in game.told("ready")}:
                table.say(seat, f"it means {bluffs[seat]}", 0.3 * seat)
            if game.until("choices", within=8):
                break
        (choices,) = (event["definitions"] for event in game.told("choices"))
        (bird,), (money,) = ([n for n, text in enumerate(choices, 1) if end in text] for end in ("bird", "money"))
        assert bird != money
        assert game.until("vote")["player"] == 1
        assert table.insist(1, str(choices.index(TRUTH) + 1), "vote")["player"] == 2
        assert table.insist(2, str(bird), "reveal")["truth"] == TRUTH
        assert game.until("board")["squares"] == [3, 0]
    assert any("Vosk takes" in notice["message"] for notice in game.told("notice")) == (dictation == "Vosk")


# In real time, through PortAudio

BLEED = 0.15  # of each voice, on the other player's microphone


def say_into(card, seat, words, after):
    voice = np.pad(0.4 * speech(words, VOICES[seat - 1]), (round(after * RATE), RATE // 5))
    card.play(np.outer(voice, [1 if channel == seat else BLEED for channel in (1, 2)]))


@pytest.fixture
def live(vosk_model, tmp_path):
    """Ann and Bo on a virtual sound card. No Definition runs out, and a busy machine may make them repeat a lot."""
    words = ("--junior", "--players=Ann,Bo", "--head-start=Bo=16", "--seconds=600", "--seed=2", "--no-sound-check")
    with virtual_card(2) as card, running("play", "--deck", small_deck(tmp_path), *words, env=card.env) as game:
        yield card, Players(game, partial(say_into, card), times=20)


@pytest.mark.real_time
def test_a_whole_game_goes_in_and_comes_out_through_portaudio(live):
    card, table = live
    with card.record_speaker() as speaker:
        table.play_blurt([1, 2], pawns=[[1], [2]], length=24, junior=True)
    assert np.sum(np.abs(speaker.samples) > 0.02) > 2 * RATE


@pytest.mark.real_time
def test_a_game_outlasts_an_unplugged_card_and_a_stall_and_ctrl_c_leaves_no_process_behind(live):
    card, table = live
    game, process = table.game, table.game.process
    game.until("definition")
    card.unplug()
    game.until("paused")
    assert "unplugged" in game.told("problem")[-1]["message"]
    card.replug()
    game.until("resumed")
    table.win_one(2)

    game.until("definition")
    process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    process.send_signal(signal.SIGCONT)
    assert game.until("replaced", "ruling")["event"] == "replaced"
    table.win_one(1)
    assert len(game.told("ruling")) == 2 and len(game.told("replaced")) >= 2

    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(PATIENCE) == 130 and "Traceback" not in game.errors
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
