"""Seated phones in real Chromium, at the real host's table. The host stands still while the script is at a page."""

import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import press, wait
from tests.rigs.games import NAMES, new_bleff, new_blurt, new_solo, rolled
from tests.rigs.moments import NAMES as LONG_NAMES
from tests.rigs.moments import moments
from tests.rigs.table import Scripted
from tests.rigs.web import Served
from voice_blurt.host.ports import Typed, Unsent
from voice_blurt.rules.bleff import Defined
from voice_blurt.rules.cards import Definition
from voice_blurt.screens.web import Web, limits
from voice_blurt.storage.journal import last_unfinished

# Notes the vibrations. The page's clock stands still, so that no reply fades before a busy machine has read it.
SPY = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern); performance.now = () => 0;"
NO_WEBSOCKET = "WebSocket = class { static OPEN = 1; readyState = 3; close() {} };"
# Whatever is wider than the page, or has more in it than it shows.
SPILT = """() => [...document.querySelectorAll("main *:not(svg *, input)")].filter((node) =>
    node.getBoundingClientRect().right > document.documentElement.clientWidth + 1 ||
    getComputedStyle(node).overflowY !== "visible" && node.scrollHeight > node.clientHeight + 1 ||
    node.clientWidth && node.scrollWidth > node.clientWidth + 1 && !node.querySelector("svg")
).map((node) => node.className || node.nodeName)"""


@pytest.fixture(scope="module")
def reduced_motion():
    return "reduce"


@pytest.fixture
def browser(browser, monkeypatch):
    monkeypatch.setattr(limits.Allowance, "left", float("inf"))
    return browser


class WithPages(Scripted):
    """A scripted table that the web server shows too."""

    def __init__(self, home, browser):
        super().__init__(home, phones=NAMES)
        self.browser, self.posted = browser, []

    def post(self, message):
        self.inbox.post(message)
        self.posted.append(message)

    def sit(self, name, script=""):
        page = self.browser.phone(self.web.join_url, script=SPY + script)
        page.get_by_label("Your name").fill(name)
        press(page, "Join")
        expect(page.get_by_role("heading")).to_have_text(name)
        return page

    def press(self, page, name):
        """And let the host act on it."""
        self.posted.clear()
        button(page, name).click()
        wait(page, lambda: any(isinstance(message, Typed) for message in self.posted))
        yield 0.3

    def write(self, page, text):
        page.get_by_label("Your definition").fill(text)
        yield from self.hold(page, text)

    def hold(self, page, text):
        """Until the host has this unsent text."""
        wait(page, lambda: any(isinstance(each, Unsent) and each.text == text for each in self.posted))
        yield 0.2


@contextmanager
def table(home, browser):
    t = WithPages(home, browser)
    with Web(t.post, bind="127.0.0.1", port=0, add_feed=None, home=home, typing_phones=True) as t.web:
        t.screens.append(t.web)
        yield t


@pytest.fixture
def t(home, browser):
    with table(home, browser) as served:
        yield served


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def says(page, *texts):
    for text in texts:
        expect(page.locator("main")).to_contain_text(text)


def tap_twice(page, name, t):
    """The second lands as soon as the page shows what the first one led to. Its long timers never end."""
    expect(button(page, name)).to_be_enabled()
    box = button(page, name).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate("() => { window.setTimer = setTimeout; setTimeout = (then, ms) => ms > 300 || setTimer(then, ms) }")
    t.posted.clear()
    page.touchscreen.tap(*spot)
    wait(page, lambda: t.posted)
    yield 0.3
    says(page, t.phone(t.posted[0].seat).reply.text)
    page.touchscreen.tap(*spot)
    says(page, t.phone(t.posted[0].seat).reply.text)  # and not "Sending"
    page.reload()
    yield 0.3
    assert sum(isinstance(each, Typed) for each in t.posted) == 1  # A reloaded page may also post its draft.


def test_b24_the_turns_phone_has_hint_and_pass_and_neither_is_taken_for_the_word(t):
    @t.plays(new_blurt(take_turns=True, deck=(Definition("pass", "A way between mountains"),)))
    def _():
        yield "definition"
        ann, bo = t.sit("Ann"), t.sit("Bo")
        says(bo, "Ann to play", "Keep quiet")
        expect(button(bo, "Pass")).to_have_count(0)
        yield from t.press(ann, "Hint")
        yield lambda view: view.hint
        says(ann, "P _ _ _ (4)")
        yield from t.press(ann, "Pass")
        says(ann, "A pass. The word was “pass”.")


