"""`voice-blurt deck`: check or show a deck."""

import argparse
import json
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from voice_blurt.cli import example
from voice_blurt.decks.checking import report
from voice_blurt.decks.reading import load_either
from voice_blurt.referee.answers import accepted, with_verbs
from voice_blurt.referee.cells import others_in
from voice_blurt.rules.cards import Definition, Word

EXAMPLE = "voice-blurt deck check my-cards.xlsx"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, summary: str, usage: str) -> argparse.ArgumentParser:
        epilog, layout = example(usage), parser.formatter_class
        added = actions.add_parser(name, help=summary, description=summary, epilog=epilog, formatter_class=layout)
        added.add_argument("deck", metavar="DECK", help="a spreadsheet or text file, or blurt, junior or bleff")
        return added

    check = action("check", "list the cards that a game would leave out; exit 1 if there are any", EXAMPLE)
    check.add_argument("--model", type=Path, metavar="FOLDER", help="the Vosk model that must hear the answers")
    check.add_argument("--answers", action="store_true", help="also list all that wins each card")
    show = action("show", "print every card, playable or not", "voice-blurt deck show junior --json")
    show.add_argument("--json", action="store_true", help="as one JSON array")


def run(args: argparse.Namespace) -> int:
    deck = load_either(args.deck)
    cards = deck.cards
    for guess in deck.guesses:
        print(guess, file=sys.stdout if args.action == "check" else sys.stderr)
    if args.action == "check":
        return check(cards, args.model, args.answers)
    if args.json:
        print("[", ",\n".join(json.dumps(fields(card)) for card in cards.values()), "]", sep="\n")
    else:
        print("\n".join(line(card) for card in cards.values()))
    return 0


def check(cards: Mapping[int, Definition | Word], model: Path | None, list_answers: bool) -> int:
    can_hear = None
    if definitions := {row: card for row, card in cards.items() if isinstance(card, Definition)}:
        from voice_blurt.speech.recognisers import load_recogniser

        recogniser = load_recogniser(model, lambda warning: print(warning, file=sys.stderr))
        can_hear = recogniser.can_hear
        for row, card in definitions.items() if list_answers else ():
            print(f'row {row}: "{card.answer}" is won by: {", ".join(winning_words(card, recogniser.knows))}')
    found = report(cards, can_hear)
    print(*found.lines, found.summary, sep="\n")
    return 1 if found.left_out else 0


def winning_words(card: Definition, knows: Callable[[str], bool]) -> list[str]:
    """Without the plurals that are only made by rule, and are no words."""
    answers = accepted(with_verbs(card.answers, card.text))
    ways = [way for answer in answers for way in answer.readings]
    ways += [way for answer in answers for way in answer.inflections if all(map(knows, way))]
    return [*dict.fromkeys(map(" ".join, ways))]


def others(card: Definition) -> list[str]:
    return [other for cell in card.also for other in others_in(cell)]


def fields(card: Definition | Word) -> dict[str, object]:
    if isinstance(card, Word):
        return {"word": card.word, "meaning": card.meaning, "also": card.also, "say": card.say}
    return {
        "answer": card.answer,
        "definition": card.text,
        "also": others(card),
        "level": card.level,
        "say": card.say,
        "topic": card.topic,
    }


def line(card: Definition | Word) -> str:
    say = f" [say: {card.say}]" if card.say else ""
    if isinstance(card, Word):
        return f"{card.word}: {' | '.join(card.senses)}{say}"
    kind = ", ".join(filter(None, (card.level, card.topic)))
    return f"{' | '.join((card.answer, *others(card)))}: {card.text}" + (f" ({kind})" if kind else "") + say
