"""All that the host says. Lines between Definitions are short, because pace is the fun, and several are varied."""

from collections.abc import Iterable, Sequence
from random import choice

from voice_blurt.rules.blurt import Blurt, Race, Ruled
from voice_blurt.rules.party import Joined, Left, Party

# Each is said once an evening, the first time that the rule comes up.
RULES = {
    "blurt": "Shout the word as soon as you know it. First round the board wins.",
    "tie-break": "Only they may blurt the next one.",
    "showdown": "Only they may blurt, and the loser goes back.",
    "challenge": "On your own colour you may challenge a pawn ahead, and swap places if you win.",
    "takeover": "Only they may blurt, for the lead square.",
    "reader": "The Reader sits the turn out, and settles appeals.",
    "no second chances": "One wrong word and you are out until the next Definition.",
    "bidding": "On a six, bid how few words you need. The lowest bidder gets one guess: six forward, or six back.",
    "claim": "With one microphone, say your colour to claim a word.",
    "appeal": "If I missed yours, say: I said it.",
    "save": "To keep that as a recording, say: save that.",
    "teams": "A team shares a pawn, and any of you may blurt for it.",
    "solo": "Shout each word, or say skip.",
    "bleff": "Invent a meaning for each word, to fool the others. Then vote for the true one.",
    "murmur": "Murmur into your microphone, starting with: it means. To change it, say redo. Or say: bluff for me.",
    "turns": "When you have one, say ready, and come up to the microphone alone. Or say: bluff for me.",
    "typing": "Type your seat number, and then your definition.",
    "vote": "Vote with just the number. Say repeat to hear them again.",
    "points": "Two squares for finding the truth, and one for each player you fool.",
    "late appeal": "To dispute a ruling, say appeal.",
}

PAUSED = "Paused. Say carry on when you are ready."
DESERTED = "It has gone quiet, so I will pause. Say carry on when you are back."
SOUND_LOST = "Some sound was lost: the computer stalled or slept."
ONE_MICROPHONE = "One microphone for everybody: shout the word, then say your colour to claim it."
MENDED = "I can hear again."
REPLACED = "I missed some of that. Here is another."
WHO = "Who was that? Say your colour."
UNCLAIMED = "I heard no colour after it."
REMATCH = "A rematch? Yes or no."


def listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = [*names] or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


def count(number: float, thing: str) -> str:
    return f"{number:g} {thing}{'' if number == 1 else 's'}"


def spelled(word: str) -> str:
    return ", ".join(letter.upper() for letter in word if letter.isalnum()) + "."


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def waiting(trouble: str) -> str:
    return f"{sentence(trouble)} I will wait."


def standings(rows: Iterable[tuple[str, int]]) -> str:
    return " ".join(f"{name}, {square}." for name, square in rows)


def wins(name: str) -> str:
    return choice(("And the winner is {}!", "The game goes to {}!", "Victory for {}!")).format(name)


def came_or_went(event: Joined | Left, before: Party) -> str:
    if isinstance(event, Joined):
        return f"Welcome, {event.name}. You are {event.colour}."
    return f"Goodbye, {before.player(event.seat).name}."


def before_race(game: Blurt, race: Race) -> str:
    assert game.turn
    names = listed(map(game.party.name, race.pawns))
    if game.turn.unanswered:
        return "Try this one."
    if game.turn.tied:
        return "Tie-break."
    if race.words:
        return f"{names}, in {count(race.words, 'word')}."
    if game.turn.contest:
        return f"{race.kind.capitalize()}! {names}."
    die = choice(("Playing for {}.", "Worth {}.", "It's a {}.", "I rolled {}.")).format(game.turn.die)
    return f"{game.party.name(game.reader)} to read. {die}" if game.reader else die


def after_race(before: Blurt, ruled: Ruled, after: Blurt, margin: float | None = None) -> str:
    race, party = before.question, before.party
    assert isinstance(race, Race) and before.turn
    word = sentence(race.definition.answer)
    back = [pawn for pawn in party.pawns if after.party.squares[pawn] < party.squares[pawn]]
    sent_back = f"Back to {_square(after, back[0])} for {listed(map(party.name, back))}." if back else ""
    if len(ruled.winners) > 1:
        return f"{word} A tie between {listed(map(party.name, ruled.winners))}!"
    if not ruled.winners:
        missed = (
            "Spoilt! It was {}." if ruled.spoilt else choice(("It was {}.", "The word was {}.", "The answer is {}."))
        )
        called_off = "That contest is off." if race.kind != "turn" and not after.turn else ""
        return " ".join(filter(None, (missed.format(race.definition.answer), sent_back, called_off)))
    name = party.player(ruled.seat).name if ruled.seat else party.name(ruled.winners[0])
    who = f"{name}, by {margin:.2f} seconds!" if margin else choice(("{}!", "Yes, {}!", "Well done, {}!")).format(name)
    match race.kind:
        case "showdown":
            move = sent_back
        case "takeover":
            move = "Swap places!" if back else "No change."
        case _:
            move = choice(("Up {}.", "Forward {}.", "Move {}.")).format(before.turn.die)
    return f"{who} {word} {move}"


def challenge(name: str, rivals: Sequence[str]) -> str:
    return f"{name}, a Takeover? Say {listed((*rivals, 'pass'), 'or')}."


def _square(game: Blurt, pawn: str) -> str:
    return str(game.party.squares[pawn] or "Start")
