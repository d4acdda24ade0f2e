"""Turns a game's options into a plan: the game as it will open, but with its whole deck, unshuffled."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import PurePath
from random import Random

from voice_blurt.app.options import GameOptions
from voice_blurt.decks.shelf import Shelf
from voice_blurt.errors import Mistake
from voice_blurt.host.lines.levels import too_few
from voice_blurt.rules.bleff import Bleff, BleffSettings
from voice_blurt.rules.blurt import Blurt, BlurtSettings
from voice_blurt.rules.board import BLURT_COLOURS, COLOURS
from voice_blurt.rules.cards import JUNIOR, PLAYERS_LEVELS, Definition, Word
from voice_blurt.rules.history import AnyGame
from voice_blurt.rules.party import Party, check_names, check_new_name
from voice_blurt.rules.pile import Pile
from voice_blurt.rules.solo import Solo, SoloSettings
from voice_blurt.storage.scores import key
from voice_blurt.text import plain

SOLO_PLAYER = "You"
BETWEEN_OWN = 2  # of the deck's cards, for each that is mixed in
Teams = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class GamePlan:
    """A game, and how its deck is to be shuffled."""

    game: AnyGame
    seed: int | None = None
    own: frozenset[str] = frozenset()  # the keys of the cards that were mixed in
    notes: str = ""  # on its decks, such as what was guessed in reading them

    @classmethod
    def of(cls, options: GameOptions, shelf: Shelf, warning: str = "") -> "GamePlan":
        own = frozenset(key(card) for name in options.mix for card in cards(options, name, shelf).values())
        game = plan(options, shelf)
        decks = dict.fromkeys((deck_name(options), *options.mix))
        guesses = [f"{PurePath(name).name}: {' '.join(said)}" for name in decks if (said := shelf.guesses(name))]
        few = [too_few(game, level) for level in sorted({*options.levels.values()})] if isinstance(game, Blurt) else []
        return cls(game, options.seed, own, plain(" ".join([warning, *guesses, *few])))

    @property
    def own_and_others(self) -> tuple[Sequence[Definition | Word], Sequence[Definition | Word]]:
        """The deck in its two parts, before any card is left out."""
        deck: Sequence[Definition | Word] = self.game.deck
        own = len([*takewhile(lambda card: key(card) in self.own, deck)])
        return deck[:own], deck[own:]

    @property
    def own_places(self) -> set[int]:
        deck: Sequence[Definition | Word] = self.game.deck if self.own else ()
        return {place for place, card in enumerate(deck) if key(card) in self.own}

    def rematch(self, played: AnyGame) -> "GamePlan":
        """It has dice of its own, and the players and levels that the game ended with."""
        game = self.game
        if isinstance(game, Blurt) and isinstance(played, Blurt):
            game = game.with_levels(played.settings.levels)
        seed = None if self.seed is None else Random(self.seed).getrandbits(48)
        return GamePlan(rematch(game, played.party), seed, self.own)


def plan(options: GameOptions, shelf: Shelf | None = None) -> AnyGame:
    """Options that no game can start from are a `Mistake`."""
    make = _blurt if options.game == "blurt" else _bleff if options.game == "bleff" else _solo
    game = make(options, shelf or Shelf())
    game.check()
    return game


def deck_name(options: GameOptions) -> str:
    usual = "bleff" if options.game == "bleff" else "junior" if options.junior else "blurt"
    return usual if options.deck is None else options.deck


def cards(options: GameOptions, name: str, shelf: Shelf) -> Mapping[int, Definition | Word]:
    """That deck by row, read as this game needs it."""
    return shelf.words(name) if options.game == "bleff" else shelf.definitions(name)


def topics(deck: Iterable[Definition]) -> list[str]:
    """Letter case makes no difference."""
    spellings = {card.topic.casefold(): card.topic for card in reversed([*deck]) if card.topic}
    return [spellings[topic] for topic in sorted(spellings)]


def brought_forward(pile: Pile, own: Collection[int], dice: Random) -> Pile:
    """The players' `own` cards among the first of their stack, or a few in 1,200 would hardly ever come up."""
    stacks = []
    for stack in pile.stacks:
        mine, others = [at for at in stack if at in own], [at for at in stack if at not in own]
        early = mine + others[: BETWEEN_OWN * len(mine)]
        stacks += [dice.sample(early, len(early)), others[BETWEEN_OWN * len(mine) :]]
    return Pile.of(*stacks)


