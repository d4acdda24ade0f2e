"""Who may change the set-up and send a deck, and how large."""

import json

import aiohttp
from yarl import URL

from tests.rigs import views
from tests.rigs.phone import asynchronous, clients
from voice_blurt.decks.sheet import MAX_BYTES

DECK = "answer,definition\ncat,A pet that purrs\n"


@asynchronous
async def test_only_the_big_screen_can_upload_and_only_what_a_deck_may_be(web):
    async def post(url, path, data, **headers):
        async with session.post(URL(url).with_path(path, keep_query=True), data=data, headers=headers) as response:
            return response.status, await response.text()

    async with clients() as client, aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=False)) as session:
        phone = client(web.join_url)
        await phone.join("Ann")
        for path, data in (("/upload", DECK), ("/setup", '{"add": "Eve"}')):
            assert (await post(URL(web.join_url).with_query(token=phone.token), path, data))[0] == 404
            for key in ("", phone.token):
                assert (await post(URL(web.screen_url).with_query(key=key), path, data))[0] == 401
            assert (await post(web.screen_url, path, data, Origin=str(URL(web.join_url).origin())))[0] == 403
        assert (await post(web.screen_url, "/setup", json.dumps({"add": "x" * 9000})))[0] == 413
        status, why = await post(web.screen_url, "/upload", DECK.encode().ljust(MAX_BYTES + 1))
        assert status == 400 and "larger than 20 MB" in why
        web.show(views.READING, {})
        assert (await post(web.screen_url, "/upload", DECK))[0] == 409
        assert not (web.lobby.page["reports"] or web.lobby.page["players"])
        web.show(views.View(), {})
        assert (await post(web.screen_url, "/upload", DECK))[0] == 200 and web.lobby.page["reports"]
