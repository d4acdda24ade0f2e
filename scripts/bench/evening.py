"""An evening of six-channel sound through the real host, voice and referee, faster than real time. Linux only.

    python -m scripts.bench.evening WORDS [--minutes 240] [--seed 1]

Six people play Blurt in three teams, game after game, and the microphones hear the loudspeaker too. The resident memory
is read once a minute, and its growth is from the median of the first five readings to that of the last five.
"""

import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import wait
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import numpy as np

from scripts.bench import command, recordings
from scripts.bench.shouts import NAMES, Voices, megabytes
from tests.rigs.mixer import HeardMixer
from voice_blurt.app import planning
from voice_blurt.app.demo.room import TICK, RecordedRoom
from voice_blurt.app.options import GameOptions
from voice_blurt.cli.numbers import within
from voice_blurt.decks import playable
from voice_blurt.hearing.block import ANYBODY, RATE, Block
from voice_blurt.host.blurt.host import BlurtHost
from voice_blurt.host.display import Display
from voice_blurt.host.host import Evening
from voice_blurt.host.inbox import Inbox
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.ports import Typed
from voice_blurt.host.seat_listener import SeatListener
from voice_blurt.host.sound_check import SeatAssigner
from voice_blurt.host.speech_player import SpeechPlayer
from voice_blurt.speech.recognisers import load_recogniser
from voice_blurt.speech.voices import SynthesisedVoice
from voice_blurt.storage.journal import Journal
from voice_blurt.storage.scores import Scores
from voice_blurt.storage.settings import Settings

SEATS = 6
CARDS = 1000  # or as many words as there are
LOUDNESS, ECHO = 0.4, 0.05
DELAY = 4  # blocks, from sending a sound to hearing it
SPAN = 5  # minutes


class TimeUp(Exception):
    """The evening has lasted as long as was asked."""


class SixPlayers(RecordedRoom):
    """The room, its loudspeaker and the players."""

    def __init__(self, voices: Voices, post: Callable[[Typed], None], minutes: int) -> None:
        super().__init__(SEATS)
        self._voices, self._post, self._minutes = voices, post, minutes
        self.loudspeaker = HeardMixer()
        self._sent = deque([np.zeros(TICK, np.float32)] * DELAY)
        self._winner = None
        self.games = self.rulings = self.right = 0
        self.memory = []

    def read(self) -> Block:
        block, sent = super().read(), self.loudspeaker.next_block()
        if block.end % (60 * RATE) == 0:
            self._minute_passed()
        self._sent.append(sent)
        return replace(block, samples=block.samples + ECHO * self._sent.popleft()[:, None], host=sent)

    def show(self, view: object, private: object) -> None:
        pass

    def tell(self, event: Mapping[str, Any]) -> None:
        if event["event"] == "definition":
            shouts = self._voices.race(event["text"], event["players"], SEATS, voices=1 + self.rulings % 3)
            self._winner = shouts[0].seat
            for shout in shouts:
                self.say(shout.seat, LOUDNESS * shout.voice, shout.at)
        elif event["event"] == "ruling":
            self.rulings += 1
            self.right += event["winners"] == [self._winner]
        elif event["event"] == "paused":
            self._post(Typed(ANYBODY, "carry on"))
        elif event["event"] == "challenge":
            self._post(Typed(ANYBODY, event["colours"][0]))
        elif event["event"] == "game_over":
            self.games += 1

    def _minute_passed(self) -> None:
        recordings.load.cache_clear()  # or the players' recordings would pass for the game's growth
        self.memory.append(megabytes("VmRSS"))
        minutes = len(self.memory)
        if minutes % 10 == 0 or minutes == self._minutes:
            print(f"{minutes:4} min  {self.memory[-1]:.1f} MB  {self.right} of {self.rulings} right", flush=True)
        if minutes == self._minutes:
            raise TimeUp


class Patient(SynthesisedVoice):
    """Holds the room's clock until each line is ready."""

    def render(self, *sentences):
        lines = super().render(*sentences)
        wait(lines)
        return lines


def play(party, voices, inbox, home):
    """Until the party is over."""
    recogniser = load_recogniser(None, sys.exit)
    voices.write_deck(home / "deck.csv", CARDS)
    plan = planning.plan(GameOptions(players=NAMES[:SEATS], deck=str(home / "deck.csv")))
    deck = playable(plan.deck, recogniser.can_hear)
    with closing(Patient(print)) as voice, suppress(TimeUp):
        speech = SpeechPlayer(voice, party.loudspeaker)
        loop = GameLoop(party, SeatListener(recogniser), speech, Display([party]), inbox)
        assigner = SeatAssigner(loop, Settings(home, print), check=False)
        evening = Evening(loop, assigner, Scores(home, print), save_scene=None)
        for seed in count():
            game = replace(plan, deck=deck, pile=evening.scores.pile(deck, Random(seed)))
            assigner.seat(game.party)
            with closing(Journal.begin(home, game, seed, {}, print)) as journal:
                BlurtHost(evening, journal).run()


def main() -> None:
    parser = command.parser_for(__doc__)
    command.add_words(parser)
    parser.add_argument("--minutes", type=within(int, 2, 1440), default=240, help="of sound")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    voices, inbox = Voices(args.words, args.seed), Inbox()
    party = SixPlayers(voices, inbox.post, args.minutes)
    with tempfile.TemporaryDirectory() as home:
        play(party, voices, inbox, Path(home))
    span = min(SPAN, args.minutes // 2)
    first, last = median(party.memory[:span]), median(party.memory[-span:])
    print(f"Memory grew by {last - first:.1f} MB (target: under 20), from {first:.1f}; peak {megabytes('VmHWM'):.1f}")
    print(f"{party.games} games ended, at {60 * args.minutes / time.process_time():.1f} times real time on one core")


if __name__ == "__main__":
    command.run(main)
