"""Prints the game as plain lines for pipes and the demo, each once, with a paragraph for each turn."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from voice_blurt.host.views import Choice, Private, View
from voice_blurt.text import plain

MARGIN = 12  # columns, for who is speaking
LabelledLine = tuple[str, str]  # what stands in the margin, and the rest


class TranscriptScreen:
    """A `Screen` that prints what has changed. Close it when the game ends, as that may be in the middle of a line."""

    def __init__(self, prompts: bool = True) -> None:
        """Without `prompts` it leaves out what the players could say, for a reader who only watches."""
        self._prompts = prompts
        self._view = View()
        self._whole: list[str] = []  # the Definition being read, to know its last word by
        self._mid_line = self._gap_due = False
        self._host_spoke = False  # in this stage, which then makes a paragraph
        self._result: object = None  # of a game that is over: solo shows it again after its review

    def show(self, view: View, private: Mapping[int, Private]) -> None:
        old = self._view
        if view.caption == old.caption:  # a move is saved before it is announced, but reads better after
            view = replace(view, pawns=old.pawns)
        if view.game == "solo" and view.summary == self._result:
            old = replace(old, summary=view.summary)
        self._result = view.summary if view.stage == "over" else self._result
        self._view = view = view if self._prompts else replace(view, options=())
        self._gap_due |= self._host_spoke and view.stage_number != old.stage_number
        self._host_spoke = bool(view.caption) or (self._host_spoke and view.stage_number == old.stage_number)
        read, was_read = plain(view.definition).split(), plain(old.definition).split()
        goes_on = bool(was_read) and read[: len(was_read)] == was_read
        if goes_on and view.answer and not old.answer and read != was_read and self._mid_line:
            self._read_out(["..."], label="")  # somebody had it before the end
        elif goes_on and not old.answer and not view.answer:
            self._read_out(read[len(was_read) :], label="...")
        countdown_began = _counting(view) and not _counting(old)
        changes = list(_changes(view, old))
        if changes or countdown_began or not goes_on:
            self.close()
        for row in changes:
            print(self._after_gap(_wrapped(*row)), flush=True)
        if not goes_on:
            self._read_out(read, label="Definition")
        if read == self._whole:
            self.close()

    def tell(self, event: Mapping[str, Any]) -> None:
        if event["event"] == "definition":
            self._whole, self._result = plain(event["text"]).split(), None
        elif event["event"] == "web":
            print(*addresses(event), sep="\n", flush=True)

    def close(self) -> None:
        """End the line that is being read."""
        if self._mid_line:
            print(flush=True)
            self._mid_line = False

    def _read_out(self, words: list[str], label: str) -> None:
        """Word by word, so that a typed player can blurt as early as a listening one."""
        if words:
            print((" " if self._mid_line else self._after_gap(_margin(label))) + " ".join(words), end="", flush=True)
            self._mid_line = True

    def _after_gap(self, line: str) -> str:
        gap, self._gap_due = self._gap_due, False
        return "\n" * gap + line


def _counting(view: View) -> bool:
    """The clock stands full while the host reads."""
    return view.seconds_left not in (None, view.seconds)


def _margin(label: str) -> str:
    return f"{plain(label):>{MARGIN - 2}}  "


def _wrapped(label: str, text: str) -> str:
    """A program that reads a pipe wants each row on one line."""
    line = _margin(label) + plain(text)
    if not sys.stdout.isatty():
        return line
    width = max(shutil.get_terminal_size().columns - 1, 2 * MARGIN)
    return textwrap.fill(line, width, subsequent_indent=" " * MARGIN, break_long_words=False, break_on_hyphens=False)


def _changes(view: View, old: View) -> Iterator[LabelledLine]:
    for part in (_heard, _heading, _word, _hint, _caption, _choices, _squares, _summary, _options, _notice):
        rows, before = part(view), part(old)
        if part is _heard:  # which may fill in a row at a time
            yield from (row for row in rows if row not in before)
        elif rows != before:
            yield from rows


def _heard(view: View) -> list[LabelledLine]:
    """The winning word comes after the wrong ones, and in a photo finish the others say how far behind they were."""
    began = {lane.seat: lane.began for lane in view.finish.lanes} if view.finish else {}
    first, rows = min(began.values(), default=0), []
    heard = [seat for seat in view.seats if seat.heard]
    for seat in sorted(heard, key=lambda seat: (began.get(seat.seat, -1), view.answer.lower() in seat.heard)):
        behind = round(1000 * (began.get(seat.seat, first) - first))
        rows.append((seat.name, f'"{seat.heard}"' + (f" ({behind} ms later)" if behind else "")))
    return rows


def _heading(view: View) -> list[LabelledLine]:
    """In these stages the host says the same."""
    said = view.stage in ("tie-break", "showdown", "takeover", "vote", "reveal") or view.heading == view.caption
    return [("--", view.heading)] if view.heading and not said else []


def _word(view: View) -> list[LabelledLine]:
    return [("Word", view.word)] if view.word else []


def _hint(view: View) -> list[LabelledLine]:
    return [("Hint", view.hint)] if view.hint else []


def _caption(view: View) -> list[LabelledLine]:
    reads_the_list = view.stage == "choices" and all(choice.text in view.caption for choice in view.choices)
    return [("Host", view.caption)] if view.caption and not reads_the_list else []


def _choices(view: View) -> list[LabelledLine]:
    """The reveal is left to the host, who tells it better than a list, but reads no bluff that fooled nobody."""
    rows = [(f"{number}.", choice) for number, choice in enumerate(view.choices, 1)]
    if view.stage != "reveal":
        return [(label, choice.text) for label, choice in rows]
    return [(label, f"{choice.text} ({revealed(choice)})") for label, choice in rows if choice.unread]


def _squares(view: View) -> list[LabelledLine]:
    squares = ", ".join(f"{pawn.name} {pawn.square}" for pawn in view.pawns)
    row = ("Squares", f"{squares} (of {len(view.board)})") if view.board else ("Score", squares)
    return [row] if squares else []


def _summary(view: View) -> list[LabelledLine]:
    return [("", f"{label}: {value}" if value else label) for label, value in view.results]


def _options(view: View) -> list[LabelledLine]:
    return [("Say", ", ".join(view.options))] if view.options else []


def _notice(view: View) -> list[LabelledLine]:
    return [("Notice", view.notice)] if view.notice else []


def addresses(web_event: Mapping[str, Any]) -> list[str]:
    labels = {"screen": "Big screen", "join": "Phones"}
    return [f"{label}: {web_event[field]}" for field, label in labels.items() if web_event.get(field)]


def result(view: View) -> str:
    """Worded to fit a name, a team, or "You"."""
    return "Well played!" if view.game == "solo" else f"Victory for {plain(view.winner)}!"


def summary_lines(view: View) -> list[str]:
    rows = [(plain(label), plain(value)) for label, value in view.results]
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
