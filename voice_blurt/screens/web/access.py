"""Decides which connections and requests get in, and serves the pages, for both the big screen and the phones."""

import asyncio
import json
import logging
import socket
import ssl
import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from voice_blurt.screens.web import limits
from voice_blurt.screens.web.limits import Refused

# A stranger's bad request must not write over the terminal screen.
log = logging.getLogger(__package__)
for logger in (log, logging.getLogger("asyncio")):
    logger.addHandler(logging.NullHandler())

# Not `mimetypes`: on Windows it trusts the registry, where scripts are often text/plain.
TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


def read_json(data: str | bytes) -> dict[str, Any]:
    if len(data) > limits.JSON_BYTES:
        raise Refused(413, "That is too long.")
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused(400, "That is not a JSON object.")
    return message


@dataclass
class Connection:
    """One client's TCP connection. Its transport closes the socket, which is how we know that it is over."""

    address: str
    sock: socket.socket
    transport: asyncio.Transport | None = None
    busy: bool = False  # with a WebSocket or the set-up page's POST, which have their own time limits
    since: float = field(default_factory=time.monotonic)


class GuardedServer:
    """Serves one listening socket, within the limits."""

    def __init__(self, listener: socket.socket, hosts: Collection[str], tls: ssl.SSLContext | None = None) -> None:
        self._listener, self._tls = listener, tls
        self._scheme = "https" if tls else "http"
        self.port: int = listener.getsockname()[1]
        self._hosts = {f"{host}:{self.port}" for host in hosts}
        if self.port == (443 if tls else 80):
            self._hosts.update(hosts)
        self._connections: list[Connection] = []
        self._requests: defaultdict[str, limits.Allowance] = defaultdict(limits.requests)
        self._files = {file.name: file for file in files(__package__).joinpath("static").iterdir()}

    async def serve(self, page: str, routes: Iterable[web.RouteDef]) -> None:
        """Until cancelled."""

        async def send(request: web.Request) -> web.Response:
            name = request.match_info.get("name", page)
            if name not in self._files or not (kind := TYPES.get(name.rpartition(".")[2])):
                raise web.HTTPNotFound
            return web.Response(body=self._files[name].read_bytes(), content_type=kind, charset="utf-8")

        app = web.Application(middlewares=[self._guard], client_max_size=limits.SOUND_BYTES)
        app.add_routes([web.get("/", send), web.get("/static/{name}", send), *routes])
        app.on_response_prepare.append(self._add_headers)
        runner = web.AppRunner(app, access_log=None, logger=log, auto_decompress=False, shutdown_timeout=0.2)
        await runner.setup()
        assert runner.server
        self._listener.setblocking(False)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._drop_idle())
                while True:
                    if connection := await self._accept():
                        tasks.create_task(self._handshake(connection, runner.server))
        finally:
            for connection in self._connections:
                if connection.transport:
                    connection.transport.abort()
            await runner.cleanup()

    async def _accept(self) -> Connection | None:
        # aiohttp would accept any number, and make the handshake before anything could be counted.
        await asyncio.sleep(0)
        try:
            sock, (address, *_) = await asyncio.get_running_loop().sock_accept(self._listener)
        except OSError:  # out of file descriptors, or the caller hung up
            await asyncio.sleep(0.1)
            return None
        self._connections = [connection for connection in self._connections if connection.sock.fileno() >= 0]
        if (
            len(self._connections) >= limits.CONNECTIONS
            or sum(connection.address == address for connection in self._connections) >= limits.CONNECTIONS_PER_ADDRESS
            or self._requests[address].left < limits.CONNECTION_COST
        ):
            sock.close()
            return None
        self._requests[address].spend(limits.CONNECTION_COST)
        self._connections.append(Connection(address, sock))
        return self._connections[-1]

    async def _handshake(self, connection: Connection, server: web.Server) -> None:
        try:
            connection.transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
                server, connection.sock, ssl=self._tls, ssl_handshake_timeout=limits.PATIENCE if self._tls else None
            )
        except OSError:  # as with every phone, until its owner accepts the certificate
            connection.sock.close()

    async def _drop_idle(self) -> None:
        while True:
            await asyncio.sleep(limits.PATIENCE / 10)
            for connection in self._connections:
                if (
                    connection.transport
                    and not connection.busy
                    and time.monotonic() - connection.since > limits.PATIENCE
                ):
                    connection.transport.abort()
                    connection.transport = None
            for address, allowance in list(self._requests.items()):
                if allowance.left == allowance.burst:
                    del self._requests[address]

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        sock = request.get_extra_info("socket")  # The first request can come before `Connection.transport` is known.
        connection = next(
            (connection for connection in self._connections if sock and connection.sock.fileno() == sock.fileno()), None
        )
        try:
            self._requests[request.remote or ""].spend()
            # A name that is not ours is DNS rebinding; an origin that is not ours is another site's script.
            host = request.headers.get("Host", "").lower()
            if host not in self._hosts:
                raise Refused(403, "Use the address that the game shows.")
            if request.headers.get("Origin") not in (None, f"{self._scheme}://{host}"):
                raise Refused(403, "Only the game's own pages may ask that.")
            if connection:
                connection.busy = request.path in ("/socket", "/setup", "/upload")
            return await handler(request)
        except Refused as refusal:
            response = web.json_response({"refused": str(refusal)}, status=refusal.status)
            if refusal.status == 429:
                response.force_close()
            return response
        finally:
            if connection:
                connection.busy, connection.since = False, time.monotonic()

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Older Safari does not count a WebSocket as 'self'.
        sockets = " ".join(f"ws{self._scheme[4:]}://{host}" for host in sorted(self._hosts) if "[" not in host)
        response.headers.update(
            {
                "Content-Security-Policy": POLICY.format(sockets=sockets),
                "X-Content-Type-Options": "nosniff",
                "Referrer-Policy": "same-origin",
                "Cache-Control": "no-store",
                "Server": "Voice Blurt",
            }
        )
