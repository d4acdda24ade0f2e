"""The host's side of Bleff's rules, with typed players."""

from dataclasses import replace

import pytest

from tests.rigs.games import WORDS, new_bleff
from tests.rigs.table import Scripted
from voice_blurt.decks import house_bluffs
from voice_blurt.host.lines.bleff import moves
from voice_blurt.rules.bleff import alike
from voice_blurt.storage.journal import last_unfinished

TRUTH = "the tip of a shoelace"
BLUFFS = ("1 A young eagle!", "2 a small ache", "3 a kind of hat")


@pytest.fixture
def t(home):
    return Scripted(home)


def round_of(t, definitions, votes, voters=None):
    """`votes` are by seat, and each is a word of the definition voted for."""
    yield "word"
    t.type(*definitions)
    choices = (yield "choices")["definitions"]
    for _ in range(voters or len(votes)):
        seat = (yield "vote")["player"]
        t.type(f"{seat} {next(n for n, text in enumerate(choices, 1) if votes[seat] in text)}")
    return choices


def test_a_typed_round_and_then_the_next_word_unasked(t):
    @t.plays(new_bleff())
    def _():
        choices = yield from round_of(t, BLUFFS, {1: "shoelace", 2: "eagle", 3: "eagle"})
        assert sorted(choices) == ["a kind of hat", "a small ache", "a young eagle", TRUTH]
        assert (yield "board")["squares"] == [4, 0, 0]
        assert (yield "word")["word"] == WORDS[5].word
        assert "A, G, L, E, T" in t.said


def test_nothing_tells_the_truth_or_an_author_before_the_reveal(t):
    @t.plays(new_bleff())
    def _():
        yield "word"
        t.type(*BLUFFS[:2])
        yield 5
        assert not any(word in repr((t.views, t.events)) for word in ("shoelace", "eagle", "ache"))
        assert (t.private[-1][1].draft, t.private[-1][3].draft) == ("a young eagle", "")
        t.type(BLUFFS[2])
        yield "reveal"
        early = [choice for view in t.views if view.stage != "reveal" for choice in view.choices]
        assert early and not any(choice.true or choice.authors for choice in early)


def test_the_reveal_names_each_bluff_and_gives_the_truth_last_before_the_pawns_move(t):
    @t.plays(new_bleff())
    def _():
        yield from round_of(t, BLUFFS, {1: "shoelace", 2: "eagle", 3: "eagle"})
        yield "board"
        places = [t.said.index(line) for line in ("Bo and Cy went for", "Ann's bluff", "really means", "Ann moves 4")]
        assert places == sorted(places)


def test_a_bluff_that_fooled_nobody_is_shown_with_the_truth_and_not_read(t):
    @t.plays(new_bleff(0, 0, 0, 0))
    def _():
        yield from round_of(t, (*BLUFFS, "4 a wet sock"), {1: "ache", 2: "eagle", 3: "hat", 4: "eagle"})
        reveal = yield "reveal"
        yield "board"
        said = " ".join(line["text"] for line in t.told("said") if line["at"] > reveal["at"])
        assert said.index("ache") < said.index("eagle") < said.index("shoelace")
        assert "hat." not in said and "sock" not in said
        shown = next(view.choices for view in t.views if any(choice.unread for choice in view.choices))
        unread = {(choice.text, choice.authors, choice.voters) for choice in shown if choice.unread}
        assert unread == {("a kind of hat", ("Cy",), ("Cy",)), ("a wet sock", ("Di",), ())}
        assert any(choice.true for choice in shown)


def test_f6_the_truth_may_be_any_number(home):
    places = set()
    for seed in range(12):
        t = Scripted(home)

        def script(t=t):
            places.add((yield from round_of(t, BLUFFS, {})).index(TRUTH))

        t.play_game(new_bleff(), script(), seed)
    assert len(places) == 4


def test_f5_the_sand_runs_out_with_a_warning_and_the_house_makes_up_the_number(t):
    @t.plays(new_bleff())
    def _():
        word = yield "word"
        t.type(BLUFFS[0])
        choices = yield "choices"
        assert 90 < choices["at"] - word["at"] < 96
        assert "15 seconds, Bo and Cy." in t.said and "Nothing from Bo and Cy" in t.said
        nouns = {alike(word.meaning) for word in house_bluffs() if word.part == "noun"}
        assert len(set(choices["definitions"]) & nouns) == 2 and len(choices["definitions"]) == 4


