"""Evenings that are run from the set-up page, with the real command and real Chromium."""

import json
import re
import threading
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.rigs.browser import press
from tests.rigs.command import ANSWERS, running, small_deck
from tests.rigs.needs import program
from tests.rigs.simulation import simulated, simulated_card
from voice_blurt.hearing.block import RATE
from voice_blurt.host.lines.lobby import VOICE_SAMPLE
from voice_blurt.storage.journal import load

SERVED = ("--web", "--bind=127.0.0.1", "--port=0", "--quiet")
DECK = "answer,definition,topic\ncat,A pet that purrs,Pets\ndog,What puppy dogs grow into,Pets\nsofa,A soft seat,Home\n"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector("main").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".lobby *")]
    .filter((node) => [...node.childNodes].some((child) => child instanceof Text) || node.matches("input"))
    .map((node) => parseFloat(getComputedStyle(node).fontSize)))"""


@pytest.fixture(scope="module")
def reduced_motion():
    return "reduce"


def name_field(page):
    return page.get_by_label("Name", exact=True)


def add(page, *names):
    name_field(page).focus()
    for name in names:
        page.keyboard.type(f"{name}\n")


def tab_to(page, name, key="Enter"):
    """As somebody with no mouse does."""
    target = page.get_by_role("button", name=name, exact=True).or_(page.get_by_label(name, exact=True)).last
    target.wait_for()
    for _ in range(150):
        if target.evaluate("(node) => node === document.activeElement"):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never came to {name}")


def end_game(page):
    press(page, "End game")
    page.get_by_role("dialog").get_by_role("button", name="End game").click()


def saved(home):
    return load(max(home.glob("games/*.jsonl"), key=lambda path: path.stat().st_mtime_ns), pytest.fail).game


def test_an_evening_needs_no_terminal(browser, home, tmp_path):
    with running("play", "--junior", "--typed", "--seconds=600", "--deck", small_deck(tmp_path), *SERVED) as game:
        page = browser.television(game.until("web")["screen"])
        names = page.locator(".players .who")
        expect(page.locator(".chosen")).to_contain_text("Junior · Seconds to answer: 600")
        add(page, "Rachel Green", "Bo", "bo")
        expect(page.get_by_role("alert").first).to_have_text("Two players have the same name: Bo and bo.")
        expect(name_field(page)).to_have_value("bo")
        page.reload()
        page.get_by_label("Pawn of Bo").select_option("purple")
        name_field(page).fill("Zed")
        press(page, "Start")
        text = game.until("definition")["text"]
        players = [(player.name, player.colour) for player in saved(home).party.players]
        assert players == [("Rachel Green", "red"), ("Bo", "purple"), ("Zed", "yellow")] and saved(home).settings.junior
        game.type(f"2 {ANSWERS[text]}")
        squares = game.until("board")["squares"]

        end_game(page)
        press(page, "Solo")
        press(page, "Rules")
        page.get_by_role("textbox", name="Seconds on the clock").fill("0")
        press(page, "Done")
        press(page, "Zed")
        press(page, "Start")
        expect(page.get_by_text("must be a number from 1 to 3600")).to_be_visible()
        page.get_by_role("textbox", name="Seconds on the clock").fill("1")
        press(page, "Start")
        game.until("game_over")
        assert saved(home).party.player(1).name == "Zed"
        press(page, "Rematch")
        game.until("game_over")

        press(page, "New game")
        expect(names).to_have_text(["Rachel Green", "Bo", "Zed"])
        expect(page.get_by_role("heading", name="Whose turn is it?")).to_be_visible()
        ended = page.locator(".unfinished p").inner_text()
        assert ended.endswith(f"Blurt: Rachel Green 0, Bo {max(squares)}, Zed 0")

        press(page, "Blurt")
        press(page, "Start")  # in mistake for Resume
        assert game.until("board")["squares"] == [0, 0, 0]
        end_game(page)
        page.get_by_label("Game to resume").select_option(label=ended)
        press(page, "Resume")
        assert game.until("board")["squares"] == squares != [0, 0, 0]
        expect(page.get_by_role("button", name="End game")).to_be_visible()
        game.process.kill()
        expect(page.locator("#link")).to_contain_text(re.compile(r"is saved\. Carry on with: .* resume .*--web"))
        assert not game.told("problem") and "Traceback" not in game.errors


def test_the_page_shows_the_strictness_in_force_and_can_put_it_back_to_normal(browser, home):
    with running("play", "--typed", "--strictness=strict", *SERVED) as game:
        page = browser.television(game.until("web")["screen"])
        add(page, "Ann", "Bo")
        press(page, "Microphones")
        expect(page.get_by_role("button", name="Strict")).to_have_attribute("aria-pressed", "true")
        press(page, "Normal")
        press(page, "Start")
        game.until("definition")
        assert load(next(home.glob("games/*.jsonl")), pytest.fail).setup["strictness"] == "normal"


def test_teams_cards_and_phones_are_set_up_by_keyboard(browser, home):
    with running("start", "--typed", *SERVED) as game:
        page = browser.television(game.until("web")["screen"])
        add(page, "Ann", "Bo", "Cy", "Di", "Christopher Robin")
        tab_to(page, "Start")
        expect(page.locator(".setup footer .refusal")).to_contain_text("No pawn is left for Christopher Robin")
        tab_to(page, "Pawn of Christopher Robin", "b")
        expect(page.locator(".players .blue .who")).to_have_text(["Cy", "Christopher Robin"])

        page.evaluate(DROP, ["notes.txt", "Buy milk"])
        expect(page.get_by_text("notes.txt: it has no header")).to_be_visible()
        with page.expect_file_chooser() as chooser:
            tab_to(page, "Choose a deck's file")
        chooser.value.set_files({"name": "<b>ours.csv", "mimeType": "text/csv", "buffer": DECK.encode()})
        expect(page.get_by_label("Report on <b>ours.csv")).to_contain_text('row 3: the clue gives away "dog"')
        tab_to(page, "Pets", "Space")
        tab_to(page, "Word", "r")
        page.keyboard.type("ex")
        tab_to(page, "Clue", "O")
        page.keyboard.type("ur old spaniel\n")
        expect(page.get_by_label("Report on My cards")).to_be_visible()
        for section in ("Rules", "Microphones", "Cards"):
            assert page.evaluate(SMALLEST_TYPE) >= 20
            tab_to(page, section)
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name="Cards", exact=True)).to_be_focused()

        tab_to(page, "Use phones as microphones")
        web = game.until("web")
        expect(page).to_have_url(web["screen"])  # which now has a key
        page.reload()
        phone = browser.phone(web["join"])
        phone.get_by_label("Your name").fill("Flo")
        press(phone, "Join")
        tab_to(page, "Remove Flo")
        assert page.evaluate(SMALLEST_TYPE) >= 20 and not page.locator("#scene").get_attribute("class")
        expect(name_field(page)).to_be_focused()
        tab_to(page, "Microphones")
        tab_to(page, "Phones")
        assert game.until("web")["join"] is None
        tab_to(page, "Start")
        game.until("definition")
        assert [player.colour for player in saved(home).party.players] == ["red", "yellow", "blue", "green", "blue"]
        assert [card.answer for card in saved(home).deck] == ["rex", "cat"]


@contextmanager
def passing(game):
    """The room's time goes by while the page is used."""
    done = threading.Event()

    def go_on():
        while not done.wait(0.02):
            game.wait(0.1)

    clock = threading.Thread(target=go_on)
    clock.start()
    try:
        yield
    finally:
        done.set()
        clock.join()


