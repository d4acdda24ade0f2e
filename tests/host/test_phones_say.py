"""What the host tells each phone, and what it makes of their taps."""

from dataclasses import replace

import pytest

from tests.rigs.games import NAMES, new_bleff, new_blurt, new_solo, rolled
from tests.rigs.table import TO_THE_END, Scripted
from voice_blurt.hearing.block import ANYBODY
from voice_blurt.hearing.seating import one_for_all
from voice_blurt.host.lines import phone
from voice_blurt.host.ports import Typed, Unsent
from voice_blurt.referee.dictation import Transcript, typed_definition
from voice_blurt.referee.heard import Verdict
from voice_blurt.rules.blurt import RolledForReader

BLUFFS = ("a young eagle", "a small ache", "a kind of hat", "a wet sock")


@pytest.fixture
def t(home):
    return Scripted(home, phones=NAMES)


def tap(t, seat, text):
    """As a page does it. Returns the reply's words, with a cross before a refusal."""
    before = t.phone(seat).reply
    t.tap(seat, text, t.view.question)
    yield 0.1
    reply = t.phone(seat).reply
    return reply != before and reply and "✗ " * reply.refused + reply.text


class Verbatim:
    """Dictation of a sound that is its own words."""

    def transcribe(self, sound):
        return Transcript(sound, sure=True)


def murmur(t, seat, definition):
    """Returns the reply's words."""
    t.hears(seat, "", Verdict.UNSURE)
    t._heard[-1] = replace(t._heard[-1], sound=f"it means {definition}")
    yield 0.2
    return t.phone(seat).reply.text


def news(t, seat):
    return t.phone(seat).news.headline, t.phone(seat).news.detail, t.phone(seat).news.tone


def to_the_reveal(t, definitions, believed):
    yield "word"
    for seat, text in enumerate(definitions, 1):
        t.tap(seat, text)
    choices = (yield "choices")["definitions"]
    for _ in believed:
        seat = (yield "vote")["player"]
        t.tap(seat, str(next(n for n, text in enumerate(choices, 1) if believed[seat] in text)))


# Blurt


def test_after_a_ruling_each_phone_says_who_won_and_what_happened_to_its_player(t):
    @t.plays(rolled(new_blurt(0, 5, 0, 7), 2))
    def _():
        yield "definition"
        assert (yield from tap(t, 2, "hippo")) == "✗ “hippo” is not it."
        yield 1
        t.hears(1, "elephant", Verdict.RIGHT, began=0.5)
        t.hears(3, "elephant", Verdict.RIGHT, began=0.3)
        yield lambda view: view.answer
        yield 0.1
        assert news(t, 1) == ("You got “elephant”!", "You move 2, to square 2.", "good")
        assert news(t, 2) == ("Ann got “elephant”.", "You said “hippo”. You stay on square 5.", "")
        assert news(t, 3)[1] == "You had it too, 0.20 s later. You stay on Start."
        assert [bool(t.phone(seat).appeal) for seat in (1, 2, 3, 4)] == [False, True, True, True]
        assert (yield from tap(t, 2, "elephant")) == f"✗ {phone.NOT_ASKED}"
        assert (yield from tap(t, 1, "i said it")) == f"✗ {phone.NOTHING_TO_APPEAL}"
        yield "definition"
        assert not t.phone(1).news.fresh


def test_a_showdown_tells_the_loser_the_team_and_those_who_sit_out(t):
    @t.plays(rolled(new_blurt(4, 6, 0, colours=("red", "yellow", "blue", "red")), 2))
    def _():
        yield "definition"
        t.tap(1, t.answer)
        yield "definition"
        assert t.view.stage == "showdown" and t.phone(3).draft is None
        answer = t.answer
        assert (yield from tap(t, 3, answer)) == f"✗ {phone.SITTING_OUT}"
        t.tap(1, answer)
        yield 0.5
        assert news(t, 4) == (f"Ann got “{answer}” for your team!", "You stay on square 6.", "good")
        assert news(t, 2)[1:] == ("You go back 2, to square 4.", "bad")
        assert news(t, 3)[1] == "You sat this one out. You stay on Start."


