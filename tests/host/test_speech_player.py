"""How a line of several sentences is played, with a voice that takes its time."""

from concurrent.futures import Future

import numpy as np

from voice_blurt.host.ports import Line
from voice_blurt.host.speech_player import SpeechPlayer
from voice_blurt.rules.cards import Definition


class Slow:
    """The voice and the loudspeaker. A word takes a second."""

    def __init__(self):
        self.asked, self.prepared, self.played = {}, [], 0
        self.player = SpeechPlayer(self, self)

    def render(self, *sentences):
        return [self.asked.setdefault(text, Future()) for text in sentences]

    def prepare(self, *sentences):
        self.prepared += sentences

    def finish(self, text):
        words = len(text.split())
        self.asked[text].set_result(Line(words, tuple(range(words)), np.zeros(1)))

    def play(self, sound, lowerable):
        self.played += 1

    def lower(self, gain):
        pass

    def hush(self):
        pass

    def at(self, now):
        self.player.tick(now)
        return self.played, self.player.words_said, self.player.speaking


def test_a_line_begins_with_its_first_sentence_and_waits_for_the_others():
    voice, started = Slow(), []
    voice.player.speak("In 1865 then. Up 3.", lambda: started.append(True))
    assert voice.at(1) == (0, 0, True) and not started
    voice.finish("In 18 65 then.")
    assert [voice.at(now) for now in (2, 3.5, 4.5, 5.5, 9)] == [(1, words, True) for words in (1, 2, 2, 3, 3)]
    voice.finish("Up 3.")
    assert [voice.at(now) for now in (10, 11.5, 12.5)] == [(2, 4, True), (2, 5, True), (2, 5, False)]
    assert started == [True]


def test_a_hushed_line_says_no_more_and_one_that_has_ended_can_be_added_to():
    voice = Slow()
    voice.player.speak("Ann! Yes.")
    voice.finish("Ann!"), voice.finish("Yes.")
    voice.at(0)
    voice.player.hush()
    assert voice.at(5) == (1, 0, False)
    voice.player.speak("Ann!")
    assert (voice.at(6), voice.at(8)) == ((2, 1, True), (2, 1, False))
    voice.player.add("Yes.")
    assert voice.at(8.1) == (3, 2, True)


def test_only_the_card_in_play_is_respelled():
    voice = Slow()
    voice.player.respell(Definition("buffet", "A meal", say="buh-fay"))
    voice.player.prepare("It was buffet.")
    voice.player.respell(Definition("gale", "Winds that buffet you"))
    voice.player.prepare("Winds that buffet you")
    assert voice.prepared == ["It was buh-fay.", "Winds that buffet you"]


def test_an_answer_is_said_without_its_notes():
    voice = Slow()
    voice.player.respell(Definition("sofa (furniture)/couch", "A long seat"), Definition("bat (animal)", "It flies"))
    voice.player.prepare("Sofa (furniture)/couch.", "It was bat (animal).")
    assert voice.prepared == ["sofa or couch.", "It was bat."]
