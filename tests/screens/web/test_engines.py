"""The main journeys, each in Chromium, Firefox and WebKit. They find things as a guest does, by label and role."""

import re
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest

from tests.rigs import views
from tests.rigs.browser import press, wait
from tests.rigs.command import ANSWERS, small_deck
from tests.rigs.engines import ENGINES, engine
from tests.rigs.simulation import simulated, simulated_card
from tests.rigs.web import Served
from voice_blurt.host.inbox import Inbox
from voice_blurt.host.ports import Begin, Typed
from voice_blurt.screens.web import limits

OPTIONS = ("--typed", "--seed=1", "--quiet", "--events", "--phones", "--bind=127.0.0.1", "--port=0")
TRUTH = "the stiff tip of a shoelace"
BLUFFS = ("a brass hook for nets", "a young goose in winter")
NO_WEBSOCKET = """() => {
    window.WebSocket = class { static OPEN = 1; readyState = 3; constructor() { window.tried = true } close() {} };
}"""
# Text that is cut off, or off the page.
SPILT = """() => [...document.querySelectorAll("[data-fit], #controls, #seats, #options, body")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1 || (node.id && node.scrollHeight > node.clientHeight + 1))
    .map((node) => node.id || node.textContent)"""


@pytest.fixture(scope="module", params=ENGINES)
def started(request):
    with engine(request.param) as running:
        yield running


@pytest.fixture
def pages(started):
    yield started
    started.close_pages()
    started.faults.clear()


@pytest.fixture
def browser(pages):
    yield pages
    assert not pages.faults


@pytest.fixture
def evening(monkeypatch):
    """Starts a typed game on the room's clock. The server's limits go by the machine's, so they are lifted."""
    monkeypatch.setattr(limits.Allowance, "left", float("inf"))
    monkeypatch.setattr(limits, "PATIENCE", 1000)

    @contextmanager
    def start(*words):
        with simulated_card(default=1) as card, simulated(card, *words, *OPTIONS) as game:
            yield game
        assert not game.told("problem")

    return start


@pytest.fixture
def send(monkeypatch):
    """Presses a button. The game stands still until it has what the page sends."""
    posted, post = [], Inbox.post
    monkeypatch.setattr(Inbox, "post", lambda inbox, message: (post(inbox, message), posted.append(message)))

    def send(page, name):
        posted.clear()
        page.get_by_role("button", name=name).click()
        wait(page, lambda: any(isinstance(message, Begin | Typed) for message in posted))

    return send


def shows(page, text):
    page.get_by_text(text).first.wait_for()


def seated(page, name):
    page.get_by_role("heading", name=name).wait_for()


def join(browser, url, name):
    phone = browser.phone(url)
    phone.get_by_label("Your name").fill(name)
    press(phone, "Join")
    seated(phone, name)
    return phone


def test_a_page_that_throws_or_breaks_the_policy_is_noticed(web, pages):
    page = pages.television(web.screen_url)
    page.evaluate("() => { document.body.setAttribute('style', 'color: red') }")
    wait(page, lambda: len(pages.faults) == 1)
    page.evaluate("() => { document.createElement = null }")
    web.show(views.READING, {})
    wait(page, lambda: any("createElement" in fault for fault in pages.faults))


def test_every_stage_fits_a_television(web, browser):
    page = browser.television(web.screen_url)
    for name, view in views.EVERY.items():
        web.show(replace(view, caption=f"This is {name}."), {})
        shows(page, f"This is {name}.")
        assert page.evaluate(SPILT) == [], name


def test_the_caption_is_back_after_a_notice_has_had_its_place(web, browser):
    web.show(replace(views.READING, caption="", notice="A microphone is unplugged."), {})
    page = browser.television(web.screen_url)
    shows(page, "A microphone is unplugged.")
    web.show(views.READING, {})
    shows(page, views.READING.caption)


@pytest.mark.parametrize("way", ["WebSocket", "POST"])
def test_a_phone_streams_numbered_sound_and_is_back_after_a_reload(web, browser, way):
    web.show(views.READING, {})
    phone = browser.phone(web.join_url)
    assert phone.evaluate("() => location.protocol") == "https:"
    if way == "POST":
        phone.evaluate(NO_WEBSOCKET)
    press(phone, "Bo")
    shows(phone, "Listening")
    wait(phone, lambda: web.feeds and any(np.abs(samples).max() > 0.05 for _, samples in web.feeds[0].packets))
    (feed,) = web.feeds
    wait(phone, lambda: len(feed.packets) > 10)
    numbers, samples = zip(*feed.packets[:], strict=True)
    assert np.median(np.diff(numbers) - [len(each) for each in samples[:-1]]) == 0
    assert phone.evaluate("() => Boolean(window.tried)") == (way == "POST")

    recordings = len(feed.rates)
    phone.reload()
    seated(phone, "Bo")
    wait(phone, lambda: len(feed.rates) > recordings)
    assert web.phones == {"Bo": 0}


def test_a_phone_is_heard_again_after_the_game_restarts(home, browser):
    with Served(home) as web:
        phone = join(browser, web.join_url, "Di")
        wait(phone, lambda: web.feeds and web.feeds[0].packets)
    shows(phone, "Offline")
    with Served(home) as again:
        wait(phone, lambda: again.feeds and again.feeds[0].packets)
        assert again.phones == {"Di": 0}


def test_blurt_is_set_up_on_the_big_screen_and_won_by_a_typed_word(evening, send, browser, tmp_path):
    with evening("play", f"--deck={small_deck(tmp_path)}") as game:
        web = game.until("web")
        game.wait(1)
        television = browser.television(web["screen"])
        _, bo = (join(browser, web["join"], name) for name in ("Ann", "Bo"))
        game.wait(1)
        television.get_by_role("button", name="Remove Bo").wait_for()
        press(television, "Rules")
        press(television, "Short")
        send(television, re.compile("^Start$"))

        text = game.until("definition")["text"]
        game.wait(1)
        shows(television, text.split()[0])
        bo.get_by_label("Your word").fill(ANSWERS[text])
        send(bo, "Blurt!")
        assert game.until("ruling")["winners"] == [2]
        game.wait(0.2)
        for page in (television, bo):
            shows(page, ANSWERS[text])


def test_definitions_are_written_and_voted_on_in_bleff(evening, send, browser, tmp_path):
    (tmp_path / "words.csv").write_text(f"word,meaning\naglet,{TRUTH}\n")
    with evening("bleff", f"--deck={tmp_path / 'words.csv'}", "--players=Ann,Bo") as game:
        web = game.until("web")
        television = browser.television(web["screen"])
        ann, bo = (join(browser, web["join"], name) for name in ("Ann", "Bo"))
        game.until("word")
        game.wait(1)
        shows(television, "aglet")
        ann.get_by_label("Your definition").fill("a first try")
        ann.reload()
        wait(ann, lambda: ann.get_by_label("Your definition").input_value() == "a first try")
        for phone, bluff in zip((ann, bo), BLUFFS, strict=True):
            phone.get_by_label("Your definition").fill(bluff)
            send(phone, "Send")
        assert {TRUTH, *BLUFFS} < {*game.until("choices")["definitions"]}
        for phone, believed in ((ann, TRUTH), (bo, BLUFFS[0])):
            game.until("vote")
            game.wait(1)
            send(phone, believed)
        assert game.until("board")["squares"] == [3, 0]
        for text in (TRUTH, *BLUFFS):
            shows(television, text)
