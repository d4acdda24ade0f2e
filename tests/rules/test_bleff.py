import pytest

from tests.rigs.games import WORDS, after, new_bleff, squares
from voice_blurt.errors import Mistake
from voice_blurt.rules.bleff import Dealt, Defined, Judged, Pick, Picked, Reveal, Scored, Vote, Voted, alike
from voice_blurt.rules.history import History, Undone
from voice_blurt.rules.party import Joined, Left

TRUTH = "the tip of a shoelace"
BLUFFS = {"red": "a young eagle", "yellow": "a small ache", "blue": "a kind of hat"}


def voting(game=None, given=BLUFFS, correct=()):
    """A round whose choices are the bluffs in the order given, any of the house's, and last the truth."""
    game = after(game or new_bleff(), Picked(1), *map(Defined, given, given.values()), Judged(correct))
    if isinstance(deal := game.question, Reveal):
        return game
    bluffs = [text for text in map(alike, given.values()) if text in deal.definitions]
    return game.after(Dealt((*bluffs, *(f"house {n}" for n in range(deal.house)), TRUTH)))


def scored(game, *votes, correct=()):
    return after(game, *map(Voted, votes), Scored(correct))


def test_f1_a_card_has_five_words_and_up_to_six_play_alone():
    assert new_bleff().question == Pick(WORDS[:5])
    new_bleff(0, 0, 0, 0, 0, 0).check()
    with pytest.raises(Mistake):
        new_bleff().after(Joined("Di", "red"))


def test_f2_exactness_is_fair_unless_agreed_otherwise():
    assert (new_bleff().settings.exactness, new_bleff(exactness="loose").settings.exactness) == ("fair", "loose")


def test_f3_gran_bleff_is_square_30_or_15():
    assert (new_bleff(29, 0).winner, new_bleff(30, 0).winner) == (None, "red")
    assert (new_bleff(14, 0, board="short").winner, new_bleff(15, 0, board="short").winner) == (None, "red")


def test_f4_a_rotating_coordinator_picks_and_neither_defines_nor_votes():
    game = new_bleff(rotate=True)
    assert (game.coordinator, game.after(Picked(3)).round.word) == ("red", WORDS[2])
    assert game.after(Picked(3)).question.pawns == ("yellow", "blue")
    later = scored(voting(game, {}), 1, 1)
    assert (later.coordinator, later.question) == ("yellow", Pick(WORDS[5:]))
    with pytest.raises(Mistake, match="three or more"):
        new_bleff(0, 0, rotate=True).check()


def test_f5_a_definition_can_be_redone_and_a_player_who_gives_none_still_votes():
    game = after(new_bleff(), Picked(1), Defined("red", "one"), Defined("red", "two"), Defined("blue", "three"))
    assert game.after(Defined("blue", "")).round.given == {"red": "two"}
    assert voting(given={}).question == Vote("red")


def test_f6_definitions_are_written_alike():
    assert alike("  The TIP, of a shoe-lace!") == "the tip of a shoe lace"
    assert alike("A dog\u2019s <b>dinner</b>") == "a dog's b dinner b"


def test_f6_the_same_bluff_is_read_once_and_scores_for_each_author():
    game = voting(given={"red": "A hat.", "yellow": "a hat"})
    assert game.round.choices == ("a hat", "house 0", "house 1", TRUTH)
    assert squares(scored(game, 2, 2, 1)) == [1, 1, 0]


def test_f7_votes_go_clockwise_and_the_first_voter_moves_on():
    game = voting()
    assert [after(game, *[Voted(1)] * n).question.pawn for n in range(3)] == ["red", "yellow", "blue"]
    assert after(scored(game, 1, 1, 1), Picked(1)).question.pawns == ("yellow", "blue", "red")
    with pytest.raises(Mistake):
        game.after(Voted(5))


def test_f8_a_point_for_each_vote_from_another_player():
    assert squares(scored(voting(), 1, 1, 1)) == [2, 0, 0]


def test_f9_two_points_for_the_truth():
    assert squares(scored(voting(), 4, None, 4)) == [2, 0, 2]


def test_f10_three_to_the_coordinator_if_nobody_finds_the_truth():
    game = voting(new_bleff(rotate=True), {"yellow": "a hat"})
    assert squares(scored(game, 2, 1)) == [3, 1, 0]
    assert squares(scored(game, 4, 1)) == [0, 3, 0]


def test_f11_one_correct_definition_is_set_aside_and_its_author_does_not_vote():
    game = voting(correct=("red",))
    assert BLUFFS["red"] not in game.round.choices
    assert game.question == Vote("yellow")
    assert squares(scored(game, 4, 1, correct=("red",))) == [3, 3, 0]


def test_f11_the_card_word_for_word_is_correct_whatever_the_judge_said():
    assert voting(given={"red": "The tip of a shoelace"}).round.set_aside == ("red",)


def test_f12_two_correct_cancel_the_round_and_the_same_coordinator_draws_again():
    given = {"yellow": "a lace's tip", "blue": "the end of a lace"}
    game = voting(new_bleff(rotate=True), given, correct=("yellow", "blue"))
    assert game.question == Reveal(cancelled=True)
    game = game.after(Scored(("yellow", "blue")))
    assert (squares(game), game.coordinator) == ([0, 3, 3], "red")


def test_f13_the_farthest_wins_and_level_pawns_play_on():
    assert scored(voting(new_bleff(29, 28, 0)), 4, 4, 3).winner == "red"
    level = scored(voting(new_bleff(29, 29, 0)), 4, 4, 3)
    assert (level.winner, type(level.question)) == (None, Pick)


def test_f14_upheld_late_the_author_gets_three_their_vote_is_void_and_votes_for_it_are_for_the_truth():
    assert squares(scored(voting(), 2, 1, 3, correct=("red",))) == [3, 2, 0]


def test_f14_a_late_appeal_takes_the_coordinators_three_and_cancels_nothing():
    game = voting(new_bleff(0, 0, 0, 0, rotate=True), {"yellow": "a lace's tip", "blue": "a lace's end"})
    later = scored(game, None, None, 1, correct=("yellow", "blue"))
    assert (squares(later), later.coordinator) == ([0, 3, 3, 2], "yellow")


def test_f14_an_author_overruled_loses_the_three():
    assert squares(scored(voting(correct=("red",)), None, None)) == [0, 0, 0]


def test_f14_undo_after_a_reveal_draws_a_new_word():
    history = after(History(after(voting(), Voted(4), Voted(4), Voted(4))), Scored(), Undone())
    assert squares(history.game) == [0, 0, 0]
    assert WORDS[0] not in history.game.question.card


def test_g2_players_come_and_go_between_rounds():
    game = after(new_bleff(rotate=True), Joined("Di", "green"), Left(1))
    assert (game.coordinator, game.after(Picked(1)).question.pawns) == ("yellow", ("blue", "green"))
    assert game.after(Left(2)).coordinator is None
