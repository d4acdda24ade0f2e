"""The game commands, as a user or a program runs them."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rigs.command import ANSWERS, PATIENCE, VOICE_BLURT, running, small_deck
from tests.rigs.processes import CTRL_C
from voice_blurt import __version__
from voice_blurt.app.options import GameOptions, TableOptions
from voice_blurt.app.planning import plan
from voice_blurt.cli import COMMANDS, main, parse
from voice_blurt.cli.guide import Guide
from voice_blurt.cli.options import game_of
from voice_blurt.cli.questions import Questions
from voice_blurt.errors import Mistake

TYPED = ("--typed", "--quiet")


def planned(*words):
    return plan(game_of(parse(words)))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play", "name the players"),
        ("play --players Ann", "at least 2"),
        ("play --players Ann,ANN", "same name"),
        ("play --players Ann,,Bo", "empty"),
        (f"play --players Ann,{'o' * 41}", "longer than 40"),
        ("play --players " + ",".join("abcdefghijklm"), "the most is 12"),
        ("play --players Ann,Bo --reader rotate", "three or more"),
        ("play --players Ann,Bo --teams Ann+Cy", "Cy is in --teams but not"),
        ("play --teams Ann+Bo,Bo+Cy", "same name"),
        ("play --teams a,b,c,d,e+f", "5 pawns are too many"),
        ("play --players Ann,Bo --colours red,red", "different colour"),
        ("play --players Ann,Bo --colours purple", "no purple pawn"),
        ("play --players Ann,Bo --head-start Ann=40", "from 0 to 39"),
        ("play --players Ann,Bo --head-start Cy=4", "nobody called Cy"),
        ("play --players Ann,Bo --head-start 4", "as in Ann=5"),
        ("play --players Ann,Bo --board round", "--board"),
        ("play --players Ann,Bo --deck nowhere.csv", "nowhere.csv"),
        ("play --players Ann,Bo --wired Ann", "needs --phones"),
        ("play --players Ann,Bo --port 70000", "--port"),
        ("solo --seconds nan", "--seconds"),
        ("solo --players Ann,Bo", "one player"),
        ("bleff --players a,b,c,d,e,f,g", "7 pawns are too many"),
        ("bleff --players Ann,Bo --deck blurt", "Bleff"),
        ("resume", "no game to resume"),
        ("dance", "dance"),
    ],
)
def test_a_mistake_exits_with_2_and_one_line_that_names_the_cause(capsys, words, cause):
    assert main([*words.split(), *TYPED]) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


def test_a_wrong_model_folder_is_a_mistake(capsys, tmp_path):
    assert main(["solo", "--quiet", "--model", str(tmp_path)]) == 2
    assert str(tmp_path) in capsys.readouterr().err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert "example:\n  voice-blurt" in capsys.readouterr().out


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"voice-blurt {__version__}\n"


@pytest.mark.parametrize(("people", "sizes"), [(4, [1] * 4), (5, [2, 2, 1]), (8, [2] * 4), (12, [3] * 4)])
def test_b17_more_people_than_pawns_play_in_teams(people, sizes):
    party = planned("play", "--players", ",".join("abcdefghijkl"[:people])).party
    assert [len(party.seats(pawn)) for pawn in party.pawns] == sizes


def test_options_choose_the_colours_the_level_and_juniors_deck():
    game = planned("play", "--players", "Ann, Bo ,Cy", "--colours", "Green", "--level", "hard")
    assert [(player.name, player.colour) for player in game.party.players][:2] == [("Ann", "green"), ("Bo", "red")]
    assert {card.level for card in game.deck} == {"hard"}
    assert len(planned("play", "--players", "Ann,Bo", "--junior").deck) == 600


def test_control_characters_in_a_name_are_dropped():
    assert planned("play", "--players", "A\x1b[2Jnn,B\x01o").party.name("yellow") == "Bo"


def test_a_killed_game_resumes_where_it_was_without_its_deck_file(tmp_path):
    deck = small_deck(tmp_path)
    with running("play", "--players=Ann,Bo", "--seed=2", "--deck", deck, *TYPED) as game:
        game.type(f"2 {ANSWERS[game.until('definition')['text']]}")
        squares, reading = game.until("board")["squares"], game.until("definition")
    Path(deck).unlink()
    with running("resume", *TYPED) as game:
        assert game.until("board")["squares"] == squares != [0, 0]
        assert game.until("definition") == reading
        game.type("quit")
        assert game.process.wait(60) == 0 and "voice-blurt resume" in game.errors


def test_a_rematch_starts_from_the_head_starts_and_a_finished_game_cannot_be_resumed(tmp_path):
    with running("play", "--players=Ann,Bo", "--head-start=Bo=39", "--deck", small_deck(tmp_path), *TYPED) as game:
        for reply in ("yes", "no"):
            assert game.until("board")["squares"] == [0, 39]
            game.type(f"2 {ANSWERS[game.until('definition')['text']]}")
            assert game.until("game_over")["winner"] == 2
            game.until("question")
            game.type(reply)
        assert game.process.wait(60) == 0
    assert main(["resume", *TYPED]) == 2


def test_a_game_says_how_many_cards_it_leaves_out(tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("answer,definition\ndog,A dog in a kennel\ncat,It purrs\n")
    with running("solo", "--deck", str(deck), *TYPED) as game:
        assert "Leaving out 1 card:" in game.until("notice")["message"]


def test_a_game_says_what_it_guessed_of_its_deck(tmp_path):
    (deck := tmp_path / "pets.txt").write_text("dog\tIt barks at the postman\ncat\tIt purrs on your lap\n")
    with running("solo", "--deck", str(deck), *TYPED) as game:
        assert "pets.txt: Guessed that the answers are in column 1" in game.until("notice")["message"]


def test_one_notice_tells_of_a_second_deck_the_guesses_and_the_cards_left_out(tmp_path):
    (deck := tmp_path / "pets.txt").write_text("dog\tIt barks at the postman\ncat\tA cat purrs on your lap\n")
    with running("solo", "--deck", "junior", "--deck", str(deck), *TYPED) as game:
        notice = game.until("notice")["message"]
    assert all(part in notice for part in ("twice, so this leaves out junior", "Guessed", "Leaving out 1 card"))


def test_the_last_deck_is_played_and_any_number_can_be_mixed(tmp_path):
    for pet in ("cat", "dog", "hen"):
        (tmp_path / pet).write_text(f"answer,definition\n{pet},A pet\n")
    cat, dog, hen = (str(tmp_path / pet) for pet in ("cat", "dog", "hen"))
    assert [card.answer for card in planned("solo", "--deck", cat, "--deck", dog).deck] == ["dog"]
    mixed = planned("solo", "--deck", cat, "--mix", dog, "--mix", hen)
    assert [card.answer for card in mixed.deck] == ["dog", "hen", "cat"]


def test_a_card_that_gives_way_to_one_mixed_in_is_not_counted_as_left_out(tmp_path):
    deck, own = tmp_path / "deck.csv", tmp_path / "own.csv"
    deck.write_text("answer,definition\ndog,It barks\ncat,It purrs\n")
    own.write_text("answer,definition\ncat,Our old tabby\nhen,A hen in a coop\n")
    with running("solo", "--deck", str(deck), "--mix", str(own), *TYPED) as game:
        assert "Leaving out 1 card:" in game.until("notice")["message"]


@pytest.mark.parametrize("words", [["play", "--players=Ann,Bo"], ["bleff", "--players=Ann,Bo"], ["solo"]])
def test_typed_quiet_play_loads_no_audio_library(words):
    command = [VOICE_BLURT[0], "-X", "importtime", *VOICE_BLURT[1:], *words, *TYPED, "--events"]
    done = subprocess.run(command, input="quit\n", capture_output=True, text=True, timeout=120, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in loaded and not loaded & {"sounddevice", "soundfile", "soxr", "pyttsx3", "vosk", "pocketsphinx"}
    assert json.loads(done.stdout.splitlines()[0])["event"] == "board"


def guided(monkeypatch, replies, remembered=(), typed=True):
    monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{reply}\n" for reply in replies)))
    questions = Questions(dict(remembered))
    return *Guide(questions).choices(TableOptions(typed=typed)), questions.answers


def test_the_guided_start_offers_the_rules_asks_again_after_a_mistake_and_remembers(monkeypatch, capsys):
    replies = ["9", "1", "Ann", "Ann, Bo, Cy", "y", "n", "n", "y", "y", "n", "y", "4", "Cy=3", ""]
    game, _, answers = guided(monkeypatch, replies)
    rules = {
        "players": ("Ann", "Bo", "Cy"),
        "board": "short",
        "reader": "rotate",
        "blurt_that_word": True,
        "level": "hard",
    }
    assert game == GameOptions(**rules, head_start={"Cy": 3})
    assert capsys.readouterr().err.count("Sorry") == 2
    assert guided(monkeypatch, [""] * 12, answers)[0] == GameOptions(**rules)


@pytest.mark.parametrize(
    ("reply", "names"),
    [
        ("Ann, Bo and Cy.", "Ann, Bo, Cy"),
        ("Ann, Bo, and Cy", "Ann, Bo, Cy"),
        ("Andy & Sandy,", "Andy, Sandy"),
        ("Mum and Dad, Mary Ann", "Mum and Dad, Mary Ann"),
    ],
)
def test_the_guided_start_takes_names_as_people_list_them(monkeypatch, reply, names):
    assert guided(monkeypatch, ["1", reply, "n"])[0].players == tuple(names.split(", "))


def test_the_guided_start_offers_hints_taking_turns_and_a_level_for_each(monkeypatch):
    game, _, answers = guided(monkeypatch, ["1", "Ann,Bo", "y", "y", "y", "n", "n", "y", "junior", "1", "", ""])
    assert game == GameOptions(players=("Ann", "Bo"), hints=True, take_turns=True, levels={"Ann": "junior"})
    assert guided(monkeypatch, [""] * 12, answers)[0] == game


def test_levels_and_head_starts_may_be_given_a_player_at_a_time():
    flags = ("--levels=Ann=junior", "--levels=Bo=hard", "--head-start=Ann=3", "--head-start=Bo=1")
    game = planned("play", "--players=Ann,Bo", "--take-turns", *flags)
    assert (game.level(1), game.level(2), *game.party.squares.values()) == ("junior", "hard", 3, 1)


def test_the_guided_start_offers_junior_in_solo(monkeypatch):
    assert guided(monkeypatch, ["solo", "Ann", "y", "n", "n", "5"])[0] == GameOptions("solo", ("Ann",), junior=True)


@pytest.mark.parametrize("game", ["play", "solo", "bleff"])
def test_f15_every_game_can_be_a_family_game(game):
    players = "--players=Ann" if game == "solo" else "--players=Ann,Bo"
    assert planned(game, players, "--family").settings.family and not planned(game, players).settings.family


def test_f15_the_guided_start_offers_a_family_game_of_bleff(monkeypatch):
    game = guided(monkeypatch, ["3", "Ann, Bo", "y", "n", "y", "", "", ""])[0]
    assert game == GameOptions("bleff", ("Ann", "Bo"), family=True)


def test_b17_the_guided_start_offers_teams_to_five(monkeypatch):
    assert guided(monkeypatch, ["1", "a,b,c,d,e", "", "n"])[0].teams == (("a", "b"), ("c", "d"), ("e",))


def test_the_guided_start_offers_phones_for_one_microphone_and_the_demo_for_none(monkeypatch, capsys):
    from voice_blurt.audio.sound_card import Microphone

    monkeypatch.setattr("voice_blurt.audio.sound_card.microphones", lambda: [Microphone("Built-in", 1, True)])
    assert guided(monkeypatch, ["1", "Ann,Bo", "2", "n"], typed=False)[1] == TableOptions(phones=True)
    assert "Phones are surer" in capsys.readouterr().err
    monkeypatch.setattr("voice_blurt.audio.sound_card.microphones", list)
    assert guided(monkeypatch, ["1", "Ann,Bo", "3"], typed=False)[0] == "demo"
    with pytest.raises(Mistake, match="input ended"):
        guided(monkeypatch, ["1"])


def test_the_guided_start_starts_the_game():
    with running("start", *TYPED) as game:
        game.type("2", "Ann, Bo", "n")
        assert game.until("definition")["players"] == [1, 2]


def test_quitting_says_so_when_the_game_could_not_be_saved(tmp_path):
    (tmp_path / "file").touch()
    env = {**os.environ, "VOICE_BLURT_HOME": str(tmp_path / "file" / "home")}
    with running("play", "--players", "Ann,Bo", *TYPED, env=env) as game:
        game.until("definition")
        game.type("quit")
        assert game.process.wait(PATIENCE) == 0
        assert "could not be saved" in game.errors and "resume" not in game.errors


@CTRL_C
def test_ctrl_c_says_how_to_carry_on():
    with running("play", "--players", "Ann,Bo", *TYPED) as game:
        game.until("definition")
        game.process.send_signal(signal.SIGINT)
        assert game.process.wait(PATIENCE) == 130
        assert "voice-blurt resume" in game.errors