def test_a_player_can_redo_or_ask_the_house_and_a_bad_definition_gets_a_prompt(t):
    @t.plays(new_bleff())
    def _():
        yield "word"
        t.type("1 a young eagle", "1 redo", "2 bluff for me", "3 " + "very " * 41, "3 ???")
        yield 20
        assert list(t.game.round.given) == ["yellow"]
        assert all(line in t.said for line in ("Ann, go again", "Cy, that is too long", "Cy, that had no words"))
        t.type("1 an old eagle", "3 a hat")
        assert "an old eagle" in (yield "choices")["definitions"]


def test_f7_a_vote_out_of_turn_or_range_gets_a_prompt_and_silence_abstains(t):
    @t.plays(new_bleff())
    def _():
        choices = yield from round_of(t, BLUFFS, {})
        yield "vote"
        for line in ("2 1", "1 9", "1 banana", "3 repeat 2"):
            t.type(line)
            yield 0.2
        assert t.view.caption == f"Number 2: {choices[1]}."
        assert "Not yet, Bo. It is Ann's vote." in t.said and "Ann, just a number, from 1 to 4." in t.said
        assert (yield "vote")["player"] == 2
        assert t.game.round.votes == {"red": None}


def test_f4_the_coordinator_picks_by_number_and_sees_meanings_only_in_private(t):
    @t.plays(new_bleff(rotate=True))
    def _():
        yield "pick"
        yield 1
        assert [choice.text for choice in t.view.choices] == [word.word for word in WORDS[:5]]
        assert "stomach" in t.private[-1][1].lines[1] and "stomach" not in repr(t.views)
        t.type("2 3", "1 2")
        word = yield "word"
        assert (word["word"], word["players"]) == ("borborygmus", (2, 3))


def test_f11_a_correct_definition_is_set_aside_and_read_at_the_end(t):
    @t.plays(new_bleff())
    def _():
        choices = yield from round_of(t, ("1 surely a lace tip", *BLUFFS[1:]), {2: "shoelace", 3: "ache"})
        assert not any("surely" in text for text in choices)
        assert (yield "board")["squares"] == [3, 3, 0]
        assert "Ann got it right, with: surely a lace tip." in t.said


@pytest.mark.parametrize(
    ("objection", "standing"), [((), [3, 3, 0]), (("3 appeal", "3 red", "2 no", "3 no"), [0, 3, 0])]
)
def test_f12_a_cancelled_round_has_no_vote_and_can_be_appealed(t, objection, standing):
    @t.plays(new_bleff())
    def _():
        yield "word"
        t.type("1 surely a tip", "2 surely an end", BLUFFS[2])
        assert (yield "reveal")["cancelled"]
        for line in objection:
            yield lambda view, line=line: line.split()[1] in view.options
            t.type(line)
        assert (yield "board")["squares"] == standing
        assert not t.told("choices")
        yield "word"


@pytest.mark.parametrize(
    ("votes", "standing"), [(("2 yes", "3 yes"), [3, 2, 0]), (("2 yes", "3 no"), [1, 1, 0]), ((), [1, 1, 0])]
)
def test_f14_a_doubtful_definition_is_put_to_the_table_after_the_votes(t, votes, standing):
    @t.plays(new_bleff())
    def _():
        yield from round_of(t, ("1 perhaps a lace tip", *BLUFFS[1:]), {1: "ache", 2: "perhaps", 3: "hat"})
        assert (yield "appeal")["judges"] == (2, 3)
        t.type(*votes)
        assert (yield "board")["squares"] == standing
        assert t.said.index("Bo's bluff!") < t.said.index("That was Ann's, and it may be right.")
        assert "Ann's bluff" not in t.said and f"It counts as {'right' if standing[0] == 3 else 'a bluff'}." in t.said


def test_f14_an_author_can_appeal_during_the_reveal(t):
    @t.plays(new_bleff())
    def _():
        yield from round_of(t, BLUFFS, {1: "eagle", 2: "ache", 3: "hat"})
        yield "reveal"
        t.type("2 appeal")
        yield "appeal"
        t.type("1 yes", "3 yes")
        assert (yield "board")["squares"] == [0, 3, 0]


def test_f14_a_coordinator_with_a_phone_is_asked_in_private(home):
    t = Scripted(home, phones=["ann"])

    @t.plays(new_bleff(rotate=True))
    def _():
        yield "pick"
        t.tap(1, "1")
        yield "word"
        t.type("2 perhaps a lace tip", BLUFFS[2])
        yield 1
        assert "perhaps" in t.private[-1][1].lines[1] and "perhaps" not in repr(t.views)
        t.tap(1, "yes")
        assert (yield "vote")["player"] == 3


