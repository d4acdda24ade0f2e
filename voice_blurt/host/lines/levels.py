"""The notices about the players' levels (rule B25)."""

from voice_blurt.host.lines.english import count
from voice_blurt.rules.blurt import Blurt, LevelChosen

ONLY_IN_TURNS = "Players have levels of their own only in a game of Blurt where they take turns."
GAME_OVER = "The game is over. Choose the level once the next has begun."
NOBODY = "Nobody called {name} is playing."
NO_CARDS = "This game has no cards of the level {level}."
CHOOSE = "Choose {levels}."
FEW_CARDS = 12  # which is about how many words win on the full board


def chosen(game: Blurt, choice: LevelChosen) -> str:
    cards = choice.level or "the usual"
    return f"{choice.name} gets {cards} cards from their next turn. {too_few(game, choice.level)}".strip()


def too_few(game: Blurt, level: str) -> str:
    """Empty for a level that should last the game."""
    cards = sum(map(game.suits(level), range(len(game.deck))))
    return (
        f"The level {level} has only {count(cards, 'card')}, so expect repeats." if level and cards < FEW_CARDS else ""
    )
