"""Describes a replayed recording in words: who said what when, and the ruling."""

from collections.abc import Sequence

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.referee.replay import Replay
from voice_blurt.screens.why import explanation
from voice_blurt.text import plain

VERDICTS = {Verdict.RIGHT: "right", Verdict.LIKELY: "perhaps right", Verdict.WRONG: "wrong", Verdict.UNSURE: "unclear"}


def timeline(replay: Replay, why: bool = False) -> list[str]:
    lines = []
    for heard in sorted([*replay.ruling.evidence, *(replay.echoed if why else ())], key=lambda each: each.began):
        verdict = "the host" if heard in replay.echoed else "a command" if heard.phrase else VERDICTS[heard.verdict]
        times = f"{max(heard.began, 0):7.2f} to {heard.ended:5.2f} s"
        lines.append(f"{times}  {who([heard.seat]):<8}  {_words(heard):<20}  {verdict}")
        lines += [f"        {line}" for line in explanation(heard) if why]
    return [*(lines or ["   Nobody spoke."]), f"   {outcome(replay)}"]


def _words(heard: Heard) -> str:
    guess = f"{heard.sounded_like}?" if heard.sounded_like and heard.verdict is Verdict.WRONG else "(no words)"
    return plain(heard.text or guess)


def outcome(replay: Replay) -> str:
    winners, margin, word = replay.ruling.winners, replay.ruling.margin, replay.winning_word
    if not winners or not word:
        return "Nobody has it."
    if winners == (ANYBODY,):
        return f"The answer was said at {max(word.began, 0):.2f} s. The channels do not tell who said it."
    if len(winners) > 1:
        return f"A tie between {who(winners)}. Ruled at {replay.ruled_at:.2f} s."
    lead = "" if margin is None else f", by {margin:.2f} seconds"
    return f"Seat {winners[0]} wins{lead}. Ruled at {replay.ruled_at:.2f} s."


def who(seats: Sequence[int]) -> str:
    match seats:
        case []:
            return "nobody"
        case [seat]:
            return "somebody" if seat == ANYBODY else f"seat {seat}"
    return f"seats {', '.join(map(str, seats[:-1]))} and {seats[-1]}"
