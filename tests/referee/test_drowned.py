"""A first word that a second, louder voice drowns. The sound is real, and what is made out in it is scripted."""

from dataclasses import dataclass, field

import numpy as np
import pytest

from tests.rigs.room import Room, Say, Take
from voice_blurt.hearing.block import RATE
from voice_blurt.hearing.front_end import FrontEnd
from voice_blurt.hearing.seating import by_channel, learn
from voice_blurt.referee.decoder_pool import DecoderPool
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.referee.race import RaceReferee
from voice_blurt.referee.recogniser import Hypothesis
from voice_blurt.referee.tracker import SECOND_DECODING_SHIFT, UtteranceTracker


@dataclass
class Scripted:
    """Gives one reading for each decoding: its hypotheses, each a score and words with their times in the room."""

    readings: list
    start: float = 0.0
    fed: list = field(default_factory=list)

    def knows(self, word):
        return True

    def decoder(self, vocabulary):
        return self

    def feed(self, sound):
        self.fed.append(len(sound))

    def finish(self):
        zero = self.start - (self.fed[0] == round(SECOND_DECODING_SHIFT * RATE)) * SECOND_DECODING_SHIFT
        self.fed, reading = [], self.readings.pop(0) if self.readings else []
        return [
            Hypothesis(tuple(words), tuple((a - zero, b - zero) for a, b in words.values()), score)
            for score, words in reading
        ]


def noises(*bursts):
    """Each a channel, and from when until when it sounds there and nowhere else."""
    rng = np.random.default_rng(0)
    audio = rng.normal(0, 1e-4, (3 * RATE, 3))
    for channel, start, end in bursts:
        part = audio[round(start * RATE) : round(end * RATE), channel]
        part += rng.normal(0, 0.05, len(part))
    return Take(audio.astype(np.float32), np.zeros(len(audio), np.float32))


def reports(take, *readings):
    """What the first seat is heard to say, each with when it was reported."""
    front_end, recogniser = FrontEnd(by_channel(range(3), "aaa")), Scripted(list(readings))
    pool, tracker, heard = DecoderPool(recogniser, Wanted(("window",))), None, []
    for block in take.blocks():
        for _ in front_end.hear(block):
            if not tracker and (said := [each for each in front_end.utterances if each.place == 0]):
                tracker, recogniser.start = UtteranceTracker(1, said[0], pool, -2.0), said[0].start
            if tracker and not tracker.over and (word := tracker.follow(pool, hurry=False)):
                heard.append((word.verdict, front_end.now))
    return heard


BEGINNING = [(0, {"win": (0.5, 0.8)})]
WHOLE = [(0, {"window": (0.5, 0.95)})]


@pytest.mark.parametrize(("rival", "verdict"), [([(1, 0.75, 1.3)], Verdict.RIGHT), ([], Verdict.WRONG)])
def test_a_word_that_ends_under_another_voice_is_decoded_again(rival, verdict):
    [(heard, _)] = reports(noises((0, 0.5, 0.8), *rival), BEGINNING, WHOLE)
    assert heard is verdict


def test_a_word_made_out_of_a_neighbours_voice_makes_no_sentence_of_the_answer():
    reading = [(0, {"win": (0.5, 0.8)}), (-1, {"window": (0.5, 0.8), "cleaner": (0.85, 1.0)})]
    [(heard, _)] = reports(noises((0, 0.5, 0.8), (1, 0.82, 1.3)), reading, reading)
    assert heard is Verdict.RIGHT


def test_a_likely_answer_is_reported_though_its_speaker_talks_on():
    unclear = [(0, {"widow": (0.5, 0.8)}), (-6, {"window": (0.5, 0.8)})]
    rustles = [(0, at, at + 0.002) for at in np.arange(1.0, 2.6, 0.2)]
    verdict, when = reports(noises((0, 0.5, 0.8), *rustles), unclear, *[unclear] * 9)[0]
    assert verdict is Verdict.LIKELY and when < 2


def test_a_likely_word_ties_with_one_that_began_as_it_faded():
    race = RaceReferee(0)
    race.add(Heard(1, 1.0, 1.3, "", Verdict.LIKELY))
    race.add(Heard(2, 1.35, 1.8, "window", Verdict.RIGHT))
    assert race.ruling(9).winners == (1, 2)


def test_the_softer_voice_of_a_tie_is_timed_with_the_louder():
    room = Room("close", 4)
    front_end = FrontEnd(learn(room.sound_check(loudspeaker=False)))
    sound = Say(1, "window", 0.5, decibels=8), Say(2, "window", 0.5, decibels=-4)
    for block in room.record(1.3, *sound).blocks():
        [*front_end.hear(block)]
    began = {said.place: said.onset(0, 1.3) for said in front_end.utterances if said.is_voice(0.5, 1)}
    assert began == pytest.approx({0: 0.5, 1: 0.5}, abs=0.04)