def test_b21_a_phone_in_solo_is_told_of_a_wrong_word_and_can_claim_a_word_and_review_one(t):
    def guess(page, word):
        page.get_by_label("Your word").fill(word)
        return t.press(page, "Blurt!")

    @t.plays(new_solo(seconds=4))
    def _():
        yield "definition"
        ann = t.sit("Ann")
        yield from guess(ann, "rhino")
        says(ann, "“rhino” is not it.")
        yield from t.press(ann, "Skip")
        yield "definition"
        yield from t.press(ann, "I said it!")
        says(ann, "Score 1")
        yield from t.press(ann, "Skip")
        yield "review"
        yield lambda view: view.answer
        says(ann, "Practice 1 of", "umbrella")
        yield from guess(ann, "umbrella")
        assert (yield "reviewed")["said"]


def test_every_moment_fits_the_narrowest_phone_and_says_who_you_are_and_what_is_going_on(home, browser):
    every = moments(home)
    with Served(home, add_feed=None, typing_phones=True) as web:
        web.show(*every["seating"][:2])
        pages = [browser.phone(web.join_url, viewport={"width": 320, "height": 568}) for _ in range(3)]
        for page, name in zip(pages, LONG_NAMES, strict=False):
            press(page, name)
        for moment, (view, private, seat) in every.items():
            page = pages[seat - 1]
            web.show(replace(view, word=f"{view.word} [{moment}]"), private)
            says(page, f"[{moment}]", LONG_NAMES[seat - 1])
            assert page.evaluate(SPILT) == [], moment
            assert page.locator(".prompt, .news").count(), moment
            assert bool(page.get_by_role("timer").count()) == (view.seconds_left is not None and not view.paused)
            if view.stage == "sound check":
                says(page, "Jumping jellyfish", "Your turn" if seat == 1 else f"Waiting for {LONG_NAMES[0]}")


@pytest.mark.parametrize("script", ["", NO_WEBSOCKET], ids=["WebSocket", "POST"])
def test_a_race_its_ruling_a_takeover_and_an_appeal(t, script):
    @t.plays(rolled(new_blurt(0, 9, 4), 1))
    def _():
        yield "definition"
        ann, bo = (t.sit(name, script) for name in NAMES[:2])
        says(bo, "Square 9 · 1st", "Type the word!")
        bo.get_by_label("Your word").fill("hippo")
        yield from t.press(bo, "Blurt!")
        says(bo, "“hippo” is not it.")

        bo.get_by_label("Your word").fill("hal")
        t.type("pause")
        yield 0.2
        yield from t.press(ann, "Carry on")
        expect(bo.get_by_label("Your word")).to_have_value("hal")

        ann.get_by_label("Your word").fill("elephant")
        yield from t.press(ann, "Blurt!")
        says(ann, "You got “elephant”!", "You move 1, to square 1.", "Square 1 · 3rd")
        says(bo, "Ann got “elephant”.", "You said “hippo”. You stay on square 9.")
        assert ann.evaluate("buzzes.at(-1)") != bo.evaluate("buzzes.at(-1)") and ann.evaluate("buzzes.length")
        expect(button(bo, "I said it!")).to_be_visible()
        expect(button(ann, "I said it!")).to_have_count(0)

        yield "challenge"
        yield 0.2
        says(bo, "Waiting for Ann.")
        expect(ann.get_by_role("timer")).to_have_text("8")
        yield from t.press(ann, re.compile("Bo Square 9"))
        yield "definition"
        says(bo, "Takeover: Ann v Bo")
        expect(bo.get_by_label("Your word")).to_have_value("")

        yield from t.press(bo, "I said it!")
        says(bo, "Your appeal is in.", "Waiting for Cy.", "Yes 0 · No 0")
        t.tap(3, "yes")
        yield 0.3
        says(ann, "Appeal upheld: Bo had “elephant” first.", "You go back 1, to Start.")


def test_bids_keep_their_places_and_a_silenced_phone_has_no_box(t):
    @t.plays(rolled(new_blurt(0, 0, blurt_that_word=True, no_second_chances=True), 6))
    def _():
        yield "bidding"
        yield 0.1
        bo, television = t.sit("Bo"), t.browser.television(t.web.screen_url)
        places = [button(page, "3").bounding_box() for page in (bo, television)]
        t.tap(1, "5")
        yield 0.3
        for page in (bo, television):
            expect(button(page, "5")).to_be_disabled()
            expect(button(page, "3")).to_be_enabled()
        assert [button(page, "3").bounding_box() for page in (bo, television)] == places
        yield from t.press(bo, "3")
        says(bo, "You bid 3 words.", "Yours is the lowest bid.")
        yield from t.press(bo, "Withdraw")
        t.tap(1, "no")
        yield "definition"
        bo.get_by_label("Your word").fill("hippo")
        yield from t.press(bo, "Blurt!")
        says(bo, "Silenced until the next Definition.")
        expect(bo.get_by_label("Your word")).to_have_count(0)


