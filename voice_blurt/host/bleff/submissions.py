"""Takes Bleff's definitions from text to verdict: each is saved as it is given, and judged while the others think."""

from collections.abc import Callable, Collection
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import Any

from voice_blurt.host.bleff.house_bluffs import house_bluff
from voice_blurt.host.bleff.services import BleffServices
from voice_blurt.host.lines import bleff as lines
from voice_blurt.host.lines import phone
from voice_blurt.host.lines.commands import YES, YES_NO
from voice_blurt.host.loop import Countdown, GameLoop
from voice_blurt.host.views import Private
from voice_blurt.judge.judge import by_any_sense, is_false
from voice_blurt.rules.bleff import Bleff, Defined, Judged, Lent, Round, alike
from voice_blurt.rules.cards import Word
from voice_blurt.storage.scores import Scores

TO_JUDGE = 20.0  # seconds that a coordinator has to say whether a definition is right


class Submissions:
    """The definitions of the round in play, and the bluffs that the house adds to them."""

    def __init__(
        self,
        game: Callable[[], Bleff],
        record: Callable[[Defined | Lent], None],
        services: BleffServices,
        scores: Scores,
    ) -> None:
        self._game, self._record, self._services, self._scores = game, record, services, scores
        self._verdicts: dict[tuple[Word, str], Future[Any]] = {}  # by the card and the definition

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
        """Its lender counts as read, so that on another evening, or in a rematch, that word comes last."""
        words, judge = self._services.spare_words, self._services.judge
        spare = [words[place] for stack in self._scores.pile(words, dice).stacks for place in stack]
        bluff = house_bluff(self._game(), spare, dice, taken, partial(is_false, judge, self._round.word.senses))
        self._record(Lent(bluff.lender.word, bluff.text))
        self._scores.read(bluff.lender)
        return bluff.text

    @property
    def _round(self) -> Round:
        round = self._game().round
        assert round
        return round

    def _verdict(self, text: str) -> Future[Any]:
        word, exactness, services = self._round.word, self._game().settings.exactness, self._services
        if (word, text) not in self._verdicts:
            work = services.worker.submit(by_any_sense, services.judge, word.senses, text, exactness)
            self._verdicts[word, text] = work
        return self._verdicts[word, text]

    def _coordinator_on(self, loop: GameLoop, text: str) -> str:
        """The question is neither spoken nor shown, for that would give the definition away (rule F14)."""
        game = self._game()
        if not self._services.has_phone(game.party, game.coordinator):
            return "ask"
        seat = game.party.seats(str(game.coordinator))[0]
        display, name = loop.display, game.party.player(seat).name
        card = (phone.THE_CARD_SAYS.format(text=alike(sense)) for sense in self._round.word.senses)
        both = (*card, phone.A_PLAYER_SAYS.format(text=text))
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
