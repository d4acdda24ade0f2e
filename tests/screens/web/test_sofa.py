"""The big screen can be read from a sofa: what Chromium really draws at 720p is measured."""

from dataclasses import replace
from itertools import count
from typing import get_args

import pytest
from playwright.sync_api import expect

from tests.rigs import crowds, views
from tests.rigs.browser import chromium, wait
from tests.rigs.web import Served
from voice_blurt.host.views import Stage

EVERY = {**views.EVERY, **{f"crowded {name}": view for name, view in crowds.EVERY.items()}}
SHOWN = count(1)
# Says which view the page was last sent. It has drawn it by the time that a test can ask.
SPY = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => (window.drawn = JSON.parse(data).view.stage_number));
    }
}"""
# Every word that players read, but for the set-up's forms, which test_setup.py measures.
WORDS = """() => {
    const words = [], texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const node = text.parentElement;
        if (node.closest(".setup") || !node.checkVisibility({ visibilityProperty: true })) continue;
        const size = parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
        for (const { 0: word, index } of text.data.matchAll(/[^\\s/-]+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map((box) => box.top)).size;
            const { left, right, top, bottom } = range.getBoundingClientRect(), middle = (top + bottom) / 2;
            const box = { left, right, top: middle - size / 3, bottom: middle + size / 3 };
            const holds = (frame) => left >= frame.left - 1 && right <= frame.right + 1
                && box.top >= frame.top && box.bottom <= frame.bottom;
            let seen = true;
            for (let above = node; above; above = above.parentElement)
                if (getComputedStyle(above).overflowX !== "visible") seen &&= holds(above.getBoundingClientRect());
            const mayOverflow = node.closest("#caption, #notice, #undoes");
            if (seen || !mayOverflow) words.push({ word, size, lines, seen, ...box });
        }
    }
    return words;
}"""
BOXES = "(nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("home")) as web:
        yield web


@pytest.fixture(scope="module")
def television(browser, served):
    page = browser.television(served.screen_url, reduced_motion="reduce")
    page.add_init_script(SPY)
    page.reload()
    return page


@pytest.fixture
def show(browser, served, television):
    def show(view):
        number = next(SHOWN)
        served.show(replace(view, stage_number=number), {})
        wait(television, lambda: television.evaluate("window.drawn") == number)
        return television

    yield show
    assert not browser.faults


def overlap(one, other):
    wide = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return wide > 2 and min(one["bottom"], other["bottom"]) > max(one["top"], other["top"])


def faults(page):
    words = page.evaluate(WORDS)
    assert words
    return {
        "small": [(it["word"], it["size"]) for it in words if round(it["size"], 1) < 20],
        "broken": [it["word"] for it in words if it["lines"] > 1],
        "cut off": [it["word"] for it in words if not it["seen"]],
        "on top of each other": [
            (a["word"], b["word"]) for n, a in enumerate(words) for b in words[:n] if overlap(a, b)
        ],
    }


def test_every_stage_is_measured():
    assert {view.stage for view in EVERY.values()} == {*get_args(Stage)}


@pytest.mark.parametrize("name", EVERY)
def test_every_word_is_20_px_or_more_whole_and_in_sight(show, name):
    assert {fault: words for fault, words in faults(show(EVERY[name])).items() if words} == {}


@pytest.mark.parametrize("name", ["four", "five", "photo finish of six", "eight", "twelve"])
def test_shortened_names_stay_distinct(show, name):
    view = crowds.EVERY[name]
    page = show(view)
    shown = page.locator(".seat .name").all_inner_texts()
    assert len({*shown}) == len(view.seats)
    assert all(short[:2] == seat.name[:2] for short, seat in zip(shown, view.seats, strict=True))
    assert len({*page.locator(".runner").all_inner_texts()}) == (len(view.finish.lanes) if view.finish else 0)


def test_a_name_is_shortened_no_more_than_it_must_be(show):
    names = ("Ann", "Rachel Wellesley-Greenhalgh", "Rachel Baumgartner-Lindqvist", "Bartholomew Jay Simpson")
    page = show(views.table("bleff", ("",) * 15, (0,) * 6, (*names, "Di", "Ed")))
    expect(page.locator(".seat .name")).to_have_text(["Ann", "Rachel W.", "Rachel B.", "Bartholomew", "Di", "Ed"])


def test_a_long_caption_turns_its_pages_as_it_is_said(show):
    words = [f"word{number:03}" for number in range(120)]
    for at in (0, 30, 61, 119):
        page = show(replace(views.READING, caption=" ".join(words), caption_said=(at + 0.5) / len(words)))
        in_sight = [it["word"] for it in page.evaluate(WORDS) if it["word"] in words]
        assert words[at] in in_sight and len(in_sight) < len(words) / 2


def test_a_long_notice_turns_its_pages_below_the_seats(browser, web):
    words = [f"word{number:03}" for number in range(45)]
    page = browser.television("about:blank", reduced_motion="reduce")
    page.clock.install()
    web.show(replace(crowds.TWELVE, notice=" ".join(words)), {})
    page.goto(web.screen_url)
    pages = int(page.locator("#notice[data-page]").get_attribute("data-page").split("/")[1])
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    read = set()
    for _ in range(pages):
        read |= {it["word"] for it in page.evaluate(WORDS)}
        page.clock.run_for(7000)
    assert pages > 1 and read >= {*words}
    assert not overlap(*page.locator("#notice, #seats").evaluate_all(BOXES))
    page.context.close()


@pytest.mark.parametrize(("word", "commands"), [('"sofa"', ()), ('"friction"', ("hint", "pass"))])
def test_undo_has_room_to_say_what_it_takes_back(show, word, commands):
    view = replace(crowds.FOUR, commands=(*crowds.FOUR.commands, *commands))
    page = show(replace(view, undo=f"{view.seats[0].name}'s win with {word}"))
    assert word in [it["word"] for it in page.evaluate(WORDS)]


@pytest.mark.parametrize("view", [crowds.SIX, views.DEFINE], ids=["Blurt", "Bleff"])
def test_a_pause_hides_no_pawn_on_any_square(show, view):
    page = show(replace(view, paused=True, commands=("carry on", "quit")))
    (sign,) = page.locator("#pause").evaluate_all(BOXES)
    (board,) = page.locator(".rail").evaluate_all(BOXES)
    pawns = page.locator(".piece").evaluate_all(BOXES)
    assert sign["width"] and len(pawns) == 6 and not any(overlap(sign, box) for box in (board, *pawns))
    dimmed = "(node) => { for (; node; node = node.parentElement) if (getComputedStyle(node).opacity < 1) return 1 }"
    assert not page.locator(".piece").first.evaluate(dimmed)


@pytest.mark.parametrize("name", ["lobby", "junior", "over", "reveal"])
def test_every_pawn_has_its_eyes_in_its_head(browser, home, name):
    with Served(home, add_feed=None) as web:  # Without phones, the lobby has pawns in place of the QR code.
        web.show(views.EVERY[name], {})
        page = browser.television(web.screen_url, reduced_motion="reduce")
        page.locator(".figure").first.wait_for(state="attached")
        heads, eyes = (page.locator(f".figure .{part}").evaluate_all(BOXES) for part in ("body", "eyes"))
        page.context.close()
    for head, pair in zip(heads, eyes, strict=True):
        for start, size in (("x", "width"), ("y", "height")):
            assert abs(pair[start] + pair[size] / 2 - head[start] - head[size] / 2) <= head[size] / 8


def test_a_tie_has_no_first(show):
    results = show(crowds.finish(crowds.FOUR, 3, winners=2)).locator(".result b")
    expect(results).to_have_text(["tie", "tie", "+60 ms"])
    show(crowds.finish(crowds.FOUR, 3))
    expect(results).to_have_text(["first", "+30 ms", "+60 ms"])


def test_a_seat_shows_its_score_past_the_last_square(show):
    page = show(views.table("bleff", ("",) * 15, (18, 15), ("Ann", "Bo")))
    expect(page.locator(".seat .score")).to_have_text(["18", "15"])
    assert [piece.get_attribute("data-square") for piece in page.locator(".piece").all()] == ["15", "15"]


@pytest.mark.parametrize("lacks", ["JavaScript", "the syntax", "the CSS"])
def test_a_browser_that_is_too_old_gets_a_plain_notice(web, lacks, television):
    context = television.context.browser.new_context(java_script_enabled=lacks != "JavaScript")
    if lacks == "the syntax":
        context.route("**/board.js", lambda route: route.fulfill(body="class { # }", content_type="text/javascript"))
    if lacks == "the CSS":
        context.add_init_script("CSS.supports = () => false")
    page = context.new_page()
    assert "script-src 'self'" in page.goto(web.screen_url).headers["content-security-policy"]
    expect(page.get_by_role("heading", name="This browser cannot show the game")).to_be_visible()
    assert page.locator("#too-old").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    context.close()


@pytest.mark.parametrize("script", ["", "delete Array.prototype.at"], ids=["no JavaScript", "too old"])
def test_so_does_a_phone(web, browser, script):
    page = browser.phone(web.join_url, script=script, java_script_enabled=bool(script))
    expect(page.get_by_role("heading", name="This browser cannot join the game")).to_be_visible()
    page.context.close()


def test_a_browser_that_is_new_enough_gets_no_notice(show):
    expect(show(views.READING).locator("#too-old")).to_have_count(0)
