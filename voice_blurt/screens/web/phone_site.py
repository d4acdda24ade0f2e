"""Answers the phones' requests. Sound goes up and state comes down a WebSocket, or by POST where that is refused."""

from collections import defaultdict
from typing import Any

from aiohttp import web

from voice_blurt.screens.web import limits
from voice_blurt.screens.web.access import read_json
from voice_blurt.screens.web.controller import Controller
from voice_blurt.screens.web.credentials import same
from voice_blurt.screens.web.limits import Refused
from voice_blurt.screens.web.phones import Phone, Phones, clean_name
from voice_blurt.screens.web.sockets import serve_socket, to_json


class PhoneSite:
    """The routes that a phone uses to join, to type and to send sound."""

    def __init__(self, phones: Phones, controller: Controller, code: str) -> None:
        self._phones, self._controller, self._code = phones, controller, code
        self._guesses: defaultdict[str | None, limits.Allowance] = defaultdict(limits.guesses)
        self._sockets: dict[str, web.Request] = {}  # by token: the newest, as when a second tab is opened
        self._joins: defaultdict[str | None, limits.Allowance] = defaultdict(limits.joins)
        self._granted: dict[str, tuple[str, str]] = {}  # by name: the request's own secret, and the token that it got
        self.routes = [
            web.post("/seats", self._seats),
            web.post("/join", self._join),
            web.post("/enter", self._enter),
            web.post("/leave", self._leave),
            *controller.routes,
            web.post("/sound", self._sound),
            web.get("/socket", self._socket),
        ]

    async def _with_code(self, request: web.Request) -> dict[str, Any]:
        message = read_json(await request.read())
        guesses = self._guesses[request.remote]
        guesses.check(complaint="Too many wrong codes. Wait a minute.")  # first, or the right one would stand out
        code = message.get("code")
        if not (isinstance(code, str) and same(code.strip().upper(), self._code)):
            guesses.spend()
            raise Refused(403, "That is not the code. Scan the QR code on the big screen.")
        return message

    def _phone(self, request: web.Request) -> Phone:
        return self._phones.find(request.query.get("token", ""))

    def _state(self, phone: Phone) -> dict[str, object]:
        return {**self._controller.state(phone), "standing": self._phones.standing(phone)}

    async def _seats(self, request: web.Request) -> web.Response:
        await self._with_code(request)
        return web.json_response(self._phones.offer())

    async def _join(self, request: web.Request) -> web.Response:
        """A browser that asks again with the same `attempt`, as its answer was lost, gets the same token."""
        message = await self._with_code(request)
        name, attempt = clean_name(message.get("name")), str(message.get("attempt") or "")
        self._joins[request.remote].spend()
        self._granted = {key: each for key, each in self._granted.items() if self._phones.honours(each[1])}
        earlier, token = self._granted.get(name.casefold(), ("", ""))
        if not (earlier and earlier.isascii() and same(attempt, earlier)):
            token = self._phones.join(name)
            self._granted[name.casefold()] = attempt, token
        return web.json_response({"token": token})

    async def _enter(self, request: web.Request) -> web.Response:
        phone = self._phone(request)
        phone.taps.spend()
        self._phones.enter(phone)
        return web.json_response({})

    async def _leave(self, request: web.Request) -> web.Response:
        self._phones.leave(self._phone(request))
        return web.json_response({})

    async def _sound(self, request: web.Request) -> web.Response:
        packet = await request.read()
        phone = self._phone(request)
        phone.hear(packet)
        return web.json_response(self._state(phone), dumps=to_json)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        self._phone(request)
        token = request.query["token"]

        def phone() -> Phone:
            if self._sockets.get(token) is not request:
                raise Refused(410, "This seat is open in another tab.")
            return self._phones.find(token)  # each time: the host may have freed the seat

        def hear(packet: str | bytes) -> None:
            if isinstance(packet, str):
                raise Refused(400, "That is not sound.")
            phone().hear(packet)

        self._sockets[token] = request
        try:
            return await serve_socket(request, lambda: self._state(phone()), hear)
        finally:
            if self._sockets.get(token) is request:
                del self._sockets[token]
