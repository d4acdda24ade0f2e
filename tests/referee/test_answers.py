"""An answer wins when a person would give it the point."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_blurt.referee.answers import forms
from voice_blurt.referee.cells import headword, read_cell
from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.matching import gives_away, read_typed
from voice_blurt.rules.cards import Definition

LINES = Path(__file__).with_name("answer_cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" => ") for line in LINES if line and not line.startswith("# ")]


def wins(text, *cells):
    return read_typed(1, text, Wanted(cells), 0.0).verdict is Verdict.RIGHT


@pytest.mark.parametrize(("card", "winning", "losing"), CASES, ids=[case[0] for case in CASES])
def test_what_wins_a_card(card, winning, losing):
    cells = card.split(" ++ ")
    assert [text for text in (cells[0], *winning.split("; ")) if not wins(text, *cells)] == []
    assert [text for text in losing.split("; ") if wins(text, *cells)] == []


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(-2200, 2200), st.integers(-2200, 2200))
def test_a_number_is_won_by_its_own_readings_and_by_no_other_number(one, other):
    assert all(wins(" ".join(way), str(one)) for way in forms([str(one)]))
    assert wins(str(other), str(one)) is (one == other)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.sampled_from([*"0019/.,:;-()[]$%°#'|\" ½²IVXas٣ßİ", " or ", "th", "to ", "May "])).map("".join))
def test_any_cell_can_be_read(cell):
    assert read_cell(cell).names
    assert wins(cell, cell) or not any(map(str.isalpha, cell)) or not forms([cell]) or read_cell(cell).guessed
    gives_away(cell, cell)


@pytest.mark.parametrize(
    ("answer", "clue", "said", "right"),
    [
        ("train", "It runs on rails", "training", False),
        ("train", "To the station it comes", "training", False),
        ("train", "To teach a dog tricks", "training", True),
        ("Book", "Reserve a table", "booking", True),
        ("book", "Pages between two covers", "booking", False),
        ("park", "What you do with a car at the shops", "parking", True),
        ("box", "(v.) fight with the fists", "boxing", True),
        ("camp", "A place with tents", "camping", True),
    ],
)
def test_an_ing_form_that_is_another_word_wins_only_if_the_clue_is_of_the_verb(answer, clue, said, right):
    assert (read_typed(1, said, Wanted.of(Definition(answer, clue)), 0.0).verdict is Verdict.RIGHT) is right


def test_a_long_cell_has_few_forms():
    assert len(forms(["1984 " * 100])) < 200
    assert wins("9" * 500, "9" * 500)


@pytest.mark.parametrize(
    ("cell", "word", "aloud"),
    [
        ("a bat (animal)", "bat", "a bat"),
        ("(Abraham) Lincoln", "Lincoln", "Abraham Lincoln"),
        ("to run, to jog", "run", "to run or to jog"),
        ("sofa/couch", "sofa", "sofa or couch"),
        ("Paris, France", "Paris", "Paris, France"),
        ("1/2", "1/2", "1/2"),
        ("bat - the animal", "bat", "bat - the animal"),
    ],
)
def test_what_the_host_spells_and_says(cell, word, aloud):
    assert (headword(cell), read_cell(cell).aloud) == (word, aloud)


@pytest.mark.parametrize(
    ("clue", "cell", "given"),
    [
        ("A bat flies at night", "bat (animal)", True),
        ("An animal that flies at night", "bat (animal)", False),
        ("A couch by another name", "sofa/couch", True),
        ("What you do when running", "to run", True),
        ("You swim when you do it", "swimming", True),
        ("A hundred, in figures", "100", True),
        ("The year after 1983", "1984", False),
        ("Orwell's 1984", "nineteen eighty-four", True),
        ("27 less 20", "7", False),
        ("After 5, 6, 7, comes this", "7", True),
        ("Henry the Eighth was this king", "Henry VIII", True),
        ("The son of Henry VII", "Henry VIII", False),
        ("Fourteen in Roman numerals", "XIV", False),
        ("The colour of things", "color", True),
        ("The U.S.A. for short", "USA", True),
        ("Level, like the light of evening", "even", False),
        ("The capital of France", "Paris, France", False),
    ],
)
def test_a_clue_gives_away_whatever_would_win(clue, cell, given):
    assert gives_away(clue, cell) is given
