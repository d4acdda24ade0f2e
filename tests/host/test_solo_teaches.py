"""What solo does with a wrong word, "I said it", a hint and a missed word."""

from dataclasses import replace

import pytest

from tests.rigs.games import DECK, new_solo
from tests.rigs.practice import MISSED, RIGHT, first_word, kept_scores, on_day, practise
from tests.rigs.table import TO_THE_END, Scripted
from voice_blurt.host.lines import phone
from voice_blurt.host.lines.common import NOT_NOW
from voice_blurt.host.lines.solo import NOTHING_MISSED, spelled_out
from voice_blurt.host.ports import EndOfInput
from voice_blurt.referee.heard import Verdict
from voice_blurt.rules.cards import Definition
from voice_blurt.screens.transcript import TranscriptScreen
from voice_blurt.speech.recognisers import load_recogniser
from voice_blurt.storage.journal import load
from voice_blurt.storage.scores import Scores


@pytest.fixture
def t(home):
    return Scripted(home)


def kept(home):
    return {result.word: result.attempt for result in Scores(home, pytest.fail).progress("Ann").results}


def said(t):
    return [event["text"] for event in t.told("said")]


def skipping(t, words):
    """A run of 3 seconds, to its end, with so many words missed."""
    for _ in range(words):
        yield "definition"
        t.type("skip")
    yield "game_over"


def test_b21_a_wrong_word_a_doubtful_one_and_silence_all_look_different(t, home):
    @t.plays(new_solo())
    def _():
        yield "definition"
        shown = [t.view.heading]
        for text, verdict in (("mouse", Verdict.WRONG), ("", Verdict.WRONG), ("", Verdict.LIKELY)):
            t.hears(1, text, verdict)
            yield 0.2
            shown.append(t.view.heading)
            assert t.phone(1).reply.text == t.view.heading
        t.type("1 rhino")
        yield 0.2
        assert len({*shown}) == 4 and "sounded like “mouse”" in shown[1] and t.view.heading == "“rhino” is not it."
        t.type("um", "scores", t.answer)
        yield "ruling"

    assert [each["verdict"] for each in t.told("guess")] == ["wrong", "wrong", "unclear", "wrong"]
    assert kept(home)["elephant"].wrong_words == 3 and kept(home)["elephant"].right


SAY_IT = {
    "spoken": lambda t: t.hears(1, "i said it", Verdict.UNSURE, phrase="i said it"),
    "typed": lambda t: t.type("1 I said it"),
    "key or page": lambda t: t.type("i said it"),
    "phone": lambda t: t.tap(1, "i said it", t.phone(1).appeal),
}


@pytest.mark.parametrize("way", SAY_IT)
@pytest.mark.parametrize("moment", ["said", "definition"])
def test_b21_i_said_it_wins_the_word_just_missed_once_and_is_marked(t, home, way, moment):
    @t.plays(new_solo())
    def _():
        yield "ruling"
        yield moment
        for _ in range(2):
            yield 0.1
            SAY_IT[way](t)
        yield 4
        assert (t.squares, t.answer, len(t.game.attempts)) == ([1], "umbrella", 1)

    assert [(each["winners"], each.get("appeal")) for each in t.told("ruling")] == [([], None), ([1], True)]
    assert kept(home)["elephant"].on_trust and not first_word(home)
    assert load(t.journal.path, pytest.fail).game == t.game


@pytest.mark.parametrize(("reply", "score"), [("yes", 1), ("no", 0), ("um", 1)])
def test_b21_i_said_it_after_a_guess_is_about_that_definition_and_the_host_checks(t, reply, score):
    @t.plays(new_solo())
    def _():
        yield "definition"
        t.type("skip")
        yield "definition"
        t.hears(1, "gorilla", Verdict.WRONG)
        yield 0.2
        t.type("i said it")
        yield "question"
        yield 0.1
        assert t.view.answer == "umbrella"
        t.type(reply)
        yield "definition"
        assert [attempt.right for _, attempt in t.game.attempts] == [False, bool(score)]


