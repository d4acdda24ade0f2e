"""Whose a seat is, and how a phone comes by one and loses it."""

import json
import os
import time
from dataclasses import replace

import pytest

from tests.rigs.phone import asynchronous, clients, state, until
from tests.rigs.views import OVER, READING
from tests.rigs.web import Served
from voice_blurt.host.ports import Arrival
from voice_blurt.host.views import View
from voice_blurt.screens.web import credentials, phones

SEATING = replace(READING, stage="seating")
STAGES = {"lobby": View(), "seating": SEATING, "turn": READING, "over": OVER}
TWELVE = [f"Guest {number}" for number in range(12)]


async def seated(client, web, name):
    guest = client(web.join_url)
    assert await guest.join(name) == 200
    return guest


async def ask(guest, path, **message):
    return await guest.post(path, {"code": guest.url.query["code"], **message})


async def told(guest):
    """Its state, or why it has none."""
    return (await guest.post("/sound", b""))[1]


async def free(client, web, name):
    async with await client(web.screen_url).socket() as screen:
        await screen.send_json({"free": name})
        await until(lambda: name not in web.statuses)


async def earlier_run(home, *names):
    with Served(home) as web:
        async with clients() as client:
            return [(await seated(client, web, name)).token for name in names]


@pytest.fixture
def later(monkeypatch):
    """Moves the calendar on by so many hours."""

    def move(hours):
        then = credentials.time.time() + 3600 * hours
        monkeypatch.setattr(credentials, "time", type("Time", (), {"time": lambda: then}))

    return move


@pytest.mark.parametrize("restarted", [False, True], ids=["asleep", "restarted"])
@pytest.mark.parametrize("stage", STAGES)
@asynchronous
async def test_a_seat_is_its_tokens_until_the_big_screen_frees_it(home, monkeypatch, stage, restarted):
    monkeypatch.setattr(phones, "GONE", 0)
    async with clients() as client:
        tokens = await earlier_run(home, "Bo") if restarted else []
        with Served(home) as web:
            bo = client(web.join_url, *tokens) if restarted else await seated(client, web, "Bo")
            web.show(STAGES[stage], {})
            guest = client(web.join_url)
            assert "Bo" not in [seat["name"] for seat in (await ask(guest, "/seats"))[1]["seats"]]
            status, answer = await ask(guest, "/join", name="BO")
            assert status == 409 and "Choose another name" in answer["refused"]
            assert web.statuses == {"Bo": "offline"}
            await free(client, web, "Bo")
            assert await guest.join("Bo") == 200
    with Served(home) as web:
        async with clients() as client:
            assert await told(client(web.join_url, bo.token)) == {"refused": "The big screen freed Bo's seat."}
            assert (await told(client(web.join_url, guest.token)))["name"] == "Bo"


@asynchronous
async def test_yesterdays_phones_hold_no_name_and_no_place_but_are_known_if_they_come_back(home, later):
    async with clients() as client:
        tokens = await earlier_run(home, *TWELVE)
        later(20)
        with Served(home) as web:
            first, second, third = (client(web.join_url, token) for token in tokens[:3])
            assert not web.statuses
            assert (await told(first))["name"] == TWELVE[0]
            assert await client(web.join_url).join(TWELVE[0]) == 409
            for name in (TWELVE[1], *"ABCDEFGHIJ"):
                await seated(client, web, name)
            assert "Another phone has joined as Guest 1" in (await told(second))["refused"]
            assert "The game is full" in (await told(third))["refused"]


@asynchronous
async def test_a_long_evening_is_still_one_evening(home, later):
    async with clients() as client:
        with Served(home) as web:
            ann, _ = await seated(client, web, "Ann"), await seated(client, web, "Bo")
            later(7)
            await told(ann)
        later(2)
        with Served(home) as web:
            assert list(web.statuses) == ["Ann"]


