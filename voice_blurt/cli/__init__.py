"""The command line: arguments in, options out. Each command has a module.

A command's module has `EXAMPLE`, `add_arguments(parser)` and `run(args)`, which returns the exit code.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from voice_blurt import __version__
from voice_blurt.errors import Mistake
from voice_blurt.invocation import PROGRAM, command
from voice_blurt.native import load_failure
from voice_blurt.streams import set_up_output
from voice_blurt.text import plain

COMMANDS = {
    "start": "guided start: asks for the names, the game and the microphone (the default)",
    "play": "play Blurt",
    "solo": "practise against the clock",
    "bleff": "play Bleff",
    "resume": "carry on with the last unfinished game",
    "scores": "show each player's solo results, word by word",
    "demo": "watch a short recorded game; needs no microphone",
    "replay": "rule on recordings",
    "record": "record a scene from the microphones",
    "deck": "check or show a deck",
    "judge": "judge a table of Bleff definitions",
    "fetch": "download every model now, for a party with no internet",
    "doctor": "check the set-up and say how to mend it",
}


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors are `Mistake`s, so that each is one line with exit code 2."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break on the day that a new option began the same way.
        settings.update(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
        super().__init__(**settings)

    def error(self, message: str) -> NoReturn:
        raise Mistake(f"{message} (see {self.prog} --help)")


def example(lines: str) -> str:
    """The end of a command's help."""
    return f"example:\n  {lines.replace(PROGRAM, command())}"


def parse(words: Sequence[str]) -> argparse.Namespace:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["start", *words]
    parser = Parser(
        prog=command(),
        description="An offline party game that you play by shouting.",
        epilog=example("voice-blurt play --players Ann,Bo,Cy"),
    )
    parser.add_argument("--version", action="version", version=f"voice-blurt {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        sub = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # The others stay unloaded, and their libraries with them.
            module = import_module(f"{__name__}.{name}")
            sub.epilog = example(module.EXAMPLE)
            sub.set_defaults(run=module.run)
            module.add_arguments(sub)
    return parser.parse_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    # The matrices are small: more threads only cost CPU.
    for library in ("OPENBLAS", "OMP"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    set_up_output()
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        return int(args.run(args))
    except Mistake as mistake:
        print(f"voice-blurt: {plain(str(mistake))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 141
    except (ImportError, OSError) as error:
        if not (failure := load_failure(error)):
            raise
        print(f"voice-blurt: {plain(failure)}", file=sys.stderr)
        return 2
