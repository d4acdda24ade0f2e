"""Takes the bids in Blurt That Word (rule B19)."""

from functools import partial

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.asking import TO_CORRECT, ask, numbers, offer, offering, said_back, whose
from voice_blurt.host.lines import blurt as lines
from voice_blurt.host.lines import phone, rules
from voice_blurt.host.lines.commands import NO, NO_BID, PASS
from voice_blurt.host.lines.english import count, sentence
from voice_blurt.host.loop import Countdown, GameLoop
from voice_blurt.referee.heard import Heard, Wanted
from voice_blurt.rules.blurt import Bid, Bidding
from voice_blurt.rules.party import Party

SILENCE = 4.0  # seconds that end the bidding (rule B19)


def take_bids(loop: GameLoop, party: Party, bidding: Bidding) -> Bid:
    loop.display.stage("bidding", _heading(party, bidding, Bid()), die=6)
    loop.display.status = dict.fromkeys({*party.everyone} - {*party.seats(*bidding.pawns)}, "reader")
    loop.say(lines.A_SIX, loop.explain(rules.BIDDING))
    loop.display.tell("bidding", words=bidding.words, players=party.seats(*bidding.pawns))
    return _in_turn(loop, party, bidding) if loop.listener.shared else OpenBidding(loop, party, bidding).run()


class OpenBidding:
    """Bids from everybody at once, until there is a silence or all the others have passed."""

    def __init__(self, loop: GameLoop, party: Party, bidding: Bidding) -> None:
        self._loop, self._party, self._bidding = loop, party, bidding
        self._seats = party.seats(*bidding.pawns)
        self._bids: list[Bid] = []
        self._passed: set[int] = set()
        self._spoken = False  # the latest bid, which may then have been misheard

    def run(self) -> Bid:
        loop, words = self._loop, self._bidding.words
        wanted, since = Wanted(phrases=(*numbers(words + 5), NO, PASS, NO_BID)), loop.now
        with offering(loop, phone.BID, (*numbers(words), PASS), self._seats):
            self._show()
            loop.speak(lines.ANY_BIDS.format(words=count(words, "word")))
            for moment in loop.attend(wanted, SILENCE, Countdown(SILENCE)):
                for heard in moment:
                    if heard.phrase and heard.began >= since:
                        self._hear(heard, heard.phrase)
                        self._show()
                if not self._waiting_for() and (not self._spoken or loop.speech.quiet_for > TO_CORRECT):
                    break
        return self._lowest

    @property
    def _lowest(self) -> Bid:
        return self._bids[-1] if self._bids else Bid()

    def _against(self, pawn: str | None) -> list[Bid]:
        """The bids that this pawn must beat. A second number from the lowest bidder corrects their first."""
        return self._bids[:-1] if pawn and pawn == self._lowest.pawn else self._bids

    def _most(self, pawn: str | None) -> int:
        return against[-1].words - 1 if (against := self._against(pawn)) else self._bidding.words

    def _rivals(self) -> list[int]:
        return [seat for seat in self._seats if self._party.pawn(seat) != self._lowest.pawn]

    def _waiting_for(self) -> list[int]:
        return [seat for seat in self._rivals() if seat not in self._passed]

    def _hear(self, heard: Heard, phrase: str) -> None:
        loop, seat, lowest = self._loop, heard.seat, self._lowest.pawn
        if phrase == NO and lowest and seat in (ANYBODY, *self._party.seats(lowest)):
            self._bids.pop()
            loop.display.reply(seat, phone.BID_WITHDRAWN)
            loop.speak(lines.WITHDRAWN)
        elif phrase == PASS:
            self._passed |= {*self._seats} if seat == ANYBODY and heard.typed else {seat}
            loop.display.reply(seat, phone.chose(self._party, PASS))
        elif phrase.isdecimal() and (pawn := whose(loop, seat, self._bidding.pawns)):
            self._bid(heard, Bid(pawn, int(phrase)))

    def _bid(self, heard: Heard, bid: Bid) -> None:
        loop, most = self._loop, self._most(bid.pawn)
        if bid.words <= most:
            self._bids, self._spoken = [*self._against(bid.pawn), bid], not heard.typed
            self._passed.discard(heard.seat)
            loop.display.reply(heard.seat, phone.BID_TAKEN.format(words=count(bid.words, "word")))
            loop.speak(_announce(loop, self._party, bid))
        else:
            loop.speak(why := lines.TOO_HIGH.format(most=most) if most else lines.LOWEST_ALREADY)
            loop.display.reply(heard.seat, why, refused=True)

    def _show(self) -> None:
        """A bid that is too high keeps its button, so that no other moves under a finger."""
        display, rivals, waiting = self._loop.display, self._rivals(), self._waiting_for()
        for seat in self._seats:
            more = (NO,) if seat not in rivals else (PASS,) if seat in waiting else ()
            prompt = phone.BID if seat in rivals else phone.LOWEST_BID
            offer(self._loop, seat, prompt=prompt, options=(*numbers(self._most(self._party.pawn(seat))), *more))
            display.status[seat] = "asked" if seat in waiting else "ready"
        tally = phone.so_many(len(rivals) - len(waiting), len(rivals), lines.PASSED)
        display.set(options=(*numbers(self._most(None)), PASS), buttons=(*numbers(self._bidding.words), PASS))
        display.set(tally=tally, heading=_heading(self._party, self._bidding, self._lowest))


def _in_turn(loop: GameLoop, party: Party, bidding: Bidding) -> Bid:
    """At one microphone bids go in turn, and whoever passes is out (rule B22)."""
    lowest, waiting = Bid(), list(bidding.pawns)
    loop.say(sentence(count(bidding.words, "word")))
    while waiting and waiting[0] != lowest.pawn and lowest.words != 1:
        pawn = waiting.pop(0)
        options = (*numbers(lowest.words - 1 if lowest.pawn else bidding.words), PASS)
        question = (lines.LOWER_BID if lowest.pawn else lines.FIRST_BID).format(
            name=party.name(pawn), words=lowest.words
        )
        asking = partial(ask, loop, question, options, party.seats(pawn), times=1, others=(NO_BID,))
        bid = said_back(loop, asking, options, sentence)
        if bid and bid != PASS:
            lowest = Bid(pawn, int(bid))
            _announce(loop, party, lowest)
            loop.display.show(heading=_heading(party, bidding, lowest))
            waiting.append(pawn)
    return lowest


def _heading(party: Party, bidding: Bidding, lowest: Bid) -> str:
    if lowest.pawn:
        return lines.BID_HEADING.format(name=party.name(lowest.pawn), words=lowest.words)
    return lines.BIDDING_HEADING.format(words=count(bidding.words, "word"))


def _announce(loop: GameLoop, party: Party, bid: Bid) -> str:
    name = party.name(str(bid.pawn))
    loop.display.tell("bid", player=party.seats(str(bid.pawn))[0], words=bid.words)
    return lines.BID.format(name=name, words=bid.words)
