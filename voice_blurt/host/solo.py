"""Hosts solo practice (rule B21)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voice_blurt.host import sounds
from voice_blurt.host.asking import ask
from voice_blurt.host.commands import Command, Interruption
from voice_blurt.host.display import new_name
from voice_blurt.host.guesses import Guesses
from voice_blurt.host.host import Evening, Host, Summary
from voice_blurt.host.lines import common, news, phone, rules
from voice_blurt.host.lines import solo as lines
from voice_blurt.host.lines.commands import NO, YES_NO, words_for
from voice_blurt.host.loop import LAST_WORD, Handlers
from voice_blurt.host.reading import ClueReading, SoundLost
from voice_blurt.host.review import review
from voice_blurt.host.views import News, Private
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.pile import Replaced
from voice_blurt.rules.solo import Attempt, Attempted, Solo, Trusted
from voice_blurt.storage.journal import Journal
from voice_blurt.storage.progress import Progress, RunKind, folded, percent_right

CHEER = 0.4  # seconds for the chime
ABOUT_THE_LAST = 5.0  # seconds into a Definition, in which "I said it" may still mean the one before
LAST_APPEAL = 2.0  # seconds that are left for it after a run's last word
SKIP = words_for(Command.SKIP)


class SoloHost(Host[Solo]):
    """Runs one solo run."""

    def __init__(self, evening: Evening, journal: Journal[Solo]) -> None:
        super().__init__(evening, journal)
        self._run = journal.path.stem  # its id in the scores
        self._guesses = Guesses(self.loop)
        self._reading: ClueReading | None = None  # while a Definition is open
        self._began = 0.0  # when it opened, on the game's clock
        self._open = self._missed = ""  # names for a phone's "I said it": this Definition's, and the last if missed
        self._said_it = False  # of the open one

    def introduction(self) -> str:
        return self.loop.explain(rules.SOLO)

    def commands(self) -> tuple[Command, ...]:
        playing = (Command.PAUSE, Command.REPEAT, Command.SCORES, Command.SKIP, Command.HINT, Command.APPEAL)
        return playing if self.game.question else ()

    def handlers(self) -> Handlers:
        return {**super().handlers(), Command.HINT: self._hear_hint, Command.APPEAL: self._hear_said_it}

    def appeals(self) -> Mapping[int, str]:
        """Early in a Definition, and before any guess at it, "I said it" can only be about the one before."""
        guessed = self._guesses.made if self._missed else self._guesses.last
        moved_on = self._reading and (guessed or self.loop.clock - self._began > ABOUT_THE_LAST)
        name = self._open if moved_on else self._missed
        return {1: name} if name and not self.display.view.paused else {}

    def ask(self) -> None:
        attempt, loop = self.game.question, self.loop
        assert isinstance(attempt, Attempt)
        if attempt.left is None:  # A timed run needs no pause for an empty room: it ends by itself.
            self.between_turns()
        self.display.stage("turn", "" if self.game.attempts else rules.SOLO)
        self._reading = reading = ClueReading(loop, attempt.definition, [1], unasked_hint=self.game.settings.hinted)
        self._began, self._open, self._guesses, self._said_it = loop.clock, new_name(), Guesses(loop), False
        try:
            attempted = self._attempt(attempt, reading)
        except (Interruption, KeyboardInterrupt, SystemExit):
            # A quit buys no time, on the clock or to think: the seconds are spent, and so is the card.
            if attempt.left is not None and reading.since is not None:
                self._keep(Attempted(False, round(loop.clock - self._began, 2), cut_off=True))
            raise
        except SoundLost:
            self._reading = None
            self.display.close_question()
            self.display.announce_to_all(phone.REPLACED)
            self.record(Replaced())
            self.display.tell("replaced")
            loop.say(common.REPLACED)
            return
        self._reading, self._missed = None, "" if attempted.right or self._said_it else self._open
        self._rule(attempt.definition, replace(attempted, hints=reading.hints.given, wrong_words=self._guesses.wrong))

    def _attempt(self, attempt: Attempt, reading: ClueReading) -> Attempted:
        """The clock runs all the time, except while the host gives an answer."""
        loop, left, whole = self.loop, attempt.left, self.game.settings.seconds or 0
        began = self._began
        loop.count(left, whole)
        reading.begin(afterwards=[self.game.deck[place].text for place in self.game.pile.card(2)])
        loop.display.private = {1: Private(options=SKIP)}
        for moment in reading.listen(attempt.seconds, SKIP, countdown=False):
            spent = round(loop.clock - began, 2)
            for heard in moment:
                if heard.phrase in SKIP:
                    loop.display.reply(1, phone.SKIPPED)
                    return Attempted(False, spent, skipped=True)
                if heard.verdict is not Verdict.RIGHT:
                    self._guesses.answer(heard)
                elif left is None or spent - (loop.now - heard.began) <= left:
                    loop.display.heard[1] = heard.text
                    return Attempted(True, spent + CHEER, reading.seconds_to(heard.began))
            if self._said_it:
                return Attempted(False, spent)
            if left is not None:
                loop.count(left - spent, whole)
                if spent - min(loop.now - loop.listener.settled, LAST_WORD) >= left:
                    return Attempted(False, spent, cut_off=loop.speech.speaking and not reading.hints.given)
        return Attempted(False, round(loop.clock - began, 2))

    def _rule(self, definition: Definition, attempted: Attempted) -> None:
        loop = self.loop
        loop.speech.hush()
        if not self._said_it:
            loop.speech.play(sounds.CHIME if attempted.right else sounds.BUZZ)
        self._keep(attempted)
        self.display.close_question()
        loop.count(self.game.left, self.game.settings.seconds or 0)
        self.display.set(definition=definition.text, answer=definition.answer)
        self.display.set(heading=self._what_was_heard(attempted))
        self._tell_ruling()
        if self._said_it:
            self._check_said_it(definition)
        elif attempted.right:
            with loop.obeying(Command.PAUSE):
                loop.wait(CHEER)
        else:
            self._give_answer(definition, attempted)

    def _what_was_heard(self, attempted: Attempted) -> str:
        """To stand above a missed word."""
        if attempted.right:
            return ""
        if guess := self._guesses.last:
            return lines.response(guess)
        listened = self.loop.listener.recogniser and not (attempted.skipped or attempted.cut_off)
        return lines.NO_GUESS if listened else ""

    def _give_answer(self, definition: Definition, attempted: Attempted) -> None:
        """A player who may have been misheard is told how to say so. After the last word, they are given the time."""
        loop, guess, time = self.loop, self._guesses.last, lines.TIME if self.game.left == 0 else ""
        misheard = guess is not None and not guess.typed
        unheard = loop.listener.recogniser and not attempted.skipped
        with loop.obeying(Command.PAUSE, Command.APPEAL):
            loop.say(time, lines.it_was(definition), loop.explain(rules.APPEAL) if misheard else "")
            loop.wait(LAST_APPEAL if (misheard or unheard) and self.game.winner else 0)

    def _keep(self, event: Attempted | Trusted) -> None:
        self.record(event)
        self.evening.scores.attempted(self._run, self.game)

    def _tell_ruling(self, **more: bool) -> None:
        definition, attempted = self.game.attempts[-1]
        self.display.tell("ruling", winners=[1] if attempted.right else [], answer=definition.answer, **more)
        self.display.announce(news.after_attempt(definition.answer, attempted.right, self.game.score))
        self.show_board()

    def _hear_hint(self, heard: Heard) -> None:
        if self._reading:
            self._reading.hints.ask(heard)

    def _hear_said_it(self, heard: Heard) -> None:
        if not (name := self.appeals().get(1)):
            why = common.NOTHING_COUNTS if self.display.view.paused else lines.NOTHING_MISSED
            self.display.reply(1, why, refused=True)
            self.loop.notice(why)
        elif name == self._missed:
            self._trust()
        else:
            self.display.reply(1, phone.APPEALING)
            self._said_it = True

    def _check_said_it(self, definition: Definition) -> None:
        """They spoke before they saw the word, so they may have been sure of a wrong one. Silence keeps their claim."""
        with self.loop.obeying(Command.PAUSE, Command.REPEAT):
            question = f"{lines.it_was(definition)} {lines.DID_YOU_SAY_IT}"
            reply = ask(self.loop, question, YES_NO, [1], times=1, also=words_for(Command.APPEAL))
            if not reply or reply.phrase != NO:
                self._trust()
                self.loop.wait(CHEER)

    def _trust(self) -> None:
        commands, self._missed = self.loop.commands, ""
        self._keep(Trusted())
        self.loop.commands = commands  # It happens in the middle of something else, which goes on.
        self.loop.speech.play(sounds.CHIME)
        self.display.set(heading=lines.trusted(self.game.attempts[-1][0]))
        self._tell_ruling(appeal=True)

    def summary(self) -> Summary:
        learning = self._progress.learning()
        in_deck = [learning.get(word) for word in {folded(card.answer) for card in self.game.deck}]
        evenings = [percent_right(results) for results in self._progress.by_evening().values() if results]
        return lines.summary(self._scores, evenings, [*filter(None, in_deck)], self._attempts)

    def announce_the_end(self) -> None:
        self.display.announce({1: News(lines.result(self._scores), tone="good" if self.game.score else "")})

    def last_words(self) -> str:
        before, now = self._progress.learning(leaving_out=self._run), self._progress.learning()
        changes = {card: (before.get(folded(card.answer)), now.get(folded(card.answer))) for card, _ in self._attempts}
        further = {card: new for card, (old, new) in changes.items() if old and new and new.step > old.step}
        self.loop.speech.respell(*further)
        return lines.last_words(self._scores, further)

    def after_the_end(self) -> None:
        last_try = {definition: attempted.right for definition, attempted in self._attempts}
        missed: Sequence[Definition] = [definition for definition, right in last_try.items() if not right]
        if missed and not self.loop.deserted:
            missed = review(self.loop, missed)
            self.show_the_end()
        if missed:
            self.loop.speech.respell(*missed)
            self.loop.speak(lines.to_remember(missed))

    @property
    def _attempts(self) -> list[tuple[Definition, Attempted]]:
        return [(definition, attempt) for definition, attempt in self.game.attempts if not attempt.cut_off]

    @property
    def _progress(self) -> Progress:
        return self.evening.scores.progress(self.game.party.player(1).name)

    @property
    def _scores(self) -> list[int]:
        """This player's, in runs like this one. This run's is last."""
        return self._progress.scores(RunKind.of(self.game.settings))
