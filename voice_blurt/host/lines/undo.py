"""Says what an undo takes back, and what a redo puts back."""

from typing import Any

from voice_blurt.rules.bleff import Bleff, Reveal, Round, Vote
from voice_blurt.rules.blurt import Blurt, Race
from voice_blurt.rules.history import History

TAKE_BACK = "Take back {what}? Yes or no."
TAKEN_BACK = "I take back {what}."
HOW_TO_REDO = "If that was a slip, say: put it back."
PUT_BACK = "Put back {what}? Yes or no."
IS_BACK = "I put back {what}."
REDONE = "What was taken back stands again."
AT_STAKE = "Something hangs on this Definition, so nothing can be undone or put back until it is ruled on."
NO_VOTE = "There is no vote to take back."


def what_goes(history: History[Any] | None) -> str:
    """What an undo would take back, if anything. It names only words that the room has been given."""
    match history:
        case History(Blurt() as game, [*_, Blurt(question=Race(definition=definition)) as before]):
            return _ruling(before, game, definition.answer)
        case History(Bleff(question=Vote(), round=Round(votes=votes)) as game):
            return f"{game.party.name([*votes][-1])}'s vote" if votes else ""
        case History(Bleff(question=Reveal(), round=Round(word=word))):
            return f'the round on "{word.word}"'
        case History(Bleff(round=begun), [*_, Bleff(round=Round(word=word))]):
            return f'the round on "{word.word}"' + (f' and the word "{begun.word.word}"' if begun else "")
    return ""


def _ruling(before: Blurt, after: Blurt, answer: str) -> str:
    match [win.ruled.winners for win in after.wins[len(before.wins) :]]:
        case [[winner]]:
            return f'{before.party.name(winner)}\'s win with "{answer}"'
        case [_]:
            return f'the tie on "{answer}"'
    return f'the ruling on "{answer}"'
