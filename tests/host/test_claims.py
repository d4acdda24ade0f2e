"""Whose word it was, at one microphone (rule B22). The script stands in for the listener."""

from dataclasses import replace

import pytest

from tests.rigs.games import new_blurt, rolled
from tests.rigs.table import Scripted
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.hearing.seating import one_for_all
from voice_blurt.host import sounds
from voice_blurt.host.views import CLAIM
from voice_blurt.referee.heard import Verdict
from voice_blurt.rules.blurt import Bid, RolledForReader
from voice_blurt.rules.cards import Definition
from voice_blurt.rules.party import Party

TEAMS = ("red", "blue", "red", "blue")


class OneMicrophone(Scripted):
    def __init__(self, home):
        super().__init__(home, channels=1)
        self.evening.seats.seat = lambda party, **_: self.loop.listener.seat(one_for_all(len(party.everyone), "card"))

    def shout(self, seat=ANYBODY):
        yield "definition"
        yield 1
        assert self.loop.listener.shared
        self.hears(seat, self.answer, Verdict.RIGHT, began=0.5)

    def unknown_shout(self):
        yield from self.shout()
        return (yield "claim")

    def claims(self, phrase, seat=ANYBODY, verdict=Verdict.UNSURE):
        self.hears(seat, phrase or "", verdict, began=0.1, phrase=phrase)

    def mumbles(self):
        self.claims(None)

    @property
    def lines(self):
        return [event["text"] for event in self.told("said")]

    @property
    def played_back(self):
        return "Here is what I heard." in self.lines


@pytest.fixture
def t(home):
    return OneMicrophone(home)


def put_to_the_table(view):
    return "tie" in view.options


def with_ann_reading():
    return new_blurt(rotate=True).after(RolledForReader((6, 1, 1)))


@pytest.mark.parametrize(("phrase", "seat"), [("blue", ANYBODY), ("Cy", ANYBODY), ("me", 3), ("i said it", 3)])
def test_b22_a_colour_a_name_or_a_known_voice_claims_and_the_game_goes_on_unasked(t, phrase, seat):
    @t.plays(new_blurt())
    def _():
        claim = yield from t.unknown_shout()
        t.claims(phrase, seat)
        yield 0.2
        assert [seat.status for seat in t.view.seats] == ["asked", "asked", "ready"]
        assert all(each is sounds.DIE for each in t.played), "a chime would drown the next claim"
        ruling = yield "ruling"
        assert ruling["winners"] == [3] and ruling["at"] - claim["at"] < 1
        assert "claim" not in t.said


@pytest.mark.parametrize("line", [f"3 {CLAIM}", "blue", "cy", "1 blue"])
@pytest.mark.parametrize("before_the_ruling", [False, True])
def test_b22_a_key_or_a_typed_line_claims(t, line, before_the_ruling):
    @t.plays(new_blurt())
    def _():
        yield "definition"
        t.type(t.answer)
        if not before_the_ruling:
            yield "claim"
        t.type(line)
        assert (yield "ruling")["winners"] == [3]


def test_a_key_before_the_word_is_neither_a_claim_nor_the_bidders_guess(t):
    @t.plays(rolled(new_blurt(blurt_that_word=True), 6).after(Bid("blue", 3)))
    def _():
        yield "definition"
        t.type("3 me", "1 me")
        yield 1
        t.hears(ANYBODY, t.answer, Verdict.RIGHT, began=0.5)
        yield "claim"
        t.type("3 me")
        assert (yield "ruling")["winners"] == [3]
        assert not t.told("silenced") and not t.played_back


def test_b22_the_host_asks_twice_and_then_the_word_is_spoilt(t):
    @t.plays(new_blurt())
    def _():
        yield from t.unknown_shout()
        assert (yield "ruling")["spoilt"]
        assert sum("your colour" in line for line in t.lines) == 2 and not t.played_back
        yield lambda view: view.caption.startswith("Spoilt!")
        assert "could not tell whose" in t.view.caption


def test_a_claim_cuts_the_second_asking_short(t):
    @t.plays(new_blurt())
    def _():
        yield from t.unknown_shout()
        yield lambda view: view.caption.startswith("Who was that?")
        t.claims("yellow")
        yield 0.1
        assert not t.loop.speech.speaking
        assert (yield "ruling")["winners"] == [2]


@pytest.mark.parametrize(
    ("named", "winners"), [("red", [1]), ("Cy", [3]), ("yellow", [2]), ("tie", [1, 3]), (None, [1, 3])]
)
def test_b22_on_several_claims_the_shout_is_played_back_and_the_table_decides(t, named, winners):
    @t.plays(new_blurt())
    def _():
        yield from t.unknown_shout()
        t.claims("red")
        yield 0.5
        t.type("3 me")
        yield put_to_the_table
        assert t.played_back and t.view.caption == "Who was first? Say red, blue or tie."
        t.type("3 me")  # A claimant's key is not the table's word.
        if named:
            t.type(named)
        assert (yield "ruling")["winners"] == winners