def rematch(game: AnyGame, party: Party) -> AnyGame:
    """The same plan for whoever is playing now, back on their first squares."""
    if isinstance(game, Blurt) and game.whose_turn:  # Going first is worth something, so the last pawn does.
        game = replace(game, settings=replace(game.settings, first=min(party.pawns, key=party.squares.__getitem__)))
    # A head start was given to people, so it does not pass to a newcomer who took their colour.
    kept = [pawn for pawn in party.pawns if {*party.seats(pawn)} & {*game.party.seats(pawn)}]
    party = party.placed({pawn: game.party.squares[pawn] if pawn in kept else 0 for pawn in party.pawns})
    if len(party.pawns) < 3 and not isinstance(game, Solo):  # too few are left to take turns at sitting out
        game = replace(game, settings=replace(game.settings, rotate=False))  # type: ignore[arg-type]  # each its own
    return replace(game, party=party)


def neighbours(players: Sequence[str], most: int) -> Teams:
    """Teams of even size, for a party that has more people than pawns (rule B17)."""
    count = min(most, (len(players) + 1) // 2)
    return tuple(
        tuple(name for seat, name in enumerate(players) if seat * count // len(players) == team)
        for team in range(count)
    )


def _blurt(options: GameOptions, shelf: Shelf) -> Blurt:
    players = options.players or tuple(name for team in options.teams for name in team)
    most = len(COLOURS if options.junior else BLURT_COLOURS)
    party = _party(options, players, options.teams or (neighbours(players, most) if len(players) > most else ()))
    if len(party.pawns) > most:
        raise Mistake(f"{len(party.pawns)} pawns are too many for the {most} that there are: make larger --teams")
    settings = BlurtSettings(
        options.board,
        options.junior,
        options.reader == "rotate",
        options.no_second_chances,
        options.blurt_that_word,
        options.seconds,
        options.tie_window / 1000,
        hints=options.hints,
        take_turns=options.take_turns,
        levels={party.player(party.seat(name)).name.casefold(): level for name, level in options.levels.items()},
        family=options.family,
    )
    if options.levels and not options.take_turns:
        raise Mistake("--levels needs --take-turns, as in a race everybody hears the same Definition")
    deck = _for_each_level(options, shelf) if options.take_turns else _definitions(options, shelf)
    return Blurt(party, deck, Pile.of(range(len(deck))), settings)


def _bleff(options: GameOptions, shelf: Shelf) -> Bleff:
    party = _party(options, options.players)
    own = [word for name in options.mix for word in shelf.words(name).values()]
    deck = (*own, *shelf.words(deck_name(options)).values())
    seconds = options.seconds or BleffSettings.seconds
    settings = BleffSettings(options.board, options.exactness, options.coordinator == "rotate", seconds, options.family)
    return Bleff(party, deck, Pile.of(range(len(deck))), settings)


def _solo(options: GameOptions, shelf: Shelf) -> Solo:
    deck = _definitions(options, shelf)
    settings = SoloSettings(
        None if options.untimed else options.seconds or SoloSettings.seconds,
        options.junior,
        options.hints,
        deck=" + ".join(plain(PurePath(name).name) for name in (deck_name(options), *options.mix)),
        topic=options.topic or "",
        level=options.level or "",
        family=options.family,
    )
    return Solo(_party(options, options.players or (SOLO_PLAYER,)), deck, Pile.of(range(len(deck))), settings)


def _definitions(options: GameOptions, shelf: Shelf) -> tuple[Definition, ...]:
    """Those that are mixed in come first, so that they win over the deck's own card for the same answer."""
    return (*_mixed_in(options, shelf), *_chosen(options, deck_name(options), options.level, shelf))


def _for_each_level(options: GameOptions, shelf: Shelf) -> tuple[Definition, ...]:
    """One deck, in which each card says whom it is dealt to (rule B25)."""
    parts = {level: _of_level(options, level, shelf) for level in sorted({*options.levels.values()})}
    parts[""] = _chosen(options, deck_name(options), options.level, shelf)  # for newcomers, if for nobody else
    # Junior's deck has many of the other's answers. The part with the fewest cards keeps its own.
    parts = dict(sorted(parts.items(), key=lambda part: len(part[1])))
    for level in (level for level in PLAYERS_LEVELS if level not in parts):  # Somebody may choose it in play.
        with suppress(Mistake):
            parts[level] = (
                _chosen(options, options.deck, level, shelf) if options.deck else _of_level(options, level, shelf)
            )
    dealt: dict[Definition, tuple[str, ...]] = {}
    for level, part in parts.items():
        taken = {card.answer.casefold() for card in dealt}
        for card in part:
            if card in dealt or card.answer.casefold() not in taken:
                dealt[card] = (*dealt.get(card, ()), level)
    own = [
        (card, (card.level.lower(), "") if card.level.lower() in PLAYERS_LEVELS else ())
        for card in _mixed_in(options, shelf)
    ]
    return tuple(replace(card, dealt_to=whom) for card, whom in (*own, *dealt.items()))


def _of_level(options: GameOptions, level: str, shelf: Shelf) -> tuple[Definition, ...]:
    """Junior is a deck, unless the table's own has such cards. The other levels are the same in a game of Junior."""
    name = options.deck or "blurt"
    if level == JUNIOR and not any(card.level.lower() == JUNIOR for card in shelf.definitions(name).values()):
        return _chosen(options, JUNIOR, None, shelf)
    return _chosen(options, name, level, shelf)


def _mixed_in(options: GameOptions, shelf: Shelf) -> Iterable[Definition]:
    return [card for name in options.mix for card in shelf.definitions(name).values()]


def _chosen(options: GameOptions, name: str, level: str | None, shelf: Shelf) -> tuple[Definition, ...]:
    """That deck's cards of this level, and of the game's topic."""
    whole = deck = tuple(shelf.definitions(name).values())
    if (topic := options.topic) is not None:
        if not (deck := tuple(card for card in whole if card.topic.casefold() == topic.casefold())):
            raise Mistake(plain(f"{name} has no topic {topic}: it has {', '.join(topics(whole)[:30]) or 'none'}"))
        name = f"the topic {topic} in {name}"
    if not (deck := tuple(card for card in deck if level in (None, card.level.lower()))):
        raise Mistake(plain(f"{name} has no Definitions of the level {level}"))
    return deck


def _party(options: GameOptions, players: Sequence[str], teams: Teams = ()) -> Party:
    """Anybody who is in none of the `teams` plays alone."""
    check_names(players)
    check_names([name for team in teams for name in team])
    for name in players:
        check_new_name(name)
    folded = [name.casefold() for name in players]
    team_of = {name: name for name in folded}
    for team in teams:
        for name in team:
            if name.casefold() not in team_of:
                raise Mistake(f"{name} is in --teams but not in --players")
            team_of[name.casefold()] = team[0].casefold()
    pawns = list(dict.fromkeys(team_of.values()))
    colours = [colour.lower() for colour in options.colours]
    if len(set(colours)) < len(colours) or len(colours) > len(pawns):
        raise Mistake(f"--colours needs a different colour for each of the {len(pawns)} pawns")
    colours += [colour for colour in COLOURS if colour not in colours]
    if len(pawns) > len(COLOURS):
        raise Mistake(f"{len(pawns)} pawns are too many: no game has more than {len(COLOURS)}")
    return Party.of(players, [colours[pawns.index(team_of[name])] for name in folded], options.head_start)
