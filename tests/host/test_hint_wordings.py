from itertools import count, takewhile

import pytest

from voice_blurt.host.hints import hint_for
from voice_blurt.host.lines.hints import shown, spoken
from voice_blurt.rules.cards import Definition


def hints(answer, *also):
    card = Definition(answer, "A clue", also)
    return [(shown(hint), spoken(hint, card)) for hint in takewhile(bool, (hint_for(card, n) for n in count(1)))]


def test_b23_a_hint_gives_the_first_letter_and_the_length_and_then_one_more_letter_each_time():
    assert hints("lamp") == [
        ("L _ _ _ (4)", "4 letters, starting with L."),
        ("L A _ _ (4)", "It starts L, A."),
        ("L A M _ (4)", "It starts L, A, M."),
    ]


@pytest.mark.parametrize(
    ("answers", "last"),
    [
        (["I"], "_ (1)"),
        (["ox"], "O _ (2)"),
        (["ice cream"], "I C E / C R E A _ (3,5)"),
        (["yo-yo"], "Y O - Y _ (4)"),
        (["the Moon"], "M O O _ (4)"),
        (["a bat (animal)"], "B A _ (3)"),
        (["to run, to jog"], "R U _ (3)"),
        (["Oklahoma!"], "O K L A H O M _ (8)"),
        (["cafe\N{COMBINING ACUTE ACCENT}s"], "C A F É _ (5)"),
        (["hippopotamus", "hippo"], "H I P P _ _ _ _ _ _ _ _ (12)"),
    ],
)
def test_b23_hints_never_give_the_whole_word(answers, last):
    assert hints(*answers)[-1][0] == last


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("ice cream", "2 words, of 3 and 5 letters, starting with I."),
        ("1066", "4 digits, starting with 1."),
        ("I", "1 letter."),
        ("letter", "6 long, and first comes L."),
        ("tea", "3 letters. The first is on the screen."),
        ("four", "It starts with F."),
    ],
)
def test_a_spoken_hint_suits_its_answer_and_never_sounds_like_it(answer, said):
    assert hints(answer)[0][1] == said


def test_an_answer_without_letters_has_no_hint():
    assert hints("?") == []
