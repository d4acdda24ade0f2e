"""The real command, with phones. The voices are synthetic: this proves the plumbing, not the accuracy."""

import asyncio
import json
import re
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from tests.rigs.browser import chromium, press, wait
from tests.rigs.needs import IN_REAL_TIME
from tests.rigs.phone import asynchronous, clients, until
from tests.rigs.room import speech
from voice_blurt.hearing.block import RATE

pytestmark = IN_REAL_TIME

CARDS = {"elephant": "A huge grey animal with a trunk", "banana": "A long yellow fruit that you peel"}
BLURT = "answer,definition\n" + "".join(f"{answer},{text}\n" for answer, text in CARDS.items())
TRUTH = "the stiff tip of a shoelace"
BLEFF = f"word,meaning\naglet,{TRUTH}\n"


class Evening:
    def __init__(self, process, errors):
        self._process, self._errors, self._events = process, errors, []
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self._process.stdout:
            self._events.append(json.loads(line))

    @property
    def events(self):
        assert self._process.poll() is None, self._errors.read_text()
        return self._events

    def all(self, name):
        return [event for event in self.events if event["event"] == name]


@pytest.fixture
def evening(tmp_path):
    @contextmanager
    def start(command, deck, *options):
        (tmp_path / "deck.csv").write_text(deck)
        words = [command, "--players=Ann,Bo", f"--deck={tmp_path / 'deck.csv'}", "--seed=1", "--quiet", "--rate=450"]
        words += ["--events", "--phones", "--bind=127.0.0.1", "--port=0", "--no-sound-check", *options]
        errors = tmp_path / "errors"
        with errors.open("w") as file:
            streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": file}
            process = subprocess.Popen([sys.executable, "-m", "voice_blurt", *words], **streams)
        try:
            yield Evening(process, errors)
        finally:
            process.terminate()
            process.wait()
        assert "Traceback" not in errors.read_text()

    return start


def recording(path, text, voice):
    sound = np.pad(0.4 * speech(text, voice), (2 * RATE, RATE))
    soundfile.write(path, sound + np.random.default_rng(len(text)).normal(0, 0.001, len(sound)), RATE)
    return str(path)


def sit_down(browser, game, sounds):
    """The big screen and the two phones, each phone in a Chromium of its own."""
    television = browser.television("about:blank", reduced_motion="reduce")
    wait(television, lambda: game.events)
    television.goto(game.events[0]["screen"])
    expect(television.get_by_text("Expect a warning")).to_be_visible()
    phones = [browser.phone(game.events[0]["join"], hears=sound, reduced_motion="reduce") for sound in sounds]
    for phone, name in zip(phones, ("Ann", "Bo"), strict=True):
        assert not game.all("board"), "the game began before everyone was seated"
        press(phone, name)
        expect(phone.get_by_text("Listening")).to_be_visible()
    return television, *phones


def test_two_browsers_race_at_blurt(evening, tmp_path, vosk_model):
    """Ann keeps shouting one card's answer and Bo the other's, so each is wrong while the other wins."""
    sounds = [recording(tmp_path / f"{word}.wav", word, "en-us+f2") for word in CARDS]
    with evening("play", BLURT) as game, chromium() as browser:
        television, *_ = sit_down(browser, game, sounds)

        def wins():
            return {(ruling["answer"], *ruling["winners"]) for ruling in game.all("ruling") if ruling["winners"]}

        wait(television, lambda: len(wins()) > 1)
        assert wins() == {("elephant", 1), ("banana", 2)}
        for colour in ("red", "yellow"):
            expect(television.locator(f".piece[data-key={colour}]")).not_to_have_attribute("data-square", "0")
        press(television, "Pause")
        expect(television.get_by_text("Paused", exact=True)).to_be_visible()
        assert not browser.faults


def dictate(phone, box):
    """A refresh plays the phone's recording again. Like a player, it has another go if nothing was taken down."""
    expect(box).to_be_visible()
    for _ in range(6):
        phone.reload()
        with suppress(AssertionError):
            return expect(box).not_to_have_value("", timeout=13_000)
    return expect(box).not_to_have_value("")


