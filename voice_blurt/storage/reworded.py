"""Scores know a card by its answer and clue, so a bundled card that is reworded goes on using its first clue there."""

import json
from functools import cache
from pathlib import Path


@cache
def first_clues() -> dict[str, str]:
    """Each reworded clue, with the one that its card was released with."""
    return dict(json.loads(Path(__file__).with_name("reworded.json").read_bytes()))
