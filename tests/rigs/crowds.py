"""A view of every stage at the game's limits: twelve players, names of 40 characters, the longest definitions."""

from dataclasses import replace

from tests.rigs import views
from tests.rigs.views import COLOURS, SHOUT, with_seats
from voice_blurt.host.lines import bleff as lines
from voice_blurt.host.views import PLAYERS_KEYS, Choice, Lane, PawnView, PhotoFinish, SeatView, View
from voice_blurt.rules.party import LONGEST_NAME, Party

NAMES = (
    "Christopher Alexander Montgomery-Smithee",
    "Christopher Alexander Montgomery-Smithey",
    "Christopher Alexander Wellington-Harwood",
    "Wolfeschlegelsteinhausenbergerdorffsenio",
    "WWWWWWWWWWWWWWWWWWWW1WWWWWWWWWWWWWWWWWWW",
    "WWWWWWWWWWWWWWWWWWWW2WWWWWWWWWWWWWWWWWWW",
    "Christopher",
    "Al (the one who always wins at $.* games",
    "María de los Ángeles Fernández y Giménez",
    "Bo",
    "Grandma Josephine Bucket of Wonka Street",
    "The Mighty Ducks of Nether Wallop Rovers",
)
assert max(map(len, NAMES)) == LONGEST_NAME
NOTICE = "The microphone USB Audio Device has gone silent. If somebody is speaking, is it muted?"


def table(game, squares, players, colours, **more):
    party = Party.of(NAMES[:players], [COLOURS[seat % colours] for seat in range(players)])
    pawns = tuple(PawnView(party.name(pawn), pawn, 5 * n) for n, pawn in enumerate(party.pawns))
    seats = tuple(SeatView(n, player.name, player.colour, level=n / 12) for n, player in enumerate(party.players, 1))
    board = views.loop(squares) if game == "blurt" else ("",) * squares
    return View(game, "turn", board=board, pawns=pawns, seats=seats, commands=views.COMMANDS, **more)


def finish(view, lanes, winners=1):
    lanes = (Lane(n + 1, SHOUT[-n:] + SHOUT[:-n], 0.25 + n * 0.03, "collar", n < winners) for n in range(lanes))
    return replace(view, answer="collar", seconds_left=None, finish=PhotoFinish(1, tuple(lanes), 0.03, 9))


TURN = {"die": 6, "definition": views.DEFINITION, "seconds": 10, "seconds_left": 6.2, "caption": "Playing for 6."}
FOUR, SIX, TWELVE = (table("blurt", 40, *size, **TURN) for size in ((4, 4), (6, 6), (12, 6)))
TWELVE = with_seats(TWELVE, key=PLAYERS_KEYS, status=("asked", "out", "silenced", "reader"), heard=("",) * 4 + ("hat",))
SIDES = " v ".join(pawn.name for pawn in TWELVE.pawns)
BLEFF = table("bleff", 30, 6, 6, word="floccinaucinihilipilification")
LONG = tuple(views.long_choice(number) for number in range(1, 8))
VOTE = replace(
    with_seats(BLEFF, status=("asked", "reader")),
    stage="vote",
    heading=lines.VOTE_HEADING.format(name=NAMES[0]),
    caption=lines.read_out(LONG),
    choices=tuple(map(Choice, LONG)),
    options=tuple("1234567"),
    seconds=8,
    seconds_left=5,
)
REVEAL = replace(
    BLEFF,
    stage="reveal",
    caption=lines.WENT_FOR_IT.format(voters=NAMES[0], text=LONG[0]),
    choices=(*(Choice(LONG[n], (NAMES[(n + 1) % 6],), (NAMES[n],)) for n in range(6)), Choice(LONG[6], true=True)),
    options=("appeal",),
)
OVER = replace(
    TWELVE,
    stage="over",
    definition="",
    seconds_left=None,
    winner=TWELVE.pawns[1].name,
    caption="A rematch? Yes or no.",
    summary=(
        ("Fastest blurt", f"{NAMES[0]}, with hippopotamus, in 0.4 s"),
        ("Closest race", f"{TWELVE.pawns[2].name}, with collar, by 0.07 s"),
        *((name, "12 words, 17%") for name in NAMES),
    ),
    feats=tuple((name, "got the longest word, hippopotamus") for name in NAMES),
    options=("yes", "no"),
)
EVERY = {
    "four": with_seats(FOUR, status=("silenced", "reader"), heard=("", "", "hippopotamus")),
    "five": table("blurt", 24, 5, 5, **TURN),
    "eight": table("blurt", 40, 8, 4, **TURN),
    "twelve": TWELVE,
    "seating": replace(TWELVE, stage="seating", heading="Scan to join", die=None, seconds_left=None),
    "sound check": replace(TWELVE, stage="sound check", heading="Sound check", caption=f"{NAMES[3]}, say hello."),
    "longest definition": replace(TWELVE, definition=(f"{views.DEFINITION} " * 7)[:500], answer="collar"),
    "tie-break": replace(TWELVE, stage="tie-break", heading=SIDES),
    "showdown": replace(SIX, stage="showdown", heading=" v ".join(NAMES[:6])),
    "takeover": replace(FOUR, stage="takeover", heading=" v ".join(NAMES[:2])),
    "bidding": replace(
        TWELVE,
        stage="bidding",
        heading=f"Lowest bid: {TWELVE.pawns[1].name}, in 24",
        definition="",
        options=(*map(str, range(1, 24)), "pass"),
    ),
    "claim": replace(TWELVE, stage="question", heading="Who said it?", answer="collar", options=(*COLOURS, "tie")),
    "photo finish": finish(FOUR, 2),
    "photo finish of six": finish(SIX, 6),
    "tie of twelve": finish(TWELVE, 12, winners=3),
    "paused": replace(TWELVE, paused=True, definition="", commands=("carry on", "quit"), notice=NOTICE),
    "long notice": replace(FOUR, notice=" ".join([NOTICE] * 5)),
    "over of twelve": OVER,
    "solo over": replace(
        views.SOLO_OVER,
        summary=(
            ("Recent runs", ", ".join(["12"] * 10)),
            *(("umbrella", "1.2 s"), ("hippopotamus", f"missed: {'-'.join('HIPPOPOTAMUS')}")) * 12,
        ),
    ),
    "define": replace(
        BLEFF,
        stage="define",
        heading=lines.AT_THE_MICROPHONE.format(name=NAMES[0]),
        check=lines.HOLD_TO_CHECK.format(name=NAMES[1]),
        options=("ready", "redo", *COLOURS),
        seconds=90,
        seconds_left=88,
    ),
    "choices": replace(VOTE, stage="choices", heading="", options=(), seconds_left=None),
    "vote": VOTE,
    "vote paused": replace(VOTE, paused=True, options=(), commands=("carry on", "quit"), caption="Paused."),
    "reveal": REVEAL,
    "appeal": replace(
        REVEAL,
        heading=lines.APPEAL_HEADING.format(names=NAMES[0], text=LONG[0]),
        options=("yes", "no"),
        tally="2 yes, 1 no. It needs 3.",
        seconds=8,
        seconds_left=5,
    ),
    "gran bleff": replace(
        BLEFF,
        stage="over",
        winner=NAMES[3],
        summary=tuple((n, "32 points") for n in NAMES[:6]),
        feats=tuple((n, "found the truth about borborygmus") for n in NAMES[:6]),
    ),
}
