"""Each kind of moment that a seated phone shows, from the real host, as crowded as a game can make it."""

from dataclasses import replace

from tests.rigs.games import new_bleff, new_blurt, new_solo, rolled
from tests.rigs.table import Scripted
from tests.rigs.views import COLOURS, long_choice
from tests.rigs.views import NAMES as LONG_NAMES
from voice_blurt.host.lines.sound_check import HEADING, PHRASE
from voice_blurt.rules.blurt import RolledForReader
from voice_blurt.rules.party import Party

NAMES = ("Wilhelmina Montgomery-Wolfeschlegelstein", *LONG_NAMES[1:], *(f"Guest number {n}" for n in range(7, 13)))


def renamed(game, players=None):
    pawns = game.party.pawns
    colours = [pawns[seat % len(pawns)] for seat in range(players or len(pawns))]
    return replace(game, party=Party.of(NAMES[: len(colours)], colours).placed(game.party.squares))


def moments(home):
    """By name: the view, each seat's private part, and the seat whose phone is worth looking at. That is 1, 2 or 3."""
    found = {}

    def play(game, script):
        t = Scripted(home, phones=NAMES)

        def keep(**seats):
            yield 0.2
            found.update({name: (t.view, t.private[-1], seat) for name, seat in seats.items()})

        t.play_game(game, script(t, keep))

    teams = new_blurt(0, 9, 20, 4, no_second_chances=True, blurt_that_word=True)
    play(rolled(renamed(teams, 12), 1), _takeover)
    play(
        rolled(
            renamed(replace(teams, settings=replace(teams.settings, rotate=True))).after(RolledForReader((1, 1, 6, 1))),
            6,
        ),
        _bids,
    )
    play(rolled(renamed(new_blurt(39, 9, 20, 4), 12), 1), _appeal_and_end)
    play(renamed(new_bleff(0, 4, 4, 17, 20, 12, rotate=True)), _bleff)
    play(renamed(new_bleff(*[0] * len(COLOURS))), _cancelled)
    play(renamed(new_solo(seconds=20)), _solo)
    view, *_ = found["race"]
    quiet = {"definition": "", "die": None, "seconds_left": None, "game": "", "board": ()}
    seats = tuple(replace(seat, status="asked" if seat.seat == 1 else "") for seat in view.seats)
    check = replace(view, **quiet | {"definition": PHRASE}, stage="sound check", heading=HEADING, seats=seats)
    check = replace(check, caption=f"{NAMES[0]}, raise the roof!")
    seats = tuple(replace(seat, status="ready" if seat.seat < 3 else "") for seat in view.seats)
    seating = replace(view, **quiet, stage="seating", seats=seats)
    return found | {"seating": (seating, {}, 2), "my_sound_check": (check, {}, 1), "their_sound_check": (check, {}, 2)}


def _takeover(t, keep):
    yield from keep(get_ready=1)
    yield "definition"
    yield 5
    t.tap(2, "hippopotamus")
    yield from keep(race=1, silenced=2)
    t.type("pause")
    yield from keep(paused=3)
    t.tap(3, "carry on")
    yield "definition"
    t.tap(5, t.answer)
    yield from keep(team_won=1, lost=2)
    yield "challenge"
    yield from keep(challenge=1, challenged=2)
    t.tap(1, "blue")
    yield "definition"
    yield 2
    yield from keep(takeover=3, sitting_out=2)


def _bids(t, keep):
    yield "bidding"
    yield from keep(first_bid=2, reader=3)
    t.tap(1, "5")
    yield from keep(lowest_bid=1, outbid=2)
    yield "definition"
    t.tap(1, "hat")
    yield from keep(went_back=1)


def _appeal_and_end(t, keep):
    yield "definition"
    answer = t.answer
    t.tap(2, answer)
    yield from keep(won=2)
    t.tap(1, "i said it")
    yield "appeal"
    t.tap(4, "no")
    yield from keep(appealing=1, judging=3)
    t.type("yes")
    yield from keep(overruled=2)
    yield lambda view: view.stage == "over" and view.options
    yield from keep(rematch=1, beaten=2)


def _bleff(t, keep):
    yield "pick"
    yield from keep(pick=1, picking=2)
    t.tap(1, "2")
    yield "word"
    t.tap(2, "1000")
    yield from keep(coordinating=1, refused=2, define=3)
    for seat in range(2, 7):
        t.tap(seat, {3: "surely ", 4: "perhaps "}.get(seat, "") + long_choice(seat)[8:])
        yield from keep(**{"ready": 2} if seat == 3 else {})
    yield from keep(judge=1, judged=2)
    yield "choices"
    yield from keep(choices=2)
    yield "vote"
    yield from keep(vote=2, no_vote=3)
    for seat in (2, 4, 5, 6):
        t.tap(seat, str(t.game.round.choices.index(t.game.round.given["orange"]) + 1))
        yield "vote" if seat < 6 else "reveal"
        yield from keep(**{"voted": 2} if seat == 2 else {})
    yield lambda view: any(choice.true for choice in view.choices)
    yield from keep(reveal=2)
    yield "appeal"
    t.tap(2, "yes")
    yield from keep(table=2)
    yield "board"
    yield from keep(points=1)


def _cancelled(t, keep):
    yield "word"
    for seat in range(1, 7):
        t.tap(seat, long_choice(seat))
    yield "vote"
    yield from keep(six_long_definitions=1)
    yield "word"
    for seat in range(1, 7):
        t.tap(seat, "surely " * (seat < 3) + long_choice(seat)[8:])
    yield lambda view: len(view.choices) > 1
    yield from keep(cancelled=1)
    t.tap(3, "appeal")
    yield lambda view: "red" in view.options
    yield from keep(whose=3)


def _solo(t, keep):
    yield "definition"
    yield 2
    yield from keep(solo=1)
    t.tap(1, "skip")
    yield from keep(skipped=1)
    yield "game_over"
    yield from keep(solo_over=1)
