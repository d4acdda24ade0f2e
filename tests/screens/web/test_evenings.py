"""The real command, with pages. The voices are synthetic: this proves the plumbing, not the accuracy."""

import asyncio
import json
import re
from contextlib import AsyncExitStack, contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.rigs.browser import MOUTH, chromium, press, say, wait
from tests.rigs.command import ANSWERS, running, small_deck
from tests.rigs.phone import clients, packet
from tests.rigs.players import Players
from tests.rigs.room import VOICES, speech
from tests.rigs.simulation import simulated, simulated_card
from voice_blurt.hearing.block import RATE
from voice_blurt.host.inbox import Inbox
from voice_blurt.host.ports import Typed
from voice_blurt.screens.web import Web, limits

OPTIONS = ("--players=Ann,Bo", "--seed=1", "--quiet", "--no-sound-check", "--phones", "--bind=127.0.0.1", "--port=0")
TRUTH = "the stiff tip of a shoelace"
BLUFFS = ("a brass hook for nets", "a young goose in winter")


@pytest.fixture
def evening(tmp_path, monkeypatch):
    """Starts a game on the room's clock. The server's limits go by the machine's, so they are lifted."""
    monkeypatch.setattr(limits.Allowance, "left", float("inf"))
    monkeypatch.setattr(limits, "PATIENCE", 1000)
    (tmp_path / "words.csv").write_text(f"word,meaning\naglet,{TRUTH}\n")

    @contextmanager
    def start(command, *options):
        deck = tmp_path / "words.csv" if command == "bleff" else small_deck(tmp_path)
        words = (command, f"--deck={deck}", "--events", *OPTIONS, *options)
        with simulated_card(default=1) as card, simulated(card, *words) as game:
            yield game
        assert not game.told("problem")

    return start


def sit_down(browser, web, **how):
    """The big screen and the two phones."""
    television = browser.television(web["screen"], reduced_motion="reduce")
    expect(television.get_by_text("Expect a warning")).to_be_visible()
    phones = [browser.phone(web["join"], reduced_motion="reduce", **how) for _ in range(2)]
    for phone, name in zip(phones, ("Ann", "Bo"), strict=True):
        press(phone, name)
        expect(phone.get_by_role("heading")).to_have_text(name)
    return television, *phones


@pytest.mark.real_time
def test_two_browsers_hear_their_players_blurt(tmp_path, vosk_model):
    words = ("play", "--junior", "--seconds=600", "--deck", small_deck(tmp_path), *OPTIONS)
    with running(*words) as game, chromium() as browser:
        television, *phones = sit_down(browser, game.until("web"), script=MOUTH)
        for phone in phones:
            expect(phone.get_by_text("Listening")).to_be_visible()

        def speak(seat, words, after):
            say(phones[seat - 1], 0.4 * speech(words, VOICES[seat - 1]), after)

        for seat, colour in ((2, "yellow"), (1, "red")):
            Players(game, speak, times=20).win_one(seat)
            square = game.until("board")["squares"][seat - 1]
            assert square > 0
            expect(television.locator(f".piece[data-key={colour}]")).to_have_attribute("data-square", str(square))
        press(television, "Pause")
        expect(television.get_by_text("Paused", exact=True)).to_be_visible()
        assert not browser.faults and "Traceback" not in game.errors


def test_two_browsers_play_a_round_of_bleff(evening):
    @contextmanager
    def sending(phone):
        """The game stands still until it has what the phone sends."""
        with phone.expect_response(re.compile("/say")) as sent:
            yield
        assert sent.value.ok

    with evening("bleff", "--typed") as game, chromium() as browser:
        television, ann, bo = sit_down(browser, game.until("web"))
        game.until("word")
        game.wait(1)
        for phone, bluff in zip((ann, bo), BLUFFS, strict=True):
            phone.get_by_label("Your definition").fill(bluff)
            with sending(phone):
                press(phone, "Send")
        assert {TRUTH, *BLUFFS} < {*game.until("choices")["definitions"]}
        for phone, believed in ((ann, TRUTH), (bo, BLUFFS[0])):
            game.until("vote")
            game.wait(1)
            with sending(phone):
                phone.get_by_role("button", name=believed).click()
        assert game.until("board")["squares"] == [3, 0]
        expect(television.locator(".choice.true")).to_contain_text(re.compile(f"{TRUTH}.*Ann"))
        expect(television.locator(".bluff", has_text=BLUFFS[0])).to_contain_text(re.compile("By.*Ann.*Votes.*Bo"))
        assert not browser.faults


class Guest:
    """The big screen or a phone, without a browser. It keeps what it is sent of every view that the host shows."""

    def __init__(self, client, run):
        self._client, self._run = client, run
        self.frames = []

    def join(self, name):
        assert self._run(self._client.join(name)) == 200

    def say(self, text):
        assert self._run(self._client.say(text)) == 200

    def send_sound(self, samples, number):
        assert self._run(self._client.post("/sound", packet(samples, number, RATE)))[0] == 200

    def look(self):
        async def first_frame():
            async with await self._client.socket() as socket:
                return await socket.receive_str()

        self.frames.append(self._run(first_frame()))

    def has(self, text):
        return any(text in frame.lower() for frame in self.frames)

    @property
    def private(self):
        return json.loads(self.frames[-1])["private"]


