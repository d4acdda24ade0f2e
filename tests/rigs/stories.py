"""Games with a past, written short."""

from tests.rigs.games import COLOURS
from voice_blurt.rules import bleff, blurt
from voice_blurt.rules.history import History
from voice_blurt.rules.pile import Shuffle, Shuffled

PAWNS = {colour[0]: colour for colour in COLOURS}


def _ready(game):
    history = game if isinstance(game, History) else History(game)
    if isinstance(shuffle := history.game.question, Shuffle):
        return history.after(Shuffled(tuple(range(shuffle.cards))))
    return history


def races(game, rulings, **ruled):
    """In "r2 ry4 - !y", red wins a 2, red and yellow tie on a 4, nobody has the next, and yellow is challenged."""
    for ruling in rulings.split():
        game, pawns = _ready(game), tuple(PAWNS[letter] for letter in ruling if letter in PAWNS)
        if ruling[-1].isdigit():
            game = game.after(blurt.Rolled(int(ruling[-1])))
        game = game.after(blurt.Challenged(*pawns) if ruling[0] == "!" else blurt.Ruled(pawns, **ruled))
    return game


def bleff_round(game, *votes, upheld=None, lent=(), doubtful=(), copies=None):
    """`votes` are by seat, each for a colour, "house", "truth" or None.

    Each pawn's bluff is its colour, or the colour that it `copies`.
    """
    history = _ready(game).after(bleff.Picked(1))
    pawns, truth = history.game.party.pawns, history.game.round.truth
    for event in (
        *(bleff.Lent("", pawn) for pawn in lent),
        *(bleff.Defined(pawn, (copies or {}).get(pawn, pawn)) for pawn in pawns),
        bleff.Judged(doubtful=doubtful),
        bleff.Dealt((*pawns, "house", truth)),
    ):
        history = history.after(event)
    while isinstance(question := history.game.question, bleff.Vote):
        vote = votes[pawns.index(question.pawn)]
        history = history.after(bleff.Voted(vote and (*pawns, "house", "truth").index(vote) + 1))
    if upheld:
        history = history.after(bleff.Appealed(upheld, True))
    return history.after(bleff.Scored(history.game.round.correct))
