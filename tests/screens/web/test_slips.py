"""No slip of a finger on the big screen costs a game. The real host stands still while the page is looked at."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.rigs import views
from tests.rigs.browser import press, wait
from tests.rigs.command import ANSWERS, small_deck
from tests.rigs.simulation import simulated, simulated_card
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.inbox import Inbox
from voice_blurt.host.ports import Typed
from voice_blurt.screens.web import limits

OPTIONS = ("--seed=1", "--typed", "--quiet", "--events", "--web", "--bind=127.0.0.1", "--port=0")


@pytest.fixture(scope="module")
def reduced_motion():
    return "reduce"


class Screen:
    def __init__(self, game, page, posted):
        self.game, self.page, self._posted = game, page, posted

    @contextmanager
    def sending(self):
        """Waits for the page's next message, and gives the host a moment to obey it."""
        before = len(self._posted)
        yield
        wait(self.page, lambda: len(self._posted) > before, "a message from the page")
        self.game.wait(0.3)

    def press(self, name):
        with self.sending():
            press(self.page, name)

    def key(self, key):
        expect(self.page.locator("[data-steady][aria-disabled=true]")).to_have_count(0)
        with self.sending():
            self.page.keyboard.press(key)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def is_paused(self, paused=True):
        expect(self.page.get_by_text("Paused", exact=True)).to_have_count(int(paused))

    def type(self, seat, text):
        inbox, _ = self._posted[0]
        inbox.post(Typed(seat, text))

    def win(self, seat):
        answer = ANSWERS[self.game.until("definition")["text"]]
        self.type(seat, answer)
        self.game.until("ruling")
        self.game.wait(0.2)
        return answer


@pytest.fixture
def playing(browser, tmp_path, monkeypatch):
    posted, post = [], Inbox.post
    monkeypatch.setattr(Inbox, "post", lambda inbox, message: (post(inbox, message), posted.append((inbox, message))))
    monkeypatch.setattr(limits.Allowance, "left", float("inf"))
    monkeypatch.setattr(limits, "PATIENCE", 1000)

    @contextmanager
    def start(*options, game="play"):
        words = (game, *[f"--deck={small_deck(tmp_path)}"] * (game == "play"), *options, *OPTIONS)
        with simulated_card(default=1) as card, simulated(card, *words) as host:
            yield Screen(host, browser.television(host.until("web")["screen"]), posted)

    return start


def test_undo_redo_and_pause_by_mouse_and_by_key(playing):
    with playing("--players=Ann,Bo", "--junior") as screen:
        game, page = screen.game, screen.page
        first, second = screen.win(1), screen.win(2)
        expect(page.locator("#undoes")).to_have_text(f'Bo\'s win with "{second}"')
        with screen.sending():
            screen.button("Undo").dblclick()
        expect(page.locator("#undoes")).to_have_text(f'Ann\'s win with "{first}"')
        expect(screen.button("Undo")).to_be_focused()

        screen.key("Space")  # It does not press Undo, which has the focus.
        screen.is_paused()
        screen.key("Space")
        screen.is_paused(False)

        screen.key("Control+z")
        expect(screen.button("Undo")).to_be_disabled()
        expect(screen.button("Undo")).to_be_focused()
        screen.key("Control+y")
        expect(page.locator("#undoes")).to_contain_text("Ann")
        screen.press("Redo")
        expect(page.locator("#undoes")).to_contain_text("Bo")

        screen.press("Pause")
        expect(screen.button("Carry on")).to_be_focused()
        screen.key("Enter")
        expect(screen.button("Pause")).to_be_focused()
        game.until("resumed"), game.until("resumed")
        assert [(each["event"], each["what"][:2]) for each in game.events if "what" in each] == [
            *(("undo", "Bo"), ("undo", "An"), ("redo", "An"), ("redo", "Bo"))
        ]


def test_a_typed_game_is_answered_on_the_page(playing):
    with playing("--players=Ann,Bo") as screen:
        answer = ANSWERS[screen.game.until("definition")["text"]]
        expect(screen.page.locator(".seat kbd")).to_have_text(["1", "2"])
        with screen.sending():
            screen.page.keyboard.type(f"2 {answer}\n")
        assert screen.game.until("ruling")["winners"] == [2]
        screen.key("Space")
        screen.is_paused()


def test_b23_b24_the_big_screen_gives_a_hint_by_key_and_by_button_and_passes(playing):
    with playing("--players=Ann,Bo", "--take-turns") as screen:
        screen.game.until("definition")
        for ask in (lambda: screen.key("?"), lambda: screen.press("Hint")):
            ask()
            hint = screen.game.until("hint")["text"]
            screen.game.wait(0.2)
            expect(screen.page.locator(".hint")).to_have_text(hint)
        screen.press("Pass")
        assert screen.game.until("ruling", within=1)["winners"] == []


