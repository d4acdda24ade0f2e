"""The questions of the guided start, and the options that their answers come to."""

import re
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from voice_blurt.app.options import GameOptions, TableOptions, head_starts, names, picked, team_names
from voice_blurt.app.planning import SOLO_PLAYER, neighbours, plan
from voice_blurt.app.saves import unfinished
from voice_blurt.app.wiring import has_desktop
from voice_blurt.cli.questions import Questions, tell
from voice_blurt.rules.cards import PLAYERS_LEVELS

SCREENS = {
    "page": "On the big screen, in a browser: set everything up there",
    "both": "On the big screen, after a few questions here",
    "terminal": "Here in the terminal",
}
GAMES = {
    "blurt": "Blurt: be the first to shout the word",
    "junior": "Blurt Junior: the same, for ages 7 to 9",
    "bleff": "Bleff: invent meanings for strange words, and fool the others",
    "solo": "Solo: practise against the clock",
    "demo": "Demo: watch a short recorded game",
}
LEVELS = {"mixed": "A mixture", "easy": "Easy", "medium": "Medium", "hard": "Hard"}
JUNIOR = {"junior": "Junior: plain words, for ages 7 to 9 or for learning English"}
EXACTNESS = {"fair": "The meaning, in any words", "loose": "The gist will do", "strict": "Nothing may be left out"}
RULES = {
    "blurt": "hints, taking turns, levels, twists and head starts",
    "bleff": "twists, head starts and a filter for swearing",
    "solo": "hints, levels and Junior",
}
PHONES = "Everybody's phone, with the board on a big screen"
TYPING = "No microphone: type the answers"
READERS: dict[str, Callable[[str], object]] = {
    "players": names,
    "teams": team_names,
    "head_start": head_starts,
    "colours": names,
}


