"""Takes Bleff's definitions at a microphone that everybody shares, by calling the players up one by one (rule F5).

The microphone does not say whose words it heard, so they are the words of whoever was called. Anybody may type instead.
"""

from voice_blurt.host.bleff.checking import CheckKey
from voice_blurt.host.bleff.defining import TO_FINISH, Defining
from voice_blurt.host.bleff.queue import SECOND_TRY, TURN, MicrophoneQueue, MicrophoneTurn
from voice_blurt.host.bleff.services import BleffServices
from voice_blurt.host.bleff.submissions import Submissions
from voice_blurt.host.display import new_name
from voice_blurt.host.lines import bleff as lines
from voice_blurt.host.lines import phone, rules
from voice_blurt.host.lines.commands import PASS
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.views import CHECK
from voice_blurt.referee.dictation import (
    Request,
    Transcript,
    breaks_off,
    colour_ready,
    definition_in,
    is_a_pass,
    request_in,
)
from voice_blurt.referee.heard import Heard
from voice_blurt.rules.bleff import Bleff, Define

# Seconds, all chosen for pace.
TO_CHECK = 1.5  # after "Got it", to reach for the key or say "redo"
TO_DECIDE = 3.0  # after the key is let go
TO_BEGIN = 8.0  # after which a silent player gives way to one who is ready
REMINDER = 12.0  # after which a silent player is told what to say
TO_GO_ON = 4.0  # for a definition that broke off; whatever comes later is table talk
PAST_THE_CALL = 2.0  # talk that lasts so long into a turn may hold its definition, though it began before
MOST_TURNS = 2  # for a player, once the thinking time is over

BEFORE = (PASS, Request.HOUSE_BLUFF.value)
AFTER = (Request.READY.value, Request.REDO.value)


