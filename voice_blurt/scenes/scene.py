"""Loads, replays and saves scenes: a recording of one Definition, with a JSON file. See docs/fixtures.md."""

import copy
import json
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import ANYBODY, Samples
from voice_blurt.hearing.seating import Seating, SoundCheck, by_channel, learn, one_for_all
from voice_blurt.host.lines.commands import SPOKEN
from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.referee.race import TIE_WINDOW
from voice_blurt.referee.replay import Replay, replay, tells_apart
from voice_blurt.referee.voices import KnownVoices, Voiceprinter, voiceprints_in
from voice_blurt.referee.words import words_in
from voice_blurt.scenes.keys import slips
from voice_blurt.scenes.recordings import MAX_CHANNELS, Recording, blocks, open_recording, stamp, write_recording
from voice_blurt.scenes.saved_voices import SavedVoices, voices_json
from voice_blurt.speech.recognisers import Recogniser
from voice_blurt.text import plain

FORMAT = 1
MAX_MEGABYTES = 20  # A saved seating is large.
MAX_ANSWERS = 50
MAX_ANSWER = 500  # characters
MAX_PLAYERS = 12
MAX_CHECK_SECONDS = 300  # in all: a sound check is held in memory, as the recording is not
ONE_DEVICE = "recording"


@dataclass(frozen=True)
class RecordedCheck:
    """A `SoundCheck` that is still on disk."""

    players: tuple[Recording, ...]
    loudspeaker: tuple[Recording, Recording] | None
    devices: tuple[str, ...]
    teams: tuple[int, ...]


@dataclass(frozen=True)
class Scene:
    """One recorded Definition: its sound, its answers, who sat where, and who should win."""

    path: Path
    audio: Recording
    answers: tuple[str, ...]
    seating: Seating | RecordedCheck
    host: Recording | None = None
    expect: tuple[int, ...] | None = None  # the winners, or ANYBODY for a right word, named or not
    voices: SavedVoices | None = None
    warnings: tuple[str, ...] = ()  # of keys that are nearly known ones
    checked: bool = True  # whether a sound check gave the seats, or they are only assumed

    @property
    def has_voices(self) -> bool:
        """Whether a word could be put to a seat by its voice."""
        if isinstance(self.seating, RecordedCheck):
            return len(self.seating.players) > 1 and _learnt(self.seating).shared
        return self.voices is not None

    def expects(self, winners: tuple[int, ...]) -> bool:
        return bool(winners) if self.expect == (ANYBODY,) else self.expect in (None, winners)


def load_scene(path: str | Path) -> Scene:
    path = Path(path)
    _, size = stamp(path)
    warnings: list[str] = []
    try:
        if size > MAX_MEGABYTES * 2**20:
            raise Mistake(f"it is larger than {MAX_MEGABYTES} MB, which is the limit for a scene")
        if not isinstance(data := _parsed(path), dict):
            raise Mistake('it is not a scene: a scene is a JSON object with "audio" and "answer"')
        warnings = slips(data)
        return replace(_scene(path, data), warnings=tuple(warnings))
    except Mistake as mistake:
        message = f"{mistake}. {' '.join(warnings)}" if warnings else mistake  # A slip may be its cause.
        raise Mistake(plain(f"{path}: {message}")) from None


def bare_scene(path: str | Path, answers: Sequence[str]) -> Scene:
    """A recording with no JSON file. Channel k is seat k, if the channels tell anybody apart."""
    audio = open_recording(Path(path))
    devices = [ONE_DEVICE] * audio.channels
    apart = audio.channels > 1 and tells_apart(chunk for chunk, _ in audio.chunks())
    seating = by_channel(range(audio.channels), devices) if apart else one_for_all(1, devices)
    return Scene(audio.path, audio, checked_answers(answers), seating, checked=False)


def replay_scene(
    scene: Scene,
    recogniser: Recogniser,
    strictness: str = "normal",
    tie_window: float = TIE_WINDOW,
    to_the_end: bool = False,
    voiceprinter: Voiceprinter | None = None,
    why: bool = False,
) -> Replay:
    def listen(seating: Seating) -> Replay:
        listener = Listener(recogniser, seating, strictness)
        listener.names_all = why
        if voiceprinter and scene.voices:
            listener.voices = scene.voices.known(voiceprinter)
        elif voiceprinter and isinstance(scene.seating, RecordedCheck) and scene.has_voices:
            listener.voices = _voices(scene.seating, voiceprinter)
        wanted = Wanted(scene.answers, SPOKEN)  # The commands compete with the answer, as they do in a game.
        return replay(blocks(scene.audio, scene.host), listener, wanted, tie_window, to_the_end)

    result = listen(seating := seating_of(scene))
    if scene.checked or not seating.by_level or _has_words(result):
        return result
    # A voice that is about as loud on every channel, as in a phone's stereo, is on no seat's.
    as_one = listen(one_for_all(1, [ONE_DEVICE] * scene.audio.channels))
    return as_one if _has_words(as_one) else result


