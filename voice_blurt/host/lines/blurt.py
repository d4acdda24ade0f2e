"""The lines of Blurt."""

from collections import Counter
from collections.abc import Sequence

from voice_blurt.host.lines.english import count, listed, sentence
from voice_blurt.rules.blurt import Blurt, Race, Ruled, Win
from voice_blurt.rules.party import Party

SECOND_CHANCES_AFTER_ALL = "No Second Chances is off, as one microphone cannot tell who was wrong."
NO_BIDS_AFTER_ALL = "Blurt That Word is off, as there are no bids when taking turns."
READER_HEADING = "Rolling for Reader"
ROLLING_FOR_READER = "Rolling for Reader. {rolls}"
VERSUS = " v "
AGAINST = " against "  # between teams, whose own names have "and" in them
DISCLOSED = "I had already given that word. Here is another."
CHALLENGE_HEADING = "{name}: a Takeover?"
CHALLENGE = "{name}, a Takeover? Say {options}."

CLAIM_HEADING = "Who said it?"
WHOSE = "Whose?"
WHO_WAS_FIRST = "Who was first? Say {options}."
UNCLAIMED = "I could not tell whose it was."
OUT_OF_TURN = "{names} could not blurt that one."

BIDDING_HEADING = "Blurt That Word: {words}"
A_SIX = "A six!"
ANY_BIDS = "{words}. Any bids?"
FIRST_BID = "{name}, a number, or pass?"
LOWER_BID = "{name}, under {words}, or pass?"
BID = "{name}, in {words}."
BID_HEADING = "Lowest bid: {name}, in {words}"
WITHDRAWN = "Withdrawn."
TOO_HIGH = "{most} or fewer."
PASSED = "passed"
LOWEST_ALREADY = "One is as low as it goes."

APPEAL_HEADING = "Appeal"
WHOSE_APPEAL = "Appeal: did {name} say it first?"
TOO_LATE_TO_APPEAL = "It is too late to appeal."
NOTHING_TO_APPEAL = "The ruling stands: there is nothing for that player to appeal."
PLAYING_BACK = "Here is what I heard."
SAID_IT_FIRST = "{judges}: did {name} say {answer} first? Yes or no."
STANDS = "The ruling stands."
SAVED = "Saved."
SAVED_AS = "Saved as {path}"
NOT_SAVED = "I could not save the scene: {why}"

ROLLS = ("Playing for {}.", "Worth {}.", "It's a {}.", "I rolled {}.")
OWN_ROLLS = ("Just a 1.", "A tidy 2.", "A handy 3.", "A solid 4.", "A juicy 5.", "The big 6!")
MISSED = ("It was {}.", "The word was {}.", "That one was {}.", "The answer is {}.")
MOVES = ("Up to {}.", "On to {}.", "That makes {}.")
YOUR_TURN = ("{}, your turn.", "Over to {}.", "Now {}.", "This is for {}.", "{} next.", "Your go, {}.", "One for {}.")
MILESTONE = 10  # squares. The roll has said how far a pawn moves, so its square is said only as it passes one.


def expected(party: Party) -> list[str]:
    """What follows a ruling so closely that it is worth having ready, the most pressing first."""
    names = [*(party.player(seat).name for seat in party.everyone), *map(party.name, party.pawns)]
    return [*(f"{name}!" for name in names), *(roll for die in range(1, 7) for roll in _rolls(die))]


def _rolls(die: int) -> list[str]:
    return [*(roll.format(die) for roll in ROLLS), OWN_ROLLS[die - 1]]


def _one_of(lines: Sequence[str], game: Blurt) -> str:
    """Each Definition has the next of them, so none comes twice running."""
    return lines[sum(map(len, game.pile.stacks)) % len(lines)]


def heading(game: Blurt, race: Race) -> str:
    if game.whose_turn:
        return f"{_called(game)} to play"
    return VERSUS.join(map(game.party.name, race.pawns)) if race.kind != "turn" or race.words else ""


