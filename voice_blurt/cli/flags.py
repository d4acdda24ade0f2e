"""Makes a flag of an option that `app/options.py` describes."""

import argparse
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from voice_blurt.app.described import Option
from voice_blurt.errors import Mistake

T = TypeVar("T")


class _OneDeck(argparse.Action):
    """As with any flag, the last one counts. But whoever names two decks may well want both."""

    def __call__(self, _: argparse.ArgumentParser, args: argparse.Namespace, deck: Any, flag: object = None) -> None:
        if args.deck not in (None, deck):
            args.dropped = (*getattr(args, "dropped", ()), args.deck)
        args.deck = deck


class _ByName(argparse.Action):
    """A flag with a value for each player may be given once for each, as in `--levels Ann=easy --levels Bo=hard`."""

    def __call__(self, _: argparse.ArgumentParser, args: argparse.Namespace, values: Any, flag: object = None) -> None:
        setattr(args, self.dest, (getattr(args, self.dest) or {}) | values)


def add_flag(parser: argparse._ActionsContainer, option: Option) -> None:
    how: dict[str, Any] = {"type": argument_type(option.read), "metavar": option.metavar}
    if option.type is bool:
        how = {"action": "store_true"}
    elif option.choices:
        how = {"choices": option.choices}
    elif option.repeated:
        how |= {"action": "append", "default": []}
    elif isinstance(option.default, Mapping):
        how |= {"action": _ByName}
    elif option.name == "deck":
        how |= {"action": _OneDeck}
    parser.add_argument(option.flag, help=option.help, **how)


def argument_type(read: Callable[[str], T]) -> Callable[[str], T]:
    """So that argparse gives a `Mistake`'s own words, after the flag."""

    def value(text: str) -> T:
        try:
            return read(text)
        except Mistake as mistake:
            raise argparse.ArgumentTypeError(str(mistake)) from mistake

    return value
