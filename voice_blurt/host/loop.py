"""The host's one loop. Each `tick` takes a block of sound, reads the inbox, obeys commands and updates the screens.

Scripts are plain functions that tick until they have their answer. A pause is an aside: it happens inside a tick, and
the script never knows. An undo or an appeal is an `Interruption`, which ends the script.
"""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from voice_blurt.hearing.block import ANYBODY, RATE
from voice_blurt.host.commands import Command, GameEnded, Interruption, NewGame
from voice_blurt.host.cues import cues
from voice_blurt.host.display import Display, new_name
from voice_blurt.host.inbox import Inbox
from voice_blurt.host.lines import common as lines
from voice_blurt.host.lines import phone
from voice_blurt.host.lines.commands import (
    COMMANDS,
    OTHER_WORDINGS,
    PUT_IT_BACK,
    REDO,
    SPOKEN,
    WHILE_OBEYED,
    WITH_A_NAME,
    level_in,
    words_for,
)
from voice_blurt.host.lines.english import sentence
from voice_blurt.host.ports import (
    Advice,
    Arrival,
    Begin,
    Change,
    EndGame,
    EndOfInput,
    Problem,
    Room,
    Start,
    Typed,
    Unsent,
)
from voice_blurt.host.seat_listener import SeatListener
from voice_blurt.host.speech_player import SpeechPlayer
from voice_blurt.host.taps import Taps
from voice_blurt.host.views import Private, Roster
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.referee.matching import read_typed
from voice_blurt.rules.blurt import LevelChosen
from voice_blurt.rules.swearing import masked
from voice_blurt.text import plain

NOTHING = Wanted()
CARRY_ON = Wanted(phrases=words_for(Command.CARRY_ON))
ANY_COMMAND = Wanted(phrases=tuple(COMMANDS))
NOT_IN_A_PAUSE = (Command.PAUSE, Command.SKIP, Command.HINT, Command.PASS, Command.QUIT)
FRAME = 0.05  # seconds between updates of the screens
LAST_WORD = 2  # seconds that a word which began in time may take to be heard
RETRY = 1.0  # seconds between tries at saving what the disk refused

Handlers = Mapping[Command, Callable[[Heard], None]]
T = TypeVar("T")


@dataclass(frozen=True)
class Countdown:
    """The clock that the screens show for a question. It stands still while the host speaks."""

    whole: float  # seconds
    later: float = 0.0  # of those, how many follow this asking