def test_b25_a_level_is_chosen_in_the_players_panel_and_kept_for_the_next_game(playing):
    with playing("--players=Ann,Bo", "--take-turns", "--levels=Ann=junior") as screen:
        page = screen.page
        screen.game.until("definition")
        screen.press("Players")
        expect(page.get_by_label("Level: Ann")).to_have_value("junior")
        for name, level in (("Bo", "junior"), ("Ann", "")):
            with screen.sending():
                page.get_by_label(f"Level: {name}").select_option(level)
        screen.press("Close")
        screen.press("End game")
        with screen.sending():
            page.locator("dialog").get_by_role("button", name="End game").click()
        expect(page.get_by_text("Take turns · Levels: Bo junior ·")).to_be_visible()
        assert not any("does nothing" in each.get("message", "") for each in screen.game.events)


def test_bleff_is_typed_in_secret_and_its_votes_and_rounds_are_undone_and_redone_singly(playing):
    with playing("--players=Ann,Bo,Cy", game="bleff") as screen:
        game, page = screen.game, screen.page
        line, undoes = page.locator("#typed input"), page.locator("#undoes")
        game.until("word")
        for seat in (1, 2, 3):
            line.press_sequentially(f"{seat} a kind of hat, size {seat}")
            expect(line).to_have_css("-webkit-text-security", "disc")
            screen.key("Enter")
        game.until("vote")
        expect(screen.button("Undo")).to_be_disabled()  # There is no vote yet.
        for _ in range(2):
            screen.press("Pass")
            game.until("vote")
        expect(undoes).to_contain_text("Bo")
        with screen.sending():
            screen.button("Undo").dblclick()
        expect(undoes).to_contain_text("Ann")
        screen.key("Control+y")
        expect(undoes).to_contain_text("Bo")

        game.until("vote")
        screen.press("Pass")
        game.until("word")
        expect(undoes).to_contain_text("and the word")
        the_round = undoes.inner_text()
        screen.key("Control+z")
        expect(undoes).to_be_empty()
        screen.press("Redo")
        expect(undoes).to_have_text(the_round)
        game.until("redo")
        assert len(game.told("undo")) == len(game.told("redo")) == 2


def test_the_big_screen_speaks_for_no_seat_in_a_spoken_game(web, browser):
    web.show(views.READING, {})
    page = browser.television("about:blank")
    page.add_init_script("WebSocket = class extends WebSocket { constructor(url) { window.line = super(url) } }")
    page.goto(web.screen_url)
    page.get_by_role("button", name="Scores").wait_for()
    page.evaluate("line.send(JSON.stringify({ type: '2 collar' }))")
    press(page, "Scores")
    wait(page, lambda: web.inbox)
    assert web.inbox == [Typed(ANYBODY, "scores")]


def test_the_dialogs_stop_the_clock_and_open_on_the_harmless_choice_every_time(playing):
    with playing("--players=Ann,Bo,Cy") as screen:
        game, page = screen.game, screen.page
        name = page.get_by_label("Name")
        game.until("definition")
        play_on = screen.button("Play on")
        dialogs = [("Quit", play_on, "Enter"), ("End game", play_on, "Enter"), ("Players", name, "Escape")]
        for opener, harmless, key in dialogs * 2:
            screen.press(opener)
            screen.is_paused()
            expect(harmless).to_be_focused()
            screen.key(key)
            screen.is_paused(False)
            expect(screen.button(opener)).to_be_focused()

        screen.key("Enter")
        page.keyboard.type("Rachel Red")
        screen.key("Enter")
        expect(page.locator("dialog li").last).to_contain_text("Rachel Redjoining")
        page.keyboard.type("Ed")
        for _ in range(2):
            page.keyboard.press("Enter")
        expect(page.get_by_text("Which team does Ed join?")).to_be_visible()
        for _ in ("Join", "Ann", "Bo"):
            page.keyboard.press("Tab")
        screen.key("Enter")

        screen.press("Cy leaves")
        screen.press("Cy stays")
        expect(name).to_be_focused()
        name.fill("ann")
        page.keyboard.press("Enter")
        with screen.sending():
            page.locator(".teams button").first.click()
        expect(page.locator("dialog")).to_contain_text("Two players have the same name: Ann and ann.")

        screen.type(ANYBODY, "carry on")
        game.wait(0.3)
        expect(page.locator("dialog")).to_be_hidden()
        game.wait_until(lambda: "Welcome, Ed. You are yellow." in game.output)
        assert "Welcome, Rachel Red. You are green." in game.output and "Goodbye" not in game.output


