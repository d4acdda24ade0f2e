"""What the host writes on one player's phone, and never says."""

from collections.abc import Sequence

from voice_blurt.host.lines.commands import NO, PASS, TIE, YES
from voice_blurt.host.lines.english import count
from voice_blurt.host.views import Status
from voice_blurt.rules.party import Party

# Refusals
TOO_LATE = "Too late: the game has moved on."
NOT_YOUR_TURN = "Not now: the game is waiting for {names}."
NOT_ASKED = "The host is not waiting for that."
APPEAL_TOO_LATE = "It is too late to appeal against that ruling."
NOTHING_TO_APPEAL = "You have nothing to appeal: you won it, sat it out, or have had your appeal."

# Any game
PAUSED = "Paused"
CARRYING_ON = "Carrying on."
UNDONE = "The last ruling was taken back."
REMATCH = "A rematch?"
YOU_WIN = "You win!"
WINNER = "{name} won the game."

# Blurt and solo
GUESSED = "You blurted “{text}”."
NOT_THE_WORD = "“{text}” is not it."
WRONG_WORD = "That was a wrong word, and there is no second chance."
SILENCED = "You are silenced until the next Definition."
SITTING_OUT = "You sit this one out."
READER = "You are the Reader: you do not blurt, and you settle appeals."
REPLACED = "That Definition is replaced."
SKIPPED = "Skipped."
APPEALING = "Your appeal is in."
YOUR_APPEAL = "This is your appeal."
SAID_IT_FIRST = "Did {name} say “{answer}” first?"
CHALLENGE = "A Takeover? Choose a rival. Win, and you swap places."
BID = "How few words do you need?"
BID_TAKEN = "You bid {words}."
LOWEST_BID = "Yours is the lowest bid."
BID_WITHDRAWN = "Your bid is withdrawn."

# Bleff
PICK = "You coordinate this round. Pick a word."
ON_THE_CARD = "{word}: {meaning}"
COORDINATING = "You coordinate this round, so you neither define nor vote. You get 3 if nobody finds the truth."
WHAT_DOES_IT_MEAN = "What does it mean?"
CALLED = "Your turn: murmur, or type."
NOT_CALLED = "Type now, or wait to be called."
YOURS_STANDS = "Yours is in already. To murmur another, tap Redo."
TYPING_STANDS = "I kept what you typed. To murmur instead, empty the box."
IS_THIS_RIGHT = "Is this right?"
NOT_SENT = "Send your change."
MAY_CHANGE_IT = "Got it. You may still change it."
GIBBERISH = "That does not read as words. Change it, or send it again if you mean it."
NOT_FOR_A_FAMILY = "This is a family game, and that has a rude word in it. Give another. Nobody else is told."
DICTATED = "This is what I heard. Correct it, or tap Ready."
DEFINITION_IN = "Your definition is in."
HOUSE_BLUFF_IN = "The house wrote one for you."
SENT_FOR_YOU = "Time! What you had typed was sent."
NOT_SENT_FOR_YOU = "Time! What you had typed could not be read out."
EARLIER_ONE_STANDS = "Time! Your change could not be read out, so your earlier one stands."
NOTHING_GIVEN = "Time! You gave none, but you still vote."
IS_THE_PLAYER_RIGHT = "Is the player right?"
THE_CARD_SAYS = "The card: {text}"
A_PLAYER_SAYS = "A player: {text}"
VOTE = "Your vote: which is the true meaning?"
VOTED = "You voted for number {number}."
ABSTAINED = "You did not vote."
YOU_KNEW_IT = "Your definition was right: you get 3, and no vote."
APPEAL_WAITS = "Your appeal is in. It is heard after the reveal."
WHOSE_DEFINITION = "Whose definition was ruled on wrongly?"
IS_THAT_THE_MEANING = "Is that the meaning?"
TABLE_SAYS_RIGHT = "The table says that “{text}” is right."
TABLE_SAYS_WRONG = "The table says that “{text}” is wrong."
OVERRULED = "The table overruled your definition."
YOUR_DEFINITION = "It is your definition, so the others decide."


def why_not(status: Status) -> str:
    return {"silenced": SILENCED, "out": SITTING_OUT, "reader": READER}.get(status, NOT_ASKED)


def not_on_offer(text: str, options: Sequence[str]) -> str:
    numbers = [option for option in options if option.isdecimal()]
    return f"Choose a number up to {numbers[-1]}." if numbers and text.isdecimal() else "That is not on offer."


def chose(party: Party, option: str) -> str:
    said = {YES: "You said yes.", NO: "You said no.", PASS: "You passed.", TIE: "You called it a tie."}
    return said.get(option) or f"You chose {party.name(option) or 'number ' * option.isdecimal() + option}."


def votes(yes: int, no: int, voters: int, of_all: bool) -> str:
    rest = f"{voters // 2 + 1} of {voters} decide" if of_all and voters > 1 else f"{count(voters, 'vote')} in all"
    return f"Yes {yes} · No {no} · {rest}"


def so_many(done: int, asked: int, what: str) -> str:
    return f"{done} of {asked} {what}"