class GameLoop:
    """Keeps the clocks, and gives a game's host the means to speak, listen and wait."""

    def __init__(
        self, room: Room, listener: SeatListener, speech: SpeechPlayer, display: Display, inbox: Inbox
    ) -> None:
        self.room, self.listener, self.speech, self.display, self.inbox = room, listener, speech, display, inbox
        speech.party = lambda: display.party
        speech.on_line = lambda text: display.tell("said", text=text)
        self.now = 0.0  # the room's clock
        self.clock = 0.0  # the game's, which stops during an aside
        self.lost_at = -1.0  # when sound was last lost
        self.heard_at = -1.0  # when anybody last made a sound
        self.commands: tuple[Command, ...] = (Command.QUIT,)  # those that are obeyed just now
        self.retry_saves: Callable[[], object] = lambda: None
        self.on_arrival: Callable[[Arrival], None] = lambda _: None
        self.on_change: Callable[[Change], None] = lambda _: None
        self.on_level: Callable[[LevelChosen], None] = lambda _: None
        self.roster: Callable[[], Roster | None] = lambda: None
        self.each_frame: Callable[[], None] = lambda: None
        self.typed_only = False  # no microphones, no big screen
        self.family = False  # no screen may show a rude guess, and no phone may give a rude name
        self.deserted = False  # nobody can ever be heard from again
        self._handlers: Handlers = {}
        self._taps = Taps(display)
        self._cued = display.view  # the last view that had its sounds
        self._unobeyed: list[Heard] = []
        self._explained: set[str] = set()
        self._aside = self._troubled = False
        self._shown_at = self._retried_at = 0.0
        self.begin_game({})

    def begin_game(self, handlers: Handlers, appeals: Callable[[], Mapping[int, str]] = dict) -> None:
        """Nothing that was asked of the last game reaches this one. A command with no handler is an `Interruption`."""
        self._unobeyed, self._appeals = [], appeals
        self.display.announce({})
        self._handlers = {
            Command.PAUSE: lambda _: self.pause(lines.PAUSED),
            Command.REPEAT: lambda _: self.speech.restart(self.speech.current),
            **handlers,
        }

    def tick(self, wanted: Wanted = NOTHING) -> list[Heard]:
        """Let a moment pass, and return what was said or typed in it. A wanted phrase comes before a command."""
        block = self.room.read()
        self.clock += 0 if self._aside else len(block.samples) / RATE
        self.now = block.end / RATE
        spoken = (*SPOKEN, *filter(self._obeys, WHILE_OBEYED))
        all_wanted = replace(wanted, phrases=tuple(dict.fromkeys((*wanted.phrases, *spoken))))
        heard = self.listener.hear(block, all_wanted) + ([] if self._unobeyed else self._read_inbox(all_wanted))
        if self.family and wanted.answers:
            heard = [*map(_for_a_family, heard)]
        heard = [replace(each, phrase=OTHER_WORDINGS.get(each.phrase or "", each.phrase)) for each in heard]
        self.heard_at = self.now if heard else self.heard_at
        self.speech.tick(self.now, block.delay, self.listener.voice_at)
        self._watch(block.lost)
        if self.now - self._shown_at >= FRAME:
            self._refresh()
        if self.now - self._retried_at >= RETRY:
            self._retried_at = self.now
            self.retry_saves()
        commands = self._take_commands([each for each in heard if each.phrase not in wanted.phrases])
        # The script gets a guess first, so that no command can swallow it, right or wrong.
        while self._unobeyed and all(each.verdict is Verdict.UNSURE for each in heard):
            self._obey(self._unobeyed.pop(0))
        return [each for each in heard if each not in commands]

    def speak(self, text: str, on_start: Callable[[], None] | None = None) -> None:
        """Begin a line, in place of the one being said."""
        self.display.show(caption=text)
        self.speech.speak(text, on_start)

    def say(self, *sentences: str) -> None:
        if text := " ".join(filter(None, sentences)):
            self.speak(text)
            self.finish_speaking()

    def finish_speaking(self) -> None:
        while self.speech.sending:
            self.tick()

    def explain(self, rule: str) -> str:
        """One of the sentences in `lines/rules.py`, the first time that it comes up this evening, and then nothing."""
        new = rule not in self._explained
        self._explained.add(rule)
        return rule if new else ""

    def attend(self, wanted: Wanted, seconds: float, clock: Countdown | None = None) -> Iterator[list[Heard]]:
        """Tick until the host has been quiet for `seconds`, and whatever began by then has been heard."""
        while True:
            if clock:
                self.count(max(seconds - self.speech.quiet_for, 0) + clock.later, clock.whole)
            yield self.tick(wanted)
            left = seconds - self.speech.quiet_for
            if left < 0 and (self.listener.settled >= self.now + left or left < -LAST_WORD):
                return

    def listen(self, phrases: tuple[str, ...], seconds: float, clock: Countdown | None = None) -> Iterator[Heard]:
        since = self.now
        for moment in self.attend(Wanted(phrases=phrases), seconds, clock):
            yield from (heard for heard in moment if heard.began >= since)

    def wait(self, seconds: float) -> None:
        until = self.clock + seconds
        while self.clock < until:
            self.tick()

    def result(self, work: Future[T]) -> T:
        while not work.done():
            self.tick()
        return work.result()

    def count(self, left: float | None, seconds: float) -> None:
        self.display.set(seconds_left=None if left is None else round(max(left, 0), 1), seconds=seconds)

    def problem(self, message: str) -> None:
        self.notice(message, "problem")

    def notice(self, message: str, event: str = "notice") -> None:
        self.display.tell(event, message=message)
        self.display.notify(message)

    @contextmanager
    def obeying(self, *commands: Command) -> Iterator[None]:
        before, self.commands = self.commands, (*commands, Command.QUIT)
        try:
            yield
        finally:
            self.commands = before

    @contextmanager
    def interrupted_by(self, *commands: Command) -> Iterator[None]:
        """Obey these as well, each as an `Interruption`, whatever it otherwise does."""
        handlers = self._handlers
        self._handlers = {command: each for command, each in handlers.items() if command not in commands}
        try:
            with self.obeying(*dict.fromkeys(each for each in (*self.commands, *commands) if each is not Command.QUIT)):
                yield
        finally:
            self._handlers = handlers

    @contextmanager
    def aside(self, *commands: Command) -> Iterator[None]:
        """Stop the game's clock, and obey only these commands. Afterwards the host says its last line again."""
        speech, view = self.speech, self.display.view
        line, covering, aside, private = speech.current, speech.covering, self._aside, self.display.private
        speech.hush()
        speech.covering, self._aside, self.display.private = False, True, {}
        self.display.set(question=new_name(), options=(), buttons=())
        try:
            with self.obeying(*commands):
                yield
        finally:
            speech.covering, self._aside, self.display.private = covering, aside, private
            self.display.set(question=view.question, options=view.options, buttons=view.buttons)
            self.display.show(paused=view.paused, caption=view.caption, definition=view.definition)
        speech.restart(line)

    def pause(self, why: str) -> None:
        commands = (each for each in self.commands if each not in NOT_IN_A_PAUSE)
        on_phones = Private(phone.PAUSED, options=CARRY_ON.phrases)
        with self._paused(on_phones, Command.CARRY_ON, *commands), self.listener.even_unseated(self.room.devices):
            self.speak(why)
            while not self._told_to_carry_on():
                if self.deserted and not self.speech.speaking:
                    raise Interruption(Command.QUIT)

    def _told_to_carry_on(self) -> bool:
        moment = self.tick(CARRY_ON)
        if any(heard.typed and not heard.phrase for heard in moment):
            self.notice(lines.NOTHING_COUNTS)
        told = [heard for heard in moment if heard.phrase in CARRY_ON.phrases]
        for heard in told:
            self.display.reply(heard.seat, phone.CARRYING_ON)
        return bool(told)

    @contextmanager
    def _paused(self, on_phones: Private, *commands: Command) -> Iterator[None]:
        self.display.tell("paused")
        with self.aside(*commands):
            self.display.private = dict.fromkeys(self.display.party.everyone, on_phones)
            self.display.show(paused=True, definition="", hint="")  # A pause is no time to study it.
            try:
                yield
            except Interruption as why:
                if why.command is not Command.QUIT:
                    self.display.tell("resumed")
                raise
            self.display.tell("resumed")

    def _read_inbox(self, wanted: Wanted) -> list[Heard]:
        heard: list[Heard] = []
        self._taps.reply_to_the_rest()
        for message in self.inbox.take():
            match message:
                case Problem(text):
                    self.problem(text)
                case Advice(text):
                    self.notice(text)
                case EndOfInput():
                    self.deserted = self.typed_only
                case Start() | Begin() if self.display.view.stage in ("lobby", "over"):
                    raise NewGame(message)
                case EndGame() if self.display.view.stage != "lobby":
                    raise GameEnded
                case Typed(seat) if seat > len(self.display.party.players):
                    self.problem(lines.NO_SUCH_SEAT.format(seat=seat))
                case Arrival():
                    self.on_arrival(message)
                case Change():
                    self.on_change(message)
                case LevelChosen():
                    self.on_level(message)
                case Typed(seat, text, from_phone=False) if seat == ANYBODY and (chosen := level_in(text)):
                    self.on_level(chosen)
                case Unsent():
                    self._taps.keep(message)
                case Typed() if each := self._understand(message, wanted, self.now + len(heard) * 1e-6):
                    heard.append(each)
                    if self._obeys(each.phrase) or (message.from_phone and each.verdict is not Verdict.RIGHT):
                        break  # what follows is for whatever the command or the tap leads to
        return heard

    def _understand(self, typed: Typed, wanted: Wanted, at: float) -> Heard | None:
        seat, text = typed.seat, plain(typed.text)
        verb = text.partition(" ")[0].lower()
        if typed.from_phone:
            self._offer_commands()
            self.display.show()  # A tap is judged by the view, which may have changed since the last frame.
            return self._taps.hear(typed, wanted, at)
        view = self.display.view
        if typed.question not in ("", view.question, view.redo if text in REDO else view.undo):
            return None  # The big screen's button was for the question, or the ruling, before.
        if wanted.claims:  # What is typed cannot be a late shout, so "blue" is a claim even where it was the answer.
            wanted = replace(wanted, answers=())
        phrase = verb if verb in WITH_A_NAME else text
        if phrase in REDO and phrase not in view.options:  # With no seat, it is about nobody's Bleff definition.
            phrase = PUT_IT_BACK
        if seat == ANYBODY and self._obeys(phrase):
            return Heard(seat, at, at, text, phrase=phrase, typed=True)  # a key, never a guess
        if seat == ANYBODY:  # It is never listened for, but may be typed as loosely as those that are.
            wanted = replace(wanted, phrases=(*wanted.phrases, *words_for(Command.QUIT)))
        heard = read_typed(seat, text, wanted, at)
        command = verb if verb in WITH_A_NAME else read_typed(seat, text, ANY_COMMAND, at).phrase
        if command and heard.verdict is Verdict.WRONG:  # No guess (rule B18), but too like one to be obeyed.
            if seat != ANYBODY and self._obeys(command):
                self.notice(lines.WITHOUT_A_SEAT.format(command=command))
            return replace(heard, verdict=Verdict.UNSURE)
        return heard

    def _take_commands(self, heard: list[Heard]) -> list[Heard]:
        """Those that are to be obeyed. A typed one that is not was surely meant, so it gets an answer."""
        for each in heard:
            if each.typed and each.phrase in COMMANDS and not self._obeys(each.phrase):
                self.notice(lines.NOT_NOW.format(command=each.text))
        commands = [each for each in heard if self._obeys(each.phrase)]
        self._unobeyed += commands
        return commands

    def _obeys(self, phrase: str | None) -> bool:
        return COMMANDS.get(phrase or "") in self.commands

    def _obey(self, heard: Heard) -> None:
        if (command := COMMANDS[str(heard.phrase)]) in self.commands:
            if command not in self._handlers:
                raise Interruption(command, heard.seat)
            self._handlers[command](heard)

    def _watch(self, lost: bool) -> None:
        if self._troubled:
            return
        if trouble := self.room.trouble:
            self._wait_out(trouble)
        elif lost:
            if self.now - self.lost_at > 1:
                self.problem(lines.SOUND_LOST)
            self.lost_at = self.now

    def _wait_out(self, trouble: str) -> None:
        self._troubled = True
        try:
            self.problem(trouble)
            with self._paused(Private(phone.PAUSED, note=sentence(trouble))):
                self.speak(lines.WAITING.format(trouble=sentence(trouble)))
                while self.room.trouble:
                    self.display.notify(trouble)
                    self.tick()
                self.display.show(notice="")
                self.say(lines.MENDED)
        finally:
            self._troubled, self.lost_at = False, self.now

    def _refresh(self) -> None:
        self.each_frame()
        self._shown_at = self.now
        self.display.keep_time(self.now, self.speech.quiet_for, self.speech.words_said)
        self.display.set(roster=self.roster(), strictness=self.listener.strictness, family=self.family)
        self._offer_commands()
        self.display.meters(self.listener.levels, self.listener.speaking)
        was, self._cued = self._cued, self.display.view
        for sound in cues(was, self._cued, bool(self.listener.speaking)):
            self.speech.play(sound)

    def _offer_commands(self) -> None:
        self.display.set(commands=words_for(*self.commands))
        self.display.appeals = self._appeals() if Command.APPEAL in self.commands else {}


def _for_a_family(guess: Heard) -> Heard:
    return guess if guess.phrase else replace(guess, text=masked(guess.text), sounded_like=masked(guess.sounded_like))
