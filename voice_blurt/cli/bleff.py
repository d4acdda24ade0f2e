"""`voice-blurt bleff`: Bleff."""

import argparse

from voice_blurt.cli import options
from voice_blurt.cli.options import run

__all__ = ["run"]
EXAMPLE = "voice-blurt bleff --players Ann,Bo,Cy --phones"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser, "bleff")
