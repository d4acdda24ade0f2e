"""The set-up page's options, players and decks, without a browser."""

import io
import shlex
import sys
from dataclasses import asdict

import pytest

from voice_blurt.app.lobby import Lobby
from voice_blurt.app.options import GameOptions, TableOptions
from voice_blurt.app.planning import GamePlan, plan
from voice_blurt.app.saves import Saves
from voice_blurt.cli import parse
from voice_blurt.cli.guide import Guide
from voice_blurt.cli.options import game_of, table_of
from voice_blurt.cli.questions import Questions
from voice_blurt.decks.sheet import MAX_BYTES, MAX_ROWS
from voice_blurt.decks.shelf import Shelf
from voice_blurt.errors import Mistake
from voice_blurt.host.ports import Begin
from voice_blurt.storage.settings import Settings

DECK = (
    "answer,definition,level,category\n"
    "cat,A pet that purrs,easy,Animals\n"
    "dog,What puppy dogs grow into,,animals\n"
    "sofa,A long soft seat,hard,Home\n"
)
PLAYERS = {"players", "teams", "colours"}  # The list of names sets these.
FIXED = {"model", "events", "why", "web", "bind", "port"}
FIVE = ("Ann", "Bo", "Cy", "Di", "Ed")


@pytest.fixture
def lobby(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text(DECK)

    def opened(command="play", names=()):
        args, posted = parse(shlex.split(command)), []
        made = Lobby(game_of(args), table_of(args), posted.append, Settings(home, pytest.fail))
        made.posted = posted
        made.open()
        for name in names:
            made.edit({"add": name})
        return made

    return opened


def control(lobby, name):
    return next((each for each in lobby.page["controls"] if each["name"] == name), None)


def choices(lobby, name):
    return [value for value, _ in control(lobby, name)["choices"]]


def pawns(lobby):
    """As the game will have them, which must be as the page shows them."""
    players = [{"name": player.name, "colour": player.colour} for player in plan(*lobby.game()).party.players]
    assert players == lobby.page["players"]
    return " ".join(player["colour"] for player in players)


def another_value(control):
    offered = [value for value, _ in control["choices"] if value and value != control["value"]]
    match control["kind"]:
        case "switch":
            return not control["value"]
        case "number":
            return "2" if control["name"] == "channels" else "100"
        case "one":
            return offered[0]
        case "several":
            return offered[-1:]
        case "each":
            return {offered[0]: "hard"}
    return {offered[0]: "3"}


@pytest.mark.parametrize("command", ["play", "bleff", "solo"])
def test_the_page_has_every_flag_and_sets_it(lobby, command, monkeypatch):
    monkeypatch.setattr("voice_blurt.app.lobby._microphones", lambda: ["Desk", "Array"])
    monkeypatch.setattr("voice_blurt.app.lobby._voices", lambda: ["Fred", "Daniel"])
    given = f"{command} --deck party.csv --phones --wired Ann --microphone Desk --voice Fred"
    for name in {*vars(parse([command]))} - {"command", "run", "game"} - PLAYERS:
        page = lobby(given, ["Ann", "Bo", "Cy"])
        page.edit({"soloist": "Ann"})
        page.upload("mix", "other.csv", DECK.encode())
        for section in ("hearing", "speaking"):
            page.edit({"list": section})
        page.edit({"set": "mix", "to": []})
        if name == "levels":
            page.edit({"set": "take_turns", "to": True})
        shown = control(page, name)
        assert shown, f"the set-up page lacks --{name}"
        assert (shown["kind"] == "fixed") == (name in FIXED)
        if name in FIXED:
            with pytest.raises(Mistake, match="cannot set"):
                page.edit({"set": name, "to": "1"})
            continue
        before = (asdict(page.game()[0]) | asdict(page.table))[name]
        page.edit({"set": name, "to": another_value(shown)})
        assert (asdict(page.game()[0]) | asdict(page.table))[name] != before, name


def test_the_page_shows_what_the_command_line_gave_and_starts_that(lobby):
    flags = "--junior --seconds 2.5 --deck party.csv --topic animals --head-start Bo=3 --colours purple --rate 150"
    page = lobby(f"play {flags}", ["Ann", "Bo"])
    assert [each["said"] for each in page.page["controls"] if each["said"]] == [
        "Junior",
        "Seconds to answer: 2.5",
        "Head starts: Bo",
        "Deck: party.csv",
        "Topic: animals",
        "Words a minute: 150",
    ]
    assert plan(*page.game()) == plan(game_of(parse(f"play {flags} --players Ann,Bo".split())))


def test_b25_levels_go_with_their_players_and_with_taking_turns(lobby):
    page = lobby("play --take-turns", ["Ann", "Bo", "Cy"])
    page.edit({"set": "levels", "to": {"Ann": "junior", "Bo": "", "Cy": "hard"}})
    for wrong in ({"Ann": "expert"}, {"Zed": "easy"}, {"Ann": ["easy"]}, "junior"):
        with pytest.raises(Mistake, match="not on offer"):
            page.edit({"set": "levels", "to": wrong})
    page.edit({"remove": "Cy"})
    assert plan(*page.game()).settings.levels == {"ann": "junior"}
    page.edit({"set": "take_turns", "to": False})
    assert not control(page, "levels") and not plan(*page.game()).settings.levels


def test_a_value_goes_only_to_the_games_in_which_it_means_the_same(lobby):
    page = lobby("play --seconds 5 --board short --deck party.csv", ["Ann", "Bo"])
    page.edit({"game": "bleff"})
    assert page.game()[0] == GameOptions("bleff", ("Ann", "Bo"), colours=("red", "yellow"), board="short")
    page.edit({"game": "blurt"})
    assert (page.game()[0].seconds, page.game()[0].deck) == (5, "party.csv")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"add": "ANN"}, "same name"),
        ({"add": "Di, Ed"}, "comma"),
        ({"add": "o" * 41}, "longer than 40"),
        ({"add": "\u3164"}, "show nothing"),
        ({"set": "seconds", "to": "nan"}, "Seconds to answer must be a number from 0.1 to 600"),
        ({"set": "board", "to": "round"}, "not on offer"),
        ({"set": "deck", "to": "party.csv"}, "not on offer"),  # It is there, but a page can name no file.
        ({"set": "microphone", "to": [{}]}, "not on offer"),
        ({"set": "junior", "to": "yes"}, "not on offer"),
        ({"set": "head_start", "to": {"Ann": "-1"}}, "whole numbers"),
        ({"colour": "purple", "of": "Ann"}, "not in this game"),
        ({"card": "cat", "clue": " "}, "needs a word and its clue"),
        ({"card": "#REF!", "clue": "An error"}, "error"),
        ({"begin": "new"}, "two or more"),
        ({"begin": "unfinished"}, "not on the set-up page"),
        ({"begin": "unfinished", "saved": "../scores.jsonl"}, "not on the set-up page"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(lobby, change, why):
    page = lobby(names=["Ann"])
    before = page.page
    with pytest.raises(Mistake, match=why):
        page.edit(change)
    page.open()
    assert (page.page, page.posted) == (before, [])


def test_a_fifth_player_has_no_pawn_until_the_table_says_whose(lobby):
    page = lobby(names=FIVE)
    with pytest.raises(Mistake, match="no pawn is left for Ed"):
        page.edit({"begin": "new"})
    page.edit({"colour": "blue", "of": "Ed"})
    assert pawns(page) == "red yellow blue green blue"
    page.edit({"colour": "green", "of": "Ann"})
    assert pawns(page) == "green yellow blue green blue"
    page.edit({"teams": True})
    assert pawns(page) == "red red yellow yellow blue"
    page.edit({"game": "bleff"})
    assert pawns(page) == "red green yellow orange blue"
    page.edit({"colour": "blue", "of": "Ann"})
    assert pawns(page) == "blue green yellow orange red"


def test_a_colour_in_a_name_chooses_no_pawn(lobby):
    page = lobby(names=["Rachel Green", "A+B"])
    assert (pawns(page), page.game()[0].players) == ("red yellow", ("Rachel Green", "A+B"))


def test_solo_asks_whose_turn_it_is_each_time_and_keeps_everybody(lobby):
    page = lobby(names=FIVE[:3])
    page.edit({"game": "solo"})
    assert "Whose turn" in page.page["advice"]
    page.edit({"soloist": "Bo"})
    run = plan(*page.game())
    assert run.party.player(1).name == "Bo"
    page.follow(run)
    page.open()
    assert "Whose turn" in page.page["advice"] and len(page.page["players"]) == 3


def test_the_names_are_there_again_next_time(lobby):
    lobby(names=["Ann", "Mary Jo"]).edit({"begin": "new"})
    assert lobby().game()[0].players == ("Ann", "Mary Jo")


def test_the_evening_is_told_of_a_new_table_and_a_faulty_one_starts_nothing(lobby):
    page = lobby(names=["Ann", "Bo"])
    page.edit({"set": "junior", "to": True})
    page.open(fault="No microphone was found")
    with pytest.raises(Mistake, match="No microphone"):
        page.edit({"begin": "new"})
    page.edit({"set": "phones", "to": True})
    page.edit({"begin": "new"})
    assert page.posted == [Begin("set-up"), Begin("new")]


def test_an_upload_is_reported_on_and_offers_its_own_topics_and_levels(lobby):
    page = lobby(names=["Ann", "Bo"])
    page.edit({"set": "level", "to": "medium"})
    page.upload("deck", "../blurt", DECK.encode())
    (report,) = page.page["reports"]
    assert (report["name"], report["summary"]) == ("blurt (uploaded)", "3 cards: 2 playable, 1 left out.")
    assert report["lines"] == ('row 3: the clue gives away "dog" (left out)',)
    assert (choices(page, "topic"), choices(page, "level")) == (["", "Animals", "Home"], ["", "easy", "hard"])
    page.edit({"set": "topic", "to": "Animals"})
    assert [card.answer for card in plan(*page.game()).deck] == ["cat", "dog"]
    page.edit({"set": "level", "to": "hard"})
    assert "no Definitions of the level hard" in page.page["advice"]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lambda: b"x" * (MAX_BYTES + 1), "larger than 20 MB"),
        (lambda: b"answer,definition\n" + b"a,b\n" * (MAX_ROWS + 1), "more than 50,000 rows"),
        (lambda: b"answer,definition\ncat," + b"x" * 501, "more than 500 characters"),
        (lambda: b"%PDF-1.4", "a PDF"),
        (bytes, "it is empty"),
    ],
)
def test_an_upload_has_the_limits_of_a_file(lobby, data, why):
    page = lobby()
    with pytest.raises(Mistake, match=f"^ours.csv: .*{why}"):
        page.upload("deck", "ours.csv", data())
    assert page.page["reports"] == [] and "ours.csv" not in choices(page, "deck")


