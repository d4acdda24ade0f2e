"""A Bleff word with more than one true meaning (rule F11)."""

import json
from dataclasses import replace

import pytest

from tests.host.test_bleff import BLUFFS, round_of
from tests.host.test_house_bluffs import bluffs_for, game_of
from tests.rigs.table import Scripted
from voice_blurt.cli import main
from voice_blurt.decks import load_bleff_deck
from voice_blurt.judge.judge import Judge, by_any_sense
from voice_blurt.rules.cards import Word
from voice_blurt.storage.journal import last_unfinished

CLOCHE = Word("cloche", "a glass cover for a plant", also=("A bell-shaped bonnet", "a dome over a plate"))
ALSO = "It can also mean: a bell shaped bonnet. Or: a dome over a plate."


class ByLastWord:
    def judge(self, truth, submission, exactness):
        return "no" if truth.split()[-1] not in submission else "ask" if "perhaps" in submission else "yes"


@pytest.fixture
def t(home):
    table = Scripted(home)
    table.services.judge = ByLastWord()
    return table


def test_the_kindest_judgement_of_any_sense_stands():
    said = ("a plate", "perhaps a bonnet", "a goose")
    assert [by_any_sense(ByLastWord(), CLOCHE.senses, text, "fair") for text in said] == ["yes", "ask", "no"]
    assert by_any_sense(Judge(None), CLOCHE.senses, "the dome over a plate", "strict") == "yes"


def test_f11_another_sense_is_correct_and_the_reveal_says_why(t, home):
    @t.plays(game_of(CLOCHE))
    def _():
        choices = yield from round_of(t, ("1 a lady's bonnet", *BLUFFS[1:]), {2: "hat", 3: "ache"})
        assert not any("bonnet" in choice for choice in choices)
        assert (yield "board")["squares"] == [3, 1, 1]
        assert t.said.index(ALSO) < t.said.index("Ann got it right")

    resumed = last_unfinished(home, pytest.fail)
    resumed.close()
    assert resumed.game.deck == (CLOCHE,)


@pytest.mark.parametrize(("given", "told"), [("1 perhaps a plate", True), (BLUFFS[0], False)])
def test_f14_other_senses_are_read_out_only_if_the_table_needs_them(t, given, told):
    @t.plays(game_of(CLOCHE))
    def _():
        yield from round_of(t, (given, *BLUFFS[1:]), dict.fromkeys((1, 2, 3), "plant"))
        yield "board"
        assert (ALSO in t.said) == told


def test_f14_the_table_hears_the_other_senses_before_it_votes_on_an_appeal(t):
    @t.plays(game_of(CLOCHE))
    def _():
        yield from round_of(t, BLUFFS, dict.fromkeys((1, 2, 3), "plant"))
        yield "reveal"
        t.type("1 appeal")
        yield "appeal"
        [truth] = (choice.text for choice in t.view.choices if choice.true)
        assert truth == "a glass cover for a plant (also: a bell shaped bonnet; a dome over a plate)"
        t.type("2 yes", "3 yes")
        assert (yield "board")["squares"] == [3, 2, 2]
        assert t.said.index(ALSO) < t.said.index("Is that the meaning?")


def test_f11_the_bundled_deck_has_other_senses_throughout():
    deck = load_bleff_deck("bleff")
    also = {word.word: " ".join(word.also) for word in deck}
    assert "hat" in also["cloche"] and "shellfish" in also["chiton"]
    assert all(sum(bool(word.also) for word in deck[at : at + 100]) >= 10 for at in range(0, len(deck), 100))


def test_f6_the_house_never_bluffs_with_another_sense():
    spare = [Word(f"w{n}", f"a bonnet for day{n}") for n in range(9)] + [Word("x", "a goose")]
    assert bluffs_for([CLOCHE], spare, count=1)[0].text == "a goose"


def test_a_deck_holds_other_senses_and_shows_them(tmp_path, capsys):
    path = tmp_path / "words.tsv"
    path.write_text("word\tmeaning\tOther senses\ncloche\ta plant cover\ta small, round hat | a lid\n", "utf-8")
    also = ("a small, round hat", "a lid")
    assert load_bleff_deck(path) == (replace(CLOCHE, meaning="a plant cover", also=also),)
    assert main(["deck", "show", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["also"] == [*also]


def test_f11_the_cards_own_words_are_not_read_twice_and_need_no_other_sense(t):
    @t.plays(game_of(CLOCHE))
    def _():
        yield from round_of(t, (f"1 {CLOCHE.meaning}", *BLUFFS[1:]), {2: "hat", 3: "ache"})
        yield "board"
        assert "for a plant. Nobody voted for it. | Ann got it right, word for word." in t.said
