"""What a seated phone is shown, and what it may say."""

import math

from aiohttp import web

from voice_blurt.host.ports import Post, Typed
from voice_blurt.host.views import Private
from voice_blurt.screens.web import limits
from voice_blurt.screens.web.access import read_json
from voice_blurt.screens.web.limits import Refused
from voice_blurt.screens.web.phones import Phone, Phones, Shown, seat_of
from voice_blurt.text import plain


class Controller:
    """Gives each phone its part of the view, and passes its taps on to the host."""

    def __init__(self, phones: Phones, shown: Shown, post: Post) -> None:
        self._phones, self._shown, self._post = phones, shown, post
        self.routes = [web.post("/say", self._say)]

    def state(self, phone: Phone) -> dict[str, object]:
        """Field by field, so that nothing reaches a phone by being added to a view."""
        view, private = self._shown.now
        seat = seat_of(phone.name, view)
        return {
            "name": (seat or phone).name,
            "seat": seat and {"colour": seat.colour, "status": seat.status, "heard": seat.heard},
            "microphone": phone.feed is not None,
            "game": view.game,
            "stage": view.stage,
            "paused": view.paused,
            "heading": view.heading,
            "word": view.word,
            "answer": view.answer,
            "choices": view.choices,
            "winner": view.winner,
            "seconds_left": view.seconds_left and math.ceil(view.seconds_left),
            "private": private.get(seat.seat, Private()) if seat else Private(),
            "may_claim": bool(seat) and "i said it" in view.commands,
        }

    def say(self, phone: Phone, text: str) -> None:
        phone.taps.spend()
        view, private = self._shown.now
        seat = seat_of(phone.name, view)
        if not seat:
            raise Refused(409, "You have no seat in this game.")
        asked = private.get(seat.seat, Private())
        offered = text in asked.options or (text == "i said it" and text in view.commands)
        if not offered and asked.draft is None:
            raise Refused(409, "The host is not waiting for that.")
        self._post(Typed(seat.seat, text, from_phone=True))

    async def _say(self, request: web.Request) -> web.Response:
        text = read_json(await request.read()).get("text")
        phone = self._phones.find(request.query.get("token", ""))
        if not isinstance(text, str) or len(text) > limits.TEXT or not plain(text):
            raise Refused(400, f"Type between 1 and {limits.TEXT} characters.")
        self.say(phone, plain(text))
        return web.json_response({})