@asynchronous
async def test_a_resumed_games_seats_are_held_however_old_and_cannot_be_changed(home, later):
    async with clients() as client:
        _, token, _ = await earlier_run(home, "Ann", "Bo", "Zed")
        later(1000)
        with Served(home, resumed=("ann", "Bo", "Cy")) as web:
            web.show(SEATING, {})
            bo = client(web.join_url, token)
            assert await client(web.join_url).join("Ann") == 409
            assert not (await told(bo))["standing"]["may_leave"] and (await bo.post("/leave", {}))[0] == 409
            assert web.statuses == {"Ann": "offline", "Bo": "typing"} and web.phones == {"Bo": 0}


@pytest.mark.parametrize(("hours", "held"), [(1, ["Ann"]), (20, [])])
@asynchronous
async def test_tokens_that_were_saved_without_times_are_as_old_as_their_file(home, hours, held):
    file, token = home / "phones.json", "a" * 22
    file.write_text(json.dumps({"format": 1, "code": "ABCDEF", "names": {token: "Ann"}}))
    os.utime(file, (time.time() - 3600 * hours,) * 2)
    with Served(home) as web:
        assert list(web.statuses) == held
        async with clients() as client:
            assert (await told(client(web.join_url, token)))["name"] == "Ann"


@pytest.mark.parametrize(("stage", "may"), [("lobby", True), ("seating", True), ("turn", False), ("over", True)])
@asynchronous
async def test_a_seat_can_be_changed_only_outside_its_game(web, stage, may):
    web.show(STAGES[stage], {})
    async with clients() as client:
        bo = await seated(client, web, "Bo")
        assert (await told(bo))["standing"]["may_leave"] is may
        assert (await bo.post("/leave", {}))[0] == (200 if may else 409)
        left = (await state(await client(web.screen_url).socket()))["left"]
        assert left == ["Bo"] * (stage in ("lobby", "over"))


@asynchronous
async def test_a_join_that_is_sent_again_gets_the_same_seat_and_nobody_elses_does(web):
    async with clients() as client:
        guest = client(web.join_url)
        first = await ask(guest, "/join", name="Ann", attempt="1-2-3")
        assert await ask(guest, "/join", name="Ann", attempt="1-2-3") == first
        for attempt in ("4-5-6", "", None, "é"):
            assert (await ask(guest, "/join", name="Ann", attempt=attempt))[0] == 409
        await free(client, web, "Ann")
        assert (await ask(guest, "/join", name="Ann", attempt="1-2-3"))[1]["token"] != first[1]["token"]


@asynchronous
async def test_a_thirteenth_guest_evicts_no_sleeper_and_a_phone_that_makes_way_for_a_player_is_told(web, monkeypatch):
    monkeypatch.setattr(phones, "GONE", 0)
    async with clients() as client:
        first, *_ = [await seated(client, web, name) for name in TWELVE]
        assert "The game is full" in (await ask(first, "/seats"))[1]["no_room"]
        assert await client(web.join_url).join("Thirteenth") == 409
        web.show(READING, {})
        await seated(client, web, "Ann")
        assert "a player needed" in (await told(first))["refused"]


@asynchronous
async def test_a_late_guest_asks_the_host_and_is_shown_its_answer(web):
    web.show(READING, {})
    async with clients() as client:
        ed = await seated(client, web, "Ed")
        web.show(replace(READING, joining=("ed", "Flo"), no_room="Bleff is full."), {})
        assert (await told(ed))["standing"] == {"joining": True, "late": False, "no_room": "", "may_leave": True}
        assert await ask(ed, "/join", name="Gus") == (409, {"refused": "Bleff is full."})
        assert (await ask(ed, "/seats"))[1]["expected"] == ["Flo"]
        await seated(client, web, "Flo")  # The big screen has added her already.
        await ed.post("/leave", {})
    assert web.inbox == [Arrival("Ed"), Arrival("Ed", withdrawn=True)]


@pytest.mark.parametrize("stage", STAGES)
@asynchronous
async def test_f15_a_phone_gives_no_rude_name_in_a_family_game_but_may_take_one_from_the_laptop(web, stage):
    async with clients() as client:
        web.show(replace(STAGES[stage], family=True, joining=("Harshit",)), {})
        assert [await client(web.join_url).join(name) for name in ("Sh1thead", "Dickens", "Harshit")] == [400, 200, 200]
        web.show(STAGES[stage], {})
        assert await client(web.join_url).join("Sh1thead") == 200
