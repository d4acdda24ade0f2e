"""The host's side of Blurt's rules, with typed players."""

import pytest

from tests.rigs.games import DECK, new_blurt, rolled
from tests.rigs.table import TO_THE_END, Scripted
from voice_blurt.host.ports import EndOfInput
from voice_blurt.rules.blurt import Bid, RolledForReader, Ruled
from voice_blurt.rules.cards import Definition
from voice_blurt.speech.captions import caption


@pytest.fixture
def t(home):
    return Scripted(home)


def test_b5_blurts_count_over_the_reading_and_wrong_words_cost_nothing(t):
    @t.plays(rolled(new_blurt(), 2))
    def _():
        definition = yield "definition"
        assert (definition["text"], definition["players"]) == (DECK[0].text, (1, 2, 3))
        t.type("2 mouse", "2 is it an elephant?")
        ruling = yield "ruling"
        assert ruling["winners"] == [2] and ruling["at"] - definition["at"] < 0.2
        assert (yield "board")["squares"] == [0, 2, 0]


def test_b5_the_answer_from_one_who_may_not_blurt_spoils_the_definition(t):
    @t.plays(rolled(new_blurt(), 2).after(Ruled(("red", "yellow"))))
    def _():
        assert (yield "definition")["players"] == (1, 2)
        t.type(f"3 {t.answer}")
        yield 0.1
        t.type(f"1 {DECK[0].answer}")
        assert (yield "ruling")["winners"] == []
        assert (yield "definition")["players"] == (1, 2)
        assert "Spoilt" in t.said


@pytest.mark.parametrize(("gap", "window", "winners"), [(0.02, 0.06, [1, 3]), (0.1, 0.06, [3]), (0.1, 0.2, [1, 3])])
def test_b7_right_words_within_the_window_tie(t, gap, window, winners):
    @t.plays(new_blurt(tie_window=window))
    def _():
        yield "definition"
        answer = t.answer
        t.type(f"3 {answer}")
        yield gap
        t.type(f"1 {answer}")
        assert (yield "ruling")["winners"] == winners


@pytest.mark.parametrize("seconds", [None, 3])
def test_b8_the_host_gives_the_word_when_time_is_up(t, seconds):
    @t.plays(rolled(new_blurt(seconds=seconds), 1))
    def _():
        definition = yield "definition"
        ruling = yield "ruling"
        assert ruling["winners"] == []
        expected = caption(definition["text"]).seconds + (seconds or 10)
        assert ruling["at"] - definition["at"] == pytest.approx(expected, abs=0.1)
        yield lambda view: "elephant" in view.caption


def test_b8_three_turns_without_a_sound_pause_the_game(t):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        t.type("1 hmm")
        yield "paused"
        yield 60
        assert len(t.told("definition")) == 4
        t.type("2 carry on")
        yield "definition"


def test_a_paused_game_that_nobody_can_reach_is_left_saved(t):
    t.loop.typed_only = True
    t.inbox.post(EndOfInput())

    @t.plays(new_blurt())
    def _():
        yield TO_THE_END

    assert len(t.told("ruling")) == 3


@pytest.mark.parametrize(("reply", "players"), [("1 yellow", (1, 2)), ("1 pass", (1, 2, 3)), ("2 yellow", (1, 2, 3))])
def test_b15_the_host_asks_the_challenger_and_silence_is_a_pass(t, reply, players):
    @t.plays(rolled(new_blurt(0, 20, 0), 1))
    def _():
        yield "definition"
        t.type(f"1 {t.answer}")
        assert (yield "challenge")["colours"] == ("yellow",)
        t.type(reply)
        assert (yield "definition")["players"] == players


def test_b17_team_mates_never_tie(t):
    @t.plays(rolled(new_blurt(0, 0, colours=("red", "yellow", "red")), 2))
    def _():
        yield "definition"
        t.type(f"3 {t.answer}", f"1 {t.answer}")
        assert (yield "ruling")["winners"] == [3]
        assert (yield "board")["squares"] == [2, 0]


