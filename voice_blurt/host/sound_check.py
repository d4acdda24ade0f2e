"""Finding out who is at which microphone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import Samples
from voice_blurt.hearing.seating import Seating, by_channel, one_for_all, with_echo
from voice_blurt.host.check_recorder import TO_BEGIN, CheckRecorder
from voice_blurt.host.commands import Command, Interruption
from voice_blurt.host.lines import sound_check as lines
from voice_blurt.host.lines.commands import HELLO
from voice_blurt.host.lines.english import listed
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.own_microphones import OwnMicrophones
from voice_blurt.host.shout_check import ShoutCheck
from voice_blurt.host.voice_check import VoiceCheck
from voice_blurt.host.voice_memory import VoiceMemory
from voice_blurt.referee.heard import Heard
from voice_blurt.referee.voices import Voiceprinter
from voice_blurt.rules.party import Party
from voice_blurt.storage.settings import Settings


class SeatAssigner:
    """Seats the players. With `own` microphones, it is already known who is at which."""

    def __init__(
        self,
        loop: GameLoop,
        settings: Settings,
        check: bool,
        own: OwnMicrophones | None = None,
        voiceprinter: Callable[[], Voiceprinter | None] = lambda: None,
    ) -> None:
        self._loop, self._settings, self._check, self._own = loop, settings, check, own
        self._voiceprinter = voiceprinter  # asked for only when it is needed, as it may have to be fetched
        self._recorder = CheckRecorder(loop)
        self._shout_check = ShoutCheck(loop, self._recorder, self._listening)
        self._names: list[str] = []  # in the order of the seating's seats
        self._known: dict[str, int] = {}
        self._checked = False  # whether the seating comes of a sound check
        self._tried: set[object] = set()  # the players' own microphones that have had one, or have been let off
        self._told_of: set[str] = set()  # the names of those who have been told that they lack a phone
        self._settled: object = None  # all that the seating hangs on, when it was last seen to

    def seat(self, party: Party, afresh: bool = False, by_voice: bool = False) -> None:
        loop = self._loop
        loop.display.party = party
        by_voice = by_voice and len(party.pawns) > 1
        known = self._own.known(party) if self._own else {}
        if not afresh and self._settled == self._circumstances(party, known, by_voice) and not self._due(party):
            return
        with loop.obeying():
            known = self._gather(self._own, party) if self._own else {}
            if loop.listener.recogniser:
                loop.say(*self._seat_as_told(party, known, afresh, by_voice))
        self._settled = self._circumstances(party, known, by_voice)

    def _gather(self, own: OwnMicrophones, party: Party) -> dict[int, int]:
        """Each seat's channel. A game that has begun waits for no phone, unless there is none at all."""
        if self._loop.display.view.stage in ("lobby", "over") or not own.known(party):
            own.wait_for(self._loop, party)
        without = [party.player(seat).name for seat in party.everyone if not own.status(party, seat)]
        if untold := [name for name in without if name not in self._told_of]:
            self._loop.notice(lines.NO_PHONE.format(names=listed(untold)))
        self._told_of = {*without}
        return own.known(party)

    def _listening(self, seat: int) -> bool:
        return not self._own or self._own.status(self._loop.display.party, seat) == "listening"

    def _due(self, party: Party) -> list[int]:
        """The seats whose own microphones have come on since the sound check."""
        seats = filter(self._listening, party.everyone) if self._own and self._checked else ()
        return [seat for seat in seats if self._microphone(party, seat) not in self._tried]

    def _microphone(self, party: Party, seat: int) -> object:
        return _key(party, seat), self._own and self._own.handset(party, seat)

    def _circumstances(self, party: Party, known: Mapping[int, int], by_voice: bool) -> object:
        listener = self._loop.listener
        voiceprinter = by_voice and listener.shared and self._checked and self._voiceprinter()
        return party.players, known, listener.strictness, voiceprinter

    def _seat_as_told(self, party: Party, known: Mapping[int, int], afresh: bool, by_voice: bool) -> list[str]:
        """Returns what to say. "Sound check" begins it again, and "skip" makes do with what was known before."""
        loop, listener = self._loop, self._loop.listener
        before = listener.seating, listener.seats, listener.voices, self._checked
        while True:
            try:
                with (
                    loop.obeying(Command.PAUSE, Command.REPEAT),
                    loop.interrupted_by(Command.SOUND_CHECK, Command.SKIP),
                ):
                    return self._seat(party, known, afresh, by_voice)
            except Interruption as why:
                if why.command is Command.QUIT:
                    raise
                loop.speech.hush()
                seating, seats, listener.voices, self._checked = before
                listener.seat(seating, seats)
                if why.command is Command.SKIP:
                    return [lines.SKIPPED, *self._seat(party, known, False, by_voice, skipped=True)]
                afresh = True

    def _seat(
        self, party: Party, known: Mapping[int, int], afresh: bool, by_voice: bool, skipped: bool = False
    ) -> list[str]:
        loop, listener, seats = self._loop, self._loop.listener, tuple(known) or party.everyone
        names = [_key(party, seat) for seat in seats]
        shouts: dict[int, Samples] = {}
        staying = [seat for seat in seats if self._known.get(_key(party, seat)) == known.get(seat)]
        kept = None if afresh else self._kept(party, staying, more=len(staying) < len(seats))
        if not (seating := kept):
            listener.voices = VoiceMemory()
            self._checked = (self._check or afresh) and len(party.everyone) > 1 and not skipped
            seating, shouts = self._seating(party, seats, known, afresh, by_voice)
        elif known:
            due = [] if skipped or seating.shared else [seat for seat in self._due(party) if seat in known]
            seating, shouts = self._shout_check.newcomers(seating, staying, known, due)
        if skipped and seating.shared and not all(map(listener.voices.has_checked, names)):
            self._checked = False  # Any word might be the newcomer's, so nobody is named.
        let_off = filter(self._listening, seats) if skipped or seating.shared else ()
        tried = {self._microphone(party, seat) for seat in (*shouts, *let_off)} | (self._tried if kept else set())
        notes, checked = [], self._checked and not kept and bool(tried or not known)
        by_voice = by_voice and seating.shared and self._checked and seats == party.everyone
        by_voice = by_voice and all(self._listening(s) or listener.voices.has_checked(_key(party, s)) for s in seats)
        if voiceprinter := self._voiceprinter() if by_voice else None:
            listener.seat(None)  # A shout is no command.
            checked |= not all(map(listener.voices.has_checked, names))
            notes = VoiceCheck(loop, self._recorder, seating, voiceprinter).run(party, shouts, phrase_known=not kept)
        else:
            listener.voices.seat(party, None)
        self._names, self._tried = names, tried
        self._known = {_key(party, seat): channel for seat, channel in known.items()}
        listener.seat(seating, seats)
        loop.display.status = {}
        if notes:
            loop.notice(" ".join(notes))
        if checked:
            loop.display.tell("seated", setup=seating.setup)
            by_name = listener.voices.known and listener.voices.known.complete
            notes.insert(0, lines.KNOWN if by_name else lines.SEATED.format(setup=seating.setup))
        return notes

    def _kept(self, party: Party, seats: Sequence[int], more: bool) -> Seating | None:
        """The seating as it is, unless somebody is new to it, or team-mates who shared a microphone are now rivals.

        `more` are to be seated besides, at microphones of their own.
        """
        names, seating = [_key(party, seat) for seat in seats], self._loop.listener.seating
        if not (seating and seats) or (more and seating.shared and seating.seats == 1):
            return None
        if not {*names} <= {*self._names}:  # One microphone has room for anybody.
            for_all = seating.shared and not self._own and len(seats) >= seating.seats > 1
            return replace(seating, places=(0,) * len(seats), faults=(), unheard=()) if for_all else None
        seating = seating.reordered([self._names.index(name) + 1 for name in names])
        pawns_at = {(place, party.pawn(seat)) for place, seat in zip(seating.places, seats, strict=True)}
        return seating if seating.shared or len(pawns_at) == len({*seating.places}) else None

    def _seating(
        self, party: Party, seats: Sequence[int], known: Mapping[int, int], afresh: bool, by_voice: bool
    ) -> tuple[Seating, dict[int, Samples]]:
        """With each seat's shout, if they had to be recorded to find it."""
        loop, devices = self._loop, self._loop.room.devices
        if len(party.everyone) == 1:
            return one_for_all(1, devices), {}
        in_order = [*known.values()] if known else range(min(len(seats), len(devices)))
        if self._own and self._checked:
            self._own.let_start(loop, party)
        if not (self._checked and any(map(self._listening, seats))):
            if len(devices) > 1 and (known or len(devices) >= len(seats)):
                return by_channel(in_order, devices), {}
            loop.notice(lines.ONE_MICROPHONE)
            return one_for_all(len(seats), devices), {}
        loop.display.stage("sound check", lines.HEADING)
        seating = None if afresh or known or len(devices) == 1 else self._confirmed(party, seats)
        if len(devices) == 1 or (seating and seating.shared):
            loop.listener.seat(None)
            echo = self._recorder.host(lines.QUIET_THEN_SHOUT if by_voice and self._voiceprinter() else lines.QUIET)
            return with_echo(one_for_all(len(seats), devices), echo), {}
        seating, shouts = (seating, {}) if seating else self._shout_check.everybody(seats, known)
        if seating.unheard and not seating.shared:  # Their shouts must not be put down to a neighbour.
            seating = one_for_all(len(seats), devices)
        elif not known and not seating.unheard:
            self._settings.remember_seating(self._devices, seating.to_json())
        return seating, shouts

    @property
    def _devices(self) -> str:
        return "\n".join(self._loop.room.devices)

    def _confirmed(self, party: Party, seats: Sequence[int]) -> Seating | None:
        """Last time's sound check, if one word from each player shows who is now in which chair."""
        loop = self._loop
        try:
            seating = Seating.from_json(self._settings.remembered.seatings[self._devices])
        except (KeyError, Mistake):
            return None
        if seating.shared:  # Fewer players might be told apart, but no more.
            return one_for_all(len(seats), loop.room.devices) if len(seats) >= seating.seats else None
        if seating.seats < len(seats):
            return None
        loop.listener.seat(seating, range(1, seating.seats + 1))
        chairs: list[int] = []
        for seat in seats:
            loop.display.status = {seat: "asked"}
            loop.display.tell("sound_check", player=seat)
            loop.speak(lines.SAY_HELLO.format(name=party.player(seat).name))
            spoken = filter(self._is_a_reply, loop.listen((HELLO,), TO_BEGIN))
            if not (chair := next((heard.seat for heard in spoken if heard.seat not in chairs), None)):
                return None
            chairs.append(chair)
        return seating.reordered(chairs)

    def _is_a_reply(self, heard: Heard) -> bool:
        """Any sound will do once the host has stopped. Before that, it might be the host's."""
        stopped = self._loop.now - self._loop.speech.quiet_for
        return not heard.typed and bool(heard.phrase or heard.began > stopped)


def _key(party: Party, seat: int) -> str:
    return party.player(seat).name.casefold()
