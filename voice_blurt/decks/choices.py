"""Turns a quiz's key, such as B or 2, into the words of the choice that it stands for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_blurt.decks.headings import KEYS, choice_places, words_of
from voice_blurt.decks.sheet import HEADER_WITHIN
from voice_blurt.decks.table import Layout, Row, clean, text_of
from voice_blurt.errors import Mistake

LETTERS = "abcdefgh"
LABEL = r"(?:(?:option|choice|answer)[ _#(]*+|\(|\b)([a-h\d])\b[.)]?"
LABELS = re.compile(rf"{LABEL}(?:(?: ?[,;&/|.] ?| and | ){LABEL})*+")
LABEL_AND_TEXT = re.compile(r"\(?([a-h1-8])(?:[.):]| -) (.+)", re.IGNORECASE)
LABEL_IN_A_CELL = re.compile(r"(?:^|[,;|]? )\(?([A-Ha-h])[.):] ")
IN_ONE_CELL = ("options", "choices", "answer options", "answer choices", "possible answers")
BY_LABEL = re.compile(r"\(s\)|#|number|index|letter|option|choice", re.IGNORECASE)  # in the key's heading
ALL_CHOICES = re.compile(r"(?:all|both) of (?:the above|these|them)\.?|all the above\.?", re.IGNORECASE)
INSTRUCTIONS = "Text of the question"  # how the second row of Quizizz's template begins


@dataclass(frozen=True)
class _Question:
    """A row, and the two things that its key may mean."""

    row: Row
    clue: str
    key: str
    choices: Sequence[str]  # as the file has them
    labels: Sequence[int]  # the places that the key names, if it looks like letters or numbers
    is_a_choice: bool  # the key is the very words of one

    @property
    def labels_fit(self) -> bool:
        return bool(self.labels) and all(0 <= at < len(self.choices) and self.choices[at].strip() for at in self.labels)

    @property
    def is_of_a_quiz(self) -> bool:
        """A number that points to no choice may simply be the answer."""
        return self.is_a_choice or self.labels_fit or bool(self.labels and self.choices and not self.key.isdigit())


def keyed(layout: Layout, answer: str) -> Layout:
    """Beside choices, "Correct" is the answer's column, even if there is a "Solution" that explains it."""
    words = words_of(layout.header)
    keys = [words.index(key) for key in KEYS if key in words]
    if keys and choice_places(words) and layout.headings[answer] not in ("answer", "word", "term"):
        return replace(layout, places={**layout.places, answer: keys[0]})
    return layout


def resolved(layout: Layout, rows: Sequence[Row], answer: str, clue: str) -> tuple[Sequence[Row], list[str]]:
    """The rows with words for their answers, and what was guessed. A table that is no quiz stays as it is."""
    words = words_of(layout.header)
    places = choice_places(words) or _unnamed_choices(layout, rows, answer)
    listed = [words.index(name) for name in IN_ONE_CELL if name in words]
    if not (places or listed or any(LABEL_IN_A_CELL.search(row[clue]) for row in rows if len(row[answer]) < 3)):
        return rows, []
    rows = [row for row in rows if not row[clue].startswith(INSTRUCTIONS)]
    heading = layout.header[layout.places[answer]] if layout.header else ""
    first = 0 if (places and words[places[0]].endswith("0")) or _counts_from_0(rows, answer, places) else 1
    questions = []
    for row in rows:
        text, choices = (row[clue], [row.raw_at(place) for place in places]) if places else _inline(row[clue])
        if listed and not places:
            text, choices = row[clue], _list(row.raw_at(listed[0]))
        questions.append(_question(row, text, row[answer], choices, first, layout))
    keyed = [each for each in questions if each.key]
    if 2 * sum(each.is_of_a_quiz for each in keyed) < len(keyed):
        return rows, []
    by_label = any(each.labels_fit and not each.is_a_choice for each in questions)
    by_words = any(each.is_a_choice and not each.labels_fit for each in questions)
    if not (by_label or by_words):
        by_label = bool(BY_LABEL.search(heading)) or "time in seconds" in words
    if "index" in heading.lower() and first and not any(len(each.choices) - 1 in each.labels for each in questions):
        raise Mistake(f'"{text_of(heading, layout.sheet)}" may count from 0 or from 1. Give letters, or the words')
    kinds = words.index("question type") if "question type" in words else None
    found = []
    for each in questions:
        winners = _winners(each, by_label if by_label != by_words else None, layout)
        if ALL_CHOICES.fullmatch(winners[0]):
            winners = [choice for choice in _choices(each, layout) if choice != winners[0]] or winners
        if not each.key and kinds is not None:
            if "blank" not in each.row.raw_at(kinds).lower():  # a poll or an essay
                found.append(Row(each.row.number, dict.fromkeys(each.row.cells, "")))
                continue
            winners = _choices(each, layout) or [""]
        others = winners[1:] if answer == "answer" else []  # In Bleff, `also` holds meanings.
        also = "|".join(filter(None, [*others, each.row.cells.get("also")]))
        found.append(each.row.having({answer: winners[0], clue: each.clue, "also": also}))
    guess = "each answer is the choice that its letter or number points to" + ", counting from 0" * (first == 0)
    return found, [guess] * any(new[answer] not in (old[answer], "") for new, old in zip(found, rows, strict=True))


