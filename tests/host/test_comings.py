"""Players who join and leave (rule G2)."""

import pytest

from tests.rigs.games import new_bleff, new_blurt, rolled
from tests.rigs.table import TO_THE_END, Scripted
from voice_blurt.host.ports import Change
from voice_blurt.rules.party import PartyChange
from voice_blurt.storage.journal import load


@pytest.fixture
def t(home):
    return Scripted(home)


@pytest.mark.parametrize("line", ["join Di", "leave Bo"])
def test_g2_what_was_asked_in_the_last_turn_ends_with_the_game(t, line):
    @t.plays(rolled(new_blurt(39, 0, 0), 1))
    def _():
        yield "definition"
        t.type(line, f"1 {t.answer}")
        yield TO_THE_END

    assert "nobody joins or leaves" in t.told("notice")[-1]["message"]

    @t.plays(new_bleff())
    def _():
        assert (yield "word")["players"] == (1, 2, 3)


def test_g2_those_who_have_left_take_up_no_place(t):
    @t.plays(new_blurt(0, 0, seconds=1))
    def _():
        yield "definition"
        t.type("join Guest 0")
        for n in range(11):
            yield "definition"
            t.type(f"leave Guest {n}", f"join Guest {n + 1}", "1 mouse")
        assert (yield "definition")["players"] == (1, 2, 14)
        assert not t.told("problem") and load(t.journal.path, pytest.fail).game.party == t.game.party


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("join Di,Ed", "comma"),
        ("join \u3164", "show nothing"),
        ("join Ann\u2800", "show nothing"),
        ("join \u0301\ufe0f", "show nothing"),
        ("join " + "very long " * 99, "longer than 40"),
        ("leave " + "very long " * 99, "Nobody called very long"),
    ],
)
def test_g2_a_name_that_will_not_do_is_refused_in_a_few_words(t, line, cause):
    @t.plays(new_blurt(seconds=1))
    def _():
        yield "definition"
        t.type(line)
        problem = (yield "problem")["message"]
        assert cause in problem and len(problem) < 90
        assert (yield "definition")["players"] == (1, 2, 3)


@pytest.mark.parametrize("name", ["小明", "🐢", "O'Neil", "Zoë B."])
def test_g2_any_name_that_shows_will_do(t, name):
    @t.plays(new_blurt(seconds=1))
    def _():
        yield "definition"
        t.type(f"join {name}")
        yield "definition"
        assert t.game.party.name("green") == name


def test_g2_whoever_changes_their_mind_about_leaving_keeps_their_square(t):
    @t.plays(new_blurt(0, 20, 0, seconds=1))
    def _():
        yield "definition"
        t.type("leave Bo", "join bo")
        yield "definition"
        assert t.squares == [0, 20, 0] and t.told("notice")[-1]["message"] == "Bo stays after all."


def test_g2_a_second_tap_counts_once_and_may_change_the_colour(t):
    @t.plays(new_blurt(seconds=1))
    def _():
        yield "definition"
        t.type("leave Bo", "leave Bo", "join Di", "join Di red")
        assert (yield "definition")["players"] == (1, 3, 4)
        assert t.game.party.pawn(4) == "red" and not t.told("problem")


@pytest.mark.parametrize("lines", [["join Ann"], ["leave Zed"], ["join Di,Ed"], ["leave Bo", "leave Cy"]])
def test_g2_what_the_rules_forbid_is_refused_at_once_and_never_promised(t, lines):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        t.type(*lines)
        yield "problem"
        assert not t.told("ruling") and len(t.told("notice")) == len(t.journal.waiting) == len(lines) - 1


def test_g2_what_lapsed_with_the_game_does_not_come_back_with_an_undo(t):
    @t.plays(rolled(new_blurt(39, 0, 0), 1))
    def _():
        yield "definition"
        t.type("leave Bo", f"1 {t.answer}")
        yield "game_over"
        t.type("undo")
        yield "definition"
        assert (yield "definition")["players"] == (1, 2, 3)


def test_g2_what_was_promised_outlasts_a_quit(t, home):
    @t.plays(new_blurt(seconds=1))
    def _():
        yield "definition"
        t.type("join Di", "leave Bo")
        yield 0.2

    again = Scripted(home)

    @again.plays(load(t.journal.path, pytest.fail))
    def _():
        assert (yield "definition")["players"] == (1, 2, 3)
        assert (yield "definition")["players"] == (1, 3, 4)

    assert not load(t.journal.path, pytest.fail).waiting


