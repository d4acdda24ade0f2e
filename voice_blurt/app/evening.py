"""Plays one game after another at the same table, until somebody quits."""

import secrets
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NoReturn

from voice_blurt.app import planning
from voice_blurt.app.command_line import to_resume
from voice_blurt.app.options import GameOptions, TableOptions, from_lobby, resumed
from voice_blurt.app.wiring import Wiring
from voice_blurt.decks import playable, playable_words
from voice_blurt.errors import Mistake
from voice_blurt.host.bleff.host import BleffHost
from voice_blurt.host.blurt.host import BlurtHost
from voice_blurt.host.commands import Interruption, NewGame
from voice_blurt.host.host import Evening, Host
from voice_blurt.host.inbox import Inbox
from voice_blurt.host.late_guests import LateGuests, Unbegun
from voice_blurt.host.lines.english import count, sentence
from voice_blurt.host.ports import Start
from voice_blurt.host.solo import SoloHost
from voice_blurt.invocation import command
from voice_blurt.rules.bleff import Bleff
from voice_blurt.rules.blurt import Blurt
from voice_blurt.rules.history import AnyGame
from voice_blurt.rules.solo import Solo
from voice_blurt.storage.folders import home
from voice_blurt.storage.journal import Journal, last_unfinished
from voice_blurt.storage.scores import Scores


def play(game: GameOptions, table: TableOptions, open_browser: bool = False) -> int:
    """Returns the exit code. With no players named, the big screen's lobby asks for them."""
    named = game.players or game.teams
    if not (named or table.serves):
        raise Mistake(f"name the players, as in --players Ann,Bo,Cy, or run `{command()}` by itself to be asked")
    return _run(game, table, Inbox(), planning.plan(game) if named else None, None, open_browser)


def resume(given: TableOptions, as_it_was: bool = False) -> int:
    """Carry on with the last unfinished game. `as_it_was` brings back its screens and phones too."""
    inbox = Inbox()
    with closing(last_unfinished(home(), inbox.warn)) as journal:
        saved = TableOptions.saved(journal.setup)
        table = resumed(given, saved if as_it_was else saved.microphones_and_voice(given.phones))
        return _run(GameOptions(), table, inbox, journal.opening, journal, open_browser=as_it_was)


def _run(
    game: GameOptions,
    table: TableOptions,
    inbox: Inbox,
    plan: AnyGame | None,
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


class Games:
    """The games of one evening, and all that they save."""

    def __init__(self, options: GameOptions, wiring: Wiring) -> None:
        self._options, self._wiring, self._seed = options, wiring, options.seed
        self._table = wiring.table  # as the command line gave it, which is where each game from the lobby starts
        self._scores = Scores(home(), wiring.inbox.warn)
        self._journals: list[Journal[Any]] = []  # the latest game's, and any before it that the disk has refused

    def play(self, plan: AnyGame | None, saved: Journal[Any] | None) -> None:
        # What may fail comes before the screens open.
        plan = plan and (plan if saved else self._playable(plan))
        if isinstance(plan, Bleff):
            self._wiring.models.bleff(self._wiring.phones)
        resumed = [each.name for each in (*saved.game.party.players, *saved.waiting)] if saved else []
        evening = self._wiring.open(self._scores, resumed)
        evening.loop.retry_saves = self._unsaved
        guests = LateGuests(evening.loop)
        while plan or self._wiring.web:
            try:
                game, journal, plan, saved = plan, saved, None, None
                plan = self._host(evening, guests, game, journal) if game else self._wait_for_start(evening)
            except NewGame as new:
                evening.loop.speech.hush()
                plan = self._planned(evening, new.start) if isinstance(new.start, Start) else None
            except Interruption:  # A game settles every other by itself, so this is a quit.
                evening.loop.speech.hush()
                return

    def end(self) -> None:
        """Try once more to save, and say what was lost, or else how to carry on."""
        unsaved = self._unsaved()
        for what, path in unsaved:
            print(f"The {what} could not be saved to {path}", file=sys.stderr)
        if self._journals and self._journals[-1].game.question and self._journals[-1].flush():
            print(f"The game is saved. Carry on with: {to_resume(self._wiring.table)}", file=sys.stderr)

    def _unsaved(self) -> list[tuple[str, Path]]:
        """Offer the disk again whatever it refused, and return what it still refuses."""
        games = [("game", journal.path) for journal in self._journals if not journal.flush()]
        return games + ([] if self._scores.flush() else [("scores", self._scores.path)])

    def _host(self, evening: Evening, guests: LateGuests, plan: AnyGame, saved: Journal[Any] | None) -> AnyGame | None:
        """Play one game, and return the rematch if one is wanted."""
        self._wiring.pace(junior=vars(plan.settings).get("junior", False))
        if saved:
            saved.set_up(self._setup)
            self._journals = [saved]
        guests.list = early = saved or Unbegun(plan)
        evening.seats.seat(early.game.party, by_voice=isinstance(plan, Blurt))
        host: Callable[[Evening, Journal[Any]], Host[Any]] = BlurtHost if isinstance(plan, Blurt) else SoloHost
        if isinstance(plan, Bleff):
            host = partial(BleffHost, services=self._wiring.models.bleff(self._wiring.phones, evening.loop))
        guests.list = journal = saved or self._begin(plan)
        if early.waiting and not saved:
            journal.set_waiting(early.waiting)
        with closing(journal):
            return planning.rematch(plan, journal.game.party) if host(evening, journal).run() else None

    @property
    def _setup(self) -> dict[str, Any]:
        return asdict(self._wiring.table)

    def _begin(self, plan: AnyGame) -> Journal[Any]:
        seed = secrets.randbits(48) if self._seed is None else self._seed
        self._seed = None if self._seed is None else Random(seed).getrandbits(48)  # a rematch has dice of its own
        game: Any = replace(plan, pile=self._scores.pile(plan.deck, Random(seed), isinstance(plan, Solo)))
        journal = Journal.begin(home(), game, seed, self._setup, self._wiring.inbox.warn)
        self._journals = [*(earlier for earlier in self._journals if not earlier.flush()), journal]
        return journal

    def _playable(self, plan: Any) -> AnyGame:
        """The plan without the cards that cannot be played at this table."""
        recogniser = self._wiring.models.recogniser
        can_hear = recogniser.can_hear if recogniser else None
        deck = playable_words(plan.deck) if isinstance(plan, Bleff) else playable(plan.deck, can_hear)
        check = command("deck", "check")
        why = f"repeated, given away by the clue, or not a word that I can hear (`{check}` lists them)"
        if not deck:
            raise Mistake(f"no card of this deck can be played: each is {why}")
        if left_out := len(plan.deck) - len(deck):
            self._wiring.advise(f"Leaving out {count(left_out, 'card')}: {why}.")
        game: AnyGame = replace(plan, deck=deck)
        return game

    def _wait_for_start(self, evening: Evening) -> NoReturn:
        """Until a `NewGame` interrupts. The last game's result stays on the screens."""
        loop = evening.loop
        loop.display.show() if loop.display.view.stage == "over" else loop.display.stage("lobby", game="", board=())
        while True:
            loop.tick()

    def _planned(self, evening: Evening, start: Start) -> AnyGame | None:
        try:
            options, table = from_lobby(start, self._options, self._table)
            plan = self._playable(planning.plan(options))
        except Mistake as mistake:
            evening.loop.problem(sentence(str(mistake)))
            return None
        self._wiring.set_strictness(table.strictness)
        return plan
