"""Says whose voice a word was in, where one microphone hears everybody (rule B22).

The constants were tuned on the `laptop` scenes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from voice_blurt.hearing.block import RATE, Block, Samples
from voice_blurt.hearing.frames import TINY, Powers
from voice_blurt.hearing.front_end import FrontEnd
from voice_blurt.hearing.seating import Seating
from voice_blurt.hearing.utterance import Utterance
from voice_blurt.referee.grounds import Naming, VoiceMatch
from voice_blurt.referee.heard import Heard, Voiceprint

Voiceprinter = Callable[[Samples], Voiceprint]

# Seconds.
PIECE, PIECE_STEP = 0.5, 0.2  # of a sound check, which is cut up to be like blurts
LEAD_IN, LEAD_OUT = 0.02, 0.03  # either side of a word
BEGINNING = 0.25  # of a word, which the first of several voices has mostly to itself
BEFORE = 0.4  # in which another voice may have had the word first, and been misheard

FEWEST_PIECES, MOST_PIECES = 4, 16  # that a voice is known from
VOICED = 0.3  # of the fullest piece's presence, that a piece needs

COMMON = 0.8  # of the table's mean voiceprint: that much is the room and the microphone, and is taken off
# Cosines.
MARGIN = 0.085  # by which a word must be more like one player than like any rival
ALIKE = 0.78  # between two players' sound checks; the two halves of one are about this alike
ALIKE_MARGIN = 0.14


def voiceprints_in(recording: Samples, seating: Seating, voiceprinter: Voiceprinter) -> Iterator[Voiceprint]:
    """Of one player's part of the sound check, cleaned as their blurts will be."""
    front_end = FrontEnd(seating)
    for _ in front_end.hear(Block(0, recording, np.zeros(len(recording), np.float32))):
        pass
    for said in front_end.utterances:
        starts = np.arange(said.start, said.ended, PIECE_STEP).tolist()
        presence = {start: said.presence(start, start + PIECE) for start in starts}
        starts = [start for start in starts if presence[start] >= VOICED * max(presence.values())]
        for at in np.linspace(0, len(starts) - 1, min(len(starts), MOST_PIECES)).round().astype(int):
            yield voiceprinter(said.sound(starts[at])[: round(PIECE * RATE)])


@dataclass(frozen=True, eq=False)
class KnownVoices:
    """Each seat's voice. While one of them is unknown, nobody is named, as any word might be theirs."""

    voiceprinter: Voiceprinter
    voiceprints: tuple[Voiceprint | None, ...]  # each seat's mean
    teams: tuple[int, ...]  # each seat's pawn: team-mates need not be told apart
    alike: tuple[tuple[int, int], ...] = ()  # pairs of seats

    @classmethod
    def of(
        cls, voiceprinter: Voiceprinter, pieces: Sequence[Sequence[Voiceprint]], teams: Sequence[int] = ()
    ) -> "KnownVoices":
        means = tuple(np.mean(each, axis=0) if len(each) >= FEWEST_PIECES else None for each in pieces)
        teams = tuple(teams or range(len(pieces)))
        known = {seat: _unit(mean) for seat, mean in enumerate(means, 1) if mean is not None}
        rivals = ((a, b) for a, b in combinations(known, 2) if teams[a - 1] != teams[b - 1])
        return cls(voiceprinter, means, teams, tuple((a, b) for a, b in rivals if known[a] @ known[b] > ALIKE))

    @property
    def complete(self) -> bool:
        return all(each is not None for each in self.voiceprints)

    def named(self, word: Heard, said: Utterance) -> Heard:
        """The word with its voiceprint, and with its seat if that is sure."""
        start = word.began - LEAD_IN
        whole = self._voiceprint(said, start, word.ended + LEAD_OUT)
        word = replace(word, voiceprint=whole)
        if not self.complete:
            return _matched(word, Naming.VOICE_MISSING, ())
        likeness = self.likeness(whole)
        if word.ended > word.began + BEGINNING:
            likeness = (likeness + self.likeness(self._voiceprint(said, start, word.began + BEGINNING))) / 2
        seat = int(likeness.argmax()) + 1
        if any(likeness[seat - 1] - likeness[rival - 1] < self._margin(seat, rival) for rival in self._rivals(seat)):
            return _matched(word, Naming.TOO_ALIKE, likeness.tolist())
        if said.follows_speech(word.began, word.ended, BEFORE):
            before = self.likeness(self._voiceprint(said, word.began - BEFORE, word.began))
            if int(before.argmax()) + 1 in self._rivals(seat):
                # The claim may well go to that voice, which this is not.
                return _matched(replace(word, voiceprint=None), Naming.AFTER_ANOTHER, likeness.tolist())
        return _matched(replace(word, seat=seat), Naming.SURE, likeness.tolist())

    def likeness(self, voiceprint: Voiceprint) -> Powers:
        """To each seat."""
        means = np.array([np.zeros_like(voiceprint) if each is None else each for each in self.voiceprints])
        common = COMMON * means.mean(axis=0)
        return np.asarray(_unit(means - common) @ _unit(voiceprint - common))

    def _voiceprint(self, said: Utterance, start: float, end: float) -> Voiceprint:
        return self.voiceprinter(said.sound(start)[: round((end - max(start, said.start)) * RATE)])

    def _rivals(self, seat: int) -> list[int]:
        return [other for other, team in enumerate(self.teams, 1) if team != self.teams[seat - 1]]

    def _margin(self, seat: int, rival: int) -> float:
        return ALIKE_MARGIN if (min(seat, rival), max(seat, rival)) in self.alike else MARGIN


def _matched(word: Heard, naming: Naming, likeness: Sequence[float]) -> Heard:
    voice = VoiceMatch(naming, dict(enumerate(likeness, 1)))
    return replace(word, grounds=word.grounds and replace(word.grounds, voice=voice))


def _unit(vectors: Powers) -> Powers:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + TINY))
