from voice_blurt.decks import playable, playable_words
from voice_blurt.decks.checking import report
from voice_blurt.rules.cards import Definition, Word

CAT, TREAT = Definition("cat", "It purrs"), Definition("ice cream", "It melts in a cone")


def test_only_the_first_of_a_duplicate_is_played():
    again = [Definition("Cat", "It mews"), Definition("ice-cream", "A cold treat"), Definition("lion", "it purrs!")]
    assert playable([CAT, TREAT, *again], None) == (CAT, TREAT)


def test_answers_that_differ_by_more_than_punctuation_are_no_duplicates():
    cards = tuple(Definition(answer, f"Clue {'x' * k}") for k, answer in enumerate(["1.5", "15", "knight", "night"]))
    assert playable(cards, None) == cards


def test_a_clue_that_gives_its_answer_away_is_left_out_and_makes_no_duplicate_of_a_good_one():
    assert playable([Definition("cat", "Kittens become cats"), CAT], None) == (CAT,)


def test_a_card_that_needs_its_choices_is_reported():
    clues = ("Which of these is a pet?", "Which of these purrs: dogs or the other pet?", "Which of the pets mews?")
    cards = [*(Definition("cat", clue) for clue in clues), Definition("None of the above", "It barks")]
    assert ["choices" in "".join(report({2: card}, None).lines) for card in cards] == [True, False, False, True]


def test_an_answer_that_cannot_be_heard_is_left_out_only_where_somebody_listens():
    assert playable([CAT, TREAT], lambda answer, say="": answer != "cat") == (TREAT,)
    assert playable([CAT, TREAT], None) == (CAT, TREAT)


def test_an_unheard_alternative_costs_no_card():
    card = Definition("cat", "It purrs", ("moggy",))
    assert playable([card], lambda answer, say="": answer == "cat") == (card,)


def test_bleff_words_may_share_a_meaning_but_not_use_their_word():
    good = Word("aglet", "The tip of a lace"), Word("aiguillette", "The tip of a lace")
    assert playable_words([*good, Word("Aglet", "A tag"), Word("yerk", "To yerk about")]) == good
