"""Measures how well an answer is heard by its sound alone, where the recogniser does not know the word.

    python -m scripts.bench.by_sound WORDS [--seed 7]

Each recorded word is said in a simulated room, and ruled on twice: as it is, and with the word hidden from Vosk.
The same recording is then said against the everyday word that sounds most like it, and against an unrelated one.
Last, eSpeak NG says school words that Vosk really lacks, against themselves and against the nearest other one.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from rapidfuzz.distance.Levenshtein import distance

from scripts.bench.command import add_words, count, parser_for, run
from scripts.bench.recordings import Recordings
from scripts.bench.trials import Trial
from scripts.tools.check_deck_hearing import VOICES, spoken, wins
from tests.rigs.room import Room
from voice_blurt.hearing.seating import one_for_all
from voice_blurt.referee.answers import forms
from voice_blurt.referee.by_sound import school_words
from voice_blurt.referee.matching import same_words
from voice_blurt.referee.pronouncing import everyday, letters
from voice_blurt.referee.recogniser import Decoder, Recogniser, Vocabulary
from voice_blurt.referee.vocabulary import SHORTEST_PART, can_hear, sayable
from voice_blurt.rules.cards import Definition
from voice_blurt.speech.recognisers import load_recogniser

VOWELS = letters("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW")


@dataclass(frozen=True)
class Without:
    """A recogniser that lacks one word, its other forms, its halves, and all that sounds the same."""

    recogniser: Recogniser
    hidden: str
    name = "Vosk"
    wide = True

    def knows(self, word: str) -> bool:
        lacking = (word,) in forms([self.hidden]) or same_words((word,), (self.hidden,))
        rest = self.hidden.removeprefix(word)
        half = self.hidden.startswith(word) and min(len(word), len(rest)) >= SHORTEST_PART and rest in everyday()
        return not (lacking or half) and self.recogniser.knows(word)

    def decoder(self, vocabulary: Vocabulary) -> Decoder:
        return self.recogniser.decoder(vocabulary)


def syllables(word: str) -> int:
    return sum(sound in VOWELS for sound in everyday()[word][0])


def nearest(word: str) -> str:
    """Another word of as many syllables, that neither holds it nor is held in it."""
    sound = everyday()[word][0]
    others = (each for each, ways in everyday().items() if ways and not any(w in sound or sound in w for w in ways))
    alike = (each for each in others if syllables(each) == syllables(word) and (word,) not in forms([each]))
    return min(alike, key=lambda each: distance(sound, everyday()[each][0]))


def school(vosk: Recogniser, words: Iterable[str], most: int) -> None:
    lacking = [str(word) for word in words if not sayable((str(word),), vosk.knows)]
    print(f"school words: Vosk lacks {len(lacking)}, of which {sum(map(vosk.can_hear, lacking))} have stand-ins")
    heard = let_in = 0
    for word, voice in zip(lacking[:most], cycle(VOICES), strict=False):
        near = min((each for each in lacking if word not in each and each not in word), key=partial(distance, word))
        heard += wins(sound := spoken(word, voice), Definition(word, ""), vosk)
        let_in += wins(sound, Definition(near, ""), vosk)
    print(f"school words, of {len(lacking[:most])}: heard {heard}; the nearest other let in {let_in}")


def main() -> None:
    parser = parser_for(__doc__)
    add_words(parser)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--count", type=count, default=100, help="recordings of each length, at most")
    args = parser.parse_args()
    vosk = load_recogniser(None, print)
    trial = Trial(Recordings.read(args.words), vosk, args.seed, args.count)
    room, seating = Room("close", 1, args.seed), one_for_all(1, [""])
    for name, lengths in (("one syllable", {1}), ("longer", range(2, 9))):
        words = [word for word in trial.clips if syllables(word) in lengths]
        clips = [clip for word in words for clip in trial.clips[word][:3]]
        won: Counter[str] = Counter()
        for k in (chosen := trial.random.permutation(len(clips))[: args.count]):
            if not can_hear(word := clips[k].text, "", Without(vosk, word).knows):
                won["left out"] += 1
                continue
            take = room.record(2.6, trial.say(1, clips[k].voice(), 0.5))
            other = str(trial.random.choice([each for each in words if not same_words((each,), (word,))]))
            for kind, answer in (("heard", word), ("near miss let in", nearest(word)), ("unrelated let in", other)):
                for way, trial.recogniser in (("known", vosk), ("by sound", Without(vosk, answer))):
                    won[f"{kind}, {way}"] += bool(trial.winners(take, seating, answer))
        print(f"{name}, of {len(chosen)}:", "; ".join(f"{kind} {wins}" for kind, wins in won.items()), flush=True)
    school(vosk, trial.random.permutation(sorted(school_words())), args.count)


if __name__ == "__main__":
    run(main)
