"""The pages in real Chromium, shown views of our own making."""

import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect
from yarl import URL

from tests.rigs import views
from tests.rigs.browser import press, wait
from tests.rigs.web import Served
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.ports import Begin, EndGame, Typed
from voice_blurt.host.views import Choice, Private, View

MARKUP = "<img src=x onerror=alert(1)>"
NO_WEBSOCKET = "WebSocket = class { static OPEN = 1; readyState = 3; close() {} }"
# Text that is cut off, or off the page.
SPILT = """() => [...document.querySelectorAll("[data-fit], #controls, #seats, #options, body")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1 || (node.id && node.scrollHeight > node.clientHeight + 1))
    .map((node) => node.id || node.textContent)"""


def test_every_stage_fits_a_television_and_markup_stays_text(web, browser):
    page = browser.television(web.screen_url, reduced_motion="reduce")
    hostile = views.table("bleff", ("",) * 15, (1, 2), (MARKUP, "W" * 40), word=MARKUP, notice=MARKUP)
    extremes = {
        "longest": replace(views.JUNIOR, definition=("antidisestablishment " * 24)[:500], answer="collar"),
        "hostile": replace(hostile, stage="reveal", choices=(Choice("w" * 200, (MARKUP,), (MARKUP,)),)),
    }
    for name, view in {**views.EVERY, **extremes}.items():
        web.show(replace(view, caption=name), {})
        expect(page.locator("#caption")).to_have_text(name)
        assert page.evaluate(SPILT) == [], name
    expect(page.locator("#notice")).to_have_text(MARKUP)
    expect(page.locator(".name").first).to_contain_text("<img src")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.getAnimations().length") == 0


def test_the_players_keys_are_shown_and_claim_however_hard_they_are_hammered(web, browser):
    web.show(views.CLAIMING, {})
    page = browser.television(web.screen_url, reduced_motion="reduce")
    expect(page.locator(".seat kbd")).to_have_text(["z", "/", "f", "="])
    for key in ("Control+f", "a", *"Z" * 30, "/"):
        page.keyboard.press(key)
    wait(page, lambda: Typed(2, "me") in web.inbox)
    assert {*web.inbox} == {Typed(1, "me"), Typed(2, "me")}


def test_tab_asks_for_the_check_only_while_there_is_one_and_otherwise_moves_the_focus(web, browser):
    web.show(views.EVERY["checking"], {})
    page = browser.television(web.screen_url, reduced_motion="reduce")
    expect(page.get_by_text("hold Tab")).to_be_visible()
    page.keyboard.press("Tab")
    wait(page, lambda: web.inbox)
    expect(page.locator("button:focus")).to_have_count(0)
    web.show(views.DEFINE, {})
    expect(page.get_by_text("hold Tab")).to_have_count(0)
    page.keyboard.press("Tab")
    expect(page.locator("button:focus")).to_have_count(1)
    assert web.inbox == [Typed(ANYBODY, "check")]


def test_pawns_differ_in_shape_and_travel_square_by_square(web, browser):
    web.show(views.JUNIOR, {})
    page = browser.television(web.screen_url)
    expect(page.locator(".piece")).to_have_count(6)
    assert len({body.get_attribute("d") for body in page.locator(".piece .body").all()}) == 6
    red = page.locator(".piece[data-key=red]")
    red.evaluate(
        """(pawn) => { window.trail = [];
        const note = () => trail.push(pawn.dataset.square);
        new MutationObserver(note).observe(pawn, {attributeFilter: ["data-square"]}) }"""
    )
    web.show(replace(views.JUNIOR, pawns=(replace(views.JUNIOR.pawns[0], square=3), *views.JUNIOR.pawns[1:])), {})
    expect(red).to_have_attribute("data-square", "3")
    assert page.evaluate("trail") == ["1", "2", "3"]


