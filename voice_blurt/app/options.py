"""The options of a game and of its table. The command line, the guided start, the lobby and `resume` all make these.

A field has the name of its flag, and a saved game keeps some of the table's by name, so none may be renamed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from voice_blurt.app.described import Game, Option
from voice_blurt.errors import Mistake
from voice_blurt.host.ports import Start
from voice_blurt.rules.board import Length
from voice_blurt.rules.cards import PLAYERS_LEVELS
from voice_blurt.rules.party import shortened
from voice_blurt.rules.solo import UNTIMED_RUN
from voice_blurt.text import plain

Turns = Literal["host", "rotate"]
Strictness = Literal["kind", "normal", "strict"]
USUAL_PORT = 8765
MOST_CHANNELS = 32
BLURT: tuple[Game, ...] = ("blurt",)
BLEFF: tuple[Game, ...] = ("bleff",)
SOLO: tuple[Game, ...] = ("solo",)
TURNS = {"host": "The host", "rotate": "Each in turn"}


def names(text: str) -> tuple[str, ...]:
    return tuple(plain(name) for name in text.split(","))


def team_names(text: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(name.strip() for name in team.split("+")) for team in names(text))


def head_starts(text: str) -> dict[str, int]:
    pairs = [pair.rpartition("=") for pair in names(text)]
    if not all(name and squares.strip().isdecimal() for name, _, squares in pairs):
        raise Mistake("give names and squares, as in Ann=5,Bo=3")
    return {name.strip(): int(squares) for name, _, squares in pairs}


def players_levels(text: str) -> dict[str, str]:
    levels: dict[str, str] = {}
    for pair in names(text):
        name, _, level = (part.strip() for part in pair.rpartition("="))
        if not (name and level):
            raise Mistake("give names and levels, as in Ann=junior,Bo=hard")
        if level.lower() not in PLAYERS_LEVELS:
            raise Mistake(f"there is no level {shortened(level)}: choose from {', '.join(PLAYERS_LEVELS)}")
        if name.casefold() in map(str.casefold, levels):
            raise Mistake(f"{shortened(name)} is given two levels")
        levels[name] = level.lower()
    return levels


# The tables below are packed by hand: an option to a few lines is easier to read than an argument to a line.
# fmt: off
@dataclass(frozen=True)
class GameOptions:
    """Who plays what, and by which rules. Each game passes over those that it has no use for."""

    game: Game = "blurt"
    players: Annotated[tuple[str, ...], Option(
        "players", "Players", "in the order of the seats, as in Ann,Bo,Cy", metavar="NAMES", parse=names)] = ()
    teams: Annotated[tuple[tuple[str, ...], ...], Option(
        "players", "Teams", "who shares a pawn, as in Ann+Bo,Cy+Di", BLURT, "TEAMS", parse=team_names)] = ()
    colours: Annotated[tuple[str, ...], Option(
        "players", "Colours", "each player's or team's, as in blue,red", BLURT + BLEFF, "COLOURS", parse=names)] = ()
    junior: Annotated[
        bool,
        Option("rules", "Junior", "for ages 7 to 9: its own deck, and a slower pace", BLURT),
        Option("rules", "Junior", "plain words and a slower pace, for ages 7 to 9 or for learning English", SOLO),
    ] = False
    hints: Annotated[bool, Option(
        "rules", "Hints", "the first hint comes unasked, half-way through the time", BLURT + SOLO,
        matters=lambda game: not game.junior)] = False
    take_turns: Annotated[bool, Option(
        "rules", "Take turns", "no race: each Definition is for one pawn", BLURT)] = False
    levels: Annotated[Mapping[str, str], Option(
        "rules", "Levels", "with --take-turns, as in Ann=junior,Bo=hard (or easy, or medium)", BLURT, "NAME=LEVEL",
        parse=players_levels, usual="Usual", each=PLAYERS_LEVELS, matters=lambda game: game.take_turns),
    ] = field(default_factory=dict)
    board: Annotated[Length, Option(
        "rules", "Board", "short makes a quicker game", BLURT + BLEFF, words={"long": "Full"},
        matters=lambda game: not game.junior)] = "long"
    reader: Annotated[Turns, Option(
        "rules", "Reader", "rotate: a player sits each turn out", BLURT, words=TURNS)] = "host"
    coordinator: Annotated[Turns, Option(
        "rules", "Coordinator", "rotate: a player picks each word", BLEFF, words=TURNS)] = "host"
    exactness: Annotated[Literal["loose", "fair", "strict"], Option(
        "rules", "Judge", "how close a correct definition must be", BLEFF)] = "fair"
    no_second_chances: Annotated[bool, Option(
        "rules", "No Second Chances", "one wrong word silences you for that Definition", BLURT)] = False
    blurt_that_word: Annotated[bool, Option(
        "rules", "Blurt That Word", "on a six, bid how few words you need", BLURT,
        matters=lambda game: not game.take_turns)] = False
    untimed: Annotated[bool, Option("rules", "Untimed", f"{UNTIMED_RUN} Definitions, and no clock", SOLO)] = False
    seconds: Annotated[
        float | None,
        Option("rules", "Seconds to answer", "to answer in (default: 10; Junior: 15)", BLURT, "N", (0.1, 600),
               usual="10; Junior 15"),
        Option("rules", "Seconds to think", "to think in (default: 90)", BLEFF, "N", (1, 3600), usual="90"),
        Option("rules", "Seconds on the clock", "on the clock (default: 60)", SOLO, "N", (1, 3600), usual="60",
               matters=lambda game: not game.untimed),
    ] = None
    tie_window: Annotated[float, Option(
        "rules", "A tie, in milliseconds", "how close two right words must begin to tie (default: 60)", BLURT, "MS",
        (0, 1000), usual="60", matters=lambda game: not game.take_turns)] = 60
    family: Annotated[bool, Option(
        "rules", "Family", "no swear word or slur is shown or read out")] = False
    seed: Annotated[int | None, Option(
        "rules", "Seed for the dice", "fixes the dice and shuffles", metavar="N", within=(-(2**63), 2**63 - 1),
        usual="Chance")] = None
    head_start: Annotated[Mapping[str, int], Option(
        "rules", "Head starts", "as in Ann=5,Bo=3", BLURT + BLEFF, "NAME=N", parse=head_starts),
    ] = field(default_factory=dict)
    deck: Annotated[
        str | None,
        Option("cards", "Deck", "a spreadsheet or text file, or blurt or junior", BLURT + SOLO, "DECK", usual="Usual",
               words={"blurt": "Blurt", "junior": "Junior"}),
        Option("cards", "Deck", "a spreadsheet or text file", BLEFF, "DECK", usual="Usual"),
    ] = None
    level: Annotated[Literal["easy", "medium", "hard"] | None, Option(
        "cards", "Level", "only Definitions of this grade", BLURT + SOLO, usual="Any")] = None
    topic: Annotated[str | None, Option(
        "cards", "Topic", "only Definitions of this topic", BLURT + SOLO, "NAME", parse=plain, usual="Any")] = None
    mix: Annotated[
        tuple[str, ...],
        Option("cards", "Mix in", "another deck, whose cards come up early; give it once for each", BLURT + SOLO,
               "DECK", repeated=True, usual="None"),
        Option("cards", "Mix in", "another deck, whose words come up early; give it once for each", BLEFF, "DECK",
               repeated=True, usual="None"),
    ] = ()


@dataclass(frozen=True)
class TableOptions:
    """How the table is heard, spoken to and shown, whatever is played at it."""

    phones: Annotated[bool, Option(
        "hearing", "Phones", "phones are the microphones, beside the big screen")] = False
    wired: Annotated[tuple[str, ...], Option(
        "hearing", "At microphones", "with --phones: who is at microphones, in order", metavar="NAMES", parse=names,
        usual="Nobody", matters=lambda table: table.phones)] = ()
    microphone: Annotated[tuple[str, ...], Option(
        "hearing", "Microphones",
        "an input by its name or part of it, once for each (doctor lists them; default: the system's input)",
        metavar="NAME", parse=plain, repeated=True, usual="The system's",
        matters=lambda table: table.uses_microphones)] = ()
    channels: Annotated[int | None, Option(
        "hearing", "Channels of each", "listen to the first N channels of each input (default: all, up to 8)",
        metavar="N", within=(1, MOST_CHANNELS), usual="All, up to 8",
        matters=lambda table: table.uses_microphones)] = None
    strictness: Annotated[Strictness | None, Option(  # None for normal, unless a saved game says more
        "hearing", "Hearing", "kind misses fewer answers; strict lets in fewer near misses", usual="Normal")] = None
    no_sound_check: Annotated[bool, Option(
        "hearing", "No sound check", "start at once: channel 1 is seat 1, and so on")] = False
    typed: Annotated[bool, Option(
        "hearing", "Typed answers", "no microphone: type a seat and its words, as in '2 house'")] = False
    model: Annotated[str | None, Option(
        "hearing", "Speech model", "a Vosk model's folder", metavar="FOLDER", fixed=True)] = None
    quiet: Annotated[bool, Option("speaking", "Captions only", "the host has no voice")] = False
    no_remarks: Annotated[bool, Option(
        "speaking", "No remarks", "the host keeps to the score, and makes no jokes", BLURT + BLEFF)] = False
    voice: Annotated[str | None, Option(
        "speaking", "Voice", "piper (the default, if installed), or a system voice", metavar="NAME", parse=plain,
        usual="Usual", matters=lambda table: not table.quiet)] = None
    rate: Annotated[int | None, Option(
        "speaking", "Words a minute", "words a minute (default: 175; Junior: 140)", metavar="WPM", within=(80, 450),
        usual="175; Junior 140")] = None
    events: Annotated[bool, Option(
        "screens", "Events", "JSON lines on standard output, in place of the screen", fixed=True)] = False
    why: Annotated[bool, Option(
        "screens", "Log of verdicts", "log why each word won or lost, with no sound in it", fixed=True)] = False
    web: Annotated[bool, Option("screens", "Big screen", "serve the big screen", fixed=True)] = False
    bind: Annotated[str | None, Option(
        "screens", "Address", "where to listen (default: loopback, or the LAN with --phones)", metavar="ADDRESS",
        fixed=True)] = None
    port: Annotated[int, Option(
        "screens", "Port", f"the big screen's (default: {USUAL_PORT}; 0: any)", metavar="N", within=(0, 65534),
        fixed=True)] = USUAL_PORT

    @property
    def uses_microphones(self) -> bool:
        return not self.typed and bool(self.wired or not self.phones)

    @property
    def serves(self) -> bool:
        return self.web or self.phones

    @classmethod
    def saved(cls, setup: Mapping[str, Any]) -> "TableOptions":
        """The table as a saved game last had it. A game is worth resuming even if this part of it is damaged."""
        try:
            table = msgspec.convert(setup, cls)
        except msgspec.ValidationError:
            return cls()
        phones = table.phones or bool(table.wired)  # Format 1 kept only `wired`.
        return replace(table, events=False, why=False, phones=phones)

    def microphones_and_voice(self, phones: bool) -> "TableOptions":
        """What `resume` takes from a saved game unasked. It opens no port, and loads no model, unless it is told to."""
        hearing = ("microphone", "channels", "no_sound_check", "strictness", *(("wired",) * phones))
        kept = (*hearing, "no_remarks", "voice", "rate")
        return TableOptions(**{name: getattr(self, name) for name in kept})
# fmt: on


Options = TypeVar("Options", GameOptions, TableOptions)


def chosen(options: Options) -> dict[str, Any]:
    """Those that differ from the defaults, by name."""
    usual = type(options)()
    return {name: value for name, value in vars(options).items() if value != getattr(usual, name)}


def over(given: Options, saved: Options) -> Options:
    return replace(saved, **chosen(given))


def resumed(given: TableOptions, saved: TableOptions) -> TableOptions:
    """The saved table, except for what is given. A count of channels is of no use to other microphones."""
    same = [name.casefold() for name in given.microphone] in ([], [name.casefold() for name in saved.microphone])
    return over(given, saved if same else replace(saved, channels=None))


def picked(kind: type[Options], values: Mapping[str, Any]) -> Options:
    """The options of this kind among `values`, where None stands for one that was not given."""
    mine = {each.name: values[each.name] for each in fields(kind) if values.get(each.name) is not None}
    try:
        return msgspec.convert(mine, kind)
    except msgspec.ValidationError as error:
        raise Mistake(f"that is not a choice that the game has ({error})") from error


def from_lobby(start: Start, game: GameOptions, table: TableOptions) -> tuple[GameOptions, TableOptions]:
    """A whole game in one message. `game` and `table` are the command line's: it can name no file or device."""
    values: dict[str, Any] = {name.replace("-", "_"): value for name, value in start.options.items() if value}
    values |= {"game": start.game, "players": start.players, "deck": game.deck if start.game == game.game else None}
    values["teams"] = team_names(values["teams"]) if "teams" in values else None
    return picked(GameOptions, values), over(picked(TableOptions, {"strictness": values.get("strictness")}), table)