def _called(game: Blurt) -> str:
    """Whose turn it is. In a team of mixed levels, that is whoever the Definition was chosen for."""
    party, pawn = game.party, str(game.whose_turn)
    mixed = len({*map(game.level, party.seats(pawn))}) > 1
    return party.player(game.whose_level).name if mixed and game.whose_level else party.name(pawn)


def before_race(game: Blurt, race: Race) -> str:
    assert game.turn
    sides = [*map(game.party.name, race.pawns)]
    names = AGAINST.join(sides) if len(game.party.seats(*race.pawns)) > len(sides) else listed(sides)
    if game.turn.unanswered:
        return "Try this one." if game.turn.unanswered % 2 else "And another."
    if game.turn.tied:
        return "Tie-break."
    if race.words:
        return f"Sold to {names}! {count(race.words, 'word')}."
    if game.turn.contest:
        return f"{race.kind.capitalize()}! {names}."
    whose = YOUR_TURN[game.turns_taken % len(YOUR_TURN)].format(_called(game)) if game.whose_turn else ""
    if game.reader:
        return f"{game.party.name(game.reader)} to read, for {game.turn.die}. {whose}".strip()
    return f"{whose} {_one_of(_rolls(game.turn.die), game)}".strip()


def winner(party: Party, ruled: Ruled) -> str:
    """The first thing to be said, where one pawn has won."""
    return f"{winners_name(party, ruled)}!" if len(ruled.winners) == 1 else ""


def after_race(before: Blurt, ruled: Ruled, after: Blurt, margin: float | None = None) -> str:
    """What follows `winner`."""
    race, party = before.question, before.party
    assert isinstance(race, Race) and before.turn
    word = sentence(race.definition.answer)
    back = [pawn for pawn in party.pawns if after.party.squares[pawn] < party.squares[pawn]]
    sent_back = (
        f"Back to {after.party.squares[back[0]] or 'Start'} for {listed(map(party.name, back))}." if back else ""
    )
    if len(ruled.winners) > 1:
        return f"{word} A tie between {listed(map(party.name, ruled.winners))}!"
    if not ruled.winners:
        missed = "Spoilt! It was {}." if ruled.spoilt else _one_of(MISSED, before)
        called_off = "That contest is off." if race.kind != "turn" and not after.turn else ""
        return " ".join(filter(None, (missed.format(race.definition.answer), sent_back, called_off)))
    how = f"{word[:-1]}, by {margin:.2f} seconds!" if margin else word
    match race.kind:
        case "showdown":
            move = sent_back
        case "takeover":
            move = "Swap places!" if back else "No swap."
        case _:
            was, square = (game.party.squares[ruled.winners[0]] for game in (before, after))
            passed = square // MILESTONE > was // MILESTONE and not after.winner
            move = _one_of(MOVES, before).format(square) if passed else ""
    return f"{how} {move}".strip()


def summary(game: Blurt) -> tuple[tuple[str, str], ...]:
    party, rows = game.party, []

    def who_and_what(win: Win) -> str:
        return f"{winners_name(party, win.ruled)}, with {win.answer}"

    if timed := [win for win in game.wins if win.ruled.seconds is not None]:
        fastest = min(timed, key=lambda win: win.ruled.seconds or 0)
        rows += [("Fastest blurt", f"{who_and_what(fastest)}, in {fastest.ruled.seconds:.1f} s")]
    if close := [win for win in game.wins if win.margin or win.ruled.winners[1:]]:
        closest = min(close, key=lambda win: win.margin or 0)
        lead = f"by {closest.margin:.2f} s" if closest.margin else "a tie"
        rows += [("Closest race", f"{who_and_what(closest)}, {lead}")]
    shares = Counter(winners_name(party, win.ruled) for win in game.wins if not win.ruled.winners[1:])
    total = shares.total() or 1
    for name in dict.fromkeys([*(party.player(seat).name for seat in party.everyone), *shares]):
        rows += [(name, f"{count(shares[name], 'word')}, {shares[name] / total:.0%}")]
    return tuple(rows)


def winners_name(party: Party, ruled: Ruled) -> str:
    if ruled.seat and not ruled.winners[1:]:
        return party.player(ruled.seat).name
    return listed(party.name(pawn) or pawn for pawn in ruled.winners)
