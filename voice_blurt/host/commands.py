"""What the table can tell the host to do. The words for each are in `lines/commands.py`."""

from enum import Enum, auto

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.ports import Begin, Start


class Command(Enum):
    """An order that the host obeys whatever it was asking."""

    PAUSE = auto()
    CARRY_ON = auto()
    REPEAT = auto()
    SCORES = auto()
    SKIP = auto()
    HINT = auto()
    PASS = auto()
    UNDO = auto()
    REDO = auto()
    APPEAL = auto()
    SAVE = auto()
    SOUND_CHECK = auto()
    JOIN = auto()
    LEAVE = auto()
    QUIT = auto()


class Interruption(Exception):
    """A command that ends whatever the host was doing, and the seat that gave it."""

    def __init__(self, command: Command, seat: int = ANYBODY) -> None:
        self.command, self.seat = command, seat


class GameEnded(Interruption):
    """To the game, a quit. The evening goes on, with the set-up page."""

    def __init__(self) -> None:
        super().__init__(Command.QUIT)


class NewGame(Exception):
    """A game has been set up on the big screen, so the lobby or the last game's end is over."""

    def __init__(self, start: Start | Begin) -> None:
        self.start = start
