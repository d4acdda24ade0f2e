import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from tests.rigs.room import Room
from voice_blurt.errors import Mistake
from voice_blurt.hearing.seating import Seating, SoundCheck, by_channel, learn, with_newcomer


@cache
def check(layout, seats):
    return Room(layout, seats).sound_check(loudspeaker=False)


def rewired(check, wire):
    return replace(check, players=tuple(wire(sound.copy()).astype(np.float32) for sound in check.players))


@pytest.mark.parametrize(
    ("layout", "seats", "setup"),
    [
        ("close", 3, "a microphone each"),
        ("array", 4, "an array"),
        ("stereo", 2, "an array"),
        ("mono", 2, "one microphone for all"),
    ],
)
def test_the_sound_check_chooses_the_set_up(layout, seats, setup):
    seating = learn(check(layout, seats))
    assert (seating.setup, seating.seats, seating.faults, seating.unheard) == (setup, seats, (), ())


def test_each_seat_finds_its_microphone_whatever_the_order_the_gains_and_the_devices():
    shuffled = rewired(check("close", 3), lambda sound: sound[:, [2, 0, 1]] * [0.1, 3, 1])
    seating = learn(replace(shuffled, devices=("a", "b", "c")))
    assert [seating.channel(seat) for seat in (1, 2, 3)] == [1, 2, 0]
    assert [seating.reordered([3, 1]).channel(seat) for seat in (1, 2)] == [0, 1]


def test_an_arrays_processed_and_playback_channels_are_ignored():
    def respeaker(sound):
        return np.column_stack([np.roll(sound.mean(axis=1), 300), sound, 0 * sound[:, 0]])

    seating = learn(rewired(check("array", 4), respeaker))
    assert (seating.setup, seating.channels, seating.faults) == ("an array", (1, 2, 3, 4), ())


def test_b22_a_mixer_that_sums_its_inputs_tells_nobody_apart():
    seating = learn(rewired(check("close", 3), lambda sound: sound.sum(axis=1, keepdims=True) * [1, 0.5]))
    assert seating.shared and seating.faults == ("Channel 2 is only a copy of channel 1.",)


def test_a_dead_channel_and_a_clipping_one_are_named():
    assert "Channel 2 is silent" in learn(rewired(check("close", 3), lambda sound: sound * [1, 0, 1])).faults[0]
    [fault] = learn(rewired(check("close", 3), lambda sound: np.clip(sound * [1, 1, 20], -1, 1))).faults
    assert fault.startswith("{3} is too loud")


def test_rivals_who_sit_together_are_warned_and_team_mates_are_not():
    room = Room("array", 3)
    room.mouths[1] = room.mouths[0] + 0.04
    together = room.sound_check(loudspeaker=False)
    assert learn(together).faults == ("{1} and {2} are hard to tell apart. Sit further apart.",)
    teams = learn(replace(together, teams=(1, 1, 2)))
    assert (teams.setup, teams.faults) == ("an array", ())


def test_a_player_who_said_nothing_is_unheard():
    first, _, third = check("close", 3).players
    assert learn(SoundCheck((first, Room("close", 3).record(2).audio, third))).unheard == (2,)
    assert learn(SoundCheck((np.zeros((9, 2), np.float32),) * 2)).unheard == (1, 2)


@pytest.mark.parametrize("layout", ["close", "array", "mono"])
def test_a_seating_is_saved_whole(layout):
    saved = json.loads(json.dumps(learn(check(layout, 3)).to_json()))
    assert Seating.from_json(saved).to_json() == saved


@pytest.mark.parametrize(
    "damage", [{"places": [0, 7]}, {"channels": []}, {"setup": "an array"}, {"bleed": "AAAA"}, {"format": "x"}]
)
def test_a_damaged_seating_is_refused(damage):
    with pytest.raises(Mistake, match="damaged"):
        Seating.from_json(by_channel([0, 1], "ab").to_json() | damage)


def test_a_newer_seating_and_too_few_channels_are_refused():
    with pytest.raises(Mistake, match="newer"):
        Seating.from_json({"format": 2})
    with pytest.raises(Mistake, match="only 2"):
        by_channel([0, 1, 2], "ab")


def test_a_newcomer_is_seated_beside_what_was_measured_of_the_others():
    whole = Room("close", 3).sound_check()
    heard, sent = whole.loudspeaker
    two = learn(SoundCheck(tuple(each[:, :2] for each in whole.players[:2]), (heard[:, :2], sent), ("a", "b")))
    three = with_newcomer(two, 2, "abc", whole.players[2], whole.loudspeaker)
    assert ([three.channel(seat) for seat in (1, 2, 3)], three.unheard) == ([0, 1, 2], ())
    assert (three.echo_path[:2] == two.echo_path).all() and three.echo_path[2].any()
    assert Seating.from_json(three.to_json()).to_json() == three.to_json()
    assert with_newcomer(two, 2, "abc", 0 * whole.players[2]).unheard == (3,)
    assert with_newcomer(three.reordered([1, 2]), 2, "abc").channels == three.channels
