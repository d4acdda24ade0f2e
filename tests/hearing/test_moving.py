"""Whose microphone a sound is, when microphones and mouths are not where the sound check found them."""

import base64
from dataclasses import replace

import numpy as np
import pytest

from tests.rigs.room import Room, Say, Take, speech
from voice_blurt.hearing.front_end import FrontEnd
from voice_blurt.hearing.seating import Seating, SoundCheck, by_channel, learn, with_newcomer
from voice_blurt.referee.race import TIE_WINDOW

PHONES = tuple("abcd")
GAINS = 10 ** (np.array([7, -7, 3, -3]) / 20)


def party(seats=4):
    room = Room("close", seats, ring=0.45)
    room.gains = GAINS[:seats]
    return room


def put_down(room, seats):
    room.microphones[seats] = room.mouths[seats] * (0.65, 0.65, 0) + (0, 0, 0.8)


def checked(room):
    return learn(room.sound_check(loudspeaker=False, devices=PHONES[: len(room.gains)]))


def voices(seating, take, since=0.0):
    """By seat, when each voice began."""
    front_end, began = FrontEnd(seating), {}
    for block in take.blocks():
        for _ in front_end.hear(block):
            for said in front_end.utterances:
                if said.now < since:
                    front_end.close(said)
    for said in front_end.utterances:
        if said.is_voice(said.start, said.ended):
            began[seating.seat_at(said.place)] = said.onset(said.start, said.now)
    return began


def decibels_out(seating, room):
    errors = 10 * np.log10(seating.gains[:, :5]).mean(axis=1) - 20 * np.log10(room.gains)
    return np.ptp(errors)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_gains_are_found_however_differently_the_phones_are_held(seats):
    room = party(seats)
    put_down(room, [0])
    assert decibels_out(checked(room), room) < 3


@pytest.mark.parametrize("lying", [[0], [1], [0, 1, 2, 3]])
def test_a_phone_that_is_put_down_hears_its_own_player_and_no_other(lying):
    room = party()
    seating = checked(room)
    put_down(room, lying)
    for seat in (1, 2, 3, 4):
        assert [*voices(seating, room.record(1.5, Say(seat, "window", 0.5)))] == [seat]


def test_a_sound_check_works_with_every_phone_on_the_table():
    room = party()
    put_down(room, [0, 1, 2, 3])
    seating = checked(room)
    assert (seating.by_level, seating.places, seating.faults) == (True, (0, 1, 2, 3), ())


def test_a_player_who_leans_back_is_not_heard_at_a_neighbour():
    room = party()
    seating = checked(room)
    for seat in (1, 2, 3, 4):
        back = tuple(0.35 * room.mouths[seat - 1] * (1, 1, 0))
        assert [*voices(seating, room.record(1.5, Say(seat, "window", 0.5, moved=back)))] == [seat]


def test_locked_phones_make_no_difference_to_the_others():
    room = party()
    seating = checked(room)
    put_down(room, [0, 1])
    take = room.record(1.5, Say(2, "window", 0.5))
    for awake in ([1, 1, 0, 0], [0, 1, 0, 0]):
        assert [*voices(seating, replace(take, audio=take.audio * np.float32(awake)))] == [2]


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1), (4, 3)])
def test_the_first_race_needs_no_sound_check_as_the_hosts_voice_shows_the_gains(first, second):
    room = party()
    put_down(room, [0, 1, 2, 3])
    says = Say(first, "window", 4.0), Say(second, "window", 4.2)
    take = room.record(5, *says, host=speech("You look through it, and it is made of glass."), host_at=0.3)
    began = voices(by_channel(range(4), PHONES), take, since=3.9)
    assert began.keys() == {first, second} and began[second] - began[first] > TIE_WINDOW


def test_a_newcomers_gain_comes_from_their_own_shout():
    room = party()
    shouts = room.sound_check(loudspeaker=False).players
    three = learn(SoundCheck(tuple(each[:, :3] for each in shouts[:3]), devices=PHONES[:3]))
    assert decibels_out(with_newcomer(three, 3, PHONES, shouts[3]), room) < 4
    typing = with_newcomer(three, 3, PHONES)
    assert (typing.gains[:3] == three.gains).all() and not typing.gains[3].any()


def test_without_reverberation_a_talker_is_not_taken_for_a_loud_microphone():
    talk = np.concatenate([np.pad(speech(word), (8000, 0)) for word in ["window", "house", "yellow", "door"] * 3])
    hiss = np.random.default_rng(0).normal(0, 1e-4, (len(talk), 3))
    audio = (0.2 * talk[:, None] * [1, 0.5, 0.5] + hiss).astype(np.float32)
    last = (len(talk) - len(speech("door"))) / 16000 - 0.1
    assert [*voices(by_channel(range(3), "aaa"), Take(audio, 0 * talk), since=last)] == [1]


def test_a_sound_check_that_was_saved_as_bleed_gives_the_same_gains():
    gains = np.array([4, 1, 0.25])
    bleed = np.where(np.eye(3), 1, 0.1) * gains[:, None] / gains
    saved = by_channel(range(3), "aaa").to_json() | {"bleed": base64.b64encode(np.float32(bleed).tobytes()).decode()}
    assert Seating.from_json(saved).gains == pytest.approx(np.tile(gains[:, None], 8))


def test_two_who_talk_at_once_keep_their_sentences_whole_with_no_third_microphone():
    room = Room("close", 2)
    says = Say(1, "it means a small yellow bird", 0.5), Say(2, "it means a place to keep money", 0.7)
    front_end = FrontEnd(checked(room))
    for block in room.record(3, *says).blocks():
        [*front_end.hear(block)]
    assert len(front_end.utterances) == 2
    for said in front_end.utterances:
        heard = said.sentence()
        alone = room.record(3, says[said.place]).audio[round(said.start * 16000) :, said.place][: len(heard)]
        assert np.corrcoef(heard, alone)[0, 1] > 0.98
