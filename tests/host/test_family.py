"""A family game (rule F15): each way of giving a rude definition, and rude guesses in the other games."""

from types import SimpleNamespace

import pytest

from tests.host.test_bleff_in_turns import FamilyWithTerminal
from tests.rigs.games import NAMES, new_bleff, new_blurt, new_solo
from tests.rigs.table import Scripted
from voice_blurt.hearing.seating import by_channel
from voice_blurt.host.lines import bleff as lines
from voice_blurt.host.lines import phone, rules
from voice_blurt.referee.dictation import Transcript
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.storage.journal import last_unfinished

HAT = "a kind of hat"  # Every rude definition below is a "bonnet", which must never get out.


def got_out(t):
    return "bonnet" in repr((t.views, t.events, getattr(t, "secrets", ()))) + t.journal.path.read_text("utf-8")


def at_own_microphones(home, **more):
    t = Scripted(home, dictation=SimpleNamespace(transcribe=lambda transcript: transcript), **more)
    t.loop.listener.seat(by_channel(range(3), ("card",) * 3), (1, 2, 3))
    return t


def murmur(t, seat, text, **more):
    t._heard.append(Heard(seat, t.loop.now, t.loop.now, "", sound=Transcript(f"it means {text}", True, **more)))
    yield 0.1
    yield lambda _: not t.loop.speech.speaking


def test_f15_without_the_option_a_definition_is_read_as_given(home):
    t = Scripted(home)

    @t.plays(new_bleff(seconds=2))
    def _():
        yield "word"
        t.type("1 a shit bonnet")
        assert "a shit bonnet" in (yield "choices")["definitions"]


@pytest.mark.parametrize("rude", ["a shit bonnet", "a f*cking bonnet", "a s.h.i.t bonnet"])
def test_f15_a_typed_definition_is_refused_without_a_name_and_can_be_given_again(home, rude):
    t = Scripted(home)

    @t.plays(new_bleff(family=True))
    def _():
        yield "word"
        t.type(f"1 {rude}", "2 an eagle", "3 an ache")
        assert (yield "notice")["message"] == lines.NOT_TAKEN
        yield lambda view: view.caption == rules.FAMILY
        assert "Ann" not in t.said and not t.told("choices")
        t.type(f"1 {HAT}")
        assert HAT in (yield "choices")["definitions"] and not got_out(t)


def test_f15_only_its_authors_phone_is_told_and_a_rude_draft_is_not_sent(home):
    t = Scripted(home, phones=NAMES)

    @t.plays(new_bleff(family=True, seconds=5))
    def _():
        yield "word"
        t.tap(1, "a sh1t bonnet")
        t.tap(2, HAT)
        yield 0.2
        t.draft(2, "a f**king bonnet")
        t.draft(3, "a b!tch's bonnet")
        t.tap(3, "ready")
        yield 0.2
        assert [t.phone(seat).reply.text == phone.NOT_FOR_A_FAMILY for seat in (1, 2, 3)] == [True, False, True]
        assert not t.phone(2).will_send
        yield "choices"
        assert t.game.round.given == {"yellow": HAT} and t.phone(2).reply.text == phone.EARLIER_ONE_STANDS
        assert t.phone(3).reply.text == phone.NOT_SENT_FOR_YOU
        assert not got_out(t) and not t.told("notice")


@pytest.mark.parametrize(("phones", "aloud"), [((), lines.UNSURE), (NAMES, lines.CHECK_PHONE)])
def test_f15_to_the_room_a_murmured_definition_seems_only_misheard(home, phones, aloud):
    t = at_own_microphones(home, phones=phones)

    @t.plays(new_bleff(family=True))
    def _():
        yield "word"
        yield from murmur(t, 1, "a fucking bonnet")
        yield from murmur(t, 1, "a f ing bonnet", starred=True)
        t.type("1 ready")
        yield 1
        assert f"Ann, {aloud}." in t.said and not t.game.round.given
        yield from murmur(t, 1, HAT)
        assert t.game.round.given == {"red": HAT} and not got_out(t)


@pytest.mark.parametrize("rude", ["a shit bonnet", "a shit bonnet?", "a shit bonnet and"])
def test_f15_at_one_microphone_the_turn_goes_on_and_nothing_rude_can_be_kept(home, rude):
    t = FamilyWithTerminal(home)

    @t.plays(new_bleff(family=True))
    def _():
        yield from t.called()
        t.say(f"it means {rude}")
        yield 12
        yield from t.hold_the_key(2)
        t.type("ready")
        yield 4
        assert "Ann, once more, please." in t.said and not t.given
        t.say(f"it means {HAT}")
        yield from t.called()
        assert t.order == [1, 2] and t.given == {"red": HAT} and not got_out(t)


def test_f15_a_resumed_game_is_still_a_family_game(home):
    Scripted(home).play_game(new_bleff(family=True), (event for event in ["word"]))
    t = Scripted(home)

    @t.plays(last_unfinished(home, pytest.fail))
    def _():
        yield "word"
        t.type("1 a shit bonnet")
        yield "notice"
        yield 0.2
        assert not t.game.round.given and t.view.family


@pytest.mark.parametrize("family", [False, True])
def test_f15_the_screens_show_no_rude_guess_in_blurt_and_a_right_word_still_wins(home, family):
    t = Scripted(home)

    @t.plays(new_blurt(family=family))
    def _():
        yield "definition"
        t.type("1 bollocks", f"2 {t.answer} dammit")
        assert list((yield "ruling")["winners"]) == [2]
        yield "board"
        shown = repr((t.views, t.private, t.events))
        assert ("bollocks" in shown, "dammit" in shown) == (not family, not family)


def test_f15_solo_never_shows_that_a_guess_sounded_rude(home):
    t = Scripted(home)

    @t.plays(new_solo(family=True))
    def _():
        yield "definition"
        t._heard.append(Heard(1, t.loop.now, t.loop.now, "shit", Verdict.WRONG, sounded_like="shit"))
        yield "guess"
        yield 0.2
        assert "****" in t.view.heading and "shit" not in repr((t.views, t.private, t.events))


def test_f15_the_laptops_refusal_goes_when_the_next_definition_is_taken(home):
    t = Scripted(home)

    @t.plays(new_bleff(family=True))
    def _():
        yield "word"
        t.type("1 a shit bonnet")
        yield lambda view: view.notice == lines.NOT_TAKEN
        t.type(f"2 {HAT}")
        yield 0.2
        assert not t.view.notice
