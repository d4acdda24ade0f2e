"""The real host at a table of scripted players, on a clock that never waits.

A script is a generator. It yields an event's name to wait for the next such event, which it is sent; a number, to
let that many seconds pass; or a function of the view, to wait until that is true. When it ends, the players quit,
unless it ends with `yield TO_THE_END`.
"""

import sys
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import replace

import numpy as np

from voice_blurt.decks import house_bluffs
from voice_blurt.hearing.block import RATE, Block
from voice_blurt.host.bleff.host import BleffHost
from voice_blurt.host.bleff.services import BleffServices
from voice_blurt.host.blurt.host import BlurtHost
from voice_blurt.host.commands import Command, Interruption
from voice_blurt.host.display import Display
from voice_blurt.host.host import Evening
from voice_blurt.host.inbox import Inbox
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.ports import Typed, Unsent
from voice_blurt.host.seat_listener import SeatListener
from voice_blurt.host.solo import SoloHost
from voice_blurt.host.sound_check import SeatAssigner
from voice_blurt.host.speech_player import SpeechPlayer
from voice_blurt.referee.heard import Heard
from voice_blurt.rules.bleff import Bleff
from voice_blurt.rules.blurt import Blurt
from voice_blurt.screens.keyboard import parse_typed
from voice_blurt.speech.captions import Captions
from voice_blurt.storage.journal import Journal
from voice_blurt.storage.remarks import RemarkLog
from voice_blurt.storage.scores import Scores
from voice_blurt.storage.settings import Settings

TICK = RATE // 50
TO_THE_END = "the end"
LONGEST_WAIT = 300  # seconds of the room's time


class AtOnce(Executor):
    def submit(self, work, /, *args):
        done = Future()
        done.set_result(work(*args))
        return done


class ByMark:
    """A judge whose verdict a test can choose."""

    def judge(self, truth, submission, exactness):
        return "yes" if "surely" in submission else "ask" if "perhaps" in submission else "no"


class Scripted:
    """The room, the loudspeaker and the screen, all in one."""

    def __init__(self, home, channels=0, recogniser=None, check=False, dictation=None, phones=(), voiceprinter=None):
        self.home, self.devices = home, ("card",) * channels
        self.trouble, self.losing = None, False
        self.events, self.views, self.private, self.played, self.scenes = [], [], [], [], []
        self.inbox, self.voiceprinter = Inbox(), voiceprinter
        self.screens = [self]
        display = Display(self.screens)
        self.loop = GameLoop(self, SeatListener(recogniser), SpeechPlayer(Captions(), self), display, self.inbox)
        assigner = SeatAssigner(self.loop, Settings(home, self.inbox.warn), check, None, lambda: self.voiceprinter)
        self.evening = Evening(self.loop, assigner, Scores(home, self.inbox.warn), self._save_scene)
        self.services = BleffServices(AtOnce(), ByMark(), dictation, house_bluffs(), lambda: phones)
        self._heard, hear = [], self.loop.listener.hear
        self.loop.listener.hear = lambda *moment: hear(*moment) + [self._heard.pop(0) for _ in list(self._heard)]
        self._position, self._read_to = 0, 0
        self._ahead = np.zeros((0, channels), np.float32)
        self._hiss = np.random.default_rng(0)

    def with_remarks(self):
        """They are off otherwise, as their lengths would move every time that follows."""
        self.evening = replace(self.evening, remarks=RemarkLog(self.home))
        return self

    def plays(self, game):
        """A decorator that plays the game with the script under it."""
        return lambda script: self.play_game(game, script())

    def play_game(self, game, script, seed=0, whole_script=True):
        """Returns whether a rematch was wanted, or None if the players quit first."""
        resumed = isinstance(game, Journal)
        self.journal = journal = game if resumed else Journal.begin(self.home, game, seed, {}, self.inbox.warn)
        self._script, self._awaited, self._since = script, 0, self.loop.now
        try:
            with suppress(Interruption):
                by_voice = isinstance(journal.game, Blurt) and not journal.game.whose_turn
                self.evening.seats.seat(journal.game.party, by_voice=by_voice)
                if isinstance(journal.game, Bleff):
                    return BleffHost(self.evening, journal, self.services).run()
                return (BlurtHost if isinstance(journal.game, Blurt) else SoloHost)(self.evening, journal).run()
        finally:
            journal.close()
            if whole_script and not sys.exception():
                assert self._script is None or self._awaited == TO_THE_END, "the game ended before the script"

    # For scripts

    @property
    def game(self):
        return self.journal.game

    @property
    def view(self):
        return self.views[-1]

    @property
    def squares(self):
        return list(self.game.party.squares.values())

    @property
    def answer(self):
        return self.game.question.definition.answer

    @property
    def said(self):
        return " | ".join(dict.fromkeys(view.caption for view in self.views if view.caption))

    def told(self, name):
        return [event for event in self.events if event["event"] == name]

    def type(self, *lines):
        for line in lines:
            self.inbox.post(parse_typed(line))

    def phone(self, seat):
        return self.private[-1][seat]

    def tap(self, seat, text, question="", button=False):
        self.inbox.post(Typed(seat, text, from_phone=True, question=question, button=button))

    def draft(self, seat, text):
        self.inbox.post(Unsent(seat, text, self.view.question))

    def hears(self, seat, text, verdict, began=0.0, phrase=None):
        """Stand in for the recogniser, which has just finished a word that `began` so many seconds ago."""
        self._heard.append(Heard(seat, self.loop.now - began, self.loop.now, text, verdict, phrase))

    def sound(self, samples, after=0.0):
        """Add (length, channels) to what the microphones are about to hear."""
        start = round(after * RATE)
        self._ahead = np.pad(self._ahead, ((0, max(0, start + len(samples) - len(self._ahead))), (0, 0)))
        self._ahead[start : start + len(samples)] += samples

    # For the host

    def read(self):
        self._advance()
        samples = 1e-4 * self._hiss.standard_normal((TICK, len(self.devices)), np.float32)
        samples[: len(self._ahead)] += self._ahead[:TICK]
        self._ahead = self._ahead[TICK:]
        block = Block(self._position, samples, np.zeros(TICK, np.float32))
        self._position = block.end
        return replace(block, lost=self.losing or bool(self.trouble))

    def play(self, sound, lowerable=False):
        self.played.append(sound)

    def lower(self, gain):
        pass

    def hush(self):
        pass

    def show(self, view, private):
        self.views.append(view)
        self.private.append(private)

    def tell(self, event):
        self.events.append({**event, "at": self.loop.now})

    def _save_scene(self, *scene):
        self.scenes.append(scene)
        return self.home / "scene.json"

    def _advance(self):
        awaited, waited, found = self._awaited, self.loop.now - self._since, None
        if self._script is None:
            raise Interruption(Command.QUIT)
        assert waited < LONGEST_WAIT, f"still waiting for {awaited}, after: {self.said[-400:]}"
        if isinstance(awaited, str):
            news = enumerate(self.events[self._read_to :], self._read_to + 1)
            self._read_to, found = next(((n, e) for n, e in news if e["event"] == awaited), (len(self.events), None))
            if not found:
                return
        elif not (self.views and awaited(self.view) if callable(awaited) else waited >= awaited):
            return
        try:
            self._awaited, self._since = self._script.send(found), self.loop.now
        except StopIteration:
            self._script = None