def test_a_microphone_is_chosen_by_its_meters_and_a_voice_by_ear(browser, home, vosk_model):
    program("espeak-ng")  # which has voices enough for a list
    with simulated_card(Laptop=1, Desk=2) as card, simulated(card, "play", "--events", *SERVED) as game:
        page = browser.television(game.until("web")["screen"])
        with passing(game):
            add(page, "Ann", "Bo")
            press(page, "Microphones")
            expect(page.get_by_role("meter")).to_have_count(1)
            press(page, "Desk")
            page.get_by_role("textbox", name="Channels of each").fill("3")
            expect(page.locator(".setup footer .refusal")).to_contain_text("the microphone Desk has 2")
            page.get_by_role("textbox", name="Channels of each").fill("")
            press(page, "No sound check")
            expect(page.get_by_role("button", name="No sound check")).to_have_text("On")
            press(page, "Voice")
            press(page, "Captions only")
            page.get_by_role("combobox", name="Voice").select_option(index=2)
            expect(page.locator(".chosen")).to_contain_text("Voice: ")
            voice = page.get_by_role("combobox", name="Voice").input_value()
            press(page, "Microphones")
        assert game.until("said")["text"] == VOICE_SAMPLE
        game.wait(5)
        card.play(np.full((RATE, 3), [0, 0, 0.5], np.float32) * np.sin(np.arange(RATE))[:, None])
        game.wait(0.8)
        expect(page.get_by_role("meter", name="Desk, channel 2")).to_have_attribute("aria-valuenow", "0.9")
        expect(page.get_by_role("meter", name="Desk, channel 1")).to_have_attribute("aria-valuenow", "0")
        with page.expect_response(re.compile("/setup")):
            press(page, "Start")
        game.until("definition")
    setup = json.loads(next(home.glob("games/*.jsonl")).read_text().partition("\n")[0])["setup"]
    assert [setup[name] for name in ("microphone", "channels", "quiet", "voice")] == [["Desk"], None, False, voice]


def test_with_no_microphone_the_page_says_so_and_finds_one_that_is_plugged_in(browser, vosk_model):
    with simulated_card(Desk=2) as card, pytest.MonkeyPatch.context() as unplugged:
        unplugged.setattr(card, "_inputs", {})
        card._terminate, card._initialize = lambda: None, unplugged.undo
        with simulated(card, "play", "--events", *SERVED) as game:
            page = browser.television(game.until("web")["screen"])
            with passing(game):
                expect(page.locator(".setup footer .refusal")).to_contain_text("No microphone was found")
                press(page, "Microphones")
                press(page, "Look for microphones again")
                expect(page.get_by_role("meter")).to_have_count(2)
                expect(page.get_by_role("button", name="Desk")).to_be_visible()
                expect(page.locator(".setup footer .refusal")).to_have_count(0)
