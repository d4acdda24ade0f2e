"""Who is kept out, and that the game goes on."""

import asyncio
import contextlib
import json
import random
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import aiohttp
import numpy as np
import pytest
from yarl import URL

from tests.rigs.clock import SimulatedClock
from tests.rigs.phone import PATIENCE, asynchronous, clients, dropped, packet, state, until
from tests.rigs.views import QUESTION, READING
from tests.rigs.web import Served
from voice_blurt.audio.lineup import Lineup
from voice_blurt.hearing.block import ANYBODY, RATE
from voice_blurt.host.ports import Arrival, Start, Typed
from voice_blurt.host.views import Private
from voice_blurt.screens.web import access, limits
from voice_blurt.screens.web.limits import Allowance, Refused
from voice_blurt.screens.web.phones import HEADER, Phone


async def refusal(attempt):
    with pytest.raises(aiohttp.WSServerHandshakeError) as caught:
        await attempt
    return caught.value.status


async def hung_up(reader):
    with contextlib.suppress(ConnectionError):
        await asyncio.wait_for(reader.read(), PATIENCE)
    return True


@pytest.fixture
def no_refill(monkeypatch):
    """A flood is a flood, however slowly the machine sends it."""
    monkeypatch.setattr(Allowance, "left", property(lambda self: self.burst - self._spent))


def test_an_allowance_refills_at_its_rate_up_to_its_burst(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "time", type("Time", (), {"monotonic": lambda: now[0]}))
    allowance = Allowance(2, 6, _at=0)
    allowance.spend(6)
    with pytest.raises(Refused):
        allowance.spend()
    now[0] = 1
    assert allowance.left == 2
    now[0] = 100
    assert allowance.left == 6


@asynchronous
async def test_guessing_the_code_is_cut_short_but_seated_phones_play_on(web, no_refill):
    async with clients() as client:
        ann, guesser = client(web.join_url), client(web.join_url)
        await ann.join("Ann")
        tries = [(await guesser.post("/join", {"code": code, "name": "Eve"}))[0] for code in ("", None, "é", *"ABC")]
        assert tries == [403] * 5 + [429]
        assert await guesser.join("Eve") == 429
        assert (await ann.post("/sound", b""))[0] == 200
    assert list(web.phones) == ["Ann"]


@asynchronous
async def test_only_the_hosts_screen_has_the_controls(web):
    async with clients() as client:
        ann = client(web.join_url)
        await ann.join("Ann")
        for key in ("", "é", ann.token, ann.url.query["code"]):
            assert await refusal(client(URL(web.screen_url).with_query(key=key)).socket()) == 401
        assert await refusal(client(web.join_url, URL(web.screen_url).query["key"]).socket()) == 401
        line = await ann.socket()
        await line.send_json({"start": "blurt", "players": ["Ann", "Bo"], "options": {}})
        assert await dropped(line) == 4400
    assert web.inbox == []


@asynchronous
async def test_the_screen_sends_what_is_on_offer_and_nothing_else(web):
    start = {"start": "blurt", "players": ["Ann", "B\no"], "options": {"board": "short", "junior": True}}
    async with clients() as client:
        screen = await client(web.screen_url).socket()
        await screen.send_json(start)
        await until(lambda: web.inbox)
        web.show(QUESTION, {})
        for message in (start, {"say": "collar"}, {"say": "pause"}, {"say": "blue"}, {"join": "Ed"}, {"leave": "Bo"}):
            await screen.send_json(message)
        await screen.send_json({**start, "options": {"deck": "secrets.csv"}})
        assert await dropped(screen) == 4400
    said = [Typed(ANYBODY, text) for text in ("pause", "blue", "join Ed", "leave Bo")]
    assert web.inbox == [Start("blurt", ("Ann", "B o"), {"board": "short", "junior": True}), *said]


@pytest.mark.parametrize(
    "headers", [{"Host": "other.invalid"}, {"Origin": "https://other.invalid"}, {"Origin": "null"}]
)
@asynchronous
async def test_other_sites_and_other_names_are_refused(home, web, headers):
    async with clients() as client:
        ann = client(web.join_url)
        await ann.join("Ann")
        assert (await ann.post("/sound", b"", headers=headers))[0] == 403
        assert await refusal(ann.socket(headers=headers)) == 403
        with Served(home, add_feed=None) as keyless:
            assert await refusal(client(keyless.screen_url).socket(headers=headers)) == 403


