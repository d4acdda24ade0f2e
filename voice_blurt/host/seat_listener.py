"""The referee's listener, in the table's seat numbers, and the last seconds of sound, kept in memory."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from voice_blurt.hearing.block import ANYBODY, RATE, Block, Samples
from voice_blurt.hearing.seating import Seating, one_for_all
from voice_blurt.host.voice_memory import VoiceMemory
from voice_blurt.referee.heard import Heard, Wanted
from voice_blurt.referee.listener import Listener
from voice_blurt.referee.recogniser import Recogniser

LONGEST_RECORDING = 25 * RATE  # samples


class RecentSound:
    """The room from now until `until`, or the last 25 seconds of that."""

    def __init__(self) -> None:
        self._blocks: deque[tuple[Block, Mapping[int, float]]] = deque()
        self.until = float("inf")

    def add(self, block: Block, levels: Mapping[int, float]) -> None:
        if block.start < self.until * RATE:
            self._blocks.append((block, levels))
            while block.end - self._blocks[0][0].start > LONGEST_RECORDING:
                self._blocks.popleft()

    def _between(self, since: float, until: float) -> list[tuple[Block, Mapping[int, float]]]:
        return [each for each in self._blocks if since <= each[0].start / RATE < until]

    def sound(self, since: float = 0, until: float = float("inf")) -> tuple[Samples, Samples]:
        """All channels, and what the loudspeaker was sent."""
        blocks = [block for block, _ in self._between(since, until) or self._blocks]
        channels = blocks[0].samples.shape[1]  # a phone that joined meanwhile adds one
        return np.concatenate([b.samples[:, :channels] for b in blocks]), np.concatenate([b.host for b in blocks])

    def levels(self, seat: int, since: float, until: float) -> tuple[float, ...]:
        return tuple(round(levels.get(seat, 0.0), 2) for _, levels in self._between(since, until))


class SeatListener:
    """Hears the table in its own seat numbers. It hears nothing without a recogniser, or until they are seated."""

    def __init__(
        self,
        recogniser: Recogniser | None = None,
        strictness: str = "normal",
        log: Callable[[Heard], None] | None = None,
    ) -> None:
        self._log = log
        self.recogniser = recogniser
        self.strictness = strictness
        self.seating: Seating | None = None
        self.seats: tuple[int, ...] = ()  # the table's seat for each of the seating's
        self.recording: RecentSound | None = None
        self.block: Block | None = None  # the latest
        self.metered: dict[int, float] = {}  # the levels to show during a sound check
        self.voices = VoiceMemory()
        self._listener: Listener | None = None
        self._wanted: Wanted | None = None

    def seat(self, seating: Seating | None, seats: Sequence[int] = ()) -> None:
        self.seating, self.seats, self._wanted = seating, tuple(seats), None
        self._listener = Listener(self.recogniser, seating, self.strictness) if self.recogniser and seating else None

    @contextmanager
    def even_unseated(self, devices: tuple[str, ...]) -> Iterator[None]:
        """Hear the room as one, if nobody has a seat just now, as in a sound check."""
        if unseated := self.recogniser and not self.seating:
            self.seat(one_for_all(1, devices), (ANYBODY,))
        try:
            yield
        finally:
            if unseated:
                self.seat(None)

    def record(self) -> RecentSound:
        self.recording = RecentSound()
        return self.recording

    def hear(self, block: Block, wanted: Wanted) -> list[Heard]:
        self.block, heard = block, []
        if self._listener:
            if wanted != self._wanted:
                self._wanted = wanted
                self._listener.listen_for(wanted)
            self._listener.voices, self._listener.names_all = self.voices.known, self._log is not None
            heard = [*map(self._seated, self._listener.hear(block))]
            if self._log:
                for each in (*heard, *map(self._seated, self._listener.echoed)):
                    self._log(each)
        if self.recording:
            self.recording.add(block, self.levels)
        return heard

    @property
    def shared(self) -> bool:
        """Whether the microphones cannot tell who spoke (rule B22)."""
        return bool(self.seating and self.seating.shared)

    @property
    def settled(self) -> float:
        """Every answer that began before this has been heard."""
        return self._listener.settled if self._listener else self.block.end / RATE if self.block else 0.0

    @property
    def voice_at(self) -> float:
        return self._listener.voice_at if self._listener else float("-inf")

    @property
    def speaking(self) -> frozenset[int]:
        return frozenset(map(self._seat, self._listener.speaking if self._listener else ()))

    @property
    def levels(self) -> dict[int, float]:
        if not self._listener:
            return self.metered
        return {self._seat(seat): level for seat, level in self._listener.levels.items()}

    def channel(self, seat: int) -> int:
        return self.seating.channel(self.seats.index(seat) + 1 if seat in self.seats else 1) if self.seating else 0

    def _seated(self, heard: Heard) -> Heard:
        if (grounds := heard.grounds) and grounds.voice:
            likeness = dict(zip(self.seats, grounds.voice.likeness.values(), strict=False))
            grounds = replace(grounds, voice=replace(grounds.voice, likeness=likeness))
        return replace(heard, seat=self._seat(heard.seat), grounds=grounds)

    def _seat(self, seat: int) -> int:
        return ANYBODY if seat == ANYBODY else self.seats[seat - 1]
