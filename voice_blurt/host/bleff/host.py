"""Puts Bleff's questions to the table, and announces what comes of them."""

from functools import partial

from voice_blurt.hearing.seating import EACH
from voice_blurt.host.asking import ask, numbers, said_back
from voice_blurt.host.bleff.defining import Defining
from voice_blurt.host.bleff.in_turns import DefiningInTurns
from voice_blurt.host.bleff.reveal import Revealing
from voice_blurt.host.bleff.services import BleffServices
from voice_blurt.host.bleff.submissions import Submissions
from voice_blurt.host.bleff.voting import take_vote
from voice_blurt.host.commands import Command, Interruption
from voice_blurt.host.host import Evening, Host, Summary
from voice_blurt.host.lines import bleff as lines
from voice_blurt.host.lines import news, phone, rules
from voice_blurt.host.lines.english import count, sentence
from voice_blurt.host.views import Choice, Private
from voice_blurt.rules import bleff
from voice_blurt.rules.bleff import Bleff, Round
from voice_blurt.rules.history import Abandoned, Undone
from voice_blurt.rules.pile import Replaced
from voice_blurt.storage.journal import Journal

TO_PICK = 10.0  # seconds after each asking


class BleffHost(Host[Bleff]):
    """Runs one game of Bleff."""

    def __init__(self, evening: Evening, journal: Journal[Bleff], services: BleffServices) -> None:
        super().__init__(evening, journal)
        self._services = services
        self._submissions = Submissions(lambda: self.game, self.record, services, evening.scores)
        self._was_read: tuple[str, ...] = ()
        self._card_seen = False  # by a coordinator who has not yet picked from it

    def ask(self) -> None:
        if self.game.round:
            self.loop.speech.respell(self.game.round.word)
        match self.game.question, self.game.round:
            case bleff.Pick(), _:
                self.between_turns()
                if isinstance(pick := self.game.question, bleff.Pick):  # One who left may have been level in the lead.
                    self._pick(pick)
            case bleff.Define() as define, _:
                self._define(define)
            case bleff.Deal(definitions, house), _:
                dice, choices = self.journal.dice(), [*definitions]
                for _ in range(house):
                    choices.append(self._submissions.house_bluff(dice, choices))
                self.record(bleff.Dealt(tuple(dice.sample(choices, len(choices)))))
            case bleff.Vote(pawn), Round() as round:
                self._vote(pawn, round)
            case bleff.Reveal(), Round() as round:
                self._score(round)

    def introduction(self) -> str:
        family = self.loop.explain(rules.FAMILY) if self.game.settings.family else ""
        return f"{super().introduction()} {self.loop.explain(rules.BLEFF)} {family}".strip()

    @property
    def may_undo(self) -> bool:
        return super().may_undo or isinstance(self.game.question, bleff.Vote | bleff.Reveal)

    def taking_back(self) -> bleff.Unvoted | Abandoned | Undone:
        match self.game.question:
            case bleff.Vote():
                return bleff.Unvoted()
            case bleff.Reveal():  # It is this round that they mean.
                return Abandoned()
        return Undone()

    def settle(self, why: Interruption) -> None:
        if why.command in (Command.UNDO, Command.REDO):
            self.display.unsent = {}
            if self._card_seen:  # Somebody else may coordinate now, and whoever saw it would know the meaning.
                self._card_seen = False
                self.record(Replaced())
        super().settle(why)

    def summary(self) -> Summary:
        party = self.game.party
        order = sorted(party.squares.items(), key=lambda pawn: -pawn[1])
        return tuple((party.name(pawn), count(square, "point")) for pawn, square in order)

    def last_words(self) -> str:
        return lines.GRAN_BLEFF.format(winner=super().last_words())

    def _pick(self, pick: bleff.Pick) -> None:
        party, coordinator, number = self.game.party, self.game.coordinator, "1"
        if coordinator and pick.card[1:]:
            seats, name, options = party.seats(coordinator), party.name(coordinator), numbers(len(pick.card))
            self.loop.speech.respell(*pick.card)
            words = () if self._services.has_phone(party, coordinator) else tuple(word.word for word in pick.card)
            self.display.stage("question", lines.PICK_HEADING.format(name=name), choices=tuple(map(Choice, words)))
            card = (phone.ON_THE_CARD.format(word=word.word, meaning=word.meaning) for word in pick.card)
            self.display.private = {seats[0]: Private(lines=tuple(card))}
            self._card_seen = True
            self.display.tell("pick", player=seats[0], words=len(options))
            question = lines.PICK.format(name=name, words=lines.read_out(words)).strip()
            asking = partial(ask, self.loop, question, options, seats, prompt=phone.PICK, seconds=TO_PICK)
            number = said_back(self.loop, asking, options, sentence) or number
        self._card_seen = False
        self.record(bleff.Picked(int(number)))
        self.display.unsent = {}
        self.evening.scores.read(pick.card[int(number) - 1])

    def _define(self, define: bleff.Define) -> None:
        self._was_read = ()
        self.display.stage("define", word=define.word.word)
        self._show_parts()
        seating = self.loop.listener.seating
        defining = DefiningInTurns if self._services.dictation and seating and seating.setup != EACH else Defining
        defining(self.loop, self.game, define, self._submissions, self._services).run()
        self.record(self._submissions.judged(self.loop))

    def _vote(self, pawn: str, round: Round) -> None:
        loop, party, choices = self.loop, self.game.party, tuple(map(Choice, round.choices))
        if self._was_read != round.choices:
            self.display.stage("choices", word=round.word.word, choices=choices)
            self._show_parts()
            self.display.tell("choices", definitions=round.choices)
            loop.speak(lines.read_out(round.choices))
            for heard in loop.listen(numbers(len(choices)), 0):
                if heard.phrase in numbers(len(choices)):  # Speaking up now would cut the reading short.
                    loop.notice(lines.VOTES_LATER)
            loop.say(loop.explain(rules.VOTE))
            self._was_read = round.choices
        heading = lines.VOTE_HEADING.format(name=party.name(pawn))
        self.display.stage("vote", heading, word=round.word.word, choices=choices)
        self._show_parts()
        self.record(bleff.Voted(take_vote(loop, round.choices, party.seats(pawn)[0])))

    def _show_parts(self) -> None:
        """Tell each phone how its player stands in this round: how they voted, or why they do not."""
        party, round, coordinator = self.game.party, self.game.round, self.game.coordinator or ""
        assert round
        notes = {
            pawn: phone.VOTED.format(number=vote) if vote else phone.ABSTAINED for pawn, vote in round.votes.items()
        }
        notes |= {coordinator: phone.COORDINATING, **dict.fromkeys(round.set_aside, phone.YOU_KNEW_IT)}
        self.display.private = {seat: Private(note=note) for pawn, note in notes.items() for seat in party.seats(pawn)}
        self.display.status = dict.fromkeys(party.seats(coordinator), "reader")

    def _score(self, round: Round) -> None:
        before, heading = self.game.party, lines.CANCELLED_HEADING if round.cancelled else ""
        self.display.stage("reveal", heading, word=round.word.word, choices=tuple(map(Choice, round.choices)))
        self._show_parts()
        Revealing(self.loop, before, round, self.record).run()
        revealed = self.game
        assert revealed.round
        self.record(bleff.Scored(revealed.round.correct))
        self.display.close_question()
        self.display.announce(news.after_round(revealed, self.game.party))
        self.show_board()
        after = self.game.party.squares
        self.loop.say(lines.moves({before.name(pawn): after[pawn] - before.squares[pawn] for pawn in after}))
        self.remarker.after_round(self.journal.history)
