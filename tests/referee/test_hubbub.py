"""A table that never stops talking, and a machine that cannot keep up. Lateness is given, and nothing is timed."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from tests.rigs.lineup import Device, Party
from tests.rigs.room import VOICES, Room, Say, speech
from voice_blurt.audio.lineup import STALL
from voice_blurt.hearing.block import RATE
from voice_blurt.hearing.seating import learn
from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.referee.race import RaceReferee
from voice_blurt.referee.workload import Effort, Sounding, Workload
from voice_blurt.speech.recognisers import load_recogniser

UMBRELLA = Wanted(("umbrella",), ("repeat",))
TALK = (
    "and then we all went down to the sea in a big red bus and had our tea on the sand with the dog and came home",
    "her brother says that she can never find her keys when she has to go to work so she keeps them by the door",
    "there was a man at the shop who sold me eggs and a loaf of bread and told me that it was going to be a fine day",
)
SECONDS, STEP = 7.0, 0.032


@pytest.fixture(scope="module")
def vosk(vosk_model):
    return load_recogniser(vosk_model, pytest.fail)


class Counting:
    """A recogniser that counts the seconds which it decodes in full, and makes no spotters."""

    def __init__(self, recogniser):
        self.real, self.knows, self.wide, self.seconds = recogniser, recogniser.knows, recogniser.wide, 0.0

    def decoder(self, vocabulary):
        decoder = self.real.decoder(vocabulary)
        feed = decoder.feed

        def counted(sound):
            self.seconds += len(sound) / RATE
            feed(sound)

        decoder.feed = counted
        return decoder


class CountingAndSpotting(Counting):
    def spotter(self, cues):
        return self.real.spotter(cues)


@cache
def seating():
    return learn(Room("close", 5).sound_check())


def hubbub(*says):
    """Seats 1 to 3 talk throughout."""
    talk = (Say(seat, text, 0.2) for seat, text in enumerate(TALK, 1))
    return list(Room("close", 5).record(SECONDS, *talk, *says).blocks())


def in_a_sentence(word, at):
    """Seat 4 talks throughout too, and says the word at that time. Synthetic voices need it louder to be understood."""
    before, after = (speech(text, VOICES[0]) for text in (TALK[1] + " " + TALK[0], "that we left in the hall"))
    return Say(
        4, np.concatenate([before[: round((at - 0.2) * RATE)], 2 * speech(word, VOICES[0]), after]), 0.2, decibels=4
    )


def listen(recogniser, blocks, wanted=UMBRELLA, late=lambda time: 0.0, then=None):
    """All that was heard, and the winners. `then` is a time, and what is wanted from it on."""
    listener, race, ruling = Listener(recogniser, seating()), RaceReferee(0), None
    for block in blocks:
        listener.listen_for(then[1] if then and block.start >= then[0] * RATE else wanted)
        for heard in listener.hear(replace(block, late=late(block.start / RATE))):
            race.add(heard)
        ruling = ruling or race.ruling(listener.settled)
    return race.evidence, ruling.winners if ruling else ()


def test_a_hubbub_is_mostly_not_decoded_and_an_answer_inside_it_is_heard_from_where_it_began(vosk):
    heard, winners = listen(recogniser := CountingAndSpotting(vosk), hubbub(in_a_sentence("umbrella", 5)))
    assert winners == (4,)
    assert next(each.began for each in heard if each.verdict is Verdict.RIGHT) == pytest.approx(5, abs=0.15)
    assert recogniser.seconds < 0.7 * 4 * SECONDS


def test_a_recogniser_that_makes_no_spotters_decodes_all_the_talk(vosk):
    listen(recogniser := Counting(vosk), hubbub())
    assert recogniser.seconds > 3 * SECONDS


def test_a_shout_waits_for_an_earlier_answer_that_the_spotter_has_yet_to_reach(vosk):
    assert listen(vosk, hubbub(in_a_sentence("umbrella", 5), Say(5, "umbrella", 5.2, decibels=6)))[1] == (4,)


def test_what_the_spotter_finds_does_not_win_unless_it_is_the_answer(vosk):
    blocks = hubbub(in_a_sentence("mouse", 5))
    assert [listen(vosk, blocks, Wanted((answer,)))[1] for answer in ("house", "mouse")] == [(), (4,)]


def test_talk_is_tried_against_the_next_answer(vosk):
    assert listen(vosk, hubbub(in_a_sentence("umbrella", 5)), Wanted(), then=(4.5, UMBRELLA))[1] == (4,)


def test_a_command_and_a_wrong_guess_are_heard_in_a_hubbub(vosk):
    heard, _ = listen(vosk, hubbub(Say(4, "repeat", 4.4, decibels=6), Say(5, "elephant", 5.5, decibels=6)))
    assert [(each.seat, each.phrase) for each in heard if each.phrase] == [(4, "repeat")]
    assert 5 in {each.seat for each in heard if each.verdict is Verdict.WRONG}


def test_sentences_come_whole_from_a_table_that_all_dictate_at_once(vosk):
    blocks = Room("close", 5).record(9, *(Say(seat, text, 0.2) for seat, text in enumerate(TALK, 1))).blocks()
    heard, _ = listen(vosk, blocks, Wanted(sentences=True))
    assert sorted(each.seat for each in heard if len(each.sound) / RATE > each.ended - each.began > 4) == [1, 2, 3]


def test_when_far_behind_no_talk_is_decoded_and_a_shout_still_wins(vosk):
    blocks = hubbub(in_a_sentence("umbrella", 3), Say(5, "umbrella", 5.5, decibels=6))
    assert listen(recogniser := CountingAndSpotting(vosk), blocks, late=lambda time: 0.85)[1] == (5,)
    assert recogniser.seconds < 4


def test_a_hitch_of_over_a_second_loses_nobodys_command(vosk):
    blocks = Room("close", 5).record(3.5, Say(1, "repeat", 0.5), Say(3, "repeat", 0.9)).blocks()
    heard, _ = listen(vosk, blocks, late=lambda time: max(0.0, 2.1 - time) * (time > 0.7))
    assert sorted(each.seat for each in heard if each.phrase) == [1, 3]


def test_when_always_too_late_nothing_is_decoded_and_nothing_is_held_up(vosk):
    listener = Listener(recogniser := CountingAndSpotting(vosk), seating())
    listener.listen_for(UMBRELLA)
    for block in hubbub(Say(5, "umbrella", 1)):
        listener.hear(replace(block, late=1.2))
    assert recogniser.seconds == 0 and listener.settled > SECONDS - 2


def after(seconds, voices, late=0.0):
    """The efforts, once these voices, each a beginning and a level, have gone on until that time."""
    workload = Workload()
    for now in np.arange(0, seconds, STEP):
        sounding = [
            Sounding(place, start, now, True, level) for place, (start, level) in enumerate(voices) if start < now
        ]
        efforts = workload.share(sounding, now, late)
    return [efforts[place] for place in range(len(voices))]


def test_two_who_talk_and_six_who_shout_one_word_are_no_hubbub():
    assert set(after(30, [(0, 1)] * 2) + after(0.7, [(0, 1)] * 6)) == {Effort.DECODE}


def test_work_is_shed_from_the_longest_talk_to_the_loudest_blurt_and_all_of_it_before_sound_is_lost():
    voices = [(0, 1.0), (1, 0.2), (2, 0.9), (4.4, 0.3), (4.2, 0.8)]
    steps = [after(5, voices, late) for late in np.arange(0, STALL, 0.02)]
    assert steps[0] == [Effort.SKIM] * 3 + [Effort.WAIT] * 2
    shed_at = [sum(efforts[place] is steps[0][place] for efforts in steps) for place in range(len(voices))]
    assert shed_at == sorted(shed_at) and len(set(shed_at)) > 3
    assert steps[-1] == [Effort.SKIP] * 3 + [Effort.PUT_OFF] * 2


@pytest.mark.parametrize(("pause", "effort"), [(0.3, Effort.SKIM), (0.8, Effort.WAIT)])
def test_words_one_after_another_are_talk_but_a_word_after_a_pause_is_a_blurt(pause, effort):
    workload = Workload()
    workload.share([Sounding(0, 0, 3, True, 1)], 3, 0)
    assert workload.share([Sounding(0, 3 + pause, 3.3 + pause, True, 1)], 3.3 + pause, late=0.55) == {0: effort}


def test_a_block_says_how_late_it_was_read():
    party = Party([Device("phone", remote=True)])
    assert party.read(1)[-1].late < 0.1
    party.clock.sleep(0.8)
    blocks = party.read(1)
    assert blocks[0].late == pytest.approx(0.8, abs=0.1) and blocks[-1].late < 0.1 and not party.lost
