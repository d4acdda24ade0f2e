"""Runs one race: reads the Definition, and hands what is heard to the referee until there is a ruling."""

import math
from collections.abc import Callable
from dataclasses import replace

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.blurt.disputes import Dispute
from voice_blurt.host.blurt.photo_finish import photo_finish
from voice_blurt.host.commands import Command
from voice_blurt.host.lines import blurt as lines
from voice_blurt.host.lines import phone
from voice_blurt.host.lines.commands import ME, PASS, words_for
from voice_blurt.host.lines.hints import NONE_AFTER_A_BID
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.reading import ClueReading
from voice_blurt.referee.answers import forms
from voice_blurt.referee.heard import Heard, Ruling, Verdict, Wanted
from voice_blurt.referee.matching import HESITATIONS, WRAPPING
from voice_blurt.referee.race import RaceReferee
from voice_blurt.referee.readings import readings
from voice_blurt.referee.words import words_in
from voice_blurt.rules.blurt import Blurt, Race, Silenced

RUNNER_UP = 0.7  # seconds that the host will wait for a runner-up to finish their word; chosen for pace


class Racing:
    """One race, from the start of its reading until the screens have shown how it went."""

    def __init__(self, loop: GameLoop, game: Blurt, race: Race, record: Callable[[Silenced], None]) -> None:
        self._loop, self._party, self._race, self._record = loop, game.party, race, record
        self._seats = game.party.seats(*race.pawns)
        pawns = {seat: game.party.player(seat).colour for seat in self._seats}
        pawns |= {ANYBODY: race.pawns[0]} if race.words else {}  # At one microphone, a guess is the bidder's, on trust.
        # The reading passes on only what began after it did.
        self.referee = RaceReferee(-math.inf, game.settings.tie_window, pawns, race.one_guess, race.silenced)
        self.reading = ClueReading(loop, race.definition, self._seats, race.words, race.unasked_hint)
        self.dispute = Dispute(race, self.referee)
        self.passed = False

    def run(self, introduction: str) -> Ruling:
        loop, ruling = self._loop, None
        loop.display.status |= dict.fromkeys(self._party.seats(*self._race.silenced), "silenced")
        self.reading.begin(introduction, afterwards=lines.expected(self._party))
        self.dispute.record(loop)
        refused = words_for(Command.HINT) if self._race.words else ()  # `_hear` says why
        for moment in self.reading.listen(self._race.seconds, refused):
            for heard in moment:
                self._hear(heard)
            if (ruling := self.referee.ruling(loop.listener.settled)) or self.passed:
                break
        loop.speech.hush()
        loop.display.close_question()
        self.dispute.stop(loop)
        self.dispute.hints = self.reading.hints.given
        return ruling or self.referee.ruling(math.inf) or Ruling(())

    def hear_pass(self, heard: Heard) -> None:
        """Only the turn's own players may pass, and only on a Definition that has begun (rule B24)."""
        since = self.reading.since
        if heard.seat in (ANYBODY, *self._seats) and since is not None and heard.began >= since:
            self.passed = True
            self._loop.display.reply(heard.seat, phone.chose(self._party, PASS))

    def timed(self, ruling: Ruling) -> Ruling:
        """The ruling with its margin, once any rival who was still speaking has finished."""
        loop, until = self._loop, self._loop.now + RUNNER_UP
        winners = self._party.seats(*(str(self._party.pawn(seat)) for seat in ruling.winners))
        while winners and loop.listener.speaking & ({*self._seats} - {*winners}) and loop.now < until:
            for heard in loop.tick(Wanted.of(self._race.definition)):
                self.referee.add(heard)
        return self.referee.timed(ruling)

    def was_silenced(self, pawn: str, ruling: Ruling) -> bool:
        """Whether this pawn had used up its guess before the word that decided the race."""
        return self.referee.silenced.get(pawn, math.inf) < ruling.words[0].began

    def show(self, ruling: Ruling) -> None:
        """Only now may the screens say what was heard: a near miss gives the answer away."""
        display = self._loop.display
        right_last = sorted(ruling.evidence, key=lambda heard: heard.verdict is Verdict.RIGHT)
        display.heard = {
            heard.seat: heard.text for heard in (*right_last, *ruling.words) if heard.text and heard.phrase != ME
        }
        finish = photo_finish(ruling, self.dispute, self.reading, self._loop.now)
        display.show(definition=self.reading.text, answer=self._race.definition.answer, finish=finish)

    def _hear(self, heard: Heard) -> None:
        if self._race.words and heard.phrase in words_for(Command.HINT):
            self._loop.notice(NONE_AFTER_A_BID)
        if heard.typed and heard.text == ME and heard.verdict is Verdict.WRONG:  # a player's key, which is no guess
            heard = replace(heard, verdict=Verdict.UNSURE, phrase=ME)
        if self._loop.listener.shared and not heard.typed and not self._may_blurt(heard.seat):
            heard = replace(
                heard, seat=ANYBODY
            )  # A voice can be mistaken, so the host asks before it rules against one.
        if self._race.one_guess and heard.typed and self._lists_guesses(heard):
            heard = replace(heard, verdict=Verdict.WRONG)
        before = {*self.referee.silenced}
        self.referee.add(heard)
        for pawn in {*self.referee.silenced} - before:
            self._record(Silenced(pawn))
            self._silence(self._party.seats(pawn))

    def _silence(self, seats: tuple[int, ...]) -> None:
        """Their phones take no more words, so that none can spoil the Definition."""
        display = self._loop.display
        for seat in seats:
            display.status[seat] = "silenced"
            display.private.pop(seat, None)
            display.reply(seat, phone.WRONG_WORD, refused=True)
        display.tell("silenced", players=seats)

    def _may_blurt(self, seat: int) -> bool:
        return seat in self._seats and self._party.pawn(seat) not in self.referee.silenced

    def _lists_guesses(self, heard: Heard) -> bool:
        cells = Wanted.of(self._race.definition).answers
        answers = {word for way in (*forms(cells), *map(words_in, cells)) for word in way}
        others = min((len({*way} - answers - WRAPPING - HESITATIONS) for way in readings(heard.text)), default=0)
        return heard.verdict is Verdict.RIGHT and others > 1
