"""One player's solo results as tables to read: evening by evening, their bests, and word by word."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from statistics import median

from rich.cells import cell_len

from voice_blurt.host.lines.english import count
from voice_blurt.rules.learning import Learning
from voice_blurt.storage.progress import Progress, Result, RunKind, folded, percent_right
from voice_blurt.text import plain

Row = Sequence[object]
RUNS_SHOWN = 10


def report(player: Progress, today: date) -> str:
    learning = [word for word in player.learning().values() if word]
    known, due = (
        sum(word.known for word in learning),
        sum(word.days_to_wait(today.toordinal()) == 0 for word in learning),
    )
    tricky = f", {count(len(learning) - known, 'word')} to learn ({due} due now), {known} learnt" if learning else ""
    tables = (
        _table(("Evening", "Runs", "Words", "Right", "Hints", "Median time"), _evenings(player)),
        _table(("Kind of run", "Best", "Recent scores"), _bests(player)),
        _table(("Word", "Right", "Missed", "Hints", "I said it", "Best time", "Comes back"), _words(player, today)),
    )
    return "\n\n".join((f"{plain(player.name)}: {count(len(player.runs), 'run')}{tricky}", *filter(None, tables)))


def _evenings(player: Progress) -> Iterator[Row]:
    for day, results in player.by_evening().items():
        runs, times = sum(run.day == day for run in player.runs), _times(results)
        words = (len(results), f"{percent_right(results)}%", _hints(results)) if results else ("", "", "")
        yield day, runs, *words, f"{median(times):.1f} s" if times else ""


def _bests(player: Progress) -> Iterator[Row]:
    for kind in dict.fromkeys(run.kind for run in player.runs):
        scores = player.scores(kind)
        yield _described(kind), max(scores), ", ".join(map(str, scores[-RUNS_SHOWN:]))


def _described(kind: RunKind) -> str:
    clock = "untimed" if kind.seconds is None else f"{kind.seconds:g} s"
    help_given = "Junior pace" if kind.junior else "hints" if kind.hints else ""
    return ", ".join(filter(None, (clock, kind.deck, kind.topic, kind.level, help_given)))


def _words(player: Progress, today: date) -> Iterator[Row]:
    """Those that are being learnt come first."""
    learning, by_word = player.learning(), dict[str, list[Result]]()
    for result in player.results:
        by_word.setdefault(folded(result.word), []).append(result)
    steps = {word: stands.step for word, stands in learning.items() if stands}
    for word in sorted(by_word, key=lambda word: (word not in steps, steps.get(word), word)):
        results, times = by_word[word], _times(by_word[word])
        right, on_trust = sum(each.attempt.right for each in results), sum(each.attempt.on_trust for each in results)
        counts = right, len(results) - right, _hints(results), on_trust
        yield results[-1].word, *counts, f"{min(times):.1f} s" if times else "", _comes_back(learning[word], today)


def _comes_back(word: Learning | None, today: date) -> str:
    if not word:
        return ""
    days = word.days_to_wait(today.toordinal())
    return {None: "no: it is known", 0: "next run", 1: "tomorrow"}.get(days, f"in {days} days")


def _times(results: Iterable[Result]) -> list[float]:
    return [result.attempt.reaction for result in results if result.attempt.timed]


def _hints(results: Iterable[Result]) -> int:
    return sum(result.attempt.hints for result in results)


def _table(headings: Row, rows: Iterable[Row]) -> str:
    """Nothing, if there are no rows."""
    cells = [[plain(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        for row in cells
    )
    return "\n".join(f"  {line}".rstrip() for line in lines) if cells[1:] else ""
