"""Finds each player something true to be proud of, and where it can, something that nobody else has."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from voice_blurt.host.lines import feats as lines
from voice_blurt.host.lines.english import count
from voice_blurt.host.remarks.blurt import HAT_TRICK, RaceDetails, streak
from voice_blurt.host.remarks.standings import behind, comeback, since_joining
from voice_blurt.referee.cells import headword
from voice_blurt.rules.bleff import Bleff
from voice_blurt.rules.blurt import Blurt
from voice_blurt.rules.cards import JUNIOR, Definition
from voice_blurt.rules.party import Party
from voice_blurt.rules.story import PastRace, PastRound

WORTH_BEING_LONGEST = 6  # letters


def blurt_feats(game: Blurt, story: Sequence[PastRace], details: Mapping[Definition, RaceDetails]) -> dict[int, str]:
    return _share_out({seat: _in_blurt(game, story, details, seat) for seat in game.party.everyone})


def bleff_feats(game: Bleff, story: Sequence[PastRound]) -> dict[int, str]:
    return _share_out({seat: _in_bleff(game, story, seat) for seat in game.party.everyone})


def _share_out(feats: Mapping[int, Iterable[str]]) -> dict[int, str]:
    """Each seat's come best first. Those with the fewest choose first."""
    choices, given = {seat: [*theirs] or [lines.PLAYED] for seat, theirs in feats.items()}, dict[int, str]()
    for seat in sorted(choices, key=lambda seat: len(choices[seat])):
        given[seat] = next((feat for feat in choices[seat] if feat not in given.values()), choices[seat][0])
    return {seat: given[seat] for seat in feats}


def _speaker(past: PastRace) -> int | None:
    """Who won the word. At one microphone, a team may have claimed it without saying which of them."""
    first, *others = past.before.seats(past.winner) if past.winner else (None,)
    return (past.ruled.seat or first) if not others else past.ruled.seat


def _in_blurt(
    game: Blurt, story: Sequence[PastRace], details: Mapping[Definition, RaceDetails], seat: int
) -> Iterator[str]:
    party, pawn = game.party, game.party.player(seat).colour
    wins = [past for past in story if past.winner]
    own = sorted((past for past in wins if _speaker(past) == seat), key=_letters, reverse=True)
    timed = [past for past in story if past.ruled.seconds is not None]
    played = [past for past in story if seat in past.before.seats(*past.race.pawns)]
    known = [(past, details[past.race.definition]) for past in played if past.race.definition in details]

    if timed and min(timed, key=lambda past: past.ruled.seconds or 0) in own:
        yield lines.FASTEST
    if party.seats(pawn) == (seat,):  # A team's streak or comeback is no one member's.
        yield from _comebacks(story, party, pawn, len(game.board))
        mine = since_joining(story, pawn)
        if (run := max((streak(mine[:end], pawn) for end, _ in enumerate(mine, 1)), default=0)) >= HAT_TRICK:
            yield lines.STREAK.format(count=run)
    if own and _letters(own[0]) == max(map(_letters, wins)) >= WORTH_BEING_LONGEST:
        yield lines.LONGEST_WORD.format(word=_word(own[0]))
    if _has_the_most(seat, map(_speaker, wins)):
        yield lines.MOST_WORDS
    for past in own:
        if past.race.words:
            yield lines.BID.format(word=_word(past), words=count(past.race.words, "word"))
    if showdowns := sum(past.race.kind == "showdown" for past in own):
        yield lines.SHOWDOWNS.format(count=showdowns) if showdowns > 1 else lines.A_SHOWDOWN
    if any(past.race.kind == "takeover" for past in own):
        yield lines.TAKEOVER
    for past in own:
        if _is_hard(past.race.definition, game.level(seat)) and not past.ruled.hints:
            yield lines.HARD_WORD.format(word=_word(past))
    if own and wins[0] in own:
        yield lines.FIRST_WORD
    yield from (lines.A_WORD.format(word=_word(past)) for past in own)
    for past in played:
        if past.ruled.winners[1:] and pawn in past.ruled.winners and past.before.seats(pawn) == (seat,):
            yield lines.TIED.format(word=_word(past))
    yield from (lines.KNEW_IT_TOO.format(word=_word(past)) for past, it in known if seat in it.runners_up)
    if party.seats(pawn)[1:] and (words := sum(past.winner == pawn for past in since_joining(story, pawn))):
        yield lines.TEAM.format(words=count(words, "word"))
    if any(seat == guesser for _, it in known for guesser, _ in it.guesses):
        yield lines.KEPT_GUESSING


def _in_bleff(game: Bleff, story: Sequence[PastRound], seat: int) -> Iterator[str]:
    pawn = game.party.player(seat).colour
    played = since_joining(story, pawn)
    own = [(past, award) for past in played for award in past.awards if award.pawn == pawn]

    def words(why: str) -> list[str]:
        return [past.round.word.word for past, award in own if award.why == why]

    def has_the_most(why: str) -> bool:
        earners = (past.before.seats(award.pawn)[0] for past in story for award in past.awards if award.why == why)
        return _has_the_most(seat, earners)

    yield from (lines.KNEW_THE_WORD.format(word=word) for word in words("knew"))
    if has_the_most("fooled"):
        yield lines.BEST_BLUFFER
    if has_the_most("found"):
        yield lines.BEST_DETECTIVE
    yield from _comebacks(story, game.party, pawn, len(game.board))
    if (most := max((sum(each is past and a.why == "fooled" for each, a in own) for past in played), default=0)) > 1:
        yield lines.BEST_BLUFF.format(count=most)
    if 1 < len(words("found")) == sum(bool(past.round.votes.get(pawn)) for past in played):
        yield lines.NEVER_FOOLED
    yield from (lines.STUMPED_THEM.format(word=word) for word in words("unfound"))
    yield from (lines.FOUND.format(word=word) for word in words("found"))
    yield from (lines.FOOLED.format(name=past.before.name(award.voter)) for past, award in own if award.voter)
    yield from (lines.BLUFFED.format(word=past.round.word.word) for past in played if past.round.invented(pawn))


def _comebacks(story: Sequence[PastRace | PastRound], party: Party, pawn: str, board: int) -> Iterator[str]:
    """Only for a pawn that got all the way to the front."""
    ends = [end for end, past in enumerate(story, 1) if party.seats(pawn) == past.after.seats(pawn)]
    gaps = (comeback(story[:end], pawn, board) for end in ends if not behind(story[end - 1].after, pawn))
    if gap := max(gaps, default=0):
        yield lines.COMEBACK.format(squares=gap)


def _has_the_most(seat: int, seats: Iterable[int | None]) -> bool:
    """More than anybody else, and more than one."""
    counts = Counter(seats)
    return counts.pop(seat, 0) > max((1, *counts.values()))


def _is_hard(card: Definition, level: str) -> bool:
    """For a player of this level. A junior team-mate's hard card is not."""
    return card.level == "hard" and (level == JUNIOR or card.dealt_to != (JUNIOR,))


def _word(past: PastRace) -> str:
    return headword(past.race.definition.answer)


def _letters(past: PastRace) -> int:
    return sum(map(str.isalpha, _word(past)))
