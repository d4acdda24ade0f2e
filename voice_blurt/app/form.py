"""Turns options into the set-up page's controls, and what is entered there back into values."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_origin

from voice_blurt.app.described import Option
from voice_blurt.app.draft import Draft
from voice_blurt.app.options import GameOptions, TableOptions
from voice_blurt.errors import Mistake

Kind = Literal["switch", "number", "one", "several", "squares", "each", "fixed"]
Offers = Mapping[str, Sequence[str]]  # by option: the values that there are here and now, such as a deck's topics
UPLOADED = ("deck", "mix")  # the options that the page can send a file for


def kind_of(option: Option) -> Kind:
    """No control takes free text, so a page can name no file or device but those that it was offered."""
    if option.fixed:
        return "fixed"
    if option.type is bool:
        return "switch"
    if option.within:
        return "number"
    if option.each:
        return "each"
    origin = get_origin(option.type)
    return "several" if origin is tuple else "squares" if origin is Mapping else "one"


def controls(draft: Draft, offers: Offers) -> list[dict[str, Any]]:
    """One for each option that matters just now. A list with nothing to choose from is left out."""
    rules, table = draft.rules, draft.table
    found = []
    for option in draft.options:
        kind, value, choices = kind_of(option), draft.value(option), _choices(option, draft, offers)
        others: GameOptions | TableOptions = rules if hasattr(rules, option.name) else table
        if not option.matters(others) or (kind == "one" and not choices and option.name not in UPLOADED):
            continue
        usual = [["", option.usual]] if kind == "one" and option.default is None else []
        labelled = [[choice, _label(option, choice)] for choice in choices]
        if usual and (same := [pair for pair in labelled if pair[1] == option.usual]):
            usual, value = [], value or same[0][0]
        found.append(
            {
                "name": option.name,
                "flag": option.flag,
                "section": option.section,
                "label": option.label,
                "help": option.help,
                "kind": kind,
                "value": _number(option, value) if kind == "number" else value,
                "usual": option.usual,
                "choices": usual + labelled,
                "each": [["", option.usual], *([each, each.capitalize()] for each in option.each)] * (kind == "each"),
                "said": _said(option, draft.value(option)),
            }
        )
    return found


def entered(option: Option, given: object, draft: Draft, offers: Offers) -> object:
    """The value that a control's contents stand for, held to what its flag would take. None is the usual one."""
    choices = _choices(option, draft, offers)
    match kind_of(option), given:
        case "switch", bool():
            return given
        case "number" | "one", "":
            return None
        case "number", str(text):
            try:
                return option.read(text)
            except Mistake as mistake:
                raise Mistake(f"{option.label} {mistake}") from None
        case "one", str() if given in choices:
            return given
        case "several", list() if all(each in choices for each in given):
            return tuple(dict.fromkeys(given))
        case "squares", dict() if all(name in choices and isinstance(text, str) for name, text in given.items()):
            if not all(len(text) < 4 and text.isdecimal() for text in given.values() if text):
                raise Mistake(f"{option.label} are whole numbers of squares")
            return {name: int(text) for name, text in given.items() if text and int(text)}
        case "each", dict() if all(name in choices and one in ("", *option.each) for name, one in given.items()):
            return {name: one for name, one in given.items() if one}
    raise Mistake(f"{option.label}: that is not on offer")


def _choices(option: Option, draft: Draft, offers: Offers) -> list[str]:
    """What the command line gave is among them, whatever it was."""
    value, kind = draft.value(option), kind_of(option)
    given = value if kind == "several" else [value] if kind == "one" and value is not None else []
    return [*dict.fromkeys([*offers.get(option.name, option.choices), *given])]


def _label(option: Option, choice: str) -> str:
    return option.words.get(choice, choice.capitalize() if option.choices else choice)


def _number(option: Option, value: float | None) -> str:
    """As text, since a seed is too long for JavaScript's numbers."""
    return "" if value == option.default else f"{value:g}" if isinstance(value, float) else str(value)


def _said(option: Option, value: Any) -> str:
    """How the page sums up a value that is not the usual one."""
    if value == option.default or option.fixed:
        return ""
    match kind_of(option):
        case "switch":
            return option.label
        case "number":
            return f"{option.label}: {_number(option, value)}"
        case "one":
            return f"{option.label}: {_label(option, value)}"
        case "each":
            return f"{option.label}: {', '.join(f'{name} {theirs}' for name, theirs in value.items())}"
    return f"{option.label}: {', '.join(value)}"
