"""Owns the terminal while a game is on: one thread reads the keys and paints the rows that have changed."""

import locale
import sys
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, Self

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.style import Style

from voice_blurt.host.ports import Post
from voice_blurt.host.views import Private, View
from voice_blurt.screens.keyboard import read_typed_lines
from voice_blurt.screens.player_keys import PlayerKeys
from voice_blurt.screens.terminal.escapes import Escapes, escape_codes
from voice_blurt.screens.terminal.keys import Keys
from voice_blurt.screens.terminal.picture import picture, with_secret
from voice_blurt.screens.terminal.raw import KeyReader, raw_keys
from voice_blurt.screens.terminal.rows import BASE_STYLE, TO_ASCII, Row
from voice_blurt.screens.transcript import addresses, result, summary_lines
from voice_blurt.text import plain

_FRAME_SECONDS = 1 / 10
_LONG_NOTICE = 200  # characters; the screen may cut such a one, so it is printed whole at the end
_REPAINT = 2.0  # seconds; audio libraries sometimes write over the terminal


def can_draw() -> bool:
    """Whether standard output is a terminal that `Terminal` can draw on."""
    with escape_codes() as escapes:
        return sys.stdout.isatty() and escapes is not Escapes.REFUSED and not _new_console().is_dumb_terminal


def _new_console() -> Console:
    # rich remembers a Windows console as it first found it, and in one without escape codes it loses its place.
    return Console(legacy_windows=False)


class Terminal:
    """A `Screen` that fills the terminal and reads its keys, for as long as its `with` block lasts."""

    def __init__(self, post: Post, typed: bool) -> None:
        self._post = post
        self._keys = Keys(typed) if sys.stdin and sys.stdin.isatty() else None
        self._player_keys = PlayerKeys(post)
        self._console = _new_console()
        self._escapes = Escapes.OBEYED
        self._view = View()
        self._secret = ""
        self._summed_up = View()
        self._addresses: list[str] = []
        self._long_notices: dict[str, None] = {}  # in order, and each once
        self._painted: list[Row] = []
        self._closing = threading.Event()
        self._thread: Future[None] = Future()
        self._undo = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            undo.callback(self._print_summary)
            undo.callback(self._print_notices)
            if self._keys:
                read = undo.enter_context(raw_keys())
            else:
                read = self._wait
                read_typed_lines(self._post)
            self._escapes = undo.enter_context(escape_codes())
            undo.enter_context(self._console.screen())
            self._thread = undo.enter_context(ThreadPoolExecutor(1, "terminal")).submit(self._run, read)
            undo.callback(self._closing.set)
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def show(self, view: View, private: Mapping[int, Private]) -> None:
        if self._thread.done():
            self._thread.result()  # a screen that has died must stop the game, not freeze in front of it
        self._view = view
        if view.summary:
            self._summed_up = view

    def set_typed(self, typed: bool) -> None:
        if self._keys and self._keys.typed != typed:
            self._keys = Keys(typed)

    def show_secret(self, text: str) -> None:
        self._secret = text

    def tell(self, event: Mapping[str, Any]) -> None:
        if event["event"] == "web":
            self._addresses = addresses(event)
        elif event["event"] in ("notice", "problem") and len(event["message"]) > _LONG_NOTICE:
            self._long_notices[event["message"]] = None

    def _wait(self, seconds: float) -> str:
        self._closing.wait(seconds)
        return ""

    def _run(self, read: KeyReader) -> None:
        drawn, size, repaint_at = None, None, 0.0
        while not self._closing.is_set():
            pressed = read(_FRAME_SECONDS)
            view, secret = self._view, self._secret
            for key in pressed:
                self._press(key, view)
            self._player_keys.follow(view)
            if size != (size := self._console.size) or time.monotonic() > repaint_at:
                self._painted, repaint_at = [], time.monotonic() + _REPAINT
            if pressed or (view, secret) != drawn or not self._painted:
                shown = with_secret(view, secret) if secret else view
                self._paint(picture(shown, self._keys, size.width, size.height, self._addresses), size.width)
                drawn = view, secret

    def _press(self, key: str, view: View) -> None:
        if not self._keys or self._player_keys.press(key, view, typing=self._keys.shown is not None):
            return
        if said := self._keys.press(key, view):
            self._post(said)

    def _paint(self, rows: list[Row], width: int) -> None:
        # Some terminals scroll when their last cell is written, so it is wiped instead.
        rows[-1] = Segment.adjust_line_length(rows[-1], width - 1)
        with self._console as console:
            for y, row in enumerate(rows):
                if self._painted[y : y + 1] != [row]:
                    console.control(Control.move_to(0, y))
                    painted = Segment.apply_style(Segment.simplify(row), Style.parse(BASE_STYLE))
                    console.print(
                        Segments(Segment(self._encodable(text), style) for text, style, _ in painted), crop=False
                    )
                    if y == len(rows) - 1:
                        console.control(Control((ControlType.ERASE_IN_LINE, 0)))
        self._painted = rows

    def _encodable(self, text: str) -> str:
        """`text` in the letters that this terminal has."""
        # Python writes UTF-8 even in the C locale, where the terminal may well not read it.
        encoding = (
            self._console.encoding if sys.platform == "win32" or not sys.flags.utf8_mode else locale.getencoding()
        )
        if encoding.lower().startswith("utf") and self._escapes is Escapes.OBEYED:
            return text
        return text.translate(TO_ASCII).encode(encoding, "replace").decode(encoding)

    def _print_notices(self) -> None:
        for notice in self._long_notices:
            print(self._encodable(plain(notice)), flush=True)

    def _print_summary(self) -> None:
        view = self._summed_up
        if view.summary and (view.stage == "over" or view.pawns == self._view.pawns):  # not scores long out of date
            lines = [result(view)] if view.winner else []
            print(self._encodable("\n".join(lines + summary_lines(view))), flush=True)
