"""Where the server listens, and what it keeps."""

import json
import os
import socket
import ssl
from datetime import timedelta
from ipaddress import IPv4Address
from types import SimpleNamespace

import ifaddr
import pytest
from cryptography import x509
from yarl import URL

from tests.rigs.phone import asynchronous, clients, state
from tests.rigs.views import OVER, READING
from tests.rigs.web import Served
from voice_blurt.errors import Mistake
from voice_blurt.host.ports import Problem
from voice_blurt.screens.web import address, certificate


def adapters(monkeypatch, **addresses):
    found = [SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_the_big_screen_alone_is_on_loopback_and_keeps_nothing(home):
    with Served(home, bind=None, add_feed=None) as web:
        assert URL(web.screen_url).host == "127.0.0.1"
        assert web.join_url is None
    assert not list(home.iterdir())


def test_the_home_network_is_chosen_before_a_container_or_a_vpn(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", docker0="192.168.0.1", utun3="10.8.0.2", en1="169.254.3.3", wlan0="10.0.0.7")
    assert address.on_the_network() == IPv4Address("10.0.0.7")


def test_phones_without_a_network_are_a_mistake(monkeypatch, home):
    adapters(monkeypatch, lo="127.0.0.1")
    with pytest.raises(Mistake, match="Wi-Fi"):
        Served(home, bind=None)


def test_a_port_in_use_is_named(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Mistake, match=f"port {port} is in use"):
            Served(home, port=port)


@pytest.mark.parametrize(("bad", "named"), [({"bind": "the telly"}, "--bind"), ({"port": 70_000}, "--port")])
def test_a_bad_address_or_port_is_named(home, bad, named):
    with pytest.raises(Mistake, match=named):
        Served(home, **bad)


def test_phones_take_another_port_when_theirs_is_in_use(home):
    with Served(home) as first, Served(home) as second:
        assert URL(first.join_url).port != URL(second.join_url).port


@asynchronous
async def test_after_a_restart_a_phone_has_its_own_seat_and_the_same_certificate(home):
    async with clients() as client:
        with Served(home) as web:
            bo = client(web.join_url)
            await bo.join("Bo")
            accepted = ssl.get_server_certificate((bo.url.host, bo.url.port))
        with Served(home) as again:
            again.show(READING, {})
            assert URL(again.join_url).query == bo.url.query
            assert URL(again.screen_url).query == URL(web.screen_url).query
            bo = client(again.join_url, bo.token)
            assert ssl.get_server_certificate((bo.url.host, bo.url.port)) == accepted
            assert (await state(await bo.socket()))["seat"]["colour"] == "yellow"
            assert again.phones == {"Bo": 0}


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_the_secrets_are_their_owners_alone(web, home):
    (file,) = home.iterdir()
    assert "PRIVATE KEY" in file.read_text()
    assert file.stat().st_mode & 0o777 == 0o600


def test_the_certificate_is_as_ios_wants_it():
    here = IPv4Address("127.0.0.1")
    pem = certificate.make(here)
    made = x509.load_pem_x509_certificate(pem.encode())
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert x509.OID_SERVER_AUTH in made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert certificate.serves(pem, here)
    assert not certificate.serves(pem, here + 1)
    key, start, _ = pem.partition("-----BEGIN CERT")
    assert not certificate.serves(key + start + certificate.make(here).partition(start)[2], here)


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\x00",
        b"[" * 100_000,
        b"[]",
        b'{"format": 1, "code": "", "host": "", "port": -5, "names": {"": "Ann"}, "certificate": "-----BEGIN"}',
        b'{"format": 1, "code": 7, "host": [], "port": "x", "names": 3, "certificate": {}}',
    ],
    ids=range(6),
)
@asynchronous
async def test_damaged_secrets_are_made_anew(home, damage):
    (home / "phones.json").write_bytes(damage)
    with Served(home) as web:
        async with clients() as client:
            assert len(URL(web.screen_url).query["key"]) == 22
            assert await client(web.join_url).say("hello") == 401
            assert await client(web.join_url).join("Ann") == 200


def test_a_newer_format_is_refused_and_left_alone(home):
    (home / "phones.json").write_text('{"format": 2}')
    with pytest.raises(Mistake, match="newer"):
        Served(home)
    assert json.loads((home / "phones.json").read_text()) == {"format": 2}


@asynchronous
async def test_phones_play_where_nothing_can_be_saved(home):
    (home / "file").touch()
    with Served(home / "file" / "home") as web:
        async with clients() as client:
            assert await client(web.join_url).join("Ann") == 200
    assert [type(message) for message in web.inbox] == [Problem]


@asynchronous
async def test_the_last_view_goes_out_before_the_server_stops(home):
    async with clients() as client:
        with Served(home) as web:
            screen = await client(web.screen_url).socket(autoping=False)
            web.show(OVER, {})
        assert await state(screen, lambda sent: sent["view"]["winner"] == "Ann")
