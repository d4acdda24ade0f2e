"""Every scene in audio_fixtures/ gets its expected ruling from Vosk."""

from pathlib import Path

import pytest

from voice_blurt.scenes.scene import load_scene, replay_scene
from voice_blurt.speech.recognisers import load_recogniser

FIXTURES = Path(__file__).parents[1] / "audio_fixtures"
SCENES = sorted(FIXTURES.rglob("*.json"))


@pytest.fixture(scope="module")
def vosk(vosk_model):
    return load_recogniser(vosk_model, pytest.fail)


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_the_ruling_is_as_expected(path, vosk):
    scene = load_scene(path)
    ruling = replay_scene(scene, vosk).ruling
    assert ruling.winners == scene.expect, ruling.evidence
    assert not scene.warnings


def test_the_fixtures_are_there_and_stay_small():
    assert len(SCENES) >= 12
    assert sum(file.stat().st_size for file in FIXTURES.rglob("*.*")) < 3_000_000
