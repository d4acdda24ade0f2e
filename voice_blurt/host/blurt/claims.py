"""Finds out who said the word, where the microphone cannot tell (rule B22)."""

from dataclasses import replace

from voice_blurt.host.asking import ask, countdowns, offering
from voice_blurt.host.blurt.disputes import Dispute
from voice_blurt.host.lines import blurt as lines
from voice_blurt.host.lines import common, phone, rules
from voice_blurt.host.lines.commands import MINE, TIE
from voice_blurt.host.lines.english import either, sentence
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.owners import Owner, claim_phrases, names, owner_in
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.referee.matching import read_typed

# Seconds, chosen and not tuned.
UNASKED = 0.7  # after the word, in which the host keeps quiet, so as not to talk over a claim
IN_ONE_BREATH = 0.1  # after a late ruling, for the listener to report what came with the word
TO_CLAIM = 3.0  # after each asking
TO_CONTEST = 0.7  # after a claim, in which another may begin
LONGEST_WAIT = 2.0  # for speech that is under way to be heard
RINGING = 0.2  # for which a room still sounds with the host's voice


class Claims:
    """The claims on one right word, from the moment that it ends."""

    def __init__(self, loop: GameLoop, dispute: Dispute, word: Heard) -> None:
        self._loop, self._party, self._dispute, self._word = loop, loop.display.party, dispute, word
        phrases = claim_phrases(self._party)
        self._wanted = replace(Wanted.of(dispute.race.definition, phrases), claims=phrases, by_voice=MINE)
        self._sure: list[Owner] = []
        self._ends: list[float] = []  # of each claim, sure or not
        self._asked = False
        self._spoke = False  # anybody, since the word: then it is not given up without a playback
        self._doubtful = False  # a claim that may have been misheard
        self._stray = False  # speech that was no claim, and could not be made out
        self._nameless = False  # "me", from a voice that is not known

    def take(self) -> tuple[Owner, ...]:
        """Who had the word first, by the table's account, whether or not they were allowed to."""
        loop, party, answer = self._loop, self._party, self._dispute.race.definition.answer
        loop.display.tell("claim")
        loop.display.show(stage="question", heading=lines.CLAIM_HEADING, answer=answer)
        with offering(loop, lines.CLAIM_HEADING, party.pawns, party.everyone):
            for heard in self._dispute.referee.evidence:  # A key can be quicker than the ruling.
                if heard.typed and heard.verdict is not Verdict.RIGHT:
                    self._hear(read_typed(heard.seat, heard.text, Wanted(phrases=self._wanted.phrases), heard.began))
            self._ask_for_one(answer)
            self._hear_out()
        claimants = self._claimants
        settled = len(claimants) == 1 if claimants else not self._spoke
        return claimants if settled and not self._unclear else self._ask_the_table()

    @property
    def _claimed(self) -> bool:
        return bool(self._ends)

    @property
    def _unclear(self) -> bool:
        return self._doubtful or self._stray or self._nameless or self._sound_lost

    @property
    def _sound_lost(self) -> bool:
        return self._loop.lost_at >= self._word.ended

    @property
    def _claimants(self) -> tuple[Owner, ...]:
        """One for each pawn, as team-mates never contest a word."""
        owners = []
        for pawn in self._party.pawns:
            if theirs := {owner for owner in self._sure if owner.pawn == pawn}:
                seats = {owner.seat for owner in theirs} - {None}
                owners.append(Owner(pawn, seats.pop() if len(seats) == 1 else None))
        return tuple(owners)

    def _ask_for_one(self, answer: str) -> None:
        """Returns at the first claim, at a reply that is unclear, or after asking twice in vain."""
        loop = self._loop
        unasked_until = max(self._word.ended + UNASKED, loop.now + IN_ONE_BREATH)
        while not self._claimed and not self._heard_until(unasked_until):
            self._tick()
        for again, clock in enumerate(countdowns(TO_CLAIM)):
            if self._claimed or self._sound_lost or (again and self._stray):
                return
            question = common.WHO if again or self._nameless else loop.explain(rules.CLAIM) or lines.WHOSE
            loop.speak(question if again else f"{sentence(answer)} {question}")
            self._asked, self._stray, self._nameless = True, False, False  # Cheers and late guesses were no reply.
            if again:  # Nobody is still shouting the answer, so one that is also a colour can now be a claim.
                self._wanted = replace(self._wanted, answers=())
            for moment in loop.attend(self._wanted, TO_CLAIM, clock):
                for heard in moment:
                    self._hear(heard)
                if self._claimed or self._unclear:
                    break

    def _hear_out(self) -> None:
        """Gives the others a moment to contest a claim. A table that keeps on claiming is not waited for."""
        self._loop.speech.hush()
        while self._ends and not self._heard_until(min(self._ends[-1], self._ends[0] + LONGEST_WAIT) + TO_CONTEST):
            self._tick()

    def _heard_until(self, time: float) -> bool:
        loop = self._loop
        return (loop.now >= time and not loop.listener.speaking) or loop.now >= time + LONGEST_WAIT

    def _tick(self) -> None:
        for heard in self._loop.tick(self._wanted):
            self._hear(heard)

    def _hear(self, heard: Heard) -> None:
        claim = heard.phrase in self._wanted.claims
        if heard.ended <= self._word.ended or (not claim and (heard.typed or heard.phrase)):
            return
        self._spoke = True
        if not claim:
            self._stray |= self._claimed or not self._over_the_question(heard)
            return
        owner = owner_in(self._party, heard)
        by_voice = heard.phrase in MINE and not heard.typed
        # A voice can be mistaken, so it is never taken as proof that somebody spoke out of turn.
        if not owner or (by_voice and owner.pawn not in self._dispute.race.pawns):
            self._nameless = True
            return
        self._ends.append(heard.ended)
        if heard.verdict is Verdict.LIKELY:
            self._doubtful = True
        else:
            self._sure.append(owner)
            self._loop.display.reply(heard.seat, phone.chose(self._party, owner.pawn))
            self._loop.display.status |= dict.fromkeys(self._party.seats(owner.pawn), "ready")

    def _over_the_question(self, heard: Heard) -> bool:
        """Such a sound may be the host's own echo, so it does not cut the question short."""
        loop = self._loop
        return self._asked and heard.ended < loop.now - loop.speech.quiet_for + RINGING

    def _ask_the_table(self) -> tuple[Owner, ...]:
        """The table may name any pawn, as a claim may have been misheard. If it names none, the clear claims stand."""
        loop, party, claimants = self._loop, self._party, self._claimants
        rivals = claimants
        if self._unclear or not claimants[1:]:
            rivals = tuple(Owner.of_pawn(party, pawn) for pawn in self._dispute.race.pawns)
        self._dispute.play_word(loop, self._word)
        question = lines.WHO_WAS_FIRST.format(options=either((*(owner.pawn for owner in rivals), TIE)))
        reply = ask(loop, question, (*party.pawns, TIE), party.everyone, also=tuple(names(party)))
        if not reply:
            return claimants
        return (owner,) if (owner := owner_in(party, reply)) else rivals
