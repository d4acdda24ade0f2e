"""Solo results as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from voice_blurt.rules.solo import Attempted
from voice_blurt.storage.progress import Progress, Result, Run, RunKind, folded
from voice_blurt.text import plain

COLUMNS = (
    *("player", "date", "word", "result", "seconds", "hints", "misses", "wrong_guesses", "status", "clue"),
    *("run", "run_score", "run_seconds", "deck", "topic", "level"),
)
# Where a formula could begin. In countries that write a decimal comma, a spreadsheet starts a new cell at each ";".
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")
Row = dict[str, object]


def as_csv(players: Iterable[Progress]) -> str:
    text = io.StringIO()
    sheet = csv.DictWriter(text, COLUMNS)
    sheet.writeheader()
    for row in (row for player in players for row in _rows(player)):
        sheet.writerow({column: _as_text(cell) if isinstance(cell, str) else cell for column, cell in row.items()})
    return text.getvalue()


def _as_text(cell: str) -> str:
    """Names and decks come from anywhere, and an apostrophe keeps a spreadsheet from running them."""
    return _FORMULA.sub(r"\1'", plain(cell))


def _rows(player: Progress) -> Iterator[Row]:
    """A run whose words were not kept, as none were in format 1, has one row for its score."""
    learning, scores = player.learning(), {run.id: run.score for run in player.runs}
    with_words = {result.run for result in player.results}
    records: list[Run | Result] = [*(run for run in player.runs if run.id not in with_words), *player.results]
    numbers: dict[str, int] = {}
    for record in sorted(records, key=lambda record: record.day):
        run = record.id if isinstance(record, Run) else record.run
        row: Row = {"player": player.name, "date": record.day, **_kind(record.kind)}
        row |= {"run": numbers.setdefault(run, len(numbers) + 1), "run_score": scores.get(run)}
        if isinstance(record, Result):
            word = learning[folded(record.word)]
            row |= {"word": record.word, "clue": record.clue, **_attempt(record.attempt)}
            row["status"] = word and ("known" if word.known else "learning")
        yield row


def _kind(kind: RunKind) -> Row:
    return {
        "run_seconds": kind.seconds and f"{kind.seconds:g}",
        "deck": kind.deck,
        "topic": kind.topic,
        "level": kind.level,
    }


def _attempt(attempt: Attempted) -> Row:
    if attempt.right:
        result = "I said it" if attempt.on_trust else "right"
    else:
        result = "skipped" if attempt.skipped else "missed"
    return {
        "result": result,
        "seconds": attempt.reaction if attempt.timed else None,
        "hints": attempt.hints,
        "misses": int(not attempt.right),
        "wrong_guesses": attempt.wrong_words,
    }
