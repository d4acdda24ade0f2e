"""Finds the scenes and recordings that a name on the command line stands for."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from glob import glob
from pathlib import Path

from voice_blurt.errors import Mistake

SCENES = (".json",)
RECORDINGS = (
    *(".wav", ".flac", ".aif", ".aiff", ".aifc", ".mp3", ".ogg", ".oga", ".opus"),
    *(".m4a", ".m4b", ".m4v", ".mp4", ".mov", ".qta", ".3gp", ".3gpp", ".aac", ".amr", ".caf", ".webm", ".mka", ".mkv"),
)


def matching(name: str) -> list[str]:
    """Windows' shells leave `*.json` to the program."""
    return [name] if os.path.lexists(name) else sorted(glob(name)) or [name]  # noqa: PTH207


def files_of(name: str, bare_too: bool, warn: Callable[[str], None]) -> list[str]:
    """The file itself, or a folder's scenes, or else its recordings. Beside scenes, those are the scenes' own."""
    if not os.path.isdir(name):  # noqa: PTH112, as `Path.is_dir` raises for a name that is too long
        return [name]
    folder = Path(name)
    files = _files_in(folder)
    scenes, recordings = ([path for path in files if path.suffix.lower() in kinds] for kinds in (SCENES, RECORDINGS))
    if recordings and not scenes and not bare_too:
        raise Mistake(f"{folder}: it has no scenes, and its bare recordings need --answer WORD")
    taken = scenes or recordings
    left_out = []
    if inner := _folders_with(folder, SCENES if scenes else SCENES + RECORDINGS):
        left_out += [f"Folders inside it are not entered, such as {inner[0]}"]
    if scenes and recordings and bare_too:
        left_out += ["It has JSON files, so its recordings are not ruled on by themselves"]
    if not scenes and (others := sorted({*files} - {*recordings})):
        left_out += [f"Files not named like recordings are left out, such as {others[0].name}"]
    if not taken:
        raise Mistake(". ".join((f"{folder}: it has no scenes (JSON files) and no recordings", *left_out)))
    for sentence in left_out:
        warn(f"{folder}: {sentence}.")
    return [*map(str, taken)]


def _files_in(folder: Path) -> list[Path]:
    return [path for path in _shown(folder) if not path.is_dir()]


def _folders_with(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """Those just inside it."""
    found = []
    for inner in _shown(folder):
        with suppress(Mistake):
            found += [inner] if any(path.suffix.lower() in suffixes for path in _files_in(inner)) else []
    return found


def _shown(folder: Path) -> list[Path]:
    """In the same order on every system, and without hidden files, such as the `._x.json` that macOS adds to a copy."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        raise Mistake(f"{folder}: it cannot be read ({error.strerror})") from None
    return [path for path in paths if not path.name.startswith(".")]
