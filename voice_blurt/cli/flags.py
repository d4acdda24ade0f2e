"""Makes a flag of an option that `app/options.py` describes."""

import argparse
from collections.abc import Callable
from typing import Any, TypeVar

from voice_blurt.app.described import Option
from voice_blurt.errors import Mistake

T = TypeVar("T")


def add_flag(parser: argparse._ActionsContainer, option: Option) -> None:
    how: dict[str, Any] = {"type": argument_type(option.read), "metavar": option.metavar}
    if option.type is bool:
        how = {"action": "store_true"}
    elif option.choices:
        how = {"choices": option.choices}
    elif option.repeated:
        how |= {"action": "append", "default": []}
    parser.add_argument(option.flag, help=option.help, **how)


def argument_type(read: Callable[[str], T]) -> Callable[[str], T]:
    """So that argparse gives a `Mistake`'s own words, after the flag."""

    def value(text: str) -> T:
        try:
            return read(text)
        except Mistake as mistake:
            raise argparse.ArgumentTypeError(str(mistake)) from mistake

    return value
