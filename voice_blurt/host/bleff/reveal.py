"""The end of a Bleff round: the reveal, and then the table's say on what was correct (rules F11, F12 and F14)."""

from collections.abc import Callable
from dataclasses import replace
from itertools import filterfalse
from textwrap import shorten
from typing import Any

from voice_blurt.hearing.block import ANYBODY, RATE
from voice_blurt.host import sounds
from voice_blurt.host.asking import choose, offer, offering, poll
from voice_blurt.host.commands import Command
from voice_blurt.host.lines import bleff as lines
from voice_blurt.host.lines import common, phone, rules
from voice_blurt.host.lines.commands import APPEAL, PASS, words_for
from voice_blurt.host.lines.english import listed
from voice_blurt.host.loop import Countdown, GameLoop
from voice_blurt.host.views import Choice, Private
from voice_blurt.referee.heard import Heard
from voice_blurt.rules.bleff import LONGEST_DEFINITION, Appealed, Round, alike
from voice_blurt.rules.party import Party

APPEALS = (APPEAL, *words_for(Command.APPEAL))
TO_APPEAL = 2.5  # seconds after the truth is out; chosen for pace


class Revealing:
    """One round's reveal: the bluffs that fooled somebody, then the truth, and then any appeals."""

    def __init__(self, loop: GameLoop, party: Party, round: Round, record: Callable[[Appealed], None]) -> None:
        self._loop, self._party, self._round, self._record = loop, party, round, record
        self._choices = {text: Choice(text) for text in round.choices}
        self._appeals: list[Heard] = []
        self._untold = [*map(alike, round.word.also)]

    def run(self) -> None:
        loop, round = self._loop, self._round
        loop.display.tell("reveal", truth=round.truth, cancelled=round.cancelled)
        status = loop.display.status
        with offering(loop, lines.DISPUTE, (APPEAL,), self._party.everyone):
            loop.display.status = status  # Nobody is waited for.
            if round.cancelled:
                self._uncover(round.truth, true=True)
                self._say(lines.CANCELLED.format(text=round.truth))
            else:
                self._build_up_to_the_truth()
            if any(round.given[pawn] != round.truth for pawn in round.set_aside):
                self._tell_other_senses()
            for pawn in round.set_aside:
                text = round.given[pawn]
                self._uncover(text, true=True, authors=self._names(round.authors(text)))
                line = lines.WORD_FOR_WORD if text == round.truth else lines.GOT_IT_RIGHT
                self._say(line.format(name=self._party.name(pawn), text=text))
            self._wait_for_appeals()
        self._settle()

    def _tell_other_senses(self) -> None:
        """Only where a ruling hangs on them. They stay on the screens, for the table to judge by."""
        if self._untold:
            truth = self._round.truth
            self._uncover(truth, text=shorten(lines.with_other_senses(truth, self._untold), LONGEST_DEFINITION))
            self._say(lines.can_also_mean(self._untold))
            self._untold = []

    def _wait_for_appeals(self) -> None:
        """The first time, the scoring is explained meanwhile, which takes longer than the wait would."""
        if explained := " ".join(filter(None, map(self._loop.explain, (rules.LATE_APPEAL, rules.POINTS)))):
            self._say(explained)
        else:
            self._say("", then=TO_APPEAL, clock=Countdown(TO_APPEAL))

    def _build_up_to_the_truth(self) -> None:
        """The best bluff is the last, but for one that may be right.

        Those that fooled nobody stay covered until the truth, as any might be it.
        """
        loop, round = self._loop, self._round
        bluffs = [text for text in round.choices if text != round.truth]
        fooled = {text: len({*round.voters(text)} - {*round.authors(text)}) for text in bluffs}
        for text in sorted(filter(fooled.get, bluffs), key=lambda text: (self._is_doubtful(text), fooled[text])):
            voters, authors = self._names(round.voters(text)), self._names(round.authors(text))
            self._uncover(text, voters=voters)
            self._say(lines.WENT_FOR_IT.format(text=text, voters=listed(voters)))
            self._uncover(text, authors=authors or (lines.HOUSE,))
            self._say(lines.whose_bluff(authors, self._is_doubtful(text)))
        finders = self._names(round.voters(round.truth))
        loop.speech.prepare(truth := lines.the_truth(round.truth, finders))
        self._say(lines.REALLY_MEANS.format(word=round.word.word), then=0)
        loop.speech.play(sounds.SUSPENSE)
        self._listen(len(sounds.SUSPENSE) / RATE)
        for text in filterfalse(fooled.get, bluffs):
            authors = self._names(round.authors(text)) or (lines.HOUSE,)
            self._uncover(text, voters=self._names(round.voters(text)), authors=authors, unread=True)
        self._uncover(round.truth, true=True, voters=finders)
        loop.speech.play(sounds.CHIME)
        self._say(truth)

    def _is_doubtful(self, text: str) -> bool:
        return text in map(self._round.given.get, self._round.doubtful)

    def _uncover(self, text: str, /, **known: Any) -> None:
        """Show more of what is `known` about one choice."""
        self._choices[text] = replace(self._choices.get(text, Choice(text)), **known)
        self._loop.display.set(choices=tuple(self._choices.values()))

    def _say(self, text: str, then: float = 0.2, clock: Countdown | None = None) -> None:
        if text:
            self._loop.speak(text)
        elif not self._loop.speech.speaking:
            self._loop.speech.hush()
        self._listen(then, clock)

    def _listen(self, seconds: float, clock: Countdown | None = None) -> None:
        """An appeal made during the show waits for the end of it."""
        for heard in self._loop.listen(APPEALS, seconds, clock):
            if heard.phrase in APPEALS:
                self._appeals.append(heard)
                offer(self._loop, heard.seat, options=())
                self._loop.display.reply(heard.seat, phone.APPEAL_WAITS)

    def _settle(self) -> None:
        """Each verdict of the table's is saved before it is announced, and is never asked for twice."""
        round, heading = self._round, self._loop.display.view.heading
        disputed = [*(() if round.cancelled else round.doubtful), *map(self._appealed, self._appeals)]
        for text in dict.fromkeys(round.given[pawn] for pawn in disputed if pawn):
            if text not in round.appeals:
                self._put_to_the_table(text)
        self._loop.display.show(heading=heading)

    def _put_to_the_table(self, text: str) -> None:
        loop, authors = self._loop, self._round.authors(text)
        names, was_right = listed(self._names(authors)), authors[0] in self._round.set_aside
        voters = self._party.seats(*(pawn for pawn in self._party.pawns if pawn not in authors))
        self._tell_other_senses()
        loop.display.show(heading=lines.APPEAL_HEADING.format(names=names, text=text))
        loop.display.tell("appeal", player=self._party.seats(authors[0])[0], judges=voters)
        question = lines.IS_THAT_THE_MEANING.format(names=names, text=text)
        loop.display.private = dict.fromkeys(self._party.seats(*authors), Private(note=phone.YOUR_DEFINITION))
        right = poll(loop, question, voters or self._party.everyone, of_all=True, prompt=phone.IS_THAT_THE_MEANING)
        self._record(Appealed(authors[0], was_right if right is None else right))
        loop.display.close_question()
        unruled = self._is_doubtful(text)  # The table has heard no ruling that could stand or fall.
        if right in (None, was_right):
            loop.display.announce_to_all(stands := lines.COUNTS_AS_A_BLUFF if unruled else lines.STANDS)
            loop.say(stands)
        else:
            self._uncover(text, true=bool(right) or text == self._round.truth, authors=self._names(authors))
            loop.display.announce_to_all(
                (phone.TABLE_SAYS_RIGHT if right else phone.TABLE_SAYS_WRONG).format(text=text)
            )
            loop.say(lines.COUNTS_AS_RIGHT if unruled else common.UPHELD if right else lines.OVERRULED)

    def _appealed(self, heard: Heard) -> str | None:
        """Whose definition an appeal is about: one's own, unless there is a correct one to object to."""
        given, own = tuple(self._round.given), self._party.pawn(heard.seat)
        if own in given and (heard.phrase != APPEAL or {*self._round.set_aside} <= {own}):
            return own
        seats = self._party.everyone if heard.seat == ANYBODY else (heard.seat,)
        chosen = given and choose(self._loop, lines.WHOSE_DEFINITION, (*given, PASS), seats, phone.WHOSE_DEFINITION)
        return next((pawn for pawn in given if pawn == chosen), None)

    def _names(self, pawns: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(self._party.name, pawns))