def test_a_tie_and_an_unanswered_definition_are_news_too(t):
    @t.plays(rolled(new_blurt(), 2))
    def _():
        yield "definition"
        for seat in (1, 2):
            t.tap(seat, t.answer)
        yield 0.5
        assert news(t, 1)[:2] == ("Ann and Bo tied on “elephant”.", "You play the tie-break. You stay on Start.")
        yield "definition"
        answer = (yield "ruling")["answer"]
        yield 0.1
        assert news(t, 3)[0] == f"Nobody got “{answer}”."


def test_b18_no_phone_of_a_silenced_team_can_spoil_the_definition_however_fast_it_is(t):
    @t.plays(rolled(new_blurt(0, 0, colours=("red", "yellow", "red"), no_second_chances=True), 2))
    def _():
        yield "definition"
        for seat, word in ((1, "hippo"), (1, t.answer), (3, t.answer)):
            t.tap(seat, word)
        yield 1
        assert not t.told("ruling") and (t.phone(1).draft, t.phone(3).draft) == (None, None)
        assert t.phone(3).reply.text == phone.SILENCED
        t.type("pause", "carry on")
        yield "definition"
        assert t.phone(1).draft is None
        t.tap(2, t.answer)
        assert (yield "ruling")["winners"] == [2]


def test_b11_the_readers_phone_takes_no_word(t):
    @t.plays(rolled(new_blurt(rotate=True).after(RolledForReader((6, 1, 1))), 2))
    def _():
        yield "definition"
        assert (yield from tap(t, 1, t.answer)) == f"✗ {phone.READER}"
        assert not t.told("ruling")


def test_b19_only_bids_that_would_count_are_offered_and_the_last_pass_ends_the_bidding(t):
    @t.plays(rolled(new_blurt(blurt_that_word=True), 6))
    def _():
        yield "bidding"
        yield 0.1
        buttons = t.view.buttons
        assert (yield from tap(t, 1, "4")) == "You bid 4 words."
        assert t.phone(2).options == t.view.options == ("1", "2", "3", "pass") and t.view.buttons == buttons
        assert (yield from tap(t, 2, "4")) == "✗ Choose a number up to 3."
        assert (yield from tap(t, 2, "2")) == "You bid 2 words."
        assert (yield from tap(t, 2, "no")) == phone.BID_WITHDRAWN
        assert (yield from tap(t, 2, "pass")) == "You passed."
        assert (t.view.tally, t.view.seconds_left) == ("1 of 2 passed", 4)
        yield from tap(t, 3, "pass")
        assert (t.game.turn.bid.pawn, t.game.turn.bid.words) == ("red", 4)


def test_an_appeal_shows_its_tally_and_one_clock_and_ends_with_the_last_vote(t):
    @t.plays(rolled(new_blurt(0, 0, 0, 0), 2))
    def _():
        yield "definition"
        t.tap(1, t.answer)
        yield 0.5
        t.tap(2, "i said it", t.phone(2).appeal)
        yield "appeal"
        yield 0.1
        assert t.phone(2).reply.text == phone.APPEALING and t.view.seconds_left == 8
        assert (yield from tap(t, 1, "no")) == "✗ Not now: the game is waiting for Cy and Di."
        assert (yield from tap(t, 3, "yes")) == "You said yes."
        assert t.view.tally.startswith("Yes 1 · No 0")
        yield lambda view: view.seconds_left < 2
        yield from tap(t, 4, "yes")
        assert news(t, 2) == ("Appeal upheld: you had “elephant” first.", "You move 2, to square 2.", "good")
        assert news(t, 1)[1:] == ("You go back 2, to Start.", "bad")
        assert (t.view.seconds_left, t.view.tally, t.phone(2).note) == (None, "", "")


