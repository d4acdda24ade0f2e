"""One set of options, whether it comes from the command line, the lobby or a saved game."""

import shlex
import sys
from dataclasses import fields

import pytest

from voice_blurt.app.command_line import flags, to_play, to_resume
from voice_blurt.app.options import GameOptions, TableOptions, from_lobby, resumed
from voice_blurt.app.planning import plan, rematch
from voice_blurt.cli import parse
from voice_blurt.cli.options import game_of, table_of
from voice_blurt.errors import Mistake
from voice_blurt.host.ports import Start
from voice_blurt.rules.party import Joined, Left

TABLE = (
    "--microphone 'USB Audio' --microphone=-2 --channels 2 --no-sound-check --typed --strictness kind --model m --quiet"
    " --voice Fred --rate 150 --events --why --web --phones --wired Ann,Bo --bind 127.0.0.1 --port 0"
)
GAMES = (
    "play --players 'Mary Ann,Bo,Cy' --teams 'Mary Ann+Bo' --deck d.csv --seed=-4 --junior --board short"
    " --reader rotate --no-second-chances --blurt-that-word --seconds 2.5 --tie-window 0 --level hard"
    " --head-start Bo=3 --colours blue --topic Farm --mix ours.csv",
    "play --players Ann,Bo --hints --take-turns --levels 'Ann=Junior, Bo = hard'",
    "bleff --players Ann,Bo,Cy --coordinator rotate --exactness loose --family",
    "solo --untimed",
)
NAMES = ("Ann", "Bo", "Cy")


def options(words):
    args = parse(words)
    return game_of(args), table_of(args)


def test_every_flag_is_an_option_and_every_option_a_flag():
    flagged = {name for game in GAMES for name in vars(parse(shlex.split(game)))} - {"command", "run"}
    assert flagged == {field.name for kind in (GameOptions, TableOptions) for field in fields(kind)}


@pytest.mark.parametrize("command", GAMES)
def test_options_that_are_written_out_read_back_the_same(command):
    game, table = options(shlex.split(f"{command} {TABLE}"))
    assert options([command.split()[0], *flags(game), *flags(table)]) == (game, table)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has quotes of its own")
def test_a_command_is_written_as_a_person_would_type_it():
    assert to_play(GameOptions(players=("Mary Ann", "Bo")), TableOptions()).endswith(" play --players 'Mary Ann,Bo'")
    assert to_resume(TableOptions()).endswith(" resume")
    assert to_resume(TableOptions(phones=True)).endswith(" resume --phones --port 8765")


def test_the_lobby_makes_the_options_that_the_command_line_would():
    page = {"board": "short", "no-second-chances": True, "teams": "Ann+Bo,Cy", "level": "", "strictness": "kind"}
    typed = "play --players Ann,Bo,Cy --board short --no-second-chances --teams Ann+Bo,Cy --strictness kind --deck d"
    assert from_lobby(Start("blurt", NAMES, page), GameOptions(deck="d"), TableOptions()) == options(typed.split())
    assert from_lobby(Start("bleff", NAMES), GameOptions(deck="d"), TableOptions())[0].deck is None


@pytest.mark.parametrize(
    ("given", "page", "used"), [("kind", "normal", "normal"), ("kind", "", "kind"), (None, "", None)]
)
def test_the_lobby_sets_the_strictness_for_one_game_only(given, page, used):
    start = Start("blurt", NAMES, {"strictness": page})
    assert from_lobby(start, GameOptions(), TableOptions(strictness=given))[1].strictness == used


@pytest.mark.parametrize("page", [{"board": "round"}, {"strictness": "savage"}, {"reader": True}])
def test_a_choice_that_no_game_has_is_a_mistake(page):
    with pytest.raises(Mistake, match=next(iter(page))):
        from_lobby(Start("blurt", NAMES, page), GameOptions(), TableOptions())


@pytest.mark.parametrize("name", ["Di,Ed", "\u3164"])
def test_a_new_game_refuses_a_name_that_joining_would(name):
    with pytest.raises(Mistake, match="a name cannot"):
        plan(GameOptions(players=("Ann", name)))


def test_resume_keeps_the_microphones_and_voice_and_opens_nothing_unasked():
    saved = table_of(parse(["resume", *shlex.split(TABLE)]))
    assert resumed(TableOptions(rate=200), saved.microphones_and_voice(phones=False)) == TableOptions(
        microphone=("USB Audio", "-2"), channels=2, no_sound_check=True, strictness="kind", voice="Fred", rate=200
    )
    assert saved.microphones_and_voice(phones=True).wired == ("Ann", "Bo")


@pytest.mark.parametrize(
    ("was", "given", "channels"),
    [
        ("--microphone Desk", "--microphone Other", None),
        ("", "--microphone Other", None),
        ("--microphone Desk", "--microphone Desk --microphone Other", None),
        ("--microphone Desk", "--microphone Other --channels 2", 2),
        ("--microphone Desk", "--microphone desk", 4),
        ("--microphone Desk", "", 4),
    ],
)
def test_resume_keeps_the_channels_only_with_their_microphones(was, given, channels):
    saved, given = (table_of(parse(["resume", *line.split()])) for line in (f"{was} --channels 4", given))
    assert resumed(given, saved).channels == channels


def test_the_help_names_the_default_voice(capsys):
    with pytest.raises(SystemExit):
        parse(["play", "--help"])
    assert "--voice NAME piper" in " ".join(capsys.readouterr().out.split())


def test_a_set_up_from_format_1_or_a_damaged_one_is_read():
    assert TableOptions.saved({"wired": ["Ann"], "channels": None}) == TableOptions(wired=("Ann",), phones=True)
    assert TableOptions.saved({"channels": "many"}) == TableOptions()


def test_a_rematch_gives_a_head_start_to_nobody_but_its_owner():
    game = plan(GameOptions(players=("Ann", "Bo", "Cy"), head_start={"Ann": 5, "Bo": 20}))
    party = game.party.after(Left(2)).after(Joined("Di", "yellow"))
    assert rematch(game, party).party.squares == {"red": 5, "blue": 0, "yellow": 0}
