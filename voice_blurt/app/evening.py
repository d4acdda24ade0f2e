"""Begins an evening from its options, and closes everything at its end."""

import signal
import sys
from contextlib import ExitStack, closing
from typing import Any

from voice_blurt.app.games import Games
from voice_blurt.app.options import GameOptions, TableOptions, resumed
from voice_blurt.app.planning import GamePlan
from voice_blurt.app.wiring import Wiring
from voice_blurt.decks.shelf import Shelf
from voice_blurt.errors import Mistake
from voice_blurt.host.inbox import Inbox
from voice_blurt.invocation import command
from voice_blurt.storage.folders import home
from voice_blurt.storage.journal import Journal, last_unfinished


def play(game: GameOptions, table: TableOptions, open_browser: bool = False, warning: str = "") -> int:
    """Returns the exit code. With no players named, the big screen's lobby asks for them."""
    named = game.players or game.teams
    if not (named or table.serves):
        raise Mistake(f"name the players, as in --players Ann,Bo,Cy, or run `{command()}` by itself to be asked")
    plan = GamePlan.of(game, Shelf(), warning) if named else None
    if warning and not (plan and table.events):  # With events, the plan's notes go there anyway.
        print(warning, file=sys.stderr)
    return _run(game, table, Inbox(), plan, None, open_browser)


def resume(given: TableOptions, as_it_was: bool = False) -> int:
    """Carry on with the last unfinished game. `as_it_was` brings back its screens and phones too."""
    inbox = Inbox()
    with closing(last_unfinished(home(), inbox.warn)) as journal:
        saved = TableOptions.saved(journal.setup)
        table = resumed(given, saved if as_it_was else saved.microphones_and_voice(given.phones))
        return _run(GameOptions(), table, inbox, GamePlan(journal.opening), journal, open_browser=as_it_was)


def _run(
    game: GameOptions,
    table: TableOptions,
    inbox: Inbox,
    plan: GamePlan | None,
    saved: Journal[Any] | None,
    open_browser: bool,
) -> int:
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):  # so that the terminal is put back, and the voice's process ends
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    with ExitStack() as last, ExitStack() as stack:
        games = Games(game, Wiring(table, inbox, stack, open_browser))
        last.callback(games.end)  # once the screens have closed, so that its words stay in the terminal
        try:
            games.play(plan, saved)
        except KeyboardInterrupt:
            return 128 + signal.SIGINT
    return 0
