"""Runs the web server, which to the host is one more screen."""

import asyncio
import contextlib
import socket
import threading
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Self

from aiohttp import web

from voice_blurt.errors import Mistake
from voice_blurt.host.ports import Post
from voice_blurt.host.views import Private, View
from voice_blurt.screens.web import address, certificate
from voice_blurt.screens.web.access import GuardedServer, log
from voice_blurt.screens.web.address import LOOPBACK, Address, in_url
from voice_blurt.screens.web.controller import Controller
from voice_blurt.screens.web.credentials import Credentials
from voice_blurt.screens.web.phone_site import PhoneSite
from voice_blurt.screens.web.phones import AddFeed, Phones, Shown
from voice_blurt.screens.web.screen_site import ScreenSite
from voice_blurt.screens.web.sockets import POLL_SECONDS


class Web:
    """A `Screen` for browsers. It listens once it is made, and serves from a thread of its own inside `with`.

    The big screen has plain HTTP on `port`. Phones have HTTPS on the next port, and are let in if there is an
    `add_feed` for their sound, or if they are `typing_phones`, which are never asked for any. `resumed` names the
    players of a saved game that is being carried on with.
    """

    def __init__(
        self,
        post: Post,
        *,
        bind: str | None,
        port: int,
        add_feed: AddFeed | None,
        home: Path,
        typing_phones: bool = False,
        resumed: Collection[str] = (),
    ) -> None:
        self._shown = Shown()
        self._phones: Phones | None = None
        self._sites: list[tuple[GuardedServer, str, list[web.RouteDef]]] = []
        self._stop = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="web", daemon=True)
        self.join_url: str | None = None
        named = address.parse(bind) if bind else None
        bound = named or LOOPBACK
        with contextlib.ExitStack() as self._listeners:
            screen = GuardedServer(self._listeners.enter_context(address.listen(bound, port)), _hosts(bound))
            key = ""
            if add_feed or typing_phones or not bound.is_loopback:
                credentials = Credentials(home, post)
                key = credentials.host
                if add_feed or typing_phones:
                    self._phones = Phones(self._shown, post, credentials, add_feed, resumed)
                    # Phones find their way back to a resumed game, even if theirs was not the screen's next port.
                    self._serve_phones(
                        PhoneSite(self._phones, Controller(self._phones, self._shown, post), credentials.code),
                        named or address.on_the_network(),
                        credentials.port if port in (0, credentials.screen_port) else port + 1,
                        credentials,
                    )
                    credentials.screen_port = screen.port
                credentials.save()
            site = ScreenSite(self._shown, post, key, self._phones, self.join_url)
            self._sites.append((screen, "screen.html", site.routes))
            self._listeners = self._listeners.pop_all()
        self.port = screen.port
        host = in_url(address.reachable(bound)[0])
        self.screen_url = f"http://{host}:{screen.port}/" + (f"?key={key}" if key else "")

    def _serve_phones(self, site: PhoneSite, bound: Address, port: int, credentials: Credentials) -> None:
        shown_as = address.reachable(bound)[0]
        if not certificate.serves(credentials.certificate, shown_as):
            credentials.certificate = certificate.make(shown_as)
        listener = self._listeners.enter_context(_listen_if_free(bound, port))
        server = GuardedServer(listener, _hosts(bound), certificate.context(credentials.certificate))
        credentials.port = server.port
        self._sites.append((server, "phone.html", site.routes))
        self.join_url = f"https://{in_url(shown_as)}:{server.port}/?code={credentials.code}"

    @property
    def phones(self) -> Mapping[str, int]:
        """Each seated phone's name, and its channel: -1 for `typing_phones`."""
        return self._phones.channels if self._phones else {}

    @property
    def statuses(self) -> Mapping[str, str]:
        """Whether each is "listening", "typing" or "offline". One that is not back since a restart is only here."""
        return self._phones.statuses() if self._phones else {}

    def show(self, view: View, private: Mapping[int, Private]) -> None:
        self._shown.now = (view, dict(private))

    def tell(self, event: Mapping[str, Any]) -> None:
        """No event is passed on: one holds the whole Definition before it has been read."""

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join(5)
        self._listeners.close()

    async def _serve(self) -> None:
        asyncio.get_running_loop().set_exception_handler(lambda _, context: log.error("%s", context))
        tasks = [asyncio.create_task(server.serve(page, routes)) for server, page, routes in self._sites]
        while not self._stop.is_set():
            await asyncio.sleep(POLL_SECONDS)
        await asyncio.sleep(2 * POLL_SECONDS)  # for the last view to go out
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _hosts(bound: Address) -> list[str]:
    addresses = address.reachable(bound)
    return [in_url(one) for one in addresses] + ["localhost"] * any(one.is_loopback for one in addresses)


def _listen_if_free(bound: Address, port: int) -> socket.socket:
    """A phone finds its way back only to the same port, but any will do for the QR code."""
    try:
        return address.listen(bound, port)
    except Mistake:
        return address.listen(bound, 0)
