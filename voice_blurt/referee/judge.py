"""Bleff's judge: is a player's definition the card's meaning? (F2, F14)"""

from typing import Literal

from voice_blurt.referee.judge_words import near_verbatim, words_of

EXACTNESS = ("loose", "fair", "strict")
Judgement = Literal["yes", "ask", "no"]


class Judge:
    def __init__(self, model: None = None) -> None:
        self.model = model

    def judge(self, truth: str, submission: str, exactness: str = "fair") -> Judgement:
        meant, said = words_of(truth), words_of(submission)
        if not said or not meant:
            return "no"
        return "yes" if near_verbatim(meant, said) else "ask"
