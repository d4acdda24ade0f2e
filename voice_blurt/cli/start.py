"""`voice-blurt start`: asks what the other commands take as options, and remembers the answers."""

import argparse
from pathlib import Path

from voice_blurt.app import evening
from voice_blurt.app.command_line import to_play
from voice_blurt.app.options import GameOptions
from voice_blurt.cli import options
from voice_blurt.cli.guide import Guide
from voice_blurt.cli.questions import Questions, tell
from voice_blurt.storage.folders import home
from voice_blurt.storage.settings import Settings

EXAMPLE = "voice-blurt"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_table_arguments(parser)


def run(args: argparse.Namespace) -> int:
    table = options.table_of(args)
    if table.serves:
        return evening.play(GameOptions(), table, open_browser=True)  # the big screen asks instead
    settings = Settings(home(), tell)
    questions = Questions(settings.remembered.answers)
    game, table = Guide(questions).choices(table)
    settings.remember_answers(questions.answers)
    if game == "resume":
        return evening.resume(table, as_it_was=True)
    if game == "demo":
        from voice_blurt.app.demo.show import show

        show("blurt", Path(table.model) if table.model else None)
        return 0
    tell(f"\nNext time you can go straight there: {to_play(game, table)}")
    return evening.play(game, table, open_browser=True)
