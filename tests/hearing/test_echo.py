from functools import cache

import numpy as np
import pytest
import soxr

from tests.rigs.room import Room, speech
from voice_blurt.hearing.block import RATE
from voice_blurt.hearing.echo import EchoCanceller
from voice_blurt.hearing.echo_path import measure_path
from voice_blurt.hearing.frames import BINS, STEP, Analyser, power

TALK = "Something that most people keep near the front door of the place where they live, and seldom think about again"


@cache
def echo():
    take = Room("mono", 1).record(6, host=speech(TALK))
    return take.audio[:, 0], take.host


def decibels_removed(heard, path):
    """In the last second."""
    sent, canceller, analyser, left = echo()[1], EchoCanceller(1, path), Analyser(), []
    for at in range(0, len(sent) - STEP, STEP):
        left.append(canceller.cancel(heard[None, at : at + STEP], sent[at : at + STEP]))
        powers = power(analyser.add(np.vstack([left[-1], sent[at : at + STEP]]))).mean(axis=1)
        canceller.residue(powers[:1], powers[1], np.full((1, BINS), 1e-6, np.float32), False, False)
    return 10 * np.log10(np.mean(heard[-RATE:] ** 2) / np.mean(np.hstack(left)[0, -RATE:] ** 2))


@pytest.mark.parametrize(
    ("change", "least"),
    [
        pytest.param(lambda sound: sound, 17, id="none"),
        pytest.param(lambda sound: np.concatenate([sound[:RATE], 4 * sound[RATE:]]), 14, id="turned up"),
        pytest.param(lambda sound: soxr.resample(sound, RATE, RATE * 1.0001), 12, id="drift"),
        pytest.param(lambda sound: np.concatenate([sound[:RATE], sound[RATE - 1900 : -1900]]), 6, id="delay jumps"),
    ],
)
def test_the_echo_is_followed_through_a_change(change, least):
    heard, sent = echo()
    assert decibels_removed(change(heard), measure_path(heard[None], sent)) > least


def test_the_echo_is_learnt_without_a_sound_check():
    assert decibels_removed(echo()[0], None) > 9
