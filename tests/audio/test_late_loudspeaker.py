"""A television or AirPlay, by the room's clock: first the Lineup alone, and then whole evenings."""

import csv
from contextlib import contextmanager
from functools import partial

import numpy as np
import pytest

from tests.rigs import lineup
from tests.rigs.lineup import Device, Party
from tests.rigs.room import Room, Say, speech
from tests.rigs.simulation import simulated, simulated_card
from voice_blurt.audio.diagnosis import lag_in
from voice_blurt.hearing.block import RATE

babble = partial(lineup.babble, seed=9)  # With the rigs' own seed, their hiss would be its echo.
VOICE = np.pad(babble(9), (0, 2 * RATE))
DELAYS = [0.5, 1.2, 2.5]


def lag(blocks):
    return lag_in(*(np.concatenate([getattr(block, sound) for block in blocks]) for sound in ("host", "samples")))


@pytest.mark.parametrize("delay", DELAYS)
def test_phones_are_lined_up_through_a_late_loudspeaker(delay):
    phones = [Device(name, True, delay=late, jitter=0.2) for name, late in (("a", 0.01), ("b", 0.11), ("c", 0.06))]
    party = Party(phones, VOICE, speaker_delay=delay)
    assert party.read(delay + 0.7)[-1].delay == pytest.approx(delay, abs=0.15)
    party.read(3)
    assert np.ptp(party.clap()) < 0.005
    assert 0 < lag(party.read(4)) < 0.25


def test_a_delay_that_changes_is_followed_both_ways():
    party = Party([Device("laptop")], np.concatenate([np.pad(babble(6, seed=n), (3 * RATE, 0)) for n in range(1, 7)]))
    party.read(0.5)
    for delay in (0.07, 2.0, 1.6, 0.07, 0.7):
        party.read(2.4)
        party.speaker_delay = delay  # between two lines
        party.read(delay + 0.6)
        blocks = party.read(6 - delay)
        assert {block.delay for block in blocks} == {blocks[0].delay}
        assert blocks[0].delay + lag(blocks) == pytest.approx(delay + 0.035, abs=0.005)  # with the buffers


def test_a_host_that_repeats_itself_is_not_taken_for_a_late_one():
    party = Party([Device("laptop")], np.pad(babble(0.7), (0, RATE // 2)))
    assert not any(block.delay for block in party.read(12))


@pytest.mark.parametrize("headphones", [False, True])
def test_a_player_who_says_the_hosts_word_in_the_hosts_voice_is_no_echo(headphones):
    host = np.concatenate([babble(8), np.zeros(RATE, np.float32), speech("carry on"), np.zeros(5 * RATE, np.float32)])
    room = Room("mono")
    heard = room.record(
        len(host) / RATE, Say(1, speech("carry on", rate=160), 11), host=None if headphones else host
    ).audio
    party = Party([Device("laptop", sound=heard[:, 0])], host)
    assert not any(block.delay for block in party.read(13))


# Whole evenings. The host says each answer itself, and one wrong word silences a player.

CLUES = {
    "elephant": "Elephant. Yes, elephant, the grey giant with a trunk",
    "umbrella": "Umbrella. Carry on under an umbrella when it rains",
    "banana": "Banana. Pause. A banana is a long yellow fruit",
}


@pytest.fixture
def evening(vosk_model, tmp_path, monkeypatch):
    monkeypatch.setattr("voice_blurt.app.games.playable", lambda deck, can_hear: deck)  # which leaves out such clues
    with (tmp_path / "deck.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("answer", "definition"), *CLUES.items()])

    @contextmanager
    def begun(delay, *words, channels=2):
        options = ("--players=Ann,Bo", "--no-second-chances", "--seed=1", f"--deck={tmp_path / 'deck.csv'}", *words)
        with simulated_card(default=channels) as card:
            card.echo_delay = delay
            with simulated(card, "play", "--events", *options) as game:
                yield card, game
        assert not [event for name in ("silenced", "replaced") for event in game.told(name)]

    return begun


def unanswered(card, game):
    """Lets a Definition go by, and returns the seconds that it took."""
    game.until("definition")
    began = card.clock.now()
    assert game.until("ruling", "paused").get("winners") == []
    return card.clock.now() - began


def answered(card, game, after):
    definition = game.until("definition")
    seat = definition["players"][-1]
    card.say(seat, next(answer for answer, clue in CLUES.items() if clue == definition["text"]), after)
    assert game.until("ruling", "paused").get("winners") == [seat]


@pytest.mark.parametrize("delay", DELAYS)
def test_the_hosts_late_voice_neither_wins_nor_spoils_a_race_from_the_first_line_on(evening, delay):
    with evening(delay, "--no-sound-check") as (card, game):
        unanswered(card, game)
        answered(card, game, after=1.5)
        unanswered(card, game)
    assert not game.told("problem")


def test_the_reading_and_the_time_to_answer_are_timed_as_the_room_hears_them(
    evening, system_voice, tmp_path, monkeypatch
):
    seconds = []
    for delay in (0.05, 2.5):
        monkeypatch.setenv("VOICE_BLURT_HOME", str(tmp_path / str(delay)))  # for the same cards
        with evening(delay, "--no-sound-check") as (card, game):
            answered(card, game, after=4)
            game.until("definition")
            began = card.clock.now()
            game.wait(0.3)
            assert np.abs(card._ahead[: RATE // 5]).max() > 0.005  # It is being heard.
            game.until("ruling")
            seconds.append(card.clock.now() - began)
    assert seconds[1] == pytest.approx(seconds[0], abs=0.25)


def test_the_sound_check_waits_for_a_late_loudspeaker(evening, system_voice):
    with evening(2.5) as (card, game):
        while (event := game.until("sound_check", "seated"))["event"] != "seated":
            card.say(event["player"], "the quick brown fox jumps over the lazy dog", 1)
        assert event["setup"] == "a microphone each"
        unanswered(card, game)
        answered(card, game, after=1.5)
    assert not game.told("problem")


def test_the_hosts_own_carry_on_ends_no_pause_while_the_delay_changes(evening, system_voice):
    with evening(0.05, "--no-sound-check") as (card, game):
        for delay in (2.0, 0.05, 1.0):
            unanswered(card, game)
            game.wait(5)
            card.say(1, "pause")
            game.until("paused")
            card.echo_delay = delay
            assert not game.until("resumed", within=8)
            card.say(1, "carry on")
            assert game.until("resumed", within=3)


def test_a_longer_delay_is_named(evening, system_voice):
    with evening(4, "--no-sound-check") as (_, game):
        assert "television, AirPlay" in game.until("problem")["message"]


@pytest.mark.parametrize(
    ("delay", "code", "words"),
    [(0.25, 0, "loudspeaker 2"), (0.6, 0, "loudspeaker 6"), (2.5, 0, "loudspeaker 25"), (4, 1, "AirPlay")],
)
def test_the_doctor_tells_the_delay(vosk_model, system_voice, delay, code, words):
    with simulated_card(default=1) as card, simulated(card, "doctor") as command:
        card.echo_delay = delay
        assert command.exit_code() == code
    assert words in command.output and "turn it up" not in command.output
