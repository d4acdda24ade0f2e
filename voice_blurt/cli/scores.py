"""`voice-blurt scores`: each player's solo results, to read or for a spreadsheet."""

import argparse
import sys

from voice_blurt.app import score_report, score_sheet
from voice_blurt.invocation import command
from voice_blurt.storage import scores
from voice_blurt.storage.folders import home

EXAMPLE = "voice-blurt scores --csv > scores.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--csv", action="store_true", help="a row for each word that was asked, for a spreadsheet")


def run(args: argparse.Namespace) -> int:
    players = scores.look_at(home(), lambda warning: print(warning, file=sys.stderr)).players()
    if not players:
        advice = f"There are no scores yet. To make some, run: {command('solo', '--players', 'NAME')}"
        print(advice, file=sys.stderr if args.csv else sys.stdout)
    if args.csv:
        sheet = score_sheet.as_csv(players)
        # Excel reads UTF-8 only after a byte order mark, which other programs take for part of the first heading.
        encoding = "utf-8" if sheet.isascii() or sys.stdout.isatty() else "utf-8-sig"
        sys.stdout.buffer.write(sheet.encode(encoding))  # as bytes, or Windows would double each line's end
        sys.stdout.buffer.flush()
    elif players:
        print("\n\n".join(score_report.report(player, scores.today()) for player in players))
    return 0
