"""The lines of Bleff."""

from collections.abc import Mapping, Sequence

from voice_blurt.host.lines.english import listed, sentence, spelled

PICK_HEADING = "{name} picks a word"
PICK = "{name} coordinates. Pick a word by its number. {words}"

HURRY = "{seconds} seconds, {names}."
TIME = "Time. Nothing from {names}, but everyone votes."
GOT_IT = "Got it, {name}."
TO_A_PLAYER = "{name}, {prompt}."
NO_OPENING = "start with: it means"
GIBBERISH = "I could not make that out. Once more, please"
UNSURE = "once more, please"
TOO_LONG = "that is too long. Keep it under {most} characters"
NO_WORDS = "that had no words in it. Try again"
GO_AGAIN = "go again"
NOTHING_YET = "I have no definition from you yet"
CHECK_PHONE = "check your phone"
NOT_TAKEN = "That definition was not taken. Type another, in other words."
READY = "ready"
CHECKING_HEADING = "{name} is checking a definition"
ONE_MOMENT = "One moment."
ASKING_AGAIN = (GIBBERISH, UNSURE, TOO_LONG, NO_WORDS, GO_AGAIN)

# At a shared microphone
WITH_A_COLOUR = ("{colour}", "ready {colour}", "redo {colour}")  # each asks for a turn
UP_NEXT = '{name} is next. To go sooner, say "ready" and your colour'
AT_THE_MICROPHONE = '{name}, come up and murmur: "It means..."'
TAKEN = 'Got it, {name}. To change it, say "redo"'
HOLD_TO_CHECK = "{name}: hold Tab to read yours in the laptop's terminal"
LOOK_AWAY = "Everybody else, look away."
TOO_SOON = "One at a time. Wait for your name."
COME_UP = "come up"
WHAT_TO_SAY = "start with: it means. Or say pass, or: bluff for me"
YOU_ARE_NEXT = "wait, you are next"
QUEUED = "you are in the queue"
COME_BACK = "I will come back to you"
PASS_AGAIN = "you are the last. Pass again to give none"
SAY_REDO = "I have yours. To change it, say redo"
TURN_OVER = "I did not get one"
FIRST_STANDS = "your first one stands"

VOTES_LATER = "Votes come after the reading, in turn."
VOTE_HEADING = "{name} votes"
YOUR_VOTE = "{name}, your vote?"
NOT_YOUR_VOTE = "Not yet, {other}. It is {name}'s vote."
JUST_A_NUMBER = "{name}, just a number, from 1 to {most}."
PASSES = "{name} passes."
NO_VOTE = "No vote from {name}."

HOUSE = "the house"
WENT_FOR_IT = "{voters} went for: {text}."
REALLY_MEANS = "And {word} really means..."
CANCELLED = "More than one of you knew it, so this round is cancelled. It means: {text}."
CANCELLED_HEADING = "Round cancelled: more than one of you knew it"
GOT_IT_RIGHT = "{name} got it right, with: {text}."
WORD_FOR_WORD = "{name} got it right, word for word."
DISPUTE = "Dispute a ruling?"
WHOSE_DEFINITION = "Whose definition? Say a colour."
APPEAL_HEADING = "Is it right? {names}: {text}"
IS_THAT_THE_MEANING = "{names} said: {text}. Is that the meaning? Yes or no."
STANDS = "The ruling stands."
OVERRULED = "Overruled."
COUNTS_AS_RIGHT = "It counts as right."
COUNTS_AS_A_BLUFF = "It counts as a bluff."
NOBODY_MOVES = "Nobody moves."
GRAN_BLEFF = "Gran Bleff! {winner}"


def the_word(word: str) -> str:
    return f"The word is {word}. {spelled(word)} {sentence(word)}"


def can_also_mean(senses: Sequence[str]) -> str:
    return f"It can also mean: {'. Or: '.join(senses)}."


def with_other_senses(truth: str, senses: Sequence[str]) -> str:
    return f"{truth} (also: {'; '.join(senses)})"


def read_out(choices: Sequence[str], only: int | None = None) -> str:
    return " ".join(f"Number {n}: {text}." for n, text in enumerate(choices, 1) if only in (None, n))


def whose_bluff(authors: Sequence[str], doubtful: bool) -> str:
    whose = listed(f"{name}'s" for name in authors) if authors else "My"
    return f"That was {whose}, and it may be right." if doubtful else f"{whose} bluff!"


def the_truth(text: str, finders: Sequence[str]) -> str:
    return f"{sentence(text)} Found by {listed(finders)}." if finders else f"{sentence(text)} Nobody voted for it."


def moves(points: Mapping[str, int]) -> str:
    """From each name's points. Those who move equally far share a sentence."""
    groups = {far: [name for name in points if points[name] == far] for far in points.values() if far}
    sentences = (f"{listed(names)} {'move' if names[1:] else 'moves'} {far}." for far, names in groups.items())
    return " ".join(sentences) or NOBODY_MOVES