def test_an_appeal_names_its_ruling_and_so_outlasts_a_question_but_not_the_next_ruling(t):
    @t.plays(rolled(new_blurt(0, 10, 20), 2))
    def _():
        yield "ruling"
        yield 0.1
        first = t.phone(2).appeal
        yield "ruling"
        yield 0.1
        second = t.phone(2).appeal
        t.tap(2, "i said it", first)
        yield "definition"
        assert t.phone(2).reply.text == phone.APPEAL_TOO_LATE and not t.told("appeal")
        t.tap(2, "i said it", second)
        yield "appeal"


def test_a_phone_may_carry_on_and_then_answers_the_question_from_before_the_pause(t):
    @t.plays(rolled(new_blurt(), 2))
    def _():
        yield "definition"
        question = t.view.question
        t.type("pause")
        yield 0.1
        assert (yield from tap(t, 1, t.answer)) == "✗ Nothing counts while the game is paused."
        assert (yield from tap(t, 2, "carry on")) == phone.CARRYING_ON
        t.tap(1, t.answer, question)
        assert (yield "ruling")["winners"] == [1]


def test_the_end_and_a_rematch(t):
    def script():
        yield "definition"
        t.tap(2, t.answer)
        yield lambda view: view.stage == "over" and view.seconds_left
        assert [news(t, seat)[0] for seat in (1, 2)] == ["Bo won the game.", "You win!"]
        t.tap(1, "yes", t.view.question)
        yield TO_THE_END

    assert t.play_game(rolled(new_blurt(0, 39), 1), script()) is True


def test_b21_a_double_tap_on_skip_passes_one_definition(t):
    @t.plays(new_solo())
    def _():
        yield "definition"
        question = t.view.question
        t.tap(1, "skip", question)
        yield "definition"
        t.tap(1, "skip", question)
        yield 0.5
        assert len(t.game.attempts) == 1 and t.phone(1).reply.text == phone.TOO_LATE
        assert news(t, 1) == ("It was “elephant”.", "Your score is 0.", "bad")


def test_a_second_tap_on_the_same_bid_is_answered_like_the_first_and_counts_once(t):
    @t.plays(rolled(new_blurt(blurt_that_word=True), 6))
    def _():
        yield "bidding"
        yield 0.1
        for _ in range(2):
            assert (yield from tap(t, 1, "3")) == "You bid 3 words."
        assert len(t.told("bid")) == 1


def test_a_tap_that_comes_as_the_host_moves_on_is_still_answered(t):
    @t.plays(new_bleff())
    def _():
        yield "word"
        for seat in (1, 2, 3):
            t.tap(seat, BLUFFS[seat])
        yield "choices"
        assert (yield from tap(t, 1, "i said it")).startswith("✗")


# Bleff


def test_a_refused_definition_is_refused_on_its_phone_alone_and_a_double_tap_does_not_mean_it(t):
    @t.plays(new_bleff())
    def _():
        yield "word"
        t.tap(1, "1000", t.view.question)
        assert (yield from tap(t, 1, "1000")) == f"✗ {phone.GIBBERISH}"
        assert (yield from tap(t, 2, "???")) == "✗ That had no words in it. Try again."
        yield 20
        assert not t.game.round.given and "Ann" not in t.said and "seat number" not in t.said
        assert (yield from tap(t, 1, "1000")) == phone.DEFINITION_IN


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((typed, "a hat") for typed in ("2 a hat", "2: A hat", "2. It means a hat", "2 it means: a hat", "Bo: a hat")),
        *((typed, "a hat") for typed in ("It means… it means a hat", "Aglet means a hat", "An aglet is a hat!")),
        *((typed, "a hat") for typed in ("aglet - a hat", "means a hat", "It's a hat", "My definition is: a hat")),
        *((text, text) for text in ("2 wheeled cart", "means of escape", "bo peep's crook", "its own reward")),
        ("2.5 litres", "2 5 litres"),
        ("It means", ""),
    ],
)
def test_f6_nothing_typed_in_front_of_a_definition_marks_out_its_author(typed, kept):
    assert typed_definition(typed, "aglet", 2, "Bo") == kept


