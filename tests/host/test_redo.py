"""An undo says what it takes back, and can be redone until the table knows how the replay is going."""

from dataclasses import replace
from string import ascii_lowercase

import pytest

from tests.host.test_bleff import BLUFFS, round_of
from tests.host.test_by_voice import Spoken
from tests.rigs.games import new_bleff, new_blurt, rolled
from tests.rigs.table import Scripted
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.ports import Typed
from voice_blurt.referee.heard import Verdict
from voice_blurt.rules.cards import Word
from voice_blurt.rules.pile import Pile
from voice_blurt.speech.recognisers import load_recogniser
from voice_blurt.storage.journal import load

VOTES = {1: "shoelace", 2: "eagle", 3: "eagle"}


@pytest.fixture
def t(home):
    return Scripted(home)


def win(t, *seats):
    yield "definition"
    t.type(*(f"{seat} {t.answer}" for seat in seats))
    yield "ruling"


@pytest.mark.parametrize(
    ("seats", "what"), [([2], 'Bo\'s win with "elephant"'), ([], 'the ruling on "elephant"')], ids=["won", "unanswered"]
)
def test_the_view_and_the_host_name_what_is_taken_back(t, seats, what):
    @t.plays(rolled(new_blurt(seconds=1), 2))
    def _():
        yield from win(t, *seats)
        yield 0.1
        assert (t.view.undo, t.view.redo) == (what, "")
        t.type("undo")
        assert (yield "undo")["what"] == what
        yield "definition"
        assert (t.view.undo, t.view.redo) == ("", what) and f"I take back {what}." in t.said


@pytest.mark.parametrize("line", ["redo", "put it back", "2 redo"])
def test_two_undos_are_put_back_in_order_and_no_definition_is_read_twice(t, line):
    @t.plays(new_blurt(junior=True))
    def _():
        yield from win(t, 1)
        after_one = t.squares
        yield from win(t, 2)
        before = t.journal.history
        t.type("undo", "undo")
        yield "definition"
        t.type(line)
        yield "redo"
        assert t.squares == after_one
        t.type(line, line)
        yield "definition"
        assert (t.game.party, t.game.wins, len(t.told("redo"))) == (before.game.party, before.game.wins, 2)
        assert t.journal.history.earlier == before.earlier and "put it back" not in t.view.commands
        assert len({each["text"] for each in t.told("definition")}) == len(t.told("definition"))


@pytest.mark.parametrize(("reply", "squares"), [("yes", [2, 0, 0]), ("no", [0, 0, 0])])
def test_a_spoken_redo_is_asked_about_by_name(t, reply, squares):
    @t.plays(rolled(new_blurt(), 2))
    def _():
        yield from win(t, 1)
        t.type("undo")
        yield "definition"
        t.hears(2, "put it back", Verdict.UNSURE, phrase="put it back")
        yield lambda view: view.caption == 'Put back Ann\'s win with "elephant"? Yes or no.'
        t.type(reply)
        yield "definition"
        assert t.squares == squares


@pytest.mark.parametrize("words", ["put it back", "redo"])
def test_the_real_recogniser_hears_a_redo(home, vosk_model, words):
    t = Spoken(home, load_recogniser(vosk_model, pytest.fail))

    @t.plays(rolled(new_blurt(), 2))
    def _():
        yield from win(t, 1)
        t.type("undo")
        yield "definition"
        t.say(2, words)
        yield "question"
        t.say(1, "yes")
        yield "redo"
        assert t.squares == [2, 0, 0]


def test_a_button_takes_back_only_what_it_named(t):
    @t.plays(new_blurt(junior=True))
    def _():
        yield from win(t, 1)
        yield 0.1
        first = t.view.undo
        yield from win(t, 2)
        yield 0.1
        for what in (first, t.view.undo, t.view.undo):
            t.inbox.post(Typed(ANYBODY, "undo", question=what))
        yield "definition"
        assert [each["what"][:2] for each in t.told("undo")] == ["Bo"]


def test_a_redo_neither_dodges_a_stake_nor_outlasts_the_next_ruling(t):
    @t.plays(rolled(new_blurt(no_second_chances=True), 2))
    def _():
        yield from win(t, 1)
        t.type("undo")
        yield "definition"
        t.type("1 mouse")
        yield "silenced"
        t.type("redo")
        assert "hangs on this Definition" in (yield "notice")["message"]
        t.type(f"2 {t.answer}", "redo")
        yield "definition"
        assert t.squares == [0, 2, 0] and not t.told("redo") and not t.view.redo


def test_the_winning_ruling_can_be_put_back_after_a_resume(t, home):
    @t.plays(new_blurt(39, 0))
    def _():
        yield from win(t, 1)
        t.type("undo")
        yield "definition"

    again = Scripted(home)

    @again.plays(load(t.journal.path, pytest.fail))
    def _():
        yield "definition"
        again.type("redo")
        assert (yield "game_over")["winner"] == 1

    assert load(t.journal.path, pytest.fail).game.winner == "red"


def test_a_round_comes_back_with_the_next_word_and_its_definitions_still_secret(t):
    @t.plays(new_bleff())
    def _():
        yield from round_of(t, BLUFFS, VOTES)
        second = (yield "word")["word"]
        t.type("1 a small drum", "join Di", "undo")
        assert (yield "undo")["what"] == f'the round on "aglet" and the word "{second}"'
        assert (yield "word")["word"] not in ("aglet", second)
        t.type("2 a big drum", "2 redo")
        yield 1
        assert not t.told("redo") and not t.game.round.given
        t.type("redo")
        assert (yield "word")["word"] == second
        assert (t.squares, t.game.round.given) == ([4, 0, 0], {"red": "a small drum"})
        assert "drum" not in repr((t.views, t.events)) and [each.name for each in t.journal.waiting] == ["Di"]


def test_a_round_cannot_be_put_back_once_the_definitions_of_its_replay_are_in(t):
    @t.plays(new_bleff())
    def _():
        yield from round_of(t, BLUFFS, VOTES)
        yield "board"
        t.type("undo")
        yield "word"
        t.type(*BLUFFS)
        yield "choices"
        t.type("redo")
        yield "vote"
        assert t.squares == [0, 0, 0] and "put it back" not in t.view.commands


def test_a_vote_and_a_reveal_are_put_back_as_they_were(t):
    @t.plays(new_bleff())
    def _():
        yield from round_of(t, BLUFFS, VOTES, voters=2)
        for stage in ("vote", "reveal"):
            yield stage
            before = t.game.round
            t.type("undo", "redo")
            yield "redo"
            yield stage
            assert t.game.round == before
            t.type("3 pass")
        assert [each["what"] for each in t.told("redo")] == ["Bo's vote", 'the round on "aglet"']


def test_a_card_that_one_coordinator_has_seen_goes_to_no_other(t):
    deck = tuple(Word(f"word{letter}", f"the meaning of {letter}") for letter in ascii_lowercase)

    @t.plays(replace(new_bleff(rotate=True), deck=deck, pile=Pile.of(range(len(deck)))))
    def _():
        yield "pick"
        t.type("1 1")
        yield from round_of(t, BLUFFS[1:], {2: "hat", 3: "ache"})
        cards = []
        for seat, line in ((2, "undo"), (1, "redo"), (2, "pause")):
            assert (yield "pick")["player"] == seat
            cards += t.game.question.card
            t.type(line)
        assert len(set(cards)) == 15
