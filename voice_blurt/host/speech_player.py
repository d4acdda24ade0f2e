"""What comes out of the loudspeaker, and how far the host has got with it."""

from bisect import bisect_right
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace

from voice_blurt.hearing.block import RATE, Samples
from voice_blurt.host import sounds
from voice_blurt.host.lines.pronunciation import Sentence, sentences
from voice_blurt.host.lowering import Lowering
from voice_blurt.host.ports import Line, Loudspeaker, Voice
from voice_blurt.referee.cells import read_cell
from voice_blurt.rules.cards import Definition, Word
from voice_blurt.rules.party import Party

BETWEEN_SENTENCES = 0.18  # seconds, on top of the way that a sentence dies away; chosen for pace


@dataclass(frozen=True)
class Speech:
    """One line that is being said, or is about to be."""

    sentences: tuple[Sentence, ...]
    on_start: Callable[[], None] | None = None
    before: "Speech | None" = None  # what this cut into, and is to be said again afterwards
    lowerable: bool = False  # whether it is lowered for a player's voice


class SpeechPlayer:
    """Says one line at a time, and knows by the room's clock how much of it has been said.

    A television plays each line `delay` seconds after it is sent. Lines follow each other by when they are sent, so
    that the delay leaves no gaps between them. All else goes by when the room hears them.

    A line begins as soon as its first sentence has been rendered, and the others are rendered meanwhile.
    """

    def __init__(self, voice: Voice, loudspeaker: Loudspeaker | None) -> None:
        self._voice = voice
        self._loudspeaker = loudspeaker
        self.party: Callable[[], Party] = lambda: Party((), {})  # whose names may come up
        self.on_line: Callable[[str], None] = lambda text: None  # told of each as it begins
        self._respellings: dict[str, str] = {}
        self._unsaid: list[tuple[Sentence, Future[Line]]] = []
        self._word_times: list[float] = []  # of the current line's written words, as far as its sentences have begun
        self._next_at = 0.0
        self._now = 0.0
        self._ends = 0.0  # when the last of the line is sent
        self._on_start: Callable[[], None] | None = None  # of a line that is sent, and not yet heard
        self.delay = 0.0
        self.delay_since = 0.0  # when it last changed
        self._covered_until = 0.0
        self._lowering = Lowering()
        self.current: Speech | None = None
        self.covering = False

    @property
    def audible(self) -> bool:
        return self._loudspeaker is not None

    @property
    def sending(self) -> bool:
        return self._now < self._ends

    @property
    def speaking(self) -> bool:
        return self._now < self._ends + self.delay

    @property
    def quiet_for(self) -> float:
        return max(0.0, self._now - self.delay - self._ends)

    @property
    def words_said(self) -> int:
        if not self.current or self.current.before:
            return 0
        return bisect_right(self._word_times, self._now - self.delay)

    def respell(self, *cards: Definition | Word) -> None:
        """From now on, say these cards' words as their deck asks. Another card may mean another word by the same."""
        self._respellings = dict(map(_written_and_said, cards))

    def prepare(self, *texts: str) -> None:
        """Have these rendered now, so that there is no wait when their moment comes."""
        self._voice.prepare(*(sentence.text for text in texts for sentence in self._sentences(text)))

    def speak(self, text: str, on_start: Callable[[], None] | None = None, lowerable: bool = False) -> None:
        self.restart(Speech(self._sentences(text), on_start, lowerable=lowerable))

    def add(self, text: str) -> None:
        """Make the current line longer, even if it has just ended."""
        if not self.current or self.current.before:
            self.speak(text)
        else:
            more = self._sentences(text)
            self.current = replace(self.current, sentences=self.current.sentences + more)
            self._queue(more)

    def interject(self, text: str) -> None:
        self.restart(Speech(self._sentences(text), before=self.current and (self.current.before or self.current)))

    def restart(self, speech: Speech | None) -> None:
        if self.sending:
            self.hush()
        self.current, self._on_start, self._word_times = speech, None, []
        self._ends = self._next_at = self._now
        self._queue(speech.sentences if speech else ())

    def play(self, sound: Samples, lowerable: bool = False) -> None:
        if self._loudspeaker:
            self._loudspeaker.play(sound, lowerable)

    def hush(self) -> None:
        if self._loudspeaker:
            self._loudspeaker.hush()
        self._ends = self._covered_until = self._now
        self.current, self._on_start, self._unsaid = None, None, []

    def tick(self, now: float, delay: float = 0.0, voice_at: float = float("-inf")) -> None:
        """`voice_at` is when a player's voice was last noticed."""
        if self._loudspeaker:
            self._loudspeaker.lower(self._lowering.gain(now, voice_at, delay))
        if delay != self.delay:
            self.delay, self.delay_since = delay, now
        just_ended, self._now = self._now < self._ends <= now, now
        if just_ended and self.current and self.current.before:
            self.restart(self.current.before)
        if self._unsaid and self._unsaid[0][1].done() and now >= self._next_at:
            self._begin_sentence()
        if self._on_start and now >= self._word_times[0] + delay:
            on_start, self._on_start = self._on_start, None
            on_start()
        if self.covering and now >= self._covered_until:
            self.play(sounds.cover())
            self._covered_until = now + len(sounds.cover()) / RATE - 0.05

    def _sentences(self, text: str) -> tuple[Sentence, ...]:
        return sentences(text, self.party(), self._respellings)

    def _queue(self, more: tuple[Sentence, ...]) -> None:
        if more:
            self._unsaid += zip(more, self._voice.render(*(sentence.text for sentence in more)), strict=True)
            self._ends = float("inf")

    def _begin_sentence(self) -> None:
        sentence, rendered = self._unsaid.pop(0)
        line, first = rendered.result(), not self._word_times
        starts = (*line.word_starts, line.seconds)  # for a last word that is not said
        self._word_times += [self._now + starts[word] - starts[0] for word in sentence.firsts]
        self._next_at = self._now + line.seconds + BETWEEN_SENTENCES
        if not self._unsaid:
            self._ends = self._now + line.seconds
        if line.sound is not None:
            self.play(line.sound, bool(self.current and self.current.lowerable))
        if sentence.opens:
            self.on_line(sentence.opens)
        if first and self.current:
            self._on_start = self.current.on_start


def _written_and_said(card: Definition | Word) -> tuple[str, str]:
    """What is said is empty where it is as written."""
    if isinstance(card, Word):
        return card.word, card.say
    aloud = read_cell(card.answer).aloud
    return card.answer, card.say or (aloud if aloud != card.answer else "")
