import shutil
import sys

import pytest

from tests.rigs.needs import needs_pocketsphinx
from tests.rigs.room import Room, Say
from voice_blurt.downloads import models
from voice_blurt.errors import Mistake
from voice_blurt.hearing.seating import one_for_all
from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.speech.recognisers import load_recogniser


@needs_pocketsphinx
def test_without_a_model_pocketsphinx_stands_in_and_says_so(monkeypatch, tmp_path):
    monkeypatch.delenv("VOICE_BLURT_MODEL", raising=False)
    monkeypatch.setattr(models, "models_folder", lambda: tmp_path)
    warnings = []
    recogniser = load_recogniser(None, warnings.append)
    assert recogniser.name == "PocketSphinx" and "Vosk" in warnings[0]
    listener = Listener(recogniser, one_for_all(1, "a"))
    listener.listen_for(Wanted(("elephant",)))
    take = Room("close", 1).record(3.2, Say(1, "juice", 0.4), Say(1, "elephant", 1.8))
    heard = [each for block in take.blocks() for each in listener.hear(block)]
    assert [each.verdict is Verdict.RIGHT for each in heard] == [False, True]


def test_with_no_recogniser_at_all_the_reason_is_given_and_typing_is_offered(monkeypatch, tmp_path):
    monkeypatch.delenv("VOICE_BLURT_MODEL", raising=False)
    monkeypatch.setattr(models, "models_folder", lambda: tmp_path)
    monkeypatch.setitem(sys.modules, "pocketsphinx", None)
    with pytest.raises(Mistake, match=r"VOICE_BLURT_OFFLINE.*--model.*PocketSphinx.*voice-blurt play --typed"):
        load_recogniser(None, pytest.fail)


def test_a_wrong_folder_and_a_large_model_are_mistakes(tmp_path):
    with pytest.raises(Mistake, match="not the folder of a Vosk model"):
        load_recogniser(tmp_path, pytest.fail)
    (tmp_path / "graph").mkdir()
    (tmp_path / "graph/HCLG.fst").touch()
    with pytest.raises(Mistake, match="large"):
        load_recogniser(tmp_path, pytest.fail)


def test_vosk_knows_what_it_can_hear_and_leaves_the_folder_alone(vosk_model, tmp_path):
    folder = shutil.copytree(vosk_model, tmp_path / "model")
    settings = (folder / "conf/mfcc.conf").read_bytes()
    vosk = load_recogniser(folder, pytest.fail)
    assert all(map(vosk.can_hear, ("House", "ice cream", "21", "monkeyhouse")))
    assert not any(map(vosk.can_hear, ("zqxjk", "?", "red zqxjk")))
    assert (folder / "conf/mfcc.conf").read_bytes() == settings
