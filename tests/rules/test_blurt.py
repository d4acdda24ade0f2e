from dataclasses import replace

import pytest

from tests.rigs.games import DECK, after, new_blurt, rolled, squares
from voice_blurt.errors import Mistake
from voice_blurt.rules.blurt import (
    Bid,
    Bidding,
    Challenge,
    Challenged,
    Replaced,
    Roll,
    Rolled,
    RolledForReader,
    RollForReader,
    Ruled,
)
from voice_blurt.rules.history import History, Overruled, Undone
from voice_blurt.rules.party import Joined, Left, Party
from voice_blurt.rules.pile import Pile, Shuffle, Shuffled

RED, YELLOW, BLUE, NOBODY = Ruled(("red",)), Ruled(("yellow",)), Ruled(("blue",)), Ruled()
TIE = Ruled(("red", "yellow"))


def read_in(game, dice):
    read = []
    for die in dice:
        game = game.after(Rolled(die))
        read.append(game.question.definition)
        game = game.after(NOBODY)
    return game, read


def test_b1_no_definition_repeats_until_all_have_been_used():
    game, read = read_in(new_blurt(), [1, 6, 5, 2, 4, 4, 3, 6])
    assert sorted(read, key=DECK.index) == list(DECK)
    assert game.question == Shuffle(len(DECK))


def test_b1_a_reshuffle_never_begins_with_the_definition_just_read():
    game, (_, last) = read_in(new_blurt(deck=DECK[:2]), [1, 1])
    for die in (1, 6):
        assert after(game, Shuffled((1, 0)), Rolled(die)).question.definition != last


def test_b1_a_later_stack_waits_for_the_first_whatever_the_die():
    game = replace(new_blurt(), pile=Pile.of([7], range(7)))
    assert game.after(Rolled(6)).question.definition == DECK[7]


def test_b2_two_to_four_pawns_of_the_four_colours_begin_on_start():
    assert Party.of(["Ann", "Bo"], ["green", "red"]).squares == {"green": 0, "red": 0}
    new_blurt(0, 0, 0, 0).check()
    with pytest.raises(Mistake, match="at least 2"):
        new_blurt(0).check()
    with pytest.raises(Mistake, match="no orange pawn"):
        new_blurt(0, 0, 0, 0, 0).check()


def test_b3_the_odd_squares_take_the_colours_in_turn():
    board = new_blurt().board
    assert (len(board), len(new_blurt(board="short").board)) == (40, 24)
    assert board[1::2] == ("red", "yellow", "blue", "green") * 5
    assert set(board[::2]) == {""}


@pytest.mark.parametrize("die", range(1, 7))
def test_b4_the_die_gives_the_prize_and_the_definition(die):
    game = new_blurt().after(Rolled(die))
    assert game.question.definition == DECK[die > 3]
    assert squares(game.after(BLUE)) == [0, 0, die]


def test_b6_the_winner_moves_and_the_card_is_discarded():
    game = after(new_blurt(), Rolled(2), YELLOW, Rolled(2))
    assert squares(game) == [0, 2, 0]
    assert game.question.definition != DECK[0]


def test_b7_a_tie_is_broken_by_the_tied_alone_and_the_roll_stands():
    game = after(new_blurt(), Rolled(4), TIE)
    assert (game.question.kind, game.question.pawns) == ("tie-break", ("red", "yellow"))
    assert squares(game.after(YELLOW)) == [0, 4, 0]
    with pytest.raises(Mistake):
        game.after(BLUE)


def test_b8_an_unanswered_turn_just_ends():
    game = after(new_blurt(), Rolled(4), NOBODY)
    assert (game.question, squares(game)) == (Roll(), [0, 0, 0])


@pytest.mark.parametrize(
    ("game", "standing"),
    [
        (after(new_blurt(), Rolled(4), TIE), [0, 0, 0]),
        (after(new_blurt(2, 6), Rolled(4), RED), [6, 6]),
        (after(new_blurt(0, 6), Rolled(1), RED, Challenged("yellow")), [1, 6]),
    ],
)
def test_b8_a_contest_is_off_after_three_unanswered_definitions(game, standing):
    assert after(game, NOBODY, NOBODY).question.kind == game.question.kind
    game = after(game, NOBODY, NOBODY, NOBODY)
    assert (game.question, squares(game)) == (Roll(), standing)


