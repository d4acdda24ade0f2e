"""Plays one game after another, with the set-up page between them, until somebody quits."""

import sys
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from voice_blurt.app.command_line import to_set_up
from voice_blurt.app.lobby import Lobby
from voice_blurt.app.options import GameOptions, TableOptions, from_lobby
from voice_blurt.app.planning import GamePlan
from voice_blurt.app.saves import Saves, resumable, to_carry_on
from voice_blurt.app.wiring import Wiring
from voice_blurt.audio.portaudio import NoMicrophone
from voice_blurt.decks import playable, playable_words
from voice_blurt.decks.checking import CanHear
from voice_blurt.decks.shelf import Shelf
from voice_blurt.errors import Mistake
from voice_blurt.host.bleff.host import BleffHost
from voice_blurt.host.blurt.host import BlurtHost
from voice_blurt.host.commands import GameEnded, Interruption, NewGame
from voice_blurt.host.host import Evening, Host
from voice_blurt.host.late_guests import LateGuests, Unbegun, WaitingList
from voice_blurt.host.lines.english import count, sentence
from voice_blurt.host.lines.lobby import VOICE_SAMPLE
from voice_blurt.host.ports import Begin, Start
from voice_blurt.host.solo import SoloHost
from voice_blurt.invocation import command
from voice_blurt.rules.bleff import Bleff
from voice_blurt.rules.blurt import Blurt
from voice_blurt.rules.party import Party
from voice_blurt.storage.journal import Journal

Next = tuple[GamePlan | None, Journal[Any] | None]  # a game to play, and its journal if it is being resumed


