"""Describes an option once, beside its type. The command line's flags and the set-up page are both made from that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from voice_blurt.errors import Mistake

Game = Literal["blurt", "bleff", "solo"]
Section = Literal["players", "rules", "cards", "hearing", "speaking", "screens"]
GAMES: tuple[Game, ...] = get_args(Game)
N = TypeVar("N", int, float)


@dataclass(frozen=True, eq=False)
class Option:
    """Annotates a field. One whose meaning differs from game to game has an annotation for each."""

    section: Section
    label: str  # on the page
    help: str  # on the command line
    games: tuple[Game, ...] = GAMES
    metavar: str | None = None
    within: tuple[float, float] | None = None  # for a number
    parse: Callable[[str], object] = str  # for any other text; it may raise a `Mistake`
    repeated: bool = False  # the flag is given once for each value
    each: tuple[str, ...] = ()  # where it has a value for each player: what they choose from
    usual: str = ""  # what the page calls it when it is left out
    words: Mapping[str, str] = field(default_factory=dict)  # the page's, where a choice's own name will not do
    matters: Callable[[Any], bool] = lambda options: True  # given the other options; if not, the page hides it
    fixed: bool = False  # the page shows it, but cannot change it: it names a file, a port or the program's output
    # These are filled in from the field.
    name: str = ""
    type: Any = None
    default: Any = None

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.type) if get_origin(self.type) is Literal else ()

    def read(self, text: str) -> object:
        return number(text, self.type, *self.within) if self.within else self.parse(text)


def number(text: str, kind: Callable[[str], N], least: float, most: float) -> N:
    try:
        if least <= (value := kind(text)) <= most:
            return value
    except ValueError:
        pass
    raise Mistake(f"must be a {'whole ' * (kind is int)}number from {least} to {most}")


@cache
def described(kind: type, game: Game | None = None) -> tuple[Option, ...]:
    """The options of this dataclass, or only one game's. Each is the same object for all the games that have it."""
    if game:
        return tuple(option for option in described(kind) if game in option.games)
    hints, usual = get_type_hints(kind, include_extras=True), kind()
    return tuple(
        replace(option, name=each.name, type=_given(get_args(hint)[0]), default=getattr(usual, each.name))
        for each in fields(kind)
        if get_origin(hint := hints[each.name]) is Annotated
        for option in get_args(hint)[1:]
    )


def _given(hint: Any) -> Any:
    """The type of an option that is not left out."""
    optional = get_origin(hint) in (Union, UnionType)
    return next(each for each in get_args(hint) if each is not NoneType) if optional else hint
