"""Taking turns, and a level for each player (rules B24 and B25)."""

from dataclasses import replace

import pytest

from tests.rigs.games import DECK, after, new_blurt, squares
from voice_blurt.rules.blurt import Race, Roll, Rolled, RolledForReader, Ruled
from voice_blurt.rules.party import Joined, Left
from voice_blurt.rules.pile import Shuffle, Shuffled

GRADED = tuple(replace(card, dealt_to=("junior",) if at < 2 else ("hard", "")) for at, card in enumerate(DECK))


def races(game, turns):
    """Nobody has any of the words."""
    for _ in range(turns):
        while not isinstance(game.question, Race):
            game = game.after(Shuffled(tuple(range(len(DECK)))) if isinstance(game.question, Shuffle) else Rolled(1))
        yield game.question
        game = game.after(Ruled())


@pytest.mark.parametrize(("others", "die"), [((2, 9), 2), ((9, 9), 1), ((9, 9), 6)])
def test_b24_there_are_no_showdowns_takeovers_or_bids(others, die):
    game = after(new_blurt(0, *others, take_turns=True, blurt_that_word=True), Rolled(die), Ruled(("red",)))
    assert (game.question, game.whose_turn, squares(game)) == (Roll(), "yellow", [die, *others])


def test_the_reader_is_never_the_pawn_whose_turn_it_is():
    game = new_blurt(take_turns=True, rotate=True).after(RolledForReader((6, 1, 1)))
    for turn, reader in (("red", "yellow"), ("yellow", "blue"), ("blue", "red")):
        game = game.after(Rolled(1))
        assert (game.question.pawns, game.reader) == ((turn,), reader)
        game = game.after(Ruled())


def test_a_leavers_turn_goes_to_the_next_pawn_and_a_newcomer_waits_for_theirs():
    game = after(new_blurt(take_turns=True), Rolled(1), Ruled(), Left(2), Joined("Di", "green"))
    assert [race.pawns for race in races(game, 4)] == [("blue",), ("green",), ("red",), ("blue",)]


@pytest.mark.parametrize(("turns", "order"), [(0, ["red", "yellow", "blue"]), (2, ["blue", "green", "red"])])
def test_newcomers_who_sit_next_to_the_pawn_that_has_just_played_do_not_wait_a_round(turns, order):
    game = after(new_blurt(0, 0, take_turns=True), *[Rolled(1), Ruled()] * turns)
    game = after(game, Joined("Cy", "blue"), Joined("Di", "green"))
    assert [race.pawns[0] for race in races(game, 3)] == order


def test_b25_each_player_gets_their_level_and_only_a_spent_level_is_shuffled_again():
    played = [*races(new_blurt(0, 0, deck=GRADED, take_turns=True, levels={"ann": "junior", "bo": "hard"}), 12)]
    anns, bos = ([race.definition for race in played[seat::2]] for seat in (0, 1))
    assert [{*anns[at : at + 2]} for at in (0, 2, 4)] == [{*GRADED[:2]}] * 3
    assert {*bos} == {*GRADED[2:]}
    assert [(race.seconds, race.unasked_hint) for race in played[:2]] == [(15, True), (10, False)]


def test_b25_a_team_plays_at_each_members_level_in_rotation():
    game = new_blurt(0, 0, colours=("red", "red", "blue"), deck=GRADED, take_turns=True, levels={"ann": "junior"})
    assert [race.definition in GRADED[:2] for race in races(game, 6)] == [True, False, False, False, True, False]


def test_a_level_with_no_playable_card_gets_any():
    (race,) = races(new_blurt(deck=GRADED, take_turns=True, levels={"ann": "easy"}), 1)
    assert race.definition == GRADED[0]
