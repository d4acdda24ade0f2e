"""Starts `synthesiser.py`, asks it for lines, and never waits for it for long."""

import json
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from voice_blurt.errors import Mistake
from voice_blurt.host.ports import Line
from voice_blurt.speech.rendering import read_line, speakable
from voice_blurt.text import plain

GLANCE = 0.05  # seconds
# macOS lists its joke voices first. Its best ones have the first of these identifiers.
BETTER_VOICES = ("com.apple.voice.premium", "com.apple.voice.enhanced", "com.apple.voice", "com.apple.ttsbundle")
OLDER_MAC_VOICES = ("Samantha", "Daniel", "Alex", "Karen")  # the sober ones, where identifiers do not tell


class VoiceFailure(Exception):
    """The synthesiser gave no speech. The message says how, and reads well after "The voice"."""


class NoVoice(VoiceFailure):
    """The synthesiser does not start."""


class SynthesiserProcess:
    """One run of `synthesiser.py`: Piper with that model, or else the system's voice of that name."""

    def __init__(self, model: Path | None = None, name: str | None = None) -> None:
        self._name = name
        self._folder = Path(tempfile.mkdtemp(prefix="voice-blurt-"))
        script = Path(__file__).with_name("synthesiser.py")
        self._process = subprocess.Popen(
            [sys.executable, "-P", script, self._folder, *([model] if model else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl-C is for the game.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._answers: queue.Queue[dict[str, Any] | None] = queue.Queue()
        self._greeting: dict[str, Any] | None = None
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

    def voice(self, patience: float) -> str | None:
        """The identifier of the voice to use, once it has started. An unknown name is a `Mistake`."""
        return _choose(self._name, self._greeted(patience))

    def english_voices(self, patience: float) -> list[str]:
        """Their names, the best first."""
        return [plain(title) for _, title, english in sorted(self._greeted(patience)["voices"], key=_rank) if english]

    def _greeted(self, patience: float) -> dict[str, Any]:
        self._greeting = self._greeting or self._answer(patience) or {"error": "it ended"}
        if "error" in self._greeting:
            raise NoVoice(f"does not start ({plain(self._greeting['error'])[:200]})")
        return self._greeting

    def say(self, text: str, rate: int, patience: float) -> Line:
        path = self._folder / "line.wav"
        request = json.dumps({"text": speakable(text), "path": str(path), "voice": self.voice(patience), "rate": rate})
        assert self._process.stdin
        for _ in range(2):  # Now and then a file comes out empty.
            self._folder.mkdir(exist_ok=True)
            path.unlink(missing_ok=True)
            self._process.stdin.write(f"{request}\n".encode())
            self._process.stdin.flush()
            if self._answer(patience) is None:
                break
            if line := read_line(path, text):
                return line
        raise VoiceFailure("gives no sound")

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _read(self, answers: IO[bytes]) -> None:
        with answers:
            for answer in answers:
                with suppress(ValueError):
                    self._answers.put(json.loads(answer))
        self._answers.put(None)

    def _answer(self, patience: float) -> dict[str, Any] | None:
        """None if the child has ended. The wait is in glances, so that a stall of our own is not held against it."""
        for _ in range(round(patience / GLANCE)):
            with suppress(queue.Empty):
                answer = self._answers.get(timeout=GLANCE)
                if answer is None:
                    self._answers.put(None)
                return answer
        raise VoiceFailure("does not answer")


def _choose(name: str | None, greeting: dict[str, Any]) -> str | None:
    """The identifier of the voice of that name. With no name: the default if it speaks English, else one that does."""
    voices: list[tuple[str, str, bool]] = sorted(greeting["voices"], key=_rank)
    english = {identifier: title for identifier, title, speaks_english in voices if speaks_english}
    if name is None:
        return None if greeting["default"] in english else next(iter(english), None)
    wanted = plain(name).casefold()
    exact = [each for each, title, _ in voices if wanted in (title.casefold(), each.casefold(), each.split("/")[-1])]
    partly = [each for each, title, _ in voices if wanted and wanted in title.casefold()]
    if exact or partly:
        return (exact or partly)[0]
    choices = ", ".join(f'"{title}"' for title in english.values()) or "none"
    raise Mistake(
        f'No voice is called "{plain(name)[:100]}". Leave out --voice for the usual one. '
        f"The English voices are: {choices}"
    )


def _rank(voice: tuple[str, str, bool]) -> tuple[bool, ...]:
    identifier, title, speaks_english = voice
    return (
        not speaks_english,
        *(not identifier.startswith(each) for each in BETTER_VOICES),
        title not in OLDER_MAC_VOICES,
    )
