"""The host's pace over whole games with typed players, by the room's clock, and its transcript.

    python -m scripts.bench.pace [--games 5] [--seed 1] [--lines] [--captions] [-- play --junior --players Ann,Bo]

After `--` comes any game's command line. The lines last as long as the host's own voice takes over them, or with
`--captions` as long as with `--quiet`. Rendering them takes none of the room's time. The games make one evening.
In Blurt the first seat is the quickest, and one Definition in eight is missed. In Bleff the votes are by chance.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from scripts.bench import command
from scripts.bench.bleff_rounds import BLUFFS
from scripts.bench.lowering import Remembering
from tests.rigs.table import TO_THE_END, Scripted
from voice_blurt.app.options import GameOptions, TableOptions, picked
from voice_blurt.app.planning import plan
from voice_blurt.app.wiring import JUNIOR_RATE
from voice_blurt.cli import parse
from voice_blurt.rules.bleff import Bleff
from voice_blurt.speech.captions import USUAL_RATE, Captions

USUAL_GAME = ("play", "--players=Ann,Bo,Cy,Di")
MISSED, WRONG_FIRST, CHASED = 1 / 8, 1 / 4, 1 / 4  # shares of the Definitions


def players(table: Scripted, dice: Random) -> Iterator:
    seen = len(table.events)
    while True:
        yield lambda _, seen=seen: len(table.events) > seen
        event, seen = table.events[seen], seen + 1
        match event["event"]:
            case "game_over":
                yield TO_THE_END
            case "paused":
                table.type("carry on")
            case "definition":
                yield from race(table, dice, event["players"])
            case "bidding":
                yield 3
                table.type(f"{dice.choice(event['players'])} {dice.randint(3, 6)}")
            case "challenge":
                yield 5
                table.type(f"{event['player']} {dice.choice(event['colours'])}")
            case "word":
                yield 15
                bluffs = dice.sample(BLUFFS, len(event["players"]))
                table.type(*(f"{seat} {bluff}" for seat, bluff in zip(event["players"], bluffs, strict=True)))
            case "vote":
                yield 3
                table.type(f"{event['player']} {dice.randint(1, len(table.view.choices))}")


def race(table: Scripted, dice: Random, seats: list[int]) -> Iterator:
    card, question = table.game.question.definition, table.view.question
    lines = []
    if dice.random() < WRONG_FIRST:
        lines.append((0.5, f"{dice.choice(seats)} {dice.choice(table.game.deck).answer}"))
    if dice.random() > MISSED:
        first = dice.choices(seats, [1 / (1 + seat) for seat in seats])[0]
        lines.append((dice.lognormvariate(1, 0.6), f"{first} {card.answer}"))
        if dice.random() < CHASED:
            lines.append((dice.uniform(0, 0.1), f"{dice.choice(seats)} {card.answer}"))
    for wait, line in lines:
        yield wait
        if table.view.question == question:
            table.type(line)


def between(events: list[dict], first: str, then: str, unless: tuple[str, ...] = ()) -> Iterator[float]:
    since = None
    for event in events:
        if event["event"] == then and since is not None:
            yield event["at"] - since
        if event["event"] in (first, then, "game_over", *unless):
            since = event["at"] if event["event"] == first else None


def report(what: str, seconds: list[float]) -> None:
    if seconds:
        middle, slow = np.percentile(seconds, (50, 95))
        print(f"{what}: median {middle:.1f} s, 95th {slow:.1f} s, of {len(seconds)}")


def main() -> None:
    parser = command.parser_for(__doc__)
    parser.add_argument("--games", type=command.count, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lines", action="store_true", help="show each of the host's lines, and its time")
    parser.add_argument("--captions", action="store_true", help="time the lines as --quiet does")
    parser.add_argument("game", nargs=argparse.ZERO_OR_MORE, default=USUAL_GAME)
    args = parser.parse_args()
    given = vars(parse(args.game))
    options = picked(GameOptions, given)
    random.seed(args.seed)
    with ExitStack() as stack:
        voice = Captions() if args.captions else stack.enter_context(closing(Remembering()))
        voice.rate = JUNIOR_RATE if options.junior else USUAL_RATE
        table = Scripted(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        table.loop.speech._voice = voice
        table.evening = replace(table.evening, introductions=True)
        if not picked(TableOptions, given).no_remarks:
            table.with_remarks()
        for seed in range(args.seed, args.seed + args.games):
            game, dice = plan(options), Random(seed)
            game = replace(game, pile=table.evening.scores.pile(game.deck, dice))
            table.play_game(game, players(table, dice), seed)
            table.views, table.private = table.views[-1:], []
    for event in table.events if args.lines else ():
        if event["event"] == "said":
            print(f"{event['at']:7.1f} {event['text']}")
    turns = table.told("reveal" if isinstance(game, Bleff) else "ruling")
    print(f"Remarks: {len(table.told('remark'))} in {len(turns)} turns")
    report("Ruling to next Definition", [*between(table.events, "ruling", "definition", ("challenge", "bidding"))])
    report("Reveal, until the pawns move", [*between(table.events, "reveal", "board")])
    report("Reveal, until the next word", [*between(table.events, "reveal", "word")])


if __name__ == "__main__":
    command.run(main)