def test_i_said_it_after_an_unclear_word_is_about_that_word_if_the_one_before_was_right(t):
    @t.plays(new_solo())
    def _():
        yield "definition"
        t.type(t.answer)
        yield "definition"
        t.type("i said it")
        assert (yield "notice")["message"] == NOTHING_MISSED
        t.hears(1, "", Verdict.UNSURE)
        yield 0.2
        t.type("i said it")
        yield "question"
        assert t.view.answer == "umbrella"


def test_a_phones_late_i_said_it_is_not_taken_for_the_next_word(t):
    @t.plays(new_solo())
    def _():
        yield "ruling"
        yield 0.1
        appeal = t.phone(1).appeal
        yield "definition"
        yield 6
        t.tap(1, "i said it", appeal)
        yield 0.2
        assert (t.phone(1).reply.text, len(t.game.attempts), t.squares) == (phone.APPEAL_TOO_LATE, 1, [0])


def test_i_said_it_does_nothing_in_a_pause_and_works_after_it(t):
    @t.plays(new_solo())
    def _():
        yield "ruling"
        t.type("pause", "i said it")
        yield 20
        assert t.squares == [0] and "carry on" in t.view.commands
        t.type("carry on")
        yield "resumed"
        t.type("i said it")
        yield 0.2
        assert t.squares == [1]


def test_the_last_word_of_a_run_can_be_claimed_and_the_run_is_kept_once(t, home):
    @t.plays(new_solo(seconds=6))
    def _():
        yield "definition"
        t.hears(1, "element", Verdict.WRONG)
        yield "ruling"
        yield lambda _: t.loop.speech.quiet_for > 1
        t.type("i said it")
        yield "game_over"
        assert dict(t.view.summary)["elephant"] == "you said it"

    assert kept_scores(home, seconds=6) == [1]


def test_a_last_word_that_the_microphone_missed_altogether_can_be_claimed_too(home, vosk_model):
    t = Scripted(home, channels=1, recogniser=load_recogniser(vosk_model, pytest.fail))

    @t.plays(new_solo(seconds=5))
    def _():
        yield "ruling"
        yield "said"
        yield lambda _: t.loop.speech.quiet_for > 1
        t.type("i said it")
        yield "game_over"

    assert kept_scores(home, seconds=5) == [1]


@pytest.mark.parametrize("settings", [{"hints": True}, {"junior": True}, {}])
def test_b23_solo_gives_hints_and_the_word_comes_back(t, home, settings):
    @t.plays(new_solo(**settings))
    def _():
        yield "definition"
        if not settings:
            t.type("hint")
        yield "hint"
        yield 3
        t.type("1 hint")
        yield "hint"
        yield 12
        t.type(t.answer)
        assert (yield "ruling")["winners"] == [1]
        yield "game_over"
        assert dict(t.view.summary)["elephant"].endswith("s, 2 hints")

    assert Scores(home, pytest.fail).progress("Ann").learning()["elephant"].step == 1


def test_b21_each_missed_word_is_reviewed_with_its_clue_and_said_by_the_player(t):
    @t.plays(new_solo(seconds=3))
    def _():
        yield from skipping(t, 3)
        assert (yield "review")["text"] == DECK[0].text
        yield 1
        assert (t.view.definition, t.view.answer, t.view.summary) == (DECK[0].text, "", ())
        t.tap(1, "elephant")
        yield "review"
        t.type("parasol")
        yield lambda view: view.caption == "Now you say it."
        assert t.view.answer == "umbrella"
        t.hears(1, "umbrella", Verdict.RIGHT)
        yield "review"
        t.type("skip")
        yield lambda view: view.caption == "Now you say it."
        t.tap(1, "i said it", t.view.question)
        yield "question"
        yield 0.1
        assert t.view.stage == "over" and dict(t.view.summary)["Score"] == "0"

    assert [each["said"] for each in t.told("reviewed")] == [True] * 3 and len(t.told("game_over")) == 1
    assert "Umbrella. U, M, B, R, E, L, L, A." in said(t)
    assert first_word(t.home, deck=(DECK[0], *DECK[4:])) == "elephant"


