"""Runs the web server, which to the host is one more screen."""

import contextlib
import socket
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from voice_blurt.errors import Mistake
from voice_blurt.host.ports import Post
from voice_blurt.host.views import Private, View
from voice_blurt.screens.web import address, certificate
from voice_blurt.screens.web.access import GuardedServer
from voice_blurt.screens.web.address import LOOPBACK, Address, in_url
from voice_blurt.screens.web.controller import Controller
from voice_blurt.screens.web.credentials import Credentials
from voice_blurt.screens.web.phone_site import PhoneSite
from voice_blurt.screens.web.phones import BETWEEN_GAMES, AddFeed, Phones, Shown
from voice_blurt.screens.web.screen_site import ScreenSite
from voice_blurt.screens.web.setup_site import SetUp
from voice_blurt.screens.web.sites import Site, Sites


class Web:
    """A `Screen` for browsers. It listens once it is made, and serves from a thread of its own inside `with`.

    The big screen has plain HTTP on `port`, and a set-up page if there is a `setup`. For phones, see `serve_phones`.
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
        setup: SetUp | None = None,
    ) -> None:
        self._post, self._home, self._asked_port = post, home, port
        self._shown = Shown()
        self._phones: Phones | None = None
        self._phone_site: Site | None = None
        self._sites = Sites()
        self.join_url: str | None = None
        self._named = address.parse(bind) if bind else None
        self._bound = bound = self._named or LOOPBACK
        with contextlib.ExitStack() as self._listeners:
            listener = self._listeners.enter_context(address.listen(bound, port))
            self._screen = ScreenSite(self._shown, post, setup)
            server = GuardedServer(listener, _hosts(bound))
            self._sites.add(Site(listener, server, "screen.html", self._screen.routes))
            self.port = server.port
            if not bound.is_loopback:
                self._screen.key = self._credentials.host
                self._credentials.save()
            self.serve_phones(add_feed, typing_phones, resumed)
            self._listeners = self._listeners.pop_all()

    @property
    def screen_url(self) -> str:
        host, key = in_url(address.reachable(self._bound)[0]), self._screen.key
        return f"http://{host}:{self.port}/" + (f"?key={key}" if key else "")

    @cached_property
    def _credentials(self) -> Credentials:
        return Credentials(self._home, self._post)

    def serve_phones(self, add_feed: AddFeed | None, typing: bool, resumed: Collection[str] = ()) -> None:
        """Let phones in, by HTTPS on the next port, if there is an `add_feed` for their sound or if they are `typing`.

        To those that were in, it is a restart. `resumed` names the players of a saved game that is carried on with.
        """
        if self._phone_site:
            self._screen.invite(None, None)
            self._phones = self.join_url = None
            self._sites.close(self._phone_site)
            self._phone_site = None
        if not (add_feed or typing):
            return
        credentials, bound = self._credentials, self._named or address.on_the_network()
        shown_as = address.reachable(bound)[0]
        if not certificate.serves(credentials.certificate, shown_as):
            credentials.certificate = certificate.make(shown_as)
        # Phones find their way back to a resumed game, even if theirs was not the screen's next port.
        port = credentials.port if self._asked_port in (0, credentials.screen_port) else self._asked_port + 1
        listener = self._listeners.enter_context(_listen_if_free(bound, port))
        server = GuardedServer(listener, _hosts(bound), certificate.context(credentials.certificate))
        credentials.port, credentials.screen_port = server.port, self.port
        credentials.save()
        self._phones = phones = Phones(self._shown, self._post, credentials, add_feed, resumed)
        site = PhoneSite(phones, Controller(phones, self._shown, self._post), credentials.code)
        self.join_url = f"https://{in_url(shown_as)}:{server.port}/?code={credentials.code}"
        self._screen.key = credentials.host
        self._screen.invite(phones, self.join_url)
        self._phone_site = Site(listener, server, "phone.html", site.routes)
        self._sites.add(self._phone_site)

    @property
    def phones(self) -> Mapping[str, int]:
        """Each seated phone's name, and its channel: -1 for `typing_phones`."""
        return self._phones.channels if self._phones else {}

    @property
    def statuses(self) -> Mapping[str, str]:
        """Whether each is "listening", "typing" or "offline". One that is not back since a restart is only here."""
        return self._phones.statuses() if self._phones else {}

    def handsets(self) -> Mapping[str, int]:
        """A number for each, which changes when another phone takes its seat."""
        return self._phones.handsets() if self._phones else {}

    def show(self, view: View, private: Mapping[int, Private]) -> None:
        self._shown.now = (view, dict(private))
        if self._phones and view.stage not in BETWEEN_GAMES:  # whether or not any big screen is open
            self._phones.left = set()

    def tell(self, event: Mapping[str, Any]) -> None:
        """No event is passed on: one holds the whole Definition before it has been read."""

    def __enter__(self) -> Self:
        self._sites.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._sites.stop()
        self._listeners.close()


def _hosts(bound: Address) -> list[str]:
    addresses = address.reachable(bound)
    return [in_url(one) for one in addresses] + ["localhost"] * any(one.is_loopback for one in addresses)


def _listen_if_free(bound: Address, port: int) -> socket.socket:
    """A phone finds its way back only to the same port, but any will do for the QR code."""
    try:
        return address.listen(bound, port)
    except Mistake:
        return address.listen(bound, 0)
