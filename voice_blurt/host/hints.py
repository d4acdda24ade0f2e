"""Gives the hints for one Definition, as the table asks for them (rule B23)."""

import math
from collections import Counter

from voice_blurt.host.lines import hints as lines
from voice_blurt.host.loop import GameLoop
from voice_blurt.referee.answers import accepted
from voice_blurt.referee.cells import without_lead_in
from voice_blurt.referee.heard import Heard
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.hints import Hint, nth_hint


def hint_for(definition: Definition, number: int) -> Hint | None:
    """Only what has to be said is hinted at: the "bat" of "a bat (animal)"."""
    return nth_hint([without_lead_in(answer.name) for answer in accepted(definition.answers)], number)


class Hints:
    """With `unasked`, the first comes by itself."""

    def __init__(self, loop: GameLoop, definition: Definition, unasked: bool) -> None:
        self._loop, self._definition, self._unasked = loop, definition, unasked
        self._asked: Counter[int] = Counter()  # by seat, so that players who ask together get one hint
        self.since = math.inf  # the reading's start or the last hint: what was said before is an echo, or out of date
        self.given = 0
        self.shown = ""

    def ask(self, request: Heard) -> None:
        """It waits until the host has finished speaking. Chanting for one gets only one."""
        loop, seat = self._loop, request.seat
        if not self._next:
            loop.notice(lines.NO_MORE)
            loop.display.reply(seat, lines.NO_MORE, refused=True)
            return
        loop.display.reply(seat, lines.COMING)
        if request.typed or (request.began >= self.since and not self._asked[seat]):
            self._asked[seat] += 1

    def give(self, half_way: bool) -> str:
        """Show the next hint if one is due, and return what to say of it."""
        due = self._asked or (self._unasked and half_way and not self.given)
        if not (due and (hint := self._next)):
            return ""
        self._asked -= Counter(self._asked.keys())
        self.since, self.given, self.shown = self._loop.now, self.given + 1, lines.shown(hint)
        self._loop.display.tell("hint", text=self.shown, number=self.given)
        return lines.spoken(hint, self._definition)

    @property
    def _next(self) -> Hint | None:
        return hint_for(self._definition, self.given + 1)
