"""Phones as microphones: twelve at once through the real server, and races over a simulated network.

    python scripts/bench_phones.py join
    python scripts/bench_phones.py stream [--seconds 60]
    python scripts/bench_phones.py races DATA [--rooms 10] [--players 4] [--seed 1]

DATA is the benchmark data's folder: the races are between real voices, from its voices/clips.tsv.
"""

import argparse
import asyncio
import csv
import multiprocessing
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the game does
sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
import soundfile
import soxr

from tests.rigs.browser import chromium, press, wait
from tests.rigs.clock import SimulatedClock
from tests.rigs.phone import clients, packet
from tests.rigs.room import Room, Say, Take, speech
from tests.rigs.web import Served
from voice_blurt.devices.feed import Feed
from voice_blurt.devices.lineup import BLOCK, Lineup
from voice_blurt.devices.recognisers import load_recogniser
from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.hearing.seating import SoundCheck, by_channel, learn
from voice_blurt.host.views import SeatView, View
from voice_blurt.referee.heard import Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.referee.race import Race
from voice_blurt.referee.recogniser import Recogniser

PHONES, PHONE_RATE, PACKET = 12, 48_000, 1024
JITTER, DRIFT, DELAYS, LEAD, MOVE = 0.2, 100e-6, (0.01, 0.11), 0.12, 0.5
RACES_A_ROOM, SECONDS = 16, 3.4
CLUES = ("A large grey animal with a trunk", "What you might notice first on a walk along a quiet country lane")
GREETING = "Welcome to Blurt. I read a Definition, and you shout the word. Quiet, please, while I listen to the room."


def join() -> None:
    with tempfile.TemporaryDirectory() as home, Served(Path(home)) as web, chromium() as browser:
        page = browser.phone("about:blank")
        began = time.monotonic()
        page.goto(web.join_url)
        page.get_by_label("Your name").fill("Ann")
        press(page, "Join")
        wait(page, lambda: web.feeds and web.feeds[0].packets)
        print(
            f"From opening the address to the first sound: {time.monotonic() - began:.1f} s, without a person's taps."
        )


def send(url: str, sound: Samples) -> None:
    """Twelve phones, in a process of their own. They go on until it is ended."""

    async def phone(client, number: int) -> None:
        await client.join(f"Guest {number}")
        socket, began = await client.socket(), time.monotonic()
        loop = soxr.resample(sound[:, number], RATE, PHONE_RATE)

        async def talk() -> None:
            for first in range(0, 2**32, PACKET):
                await asyncio.sleep(began + (first + PACKET) / PHONE_RATE - time.monotonic())
                await socket.send_bytes(packet(loop.take(np.arange(first, first + PACKET), mode="wrap"), first))

        talking = asyncio.create_task(talk())
        async for _ in socket:
            pass
        talking.cancel()

    async def everyone() -> None:
        async with clients() as client:
            await asyncio.gather(*(phone(client(url), number) for number in range(PHONES)))

    asyncio.run(everyone())


