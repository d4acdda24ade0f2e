"""Takes the set-up page's changes and uploads. Each is a POST, so that a refusal can say why."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import Any, Protocol

from aiohttp import web

from voice_blurt.errors import Mistake
from voice_blurt.host.lines.english import sentence
from voice_blurt.host.views import View
from voice_blurt.screens.web import limits
from voice_blurt.screens.web.access import read_json
from voice_blurt.screens.web.limits import Refused
from voice_blurt.screens.web.phones import Shown


class SetUp(Protocol):
    """The game that is being set up. `edit` and `upload` may be slow, and refuse with a `Mistake`."""

    largest_upload: int  # bytes
    page: Mapping[str, Any]
    meters: Callable[[], object]
    stopped: str

    @property
    def typed(self) -> bool: ...

    def meet(self, phones: Collection[str], left: Collection[str]) -> None: ...

    def edit(self, change: Mapping[str, Any]) -> None: ...

    def upload(self, option: str, name: str, data: bytes) -> None: ...


class SetupSite:
    """Part of the big screen's site, and of no phone's. `admit` refuses a request that lacks the screen's key."""

    def __init__(self, shown: Shown, setup: SetUp, admit: Callable[[web.Request], None]) -> None:
        self._shown, self._setup, self._admit = shown, setup, admit
        self._uploading = False
        self.routes = [web.post("/setup", self._edit), web.post("/upload", self._upload)]

    def state(self, view: View, phones: Collection[str], left: Collection[str]) -> dict[str, object]:
        setup = self._setup
        if view.stage != "lobby":
            return {"stopped": setup.stopped, "typed": setup.typed}
        setup.meet(phones, left)
        return {"stopped": setup.stopped, "meters": setup.meters(), **setup.page}

    async def _edit(self, request: web.Request) -> web.Response:
        self._admit(request)
        change = read_json(await _body(request, limits.JSON_BYTES, limits.PATIENCE))
        return await self._done(lambda: self._setup.edit(change))

    async def _upload(self, request: web.Request) -> web.Response:
        self._admit(request)
        if self._uploading:
            raise Refused(429, "Another file is still being read.")
        self._uploading = True
        try:
            data = await _body(request, self._setup.largest_upload, limits.UPLOAD_PATIENCE)
            option, name = request.query.get("as", "deck"), request.query.get("name", "")
            return await self._done(lambda: self._setup.upload(option, name, data))
        finally:
            self._uploading = False

    async def _done(self, work: Callable[[], None]) -> web.Response:
        """In a worker, as this thread also takes in the phones' sound."""
        if self._shown.view.stage != "lobby":
            raise Refused(409, "A game is on. End it first.")
        try:
            await asyncio.to_thread(work)
        except Mistake as mistake:
            raise Refused(400, _as_sentence(str(mistake))) from mistake
        return web.json_response({})


async def _body(request: web.Request, largest: int, patience: float) -> bytes:
    """One byte more than the `largest` at most, which is enough for its reader to refuse it."""
    try:
        return await asyncio.wait_for(request.content.readexactly(largest + 1), patience)
    except asyncio.IncompleteReadError as whole:
        return whole.partial
    except (TimeoutError, OSError, web.RequestPayloadError):
        raise Refused(408, "That did not arrive whole.") from None


def _as_sentence(message: str) -> str:
    """One that begins with a file's name keeps its small letter."""
    first = message.partition(" ")[0]
    return sentence(message) if first.isalpha() else f"{message.removesuffix('.')}."
