"""Tells answers from clues by their length, where no header says which is which."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from voice_blurt.decks import anki
from voice_blurt.decks.files import TableFile
from voice_blurt.decks.headings import ANSWERS, CLUES, choice_places, guessed, words_of
from voice_blurt.decks.sheet import HEADER_WITHIN, RawRow, Sheet
from voice_blurt.decks.table import Layout, Names, Row, by_header, is_split, no_header, text_of, the_one
from voice_blurt.errors import Mistake

Pair = tuple[str, str]

SHORT = 3  # words, at most, in the middling answer; and at least, in the middling clue
MOST_COLUMNS = 26
NEARLY_ALL = 0.8
LABELS = {"easy", "medium", "hard", "noun", "verb", "adjective", "adverb", "n", "v", "adj", "adv"}
COUNTER = re.compile(r"\d+[.)]")
SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars", ":": "colons", "=": "signs"}


class _NoCards(Exception):
    """Says why a sheet without a header cannot be read, if it looked as though it might be."""


@dataclass(frozen=True)
class _Guess:
    """Two columns that look like cards."""

    layout: Layout
    pairs: Sequence[Pair]  # the answers and clues in the sheet's head


def oriented(layout: Layout, answer: str, clue: str) -> Layout:
    """For Front and Back. The back is the answer, as in flashcard programs, unless the front is the shorter."""
    front, back = layout.places[clue], layout.places[answer]
    if _front_is_shorter(_pairs(layout.sheet, layout.sheet.head[layout.start :], front, back)):
        headings = {**layout.headings, answer: layout.headings[clue], clue: layout.headings[answer]}
        layout = replace(layout, places={**layout.places, answer: front, clue: back}, headings=headings)
    return guessed(layout, answer, clue)


def is_reversed(row: Row, answer: str, clue: str) -> bool:
    """Whether this one card is plainly the other way round."""
    return _words(row[answer]) > SHORT > _words(row[clue]) > 0 and not row[clue].endswith("?")


def without_header(source: TableFile, names: Names, answer: str, clue: str) -> tuple[Layout, list[int]]:
    """The table, and the numbers of the rows that are prose. If there is none, a `Mistake` says why."""
    found: list[_Guess] = []
    why = ""
    for sheets in source.readings():
        guesses = {}
        for sheet in sheets:
            try:
                guesses[sheet.name] = _guess(sheet, names, answer, clue)
            except _NoCards as no_cards:
                why = why or str(no_cards)
        if guesses:
            found.append(guesses[the_one([guess.layout for guess in guesses.values()]).sheet.name])
        # No other split can beat tabs, or the one that the file names, unless a spreadsheet has saved it otherwise.
        if (found and sheets[0].separator == "\t") or ((found or why) and any(sheet.flashcards for sheet in sheets)):
            break
    if not found:
        raise no_header(source, names, (answer, clue), why and f", and {why}")
    best = max(found, key=lambda guess: len(guess.pairs))
    for other in found:
        if len(other.pairs) == len(best.pairs) and other.pairs != best.pairs:
            either = f"{_separator(best.layout.sheet)} or {_separator(other.layout.sheet)}"
            raise no_header(source, names, (answer, clue), f", and its rows could be split at {either}")
    sheet = best.layout.sheet
    cards, prose = _cards_and_prose(sheet, sheet.body(best.layout.start))
    for number, cells in cards[HEADER_WITHIN // 2 :]:
        if _all_short(cells) and by_header(Sheet("", iter([(number, cells)])), names, (answer, clue)):
            limit = f"it must be among the first {HEADER_WITHIN} filled rows, which is the limit"
            raise Mistake(f"its header is in row {number}, but {limit}")
        if _may_split_text(sheet) and is_split(cells, cards[0][1]):
            raise Mistake(f"row {number} has more cells than the others. Put quotation marks around its text")
    above = [number for number, _ in sheet.head[: best.layout.start] if not sheet.headed]
    return replace(best.layout, sheet=replace(sheet, rows=iter(cards)), start=0), above + prose


def _guess(sheet: Sheet, names: Names, answer: str, clue: str) -> _Guess:
    if any("".join(cells[MOST_COLUMNS:]).strip() for _, cells in sheet.head):
        raise _NoCards
    cards, prose = _cards_and_prose(sheet, sheet.head[sheet.headed :])
    header = sheet.head[0] if sheet.headed and sheet.head else None
    if not header and len(cards) > 1 and _is_a_header(sheet, cards):
        header, *cards = cards
    whole = [cells for _, cells in cards if _is_whole(cells)]
    enough = 1 if sheet.flashcards or sheet.separator in ("", "\t") else 2  # One line with a comma is just a sentence.
    if len(whole) < max(enough, len(prose) - 1) or (2 * len(whole) <= len(cards) and not sheet.flashcards):
        raise _NoCards
    if _may_split_text(sheet) and len({len(cells) for cells in whole}) > 1:
        raise _NoCards
    titles = words_of(header[1]) if header else []
    if choice_places(titles) or sheet.separator == "label":
        raise _NoCards
    others = {name for column in names if column not in (answer, clue) for name in names[column]}
    columns = [place for place in _columns(sheet, whole) if not {*titles[place : place + 1]} & others]
    short, long = _short_and_long(sheet, cards, columns)
    if not sheet.flashcards and ({*titles} & {*ANSWERS, *names[answer]} or {*titles[short : short + 1]} & {*CLUES}):
        raise _NoCards  # It has a header, which lacks the clues: these may be notes or examples.
    where = f"the {answer}s are in column {short + 1}, and the {clue}s in column {long + 1}"
    if sheet.separator and sheet.separator not in "\t,;|":
        where = f"the {answer}s stand {'before' if short < long else 'after'} the {_separator(sheet)}"
    start = sheet.head.index(cards[0])
    places, headings = {answer: short, clue: long}, {answer: answer, clue: clue}
    layout = Layout(sheet, start, (), places, headings, (where,), two_sided=True)
    return _Guess(layout, _pairs(sheet, cards, short, long) or [(cells[long], "") for cells in whole if cells[long:]])


def _cards_and_prose(sheet: Sheet, rows: Iterable[RawRow]) -> tuple[list[RawRow], list[int]]:
    """Prose is a title, a comment, or a line that stands apart. Any other row with one cell is half a card."""
    cards: list[RawRow] = []
    prose: list[int] = []
    above = 0
    for number, cells in rows:
        if _is_whole(cells):
            is_prose = cells[0].startswith(("# ", "## ", "### ")) or (not cards and cells[-1].endswith(":"))
        elif sheet.flashcards:
            is_prose = cells[0].startswith("#")
        else:
            apart = number > above + 1 or above in prose[-1:] or cells[0].startswith("#") or cells[0].endswith(":")
            is_prose = apart or not cards
        if is_prose:
            prose.append(number)
        else:
            cards.append((number, cells))
        above = number
    return cards, prose


def _may_split_text(sheet: Sheet) -> bool:
    """Whether its separator also occurs in sentences, and the file does not vouch for it."""
    return sheet.separator in (",", ";", "hyphen") and not sheet.flashcards


def _is_whole(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells[:HEADER_WITHIN] if cell.strip()]
    return len(filled) > 1 or any(map(anki.CLOZE.search, filled))


def _is_a_header(sheet: Sheet, cards: Sequence[RawRow]) -> bool:
    """Whether the first row is one with names that we do not know, such as `Animal,What It Does`."""
    first, *others = ([text_of(cell, sheet) for cell in cells[:HEADER_WITHIN]] for _, cells in cards)
    longest = max(first, key=_words)
    if _words(longest) > SHORT or not _is_whole(first) or anki.CLOZE.search(longest):
        return False
    if {*words_of(first)} & {*ANSWERS, *CLUES} and (_words(longest) < SHORT or longest.istitle()):
        return True
    if len(cards) > 2 and cards[1][0] - cards[0][0] > cards[2][0] - cards[1][0]:  # a title that stands apart
        return not sheet.flashcards
    looks_like_one = _words(longest) == 1 or longest.istitle() or longest.isupper()
    return looks_like_one and not sheet.flashcards and all(max(map(_words, row)) >= SHORT for row in others)


def _columns(sheet: Sheet, rows: Sequence[Sequence[str]]) -> list[int]:
    """The places of those that could be a side of the cards: not a count, a tag, or mostly empty."""
    found: dict[int, list[str]] = {}
    for place in range(min(HEADER_WITHIN, max(map(len, rows)))):
        cells = [text for cells in rows if place < len(cells) and (text := text_of(cells[place], sheet))]
        first = int(cells[0]) if len(cells) > 2 and re.fullmatch("[0-9]{1,9}", cells[0]) else 1
        counts = len(cells) > 2 and cells == [str(first + count) for count in range(len(cells))]
        if cells and not counts and not all(map(COUNTER.fullmatch, cells)):
            found[place] = cells
    if len(found) <= 2 or sheet.flashcards:
        return list(found)
    if sheet.separator == "," and len({row[at].startswith(" ") for row in rows for at in found if at and row[at]}) > 1:
        raise _NoCards  # Some of the commas are a sentence's.
    return [
        place
        for place, cells in found.items()
        if 2 * len(set(cells)) > len(rows) and not {cell.casefold().strip(".()") for cell in cells} <= LABELS
    ]


def _short_and_long(sheet: Sheet, cards: Sequence[RawRow], columns: Sequence[int]) -> tuple[int, int]:
    clozes = [at for _, cells in cards for at, cell in enumerate(cells[:HEADER_WITHIN]) if anki.CLOZE.search(cell)]
    if len(clozes) >= len(cards):
        return clozes[0] + 1, clozes[0]
    if len(columns) < 2:
        raise _NoCards
    front, back = columns[:2]
    pairs = _pairs(sheet, cards, front, back)
    if sheet.flashcards and (len(columns) == 2 or not pairs):
        return (front, back) if _front_is_shorter(pairs) else (back, front)
    if len(columns) > 2 and not sheet.flashcards:
        raise _NoCards("more than two of its columns could be the cards' sides")
    if _plainly_short(pairs):
        return front, back
    if _plainly_short([pair[::-1] for pair in pairs]):
        return back, front
    raise _NoCards("neither column is plainly the short one")


def _pairs(sheet: Sheet, rows: Iterable[RawRow], first: int, second: int) -> list[Pair]:
    """Those two cells of the rows that have both, cloze notes aside."""
    long_enough = (cells for _, cells in rows if len(cells) > max(first, second))
    pairs = ((text_of(cells[first], sheet), text_of(cells[second], sheet)) for cells in long_enough)
    return [pair for pair in pairs if all(pair) and not any(map(anki.CLOZE.search, pair))]


def _plainly_short(pairs: Sequence[Pair]) -> bool:
    """Whether the first of each pair is an answer, and the second its clue."""
    if 2 * len({answer for answer, _ in pairs}) <= len(pairs) or not pairs:
        return False
    answers, clues = (median(map(_words, side)) for side in zip(*pairs, strict=True))
    shorter = sum(len(answer) < len(clue) and not answer.endswith("?") for answer, clue in pairs)
    asked = sum(clue.endswith("?") and not answer.endswith("?") for answer, clue in pairs)
    most = NEARLY_ALL * len(pairs)
    return answers <= SHORT and (asked >= most or (shorter >= most and clues >= answers + 2))


def _front_is_shorter(pairs: Sequence[Pair]) -> bool:
    return 2 * sum(_words(front) < _words(back) and not front.endswith("?") for front, back in pairs) > len(pairs)


def _all_short(cells: Sequence[str]) -> bool:
    return all(len(cell) < 30 and _words(cell) <= SHORT for cell in cells)


def _words(text: str) -> int:
    return len(text.split())


def _separator(sheet: Sheet) -> str:
    return SEPARATORS.get(sheet.separator, "dashes")
