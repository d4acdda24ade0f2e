"""`voice-blurt play`: Blurt."""

import argparse

from voice_blurt.cli import options
from voice_blurt.cli.options import run

__all__ = ["run"]
EXAMPLE = "voice-blurt play --players Ann,Bo,Cy\n  voice-blurt play --teams Ann+Bo,Cy+Di --board short --phones"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_game_arguments(parser, "blurt")
