"""Recognises words with Vosk, the recogniser that the game is tuned for."""

import json
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import vosk

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.native import narrow_path
from voice_blurt.referee import vocabulary
from voice_blurt.referee.recogniser import Hypothesis, Vocabulary
from voice_blurt.referee.words import Words

_NEEDED = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")
# The referee wants to know how far behind the answer came, so hypotheses that lose are kept for longer.
_DECODING = ("--beam=13", "--lattice-beam=7", "--frames-per-chunk=33")
# Nearly all of a spotter's cost is the network's, which long chunks lower; tuned on the hubbub races.
_SPOTTING = ("--beam=16", "--lattice-beam=0.5", "--frames-per-chunk=75")
MOST_HYPOTHESES = 12  # for one utterance; more would only be variants of these
FAVOUR = 20  # times that the grammar lists the answer, which makes it so much likelier than any one rival
CUE_FAVOUR = 10  # the same for a spotter's cues; tuned on the hubbub races


class Vosk:
    """A `Recogniser` that uses a small Vosk model."""

    name = "Vosk"
    wide = True

    def __init__(self, folder: Path) -> None:
        if (folder / "graph/HCLG.fst").is_file():
            raise Mistake(f"{folder} is a large Vosk model, which cannot listen for chosen words: use a small one")
        for name in _NEEDED:
            if not (folder / name).is_file():
                raise Mistake(f"{folder} is not the folder of a Vosk model: it has no {name}")
        vosk.SetLogLevel(-2)
        self.model = _load(folder, _DECODING)
        self._spotting_model = _load(folder, _SPOTTING)

    def knows(self, word: str) -> bool:
        return bool(self.model.vosk_model_find_word(word) >= 0)

    def can_hear(self, answer: str, say: str = "") -> bool:
        return vocabulary.can_hear(answer, say, self.knows)

    def decoder(self, vocabulary: Vocabulary) -> "VoskDecoder":
        return VoskDecoder(self.model, vocabulary)

    def spotter(self, cues: Sequence[Words]) -> "VoskSpotter":
        return VoskSpotter(self._spotting_model, cues)


def _load(folder: Path, search: tuple[str, ...]) -> vosk.Model:
    try:
        with (
            tempfile.TemporaryDirectory(prefix="voice-blurt-", ignore_cleanup_errors=True) as scratch,
            narrow_path(_with_our_settings(folder, Path(scratch), search)) as copy,
        ):
            return vosk.Model(str(copy))
    except OSError as error:
        raise Mistake(f"the Vosk model in {folder} cannot be copied to a temporary folder: {error}") from error
    except Exception as error:  # Vosk raises nothing narrower
        raise Mistake(f"the Vosk model in {folder} is damaged or cannot be read") from error


def _with_our_settings(folder: Path, copy: Path, search: tuple[str, ...]) -> Path:
    """Vosk takes settings only from the model's folder, and that belongs to the user."""
    # With dither, which is random, one recording would get different rulings.
    settings = {"conf/mfcc.conf": ("--dither=0",), "conf/model.conf": search}
    for source in (path for part in ("am", "conf", "graph", "ivector") for path in (folder / part).rglob("*")):
        name = source.relative_to(folder).as_posix()
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        if name in settings:
            (copy / name).write_bytes(source.read_bytes() + "\n".join(["", *settings[name], ""]).encode())
        elif source.is_file():
            try:
                (copy / name).symlink_to(source.resolve())
            except OSError:  # Windows keeps links for administrators
                shutil.copyfile(source, copy / name)
    return copy


class VoskDecoder:
    """Decodes one utterance after another against one vocabulary, as the sound comes in."""

    def __init__(self, model: vosk.Model, vocabulary: Vocabulary) -> None:
        answers, phrases = ([" ".join(words) for words in each] for each in (vocabulary.answers, vocabulary.phrases))
        grammar = [*answers * FAVOUR, *phrases, *vocabulary.rivals, "[unk]"]
        self._vosk = vosk.KaldiRecognizer(model, RATE, json.dumps(grammar))
        self._vosk.SetMaxAlternatives(MOST_HYPOTHESES)
        self._vosk.SetWords(True)
        self._fed = 0
        self._zero = 0.0  # Vosk's times run on from one utterance to the next

    def feed(self, sound: Samples) -> None:
        self._vosk.AcceptWaveform(_pcm(sound))
        self._fed += len(sound)

    def finish(self) -> list[Hypothesis]:
        hypotheses = []
        for hypothesis in json.loads(self._vosk.FinalResult()).get("alternatives", []):
            words = hypothesis.get("result", [])
            spans = tuple((word["start"] - self._zero, word["end"] - self._zero) for word in words)
            hypotheses.append(Hypothesis(tuple(word["word"] for word in words), spans, hypothesis["confidence"]))
        self._zero = self._fed / RATE
        return hypotheses


class VoskSpotter:
    """Watches the best reading so far, where the cues' only rival is the unknown word."""

    def __init__(self, model: vosk.Model, cues: Sequence[Words]) -> None:
        texts = [" ".join(words) for words in cues]
        self._cue = re.compile("|".join(rf"\b{re.escape(text)}\b" for text in texts))
        self._vosk = vosk.KaldiRecognizer(model, RATE, json.dumps([*texts * CUE_FAVOUR, "[unk]"]))
        self._found = 0

    def feed(self, sound: Samples) -> bool:
        self._vosk.AcceptWaveform(_pcm(sound))
        return self._has_more(json.loads(self._vosk.PartialResult()).get("partial", ""))

    def finish(self) -> bool:
        more = self._has_more(json.loads(self._vosk.FinalResult())["text"])
        self._found = 0
        return more

    def _has_more(self, text: str) -> bool:
        before, self._found = self._found, len(self._cue.findall(text))
        return self._found > before


def _pcm(sound: Samples) -> bytes:
    return (np.clip(sound, -1, 1) * 32767).astype(np.int16).tobytes()