@asynchronous
async def test_pages_have_a_strict_policy_and_no_other_file_is_served(web):
    async with clients() as client:
        for guest in map(client, (web.screen_url, web.join_url)):
            async with guest.session.get(guest.url) as page:
                policy = page.headers["Content-Security-Policy"]
                assert "default-src 'none'" in policy
                assert "unsafe" not in policy
                assert "//" not in await page.text()
            for path in ("/static/..%2Fkeys.py", "/static/../keys.py", "/static/", "/phones.json"):
                async with guest.session.get(URL(f"{guest.url.origin()}{path}", encoded=True)) as response:
                    assert response.status == 404


@pytest.mark.parametrize(
    ("packets", "code"),
    [
        ([b"short"], 4400),
        ([packet([0.1]) + b"x"], 4400),
        ([packet([0.1], rate=1)], 4400),
        ([packet([0] * 48_000, number) for number in range(0, 48_000 * 200, 48_000)], 4429),
        ([packet([0], recording=number) for number in range(200)], 4429),
        ([b""] * 5_000, 4429),
        ([bytes(limits.SOUND_BYTES + 2)], aiohttp.WSCloseCode.MESSAGE_TOO_BIG),
    ],
    ids=["short", "odd", "slow rate", "too much sound", "too many restarts", "too many messages", "too big"],
)
@asynchronous
async def test_a_malformed_or_flooding_phone_is_dropped_and_the_others_play_on(web, no_refill, packets, code):
    async with clients() as client:
        ann, eve = client(web.join_url), client(web.join_url)
        await ann.join("Ann")
        await eve.join("Eve")
        bad = await eve.socket()
        with contextlib.suppress(ConnectionError):
            for each in packets:
                await bad.send_bytes(each)
        assert await dropped(bad) in ((code,) if code == 4400 else (code, None))  # A flood may miss the farewell.
        await (await ann.socket()).send_bytes(packet([0.1]))
        await until(lambda: web.feeds[0].packets)
    assert len(web.feeds[1].packets) < max(2, len(packets) / 2)


@asynchronous
async def test_a_phone_cannot_fill_the_hosts_inbox(web, no_refill):
    web.show(READING, {1: Private(draft="")})
    async with clients() as client:
        ann = client(web.join_url)
        await ann.join("Ann")
        statuses = await asyncio.gather(*(ann.say("again") for _ in range(40)))
    assert set(statuses) == {200, 429}
    assert len(web.inbox) == statuses.count(200)


