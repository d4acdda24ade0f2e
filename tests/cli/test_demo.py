import re
import tempfile

import pytest

from tests.rigs.needs import needs_pocketsphinx
from voice_blurt.app.demo import script
from voice_blurt.app.demo.room import RecordedRoom
from voice_blurt.cli import main
from voice_blurt.downloads import models


@pytest.fixture
def demo(capsys, home, tmp_path, monkeypatch):
    """Runs a demo with no model but the one in VOICE_BLURT_MODEL. Returns what it printed, and its warnings."""
    monkeypatch.setattr(models, "models_folder", lambda: tmp_path / "models")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr("voice_blurt.speech.whisper.find_spec", lambda _: None)

    def demo(*words):
        assert main(["demo", *words]) == 0
        assert not [*home.iterdir(), *tmp_path.iterdir()]
        printed = capsys.readouterr()
        return re.sub(" +", " ", printed.out), printed.err

    return demo


@pytest.fixture
def no_vosk(monkeypatch):
    monkeypatch.delenv("VOICE_BLURT_MODEL", raising=False)


def squares(printed):
    return [tuple(map(int, each)) for each in re.findall(r"Squares Ann (\d+), Bo (\d+), Cy (\d+)", printed)]


def test_blurt_has_a_race_a_wrong_guess_a_tie_a_showdown_and_a_winner(demo, vosk_model, no_vosk):
    printed, warnings = demo("--model", str(vosk_model))
    assert not warnings and printed.count("Definition ") == len(script.SHOUTS)
    assert re.search(
        r'(?s)Ann! \w+, by 0\.\d\d seconds.*Bo "mouse".*A tie between Bo and Cy.*Showdown! Ann and Bo', printed
    )
    moves = [(16, 15, 12), (20, 15, 12), (20, 15, 14), (20, 20, 14), (20, 15, 14), (20, 15, 17), (24, 15, 17)]
    assert squares(printed) == moves
    assert "Fastest blurt" in printed and "no winner" not in printed


@needs_pocketsphinx
def test_blurt_on_the_built_in_recogniser_says_so_and_is_still_won(demo, no_vosk):
    printed, warnings = demo()
    assert "built-in" in warnings and "Vosk" in warnings and "PocketSphinx is listening" in printed
    assert 24 in squares(printed)[-1]


@needs_pocketsphinx
@pytest.mark.parametrize("game", ["blurt", "bleff"])
def test_where_nothing_is_heard_nobody_moves_and_the_demo_still_ends(demo, no_vosk, monkeypatch, game):
    monkeypatch.setattr(RecordedRoom, "say", lambda *_: None)
    printed, _ = demo(game)
    assert len(squares(printed)) == 1 and "with no winner" in printed


def test_bleff_is_murmured_voted_on_and_revealed_and_fetches_nothing(demo, vosk_model, monkeypatch):
    monkeypatch.delenv("VOICE_BLURT_OFFLINE")
    monkeypatch.setattr("voice_blurt.downloads.download.download", lambda *_, **__: pytest.fail("it fetched a model"))
    printed, _ = demo("bleff")
    assert "Vosk takes them down" in printed and "The judge will ask the table" in printed
    assert re.search(r"Bo went for: .*yellow bird\.\n Host That was Ann's, and it may be right", printed)
    assert "shoelace. Found by Ann." in printed
    assert squares(printed) == [(13, 12, 11), (16, 13, 11)]


@needs_pocketsphinx
def test_bleff_without_dictation_says_so_and_is_typed(demo, no_vosk):
    printed, warnings = demo("bleff")
    assert "Vosk" in warnings and "they type their definitions" in printed
    assert all(f". {bluff}\n" in printed for bluff, _ in script.BLUFFS.values())
    assert "went for:" in printed and "really means" in printed


def test_a_wrong_model_folder_is_a_mistake(capsys, tmp_path):
    assert main(["demo", "--model", str(tmp_path)]) == 2
    printed = capsys.readouterr()
    assert not printed.out and "not the folder of a Vosk model" in printed.err


def test_the_recordings_are_those_of_the_script_and_stay_small():
    files = {*script.VOICES.iterdir()}
    assert files == {script.recording_of(*line) for line in script.every_line()}
    assert sum(file.stat().st_size for file in files) < 1_000_000
