"""Follows one game for the host: says its remarks, and finds the players' feats at its end."""

from collections.abc import Iterable, Sequence
from typing import Any

from voice_blurt.host.loop import GameLoop
from voice_blurt.host.reading import ClueReading
from voice_blurt.host.remarks.bleff import round_occasions
from voice_blurt.host.remarks.blurt import RaceDetails, coming_answers, race_occasions
from voice_blurt.host.remarks.choosing import Occasion, Said, choose_remark
from voice_blurt.host.remarks.feats import bleff_feats, blurt_feats
from voice_blurt.host.speech_player import BETWEEN_SENTENCES
from voice_blurt.referee.heard import Ruling
from voice_blurt.rules.bleff import Bleff
from voice_blurt.rules.blurt import Blurt
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.history import History
from voice_blurt.rules.story import PastRace, PastRound
from voice_blurt.storage.remarks import RemarkLog


class Remarker:
    """What has been noticed and said in one game. Without a `log` it makes no remarks."""

    def __init__(self, loop: GameLoop, log: RemarkLog | None) -> None:
        self._loop, self._log = loop, log
        self._turns: tuple[str, ...] = ()
        self._details: dict[Definition, RaceDetails] = {}

    def after_race(self, history: History[Blurt], ruling: Ruling, reading: ClueReading) -> None:
        game, races = history.game, _races(history)
        words_read = reading.words_by(ruling.words[0].began) if ruling.words else 0
        details = RaceDetails.of(ruling, words_read, self._loop.listener.shared)
        self._details[races[-1].race.definition] = details
        if not game.winner:
            self._remark_on(race_occasions(game, races, details), coming_answers(game))

    def after_round(self, history: History[Bleff]) -> None:
        if not history.game.winner:
            self._remark_on(round_occasions(_rounds(history), len(history.game.board)))

    def feats(self, history: History[Any]) -> dict[int, str]:
        """By seat. Solo has a summary of its own."""
        match history.game:
            case Blurt() as blurt:
                return blurt_feats(blurt, _races(history), self._details)
            case Bleff() as bleff:
                return bleff_feats(bleff, _rounds(history))
        return {}

    def _remark_on(self, occasions: Iterable[Occasion], answers: Sequence[str] = ()) -> None:
        loop, log = self._loop, self._log
        remark = log and choose_remark(occasions, Said(self._turns, log.this_evening, log.earlier), answers)
        self._turns += (remark.line if remark else "",)
        if log and remark:
            log.add(remark.line)
            loop.speech.prepare(remark.text)
            loop.wait(BETWEEN_SENTENCES)
            loop.display.tell("remark", text=remark.text)
            loop.say(remark.text)


def _races(history: History[Any]) -> list[PastRace]:
    return [past for past in history.story if isinstance(past, PastRace)]


def _rounds(history: History[Any]) -> list[PastRound]:
    return [past for past in history.story if isinstance(past, PastRound)]
