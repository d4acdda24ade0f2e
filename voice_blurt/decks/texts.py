"""Lists the ways in which a text may hold a table: Markdown, CSV with or without a fence, or a list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple

from voice_blurt.decks import anki, delimited
from voice_blurt.decks.markup import without_markdown
from voice_blurt.decks.sheet import (
    GRID_ROWS,
    HEADER_WITHIN,
    LONGEST_RAW_CELL,
    MAX_SHEETS,
    TOO_LONG,
    TOO_MANY_ROWS,
    RawRow,
    Sheet,
)
from voice_blurt.errors import Mistake
from voice_blurt.text import plain

SEPARATORS = "\t,;|"
SEPARATOR_LINE = re.compile(r'"?sep=([^\w\r\n "])"?[\t,; ]*\n', re.IGNORECASE)
FENCE = re.compile(r"^ *+(?:```++|~~~++)[^`,;|\t\n]*+[,;\t]*+$", re.MULTILINE)  # A spreadsheet adds separators.
RULE = re.compile(r"^(?=[^|\n]*+\|)[|: \t]*+[-\u2013\u2014][-\u2013\u2014+|: \t]*+$", re.MULTILINE)  # under a header
OPENING_QUOTE = re.compile(r'(?:^|[,;|\t]) ?"', re.MULTILINE)
BAR = re.compile(r"(?<!\\)\|")
BULLET = re.compile(r"\s*(?:[-*•\u2013]|\d{1,5}[.)])\s+")
LABEL = re.compile(r"([A-Za-z][A-Za-z ]{0,20}?) ?\d{0,5}(?:[:)]|(?<=^[A-HQ])\.|(?<=^[AQ]\d)\.|(?<=^[AQ]\d\d)\.) +(.+)")
ANSWER_IN_THE_LINE = re.compile(r"\s(?=Answer: |A: (?!.* B: ))")
AFTER_A_QUESTION = ("a", "ans", "answer", "correct answer")  # labels
# What stands between the two sides of a line in a list. Each may be in a clue as well.
BETWEEN = {
    "-": re.compile(r"\s(?:--?|[\u2013\u2014])\s|\u2014"),
    "- ": re.compile(r"\s[-\u2013\u2014]\s|(?<=\w)[-\u2013]\s|(?<=[^\W\d])\u2013"),
    ":": re.compile(r"::(?![^{]{0,200}}})|:\s"),
    "=": re.compile(r"\s(?:=>?|->|→)\s|(?<=\w)=(?=\w)"),
}
# Quizlet quotes nothing, so these must stand once in a line. A comma in a sentence or a number is not one of them.
ONCE = {",": re.compile(r",(?! )(?!(?<=\d,)\d{3})"), "hyphen": re.compile(r"(?<=\S)-(?=\S)")}
QUOTED_CELL = re.compile(r',"|",(?! )')


class _Part(NamedTuple):
    """A line of a card that has several."""

    number: int
    label: str
    text: str
    whole: str  # both


def readings(text: str) -> Iterator[list[Sheet]]:
    """Each is one way to split the whole text, the likeliest first. The right one is that which shows a table."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > GRID_ROWS:
        raise Mistake(TOO_MANY_ROWS)
    if _outside_quotes(RULE, text):
        yield _markdown(text)
        return
    blocks = _fenced(text) if _outside_quotes(FENCE, text) else {"": text}
    for sheets in zip(*(_splittings(block, name) for name, block in blocks.items()), strict=True):
        if found := [sheet for sheet in sheets if sheet]:
            yield found


def _outside_quotes(mark: re.Pattern[str], text: str) -> bool:
    """A cell of a CSV file may have Markdown in it."""
    found = mark.search(text)
    return bool(found and not (text.count('"', 0, found.start()) % 2 and OPENING_QUOTE.search(text, 0, found.start())))


def _markdown(text: str) -> list[Sheet]:
    """Tables with the same header are one table. The prose around them is dropped."""
    tables: dict[str, list[tuple[int, str]]] = {}
    table, above = None, ""
    for number, line in enumerate(text.split("\n"), 1):
        if "|" not in line:
            table = None
        elif RULE.fullmatch(line):
            if table is None and "|" in above:
                table = tables.setdefault("".join(above.casefold().split()), [(number - 1, above)])
        elif table is not None:
            table.append((number, line))
        above = line
    return [Sheet(f"line {lines[0][0]}", _between_bars(lines), "|", headed=True) for lines in tables.values()]


def _between_bars(lines: Sequence[tuple[int, str]]) -> Iterator[RawRow]:
    for number, line in lines:
        cells = [_unmarked(cell) for cell in BAR.split(plain(line).removeprefix("|"), HEADER_WITHIN)]
        if any(cells) or number == lines[0][0]:
            yield number, cells


def _unmarked(text: str) -> str:
    return TOO_LONG if len(text := text.strip()) > LONGEST_RAW_CELL else without_markdown(text)


