"""When a word that was missed in solo comes back, and when it is known. Days are counted from any fixed one."""

from dataclasses import dataclass

GAPS = (0, 1, 3, 7, 14)  # days until a word is due, by how often it has been had since it was missed


@dataclass(frozen=True)
class Learning:
    """How far one player has got with a word that they missed, or needed a hint for."""

    step: int = 0  # a place in GAPS, or past them once the word is known
    day: int = 0  # that the gap is counted from

    @property
    def known(self) -> bool:
        return self.step >= len(GAPS)

    def days_to_wait(self, today: int) -> int | None:
        """None once it is known. After the clock is set back it is due, or a wrong date could hide it for years."""
        if self.known:
            return None
        return 0 if today < self.day else max(0, self.day + GAPS[self.step] - today)


def after_attempt(before: Learning | None, today: int, right: bool, hinted: bool) -> Learning | None:
    """None for a word that has never given trouble."""
    if not right:
        return Learning(0, today)
    if hinted:
        return Learning(1, today)
    if not before or before.days_to_wait(today) != 0:  # Having it again before it is due shows nothing new.
        return before
    gap_was_kept = today >= before.day or not before.step
    return Learning(before.step + gap_was_kept, today)
