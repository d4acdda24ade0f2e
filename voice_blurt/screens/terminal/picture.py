"""Lays a view out as rows of exactly the terminal's size. What does not fit is given up, the least important first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from math import ceil

from voice_blurt.host.views import View
from voice_blurt.screens.terminal import board, stage
from voice_blurt.screens.terminal.footer import footer, options
from voice_blurt.screens.terminal.keys import Keys
from voice_blurt.screens.terminal.rows import (
    FAINT,
    GOLD,
    PAWN_COLOURS,
    Row,
    bar,
    beside,
    centre,
    fit,
    flow,
    quote,
    styled,
    width_of,
    wrap,
)
from voice_blurt.screens.terminal.seats import seats

_WIDEST = 128  # columns; a wider terminal gets margins
_BANNERS = {
    "seating": "TAKE YOUR SEATS",
    "sound check": "SOUND CHECK",
    "tie-break": "TIE-BREAK",
    "showdown": "SHOWDOWN",
    "takeover": "TAKEOVER",
    "bidding": "BLURT THAT WORD",
    "define": "BLUFF",
    "vote": "VOTE",
    "reveal": "THE REVEAL",
    "over": "GAME OVER",
}


@dataclass(frozen=True)
class _Plan:
    """One way to lay the picture out. Each of `_plans` needs less room than the one before."""

    whole_board: bool = True
    lanes: bool = True
    seat_columns: int = 1  # none for no seats
    roomy: bool = True  # otherwise no die or board, and one row each for the heading, the caption and the keys
    squeezed: bool = False
    choice_rows: int | None = None


def _plans() -> Iterator[_Plan]:
    yield (plan := _Plan())
    yield (plan := replace(plan, seat_columns=2))
    yield (plan := replace(plan, lanes=False))
    yield (plan := replace(plan, whole_board=False, seat_columns=1))
    yield (plan := replace(plan, seat_columns=2))
    yield (plan := replace(plan, roomy=False))
    yield (plan := replace(plan, seat_columns=3))
    yield (plan := replace(plan, seat_columns=0))
    yield (plan := replace(plan, squeezed=True, choice_rows=2))
    yield replace(plan, choice_rows=1)


def picture(view: View, keys: Keys | None, width: int, height: int, addresses: Sequence[str] = ()) -> list[Row]:
    """`keys` is None where the keyboard is not the terminal's. Of `addresses`, the big screen's comes first."""
    inner = min(width, _WIDEST)
    for plan in _plans():
        players = _players(view, keys, inner, plan)
        bottom = _bottom(view, keys, inner, plan, addresses)
        room = height - 1 - len(players) - len(bottom)
        middle = _middle(view, keys, inner, room, plan, tall=3 if height >= 34 else 2)
        if len(middle) <= room:
            break
    else:
        middle = [*middle[: room - 1], styled(" … (a larger window shows more)", FAINT)] if room > 1 else middle[:1]
    gap: list[Row] = [[]] * (room - len(middle))
    rows = [_title(view, inner, plan), *middle, *gap[:1], *players, *gap[1:], *bottom][:height]
    return [centre(fit(row, inner), width) for row in rows]


def with_secret(view: View, secret: str) -> View:
    """An author's definition stands where a card's would, with nothing beside it that would need the room."""
    return replace(view, definition=f'"{secret}"', check="", board=(), seats=(), notice="")


def _title(view: View, width: int, plan: _Plan) -> Row:
    name = {"blurt": "BLURT!", "solo": "SOLO!", "bleff": "BLEFF!"}.get(view.game, "VOICE BLURT!")
    letters = zip(name, cycle(PAWN_COLOURS.values()), strict=False)
    left = (
        styled(" ") + [part for letter, colour in letters for part in styled(letter, f"bold {colour}")] + styled("  ")
    )
    if banner := "PAUSED" if view.paused else _BANNERS.get(view.stage):
        left += styled(f" {banner} ", "bold reverse medium_orchid1") + styled("  ")
    right = styled(f" Roll {view.die} ", "bold") if view.die else []
    if view.game == "solo" and view.pawns:
        right = styled(f" Score {view.pawns[0].square} ", "bold")
    if not plan.roomy:
        left += quote(f"{view.word.upper() if view.choices else ''} {view.heading}", GOLD)
    if view.tally and plan.roomy:
        right += styled(f" {view.tally} ", GOLD)
    if view.seconds_left is not None:
        style = "bold indian_red1" if view.seconds_left <= 3 else GOLD
        if view.seconds and plan.roomy:
            right += bar(view.seconds_left / view.seconds, width // 4, style)
        right += styled(f" {ceil(max(view.seconds_left, 0)):>2} s ", style)
    return fit(left, width - width_of(right)) + right


def _middle(view: View, keys: Keys | None, width: int, room: int, plan: _Plan, tall: int) -> list[Row]:
    """As near to `room` rows as the plan allows."""
    inside = board.inside_loop(view, width, tall) if plan.whole_board else None
    if inside:
        rows = _stage(view, keys, inside[0] - 4, inside[1], plan)
        if len(rows) > inside[1]:
            return [[]] * (room + 1)  # so this plan will not do
        return board.loop(view, width, tall, [fit(styled("  ") + row, inside[0]) for row in rows])
    track: list[Row] = []
    if view.board and plan.whole_board and view.game == "bleff":
        track = board.path(view.board, view.pawns, width, tall)
    elif view.board and plan.roomy:
        track = board.strip(view.board, view.pawns, width)
    return track + [styled(" ") + row for row in _stage(view, keys, width - 2, room - len(track), plan)]


def _stage(view: View, keys: Keys | None, width: int, height: int, plan: _Plan) -> list[Row]:
    """Padded to `height`, with a blank row between its parts if there is room."""
    timer_or_die = stage.timer_or_die(view) if plan.roomy and width > 3 * stage.TIMER_WIDTH else []
    width -= stage.TIMER_WIDTH if timer_or_die else 0
    heading = wrap(view.heading, width, GOLD) if plan.roomy else []
    answers = flow(options(view, keys), width) if plan.roomy else []
    parts = [
        stage.winner(view, width),
        [] if answers else heading,
        stage.card(view, width) if plan.roomy or not view.choices else [],
        stage.photo_finish(view, width, plan.lanes),
        stage.choices(view, width, plan.choice_rows),
        stage.summary(view, width, plan.squeezed),
        heading + answers if answers else [],
        wrap(view.check, width, "bold"),
    ]
    rows = [row for part in parts if part for row in (*part, [])][:-1]
    if len(rows) > height:
        rows = [row for part in parts for row in part]
    if timer_or_die:
        rows = beside(timer_or_die, rows, stage.TIMER_WIDTH)
    # Hung from a fixed row, so that the words stay put while the Definition grows.
    above = max(0, min((height - 5) // 2, (height - len(rows)) // 2))
    return [*[[]] * above, *rows, *[[]] * (height - above - len(rows))]


def _players(view: View, keys: Keys | None, width: int, plan: _Plan) -> list[Row]:
    if not (view.seats and plan.seat_columns):
        return []
    return [styled(" ") + row for row in seats(view, width - 2, plan.seat_columns, meters=not (keys and keys.typed))]


def _bottom(view: View, keys: Keys | None, width: int, plan: _Plan, addresses: Sequence[str]) -> list[Row]:
    width -= 2
    most = 3 if plan.roomy else 1
    rows = []
    if view.caption and (plan.roomy or not view.notice):
        rows += beside([styled("Host:", GOLD)], wrap(view.caption, width - 6, most=most), 6)
    if view.notice:
        rows += beside([styled(" ! ", "bold reverse orange1")], wrap(view.notice, width - 4, "orange1", most), 4)
    if view.stage in ("lobby", "seating"):
        rows += [row for address in addresses for row in wrap(address, width, "bold")]
    elif addresses and plan.roomy:
        rows += wrap(addresses[0], width, FAINT)
    return [styled(" ") + row for row in (*rows, *footer(view, keys, width, brief=not plan.roomy))]
