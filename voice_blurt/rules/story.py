"""What has happened in a game so far: each race that was ruled on, or each round that was scored."""

from dataclasses import dataclass
from typing import Any

from voice_blurt.rules.bleff import Award, Bleff, Round, Scored
from voice_blurt.rules.blurt import Blurt, Race, Ruled
from voice_blurt.rules.party import Party


@dataclass(frozen=True)
class PastRace:
    """One Definition, its ruling, and where the pawns stood on either side of it."""

    race: Race
    ruled: Ruled
    before: Party
    after: Party

    @property
    def winner(self) -> str | None:
        """Nobody wins a tie."""
        return self.ruled.winners[0] if len(self.ruled.winners) == 1 else None


@dataclass(frozen=True)
class PastRound:
    """One round of Bleff, its points, and where the pawns stood on either side of it."""

    round: Round
    awards: tuple[Award, ...]
    before: Party
    after: Party


Story = tuple[PastRace | PastRound, ...]


def told(before: Any, event: Any, after: Any) -> Story:
    """What this event adds to the story: most add nothing."""
    match before, event:
        case Blurt(question=Race() as race), Ruled():
            return (PastRace(race, event, before.party, after.party),)
        case Bleff(round=Round() as round), Scored(correct):
            return (PastRound(round, tuple(round.awards(correct, before.coordinator)), before.party, after.party),)
    return ()