def stream(recogniser: Recogniser, seconds: int) -> None:
    """Somebody shouts every second, and all twelve phones hear it."""
    says = [Say(seat, "elephant" if seat % 2 else "a banana", seat - 0.9) for seat in range(1, PHONES + 1)]
    sound, lineup = Room("close", PHONES).record(PHONES, *says).audio, Lineup()

    def add_feed(name: str, rate: int) -> Feed:
        return lineup.add(name, 1, rate, remote=True)

    with (
        tempfile.TemporaryDirectory() as home,
        Served(Path(home), add_feed=add_feed) as web,
    ):
        sender = multiprocessing.get_context("spawn").Process(target=send, args=(web.join_url, sound), daemon=True)
        sender.start()
        while sender.is_alive() and lineup.read().samples.all(axis=0).sum() < PHONES:
            pass
        listener = Listener(recogniser, by_channel([web.phones[f"Guest {n}"] for n in range(PHONES)], lineup.devices))
        listener.listen_for(Wanted(("elephant",)))
        began, cpu, dropped, behind, heard = time.monotonic(), time.process_time(), 0, [], 0
        for step in range(seconds * RATE // BLOCK):
            block = lineup.read()
            dropped += int((block.samples == 0).sum()) + block.lost * block.samples.size  # A room is never silent.
            heard += len(listener.hear(block))
            seats = (SeatView(n, f"Guest {n - 1}", "red", level=level) for n, level in listener.levels.items())
            web.show(View("blurt", "turn", seats=tuple(seats)), {})
            behind.append(time.monotonic() - began - step * BLOCK / RATE)
        cpu = (time.process_time() - cpu) / seconds
        sender.terminate()
    print(f"{PHONES} phones at {PHONE_RATE} Hz for {seconds} s: {dropped} samples dropped, {heard} utterances heard.")
    print(f"The game took {cpu:.0%} of one core, and fell behind by {1000 * np.ptp(behind):.0f} ms at most.")


@dataclass(frozen=True)
class Scene:
    answer: str
    winner: int
    take: Take


class Voices:
    def __init__(self, data: Path, recogniser: Recogniser, random: np.random.Generator) -> None:
        self._random = random
        speakers: dict[str, dict[str, Path]] = defaultdict(dict)
        with (data / "voices" / "clips.tsv").open(encoding="utf-8") as table:
            for row in csv.DictReader(table, delimiter="\t"):
                speakers[row["word"]][row["speaker"]] = data / "voices" / row["file"]
        self._clips = {
            word: [*by.values()] for word, by in speakers.items() if len(by) > 1 and recogniser.can_hear(word)
        }

    def words(self, count: int) -> list[str]:
        return [str(word) for word in self._random.choice(sorted(self._clips), count, replace=False)]

    def say(self, word: str, *who_and_when: tuple[int, float]) -> list[Say]:
        """Different people say it. A word begins where it comes within 25 dB of its loudest."""
        says = []
        for (seat, at), clip in zip(who_and_when, self._random.permutation(len(self._clips[word])), strict=False):
            sound, _ = soundfile.read(self._clips[word][clip])
            power = np.convolve(np.square(sound), np.ones(RATE // 100), "same")
            onset = int(np.argmax(power > power.max() / 10**2.5))
            before = min(onset, RATE // 10)
            lean = tuple(self._random.uniform(-0.05, 0.05, 3))
            says.append(Say(seat, sound[onset - before :], at - before / RATE, self._random.uniform(-5, 5), lean))
        return says


def scenes(room: Room, voices: Voices, moving: bool, random: np.random.Generator) -> Iterator[Scene]:
    """Still phones hear races with a lead of 120 ms. Moving ones hear a mix, and are somewhere new every four."""
    home = room.microphones.copy()
    for number in range(RACES_A_ROOM):
        if moving and number % 4 == 0:
            angles = random.uniform(0, 2 * np.pi, len(home))
            room.microphones = home + MOVE * np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
        first, *others = (int(seat) + 1 for seat in random.permutation(len(home)))
        (answer, *wrong), at = voices.words(3), random.uniform(1.0, 1.4)
        kind = random.choice(["alone", "crowd", "race"]) if moving else "race"
        rival = [(others[0], at + (random.uniform(LEAD, 0.4) if moving else LEAD))] if kind == "race" else []
        says = voices.say(answer, (first, at), *rival)
        for seat, word in zip(others, wrong * (kind == "crowd"), strict=False):
            says += voices.say(word, (seat, at + random.uniform(-0.7, 0.3)))
        yield Scene(answer, first, room.record(SECONDS, *says, host=speech(CLUES[number % 2], rate=175)[: 3 * RATE]))


def over_wifi(take: Take, random: np.random.Generator) -> Take:
    """As the real Lineup has it, from phones with clocks, capture delays and networks of their own."""
    clock = SimulatedClock()
    lineup, phones = Lineup(clock), take.audio.shape[1]
    for start in range(0, len(take.host), BLOCK):
        clock.at(start / RATE, partial(lineup.host.put, take.host[start : start + BLOCK]))
    for channel, delay in enumerate(random.permutation(np.linspace(*DELAYS, phones))):
        feed = lineup.add(f"phone {channel}", 1, PHONE_RATE, remote=True)
        rate, due = PHONE_RATE * (1 + random.choice([-DRIFT, DRIFT])), 0.0
        sound = soxr.resample(take.audio[:, channel], RATE, rate)
        for first in range(0, len(sound), PACKET):
            due = max(due, (first + PACKET) / rate + delay + random.uniform(0, JITTER))
            clock.at(due, partial(feed.put, sound[first : first + PACKET], first))
    blocks = [lineup.read() for _ in range(len(take.host) // BLOCK)]
    return Take(np.concatenate([block.samples for block in blocks]), np.concatenate([block.host for block in blocks]))


def evening(room: Room, voices: Voices, played: Iterator[Scene]) -> tuple[list[Take], list[Scene]]:
    """The takes of a greeting, a sound check and the scenes, in order."""
    takes = [room.record(8, host=speech(GREETING, rate=175)) for _ in range(2)]
    for seat in range(1, len(room.mouths) + 1):
        says = [say for n, word in enumerate(voices.words(4)) for say in voices.say(word, (seat, 0.5 + 0.7 * n))]
        takes.append(room.record(4, *says))
    all_scenes = list(played)
    return takes + [scene.take for scene in all_scenes], all_scenes


def rule(recogniser: Recogniser, whole: Take, lengths: list[int], played: list[Scene]) -> Iterator[str]:
    cuts = np.cumsum(lengths)
    _, loudspeaker, *takes, _ = map(Take, np.split(whole.audio, cuts), np.split(whole.host, cuts))
    players, devices = takes[: -len(played)], tuple(f"phone {n}" for n in range(whole.audio.shape[1]))
    check = SoundCheck(tuple(take.audio for take in players), (loudspeaker.audio, loudspeaker.host), devices)
    listener, start = Listener(recogniser, learn(check)), 0
    for scene, take in zip(played, takes[-len(played) :], strict=True):
        listener.listen_for(Wanted((scene.answer,)))
        race, ruling = Race(start / RATE), None
        for block in take.blocks(start=start):
            for heard in listener.hear(block):
                race.add(heard)
            ruling = ruling or race.ruling(listener.settled)
        start += len(take.host)
        winners = ruling.winners if ruling else ()
        yield (
            "won"
            if winners == (scene.winner,)
            else "tied"
            if scene.winner in winners
            else "robbed"
            if winners
            else "missed"
        )


def races(recogniser: Recogniser, data: Path, rooms: int, players: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    voices = Voices(data, recogniser, random)
    outcomes = ("won", "tied", "missed", "robbed")
    print(f"| Scenes | Through | Count | {' | '.join(outcomes)} |\n|{'---|' * 7}")
    for moving, name in ((False, "a lead of 120 ms"), (True, "phones moved 50 cm")):
        counts: dict[str, Counter[str]] = {"a perfect wire": Counter(), "simulated Wi-Fi": Counter()}
        for _ in range(rooms):
            room = Room("close", players, int(random.integers(1 << 30)), ring=random.uniform(0.3, 0.55))
            room.microphones = room.mouths * (0.8, 0.8, 1) - (0, 0, 0.15)  # in the hand: 25 cm from the mouth
            takes, played = evening(room, voices, scenes(room, voices, moving, random))
            whole = Take(np.concatenate([take.audio for take in takes]), np.concatenate([take.host for take in takes]))
            for count, heard in zip(counts.values(), (whole, over_wifi(whole, random)), strict=True):
                count.update(rule(recogniser, heard, [len(take.host) for take in takes], played))
        for link, count in counts.items():
            shares = " | ".join(f"{count[outcome] / count.total():.1%}" for outcome in outcomes)
            print(f"| {name} | {link} | {count.total()} | {shares} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("join")
    commands.add_parser("stream").add_argument("--seconds", type=int, default=60)
    option = commands.add_parser("races").add_argument
    option("data", type=Path, metavar="DATA")
    option("--rooms", type=int, default=10)
    option("--players", type=int, default=4)
    option("--seed", type=int, default=1)
    args, recogniser = parser.parse_args(), load_recogniser(None, print)
    if args.command == "join":
        join()
    elif args.command == "stream":
        stream(recogniser, args.seconds)
    else:
        races(recogniser, args.data, args.rooms, args.players, args.seed)


if __name__ == "__main__":
    main()
