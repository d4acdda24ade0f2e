"""What each player's phone says after a ruling: who won, and what happened to them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from voice_blurt.host.lines import phone
from voice_blurt.host.lines.bleff import moves
from voice_blurt.host.lines.blurt import winners_name
from voice_blurt.host.lines.english import listed
from voice_blurt.host.lines.feats import YOUR_FEAT
from voice_blurt.host.views import News
from voice_blurt.referee.heard import Ruling
from voice_blurt.rules.bleff import Award, Bleff
from voice_blurt.rules.blurt import Blurt, Race, Ruled
from voice_blurt.rules.party import Party


def after_race(before: Blurt, ruled: Ruled, after: Blurt, ruling: Ruling, heard: Mapping[int, str]) -> dict[int, News]:
    race, party = before.question, before.party
    assert isinstance(race, Race)
    late = {word.seat: word.began - ruling.words[0].began for word in ruling.behind}

    def their_part(seat: int, pawn: str) -> str:
        if pawn in ruled.winners:
            return "You play the tie-break." if ruled.winners[1:] else ""
        if seat in late:
            return f"You had it too, {late[seat]:.2f} s later."
        if seat in heard:
            return f"You said “{heard[seat]}”."
        return "" if pawn in race.pawns else "You sat this one out."

    news = {}
    for seat in party.everyone:
        pawn = party.player(seat).colour
        detail = f"{their_part(seat, pawn)} {_move(party, after.party, pawn)}".strip()
        tone = "good" if pawn in ruled.winners else _tone(after.party.squares[pawn] - party.squares[pawn])
        news[seat] = News(_who_got_it(party, race, ruled, seat), detail, tone)
    return news


def appeal_upheld(overruled: Party, ruled: Ruled, after: Party, answer: str) -> dict[int, News]:
    """The moves are from where the overruled ruling had left them."""
    news = {}
    for seat in after.everyone:
        pawn = after.player(seat).colour
        who = "you" if ruled.seat == seat else winners_name(after, ruled)
        tone = "good" if pawn in ruled.winners else _tone(after.squares[pawn] - overruled.squares[pawn])
        news[seat] = News(f"Appeal upheld: {who} had “{answer}” first.", _move(overruled, after, pawn), tone)
    return news


def after_attempt(answer: str, right: bool, score: int) -> dict[int, News]:
    headline = f"You got “{answer}”!" if right else f"It was “{answer}”."
    return {1: News(headline, f"Your score is {score}.", "good" if right else "bad")}


def after_round(before: Bleff, after: Party) -> dict[int, News]:
    party, round = before.party, before.round
    assert round
    awards = round.awards(round.correct, before.coordinator)
    points = {pawn: after.squares[pawn] - party.squares[pawn] for pawn in party.pawns}
    news = {}
    for seat in party.everyone:
        pawn = party.player(seat).colour
        reasons = _reasons(party, [award for award in awards if award.pawn == pawn])
        headline = f"You score {points[pawn]}!" if reasons else "You score nothing this round."
        others = {party.name(other): far for other, far in points.items() if other != pawn and far}
        overruled = phone.OVERRULED if pawn in round.set_aside and pawn not in round.correct else ""
        detail = " ".join(
            filter(None, (overruled, reasons, _move(party, after, pawn), moves(others) if others else ""))
        )
        news[seat] = News(headline, detail, _tone(points[pawn]))
    return news


def after_game(party: Party, winner: str, feats: Mapping[str, str]) -> dict[int, News]:
    """`feats` are by name."""
    news = {}
    for seat in party.everyone:
        won, proud = party.pawn(seat) == winner, YOUR_FEAT.format(feat=feats[party.player(seat).name])
        news[seat] = (
            News(phone.YOU_WIN, proud, "good") if won else News(phone.WINNER.format(name=party.name(winner)), proud)
        )
    return news


def _who_got_it(party: Party, race: Race, ruled: Ruled, seat: int) -> str:
    word, name = f"“{race.definition.answer}”", winners_name(party, ruled)
    if ruled.passed:
        return f"A pass. The word was {word}."
    if not ruled.winners:
        return f"Spoilt! The word was {word}." if ruled.spoilt else f"Nobody got {word}."
    if ruled.winners[1:]:
        return f"{name} tied on {word}."
    if ruled.seat == seat:
        return f"You got {word}!"
    return f"{name} got {word} for your team!" if party.pawn(seat) in ruled.winners else f"{name} got {word}."


def _move(before: Party, after: Party, pawn: str) -> str:
    square, far = after.squares[pawn], after.squares[pawn] - before.squares[pawn]
    place = f"square {square}" if square else "Start"
    if not far:
        return f"You stay on {place}."
    return f"You move {far}, to {place}." if far > 0 else f"You go back {-far}, to {place}."


def _tone(squares: int) -> Literal["", "good", "bad"]:
    return "good" if squares > 0 else "bad" if squares < 0 else ""


def _reasons(party: Party, awards: Sequence[Award]) -> str:
    deeds = {"knew": "knowing the meaning", "found": "finding the truth", "unfound": "a word that beat everybody"}
    reasons = [f"{award.points} for {deeds[award.why]}" for award in awards if award.why in deeds]
    if fooled := [party.name(award.voter) for award in awards if award.why == "fooled"]:
        reasons.append(f"{len(fooled)} for fooling {listed(fooled)}")
    return " ".join(f"{reason}." for reason in reasons)