def test_a_game_is_set_up_run_and_left_from_the_page(web, browser):
    page = browser.television(web.screen_url, reduced_motion="reduce")
    expect(page.get_by_text("Expect a warning")).to_be_visible()
    for name in ("Ann", "Bo"):
        page.get_by_label("Name").fill(name)
        page.keyboard.press("Enter")
    press(page, "Start")
    wait(page, lambda: web.inbox)
    web.show(views.QUESTION, {})
    for label in ("Undo", "Pass"):
        press(page, label)
    wait(page, lambda: len(web.inbox) == 3)
    web.show(views.OVER, {})
    expect(page.get_by_text("Winner: Ann!")).to_be_visible()
    press(page, "New game")
    wait(page, lambda: len(web.inbox) == 4)
    assert web.inbox == [
        Begin("new"),
        Typed(ANYBODY, "undo", question=views.QUESTION.undo),
        Typed(ANYBODY, "pass"),
        EndGame(),
    ]


@pytest.mark.parametrize("script", [None, NO_WEBSOCKET], ids=["WebSocket", "POST"])
def test_a_phone_streams_numbered_sound_and_is_back_after_a_refresh(web, browser, script):
    web.show(views.READING, {})
    page = browser.phone(web.join_url, script=script)
    press(page, "Bo")
    wait(page, lambda: web.feeds and any(np.abs(samples).max() > 0.1 for _, samples in web.feeds[0].packets))
    wait(page, lambda: len(web.feeds[0].packets) > 10)
    (feed,) = web.feeds
    numbers, samples = zip(*feed.packets[:], strict=True)
    gaps = np.diff(numbers) - [len(each) for each in samples[:-1]]
    assert np.median(gaps) == 0
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Bo")
    wait(page, lambda: len(feed.rates) > 1)
    assert web.phones == {"Bo": 0}


def test_a_phone_asks_for_untouched_sound_and_comes_back_after_a_lock_or_a_restart(home, browser):
    spy = """const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
        navigator.mediaDevices.getUserMedia = async (wanted) => (window.stream = await ask(wanted));"""
    with Served(home) as web:
        page = browser.phone(web.join_url, script=spy)
        page.get_by_label("Your name").fill("Di")
        press(page, "Join")
        wait(page, lambda: web.feeds and web.feeds[0].packets)
        settings = page.evaluate("stream.getTracks()[0].getSettings()")
        assert [settings[key] for key in ("autoGainControl", "noiseSuppression", "echoCancellation")] == [False] * 3
        page.evaluate("const [track] = stream.getTracks(); track.stop(); track.dispatchEvent(new Event('ended'))")
        expect(page.get_by_text("The microphone is off.")).to_be_visible()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        wait(page, lambda: len(web.feeds[0].rates) > 1)
    expect(page.get_by_text("Offline")).to_be_visible()
    with Served(home) as again:
        assert again.join_url == web.join_url
        wait(page, lambda: again.feeds and again.feeds[0].packets)
        assert again.phones == {"Di": 0}


def test_without_a_microphone_or_the_qr_code_a_phone_still_sits_types_and_votes(web, browser):
    web.show(View(), {})
    page = browser.phone(str(URL(web.join_url).with_query(None)), allowed=False)
    page.get_by_label("The code").fill(URL(web.join_url).query["code"].lower())
    press(page, "Next")
    page.get_by_label("Your name").fill(views.NAMES[0])
    press(page, "Join")
    expect(page.get_by_text("No microphone")).to_be_visible()

    web.show(views.JUNIOR, {1: Private(draft="")})
    page.get_by_label("Your word").fill("collar")
    press(page, "Blurt!")
    wait(page, lambda: web.inbox)

    web.show(views.DEFINE, {1: Private(draft="a brass book")})
    box = page.get_by_label("Your definition")
    expect(box).to_have_value("a brass book")
    box.fill("a brass hook")
    web.show(views.DEFINE, {1: Private("Overheard", draft="table talk")})
    expect(page.get_by_text("Overheard")).to_be_visible()
    expect(box).to_have_value("a brass hook")
    press(page, "Send")
    wait(page, lambda: Typed(1, "a brass hook", True) in web.inbox)

    web.show(views.VOTE, {1: Private(options=tuple("1234567"))})
    page.get_by_role("button", name=re.compile("the end: 7")).click()
    assert page.evaluate(SPILT) == []
    wait(page, lambda: Typed(1, "7", True) in web.inbox)
    taps = [message for message in web.inbox if isinstance(message, Typed)]
    assert taps == [Typed(1, text, True) for text in ("collar", "a brass hook", "7")]
