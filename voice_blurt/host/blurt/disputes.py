"""A race as it sounded, held in memory until the next ruling, and the appeal that plays it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import ANYBODY, RATE, Samples
from voice_blurt.hearing.seating import Seating
from voice_blurt.host.asking import offer, poll, whose
from voice_blurt.host.display import new_name
from voice_blurt.host.lines import blurt as lines
from voice_blurt.host.lines import phone
from voice_blurt.host.lines.english import listed
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.seat_listener import RecentSound
from voice_blurt.referee.heard import Heard, Voiceprint, Wanted
from voice_blurt.referee.race import RaceReferee
from voice_blurt.referee.voices import KnownVoices
from voice_blurt.rules.blurt import Blurt, Race, Ruled
from voice_blurt.rules.party import Party

PLAYED_BACK = 4.0  # seconds
AROUND = 0.5  # seconds that are played either side of a word
TAIL = 1.0  # seconds kept after the ruling, for a word that it cut into

# All channels, what the loudspeaker was sent, the answers, the seating, the right winners and the voices.
SaveScene = Callable[[Samples, Samples, Sequence[str], Seating, Sequence[int] | None, KnownVoices | None], Path]


@dataclass
class Dispute:
    """One race's sound and evidence, and who has appealed against its ruling."""

    race: Race
    referee: RaceReferee
    winners: Sequence[int] = ()  # seats
    hints: int = 0  # that were given
    appealed: set[str] = field(default_factory=set)
    name: str = field(default_factory=new_name)  # that a phone's appeal gives back
    _recording: RecentSound = field(default_factory=RecentSound)
    _shared: bool = False  # one microphone for all
    _voices: KnownVoices | None = None  # as they were known before this race

    def record(self, loop: GameLoop) -> None:
        self._recording, self._shared = loop.listener.record(), loop.listener.shared
        self._voices = loop.listener.voices.known

    def stop(self, loop: GameLoop) -> None:
        self._recording.until = loop.now + TAIL

    def levels(self, seat: int, since: float, until: float) -> tuple[float, ...]:
        return self._recording.levels(ANYBODY if self._shared else seat, since, until)

    def play_back(self, loop: GameLoop, seat: int) -> None:
        """The last that one seat said in the race. At one microphone, any of the speech may be theirs."""
        spoken = (each for each in self.referee.evidence if not each.typed)
        theirs = [each.ended + AROUND for each in spoken if each.seat == seat or self._shared]
        until = min(max(theirs, default=loop.now), self._recording.until)
        self._play(loop, seat, until - PLAYED_BACK, until)

    def play_word(self, loop: GameLoop, word: Heard) -> None:
        if not word.typed:
            self._play(loop, word.seat, word.began - AROUND, word.ended + AROUND)

    def _play(self, loop: GameLoop, seat: int, since: float, until: float) -> None:
        if not (loop.listener.seating and loop.speech.audible):
            return
        loop.say(lines.PLAYING_BACK)
        sound = self._recording.sound(since, until)[0][:, loop.listener.channel(seat)]
        loop.speech.play(sound * np.float32(0.6 / max(np.abs(sound).max(), 0.02)))
        loop.wait(len(sound) / RATE + 0.2)

    @property
    def only_voiceprint(self) -> Voiceprint | None:
        """If just one thing was said in the race, it was said by whoever wins an appeal."""
        said = [each for each in self.referee.evidence if not each.phrase]
        return said[0].voiceprint if len(said) == 1 else None

    def open_to(self, party: Party) -> list[str]:
        """Who may appeal: each pawn that was in the race and did not win it alone, once."""
        had_it = {party.pawn(seat) for seat in self.winners}
        return [pawn for pawn in self.race.pawns if pawn not in self.appealed and had_it != {pawn}]

    def appeal(self, loop: GameLoop, before: Blurt, asker: int) -> Ruled | None:
        """The ruling that should stand in place of this race's, if the appeal is upheld."""
        party = before.party
        loop.display.stage("question", lines.APPEAL_HEADING, definition=self.race.definition.text, answer=self._answer)
        had_it = {party.pawn(seat) for seat in self.winners}
        if not (pawn := whose(loop, asker, self.open_to(party))):
            return None
        self.appealed.add(pawn)
        seat = asker or party.seats(pawn)[0]
        others = [other for other in party.pawns if other != pawn]
        reader = [other for other in others if other == before.reader]
        judges = reader or [other for other in others if other not in had_it] or others
        name = party.player(seat).name if asker else party.name(pawn)
        loop.display.tell("appeal", player=seat, judges=party.seats(*judges))
        loop.display.heard = {each.seat: each.text for each in self.referee.evidence if each.text}
        for appellant in party.seats(pawn):
            offer(loop, appellant, note=phone.YOUR_APPEAL)
        loop.display.show(heading=lines.WHOSE_APPEAL.format(name=name))
        self.play_back(loop, seat)
        question = lines.SAID_IT_FIRST.format(judges=listed(map(party.name, judges)), name=name, answer=self._answer)
        prompt = phone.SAID_IT_FIRST.format(name=name, answer=self._answer)
        upheld = poll(loop, question, party.seats(*judges), prompt=prompt)
        loop.display.close_question()
        if not upheld:
            return None
        self.winners = (seat,)
        return Ruled((pawn,), seat=seat, hints=self.hints)

    def save(self, loop: GameLoop, save_scene: SaveScene) -> None:
        """As a scene that expects the ruling as it now stands, so that a complaint becomes a fixture."""
        listener = loop.listener
        assert listener.seating
        heard_as = [listener.seats.index(seat) + 1 for seat in self.winners if seat in listener.seats]
        winners = None if listener.shared and heard_as and not self._voices else heard_as  # or nobody could be named
        answers = Wanted.of(self.race.definition).answers
        try:
            path = save_scene(*self._recording.sound(), answers, listener.seating, winners, self._voices)
        except (Mistake, OSError) as error:
            loop.problem(lines.NOT_SAVED.format(why=error))
        else:
            loop.display.tell("saved", scene=str(path))
            loop.notice(lines.SAVED_AS.format(path=path))
            loop.say(lines.SAVED)

    @property
    def _answer(self) -> str:
        return self.race.definition.answer