def _unnamed_choices(layout: Layout, rows: Sequence[Row], answer: str) -> list[int]:
    """Where every answer is a letter: the first columns side by side that are not read, and are enough for them."""
    keys = {row[answer].casefold() for row in rows} - {""}
    if not (keys and keys <= {*LETTERS}):
        return []
    needed, run = max(2, LETTERS.index(max(keys)) + 1), []
    for place in range(len(layout.header[:HEADER_WITHIN])):
        if place not in layout.places.values() and any(row.raw_at(place).strip() for row in rows):
            run.append(place)
        elif len(run) >= needed:
            break
        else:
            run = []
    return run if len(run) >= needed else []


def _counts_from_0(rows: Sequence[Row], answer: str, places: Sequence[int]) -> bool:
    """A key of 0 that is no choice's own text can mean nothing else, unless another key names the last choice."""
    keys = {row[answer] for row in rows}
    zeros = [row for row in rows if row[answer] == "0" and "0" not in [row.raw_at(at).strip() for at in places]]
    return bool(zeros) and str(len(places)) not in keys


def _question(row: Row, clue: str, key: str, choices: Sequence[str], first: int, layout: Layout) -> _Question:
    texts = [_unlabelled(text_of(choice, layout.sheet), at).casefold() for at, choice in enumerate(choices)]
    folded, labels = re.sub(r"^(\d)[.,]0$", r"\1", key.casefold()), []
    if LABELS.fullmatch(folded):
        labels = [
            LETTERS.find(label) if label in LETTERS else int(label) - first for label in re.findall(LABEL, folded)
        ]
    elif (both := LABEL_AND_TEXT.fullmatch(folded)) and both[2] in texts and folded not in texts:
        labels = [texts.index(both[2])]
    return _Question(row, clue, key, choices, list(dict.fromkeys(labels)), bool(key) and folded in texts)


def _winners(question: _Question, by_label: bool | None, layout: Layout) -> list[str]:
    """`by_label` is what the other rows show the keys to be, if they show it."""
    number, key = question.row.number, question.key
    if not question.labels_fit:
        if question.labels and not question.is_a_choice and any(map(str.strip, question.choices)):
            raise Mistake(f'row {number}: the correct answer "{key}" is none of its choices')
        return [key]
    pointed = [_choice(question, at, layout) for at in question.labels]
    if not question.is_a_choice or by_label or pointed == [key]:
        return pointed
    if by_label is None:
        raise Mistake(
            f'row {number}: "{key}" may be the answer itself, or point to "{pointed[0]}". Use letters for keys'
        )
    return [key]


def _choices(question: _Question, layout: Layout) -> list[str]:
    return [_choice(question, at, layout) for at, choice in enumerate(question.choices) if choice.strip()]


def _choice(question: _Question, at: int, layout: Layout) -> str:
    return _unlabelled(clean(question.choices[at], layout.sheet, f"choice {at + 1}", question.row.number), at)


def _unlabelled(choice: str, at: int) -> str:
    """Without the "B) " of a second choice. "B. B. King" keeps his initial."""
    found = LABEL_AND_TEXT.fullmatch(choice)
    is_label = found and found[1].lower() in (LETTERS[at : at + 1], str(at + 1))
    return found[2] if found and is_label and not re.match(r"[A-Z]\. [A-Z]\.", choice) else choice


def _inline(text: str) -> tuple[str, list[str]]:
    """What comes before "A) this B) that", and those choices."""
    before, *parts = LABEL_IN_A_CELL.split(text)
    labels = "".join(parts[::2]).lower()
    return (before, parts[1::2]) if len(labels) > 1 and LETTERS.startswith(labels) else (text, [])


def _list(cell: str) -> list[str]:
    if labelled := _inline(" ".join(cell.split()))[1]:
        return labelled
    return cell.split(next((mark for mark in "\n|;," if mark in cell), "/"))[: len(LETTERS)]
