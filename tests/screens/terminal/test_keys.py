import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.rigs.views import COLOURS, COMMANDS, DEFINE, READING
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.bleff.in_turns import AFTER, BEFORE
from voice_blurt.host.ports import Typed
from voice_blurt.host.views import PLAYERS_KEYS
from voice_blurt.screens.terminal import raw
from voice_blurt.screens.terminal.keys import BACKSPACE, CLEAR, ESCAPE, Keys, bind


def press(keys, pressed, view=READING):
    return [said for key in pressed if (said := keys.press(key, view))]


def phrases(pressed, **changes):
    said = press(Keys(typed=False), pressed, replace(READING, **changes))
    assert all(typed.seat == ANYBODY for typed in said)
    return [typed.text for typed in said]


def test_each_command_has_its_key():
    expected = ["pause", "repeat", "scores", "undo", "i said it", "save that", "sound check", "quit"]
    assert phrases(" rsuivcQ") == expected


def test_a_double_press_or_a_held_key_takes_back_one_thing():
    strokes = {0: "u", 0.2: "u", 0.6: "u", 1.0: "u", 2.0: "u", 2.1: "h", 2.3: "h"}
    now, view = SimpleNamespace(at=0), replace(READING, commands=("undo", "put it back", "redo"))
    keys, said = Keys(typed=False, clock=lambda: now.at), []
    for now.at, key in strokes.items():
        said += press(keys, key, view)
    assert [typed.text for typed in said] == ["undo", "undo", "put it back"]


def test_a_command_that_does_not_work_now_has_no_key():
    assert phrases("u kn", commands=("carry on", "skip", "new player")) == ["carry on", "skip"]


def test_a_colour_keeps_its_initial_and_nothing_clashes():
    options, commands = ("pass", "tie", "no", *COLOURS), (*COMMANDS, "skip", "appeal")
    bindings = bind(options, commands)
    assert [bindings.options[colour[0]] for colour in COLOURS] == list(COLOURS)
    assert sorted((bindings.options | bindings.commands).values()) == sorted(options + commands)


def test_digits_choose_number_words():
    assert phrases("391", options=("one", "two", "three"), commands=("repeat three",)) == ["three", "one"]


def test_a_digit_that_may_begin_a_longer_number_waits_for_enter():
    assert phrases("212\n1\n", options=("one", "two", "twelve")) == ["two", "12", "1"]


def test_other_options_are_numbered():
    assert phrases("2p", options=("aglet", "Zoë", "pass")) == ["Zoë", "pass"]


def test_a_late_vote_is_not_an_appeal():
    assert [phrases(key, options=("appeal",)) for key in "1a"] == [[], ["appeal"]]


def test_a_line_opens_with_enter_a_seat_or_a_key_that_needs_a_name():
    said = press(Keys(typed=False), "\nleave Bo\n2 some words\njDi\n ")
    assert said == [
        Typed(ANYBODY, "leave Bo"),
        Typed(2, "some words"),
        Typed(ANYBODY, "join Di"),
        Typed(ANYBODY, "pause"),
    ]


def test_typed_play_keeps_a_line_open_that_can_be_edited():
    said = press(Keys(typed=True), f"\nquit{ESCAPE}oops{CLEAR}1 mo{BACKSPACE * 2}ho\x07use\nq\n")
    assert said == [Typed(1, "house"), Typed(ANYBODY, "q")]


def test_a_line_is_cut_at_its_limit():
    assert press(Keys(typed=True), "x" * 5000 + "\n") == [Typed(ANYBODY, "x" * 1000)]


@pytest.mark.parametrize("typed", [False, True])
def test_a_definition_shows_neither_its_words_nor_its_length(typed):
    keys = Keys(typed)
    press(keys, "2 a hat", DEFINE)
    short = keys.shown
    press(keys, " for a queue", DEFINE)
    assert keys.shown == short == "2 ••  (hidden)"


def test_a_definition_stays_hidden_when_its_time_runs_out():
    keys = Keys(typed=True)
    press(keys, "2 a kind", DEFINE)
    press(keys, " of hat")
    assert "hat" not in keys.shown
    press(keys, "\n2 3")
    assert keys.shown == "2 3"


def test_windows_keys_read_like_any_others(monkeypatch):
    waiting = list("a\xe0H\0;\b\rvoil\xe0")  # with an arrow and F1
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(kbhit=lambda: waiting, getwch=lambda: waiting.pop(0)))
    monkeypatch.setattr(raw, "sys", SimpleNamespace(platform="win32"))
    with raw.raw_keys() as read:
        assert [read(0), read(0)] == [f"a{BACKSPACE}\nvoilà", ""]


def test_nothing_else_is_given_a_players_key():
    bindings = bind((*COLOURS, "tie"), (*COMMANDS, "mix", "fizz"))
    assert "mix" in bindings.commands.values() and not {*PLAYERS_KEYS} & {*bindings.options, *bindings.commands}


@pytest.mark.parametrize("options", [BEFORE, AFTER])
def test_a_seats_number_begins_a_definition_while_somebody_is_at_the_microphone(options):
    assert press(Keys(typed=False), "1 a quiet hat\n", replace(DEFINE, options=options)) == [Typed(1, "a quiet hat")]