@pytest.mark.parametrize("trouble", ["a mumble", "a doubtful claim", "lost sound", "an unknown me"])
@pytest.mark.parametrize(("named", "winners"), [("blue", [3]), ("tie", [1, 2, 3]), (None, [1])])
def test_b22_a_claim_beside_something_unclear_is_put_to_the_table(t, trouble, named, winners):
    @t.plays(new_blurt())
    def _():
        yield from t.unknown_shout()
        t.claims("red")
        match trouble:
            case "a mumble":
                t.mumbles()
            case "a doubtful claim":
                t.claims("yellow", verdict=Verdict.LIKELY)
            case "an unknown me":
                t.claims("me")
        t.losing = trouble == "lost sound"
        yield 0.1
        t.losing = False
        yield put_to_the_table
        assert t.played_back
        t.type(*filter(None, [named]))
        assert (yield "ruling")["winners"] == winners


@pytest.mark.parametrize("after", [0.1, 1.0, 5.0])
@pytest.mark.parametrize("lost", [False, True])
def test_b22_no_word_is_spoilt_without_a_playback_if_a_claim_may_have_been_missed(t, lost, after):
    @t.plays(new_blurt())
    def _():
        yield from t.unknown_shout()
        yield after
        t.losing = lost
        if not lost:
            t.mumbles()
        yield 0.1
        t.losing = False
        yield put_to_the_table
        assert t.played_back and not t.told("ruling")
        assert (yield "ruling")["spoilt"]


@pytest.mark.parametrize("after", [0.1, 1.0])
def test_a_cheer_before_the_question_or_a_sound_under_it_contests_no_later_claim(t, after):
    @t.plays(new_blurt())
    def _():
        yield from t.unknown_shout()
        yield after
        t.mumbles()
        yield 2
        t.claims("yellow")
        assert (yield "ruling")["winners"] == [2] and not t.played_back


def test_me_from_an_unknown_voice_is_asked_for_its_colour(t):
    @t.plays(new_blurt())
    def _():
        yield from t.unknown_shout()
        t.claims("me")
        yield lambda view: view.caption.endswith("Who was that? Say your colour.")
        t.claims("blue")
        assert (yield "ruling")["winners"] == [3] and not t.played_back


def test_a_table_that_keeps_on_claiming_holds_nothing_up(t):
    @t.plays(new_blurt())
    def _():
        yield from t.unknown_shout()
        for _ in range(12):
            t.claims("red")
            yield 0.3
        assert t.told("ruling")[0]["winners"] == [1]


@pytest.mark.parametrize("line", ["red", "ann", "1 me"])
def test_b22_a_claim_from_one_who_may_not_blurt_voids_the_definition(t, line):
    @t.plays(with_ann_reading())
    def _():
        yield from t.unknown_shout()
        t.type(line)
        assert (yield "ruling")["spoilt"]
        yield lambda view: view.caption.startswith("Spoilt!")
        assert "Ann could not blurt" in t.view.caption


def test_a_voice_alone_never_proves_that_somebody_spoke_out_of_turn(t):
    @t.plays(with_ann_reading())
    def _():
        yield from t.shout(seat=1)
        yield "claim"
        t.claims("me", seat=1)
        yield lambda view: "Who was that?" in view.caption
        t.claims("yellow")
        assert (yield "ruling")["winners"] == [2]


@pytest.mark.parametrize(("phrases", "called"), [(["red", "Cy"], "Cy!"), (["Ann", "Cy"], "Ann and Cy!")])
def test_b17_team_mates_never_contest_a_word(t, phrases, called):
    @t.plays(new_blurt(0, 0, colours=TEAMS))
    def _():
        yield from t.unknown_shout()
        for phrase in phrases:
            t.claims(phrase)
        yield "ruling"
        yield lambda view: view.caption.startswith(called)
        assert t.game.wins[0].ruled.winners == ("red",) and not t.played_back


def test_b22_a_known_voice_is_named_at_once_and_can_be_appealed(t):
    @t.plays(new_blurt())
    def _():
        yield from t.shout(seat=2)
        assert (yield "ruling")["winners"] == [2] and not t.told("claim")
        t.claims("i said it")
        yield lambda view: view.caption.startswith("Who was that?")
        t.type("3 me")
        yield lambda view: "yes" in view.options
        t.type("yes")
        assert (yield "ruling")["winners"] == (3,) and t.played_back


@pytest.mark.parametrize(("lead", "asks"), [(-0.2, True), (0.03, True), (0.2, False)])
def test_b22_a_known_voice_wins_unasked_only_if_it_was_clearly_first(t, lead, asks):
    @t.plays(new_blurt())
    def _():
        yield from t.shout(seat=2)
        t.hears(ANYBODY, t.answer, Verdict.RIGHT, began=0.5 - lead)
        yield 0.2
        assert (bool(t.told("claim")), bool(t.told("ruling"))) == (asks, not asks)


def test_an_answer_that_is_a_colour_can_be_claimed_by_that_colour(t):
    @t.plays(new_blurt(deck=(Definition("blue", "The colour of a clear sky"),)))
    def _():
        yield from t.unknown_shout()
        t.type("blue")
        assert (yield "ruling")["winners"] == [3]


@pytest.mark.parametrize(("line", "winners"), [("red", [1]), ("2 me", [2]), ("zoe", [])])
def test_a_name_that_means_something_else_claims_nothing_for_its_owner(t, line, winners):
    @t.plays(replace(new_blurt(), party=Party.of(("Zoe", "Red", "Zoë"))))
    def _():
        yield from t.unknown_shout()
        t.type(line)
        assert (yield "ruling")["winners"] == winners