def test_b18_a_wrong_word_silences_but_a_hesitation_or_a_command_does_not(t):
    @t.plays(rolled(new_blurt(no_second_chances=True), 2))
    def _():
        yield "definition"
        t.type("1 mouse", "2 um", "2 carry on", "2 repeat")
        yield 0.5
        assert [seat.status for seat in t.view.seats] == ["silenced", "", ""]
        t.type(f"2 {t.answer}")
        assert (yield "ruling")["winners"] == [2]
        yield "definition"
        t.type("1 mouse", f"1 {t.answer}")
        assert (yield "ruling")["winners"] == []


@pytest.mark.parametrize(
    ("line", "advice"),
    [("3 quit", "quit"), ("3 Quit!", "quit"), ("3 leave", "leave"), ("3 join Di", "join"), ("3 skip", None)],
)
def test_b18_a_command_that_takes_no_seat_is_no_guess_with_one(t, line, advice):
    @t.plays(rolled(new_blurt(no_second_chances=True), 2))
    def _():
        yield "definition"
        t.type(line)
        yield 0.5
        t.type(f"3 {t.answer}")
        assert (yield "ruling")["winners"] == [3] and not t.journal.waiting
        expected = [f"To {advice}, type it with no seat number."] if advice else []
        assert [notice["message"] for notice in t.told("notice")] == expected


def test_b18_when_all_are_silenced_the_word_is_given_at_once(t):
    @t.plays(new_blurt(0, 0, no_second_chances=True))
    def _():
        definition = yield "definition"
        t.type("1 mouse", "2 cheese")
        assert (yield "ruling")["at"] - definition["at"] < 0.2


@pytest.mark.parametrize(("guess", "standing"), [("umbrella", [10, 16, 10]), ("hat", [10, 4, 10]), ("", [10, 4, 10])])
def test_b19_bids_go_down_can_be_corrected_and_buy_so_many_words(t, guess, standing):
    @t.plays(rolled(new_blurt(10, 10, 10, blurt_that_word=True), 6))
    def _():
        assert (yield "bidding")["words"] == 9
        for line in ("1 12", "1 five", "3 five", "3 go for it", "2 two", "2 3", "3 1", "3 no"):
            t.type(line)
            yield 1
        assert [(bid["player"], bid["words"]) for bid in t.told("bid")] == [(1, 5), (2, 2), (2, 3), (3, 1)]
        assert (yield "definition")["players"] == (2,)
        yield 5
        assert max((view.definition for view in t.views), key=len) == "You open it"
        t.type(f"2 {guess}" if guess else "2 um")
        assert (yield "board")["squares"] == standing


def test_b19_with_no_bid_everybody_blurts(t):
    @t.plays(rolled(new_blurt(blurt_that_word=True), 6))
    def _():
        assert (yield "definition")["players"] == (1, 2, 3)


def test_g1_a_question_is_asked_twice_and_then_lapses(t):
    def script():
        yield "definition"
        t.type(f"1 {t.answer}")
        yield TO_THE_END

    assert t.play_game(rolled(new_blurt(39, 0), 1), script()) is False
    assert 2 * 4 < t.loop.now - t.told("game_over")[0]["at"] < 20


def test_g2_joining_and_leaving_wait_for_the_end_of_the_turn(t):
    @t.plays(new_blurt(2, 4))
    def _():
        yield "definition"
        t.type("join Di", "leave ann", "leave Zed")
        yield "ruling"
        assert (yield "definition")["players"] == (2, 3)
        assert [board["squares"] for board in t.told("board")] == [[2, 4], [2, 4, 0], [4, 0]]
        assert "Zed" in t.told("problem")[0]["message"]


def test_a_pause_stops_the_clock_and_no_answer_counts_in_it(t):
    @t.plays(new_blurt())
    def _():
        first = yield "definition"
        t.type("1 pause", f"2 {t.answer}")
        yield 60
        assert t.view.paused and not t.view.definition and not t.told("ruling")
        t.type("carry on")
        assert (yield "definition")["text"] == first["text"]
        t.type(f"3 {t.answer}")
        assert (yield "ruling")["winners"] == [3]
        assert t.game.wins[0].ruled.seconds < 1


