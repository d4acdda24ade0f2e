"""Taking, keeping and losing a seat, in real Chromium."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from yarl import URL

from tests.rigs import views
from tests.rigs.browser import MOUTH, press, wait
from tests.rigs.command import running
from tests.rigs.web import Served
from voice_blurt.app.options import GameOptions
from voice_blurt.app.planning import plan
from voice_blurt.host.lines.sound_check import PHRASE
from voice_blurt.host.ports import Arrival, Begin

TABLE = ("--quiet", "--phones", "--bind=127.0.0.1", "--port=0")
NO_ANSWER = "The game does not answer"


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Join")


def joined(browser, url, name, allowed=False, **how):
    page = browser.phone(url, allowed, reduced_motion="reduce", **how)
    give_name(page, name)
    expect(page.get_by_role("heading").first).to_have_text(name)
    return page


def lock(page):
    """It sends nothing until it is given its address again."""
    address = page.url
    page.goto("about:blank")
    return address


def shows(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def test_change_seat_leaves_no_old_name_in_the_lobby_or_after_a_game(web, browser):
    television = browser.television(web.screen_url, reduced_motion="reduce")
    names = television.locator(".players .who")
    television.get_by_label("Name").fill("Cy")
    television.keyboard.press("Enter")
    phone = joined(browser, web.join_url, "Cy")
    for name in ("Anne", "Ann"):  # Cy was typed on the big screen, and so stays.
        phone.get_by_role("button", name="Change seat").dblclick()
        give_name(phone, name)
        expect(names).to_have_text(["Cy", name])
    television.reload()
    press(television, "Start")
    wait(television, lambda: web.inbox)
    assert (web.inbox, web.lobby.game()[0].players) == ([Begin("new")], ("Cy", "Ann"))

    web.show(views.READING, {})
    expect(phone.get_by_role("button", name="Change seat")).to_have_count(0)
    shows(television, f"code {URL(web.join_url).query['code']}")
    web.show(views.OVER, {})
    press(phone, "Change seat")
    give_name(phone, "Annie")
    expect(phone.get_by_role("heading").first).to_have_text("Annie")
    web.lobby.follow(plan(GameOptions(players=("Ann", "Bo", "Cy", "Di"))))
    web.show(views.View(), {})
    expect(names).to_have_text(["Bo", "Cy", "Di", "Annie"])


def test_a_second_ann_evicts_nobody_and_the_first_is_told_when_the_big_screen_frees_her_seat(web, browser):
    first = joined(browser, web.join_url, "Ann")
    address = lock(first)
    television = browser.television(web.screen_url, reduced_motion="reduce")
    expect(television.locator(".players small")).to_have_text("offline")
    second = browser.phone(web.join_url, allowed=False)
    give_name(second, "ann")
    shows(second, "Ann is here already")
    expect(second.get_by_label("Your name")).to_have_value("ann")

    for label in ("Players", "Free phone (offline)"):
        press(television, label)
    wait(television, lambda: not web.statuses)
    press(second, "Join")
    shows(second, "You're in!")
    first.goto(address)
    shows(first, "The big screen freed Ann's seat.")
    first.reload()
    shows(first, "The big screen freed Ann's seat.")
    give_name(first, "Ann B")
    shows(first, "You're in!")


def test_a_browser_takes_one_seat_through_a_lost_answer_a_double_tap_and_two_tabs(web, browser):
    web.show(views.READING, {})
    page = browser.phone(str(URL(web.join_url).with_query(None)), allowed=False)
    page.get_by_label("The code").fill(URL(web.join_url).query["code"])
    press(page, "Next")
    shows(page, "Who are you?")
    other = page.context.new_page()
    other.goto(page.url)  # which has the code by now
    page.route("**/join", lambda route: (route.fetch(), route.abort()))
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Bo", exact=True).dblclick()
    expect(other.get_by_role("heading").first).to_have_text("Bo")
    shows(page, "open in another tab")
    press(page, "Play here")
    shows(other, "open in another tab")
    assert list(web.phones) == ["Bo"] and not web.inbox


def test_the_game_does_not_answer_goes_when_it_does_and_a_browser_without_storage_still_joins(home, browser):
    refuse = "for (const name of ['localStorage', 'sessionStorage']) "
    refuse += "Object.defineProperty(window, name, { get() { throw new Error('refused') } })"
    with Served(home) as web:
        guest = browser.phone(web.join_url, allowed=False)
        guest.get_by_label("Your name").fill("Bo")
        seated = joined(browser, web.join_url, "Ann", script=refuse)
    press(seated, "Change seat")
    for page in (guest, seated):
        shows(page, NO_ANSWER)
    with Served(home) as web:
        for page in (guest, seated):
            expect(page.get_by_text(NO_ANSWER)).to_have_count(0)
        expect(guest.get_by_label("Your name")).to_have_value("Bo")
        assert list(web.phones) == ["Ann"]


def test_a_late_guest_is_told_why_not_and_can_ask_again_and_change_their_mind(web, browser):
    page = joined(browser, web.join_url, "Ed")
    web.show(replace(views.READING, no_room="Bleff is full."), {})
    shows(page, "Bleff is full.")
    web.show(views.READING, {})
    press(page, "Join after this turn")
    wait(page, lambda: web.inbox)
    web.show(replace(views.READING, joining=("Ed",), no_room="Bleff is full."), {})
    shows(page, "You join after this turn.")
    press(page, "Don't join")
    shows(page, "Bleff is full.")
    expect(page.get_by_label("Your name")).to_have_count(0)
    assert web.inbox == [Arrival("Ed"), Arrival("Ed", withdrawn=True)]


def test_a_guest_who_comes_as_a_game_ends_asks_to_join_the_rematch_but_a_player_who_left_does_not(web, browser):
    web.show(views.READING, {})
    bo = browser.phone(web.join_url, allowed=False)
    press(bo, "Bo")
    shows(bo, "On Start")
    without_bo = replace(views.READING, seats=views.READING.seats[:1])
    web.show(replace(without_bo, stage="over"), {})
    shows(bo, "You're in!")
    shows(ed := joined(browser, web.join_url, "Ed"), "You're in!")
    web.show(without_bo, {})
    shows(bo, "without you")
    wait(ed, lambda: web.inbox)
    assert web.inbox == [Arrival("Ed")]


@pytest.mark.real_time
def test_a_late_guest_alone_has_a_sound_check_while_another_phone_is_locked(tmp_path, browser, vosk_model):
    (deck := tmp_path / "one.csv").write_text("answer,definition\nbanana,A long yellow fruit\n")
    with running("play", "--players=Ann,Bo", "--seconds=600", f"--deck={deck}", *TABLE) as game:
        url = game.until("web")["join"]
        ann, bo = (joined(browser, url, name) for name in ("Ann", "Bo"))
        game.until("definition")
        lock(bo)
        cy = joined(browser, url, "Cy", allowed=True, script=MOUTH)
        shows(cy, "You join after this turn.")
        shows(cy, "Listening")
        ann.get_by_label("Your word").fill("banana")
        press(ann, "Blurt!")
        shows(cy, PHRASE)
        expect(ann.get_by_role("button", name="Change seat")).to_have_count(0)
        while game.until("definition")["players"] != [1, 2, 3]:
            pass
        assert [event["player"] for event in game.events if event["event"] == "sound_check"] == [3]


@pytest.mark.real_time
def test_after_a_killed_game_of_bleff_nobody_takes_a_sleeping_phones_seat_or_a_late_guests_place(browser):
    secret = "a brass hook for nets"
    with running("bleff", "--players=Ann,Bo", "--typed", "--seconds=600", *TABLE) as game:
        url = game.until("web")["join"]
        ann, bo = (joined(browser, url, name) for name in ("Ann", "Bo"))
        ann.get_by_label("Your definition").fill(secret)
        press(ann, "Send")
        game.until("ready")
        cy = joined(browser, url, "Cy")
        shows(cy, "You join after this turn.")
        address = lock(ann)
        game.process.kill()
    with running("resume", "--typed", *TABLE) as game:
        guest = browser.phone(game.until("web")["join"], allowed=False)
        give_name(guest, "Ann")
        shows(guest, "Ann is here already")
        expect(guest.locator(".free")).to_have_count(0)
        game.until("word")  # It does not wait for Ann.
        expect(bo.get_by_role("button", name="Change seat")).to_have_count(0)
        expect(cy.locator("main")).to_contain_text(re.compile("after this turn"))
        ann.goto(address)
        expect(ann.get_by_label("Your definition")).to_have_value(secret)


def test_in_a_sound_check_each_phone_shows_the_phrase_and_whose_turn_it_is(web, browser):
    ann, bo = (joined(browser, web.join_url, name) for name in ("Ann", "Bo"))
    check = replace(views.READING, stage="sound check", definition=PHRASE, seconds_left=None, die=None)
    web.show(views.with_seats(check, status=("", "asked")), {})
    expect(bo.locator("main")).to_contain_text(re.compile(f"Your turn.*{PHRASE}"))
    expect(ann.locator("main")).to_contain_text(re.compile(f"Keep quiet.*Bo.*{PHRASE}"))
    web.show(views.with_seats(replace(check, seconds_left=5), status=("", "asked")), {})
    expect(bo.locator("main")).to_contain_text(re.compile(f"Now! Shout it:{PHRASE}"))
