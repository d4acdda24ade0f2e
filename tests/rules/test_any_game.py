"""Seeded property tests: whatever happens, under every combination of options, the pawns stay on the board."""

from itertools import product
from random import Random

import pytest

from tests.rigs.chance import any_event
from tests.rigs.games import DECK, new_bleff, new_blurt, new_solo, squares
from voice_blurt.rules.blurt import Race
from voice_blurt.rules.history import History

SWITCHES = ("junior", "rotate", "no_second_chances", "blurt_that_word")
TEAMS = ("red", "yellow", "red", "blue", "yellow", "blue")
SEEDS = range(4)


def played(game, seed):
    game.check()
    history, dice = History(game), Random(seed)
    for _ in range(5000):
        if not history.game.question:
            return
        history = history.after(any_event(history, dice))
        yield history.game
    pytest.fail("the game does not end")


@pytest.mark.parametrize("board", ["long", "short"])
@pytest.mark.parametrize("switches", list(product((False, True), repeat=4)), ids=lambda on: f"{on}".replace(" ", ""))
def test_any_game_of_blurt_keeps_its_pawns_on_the_board_and_ends(board, switches):
    settings = {"board": board, **dict(zip(SWITCHES, switches, strict=True))}
    games = [new_blurt(0, 0, 0, colours=TEAMS, **settings), new_blurt(0, 5, 23, 0, deck=DECK[:1], **settings)]
    games += [new_blurt(0, 0, **settings)] * (not settings["rotate"])
    games += [new_blurt(*[0] * 6, **settings)] * settings["junior"]
    for start, seed in product(games, SEEDS):
        for game in played(start, seed):
            assert all(0 <= square <= len(game.board) for square in squares(game))
            if isinstance(race := game.question, Race):
                assert race.pawns and set(race.pawns) <= set(game.party.pawns) - {game.reader}
                assert not (settings["junior"] and race.kind in ("showdown", "takeover"))
        assert squares(game).count(len(game.board)) == 1


@pytest.mark.parametrize(("board", "rotate", "players"), list(product(["long", "short"], [False, True], [3, 6])))
def test_any_game_of_bleff_ends_with_one_pawn_ahead(board, rotate, players):
    for seed in SEEDS:
        for game in played(new_bleff(*[0] * players, board=board, rotate=rotate), seed):
            assert min(squares(game)) >= 0
            if game.round:
                assert game.coordinator not in (*game.round.given, *game.round.votes)
                assert not game.round.choices or len(game.round.choices) >= 4
        assert squares(game).count(max(squares(game))) == 1
        assert game.party.squares[game.winner] >= len(game.board)


@pytest.mark.parametrize("seconds", [None, 5, 60])
def test_any_solo_run_ends_with_its_score_on_the_pawn(seconds):
    for seed in SEEDS:
        *_, game = played(new_solo(seconds=seconds), seed)
        assert squares(game) == [sum(attempt.right for _, attempt in game.attempts)]
