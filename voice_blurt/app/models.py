"""Loads an evening's models. A game starts with those that are here, and takes up the others as they arrive."""

import math
from collections.abc import Callable, Collection
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from itertools import starmap
from pathlib import Path
from typing import Generic, TypeVar

from voice_blurt.decks import house_bluffs
from voice_blurt.downloads.fetcher import Fetcher
from voice_blurt.downloads.models import GetModel, Model
from voice_blurt.errors import Mistake
from voice_blurt.host.bleff.services import BleffServices
from voice_blurt.host.loop import GameLoop
from voice_blurt.judge.judge import Judge
from voice_blurt.judge.models import load_judge
from voice_blurt.referee.dictation import Dictation
from voice_blurt.referee.voices import Voiceprinter
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.history import AnyGame
from voice_blurt.speech.dictation import load_dictation
from voice_blurt.speech.recognisers import Recogniser, has_stand_in, load_recogniser
from voice_blurt.voiceprints.models import load_voiceprinter

WAIT_FOR_VOSK = 15.0  # seconds: on most links it is here by then, and the game is much better with it
Warn = Callable[[str], None]
T = TypeVar("T")


class Loader(Generic[T]):
    """Loads something with the models that are here, and again whenever one that it lacked arrives, or fails to."""

    def __init__(self, load: Callable[[Warn, GetModel], T], fetcher: Fetcher, worker: Executor, warn: Warn) -> None:
        self._load, self._fetcher, self._worker, self._warn = load, fetcher, worker, warn
        self.newer: T | None = None

    def load(self, wait: float = 0) -> T:
        """It may `wait` so many seconds for a model."""

        def get(model: Model) -> Path:
            if wait:
                self._fetcher.wait_for(model, wait)
            return self._fetcher.get(model, then=self.reload)

        return self._load(self._warn, get)

    def reload(self) -> None:
        def work() -> None:
            try:
                self.newer = self.load()
            except Mistake as mistake:
                self._warn(str(mistake))

        with suppress(RuntimeError):  # The evening is over.
            self._worker.submit(work)


class Models:
    """All but the host's voice. One worker loads the latecomers, and does Bleff's slow work."""

    def __init__(self, vosk_folder: Path | None, advise: Warn) -> None:
        self.fetcher = Fetcher(advise)
        self.recogniser: Recogniser | None = None
        self._advise = advise
        self._worker = ThreadPoolExecutor(1, "models")
        self._bleff: BleffServices | None = None
        means = self.fetcher, self._worker, advise
        self._recogniser: Loader[Recogniser] = Loader(lambda warn, get: load_recogniser(vosk_folder, warn, get), *means)
        self._judge: Loader[Judge] = Loader(load_judge, *means)
        self._dictation: Loader[Dictation | None] = Loader(
            lambda warn, get: load_dictation(self.recogniser, warn, get) if self.recogniser else None, *means
        )
        self._voiceprinter: Loader[Voiceprinter | None] = Loader(load_voiceprinter, *means)

    def voiceprinter(self) -> Voiceprinter | None:
        return self._first_voiceprinter or self._voiceprinter.newer

    @cached_property
    def _first_voiceprinter(self) -> Voiceprinter | None:
        return self._voiceprinter.load()

    def load_recogniser(self) -> None:
        if not self.recogniser:
            self.recogniser, self._bleff = self._first_recogniser, None  # Bleff's dictation hangs on it.

    def drop_recogniser(self) -> None:
        if self.recogniser:
            self.recogniser, self._bleff = None, None

    @cached_property
    def _first_recogniser(self) -> Recogniser:
        return self._recogniser.load(wait=WAIT_FOR_VOSK if has_stand_in() else math.inf)

    def bleff(self, phones: Callable[[], Collection[str]], loop: GameLoop | None = None) -> BleffServices:
        """Given the `loop`, the screens stay alive while the models load."""

        def load() -> BleffServices:
            return BleffServices(self._worker, self._judge.load(), self._dictation.load(), house_bluffs(), phones)

        self._bleff = self._bleff or (loop.result(self._worker.submit(load)) if loop else load())
        return self._bleff

    def take_up(self, loop: GameLoop, game: AnyGame) -> None:
        """Only between turns, so that everybody is heard and judged alike within one."""
        vosk, listener = self._recogniser.newer, loop.listener
        answers = ((card.answer, card.say) for card in game.deck if isinstance(card, Definition))
        if vosk and self.recogniser and vosk.name != self.recogniser.name and all(starmap(vosk.can_hear, answers)):
            self.recogniser = listener.recogniser = vosk
            listener.seat(listener.seating, listener.seats)
            self._advise(f"Now listening with {vosk.name}.")
            if self._bleff:
                self._dictation.reload()
        if self._bleff:
            self._bleff.judge = self._judge.newer or self._bleff.judge
            self._bleff.dictation = self._dictation.newer or self._bleff.dictation

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