def test_typed_cards_are_mixed_in_and_kept_for_another_evening(lobby):
    page = lobby(names=["Ann", "Bo"])
    for word, clue in (("Rex", "Our cat"), ("caf\xe9", 'Where, "we" met'), ("rex", "Our dog")):
        page.edit({"card": word, "clue": clue})
    deck = plan(*page.game()).deck
    assert [(card.answer, card.text) for card in deck[:2]] == [("caf\xe9", 'Where, "we" met'), ("rex", "Our dog")]
    assert len(deck) == 1202
    page.edit({"discard": "rex"})
    later = lobby(names=["Ann", "Bo"])
    assert choices(later, "mix") == ["My cards"] and later.page["cards"] == [("caf\xe9", 'Where, "we" met')]
    page.edit({"discard": "caf\xe9"})
    assert len(plan(*page.game()).deck) == 1200


def test_files_and_typed_cards_are_mixed_in_together_and_a_files_guesses_are_shown(lobby):
    page = lobby(names=["Ann", "Bo"])
    page.edit({"card": "rex", "clue": "Our dog"})
    for number in range(5):
        page.upload("mix", f"{number}.txt", f"pet {number}\tOur dear old animal, the {number}th".encode())
    assert [card.answer for card in plan(*page.game()).deck[:6]] == ["rex", *(f"pet {n}" for n in range(5))]
    assert "Guessed that the answers are in column 1" in page.page["reports"][-1]["lines"][0]
    page.edit({"discard": "rex"})
    assert page.game()[0].mix == tuple(f"{number}.txt" for number in range(5))


