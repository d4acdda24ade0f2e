"""No test goes online or touches the user's own settings, all find the same models, and real-time ones run alone."""

import os
import random
import signal
from contextlib import ExitStack
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
from filelock import FileLock

from tests.rigs.mirror import mirror, models_here  # noqa: F401
from tests.rigs.needs import missing

pytest.register_assert_rewrite("tests.rigs.players")

# scripts/test.py puts these there.
TEST_MODEL = Path(__file__).parents[1] / "models" / "for-tests"
TEST_WHISPER = TEST_MODEL.with_name("whisper-for-tests")
TEST_SPEAKER_MODELS = TEST_MODEL.with_name("speakers-for-tests")


def pytest_configure():
    os.environ["VOICE_BLURT_COMMAND"] = "voice-blurt"  # so that messages read the same however the tests were started
    # A shell's background job ignores Ctrl-C, and the games that the tests start would inherit that.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: bool(item.get_closest_marker("real_time")))  # last, so that few wait for them


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Each worker holds its own lock while it runs a test. For a real-time test it takes every worker's."""
    with ExitStack() as held:
        if worker := getattr(item.config, "workerinput", None):
            folder = Path(item.config.option.basetemp).parent  # the same for all the workers of one run
            everyone = [f"gw{number}" for number in range(worker["workercount"])]
            with FileLock(folder / "queue.lock"):  # Whoever waits for a lock is the next to get it.
                for name in everyone if item.get_closest_marker("real_time") else [worker["workerid"]]:
                    held.enter_context(FileLock(folder / f"{name}.lock"))
        return (yield)


@pytest.fixture(scope="session", autouse=True)
def private_session(tmp_path_factory):
    """For fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICE_BLURT_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("VOICE_BLURT_OFFLINE", "1")
        patch.delenv("VOICE_BLURT_SPEAKER_MODELS", raising=False)  # A test that wants them asks for them.
        if not os.environ.get("VOICE_BLURT_MODEL") and TEST_MODEL.is_dir():
            patch.setenv("VOICE_BLURT_MODEL", str(TEST_MODEL))
        yield


@pytest.fixture(autouse=True)
def home(private_session, tmp_path_factory, monkeypatch):
    """This test's own VOICE_BLURT_HOME."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VOICE_BLURT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def same_lines():
    """The host varies its lines, and their lengths set every time that follows."""
    random.seed(0)


@pytest.fixture
def system_voice(monkeypatch):
    """For games whose microphones hear the host: Piper says a line differently each time, and is slow to say it."""
    monkeypatch.setattr("voice_blurt.speech.voices.find_spec", lambda _: None)


@pytest.fixture(scope="session")
def vosk_model(private_session):
    named = os.environ.get("VOICE_BLURT_MODEL")
    if not named:
        missing("no Vosk model: run scripts/test.py, or set VOICE_BLURT_MODEL")
    from voice_blurt.speech import vosk_recogniser

    # Loading takes a second, and a model keeps no state. A test of the loading itself uses a copy of the folder.
    load, load_once = vosk_recogniser._load, cache(vosk_recogniser._load)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vosk_recogniser, "_load", lambda at, how: (load_once if at == Path(named) else load)(at, how))
        yield Path(named)


@pytest.fixture(scope="session")
def speaker_models():
    if not TEST_SPEAKER_MODELS.is_dir():
        missing("no speaker models: run scripts/test.py")
    return TEST_SPEAKER_MODELS


@pytest.fixture(scope="session")
def voiceprinter(speaker_models):
    from voice_blurt.voiceprints.models import Networks

    return Networks(speaker_models)


@pytest.fixture(scope="session")
def whisper_model():
    folder = Path(os.environ.get("VOICE_BLURT_WHISPER") or TEST_WHISPER)
    if not (folder.is_dir() and find_spec("faster_whisper")):
        missing("no Whisper: run scripts/test.py, or install the whisper extra and set VOICE_BLURT_WHISPER")
    return folder
