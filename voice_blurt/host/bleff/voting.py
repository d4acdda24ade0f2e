"""Takes one vote in Bleff (rule F7)."""

from functools import partial

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.asking import ask, numbers, said_back
from voice_blurt.host.commands import Command
from voice_blurt.host.lines import bleff as lines
from voice_blurt.host.lines import phone
from voice_blurt.host.lines.commands import PASS, repeats, words_for
from voice_blurt.host.lines.english import sentence
from voice_blurt.host.loop import GameLoop
from voice_blurt.referee.heard import Heard

THINKING = 8.0  # seconds after each asking
HIGHEST_HEARD = 10  # numbers past the last choice are listened for too, so that none is forced into one in range


def take_vote(loop: GameLoop, choices: tuple[str, ...], seat: int) -> int | None:
    party, options = loop.display.party, numbers(len(choices))
    name = party.player(seat).name
    again = {**dict.fromkeys(words_for(Command.REPEAT)), **repeats(options)}  # all of them, or one
    unclear = 0

    def on_stray(heard: Heard) -> None:
        nonlocal unclear
        phrase, theirs = heard.phrase or "", heard.seat in (seat, ANYBODY)
        if phrase in again:
            loop.speak(lines.read_out(choices, again[phrase]))
        elif phrase.isdecimal() and not theirs:
            loop.speak(lines.NOT_YOUR_VOTE.format(other=party.player(heard.seat).name, name=name))
        elif theirs and (phrase.isdecimal() or heard.typed or (heard.text and (unclear := unclear + 1) < 3)):
            loop.speak(lines.JUST_A_NUMBER.format(name=name, most=len(choices)))

    others = ("0", *numbers(HIGHEST_HEARD), *again)
    loop.display.tell("vote", player=seat)
    question = lines.YOUR_VOTE.format(name=name)
    asking = partial(
        ask,
        loop,
        question,
        (*options, PASS),
        (seat,),
        prompt=phone.VOTE,
        seconds=THINKING,
        others=others,
        on_stray=on_stray,
    )
    vote = said_back(
        loop, asking, options, lambda said: lines.PASSES.format(name=name) if said == PASS else sentence(said)
    )
    if vote is None:
        loop.say(lines.NO_VOTE.format(name=name))
    return int(vote) if vote and vote != PASS else None