def test_typed_cards_last_the_evening_even_if_they_cannot_be_saved(tmp_path):
    (tmp_path / "file").touch()
    warnings = []
    page = Lobby(GameOptions(), TableOptions(), [].append, Settings(tmp_path / "file" / "home", warnings.append))
    for change in ({"add": "Ann"}, {"add": "Bo"}, {"card": "rex", "clue": "Our dog"}, {"begin": "new"}):
        page.edit(change)
    page.open()
    assert warnings and plan(*page.game()).deck[0].answer == "rex"


@pytest.mark.parametrize("game", ["blurt", "bleff"])
def test_cards_that_are_mixed_in_come_up_early(lobby, game):
    mixed = GamePlan.of(GameOptions(game, ("Ann", "Bo"), mix=("party.csv",), seed=1), Shelf())
    journal = Saves(pytest.fail).begin(mixed, TableOptions())
    journal.close()
    first, rest = journal.game.pile.stacks  # A stack is used up before the next is begun.
    assert len(first) == 9 and {0, 1, 2} < {*first} and len(rest) == len(mixed.game.deck) - 9


def test_a_topic_that_the_deck_lacks_is_a_mistake_that_names_those_it_has(lobby):
    with pytest.raises(Mistake, match="no topic Food: it has Animals, Home"):
        plan(GameOptions(players=("Ann", "Bo"), deck="party.csv", topic="Food"))


@pytest.mark.parametrize(
    ("replies", "players", "web"),
    [("\n", (), True), ("2\n1\nAnn,Bo\nn\n", ("Ann", "Bo"), True), ("3\n4\nAnn\nn\n", ("Ann",), False)],
)
def test_the_guided_start_offers_the_big_screen_first(monkeypatch, replies, players, web):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(sys, "stdin", type("Keyboard", (io.StringIO,), {"isatty": lambda _: True})(replies))
    game, table = Guide(Questions({})).choices(TableOptions(typed=True))
    assert (game.players, table.web) == (players, web)
