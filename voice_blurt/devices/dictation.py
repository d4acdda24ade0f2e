"""Chooses who takes down Bleff's definitions: Whisper, else Vosk's full vocabulary, else nobody."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from voice_blurt.devices.models import Unavailable
from voice_blurt.devices.whisper import Whisper, find_whisper
from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.referee.dictation import Dictation, Transcript, as_dictated, is_gibberish, levelled

SURE_OF_EACH = 0.4
SURE_ON_AVERAGE = 0.85


class VoskDictation:
    name = "Vosk"

    def __init__(self, model: Any) -> None:
        self._model = model

    def transcribe(self, sound: Samples) -> Transcript:
        words = self._words(sound)
        text = as_dictated(" ".join(word["word"] for word in words))
        if is_gibberish(text):  # a cough comes out as "huh", and a rustle as "the"
            return Transcript("", sure=False)
        chances = np.array([word["conf"] for word in words])
        return Transcript(text, sure=bool(chances.min() >= SURE_OF_EACH and chances.mean() >= SURE_ON_AVERAGE))

    def _words(self, sound: Samples) -> list[dict[str, Any]]:
        import vosk

        recogniser = vosk.KaldiRecognizer(self._model, RATE)
        recogniser.SetWords(True)
        pcm = (np.pad(levelled(sound), RATE // 5) * 32767).astype("<i2")
        results = [
            recogniser.Result()
            for start in range(0, len(pcm), RATE // 4)
            if recogniser.AcceptWaveform(pcm[start : start + RATE // 4].tobytes())
        ]
        results.append(recogniser.FinalResult())
        return [word for result in results for word in json.loads(result).get("result", [])]


def load_dictation(recogniser: object, warn: Callable[[str], None]) -> Dictation | None:
    """`recogniser` is the game's own. If that is Vosk, its model can take dictation too."""
    try:
        return Whisper(find_whisper())
    except Unavailable as why:
        model = getattr(recogniser, "model", None)
        if model is None:
            warn(f"Definitions are best typed, as there is neither Vosk nor Whisper to take them down: {why}.")
            return None
        warn(f"Vosk takes the definitions down, and mishears more than Whisper would: {why}.")
        return VoskDictation(model)