@pytest.mark.parametrize(("die", "winner"), [(1, None), (2, "red"), (6, "red")])
def test_b9_reaching_or_passing_start_wins(die, winner):
    game = after(new_blurt(38, 0), Rolled(die), RED)
    assert game.winner == winner
    assert (game.question is None) == bool(winner)


def test_b10_the_host_reads_so_everybody_blurts():
    game = new_blurt().after(Rolled(1))
    assert (game.reader, game.question.pawns) == (None, ("red", "yellow", "blue"))


def test_b11_the_highest_roll_reads_first_and_the_role_passes_left():
    game = new_blurt(rotate=True).after(RolledForReader((2, 5, 5)))
    assert game.question == RollForReader(("yellow", "blue"))
    game = after(game, RolledForReader((1, 3)), Rolled(2))
    assert (game.reader, game.question.pawns) == ("blue", ("red", "yellow"))
    assert after(game, NOBODY, Rolled(2)).question.pawns == ("yellow", "blue")


def test_b11_needs_three_pawns():
    with pytest.raises(Mistake, match="three or more"):
        new_blurt(0, 0, rotate=True).check()


def test_b11_a_reader_in_a_showdown_blurts_and_another_reads():
    game = after(new_blurt(4, 2, 0, rotate=True), RolledForReader((6, 1, 1)), Rolled(2), YELLOW)
    assert (game.question.pawns, game.reader) == (("red", "yellow"), "blue")


@pytest.mark.parametrize(("winner", "standing"), [(RED, [10, 6, 0]), (YELLOW, [6, 10, 0])])
def test_b12_the_loser_of_a_showdown_goes_back_by_the_die(winner, standing):
    game = after(new_blurt(6, 10, 0), Rolled(4), RED)
    assert (game.question.kind, game.question.pawns) == ("showdown", ("red", "yellow"))
    assert squares(game.after(winner)) == standing


def test_b13_everyone_on_the_square_plays_and_all_but_the_winner_go_back():
    game = after(new_blurt(6, 10, 10), Rolled(4), RED)
    assert game.question.pawns == ("red", "yellow", "blue")
    assert squares(after(game, TIE, YELLOW)) == [6, 10, 6]


def test_b13_nobody_goes_back_past_start_and_start_holds_no_showdown():
    game = after(new_blurt(2, 0, 0, blurt_that_word=True), Rolled(6), Bid("red", 1), NOBODY)
    assert (game.question, squares(game)) == (Roll(), [0, 0, 0])


@pytest.mark.parametrize(("winner", "standing"), [(RED, [20, 9, 4]), (YELLOW, [9, 20, 4])])
def test_b14_the_winner_of_a_takeover_has_the_lead_square(winner, standing):
    game = after(new_blurt(6, 20, 4), Rolled(3), RED, Challenged("yellow"))
    assert (game.question.kind, game.question.pawns) == ("takeover", ("red", "yellow"))
    assert squares(game.after(winner)) == standing


def test_b15_a_challenge_is_optional_and_only_against_a_pawn_ahead():
    game = after(new_blurt(6, 20, 4), Rolled(3), RED)
    assert game.question == Challenge("red", ("yellow",))
    assert game.after(Challenged()).question == Roll()
    with pytest.raises(Mistake):
        game.after(Challenged("blue"))
    assert after(new_blurt(6, 2), Rolled(3), RED).question == Roll()


def test_b15_a_showdown_comes_in_place_of_a_takeover():
    game = after(new_blurt(6, 9, 20), Rolled(3), RED)
    assert game.question.kind == "showdown"
    assert game.after(RED).question == Roll()


def test_b16_no_move_in_a_contest_starts_another():
    onto_a_pawn_and_own_colour = after(new_blurt(3, 7, 3), Rolled(4), RED, RED)
    assert (onto_a_pawn_and_own_colour.question, squares(onto_a_pawn_and_own_colour)) == (Roll(), [7, 3, 3])
    onto_a_pawn = after(new_blurt(6, 20, 20), Rolled(3), RED, Challenged("yellow"), RED)
    assert (onto_a_pawn.question, squares(onto_a_pawn)) == (Roll(), [20, 9, 20])


def test_b17_a_team_shares_a_pawn_and_reads_together():
    game = new_blurt(0, 0, 0, colours=("red", "red", "yellow", "blue", "yellow"), rotate=True)
    game = after(game, RolledForReader((1, 6, 1)), Rolled(2))
    assert game.party.seats(*game.question.pawns) == (1, 2, 4)
    assert game.party.name("yellow") == "Cy and Ed"


