"""Takes each player's Bleff definition in secret (rule F5): murmured all at once, or typed.

However it came, what a player said goes through `Defining._understand`, and from there to `Submissions`.
"""

from collections import deque
from collections.abc import Collection
from concurrent.futures import Future
from random import Random

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.bleff.services import BleffServices
from voice_blurt.host.bleff.submissions import Submissions
from voice_blurt.host.commands import Command
from voice_blurt.host.lines import bleff as lines
from voice_blurt.host.lines import phone, rules
from voice_blurt.host.lines.commands import words_for
from voice_blurt.host.lines.english import listed, sentence
from voice_blurt.host.loop import LAST_WORD, GameLoop
from voice_blurt.host.views import Private
from voice_blurt.referee.dictation import Request, Transcript, definition_in, is_gibberish, request_in, typed_definition
from voice_blurt.referee.heard import Heard, Wanted
from voice_blurt.rules.bleff import LONGEST_DEFINITION, Bleff, Define
from voice_blurt.rules.swearing import is_rude

REQUESTS = tuple(request.value for request in Request)
REPEAT = words_for(Command.REPEAT)
WARNING = 15  # seconds before the time is up
TO_REDO = 2.4  # seconds from the end of the last spoken definition to the reading; chosen for pace
TO_FINISH = 5 * LAST_WORD  # seconds that a sentence begun in time may take


