"""Reads a number from the command line."""

from collections.abc import Callable

from voice_blurt.app.described import N, number
from voice_blurt.cli.flags import argument_type


def within(kind: Callable[[str], N], least: N, most: N) -> Callable[[str], N]:
    """An argument's type: a number from `least` to `most`."""
    return argument_type(lambda text: number(text, kind, least, most))
