"""Has ffmpeg, or macOS's afconvert, decode a recording that libsndfile cannot."""

import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from voice_blurt.hearing.block import RATE
from voice_blurt.scenes.formats import Format, Unreadable

MAX_MINUTES = 60  # of sound, as all of it is decoded to a temporary file
MAX_BYTES = 2**30  # of that file
MAX_SECONDS = 120  # that a decoder may take
LOOK_EVERY = 0.05  # seconds

APPLES = (Format.M4A, Format.AAC, Format.AMR, Format.CAF)  # those that afconvert reads
HOW_TO_CONVERT = "Install ffmpeg (ffmpeg.org) and try again, or convert it to WAV with a program such as VLC"


def decode(path: Path, kind: Format, wav: Path) -> None:
    """Writes the sound to `wav`, at the room's rate."""
    words = _command(path.absolute(), kind, wav)
    program, nothing = Path(words[0]).stem, subprocess.DEVNULL
    try:
        process = subprocess.Popen(words, stdin=nothing, stdout=nothing, stderr=nothing)
    except OSError as error:
        raise Unreadable(f"{program} cannot be run to decode it ({error.strerror}). {HOW_TO_CONVERT}") from None
    deadline = time.monotonic() + MAX_SECONDS
    try:
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(LOOK_EVERY)
            if wav.exists() and wav.stat().st_size > MAX_BYTES:
                raise Unreadable(
                    f"it decodes to over {MAX_BYTES // 2**20:,} MB, which is the limit. Convert it to FLAC"
                )
            if time.monotonic() > deadline:
                raise Unreadable(f"{program} took over {MAX_SECONDS} s, which is the limit. Convert it to FLAC")
    finally:
        process.kill()
        process.wait()
    if process.returncode or not wav.exists():
        raise Unreadable(f"{program} cannot decode it: it is cut short or damaged, or holds no sound")


def _command(path: Path, kind: Format, wav: Path) -> list[str]:
    if ffmpeg := shutil.which("ffmpeg"):
        # Left to guess the format, ffmpeg would follow a playlist to other files and to the network.
        reading = ["-nostdin", "-xerror", "-protocol_whitelist", "file", "-f", kind.value, "-i", f"file:{path}"]
        writing = ["-map", "0:a:0", "-t", str(60 * MAX_MINUTES + 1), "-ar", str(RATE), "-c:a", "pcm_f32le"]
        return [ffmpeg, *reading, *writing, f"file:{wav}"]
    if kind in APPLES and (afconvert := shutil.which("afconvert")):
        return [afconvert, "-f", "WAVE", "-d", f"LEF32@{RATE}", str(path), str(wav)]
    if kind is Format.OGG:
        raise Unreadable(f"it is damaged, or a kind of Ogg that needs a decoder. {HOW_TO_CONVERT}")
    raise Unreadable(f"it is {kind.name.lower()}, which needs a decoder. {HOW_TO_CONVERT}")