def test_repeat_reads_it_again_and_scores_are_read_out(t):
    @t.plays(new_blurt(3, 8))
    def _():
        first = yield "definition"
        t.type("1 repeat")
        assert (yield "definition")["text"] == first["text"]
        t.type("2 scores")
        assert (yield "definition")["text"] == first["text"]
        assert "Bo, 8. Ann, 3." in t.said


def test_an_answer_counts_while_the_scores_are_read(t):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        t.type("1 scores", f"2 {t.answer}")
        assert (yield "ruling")["winners"] == [2]


def test_a_command_never_swallows_an_answer(t):
    @t.plays(new_blurt(deck=(Definition("pause", "A short break"),)))
    def _():
        yield "definition"
        t.type("2 pause")
        assert (yield "ruling")["winners"] == [2]


def test_the_screens_get_neither_the_answer_nor_a_guess_before_the_ruling(t):
    @t.plays(rolled(new_blurt(), 1))
    def _():
        yield "definition"
        t.type("1 elegant")
        yield 5
        assert "ele" not in repr(t.views) and t.view.definition == DECK[0].text
        yield "ruling"
        yield 0.1
        assert (t.view.answer, t.view.seats[0].heard) == ("elephant", "elegant")


def test_the_next_definition_comes_two_to_four_seconds_after_a_ruling(t):
    @t.plays(new_blurt(0, 1, junior=True))
    def _():
        for _ in range(4):
            yield "definition"
            t.type(f"1 {t.answer}")
        yield "ruling"
        gaps = [
            next_["at"] - ruling["at"]
            for ruling, next_ in zip(t.told("ruling"), t.told("definition")[1:], strict=False)
        ]
        assert len(gaps) == 3 and all(2 < gap < 4.5 for gap in gaps)


def test_a_rule_is_explained_the_first_time_only(t):
    @t.plays(new_blurt())
    def _():
        for _ in range(2):
            yield "definition"
            t.type(f"1 {t.answer}", f"2 {t.answer}")
        yield "definition"
        captions = [view.caption for view in t.views]
        assert "Tie-break. Only they may blurt the next one." in captions and "Tie-break." in captions


def test_undo_takes_back_the_last_ruling_and_reads_a_new_definition(t):
    @t.plays(rolled(new_blurt(), 2))
    def _():
        yield "definition"
        t.type(f"1 {t.answer}")
        yield "definition"
        t.type("undo")
        assert (yield "board")["squares"] == [0, 0, 0]
        yield "definition"
        assert len({definition["text"] for definition in t.told("definition")}) == 3
        assert t.view.die == 2


def test_undo_twice_takes_back_two_rulings(t):
    @t.plays(new_blurt(junior=True))
    def _():
        for seat in (1, 2):
            yield "definition"
            t.type(f"{seat} {t.answer}")
        yield "ruling"
        t.type("undo", "undo", "undo")
        yield "definition"
        assert t.squares == [0, 0, 0] and len(t.told("undo")) == 2


@pytest.mark.parametrize(
    ("votes", "standing"),
    [
        (["3 yes", "4 yes"], [0, 2, 0, 0]),
        (["3 yes", "4 no"], [2, 0, 0, 0]),
        (["2 yes", "1 yes"], [2, 0, 0, 0]),
        (["yes"], [0, 2, 0, 0]),
    ],
)
def test_the_uninvolved_decide_an_appeal_and_a_split_keeps_the_ruling(t, votes, standing):
    @t.plays(rolled(new_blurt(0, 0, 0, 0), 2))
    def _():
        yield "definition"
        t.type(f"1 {t.answer}")
        yield "definition"
        t.type("2 I said it!")
        assert (yield "appeal")["judges"] == (3, 4)
        t.type(*votes)
        yield "definition"
        assert t.squares == standing == t.told("board")[-1]["squares"]


