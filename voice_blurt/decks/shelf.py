"""Finds decks by name: the bundled ones, files, and uploads. Each is read once."""

from collections.abc import Mapping

from voice_blurt.decks.reading import definitions_by_row, words_by_row
from voice_blurt.decks.table import Upload
from voice_blurt.rules.cards import Definition, Word


class Shelf:
    """It never changes what it holds, so a new one is made to see a new upload, or a file as it is by now."""

    def __init__(self, uploads: Mapping[str, Upload] = {}) -> None:
        self.uploads = uploads
        self._definitions: dict[str, dict[int, Definition]] = {}
        self._words: dict[str, dict[int, Word]] = {}

    def definitions(self, name: str) -> dict[int, Definition]:
        """By row."""
        if name not in self._definitions:
            self._definitions[name] = definitions_by_row(self.uploads.get(name, name))
        return self._definitions[name]

    def words(self, name: str) -> dict[int, Word]:
        """By row."""
        if name not in self._words:
            self._words[name] = words_by_row(self.uploads.get(name, name))
        return self._words[name]
