"""Draws the middle of the picture: the card, the choices, the result and whatever else everybody is looking at."""

from collections.abc import Iterator

from voice_blurt.host.views import PhotoFinish, View
from voice_blurt.screens.terminal.rows import (
    FAINT,
    GOLD,
    PAWN_COLOURS,
    Row,
    beside,
    cut,
    fit,
    in_columns,
    pawn_colour,
    quote,
    styled,
    width_of,
    wrap,
)
from voice_blurt.screens.transcript import margin_in_words, result, revealed
from voice_blurt.text import plain

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_WON = "bold spring_green2"
TIMER_WIDTH = 12  # columns, for the sand timer or the die


def timer_or_die(view: View) -> list[Row]:
    """The sand timer or the die, to stand beside the words."""
    timed = view.stage == "define" or (view.game == "solo" and not view.summary)
    if timed and view.seconds and view.seconds_left is not None:
        return _sand_timer(view.seconds_left / view.seconds)
    if view.die in _PIPS and not view.summary:
        return [
            styled(line, "bold") for line in ("╭───────╮", *(f"│ {pips} │" for pips in _PIPS[view.die]), "╰───────╯")
        ]
    return []


def _sand_timer(share_left: float) -> list[Row]:
    def bulb(share: float, widths: tuple[int, ...], sides: str) -> Iterator[Row]:
        for above, wide in enumerate(widths):
            depth = share * len(widths) - (len(widths) - 1 - above)
            sand = _height(depth) if depth > 0 else " "
            yield styled(sides[0].rjust(4 - wide // 2), FAINT) + styled(sand * wide, "gold1") + styled(sides[1], FAINT)

    lid = styled("─" * 9, FAINT)
    return [lid, *bulb(share_left, (5, 3, 1), "\\/"), *bulb(1 - share_left, (1, 3, 5), "/\\"), lid]


def _height(share: float) -> str:
    return "▁▂▃▄▅▆▇█"[round(min(max(share, 0), 1) * 7)]


def card(view: View, width: int) -> list[Row]:
    """The word or the Definition, and then its hint or its answer."""
    rows = [_big(view.word, width, "bold reverse gold1")] if view.word else []
    rows += wrap(view.definition, width, "bold")
    rows += wrap(view.hint, width, GOLD)
    if view.answer:
        rows.append(_big(view.answer, width, f"reverse {_WON}"))
    return rows


def winner(view: View, width: int) -> list[Row]:
    if not view.winner:
        return []
    stars = [part for colour in list(PAWN_COLOURS.values())[:4] for part in styled("★ ", colour)]
    return [cut(stars + styled(f" {result(view)} ", "bold reverse gold1") + styled(" ") + stars[::-1], width)]


def _big(word: str, width: int, style: str) -> Row:
    capitals = plain(word).upper()
    spaced = " ".join(capitals) if capitals.isascii() and 2 * len(capitals) < width else capitals
    return cut(styled(f" {spaced} ", style), width)


def photo_finish(view: View, width: int, with_lanes: bool) -> list[Row]:
    if not view.finish:
        return []
    lanes = _lanes(view, view.finish, width) if with_lanes else []
    return [cut(styled(margin_in_words(view.finish.margin), GOLD), width), *lanes]


def _lanes(view: View, finish: PhotoFinish, width: int) -> list[Row]:
    """Each voice's loudness, lit from the moment that its word began."""
    seats = {seat.seat: seat for seat in view.seats}
    cells = max(1, min(32, width - 20))
    rows, won = [], " tie" if sum(lane.won for lane in finish.lanes) > 1 else " first"
    for lane in (lane for lane in finish.lanes if lane.seat in seats and lane.levels and finish.seconds):
        shape = "".join(_height(lane.levels[cell * len(lane.levels) // cells]) for cell in range(cells))
        began = min(max(round(lane.began / finish.seconds * cells), 0), cells)
        colour = pawn_colour(seats[lane.seat].colour)
        row = fit(quote(seats[lane.seat].name, colour), 10) + styled(f" {shape[:began]}", "grey35")
        rows.append(cut(row + styled(f"│{shape[began:]}", colour) + styled(won if lane.won else "", _WON), width))
    return rows


def choices(view: View, width: int, most: int | None) -> list[Row]:
    """Each on `most` rows at most, and under it what the reveal has told."""
    rows: list[Row] = []
    for number, choice in enumerate(view.choices, 1):
        lines = wrap(choice.text, width - 4, _WON if choice.true else "none", most)
        if told := revealed(choice):
            mark, style = ("★", _WON) if choice.true else ("►", "orange1")
            lines += wrap(f"{mark} {told}", width - 4, style, 1 if most else None)
        rows += beside([styled(f" {number} ", f"reverse {_WON if choice.true else 'bold'}")], lines, 4)
    return rows


def summary(view: View, width: int, squeezed: bool) -> list[Row]:
    """A long one goes in as many columns as fit. `squeezed` makes room for more, at the cost of its longest rows."""
    if not view.summary:
        return []
    labels = [quote(label, GOLD) for label, _ in view.results]
    values = [quote(value) for _, value in view.results]
    label_width = min(max(map(width_of, labels)), width // 2)
    rows = [fit(label, label_width) + styled("  ") + value for label, value in zip(labels, values, strict=True)]
    if len(rows) <= 8:
        return [cut(row, width) for row in rows]
    if squeezed:
        rows = [label + styled(" ") + value for label, value in zip(labels, values, strict=True)]
    needed = sorted(map(width_of, rows))[len(rows) * 3 // 4 if squeezed else -1]
    return in_columns(rows, max(1, (width + 2) // (needed + 2)), width)
