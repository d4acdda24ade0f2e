"""Chromium, Firefox and WebKit behind one interface, so that one test runs in all three.

Chromium's pages are Playwright's. `Page` and `Locator` are the part of them that the other two can do.
"""

import base64
import re
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.rigs.browser import PHONE, TELEVISION, chromium, wait
from tests.rigs.card import virtual_card
from tests.rigs.webdriver import Firefox, Refused, WebKit

ENGINES = {"Chromium": None, "Firefox": Firefox, "WebKit": WebKit}
ROLES = {
    "button": "button",
    "heading": "h1, h2, h3, h4",
    "link": "a[href]",
    "listitem": "li",
    "textbox": "input, textarea",
}
FIND = """([selector, byText, source, flags]) => {
    const label = (node) => node.getAttribute("aria-label") ?? (node.labels?.[0] ?? node).textContent;
    const words = (node) => (byText ? node.textContent : label(node)).replace(/\\s+/g, " ").trim();
    const fits = (node) => new RegExp(source, flags).test(words(node));
    const shown = (node) => node.checkVisibility({ visibilityProperty: true }) && node.getClientRects().length;
    const innermost = (node) => !byText || ![...node.children].some(fits);
    return [...document.querySelectorAll(selector)].filter((node) => fits(node) && innermost(node) && shown(node));
}"""
ENABLED = """(node) => !node.closest(":disabled, [aria-disabled=true], [inert]")"""
# WebDriver runs no script of ours before the page's own, so this misses an error made while the page is loading.
NOTE_FAULTS = """() => {
    const faults = (window.faults = []);
    addEventListener("error", ({ message, filename, lineno }) => faults.push(`${message} (${filename}:${lineno})`));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(`${reason} ${reason?.stack}`));
    addEventListener("securitypolicyviolation", (event) => faults.push(`Refused by ${event.violatedDirective}`));
}"""
NOT_YET = ("stale element reference", "element click intercepted", "element not interactable", "no such element")
CONTROL, BACKSPACE = "\ue009", "\ue003"  # WebDriver's keys


class Locator:
    """The visible elements whose label or text has `words`: a pattern, or a string to be matched as Playwright does."""

    def __init__(self, page, selector, words, exact, by_text=False):
        if isinstance(words, str):
            words = re.compile(f"^{re.escape(words)}$") if exact else re.compile(re.escape(words), re.I)
        self._page, self._query = page, [selector, by_text, words.pattern, "i" if words.flags & re.I else ""]

    @property
    def first(self):
        return self

    def count(self):
        return self._ask("nodes.length")

    def wait_for(self, state="visible"):
        wait(self._page, lambda: bool(self.count()) == (state == "visible"), f"{self._query} {state}")

    def input_value(self):
        self.wait_for()
        return self._ask("nodes[0]?.value")

    def click(self):
        self._do("ElementClick")

    def fill(self, text):
        self._do("ElementSendKeys", text=CONTROL + "a")
        self._do("ElementSendKeys", text=text or BACKSPACE)

    def _ask(self, expression):
        """Worked out in the page, as a redraw can take a node away before it has been handed over."""
        return self._page.evaluate(f"(query) => {{ const nodes = ({FIND})(query); return {expression} }}", self._query)

    def _do(self, command, **parameters):
        wait(self._page, lambda: self._took(command, **parameters), f"{command} on {self._query}")

    def _took(self, command, **parameters):
        """Whether there was an element that could take it."""
        try:
            if node := self._ask(f"nodes.find({ENABLED})"):
                self._page.driver.send(command, id=next(iter(node.values())), **parameters)
                return True
        except Refused as refused:
            if refused.args[0] not in NOT_YET:
                raise
        return False


class Page:
    def __init__(self, driver, url, viewport):
        self.driver, self._earlier_faults = driver, []
        driver.send("Navigate", url=url)
        self.evaluate(NOTE_FAULTS)
        self.set_viewport_size(viewport)

    def get_by_role(self, role, name="", exact=False):
        return Locator(self, f"{ROLES.get(role, ':not(*)')}, [role={role}]", name, exact)

    def get_by_label(self, text, exact=False):
        return Locator(self, "input, textarea, select, [aria-label]", text, exact)

    def get_by_text(self, text, exact=False):
        return Locator(self, "body *", text, exact, by_text=True)

    def evaluate(self, function, argument=None):
        return self.driver.send("ExecuteScript", script=f"return ({function})(arguments[0])", args=[argument])

    def reload(self):
        self._earlier_faults = self.faults
        self.driver.send("Refresh")
        self.evaluate(NOTE_FAULTS)

    def set_viewport_size(self, size):
        width, height = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.send("SetWindowRect", width=size["width"] + width, height=size["height"] + height)
        wait(self, lambda: self.evaluate("() => ({ width: innerWidth, height: innerHeight })") == size)

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.driver.send("TakeScreenshot")))

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)

    @property
    def faults(self):
        return [*self._earlier_faults, *self.evaluate("() => window.faults")]

    def close(self):
        self.evaluate("() => { localStorage.clear(); sessionStorage.clear() }")
        self.driver.send("Navigate", url="about:blank")


class Browsers:
    """A browser for each page, as each guest has one. They are slow to start, so the next test gets them again."""

    def __init__(self, start):
        self._start, self._idle, self._pages = start, [], []

    def television(self, url):
        return self._open(url, TELEVISION["viewport"])

    def phone(self, url):
        return self._open(url, PHONE["viewport"])

    @property
    def faults(self):
        return [fault for page in self._pages for fault in page.faults]

    def close_pages(self):
        pages, self._pages = self._pages, []
        for page in pages:
            page.close()
            self._idle.append(page.driver)

    def _open(self, url, viewport):
        self._pages.append(Page(self._idle.pop() if self._idle else self._start(), url, viewport))
        return self._pages[-1]


@contextmanager
def engine(name):
    with ExitStack() as stack:
        if driver := ENGINES[name]:
            card = stack.enter_context(virtual_card(1))  # Their audio runs only where there is a loudspeaker.
            yield Browsers(lambda: driver(stack, card.env))
        else:
            yield stack.enter_context(chromium(reduced_motion="reduce"))
