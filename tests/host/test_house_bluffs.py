"""The house's bluffs, which are the meanings of words that are out of play (rule F6)."""

from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

import pytest

from tests.rigs.games import new_bleff
from tests.rigs.table import ByMark, Scripted
from voice_blurt.decks import house_bluffs
from voice_blurt.host.bleff.house_bluffs import IN_PLAY, house_bluff, part_of_speech
from voice_blurt.host.bleff.submissions import Submissions
from voice_blurt.judge.judge import Judge, is_false
from voice_blurt.rules.bleff import CARD, Lent, Picked, alike
from voice_blurt.rules.cards import Word
from voice_blurt.rules.pile import Pile
from voice_blurt.storage.journal import last_unfinished
from voice_blurt.storage.scores import Scores

BUNDLED = house_bluffs()
BY_MEANING = {alike(word.meaning): word for word in BUNDLED}
AGLET = Word("aglet", "the tip of a shoelace")


def game_of(*deck, **settings):
    return replace(new_bleff(**settings), deck=deck, pile=Pile.of(range(len(deck))))


def bluffs_for(deck, spare=BUNDLED, judge=None, count=10):
    game, dice, bluffs = game_of(*deck).after(Picked(1)), Random(0), []
    for _ in range(count):
        bluffs.append(house_bluff(game, spare, dice, (), partial(is_false, judge or ByMark(), deck[0].senses)))
        game = game.after(Lent(bluffs[-1].lender.word))
    return bluffs


@pytest.mark.parametrize(
    ("meaning", "part", "lengths"),
    [
        ("To burp.", "verb", range(2, 5)),
        ("a rumbling in your stomach", "noun", range(5, 7)),
        ("feeling sick from eating far too much", "adjective", range(7, 9)),
        ("the little cap of metal that is put on the very end of an umbrella", "noun", range(9, 13)),
    ],
)
def test_f6_a_house_bluff_has_the_part_of_speech_and_the_length_of_the_truth(meaning, part, lengths):
    for bluff in bluffs_for([Word("snerp", meaning)], count=3):
        assert BY_MEANING[bluff.text].part == part and len(bluff.text.split()) in lengths


@pytest.mark.parametrize("word", [Word("aglet", "Tip of a shoelace"), Word("eructate", "burp loudly", "verb")])
def test_f6_where_the_truth_has_no_opening_the_bluffs_have_none(word):
    for bluff in bluffs_for([word]):
        assert alike(bluff.lender.meaning).split()[1:] == bluff.text.split()


def test_the_part_of_speech_is_guessed_only_where_the_deck_does_not_say():
    assert part_of_speech(Word("x", "something to wear")) == "noun"
    assert part_of_speech(Word("x", "building for hops", "noun")) == "noun"


def test_f6_a_meaning_that_may_be_true_too_is_passed_over():
    spare = [
        Word("a", "a tag on shoelaces"),
        Word("b", "a lace end, surely so"),
        Word("c", "a bootstring cap, perhaps"),
    ]
    spare.append(Word("d", "a goose"))
    assert [bluff.text for bluff in bluffs_for([AGLET], spare, count=1)] == ["a goose"]
    assert [bluff.text for bluff in bluffs_for([AGLET], [spare[0], spare[3]], Judge(None), count=1)] == ["a goose"]


def test_f6_a_small_deck_lends_none_of_its_words():
    deck = [replace(word, word=word.word.upper(), meaning=f"{word.meaning}, they say") for word in BUNDLED[:IN_PLAY]]
    assert {bluff.lender for bluff in bluffs_for(deck)} <= {*BUNDLED[IN_PLAY:]}


def test_f6_no_meaning_is_lent_twice_in_an_evening(home):
    game, events = game_of(AGLET).after(Picked(1)), []
    submissions = Submissions(lambda: game, events.append, Scripted(home).services, Scores(home, pytest.fail))
    assert len({submissions.house_bluff(Random(0)) for _ in range(15)}) == len(events) == 15


def test_f6_a_large_deck_lends_its_own_from_far_down_the_pile():
    deck = [Word(f"word{n}", f"a thing{n}") for n in range(IN_PLAY + 50)]
    unread = deck[1:CARD]  # go to the bottom of the pile
    assert {bluff.lender for bluff in bluffs_for(deck)} <= {*deck[IN_PLAY:], *unread}


def test_the_house_still_has_a_bluff_when_the_whole_deck_is_nearly_spent():
    game = replace(game_of(*BUNDLED), pile=Pile.of([0])).after(Picked(1))
    lender = house_bluff(game, BUNDLED, Random(0)).lender
    assert lender != BUNDLED[0] and lender.part == BUNDLED[0].part


def test_f6_a_word_that_has_lent_its_meaning_stays_out_after_a_resume_and_comes_last_in_a_rematch(home):
    t, heard = Scripted(home), set()

    @t.plays(game_of(*BUNDLED, seconds=2))
    def _():
        yield "word"
        t.type("1 bluff for me")
        heard.update(BY_MEANING[text] for text in (yield "choices")["definitions"])

    resumed = last_unfinished(home, pytest.fail)
    resumed.close()
    assert len(heard) == 4 and resumed.game == t.game
    assert {BUNDLED[place] for place in chain(*resumed.game.pile.stacks)} == {*BUNDLED} - heard
    rematch = [*chain(*Scores(home, pytest.fail).pile(BUNDLED, Random(0)).stacks)]
    assert {BUNDLED[place] for place in rematch[-4:]} == heard
