"""The decks that the set-up page offers: the bundled ones, the command line's, uploads, and cards typed on the page."""

import csv
import io
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from voice_blurt.app import planning
from voice_blurt.app.options import GameOptions
from voice_blurt.decks.checking import CanHear, Report, report
from voice_blurt.decks.files import Upload
from voice_blurt.decks.reading import BUNDLED
from voice_blurt.decks.sheet import MAX_CELL
from voice_blurt.decks.shelf import Shelf
from voice_blurt.errors import Mistake
from voice_blurt.rules.cards import LEVELS, Definition
from voice_blurt.storage.settings import Settings
from voice_blurt.text import plain

TYPED = {"Blurt": "My cards", "Bleff": "My words"}  # what the typed ones are called, as a deck
MOST_TYPED = 100  # cards for each game
SPARE_UPLOADS = 3  # that are kept while nothing uses them
LONGEST_NAME = 80  # characters of a file's name


def family(options: GameOptions) -> str:
    """Whose cards this game plays with."""
    return "Bleff" if options.game == "bleff" else "Blurt"


class DeckChoices:
    """Uploads stay in memory. Typed cards are kept in the settings, as they are nowhere else."""

    def __init__(self, given: GameOptions, settings: Settings, can_hear: Callable[[], CanHear | None]) -> None:
        self._settings, self._can_hear = settings, can_hear
        self._typed = dict(settings.remembered.cards)  # our own copy, in case the disk refuses them
        self._given = {name: family(given) for name in (given.deck, *given.mix) if name is not None}
        self._uploads: dict[str, tuple[str, Upload]] = {}  # by name, with its family; the newest is last
        self._reports: dict[tuple[str, str, bool], Report] = {}
        self.shelf = Shelf()
        self.read_anew()

    def read_anew(self) -> None:
        typed = {TYPED[game]: _as_file(TYPED[game], self.typed(game)) for game in TYPED}
        self.shelf = Shelf(typed | {name: upload for name, (_, upload) in self._uploads.items()})
        self._reports = {}

    def offers(self, options: GameOptions) -> dict[str, list[str]]:
        game = family(options)
        families = BUNDLED | self._given | {name: whose for name, (whose, _) in self._uploads.items()}
        decks = [name for name, whose in families.items() if whose == game] + [TYPED[game]] * bool(self.typed(game))
        deck: list[Definition] = []
        if game == "Blurt":
            with suppress(Mistake):  # `plan` says why it cannot be read.
                deck = [*self.shelf.definitions(planning.deck_name(options)).values()]
        levels = {card.level for card in deck}
        return {
            "deck": [name for name in decks if name != planning.deck_name(replace(options, deck=None))],
            "mix": [name for name in decks if name not in BUNDLED],
            "topic": planning.topics(deck),
            "level": [level for level in LEVELS if level in levels],
        }

    def reports(self, options: GameOptions) -> dict[str, Report]:
        """By name, for those in use that are not bundled."""
        can_hear, found = self._can_hear(), {}
        for name in filter(None, (options.deck, *options.mix)):
            if name not in BUNDLED:
                with suppress(Mistake):  # as in `offers`
                    if (key := (name, family(options), bool(can_hear))) not in self._reports:
                        made = report(planning.cards(options, name, self.shelf), can_hear)
                        self._reports[key] = replace(made, lines=(*self.shelf.guesses(name), *made.lines))
                    found[name] = self._reports[key]
        return found

    def upload(self, name: str, data: bytes, options: GameOptions, in_use: Collection[object]) -> str:
        """Returns what it is called. A file that is no deck is a `Mistake`, and changes nothing."""
        name = PurePath(plain(name)).name[-LONGEST_NAME:] or "deck"
        if name in (*BUNDLED, *TYPED.values(), *self._given):
            name += " (uploaded)"
        upload = Upload(name, data)
        planning.cards(options, name, Shelf({name: upload}))
        others = [other for other in self._uploads if other != name]
        kept = [other for other in others if other in in_use or other in others[-SPARE_UPLOADS:]]
        self._uploads = {other: self._uploads[other] for other in kept} | {name: (family(options), upload)}
        self.read_anew()
        return name

    def typed(self, game: str) -> list[tuple[str, str]]:
        """Each card's word and clue."""
        return self._typed.get(game, [])

    def type_card(self, game: str, word: str, clue: str) -> None:
        """It takes the place of an earlier one for the same word."""
        word, clue = plain(word), plain(clue)
        if not (word and clue):
            raise Mistake(f"a card needs a word and its {'meaning' if game == 'Bleff' else 'clue'}")
        if max(len(word), len(clue)) > MAX_CELL:
            raise Mistake(f"a card takes up to {MAX_CELL} characters")
        others = [card for card in self.typed(game) if card[0].casefold() != word.casefold()]
        if len(others) >= MOST_TYPED:
            raise Mistake(f"up to {MOST_TYPED} cards can be typed here: put more in a file")
        Shelf({word: _as_file(TYPED[game], [(word, clue)])}).definitions(word)  # or one bad card would spoil the rest
        self._keep(game, [*others, (word, clue)])

    def discard(self, game: str, word: str) -> None:
        self._keep(game, [card for card in self.typed(game) if card[0] != word])

    def _keep(self, game: str, cards: list[tuple[str, str]]) -> None:
        self._typed[game] = cards
        self._settings.remember_cards(game, cards)
        self.read_anew()


def _as_file(name: str, cards: list[tuple[str, str]]) -> Upload:
    """So that they are read and checked as any deck is. Both games know these headings."""
    text = io.StringIO()
    text.write("#html:false\n")  # What somebody typed is text.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([("word", "clue"), *cards])
    return Upload(name, text.getvalue().encode("utf-8-sig"))
