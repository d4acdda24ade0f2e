"""Takes the docs' pictures: moments of `voice-blurt demo`, on the real pages in Chromium.

python -m scripts.tools.make_pictures
"""

import io
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from playwright.sync_api import expect

from tests.rigs.browser import chromium, press
from tests.rigs.web import Served
from voice_blurt.app.demo import script
from voice_blurt.app.demo.show import show

IMAGES = Path(__file__).parents[2] / "docs" / "images"
# Each picture is of the last moment that fits.
TELEVISION = {
    "big-screen": lambda view: view.definition and view.seconds_left and any(seat.speaking for seat in view.seats),
    "photo-finish": lambda view: view.finish and " seconds!" in view.caption,
    "bleff-reveal": lambda view: any(choice.true for choice in view.choices) and "found" in view.caption.lower(),
}


class Moments(list):
    """A screen that keeps what it is shown."""

    def show(self, view, private):
        self.append((view, private))

    def tell(self, event):
        pass

    def last(self, fits):
        return next(moment for moment in reversed(self) if fits(moment[0]))


def main() -> None:
    moments = Moments()
    with redirect_stdout(io.StringIO()):
        for game in ("blurt", "bleff"):
            show(game, None, moments)
    with tempfile.TemporaryDirectory() as home, chromium(reduced_motion="reduce") as browser:
        with Served(Path(home), add_feed=None) as web:
            for name, fits in TELEVISION.items():
                web.show(*moments.last(fits))
                page = browser.television(web.screen_url)
                expect(page.locator(".seat")).to_have_count(len(script.NAMES))
                page.screenshot(path=IMAGES / f"{name}.png")
                page.close()
        with Served(Path(home)) as web:
            web.show(
                *moments.last(
                    lambda view: (
                        view.stage == "vote"
                        and view.caption == f"{script.NAMES[0]}, your vote?"
                        and "pass" in view.options
                    )
                )
            )
            page = browser.phone(web.join_url)
            press(page, script.NAMES[0])
            page.get_by_text("Listening").wait_for()
            page.screenshot(path=IMAGES / "phone.png")
        assert not browser.faults, browser.faults


if __name__ == "__main__":
    main()
