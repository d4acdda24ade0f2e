"""Says each answer of a deck to the referee in one eSpeak NG voice after another, and lists those it never hears.

    python -m scripts.tools.check_deck_hearing DECK

A synthetic voice shows that a card can be won. It says nothing of how well real voices are heard.
"""

import argparse
import io
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_blurt.decks import load_deck
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE, Block, Samples
from voice_blurt.hearing.seating import one_for_all
from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.rules.cards import Definition
from voice_blurt.speech.recognisers import Recogniser, load_recogniser

VOICES = ("en-us", "en-us+f2", "en-gb", "en-us+m3", "en-us+f4", "en-gb-x-rp+f3", "en-us+m7", "en-us+klatt")
BLOCK = RATE // 50
QUIET = RATE * 3 // 4  # before the word, to learn the room's noise, and after it, to let it end
HISS = 3e-4


def spoken(text: str, voice: str) -> Samples:
    command = ["espeak-ng", "-v", voice, "-s", "150", "--stdout"]
    wave = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    sound, rate = soundfile.read(io.BytesIO(wave))
    sound = np.pad(0.3 * soxr.resample(sound, rate, RATE), QUIET)
    return np.asarray(sound + np.random.default_rng(0).normal(0, HISS, len(sound)), np.float32)


def wins(sound: Samples, card: Definition, recogniser: Recogniser) -> bool:
    listener = Listener(recogniser, one_for_all(1, ["microphone"]))
    listener.listen_for(Wanted.of(card))
    silence = np.zeros(BLOCK, np.float32)
    blocks = (Block(at, sound[at : at + BLOCK, None], silence) for at in range(0, len(sound) - BLOCK, BLOCK))
    return any(heard.verdict is Verdict.RIGHT for block in blocks for heard in listener.hear(block))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deck", help="blurt, junior or a file")
    parser.add_argument("--model", type=Path, metavar="FOLDER", help="the Vosk model")
    args = parser.parse_args()
    try:
        cards = load_deck(args.deck)
        recogniser = load_recogniser(args.model, lambda warning: print(warning, file=sys.stderr))
    except Mistake as mistake:
        parser.error(str(mistake))
    heard: Counter[str] = Counter()
    for card in cards:
        if voice := next((each for each in VOICES if wins(spoken(card.answer, each), card, recogniser)), None):
            heard[voice] += 1
        else:
            print(f"never heard: {card.answer}", flush=True)
    print(f"{recogniser.name} heard {heard.total():,} of {len(cards):,} answers.")
    print("First heard from:", ", ".join(f"{voice} {heard[voice]:,}" for voice in VOICES))
    return int(heard.total() < len(cards))


if __name__ == "__main__":
    sys.exit(main())
