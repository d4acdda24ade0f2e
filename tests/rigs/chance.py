"""Games played by chance: for any question, some legal answer."""

from voice_blurt.rules import bleff, blurt, solo
from voice_blurt.rules.history import Abandoned, Overruled, Redone, Undone
from voice_blurt.rules.party import Joined, Left
from voice_blurt.rules.pile import Shuffle, Shuffled


def some(dice, items, sizes):
    chosen = dice.sample(list(items), min(len(items), dice.choice(sizes)))
    return tuple(item for item in items if item in chosen)


def any_event(history, dice):
    game, party = history.game, history.game.party
    if history.undone and dice.random() < 0.2:
        return Redone()
    if isinstance(game.question, bleff.Reveal) and dice.random() < 0.03:
        return Abandoned()
    if history.earlier and dice.random() < 0.03:
        if isinstance(game, blurt.Blurt) and dice.random() < 0.5:
            return Overruled(blurt.Ruled((dice.choice(history.earlier[-1].question.pawns),)))
        return Undone()
    if isinstance(game.question, blurt.Roll | bleff.Pick) and dice.random() < 0.05:
        spare = [colour for colour in game.colours if colour not in party.pawns]
        if spare and len(party.everyone) < 12 and dice.random() < 0.5:
            return Joined(f"Guest {len(party.players)}", spare[0])
        if len(party.pawns) > 2:
            return Left(dice.choice(party.everyone))
    match game.question:
        case Shuffle(cards):
            return Shuffled(tuple(dice.sample(range(cards), cards)))
        case blurt.RollForReader(pawns):
            return blurt.RolledForReader(tuple(dice.randint(1, 6) for _ in pawns))
        case blurt.Roll():
            return blurt.Rolled(dice.randint(1, 6))
        case blurt.Bidding(pawns, words):
            return dice.choice([blurt.Bid(), blurt.Bid(dice.choice(pawns), dice.randint(1, words))])
        case blurt.Race(pawns=pawns, one_guess=one_guess) if dice.random() < 0.1:
            silenced = [blurt.Silenced(dice.choice(pawns))] * one_guess
            return dice.choice([blurt.Replaced(), blurt.Replaced(bid_stands=True), blurt.Disclosed(), *silenced])
        case blurt.Race(pawns=pawns):
            return blurt.Ruled(some(dice, pawns, [0, 1, 1, 1, 1, 2, 3]))
        case blurt.Challenge(_, rivals):
            return blurt.Challenged(dice.choice([None, *rivals]))
        case bleff.Pick(card):
            return bleff.Picked(dice.randint(1, len(card)))
        case bleff.Define(_, pawns) if dice.random() < 0.75:
            return bleff.Defined(
                dice.choice(pawns), dice.choice(["", "a hat", "A hat!", "a fish", "to hop", "to burp"])
            )
        case bleff.Define():
            return bleff.Judged(some(dice, game.round.given, [0, 0, 0, 1, 2]))
        case bleff.Deal(definitions, house):
            return bleff.Dealt((*definitions, *(f"house {n}" for n in range(house))))
        case bleff.Vote() if game.round.votes and dice.random() < 0.1:
            return bleff.Unvoted()
        case bleff.Vote():
            return bleff.Voted(dice.choice([None, *range(1, len(game.round.choices) + 1)]))
        case bleff.Reveal() if game.round.given and dice.random() < 0.2:
            return bleff.Appealed(dice.choice([*game.round.given]), dice.random() < 0.5)
        case bleff.Reveal():
            return bleff.Scored(some(dice, game.round.given, [0, 0, 1, 2]))
        case solo.Attempt() if game.attempts and not game.attempts[-1][1].right and dice.random() < 0.3:
            return solo.Trusted()
        case solo.Attempt():
            return solo.Attempted(dice.random() < 0.7, round(dice.uniform(0.5, 9), 2))