class Defining:
    """The thinking time of one round: who is ready, and what the host has to tell them."""

    def __init__(
        self, loop: GameLoop, game: Bleff, define: Define, submissions: Submissions, services: BleffServices
    ) -> None:
        self._loop, self._submissions, self._services = loop, submissions, services
        self._pawns, self._word = define.pawns, define.word.word
        self._party, self._seconds = game.party, game.settings.seconds
        self._family = game.settings.family
        self._by_voice = bool(services.dictation and loop.listener.seating)
        self._ready = set(submissions.given)
        self._prompts: deque[str] = deque()
        self._remarks: deque[str] = deque()  # wait for the prompts, and may never be said
        self._hinted: set[tuple[str, str]] = set()
        self._queried: dict[str, str] = {}  # the gibberish that each last gave
        self._begun: dict[str, str] = {}  # what has followed "it means", while more is to come
        self._unsure: dict[str, str] = {}  # what the host may have misheard: never read, unless its author keeps it
        self._doubted: set[str] = set()  # The host takes their second try, or a soft voice would never get one in.
        self._dictated: deque[tuple[str | None, Heard, Future[Transcript]]] = deque()
        self._hold_until = 0.0
        self._ends = loop.clock + self._seconds
        self._warned = self._seconds <= 2 * WARNING

    def run(self) -> None:
        loop, wanted = self._loop, Wanted(phrases=self._phrases(), sentences=self._by_voice)
        self._show()
        loop.display.show()
        loop.display.tell("word", word=self._word, players=self._party.seats(*self._pawns))
        loop.speak(lines.the_word(self._word))
        self._explain()
        loop.speech.covering = self._by_voice
        while not self._over():
            self._show()
            for heard in loop.tick(wanted):
                if heard.phrase in REPEAT:
                    self._prompts.append(lines.the_word(self._word))
                else:
                    self._hear(heard)
            self._take_dictation()
            self._keep_time()
            if not loop.speech.speaking and (line := self._next_line()):
                loop.speak(line)
        for *_, work in self._dictated:
            work.cancel()  # thinking aloud, from those who are done
        loop.speech.covering = False
        loop.speech.hush()
        for pawn in self._waiting_for():
            self._close(pawn)
        loop.display.close_question()
        loop.display.unsent = {}
        silent = [pawn for pawn in self._pawns if pawn not in self._submissions.given]
        loop.say(lines.TIME.format(names=self._names(silent)) if silent else "")

    def _close(self, pawn: str) -> None:
        """The time is up, so whatever they were typing is their definition."""
        unsent = self._unsent(pawn)
        if self._will_send(pawn):
            self._submissions.give(pawn, unsent)
            self._loop.display.tell("ready", player=self._seat(pawn))
            self._reply(pawn, phone.SENT_FOR_YOU)
        elif pawn not in self._submissions.given:
            self._reply(pawn, phone.NOT_SENT_FOR_YOU if unsent else phone.NOTHING_GIVEN, refused=True)
        elif unsent:
            self._reply(pawn, phone.EARLIER_ONE_STANDS, refused=True)

    def _phrases(self) -> tuple[str, ...]:
        return *REQUESTS, *REPEAT

    def _explain(self) -> None:
        way = rules.MURMUR if self._by_voice else self._how_to_type()
        self._remarks += self._new_rules(way)

    def _new_rules(self, way: str) -> list[str]:
        """Those of this round that the table has not heard yet. `way` is how to give a definition."""
        return [*filter(None, map(self._loop.explain, (rules.BLEFF, way, *[rules.FAMILY] * self._family)))]

    def _how_to_type(self) -> str:
        phones = [self._has_phone(pawn) for pawn in self._pawns]
        if not any(phones):
            return rules.TYPING
        return rules.TYPING_ON_PHONES if all(phones) else f"{rules.TYPING_ON_PHONES} {rules.TYPING_AT_THE_LAPTOP}"

    @property
    def _left(self) -> float:
        return self._ends - self._loop.clock

    def _over(self) -> bool:
        if not self._waiting_for():
            return self._loop.now >= self._hold_until
        still_speaking = self._loop.listener.speaking and self._left > -TO_FINISH
        return self._left <= 0 and not (still_speaking or self._dictated)

    def _keep_time(self) -> None:
        if not self._warned and self._left <= WARNING:
            self._warned = True
            self._prompts.append(lines.HURRY.format(seconds=WARNING, names=self._names(self._waiting_for())))

    def _next_line(self) -> str:
        waiting = self._prompts or self._remarks
        return waiting.popleft() if waiting else ""

    def _waiting_for(self) -> list[str]:
        return [pawn for pawn in self._pawns if pawn not in self._ready or self._unsent(pawn)]

    def _seat(self, pawn: str) -> int:
        return self._party.seats(pawn)[0]

    def _unsent(self, pawn: str) -> str:
        """What they have typed on their phone, unless the host has it already."""
        typed = self._loop.display.unsent.get(self._seat(pawn))
        text = self._unmarked(pawn, typed) if typed else ""
        return "" if text == self._submissions.given.get(pawn) else text

    def _unsent_is_rude(self, pawn: str) -> bool:
        return self._is_rude(self._unsent(pawn), self._loop.display.unsent.get(self._seat(pawn), ""))

    def _will_send(self, pawn: str) -> bool:
        text = self._unsent(pawn)
        return len(text) <= LONGEST_DEFINITION and not is_gibberish(text) and not self._unsent_is_rude(pawn)

    def _is_rude(self, definition: str, as_given: str) -> bool:
        """Both count: taking out the punctuation hides "f*ck", and makes a word of "s.h.i.t"."""
        return self._family and (is_rude(definition) or is_rude(as_given))

    def _unmarked(self, pawn: str, typed: str) -> str:
        return typed_definition(typed, self._word, self._seat(pawn), self._party.name(pawn))

    def _names(self, pawns: Collection[str]) -> str:
        return listed(map(self._party.name, pawns))

    def _has_phone(self, pawn: str) -> bool:
        return self._services.has_phone(self._party, pawn)

    def _show(self) -> None:
        display = self._loop.display
        self._loop.count(self._left, self._seconds)
        waiting, given = self._waiting_for(), self._submissions.given
        display.set(tally=phone.so_many(len(self._pawns) - len(waiting), len(self._pawns), lines.READY))
        for pawn in self._pawns:
            if pawn not in waiting:
                prompt, requests = phone.MAY_CHANGE_IT, [Request.REDO]
            elif pawn in self._ready:
                prompt, requests = phone.NOT_SENT, [Request.REDO]
            elif pawn in given:
                prompt, requests = phone.IS_THIS_RIGHT, [Request.READY, Request.REDO]
            else:
                prompt, requests = self._invitation(pawn), [Request.HOUSE_BLUFF]
            options = tuple(request.value for request in requests)
            display.status[self._seat(pawn)] = "" if pawn in waiting else "ready"
            display.private[self._seat(pawn)] = Private(
                prompt, draft=given.get(pawn, ""), options=options, will_send=self._will_send(pawn)
            )

    def _invitation(self, pawn: str) -> str:
        return phone.WHAT_DOES_IT_MEAN

    def _hear(self, heard: Heard) -> None:
        if (pawn := self._party.pawn(heard.seat)) in self._pawns:
            if heard.typed or heard.phrase in REQUESTS or self._left > -TO_FINISH:
                self._take_down(pawn, heard)
        elif heard.seat == ANYBODY and (heard.typed or heard.phrase):
            self._prompts.append(self._how_to_type())

    def _take_down(self, pawn: str | None, heard: Heard) -> None:
        """Have these words written down, if they are not yet. They are nobody's where there is no pawn."""
        dictation = self._services.dictation
        if heard.typed or (heard.phrase and heard.phrase in self._phrases()):
            self._understand(pawn, heard, Transcript(heard.text if heard.typed else str(heard.phrase), sure=True))
        elif dictation and heard.sound is not None:
            self._dictated.append((pawn, heard, self._services.worker.submit(dictation.transcribe, heard.sound)))

    def _take_dictation(self) -> None:
        while self._dictated and self._dictated[0][2].done():
            pawn, heard, work = self._dictated.popleft()
            if work.result().text:
                self._understand(pawn, heard, work.result())

    def _understand(self, pawn: str | None, heard: Heard, said: Transcript) -> None:
        """A request, a definition, or thinking aloud."""
        assert pawn
        begun = self._begun.pop(pawn, None)
        if request := request_in(said.text, heard.typed):
            self._grant(pawn, request)
            return
        text = self._unmarked(pawn, said.text) if heard.typed else definition_in(said.text)
        if text is None and begun is not None:
            text = f"{begun} {said.text}".strip()
        if text is None:
            if pawn not in self._submissions.given and len(said.text.split()) > 2:
                self._hint(pawn, lines.NO_OPENING)
        elif self._is_rude(text, said.text if heard.typed else "") or (self._family and said.starred):
            self._turn_down(pawn, heard.typed)
        elif not text and not heard.typed:
            self._begun[pawn] = ""
        else:
            self._take(pawn, heard, Transcript(text, said.sure))

    def _take(self, pawn: str, heard: Heard, definition: Transcript) -> None:
        """A definition stands, unless they give another."""
        if not heard.typed and (why := self._why_not_dictated(pawn)):
            self._reply(pawn, why, refused=True)
            return
        if self._refused(pawn, definition.text, heard.typed):
            return
        if heard.typed:
            self._accept(pawn, definition.text)
        elif self._has_phone(pawn):
            self._submissions.give(pawn, definition.text)
            self._ready.discard(pawn)
            self._prompt(pawn, lines.CHECK_PHONE)
            self._reply(pawn, phone.DICTATED)
        elif not definition.sure and pawn not in self._doubted:
            self._doubt(pawn, definition.text)
        else:
            self._hold_until = heard.ended + TO_REDO
            self._accept(pawn, definition.text)

    def _why_not_dictated(self, pawn: str) -> str:
        """A phone overhears the neighbours, so speech never replaces what its owner has typed or confirmed on it."""
        if not self._has_phone(pawn):
            return ""
        return phone.TYPING_STANDS if self._unsent(pawn) else phone.YOURS_STANDS if pawn in self._ready else ""

    def _doubt(self, pawn: str, text: str) -> None:
        self._unsure[pawn] = text
        self._doubted.add(pawn)
        self._ready.discard(pawn)
        self._prompt(pawn, lines.UNSURE)

    def _refused(self, pawn: str, text: str, typed: bool) -> bool:
        """Say what is wrong with a definition, if anything is. Gibberish that is typed a second time is meant."""
        if len(text) > LONGEST_DEFINITION:
            why = lines.TOO_LONG.format(most=LONGEST_DEFINITION)
        elif not text:
            why = lines.NO_WORDS
        elif is_gibberish(text) and (not typed or self._queried.get(pawn) != text):
            why, self._queried[pawn] = lines.GIBBERISH, text
        else:
            return False
        if not (typed and self._has_phone(pawn)):  # Said aloud, it would tell the table whose the odd one is.
            self._prompt(pawn, why)
        self._reply(pawn, phone.GIBBERISH if typed and why == lines.GIBBERISH else sentence(why), refused=True)
        return True

    def _turn_down(self, pawn: str, typed: bool) -> None:
        """Refuse a rude definition (rule F15). The room hears only what it might have heard of any other."""
        if not typed and (why := self._why_not_dictated(pawn)):
            self._reply(pawn, why, refused=True)
            return
        self._unsure.pop(pawn, None)
        self._reply(pawn, phone.NOT_FOR_A_FAMILY, refused=True)
        if not typed:
            self._ready.discard(pawn)  # They are asked again, so the round waits.
            prompt = lines.CHECK_PHONE if self._has_phone(pawn) else lines.UNSURE
            self._tell(pawn, lines.TO_A_PLAYER.format(name=self._party.name(pawn), prompt=prompt))
        elif not self._has_phone(pawn):
            self._loop.notice(lines.NOT_TAKEN)

    def _grant(self, pawn: str, request: Request) -> None:
        match request:
            case Request.HOUSE_BLUFF:
                self._accept(pawn, self._submissions.house_bluff(Random()))
                self._reply(pawn, phone.HOUSE_BLUFF_IN)
            case Request.REDO:
                self._submissions.give(pawn, "")
                self._loop.display.unsent.pop(self._seat(pawn), None)
                self._unsure.pop(pawn, None)
                self._ready.discard(pawn)
                self._prompt(pawn, lines.GO_AGAIN)
            case Request.READY if unsent := self._unsent(pawn):  # They mean what they see, and not what was heard.
                if self._unsent_is_rude(pawn):
                    self._turn_down(pawn, typed=True)
                elif not self._refused(pawn, unsent, typed=True):
                    self._accept(pawn, unsent)
            case Request.READY if pawn in self._unsure:
                self._accept(pawn, self._unsure[pawn])
            case Request.READY if pawn in self._submissions.given:
                self._ready.add(pawn)
                self._reply(pawn, phone.DEFINITION_IN)
            case Request.READY:
                self._prompt(pawn, lines.NOTHING_YET)

    def _accept(self, pawn: str, text: str) -> None:
        self._submissions.give(pawn, text)
        self._unsure.pop(pawn, None)
        self._ready.add(pawn)
        self._loop.display.unsent.pop(self._seat(pawn), None)
        self._loop.display.tell("ready", player=self._seat(pawn))
        if not self._has_phone(pawn):  # The next at the laptop would take it for their own refusal.
            self._loop.display.withdraw(lines.NOT_TAKEN)
        self._reply(pawn, phone.DEFINITION_IN)
        self._tell(pawn, lines.GOT_IT.format(name=self._party.name(pawn)))

    def _reply(self, pawn: str, text: str, refused: bool = False) -> None:
        self._loop.display.reply(self._seat(pawn), text, refused)

    def _prompt(self, pawn: str, prompt: str) -> None:
        self._reply(pawn, sentence(prompt))
        self._tell(pawn, lines.TO_A_PLAYER.format(name=self._party.name(pawn), prompt=prompt))

    def _tell(self, pawn: str, line: str) -> None:
        if line not in self._prompts:
            self._prompts.append(line)

    def _hint(self, pawn: str, prompt: str) -> bool:
        """A prompt that would be nagging the second time. False if they have had it."""
        if (pawn, prompt) in self._hinted:
            return False
        self._hinted.add((pawn, prompt))
        self._prompt(pawn, prompt)
        return True
