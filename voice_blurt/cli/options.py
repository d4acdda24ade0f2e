"""The options that the games share."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from voice_blurt.cli.sound import add_microphone_arguments
from voice_blurt.decks import load_deck
from voice_blurt.errors import Mistake
from voice_blurt.referee.listener import STRICTNESS
from voice_blurt.rules.board import COLOURS
from voice_blurt.rules.cards import LEVELS, Definition
from voice_blurt.rules.party import Party, check_names
from voice_blurt.text import plain

N = TypeVar("N", int, float)


def within(kind: Callable[[str], N], least: N, most: N) -> Callable[[str], N]:
    def number(text: str) -> N:
        if not least <= (value := kind(text)) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return value

    return number


def names(text: str) -> list[str]:
    return [plain(name) for name in text.split(",")]


def head_starts(text: str) -> dict[str, int]:
    pairs = [pair.rpartition("=") for pair in names(text)]
    if not all(name and squares.strip().isdecimal() for name, _, squares in pairs):
        raise argparse.ArgumentTypeError("give names and squares, as in Ann=5,Bo=3")
    return {name.strip(): int(squares) for name, _, squares in pairs}


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    """How the table is heard and shown, whatever is played at it."""
    parser.usage = "%(prog)s [options]"
    hearing = parser.add_argument_group("hearing")
    add_microphone_arguments(hearing)
    option = hearing.add_argument
    option("--no-sound-check", action="store_true", help="channel k is seat k, and the game starts at once")
    option("--typed", action="store_true", help="no microphone: type a seat and its words, as in '2 house'")
    option("--strictness", choices=STRICTNESS, help="kind misses fewer answers; strict lets in fewer near misses")
    option("--model", type=Path, metavar="FOLDER", help="a Vosk model's folder")
    option = parser.add_argument_group("speaking").add_argument
    option("--quiet", action="store_true", help="no voice: captions only")
    option("--voice", type=plain, metavar="NAME", help="one of the system's voices")
    option("--rate", type=within(int, 80, 450), metavar="WPM", help="words a minute (default: 175; Junior: 140)")
    option = parser.add_argument_group("screens").add_argument
    option("--events", action="store_true", help="JSON lines on standard output, in place of the screen")
    option("--web", action="store_true", help="serve the big screen")
    option("--phones", action="store_true", help="serve the big screen, and use phones as microphones")
    option("--wired", type=names, default=[], metavar="NAMES", help="with --phones: who is at microphones, in order")
    option("--bind", metavar="ADDRESS", help="where to listen (default: loopback, or the LAN with --phones)")
    option(
        "--port", type=within(int, 0, 65534), default=8765, metavar="N", help="the big screen's (default: 8765; 0: any)"
    )


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", type=names, metavar="NAMES", help="in the order of the seats, as in Ann,Bo,Cy")
    parser.add_argument("--deck", metavar="DECK", help="a CSV, TSV or xlsx file, or a bundled deck's name")
    parser.add_argument(
        "--seed", type=within(int, -(2**63), 2**63 - 1), metavar="N", help="fixes the dice and shuffles"
    )
    add_table_arguments(parser)


def add_board_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", choices=("long", "short"), default="long", help="short makes a quicker game")
    parser.add_argument("--colours", type=names, metavar="COLOURS", help="each player's or team's, as in blue,red")
    parser.add_argument("--head-start", type=head_starts, default={}, metavar="NAME=N", help="as in Ann=5,Bo=3")


def add_definition_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", choices=LEVELS, help="only Definitions of this grade")
    parser.add_argument("--junior", action="store_true", help="for ages 7 to 9: its own deck, and a slower pace")


def definitions(args: argparse.Namespace) -> tuple[Definition, ...]:
    name = args.deck if args.deck is not None else "junior" if args.junior else "blurt"
    if not (deck := tuple(card for card in load_deck(name) if args.level in (None, card.level))):
        raise Mistake(plain(f"{name} has no Definitions of the level {args.level}"))
    return deck


def party_of(
    players: Sequence[str], teams: Sequence[Sequence[str]], colours: Sequence[str] | None, ahead: Mapping[str, int]
) -> Party:
    """Anybody who is in none of the `teams` plays alone."""
    check_names(players)
    folded = [name.casefold() for name in players]
    team_of = {name: name for name in folded}
    members = [name for team in teams for name in team]
    check_names(members)
    for team in teams:
        for name in team:
            if name.casefold() not in team_of:
                raise Mistake(f"{name} is in --teams but not in --players")
            team_of[name.casefold()] = team[0].casefold()
    pawns = list(dict.fromkeys(team_of.values()))
    chosen = [colour.lower() for colour in colours or ()]
    if len(set(chosen)) < len(chosen) or len(chosen) > len(pawns):
        raise Mistake(f"--colours needs a different colour for each of the {len(pawns)} pawns")
    chosen += [colour for colour in COLOURS if colour not in chosen]
    if len(pawns) > len(COLOURS):
        raise Mistake(f"{len(pawns)} pawns are too many: no game has more than {len(COLOURS)}")
    return Party.of(players, [chosen[pawns.index(team_of[name])] for name in folded], ahead)