def test_what_may_be_the_echo_of_the_hosts_spelling_is_not_answered(t):
    @t.plays(new_solo(seconds=3))
    def _():
        yield from skipping(t, 1)
        yield lambda view: view.caption.startswith("Elephant. E, L")
        t.hears(1, "", Verdict.UNSURE)
        yield lambda view: view.caption == "Now you say it."
        assert not t.told("guess")
        t.hears(1, "", Verdict.UNSURE)
        assert (yield "guess")["verdict"] == "unclear"


def test_g1_a_review_that_nobody_answers_asks_twice_and_spells_the_rest(t):
    @t.plays(new_solo(seconds=3))
    def _():
        yield from skipping(t, 2)
        yield TO_THE_END

    assert [(each["answer"], each["said"]) for each in t.told("reviewed")] == [("elephant", False)]
    assert {"Now you say it.", "Try it: elephant."} < {*said(t)}
    assert "To remember: Umbrella. U, M, B, R, E, L, L, A." in " ".join(said(t))


def test_a_review_can_be_paused_and_ended_early(t):
    @t.plays(new_solo(seconds=3))
    def _():
        yield from skipping(t, 3)
        yield "review"
        t.type("pause")
        yield 60
        t.type("carry on")
        yield "resumed"
        t.type("finish")
        yield "question"
        t.type("yes")
        yield TO_THE_END

    assert len(t.told("review")) == 1 and "Now you say it." not in said(t)


@pytest.mark.parametrize("reviewed", [0, 1])
def test_finish_is_heard_while_the_host_brings_in_the_review_or_spells_a_word(t, reviewed):
    @t.plays(new_solo(seconds=3))
    def _():
        yield from skipping(t, 3)
        yield lambda view: "say finish" in view.caption
        if reviewed:
            yield "review"
            t.type("elephant")
        yield 1
        t.type("finish")
        yield 0.2
        assert (t.view.stage, t.view.options, len(t.told("review"))) == ("over", ("yes", "no"), reviewed)


def test_a_typed_command_that_does_nothing_says_so_and_is_no_guess(t):
    @t.plays(new_solo(seconds=3))
    def _():
        yield "definition"
        t.type("undo", "skip")
        yield "game_over"
        t.type("1 I said it")
        yield "review"
        t.type("hint")
        t.hears(1, "scores", Verdict.UNSURE, phrase="scores")  # It may be table talk.
        yield 0.2

    expected = [NOT_NOW.format(command=words) for words in ("undo", "I said it", "hint")]
    assert [each["message"] for each in t.told("notice")] == expected and not t.told("guess")


def test_a_transcript_gives_the_result_once_though_it_comes_back_after_the_review(t, capsys):
    t.screens.append(TranscriptScreen())

    @t.plays(new_solo(seconds=1))
    def _():
        yield from skipping(t, 1)
        yield "review"
        t.type("finish")
        yield "question"
        yield 0.1

    assert t.view.summary and capsys.readouterr().out.count("Personal best") == 1


def test_with_nobody_left_to_answer_there_is_no_review(t):
    t.loop.typed_only = True

    @t.plays(new_solo(seconds=8))
    def _():
        t.inbox.post(EndOfInput())
        yield TO_THE_END

    assert not t.told("review") and "To remember: Elephant. E, L, E" in t.said


@pytest.mark.parametrize(
    ("days", "praise", "tricky"),
    [
        ((), "you remembered elephant.", "1 to learn"),
        ((0, 1, 4, 11), "you have learnt elephant!", "0 to learn, 1 known"),
    ],
)
def test_the_end_shows_progress_across_evenings(home, days, praise, tricky):
    for day, attempt in ((0, MISSED), *((day, RIGHT) for day in days)):
        with on_day(day):
            practise(home, attempt, replace(RIGHT, reaction=2))
    t = Scripted(home)
    with on_day(25):

        @t.plays(new_solo(seconds=1))
        def _():
            yield "definition"
            t.type(t.answer)
            yield "game_over"
            yield 0.1
            summary = dict(t.view.summary)
            assert praise in t.view.caption and summary["Tricky words"] == tricky
            assert summary["Right, by evening"] == ("75%, 100%, 100%, 100%, 100%" if days else "50%, 100%")


def test_a_missed_word_is_spelled_without_its_notes():
    assert spelled_out(Definition("to run (fast)", "To race")) == "To run (fast). R, U, N."
