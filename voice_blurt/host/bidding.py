"""The bidding in Blurt That Word (B19)."""

from functools import partial

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host import lines
from voice_blurt.host.asking import ask, numbers, offering, said_back, whose
from voice_blurt.host.table import Table
from voice_blurt.rules.blurt import Bid, Bidding
from voice_blurt.rules.party import Party

SILENCE = 4.0  # seconds that end the bidding
NO_BID = ("go for it",)  # listened for, so that it is never taken for "four"


def take_bids(table: Table, party: Party, bidding: Bidding) -> Bid:
    table.display.stage("bidding", f"Blurt That Word: {lines.count(bidding.words, 'word')}", die=6)
    table.say("A six!", table.explain("bidding"))
    table.display.tell("bidding", words=bidding.words, players=party.seats(*bidding.pawns))
    return (_in_turn if table.ears.shared else _all_at_once)(table, party, bidding)


def _all_at_once(table: Table, party: Party, bidding: Bidding) -> Bid:
    bids: list[Bid] = []
    options, line = numbers(bidding.words), f"{lines.count(bidding.words, 'word')}. Any bids?"
    with offering(table, line, options, party.seats(*bidding.pawns)):
        table.speak(line)
        for heard in table.listen((*numbers(bidding.words + 5), "no", *NO_BID), SILENCE):
            lowest = bids[-1] if bids else Bid()
            if (
                heard.phrase == "no"
                and lowest.pawn
                and (heard.seat == ANYBODY or heard.seat in party.seats(lowest.pawn))
            ):
                bids.pop()
                table.speak("Withdrawn.")
            elif heard.phrase and heard.phrase.isdecimal() and (pawn := whose(table, heard, bidding.pawns)):
                # A second number from the lowest bidder corrects their first.
                standing = bids[:-1] if pawn == lowest.pawn else bids
                most = standing[-1].words - 1 if standing else bidding.words
                if int(heard.phrase) <= most:
                    bids = [*standing, Bid(pawn, int(heard.phrase))]
                    table.speak(_announce(table, party, bids[-1]))
                else:
                    table.speak(f"{most} or fewer." if most else "One is as low as it goes.")
    return bids[-1] if bids else Bid()


def _in_turn(table: Table, party: Party, bidding: Bidding) -> Bid:
    """B22. Whoever passes is out of the bidding."""
    lowest, waiting = Bid(), list(bidding.pawns)
    table.say(f"{lines.count(bidding.words, 'word')}.")
    while waiting and waiting[0] != lowest.pawn and lowest.words != 1:
        pawn = waiting.pop(0)
        options = (*numbers(lowest.words - 1 if lowest.pawn else bidding.words), "pass")
        question = f"{party.name(pawn)}, {f'under {lowest.words}' if lowest.pawn else 'a number'}, or pass?"
        asking = partial(ask, table, question, options, party.seats(pawn), times=1, others=NO_BID)
        bid = said_back(table, asking, options, lines.sentence)
        if bid and bid != "pass":
            lowest = Bid(pawn, int(bid))
            _announce(table, party, lowest)
            waiting.append(pawn)
    return lowest


def _announce(table: Table, party: Party, bid: Bid) -> str:
    line = f"{party.name(str(bid.pawn))}, in {bid.words}."
    table.display.tell("bid", player=party.seats(str(bid.pawn))[0], words=bid.words)
    table.display.show(heading=f"Lowest bid: {line.removesuffix('.')}")
    return line
