"""The boards, as data: each square's colour, or "" for a plain one. Square 0 is Start."""

from typing import Literal

COLOURS = ("red", "yellow", "blue", "green", "orange", "purple")
BLURT_COLOURS = COLOURS[:4]  # orange and purple belong to Junior (B2)

Board = tuple[str, ...]
Length = Literal["long", "short"]


def _loop(squares: int) -> Board:
    return tuple(BLURT_COLOURS[square // 2 % 4] if square % 2 else "" for square in range(squares))


BLURT_BOARDS: dict[Length, Board] = {"long": _loop(40), "short": _loop(24)}  # B3
BLEFF_BOARDS: dict[Length, Board] = {"long": ("",) * 30, "short": ("",) * 15}  # F3: GRAN BLEFF follows the last
