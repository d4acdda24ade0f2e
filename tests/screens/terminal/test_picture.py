import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.rigs import views
from voice_blurt.host.views import Choice
from voice_blurt.screens.terminal.keys import Keys
from voice_blurt.screens.terminal.picture import picture, with_secret
from voice_blurt.screens.terminal.rows import TO_ASCII


def lines(view, width=80, height=24, typed=False):
    return ["".join(part.text for part in row) for row in picture(view, Keys(typed), width, height)]


def text(view, *size, **options):
    return " ".join(" ".join(lines(view, *size, **options)).split())


@pytest.mark.parametrize("name", views.EVERY)
def test_every_view_fills_any_window_exactly(name):
    for width, height in [(80, 24), (200, 60), (64, 20), (40, 12), (20, 5), (3, 2), (1, 1)]:
        for typed in (False, True):
            assert [cell_len(line) for line in lines(views.EVERY[name], width, height, typed)] == [width] * height


@pytest.mark.parametrize("name", views.EVERY)
def test_every_sign_has_an_ascii_stand_in(name):
    for size in [(80, 24), (40, 12)]:
        assert text(views.EVERY[name], *size).translate(TO_ASCII).isascii()


def test_six_long_names_fit_with_the_whole_board_and_the_keys():
    shown = text(views.JUNIOR)
    for expected in (*views.NAMES, "START", "23 green", "Roll 6", "buttoned down", "Six squares!", "[q] quit"):
        assert expected in shown


def test_twelve_seats_each_have_a_meter():
    loud = views.with_seats(views.TEAMS, level=[1] * 12)
    assert text(replace(loud, seconds=None)).count("■■■■") == 12


@pytest.mark.parametrize(
    ("view", "squares"), [(views.READING, 40), (views.JUNIOR, 24), (views.DEFINE, 30), (views.DEFINE, 15)]
)
def test_a_pawn_stands_under_its_squares_number_even_without_colour(view, squares):
    for square in range(1, squares):
        pawn = replace(view.pawns[0], square=square)
        shown = lines(replace(view, board=view.board[:squares], pawns=(pawn,)))[1:]
        y = next(y for y, line in enumerate(shown) if " R " in line.replace("│", " "))
        left = shown[y].rindex("│", 0, shown[y].index("R"))
        assert shown[y - 1][left + 1 : left + 3].rstrip("─ rybg") == str(square)


def test_six_pawns_on_one_narrow_square_can_all_be_seen():
    top = lines(views.table("blurt", views.loop(40), (2,) * 6))[1:3]
    assert sorted(letter for line in top for letter in line[10:15] if letter.isupper()) == sorted("RYBGOP")


def test_the_ruling_shows_who_said_what_and_by_how_much():
    shown = text(views.RULED)
    for expected in ("C O L L A R", 'silenced "dollar"', "Reader", "120 ms", "first", "by a whisker"):
        assert expected in shown


@pytest.mark.parametrize("typed", [False, True])
def test_seven_of_the_longest_choices_can_be_read_to_their_ends(typed):
    shown = text(replace(views.VOTE, notice="The microphone is unplugged"), typed=typed)
    assert {len(choice.text) for choice in views.VOTE.choices} == {200}
    for expected in (*(choice.text for choice in views.VOTE.choices), "AGLET", "Bartholomew votes", "unplugged"):
        assert expected in shown


def test_the_reveal_names_every_author_and_the_truth():
    shown = text(views.REVEAL)
    for expected in (*(f"by {name}; votes: " for name in views.NAMES), "TRUE"):
        assert expected in shown


def test_a_summary_of_forty_rows_fits():
    shown = text(views.SOLO_OVER)
    for label, value in views.SOLO_OVER.summary:
        assert f"{label} {value}" in shown
    assert "y yes n no" in shown


def test_the_sand_runs_down():
    def sand(seconds_left):
        timer = [line[:10] for line in lines(replace(views.DEFINE, seconds_left=seconds_left))]
        neck = next(y for y, line in enumerate(timer) if "/" in line and line.strip().startswith("/"))
        return "".join(timer[:neck]).count("█"), "".join(timer[neck:]).count("█")

    assert [sand(90), sand(30), sand(0)] == [(9, 0), (1, 8), (0, 9)]


def test_only_keys_that_work_are_shown():
    shown = text(replace(views.READING, paused=True, commands=("carry on",)))
    assert "PAUSED" in shown
    assert shown.endswith("[space] carry on [enter] type")


def test_the_longest_definition_is_shown_whole():
    assert text(replace(views.READING, definition="round and " * 50)).count("round") == 50


def test_the_result_fits_a_team_and_a_solo_player():
    assert "Victory for Ann and Bo!" in text(replace(views.OVER, winner="Ann and Bo"))
    assert "Well played!" in text(replace(views.SOLO_OVER, winner="You"))


def test_markup_is_shown_as_written():
    assert "[bold]Al[/] :smile:" in text(views.with_seats(views.READING, name=["[bold]Al[/] :smile:"]))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.sampled_from(list(views.EVERY.values())),
    st.text("a 漢😀é\x1b\x07\x9b\n\t\u202e\u0301[]\\", max_size=80),
    st.integers(1, 130),
    st.integers(1, 40),
)
def test_no_text_can_break_the_picture(view, odd, width, height):
    fields = dict.fromkeys(("heading", "definition", "answer", "caption", "word", "winner", "notice"), odd)
    view = replace(view, **fields, options=(odd,), summary=((odd, odd),), choices=(Choice(odd, (odd,), (odd,)),))
    rows = picture(views.with_seats(view, name=[odd], heard=[odd]), Keys(False), width, height)
    assert [sum(part.cell_length for part in row) for row in rows] == [width] * height
    assert not [c for row in rows for part in row for c in part.text if unicodedata.category(c) in ("Cc", "Cf")]


@pytest.mark.parametrize("name", ["six keys", "twelve keys"])
def test_every_players_key_is_shown(name):
    view = views.EVERY[name]
    assert all(f"[{seat.key}]" in text(view) for seat in view.seats)


@pytest.mark.parametrize("size", [(80, 24), (50, 14)])
def test_the_longest_definition_can_be_checked_whole(size):
    words = [f"w{number:03}" for number in range(40)]
    shown = text(with_secret(views.EVERY["checking"], " ".join(words)), *size)
    assert all(word in shown for word in words)


def test_a_tie_has_no_first():
    lanes = tuple(replace(lane, won=True) for lane in views.RULED.finish.lanes)
    tied = text(replace(views.RULED, finish=replace(views.RULED.finish, lanes=lanes)), 120, 40)
    assert tied.count(" tie") == 2 and "first" not in tied
    assert text(views.RULED, 120, 40).count("first") == 1
