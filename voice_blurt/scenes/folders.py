"""Finds the scenes and recordings that a name on the command line stands for."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from glob import glob
from pathlib import Path

from voice_blurt.errors import Mistake

SCENES = (".json",)
RECORDINGS = (
    *(".wav", ".flac", ".aif", ".aiff", ".mp3", ".ogg", ".oga", ".opus"),
    *(".m4a", ".mp4", ".3gp", ".aac", ".amr", ".caf", ".webm"),
)


def matching(name: str) -> list[str]:
    """Windows' shells leave `*.json` to the program."""
    return [name] if os.path.lexists(name) else sorted(glob(name)) or [name]  # noqa: PTH207


def files_of(name: str, bare_too: bool, warn: Callable[[str], None]) -> list[str]:
    """The file itself, or a folder's scenes, or else its recordings. Beside scenes, those are the scenes' own."""
    if not os.path.isdir(name):  # noqa: PTH112, as `Path.is_dir` raises for a name that is too long
        return [name]
    folder = Path(name)
    scenes, recordings = (_files_in(folder, suffixes) for suffixes in (SCENES, RECORDINGS))
    inner = _folders_of_scenes(folder)
    not_entered = f"Folders inside it are not entered, and {inner[0]} has JSON files" if inner else ""
    if recordings and not scenes and not bare_too:
        raise Mistake(f"{folder}: it has no scenes, and its bare recordings need --answer WORD")
    if not scenes and not recordings:
        raise Mistake(f"{folder}: it has no scenes (JSON files) and no recordings. {not_entered}".rstrip(". "))
    if inner:
        warn(f"{folder}: {not_entered}.")
    return [*map(str, scenes or recordings)]


def _files_in(folder: Path, suffixes: Iterable[str]) -> list[Path]:
    return [path for path in _shown(folder) if path.suffix.lower() in suffixes and not path.is_dir()]


def _folders_of_scenes(folder: Path) -> list[Path]:
    """Those just inside it."""
    found = []
    for inner in _shown(folder):
        with suppress(Mistake):
            found += [inner] if _files_in(inner, SCENES) else []
    return found


def _shown(folder: Path) -> list[Path]:
    """In the same order on every system, and without hidden files, such as the `._x.json` that macOS adds to a copy."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        raise Mistake(f"{folder}: it cannot be read ({error.strerror})") from None
    return [path for path in paths if not path.name.startswith(".")]
