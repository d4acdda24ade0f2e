"""Reading one Definition aloud, while the players blurt over it."""

from collections.abc import Iterator, Sequence

from voice_blurt.host.asking import offer
from voice_blurt.host.commands import Command
from voice_blurt.host.hints import Hints
from voice_blurt.host.lines import phone
from voice_blurt.host.lines.commands import words_for
from voice_blurt.host.loop import Countdown, GameLoop
from voice_blurt.host.speech_player import Speech
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.hints import HINT_SECONDS

BREATH = 0.25  # seconds between the host's own words and the Definition; chosen for pace


class SoundLost(Exception):
    """A right answer may have been in what was lost, so the Definition is not ruled on."""


class ClueReading:
    """One reading of a Definition, and the time to answer that follows it."""

    def __init__(
        self,
        loop: GameLoop,
        definition: Definition,
        seats: Sequence[int],
        words: int | None = None,
        unasked_hint: bool = False,
    ) -> None:
        self._loop, self._definition, self._seats = loop, definition, seats
        self._words = definition.text.split()[:words]
        self.text = " ".join(self._words)
        self.since: float | None = None  # on the room's clock
        self._since_clock = 0.0  # on the game's
        self._word_times: list[float] = []
        self._speech: Speech | None = None
        self._answered = False
        self.hints = Hints(loop, definition, unasked_hint)

    def begin(self, introduction: str = "", afterwards: Sequence[str] = ()) -> None:
        """`afterwards` are lines that may have to be said at once when it is over."""
        loop = self._loop
        loop.speech.respell(self._definition)
        if introduction:
            loop.speak(introduction)
        loop.speech.prepare(self.text, *afterwards)
        if introduction:
            loop.finish_speaking()
        loop.wait(BREATH)
        # With a microphone each, words are heard over the host as well as without it.
        loop.speech.speak(self.text, self._on_start, lowerable=loop.listener.shared)
        self._speech = loop.speech.current

    def listen(self, seconds: float, phrases: tuple[str, ...] = (), countdown: bool = True) -> Iterator[list[Heard]]:
        """What is heard in each moment, until `seconds` after the reading ends, and longer for each hint."""
        loop = self._loop
        wanted = Wanted.of(self._definition, phrases)
        for moment in loop.attend(wanted, seconds, Countdown(seconds) if countdown else None):
            if self.since is not None:
                yield self._follow(moment, self.since)
                left = max(seconds - loop.speech.quiet_for, 0)
                if self._give_hint(half_way=left <= seconds / 2):
                    yield from self.listen(left + HINT_SECONDS, phrases, countdown)
                    return

    def seconds_to(self, time: float) -> float:
        """From the start of the reading to this recent time in the room, less any pauses."""
        return round(max(0.0, self._loop.clock - self._since_clock - (self._loop.now - time)), 2)

    def words_by(self, time: float) -> int:
        return sum(said <= time for said in self._word_times[: len(self._words)])

    def _follow(self, moment: list[Heard], since: float) -> list[Heard]:
        """Shows how far the reading has got, and answers typed guesses. Returns what began in time."""
        loop = self._loop
        if loop.lost_at >= since:
            raise SoundLost
        self._word_times += [loop.now] * (loop.speech.words_said - len(self._word_times))
        loop.display.set(definition=" ".join(self._words[: len(self._word_times)]), hint=self.hints.shown)
        in_time = [heard for heard in moment if heard.began >= since]
        self._answered |= any(heard.verdict is Verdict.RIGHT for heard in in_time)
        for guess in (heard for heard in in_time if heard.typed and not heard.phrase):
            wrong = guess.verdict is not Verdict.RIGHT
            reply = (phone.NOT_THE_WORD if wrong else phone.GUESSED).format(text=guess.text)
            loop.display.reply(guess.seat, reply, refused=wrong)
        return in_time

    def _give_hint(self, half_way: bool) -> bool:
        speech = self._loop.speech
        if speech.speaking or self._answered or not (line := self.hints.give(half_way)):
            return False
        speech.current = self._speech  # "Repeat" then reads the Definition, and only the latest hint.
        speech.add(line)
        return True

    def _on_start(self) -> None:
        if self.since is None:  # not "repeat"
            self.since, self._since_clock = self._loop.now, self._loop.clock
            self.hints.since = self.since
            display = self._loop.display
            buttons = words_for(*(each for each in (Command.HINT, Command.PASS) if each in self._loop.commands))
            for seat in self._seats:  # A phone without a microphone may type from now on.
                if display.status.get(seat) != "silenced":
                    offer(self._loop, seat, draft="", options=(*display.private_for(seat).options, *buttons))
            display.show()
        self._loop.display.tell("definition", text=self._definition.text, players=self._seats, words=len(self._words))
