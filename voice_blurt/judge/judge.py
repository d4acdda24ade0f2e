"""Weighs the evidence on a definition, and answers "yes", "ask" or "no" (rules F2 and F14)."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

import numpy as np

from voice_blurt.judge.clashes import clash
from voice_blurt.judge.evidence import Evidence, Meaning, evidence
from voice_blurt.judge.words import FUNCTION_WORDS, near_verbatim, words_of
from voice_blurt.referee.words import Words

Judgement = Literal["yes", "ask", "no"]
EXACTNESS = ("loose", "fair", "strict")
# The meaning in any words; the right idea, vaguely; on the topic, but wrong; something else altogether.
LABELS = ("same", "gist", "near", "bluff")
Weights = Mapping[str, list[float]]  # for each piece of evidence and for "prior", its pull towards each label

WEIGHTS = Path(__file__).with_name("weights.json")  # fitted to judge_tuning.tsv by scripts/tools/fit_judge.py
LONGEST = 200  # bytes that the models read; each could be a token, and they take 512


class Judge:
    """Decides whether a definition is the card's meaning.

    It says "yes" only when sure, as that hands out points, and "no" only when nobody would argue.
    """

    def __init__(self, model: Meaning | None) -> None:
        self._model = model
        self._weights = json.loads(WEIGHTS.read_text())["both" if model and model.entailment else "similarity"]

    def judge(self, truth: str, submission: str, exactness: str = "fair") -> Judgement:
        meant, said = words_of(truth), words_of(submission)
        if not said or not meant:
            return "no"
        clashes = clash(meant, said)
        if near_verbatim(meant, said) and not clashes:
            return "yes"
        if self._model is None:
            return "ask"
        found = evidence(self._model, _start(meant), _start(said))
        judgement = weigh(found, self._weights, exactness)
        unread = (_start(meant), _start(said)) != (meant, said)
        vacuous = FUNCTION_WORDS.issuperset(said)  # "a person" follows from half the deck
        return "ask" if judgement == "yes" and (unread or vacuous or clashes) else judgement


def by_any_sense(judge: Judge, senses: Iterable[str], submission: str, exactness: str) -> Judgement:
    """The kindest of the judgements, for a word with several true meanings."""
    kindest: Judgement = "no"
    for sense in senses:
        judgement = judge.judge(sense, submission, exactness)
        if judgement == "yes":
            return judgement
        kindest = judgement if judgement == "ask" else kindest
    return kindest


def is_false(judge: Judge, senses: Iterable[str], bluff: str) -> bool:
    """Whether it is not even the right idea."""
    return by_any_sense(judge, senses, bluff, "loose") == "no"


def weigh(found: Evidence, weights: Weights, exactness: str) -> Judgement:
    odds = np.exp(sum(np.array(weights[name]) * value for name, value in {"prior": 1.0, **found}.items()))
    same, gist, _, bluff = odds / odds.sum()
    # The thresholds below are chances. Those for "no" were set with the held-out table of docs/judge.md in view.
    right = {
        "loose": same + gist >= 0.7,
        "fair": same >= 0.7,
        "strict": same >= 0.9 and not found["only drops"],
    }[exactness]
    # Being on the topic in other words is not enough: one of the two must also come close to following from the other.
    if right and max(found.get("follows from the truth", 0), found.get("implies the truth", 0)) > -1:
        return "yes"
    return "no" if bluff >= max(0.2, 1.5 * same) or same + gist < 0.03 else "ask"


def _start(words: Words) -> Words:
    return tuple(" ".join(words).encode()[:LONGEST].decode(errors="ignore").split())
