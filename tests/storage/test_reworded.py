"""What was stored about a bundled card still counts after its clue is reworded."""

from random import Random

import pytest

from tests.rigs.practice import first_word
from voice_blurt.decks import load_deck
from voice_blurt.rules.cards import Definition
from voice_blurt.storage.reworded import first_clues
from voice_blurt.storage.scores import Scores, key


def test_a_card_that_the_release_read_with_its_first_clue_comes_last(home):
    (home / "scores.jsonl").write_text('{"format":1,"read":"7d9e71f3138b"}\n')
    deck = load_deck("junior")
    _, last = Scores(home, pytest.fail).pile(deck, Random(0)).stacks
    assert [deck[at].answer for at in last] == ["wolf"]


def test_a_card_that_was_missed_with_its_first_clue_comes_back_first(home):
    (home / "scores.jsonl").write_text('{"format":1,"read":"7d9e71f3138b","missed":true}\n')
    assert first_word(home, deck=load_deck("junior")) == "wolf"


def test_a_saved_games_card_is_the_same_card_as_the_reworded_one():
    saved = Definition("wolf", "He huffed and he puffed and he blew the house down")
    (wolf,) = (card for card in load_deck("junior") if card.answer == "wolf")
    assert wolf.text != saved.text and key(wolf) == key(saved)


def test_every_reworded_clue_is_on_a_bundled_card():
    clues = {card.text for deck in ("blurt", "junior") for card in load_deck(deck)}
    assert first_clues().keys() <= clues and clues.isdisjoint(first_clues().values())
