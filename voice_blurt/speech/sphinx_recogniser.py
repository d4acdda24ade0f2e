"""Recognises words with PocketSphinx, which comes with its own model and stands in where Vosk's cannot be had."""

from pathlib import Path

import numpy as np
import pocketsphinx

from voice_blurt.hearing.block import Samples
from voice_blurt.native import narrow_path
from voice_blurt.referee import vocabulary
from voice_blurt.referee.recogniser import Hypothesis, Vocabulary

MOST_RIVALS = 100  # words; it is slow, and each rival costs right answers
# Weights in the grammar, where the answer's is 1. Tuned with the referee, on the race scenes.
RIVAL_ODDS = 1e-20  # it seldom hears the answer unless it strongly expects to
PHRASE_ODDS = 1e-8  # of a command or a number
NEXT_WORD_ODDS = 1e-15  # or every breath becomes a word
FRAMES_A_SECOND = 100


class Sphinx:
    """A `Recogniser` that uses PocketSphinx. It gives one hypothesis, and no score."""

    name = "PocketSphinx"
    wide = False

    def __init__(self) -> None:
        beams = {"beam": 1e-80, "pbeam": 1e-80, "wbeam": 1e-60}
        with narrow_path(Path(pocketsphinx.get_model_path("en-us"))) as folder:
            model = {"hmm": str(folder / "en-us"), "dict": str(folder / "cmudict-en-us.dict")}
            self._sphinx = pocketsphinx.Decoder(lm=None, lw=1, bestpath=False, loglevel="FATAL", **model, **beams)
        self._vocabulary: Vocabulary | None = None

    def knows(self, word: str) -> bool:
        return self._sphinx.lookup_word(word) is not None

    def can_hear(self, answer: str, say: str = "") -> bool:
        return vocabulary.can_hear(answer, say, self.knows)

    def decoder(self, vocabulary: Vocabulary) -> "SphinxDecoder":
        return SphinxDecoder(self, vocabulary)

    def read(self, sound: Samples, vocabulary: Vocabulary) -> list[Hypothesis]:
        if vocabulary != self._vocabulary:
            self._listen_for(vocabulary)
        self._sphinx.reinit_feat()  # or the last utterance would colour this one
        self._sphinx.start_utt()
        self._sphinx.process_raw((np.clip(sound, -1, 1) * 32767).astype(np.int16).tobytes(), full_utt=True)
        self._sphinx.end_utt()
        found = [(part.word.split("(")[0], part.start_frame, part.end_frame + 1) for part in self._sphinx.seg() or ()]
        found = [part for part in found if part[0] and part[0][0] not in "<["]  # not <sil> or [NOISE]
        spans = tuple((start / FRAMES_A_SECOND, end / FRAMES_A_SECOND) for _, start, end in found)
        return [Hypothesis(tuple(word for word, _, _ in found), spans, 0.0)]

    def _listen_for(self, vocabulary: Vocabulary) -> None:
        """State 0 is before a word and state 1 after it. A target of several words has states of its own."""
        arcs: list[tuple[int, int, float] | tuple[int, int, float, str]] = [(1, 0, NEXT_WORD_ODDS)]
        arcs += [(0, 1, RIVAL_ODDS, word) for word in vocabulary.rivals[:MOST_RIVALS]]
        free = 2
        for targets, odds in ((vocabulary.answers, 1.0), (vocabulary.phrases, PHRASE_ODDS)):
            for words in targets:
                states = [0, *range(free, free + len(words) - 1), 1]
                free += len(words) - 1
                arcs += [(states[k], states[k + 1], 1.0 if k else odds, word) for k, word in enumerate(words)]
        self._sphinx.add_fsg("wanted", self._sphinx.create_fsg("wanted", 0, 1, arcs))
        self._sphinx.activate_search("wanted")
        self._vocabulary = vocabulary


class SphinxDecoder:
    """Saves an utterance up and decodes it whole, which PocketSphinx does much better than a stream."""

    def __init__(self, sphinx: Sphinx, vocabulary: Vocabulary) -> None:
        self._sphinx = sphinx
        self._vocabulary = vocabulary
        self._sounds: list[Samples] = []

    def feed(self, sound: Samples) -> None:
        self._sounds.append(sound)

    def finish(self) -> list[Hypothesis]:
        sounds, self._sounds = self._sounds, []
        return self._sphinx.read(np.concatenate(sounds), self._vocabulary) if sounds else []
