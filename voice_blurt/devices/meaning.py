"""The models behind Bleff's judge."""

from collections.abc import Callable

from voice_blurt.referee.judge import Judge


def load_judge(warn: Callable[[str], None]) -> Judge:
    warn("The judge has no model, so it accepts only the card's own words and leaves the rest to the table.")
    return Judge(None)