@asynchronous
async def test_connections_and_screens_are_limited(web, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE", 1000)
    url = URL(web.screen_url)
    async with clients() as client:
        screens = [await client(url).socket() for _ in range(limits.SCREENS)]
        assert await refusal(client(url).socket()) == 429
        idle = [await asyncio.open_connection(url.host, url.port) for _ in range(limits.CONNECTIONS_PER_ADDRESS)]
        assert await hung_up(idle[-1][0])
        assert not idle[0][0].at_eof()
        web.show(READING, {})
        await state(screens[0], lambda sent: sent["view"]["die"] == 4)
        for _, writer in idle:
            writer.close()


@asynchronous
async def test_a_live_socket_outlasts_the_time_allowed_for_a_request(home, monkeypatch):
    monkeypatch.setattr(access, "limits", SimpleNamespace(**{**vars(limits), "PATIENCE": 1.5}))
    with Served(home) as web:
        async with clients() as client:
            screen = await client(web.screen_url).socket()
            for _ in range(2):  # The second comes with the next pulse, after two seconds.
                assert await state(screen)


@pytest.mark.parametrize("start", [b"", b"GET / HTTP/1.1\r\nHo", b"\x16\x03\x01", b"\x00\xff nonsense\r\n\r\n"])
@asynchronous
async def test_a_client_that_never_finishes_its_request_is_dropped_quietly(home, monkeypatch, capfd, start):
    monkeypatch.setattr(limits, "PATIENCE", 0.1)
    with Served(home) as web:
        for url in map(URL, (web.screen_url, web.join_url)):
            reader, writer = await asyncio.open_connection(url.host, url.port)
            writer.write(start)
            assert await hung_up(reader)
            writer.close()
    assert capfd.readouterr() == ("", "")


@asynchronous
async def test_a_screen_that_stops_reading_is_dropped_and_never_holds_up_the_host(web, monkeypatch):
    async with clients() as client:
        asleep = [await client(web.screen_url).socket() for _ in range(limits.SCREENS)]
        monkeypatch.setattr(limits, "PATIENCE", 0.3)
        for turn in range(10 * PATIENCE):
            web.show(replace(READING, caption=f"{turn} " * 200_000), {})
            for screen in asleep:
                with contextlib.suppress(ConnectionError):
                    await screen.pong()
            with contextlib.suppress(aiohttp.WSServerHandshakeError):
                await client(web.screen_url).socket()
                return
            await asyncio.sleep(0.1)
    pytest.fail("no place came free")


def heard_early_by(claim=0.0, held=0.0):
    """A phone shouts 4 s in, and misnumbers by `claim` seconds, or fills in `held` seconds that it kept back."""
    clock = SimulatedClock()
    lineup = Lineup(clock)
    phone = Phone("Eve", lineup.add("phone", 1, RATE, remote=True), sound=Allowance(0, 1e9))
    for step in range(400):
        shouting = step / 50 >= 4 - held
        number = 30 * RATE + 320 * step + shouting * round(claim * RATE)
        clock.at(max((step + 1) / 50, 4 * shouting), partial(phone.hear, packet([0.5 * shouting] * 320, number, RATE)))
    room = np.concatenate([lineup.read().samples[:, 0] for _ in range(390)])
    assert room.max() > 0.4
    return 4 - np.argmax(room > 0.25) / RATE


@pytest.mark.parametrize("claim", [-20, -1.5, -0.3, 0, 0.3, 1.5, 20])
def test_false_numbers_gain_a_phone_nothing(claim):
    assert heard_early_by(claim=claim) < 0.005


@pytest.mark.parametrize("held", [0.3, 1, 3])
def test_keeping_sound_back_gains_a_phone_no_more_than_the_room_waits(held):
    assert heard_early_by(held=held) <= 0.5


def scramble(dice, depth=0):
    atoms = [None, True, -1, 2**70, 1e999, "", "Ann", "1", "i said it", "\ud800", "\x1b[2J", "<script>", "x" * 3000]
    keys = ["code", "name", "text", "seat", "say", "start", "players", "options", "join", "leave", "free", "board"]
    if depth > 2 or (depth and dice.random() < 0.6):
        return dice.choice(atoms)
    if dice.random() < 0.2:
        return [scramble(dice, depth + 1) for _ in range(dice.randrange(4))]
    return {dice.choice(keys): scramble(dice, depth + 1) for _ in range(dice.randrange(5))}


def sound_of_sorts(dice):
    rate = dice.choice([0, 7_999, 8_000, 44_100, 48_000, 48_000, 96_000, 2**32 - 1])
    header = HEADER.pack(dice.randrange(2), rate, dice.choice([0, 500, 90_000, 2**31, 2**32 - 1]))
    return (header + dice.randbytes(dice.choice([0, 1, 2, 640, 4000])))[: dice.choice([None, None, 5])]


@asynchronous
async def test_fuzzed_messages_never_break_the_server_or_speak_for_another_seat(home, monkeypatch, caplog):
    monkeypatch.setattr(Allowance, "left", float("inf"))
    dice, lineup = random.Random(6), Lineup()
    with Served(home, add_feed=lambda name, rate: lineup.add(name, 1, rate, remote=True)) as web:
        web.show(READING, {1: Private(draft=""), 2: Private(draft="")})
        async with clients() as client:
            eve = client(web.join_url)
            await eve.join("Bo")
            for _ in range(600):
                message = scramble(dice)
                if isinstance(message, dict) and dice.random() < 0.7:
                    message["code"] = eve.url.query["code"]
                text = json.dumps(message).encode()
                body = dice.choice(
                    [text, text, text, text[:-1], b"[" * 5000, sound_of_sorts(dice), sound_of_sorts(dice)]
                )
                status, _ = await eve.post(dice.choice(["/seats", "/join", "/leave", "/say", "/say", "/sound"]), body)
                assert status < 500, body
            for _ in range(60):
                async with await eve.socket() as line:
                    await line.send_bytes(sound_of_sorts(dice))
            typed = [each for each in web.inbox if not isinstance(each, Arrival)]
            for _ in range(100):
                with contextlib.suppress(aiohttp.WSServerHandshakeError):
                    async with await client(web.screen_url).socket() as screen:
                        await screen.send_json(scramble(dice))
            assert np.isfinite(lineup.read().samples).all()
    assert typed
    assert all(each.seat == 2 and each.from_phone and each.text.isprintable() for each in typed)
    assert not caplog.records
