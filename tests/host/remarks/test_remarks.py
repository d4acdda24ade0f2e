"""The remarks' lines, how one is chosen, and how the host makes it."""

import re
import time
from dataclasses import replace

import pytest

from tests.rigs.command import small_deck
from tests.rigs.games import DECK, new_bleff, new_blurt, rolled
from tests.rigs.simulation import simulated, simulated_card
from tests.rigs.table import Scripted
from voice_blurt.app.options import TableOptions, resumed
from voice_blurt.host.lines import remarks
from voice_blurt.host.lines.commands import COMMANDS, ME, PASS, TIE, YES_NO
from voice_blurt.host.remarks.choosing import Occasion, Said, choose_remark
from voice_blurt.rules.board import COLOURS
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.swearing import is_rude
from voice_blurt.storage.journal import last_unfinished
from voice_blurt.storage.remarks import AN_EVENING, RemarkLog

LINES = [line for name, lines in vars(remarks).items() if name.isupper() for line in lines]
STREAK = Occasion(remarks.THREE_IN_A_ROW, {"name": "Ann"}, rare=True)


def test_there_are_200_lines_all_different_short_and_clean():
    assert len({*LINES}) == len(LINES) >= 200
    assert [line for line in LINES if len(line.split()) > 12 or is_rude(line)] == []


def test_no_line_holds_a_command_or_a_colour_or_answers_a_question():
    anywhere, alone = "|".join((*COMMANDS, *COLOURS, PASS, "appeal")), {*YES_NO, TIE, ME}
    assert [line for line in LINES if re.search(rf"\b({anywhere})\b", line.lower())] == []
    assert [line for line in LINES if alone & {*re.split(r"[.,:!?] ?", line.lower())}] == []


def evening(occasions, turns):
    said = Said()
    for _ in range(turns):
        remark = choose_remark(occasions, said)
        assert remark == choose_remark(occasions, said)
        line = remark.line if remark else ""
        said = Said((*said.turns, line), said.this_evening | {line})
    return said.turns


def test_most_turns_have_no_remark_however_much_happens_and_none_comes_twice():
    turns = evening([STREAK, Occasion(remarks.DEAD_HEAT)], 200)
    assert sorted(filter(None, turns)) == sorted(remarks.THREE_IN_A_ROW + remarks.DEAD_HEAT)
    assert all(sum(map(bool, turns[at : at + 10])) <= 3 and not all(turns[at : at + 2]) for at in range(199))


def test_a_first_point_is_never_passed_over_and_one_occasion_is_not_harped_on():
    busy = Said(("a", "", "b", "", "c"))
    assert choose_remark([Occasion(remarks.FIRST_POINT, {"name": "Bo"}, once=True)], busy)
    assert [at for at, line in enumerate(evening([STREAK], 12)) if line] == [0, 5, 10]


def test_a_line_is_left_out_if_the_occasion_lacks_one_of_its_fields():
    assert {*evening([Occasion(("{name}!", "Somebody!"))], 40)} == {"", "Somebody!"}


@pytest.mark.parametrize("answer", ["knight", "night", "Knights", "rode", "last night"])
def test_no_remark_holds_a_coming_answer_in_any_form_or_sound(answer):
    occasion = Occasion(("A knight on the road, last night.",))
    assert choose_remark([occasion], Said(), ["house"]) and not choose_remark([occasion], Said(), ["house", answer])


def test_another_evening_begins_with_the_lines_that_were_heard_longest_ago(home, monkeypatch):
    log = RemarkLog(home)
    for line in remarks.THREE_IN_A_ROW:
        log.add(line)
    with (home / "remarks.jsonl").open("a") as file:
        file.write('{"format": 1, "line": 3}\n{"form')
    assert choose_remark([STREAK], Said((), RemarkLog(home).this_evening)) is None
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + AN_EVENING + 1)
    log = RemarkLog(home)
    assert choose_remark([STREAK], Said((), log.this_evening, log.earlier)).line == remarks.THREE_IN_A_ROW[0]


def made(t):
    return [event["text"] for event in t.told("remark")]


def win_at_once(t):
    yield "definition"
    t.type(f"1 {t.answer}")
    yield "ruling"
    yield lambda view: not view.answer


def test_no_remark_comes_again_in_a_new_game_or_a_resumed_one(home):
    heard = []
    for resume in (False, True, False, False):
        t = Scripted(home).with_remarks()
        game = last_unfinished(home, pytest.fail) if resume else new_blurt(junior=True)
        t.play_game(game, win_at_once(t))
        heard += made(t)
    assert len({*heard}) == len(heard) == 4


def test_a_good_guess_is_remarked_on_after_the_ruling_and_before_the_next_definition(home):
    t = Scripted(home).with_remarks()

    @t.plays(rolled(new_blurt(deck=(Definition("house", "Where you live"), *DECK)), 1))
    def _():
        yield "definition"
        t.type("2 mouse")
        yield "ruling"
        assert not made(t)
        remark = yield "remark"
        assert "letter" in remark["text"] and (yield "said")["text"] == remark["text"] == t.view.caption
        yield "definition"


def test_the_host_never_says_the_next_answer_in_a_remark(home):
    words = sorted({word for line in remarks.EARLY for word in re.findall("[a-z]+", line.lower())} - {"a", "words"})
    t = Scripted(home).with_remarks()
    deck = tuple(replace(DECK[0], answer=word) for word in (*words, "word"))
    t.play_game(new_blurt(deck=deck, junior=True), win_at_once(t))
    assert not made(t)


def test_a_round_of_bleff_is_remarked_on_after_its_moves(home):
    t = Scripted(home).with_remarks()

    @t.plays(new_bleff())
    def _():
        yield "word"
        t.type("1 a young eagle", "2 a small ache", "3 a kind of hat")
        number = (yield "choices")["definitions"].index("a young eagle") + 1
        for _ in range(3):
            t.type(f"{(yield 'vote')['player']} {number}")
        yield "board"
        assert (yield "remark")["text"] in [line.format(name="Ann") for line in remarks.FOOLED_EVERYBODY]


@pytest.mark.parametrize(("flags", "next_event"), [((), "remark"), (("--no-remarks",), "definition")])
def test_the_command_makes_remarks_unless_it_is_told_not_to(home, tmp_path, flags, next_event):
    words = ("play", "--players=Ann,Bo", "--deck", small_deck(tmp_path), "--typed", "--quiet", "--events", *flags)
    with simulated_card() as card, simulated(card, *words) as game:
        game.until("ruling")
        assert game.until("remark", "definition")["event"] == next_event
    assert (home / "remarks.jsonl").exists() == (not flags)


def test_a_resumed_game_keeps_its_remarks_off():
    assert resumed(TableOptions(), TableOptions(no_remarks=True).microphones_and_voice(phones=False)).no_remarks
