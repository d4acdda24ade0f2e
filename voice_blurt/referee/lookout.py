"""The decoders that listen for one `Wanted`."""

from functools import cached_property

from voice_blurt.referee.heard import Wanted
from voice_blurt.referee.recogniser import Decoder, Recogniser, Vocabulary
from voice_blurt.referee.vocabulary import sayable, vocabulary_for
from voice_blurt.referee.words import Words, words_in


class Lookout:
    """Nothing is built until somebody speaks, and a decoder that has been built is used again."""

    def __init__(self, recogniser: Recogniser, wanted: Wanted) -> None:
        self.wanted = wanted
        self._recogniser = recogniser
        self._idle: list[Decoder] = []

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_for(self.wanted, self._recogniser.knows)

    @cached_property
    def phrases(self) -> dict[Words | None, str]:
        """Each phrase as the host wrote it, by the words that the recogniser gives for it."""
        return {sayable(words_in(phrase), self._recogniser.knows): phrase for phrase in self.wanted.phrases}

    def borrow(self) -> Decoder:
        return self._idle.pop() if self._idle else self._recogniser.decoder(self.vocabulary)

    def give_back(self, decoder: Decoder) -> None:
        self._idle.append(decoder)
