"""Puts a table together from the devices and screens that the options ask for."""

import os
import sys
import time
import webbrowser
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from voice_blurt.app.awake import screen_awake
from voice_blurt.app.models import Models
from voice_blurt.app.options import Strictness, TableOptions
from voice_blurt.audio.silent_room import SilentRoom
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import Samples
from voice_blurt.hearing.seating import Seating
from voice_blurt.host.display import Display
from voice_blurt.host.host import Evening
from voice_blurt.host.inbox import Inbox
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.own_microphones import OwnMicrophones
from voice_blurt.host.ports import Advice, Loudspeaker, Post, Room, Screen, Voice
from voice_blurt.host.seat_listener import SeatListener
from voice_blurt.host.sound_check import SeatAssigner
from voice_blurt.host.speech_player import SpeechPlayer
from voice_blurt.invocation import command
from voice_blurt.referee.voices import KnownVoices
from voice_blurt.screens.events import EventStream
from voice_blurt.screens.keyboard import read_typed_lines
from voice_blurt.screens.transcript import TranscriptScreen
from voice_blurt.speech.captions import USUAL_RATE, Captions
from voice_blurt.storage.folders import home
from voice_blurt.storage.scores import Scores
from voice_blurt.storage.settings import Settings

if TYPE_CHECKING:
    from voice_blurt.audio.lineup import Lineup
    from voice_blurt.screens.web import Web
    from voice_blurt.speech.voices import SynthesisedVoice

JUNIOR_RATE = 140  # words a minute (rule B20)


class Wiring:
    """Opens what `table` asks for. Libraries are imported only as needed: typed play must run without any for audio."""

    def __init__(self, table: TableOptions, inbox: Inbox, stack: ExitStack, open_browser: bool = False) -> None:
        self.table = replace(table, model=table.model and str(Path(table.model).absolute()))  # as it is by now
        self.inbox, self._stack, self._open_browser = inbox, stack, open_browser
        self._lineup: Lineup | None = None
        self.web: Web | None = None
        if table.wired and not table.phones:
            raise Mistake("--wired names those at microphones beside the phones, so it needs --phones")
        self.models = stack.enter_context(closing(Models(Path(table.model) if table.model else None, self.advise)))
        # First, as its child process starts up while the recogniser loads.
        voice = None if table.quiet else stack.enter_context(closing(_synthesised_voice(inbox.post, table.voice)))
        self._voice: Voice = voice or Captions()
        if not table.typed:
            self.models.load_recogniser()
        if voice:
            voice.fetch(self.models.fetcher)
        self._listener = SeatListener(self.models.recogniser, table.strictness or "normal")

    def set_strictness(self, strictness: Strictness | None) -> None:
        self.table = replace(self.table, strictness=strictness)
        self._listener.strictness = strictness or "normal"

    def advise(self, message: str) -> None:
        self.inbox.post(Advice(message))
        if self.table.events:
            print(message, file=sys.stderr)

    def pace(self, junior: bool) -> None:
        self._voice.rate = self.table.rate or (JUNIOR_RATE if junior else USUAL_RATE)

    def phones(self) -> Mapping[str, int]:
        return self.web.phones if self.web else {}

    def open(self, scores: Scores, resumed: Collection[str] = ()) -> Evening:
        """`resumed` names the players of a saved game, whose phones keep their seats."""
        table, inbox = self.table, self.inbox
        room, loudspeaker = self._open_room()
        self._stack.enter_context(screen_awake())
        screens = [*self._open_web(resumed), self._open_console()]
        loop = GameLoop(room, self._listener, SpeechPlayer(self._voice, loudspeaker), Display(screens), inbox)
        loop.typed_only = table.typed and not self.web
        if self.web:
            loop.display.tell("web", screen=self.web.screen_url, join=self.web.join_url)
        own = self._own_microphones(self.web) if self.web and table.phones else None
        settings = Settings(home(), inbox.warn)
        assigner = SeatAssigner(loop, settings, not table.no_sound_check, own, self.models.voiceprinter)
        introductions = not (table.typed or table.no_sound_check)
        return Evening(loop, assigner, scores, _save_scene, introductions, self.models.take_up)

    def _own_microphones(self, web: "Web") -> OwnMicrophones:
        wired = {name: channel for channel, name in enumerate(self.table.wired)}
        always_on = dict.fromkeys(wired, "listening")
        return OwnMicrophones(lambda: {**web.phones, **wired}, lambda: {**web.statuses, **always_on})

    def _open_room(self) -> tuple[Room, Loudspeaker | None]:
        table = self.table
        if table.typed and table.quiet:
            return SilentRoom(), None
        from voice_blurt.audio.lineup import Lineup
        from voice_blurt.audio.sound_card import NoMicrophone, SoundCard

        self._lineup = Lineup()
        card = self._stack.enter_context(closing(SoundCard(self._lineup, self.inbox.post)))
        if not table.typed and (table.wired or not table.phones):
            try:
                card.listen(table.microphone, table.channels)
            except NoMicrophone as missing:
                others = f"You can also watch `{command('demo')}`, or play with --typed or --phones"
                raise Mistake(f"{str(missing).removesuffix('.')}. {others}") from missing
            if len(table.wired) > len(self._lineup.devices):
                raise Mistake(f"--wired names {len(table.wired)} players for {len(self._lineup.devices)} channels")
        return self._lineup, None if table.quiet else card.loudspeaker()

    def _open_web(self, resumed: Collection[str]) -> list[Screen]:
        table, lineup = self.table, self._lineup
        if not table.serves:
            return []
        from voice_blurt.screens.web import Web

        listening = lineup and table.phones and not table.typed
        add_feed = (lambda name, rate: lineup.add(name, 1, rate, remote=True)) if lineup and listening else None
        web = Web(
            self.inbox.post,
            bind=table.bind,
            port=table.port,
            add_feed=add_feed,
            home=home(),
            typing_phones=table.phones and table.typed,
            resumed=resumed,
        )
        self.web = self._stack.enter_context(web)
        self.table = replace(table, port=web.port)
        desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}  # or a text browser opens
        if self._open_browser and sys.stdout.isatty() and desktop:
            webbrowser.open(web.screen_url)
        return [web]

    def _open_console(self) -> Screen:
        if not self.table.events and sys.stdout.isatty():
            from voice_blurt.screens.terminal import Terminal, can_draw

            if can_draw():
                return self._stack.enter_context(Terminal(self.inbox.post, self.table.typed))
        read_typed_lines(self.inbox.post)
        return EventStream() if self.table.events else self._stack.enter_context(closing(TranscriptScreen()))


def _synthesised_voice(post: Post, name: str | None) -> "SynthesisedVoice":
    from voice_blurt.speech.voices import SynthesisedVoice

    return SynthesisedVoice(post, name)


def _save_scene(
    audio: Samples,
    host: Samples,
    answers: Sequence[str],
    seating: Seating,
    winners: Sequence[int] | None,
    voices: KnownVoices | None,
) -> Path:
    from voice_blurt.scenes.scene import save_scene

    path = home() / "scenes" / f"{time.strftime('%Y%m%d-%H%M%S')}.json"
    save_scene(path, audio=audio, host=host, answers=answers, seating=seating, winners=winners, voices=voices)
    return path
