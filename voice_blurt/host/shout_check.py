"""Has players shout in turn, and learns from that where they are: the whole table, or only those who came late."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from voice_blurt.hearing.block import Samples
from voice_blurt.hearing.check_sample import CheckSample
from voice_blurt.hearing.seating import EACH, Seating, SoundCheck, by_channel, learn, with_echo, with_newcomer
from voice_blurt.host.asking import TIMES
from voice_blurt.host.check_recorder import CheckRecorder
from voice_blurt.host.lines import sound_check as lines
from voice_blurt.host.lines.english import listed
from voice_blurt.host.loop import GameLoop

ASTRAY = 2.0  # times the power at a player's own microphone; phones that lie side by side differ by less

Shouts = dict[int, Samples]  # by seat
Echo = tuple[Samples, Samples] | None  # as a `SoundCheck`'s loudspeaker


class ShoutCheck:
    """A seat that is not `listening` when its turn comes, as its phone is asleep or only types, is passed over.

    `known` has each seat's channel, where they have microphones of their own. All of those are seated, heard or not.
    """

    def __init__(self, loop: GameLoop, recorder: CheckRecorder, listening: Callable[[int], bool]) -> None:
        self._loop, self._recorder, self._listening = loop, recorder, listening

    def everybody(self, seats: Sequence[int], known: Mapping[int, int]) -> tuple[Seating, Shouts]:
        party, devices = self._loop.display.party, self._loop.room.devices
        echo = self._explain(lines.QUIET_THEN_SHOUT)
        seating, to_call = None, list(seats)
        shouts: Shouts = {}
        for again in range(TIMES):
            if not (more := self._call(to_call, again=bool(again))):
                break
            shouts |= more
            teams = tuple(party.pawns.index(party.player(seat).colour) for seat in shouts)
            check = SoundCheck(tuple(shouts.values()), echo, devices, teams)
            seating = _learnt_on(check, [known[seat] for seat in shouts]) if known else learn(check)
            missing = [[*shouts][at - 1] for at in seating.unheard]
            astray = _astray(shouts, known) if known and (missing or (seating.shared and len({*teams}) > 1)) else []
            to_call = [seat for seat in shouts if seat in (*missing, *astray)]
        if seating:
            # A player knows their own microphone by their name, and not by the channel that a fault would give.
            silent = [seat for seat in astray if not CheckSample(shouts[seat]).hears[known[seat]]]
            unheard = [seat for seat in shouts if seat in (*missing, *silent)]
            faults = () if known and unheard else seating.faults
            self._report([fault.format("", *self._names(shouts)) for fault in faults], unheard)
            if not known:
                return seating, shouts
            if not missing and len({*map(party.pawn, shouts)}) > 1:
                return _with_the_rest(seating, [*shouts], known, devices), shouts
        return with_echo(by_channel([*known.values()], devices), echo), shouts  # No shout goes to a neighbour.

    def newcomers(
        self, seating: Seating, seated: Sequence[int], known: Mapping[int, int], due: Sequence[int]
    ) -> tuple[Seating, Shouts]:
        """`seating` has the seats `seated`. Those that are `due` are asked just once, as everybody else is waiting."""
        echo = self._explain(lines.ONLY_FOR.format(names=listed(self._names(due)))) if due else None
        shouts = self._call(due)
        seating = _with_the_rest(seating, seated, known, self._loop.room.devices, shouts, echo)
        self._report((), [seat for at, seat in enumerate(known, 1) if at in seating.unheard and seat in shouts])
        return seating, shouts

    def _explain(self, line: str) -> Echo:
        self._loop.listener.seat(None)  # A shout is no command.
        self._loop.display.stage("sound check", lines.HEADING, definition=lines.PHRASE)
        return self._recorder.host(line)

    def _call(self, seats: Sequence[int], again: bool = False) -> Shouts:
        shouts = {}
        for turn, seat in enumerate(filter(self._listening, seats)):
            line = lines.SHOUT_AGAIN if again else lines.shout(turn)
            shouts[seat] = self._recorder.player(seat, line.format(name=self._loop.display.party.player(seat).name))
        return shouts

    def _report(self, faults: Sequence[str], unheard: Sequence[int]) -> None:
        if unheard:
            faults = [*faults, lines.UNHEARD.format(names=listed(self._names(unheard)))]
        self._loop.display.status = {}
        if faults:
            self._loop.problem(" ".join(faults))
            self._loop.say(*faults, lines.TRY_AGAIN)

    def _names(self, seats: Iterable[int]) -> list[str]:
        return [self._loop.display.party.player(seat).name for seat in seats]


def _astray(shouts: Shouts, known: Mapping[int, int]) -> list[int]:
    """The seats in whose turn another's microphone was the loudest, as it is when that player shouts late."""
    channels = [known[seat] for seat in shouts]
    levels = {seat: CheckSample(shout).level for seat, shout in shouts.items()}
    return [seat for seat, level in levels.items() if ASTRAY * level[known[seat]] < level[channels].max()]


def _learnt_on(check: SoundCheck, channels: Sequence[int]) -> Seating:
    """From these channels alone, so that a phone which took no part is neither called silent nor given to another."""
    echo = check.loudspeaker and (check.loudspeaker[0][:, channels], check.loudspeaker[1])
    players, devices = tuple(shout[:, channels] for shout in check.players), tuple(check.devices[at] for at in channels)
    seating = learn(replace(check, players=players, loudspeaker=echo, devices=devices))
    return replace(seating, channels=tuple(channels[at] for at in seating.channels))


def _with_the_rest(
    seating: Seating,
    seated: Sequence[int],
    known: Mapping[int, int],
    devices: Sequence[str],
    shouts: Mapping[int, Samples] = {},
    echo: Echo = None,
) -> Seating:
    """`seating` has the table's seats `seated`. The result has all those that are `known`, in their order."""
    if seating.shared:
        heard = tuple(dict.fromkeys((*seating.channels, *known.values())))
        return replace(seating, channels=heard, places=(0,) * len(known))
    old = [seat for seat in seated if seat not in shouts]
    new = [seat for seat in known if seat not in old]
    if new and seating.setup != EACH:  # An array has no place for a microphone beside it.
        return by_channel([*known.values()], devices)
    seating = seating.reordered([seated.index(seat) + 1 for seat in old])
    for seat in new:
        seating = with_newcomer(seating, known[seat], devices, shouts.get(seat), echo)
    return seating.reordered([[*old, *new].index(seat) + 1 for seat in known])
