"""Finds decks by name: the bundled ones, files, and uploads. Each is read once."""

from collections.abc import Mapping

from voice_blurt.decks.files import Upload
from voice_blurt.decks.reading import Deck, read_definitions, read_words
from voice_blurt.rules.cards import Definition, Word


class Shelf:
    """It never changes what it holds, so a new one is made to see a new upload, or a file as it is by now."""

    def __init__(self, uploads: Mapping[str, Upload] = {}) -> None:
        self.uploads = uploads
        self._definitions: dict[str, Deck[Definition]] = {}
        self._words: dict[str, Deck[Word]] = {}

    def definitions(self, name: str) -> Mapping[int, Definition]:
        """By row."""
        if name not in self._definitions:
            self._definitions[name] = read_definitions(self.uploads.get(name, name))
        return self._definitions[name].cards

    def words(self, name: str) -> Mapping[int, Word]:
        """By row."""
        if name not in self._words:
            self._words[name] = read_words(self.uploads.get(name, name))
        return self._words[name].cards

    def guesses(self, name: str) -> tuple[str, ...]:
        """What was guessed in reading that deck, once it has been read."""
        deck = self._definitions.get(name) or self._words.get(name)
        return deck.guesses if deck else ()
