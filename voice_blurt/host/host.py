"""What hosting any of the games has in common: ask the rules what is next, and settle whatever interrupts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from voice_blurt.host import sounds
from voice_blurt.host.asking import choose, meant
from voice_blurt.host.blurt.disputes import SaveScene
from voice_blurt.host.comings import Comings
from voice_blurt.host.commands import Command, Interruption
from voice_blurt.host.lines import common as lines
from voice_blurt.host.lines import news, phone, undo
from voice_blurt.host.lines.commands import YES, YES_NO
from voice_blurt.host.lines.english import paired
from voice_blurt.host.lines.feats import honours
from voice_blurt.host.loop import GameLoop, Handlers
from voice_blurt.host.remarks.remarker import Remarker
from voice_blurt.referee.heard import Heard
from voice_blurt.rules.blurt import Rolled
from voice_blurt.rules.history import G, Redone, Undone
from voice_blurt.rules.party import Party, PartyChange
from voice_blurt.rules.pile import Shuffle, Shuffled
from voice_blurt.storage.journal import Journal, name_of
from voice_blurt.storage.remarks import RemarkLog
from voice_blurt.storage.scores import Scores

QUIET_TURNS = 3  # before the game pauses itself (rule B8)
Summary = tuple[tuple[str, str], ...]


class Seats(Protocol):
    """Finds out who is at which microphone."""

    def seat(self, party: Party, afresh: bool = False, by_voice: bool = False) -> None:
        """See that the microphones know who is where, or else `by_voice`. Nothing happens if they already do."""


@dataclass(frozen=True)
class Evening:
    """What lasts from one game to the next."""

    loop: GameLoop
    seats: Seats
    scores: Scores
    save_scene: SaveScene
    introductions: bool = False  # whether there is time for them: a game without a sound check starts at once
    take_up_models: Callable[[GameLoop, Any], None] = lambda loop, game: None  # those that have arrived meanwhile
    remarks: RemarkLog | None = None  # those that have been made; with none, the host makes no more
    pace: Callable[[bool], None] = lambda junior: None  # sets the speed of the host's voice


class Host(ABC, Generic[G]):
    """Runs one game from its journal. Each kind of game says how its questions are put to the table."""

    by_voice = False  # whether players who share a microphone are told apart by their voices

    def __init__(self, evening: Evening, journal: Journal[G]) -> None:
        self.evening, self.loop, self.display = evening, evening.loop, evening.loop.display
        self.journal: Journal[G] = journal
        self.remarker = Remarker(self.loop, evening.remarks)
        self._comings = Comings(self.loop, journal)
        self._announced: object = None  # the finished game, which a refused appeal comes back to
        self._sound_check_waits = False
        self._quiet_turns = 0
        self._turn_began = -float("inf")

    @property
    def game(self) -> G:
        return self.journal.game

    @property
    def at_stake(self) -> bool:
        """Whether somebody would gain by breaking off what is being played. Nothing may then interrupt it."""
        return False

    @abstractmethod
    def ask(self) -> None:
        """Get the answer to the game's question, record it and announce it."""

    @abstractmethod
    def summary(self) -> Summary:
        """What the screens show at the end."""

    def run(self) -> bool:
        """Play to the end, and say whether the table wants a rematch."""
        with self._comings.taking_changes():
            return self._play()

    def _play(self) -> bool:
        self.loop.begin_game(self.handlers(), self.appeals)
        self.loop.family = self.game.settings.family
        self.evening.take_up_models(self.loop, self.game)
        self._follow_game()
        self.display.stage("turn", game=name_of(self.game), board=self.game.board)
        self.show_board()
        if self.evening.introductions:
            welcome_back = lines.WELCOME_BACK.format(standings=self._standings())
            with self.loop.obeying(Command.PAUSE, Command.REPEAT):
                self.loop.say(welcome_back if self.journal.events else self.introduction())
        why: Interruption | None = None
        while True:
            try:
                with self.loop.obeying(*self.commands()):
                    match why, self.game.question:
                        case Interruption() as unsettled, _:
                            why = None
                            self.settle(unsettled)
                        case _, None:
                            return self.finish()
                        case _ if self._sound_check_waits and not self.at_stake:
                            self.settle(Interruption(Command.SOUND_CHECK))
                        case _, Shuffle(cards):
                            self.record(Shuffled(tuple(self.journal.dice().sample(range(cards), cards))))
                        case _:
                            self.ask()
            except Interruption as interruption:
                self.loop.speech.hush()
                self.loop.speech.covering = False
                self.display.close_question()
                if interruption.command is Command.QUIT:
                    raise
                why = interruption

    def introduction(self) -> str:
        party = self.game.party
        return paired((party.name(pawn), pawn) for pawn in party.pawns)

    def commands(self) -> tuple[Command, ...]:
        """Those that work just now."""
        back: list[Command] = [Command.UNDO] if self.may_undo else []
        back += [Command.REDO] if self.journal.history.undone else []
        if self.game.winner:
            return tuple(back)
        sound_check: list[Command] = [Command.SOUND_CHECK] if self.loop.listener.recogniser else []
        return Command.PAUSE, Command.REPEAT, Command.SCORES, *back, Command.JOIN, Command.LEAVE, *sound_check

    def appeals(self) -> Mapping[int, str]:
        """The seats that may appeal just now, each with the name of the ruling."""
        return {}

    def handlers(self) -> Handlers:
        return {
            Command.SCORES: self._read_scores,
            Command.JOIN: self._comings.join,
            Command.LEAVE: self._comings.leave,
            Command.UNDO: self._ask_to_undo,
            Command.REDO: self._ask_to_redo,
            Command.SOUND_CHECK: self._ask_for_sound_check,
        }

    def settle(self, why: Interruption) -> None:
        if why.command is Command.SOUND_CHECK:
            self._sound_check_waits = False
            self.evening.seats.seat(self.game.party, afresh=True, by_voice=self.by_voice)
        elif why.command is Command.UNDO:
            self.undo()
        elif why.command is Command.REDO:
            self.redo()

    @property
    def may_undo(self) -> bool:
        return bool(self.journal.history.earlier)

    def taking_back(self) -> Any:
        """The event that an undo is just now."""
        return Undone()

    def undo(self) -> None:
        what = undo.what_goes(self.journal.history)
        self.record(self.taking_back())
        self.display.tell("undo", what=what)
        self.display.announce_to_all(phone.UNDONE)
        self.show_board()
        self.loop.say(undo.TAKEN_BACK.format(what=what), self.loop.explain(undo.HOW_TO_REDO))

    def redo(self) -> None:
        what = undo.what_goes(self.journal.history.undone)
        self.record(Redone())
        self.display.tell("redo", what=what)
        self.display.announce_to_all(undo.REDONE)
        self.show_board()
        self.loop.say(undo.IS_BACK.format(what=what))

    def record(self, event: Any, still_waiting: Sequence[PartyChange] | None = None) -> None:
        self.journal.append(event, still_waiting)
        self._follow_game()
        if isinstance(event, Rolled):
            self.display.set(rolls=self.display.view.rolls + 1)
        self.loop.commands = (*self.commands(), Command.QUIT)

    def show_board(self) -> None:
        self.display.tell("board", squares=list(self.game.party.squares.values()))
        self.display.show()

    def finish(self) -> bool:
        party, winner = self.game.party, str(self.game.winner)
        self.show_the_end()
        feats = dict(self.display.view.feats)
        if self._announced is not self.game:
            self._announced = self.game
            self.display.tell("game_over", winner=party.seats(winner)[0], seats=party.seats(winner), feats=feats)
            self.loop.speech.play(sounds.FANFARE)
            self.loop.speak(f"{self.last_words()} {honours(feats)}".strip())
            self._comings.lapse()
        self._let_speech_end()
        self.after_the_end()
        self._let_speech_end()
        return not self.loop.deserted and choose(self.loop, lines.REMATCH, YES_NO, party.everyone, phone.REMATCH) == YES

    def show_the_end(self) -> None:
        party = self.game.party
        feats = tuple((party.player(seat).name, it) for seat, it in self.remarker.feats(self.journal.history).items())
        self.display.stage("over", winner=party.name(str(self.game.winner)), summary=self.summary(), feats=feats)
        self.announce_the_end()

    def after_the_end(self) -> None:  # most games have nothing
        """Whatever comes between the result and the offer of a rematch."""

    def announce_the_end(self) -> None:
        self.display.announce(news.after_game(self.game.party, str(self.game.winner), dict(self.display.view.feats)))

    def last_words(self) -> str:
        return lines.wins(self.game.party.name(str(self.game.winner)))

    def between_turns(self) -> None:
        """Pause if the room has emptied (rule B8), and let players join and leave (rule G2)."""
        self._quiet_turns = self._quiet_turns + 1 if self.loop.heard_at < self._turn_began else 0
        self._turn_began = self.loop.now
        if self._quiet_turns >= QUIET_TURNS:
            self._quiet_turns = 0
            self.loop.pause(lines.DESERTED)
            self._turn_began = self.loop.now
        # A round that was undone is not over, and a join or a leave would put it past redoing.
        while self.journal.waiting and self.game.question and not self.journal.history.undone:
            if greeting := self._comings.admit_next(self.record):
                self.show_board()
                self.loop.say(greeting)
        self.evening.take_up_models(self.loop, self.game)
        self.evening.seats.seat(self.game.party, by_voice=self.by_voice)

    def _let_speech_end(self) -> None:
        while self.loop.speech.speaking and (self.loop.speech.audible or not self.loop.deserted):
            self.loop.tick()

    def _follow_game(self) -> None:
        history = self.journal.history
        self.display.party = self.game.party
        self.display.set(undo=undo.what_goes(history), redo=undo.what_goes(history.undone))

    def _ask_to_undo(self, command: Heard) -> None:
        if what := self.display.view.undo:
            self._interrupt(Command.UNDO, command, undo.TAKE_BACK.format(what=what))
        else:  # During Bleff's votes, an undo never reaches back to the round before (rule F14).
            self.loop.notice(undo.NO_VOTE)

    def _ask_to_redo(self, command: Heard) -> None:
        self._interrupt(Command.REDO, command, undo.PUT_BACK.format(what=self.display.view.redo))

    def _interrupt(self, why: Command, command: Heard, question: str) -> None:
        if self.at_stake:
            self.loop.notice(undo.AT_STAKE)
        elif meant(self.loop, command, question):
            raise Interruption(why)

    def _ask_for_sound_check(self, _: Heard) -> None:
        if not self.at_stake:
            raise Interruption(Command.SOUND_CHECK)
        self._sound_check_waits = True
        self.loop.notice(lines.SOUND_CHECK_LATER)

    def _standings(self) -> str:
        party = self.game.party
        order = sorted(party.pawns, key=lambda pawn: -party.squares[pawn])
        return paired((party.name(pawn), party.squares[pawn]) for pawn in order)

    def _read_scores(self, _: Heard) -> None:
        self.display.tell("scores", squares=list(self.game.party.squares.values()))
        self.display.show(caption=self._standings())
        self.loop.speech.interject(self._standings())  # An answer still counts meanwhile.
