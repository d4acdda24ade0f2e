"""The big screen's WebSocket: views go down it, and the host's buttons and the players' keys come up."""

from typing import Any

import segno
from aiohttp import web

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.ports import Begin, Change, EndGame, Post, Start, Typed
from voice_blurt.rules.blurt import LevelChosen
from voice_blurt.rules.board import COLOURS
from voice_blurt.rules.party import PartyChange
from voice_blurt.screens.keyboard import parse_typed
from voice_blurt.screens.player_keys import PlayerKeys
from voice_blurt.screens.web import limits
from voice_blurt.screens.web.access import read_json
from voice_blurt.screens.web.credentials import same
from voice_blurt.screens.web.limits import Refused
from voice_blurt.screens.web.phones import BETWEEN_GAMES, Phones, Shown, clean_name
from voice_blurt.screens.web.setup_site import SetUp, SetupSite
from voice_blurt.screens.web.sockets import serve_socket
from voice_blurt.text import plain

GAMES = ("blurt", "solo", "bleff")
# No option that names a file: a page cannot make the game read one.
SWITCHES = ("junior", "no-second-chances", "blurt-that-word")
SETTINGS = ("board", "level", "reader", "teams", "coordinator", "exactness", "strictness")


def invitation(url: str) -> dict[str, str]:
    """The QR code is the `d` of an SVG path, in modules."""
    rows = segno.make(url, error="m", micro=False).matrix
    runs = []
    for y, row in enumerate(rows):
        edges = [x for x, (a, b) in enumerate(zip([0, *row], [*row, 0], strict=True)) if a != b]
        runs += [f"M{a} {y}h{b - a}v1H{a}z" for a, b in zip(edges[::2], edges[1::2], strict=True)]
    return {"url": url, "qr": "".join(runs), "box": f"-4 -4 {len(rows) + 8} {len(rows) + 8}"}


class ScreenSite:
    """Serves the big screen's socket, to the holder of its key."""

    def __init__(self, shown: Shown, post: Post, setup: SetUp | None) -> None:
        self._shown, self._post, self._table = shown, post, setup
        self._phones: Phones | None = None
        self._join: dict[str, str] | None = None
        self._setup = setup and SetupSite(shown, setup, self._admit)
        self._player_keys = PlayerKeys(post)
        self._open = 0
        self.key = ""  # Once there is one, pages that were already open are told it.
        self.routes = [web.get("/socket", self._socket), *(self._setup.routes if self._setup else ())]

    def invite(self, phones: Phones | None, join_url: str | None) -> None:
        self._phones, self._join = phones, invitation(join_url) if join_url else None

    def _admit(self, request: web.Request) -> None:
        if self.key and not same(request.query.get("key", ""), self.key):
            raise Refused(401, "Open the whole address that the game printed.")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        self._admit(request)
        if self._open >= limits.SCREENS:
            raise Refused(429, f"{limits.SCREENS} screens are open already.")
        taps = limits.taps()

        def hear(data: str | bytes) -> None:
            match read_json(data):
                case {"press": str(key)}:  # No tap: a held key repeats, and a whole table may be hammering on theirs.
                    self._player_keys.press(key, self._shown.view)
                case message if taps.left >= 1:  # Any more are dropped: a hammered button must not cost the socket.
                    taps.spend()
                    self._obey(message)

        self._open += 1
        try:
            return await serve_socket(request, self._state, hear)
        finally:
            self._open -= 1

    def _state(self) -> object:
        self._player_keys.follow(self._shown.view)
        phones = self._phones
        statuses = phones.statuses() | dict.fromkeys(phones.stalled(), "offline") if phones else {}
        view = self._shown.view
        left = sorted(phones.left) if phones else []
        setup = self._setup and self._setup.state(view, statuses, left)
        return {"view": view, "join": self._join, "phones": statuses, "left": left, "setup": setup, "key": self.key}

    def _obey(self, message: dict[str, Any]) -> None:
        """A button that was pressed a moment too late does nothing."""
        view = self._shown.view
        match message:
            case {"say": str(text)} if isinstance(question := message.get("question", ""), str):
                if text in view.commands or text in view.options:
                    self._post(Typed(ANYBODY, text, question=question))
            case {"type": str(line)}:
                typed = parse_typed(line)
                if self._table and self._table.typed and view.stage not in BETWEEN_GAMES and typed.text:
                    self._post(typed)
            case {"change": {"name": str(name), "leaving": bool(leaving), "colour": colour}} if colour in (
                None,
                *COLOURS,
            ):
                self._post(Change(PartyChange(plain(name), leaving, colour), message.get("withdrawn") is True))
            case {"level": str(level), "name": str(name)}:
                self._post(LevelChosen(plain(name), plain(level)))
            case {"join": name}:
                self._post(Typed(ANYBODY, f"join {clean_name(name)}"))
            case {"leave": str(name)}:
                self._post(Typed(ANYBODY, f"leave {plain(name)}"))
            case {"free": str(name)} if self._phones:
                self._phones.free(name)
            case {"start": str(game), "players": list(names), "options": dict(options)} if game in GAMES:
                if len(names) > limits.PHONES or not all(_is_option(*option) for option in options.items()):
                    raise Refused(400, "That is not a game.")
                if view.stage in BETWEEN_GAMES:
                    self._post(Start(game, tuple(clean_name(name) for name in names), options))
            case {"end": True}:
                self._post(EndGame())
            case {"rematch": True}:
                if view.stage == "over":
                    self._post(Begin("rematch"))
            case _:
                raise Refused(400, "That is not a control.")


def _is_option(name: str, value: object) -> bool:
    return (name in SWITCHES and value is True) or (
        name in SETTINGS and isinstance(value, str) and value == plain(value)
    )