def test_ready_takes_the_correction_that_is_on_the_phone(t):
    @t.plays(new_bleff())
    def _():
        yield "word"
        t.tap(1, "a young beagle")
        t.draft(1, "A young eagle")
        yield 0.2
        assert t.view.tally == "0 of 3 ready"
        t.hears(1, "ready", Verdict.UNSURE, phrase="ready")
        yield 0.2
        assert t.game.round.given == {"red": "a young eagle"} and t.view.tally == "1 of 3 ready"


def test_what_a_phone_overhears_replaces_nothing_that_was_typed_or_confirmed_on_it(home):
    t = Scripted(home, phones=NAMES, dictation=Verbatim())

    @t.plays(new_bleff())
    def _():
        yield "word"
        t.tap(1, BLUFFS[0])
        t.draft(2, BLUFFS[1])
        yield from murmur(t, 3, "a kind of cat")
        yield from murmur(t, 3, BLUFFS[2])
        assert (yield from tap(t, 3, "ready")) == phone.DEFINITION_IN
        for seat, why in enumerate((phone.YOURS_STANDS, phone.TYPING_STANDS, phone.YOURS_STANDS), 1):
            assert (yield from murmur(t, seat, "a dog, I bet")) == why
        assert t.game.round.given == {"red": BLUFFS[0], "blue": BLUFFS[2]} and t.view.tally == "2 of 3 ready"
        yield from tap(t, 1, "redo")
        assert (yield from murmur(t, 1, BLUFFS[3])) == phone.DICTATED and t.phone(1).draft == BLUFFS[3]


def test_where_players_are_called_up_a_phone_says_whether_its_own_has_been(home):
    t = Scripted(home, phones=NAMES, dictation=Verbatim())
    t.loop.listener.seat(one_for_all(3, ()), (1, 2, 3))

    @t.plays(new_bleff())
    def _():
        yield "called"
        yield 0.1
        assert [t.phone(seat).prompt for seat in (1, 2)] == [phone.CALLED, phone.NOT_CALLED]


def test_what_is_unsent_outlasts_a_pause_stays_secret_and_is_sent_when_time_ends(t):
    @t.plays(new_bleff(0, 0, 0, 0, seconds=10))
    def _():
        yield "word"
        t.tap(2, BLUFFS[2])
        for seat, text in ((1, "1 It means a young eagle"), (2, BLUFFS[1]), (3, "a")):
            t.draft(seat, text)
        t.inbox.post(Unsent(4, "for another word", "an earlier question"))
        t.type("pause", "carry on")
        yield "resumed"
        yield 1
        assert t.phone(2).unsent == BLUFFS[1]
        assert [t.phone(seat).will_send for seat in (1, 2, 3, 4)] == [True, True, False, False]
        assert "eagle" not in repr((t.views, t.events, [each[2] for each in t.private if each]))
        yield "choices"
        assert t.game.round.given == {"red": BLUFFS[0], "yellow": BLUFFS[1]}
        replies = [t.phone(seat).reply.text for seat in (1, 3, 4)]
        assert replies == [phone.SENT_FOR_YOU, phone.NOT_SENT_FOR_YOU, phone.NOTHING_GIVEN]


def test_f14_a_second_yes_does_not_rule_on_the_next_definition(t):
    @t.plays(new_bleff(0, 0, 0, 0, rotate=True))
    def _():
        yield "pick"
        t.tap(1, "1")
        yield "word"
        yield 0.1
        assert t.phone(1).note == phone.COORDINATING
        for seat, text in enumerate(("perhaps a tip", "perhaps a hat", BLUFFS[0]), 2):
            t.tap(seat, text)
        yield lambda view: t.phone(1).options and view.seconds_left == 20
        question = t.view.question
        for pause in (0, 0.3, 2):
            t.tap(1, "yes", question)
            yield pause
        assert "perhaps a hat" in t.phone(1).lines[1]
        yield from tap(t, 1, "no")
        yield "vote"
        assert t.game.round.set_aside == ("yellow",)
        assert [t.phone(seat).note for seat in (1, 2, 3)] == [phone.COORDINATING, phone.YOU_KNEW_IT, ""]
        assert (yield from tap(t, 4, "1")) == "✗ Not now: the game is waiting for Cy."


