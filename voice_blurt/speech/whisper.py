"""Transcribes Bleff's definitions with Whisper, through the optional faster-whisper."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_blurt.downloads.models import GetModel, Model, Unavailable, hosted, obtain
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.invocation import pip_install
from voice_blurt.native import load_failure
from voice_blurt.referee.dictation import Transcript, is_gibberish, levelled
from voice_blurt.rules.bleff import alike

_COMMIT = "3d3d5dee26484f91867d81cb899cfcf72b96be6c"
WHISPER = Model(
    "faster-whisper-base.en",
    "Whisper's model",
    hosted(
        "Systran/faster-whisper-base.en",
        _COMMIT,
        ("model.bin", "2a166925539a16005f14ff328359f9b9adb9dc4fb631bb3b227526862e93e2ef", 145_216_508),
        ("config.json", "f3bc3821e9fc76a27bae538e11ae5b677dcdd352b4600429ce7951d398569aeb", 2_227),
        ("tokenizer.json", "929c5252409436dce1b38a75d1abbcb5e132d170d8e324e4e04ed915fa2d22df", 2_128_466),
        ("vocabulary.txt", "ff77588746d3a2595d32ab5b69ffd7b95ce2441ac57533cb66fc3eb575a115cf", 422_309),
    ),
    also_in=(f"whisper/models--Systran--faster-whisper-base.en/snapshots/{_COMMIT}",),
)
FILES = ("model.bin", "config.json", "tokenizer.json", "vocabulary.*")
WINDOW = 30 * RATE  # samples that Whisper was trained to hear at once
# A score is the mean log probability of a transcript's tokens.
SURE_SCORE = -0.45  # below this the host asks again; chosen on the dictation benchmark's sentences and synthetic ones
MADE_UP_SCORE = -1.6  # below this, the words were put to a cough or a laugh


def find_whisper(get: GetModel = obtain) -> Path:
    """The folder in VOICE_BLURT_WHISPER, or else the game's own copy."""
    named = os.environ.get("VOICE_BLURT_WHISPER")
    if named and not _whole(Path(named).expanduser()):
        raise Mistake(f"VOICE_BLURT_WHISPER names {named}, which is not a faster-whisper model ({', '.join(FILES)})")
    if not find_spec("faster_whisper"):
        raise Unavailable(f"Whisper is not installed ({pip_install('faster-whisper')})")
    return Path(named).expanduser() if named else get(WHISPER)


def _whole(folder: Path) -> bool:
    return all(any(folder.glob(pattern)) for pattern in FILES)


class Whisper:
    """Transcribes a sentence with a Whisper model.

    It encodes only as much sound as was spoken, which is several times quicker than Whisper's 30 s window. Given so
    short a window, the decoder misses the silence that tells it to stop, and says the sentence over and over. So the
    rest of the window is filled in from a silence that was encoded once.
    """

    name = "Whisper"

    def __init__(self, folder: Path) -> None:
        try:
            from faster_whisper import WhisperModel
            from faster_whisper.tokenizer import Tokenizer

            threads = min(4, max(1, (os.cpu_count() or 1) - 1))  # One core is the listener's.
            self._whisper = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads)
        except Exception as error:  # tokenizers raises a bare Exception
            raise Unavailable(load_failure(error) or f"the model in {folder} does not load ({error})") from error
        multilingual = self._whisper.model.is_multilingual
        self._tokens = Tokenizer(self._whisper.hf_tokenizer, multilingual, task="transcribe", language="en")
        # Silence is encoded as what follows a sound, so it begins with one. The game starts meanwhile.
        hiss = levelled(np.random.default_rng(0).standard_normal(RATE, dtype=np.float32))
        self._silence = ThreadPoolExecutor(1).submit(self._encode, hiss, WINDOW)

    def transcribe(self, sound: Samples) -> Transcript:
        speech = _speech_in(levelled(sound))
        if not len(speech):
            return Transcript("", sure=False)
        written, score = self._decode(speech[:WINDOW])
        text = alike(written)
        if score < MADE_UP_SCORE or is_gibberish(text):
            return Transcript("", sure=False)
        repeat = re.match(r"((?:\S+ ){3,}?)\1", text + " ")  # should it say the sentence twice after all
        sure = score >= SURE_SCORE and len(speech) <= WINDOW
        return Transcript(repeat[1].strip() if repeat else text, sure, starred="*" in written)

    def _encode(self, sound: Samples, length: int) -> NDArray[np.float32]:
        features = self._whisper.feature_extractor(np.pad(sound, (0, length - len(sound))), padding=0)
        return np.array(self._whisper.encode(features))

    def _decode(self, speech: Samples) -> tuple[str, float]:
        from ctranslate2 import StorageView

        heard = self._encode(speech, min(len(speech) + 2 * RATE, WINDOW))
        window = np.concatenate([heard, self._silence.result()[:, heard.shape[1] :]], axis=1)
        (result,) = self._whisper.model.generate(
            StorageView.from_array(np.ascontiguousarray(window)),
            [[*self._tokens.sot_sequence, self._tokens.no_timestamps]],
            beam_size=3,
            max_length=2 * (12 + 6 * len(speech) // RATE),  # half of it may be used, and nobody talks faster
            suppress_tokens=[-1, *self._tokens.non_speech_tokens],
            return_scores=True,
        )
        return self._tokens.decode(result.sequences_ids[0]), result.scores[0]


def _speech_in(sound: Samples) -> Samples:
    """`sound` without its long pauses and noises, over which Whisper would make words up."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    # Laughs and sneezes pass the usual threshold of 0.5.
    options = VadOptions(
        threshold=0.85, neg_threshold=0.35, min_speech_duration_ms=150, min_silence_duration_ms=700, speech_pad_ms=400
    )
    spans = get_speech_timestamps(sound, options) if len(sound) else []
    return np.concatenate([sound[:0], *(sound[span["start"] : span["end"]] for span in spans)])
