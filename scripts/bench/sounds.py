"""Real words with and without the game's sounds, in rooms that hear what the mixer plays.

    python -m scripts.bench.sounds WORDS [--layout laptop] [--rooms 8] [--words 15] [--seed 7]

The rooms and the levels are those of lowering.py. Each word is said with a tick at about its start, which the game
would hold back if it had noticed the voice. Every third is also said over a Definition that follows the steps, the die
and a contest's sound. Ticks are played to a silent table too. All of it is done twice, with the sounds and without.
"""

import json
from collections import Counter
from contextlib import closing

import numpy as np

from scripts.bench import command
from scripts.bench.lowering import FEWEST_WORDS, HOST_ABOVE, ROOMS, TO_BE_HEARD, EchoingRoom, Remembering, Table
from scripts.bench.recordings import Clip, read_words
from scripts.bench.scenes.mix import BLURT
from scripts.bench.scenes.plans import pick, pose_in_play
from scripts.bench.scenes.writing import WELCOME
from scripts.bench.score import MISTIMED
from voice_blurt.decks import load_deck
from voice_blurt.hearing.block import RATE
from voice_blurt.host import sounds
from voice_blurt.host.lines.commands import SPOKEN
from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.pronouncing import everyday
from voice_blurt.rules.cards import Definition
from voice_blurt.speech.recognisers import load_recogniser

LEAD = 0.4  # seconds from a trial's start to its word


class SoundingTable(Table):
    """A table at which the sounds are played, or else only waited for."""

    sounding = True

    def begin_turn(self) -> None:
        for sound, line in ((sounds.steps(6), "Ann! House."), (sounds.DIE, "Worth 2."), (sounds.CONTEST, "Showdown!")):
            self._play(sound)
            self._loop.say(line)

    def word_under_a_tick(self, clip: Clip) -> float | None:
        """How far out it was timed, if it was heard from the right seat."""
        loop, room, rng = self._loop, self._room, self._rng
        seat, voice = int(rng.integers(len(self._seats))), clip.voice()
        heard = room.from_seat(seat, pose_in_play(rng, room.room), voice / voice.std())
        if loop.listener.shared:
            host = room.echo_level(self._voice.sound_of(WELCOME))
            heard *= host / heard[: len(voice)].std() / 10 ** (rng.uniform(*HOST_ABOVE) / 20)
        else:
            heard *= BLURT * 10 ** (rng.uniform(-3, 7) / 20)
        room.add(heard, LEAD)
        began, wanted = loop.now + LEAD, Wanted((clip.text,))
        tick_at, words = began - room.room.host_delay + rng.uniform(-0.15, 0.25), []
        while loop.now < began + len(voice) / RATE + TO_BE_HEARD:
            if loop.now >= tick_at:
                tick_at = np.inf
                self._play(sounds.TICK)
            words += [each for each in loop.tick(wanted) if each.verdict is Verdict.RIGHT]
        return next((each.began - began for each in words if loop.listener.shared or each.seat == seat + 1), None)

    def heard_in_silence(self) -> int:
        """Whatever the listener makes of one tick."""
        self._play(sounds.TICK)
        return sum(len(self._loop.tick(Wanted(("house",)))) for _ in range(50))

    def _play(self, sound) -> None:
        if self.sounding:
            self._loop.speech.play(sound)


def main() -> None:
    parser = command.parser_for(__doc__)
    command.add_words(parser)
    parser.add_argument("--layout", choices=ROOMS, default="laptop")
    parser.add_argument("--rooms", type=command.count, default=8)
    parser.add_argument("--words", dest="count", type=command.count, default=15, help="in each room")
    parser.add_argument("--seed", type=int, default=7)
    args = parser.parse_args()
    recogniser, rng = load_recogniser(None, print), np.random.default_rng(args.seed)
    clips = [clip for clip in read_words(args.words) if clip.text in everyday() and clip.text not in SPOKEN]
    clue = Definition("house", next(card.text for card in load_deck("blurt") if len(card.text.split()) >= FEWEST_WORDS))
    counts = {False: Counter(), True: Counter()}
    with closing(Remembering()) as voice:
        for _ in range(args.rooms):
            living_room, seed = ROOMS[args.layout](args.layout, rng), int(rng.integers(1 << 31))
            trials = [pick(rng, clips) for _ in range(args.count)]
            for sounding, count in counts.items():
                table = SoundingTable(
                    EchoingRoom(living_room, voice.sound_of(WELCOME), 0, seed), voice, recogniser, seed
                )
                table.sounding = sounding
                table.check_sound(clips)
                for clip in trials[::3]:
                    table.begin_turn()
                    count.update(over_the_reading=1, heard_over_it=int(table.word_over(clue, clip).timed is not None))
                for clip in trials:
                    count.update(heard_in_silence=table.heard_in_silence())
                    out_by = table.word_under_a_tick(clip)
                    count.update(under_a_tick=1, heard_under_it=int(out_by is not None))
                    count.update(of_those_mistimed=int(abs(out_by or 0) > MISTIMED))
    for sounding, count in counts.items():
        print(json.dumps({"sounds": sounding, **count}))


if __name__ == "__main__":
    command.run(main)
