"""Views of every stage, as crowded as a game can make them."""

from dataclasses import replace

from voice_blurt.host.views import PLAYERS_KEYS, Choice, Lane, PawnView, PhotoFinish, SeatView, View

COLOURS = ("red", "yellow", "blue", "green", "orange", "purple")
NAMES = ("Alexandria Wellesley", "Bartholomew Robinson", "Clementine Fairweath", "Dmitri Shostakovich")
NAMES += ("Evangeline Okonkwo", "Ferdinand Magellan")
COMMANDS = ("pause", "repeat", "scores", "undo", "i said it", "save that", "sound check", "join", "leave", "quit")
DEFINITION = "The part of a shirt that goes around your neck and may be buttoned down"
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven")


def loop(squares):
    return tuple(COLOURS[square // 2 % 4] if square % 2 else "" for square in range(squares))


def table(game, board, squares, names=NAMES, **more):
    pawns = tuple(PawnView(*pawn) for pawn in zip(names, COLOURS, squares, strict=False))
    seats = tuple(SeatView(n, pawn.name, pawn.colour, level=n / 7, speaking=n == 2) for n, pawn in enumerate(pawns, 1))
    usual = {"stage": "turn", "commands": COMMANDS, "undo": 'the ruling on "sofa"'}
    return View(game=game, board=board, pawns=pawns, seats=seats, **usual | more)


def with_seats(view, **columns):
    """Each keyword is a field of SeatView, with a value for each of the first seats."""
    changes = [{field: row[n] for field, row in columns.items() if n < len(row)} for n in range(len(view.seats))]
    return replace(view, seats=tuple(replace(seat, **new) for seat, new in zip(view.seats, changes, strict=True)))


def long_choice(number):
    words = "a small brass hook once used by sailors to mend their nets on long voyages and later to open tins of fish "
    return (words * 2)[:189] + f" the end: {number}"


SHOUT = (0, 0, 0, 0, 0.1, 0.6, 1, 0.9, 0.7, 0.8, 0.5, 0.3, 0.1, 0, 0, 0)
READING = table("blurt", loop(40), (3, 0, 17, 33), ("Ann", "Bo", "Cy", "Di"), die=4, definition=DEFINITION)
READING = replace(READING, caption="Four squares to play for.", seconds_left=6.2, seconds=10)
RULED = replace(
    with_seats(READING, heard=("collar", "collar", "dollar"), status=("", "", "silenced", "reader")),
    answer="collar",
    caption="Ann, by a whisker! Collar. Four squares.",
    seconds_left=None,
    finish=PhotoFinish(
        1, (Lane(1, SHOUT, 0.25, "collar", True), Lane(2, SHOUT[-2:] + SHOUT[:-2], 0.37, "collar", False)), 0.12, 9
    ),
)
JUNIOR = table("blurt", loop(24), (0, 0, 5, 5, 5, 23), die=6, definition=DEFINITION, caption="Six squares!")
TEAMS = replace(
    READING, seats=tuple(SeatView(n + 1, f"Player{n + 1} Longname", COLOURS[n % 4], level=n / 12) for n in range(12))
)
QUESTION = replace(
    READING, stage="question", definition="", heading="Ann, whom do you challenge?", options=("blue", "green", "pass")
)
KEYED = with_seats(READING, key=PLAYERS_KEYS)
CLAIMING = replace(KEYED, stage="question", heading="Whose?", answer="collar", options=COLOURS[:4])
BLEFF = table("bleff", ("",) * 30, (0, 4, 4, 17, 29, 12), word="aglet")
DEFINE = with_seats(
    replace(
        BLEFF,
        stage="define",
        heading="What does it mean?",
        caption="Aglet. A, G, L, E, T.",
        seconds=90,
        seconds_left=50,
    ),
    status=("ready", "", "ready"),
)
VOTE = replace(
    with_seats(BLEFF, status=("", "asked")),
    stage="vote",
    heading="Bartholomew votes",
    caption="Bartholomew, which number?",
    choices=tuple(Choice(long_choice(number)) for number in range(1, 8)),
    options=NUMBERS,
)
REVEAL = replace(
    BLEFF,
    stage="reveal",
    caption="And the truth is number seven.",
    choices=(
        *(Choice(long_choice(n + 1), (NAMES[n - 1],), (NAMES[n],)) for n in range(6)),
        Choice(long_choice(7), true=True),
    ),
)
SOLO = table(
    "solo", (), (7,), ("Ann",), definition=DEFINITION, seconds=60, seconds_left=41, commands=("skip", "pause", "quit")
)
SOLO_OVER = replace(
    SOLO,
    stage="over",
    definition="",
    seconds_left=None,
    caption="Thirty-eight! A personal best.",
    summary=(
        *((f"word{n}", f"{n / 10:.1f} s") for n in range(38)),
        ("Score", "38"),
        ("Personal best", "38, up from 31"),
    ),
    heading="Again?",
    options=("yes", "no"),
)
OVER = replace(
    table("blurt", loop(40), (41, 22, 17, 33), ("Ann", "Bo", "Cy", "Di"), stage="over", winner="Ann"),
    summary=(("Fastest blurt", "Bo, collar, after 3 words"), ("Closest race", "Ann and Cy, 70 ms"), ("Ann", "40%")),
    heading="A rematch?",
    options=("yes", "no"),
)
EVERY = {
    "lobby": View(notice="Open the big screen to set up a game."),
    **{"reading": READING, "ruled": RULED, "junior": JUNIOR, "teams": TEAMS, "question": QUESTION, "over": OVER},
    **{"define": DEFINE, "vote": VOTE, "reveal": REVEAL, "solo": SOLO, "solo over": SOLO_OVER},
    "claiming": CLAIMING,
    "hint": replace(JUNIOR, heading=f"{NAMES[1]} to play", hint="T Y _ _ _ _ _ _ _ _ _ _ _ / _ _ _ (13,3)"),
    "six keys": with_seats(JUNIOR, key=PLAYERS_KEYS, status=("asked",) * 6),
    "twelve keys": with_seats(TEAMS, key=PLAYERS_KEYS),
    "checking": replace(
        DEFINE,
        heading=f'Got it, {NAMES[0]}. To change it, say "redo"',
        check=f"{NAMES[0]}: hold Tab to read yours in the laptop's terminal",
        options=("ready", "redo"),
    ),
}
