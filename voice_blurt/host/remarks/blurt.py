"""What there is to notice about a ruling in Blurt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile, zip_longest

from voice_blurt.host.lines import remarks as lines
from voice_blurt.host.lines.english import count
from voice_blurt.host.remarks.choosing import Occasion
from voice_blurt.host.remarks.guesses import good_guesses
from voice_blurt.host.remarks.standings import changes_of_place, newly_within, since_joining
from voice_blurt.referee.cells import headword
from voice_blurt.referee.heard import Ruling, Verdict
from voice_blurt.referee.words import words_in
from voice_blurt.rules.blurt import Blurt
from voice_blurt.rules.story import PastRace

FEW_WORDS = 3  # of a Definition that is at least twice as long
WHISKER = 0.1  # seconds
LONG_WAIT = 5  # Definitions that a pawn could have won, before its first
OWN_LONG_WAIT = 2  # the same, when they were its own
HAT_TRICK, LONG_STREAK = 3, 5  # words in a row
LONG_WORD = 11  # letters
BEST_ROLL = 6
CARDS_AHEAD = 200  # Definitions, of which a turn uses up four: more than most games get through


@dataclass(frozen=True)
class RaceDetails:
    """What the referee knew of a race, and the saved game does not."""

    words_read: int = 0  # when the winning word began
    margin: float | None = None
    runners_up: tuple[int, ...] = ()  # seats
    guesses: tuple[tuple[int, str], ...] = ()  # the wrong ones, each with its seat, or none where that is not sure
    said: str = ""  # the words that won, which may be another of the card's answers

    @classmethod
    def of(cls, ruling: Ruling, words_read: int, shared: bool) -> "RaceDetails":
        """At a `shared` microphone, only the winner's voice is checked."""
        wrong = (heard for heard in ruling.evidence if heard.verdict is Verdict.WRONG)
        guesses = tuple((heard.seat if heard.typed or not shared else 0, heard.text) for heard in wrong)
        runners_up = tuple(heard.seat for heard in ruling.behind if heard.typed or not shared)
        return cls(words_read, ruling.margin, runners_up, guesses, ruling.words[0].text if ruling.words else "")


def race_occasions(game: Blurt, story: Sequence[PastRace], details: RaceDetails) -> Iterator[Occasion]:
    """For the last race of the `story`, the best first."""
    last, party = story[-1], game.party
    if last.winner:
        yield from _after_a_win(game, story, details, last.winner)
    elif last.ruled.winners:
        yield Occasion(lines.DEAD_HEAT, rare=True)
    elif last.race.words and not last.ruled.spoilt:
        yield Occasion(lines.BID_LOST, {"name": party.name(last.race.pawns[0])})
    guesses = (
        (party.player(seat).name if seat else "", text)
        for seat, text in details.guesses
        if not seat or party.pawn(seat) in {*last.race.pawns} - {*last.ruled.winners}
    )
    yield from good_guesses(guesses, last.race.definition, game.deck)
    if not (last.ruled.winners or last.ruled.spoilt) and last.race.pawns[1:]:  # One player's miss is left in peace.
        yield Occasion(lines.NOBODY_KNEW)


def coming_answers(game: Blurt) -> list[str]:
    """The next first, at each level that is in play. Once the pile has run low, any of the deck may follow it."""
    levels = dict.fromkeys(map(game.level, game.party.everyone))
    piles = (filter(game.suits(level), chain(*game.pile.stacks, range(len(game.deck)))) for level in levels)
    in_turn = (place for places in zip_longest(*piles) for place in places if place is not None)
    places = dict.fromkeys(islice(in_turn, CARDS_AHEAD))
    return [answer for place in places for answer in game.deck[place].answers]


def streak(story: Sequence[PastRace], pawn: str) -> int:
    """How many words this pawn has just won in a row."""
    races = (past for past in reversed(since_joining(story, pawn)) if _counts_for(past, pawn))
    return len([*takewhile(lambda past: past.winner == pawn, races)])


