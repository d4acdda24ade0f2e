"""The flags of the games and of their table."""

import argparse
from collections.abc import Collection

from voice_blurt.app import evening
from voice_blurt.app.described import Game, described
from voice_blurt.app.options import GameOptions, TableOptions, picked
from voice_blurt.cli.flags import add_flag
from voice_blurt.text import plain


def game_of(args: argparse.Namespace) -> GameOptions:
    return picked(GameOptions, vars(args))


def table_of(args: argparse.Namespace) -> TableOptions:
    return picked(TableOptions, vars(args))


def run(args: argparse.Namespace) -> int:
    """`play`, `bleff` or `solo`."""
    game = game_of(args)
    return evening.play(game, table_of(args), not (game.players or game.teams), _of_dropped_decks(args))


def _of_dropped_decks(args: argparse.Namespace) -> str:
    dropped = " and ".join(
        deck for deck in dict.fromkeys(getattr(args, "dropped", ())) if deck not in (args.deck, *args.mix)
    )
    return dropped and plain(f"--deck was given twice, so this leaves out {dropped}. To add a deck, use --mix.")


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    """How the table is heard and shown, whatever is played at it."""
    parser.usage = "%(prog)s [options]"
    sections = dict.fromkeys(option.section for option in described(TableOptions))
    groups = {section: parser.add_argument_group(section) for section in sections}
    for option in described(TableOptions):
        add_flag(groups[option.section], option)


def add_game_arguments(parser: argparse.ArgumentParser, game: Game, one_of: Collection[str] = ()) -> None:
    """No two of the options named in `one_of` may be given together."""
    exclusive = parser.add_mutually_exclusive_group() if one_of else parser
    for option in described(GameOptions, game):
        add_flag(exclusive if option.name in one_of else parser, option)
    add_table_arguments(parser)
    parser.set_defaults(game=game)
