"""Races at a table where six people never stop talking: how often the answer is heard, and at what cost.

    python -m scripts.bench.hubbub WORDS --talk FOLDER [--kinds KIND ...] [--rooms 3] [--races 15] [--seed 1]

docs/hubbub.md says what the kinds and the figures mean.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from scripts.bench import command
from scripts.bench.recordings import Recordings
from scripts.bench.scenes.hubbubs import KINDS, Hubbub, Race
from scripts.bench.scenes.rooms import wired_room
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE, Block, Samples
from voice_blurt.host.lines.commands import SPOKEN
from voice_blurt.referee.heard import Ruling, Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.referee.race import RaceReferee
from voice_blurt.speech.recognisers import load_recogniser

BLOCK = RATE // 50
EARLY = 0.3  # seconds by which a rightful word may be timed before its clip
HEADING = "| Kind | Races | Heard | False wins | Delay, median / 95th | CPU |\n|---|---|---|---|---|---|"


@dataclass
class Tally:
    """How the races of one kind came out."""

    outcomes: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    cpu: float = 0.0
    seconds: float = 0.0

    def run(self, listener: Listener, races: Sequence[Race], blocks: Iterator[Block]) -> None:
        before, since = time.process_time(), 0.0
        for race in races:
            listener.listen_for(Wanted((race.answer,) if race.answer else (), SPOKEN))
            referee, ruling, ruled_at = RaceReferee(since), None, 0.0
            for block in blocks:
                for heard in listener.hear(block):
                    referee.add(heard)
                if not ruling:
                    ruling, ruled_at = referee.ruling(listener.settled), block.end / RATE
                if block.end >= race.until * RATE:
                    break
            if race.answer:  # A ruling that is still waiting for other voices would have been made in the end.
                self._count(race, ruling or referee.ruling(np.inf), ruled_at)
            since = race.until
        self.cpu += time.process_time() - before
        self.seconds += since

    def _count(self, race: Race, ruling: Ruling | None, ruled_at: float) -> None:
        words = ruling.words if ruling else ()
        won = [word for word in words if word.seat == race.seat and race.said[0] - EARLY < word.began < race.said[1]]
        self.outcomes["heard" if won else "false" if words else "nobody"] += 1
        self.delays += [ruled_at - word.ended for word in won]

    def row(self, name: str) -> str:
        counts = self.outcomes
        delays = "{:.0f} / {:.0f} ms".format(*1000 * np.percentile(self.delays, (50, 95))) if self.delays else ""
        cells = name, counts.total(), counts["heard"], counts["false"], delays, f"{self.cpu / self.seconds:.0%}"
        return f"| {' | '.join(map(str, cells))} |"


def blocks_of(sound: Samples) -> Iterator[Block]:
    for start in range(0, len(sound) - BLOCK + 1, BLOCK):
        yield Block(start, sound[start : start + BLOCK], np.zeros(BLOCK, np.float32))


def main() -> None:
    parser = command.parser_for(__doc__)
    command.add_words(parser)
    command.add_talk(parser)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS, metavar="KIND")
    parser.add_argument("--rooms", type=command.count, default=3)
    parser.add_argument("--races", type=command.count, default=15, help="of each kind in each room")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not args.talk:
        raise Mistake("a hubbub needs sentences: name their folder with --talk")
    recordings, recogniser = Recordings.read(args.words, args.talk), load_recogniser(None, print)
    rooms = [wired_room("close", np.random.default_rng((args.seed, room))) for room in range(args.rooms)]
    print(HEADING)
    for name in args.kinds:
        tally = Tally()
        for number, room in enumerate(rooms):
            rng = np.random.default_rng((args.seed, number, *name.encode()))
            hubbub = Hubbub(recordings, room, KINDS[name], args.races, rng)
            seating, sound = hubbub.record()
            tally.run(Listener(recogniser, seating), hubbub.races, blocks_of(sound))
        print(tally.row(name), flush=True)


if __name__ == "__main__":
    command.run(main)
