"""What solo shows for a wrong word.

    python -m scripts.bench.wrong_words WORDS [--count 100] [--seed 1]

Each recorded word is said once at a bundled card that it does not win, 1 m from one microphone in a simulated room.
The host and the referee are the game's own, and the microphone does not hear the host.
"""

import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from scripts.bench import command
from scripts.bench.recordings import Clip, read_words
from tests.rigs.room import Room, Say
from tests.rigs.table import Scripted
from voice_blurt.decks import load_deck
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE
from voice_blurt.host.lines.commands import COMMANDS
from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.matching import read_typed
from voice_blurt.rules.party import Party
from voice_blurt.rules.pile import Pile
from voice_blurt.rules.solo import Solo, SoloSettings
from voice_blurt.speech.recognisers import load_recogniser

BEFORE, AFTER = 1.0, 1.2  # seconds of the room around each word
NOT_A_GUESS = {"hint", "paused", "scores", "question", "notice", "definition"}  # what a command leads to


def wins(text: str, answers: tuple[str, ...]) -> bool:
    return read_typed(1, text, Wanted(answers), 0).verdict is Verdict.RIGHT


def outcome(clip: Clip, events: list[dict]) -> str:
    if any(event["event"] == "ruling" and event["winners"] for event in events):
        return "taken for the answer"
    if any(event["event"] in (*NOT_A_GUESS, "ruling") for event in events):
        return "taken for a command"
    guesses = [event for event in events if event["event"] == "guess"]
    if not (wrong := [guess["text"] for guess in guesses if guess["verdict"] == "wrong"]):
        return "not made out" if guesses else "no response"
    if not wrong[-1]:
        return "a different word, not quoted"
    return "quoted as said" if wins(wrong[-1], (clip.text,)) else "quoted as another word"


def main() -> None:
    parser = command.parser_for(__doc__)
    command.add_words(parser)
    parser.add_argument("--count", type=command.count, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance, deck, room = Random(args.seed), load_deck("blurt"), Room("mono", 1)
    clips = [clip for clip in read_words(args.words) if clip.text not in COMMANDS]
    if len(clips) < args.count:
        raise Mistake(f"{args.words} has only {len(clips)} words that are not commands")
    recogniser, outcomes = load_recogniser(None, print), Counter[str]()

    def guess(table: Scripted, clip: Clip):
        voice = clip.voice()
        seconds = BEFORE + len(voice) / RATE + AFTER
        table.sound(room.record(seconds, Say(1, voice, BEFORE)).audio)
        yield "definition"
        since = len(table.events)
        yield lambda _: table.loop.now >= seconds
        outcomes[outcome(clip, table.events[since:])] += 1

    for clip in chance.sample(clips, args.count):
        card = next(card for card in chance.sample(deck, len(deck)) if not wins(clip.text, card.answers))
        with tempfile.TemporaryDirectory() as home:
            table = Scripted(Path(home), channels=1, recogniser=recogniser)
            table.play_game(Solo(Party.of(["Ann"]), (card,), Pile.of([0]), SoloSettings()), guess(table, clip))
    for name, times in outcomes.most_common():
        print(f"{times:4}  {name}")


if __name__ == "__main__":
    command.run(main)
