"""Serves the big screen's port and the phones' from one thread. The phones' can come and go."""

import asyncio
import socket
import threading
from dataclasses import dataclass, field

from aiohttp import web

from voice_blurt.screens.web.access import GuardedServer, log
from voice_blurt.screens.web.sockets import POLL_SECONDS

HUNG = 5  # seconds for which closing waits for the thread


@dataclass(frozen=True, eq=False)
class Site:
    """One port's page and routes."""

    listener: socket.socket
    server: GuardedServer
    page: str
    routes: list[web.RouteDef]
    unwanted: threading.Event = field(default_factory=threading.Event)
    closed: threading.Event = field(default_factory=threading.Event)


class Sites:
    """Its methods are for any one other thread."""

    def __init__(self) -> None:
        self._new: list[Site] = []
        self._stop = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve_all()), name="web", daemon=True)

    def add(self, site: Site) -> None:
        self._new.append(site)

    def close(self, site: Site) -> None:
        """Waits, so that its port is free."""
        site.unwanted.set()
        site.closed.wait(HUNG)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join(HUNG)

    async def _serve_all(self) -> None:
        asyncio.get_running_loop().set_exception_handler(lambda _, context: log.error("%s", context))
        async with asyncio.TaskGroup() as tasks:
            while not self._stop.is_set():
                while self._new:
                    tasks.create_task(self._serve(self._new.pop(0)))
                await asyncio.sleep(POLL_SECONDS)

    async def _serve(self, site: Site) -> None:
        serving = asyncio.create_task(site.server.serve(site.page, site.routes))
        while not (self._stop.is_set() or site.unwanted.is_set()):
            await asyncio.sleep(POLL_SECONDS)
        await asyncio.sleep(2 * POLL_SECONDS)  # for the last view to go out
        serving.cancel()
        await asyncio.gather(serving, return_exceptions=True)
        site.listener.close()
        site.closed.set()