class DefiningInTurns(Defining):
    """The thinking time of one round, in which each player has time of their own at the microphone."""

    def __init__(
        self, loop: GameLoop, game: Bleff, define: Define, submissions: Submissions, services: BleffServices
    ) -> None:
        super().__init__(loop, game, define, submissions, services)
        self._queue = MicrophoneQueue(self._waiting_for())
        self._turn: MicrophoneTurn | None = None
        self._key = CheckKey(loop)
        self._last_author: str | None = None  # of the turn before this one
        self._passed: set[str] = set()
        self._declined: set[str] = set()  # have passed twice, and give none
        self._timed_at = loop.clock

    def run(self) -> None:
        super().run()
        self._loop.display.show(heading="", check="")

    def _phrases(self) -> tuple[str, ...]:
        colours = self._party.pawns  # the coordinator's too, or it would be taken for another
        return *super()._phrases(), PASS, *(way.format(colour=each) for way in lines.WITH_A_COLOUR for each in colours)

    def _explain(self) -> None:
        self._prompts += self._new_rules(rules.TURNS)

    def _over(self) -> bool:
        if self._turn or self._queue:
            return False
        return self._left <= 0 or {*self._waiting_for()} <= self._declined

    def _show(self) -> None:
        super()._show()
        display, turn, up_next = self._loop.display, self._turn, self._queue.next
        if not turn:
            heading = lines.UP_NEXT.format(name=self._party.name(up_next)) if up_next else ""
            display.set(heading=heading, options=(), buttons=(), check="")
            self._loop.count(None if up_next else self._left, self._seconds)
            return
        name, draft = self._party.name(turn.pawn), self._draft()
        heading = (lines.TAKEN if turn.taken else lines.AT_THE_MICROPHONE).format(name=name)
        display.set(heading=heading, options=AFTER if self._may_keep() else BEFORE, buttons=(*BEFORE, *AFTER))
        display.set(check=lines.HOLD_TO_CHECK.format(name=name) if draft and display.has_laptop else "")
        self._loop.count(None if turn.taken else turn.left, TURN)
        if not turn.taken:
            display.status[self._party.seats(turn.pawn)[0]] = "asked"
        if self._key.shows:
            display.show_on_laptop(draft)

    def _invitation(self, pawn: str) -> str:
        return phone.CALLED if self._turn and self._turn.pawn == pawn else phone.NOT_CALLED

    def _draft(self) -> str:
        """Only what was said in this turn, so that nobody can read a definition by calling out its author's colour."""
        return self._turn.taken or self._unsure.get(self._turn.pawn, "") if self._turn else ""

    def _may_keep(self) -> bool:
        """What the host was unsure of, only an author who has seen it may keep."""
        return bool(self._turn and self._draft() and (self._turn.taken or self._key.used))

    # Calling the players up

    def _keep_time(self) -> None:
        loop, turn = self._loop, self._turn
        passed, self._timed_at = loop.clock - self._timed_at, loop.clock
        host_is_busy = bool(self._prompts) or loop.speech.speaking
        if not turn:
            if not host_is_busy:
                self._call_next()
        elif self._key.held:
            turn.left, turn.quiet_for = max(turn.left, TO_DECIDE), 0.0
        elif not host_is_busy:
            turn.passes(passed)
            if not self._still_hearing(turn):
                self._move_on(turn)

    def _still_hearing(self, turn: MicrophoneTurn) -> bool:
        """What was said in time is kept, however long it takes to write down."""
        speaking = self._loop.listener.speaking and self._in_time(turn)
        return bool(speaking) or any(pawn == turn.pawn for pawn, *_ in self._dictated)

    def _in_time(self, turn: MicrophoneTurn) -> bool:
        """Whether a sentence may still end. Table talk must not hold the queue up for long once the host has one."""
        return turn.left > -(TO_FINISH / 2 if turn.taken else TO_FINISH)

    def _move_on(self, turn: MicrophoneTurn) -> None:
        pawn = turn.pawn
        if pawn in self._begun and (turn.quiet_for > TO_GO_ON or turn.left <= 0):
            if so_far := self._begun.pop(pawn):
                self._doubt(pawn, so_far)
        elif turn.left <= 0:
            if not turn.taken:
                self._prompt(pawn, lines.FIRST_STANDS if pawn in self._submissions.given else lines.TURN_OVER)
            self._end_turn()
        elif self._queue.has_eager and not turn.tried and turn.quiet_for > TO_BEGIN:
            self._give_way(turn)
        elif turn.quiet_for > REMINDER and self._hint(pawn, lines.WHAT_TO_SAY) and self._queue:
            self._remarks += filter(None, [self._loop.explain(rules.JUMPING)])

    def _call_next(self) -> None:
        seconds = TURN
        if not self._queue and self._left > 0:  # The rest of the thinking time is for those who have given nothing.
            seconds = min(max(self._left, SECOND_TRY), TURN)
            empty_handed = (pawn for pawn in self._pawns if pawn not in (*self._submissions.given, *self._declined))
            if pawn := min(empty_handed, key=self._queue.turns.__getitem__, default=None):
                self._queue.join(pawn)
        if self._queue:
            pawn = self._queue.call()
            self._turn, self._key = MicrophoneTurn(pawn, self._loop.now, seconds), CheckKey(self._loop)
            self._ready.discard(pawn)
            self._loop.display.set(question=new_name())
            self._loop.display.tell("called", player=self._party.seats(pawn)[0])
            self._prompt(pawn, lines.COME_UP)

    def _end_turn(self) -> None:
        """Whatever the host did not get goes with the turn."""
        assert self._turn
        pawn, self._last_author = self._turn.pawn, self._turn.pawn if self._turn.taken else None
        self._turn, self._key = None, CheckKey(self._loop)
        self._unsure.pop(pawn, None)
        self._begun.pop(pawn, None)
        self._ready |= {pawn} & {*self._submissions.given}

    def _give_way(self, turn: MicrophoneTurn) -> None:
        self._prompt(turn.pawn, lines.COME_BACK)
        self._end_turn()
        self._queue.give_way(turn.pawn)

    def _jump(self, pawn: str, heard: Heard) -> None:
        turn = self._turn
        if turn and turn.pawn == pawn:
            self._grant(pawn, Request.READY)
        elif pawn in self._queue or (pawn in self._pawns and (self._left > 0 or self._queue.turns[pawn] < MOST_TURNS)):
            self._declined.discard(pawn)
            self._queue.jump(pawn)
            if turn and not turn.tried and heard.began < turn.called_at:  # They spoke first.
                self._give_way(turn)
            elif turn and not turn.taken:
                self._prompt(pawn, lines.YOU_ARE_NEXT if self._queue.next == pawn else lines.QUEUED)

    def _pass(self, pawn: str) -> None:
        """The first goes to the back of the queue, and the second gives no definition."""
        at_microphone = self._turn and self._turn.pawn == pawn
        self._reply(pawn, phone.chose(self._party, PASS))
        if pawn in self._submissions.given:
            self._queue.leave(pawn)
        elif pawn in self._passed:
            self._declined.add(pawn)
            self._queue.leave(pawn)
            self._tell(pawn, lines.PASSES.format(name=self._party.name(pawn)))
        else:
            self._passed.add(pawn)
            self._queue.join(pawn)
            self._prompt(pawn, lines.PASS_AGAIN if self._queue.next == pawn else lines.COME_BACK)
        if at_microphone:
            self._end_turn()

    # Whose words they are

    def _hear(self, heard: Heard) -> None:
        turn, own = self._turn, self._party.pawn(heard.seat)
        if heard.typed and not own and heard.text == CHECK:
            self._check()
        elif heard.typed and own:
            if own in self._pawns:
                self._take_down(own, heard)
        elif own and heard.phrase == Request.READY.value and not (turn and turn.taken):  # An array knows the chair.
            self._jump(own, heard)
        elif turn and (heard.typed or self._said_in(turn, heard)):
            self._take_down(turn.pawn, heard)
        elif heard.typed or heard.phrase or not turn or self._in_time(turn):
            self._take_down(None, heard)

    def _said_in(self, turn: MicrophoneTurn, heard: Heard) -> bool:
        after_the_call = heard.began >= turn.called_at or heard.ended > turn.called_at + PAST_THE_CALL
        return after_the_call and self._in_time(turn)

    def _understand(self, pawn: str | None, heard: Heard, said: Transcript) -> None:
        turn, signed = self._turn, heard.typed and bool(heard.seat)
        if not signed and not (turn and turn.pawn == pawn):
            pawn = None  # The turn has ended since.
        request, definition = request_in(said.text, heard.typed), definition_in(said.text, heard.typed)
        awaited, colour = pawn in self._begun, colour_ready(said.text, self._party.pawns)
        if colour and not signed and not (awaited and said.text == colour):  # as in: it means ... red
            self._jump(colour, heard)
        elif pawn and is_a_pass(said.text):
            self._pass(pawn)
        elif request is Request.REDO and not signed and self._last_author and not (turn and turn.tried):
            self._jump(self._last_author, heard)  # Nobody has said anything since that could be taken back.
        elif not pawn:
            if heard.typed and not request and not is_a_pass(said.text):
                self._prompts.append(self._how_to_type())
            elif definition and not heard.typed:
                self._too_soon()
        elif turn and not (signed or request or self._key.used) and heard.began > turn.taken_at:
            if definition:  # This may be the next player, who must not write over it.
                self._hint(pawn, lines.SAY_REDO)
        else:
            if turn and turn.pawn == pawn and (definition is not None or awaited):
                turn.tried, turn.quiet_for = True, 0.0
            super()._understand(pawn, heard, said)

    def _too_soon(self) -> None:
        if lines.TOO_SOON not in self._prompts:
            self._prompts.append(lines.TOO_SOON)
        if self._turn and not self._turn.tried:
            self._prompt(self._turn.pawn, lines.COME_UP)

    # What comes of them

    def _take(self, pawn: str, heard: Heard, definition: Transcript) -> None:
        turn = self._turn
        if not heard.typed and breaks_off(definition.text):
            self._begun[pawn] = definition.text
            return
        super()._take(pawn, heard, definition)
        if turn and turn.pawn == pawn and self._has_phone(pawn) and self._submissions.given.get(pawn):
            self._turn, self._last_author = None, None  # They check it there, while the next player comes up.

    def _grant(self, pawn: str, request: Request) -> None:
        turn = self._turn if self._turn and self._turn.pawn == pawn else None
        if request is Request.READY and turn and turn.taken:
            self._end_turn()
        elif request is Request.READY and turn and not self._may_keep():
            self._prompt(pawn, lines.NO_OPENING)
        elif request is Request.READY and not turn and pawn not in self._submissions.given:
            self._declined.discard(pawn)
            self._queue.jump(pawn)
        else:
            super()._grant(pawn, request)
            if request is Request.REDO and not turn:
                self._queue.join(pawn)

    def _accept(self, pawn: str, text: str) -> None:
        super()._accept(pawn, text)
        self._queue.leave(pawn)
        if (turn := self._turn) and turn.pawn == pawn:
            turn.tried, turn.taken, turn.taken_at, turn.left = True, text, self._loop.now, TO_CHECK
            may_check = self._loop.display.has_laptop and not self._has_phone(pawn)
            if may_check and (how := self._loop.explain(rules.CHECKING)):
                self._prompts.append(how)
                turn.left = TO_DECIDE

    def _turn_down(self, pawn: str, typed: bool) -> None:
        if self._turn and self._turn.pawn == pawn:
            self._turn.allow_second_try()
        super()._turn_down(pawn, typed)

    def _check(self) -> None:
        if self._draft() and self._loop.display.has_laptop:
            if not self._key.used:
                self._loop.speak(lines.LOOK_AWAY)
                if rules.CHECKING in self._prompts:  # They know.
                    self._prompts.remove(rules.CHECKING)
            self._key.strike()

    def _prompt(self, pawn: str, prompt: str) -> None:
        if prompt in lines.ASKING_AGAIN and self._turn and self._turn.pawn == pawn:
            self._turn.allow_second_try()
        super()._prompt(pawn, prompt)

    def _tell(self, pawn: str, line: str) -> None:
        if self._turn and self._turn.pawn != pawn:
            self._remarks.append(line)
        else:
            super()._tell(pawn, line)

    def _next_line(self) -> str:
        """A remark to one player never drowns the murmur of another."""
        return super()._next_line() if self._prompts or not self._loop.listener.speaking else ""
