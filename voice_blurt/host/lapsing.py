"""When a caption and a notice leave the screens. No script has to take one down."""

from dataclasses import dataclass

from voice_blurt.host.views import View

CAPTION_LINGERS = 6.0  # seconds after the host has fallen quiet; chosen for pace
LONGEST_NOTICE = 30.0  # seconds
READING_PACE = 10  # characters a second, for somebody who has first to look up


@dataclass(frozen=True)
class Caption:
    """A caption that went up at `since`, over the view `first`."""

    first: View
    since: float = 0.0

    def is_withdrawn(self, view: View, quiet_for: float) -> bool:
        """What was said about a question is over once nothing can answer it."""
        return bool(self.first.options) and view.question != self.first.question and quiet_for > 0

    def has_faded(self, view: View, now: float, quiet_for: float) -> bool:
        """It stays for as long as the game waits for somebody, and comes back if the host says it again."""
        waiting = view.paused or any(seat.status == "asked" for seat in view.seats)
        return not waiting and min(quiet_for, now - self.since) > CAPTION_LINGERS


@dataclass(frozen=True)
class Notice:
    """A notice that went up at `since`, over the view `first`."""

    first: View
    since: float = 0.0

    def is_over(self, view: View, now: float) -> bool:
        """It belongs to its stage, or its pause, and outlasts that only for the time that it takes to read."""
        moved_on = (view.stage_number, view.paused) != (self.first.stage_number, self.first.paused)
        to_read = len(view.notice) / READING_PACE
        return now - self.since > (min(to_read, LONGEST_NOTICE) if moved_on else LONGEST_NOTICE)
