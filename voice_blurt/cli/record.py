"""`voice-blurt record`: make a scene from the microphones."""

import argparse
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

import numpy as np

from voice_blurt.audio.lineup import Lineup
from voice_blurt.audio.sound_card import SoundCard
from voice_blurt.cli.numbers import within
from voice_blurt.cli.replay import EXPECT, warn, winners
from voice_blurt.cli.sound import add_microphone_arguments
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.hearing.seating import SoundCheck, learn
from voice_blurt.host.lines import sound_check as lines
from voice_blurt.host.ports import Loudspeaker, Message, Problem, Room
from voice_blurt.invocation import command
from voice_blurt.referee.words import words_in
from voice_blurt.scenes.scene import MAX_PLAYERS, checked_answers, files_in_the_way, save_scene
from voice_blurt.speech.voices import SynthesisedVoice
from voice_blurt.text import plain

EXAMPLE = "voice-blurt record race.json --answer house --seconds 5 --sound-check 2 --expect 1"

MAX_SECONDS = 120
CHECK_SECONDS = 4.0  # for each player
PATIENCE = 5.0  # seconds, with a microphone that has just been opened


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scene", nargs="?", type=Path, metavar="SCENE.json", help="where to save it (default: named after the answer)")
    add("--answer", type=answers, required=True, metavar="WORD", help="what will be blurted; several as 'sofa|couch'")
    add(
        "--seconds",
        type=within(float, 0.1, MAX_SECONDS),
        default=5.0,
        help=f"how long to record (default: 5; at most {MAX_SECONDS})",
    )
    add(
        "--sound-check",
        type=within(int, 1, MAX_PLAYERS),
        default=0,
        metavar="PLAYERS",
        help="first hear this many players, one by one",
    )
    add("--read", type=plain, default="", metavar="TEXT", help="have the host read this aloud meanwhile")
    add("--expect", type=winners, metavar="SEATS", help=EXPECT)
    add("--force", action="store_true", help="replace a scene of that name")
    add_microphone_arguments(parser)


def answers(text: str) -> list[str]:
    return [answer.strip() for answer in text.split("|") if answer.strip()] or [text]


def run(args: argparse.Namespace) -> int:
    wanted = checked_answers(args.answer)
    path = place_for(args.scene, wanted[0], args.force)
    several = len(args.microphone) > 1
    check_line, reading = spoken(lines.RECORDER_QUIET, args.read) if args.read or several else (None, None)
    room = Lineup()
    with closing(SoundCard(room, report)) as card:
        card.listen(args.microphone, args.channels)
        seats = args.sound_check or len(room.devices)
        if any(seat > seats for seat in args.expect or ()):
            raise Mistake(f"--expect must name seats from 1 to {seats}")
        recorder = SceneRecorder(room, None if check_line is None else card.loudspeaker())
        if several and check_line is not None:  # Devices have delays of their own, which the host's voice shows.
            recorder.take("Quiet, please: lining the microphones up.", len(check_line) / RATE + 1, check_line)
        check = recorder.sound_check(args.sound_check, check_line) if args.sound_check else None
        audio, host = recorder.take(
            f'Recording for {args.seconds:g} s. The answer is "{wanted[0]}".', args.seconds, reading
        )
    save_scene(
        path,
        audio=audio,
        host=host,
        answers=wanted,
        check=check,
        winners=args.expect,
        devices=room.devices,
        overwrite=args.force,
    )
    if not audio.any():
        warn(f"The recording is silent. Run `{command('doctor')}` to find out why.")
    for fault in learn(check).faults if check else ():
        warn(fault.format(*(f"seat {seat}" for seat in range(seats + 1))))
    print(plain(f"Saved. To rule on it: {command('replay', str(path))}"))
    return 0


def report(message: Message) -> None:
    if isinstance(message, Problem):
        warn(message.message)


def place_for(path: Path | None, answer: str, force: bool) -> Path:
    """Where the scene will go. Any objection comes now, before people have shouted for nothing."""
    try:
        if path is None:
            name = "-".join(words_in(answer))[:40]
            path = next(free for k in count(1) if not files_in_the_way(free := Path(f"{name}-{k}.json")))
        if path.suffix.lower() != ".json":
            raise Mistake(plain(f"{path}: the name of a scene ends in .json"))
        if not force and (taken := files_in_the_way(path)):
            raise Mistake(plain(f"{taken[0]} already exists. Choose another name, or replace it with --force"))
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise Mistake(plain(f"{path or 'The scene'} cannot be written ({error.strerror})")) from None
    return path


def spoken(*texts: str) -> list[Samples | None]:
    with closing(SynthesisedVoice(report)) as voice:
        return [voice.sound_of(text) for text in texts]


class SceneRecorder:
    """Records the room for a while at a time, with a prompt and perhaps the host's voice."""

    def __init__(self, room: Room, loudspeaker: Loudspeaker | None) -> None:
        self._room, self._loudspeaker = room, loudspeaker

    def sound_check(self, seats: int, line: Samples | None) -> SoundCheck:
        loudspeaker = None if line is None else self.take("Quiet, please.", len(line) / RATE + 1, line)
        prompts = (f'Seat {seat}, on your own, say: "{lines.RECORDER_PHRASE}".' for seat in range(1, seats + 1))
        voices = tuple(self.take(prompt, CHECK_SECONDS)[0] for prompt in prompts)
        return SoundCheck(voices, loudspeaker, self._room.devices)

    def take(self, prompt: str, seconds: float, line: Samples | None = None) -> tuple[Samples, Samples]:
        """What the microphones heard from the prompt on, and what was sent to the loudspeaker."""
        if all(self._room.read().lost for _ in range(round(PATIENCE * 50))):
            raise Mistake(f"{self._room.trouble or 'The microphone delivers no sound'}. Nothing was saved")
        print(prompt, flush=True)
        reads = line is not None
        if self._loudspeaker and line is not None:
            self._loudspeaker.play(line)
        blocks = [self._room.read()]
        # A television plays the line late.
        while (blocks[-1].end - blocks[0].start) / RATE < min(seconds + blocks[-1].delay * reads, MAX_SECONDS):
            blocks.append(self._room.read())
        if lost := sum(len(block.samples) for block in blocks if block.lost):
            warn(f"{self._room.trouble or 'Sound was lost'}: silence stands in for {lost / RATE:.2f} s.")
        return np.concatenate([block.samples for block in blocks]), np.concatenate([block.host for block in blocks])