class Guide:
    """Builds a game's options question by question, and tries each answer on the rules as it is given."""

    def __init__(self, questions: Questions) -> None:
        self._questions = questions
        self._game = GameOptions()

    def choices(self, table: TableOptions) -> tuple[GameOptions | Literal["demo", "resume"], TableOptions]:
        """`table` is what the command line has already said."""
        ask = self._questions
        tell("Voice Blurt. Press Enter to take the answer in [brackets].")
        # A script's answers are in a fixed order, and it has no browser to open.
        if sys.stdin and sys.stdin.isatty():
            screens = SCREENS if has_desktop() else dict(reversed(SCREENS.items()))
            screen = ask.choose("screen", "Where shall we play?", screens)
            table = replace(table, web=screen != "terminal")
            if screen == "page":
                return GameOptions(), table
        match ask.choose("game", "What shall we play?", GAMES | _unfinished()):
            case "demo":
                return "demo", table
            case "resume":
                return "resume", table
            case "junior":
                self._set(junior=True)
            case game:
                self._set(game=game)
        self._ask_for_players()
        shared = False
        if not (table.typed or table.microphone):
            if not (hearing := self._hearing(table)):
                return "demo", table
            table, shared = hearing
        if ask.yes("twists", f"Change the rules? There are {RULES[self._game.game]}."):
            self._ask_for_rules(shared)
        return self._game, table

    def _ask_for_players(self) -> None:
        if self._game.game == "solo":
            self._ask_for("players", "Your name?", SOLO_PLAYER, key="name")
            return
        question = "Who is playing? Go round the table, as in Ann, Bo, Cy."
        self._ask_for("players", question, key="players", tidy=_with_commas)
        players = self._game.players
        if self._game.game == "blurt" and len(players) >= 5:
            a_pawn_each = len(plan(self._game).party.pawns) == len(players)
            if not a_pawn_each or self._questions.yes("teamed", "Play in teams?"):
                offer = ", ".join("+".join(team) for team in neighbours(players, 4))
                self._ask_for("teams", "Which teams? Join team-mates with +.", offer)

    def _hearing(self, table: TableOptions) -> tuple[TableOptions, bool] | None:
        """The table, and whether everybody at it will share one microphone. None if they would rather see the demo."""
        from voice_blurt.audio.sound_card import NoMicrophone, microphones

        ask, players = self._questions, len(self._game.players)
        try:
            found = {microphone.name: microphone.channels for microphone in microphones()}
        except NoMicrophone as missing:
            found = {}
            tell(f"\n{missing}")
        ways = {
            name: f"{name} ({'one channel' if count == 1 else f'{count} channels'})" for name, count in found.items()
        }
        ways |= {"several": "Several of those microphones at once"} if len(found) > 1 and players > 1 else {}
        ways |= {"phones": PHONES, "typed": TYPING} | ({} if found else {"demo": GAMES["demo"]})
        if not found:
            tell("\nI can find no microphone.")
        elif max(found.values()) < min(players, 3) and len(found) < players:
            tell("\nWith one microphone I go by your voices, and often have to ask. Phones are surer, and need no app.")
        match way := ask.choose("microphone", "How shall I hear you?", ways):
            case "demo":
                return None
            case "phones":
                return replace(table, phones=True), False
            case "typed":
                return replace(table, typed=True), False
            case "several":
                used = tuple(name for name in found if ask.yes(f"use {name}", f"Use {name}?"))
                return replace(table, microphone=used), False
        return replace(table, microphone=(way,)), found[way] == 1

    def _ask_for_rules(self, shared: bool) -> None:
        ask, game, junior = self._questions, self._game.game, self._game.junior
        three = len(plan(self._game).party.pawns) >= 3
        turns = game == "blurt" and ask.yes("--take-turns", "Take turns at answering, with no race?")
        self._set(take_turns=turns)
        switches = {  # Their answers are remembered by these keys, which are the flags that they stand for.
            "--hints": (game != "bleff" and not junior, "Give a hint, unasked, when half the time is gone?"),
            "--untimed": (game == "solo", "Play without the clock?"),
            "--board=short": (game != "solo" and not junior, "Use the short board, for a quicker game?"),
            "--reader=rotate": (game == "blurt" and three, "Take turns to sit out as Reader, and settle appeals?"),
            "--no-second-chances": (game == "blurt" and not shared, "Should one wrong word put you out of that turn?"),
            "--blurt-that-word": (
                game == "blurt" and not turns,
                "On a six, bid for how few words of the clue you need?",
            ),
            "--coordinator=rotate": (game == "bleff" and three, "Take turns to sit out and pick the word?"),
            "--family": (game == "bleff", "Is it a family game, where rude definitions are refused?"),
        }
        for key, (offered, question) in switches.items():
            if offered and ask.yes(key, question):
                name, _, value = key.removeprefix("--").partition("=")
                self._set(**{name.replace("-", "_"): value or True})
        if game == "bleff":
            self._set(exactness=ask.choose("exactness", "How exact must a true definition be?", EXACTNESS))
        elif turns and ask.yes("--levels", "Should each player have a level of their own?"):
            self._ask_for_levels()
        elif (level := ask.choose("level", "How hard?", LEVELS | JUNIOR if game == "solo" else LEVELS)) in JUNIOR:
            self._set(junior=True)
        elif level != "mixed":
            self._set(level=level)
        if game != "solo":
            self._ask_for("head_start", "Head starts, as in Ann=5?", "none")
            self._ask_for("colours", "Choose colours, as in blue, red?", "none")

    def _ask_for_levels(self) -> None:
        choose, levels = self._questions.choose, LEVELS | JUNIOR
        chosen = {name: choose(f"level of {name}", f"How hard for {name}?", levels) for name in self._game.players}
        self._set(levels={name: level for name, level in chosen.items() if level in PLAYERS_LEVELS})

    def _ask_for(
        self, option: str, question: str, default: str = "", key: str = "", tidy: Callable[[str], str] = str
    ) -> None:
        """An option's value, asked for until the game would accept it. "none" leaves it out."""

        def taken(answer: str) -> str:
            answer = tidy(answer)
            game = self._game if answer == "none" else self._with(**{option: READERS[option](answer)})
            plan(game)
            self._game = game
            return answer

        self._questions.ask(key, question, self._questions.remembered.get(key, default), taken)

    def _with(self, **values: Any) -> GameOptions:
        return picked(GameOptions, vars(self._game) | values)

    def _set(self, **values: Any) -> None:
        self._game = self._with(**values)


def _with_commas(names: str) -> str:
    """A list as people write it: "Ann, Bo and Cy." is three players, and "Mum and Dad, Cy" is two."""
    return re.sub(r",? (?:and|&) (?=[^,]*$)", ", ", names.rstrip(",. "))


def _unfinished() -> dict[str, str]:
    game = unfinished()
    return {"resume": f"Carry on with the last game ({game})"} if game else {}
