"""Keeps the decoders that listen for one `Wanted`, as they are slow to build."""

from functools import cached_property
from itertools import islice

from voice_blurt.referee.by_sound import StandInDecoder
from voice_blurt.referee.heard import Wanted
from voice_blurt.referee.pronouncing import everyday
from voice_blurt.referee.recogniser import Decoder, Recogniser, Spotter, SpottingRecogniser, Vocabulary
from voice_blurt.referee.vocabulary import cues_for, sayable, vocabulary_for
from voice_blurt.referee.words import Words, words_in

EVERYDAY_WORDS = 10_000  # the commonest, among which a wrong guess is looked for
USES = 100  # of a decoder, whose memory grows for as long as it lives


class DecoderPool:
    """Lends out decoders for one vocabulary. None is built until somebody speaks, and each is used again."""

    def __init__(self, recogniser: Recogniser, wanted: Wanted) -> None:
        self.wanted = wanted
        self._recogniser = recogniser
        self._idle: list[Decoder] = []
        self.uses = 0  # decodings so far

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_for(self.wanted, self._recogniser.knows)

    @cached_property
    def phrases(self) -> dict[Words | None, str]:
        """Each phrase as the host wrote it, by the words that the recogniser gives for it."""
        return {sayable(words_in(phrase), self._recogniser.knows): phrase for phrase in self.wanted.phrases}

    @cached_property
    def can_spot(self) -> bool:
        return isinstance(self._recogniser, SpottingRecogniser) and bool(self.vocabulary.answers)

    @cached_property
    def _cues(self) -> tuple[Words, ...]:
        return cues_for(self.vocabulary, self.wanted)

    def spotter(self) -> Spotter:
        """A new one, as their grammars are small."""
        assert isinstance(self._recogniser, SpottingRecogniser)
        return self._recogniser.spotter(self._cues)

    def borrow(self) -> Decoder:
        if self._idle:
            return self._idle.pop()
        if self.vocabulary.stand_ins:
            return StandInDecoder(self._recogniser, self.vocabulary)
        return self._recogniser.decoder(self.vocabulary)

    def give_back(self, decoder: Decoder) -> None:
        self.uses += 1
        self._idle = [*self._idle, decoder] if self.uses % USES else []


class EverydayDecoderPool(DecoderPool):
    """Listens for nothing in particular, with all the everyday words. That is too slow for a race."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary((), (), tuple(filter(self._recogniser.knows, islice(everyday(), EVERYDAY_WORDS))))
