"""The lines of solo practice."""

from collections.abc import Iterable, Sequence

from voice_blurt.host.lines.english import sentence, spelled
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.solo import Attempted

TIME = "Time!"
IT_WAS = "It was {answer}."
RUNS_SHOWN = 10
WORDS_SPELLED = 5  # aloud, at the end; the screen has them all


def summary(runs: Sequence[int], attempts: Iterable[tuple[Definition, Attempted]]) -> tuple[tuple[str, str], ...]:
    """`runs` are the player's scores, and end with this one."""
    rows = [("Score", str(runs[-1])), ("Personal best", str(max(runs)))]
    rows += [("Recent runs", ", ".join(map(str, runs[-RUNS_SHOWN:])))]
    for definition, attempt in attempts:
        letters = "-".join(letter for letter in definition.answer.upper() if letter.isalnum())
        rows += [(definition.answer, f"{attempt.reaction:.1f} s" if attempt.right else f"missed: {letters}")]
    return tuple(rows)


def result(runs: Sequence[int]) -> str:
    *earlier, score = runs
    best = "A personal best!" if score > max(earlier, default=0) else f"Your best is {max(runs)}."
    return f"You got {score}. {best}"


def last_words(runs: Sequence[int], attempts: Iterable[tuple[Definition, Attempted]]) -> str:
    missed = [*dict.fromkeys(definition.answer for definition, attempt in attempts if not attempt.right)]
    words = [f"{sentence(word)} {spelled(word)}" for word in missed[:WORDS_SPELLED]]
    return " ".join((result(runs), *(["To remember:", *words] if words else [])))
