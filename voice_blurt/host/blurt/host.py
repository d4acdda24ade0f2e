"""Puts Blurt's questions to the table, and announces what comes of them."""

from collections.abc import Mapping
from dataclasses import replace

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host import sounds
from voice_blurt.host.asking import ask
from voice_blurt.host.blurt.bidding import take_bids
from voice_blurt.host.blurt.claims import Claims
from voice_blurt.host.blurt.disputes import Dispute
from voice_blurt.host.blurt.photo_finish import close_margin
from voice_blurt.host.blurt.racing import Racing
from voice_blurt.host.commands import Command, Interruption
from voice_blurt.host.host import Evening, Host, Summary
from voice_blurt.host.lines import blurt as lines
from voice_blurt.host.lines import common, news, phone, rules
from voice_blurt.host.lines.commands import ME, PASS
from voice_blurt.host.lines.english import either, listed, paired
from voice_blurt.host.lines.sound_check import MIXED_UP
from voice_blurt.host.loop import Handlers
from voice_blurt.host.owners import Owner
from voice_blurt.host.reading import SoundLost
from voice_blurt.referee.heard import Heard, Ruling
from voice_blurt.rules import blurt
from voice_blurt.rules.blurt import Blurt, Race, Ruled
from voice_blurt.rules.history import Overruled
from voice_blurt.rules.pile import Replaced
from voice_blurt.storage.journal import Journal


