"""What there is to notice about a round of Bleff."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from voice_blurt.host.lines import remarks as lines
from voice_blurt.host.remarks.choosing import Occasion
from voice_blurt.host.remarks.standings import changes_of_place, newly_within, since_joining
from voice_blurt.rules.story import PastRound

LONG_WAIT = 2  # rounds without a point
GOOD_ROUND = 3  # points


def round_occasions(story: Sequence[PastRound], board: int) -> Iterator[Occasion]:
    """For the last round of the `story`, the best first."""
    last, party = story[-1], story[-1].after
    round = last.round
    # The vote of an author who was upheld late is void (rule F14).
    votes = {pawn: round.choices[n - 1] for pawn, n in round.votes.items() if n and pawn not in round.correct}
    loyal = [pawn for pawn in votes if pawn in round.authors(votes[pawn])]
    # Whoever wrote the same bluff gives its other author a point, but was not fooled.
    fooled = {(award.pawn, award.voter) for award in last.awards if award.why == "fooled" and award.voter not in loyal}

    for pawn in party.pawns:
        *earlier, latest = (_scored(past, pawn) for past in since_joining(story, pawn))
        if latest and len(earlier) >= LONG_WAIT and not any(earlier):
            yield Occasion(lines.FIRST_POINT, {"name": party.name(pawn)}, once=True)
    for pawn in () if round.correct else party.pawns:
        others = {*round.votes} - {pawn}
        if len(others) > 1 and all((pawn, other) in fooled for other in others) and pawn not in round.doubtful:
            praise = lines.FOOLED_EVERYBODY if round.invented(pawn) else lines.BORROWED_WELL
            yield Occasion(praise, {"name": party.name(pawn)}, rare=True)
    for_the_house = [text for text in votes.values() if text != round.truth and not round.authors(text)]
    if 2 * len(for_the_house) > len(votes) > 1:
        yield Occasion(lines.HOUSE_WINS, rare=True)
    for pawn in filter(round.invented, loyal):
        yield Occasion(lines.VOTED_FOR_OWN, {"name": party.name(pawn)}, rare=True)
    if len(round.correct) == 1:
        yield Occasion(lines.KNEW_IT, {"name": party.name(round.correct[0])}, rare=True)
    yield from changes_of_place(story, board)
    for pawn in newly_within(last, GOOD_ROUND, board) if max(party.squares.values()) < board else ():
        yield Occasion(lines.NEAR_GRAN_BLEFF, {"name": party.name(pawn), "squares": board - party.squares[pawn]})
    if len(votes) > 1 and not round.correct and round.truth not in votes.values():
        yield Occasion(lines.TRUTH_UNFOUND)
    if len(votes) > 1 and all(votes.get(pawn) == round.truth for pawn in round.votes):
        yield Occasion(lines.ALL_FOUND_IT)
    for one, other in combinations(party.pawns, 2):
        if {(one, other), (other, one)} <= fooled:
            yield Occasion(lines.FOOLED_EACH_OTHER, {"name": party.name(one), "rival": party.name(other)})


def _scored(past: PastRound, pawn: str) -> bool:
    return any(award.pawn == pawn for award in past.awards)
