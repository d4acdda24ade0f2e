"""Taking down a spoken Bleff definition, and telling it from thinking aloud."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

import numpy as np

from voice_blurt.hearing.block import Samples
from voice_blurt.rules.bleff import alike


class Request(Enum):
    """What a player can ask for in place of giving a definition. The value is the phrase that the host teaches."""

    READY = "ready"
    REDO = "redo"
    HOUSE_BLUFF = "bluff for me"


@dataclass(frozen=True)
class Transcript:
    """The words that were made out in a player's speech."""

    text: str  # lower case, without punctuation; empty where nothing was said
    sure: bool  # if not, ask again: a misheard word tells the table that this is not the card's meaning
    starred: bool = False  # the engine wrote a word with asterisks, which `text` has lost


class Dictation(Protocol):
    """Turns a sentence of any words into text."""

    @property
    def name(self) -> str: ...

    def transcribe(self, sound: Samples) -> Transcript:
        """Blocks, so call it from one worker thread."""


def levelled(sound: Samples) -> Samples:
    """A murmur brought up to the level of speech, as far as it can be without making a voice of the hiss."""
    return sound * np.float32(0.7 / max(np.abs(sound).max(initial=0), 0.005))


FILLER = r"(?:u+[mh]+|e+r+m*|a+h+|o+h+|h+m+|m+|mhm|huh|(?:ha|he)+h?|ok|okay|well|so|right|yeah)"
START = r"(?<!\S)(?<!what )(?<!whatever )"  # "I wonder what it means" is thinking aloud
OPENING = re.compile(rf".*{START}it means\b")  # the last one, for whoever starts afresh
OTHER_OPENING = re.compile(
    rf".*?{START}(?:(?:that|this|the word|this word) means|(?:my|the) (?:definition|meaning|answer|bluff) is)\b"
)
# Only at the very start: the phrase as it is misheard, or the rare word itself before "means".
LOOSE_OPENING = re.compile(
    rf"(?:{FILLER} )*(?:(?:it|it's|its|at|eat|he|if|in) (?:mean|meant|mains|beans|memes|mins|meets|leans|leaves)"
    r"|(?:(?!what|by |no |an? )\S+ ){0,3}means(?! of )|definition(?: is)?)(?!\S)"
)
BLUFF = r"(?:a |the )?(?:house )?bluff"
REQUESTS = {
    Request.READY: r"(?:all )?ready(?: now)?|(?:i'm|im|i am) (?:ready|done|finished)(?: now)?",
    Request.REDO: r"re ?do(?: it| that| mine)?|(?:scratch|cancel|change) (?:it|that|mine)",
    Request.HOUSE_BLUFF: rf"{BLUFF} for me|(?:give me|i need|i want|i'd like|can i have) {BLUFF}(?: for me)?",
}
# Typed, each of these could be a definition. Spoken, a definition would have begun with "it means".
SPOKEN_REQUESTS = {
    Request.READY: r"(?:all )?(?:done|finished)(?: now)?",
    Request.REDO: r"(?:start|try|go) (?:again|over)",
    Request.HOUSE_BLUFF: rf"{BLUFF}|(?:ask )?(?:the )?house",
}
PASSING = r"(?:i |i'll )?pass|not yet|(?:i'm |im |i am )?not ready(?: yet)?|come back to me(?: later)?|skip me"
READY = r"(?:all |(?:i'm|im|i am) )?(?:ready|already|reddy)"
SOUNDS_LIKE = {"read": "red", "blew": "blue"}


def definition_in(text: str, typed: bool = False) -> str | None:
    """What follows "it means": empty if nothing does yet, and None if it was never said. Typing needs no opening."""
    line = alike(text)
    if typed:
        return line.removeprefix("it means ")
    opening = OPENING.match(line) or LOOSE_OPENING.match(line) or OTHER_OPENING.match(line)
    if opening is None:
        return None
    return " ".join(word for word in line[opening.end() :].split() if not re.fullmatch("u+[mh]+|er|erm|hm+", word))


def typed_definition(text: str, word: str, seat: int, name: str) -> str:
    """A typed definition, without the openings and labels that would tell it from the card's (rule F6)."""
    label = "|".join(re.escape(each.lower()) for each in (str(seat), name, word))
    line = alike(re.sub(rf"^\s*(?:(?:{label})\s*(?:[:=)]|[.,-]\s)\s*)+", "", text.lower()))
    word = re.escape(alike(word))
    opening = (
        rf"(?:it|that|this|the word|this word|(?:the word )?{word}) means|means(?! of)|(?:an? |the )?{word} is"
        r"|(?:my|the) (?:definition|meaning|answer|bluff) is|it is(?= an? | the )|it'?s(?= an? | the )"
    )
    # A number may begin a definition, as in "3 legged stool", so the seat's goes only where a sentence starts after it.
    seat_number = rf"{seat}(?= (?:an?|the|to|some\w*|{opening})\b)"
    return re.sub(rf"^(?:(?:{opening}|{seat_number})(?: |$))+", "", line)


def request_in(text: str, typed: bool = False) -> Request | None:
    """What the player asks for, if that is all that they said."""
    line = alike(text)
    for request, phrases in (*REQUESTS.items(), *(() if typed else SPOKEN_REQUESTS.items())):
        if _is_only(phrases, line):
            return request
    return None


def is_a_pass(text: str) -> bool:
    """Whether all that the player said is that they do not want their turn just now."""
    return _is_only(PASSING, alike(text))


def colour_ready(text: str, colours: Collection[str]) -> str | None:
    """The colour that asks for a turn: "ready red", "red is ready", "redo red", or just "red"."""
    line = " ".join(SOUNDS_LIKE.get(word, word) for word in alike(text).split())
    ways = "(?:(?:{ready}|re ?do) )?{colour}|{colour}(?: is|'s)? {ready}"
    return next((colour for colour in colours if _is_only(ways.format(ready=READY, colour=colour), line)), None)


def _is_only(phrases: str, line: str) -> bool:
    return bool(re.fullmatch(rf"(?:(?:{FILLER}|no|wait|please|let me|can i) )*(?:{phrases})(?: please)?", line))


def breaks_off(definition: str) -> bool:
    """Whether it ends on a word that no definition ends on, so that its author has only stopped to think."""
    return bool(re.search(r"(?<!\S)(?:an?|the|and|or|very|(?:kind|sort|type|piece|part) of)$", definition))


def is_gibberish(text: str) -> bool:
    """Whether there is nothing here to read out. Nonsense made of words is a fair bluff."""
    words = alike(text).split()
    stuck = len(words) >= 4 and len(set(words)) == 1
    return stuck or not any(map(_says_something, words))


def _says_something(word: str) -> bool:
    if re.fullmatch(rf"(?!well|right){FILLER}|an?|the|and|of|to|it|is|i|blah|la|unk|\d+", word):
        return False
    mashed = r"^[^aeiouy]+$|[^aeiouy']{7}|(.)\1{3}|asdf|sdfg|dfgh|ghjk|hjkl|qwer|zxcv|sdf|jkl"
    return not re.search(mashed, word)
