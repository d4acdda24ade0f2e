"""A seeded monkey at the real host's table: whatever is typed, and whenever, the game holds together."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from tests.rigs.games import DECK, NAMES, WORDS
from tests.rigs.table import Scripted
from voice_blurt.rules import bleff, blurt, solo
from voice_blurt.rules.board import COLOURS
from voice_blurt.rules.party import Party
from voice_blurt.rules.pile import Pile
from voice_blurt.storage.journal import load

COMMANDS = ["pause", "repeat", "scores", "undo", "i said it", "appeal", "skip", "save that", "sound check", "redo"]
COMMANDS += ["undo", "put it back", "hint"]
JUNK = [
    "",
    "...",
    "0",
    "99",
    "-1",
    "{0}",
    "x" * 300,
    "\x1b[2J",
    "pass",
    "tie",
    "no",
    "yes",
    "ready",
    "bluff for me",
    "repeat 2",
]


def some_game(dice, in_turns=False):
    coin, kind = lambda: dice.random() < 0.5, dice.choice(["blurt", "blurt", "bleff", "bleff", "solo"])
    kind = "blurt" if in_turns else kind
    cards = dice.choice([1, 2, 5, 7])
    pile = Pile.of(range(cards))
    if kind == "solo":
        return solo.Solo(Party.of(["You"]), DECK[:cards], pile, solo.SoloSettings(dice.choice([None, 10])))
    pawns = dice.randint(2, 4)
    names = NAMES[: pawns + (dice.randint(0, 2) if kind == "blurt" else 0)]
    ahead = {name: dice.choice([0, 12, 14]) for name in names}
    party = Party.of(names, [COLOURS[k % pawns] for k in range(len(names))], ahead)
    if kind == "bleff":
        return bleff.Bleff(
            party, WORDS[:cards], pile, bleff.BleffSettings("short", rotate=pawns > 2 and coin(), seconds=8)
        )
    settings = blurt.BlurtSettings("short", dice.random() < 0.2, pawns > 2 and coin(), coin(), coin(), 2)
    if not in_turns:
        return blurt.Blurt(party, DECK[:cards], pile, settings)
    levels = {name.lower(): dice.choice(["junior", "hard"]) for name in names if coin()}
    deck = tuple(replace(card, dealt_to=dice.choice([(), ("junior",), ("hard", "")])) for card in DECK[:cards])
    return blurt.Blurt(party, deck, pile, replace(settings, hints=coin(), take_turns=True, levels=levels))


def monkey(room, dice):
    for _ in range(200):
        yield dice.choice([0, 0, 0.1, 0.3, 1, 2])
        game, view = room.game, room.view
        question, seat, luck = game.question, dice.randint(1, len(game.party.players)), dice.random()
        who = dice.choice([f"{seat} "] * 5 + [""])
        if room.trouble or room.losing:
            room.trouble, room.losing = None, False
        elif view.paused and luck < 0.6:
            room.type("carry on")
        elif luck < 0.08:
            room.type(who + dice.choice(COMMANDS))
        elif luck < 0.11:
            room.type(
                f"{dice.choice(['join', 'leave'])} {dice.choice(['', *NAMES])} {dice.choice(['', '', '', *COLOURS])}"
            )
        elif luck < 0.13 and getattr(game, "whose_turn", None):
            room.type(f"level {dice.choice(NAMES)}={dice.choice(['junior', 'hard', 'easy', ''])}")
        elif luck < 0.17:
            room.type(who + dice.choice(JUNK))
        elif luck < 0.21:
            room.tap(seat, dice.choice([*JUNK, *COMMANDS, *view.options]))
        elif luck < 0.22:
            room.trouble, room.losing = dice.choice([("Unplugged", False), (None, True)])
        elif view.options:
            room.type(who + dice.choice(view.options))
        elif isinstance(question, bleff.Define):
            room.type(
                who
                + dice.choice(["a hat", "A hat!", f"bluff {luck}", "surely it", "perhaps it", question.word.meaning])
            )
        elif hasattr(question, "definition"):
            room.type(who + dice.choice([question.definition.answer] * 3 + ["mouse"]))
            if luck > 0.85:
                room.type(f"{dice.randint(1, len(game.party.players))} {question.definition.answer}")
        if dice.random() < 0.05:
            assert load(room.journal.path, pytest.fail).history == room.journal.history
        assert min(room.squares) >= 0
        if view.stage in ("define", "choices", "vote"):
            assert not any(choice.true or choice.authors or choice.voters for choice in view.choices)


@pytest.mark.parametrize("seed", range(28))
def test_no_run_of_input_crashes_the_host_or_confuses_its_events(home, seed):
    room, dice = Scripted(home).with_remarks(), Random(seed)
    room.play_game(some_game(dice, in_turns=seed >= 24), monkey(room, dice), seed, whole_script=False)
    names = [event["event"] for event in room.events]
    assert room.journal.events and not any("rules do not allow" in event["message"] for event in room.told("problem"))
    assert ("game_over", "game_over") not in pairwise(name for name in names if name in ("game_over", "board"))
    paused = 0
    for name in names:
        paused += (name == "paused") - (name == "resumed")
        assert not (paused and name in ("definition", "word", "vote"))