@pytest.mark.parametrize(
    ("line", "name", "pawn"),
    [
        ("join Di red", "Di", "red"),
        ("join Di Green", "Di", "green"),
        ("join Mr Green", "Mr Green", "blue"),
        ("join dr. red", "dr. red", "blue"),
        ("join Mr Green red", "Mr Green", "red"),
        ('join "Rachel Green"', "Rachel Green", "blue"),
        ("join “Red” green", "Red", "green"),
        ("join green", "Green", "green"),
        ("join red", "Player 3", "red"),
    ],
)
def test_g2_a_colour_is_told_from_a_name(t, line, name, pawn):
    @t.plays(new_blurt(0, 0, seconds=1))
    def _():
        yield "definition"
        t.type(line)
        yield "definition"
        assert (t.game.party.player(3).name, t.game.party.pawn(3)) == (name, pawn)


def test_g2_a_chosen_colour_is_said_back_at_once(t):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        t.type("join Rachel Green")
        assert (yield "notice")["message"] == "Rachel joins after this turn, as green."


@pytest.mark.parametrize(("joined", "name"), [("green", "Green"), ('"Rachel Green"', "Rachel Green")])
def test_g2_a_player_named_after_a_colour_can_take_back_a_leave(t, joined, name):
    @t.plays(new_blurt(seconds=1))
    def _():
        yield "definition"
        t.type(f"join {joined}")
        yield "definition"
        t.type(f"leave {joined}", f"join {name}")
        assert (yield "definition")["players"] == (1, 2, 3, 4)
        assert t.told("notice")[-1]["message"].casefold() == f"{name} stays after all.".casefold()


@pytest.mark.parametrize(
    ("replies", "left"), [(["Bo"], ["Bo"]), (["blue", "Bo"], ["Bo"]), (["blue", "Di"], ["Di"]), (["blue"], [])]
)
def test_g2_of_team_mates_at_one_microphone_only_the_one_who_is_named_leaves(t, replies, left):
    @t.plays(new_blurt(0, 0, colours=("red", "blue", "red", "blue"), seconds=30))
    def _():
        yield "definition"
        t.type("I'm leaving")
        for reply in replies:
            yield "question"
            t.type(reply)
        yield 20
        assert [each.name for each in t.journal.waiting] == left
        assert ("nobody leaves" in t.said) == (not left)


def test_g2_the_big_screen_keeps_a_name_whole_and_is_heard_during_a_pause(t):
    rachel = PartyChange("Rachel Green")

    @t.plays(new_blurt(0, 0, seconds=1))
    def _():
        yield "definition"
        t.type("pause")
        yield "paused"
        t.inbox.post(Change(rachel))
        yield lambda view: view.roster.waiting == (rachel,)
        t.type("carry on")
        yield "board"
        assert t.game.party.name("blue") == "Rachel Green"
        t.inbox.post(Change(rachel, withdrawn=True))
        assert "too late to cancel for Rachel Green" in (yield "notice")["message"]


@pytest.mark.parametrize(("reply", "team"), [("2 blue", "blue"), ("2 um", "green")], ids=["answered", "lapsed"])
def test_b17_a_fifth_person_is_asked_which_team_and_else_joins_the_last(t, reply, team):
    @t.plays(new_blurt(9, 4, 6, 2, seconds=1))
    def _():
        yield "definition"
        t.type("join Ed")
        assert (yield "question")["options"] == ("red", "yellow", "blue", "green")
        t.type(reply)
        yield "definition"
        assert t.game.party.pawn(5) == team and "Ed, which team?" in t.said


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["join Di", "leave di"], "Di is not joining after all."),
        (["new player"], "Green joins after this turn, as green."),
        (["leave bo"], "Bo leaves after this turn."),
        (["leave Bo", "leave Cy"], "Cy cannot leave: the game needs two pawns to go on."),
        (
            ["join Di", "leave Bo", "leave Cy", "leave Di"],
            "That cannot be cancelled for Di: the game needs two pawns to go on.",
        ),
    ],
)
def test_g2_each_answer_names_the_person_and_what_it_promises_is_on_disk(t, lines, message):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        t.type(*lines)
        yield 1
        assert [event["message"] for event in t.events if "message" in event][-1] == message
        assert load(t.journal.path, pytest.fail).waiting == t.view.roster.waiting == t.journal.waiting


def test_g2_a_crash_after_any_line_of_the_file_neither_loses_nor_repeats_a_join(t, home):
    @t.plays(new_blurt(seconds=1))
    def _():
        yield "definition"
        t.type("join Di")
        yield "definition"

    lines = t.journal.path.read_text().splitlines(keepends=True)
    promised = next(n for n, line in enumerate(lines, 1) if '"Di"' in line)
    for kept in range(promised, len(lines) + 1):
        (cut := home / "cut.jsonl").write_text("".join(lines[:kept]))
        journal = load(cut, pytest.fail)
        assert [each.name for each in (*journal.game.party.players, *journal.waiting)].count("Di") == 1