def test_f14_undo_takes_back_a_round_and_draws_a_new_word(t):
    @t.plays(new_bleff())
    def _():
        yield from round_of(t, BLUFFS, {1: "shoelace", 2: "eagle", 3: "eagle"})
        yield "board"
        t.type("undo")
        assert (yield "board")["squares"] == [0, 0, 0]
        assert (yield "word")["word"] != "aglet"


def test_a_game_cut_off_in_mid_round_resumes_with_its_definitions_still_secret(t, home):
    @t.plays(new_bleff())
    def _():
        yield "word"
        t.type(*BLUFFS[:2])
        yield 1

    again = Scripted(home)

    @again.plays(last_unfinished(home, pytest.fail))
    def _():
        assert (yield "word")["word"] == "aglet"
        assert "eagle" not in repr((again.views, again.events))
        again.type(BLUFFS[2])
        assert "a young eagle" in (yield "choices")["definitions"]


def test_undo_during_a_reveal_takes_back_that_round_alone(t):
    @t.plays(new_bleff())
    def _():
        yield from round_of(t, BLUFFS, {1: "shoelace", 2: "eagle", 3: "eagle"})
        yield from round_of(t, BLUFFS, {1: "ache", 2: "hat", 3: "ache"})
        yield "reveal"
        t.type("undo")
        assert (yield "board")["squares"] == [4, 0, 0]


def test_f13_a_leaver_can_settle_a_level_finish(t):
    @t.plays(new_bleff(29, 29, 0))
    def _():
        yield from round_of(t, BLUFFS, {1: "shoelace", 2: "shoelace", 3: "hat"})
        t.type("2 I'm leaving")
        assert (yield "game_over")["winner"] == 1


def test_typed_gibberish_is_asked_about_once(t):
    @t.plays(new_bleff())
    def _():
        yield "word"
        t.type("1 asdfghjkl qwrtp")
        yield lambda view: "could not make that out" in view.caption
        assert not t.game.round.given


@pytest.mark.parametrize("rounds_before", [0, 1])
def test_f14_undo_during_the_votes_takes_back_the_last_vote_and_no_more(t, rounds_before):
    @t.plays(new_bleff())
    def _():
        for _ in range(rounds_before):
            yield from round_of(t, BLUFFS, {1: "shoelace", 2: "eagle", 3: "eagle"})
        yield from round_of(t, BLUFFS, dict.fromkeys((1, 2, 3), "hat"), voters=2)
        yield "vote"
        before, (first, second) = t.game, t.game.round.votes
        for pawn in (second, first):
            t.type("undo")
            assert (yield "vote")["player"] == t.game.party.seats(pawn)[0]
        t.type("undo")
        assert (yield "notice")["message"] == "There is no vote to take back."
        assert t.game == replace(before, round=replace(before.round, votes={}))


def test_f14_an_appeal_needs_a_majority_of_all_who_may_vote(t):
    @t.plays(new_bleff())
    def _():
        yield from round_of(t, ("1 perhaps a lace tip", *BLUFFS[1:]), {1: "ache", 2: "perhaps", 3: "hat"})
        yield "appeal"
        t.type("2 yes")
        assert (yield "board")["squares"] == [1, 1, 0]


def test_f14_an_upheld_appeal_is_saved_before_it_is_announced(t, home):
    saved = []

    @t.plays(new_bleff())
    def _():
        yield from round_of(t, ("1 perhaps a lace tip", *BLUFFS[1:]), {1: "ache", 2: "perhaps", 3: "hat"})
        yield "appeal"
        t.type("2 yes", "3 yes")
        yield lambda view: view.caption == "It counts as right."
        saved.append(t.journal.path.read_bytes())

    t.journal.path.write_bytes(saved[0])
    again = Scripted(home)

    @again.plays(last_unfinished(home, pytest.fail))
    def _():
        yield "reveal"
        assert (yield "board")["squares"] == [3, 2, 0] and not again.told("appeal")


def test_a_typed_line_is_understood_as_a_spoken_one_is(t):
    @t.plays(new_bleff())
    def _():
        yield "word"
        t.type("1 It means a young eagle", "2 a small ache", "2 Scratch that!", "3 finished", "3 I'm ready")
        yield 1
        assert t.game.round.given == {"red": "a young eagle", "blue": "finished"}


def test_equal_moves_share_a_sentence():
    assert moves({"Ann": 1, "Bo": 3, "Cy": 0, "Di": 1}) == "Ann and Di move 1. Bo moves 3."
    assert moves({"Ann": 0, "Bo": 0}) == "Nobody moves."
