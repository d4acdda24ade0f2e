"""The host's voice: Piper where it can be had, else the system's, else captions."""

import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from voice_blurt.downloads.fetcher import Fetcher
from voice_blurt.downloads.models import Model, hosted, present
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import Samples
from voice_blurt.host.ports import Advice, Line, Post, Problem
from voice_blurt.invocation import pip_install
from voice_blurt.native import REDISTRIBUTABLE
from voice_blurt.speech.captions import USUAL_RATE
from voice_blurt.speech.renderer import LONG_PATIENCE, Renderer
from voice_blurt.speech.synthesiser_process import NoVoice, SynthesiserProcess, VoiceFailure

PIPER_VOICE = Model(
    "en_US-john-medium",
    "the host's voice",
    hosted(
        "rhasspy/piper-voices",
        "787e2bde51f316fdd6727dbe37b765f37c766413",
        (
            "en/en_US/john/medium/en_US-john-medium.onnx",
            "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
            63_531_379,
        ),
        (
            "en/en_US/john/medium/en_US-john-medium.onnx.json",
            "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
            4_965,
        ),
    ),
)
# Seconds that the game will wait for a line. Piper's first includes its loading.
SYSTEM_PATIENCE, PIPER_PATIENCE = 2.5, 8.0

HOW_TO_GET_ONE = {
    "darwin": "add one under System Settings > Accessibility > Spoken Content",
    "win32": "add one under Settings > Time & language > Speech",
}.get(sys.platform, "sudo apt install espeak-ng")


class SynthesisedVoice:
    """A `Voice`. `name` chooses Piper's or one of the system's, and an unknown one is a `Mistake`."""

    def __init__(self, post: Post, name: str | None = None, patience: float | None = None) -> None:
        if name is not None and name.strip().casefold() in ("piper", PIPER_VOICE.name.casefold()):
            if not find_spec("piper"):
                raise Mistake(f"Piper is not installed. Leave out --voice, or run: {pip_install('piper-tts')}")
            name = None
        self.rate = USUAL_RATE
        self._post, self._patience = post, patience
        self.wants_piper = name is None and bool(find_spec("piper"))
        self._lock, self._closed = threading.Lock(), False
        self._system = Renderer(
            partial(SynthesiserProcess, name=name), patience or SYSTEM_PATIENCE, self._system_failed
        )
        self._piper: Renderer | None = None
        if self.wants_piper and (folder := present(PIPER_VOICE)):
            self._use_piper(folder, ready=True)
        (self._piper or self._system).warm_up()
        try:
            if name is not None:
                self._system.check_name()
        except BaseException:
            self.close()
            raise

    def fetch(self, fetcher: Fetcher) -> None:
        """Piper's model, if that is lacking. The system's voice goes on until it has come and been loaded."""

        def arrived(folder: Future[Path]) -> None:
            if why := folder.exception():
                self._post(Advice(f"The system's voice stands in for Piper's: {why}."))
            else:
                self._use_piper(folder.result(), ready=False)

        if self.wants_piper and not self._piper:
            fetcher.fetch(PIPER_VOICE).add_done_callback(arrived)

    def render(self, *sentences: str) -> list[Future[Line]]:
        return (self._piper or self._system).render([(text, self.rate) for text in sentences], urgent=True)

    def prepare(self, *sentences: str) -> None:
        (self._piper or self._system).render([(text, self.rate) for text in sentences], urgent=False)

    def sound_of(self, text: str) -> Samples | None:
        """Waits for it."""
        return self.render(text)[0].result().sound

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for renderer in filter(None, (self._piper, self._system)):
            renderer.close()

    def _use_piper(self, folder: Path, ready: bool) -> None:
        start = partial(SynthesiserProcess, folder / PIPER_VOICE.files[0].name)
        with self._lock:
            if not self._closed:
                self._piper = Renderer(start, self._patience or PIPER_PATIENCE, self._piper_failed, self._system, ready)

    def _piper_failed(self, failure: VoiceFailure) -> None:
        mend = f" To mend it: {_mend(str(failure))}." if isinstance(failure, NoVoice) else ""
        self._post(Problem(f"Piper's voice {failure}, so the system's stands in.{mend}"))

    def _system_failed(self, failure: VoiceFailure) -> None:
        if isinstance(failure, NoVoice):
            self._post(Problem(f"There is no voice, so read the captions. To get one: {HOW_TO_GET_ONE}"))
        else:
            self._post(Problem(f"The voice {failure}, so read the captions until it is back."))


def voice_names() -> list[str]:
    """Those that `SynthesisedVoice` takes on this machine, and that speak English."""
    names = ["Piper"] * bool(find_spec("piper"))
    with suppress(VoiceFailure, OSError):
        child = SynthesiserProcess()
        try:
            names += child.english_voices(LONG_PATIENCE)
        finally:
            child.stop()
    return names


def _mend(fault: str) -> str:
    if "DLL" in fault:
        return f"install Microsoft's Visual C++ redistributable, from {REDISTRIBUTABLE}"
    if "ONNXRuntimeError" in fault or "JSONDecodeError" in fault:
        return f"delete {present(PIPER_VOICE)}, and it is fetched anew"
    return pip_install("--force-reinstall", "piper-tts")