def _counts_for(past: PastRace, pawn: str) -> bool:
    """A pawn's own tie is neither won nor lost. Nor, when taking turns, is another's turn or a spoilt Definition."""
    if _is_own_turn(past):
        return pawn in past.race.pawns and not past.ruled.spoilt
    return past.winner == pawn or pawn not in past.ruled.winners


def _is_own_turn(past: PastRace) -> bool:
    """Rule B24."""
    return len(past.race.pawns) == 1 and not past.race.words


def _after_a_win(game: Blurt, story: Sequence[PastRace], details: RaceDetails, pawn: str) -> Iterator[Occasion]:
    last, party, board = story[-1], game.party, len(game.board)
    race, who = last.race, {"name": party.name(pawn)}
    earlier = [past for past in since_joining(story, pawn)[:-1] if pawn in past.race.pawns]
    waited = len(earlier) >= (OWN_LONG_WAIT if _is_own_turn(last) else LONG_WAIT)
    if waited and not any(past.winner == pawn for past in earlier):
        yield Occasion(lines.FIRST_POINT, who, once=True)
    yield from _contests(story, pawn)
    if not race.words and 0 < details.words_read <= FEW_WORDS <= len(race.definition.text.split()) / 2:
        yield Occasion(lines.EARLY, {"words": count(details.words_read, "word")}, rare=_is_earliest(story))
    if pawn in newly_within(last, BEST_ROLL, board):
        yield Occasion(lines.ONE_ROLL_FROM_HOME, {**who, "squares": board - party.squares[pawn]}, rare=True)
    if details.margin and details.margin <= WHISKER:
        rival = {"rival": party.player(details.runners_up[0]).name} if details.runners_up else {}
        yield Occasion(lines.BY_A_WHISKER, who | rival, rare=True)
    yield from _streaks(story, pawn)
    yield from changes_of_place(story, board)
    if race.words:
        yield Occasion(lines.BID_WON, who)
    team, winners = {*party.seats(pawn)}, {past.ruled.seat for past in earlier if past.winner == pawn}
    if len(team) > 1 and team - winners == {last.ruled.seat}:
        yield Occasion(lines.WHOLE_TEAM)
    if last.ruled.hints:
        yield Occasion(lines.AFTER_A_HINT, who)
    word = headword(race.definition.answer).lower()
    if word.isalpha() and len(word) >= LONG_WORD and word in words_in(details.said):
        yield Occasion(lines.LONG_WORD, {"letters": len(word)})


def _is_earliest(story: Sequence[PastRace]) -> bool:
    """At a table where it happens all the time, only a new record is news."""
    *earlier, last = (past.ruled.seconds for past in story)
    return all(seconds is None or seconds > (last or 0) for seconds in earlier)


def _contests(story: Sequence[PastRace], pawn: str) -> Iterator[Occasion]:
    last, party = story[-1], story[-1].after
    rivals = [other for other in last.race.pawns if other != pawn]
    if last.race.kind not in ("showdown", "takeover") or len(rivals) != 1:
        return
    names = {"name": party.name(pawn), "rival": party.name(rivals[0])}
    if last.race.kind == "takeover":
        yield Occasion(lines.TAKEOVER_HELD if last.before == last.after else lines.TAKEOVER_WON, names)
        return
    both = min(since_joining(story, pawn), since_joining(story, rivals[0]), key=len)[:-1]
    met = [
        past
        for past in both
        if past.race.kind == "showdown" and past.winner and {*last.race.pawns} <= {*past.race.pawns}
    ]
    if met and met[-1].winner == rivals[0]:
        yield Occasion(lines.REVENGE, names, rare=True)


def _streaks(story: Sequence[PastRace], pawn: str) -> Iterator[Occasion]:
    party, run = story[-1].after, streak(story, pawn)
    who = {"name": party.name(pawn)}
    if run == HAT_TRICK:
        yield Occasion(lines.THREE_IN_A_ROW, who, rare=True)
    if run >= LONG_STREAK:
        yield Occasion(lines.LONG_STREAK, {"count": run})
    for rival in story[-1].race.pawns if story[1:] else ():
        if rival != pawn and (ended := streak(story[:-1], rival)) > HAT_TRICK:
            yield Occasion(lines.STREAK_ENDED, {**who, "rival": party.name(rival), "count": ended})