def test_b17_up_to_twelve_people():
    Party.of([f"Guest {n}" for n in range(12)], ["red", "blue"] * 6)
    with pytest.raises(Mistake, match="the most is 12"):
        Party.of([f"Guest {n}" for n in range(13)], ["red", "blue"] * 7)


def test_b18_gives_one_guess_in_every_kind_of_race():
    game = after(new_blurt(no_second_chances=True), Rolled(2))
    assert game.question.one_guess and game.after(TIE).question.one_guess
    assert not rolled(new_blurt(), 2).question.one_guess


@pytest.mark.parametrize(("ruled", "square"), [(RED, 16), (NOBODY, 4), (Ruled(spoilt=True), 10)])
def test_b19_the_lowest_bidder_alone_moves_six_forward_or_back(ruled, square):
    game = new_blurt(10, 0, blurt_that_word=True).after(Rolled(6))
    assert game.question == Bidding(("red", "yellow"), 9)
    game = game.after(Bid("red", 3))
    assert (game.question.pawns, game.question.words, game.question.one_guess) == (("red",), 3, True)
    assert squares(game.after(ruled)) == [square, 0]


def test_b19_without_a_bid_the_turn_is_as_usual_and_contests_have_no_bidding():
    game = after(new_blurt(0, 6, blurt_that_word=True), Rolled(6), Bid())
    assert (game.question.pawns, game.question.words) == (("red", "yellow"), None)
    assert game.after(TIE).question.kind == "tie-break"
    assert after(new_blurt(0, 6, blurt_that_word=True), Rolled(6), Bid("red", 2), RED).question.kind == "showdown"


def test_b19_a_bid_is_for_one_definition():
    game = after(new_blurt(blurt_that_word=True), Rolled(6), Bid("red", 2))
    assert isinstance(game.after(Replaced()).question, Bidding)
    assert isinstance(after(History(game), RED, Undone()).game.question, Bidding)
    for words in (0, 10):
        with pytest.raises(Mistake):
            after(new_blurt(blurt_that_word=True), Rolled(6), Bid("red", words))


def test_b20_junior_has_six_pawns_more_time_the_short_board_and_no_contests():
    game = new_blurt(0, 1, 5, 0, 0, 0, junior=True)
    game.check()
    assert (len(game.board), rolled(game, 1).question.seconds) == (24, 15)
    assert after(game, Rolled(1), RED).question == Roll()


def test_g2_players_join_on_start_and_leave_while_two_remain():
    game = after(new_blurt(4, 8), Joined("Cy", "green"), Left(1))
    assert (game.party.squares, game.party.everyone) == ({"yellow": 8, "green": 0}, (2, 3))
    assert game.after(Joined("ann", "red")).party.everyone == (1, 2, 3)
    for refused in (Left(2), Left(1), Joined("BO", "red"), Joined("Di", "purple")):
        with pytest.raises(Mistake):
            game.after(refused)


def test_g2_only_between_turns_and_a_reader_who_leaves_hands_on():
    game = new_blurt(0, 0, 0, 0, rotate=True).after(RolledForReader((1, 6, 1, 1)))
    assert game.after(Left(2)).reader == "blue"
    assert after(game, Left(2), Left(1)).reader is None
    with pytest.raises(Mistake):
        after(game, Rolled(1), Left(2))


def test_g3_a_head_start_must_be_on_the_board():
    assert Party.of(["Ann", "Bo"], ahead={"bo": 5}).squares == {"red": 0, "yellow": 5}
    with pytest.raises(Mistake, match="head start"):
        new_blurt(0, 24, board="short").check()


def test_undo_takes_back_the_move_and_the_card_stays_spent():
    history = after(History(new_blurt()), Rolled(2), RED, Rolled(5), Undone())
    assert (squares(history.game), history.game.turn.die, history.game.wins) == ([0, 0, 0], 2, ())
    assert history.game.question.definition != DECK[0]
    with pytest.raises(Mistake, match="no ruling"):
        history.after(Undone())


def test_an_appeal_puts_another_ruling_in_place_of_the_last_with_all_that_follows():
    history = after(History(new_blurt(0, 0, 2)), Rolled(2), RED, Overruled(YELLOW))
    assert (squares(history.game), history.game.question.pawns) == ([0, 2, 2], ("yellow", "blue"))
    assert squares(history.after(Undone()).game) == [0, 0, 2]
