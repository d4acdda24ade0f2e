"""The bundled decks are whole, and every card in them can be played."""

from collections import Counter
from itertools import product

import pytest

from voice_blurt.decks import load_bleff_deck, load_deck
from voice_blurt.decks.checking import faults, minor_faults
from voice_blurt.decks.reading import DATA, load_either
from voice_blurt.rules.cards import LEVELS
from voice_blurt.speech.recognisers import load_recogniser

PARTS = {"noun", "verb", "adjective"}
TOPICS = {
    "adventure", "animals", "arts", "body", "food", "games", "home",
    "nature", "people", "science", "travel", "words", "work",
}  # fmt: skip


@pytest.fixture(scope="module")
def vosk(vosk_model):
    return load_recogniser(vosk_model, pytest.fail)


@pytest.mark.parametrize(("deck", "size"), [("blurt", 1_200), ("junior", 600), ("bleff", 2_000)])
def test_every_card_is_there_and_sound(deck, size, vosk):
    cards = load_either(deck).cards
    assert len(cards) == size
    assert [*faults(cards, vosk.can_hear), *minor_faults(cards, vosk.can_hear)] == []


@pytest.mark.parametrize(("deck", "load"), [("blurt", load_deck), ("junior", load_deck), ("bleff", load_bleff_deck)])
def test_the_quick_reading_is_the_same_as_the_careful_one(deck, load):
    assert load(deck) == load(DATA / f"{deck}.tsv")


@pytest.mark.parametrize("deck", ["blurt", "junior"])
def test_clues_are_6_to_18_words_and_every_level_can_fill_a_game(deck):
    cards = load_deck(deck)
    assert [card for card in cards if not 6 <= len(card.text.split()) <= 18] == []
    levels = Counter(card.level for card in cards)
    assert set(levels) == set(LEVELS) and min(levels.values()) >= 40


@pytest.mark.parametrize(("deck", "fewest"), [("blurt", 60), ("junior", 35)])
def test_every_clue_has_one_of_the_topics_and_every_topic_has_every_level(deck, fewest):
    cards = load_deck(deck)
    assert {(card.topic, card.level) for card in cards} == set(product(TOPICS, LEVELS))
    assert min(Counter(card.topic for card in cards).values()) >= fewest


def test_every_bleff_word_has_a_part_of_speech_and_a_meaning_of_its_own():
    words = load_bleff_deck("bleff")
    assert {word.part for word in words} == PARTS
    assert len({word.meaning for word in words}) == len(words)