def _fenced(text: str) -> dict[str, str]:
    """What is between fences, by where it begins, with its lines' numbers kept. Blocks that begin alike are joined."""
    parts = FENCE.split(text, 2 * MAX_SHEETS)
    if len(parts) > 2 * MAX_SHEETS:
        raise Mistake(f"it has {MAX_SHEETS} fenced blocks or more, which is the limit")
    blocks: dict[str, tuple[int, str]] = {}
    line = 0
    for index, part in enumerate(parts):
        if index % 2 and (first := part.lstrip().partition("\n")[0]):
            start, before = blocks.get(first, (line + 2, ""))
            blocks[first] = start, before + "\n" * (line - before.count("\n")) + part
        line += part.count("\n")
    return {f"line {start}": block for start, block in blocks.values()} or {"": FENCE.sub("", text)}


def _splittings(text: str, name: str) -> Iterator[Sheet | None]:
    """The same ways in the same order for any text, with None for one that it has no use for."""
    if line := SEPARATOR_LINE.match(text):
        text = text[line.end() :]
    declared = line[1] if line else anki.separator(text)
    yield delimited.sheet(text, declared, name) if declared else None
    for separator in SEPARATORS:
        yield delimited.sheet(text, separator, name) if separator in text and separator != declared else None
    if "\n" not in text.strip():  # Quizlet can put semicolons between cards.
        text = text.replace(";", "\n", GRID_ROWS)
        yield delimited.sheet(text, "\t", name) if "\t" in text else None
    else:
        yield None
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    yield Sheet(name, _labelled(lines), "label")
    for separator, between in BETWEEN.items():
        yield Sheet(name, _listed(lines, between), separator)
    for separator, between in ONCE.items():
        yield None if QUOTED_CELL.search(text) else Sheet(name, _listed(lines, between, once=True), separator)


def _items(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, bool, str]]:
    """Each line's number, whether it has a bullet or a number, and the rest of it."""
    for number, line in lines:
        bullet = BULLET.match(line[:20])
        if text := _unmarked(line[bullet.end() :] if bullet else line):
            yield number, bool(bullet), text


def _listed(lines: Sequence[tuple[int, str]], between: re.Pattern[str], once: bool = False) -> Iterator[RawRow]:
    """A line with several marks is split at the end where most lines have their short side."""
    sample = [(bullet, between.split(text)) for _, bullet, text in _items(lines[:HEADER_WITHIN])]
    split = [(bullet, parts) for bullet, parts in sample if len(parts) > 1] or [(False, [""])]
    end = 0 if median(len(parts[0]) - len(parts[-1]) for _, parts in split) <= 0 else -1
    bulleted = sum(bullet for bullet, _ in split) > len(split) / 2  # Then the other lines are prose.
    for number, bullet, text in _items(lines):
        marks = [] if "\t" in text or (bulleted and not bullet) else list(between.finditer(text))
        if once and len(marks) > 1:
            yield number, between.split(text, HEADER_WITHIN)
        elif marks:
            yield number, [text[: marks[end].start()].strip(), text[marks[end].end() :].strip()]
        else:
            yield number, [text]


def _labelled(lines: Sequence[tuple[int, str]]) -> Iterator[RawRow]:
    """Cards of several lines, such as "Q: …" and "A: …", under a header that is made of their labels."""
    sample, parts = list(_parts(lines[:HEADER_WITHIN])), _parts(lines)
    header = _labels(sample)
    if header and header[0].casefold() in AFTER_A_QUESTION and not {*header} & {"Q", "Question"}:
        sample, parts = list(_with_questions(iter(sample), header)), _with_questions(parts, header)
        header = _labels(sample)
    if len(header) < 2 or sum(part.label in header for part in sample) <= len(sample) / 2:
        return
    yield 0, header
    start, card = 0, dict.fromkeys(header, "")
    for number, label, text, _ in parts:
        if label in card:
            if card[label] or (start and label == header[0]):
                yield start, list(card.values())
                start, card = 0, dict.fromkeys(header, "")
            start, card[label] = start or number, text
    yield start, list(card.values())


def _parts(lines: Iterable[tuple[int, str]]) -> Iterator[_Part]:
    for number, _, line in _items(lines):
        for whole in ANSWER_IN_THE_LINE.split(line, 1):
            found = LABEL.fullmatch(whole)
            yield _Part(number, found[1], found[2], whole) if found else _Part(number, "", whole, whole)


def _labels(parts: Sequence[_Part]) -> list[str]:
    labels = [part.label for part in parts if part.label]
    return [label for label in dict.fromkeys(labels) if labels.count(label) > 1 or len(labels) == 2]


def _with_questions(parts: Iterator[_Part], labels: Sequence[str]) -> Iterator[_Part]:
    """Where questions have no label, each is the line above its first choice, or above its answer."""
    for part, below in pairwise(chain(parts, [_Part(0, "", "", "")])):
        is_question = below.label == labels[0] and part.label not in labels
        yield part._replace(label="Question", text=part.whole) if is_question else part
