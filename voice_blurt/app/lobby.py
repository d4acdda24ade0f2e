"""The set-up page's side of an evening. The set-up is kept here, so it outlasts reloads and all screens agree on it."""

import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, cast

from voice_blurt.app import form, planning
from voice_blurt.app.deck_choices import TYPED, DeckChoices, family
from voice_blurt.app.described import GAMES, Game
from voice_blurt.app.draft import Draft
from voice_blurt.app.entrants import Entrants, palette
from voice_blurt.app.options import GameOptions, TableOptions, names
from voice_blurt.decks.checking import CanHear
from voice_blurt.decks.sheet import MAX_BYTES
from voice_blurt.decks.shelf import Shelf
from voice_blurt.errors import Mistake
from voice_blurt.host.lines.english import sentence
from voice_blurt.host.ports import Begin, Post
from voice_blurt.rules.blurt import Blurt
from voice_blurt.rules.history import AnyGame
from voice_blurt.rules.solo import Solo
from voice_blurt.storage.journal import name_of
from voice_blurt.storage.settings import Settings
from voice_blurt.text import plain

REPORTED = 50  # lines of a deck's report that the page shows


class Lobby:
    """The page changes it from the server's workers, and the evening from the host's thread.

    `page` and the other plain attributes are replaced whole, so the server reads them without waiting.
    """

    largest_upload = MAX_BYTES

    def __init__(
        self,
        game: GameOptions,
        table: TableOptions,
        post: Post,
        settings: Settings,
        can_hear: Callable[[], CanHear | None] = lambda: None,
    ) -> None:
        self._post, self._settings, self._draft = post, settings, Draft.of(game, table)
        if not (table.phones or game.players or game.teams):  # Phones bring their own names.
            last_time = names(settings.remembered.answers.get("players", ""))
            self._draft = replace(self._draft, entrants=self._draft.entrants.met(last_time))
        self._decks = DeckChoices(game, settings, can_hear)
        self._devices: dict[str, list[str]] = {}  # the microphones and the voices, once the page has asked
        self._met: set[str] = set()  # phones' names, so that one that was taken off the list stays off
        self._unfinished: Mapping[str, str] = {}
        self._fault = ""
        self._lock = threading.Lock()
        self.page: Mapping[str, Any] = {}
        self.meters: Callable[[], object] = tuple
        self.stopped = ""  # what the page says if the program ends now
        self.rescan = False  # the page wants the inputs looked for again

    # For the evening

    @property
    def table(self) -> TableOptions:
        return self._draft.table

    @property
    def typed(self) -> bool:
        return self.table.typed

    @property
    def for_a_family(self) -> bool:
        return self._draft.rules.family

    def game(self) -> tuple[GameOptions, Shelf]:
        """What the page shows. A `Mistake` says why it cannot start yet."""
        draft = self._draft
        if self._fault:
            raise Mistake(self._fault)
        return draft.entrants.seated(draft.rules), self._decks.shelf

    def open(self, unfinished: Mapping[str, str] | None = None, fault: str = "") -> None:
        """`unfinished` describes each game that could be resumed, and `fault` says why the table is no use."""
        with self._changing():
            self._unfinished, self._fault = unfinished or {}, fault
            self._decks.read_anew()
            if "microphone" in self._devices:
                self._devices["microphone"] = _microphones()

    def follow(self, game: AnyGame) -> None:
        """Start from the game that has just been played, with whoever was still in it."""
        with self._lock:
            entrants, first = self._draft.entrants, game.party.player(1).name
            if not isinstance(game, Solo):
                entrants = Entrants.of(game.party)
            elif first != planning.SOLO_PLAYER:
                entrants = entrants.met([first])
            self._draft = replace(self._draft, game=cast(Game, name_of(game)), entrants=replace(entrants, soloist=None))
            if isinstance(game, Blurt) and game.whose_turn:  # They may have been changed in play.
                levels = {game.party.player(seat).name: game.level(seat) for seat in game.party.everyone}
                theirs = {name: level for name, level in levels.items() if level}
                self._draft = self._draft.with_values({"take_turns": True, "levels": theirs})

    def serving(self, table: TableOptions) -> None:
        """Note the port that was found. The big screen stays, even if the phones that it came with do not."""
        with self._lock:
            self._draft = self._draft.with_values({"port": table.port, "web": table.serves})

    # For the page

    def meet(self, phones: Collection[str], left: Collection[str]) -> None:
        """Called for each frame, so it never waits. `left` are the names that their phones have given up."""
        if self._lock.acquire(blocking=False):
            try:
                entrants = self._draft.entrants.met([name for name in phones if name not in self._met], left)
                self._met = {*self._met, *phones} - {*left}
                if entrants != self._draft.entrants:
                    self._draft = replace(self._draft, entrants=entrants)
                    self._draw()
            finally:
                self._lock.release()

    def edit(self, change: Mapping[str, Any]) -> None:
        """A change that cannot be made is a `Mistake`, and changes nothing."""
        with self._changing():
            table = self.table
            self._draft = self._changed(self._draft, change)
            if self.table != table or self.rescan:
                self._fault = ""  # until the evening has tried
                self._post(Begin("set-up"))

    def upload(self, option: str, name: str, data: bytes) -> None:
        with self._changing():
            if option not in form.UPLOADED:
                raise Mistake("a file is either the deck, or mixed into it")
            draft = self._draft
            name = self._decks.upload(name, data, draft.rules, _decks_in(draft))
            if option == "mix":
                self._draft = _mixed_in(draft, name)
            else:
                self._draft = draft.changed(draft.option(option), None).changed(draft.option(option), name)

    def _changed(self, draft: Draft, change: Mapping[str, Any]) -> Draft:
        entrants, rules = draft.entrants, draft.rules
        match change:
            case {"game": str(game)} if game in GAMES:
                return replace(draft, game=game)
            case {"set": str(name), "to": given}:
                option = draft.option(name)
                return draft.changed(option, form.entered(option, given, draft, self._offers(draft)))
            case {"add": str(name)}:
                return replace(draft, entrants=entrants.add(plain(name)))
            case {"remove": str(name)}:
                return replace(draft, entrants=entrants.remove(name))
            case {"colour": str(colour), "of": str(name)}:
                return replace(draft, entrants=entrants.coloured(name, colour, rules))
            case {"teams": True}:
                return replace(draft, entrants=entrants.in_teams(rules))
            case {"soloist": str(name)}:
                return replace(draft, entrants=replace(entrants, soloist=name))
            case {"card": str(word), "clue": str(clue)}:
                self._decks.type_card(family(rules), word, clue)
                return draft if rules.deck == TYPED[family(rules)] else _mixed_in(draft, TYPED[family(rules)])
            case {"discard": str(word)}:
                self._decks.discard(family(rules), word)
                gone = [] if self._decks.typed(family(rules)) else [TYPED[family(rules)]]
                mix = tuple(name for name in rules.mix if name not in gone)
                return draft.with_values({"deck": None if rules.deck in gone else rules.deck, "mix": mix})
            case {"list": "hearing" | "speaking" as section}:
                name, find = ("microphone", _microphones) if section == "hearing" else ("voice", _voices)
                self._devices[name] = self._devices.get(name) or find()
            case {"rescan": True}:
                self.rescan = True
            case {"begin": "new"}:
                planning.plan(*self.game())
                self._settings.remember_answers({"players": ", ".join(entrants.names)} if entrants.names[1:] else {})
                self._post(Begin("new"))
            case {"begin": "unfinished", "saved": str(saved)} if saved in self._unfinished:
                if self._fault:
                    raise Mistake(self._fault)
                self._post(Begin("unfinished", saved))
            case _:
                raise Mistake("that is not on the set-up page")
        return draft

    def _offers(self, draft: Draft) -> form.Offers:
        players = draft.entrants.names
        return {
            **self._devices,
            **self._decks.offers(draft.rules),
            "wired": players,
            "head_start": players,
            "levels": players,
        }

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._draw()

    def _draw(self) -> None:
        draft, rules, advice = self._draft, self._draft.rules, ""
        try:
            planning.plan(*self.game())
        except Mistake as mistake:
            advice = sentence(str(mistake))
        self.page = {
            "game": draft.game,
            "players": [{"name": name, "colour": colour} for name, colour in draft.entrants.colours(rules).items()],
            "palette": palette(rules),
            "soloist": draft.entrants.solo_player(),
            "controls": form.controls(draft, self._offers(draft)),
            "reports": [
                {"name": name, "summary": found.summary, "lines": found.lines[:REPORTED], "of": len(found.lines)}
                for name, found in self._decks.reports(rules).items()
            ],
            "cards": self._decks.typed(family(rules)),
            "unfinished": [*self._unfinished.items()],
            "fault": bool(self._fault),
            "advice": advice,
            "largest_upload": self.largest_upload,
        }


# Audio libraries are loaded only when the page asks: typed play must run without them.


def _mixed_in(draft: Draft, deck: str) -> Draft:
    return draft.with_values({"mix": tuple(dict.fromkeys((*draft.rules.mix, deck)))})


def _decks_in(draft: Draft) -> list[object]:
    """Those of the other games too."""
    values = [value for option, value in draft.values.items() if option.name in form.UPLOADED]
    return [name for value in values for name in (value if isinstance(value, tuple) else [value])]


def _microphones() -> list[str]:
    from voice_blurt.audio.microphones import quick_list

    with suppress(Mistake):  # There is no PortAudio, as the table's own fault says.
        return [microphone.name for microphone in quick_list() if microphone.listed]
    return []


def _voices() -> list[str]:
    from voice_blurt.speech.voices import voice_names

    return voice_names()