def test_a_second_click_on_the_big_screen_does_not_vote_for_the_next_player(t):
    @t.plays(new_bleff())
    def _():
        yield "word"
        t.type(*(f"{seat} {BLUFFS[seat]}" for seat in (1, 2, 3)))
        yield "vote"
        t.inbox.post(click := Typed(ANYBODY, "2", question=t.view.question))
        yield "vote"
        t.inbox.post(click)
        yield 1
        assert t.game.round.votes == {"red": 2} and t.phone(1).note == "You voted for number 2."


def test_each_phone_is_told_its_points_and_what_they_are_for(t):
    @t.plays(new_bleff())
    def _():
        yield from to_the_reveal(t, BLUFFS[:3], {1: "shoelace", 2: "eagle", 3: "eagle"})
        yield "board"
        yield 0.1
        why = "2 for finding the truth. 2 for fooling Bo and Cy. You move 4, to square 4."
        assert news(t, 1) == ("You score 4!", why, "good")
        assert news(t, 2) == ("You score nothing this round.", "You stay on Start. Ann moves 4.", "")


@pytest.mark.parametrize(("noes", "points"), [((2,), 3), ((2, 3), 0), ((ANYBODY,), 3)])
def test_f14_it_takes_two_of_three_voters_to_overrule(t, noes, points):
    @t.plays(new_bleff(0, 0, 0, 0))
    def _():
        yield from to_the_reveal(t, ("surely a tip", *BLUFFS[1:]), dict.fromkeys((2, 3, 4), "shoelace"))
        yield "reveal"
        assert (yield from tap(t, 2, "appeal")) == phone.APPEAL_WAITS
        assert not t.phone(2).options
        yield lambda view: "red" in view.options
        assert (yield from tap(t, 2, "red")) == "You chose Ann."
        for left in (7, 3):  # They answer each asking, and at one microphone nothing tells that it is the same voice.
            yield lambda view, left=left: not view.tally or view.seconds_left < left
            for seat in noes:
                t.hears(seat, "no", Verdict.UNSURE, phrase="no")
            yield 0.1
        assert f"Yes 0 · No {len(noes)} · 2 of 3 decide" in [view.tally for view in t.views]
        assert (yield "board")["squares"][0] == points
        yield 0.1
        assert (phone.OVERRULED in news(t, 1)[1]) == (not points)


@pytest.mark.parametrize(("ayes", "points"), [((), 0), ((2,), 0), ((2, 3), 3)])
def test_f14_the_big_screen_answers_only_for_those_who_have_not(t, ayes, points):
    @t.plays(new_bleff(0, 0, 0, 0))
    def _():
        yield from to_the_reveal(t, ("surely a tip", *BLUFFS[1:]), dict.fromkeys((2, 3, 4), "shoelace"))
        yield "reveal"
        t.tap(2, "appeal")
        yield lambda view: "red" in view.options
        t.tap(2, "red")
        yield "appeal"
        for seat in ayes:
            t.tap(seat, "yes")
        t.type("no")
        assert (yield "board")["squares"][0] == points


def test_f14_an_appeal_that_was_tapped_by_mistake_is_dropped_at_once(t):
    @t.plays(new_bleff())
    def _():
        yield from to_the_reveal(t, ("surely a tip", *BLUFFS[1:3]), dict.fromkeys((2, 3), "shoelace"))
        yield "reveal"
        t.tap(2, "appeal")
        yield lambda view: "red" in view.options
        t.tap(2, "pass")
        yield 0.2
        assert t.squares == [3, 2, 2] and not t.told("appeal")


def test_f12_a_cancellation_is_shown_at_the_reveal_and_not_before(t):
    @t.plays(new_bleff())
    def _():
        yield "word"
        for seat, text in enumerate(("surely a tip", "surely an end", BLUFFS[0]), 1):
            t.tap(seat, text)
        yield "board"
        yield 0.1
        assert {view.stage for view in t.views if "cancelled" in view.heading} == {"reveal"}
        assert news(t, 2)[1].startswith("3 for knowing the meaning.")
