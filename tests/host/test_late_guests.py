"""Guests who join from their own phones (rule G2), and whose phones have a sound check."""

from dataclasses import replace

import pytest

from tests.rigs.games import new_bleff, new_blurt, new_solo
from tests.rigs.room import Room, Say
from tests.rigs.table import Scripted
from voice_blurt.host.check_recorder import TO_BEGIN
from voice_blurt.host.late_guests import LateGuests
from voice_blurt.host.lines.sound_check import PHRASE
from voice_blurt.host.own_microphones import TO_COME_BACK, OwnMicrophones
from voice_blurt.host.ports import Arrival
from voice_blurt.host.sound_check import SeatAssigner
from voice_blurt.speech.recognisers import load_recogniser
from voice_blurt.storage.journal import load
from voice_blurt.storage.settings import Settings

CHAIRS = ("Ann", "Bo", "Cy", "Di")


@pytest.fixture(scope="module")
def vosk(vosk_model):
    return load_recogniser(vosk_model, pytest.fail)


class WithPhones(Scripted):
    """`statuses` has each phone's, by name. One that is not listening gives zeros, as a real one's feed does."""

    def __init__(self, home, vosk=None, **statuses):
        super().__init__(home, len(CHAIRS), vosk)
        self.devices = tuple(f"phone {name}" for name in CHAIRS)
        self.room = Room("close", seats=len(CHAIRS), ring=0.25)
        self.room.noise = 0
        self.statuses, self.not_back = dict.fromkeys(CHAIRS[:3], "listening") | statuses, set()
        self.handsets = {}
        own = OwnMicrophones(self._channels, lambda: self.statuses, lambda: self.handsets)
        self.evening = replace(self.evening, seats=SeatAssigner(self.loop, Settings(home, pytest.fail), True, own))
        self.guests = LateGuests(self.loop)

    def _channels(self):
        return {name: CHAIRS.index(name) for name in self.statuses if name not in self.not_back}

    def read(self):
        self.guests.list = self.journal
        block = super().read()
        return replace(block, samples=block.samples * [self.statuses.get(name) == "listening" for name in CHAIRS])

    def arrive(self, *names, withdrawn=False):
        for name in names:
            self.inbox.post(Arrival(name, withdrawn))

    def say(self, seat, words):
        self.sound(self.room.record(1.5 + len(words) / 12, Say(seat, words, 0)).audio, 0.3)

    def checks_before_the_next_turn(self, shouting=True):
        """The seats that are called."""
        calls, turns = len(self.told("sound_check")), len(self.told("definition"))
        answered = calls
        while len(self.told("definition")) == turns:
            yield 0.1
            if shouting and len(self.told("sound_check")) > answered:
                answered += 1
                self.say(self.told("sound_check")[-1]["player"], PHRASE)
        return [event["player"] for event in self.told("sound_check")[calls:]]

    def wins(self, seat):
        rulings = len(self.told("ruling"))
        self.say(seat, self.answer)
        yield lambda _: len(self.told("ruling")) > rulings
        assert self.told("ruling")[-1]["winners"] == [seat]


def test_a_guest_is_promised_a_seat_even_in_a_pause_and_the_game_waits_for_no_phone(home):
    t = WithPhones(home, Bo="offline")

    @t.plays(new_blurt(seconds=1))
    def _():
        yield "definition"
        t.type("pause")
        yield "paused"
        t.arrive("Rachel Green", "rachel green", "Ann")
        yield lambda view: view.joining == ("Rachel Green",)
        t.type("carry on")
        yield "ruling"
        assert (yield "definition")["players"] == (1, 2, 3, 4)
        assert t.game.party.player(4).name == "Rachel Green" and not t.view.joining
        assert "No phone for Rachel Green" in t.view.notice

    assert "seating" not in {view.stage for view in t.views}


def test_a_guest_who_changes_their_mind_never_joins_and_a_player_cannot_leave_that_way(home):
    t = WithPhones(home)

    @t.plays(new_blurt(seconds=1))
    def _():
        yield "definition"
        t.arrive("Di", "Ed")
        t.arrive("di", "Bo", withdrawn=True)
        yield "definition"
        assert [player.name for player in t.game.party.players if player.playing] == ["Ann", "Bo", "Cy", "Ed"]


@pytest.mark.parametrize(("game", "room", "why"), [(new_bleff, 3, "Bleff is full"), (new_blurt, 9, "12 players")])
def test_the_last_place_goes_to_the_quicker_guest_and_the_view_says_why_there_is_no_other(home, game, room, why):
    t, guests = WithPhones(home), tuple(f"Guest {number}" for number in range(room + 1))

    @t.plays(game())
    def _():
        yield 1
        assert not t.view.no_room
        t.arrive(*guests)
        yield 0.2
        assert t.view.joining == guests[:-1] and why in t.view.no_room
        t.type("leave Bo")
        yield lambda view: not view.no_room

    assert [each.name for each in load(t.journal.path, pytest.fail).waiting] == [*guests[:-1], "Bo"]


def test_nobody_joins_a_game_for_one(home):
    t = WithPhones(home)
    t.statuses = {new_solo().party.player(1).name: "typing"}

    @t.plays(new_solo())
    def _():
        t.arrive("Di")
        yield 1
        assert "for one" in t.view.no_room and not t.journal.waiting


