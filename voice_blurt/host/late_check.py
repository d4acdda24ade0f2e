"""Seats those who come to a microphone of their own after the others have had their sound check."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from voice_blurt.hearing.block import Samples
from voice_blurt.hearing.seating import EACH, Seating, by_channel, with_newcomer
from voice_blurt.host.check_recorder import CheckRecorder
from voice_blurt.host.lines import sound_check as lines
from voice_blurt.host.lines.english import listed
from voice_blurt.host.loop import GameLoop


def hear_newcomers(
    loop: GameLoop, recorder: CheckRecorder, seats: Sequence[int], listening: Callable[[int], bool]
) -> tuple[dict[int, Samples], tuple[Samples, Samples] | None]:
    """Their shouts, and the host's own line. Each is asked only once, as everybody else is waiting."""
    names = {seat: loop.display.party.player(seat).name for seat in seats}
    loop.display.stage("sound check", lines.HEADING, definition=lines.PHRASE)
    loop.listener.seat(None)  # A shout is no command.
    echo = recorder.host(lines.ONLY_FOR.format(names=listed(names.values())))
    turns = enumerate(filter(listening, seats))
    return {seat: recorder.player(seat, lines.shout(turn).format(name=names[seat])) for turn, seat in turns}, echo


def with_the_rest(
    seating: Seating,
    seated: Sequence[int],
    channels: Mapping[int, int],
    devices: Sequence[str],
    shouts: Mapping[int, Samples] = {},
    echo: tuple[Samples, Samples] | None = None,
) -> Seating:
    """`seating` has the table's seats `seated`. The result has all those of `channels`, in their order."""
    if seating.shared:
        heard = tuple(dict.fromkeys((*seating.channels, *channels.values())))
        return replace(seating, channels=heard, places=(0,) * len(channels))
    old = [seat for seat in seated if seat not in shouts]
    new = [seat for seat in channels if seat not in old]
    if new and seating.setup != EACH:  # An array has no place for a microphone beside it.
        return by_channel([*channels.values()], devices)
    seating = seating.reordered([seated.index(seat) + 1 for seat in old])
    for seat in new:
        seating = with_newcomer(seating, channels[seat], devices, shouts.get(seat), echo)
    return seating.reordered([[*old, *new].index(seat) + 1 for seat in channels])
