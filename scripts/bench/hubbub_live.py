"""Twelve phones in a hubbub, through the real server, line-up and referee, on loopback and beside busy loops.

    python -m scripts.bench.hubbub_live WORDS --talk FOLDER [--busy 1] [--races 15] [--seed 1]

Eleven talk without a break, and the twelfth shouts each answer. On Linux, `taskset -c 0` puts it all on one core.
"""

import multiprocessing
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the game does

import numpy as np

from scripts.bench import command
from scripts.bench.hubbub import HEADING, Tally
from scripts.bench.phones import PHONES, send
from scripts.bench.recordings import Recordings
from scripts.bench.scenes.hubbubs import KINDS, Hubbub
from scripts.bench.scenes.rooms import laptop_room
from tests.rigs.web import Served
from voice_blurt.audio.lineup import Lineup
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import Block
from voice_blurt.referee.listener import Listener
from voice_blurt.speech.recognisers import load_recogniser

KIND = "shout-into-talk"


@dataclass
class Intake:
    """The room's blocks, with a count of what went missing on the way."""

    lineup: Lineup
    lates: list[float] = field(default_factory=list)
    write_offs: int = 0
    gaps: int = 0  # blocks of a phone that are blank, which a room never is

    def blocks(self, start: int) -> Iterator[Block]:
        while True:
            block = self.lineup.read()
            self.lates.append(block.late)
            self.write_offs += block.lost
            self.gaps += int((~block.samples.any(axis=0)).sum())
            yield replace(block, start=block.start - start)


def spin() -> None:
    while True:
        pass


def main() -> None:
    parser = command.parser_for(__doc__)
    command.add_words(parser)
    command.add_talk(parser)
    parser.add_argument("--busy", type=int, default=1, help="loops that want a core each")
    parser.add_argument("--races", type=command.count, default=15)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not args.talk:
        raise Mistake("a hubbub needs sentences: name their folder with --talk")
    rng, lineup, tally = np.random.default_rng(args.seed), Lineup(), Tally()
    room = laptop_room("phones", rng, PHONES)
    hubbub = Hubbub(Recordings.read(args.words, args.talk), room, KINDS[KIND], args.races, rng)
    seating, sound = hubbub.record()
    if not seating.by_level:  # which would be far less work
        raise Mistake("the sound check of this seed's room hears the twelve as one microphone: try another seed")
    listener, intake = Listener(load_recogniser(None, print), seating), Intake(lineup)
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        web = stack.enter_context(Served(home, add_feed=lambda name, rate: lineup.add(name, 1, rate, remote=True)))

        def start(target: Callable[..., None], *arguments: object) -> multiprocessing.process.BaseProcess:
            process = multiprocessing.get_context("spawn").Process(target=target, args=arguments, daemon=True)
            process.start()
            stack.callback(process.terminate)
            return process

        sender = start(send, web.join_url, sound)
        while (block := lineup.read()).samples.all(axis=0).sum() < PHONES:
            if not sender.is_alive():
                raise Mistake("the phones could not join")
        for _ in range(args.busy):
            start(spin)
        tally.run(listener, hubbub.races, intake.blocks(block.end))
    median, most = 1000 * np.percentile(intake.lates, (50, 100))
    print(HEADING, tally.row(KIND), sep="\n")
    print(f"In {tally.seconds:.0f} s, there were {intake.write_offs} write-offs and {intake.gaps} blank blocks.")
    print(f"Blocks were read {median:.0f} ms late at the median, and {most:.0f} ms at most.")


if __name__ == "__main__":
    command.run(main)
