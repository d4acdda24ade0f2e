"""Knows the headers of other tools' files and of teachers' own: "Vocabulary Word", "Question Text", "Front"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from voice_blurt.decks.sheet import HEADER_WITHIN, Sheet
from voice_blurt.decks.table import Layout, Names, headings_of, named, places_of, text_of
from voice_blurt.errors import Mistake

# Those that may hold the letter or the number of a choice.
KEYS = (
    *("correct answer", "correct answers", "right answer", "correct option", "correct choice", "correct response"),
    *("correct letter", "correct index", "correct answer index", "correct answer number", "correct option number"),
    *("answer key", "answer letter", "answer index", "answer number", "correct answer 1", "correct", "key"),
)
ANSWERS = (
    *("answer", "word", "term", *KEYS, "terms", "vocabulary", "vocab", "keyword", "keywords", "headword"),
    *("answer text", "answer 1", "response", "concept", "phrase", "idiom", "expression", "ans", "a"),
)
CLUES = (
    *("definition", "clue", "meaning", "question", "description", "hint", "question text", "questions", "meanings"),
    *("descriptions", "hints", "clue text", "prompt", "riddle", "def", "defn", "gloss", "what it means", "q"),
    *("questiontext", "question wording", "question title", "question stem", "stem", "explanation"),
)
FRONTS = ("front", "front side", "front text", "front of card", "card front", "side 1", "side a", "q body", "text")
BACKS = ("back", "back side", "back text", "back of card", "card back", "side 2", "side b", "a body", "back extra")
# The last word of a longer heading, such as "Key Term" or "Student-friendly definition", unless it has one of OTHER.
LAST_WORDS = (
    {"answer", "word", "words", "term", "terms", "vocabulary", "vocab"},
    {"definition", "definitions", "meaning", "clue", "question", "description", "explanation"},
)
OTHER = {"a", "an", "wrong", "incorrect", "false", "your", "other", "related", "root", "alternative", "alternate"}
CHOICE = re.compile(
    r"(?:(?:possible |answer )?(?:option|choice|answer)|opt|ans|alternative|response|a(?= ))? ?([a-h0-8])"
)
BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|\((?=[A-Ha-h1-8]\))")
COUNTED = {
    word: str(count)
    for series in ("one two three four five six", "first second third fourth fifth sixth")
    for count, word in enumerate(series.split(), 1)
}
ROW_NUMBER = re.compile(r"(?:q|question|no)?[ .#]*(\d{1,5})[a-z]?[.):]?", re.IGNORECASE)
ROWS_ABOVE = 3  # of several cells, at most, above a header that is known only by its last words


def words_of(cells: Sequence[str]) -> list[str]:
    """Each heading as bare words: "correct answer" for `correctAnswer`, or `Correct answer(s) - choose one`."""
    spaced = [BETWEEN_WORDS.sub(" ", cell[:100]) for cell in cells[:HEADER_WITHIN]]
    cut = [re.split(r" (?:[-\u2013\u2014]|max) ", heading)[0].replace("/", " or ") for heading in headings_of(spaced)]
    return [" ".join(re.findall(r"\w+", heading)) for heading in cut]


def choice_places(words: Sequence[str]) -> list[int]:
    """Those of the columns A, B, C, or Option 1, 2, 3, in that order. Empty unless there are two."""
    if len(alike := [place for place, heading in enumerate(words) if heading in ("option", "choice")]) > 1:
        return alike
    labels = {
        found[1]: place for place, heading in enumerate(words) if (found := CHOICE.fullmatch(_in_digits(heading)))
    }
    for series in ("abcdefgh", "01234567", "12345678"):
        count = next((at for at, label in enumerate(series) if label not in labels), len(series))
        if count > 1:
            return [labels[label] for label in series[:count]]
    return []


def _in_digits(heading: str) -> str:
    """As "option 1", whether it is "option one", "first option" or "option 1 text"."""
    words = [COUNTED.get(word, word) for word in heading.removesuffix(" text").split()]
    return " ".join(sorted(words, key=str.isdigit))


def by_other_names(sheet: Sheet, names: Names, answer: str, clue: str) -> Layout | None:
    """`answer` and `clue` are what this game calls those columns."""
    wider = {**names, answer: (*names[answer], *ANSWERS), clue: (*names[clue], *CLUES)}
    above = 0
    for index, (number, cells) in enumerate(sheet.head):
        words = words_of(cells)
        loose = words if above <= ROWS_ABOVE else []  # Further down, "Puzzle needing answer" is somebody's clue.
        above += sum(map(bool, words)) > 1
        for place in (choices := choice_places(words)):
            words[place] = ""
        found = named(words, wider)
        sides = named(words, {clue: FRONTS, answer: BACKS})
        if len(sides) == 2 and not (answer in found and clue in found):
            places = places_of(found | sides, words, number)
            return Layout(sheet, index + 1, cells, places, found | sides, two_sided=True)
        likely = {
            column: [found[column]] if column in found else [heading for heading in loose if _ends_in(heading, last)]
            for column, last in zip((answer, clue), LAST_WORDS, strict=True)
        }
        if choices and likely[clue] and not likely[answer]:
            raise Mistake(f'the header in row {number} has choices, but no column "correct answer" to say which wins')
        if not all(likely.values()):
            continue
        for column, headings in likely.items():
            if len(headings) > 1:
                raise Mistake(
                    f'row {number}: both "{headings[0]}" and "{headings[1]}" could be the {column}. Rename one'
                )
            found[column] = headings[0]
        places = places_of(found, words, number)
        return guessed(Layout(sheet, index + 1, cells, places, found), answer, clue)
    return None


def guessed(layout: Layout, answer: str, clue: str) -> Layout:
    """With a word on which columns were taken for those two."""
    titles = [text_of(layout.header[layout.places[column]], layout.sheet)[:60] for column in (answer, clue)]
    return replace(layout, guesses=(f'the {answer}s are under "{titles[0]}", and the {clue}s under "{titles[1]}"',))


def past_row_numbers(layout: Layout, answer: str, clue: str) -> Layout:
    """Where "Question" only numbers the rows, the clues are under the next likeliest heading."""
    at, words = layout.places[clue], words_of(layout.header)
    cells = [cell for _, cells in layout.sheet.head[layout.start :] if cells[at:] and (cell := cells[at].strip())]
    numbers = [int(found[1]) for cell in cells if (found := ROW_NUMBER.fullmatch(cell))]
    if 2 * len(numbers) <= len(cells) or any(number not in (1, last, last + 1) for last, number in pairwise(numbers)):
        return layout
    free = [heading for place, heading in enumerate(words) if place not in layout.places.values()]
    likely = [name for name in (*FRONTS, *CLUES) if name in free and name != "explanation"]
    likely.sort(key=lambda name: not name.startswith("question"))
    if not likely or layout.headings[clue] in ("definition", "meaning"):
        return layout
    places, headings = {**layout.places, clue: words.index(likely[0])}, {**layout.headings, clue: likely[0]}
    return guessed(replace(layout, places=places, headings=headings), answer, clue)


def _ends_in(heading: str, last_words: set[str]) -> bool:
    words = re.split(r" (?:or|and|in|of|for|to) ", heading)[0].split()
    return 0 < len(words) <= 3 and len(heading.split()) <= 5 and words[-1] in last_words and not OTHER & {*words}