@contextmanager
def guests(game, watching=True):
    """The big screen, Ann and Bo. A real one skips views that pass quickly, but the game waits for these to look."""
    web, stack, show = game.until("web"), AsyncExitStack(), Web.show
    with asyncio.Runner() as runner, pytest.MonkeyPatch.context() as patch:
        run = runner.get_loop().run_until_complete  # for the game's thread too, as only one of the two runs at a time
        client = run(stack.enter_async_context(clients()))
        _, ann, bo = everyone = [Guest(client(web[address]), run) for address in ("screen", "join", "join")]
        ann.join("Ann")
        game.wait(1)
        assert not game.until("board", within=1), "the game began before everyone was seated"
        bo.join("Bo")
        if watching:
            patch.setattr(Web, "show", lambda *shown: (show(*shown), *(guest.look() for guest in everyone)))
        try:
            yield everyone
        finally:
            run(stack.aclose())


def test_a_definition_dictated_to_a_phone_is_shown_there_and_confirmed(evening, vosk_model):
    with evening("bleff") as game, guests(game, watching=False) as (_, ann, bo):
        game.until("word")
        sound = np.pad(0.4 * speech("it means a small yellow bird", VOICES[0]), (2 * RATE, 4 * RATE))
        sound += np.random.default_rng(0).normal(0, 0.001, len(sound))
        for number in range(0, len(sound), RATE // 10):
            game.wait(0.1)
            ann.send_sound(sound[number : number + RATE // 10], number)
        ann.look()
        assert "bird" in (dictated := ann.private["draft"])
        bo.say(BLUFFS[1])
        assert game.until("ready")["player"] == 2
        ann.say("ready")
        assert {dictated, BLUFFS[1], TRUTH} < {*game.until("choices")["definitions"]}


def test_no_client_is_sent_an_answer_before_the_ruling(evening):
    with evening("play", "--typed") as game, guests(game) as everyone:
        screen, ann, bo = everyone
        text = game.until("definition")["text"]
        game.wait_until(lambda: screen.has(text.lower()))
        ann.say("pineapple")
        game.wait(1)
        secrets = [*ANSWERS.values(), *(other.lower() for other in ANSWERS if other != text)]
        assert not [secret for secret in secrets for guest in everyone if guest.has(secret)]

        bo.say(ANSWERS[text])
        assert game.until("ruling")["winners"] == [2]
        game.wait_until(lambda: all(guest.has(ANSWERS[text]) for guest in everyone))


def test_no_client_is_sent_the_truth_or_an_author_before_the_reveal(evening):
    with evening("bleff", "--typed") as game, guests(game) as everyone:
        screen, ann, bo = everyone
        game.wait_until(lambda: ann.frames and ann.private["draft"] is not None)
        ann.say(BLUFFS[0])
        game.wait_until(lambda: ann.has(BLUFFS[0]) and screen.has("got it, ann"))
        assert not any(guest.has(TRUTH) for guest in everyone)
        assert not any(guest.has(BLUFFS[0]) for guest in (screen, bo))

        bo.say(BLUFFS[1])
        choices = game.until("choices")["definitions"]
        game.wait_until(lambda: "1" in ann.private["options"])
        ann.say("1")
        game.wait_until(lambda: "1" in bo.private["options"])
        for guest, own in zip(everyone, (None, *BLUFFS), strict=True):
            assert all(map(guest.has, choices))
            for frame in guest.frames:
                # A message has all of the definitions or none of them, and nothing to tell them apart.
                counts = {frame.lower().count(text) for text in choices if text != own}
                assert len(counts) == 1, frame
                sent = json.loads(frame)
                for choice in sent.get("view", sent)["choices"]:
                    assert choice == {
                        "text": choice["text"],
                        "voters": [],
                        "authors": [],
                        "true": False,
                        "unread": False,
                    }

        bo.say("1")
        game.wait_until(lambda: all(guest.has('"true":true') and guest.has('"authors":["') for guest in everyone))


def test_a_key_on_the_big_screen_claims_the_word_at_one_microphone(tmp_path, monkeypatch, vosk_model):
    posted, post = [], Inbox.post
    monkeypatch.setattr(Inbox, "post", lambda inbox, message: (post(inbox, message), posted.append(message)))
    options = [option for option in OPTIONS if option != "--phones"]
    words = ("play", f"--deck={small_deck(tmp_path)}", "--events", "--web", *options)
    with simulated_card(default=1) as card, simulated(card, *words) as game, chromium() as browser:
        television = browser.television(game.until("web")["screen"], reduced_motion="reduce")
        card.say(1, ANSWERS[game.until("definition")["text"]], 1)
        game.until("claim")
        game.wait(0.2)
        expect(television.get_by_role("button", name="Yellow")).to_be_visible()
        television.keyboard.press("/")
        wait(television, lambda: any(isinstance(message, Typed) for message in posted))
        assert game.until("ruling")["winners"] == [2]
