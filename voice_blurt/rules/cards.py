"""What is printed on the cards."""

from dataclasses import dataclass

LEVELS = ("easy", "medium", "hard")
JUNIOR = "junior"  # a level that a player can have, besides those (rule B25)
PLAYERS_LEVELS = (JUNIOR, *LEVELS)


@dataclass(frozen=True)
class Definition:
    """One Blurt clue, with the words that win it."""

    answer: str
    text: str
    also: tuple[str, ...] = ()
    level: str = ""
    say: str = ""  # the answer, spelled so that the host says it rightly, and can hear it
    topic: str = ""
    dealt_to: tuple[str, ...] = ()  # if not to everybody, the players' levels; "" for those with none (rule B25)

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.answer, *self.also)


@dataclass(frozen=True)
class Word:
    """One Bleff word. `part` is "noun", "verb" or "adjective", or empty where the deck does not say."""

    word: str
    meaning: str
    part: str = ""
    say: str = ""  # the word, spelled so that the host says it rightly
    also: tuple[str, ...] = ()  # its other true senses, which are correct too but are never among the choices

    @property
    def senses(self) -> tuple[str, ...]:
        return (self.meaning, *self.also)
