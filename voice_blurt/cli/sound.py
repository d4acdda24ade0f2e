"""The options that choose microphones, for the commands that listen without a game."""

import argparse

from voice_blurt.app.described import described
from voice_blurt.app.options import TableOptions
from voice_blurt.cli.flags import add_flag


def add_microphone_arguments(parser: argparse._ActionsContainer) -> None:
    for option in described(TableOptions):
        if option.name in ("microphone", "channels"):
            add_flag(parser, option)
