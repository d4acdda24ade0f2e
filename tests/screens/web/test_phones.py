"""Seats, secrets and sound."""

from dataclasses import replace

import numpy as np
import pytest

from tests.rigs.phone import asynchronous, clients, dropped, packet, state, until
from tests.rigs.views import READING
from tests.rigs.web import Served
from voice_blurt.host.ports import Typed
from voice_blurt.host.views import Private, View
from voice_blurt.screens.web import limits, phones


async def seated(client, web, *names):
    guests = [client(web.join_url) for _ in names]
    for guest, name in zip(guests, names, strict=True):
        assert await guest.join(name) == 200
    return guests


@asynchronous
async def test_any_plain_name_joins_the_lobby(web):
    async with clients() as client:
        await seated(client, web, " Zoë\x1b  <b> ", "Bo")
        assert web.phones == {"Zoë <b>": 0, "Bo": 1}
        for name in ("\u3164", "", "\x00", "x" * 41, "Ann,Bo", None, 7):
            assert await client(web.join_url).join(name) == 400


@asynchronous
async def test_a_game_offers_the_seats_that_have_no_phone(web):
    web.show(READING, {})
    async with clients() as client:
        (bo,) = await seated(client, web, "bO")
        _, offer = await bo.post("/seats", {"code": bo.url.query["code"].lower()})
        assert [seat["name"] for seat in offer["seats"]] == ["Ann", "Cy", "Di"]
        assert await client(web.join_url).join("BO") == 409
        assert (await bo.post("/leave", {}))[0] == 409
        assert web.phones == {"Bo": 0}


@asynchronous
async def test_a_locked_phone_keeps_its_seat_until_the_host_frees_it(web, monkeypatch):
    monkeypatch.setattr(phones, "GONE", 0)
    web.show(READING, {})
    async with clients() as client:
        (lost,) = await seated(client, web, "Bo")
        screen = await client(web.screen_url).socket()
        assert (await state(screen))["phones"] == {"Bo": "offline"}
        assert await client(web.join_url).join("Bo") == 409
        line, handset = await lost.socket(), web.handsets()["Bo"]
        await screen.send_json({"free": "Bo"})
        assert await dropped(line) == 4401
        await seated(client, web, "Bo")
        assert web.phones == {"Bo": 0} and web.handsets()["Bo"] != handset
        assert await lost.say("i said it") == 401


@asynchronous
async def test_each_phone_is_sent_its_own_secrets_only(web):
    web.show(READING, {1: Private(draft="Ann's secret"), 2: Private(lines=("Bo's card",))})
    web.tell({"event": "definition", "text": "the whole clue"})
    async with clients() as client:
        guests = [*await seated(client, web, "Ann", "Bo", "Cy"), client(web.screen_url)]
        sent = [await (await guest.socket()).receive_str() for guest in guests]
    assert ["Ann's secret" in text for text in sent] == [True, False, False, False]
    assert ["Bo's card" in text for text in sent] == [False, True, False, False]
    assert "the whole clue" not in "".join(sent)


@asynchronous
async def test_a_phone_answers_only_what_its_own_seat_is_asked(web):
    web.show(READING, {1: Private(options=("1", "2")), 2: Private(draft="")})
    async with clients() as client:
        ann, bo, cy = await seated(client, web, "Ann", "Bo", "Cy")
        assert [await ann.say(text) for text in ("3", "undo", "quit", "2")] == [409, 409, 409, 200]
        assert await cy.say("1", seat=1, name="Ann") == 409
        assert await cy.say("i said it", seat=1) == 200
        assert await bo.say("a\x1b[2J hook\n") == 200
        assert await bo.say("x" * (limits.TEXT + 1)) == 400
    assert web.inbox == [Typed(1, "2", True), Typed(3, "i said it", True), Typed(2, "a hook", True)]


@pytest.mark.parametrize("by_post", [False, True])
@asynchronous
async def test_sound_reaches_the_feed_with_its_numbers(web, by_post):
    sound = np.linspace(-1, 1, 960)
    packets = [packet(sound, 0), packet(sound, 960), packet(sound, 0, rate=44_100, recording=2)]
    async with clients() as client:
        (ann,) = await seated(client, web, "Ann")
        line = await ann.socket()
        for each in packets:
            await (ann.post("/sound", each) if by_post else line.send_bytes(each))
        (feed,) = web.feeds
        await until(lambda: len(feed.packets) == 3)
    assert feed.rates == [48_000, 44_100]
    assert [number for number, _ in feed.packets] == [0, 960, 0]
    assert feed.packets[0][1].dtype == np.float32
    assert np.allclose(feed.packets[0][1], sound, atol=1e-4)


@asynchronous
async def test_a_stalled_phone_is_shown_as_offline(web, monkeypatch):
    monkeypatch.setattr(phones, "GONE", 1000)
    async with clients() as client:
        (ann,) = await seated(client, web, "Ann")
        screen = await client(web.screen_url).socket()
        assert (await state(screen))["phones"] == {"Ann": "typing"}
        await ann.post("/sound", packet([0.1]))
        await state(screen, lambda sent: sent["phones"] == {"Ann": "listening"})
        web.feeds[0].online = False
        await state(screen, lambda sent: sent["phones"] == {"Ann": "offline"})
        assert web.statuses == {"Ann": "listening"}  # The host does not pass over its sound check for that.


@asynchronous
async def test_a_second_tab_takes_over_the_seat(web):
    async with clients() as client:
        (ann,) = await seated(client, web, "Ann")
        first, second = await ann.socket(), await ann.socket()
        assert await dropped(first) == 4410
        assert (await state(second))["name"] == "Ann"


@asynchronous
async def test_there_are_never_more_than_twelve_channels(web, monkeypatch):
    monkeypatch.setattr(phones, "GONE", 1000)
    async with clients() as client:
        guests = await seated(client, web, *(f"Guest {number}" for number in range(12)))
        assert await client(web.join_url).join("Thirteenth") == 409
        await guests[4].post("/leave", {})
        await seated(client, web, "Thirteenth")
        assert web.phones["Thirteenth"] == 4
        web.show(READING, {})
        await seated(client, web, "Ann")  # A player comes before a phone that is in no game.
    assert sorted(web.phones.values()) == [*range(12)]
    assert len({feed.name for feed in web.feeds}) == len(web.feeds) == 12


@asynchronous
async def test_a_phone_keeps_its_name_and_channel_from_one_game_to_the_next(web):
    web.show(READING, {})
    async with clients() as client:
        _, bo = await seated(client, web, "Ann", "Bo")
        web.show(View(), {})
        web.show(replace(READING, seats=(replace(READING.seats[1], seat=1),)), {1: Private(options=("yes",))})
        assert await bo.say("yes") == 200
    assert web.inbox == [Typed(1, "yes", True)]
    assert web.phones["Bo"] == 1


@asynchronous
async def test_in_a_typed_game_no_microphone_is_asked_for(home):
    with Served(home, add_feed=None, typing_phones=True) as web:
        async with clients() as client:
            (ann,) = await seated(client, web, "Ann")
            assert (await ann.post("/sound", packet([0.5])))[1]["microphone"] is False
        assert list(web.phones) == ["Ann"]
