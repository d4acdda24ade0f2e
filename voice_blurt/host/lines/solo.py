"""The lines of solo practice."""

from collections.abc import Iterable, Mapping, Sequence

from voice_blurt.host.lines.english import count, listed, sentence, spelled
from voice_blurt.referee.cells import headword
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.learning import Learning
from voice_blurt.rules.solo import Attempted

TIME = "Time!"
NO_GUESS = "I heard no guess."
DID_YOU_SAY_IT = "Is that what you said?"
NOTHING_MISSED = "I have missed no word just now. Say your word first."

FINISH = "finish"  # ends the review
HOW_TO_FINISH = "To stop early, say finish."
REVIEWING = "Practice {number} of {of}"
THATS_IT = "That is it!"
REPLIES = {"skip": "Skipped.", FINISH: "Finished."}

RUNS_SHOWN = 10
EVENINGS_SHOWN = 5
WORDS_SPELLED = 5  # aloud, where nobody is there to review them; the screen has them all
WORDS_NAMED = 3  # of those that have just been learnt
LONGEST_QUOTE = 40  # characters


def response(guess: Heard) -> str:
    """The recogniser knows better that a word is not the answer than what it is, so it is never quoted as a fact."""
    if guess.typed:
        return f"{_quoted(guess.text)} is not it."
    if guess.verdict is not Verdict.WRONG:
        return "I could not make that out."
    return f"Not it. That sounded like {_quoted(guess.text)}." if guess.text else "Not it. I heard a different word."


def it_was(card: Definition) -> str:
    return f"It was {card.answer}."


def trusted(card: Definition) -> str:
    return f"Sorry! {_quoted(card.answer)} counts."


def summary(
    scores: Sequence[int],
    evenings: Sequence[int],
    learning: Sequence[Learning],
    attempts: Iterable[tuple[Definition, Attempted]],
) -> tuple[tuple[str, str], ...]:
    """`scores` end with this run's. `evenings` have the percentage of words that were right."""
    rows = [("Score", str(scores[-1])), ("Personal best", str(max(scores)))]
    if scores[1:]:
        rows += [("Recent runs", ", ".join(map(str, scores[-RUNS_SHOWN:])))]
    if evenings[1:]:
        rows += [("Right, by evening", ", ".join(f"{percent}%" for percent in evenings[-EVENINGS_SHOWN:]))]
    if learning:
        known = sum(word.known for word in learning)
        rows += [("Tricky words", f"{len(learning) - known} to learn" + f", {known} known" * bool(known))]
    return (*rows, *((card.answer, _how_it_went(card, attempt)) for card, attempt in attempts))


def result(scores: Sequence[int]) -> str:
    *earlier, score = scores
    best = max(earlier, default=0)
    if not score:
        return f"None this time. Your best is {best}." if best else "None this time."
    standing = (
        "A personal best!" if score > best else "That equals your best." if score == best else f"Your best is {best}."
    )
    return f"You got {score}. {standing}"


def last_words(scores: Sequence[int], further: Mapping[Definition, Learning]) -> str:
    """`further` are the words being learnt that this run has taken a step on."""
    known = [card.answer for card, word in further.items() if word.known]
    if known:
        learnt = listed(known) if len(known) <= WORDS_NAMED else count(len(known), "word")
        return f"{result(scores)} And you have learnt {learnt}!"
    remembered = count(len(further), "tricky word") if len(further) != 1 else next(iter(further)).answer
    return f"{result(scores)} And you remembered {remembered}." if further else result(scores)


def before_review(words: int) -> str:
    return f"Now {count(words, 'word')} to practise, with no clock."


def spelled_out(card: Definition) -> str:
    return f"{sentence(card.answer)} {spelled(headword(card.answer))}"


def say_it(card: Definition) -> tuple[str, str]:
    return "Now you say it.", f"Try it: {card.answer}."


def to_remember(missed: Sequence[Definition]) -> str:
    return " ".join(("To remember:", *map(spelled_out, missed[:WORDS_SPELLED])))


def _how_it_went(card: Definition, attempt: Attempted) -> str:
    if not attempt.right:
        return f"missed: {'-'.join(letter for letter in headword(card.answer).upper() if letter.isalnum())}"
    how = "you said it" if attempt.on_trust else f"{attempt.reaction:.1f} s"
    return f"{how}, {count(attempt.hints, 'hint')}" if attempt.hints else how


def _quoted(text: str) -> str:
    return f"“{text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + '…'}”"
