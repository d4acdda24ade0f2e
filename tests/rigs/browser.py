"""Real Chromium, as a television or as phones."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rigs.needs import missing

PATIENCE = 90_000  # milliseconds: the machine may be very busy
QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")
QUIET += ("--disable-sync", "--no-first-run", "--no-proxy-server")
TELEVISION = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True, "ignore_https_errors": True}


class Chromium:
    def __init__(self, playwright, program):
        self._playwright, self._program = playwright, program
        self._browsers = {}
        self.faults = []  # uncaught errors, and whatever the content security policy stopped

    def television(self, url, **more):
        return self._open(url, None, {**TELEVISION, **more})

    def phone(self, url, hears=None, allowed=True, script=None, **more):
        """`hears` is a WAV file that is its microphone, played round and round. Without one, it hears beeps."""
        return self._open(url, hears, {**PHONE, "permissions": ["microphone"] * allowed, **more}, script)

    def close_pages(self):
        for browser in self._browsers.values():
            for context in browser.contexts:
                context.close()

    def _open(self, url, hears, options, script=None):
        if hears not in self._browsers:
            sound = [f"--use-file-for-fake-audio-capture={hears}"] * bool(hears)
            arguments = [*QUIET, "--use-fake-device-for-media-stream", "--deny-permission-prompts", *sound]
            self._browsers[hears] = self._playwright.chromium.launch(executable_path=self._program, args=arguments)
        context = self._browsers[hears].new_context(**options)
        context.set_default_timeout(PATIENCE)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.goto(url)
        return page


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        missing("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield Chromium(playwright, program)


def wait(page, condition):
    for _ in range(PATIENCE // 50):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("it never happened")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
