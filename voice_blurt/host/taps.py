"""Decides whether a tap on a page counts. Each one from a phone gets a reply, and none counts twice."""

from dataclasses import replace

from voice_blurt.host.commands import Command
from voice_blurt.host.display import Display
from voice_blurt.host.lines import common
from voice_blurt.host.lines import phone as lines
from voice_blurt.host.lines.commands import words_for
from voice_blurt.host.lines.english import listed
from voice_blurt.host.ports import Typed, Unsent
from voice_blurt.host.views import Private, Status, View
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.referee.matching import read_typed
from voice_blurt.text import plain

ONE_TAP = 1.0  # seconds within which the same answer to the same question is one answer
APPEALS = words_for(Command.APPEAL)


def refusal(tap: Typed, view: View, own: Private) -> str:
    """Why a phone's tap does not count, if it does not. The server asks too, so that it can say so at once."""
    if tap.text in APPEALS and tap.text in view.commands:  # It names a ruling, and the game's host hears it.
        return lines.APPEAL_TOO_LATE if tap.question not in ("", own.appeal, view.question) else ""
    stale = tap.question not in ("", view.question)
    if not stale and (tap.text in own.options or own.draft is not None):
        return ""
    if view.paused:
        return common.NOTHING_COUNTS
    if stale:
        return lines.TOO_LATE
    if own.options:
        return lines.not_on_offer(tap.text, own.options)
    status: Status = next((seat.status for seat in view.seats if seat.seat == tap.seat), "")
    asked = [seat.name for seat in view.seats if seat.status == "asked" and seat.seat != tap.seat]
    return lines.NOT_YOUR_TURN.format(names=listed(asked)) if asked else own.note or lines.why_not(status)


class Taps:
    """Turns the phones' taps into what the host hears."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._last: dict[int, tuple[Typed, float]] = {}  # by seat

    def hear(self, tap: Typed, wanted: Wanted, at: float) -> Heard | None:
        """Whoever acts on it should reply."""
        display, seat = self._display, tap.seat
        tap, own = replace(tap, text=plain(tap.text)), display.private_for(seat)
        last, last_at = self._last.get(seat, (None, 0.0))
        if tap.question and tap == last and at - last_at < ONE_TAP:
            if own.reply:  # The phone is waiting for one, so it gets the same again.
                display.reply(seat, own.reply.text, own.reply.refused)
            return None
        self._last[seat] = tap, at
        if why := refusal(tap, display.view, own):
            display.reply(seat, why, refused=True)
            return None
        display.unanswered.add(seat)
        words = replace(read_typed(seat, tap.text, wanted, at), phrase=None)
        is_the_answer = own.draft is not None and words.verdict is Verdict.RIGHT and not tap.button
        if tap.text in (*own.options, *APPEALS) and not is_the_answer:
            return Heard(seat, at, at, tap.text, phrase=tap.text, typed=True)
        return words

    def keep(self, unsent: Unsent) -> None:
        display = self._display
        if unsent.question == display.view.question and display.private_for(unsent.seat).draft is not None:
            display.unsent[unsent.seat] = unsent.text

    def reply_to_the_rest(self) -> None:
        """A tap that nobody acted on came as the host was moving on."""
        for seat in [*self._display.unanswered]:
            self._display.reply(seat, lines.TOO_LATE, refused=True)
