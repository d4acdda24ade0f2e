"""Plays the demo: the real host and referee, with recorded players. The sound is scripted, and no ruling is."""

import random
import sys
import tempfile
from concurrent.futures import Executor, Future
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NoReturn

from voice_blurt.app.demo import script
from voice_blurt.app.demo.players import RecordedPlayers, RecordingEnds
from voice_blurt.app.demo.room import RecordedRoom
from voice_blurt.decks import house_bluffs
from voice_blurt.downloads.models import already_here
from voice_blurt.errors import Mistake
from voice_blurt.host.bleff.host import BleffHost
from voice_blurt.host.bleff.services import BleffServices
from voice_blurt.host.blurt.host import BlurtHost
from voice_blurt.host.commands import Interruption
from voice_blurt.host.display import Display
from voice_blurt.host.host import Evening, Host
from voice_blurt.host.inbox import Inbox
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.ports import Screen
from voice_blurt.host.seat_listener import SeatListener
from voice_blurt.host.sound_check import SeatAssigner
from voice_blurt.host.speech_player import SpeechPlayer
from voice_blurt.invocation import command
from voice_blurt.rules import bleff, blurt
from voice_blurt.rules.party import Party
from voice_blurt.rules.pile import Pile
from voice_blurt.screens.transcript import TranscriptScreen
from voice_blurt.speech.captions import Captions
from voice_blurt.speech.recognisers import Recogniser, load_recogniser
from voice_blurt.storage.journal import Journal
from voice_blurt.storage.scores import Scores
from voice_blurt.storage.settings import Settings

TO_THINK = 30  # seconds


def show(game: str, model: Path | None, *screens: Screen) -> None:
    """It is printed, and shown on any `screens` too."""
    recogniser = load_recogniser(model, lambda warning: print(warning, file=sys.stderr))
    random.seed(0)  # The host varies its lines, and their lengths would shift all that follows.
    print(f"The last {'turns' if game == 'blurt' else 'round'} of a game of {game.title()}.", end=" ")
    print("Ann, Bo and Cy are recordings of synthetic voices.")
    print(f"Each microphone hears all three, and {recogniser.name} is listening to them now.")
    services = _services(recogniser) if game == "bleff" else None
    print()
    with (
        tempfile.TemporaryDirectory(prefix="voice-blurt-") as home,
        closing(TranscriptScreen(prompts=False)) as transcript,
    ):
        won = _play(recogniser, services, [transcript, *screens], Path(home))
    print("" if won else "\nThe recording ends here, with no winner: some of it was misheard.")
    print(f"To play it yourself, run: {command()}")


def _play(recogniser: Recogniser, services: BleffServices | None, screens: list[Screen], home: Path) -> bool:
    """Whether somebody won. With `services`, the game is Bleff."""
    inbox, room = Inbox(), RecordedRoom(len(script.NAMES))
    players = RecordedPlayers(room, typing=inbox.post if services and not services.dictation else None)
    loop = GameLoop(room, SeatListener(recogniser), SpeechPlayer(Captions(), None), Display([players, *screens]), inbox)
    loop.deserted = True  # Nobody will ask for a rematch, or end a pause.
    assigner = SeatAssigner(loop, Settings(home, inbox.warn), check=False)
    evening = Evening(loop, assigner, Scores(home, inbox.warn), _save_nothing, introductions=True)
    host: Host[Any]
    if services:
        host = BleffHost(evening, Journal.begin(home, _bleff(), 0, {}, inbox.warn), services)
    else:
        host = BlurtHost(evening, SteadyDice.begin(home, _blurt(), script.BLURT_SEED, {}, inbox.warn))
    with closing(host.journal), suppress(RecordingEnds, Interruption):
        assigner.seat(host.game.party)
        host.run()
    return bool(host.game.winner)


def _blurt() -> blurt.Blurt:
    deck = tuple(script.SHOUTS)
    in_order = Pile.of(*([place] for place in range(len(deck))))
    return blurt.Blurt(Party.of(script.NAMES, ahead=script.BLURT_START), deck, in_order, blurt.BlurtSettings("short"))


def _bleff() -> bleff.Bleff:
    party = Party.of(script.NAMES, ahead=script.BLEFF_START)
    return bleff.Bleff(party, (script.WORD,), Pile.of([0]), bleff.BleffSettings("short", seconds=TO_THINK))


def _services(recogniser: Recogniser) -> BleffServices:
    from voice_blurt.judge.models import load_judge
    from voice_blurt.speech.dictation import load_dictation

    lacking: list[str] = []
    judge = load_judge(lacking.append, already_here)  # A demo is not worth 500 MB.
    dictation = load_dictation(recogniser, lambda _: None, already_here)
    if dictation:
        print(f"They murmur their definitions all at once, and {dictation.name} takes them down.")
    else:
        print("There is neither Vosk nor Whisper to take dictation, so they type their definitions.")
    if lacking:
        print(f"The judge will ask the table, until `{command('fetch')}` has fetched its models.")
    return BleffServices(AtOnce(), judge, dictation, house_bluffs(), phones=tuple)


def _save_nothing(*_: object) -> NoReturn:
    raise Mistake("the demo keeps nothing")


class SteadyDice(Journal[blurt.Blurt]):
    """A game's dice hang on every event, measured margins included. These hang on the wins alone."""

    def dice(self) -> random.Random:
        return random.Random(f"{self.seed} {len(self.game.wins)}")


class AtOnce(Executor):
    """The demo's clock never waits, so it would run away from a worker thread."""

    def submit(self, work: Any, /, *args: Any, **options: Any) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(work(*args, **options))
        return done