def test_two_browsers_play_a_round_of_bleff(evening, tmp_path, vosk_model):
    said = {"ann": "it means a little boat on the river", "bo": "it means a little house in the country"}
    sounds = [recording(tmp_path / f"{name}.wav", text, "en-us") + "%noloop" for name, text in said.items()]
    with evening("bleff", BLEFF, "--seconds=300") as game, chromium() as browser:
        television, ann, bo = sit_down(browser, game, sounds)
        boxes = [phone.get_by_label("Your definition") for phone in (ann, bo)]
        for phone, box in zip((ann, bo), boxes, strict=True):
            dictate(phone, box)
        dictated = boxes[1].input_value()
        boxes[0].fill("a brass hook for nets")
        press(ann, "Send")
        press(bo, "Ready")

        ann.get_by_role("button", name=TRUTH).click()
        bo.get_by_role("button", name="brass hook").click()
        expect(television.locator(".choice.true")).to_contain_text(re.compile(f"{TRUTH}.*Ann"))
        expect(television.locator(".bluff", has_text="brass hook")).to_contain_text(re.compile("By.*Ann.*Votes.*Bo"))
        wait(television, lambda: len(game.all("board")) > 1)
        assert {dictated, TRUTH, "a brass hook for nets"} < {*game.all("choices")[0]["definitions"]}
        assert game.all("board")[1]["squares"] == [3, 0]
        assert not browser.faults


class Wire:
    """Every byte of every message that one client is sent."""

    def __init__(self, client):
        self.client, self.frames = client, []
        self._task = asyncio.create_task(self._tap())

    async def _tap(self):
        async for message in await self.client.socket():
            self.frames.append(message.data)

    def has(self, text):
        return any(text in frame.lower() for frame in self.frames)

    @property
    def private(self):
        return json.loads(self.frames[-1])["private"] if self.frames else {"draft": None, "options": []}


async def tapped(client, game):
    await until(lambda: game.events)
    wires = [Wire(client(game.events[0]["screen"]))]
    await until(lambda: wires[0].has('"seating"'))
    for name in ("Ann", "Bo"):
        phone = client(game.events[0]["join"])
        assert await phone.join(name) == 200
        wires.append(Wire(phone))
    return wires


@asynchronous
async def test_no_client_is_sent_an_answer_before_the_ruling(evening):
    with evening("play", BLURT, "--typed") as game:
        async with clients() as client:
            screen, ann, bo = wires = await tapped(client, game)
            await until(lambda: game.all("definition"))
            text = game.all("definition")[0]["text"]
            answer, other = sorted(CARDS, key=lambda card: CARDS[card] != text)
            await until(lambda: screen.has(text.lower()))
            assert await ann.client.say("pineapple") == 200
            assert not any(wire.has(secret) for wire in wires for secret in (*CARDS, CARDS[other].lower()))
            assert await bo.client.say(answer) == 200
            await until(lambda: all(wire.has(answer) for wire in wires))
            assert game.all("ruling")[0]["winners"] == [2]


@asynchronous
async def test_no_client_is_sent_the_truth_or_an_author_before_the_reveal(evening):
    bluffs = ("a brass hook for nets", "a young goose in winter")
    with evening("bleff", BLEFF, "--typed") as game:
        async with clients() as client:
            screen, ann, bo = wires = await tapped(client, game)
            await until(lambda: ann.private["draft"] is not None)
            assert await ann.client.say(bluffs[0]) == 200
            await until(lambda: ann.has(bluffs[0]) and screen.has("got it, ann"))
            assert not any(wire.has(TRUTH) for wire in wires)
            assert not any(wire.has(bluffs[0]) for wire in (screen, bo))

            assert await bo.client.say(bluffs[1]) == 200
            await until(lambda: "1" in ann.private["options"])
            assert await ann.client.say("1") == 200
            await until(lambda: "1" in bo.private["options"])
            choices = game.all("choices")[0]["definitions"]
            for wire, own in zip(wires, (None, *bluffs), strict=True):
                for frame in wire.frames:
                    # A message has all of the definitions or none of them, and nothing to tell them apart.
                    counts = {frame.lower().count(text) for text in choices if text != own}
                    assert len(counts) == 1, frame
                    sent = json.loads(frame)
                    for choice in sent.get("view", sent)["choices"]:
                        assert choice == {"text": choice["text"], "voters": [], "authors": [], "true": False}

            assert await bo.client.say("1") == 200
            await until(lambda: all(wire.has('"true":true') and wire.has('"authors":["') for wire in wires))
