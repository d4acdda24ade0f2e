"""Answers a solo player's guesses, so that a wrong word and one that was not heard look different."""

from voice_blurt.host import sounds
from voice_blurt.host.lines import solo as lines
from voice_blurt.host.loop import GameLoop
from voice_blurt.referee.heard import Heard, Verdict


class Guesses:
    """What was heard for one word, other than that word and the commands."""

    def __init__(self, loop: GameLoop) -> None:
        self._loop = loop
        self.last: Heard | None = None
        self.wrong = 0
        self.made = False  # whether any was surely a word, and not a cough

    def answer(self, heard: Heard) -> None:
        """On the screens, and with a note for a wrong word. Speaking would cover the clue, or the next guess."""
        wrong, display = heard.verdict is Verdict.WRONG, self._loop.display
        if heard.phrase or (heard.typed and not wrong):
            return
        self.wrong += wrong
        self.made |= heard.verdict is not Verdict.UNSURE
        self.last = heard if wrong or not self.wrong else self.last
        response = lines.response(heard)
        display.tell("guess", text=heard.text, verdict="wrong" if wrong else "unclear")
        display.reply(1, response, refused=True)
        display.show(heading=response)
        if wrong:
            self._loop.speech.play(sounds.NOT_IT)
