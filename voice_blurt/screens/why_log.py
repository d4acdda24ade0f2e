"""Logs why each thing that was heard in a game got its verdict, for `--why`. See docs/fixtures.md."""

from collections.abc import Callable, Mapping
from typing import Any

from voice_blurt.host.views import Private, View
from voice_blurt.referee.heard import Heard
from voice_blurt.screens.why import heard_fields

FORMAT = 1
# The events after which nothing that was heard is a secret.
OUTCOMES = ("ruling", "replaced", "reveal", "game_over")


class WhyLog:
    """A `Screen` that holds its lines back until a race is over, as somebody may be watching the file."""

    def __init__(self, write: Callable[[dict[str, Any]], None]) -> None:
        self._write = write
        self._held: list[dict[str, Any]] = []

    def hear(self, heard: Heard) -> None:
        """Outside a race only commands and votes are logged, so that table talk is not. Dictation has no grounds."""
        if heard.grounds and (heard.grounds.answers or heard.phrase):
            self._held.append({"event": "heard", "answers": heard.grounds.answers, **heard_fields(heard, why=True)})

    def show(self, view: View, private: Mapping[int, Private]) -> None:
        pass

    def tell(self, event: Mapping[str, Any]) -> None:
        if event["event"] in ("definition", "ruling", "replaced"):
            self._held.append({**event})
        if event["event"] in OUTCOMES and not event.get("appeal"):  # An appeal can come during the next race.
            self.flush()

    def flush(self) -> None:
        held, self._held = self._held, []
        for line in held:
            self._write({"format": FORMAT, **line})
