"""The sounds that go with the game, and that none hides a shout."""

import numpy as np

from tests.rigs.command import ANSWERS, small_deck
from tests.rigs.games import new_blurt, rolled
from tests.rigs.simulation import simulated, simulated_card
from tests.rigs.table import Scripted
from voice_blurt.hearing.block import RATE
from voice_blurt.host import sounds
from voice_blurt.host.cues import cues
from voice_blurt.host.speech_player import SpeechPlayer
from voice_blurt.host.views import View

NAMES = {id(sound): name for name, sound in vars(sounds).items() if isinstance(sound, np.ndarray)}
NAMES |= {id(sounds.steps(squares)): squares for squares in range(-6, 7) if squares}


def test_the_die_the_steps_a_showdown_and_the_last_seconds_each_have_their_sound(home):
    t = Scripted(home)

    @t.plays(rolled(new_blurt(2, 4), 2))
    def _():
        for winners in ("1", "", "2"):
            yield "definition"
            t.type(*(f"{seat} {t.answer}" for seat in winners))
        yield "definition"

    ticks = ["TICK"] * 3
    assert [NAMES[id(each)] for each in t.played] == ["CHIME", 2, "CONTEST", *ticks, "BUZZ", "CHIME", -2, "DIE"]


def test_every_sound_but_a_tick_is_over_before_the_definition_begins(home):
    t, ends = Scripted(home), []
    t.play = lambda sound, _=False: ends.append(t.loop.now + len(sound) / RATE)

    @t.plays(rolled(new_blurt(0, 6), 6))
    def _():
        for _ in range(5):
            began = (yield "definition")["at"]
            assert max(ends, default=0) < began
            t.type(f"1 {t.answer}")
        assert len(ends) > 10


def test_no_tick_is_played_while_a_player_is_speaking():
    was, view = (View("blurt", "turn", seconds=10, seconds_left=left) for left in (2.1, 2.0))
    assert cues(was, view, speaking=False) and not cues(was, view, speaking=True)


def test_a_word_that_begins_under_a_tick_wins_and_ticks_alone_are_no_guess(
    vosk_model, system_voice, tmp_path, monkeypatch
):
    """Through the real front end, with no sound check. The voice is synthetic: the benchmark has real ones."""
    played, play = [], SpeechPlayer.play
    monkeypatch.setattr(SpeechPlayer, "play", lambda self, sound, *how: (played.append(sound), play(self, sound, *how)))
    words = ("--players=Ann,Bo", "--no-sound-check", "--no-second-chances", "--seconds=5", "--seed=2", "--events")
    with simulated_card(default=2) as card, simulated(card, "play", "--deck", small_deck(tmp_path), *words) as game:
        card.echo = 0.3  # about as loud as a player
        answer = ANSWERS[game.until("definition")["text"]]
        game.wait_until(lambda: played[-1] is sounds.TICK)
        card.say(2, answer, after=1.0)  # with the next tick
        assert game.until("ruling", "silenced")["winners"] == [2]
        assert sum(sound is sounds.TICK for sound in played) >= 2
