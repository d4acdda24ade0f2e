"""Real Chromium, as a television or as phones."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rigs.needs import program
from voice_blurt.hearing.block import RATE

PATIENCE = 90_000  # milliseconds: the machine may be very busy
QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")
QUIET += ("--disable-sync", "--no-first-run", "--no-proxy-server")
TELEVISION = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True, "ignore_https_errors": True}
# In place of a microphone: a hiss, and whatever `say` is given.
MOUTH = """navigator.mediaDevices.getUserMedia = async () => {
    const context = new AudioContext({ latencyHint: "playback" }), air = context.createMediaStreamDestination();
    const play = (samples, rate, after, loop) => {
        const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
        buffer.copyToChannel(Float32Array.from(samples), 0);
        const source = new AudioBufferSourceNode(context, { buffer, loop });
        source.connect(air);
        source.start(context.currentTime + after);
    };
    play(Array.from({ length: 16000 }, () => 0.003 * (Math.random() - 0.5)), 16000, 0, true);
    window.say = ([samples, rate, after]) => play(JSON.parse(samples), rate, after, false);
    return air.stream;
}; undefined"""


class Chromium:
    def __init__(self, browser, options):
        self._browser, self._options = browser, options
        self.faults = []  # uncaught errors, and whatever the content security policy stopped

    def television(self, url, **more):
        return self._open(url, {**TELEVISION, **more})

    def phone(self, url, allowed=True, script=None, **more):
        """Its microphone hears beeps, or with `MOUTH` for a script, what it is given to `say`."""
        return self._open(url, {**PHONE, "permissions": ["microphone"] * allowed, **more}, script)

    def close_pages(self):
        for context in self._browser.contexts:
            context.close()

    def _open(self, url, options, script=None):
        context = self._browser.new_context(**self._options | options)
        context.set_default_timeout(PATIENCE)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.goto(url)
        return page


@contextmanager
def chromium(**options):
    """`options` go to every page's context."""
    path = program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        arguments = [*QUIET, "--use-fake-device-for-media-stream", "--deny-permission-prompts"]
        yield Chromium(playwright.chromium.launch(executable_path=path, args=arguments), options)


def wait(page, condition, what="it"):
    for _ in range(PATIENCE // 50):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail(f"{what} never happened")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def say(phone, sound, after):
    # As text, which Playwright passes on far more quickly than a long list.
    phone.evaluate("(sound) => say(sound)", [json.dumps(sound.astype(float).round(5).tolist()), RATE, after])
