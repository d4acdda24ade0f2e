"""Small games to start a test from."""

from dataclasses import replace

from voice_blurt.rules import bleff, blurt, solo
from voice_blurt.rules.board import COLOURS
from voice_blurt.rules.cards import Definition, Word
from voice_blurt.rules.party import Party
from voice_blurt.rules.pile import Pile

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
CLUES = {
    "elephant": "The grey giant that drinks through its nose",
    "umbrella": "You open it over your head when it rains",
    "banana": "A long yellow fruit that peels in strips",
    "window": "The glass part of a wall in your room",
    "guitar": "Six strings that a rock star plays with a pick",
    "mountain": "The highest kind of ground that there is to climb",
    "chocolate": "A brown treat that melts in your pocket",
    "hospital": "Where the ambulance is in a hurry to go",
}
DECK = tuple(Definition(answer, text) for answer, text in CLUES.items())
MEANINGS = {
    "aglet": "The tip of a shoelace.",
    "borborygmus": "a rumbling in your stomach",
    "crapulous": "sick from eating too much",
    "dottle": "what is left in a pipe after smoking",
    "eructate": "to burp",
    "ferrule": "the metal cap on an umbrella",
    "glabella": "the smooth patch between your eyebrows",
}
WORDS = tuple(Word(word, meaning) for word, meaning in MEANINGS.items())


def party(squares, colours=COLOURS):
    """As many pawns as `squares`. Colours that repeat make teams."""
    seated = Party.of(NAMES[: len(squares) if colours is COLOURS else len(colours)], colours)
    return seated.placed(dict(zip(seated.pawns, squares, strict=True)))


def new_blurt(*squares, colours=COLOURS, deck=DECK, **settings):
    return blurt.Blurt(
        party(squares or (0, 0, 0), colours), deck, Pile.of(range(len(deck))), blurt.BlurtSettings(**settings)
    )


def rolled(game, die):
    return replace(game, turn=blurt.Turn(die, level=game.level(game.whose_level)))


def new_bleff(*squares, **settings):
    return bleff.Bleff(party(squares or (0, 0, 0)), WORDS, Pile.of(range(len(WORDS))), bleff.BleffSettings(**settings))


def new_solo(**settings):
    return solo.Solo(party([0]), DECK, Pile.of(range(len(DECK))), solo.SoloSettings(**settings))


def after(game, *events):
    for event in events:
        game = game.after(event)
    return game


def squares(game):
    return list(game.party.squares.values())
