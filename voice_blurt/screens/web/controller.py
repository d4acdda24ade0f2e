"""What a seated phone is shown, and what it may say."""

import math
from collections import defaultdict

from aiohttp import web

from voice_blurt.host.ports import Post, Typed, Unsent
from voice_blurt.host.taps import refusal
from voice_blurt.host.views import Private, SeatView, View
from voice_blurt.screens.web import limits
from voice_blurt.screens.web.access import read_json
from voice_blurt.screens.web.limits import Refused
from voice_blurt.screens.web.phones import Phone, Phones, Shown, seat_of
from voice_blurt.text import plain


class Controller:
    """Gives each phone its part of the view, and passes its taps on to the host, which replies in a later state."""

    def __init__(self, phones: Phones, shown: Shown, post: Post) -> None:
        self._phones, self._shown, self._post = phones, shown, post
        self._drafts: defaultdict[int, limits.Allowance] = defaultdict(limits.drafts)  # by seat
        self.routes = [web.post("/say", self._say), web.post("/draft", self._draft)]

    def state(self, phone: Phone) -> dict[str, object]:
        """Field by field, so that nothing reaches a phone by being added to a view."""
        view, private = self._shown.now
        seat = seat_of(phone.name, view)
        own = private.get(seat.seat, Private()) if seat else Private()
        return {
            "name": (seat or phone).name,
            "seat": seat and {"colour": seat.colour, "status": seat.status, "heard": seat.heard},
            "microphone": phone.feed is not None,
            "game": view.game,
            "stage": view.stage,
            "paused": view.paused,
            "finish": len(view.board),
            "pawns": view.pawns,
            "players": [{"name": each.name, "colour": each.colour, "status": each.status} for each in view.seats],
            "heading": view.heading,
            "caption": view.caption if view.stage == "sound check" else "",
            "die": view.die,
            "definition": view.definition,
            "hint": view.hint,
            "word": view.word,
            "answer": view.answer,
            "choices": view.choices,
            "winner": view.winner,
            "summary": view.summary,
            "question": view.question,
            "buttons": view.buttons,
            "tally": view.tally,
            "seconds": view.seconds,
            "seconds_left": view.seconds_left and math.ceil(view.seconds_left),
            "private": own,
            "may_claim": bool(own.appeal),
        }

    async def _say(self, request: web.Request) -> web.Response:
        phone, text, question = await self._read(request)
        if not plain(text):
            raise Refused(400, f"Type between 1 and {limits.TEXT} characters.")
        phone.taps.spend()
        button = read_json(await request.read()).get("button") is True
        view, private = self._shown.now
        tap = Typed(_seat(phone, view).seat, plain(text), from_phone=True, question=question, button=button)
        if why := refusal(tap, view, private.get(tap.seat, Private())):
            raise Refused(409, why)
        self._post(tap)
        return web.json_response({})

    async def _draft(self, request: web.Request) -> web.Response:
        """The host holds what is being typed, so that it counts when the time ends, even if the phone has locked."""
        phone, text, question = await self._read(request)
        seat = _seat(phone, self._shown.view).seat
        self._drafts[seat].spend()
        self._post(Unsent(seat, text, question))
        return web.json_response({})

    async def _read(self, request: web.Request) -> tuple[Phone, str, str]:
        """The phone, its text, and the name of the question, if it gives one."""
        message = read_json(await request.read())
        phone = self._phones.find(request.query.get("token", ""))
        text, question = message.get("text"), message.get("question", "")
        if not isinstance(text, str) or len(text) > limits.TEXT:
            raise Refused(400, f"Type between 1 and {limits.TEXT} characters.")
        if not isinstance(question, str):
            raise Refused(400, "That is not the name of a question.")
        return phone, text, question


def _seat(phone: Phone, view: View) -> SeatView:
    if not (seat := seat_of(phone.name, view)):
        raise Refused(409, "You have no seat in this game.")
    return seat
