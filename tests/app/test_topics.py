"""Games on one topic of a bundled deck."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.rigs.chance import any_event
from tests.rigs.command import running
from voice_blurt.app.deck_choices import DeckChoices
from voice_blurt.app.options import GameOptions, TableOptions
from voice_blurt.app.planning import GamePlan, plan, topics
from voice_blurt.app.saves import Saves
from voice_blurt.decks import load_deck
from voice_blurt.decks.shelf import Shelf
from voice_blurt.rules.cards import LEVELS
from voice_blurt.rules.history import History
from voice_blurt.storage.settings import Settings

# As written before the decks had topics: zebra was missed, and camel and pizza were read.
SCORES = (
    '{"format":1,"read":"87abf5a60017","missed":true}\n'
    '{"format":1,"read":"030454e28efd","missed":false}\n'
    '{"format":1,"read":"5a598cd2c72d"}\n'
)


def solo_stacks(topic):
    """The answers, in the stacks that a new solo run would be dealt."""
    journal = Saves(pytest.fail).begin(GamePlan.of(GameOptions("solo", topic=topic), Shelf()), TableOptions())
    journal.close()
    return [{journal.game.deck[at].answer for at in stack} for stack in journal.game.pile.stacks]


@pytest.mark.parametrize("junior", [False, True])
def test_the_page_offers_the_topics(home, junior):
    options = GameOptions(junior=junior)
    offers = DeckChoices(options, Settings(home, pytest.fail), lambda: None).offers(options)
    assert offers["topic"] == sorted({card.topic for card in load_deck("blurt")})


@pytest.mark.parametrize(("game", "players"), [("blurt", ("Ann", "Bo")), ("solo", ("Ann",))])
def test_every_topic_of_junior_plays_to_the_end_at_every_level_however_few_its_cards(game, players):
    shelf, dice = Shelf(), Random(0)
    for topic, level in product(topics(load_deck("junior")), LEVELS):
        history = History(plan(GameOptions(game, players, junior=True, topic=topic, level=level), shelf))
        assert {(card.topic, card.level) for card in history.game.deck} == {(topic, level)}
        while history.game.question:
            history = history.after(any_event(history, dice))
        assert history.game.winner


def test_what_was_read_and_missed_before_there_were_topics_counts_with_one_or_without(home):
    home.mkdir(parents=True, exist_ok=True)
    (home / "scores.jsonl").write_text(SCORES)
    missed, _, *read = solo_stacks(None)
    assert (missed, read) == ({"zebra"}, [{"camel"}, {"pizza"}])
    missed, _, *read = solo_stacks("animals")
    assert (missed, read) == ({"zebra"}, [{"camel"}])


def test_a_run_on_one_topic_adds_to_what_is_known_of_the_whole_deck(home):
    home.mkdir(parents=True, exist_ok=True)
    (home / "scores.jsonl").write_text(SCORES)
    with running("solo", "--topic=Games", "--untimed", "--typed", "--quiet") as game:
        clue = game.until("definition")["text"]
        game.type("skip")
        game.until("definition")
    (skipped,) = (card for card in load_deck("blurt") if card.text == clue)
    missed, _, *read = solo_stacks(None)
    assert skipped.topic == "games"
    assert (missed, read) == ({"zebra", skipped.answer}, [{"camel"}, {"pizza"}])


def test_a_game_saved_before_there_were_topics_carries_on(home):
    game = plan(GameOptions(players=("Ann", "Bo"), junior=True))
    before = replace(game, deck=tuple(replace(card, topic="") for card in game.deck))
    journal = Saves(pytest.fail).begin(GamePlan(before), TableOptions())
    journal.close()
    journal.path.write_bytes(journal.path.read_bytes().replace(b',"topic":""', b""))
    with running("resume", "--typed", "--quiet") as resumed:
        assert resumed.until("definition")["text"] in {game.deck[at].text for at in journal.game.pile.card(2)}