class BlurtHost(Host[Blurt]):
    """Runs one game of Blurt."""

    def __init__(self, evening: Evening, journal: Journal[Blurt]) -> None:
        super().__init__(evening, journal)
        self.by_voice = self.display.claims = not self.game.settings.take_turns
        self._last: Dispute | None = None  # open to appeal
        self._racing: Racing | None = None  # until its ruling is saved
        if self.game.settings.no_second_chances and self.loop.listener.shared:
            self.loop.notice(lines.SECOND_CHANCES_AFTER_ALL)
        if self.game.settings.blurt_that_word and self.game.settings.take_turns:
            self.loop.notice(lines.NO_BIDS_AFTER_ALL)

    def ask(self) -> None:
        match self.game.question:
            case blurt.RollForReader(pawns):
                self._roll_for_reader(pawns)
            case blurt.Roll():
                self.between_turns()
                if self.game.question == blurt.Roll():  # a third pawn may have joined, and brought a Reader
                    self.record(blurt.Rolled(self.journal.dice().randint(1, 6)))
            case blurt.Bidding() as bidding:
                self.record(take_bids(self.loop, self.game.party, bidding))
            case Race(disclosed=True) as race:  # The game was stopped while the host asked whose word it was.
                self._replace(race, lines.DISCLOSED)
            case Race() as race:
                self._race(race)
            case blurt.Challenge(pawn, rivals):
                self._challenge(pawn, rivals)

    @property
    def at_stake(self) -> bool:
        race, turn = self.game.question, self.game.turn
        bid = turn and turn.bid and turn.bid.pawn
        silenced = isinstance(race, Race) and race.silenced
        return bool(bid or silenced or (self._racing and self._racing.referee.answered))

    def introduction(self) -> str:
        aim = rules.BLURT_IN_TURNS if self.game.whose_turn else rules.BLURT
        return f"{super().introduction()} {self.loop.explain(aim)}"

    def commands(self) -> tuple[Command, ...]:
        disputes = (Command.APPEAL, *((Command.SAVE,) if self.loop.listener.seating else ()))
        race = self.game.question
        stuck = (Command.HINT, *((Command.PASS,) if self.game.whose_turn else ()))
        return (
            *super().commands(),
            *(disputes if self._last and self.may_undo else ()),
            *(stuck if isinstance(race, Race) and not (race.words or race.disclosed) else ()),
        )

    def appeals(self) -> Mapping[int, str]:
        if not self._last or self.at_stake:
            return {}
        return dict.fromkeys(self.game.party.seats(*self._last.open_to(self.game.party)), self._last.name)

    def handlers(self) -> Handlers:
        return {
            **super().handlers(),
            Command.APPEAL: self._hear_appeal,
            Command.SAVE: self._save,
            Command.HINT: self._hear_hint,
            Command.PASS: self._hear_pass,
        }

    def settle(self, why: Interruption) -> None:
        if why.command is Command.APPEAL and self._last:
            with self.loop.obeying(Command.PAUSE, Command.REPEAT):
                self._appeal(self._last, why.seat)
        else:
            self._last = None  # It has been undone, or its channels may mean other players after the sound check.
            super().settle(why)

    def undo(self) -> None:
        self.loop.listener.voices.unlearn()
        super().undo()

    def redo(self) -> None:
        self.loop.listener.voices.learn(None, ())  # The word stays unlearnt, but each ruling has its place.
        super().redo()

    def summary(self) -> Summary:
        return lines.summary(self.game)

    def _roll_for_reader(self, pawns: tuple[str, ...]) -> None:
        dice = self.journal.dice()
        rolls = tuple(dice.randint(1, 6) for _ in pawns)
        self.record(blurt.RolledForReader(rolls))
        self.display.stage("turn", lines.READER_HEADING)
        names = map(self.game.party.name, pawns)
        self.loop.say(lines.ROLLING_FOR_READER.format(rolls=paired(zip(names, rolls, strict=True))))

    def _race(self, race: Race) -> None:
        game, party = self.game, self.game.party
        assert game.turn
        self.evening.pace(game.junior_pace)
        self.display.stage(race.kind, lines.heading(game, race), die=game.turn.die)
        self.display.status = dict.fromkeys({*party.everyone} - {*party.seats(*race.pawns)}, "out")
        self.display.status |= dict.fromkeys(party.seats(game.reader or ""), "reader")
        self.display.status |= dict.fromkeys(party.seats(game.whose_turn or ""), "asked")
        self._racing = racing = Racing(self.loop, game, race, self.record)
        try:
            ruling = racing.run(" ".join(filter(None, (lines.before_race(game, race), *self._explanations(race)))))
            owners = self._owners(racing, ruling)
        except SoundLost:
            self._racing = None
            self._replace(race, common.REPLACED)
        except Interruption as why:
            # They have had time to think about it. After a quit it is read again, unless the word has been said.
            if racing.referee.answered if why.command is Command.QUIT else racing.reading.since is not None:
                self._replace(race)
            raise
        else:
            self._racing = None
            self._rule(racing, race, ruling, owners)
        finally:
            self._racing = None

    def _explanations(self, race: Race) -> list[str]:
        game = self.game
        rules_in_play = {
            rules.CONTESTS.get(race.kind, ""): True,
            rules.TEAMS: len(game.party.everyone) > len(game.party.pawns),
            rules.TAKING_TURNS: bool(game.whose_turn),
            rules.READER: bool(game.reader),
            rules.NO_SECOND_CHANCES: game.settings.no_second_chances and not self.loop.listener.shared,
        }
        return [self.loop.explain(rule) for rule, in_play in rules_in_play.items() if in_play]

    def _replace(self, race: Race, why: str = "") -> None:
        self.record(Replaced(bid_stands=True))
        self.evening.scores.read(race.definition)
        self.display.tell("replaced")
        self.display.close_question()
        self.display.announce_to_all(phone.REPLACED)
        self.loop.say(why)

    def _owners(self, racing: Racing, ruling: Ruling) -> tuple[Owner, ...]:
        """Settles whose the right word was: by microphone or voice, or else by claim or playback (rule B22)."""
        if ruling.winners == (ANYBODY,) and self.game.whose_turn:  # on trust (rule B24)
            return (Owner.of_pawn(self.game.party, self.game.whose_turn),)
        if ruling.winners == (ANYBODY,):
            self.record(blurt.Disclosed())
            return Claims(self.loop, racing.dispute, ruling.words[0]).take()
        party, shared = self.game.party, self.loop.listener.shared
        return tuple(  # A voice is only told from its rivals', and not from its team-mates'.
            Owner.of_pawn(party, party.player(word.seat).colour)
            if shared and not word.typed
            else Owner.of_seat(party, word.seat)
            for word in ruling.words
        )

    def _learn(self, ruling: Ruling, owners: tuple[Owner, ...]) -> None:
        """A tie is two voices in one word, and teaches nothing."""
        match owners:
            case [Owner(pawn, seat)]:
                seats = (seat,) if seat else self.game.party.seats(pawn)
                self.loop.listener.voices.learn(ruling.words[0].voiceprint, seats)
            case _:
                self.loop.listener.voices.learn(None, ())

    def _rule(self, racing: Racing, race: Race, ruling: Ruling, owners: tuple[Owner, ...]) -> None:
        """Save the ruling as the rules' own event, and announce it."""
        before, loop, party = self.game, self.loop, self.game.party
        claimed = ruling.winners == (ANYBODY,)
        seats = {owner.pawn: owner.seat for owner in owners}
        pawns = tuple(
            pawn for pawn in race.pawns if pawn in seats and not (claimed and racing.was_silenced(pawn, ruling))
        )
        ruled = Ruled(spoilt=ruling.spoilt or claimed)
        if pawns:
            loop.speech.play(sounds.CHIME)  # only now, or it would drown a claim
            seat = next(seat for pawn, seat in seats.items() if pawn in pawns)
            ruled = Ruled(pawns, seat=seat, seconds=racing.reading.seconds_to(ruling.words[0].began))
        ruled = replace(ruled, hints=racing.reading.hints.given, passed=racing.passed and ruled == Ruled())
        self._last = racing.dispute
        self._last.winners = sorted(seats[pawn] or party.seats(pawn)[0] for pawn in pawns)
        self._learn(ruling, owners)
        self.record(ruled)
        self.display.tell("ruling", winners=self._last.winners, answer=race.definition.answer, spoilt=ruled.spoilt)
        self.evening.scores.read(race.definition)
        if len(pawns) == 1 or self.game.party != party:
            self.show_board()
        if not pawns:
            loop.speech.play(sounds.BUZZ)
        if name := lines.winner(party, ruled):
            loop.speech.speak(name)  # at once, while a runner-up may still be speaking
        ruling = racing.timed(ruling)
        if ruling.margin and pawns:
            self.record(blurt.Timed(round(ruling.margin, 3)))
        racing.show(ruling)
        self.display.announce(news.after_race(before, ruled, self.game, ruling, self.display.heard))
        somebody_tried = not pawns and any(heard.text and heard.phrase != ME for heard in ruling.evidence)
        if claimed and not pawns:
            hint = lines.OUT_OF_TURN.format(names=listed(map(party.name, seats))) if owners else lines.UNCLAIMED
        else:
            hint = loop.explain(rules.APPEAL) if somebody_tried else ""
            hint = hint or (
                loop.explain(rules.HINT) if ruled == Ruled() and not (race.words or before.whose_turn) else ""
            )
        rest = f"{lines.after_race(before, ruled, self.game, close_margin(ruling))} {hint}"
        self.display.show(caption=f"{name} {rest}".strip())
        loop.speech.add(rest) if name else loop.speech.speak(rest)
        loop.finish_speaking()
        self.remarker.after_race(self.journal.history, ruling, racing.reading)

    def _challenge(self, pawn: str, rivals: tuple[str, ...]) -> None:
        party, options = self.game.party, (*rivals, PASS)
        self.display.stage("question", lines.CHALLENGE_HEADING.format(name=party.name(pawn)))
        self.display.tell("challenge", player=party.seats(pawn)[0], colours=rivals)
        question = lines.CHALLENGE.format(name=party.name(pawn), options=either(options))
        preface = self.loop.explain(rules.CHALLENGE)
        reply = ask(self.loop, question, options, party.seats(pawn), preface=preface, prompt=phone.CHALLENGE)
        self.record(blurt.Challenged(reply.phrase if reply and reply.phrase in rivals else None))

    def _hear_hint(self, heard: Heard) -> None:
        if self._racing:
            self._racing.reading.hints.ask(heard)

    def _hear_pass(self, heard: Heard) -> None:
        if self._racing:
            self._racing.hear_pass(heard)

    def _hear_appeal(self, heard: Heard) -> None:
        party = self.game.party
        open_to = self._last.open_to(party) if self._last else []
        if self.at_stake:
            self.loop.notice(lines.TOO_LATE_TO_APPEAL)
            self.display.reply(heard.seat, phone.APPEAL_TOO_LATE, refused=True)
        elif party.pawn(heard.seat) in open_to or (open_to and heard.seat == ANYBODY):
            raise Interruption(Command.APPEAL, heard.seat)
        else:
            self.loop.notice(lines.NOTHING_TO_APPEAL)
            self.display.reply(heard.seat, phone.NOTHING_TO_APPEAL, refused=True)

    def _appeal(self, dispute: Dispute, seat: int) -> None:
        before, overruled = self.journal.history.earlier[-1], self.game.party
        self.loop.speech.respell(dispute.race.definition)
        self.display.reply(seat, phone.APPEALING)
        if ruled := dispute.appeal(self.loop, before, seat):
            self.record(Overruled(ruled))
            mixed_up = self.loop.listener.voices.overrule(dispute.only_voiceprint, before.party.seats(*ruled.winners))
            self.display.tell("ruling", winners=dispute.winners, answer=dispute.race.definition.answer, appeal=True)
            self.display.announce(news.appeal_upheld(overruled, ruled, self.game.party, dispute.race.definition.answer))
            self.show_board()
            self.loop.speech.play(sounds.CHIME)
            if mixed_up:
                hint = MIXED_UP.format(names=listed(before.party.player(each).name for each in mixed_up))
            else:
                hint = self.loop.explain(rules.SAVE) if self.loop.listener.seating else ""
            self.loop.say(
                common.UPHELD, lines.winner(before.party, ruled), lines.after_race(before, ruled, self.game), hint
            )
        else:
            self.display.announce_to_all(lines.STANDS)
            self.loop.say(lines.STANDS)

    def _save(self, _: Heard) -> None:
        if self._last:
            with self.loop.aside():
                self._last.save(self.loop, self.evening.save_scene)