def _has_words(result: Replay) -> bool:
    return bool(result.echoed) or any(heard.verdict is not Verdict.UNSURE for heard in result.ruling.evidence)


def seating_of(scene: Scene) -> Seating:
    """A copy, so that nothing learnt from one scene can reach another."""
    return copy.deepcopy(_learnt(scene.seating) if isinstance(scene.seating, RecordedCheck) else scene.seating)


@lru_cache(maxsize=64)
def _learnt(check: RecordedCheck) -> Seating:
    loudspeaker = None
    if check.loudspeaker:
        heard = [block for block, _ in blocks(*check.loudspeaker)]
        loudspeaker = np.concatenate([b.samples for b in heard]), np.concatenate([b.host for b in heard])
    return learn(SoundCheck(tuple(player.whole() for player in check.players), loudspeaker, check.devices, check.teams))


@lru_cache(maxsize=64)
def _voices(check: RecordedCheck, voiceprinter: Voiceprinter) -> KnownVoices:
    pieces = [list(voiceprints_in(player.whole(), _learnt(check), voiceprinter)) for player in check.players]
    return KnownVoices.of(voiceprinter, pieces, check.teams)


def checked_answers(answers: Sequence[str]) -> tuple[str, ...]:
    if len(answers) > MAX_ANSWERS or any(len(answer) > MAX_ANSWER for answer in answers):
        raise Mistake(f"the limit is {MAX_ANSWERS} answers of {MAX_ANSWER} characters")
    shown = tuple(map(plain, answers))
    for answer in shown:
        if not words_in(answer):
            raise Mistake(f'the answer "{answer}" has no word in it')
    return shown


def _parsed(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes(), parse_float=_number)
    except OSError as error:
        raise Mistake(f"it cannot be read ({error.strerror})") from None
    except json.JSONDecodeError as error:
        raise Mistake(f"it is not valid JSON: {error.msg} (line {error.lineno}, column {error.colno})") from None
    except (ValueError, RecursionError):
        raise Mistake("it is not a scene: a scene is JSON text, in UTF-8") from None