def test_b11_the_reader_settles_an_appeal(t):
    @t.plays(rolled(new_blurt(0, 0, 0, 0, rotate=True).after(RolledForReader((1, 1, 1, 6))), 2))
    def _():
        yield "ruling"
        t.tap(2, "i said it")
        assert (yield "appeal")["judges"] == (4,)
        t.type("4 yes")
        assert (yield "board")["squares"] == [0, 2, 0, 0]


def test_the_winning_ruling_can_be_taken_back(t):
    @t.plays(rolled(new_blurt(39, 0), 1))
    def _():
        yield "definition"
        t.type(f"1 {t.answer}")
        yield "game_over"
        t.type("undo")
        yield "definition"
        assert t.squares == [39, 0]


def test_the_end_shows_the_fastest_the_closest_and_the_shares_and_offers_a_rematch(t):
    def script():
        for lines in (["1", "2"], ["2"]):
            yield "definition"
            yield len(lines)
            t.type(*(f"{seat} {t.answer}" for seat in lines))
        assert (yield "game_over")["winner"] == 2
        yield lambda view: view.options
        t.type("1 yes")
        yield TO_THE_END

    assert t.play_game(rolled(new_blurt(0, 39), 1), script()) is True
    summary = dict(t.view.summary)
    assert summary["Fastest blurt"].startswith("Bo, with ") and summary["Fastest blurt"].endswith("in 1.0 s")
    assert summary["Closest race"] == "Ann and Bo, with elephant, a tie"
    assert (summary["Ann"], summary["Bo"]) == ("0 words, 0%", "1 word, 100%")


def test_a_phone_has_none_of_the_hosts_controls(t):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        for command in ("pause", "quit", "leave Bo"):
            t.tap(1, command)
        yield "ruling"
        yield "definition"
        assert len(t.squares) == 3 and not t.told("paused")


def test_a_seat_that_does_not_exist_is_told_so(t):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        t.type(f"7 {t.answer}")
        assert (yield "problem")["message"] == "There is no seat 7."


def test_a_definition_with_lost_sound_is_replaced_and_not_ruled_on(t):
    @t.plays(new_blurt())
    def _():
        first = yield "definition"
        t.losing = True
        t.type(f"1 {t.answer}")
        yield "problem"
        t.losing = False
        assert (yield "definition")["text"] != first["text"]
        assert not t.told("ruling")


def test_the_game_waits_for_a_microphone_that_has_gone(t):
    @t.plays(new_blurt())
    def _():
        first = yield "definition"
        t.trouble = "The microphone is unplugged"
        assert (yield "problem")["message"] == t.trouble
        yield 60
        assert t.view.paused and t.view.notice == t.trouble
        t.trouble = None
        yield "replaced"
        assert (yield "definition")["text"] != first["text"]
        assert not t.told("ruling") and len(t.told("problem")) == 1 and len(t.told("definition")) == 2


def test_an_appeal_is_no_way_out_of_a_definition(t):
    @t.plays(rolled(new_blurt(), 2))
    def _():
        yield "definition"
        t.type(f"1 {t.answer}")
        yield "definition"
        t.type("1 I said it")  # and won it
        yield 1
        t.type(f"2 {t.answer}", "3 I said it")
        assert (yield "ruling")["winners"] == [2]
        assert not t.told("replaced") and not t.told("appeal")


@pytest.mark.parametrize(
    "lines", [("1 mouse", "1 umbrella"), ("1 mouse rhino whale umbrella",), ("1 mouse", "2 umbrella")]
)
def test_b19_a_bidder_has_one_guess_whatever_follows_it(t, lines):
    @t.plays(rolled(new_blurt(10, 0, blurt_that_word=True), 6).after(Bid("red", 3)))
    def _():
        yield "definition"
        t.type(*lines)
        assert (yield "board")["squares"] == [4, 0]


def test_b8_rolling_for_reader_is_not_a_silent_turn(t):
    @t.plays(new_blurt(rotate=True))
    def _():
        yield "paused"
        assert len(t.told("ruling")) == 3


@pytest.mark.parametrize("line", ["QUIT", "Quit", "quit."])
def test_quit_may_be_typed_as_loosely_as_any_command(t, line):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        t.type(line)
        yield TO_THE_END

    assert not t.told("ruling")