def test_after_a_restart_the_game_waits_for_one_phone_and_then_only_briefly_for_the_others(home):
    t = WithPhones(home, Ann="offline", Bo="offline", Cy="offline")
    t.not_back = {"Ann", "Bo", "Cy"}

    @t.plays(new_blurt())
    def _():
        yield 3 * TO_COME_BACK
        assert t.view.stage == "seating" and "Scan" not in t.said
        t.not_back, back_at = {"Bo"}, t.loop.now
        assert TO_COME_BACK <= (yield "board")["at"] - back_at + 0.1 < TO_COME_BACK + 1


def test_only_the_late_guest_has_a_sound_check_and_then_everybody_is_heard(home, vosk):
    t = WithPhones(home, vosk)

    @t.plays(new_blurt(junior=True))
    def _():
        assert (yield from t.checks_before_the_next_turn()) == [1, 2, 3]
        t.statuses |= {"Di": "listening", "Bo": "offline"}
        t.arrive("Di")
        yield from t.wins(1)
        assert (yield from t.checks_before_the_next_turn()) == [4]
        t.statuses["Bo"] = "listening"
        for seat in (4, 2):
            yield from t.wins(seat)
            assert (yield from t.checks_before_the_next_turn()) == []

    assert not t.told("problem")


@pytest.mark.parametrize(
    ("statuses", "called"),
    [
        ({"Bo": "typing"}, [1, 3]),
        ({"Ann": "offline", "Bo": "typing"}, [3]),
        ({"Ann": "typing", "Bo": "typing", "Cy": "typing"}, []),
    ],
)
def test_a_phone_has_no_sound_check_until_its_microphone_is_on(home, vosk, statuses, called):
    t = WithPhones(home, vosk, **statuses)

    @t.plays(new_blurt(junior=True))
    def _():
        assert (yield from t.checks_before_the_next_turn()) == called
        assert ("Sound check" in t.said) == bool(called)
        t.statuses["Bo"] = "listening"
        yield from t.wins(2)  # It is heard at once, and checked after the turn.
        assert (yield from t.checks_before_the_next_turn()) == [2]
        yield from t.wins(2)

    assert not t.told("problem")


def test_a_guest_who_does_not_shout_is_asked_once_and_seated_all_the_same(home, vosk):
    t = WithPhones(home, vosk, Ann="typing", Bo="typing", Cy="typing")

    @t.plays(new_blurt(junior=True))
    def _():
        yield "definition"
        t.statuses["Di"] = "listening"
        t.arrive("Di")
        t.type(f"1 {t.answer}")
        assert (yield from t.checks_before_the_next_turn(shouting=False)) == [4]
        assert [problem["message"] for problem in t.told("problem")] == ["I could not hear Di."]
        yield from t.wins(4)
        assert (yield from t.checks_before_the_next_turn()) == []


def test_a_guests_sound_check_can_be_skipped_and_the_next_guest_still_has_one(home, vosk):
    t = WithPhones(home, vosk, Ann="typing", Bo="typing", Cy="typing")

    @t.plays(new_blurt(junior=True))
    def _():
        yield "definition"
        t.statuses["Ann"] = "listening"
        t.type(f"1 {t.answer}")
        yield lambda view: view.stage == "sound check" and view.definition == PHRASE
        t.type("skip")
        assert (yield from t.checks_before_the_next_turn()) == []
        t.statuses["Bo"] = "listening"
        yield from t.wins(1)
        assert (yield from t.checks_before_the_next_turn()) == [2]


def test_a_guest_joins_phones_that_cannot_be_told_apart_and_nobody_shouts_again(home, vosk):
    t = WithPhones(home, vosk)
    t.sound = lambda samples, after, sound=t.sound: sound(samples[:, :1].repeat(len(CHAIRS), axis=1), after)

    @t.plays(new_blurt(junior=True))
    def _():
        assert (yield from t.checks_before_the_next_turn()) == [1, 2, 3]
        assert t.loop.listener.shared
        t.statuses["Di"] = "listening"
        t.arrive("Di")
        t.type(f"1 {t.answer}")
        assert (yield from t.checks_before_the_next_turn()) == []
        t.say(4, t.answer)
        yield "claim"
        t.type("green")
        assert (yield "ruling")["winners"] == [4]


def test_a_player_who_shouts_in_the_next_ones_turn_costs_nobody_their_own_phone(home, vosk):
    t = WithPhones(home, vosk)

    @t.plays(new_blurt(junior=True))
    def _():
        yield "sound_check"
        yield 1
        assert t.view.seconds_left == pytest.approx(TO_BEGIN - 1, abs=0.2)
        yield "sound_check"
        t.say(1, PHRASE)
        yield lambda view: view.seconds_left is None
        assert (yield from t.checks_before_the_next_turn()) == [3, 1, 2]
        assert not t.loop.listener.shared

    assert not t.told("problem")


def test_a_phone_that_hears_nothing_is_reported_by_its_players_name(home, vosk):
    t = WithPhones(home, vosk)
    t.sound = lambda samples, after, sound=t.sound: sound(samples * [1, 0, 1, 1], after)

    @t.plays(new_blurt(junior=True))
    def _():
        yield from t.checks_before_the_next_turn()
        assert [problem["message"] for problem in t.told("problem")] == ["I could not hear Bo."]


def test_another_phone_in_a_freed_seat_has_a_sound_check_of_its_own(home, vosk):
    t = WithPhones(home, vosk, Ann="typing", Cy="typing")

    @t.plays(new_blurt(junior=True))
    def _():
        assert (yield from t.checks_before_the_next_turn()) == [2]
        t.handsets["Bo"] = 1
        for called in ([2], []):
            t.type(f"1 {t.answer}")
            assert (yield from t.checks_before_the_next_turn()) == called