def _number(text: str) -> float:
    """Some programs write 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _scene(path: Path, data: dict[str, Any]) -> Scene:
    if (version := _get(data, "format", int, FORMAT)) > FORMAT:
        raise Mistake(f"it is from a newer Voice Blurt (format {version}). Upgrade to replay it")
    said = [data.get("answer"), *_get(data, "also", list, [])]
    if not all(type(answer) in (str, int) for answer in said):
        raise Mistake('"answer" is missing' if said[0] is None else '"answer", and each of "also", must be text')
    answers = checked_answers([str(answer) for answer in said])
    audio = _recording(path, _get(data, "audio", str))
    host = _recording(path, name) if (name := _get(data, "host", str, "")) else None
    devices = tuple(_list(data, "devices", str)) or (ONE_DEVICE,) * audio.channels
    if len(devices) != audio.channels:
        raise Mistake(f'"devices" names {len(devices)} channels, but {audio.path.name} has {audio.channels}')
    seating: Seating | RecordedCheck
    checked = True
    if saved := _get(data, "seating", dict, {}):
        seating = Seating.from_json(saved)
        if (needed := max(seating.channels) + 1) > audio.channels:
            raise Mistake(f'"seating" needs {needed} channels, but {audio.path.name} has {audio.channels}')
        if not 1 <= seating.seats <= MAX_CHANNELS:
            raise Mistake(f'"seating" must have 1 to {MAX_CHANNELS} seats')
    elif check := _get(data, "sound_check", dict, {}):
        seating = _check(path, check, audio, devices)
    else:
        seating, checked = by_channel(range(audio.channels), devices), False
    voices = None
    if isinstance(seating, Seating) and seating.shared and (saved := _get(data, "voices", dict, {})):
        voices = SavedVoices.from_json(saved, seating.seats)
    return Scene(
        path, audio, answers, seating, host, _expected(_get(data, "expect", dict, {})), voices, checked=checked
    )


def _check(path: Path, data: dict[str, Any], audio: Recording, devices: tuple[str, ...]) -> RecordedCheck:
    names, teams = _list(data, "players", str), _list(data, "teams", int)
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise Mistake(f'"players" must list a recording for each of 1 to {MAX_PLAYERS} players')
    if teams and len(teams) != len(names):
        raise Mistake('"teams" must have a number for each of "players"')
    players, loudspeaker = tuple(_recording(path, name) for name in names), None
    if pair := _get(data, "loudspeaker", dict, {}):
        loudspeaker = _recording(path, _get(pair, "audio", str)), _recording(path, _get(pair, "host", str))
    heard = (*players, *(loudspeaker or ())[:1])
    for each in heard:
        if each.channels != audio.channels:
            raise Mistake(f"{each.path.name} has {each.channels} channels, but {audio.path.name} has {audio.channels}")
    if sum(each.seconds for each in heard) > MAX_CHECK_SECONDS:
        raise Mistake(f"the sound check lasts more than {MAX_CHECK_SECONDS} s in all, which is the limit")
    return RecordedCheck(players, loudspeaker, devices, tuple(teams))


def _expected(expect: dict[str, Any]) -> tuple[int, ...] | None:
    if _get(expect, "anybody", bool, False):
        return (ANYBODY,)
    if expect.get("winners") is None:
        return () if expect.get("anybody") is False else None
    winners = _list(expect, "winners", int)
    if any(seat < 1 for seat in winners):
        raise Mistake('"winners" must be seats, which are numbered from 1')
    return tuple(sorted(set(winners)))


KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}


def _get(data: dict[str, Any], key: str, kind: type, default: Any = None) -> Any:
    value = default if data.get(key) is None else data[key]
    if type(value) is not kind:
        raise Mistake(f'"{key}" is missing' if value is None else f'"{key}" must be {KINDS[kind]}')
    return value


def _list(data: dict[str, Any], key: str, kind: type) -> list[Any]:
    values: list[Any] = _get(data, key, list, [])
    if not all(type(value) is kind for value in values):
        raise Mistake(f'each of "{key}" must be {KINDS[kind]}')
    return values


def _recording(scene: Path, name: str) -> Recording:
    if not 0 < len(name) < 1000:
        raise Mistake("the name of a recording is empty, or too long")
    return open_recording(scene.parent / name.replace("\\", "/"))  # Scenes are written on Windows too.


def save_scene(
    path: Path,
    *,
    audio: Samples,
    host: Samples | None,
    answers: Sequence[str],
    seating: Seating | None = None,
    check: SoundCheck | None = None,
    winners: Sequence[int] | None = None,
    devices: Sequence[str] = (),
    overwrite: bool = False,
    voices: KnownVoices | None = None,
) -> None:
    """Writes the JSON file at `path`, and the recordings beside it under names that begin like its own."""
    try:
        if not overwrite and (taken := files_in_the_way(path)):
            raise Mistake(f"{taken[0]} already exists")
        path.parent.mkdir(parents=True, exist_ok=True)
        # Nothing takes its place until all is written, and the scene itself goes last.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            written: list[Path] = []

            def write(part: str, sound: Samples) -> str:
                written.append(write_recording(Path(folder, path.stem + part), sound))
                return written[-1].name

            scene: dict[str, Any] = {"format": FORMAT, "answer": answers[0], "audio": write("", audio)}
            if answers[1:]:
                scene["also"] = answers[1:]
            if host is not None and host.any():
                scene["host"] = write(".host", host)
            if len(set(devices := devices or (check.devices if check else ()))) > 1:
                scene["devices"] = devices
            if winners and (ANYBODY in winners or (seating and seating.shared and not voices)):
                scene["expect"] = {"winners": [], "anybody": True}
            elif winners is not None:
                scene["expect"] = {"winners": sorted(winners)}
            if check:
                scene["sound_check"] = _written_check(check, write)
            if seating:
                scene["seating"] = seating.to_json()
            if voices:
                scene["voices"] = voices_json(voices)
            lines = ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in scene.items())
            written.append(Path(folder, path.name))
            written[-1].write_text(f"{{\n{lines}\n}}\n", "utf-8")
            for file in written:
                file.replace(path.with_name(file.name))
    except OSError as error:
        raise Mistake(f"{path} cannot be written ({error.strerror})") from None


def files_in_the_way(path: Path) -> list[Path]:
    """Those that saving a scene at `path` might replace."""
    ours = re.compile(rf"{re.escape(path.stem)}(\.player\d+|\.loudspeaker)?(\.host)?\.(flac|wav)", re.IGNORECASE)
    beside = sorted(path.parent.iterdir()) if path.parent.is_dir() else []
    return [path] * path.exists() + [file for file in beside if ours.fullmatch(file.name)]


def _written_check(check: SoundCheck, write: Callable[[str, Samples], str]) -> dict[str, Any]:
    data: dict[str, Any] = {"players": [write(f".player{seat}", sound) for seat, sound in enumerate(check.players, 1)]}
    if check.loudspeaker:
        heard, sent = check.loudspeaker
        data["loudspeaker"] = {"audio": write(".loudspeaker", heard), "host": write(".loudspeaker.host", sent)}
    if check.teams:
        data["teams"] = check.teams
    return data