def test_the_game_does_not_answer_is_said_only_while_it_is_true_and_the_word_is_kept(t):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        ann = t.sit("Ann")
        ann.evaluate(
            """() => { const { fetch } = window, message = document.querySelector(".message");
            window.fetch = async () => { window.fetch = fetch; throw new TypeError() };
            new MutationObserver(() => buzzes.push(message.textContent))
                .observe(message, { characterData: true, subtree: true }) }"""
        )
        ann.get_by_label("Your word").fill("elephant")
        press(ann, "Blurt!")
        says(ann, "Back in touch.")
        assert any("The game does not answer" in text for text in ann.evaluate("buzzes"))
        yield from t.press(ann, "Blurt!")
        says(ann, "You got “elephant”!")


@pytest.mark.parametrize("script", ["", NO_WEBSOCKET], ids=["WebSocket", "POST"])
def test_a_draft_outlasts_a_refusal_a_pause_a_reload_a_restart_and_the_timer(home, browser, script):
    with table(home, browser) as t:

        @t.plays(new_bleff(0, 0))
        def _():
            yield "word"
            t.ann = t.sit("Ann", script)
            box = t.ann.get_by_label("Your definition")
            box.fill("1000")
            yield from t.press(t.ann, "Send")
            says(t.ann, "That does not read as words.", "Not sent yet.")
            expect(box).to_have_value("1000")
            box.fill("It means a young")
            t.type("pause")
            yield 0.2
            expect(box).to_have_count(0)
            t.ann.reload()
            yield from t.press(t.ann, "Carry on")
            expect(box).to_have_value("It means a young")
            box.fill("It means a young eagle")

    with table(home, browser) as again:

        @again.plays(last_unfinished(home, pytest.fail))
        def _():
            yield "word"
            yield from again.hold(t.ann, "It means a young eagle")
            expect(t.ann.get_by_label("Your definition")).to_have_value("It means a young eagle")
            assert "a young eagle" in (yield "choices")["definitions"]
            yield 0.1
            says(t.ann, "Time! What you had typed was sent.", "The votes come next")
            assert t.ann.evaluate("localStorage.getItem('draft')") is None


def test_ready_sends_the_correction_and_a_double_tap_on_redo_sends_no_house_bluff(t):
    @t.plays(new_bleff(0, 0))
    def _():
        yield "word"
        ann = t.sit("Ann")
        t.journal.append(Defined("red", "a young beagle"))  # as dictation leaves it: taken down, and not yet confirmed
        yield 0.1
        says(ann, "Is this right?")
        yield from t.write(ann, "A young eagle")
        yield from t.press(ann, "Ready")
        assert t.game.round.given == {"red": "a young eagle"}
        says(ann, "Your definition is in.", "1 of 2 ready", "Waiting for Bo.")
        place = button(ann, "Redo").bounding_box()
        yield from t.write(ann, "A young seagull")
        says(ann, "Send your change.", "Sent anyway if time runs out.")
        expect(ann.locator("main")).not_to_contain_text("Your definition is in.")
        yield from tap_twice(ann, "Redo", t)
        expect(button(ann, "Bluff for me")).to_be_enabled()
        assert not t.game.round.given and button(ann, "Redo").bounding_box() == place


def test_a_round_of_bleff_from_the_coordinators_card_to_the_points(t):
    @t.plays(new_bleff(0, 0, 0, 0, rotate=True))
    def _():
        yield "pick"
        yield 0.1
        ann, bo = (t.sit(name) for name in NAMES[:2])
        television = t.browser.television(t.web.screen_url)
        yield from t.press(ann, re.compile("aglet"))
        yield "word"
        says(ann, "You coordinate this round, so you neither define nor vote.", "0 of 3 ready")
        for seat, text in enumerate(("perhaps a tip", "perhaps a hat", "a young eagle"), 2):
            t.tap(seat, text)
        yield 0.3
        says(ann, "perhaps a tip")
        yield from tap_twice(ann, "Yes", t)
        says(ann, "perhaps a hat")
        yield from t.press(ann, "No")

        choices = (yield "choices")["definitions"]
        for _ in range(2):
            seat = (yield "vote")["player"]
            yield 0.1
            says(bo, "Your definition was right: you get 3, and no vote.", f"Waiting for {NAMES[seat - 1]}.")
            t.tap(seat, str(choices.index("perhaps a hat") + 1))
        yield "reveal"
        yield from t.press(bo, "Appeal")
        says(bo, "Your appeal is in.")
        yield "appeal"
        yield 0.1
        yield from t.press(ann, "No")
        for page in (ann, television):
            says(page, "Yes 0 · No 1 · 2 of 3 decide")
            expect(page.get_by_role("timer")).to_have_text("8")
        yield "board"
        yield 0.1
        says(ann, "You score 3!", "Square 3 · joint 1st")
        expect(bo.locator(".choice", has_text="perhaps a hat")).to_contain_text(re.compile("By Cy.*Votes: Cy, Di"))