def test_a_notice_ends_with_its_game(playing):
    with playing("--players=Ann,Bo") as screen:
        screen.game.until("definition")
        screen.type(ANYBODY, "join Ed")
        screen.game.wait(0.3)
        expect(screen.page.locator("#notice")).to_contain_text("Ed joins")
        screen.press("End game")
        with screen.sending():
            screen.page.get_by_role("dialog").get_by_role("button", name="End game").click()
        expect(screen.page.get_by_label("Name", exact=True)).to_be_focused()
        expect(screen.page.locator("#notice")).to_be_empty()


def test_bids_stay_on_offer_after_one_by_button(playing):
    with playing("--players=Ann,Bo,Cy", "--blurt-that-word") as screen:
        game, answers = screen.game, screen.page.locator("#options")
        while game.until("bidding", "definition")["event"] != "bidding":
            screen.type(1, "um")
        game.wait(0.2)
        for words, bidder in ((5, "Bo"), (3, "Cy")):
            screen.press(str(words))
            expect(answers).to_be_focused()
            with screen.sending():
                answers.get_by_role("button", name=bidder).click()
            assert game.until("bid")["words"] == words
            expect(answers.locator("button:enabled")).to_have_text([*map(str, range(1, words)), "Pass"])
        definition = game.until("definition")
        assert (definition["players"], definition["words"]) == ([3], 3)
        expect(screen.button("Pause")).to_be_focused()


def test_rematch_stays_after_the_spoken_question_has_lapsed(playing):
    with playing("--players=Ann,Bo", "--head-start=Ann=39") as screen:
        screen.win(1)
        screen.game.until("question")
        expect(screen.button("Rematch")).to_be_visible()
        screen.game.wait(30)
        expect(screen.button("Yes")).to_have_count(0)
        screen.button("Rematch").focus()
        screen.key("Enter")
        screen.game.until("definition")
        expect(screen.button("Pause")).to_be_focused()


def test_a_held_enter_takes_back_one_thing(web, browser):
    web.show(views.READING, {})
    page = browser.television(web.screen_url)
    undo = page.get_by_role("button", name="Undo")
    undo.focus()
    for _ in range(2):
        page.keyboard.down("Enter")
        expect(undo).to_be_enabled()
    page.keyboard.up("Enter")
    press(page, "Scores")
    wait(page, lambda: Typed(ANYBODY, "scores") in web.inbox)
    assert [message.text for message in web.inbox] == ["undo", "scores"]


def test_hammering_never_drops_the_line_to_the_game(web, browser):
    web.show(views.READING, {})
    page = browser.television("about:blank")
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(web.screen_url)
    page.get_by_role("button", name="Pause").click(click_count=20)
    for _ in range(40):
        page.keyboard.press("Space")

    def the_next_one_is_heard():
        press(page, "Scores")
        return Typed(ANYBODY, "scores") in web.inbox

    wait(page, the_next_one_is_heard)
    assert len(sockets) == 1 and not sockets[0].is_closed()


def test_the_focus_goes_from_start_to_pause_and_never_to_carry_on_without_the_others(web, browser):
    page = browser.television(web.screen_url)
    for view, home in ((views.READING, "Pause"), (replace(views.READING, stage="seating"), "Players")):
        web.show(views.View(), {})
        page.get_by_label("Name").first.focus()
        web.show(view, {})
        expect(page.get_by_role("button", name=home, exact=True)).to_be_focused()


def test_seldom_used_controls_are_behind_more(web, browser):
    web.show(views.READING, {})
    page = browser.television(web.screen_url)
    press(page, "More")
    press(page, "Save that")
    wait(page, lambda: Typed(ANYBODY, "save that") in web.inbox)
    web.show(replace(views.READING, caption="Saved."), {})
    expect(page.locator("#undoes")).to_have_text(views.READING.undo)
    expect(page.get_by_role("button", name="Pause")).to_be_focused()


def test_a_double_click_on_the_set_up_page_counts_once(web, browser):
    web.show(views.View(), {})
    page = browser.television(web.screen_url)
    name, names = page.get_by_label("Name", exact=True), page.locator(".players .who")
    expect(name).to_be_focused()
    page.keyboard.type("Ann\nBo\nCy\nChristopher Alexander Smith\nChristopher Alexander Jones\nFlo\nGus\nHal\nIvy")
    expect(names).to_have_count(8)
    assert len({*names.all_inner_texts()}) == 8
    assert names.evaluate_all("(all) => all.every((name) => name.scrollWidth <= name.clientWidth)")
    page.reload()
    expect(name).to_have_value("Ivy")

    page.get_by_role("button", name="Remove Ann").click()
    expect(names.first).to_have_text("Bo")  # whose button is now under the pointer
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(page, "Make teams for us")
    expect(page.locator(".pawnless")).to_have_count(0)
    expect(names).to_have_count(7)
    expect(name).to_be_focused()
