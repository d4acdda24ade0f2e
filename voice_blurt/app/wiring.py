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
from voice_blurt.app.options import TableOptions
from voice_blurt.audio.meters import MeteredRoom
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
from voice_blurt.referee.voices import KnownVoices
from voice_blurt.screens.events import EventStream
from voice_blurt.screens.keyboard import read_typed_lines
from voice_blurt.screens.transcript import TranscriptScreen
from voice_blurt.speech.captions import USUAL_RATE, Captions
from voice_blurt.storage.files import Appender
from voice_blurt.storage.folders import home
from voice_blurt.storage.scores import Scores
from voice_blurt.storage.settings import Settings

if TYPE_CHECKING:
    from voice_blurt.audio.lineup import Lineup
    from voice_blurt.screens.web import Web
    from voice_blurt.screens.web.setup_site import SetUp
    from voice_blurt.screens.why_log import WhyLog
    from voice_blurt.speech.voices import SynthesisedVoice

FILE_TIME = "%Y%m%d-%H%M%S"
JUNIOR_RATE = 140  # words a minute (rule B20)


class Wiring:
    """Opens what `table` asks for. Libraries are imported only as needed: typed play must run without any for audio."""

    def __init__(self, table: TableOptions, inbox: Inbox, stack: ExitStack, open_browser: bool = False) -> None:
        self.table = replace(table, model=table.model and str(Path(table.model).absolute()))  # as it is by now
        self.inbox, self._stack, self._open_browser = inbox, stack, open_browser
        self.settings = Settings(home(), inbox.warn)
        self.web: Web | None = None
        self.room = MeteredRoom(SilentRoom())
        self._lineup: Lineup | None = None
        self._console: Screen | None = None
        self._told: object = None  # the addresses, as the screens last had them
        self.models = stack.enter_context(closing(Models(Path(table.model) if table.model else None, self.advise)))
        self._log = self._open_log() if table.why else None
        self._devices = stack.enter_context(ExitStack())  # the voice and the sound card, which the page can change
        self._prepare()

    def change(self, table: TableOptions, rescan: bool = False) -> None:
        """Close the devices, so that `open` can open this table's. The big screen stays where it is."""
        self._devices.close()
        if rescan:
            from voice_blurt.audio.portaudio import restart

            restart()
        self.table = table
        self._prepare()

    def adjust(self, table: TableOptions) -> bool:
        """Take up this table if no device has to be opened for it, and say whether that was so."""
        if (
            replace(
                self.table, strictness=table.strictness, rate=table.rate, web=table.web, no_remarks=table.no_remarks
            )
            != table
        ):
            return False
        self.table, self._listener.strictness = table, table.strictness or "normal"
        return True

    def _prepare(self) -> None:
        table, self._lineup = self.table, None
        if table.wired and not table.phones:
            raise Mistake("--wired names those at microphones beside the phones, so it needs --phones")
        # First, as its child process starts up while the recogniser loads.
        voice = None if table.quiet else _synthesised_voice(self.inbox.post, table.voice)
        self._voice: Voice = self._devices.enter_context(closing(voice)) if voice else Captions()
        self.models.drop_recogniser() if table.typed else self.models.load_recogniser()
        if voice:
            voice.fetch(self.models.fetcher)
        log = self._log.hear if self._log else None
        self._listener = SeatListener(self.models.recogniser, table.strictness or "normal", log)

    def advise(self, message: str) -> None:
        self.inbox.post(Advice(message))
        if self.table.events:
            print(message, file=sys.stderr)

    def pace(self, junior: bool) -> None:
        self._voice.rate = self.table.rate or (JUNIOR_RATE if junior else USUAL_RATE)

    def phones(self) -> Mapping[str, int]:
        return self.web.phones if self.web else {}

    def open(self, scores: Scores, lobby: "SetUp", resumed: Collection[str] = ()) -> Evening:
        """`resumed` names the players of a saved game, whose phones keep their seats."""
        table, inbox = self.table, self.inbox
        room, loudspeaker = self._open_room()
        self.room = MeteredRoom(room)
        self._devices.enter_context(screen_awake())
        screens = [*self._open_web(lobby, resumed), self._open_console(), *filter(None, [self._log])]
        loop = GameLoop(self.room, self._listener, SpeechPlayer(self._voice, loudspeaker), Display(screens), inbox)
        loop.typed_only = table.typed and not self.web
        if self.web and self._told != (addresses := {"screen": self.web.screen_url, "join": self.web.join_url}):
            self._told = addresses
            loop.display.tell("web", **addresses)
        own = self._own_microphones(self.web) if self.web and table.phones else None
        assigner = SeatAssigner(loop, self.settings, not table.no_sound_check, own, self.models.voiceprinter)
        introductions = not (table.typed or table.no_sound_check)
        return Evening(loop, assigner, scores, _save_scene, introductions, self.models.take_up, pace=self.pace)

    def _own_microphones(self, web: "Web") -> OwnMicrophones:
        wired = {name: channel for channel, name in enumerate(self.table.wired)}
        always_on = dict.fromkeys(wired, "listening")
        return OwnMicrophones(lambda: {**web.phones, **wired}, lambda: {**web.statuses, **always_on}, web.handsets)

    def _open_room(self) -> tuple[Room, Loudspeaker | None]:
        table = self.table
        if table.typed and table.quiet:
            return SilentRoom(), None
        from voice_blurt.audio.lineup import Lineup
        from voice_blurt.audio.sound_card import SoundCard

        self._lineup = Lineup()
        card = self._devices.enter_context(closing(SoundCard(self._lineup, self.inbox.post)))
        if table.uses_microphones:
            card.listen(table.microphone, table.channels)
            if len(table.wired) > len(self._lineup.devices):
                raise Mistake(f"--wired names {len(table.wired)} players for {len(self._lineup.devices)} channels")
        return self._lineup, None if table.quiet else card.loudspeaker()

    def _open_web(self, lobby: "SetUp", resumed: Collection[str]) -> list[Screen]:
        table, lineup = self.table, self._lineup
        listening = lineup and table.phones and not table.typed
        add_feed = (lambda name, rate: lineup.add(name, 1, rate, remote=True)) if lineup and listening else None
        typing = table.phones and table.typed
        if self.web:
            self.web.serve_phones(add_feed, typing)
            return [self.web]
        if not table.serves:
            return []
        from voice_blurt.screens.web import Web

        web = Web(
            self.inbox.post,
            bind=table.bind,
            port=table.port,
            add_feed=add_feed,
            home=home(),
            typing_phones=typing,
            resumed=resumed,
            setup=lobby,
        )
        self.web = self._stack.enter_context(web)
        self.table = replace(table, port=web.port)
        if self._open_browser and sys.stdout.isatty() and has_desktop():
            webbrowser.open(web.screen_url)
        return [web]

    def _open_log(self) -> "WhyLog":
        from voice_blurt.screens.why_log import WhyLog

        path = home() / "logs" / f"{time.strftime(FILE_TIME)}.jsonl"
        log = WhyLog(Appender(path, self.inbox.warn).append)
        self._stack.callback(log.flush)
        self.advise(f"Why each word won or lost is logged in {path}")
        return log

    def _open_console(self) -> Screen:
        """Once only, as nothing can take the keyboard back from it."""
        if not self.table.events and sys.stdout.isatty():
            from voice_blurt.screens.terminal import Terminal, can_draw

            if not self._console and can_draw():
                self._console = self._stack.enter_context(Terminal(self.inbox.post, self.table.typed))
            if isinstance(self._console, Terminal):
                self._console.set_typed(self.table.typed)
        if not self._console:
            read_typed_lines(self.inbox.post)
            self._console = (
                EventStream() if self.table.events else self._stack.enter_context(closing(TranscriptScreen()))
            )
        return self._console


def has_desktop() -> bool:
    """Without one, a text browser would open in the terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ})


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

    path = home() / "scenes" / f"{time.strftime(FILE_TIME)}.json"
    save_scene(path, audio=audio, host=host, answers=answers, seating=seating, winners=winners, voices=voices)
    return path
