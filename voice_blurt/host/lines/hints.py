"""A hint as it is shown and as it is said (rule B23)."""

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.lines.english import count, listed, spelled
from voice_blurt.referee.heard import Verdict, Wanted
from voice_blurt.referee.matching import read_typed
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.hints import Hint

COMING = "You asked for a hint."
NO_MORE = "There are no more hints for this word."
NONE_AFTER_A_BID = "There are no hints after a bid."


def shown(hint: Hint) -> str:
    """As in a crossword: I C _ / _ _ _ _ _ (3,5)"""
    words = (" ".join(each.upper() for each in word) for word in hint.words)
    return f"{' / '.join(words)} ({','.join(map(str, hint.lengths))})"


def spoken(hint: Hint, definition: Definition) -> str:
    """In the first wording that does not sound like the answer, as "T" would for "tea" and "6 letters" for "letter"."""
    wanted = Wanted.of(definition)
    safe = (line for line in _wordings(hint) if read_typed(ANYBODY, line, wanted, 0).verdict is not Verdict.RIGHT)
    return next(safe, "Here is some help.")


def _wordings(hint: Hint) -> list[str]:
    letters, unit = spelled(hint.known), "digit" if hint.known.isdecimal() else "letter"
    if hint.known[1:]:
        return [f"It starts {letters}", letters, "Another letter is on the screen."]
    sizes = listed(map(str, hint.lengths))
    length = f"{len(hint.words)} words, of {sizes} {unit}s" if hint.words[1:] else count(hint.lengths[0], unit)
    if not hint.known:
        return [f"{length}."]
    return [
        f"{length}, starting with {letters}",
        f"{sizes} long, and first comes {letters}",
        f"{length}. The first is on the screen.",
        f"It starts with {letters}",
    ]
