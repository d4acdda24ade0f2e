"""The options that choose microphones, shared by every command that listens."""

import argparse

from voice_blurt.text import plain

MOST_CHANNELS = 32


def add_microphone_arguments(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--microphone",
        action="append",
        type=plain,
        default=[],
        metavar="NAME",
        help="an input by its name or part of it, once for each (doctor lists them; default: the system's input)",
    )
    parser.add_argument(
        "--channels",
        type=_channels,
        metavar="N",
        help="listen to the first N channels of each input (default: all, up to 8)",
    )


def _channels(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_CHANNELS):
        raise argparse.ArgumentTypeError(f"must be a number from 1 to {MOST_CHANNELS}")
    return int(text)
