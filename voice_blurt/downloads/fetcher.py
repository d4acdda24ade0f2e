"""Fetches models while a game is being played."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path

from voice_blurt.downloads.models import Model, Unavailable, already_here, obtain, offline, present

NEWS_INTERVAL = 25.0  # seconds between two notices of progress; a notice stays on the screens for up to 30
GLANCE = 0.1  # seconds between two looks at a download that is being waited for


class StillFetching(Unavailable):
    """The model is on its way."""


class Fetcher:
    """Fetches one model at a time, in threads that nobody waits for: the next start carries on from where they were."""

    def __init__(self, advise: Callable[[str], None]) -> None:
        self._advise = advise
        self._turn = threading.Lock()
        self._fetches: dict[Model, Future[Path]] = {}
        self._received: dict[Model, int] = {}
        self._watched: Model | None = None  # has a bar, and so needs no notices
        self._told: tuple[Model, float] | None = None

    def fetch(self, model: Model) -> Future[Path]:
        """Each model is tried once."""
        if model not in self._fetches:
            folder = self._fetches[model] = Future()
            if present(model) or offline():
                _settle(folder, lambda: already_here(model))
            else:
                threading.Thread(target=self._fetch, args=(model, folder), name="download", daemon=True).start()
        return self._fetches[model]

    def get(self, model: Model, then: Callable[[], object] = lambda: None) -> Path:
        """The model's folder. If it has yet to come, this raises `StillFetching`, and later calls `then`."""
        folder = self.fetch(model)
        if folder.done():
            return folder.result()
        folder.add_done_callback(lambda _: then())
        raise StillFetching(f"{model} is still being fetched")

    def wait_for(self, model: Model, seconds: float) -> None:
        """With a progress bar, for a game that has not yet opened its screens."""
        self._watched, deadline = model, time.monotonic() + seconds
        if not (folder := self.fetch(model)).done():
            from voice_blurt.downloads.progress import ProgressBar

            with ProgressBar(model) as bar:
                while not folder.done() and time.monotonic() < deadline:
                    wait([folder], GLANCE)
                    if model in self._received:
                        bar(self._received[model])
        self._watched = None

    def _fetch(self, model: Model, folder: Future[Path]) -> None:
        with self._turn:
            _settle(folder, lambda: obtain(model, lambda done: self._report(model, done)))

    def _report(self, model: Model, done: int) -> None:
        self._received[model], now = done, time.monotonic()
        due = not self._told or self._told[0] != model or now - self._told[1] >= NEWS_INTERVAL
        if due and model != self._watched:
            self._told = model, now
            self._advise(f"Fetching {model} while you play: {done / model.size:.0%}.")


def _settle(folder: Future[Path], work: Callable[[], Path]) -> None:
    try:
        folder.set_result(work())
    except Exception as error:  # whoever wants the model hears of it
        folder.set_exception(error)
