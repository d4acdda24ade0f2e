"""Explains a verdict from its grounds, in words and as JSON."""

from typing import Any

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.referee.grounds import Candidate, Grounds, Naming, Reason, VoiceMatch
from voice_blurt.referee.heard import Heard
from voice_blurt.referee.hypotheses import FAR
from voice_blurt.text import plain

MOST_RIVALS = 3  # that are named after the best candidate, beside the answer
POINTS = f"Points are the recogniser's scores. A gap of 1 or 2 is a close call, and {FAR:g} or more leaves no doubt."
REASONS = {
    Reason.ANSWER: "It counts.",
    Reason.TOO_LITTLE_LEAD: "It does not count, as the answer scored too little.",
    Reason.LIKE_SILENCE: "It does not count, as it was more like no word at all.",
    Reason.UNFINISHED: "It does not count, as the speaker went on, and it may have begun a longer word.",
    Reason.OVERHEARD: "It does not count here, as the answer was too faint, or was another player's, overheard.",
    Reason.HOST: "It does not count, as it was taken for the host's own voice.",
    Reason.PHRASE: "It was taken for a command.",
    Reason.IN_TALK: "It was like a command, but came too soon after other words to be one.",
    Reason.OTHER_WORDS: "It is a wrong guess.",
    Reason.NO_GUESS: "It is no guess: it may have been a noise, or talk.",
    Reason.NOT_DECODED: "So many were talking that it was only skimmed, and the answer was not found in it.",
}
NAMINGS = {
    Naming.SURE: "That is enough to be sure.",
    Naming.TOO_ALIKE: "That is too close to be sure.",
    Naming.AFTER_ANOTHER: "But another voice spoke just before, and may have had the word first.",
}


def explanation(heard: Heard) -> list[str]:
    if not (grounds := heard.grounds):
        return []
    lines = [_sounded(heard, grounds), _score(grounds), REASONS[grounds.reason], _whose(heard, grounds)]
    return [plain(line) for line in lines if line]


def _sounded(heard: Heard, grounds: Grounds) -> str:
    if not grounds.candidates:
        return ""
    best, *others = grounds.candidates
    answer = next((each for each in grounds.candidates if each.is_answer), None)
    others = [each for each in others if each is answer or not each.is_answer]  # Its other forms are no rivals.
    shown = [each for place, each in enumerate(others, 1) if place <= MOST_RIVALS or each is answer]
    behind = ", ".join(f"{_named(each)} by {each.behind:.1f}" for each in shown)
    line = f"It sounded most like {_named(best)}. " + (f"Points behind: {behind}." if shown else "Nothing came near.")
    if heard.sounded_like not in ("", best.text) and not best.is_answer:
        line += f' Among all everyday words, it was most like "{heard.sounded_like}".'
    return line


def _named(candidate: Candidate) -> str:
    return f'"{candidate.text}"' if candidate.text else "no word"


def _score(grounds: Grounds) -> str:
    if grounds.lead is None or grounds.needed is None:
        missed = grounds.answers and grounds.reason in (Reason.OTHER_WORDS, Reason.NO_GUESS) and grounds.candidates
        return "The answer was too far behind to get a score." if missed else ""
    gap = f"{FAR:g} or more" if abs(grounds.lead) >= FAR else f"{abs(grounds.lead):.1f}"
    stands = f"was {gap} points {'behind' if grounds.lead < 0 else 'ahead'}"
    needs = (
        f"may be up to {-grounds.needed:.1f} behind" if grounds.needed < 0 else f"must be {grounds.needed:.1f} ahead"
    )
    return f"The answer {stands}, and {needs}."


def _whose(heard: Heard, grounds: Grounds) -> str:
    if voice := grounds.voice:
        if voice.naming is Naming.VOICE_MISSING:
            return "Nobody can be named, as the sound check did not get every player's voice."
        likeness = ", ".join(f"{voice.likeness[seat]:.2f} to seat {seat}" for seat in _likest_first(voice))
        return f"Likeness of the voice, out of 1: {likeness}. {NAMINGS[voice.naming]}"
    if heard.seat == ANYBODY:
        return "The channels do not tell whose voice it was."
    return f"It was taken for seat {heard.seat}'s voice: {grounds.share:.0%} of the speech just then came from there."


def _likest_first(voice: VoiceMatch) -> list[int]:
    return sorted(voice.likeness, key=lambda seat: -voice.likeness[seat])


def heard_fields(heard: Heard, why: bool) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "seat": heard.seat if heard.seat != ANYBODY else None,
        "began": round(max(heard.began, 0), 3),
        "ended": round(heard.ended, 3),
        "text": heard.text,
        "verdict": heard.verdict.value,
    }
    return fields | {"why": heard.grounds and _why_fields(heard, heard.grounds)} if why else fields


def _why_fields(heard: Heard, grounds: Grounds) -> dict[str, Any]:
    voice = grounds.voice
    return {
        "reason": grounds.reason.value,
        "sounded_like": heard.text or heard.sounded_like,
        "candidates": [
            {"text": each.text, "behind": round(each.behind, 2), "answer": each.is_answer}
            for each in grounds.candidates
        ],
        "lead": None if grounds.lead is None else round(grounds.lead, 2),
        "needed": grounds.needed,
        "share": round(grounds.share, 2),
        "voice": voice
        and {
            "naming": voice.naming.value,
            "seats": [{"seat": seat, "likeness": round(voice.likeness[seat], 3)} for seat in _likest_first(voice)],
        },
        "explanation": " ".join(explanation(heard)),
    }
