"""The microphones that are known to be one player's: phones, and those that are named beside them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from voice_blurt.host.commands import Command
from voice_blurt.host.lines import sound_check as lines
from voice_blurt.host.loop import CARRY_ON, GameLoop
from voice_blurt.rules.party import Party

TO_COME_BACK = 10.0  # seconds for the other phones to find a restarted game, once one has; a page tries every 2
TO_START = 1.5  # seconds for the first sound of a phone that has only just taken its seat


@dataclass(frozen=True)
class OwnMicrophones:
    """All are by name. One with a status and no channel is a phone that has not been back since a restart."""

    channels: Callable[[], Mapping[str, int]]
    statuses: Callable[[], Mapping[str, str]]
    handsets: Callable[[], Mapping[str, int]] = dict  # a number that changes when another phone takes the seat

    def known(self, party: Party) -> dict[int, int]:
        """The channel of each seat that has one."""
        channels = {name.casefold(): channel for name, channel in self.channels().items()}
        names = {seat: party.player(seat).name.casefold() for seat in party.everyone}
        return {seat: channels[name] for seat, name in names.items() if name in channels}

    def status(self, party: Party, seat: int) -> str:
        """Whether it is "listening", "typing" or "offline". A player who has no microphone has none."""
        statuses = {name.casefold(): status for name, status in self.statuses().items()}
        return statuses.get(party.player(seat).name.casefold(), "")

    def handset(self, party: Party, seat: int) -> int | None:
        handsets = {name.casefold(): number for name, number in self.handsets().items()}
        return handsets.get(party.player(seat).name.casefold())

    def wait_for(self, loop: GameLoop, party: Party) -> None:
        """Until every seat is taken, if only by a phone that is asleep. "Carry on" starts without the rest."""
        if len(self.known(party)) == len(party.everyone):
            return
        loop.display.stage("seating", lines.SCAN_HEADING)
        if not all(self.status(party, seat) for seat in party.everyone):
            loop.speak(lines.SCAN)
        until = loop.now + TO_COME_BACK
        with loop.obeying(Command.CARRY_ON):
            while len(known := self.known(party)) < len(party.everyone):
                loop.display.status = dict.fromkeys(known, "ready")
                if any(heard.phrase in CARRY_ON.phrases for heard in loop.tick(CARRY_ON)) and known:
                    return
                if not known:
                    until = loop.now + TO_COME_BACK
                elif loop.now > until and all(self.status(party, seat) for seat in party.everyone):
                    return

    def let_start(self, loop: GameLoop, party: Party) -> None:
        """Until its first sound arrives, a phone looks like one that only types."""
        until = loop.now + TO_START
        while loop.now < until and any(self.status(party, seat) == "typing" for seat in party.everyone):
            loop.tick()
