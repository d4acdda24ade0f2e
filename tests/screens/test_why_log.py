"""`--why` in a game. tests/cli/test_replay.py has the explanations themselves."""

import json

import pytest

from tests.rigs.command import ANSWERS, small_deck
from tests.rigs.room import Room, Say
from tests.rigs.simulation import simulated, simulated_card
from voice_blurt.app.options import TableOptions
from voice_blurt.hearing.seating import by_channel
from voice_blurt.referee.heard import Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.screens.why_log import WhyLog
from voice_blurt.speech.recognisers import load_recogniser

GAME = ("play", "--players=Ann,Bo", "--no-sound-check", "--quiet", "--events", "--seed=2", "--why")


def test_a_race_is_logged_only_once_it_is_over(vosk_model, home, tmp_path):
    def logged():
        return [json.loads(line) for path in home.glob("logs/*") for line in path.read_text().splitlines()]

    with simulated_card(default=2) as card, simulated(card, *GAME, "--deck", small_deck(tmp_path)) as game:
        answer = ANSWERS[game.until("definition")["text"]]
        card.say(1, "telephone")
        game.wait(2)
        assert not logged() and answer not in game.output
        card.say(2, answer)
        assert game.until("ruling")["winners"] == [2]
    lines = [(line["format"], line["event"], line.get("seat"), line.get("why", {}).get("reason")) for line in logged()]
    race = [(1, "definition", None, None), (1, "heard", 1, "other-words"), (1, "heard", 2, "answer")]
    assert lines == [*race, (1, "ruling", None, None)]


def test_a_resumed_game_is_not_logged_unasked():
    assert not TableOptions.saved({"why": True}).why


@pytest.mark.parametrize(
    ("words", "sentences", "lines"), [("repeat", False, 1), ("repeat", True, 0), ("a small window", False, 0)]
)
def test_outside_a_race_a_command_is_logged_but_no_talk_and_no_dictation(vosk_model, words, sentences, lines):
    listener, written = Listener(load_recogniser(vosk_model, pytest.fail), by_channel(range(3), "aaa")), []
    listener.listen_for(Wanted(phrases=("repeat",), sentences=sentences))
    (heard,) = (each for block in Room().record(3, Say(2, words, 0.6)).blocks() for each in listener.hear(block))
    (log := WhyLog(written.append)).hear(heard)
    log.flush()
    assert len(written) == lines
