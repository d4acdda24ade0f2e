"""Takes Bleff's definitions from text to verdict: each is saved as it is given, and judged while the others think."""

from collections.abc import Callable, Collection
from concurrent.futures import Future
from random import Random
from typing import Any

from voice_blurt.host.bleff.services import BleffServices
from voice_blurt.host.lines import bleff as lines
from voice_blurt.host.lines import phone
from voice_blurt.host.lines.commands import YES, YES_NO
from voice_blurt.host.loop import Countdown, GameLoop
from voice_blurt.host.views import Private
from voice_blurt.rules.bleff import Bleff, Defined, Judged, Round, alike

TO_JUDGE = 20.0  # seconds that a coordinator has to say whether a definition is right


class Submissions:
    """The definitions of the round in play, and the bluffs that the house adds to them."""

    def __init__(self, game: Callable[[], Bleff], record: Callable[[Defined], None], services: BleffServices) -> None:
        self._game, self._record, self._services = game, record, services
        self._verdicts: dict[tuple[str, str], Future[Any]] = {}  # by the true meaning and the definition
        self._bluffs_used: set[str] = set()

    @property
    def given(self) -> dict[str, str]:
        return self._round.given

    def give(self, pawn: str, text: str) -> None:
        """No text takes their definition back."""
        self._record(Defined(pawn, text))
        if text:
            self._verdict(alike(text))

    def judged(self, loop: GameLoop) -> Judged:
        given = self.given
        verdicts = {text: loop.result(self._verdict(text)) for text in given.values()}
        verdicts = {text: self._coordinator_on(loop, text) if it == "ask" else it for text, it in verdicts.items()}
        self._verdicts = {}
        correct, doubtful = (tuple(pawn for pawn in given if verdicts[given[pawn]] == it) for it in ("yes", "ask"))
        return Judged(correct, doubtful)

    def house_bluff(self, dice: Random, taken: Collection[str] = ()) -> str:
        """One that fits the word's part of speech, and has not been heard in this game."""
        round = self._round
        part = round.word.part or ("verb" if round.truth.startswith("to ") else "noun")
        on_the_table = {round.truth, *round.given.values(), *taken}
        bluffs = [(alike(bluff.meaning), bluff.part) for bluff in self._services.bluffs]
        bluffs = [bluff for bluff in dice.sample(bluffs, len(bluffs)) if bluff[0] not in on_the_table]
        text, _ = min(bluffs, key=lambda bluff: (bluff[1] != part, bluff[0] in self._bluffs_used))
        self._bluffs_used.add(text)
        return text

    @property
    def _round(self) -> Round:
        round = self._game().round
        assert round
        return round

    def _verdict(self, text: str) -> Future[Any]:
        truth, exactness, services = self._round.word.meaning, self._game().settings.exactness, self._services
        if (truth, text) not in self._verdicts:
            self._verdicts[truth, text] = services.worker.submit(services.judge.judge, truth, text, exactness)
        return self._verdicts[truth, text]

    def _coordinator_on(self, loop: GameLoop, text: str) -> str:
        """The question is neither spoken nor shown, for that would give the definition away (rule F14)."""
        game = self._game()
        if not self._services.has_phone(game.party, game.coordinator):
            return "ask"
        seat = game.party.seats(str(game.coordinator))[0]
        display, name = loop.display, game.party.player(seat).name
        both = (phone.THE_CARD_SAYS.format(text=self._round.truth), phone.A_PLAYER_SAYS.format(text=text))
        display.private = {seat: Private(phone.IS_THE_PLAYER_RIGHT, both, options=YES_NO)}
        display.status[seat] = "asked"
        display.set(heading=lines.CHECKING_HEADING.format(name=name))
        loop.speak(lines.ONE_MOMENT)
        heard = loop.listen(YES_NO, TO_JUDGE, Countdown(TO_JUDGE))
        if answer := next((h.phrase for h in heard if h.seat == seat and h.phrase in YES_NO), None):
            display.reply(seat, phone.chose(game.party, answer))
        display.close_question()
        display.status[seat] = "reader"
        return "ask" if answer is None else "yes" if answer == YES else "no"
