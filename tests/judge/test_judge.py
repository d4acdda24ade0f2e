"""The judge without its models. With them, see tests/judge/test_models.py."""

import pytest

from voice_blurt.judge.clashes import clash
from voice_blurt.judge.judge import EXACTNESS, Judge
from voice_blurt.judge.words import words_of


@pytest.mark.parametrize("exactness", EXACTNESS)
@pytest.mark.parametrize(
    ("truth", "submission"),
    [
        ("The big toe.", "um it's your big toe i think"),
        ("A person who loves cats", "someone who really loves a cat"),
        ("To build a nest", "it means building nests"),
        ("A soft cheese", "a kind of soft cheese"),
        ("The act of sneezing", "when you sneeze"),
        ("A bird\N{RIGHT SINGLE QUOTATION MARK}s café", "A BIRDS CAFE"),
        ("Twenty-four sheets", "24 sheets"),
        ("To be", "to be"),
        ("To howl or cry out loudly", "to cry out or howl loudly"),
    ],
)
def test_the_cards_own_words_are_right_however_they_are_dictated(truth, submission, exactness):
    assert Judge(None).judge(truth, submission, exactness) == "yes"


@pytest.mark.parametrize(
    ("truth", "submission"),
    [
        ("The big toe", "a wart on the big toe"),
        ("The big toe", "not the big toe"),
        ("The big toe", "the toe"),
        ("The big toe", "a dutch coin"),
        ("A person who loves cats", "a cat who loves a person"),
        ("Something that you eat", "something that eats you"),
        ("Having one eye", "having eyes"),
        ("A hat", "hating"),
        ("A kind person", "a kind of person"),
        ("To be", "to have"),
    ],
)
def test_without_a_model_everything_else_is_left_to_the_table(truth, submission):
    assert Judge(None).judge(truth, submission) == "ask"


@pytest.mark.parametrize("nothing", ["", "  ", "?!", "\N{GRINNING FACE}"])
def test_saying_nothing_is_wrong(nothing):
    assert Judge(None).judge("The big toe", nothing) == "no"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("A period of 100 years", "a period of a thousand years"),
        ("The husband of your aunt", "the husband of your niece"),
        ("Fit to be eaten", "not fit to be eaten"),
        ("A coat of ice on rock", "a coat of rock on ice"),
        ("A rock covered in ice", "ice covered in rock"),
        ("A person who eats lions", "a person who is eaten by lions"),
        ("A person who hurts you", "a person you hurt"),
        ("A wind from the north", "a wind to the north"),
    ],
)
def test_small_changes_of_meaning_clash(one, other):
    assert clash(words_of(one), words_of(other))
    assert clash(words_of(other), words_of(one))
    assert not clash(words_of(one), words_of(one))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("A niece or nephew", "a nephew or niece"),
        ("The whiskers of an animal", "an animal's whiskers"),
        ("To gulp a drink down quickly", "to quickly gulp down a drink"),
        ("A ridge shaped by the wind", "a ridge that the wind shapes"),
        ("Hard to read", "not easy to read"),
        ("A hat shaped like a bell", "a bell-shaped hat"),
        ("An ice-covered rock", "a rock covered in ice"),
    ],
)
def test_another_order_or_wording_does_not_clash(one, other):
    assert not clash(words_of(one), words_of(other))
