"""The lines that every game has."""

from random import choice

from voice_blurt.rules.party import Joined, Left, Party, PartyChange

WELCOME_BACK = "Welcome back. {standings}"
PAUSED = "Paused. Say carry on when you are ready."
DESERTED = "It has gone quiet, so I will pause. Say carry on when you are back."
NOTHING_COUNTS = "Nothing counts while the game is paused."
NOT_NOW = "“{command}” does nothing here."
NO_SUCH_SEAT = "There is no seat {seat}."
SOUND_LOST = "Some sound was lost: the computer stalled or slept."
WAITING = "{trouble} I will wait."
MENDED = "I can hear again."
REPLACED = "I missed some of that. Here is another."
WHO = "Who was that? Say your colour."
WHICH_OF = "{names}?"
NOBODY_LEAVES = "I could not tell who, so nobody leaves."
REMATCH = "A rematch? Yes or no."

SOUND_CHECK_LATER = "The sound check comes after this Definition."
UPHELD = "Upheld."

JOIN = "Is somebody joining? Yes or no."
LEAVE = "Leave the game? Yes or no."
STAYS = "{name} stays after all."
NOT_JOINING = "{name} is not joining after all."
NOT_WAITING = "That turn is over, so it is too late to cancel for {name}."
CANNOT_JOIN = "{name} cannot join: {why}"
CANNOT_LEAVE = "{name} cannot leave: {why}"
CANNOT_CANCEL = "that cannot be cancelled for {name}: {why}"
NO_SUCH_PAWN = "this game has no {colour} pawn"
TEAM_HEADING = "Which team does {name} join?"
WHICH_TEAM = "{name}, which team? {colours}."
NO_MORE_TURNS = "That was the last turn, so nobody joins or leaves."
WITHOUT_A_SEAT = "To {command}, type it with no seat number."
COLOUR_TAKEN = "{colour} is taken"
NO_PAWN_LEFT = "all six pawns are taken"
NAMELESS = "Player {seat}"


def wins(name: str) -> str:
    return choice(("And the crown goes to {}!", "The game is won by {}!", "Victory for {}!")).format(name)


def comes_or_goes_later(change: PartyChange) -> str:
    colour = f", as {change.colour}" if change.colour else ""
    return f"{change.name or 'A player'} {'leaves' if change.leaving else 'joins'} after this turn{colour}."


def came_or_went(event: Joined | Left, before: Party) -> str:
    if isinstance(event, Joined):
        return f"Welcome, {event.name}. You are {event.colour}."
    return f"Goodbye, {before.player(event.seat).name}."
