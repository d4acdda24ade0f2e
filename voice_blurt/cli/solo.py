"""`voice-blurt solo`: practice against the clock."""

import argparse

from voice_blurt.app.planning import SOLO_PLAYER
from voice_blurt.cli import options
from voice_blurt.cli.options import run

__all__ = ["run"]
EXAMPLE = "voice-blurt solo --seconds 90 --level hard"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser, "solo", one_of=("seconds", "untimed"))
    parser.set_defaults(players=(SOLO_PLAYER,))
