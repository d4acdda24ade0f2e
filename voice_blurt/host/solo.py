"""Hosts solo practice (rule B21)."""

from voice_blurt.host import sounds
from voice_blurt.host.commands import Command, Interruption
from voice_blurt.host.host import Host, Summary
from voice_blurt.host.lines import common, news, phone, rules
from voice_blurt.host.lines import solo as lines
from voice_blurt.host.lines.commands import words_for
from voice_blurt.host.loop import LAST_WORD
from voice_blurt.host.reading import ClueReading, SoundLost
from voice_blurt.host.views import News, Private
from voice_blurt.referee.heard import Verdict
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.pile import Replaced
from voice_blurt.rules.solo import Attempt, Attempted, Solo

CHEER = 0.4  # seconds for the chime
SKIP = words_for(Command.SKIP)


class SoloHost(Host[Solo]):
    """Runs one solo run."""

    def introduction(self) -> str:
        return self.loop.explain(rules.SOLO)

    def commands(self) -> tuple[Command, ...]:
        return (Command.PAUSE, Command.REPEAT, Command.SCORES, Command.SKIP) if self.game.question else ()

    def ask(self) -> None:
        attempt, loop = self.game.question, self.loop
        assert isinstance(attempt, Attempt)
        if attempt.left is None:  # A timed run needs no pause for an empty room: it ends by itself.
            self.between_turns()
        self.display.stage("turn", "" if self.game.attempts else rules.SOLO)
        reading, began = ClueReading(loop, attempt.definition, [1]), loop.clock
        try:
            attempted = self._attempt(attempt, reading)
        except (Interruption, KeyboardInterrupt, SystemExit):
            # A quit buys no time, on the clock or to think: the seconds are spent, and so is the card.
            if attempt.left is not None and reading.since is not None:
                self._keep(attempt, Attempted(False, round(loop.clock - began, 2), cut_off=True))
            raise
        except SoundLost:
            self.display.close_question()
            self.display.announce_to_all(phone.REPLACED)
            self.record(Replaced())
            self.display.tell("replaced")
            loop.say(common.REPLACED)
            return
        loop.speech.hush()
        loop.speech.play(sounds.CHIME if attempted.right else sounds.BUZZ)
        self._keep(attempt, attempted)
        answer = attempt.definition.answer
        self.display.tell("ruling", winners=[1] if attempted.right else [], answer=answer)
        self.display.close_question()
        loop.count(self.game.left, self.game.settings.seconds or 0)
        self.display.announce(news.after_attempt(answer, attempted.right, self.game.score))
        self.display.set(definition=attempt.definition.text, answer=answer)
        self.show_board()
        with loop.obeying(Command.PAUSE):
            if attempted.right:
                loop.wait(CHEER)
            else:
                loop.say(lines.TIME if self.game.left == 0 else "", lines.IT_WAS.format(answer=answer))

    def _keep(self, attempt: Attempt, attempted: Attempted) -> None:
        scores = self.evening.scores
        self.record(attempted)
        scores.read(attempt.definition, missed=None if attempted.cut_off else not attempted.right)
        if self.game.winner:
            scores.ran(self._name, self.game.settings.seconds, self.game.score)

    def _attempt(self, attempt: Attempt, reading: ClueReading) -> Attempted:
        """The clock runs all the time, except while the host gives an answer."""
        loop, left, whole = self.loop, attempt.left, self.game.settings.seconds or 0
        began = loop.clock
        loop.count(left, whole)
        reading.begin(afterwards=[self.game.deck[place].text for place in self.game.pile.card(2)])
        loop.display.private = {1: Private(options=SKIP)}
        for moment in reading.listen(attempt.seconds, SKIP, countdown=False):
            spent = round(loop.clock - began, 2)
            for heard in moment:
                if heard.verdict is Verdict.RIGHT and (left is None or spent - (loop.now - heard.began) <= left):
                    return Attempted(True, spent + CHEER, reading.seconds_to(heard.began))
                if heard.phrase in SKIP:
                    loop.display.reply(1, phone.SKIPPED)
                    return Attempted(False, spent)
            if left is not None:
                loop.count(left - spent, whole)
                if spent - min(loop.now - loop.listener.settled, LAST_WORD) >= left:
                    return Attempted(False, spent, cut_off=loop.speech.speaking)
        return Attempted(False, round(loop.clock - began, 2))

    def summary(self) -> Summary:
        return lines.summary(self._runs(), self._attempts)

    def announce_the_end(self) -> None:
        self.display.announce({1: News(lines.result(self._runs()), tone="good" if self.game.score else "")})

    def last_words(self) -> str:
        self.loop.speech.respell(*(definition for definition, _ in self._attempts))
        return lines.last_words(self._runs(), self._attempts)

    @property
    def _attempts(self) -> list[tuple[Definition, Attempted]]:
        return [(definition, attempt) for definition, attempt in self.game.attempts if not attempt.cut_off]

    @property
    def _name(self) -> str:
        return self.game.party.player(1).name

    def _runs(self) -> list[int]:
        """This player's scores, which end with this run's."""
        return self.evening.scores.runs(self._name, self.game.settings.seconds)
