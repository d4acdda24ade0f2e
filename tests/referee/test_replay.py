"""The loop that replays a recording, with a listener that hears what it is told to."""

import numpy as np
import pytest

from voice_blurt.hearing.block import RATE, Block
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.referee.replay import MOMENTS_KEPT, replay

LAG = 0.09  # from a word's end to its report


class ScriptedListener:
    def __init__(self, *script):
        self.script, self.now, self.levels, self.echoed = list(script), 0.0, {1: 0.5}, []

    def listen_for(self, wanted):
        self.wanted = wanted

    def hear(self, block):
        self.now = block.end / RATE
        over = [heard for heard in self.script if heard.ended + LAG <= self.now]
        self.script = [heard for heard in self.script if heard not in over]
        return over

    @property
    def speaking(self):
        return {heard.seat for heard in self.script if heard.began <= self.now}

    @property
    def settled(self):
        return min([self.now, *(heard.began for heard in self.script)])


def right(seat, began, ended):
    return Heard(seat, began, ended, "house", Verdict.RIGHT, sound=np.zeros(RATE))


def run(listener, seconds, tie_window=0.06, to_the_end=False):
    silence = np.zeros((320, 2), np.float32)
    recording = ((Block(320 * k, silence, silence[:, 0]), (k + 1) / 50) for k in range(round(50 * seconds)))
    return replay(recording, listener, Wanted(("house",)), tie_window, to_the_end)


def test_it_stops_at_the_ruling():
    listener = ScriptedListener(right(2, 1.0, 1.4), right(1, 1.2, 1.7))
    result = run(listener, 5)
    assert (result.ruling.winners, result.ruled_at, listener.now) == ((2,), 1.5, 1.5)
    assert listener.wanted.answers == ("house",)


def test_hearing_it_to_the_end_adds_the_margin_and_changes_no_ruling():
    result = run(ScriptedListener(right(2, 1.0, 1.4), right(1, 1.2, 1.7)), 5, to_the_end=True)
    assert (result.ruling.winners, result.ruled_at, result.ruling.margin) == ((2,), 1.5, pytest.approx(0.2))
    assert [heard.seat for heard in result.ruling.evidence] == [2, 1]


def test_the_ruling_waits_for_a_word_that_began_earlier():
    result = run(ScriptedListener(right(2, 1.0, 2.0), right(1, 1.2, 1.5)), 5)
    assert (result.ruling.winners, result.ruled_at) == ((2,), 2.1)


@pytest.mark.parametrize("tie_window", [0, 0.06, 1])
def test_a_word_that_ends_with_the_recording_is_ruled_on_at_its_end(tie_window):
    result = run(ScriptedListener(right(1, 0.6, 1.0)), 1, tie_window)
    assert (result.ruling.winners, result.ruled_at) == ((1,), 1.0)


def test_nothing_is_heard_in_the_silence_that_is_added():
    listener = ScriptedListener(right(1, 1.01, 1.3))
    result = run(listener, 1, to_the_end=True)
    assert not listener.script
    assert (result.ruling.winners, result.ruling.evidence, result.ruled_at) == ((), (), None)
    assert result.moments[-1].time == 1.0


def test_a_long_recording_keeps_no_sound_and_only_the_moments_around_its_ruling():
    result = run(ScriptedListener(right(1, 30.0, 30.4)), 60, to_the_end=True)
    assert len(result.moments) == MOMENTS_KEPT
    assert result.moments[0].time < 30 < result.ruled_at < result.moments[-1].time
    assert result.winning_word.sound is None