class Games:
    """The games of one evening."""

    def __init__(self, options: GameOptions, wiring: Wiring) -> None:
        self._options, self._wiring = options, wiring
        self._saves = Saves(wiring.inbox.warn)
        self._lobby = Lobby(options, wiring.table, wiring.inbox.post, wiring.settings, self._can_hear)
        self._lobby.meters = lambda: wiring.room.levels()
        self._latest: tuple[GamePlan, WaitingList] | None = None  # the game since the set-up page was last up
        self._fault = ""  # why the page's table could not be opened
        self._new_voice = False  # which the table has yet to hear

    def play(self, plan: GamePlan | None, saved: Journal[Any] | None) -> None:
        # What may fail comes before the screens open.
        plan = plan and (plan if saved else self._playable(plan))
        if plan and isinstance(plan.game, Bleff):
            self._wiring.models.bleff(self._wiring.phones)
        try:
            self._open([each.name for each in (*saved.game.party.players, *saved.waiting)] if saved else [])
        except NoMicrophone as missing:
            if plan:
                others = f"You can also watch `{command('demo')}`, or play with --typed or --phones"
                raise Mistake(f"{str(missing).removesuffix('.')}. {others}") from missing
            self._open_nothing(missing)
        self._lobby.serving(self._wiring.table)
        try:
            while plan or self._wiring.web:
                plan, saved = self._next(plan, saved)
        except Interruption:  # A game settles every other by itself, so this is a quit.
            self._evening.loop.speech.hush()
        finally:
            self._retry_saves()

    def end(self) -> None:
        for line in self._saves.last_words(self._wiring.table):
            print(line, file=sys.stderr)

    def _next(self, plan: GamePlan | None, saved: Journal[Any] | None) -> Next:
        """Play this game, or with none wait for the page."""
        try:
            return (self._host(plan, saved) if plan else self._wait_for_start()), None
        except GameEnded:
            self._evening.loop.speech.hush()
            self._evening.loop.display.set(notice="")  # It was about that game.
            self._show_lobby()
        except NewGame as new:
            self._evening.loop.speech.hush()
            try:
                return self._asked_for(new.start)
            except Mistake as mistake:
                self._evening.loop.problem(sentence(str(mistake)))
        return None, None

    def _host(self, plan: GamePlan, saved: Journal[Any] | None) -> GamePlan | None:
        """Play one game, and return the rematch if one is wanted."""
        wiring, game = self._wiring, plan.game
        evening = replace(self._evening, remarks=None if wiring.table.no_remarks else self._saves.remarks)
        wiring.room.on = False
        evening.loop.family = game.settings.family  # already, as phones join while the players are being seated
        wiring.pace(junior=vars(game.settings).get("junior", False))
        with ExitStack() as held:
            if saved:
                self._saves.carry_on(held.enter_context(closing(saved)), wiring.table)
            self._follow(plan, early := saved or Unbegun(game))
            evening.seats.seat(early.game.party, by_voice=isinstance(game, Blurt) and not game.whose_turn)
            host: Callable[[Evening, Journal[Any]], Host[Any]] = BlurtHost if isinstance(game, Blurt) else SoloHost
            if isinstance(game, Bleff):
                host = partial(BleffHost, services=wiring.models.bleff(wiring.phones, evening.loop))
            journal = saved or held.enter_context(closing(self._saves.begin(plan, wiring.table)))
            self._follow(plan, journal)
            if early.waiting and not saved:
                journal.set_waiting(early.waiting)
            return plan.rematch(journal.game) if host(evening, journal).run() else None

    def _follow(self, plan: GamePlan, game: WaitingList) -> None:
        self._latest, self._guests.list = (plan, game), game
        self._retry_saves()

    def _retry_saves(self) -> None:
        """A page cannot be told anything once the program has gone, so it always has what it would have to say."""
        words = self._saves.last_words(self._wiring.table) or [f"To play again, run: {to_set_up(self._lobby.table)}"]
        self._lobby.stopped = ". ".join(words)

    def _can_hear(self) -> CanHear | None:
        recogniser = self._wiring.models.recogniser
        return recogniser.can_hear if recogniser else None

    def _playable(self, plan: GamePlan) -> GamePlan:
        """The plan without the cards that cannot be played at this table."""
        game: Any = plan.game
        sift: Any = playable_words if isinstance(game, Bleff) else partial(playable, can_hear=self._can_hear())
        deck = sift(game.deck)
        check = command("deck", "check")
        why = f"repeated, given away by the clue, or not a word that I can hear (`{check}` lists them)"
        if not deck:
            raise Mistake(f"no card of this deck can be played: each is {why}")
        left_out = len(game.deck) - len(deck)
        if left_out and plan.own:  # A card that gives way to one that was mixed in has no fault.
            left_out = sum(len(part) - len(sift(part)) for part in plan.own_and_others)
        leaving_out = f"Leaving out {count(left_out, 'card')}: {why}." if left_out else ""
        if notice := f"{plan.notes} {leaving_out}".strip():  # All in one, as a notice replaces the one before.
            self._wiring.advise(notice)
        return replace(plan, game=replace(game, deck=deck))

    def _wait_for_start(self) -> NoReturn:
        """Until a `NewGame` interrupts. The last game's result stays on the screens."""
        loop = self._evening.loop
        loop.display.show() if loop.display.view.stage == "over" else self._show_lobby()
        while True:
            loop.family = self._lobby.for_a_family or bool(self._latest and self._latest[1].game.settings.family)
            loop.tick()

    def _show_lobby(self) -> None:
        loop = self._evening.loop
        if self._latest:
            self._lobby.follow(self._latest[1].game)
        self._latest = self._guests.list = None
        self._lobby.open(resumable(), self._fault)
        self._wiring.room.on = True
        loop.begin_game({})
        loop.display.party = Party((), {})
        loop.display.stage("lobby", game="", board=())
        if self._new_voice:
            self._new_voice = False
            self._wiring.pace(junior=False)
            loop.speak(VOICE_SAMPLE)

    def _asked_for(self, start: Start | Begin) -> Next:
        if isinstance(start, Start):
            options, table = from_lobby(start, self._options, self._lobby.table)
            self._take_up(table, needed=True)
            return self._playable(GamePlan.of(options, Shelf())), None
        if start.which == "rematch":
            return (self._latest and self._latest[0].rematch(self._latest[1].game)), None
        self._take_up(self._lobby.table, needed=start.which != "set-up")
        if start.which == "new":
            return self._playable(GamePlan.of(*self._lobby.game())), None
        if start.which == "unfinished":
            journal = to_carry_on(start.saved, self._wiring.inbox.warn)
            return GamePlan(journal.opening), journal
        return None, None

    def _take_up(self, table: TableOptions, needed: bool) -> None:
        """Hear and speak as the page says. If that is `needed` for a game, a device that fails is a `Mistake`."""
        wiring, before = self._wiring, self._wiring.table
        rescan, self._lobby.rescan = self._lobby.rescan, False
        self._fault = ""
        if rescan or not wiring.adjust(table):
            try:
                wiring.change(table, rescan)
                self._open()
            except Mistake as mistake:
                self._open_nothing(mistake)
        if needed and self._fault:
            raise Mistake(self._fault)
        new_voice = before.quiet or (table.voice, table.rate) != (before.voice, before.rate)
        self._new_voice = new_voice and not (needed or table.quiet or self._fault)

    def _open(self, resumed: Collection[str] = ()) -> None:
        self._evening = self._wiring.open(self._saves.scores, self._lobby, resumed)
        self._evening.loop.retry_saves = self._retry_saves
        self._guests = LateGuests(self._evening.loop)

    def _open_nothing(self, why: Mistake) -> None:
        """A table that needs no device, so that the page can show the fault and offer another way."""
        self._fault = str(why)
        self._wiring.change(replace(self._wiring.table, typed=True, quiet=True, phones=False, wired=(), web=True))
        self._open()
