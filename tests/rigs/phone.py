"""A phone or a big screen without a browser: what their pages send and are sent."""

import asyncio
import functools
import json
import time
from contextlib import asynccontextmanager

import aiohttp
import numpy as np
from yarl import URL

from voice_blurt.screens.web.phones import HEADER

PATIENCE = 60  # seconds: the machine may be very busy


def packet(samples, number=0, rate=48_000, recording=1):
    return HEADER.pack(recording, rate, number) + np.round(np.asarray(samples) * 32767).astype("<i2").tobytes()


def asynchronous(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(asyncio.wait_for(test(*arguments, **named), 5 * PATIENCE))

    return run


async def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.01)


async def state(socket, wanted=lambda _: True):
    """The next state that is as wanted."""
    async with asyncio.timeout(PATIENCE):
        while not wanted(found := json.loads(await socket.receive_str())):
            pass
    return found


async def dropped(socket):
    """The code with which the game closes it."""
    async with asyncio.timeout(PATIENCE):
        while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
            pass
    return message.data if message.type is aiohttp.WSMsgType.CLOSE else None


class Client:
    """`url` is the game's `join` or `screen` address."""

    def __init__(self, session, url, token=""):
        self.session, self.url, self.token = session, URL(url), token

    def at(self, path):
        return self.url.with_path(path).with_query({**self.url.query, "token": self.token})

    async def post(self, path, body, **more):
        """The status, and the answer."""
        data = body if isinstance(body, bytes) else json.dumps(body)
        async with self.session.post(self.at(path), data=data, **more) as response:
            return response.status, await (response.json() if "json" in response.content_type else response.text())

    async def join(self, name):
        status, answer = await self.post("/join", {"code": self.url.query["code"], "name": name})
        self.token = answer.get("token", "")
        return status

    async def say(self, text, **more):
        return (await self.post("/say", {"text": text, **more}))[0]

    async def socket(self, **more):
        return await self.session.ws_connect(self.at("/socket"), **more)


@asynccontextmanager
async def clients():
    """Makes clients that accept the game's certificate, as a guest does."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=False)) as session:
        yield functools.partial(Client, session)
