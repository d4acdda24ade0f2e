"""`voice-blurt replay`: rule on recordings."""

import argparse
import json
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from voice_blurt.cli.numbers import within
from voice_blurt.decks.markup import without_markup
from voice_blurt.decks.reading import answer_in
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.invocation import pip_install
from voice_blurt.referee.answers import accepted
from voice_blurt.referee.listener import STRICTNESS
from voice_blurt.referee.race import TIE_WINDOW
from voice_blurt.referee.replay import Replay
from voice_blurt.referee.voices import Voiceprinter
from voice_blurt.scenes.folders import SCENES, files_of, matching
from voice_blurt.scenes.recordings import MAX_CHANNELS, open_recording
from voice_blurt.scenes.scene import Scene, bare_scene, checked_answers, load_scene, replay_scene
from voice_blurt.screens.timeline import timeline, who
from voice_blurt.screens.why import POINTS, heard_fields
from voice_blurt.speech.recognisers import Recogniser, load_recogniser
from voice_blurt.text import plain
from voice_blurt.voiceprints.models import load_voiceprinter

EXAMPLE = "voice-blurt replay audio_fixtures/race.json\n  voice-blurt replay shout.mp3 --answer house --why"
EXPECT = "who should win: a seat, seats that tie (1,3), nobody, or anybody"
PICTURES = (".png", ".svg", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenes", nargs="+", metavar="SCENE", help="a scene's JSON file, a recording, or a folder")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each, and stop at its ruling")
    parser.add_argument("--answer", metavar="WORD", help="what to listen for, as a deck has it: 'sofa|couch'")
    parser.add_argument("--expect", type=winners, metavar="SEATS", help=EXPECT)
    parser.add_argument("--why", action="store_true", help="say what else each word sounded like, and whose it seemed")
    parser.add_argument("--model", type=Path, metavar="FOLDER", help="a Vosk model's folder")
    parser.add_argument(
        "--strictness",
        choices=STRICTNESS,
        default="normal",
        help="kind misses fewer answers; strict lets in fewer near misses",
    )
    parser.add_argument(
        "--tie-window",
        type=within(float, 0, 1000),
        default=TIE_WINDOW * 1000,
        metavar="MS",
        help=f"right words that begin this close together tie (default: {TIE_WINDOW * 1000:.0f})",
    )
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="draw the scene, with a lane per player")


def winners(text: str) -> tuple[int, ...]:
    if (word := text.strip().lower()) in ("nobody", "anybody"):
        return () if word == "nobody" else (ANYBODY,)
    seats = [seat.strip() for seat in text.split(",")]
    if not all(seat.isdecimal() and 1 <= int(seat) <= MAX_CHANNELS for seat in seats):
        raise argparse.ArgumentTypeError(f"give seats from 1 to {MAX_CHANNELS}, as in 2 or 1,3, or nobody or anybody")
    return tuple(sorted({*map(int, seats)}))


def run(args: argparse.Namespace) -> int:
    asked = () if args.answer is None else checked_answers([answer_in(without_markup(args.answer))])
    mistakes: list[Mistake] = []

    @contextmanager
    def carrying_on() -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            mistakes.append(mistake)
            warn(f"voice-blurt: {mistake}")

    names: list[str] = []
    for given in (found for name in args.scenes for found in matching(name)):
        with carrying_on():
            names += files_of(given, bare_too=bool(asked), warn=warn)
    if args.plot and names:
        check_plot(args.plot, len(names))
    scenes, by_voice = [], False
    for name in names:  # all of them first, so that a mistake shows before any wait
        with carrying_on():
            scene = scene_in(Path(name), asked, args.expect)
            by_voice |= scene.has_voices  # which reads its sound check, and can fail
            scenes.append((name, scene))
    if not scenes:
        return 2
    recogniser = load_recogniser(args.model, warn)
    voiceprinter = load_voiceprinter(warn) if by_voice else None
    met: list[bool] = []  # for each scene that expects something
    for name, scene in scenes:
        with carrying_on():
            won = rule_on(name, scene, recogniser, voiceprinter, args)
            if scene.expect is not None:
                met.append(is_met(name, scene, won))
    if not args.json:
        if args.why:
            print(POINTS)
        if met:
            print(f"{sum(met)} of {len(met)} ruled as expected.")
        if mistakes and len(names) > 1:
            print(f"{len(mistakes)} could not be ruled on.")
    return 2 if mistakes else 0 if all(met) else 1


def rule_on(
    name: str, scene: Scene, recogniser: Recogniser, voiceprinter: Voiceprinter | None, args: argparse.Namespace
) -> tuple[int, ...]:
    """Prints the ruling, and returns its winners."""
    if not any(map(recogniser.can_hear, scene.answers)):
        warn(f'{name}: {recogniser.name} does not know the word "{scene.answers[0]}", so nobody can win.')
    tie_window, to_the_end = args.tie_window / 1000, bool(args.plot) or not args.json
    result = replay_scene(scene, recogniser, args.strictness, tie_window, to_the_end, voiceprinter, args.why)
    title = plain(f'{name}: "{" | ".join(scene.answers)}"')
    if args.plot:
        from voice_blurt.screens import plot

        plot.save(plot.draw(result, title, tie_window), args.plot)
    lines = [json.dumps(fields(name, result, args.why))] if args.json else [title, *timeline(result, args.why)]
    print(*lines, sep="\n", flush=True)
    return result.ruling.winners


def is_met(name: str, scene: Scene, won: tuple[int, ...]) -> bool:
    if not (met := scene.expects(won)):
        unnamed = won == (ANYBODY,) and scene.expect
        advice = ' Nobody could be named: to accept that, expect "anybody".' if unnamed else ""
        warn(f"{name}: expected {who(scene.expect or ())}, but the ruling is for {who(won)}.{advice}")
    return met


def warn(message: str) -> None:
    print(plain(message), file=sys.stderr)


def check_plot(path: Path, scenes: int) -> None:
    if scenes > 1:
        raise Mistake(f"--plot draws one scene, and {scenes} were given")
    if path.suffix.lower() not in PICTURES:
        raise Mistake(f"--plot needs a file whose name ends in {' or '.join(PICTURES)}")
    if not find_spec("matplotlib"):
        raise Mistake(f"--plot needs matplotlib: {pip_install('matplotlib')}")


def scene_in(path: Path, answers: tuple[str, ...], expect: tuple[int, ...] | None) -> Scene:
    if path.suffix.lower() in SCENES:
        scene = load_scene(path)
        for warning in scene.warnings:
            warn(f"{path}: {warning}")
        if answers and {*accepted(answers)} != {*accepted(scene.answers)}:
            scene = replace(scene, answers=answers, expect=None)  # What was expected was for another word.
    elif answers:
        scene = bare_scene(path, answers)
    else:
        open_recording(path)
        raise Mistake(f"{path}: a bare recording needs --answer WORD")
    return scene if expect is None else replace(scene, expect=expect)


def fields(name: str, result: Replay, why: bool) -> dict[str, object]:
    ruling, word = result.ruling, result.winning_word
    return {
        "scene": name,
        "winners": [seat for seat in ruling.winners if seat != ANYBODY],
        # Rounded up, or it would claim to have heard less than it did.
        "ruled_at": None if result.ruled_at is None else math.ceil(round(result.ruled_at * 1000, 6)) / 1000,
        "said_at": round(max(word.began, 0), 3) if word and ruling.winners else None,
        "heard": [heard_fields(heard, why) for heard in ruling.evidence],
    } | ({"taken_for_host": [heard_fields(heard, why) for heard in result.echoed]} if why else {})
