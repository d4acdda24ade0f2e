"""The screen for pipes and the demo: plain lines, each said once."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from voice_blurt.host.views import Choice, Private, View
from voice_blurt.text import plain


class Transcript:
    def __init__(self) -> None:
        self._view = View()
        self._whole: list[str] = []  # the Definition being read, to know its last word by
        self._mid_line = False

    def show(self, view: View, private: Mapping[int, Private]) -> None:
        old = self._view
        if view.caption == old.caption:  # a move is saved before it is announced, but reads better after
            view = replace(view, pawns=old.pawns)
        self._view = view
        read, was_read = plain(view.definition).split(), plain(old.definition).split()
        goes_on = bool(was_read) and read[: len(was_read)] == was_read
        if goes_on and not old.answer:
            self._read_out(read[len(was_read) :], opening="  ...")
        countdown_began = view.seconds_left is not None and old.seconds_left is None
        news = list(_news(view, old))
        if news or countdown_began or not goes_on:
            self._end_line()
        for line in news:
            print(line, flush=True)
        if not goes_on:
            self._read_out(read, opening="Definition:")
        if read == self._whole:
            self._end_line()

    def tell(self, event: Mapping[str, Any]) -> None:
        if event["event"] == "definition":
            self._whole = plain(event["text"]).split()
        elif event["event"] == "web":
            print(*addresses(event), sep="\n", flush=True)

    def _read_out(self, words: list[str], opening: str) -> None:
        """Word by word, so that a typed player can blurt as early as a listening one."""
        if words:
            print("" if self._mid_line else opening, *words, end="", flush=True)
            self._mid_line = True

    def _end_line(self) -> None:
        if self._mid_line:
            print(flush=True)
            self._mid_line = False


def _news(view: View, old: View) -> Iterator[str]:
    for part in (_heard, _margin, _heading, _word, _caption, _choices, _squares, summary_lines, _options, _notice):
        lines, before = part(view), part(old)
        if part in (_heard, _choices):  # these fill in a line at a time
            yield from (line for line in lines if line not in before)
        elif lines != before:
            yield from lines


def _heard(view: View) -> list[str]:
    return [f'  {plain(seat.name)}: "{plain(seat.heard)}"' for seat in view.seats if seat.heard]


def _margin(view: View) -> list[str]:
    return [f"  {margin_in_words(view.finish.margin)}"] if view.finish else []


def _heading(view: View) -> list[str]:
    return [f"-- {plain(view.heading)}"] if view.heading and view.heading != view.caption else []


def _word(view: View) -> list[str]:
    return [f"Word: {plain(view.word)}"] if view.word else []


def _caption(view: View) -> list[str]:
    return [f"Host: {plain(view.caption)}"] if view.caption else []


def _choices(view: View) -> list[str]:
    return [
        f"  {number}. {plain(choice.text)}" + (f" ({told})" if (told := revealed(choice)) else "")
        for number, choice in enumerate(view.choices, 1)
    ]


def _squares(view: View) -> list[str]:
    squares = ", ".join(f"{plain(pawn.name)} {pawn.square}" for pawn in view.pawns)
    return [f"{'Score' if view.game == 'solo' else 'Squares'}: {squares}"] if squares else []


def _options(view: View) -> list[str]:
    return [f"  Say: {', '.join(map(plain, view.options))}"] if view.options else []


def _notice(view: View) -> list[str]:
    return [f"Notice: {plain(view.notice)}"] if view.notice else []


def addresses(web_event: Mapping[str, Any]) -> list[str]:
    labels = {"screen": "Big screen", "join": "Phones"}
    return [f"{label}: {web_event[field]}" for field, label in labels.items() if web_event.get(field)]


def summary_lines(view: View) -> list[str]:
    rows = [(plain(label), plain(value)) for label, value in view.summary]
    width = max((len(label) for label, _ in rows), default=0)
    return [f"  {label:{width}}  {value}".rstrip() for label, value in rows]


def revealed(choice: Choice) -> str:
    """As much as is known yet of who wrote a Bleff definition, and who voted for it."""
    parts = ["TRUE"] if choice.true else []
    if choice.authors:
        parts.append(f"by {', '.join(choice.authors)}")
    if choice.voters:
        parts.append(f"votes: {', '.join(choice.voters)}")
    return plain("; ".join(parts))


def margin_in_words(margin: float) -> str:
    return f"Photo finish: {round(margin * 1000)} ms apart"
