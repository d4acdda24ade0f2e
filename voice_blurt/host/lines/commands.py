"""The words that give each command, and those that answer the host's questions."""

import re
from collections.abc import Iterable

from voice_blurt.host.commands import Command
from voice_blurt.rules.blurt import LevelChosen
from voice_blurt.rules.cards import PLAYERS_LEVELS

COMMANDS = {
    "pause": Command.PAUSE,
    "carry on": Command.CARRY_ON,
    "repeat": Command.REPEAT,
    "scores": Command.SCORES,
    "undo": Command.UNDO,
    "put it back": Command.REDO,
    "redo": Command.REDO,  # but while Bleff's definitions are being given, a player means their own
    "i said it": Command.APPEAL,
    "save that": Command.SAVE,
    "sound check": Command.SOUND_CHECK,
    "join": Command.JOIN,
    "new player": Command.JOIN,
    "leave": Command.LEAVE,
    "i'm leaving": Command.LEAVE,
    "skip": Command.SKIP,
    "hint": Command.HINT,
    "pass": Command.PASS,
    "quit": Command.QUIT,
}
WITH_A_NAME = ("join", "leave")  # typed, as in "join Di"
USUAL = "usual"  # in place of a level of one's own
TITLES = ("mr", "mrs", "ms", "miss", "mx", "dr", "doctor", "prof", "professor", "rev", "reverend", "sir")
PUT_IT_BACK = "put it back"
REDO = (PUT_IT_BACK, "redo")
WHILE_OBEYED = (*REDO, "pass")  # listened for only then, as they are so like "red" and "path"
OTHER_WORDINGS = {"give me a hint": "hint", "hint please": "hint"}  # Alone, it is easily taken for "hit" or "kid".
# Always listened for, so that none is ever taken for a wrong guess. `GameLoop.commands` says which are obeyed.
SPOKEN = tuple(
    words for words in COMMANDS | OTHER_WORDINGS if words not in (*WITH_A_NAME, *WHILE_OBEYED, "skip", "quit")
)

YES, NO = YES_NO = ("yes", "no")
PASS = "pass"
TIE = "tie"
ME = "me"  # which each player's key stands for, too
MINE = (ME, "mine", "i said it")  # claim a word for whoever says them (rule B22)
APPEAL = "appeal"  # in Bleff, against anybody's definition
HELLO = "hello"
NO_BID = "go for it"  # listened for, so that it is never taken for "four"


def words_for(*commands: Command) -> tuple[str, ...]:
    return tuple(words for command in commands for words, meant in COMMANDS.items() if meant is command)


def level_in(line: str) -> LevelChosen | None:
    """As in "level Kit=junior" or "level Kit junior", but not "level playing field"."""
    levels = "|".join((*PLAYERS_LEVELS, USUAL))
    typed = re.fullmatch(rf"level (.+?)(?: ?= ?([^=]*)| ({levels}))", line, re.IGNORECASE)
    return typed and LevelChosen(typed[1], typed[2] or typed[3] or "")


def is_title(words: str) -> bool:
    """Whether a surname must follow, so that "join Mr Green" chooses no colour."""
    return words.lower().rstrip(".") in TITLES


def repeats(numbers: Iterable[str]) -> dict[str, int]:
    """The phrases that ask for one of Bleff's definitions again, as in "repeat 3"."""
    return {f"repeat {number}": int(number) for number in numbers}
