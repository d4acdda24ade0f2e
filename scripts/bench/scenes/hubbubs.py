"""Makes a run of races at a table that never stops talking. One recording holds them all, as an evening does."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import wordfreq
from numpy.random import Generator

from scripts.bench.recordings import Clip, Recordings
from scripts.bench.scenes.likeness import EVERYDAY, is_familiar, nothing_like
from scripts.bench.scenes.mix import Mix, Played
from scripts.bench.scenes.plans import pick, too_few
from scripts.bench.scenes.rooms import LivingRoom
from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.hearing.seating import Seating, SoundCheck, learn

# Seconds.
WARM_UP = 3.0  # of talk before the first race
BEFORE, AFTER = 0.4, 1.6  # of a race, around the clip that holds the answer
UNANSWERED = 4.0  # a race in which nobody says it
SHOUT = 6  # decibels over the talk
MOST_DRAWS = 1000


@dataclass(frozen=True)
class Kind:
    """What the table says all the while, and how the answer comes."""

    hubbub: str | None  # "sentences" or "words"
    answer: str | None  # in a "sentence", as a "word" like any other, or as a "shout"
    from_a_talker: bool = True  # or from the one player who keeps quiet


KINDS = {
    "sentence-alone": Kind(None, "sentence"),
    "sentence-in-talk": Kind("sentences", "sentence"),
    "shout-into-talk": Kind("sentences", "shout", from_a_talker=False),
    "talker-shouts": Kind("sentences", "shout"),
    "word-among-words": Kind("words", "word"),
    "talk-only": Kind("sentences", None),
    "words-only": Kind("words", None),
}


@dataclass(frozen=True)
class Race:
    """One answer, and who says it between which seconds."""

    answer: str
    until: float
    seat: int | None = None  # from 1
    said: tuple[float, float] = (0.0, 0.0)


class Hubbub:
    """Each race begins as the last ends. Nobody says anything like its answer but the player who should win."""

    def __init__(self, recordings: Recordings, room: LivingRoom, kind: Kind, races: int, rng: Generator) -> None:
        self._room, self._kind, self._rng = room, kind, rng
        self._words = [clip for clip in recordings.words if is_familiar(clip.text)]
        self._sentences = recordings.talk
        self._talkers = range(0 if kind.from_a_talker else 1, room.seats) if kind.hubbub else range(0)
        self._free_at = rng.uniform(0, 1, room.seats).tolist()
        self._said: list[tuple[Clip, Played]] = []
        self._talk(WARM_UP, "")
        self.races = [Race("", WARM_UP)]
        for _ in range(races):
            self.races.append(self._race(self.races[-1].until))

    def record(self) -> tuple[Seating, Samples]:
        """What the sound check taught, and all that the microphones hear after it."""
        room, rng = self._room, self._rng
        places, checks = np.zeros(room.seats, np.int64), []
        for seat in range(room.seats):
            check = Mix(room, 4, places)
            for k in range(4):
                check.add(Played(seat, 0, pick(rng, self._words).sound(), 0, 0.4 + 0.8 * k))
            checks.append(check.record(rng).astype(np.float32))
        mix = Mix(room, self.races[-1].until, places)
        for _, played in self._said:
            mix.add(played)
        devices = tuple(f"phone {seat}" if room.places > 1 else "card" for seat in range(room.seats))
        return learn(SoundCheck(tuple(checks), None, devices)), mix.record(rng).astype(np.float32)

    def _race(self, start: float) -> Race:
        kind, rng = self._kind, self._rng
        clip, answer = next(self._answers(start))
        if not kind.answer:
            self._talk(start + UNANSWERED, answer)
            return Race(answer, start + UNANSWERED)
        self._talk(start + BEFORE, answer)
        seat = min(self._talkers, key=self._free_at.__getitem__) if kind.hubbub else int(rng.integers(self._room.seats))
        seat = seat if kind.from_a_talker else 0
        at = self._free_at[seat] = max(
            self._free_at[seat], start + BEFORE + rng.uniform(0, 1) * (not kind.from_a_talker)
        )
        self._say(seat, clip, SHOUT * (kind.answer == "shout"))
        ended = self._free_at[seat]
        self._talk(ended + AFTER, answer)
        return Race(answer, ended + AFTER, seat + 1, (at, ended))

    def _answers(self, start: float) -> Iterator[tuple[Clip, str]]:
        lately = " ".join(clip.text for clip, played in self._said if played.at + len(played.sound) / RATE > start - 1)
        for _ in range(MOST_DRAWS):
            clip = pick(self._rng, self._sentences if self._kind.answer == "sentence" else self._words, "sentences")
            word = pick(self._rng, clip.text.split())
            if is_familiar(word) and word not in _too_common() and _unlike(word, lately):
                yield clip, word
        raise too_few("words that are unlike each other")

    def _talk(self, until: float, answer: str) -> None:
        clips = self._sentences if self._kind.hubbub == "sentences" else self._words
        fair = [clip for clip in clips if not answer or _unlike(answer, clip.text)]
        for seat in self._talkers:
            while self._free_at[seat] < until:
                self._say(seat, pick(self._rng, fair, f'talk with no word like "{answer}"'), 0)

    def _say(self, seat: int, clip: Clip, decibels: float) -> None:
        played = Played(seat, 1, clip.sound(), decibels + self._rng.uniform(-3, 3), self._free_at[seat])
        self._said.append((clip, played))
        self._free_at[seat] += len(played.sound) / RATE


def _unlike(answer: str, text: str) -> bool:
    return answer not in text and nothing_like(answer, text)


@cache
def _too_common() -> frozenset[str]:
    return frozenset(wordfreq.top_n_list("en", EVERYDAY.start))
