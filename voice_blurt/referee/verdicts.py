"""Gives the verdict on a segment of an utterance, from its hypotheses and from how it sounded."""

from dataclasses import dataclass, replace

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.hearing.utterance import Utterance
from voice_blurt.referee.grounds import Grounds, Reason
from voice_blurt.referee.heard import Heard, Verdict
from voice_blurt.referee.hypotheses import FAR, PHRASE_LEAD, Spotted, best_other, candidates, is_guess, phrase_in, spot
from voice_blurt.referee.recogniser import Hypothesis
from voice_blurt.referee.segment import Segment, UndecodedSegment

# Leads, as in `Spotted`: differences of log-likelihood.
DOUBTFUL_WITHIN = 3.0  # either side of what is needed: worth decoding again
LIKELY = -7.0  # the least for an answer that was perhaps said
IN_SENTENCE = 3.0  # more is needed, as a short word turns up in a sentence by chance; tuned on the race scenes
OVERLAP_ALLOWANCE = 2.0  # less is needed of a word that another voice overlaps
OVERLAPPED_PHRASE = 1.0  # that a command needs while another seat speaks

ALONE = 0.75  # a voice with a smaller share of the speech than this is overlapped
ON_ITS_OWN = 0.6  # the same at one microphone, of the sound around a word; tuned on the `laptop` scenes
FAINT = 10.0  # times the residual echo's power: less, with no word made out, is the host; tuned on real echo

# Seconds.
AROUND = 0.5  # either side of a word
UNFINISHED = 0.15  # a word that ends this near a cut may be the start of a longer one
BEFORE_FIRST, BEFORE_LATER = 0.25, 0.03  # how much earlier than the recogniser has it a word may have begun
BEGINNING = 0.4  # of a word, at most
SHORTEST = 0.01  # only typed words take no time


@dataclass(frozen=True)
class HostEcho:
    """A segment that turned out to be the host's own voice."""

    seconds: float
    answer: Heard | None = None  # if that seemed to be in it, for whoever asks why it did not count


@dataclass(frozen=True)
class Assessment:
    """What a segment was heard as, the answer in it if any, and whether it is worth decoding again."""

    heard: Heard
    answer: Spotted | None = None
    doubtful: bool = False


def assess(
    seat: int, segment: Segment, least_lead: float, cut: bool, first: Assessment | None
) -> Assessment | HostEcho:
    """Ends the segment and gives its verdict. `cut`: the speaker has not paused. `first`: from an earlier decoding."""
    said, hypotheses = segment.utterance, segment.finish()
    answer = spot(hypotheses, segment.pool.vocabulary.answers)
    if first and first.answer:  # the second decoding has heard more, and counts double
        answer = replace(answer or first.answer, lead=(first.answer.lead + 2 * (answer.lead if answer else -FAR)) / 3)
    if not answer or answer.lead < LIKELY or not said.is_voice(answer.start, answer.end):
        result = _no_answer(seat, segment, hypotheses, answer, least_lead)
        if isinstance(result, Assessment) and not first and not cut and _cut_short(segment, result.heard):
            return replace(result, doubtful=True)
        return result
    if said.is_host(answer.start, answer.end):
        echo = _explained(Heard(seat, answer.start, answer.end, answer.text), Reason.HOST, segment, hypotheses)
        return HostEcho(said.length(answer.start, answer.end), echo)
    needed = least_lead + IN_SENTENCE * answer.in_sentence - OVERLAP_ALLOWANCE * _overlapped(seat, said, answer)
    unfinished = cut and answer.end > said.now - UNFINISHED
    earliest = answer.start - (BEFORE_FIRST if answer.first else BEFORE_LATER)
    began = said.onset(earliest, answer.end, recognised=answer.start - BEFORE_LATER)
    heard = Heard(seat, began, max(began + SHORTEST, min(answer.end, said.ended)), "", Verdict.LIKELY)
    if answer.lead < needed:
        reason = Reason.TOO_LITTLE_LEAD
    elif answer.over_silence < 0:
        reason = Reason.LIKE_SILENCE
    elif unfinished:
        reason = Reason.UNFINISHED
    else:
        reason, heard = Reason.ANSWER, replace(heard, text=answer.text, verdict=Verdict.RIGHT)
    heard = _explained(heard, reason, segment, hypotheses, answer.lead, needed)
    return Assessment(
        heard,
        answer,
        doubtful=first is None and (unfinished or answer.may_go_on or abs(answer.lead - needed) < DOUBTFUL_WITHIN),
    )


def _cut_short(segment: Segment, heard: Heard) -> bool:
    """Whether this may be the beginning of the answer, with its end lost under a louder voice."""
    short = heard.ended - heard.began < BEGINNING and not heard.phrase
    return short and bool(segment.pool.vocabulary.answers) and segment.utterance.drowned


def _overlapped(seat: int, said: Utterance, answer: Spotted) -> bool:
    """One microphone cannot tell a second voice from the first, but it does hear the sound outlast the word."""
    masked = said.is_masked(answer.start, answer.end) and not answer.in_sentence
    if seat != ANYBODY:
        return masked or said.share(answer.start, answer.end) < ALONE
    around = said.presence(answer.start - AROUND, answer.end + AROUND)
    outlasted = said.presence(answer.start, answer.end) < ON_ITS_OWN * around
    return masked or (outlasted and not answer.in_sentence)


def _no_answer(
    seat: int, segment: Segment, hypotheses: list[Hypothesis], answer: Spotted | None, least_lead: float
) -> Assessment | HostEcho:
    """`answer` is one that came far behind, or was only overheard."""
    said, vocabulary = segment.utterance, segment.pool.vocabulary
    began = said.onset(said.start, said.now)
    span = max(began, segment.start), said.ended
    if said.is_host(*span):
        return HostEcho(said.length(*span))
    heard = Heard(seat, began, max(began + SHORTEST, said.ended), "")
    # In a race, part of a neighbour's shout must not pass for a command, and cost them the word.
    lead = OVERLAPPED_PHRASE if vocabulary.answers and said.share(*span) < ALONE else PHRASE_LEAD
    on_its_own = segment.start <= began  # The end of a long sentence is neither a phrase nor a blurt.
    if on_its_own and (phrase := phrase_in(hypotheses, vocabulary.phrases, lead)):
        heard = replace(heard, text=" ".join(phrase), phrase=segment.pool.phrases[phrase])
        return Assessment(_explained(heard, Reason.PHRASE, segment, hypotheses))
    if said.is_masked(*span, FAINT) and not segment.pool.wanted.sentences:
        return HostEcho(0.0)
    if answer:
        reason = Reason.TOO_LITTLE_LEAD if answer.lead < LIKELY else Reason.OVERHEARD
        return Assessment(_explained(heard, reason, segment, hypotheses, answer.lead, least_lead))
    if on_its_own and vocabulary.answers and is_guess(hypotheses, vocabulary.phrases):
        return Assessment(_explained(replace(heard, verdict=Verdict.WRONG), Reason.OTHER_WORDS, segment, hypotheses))
    reason = Reason.NOT_DECODED if isinstance(segment, UndecodedSegment) else Reason.NO_GUESS
    return Assessment(_explained(heard, reason, segment, hypotheses))


def _explained(
    heard: Heard,
    reason: Reason,
    segment: Segment,
    hypotheses: list[Hypothesis],
    lead: float | None = None,
    needed: float | None = None,
) -> Heard:
    wanted, answers = segment.pool.wanted, segment.pool.vocabulary.answers
    if wanted.sentences:  # Its words and its seat would give a bluff's author away.
        return heard
    share = segment.utterance.share(heard.began, heard.ended)
    grounds = Grounds(reason, wanted.answers, candidates(hypotheses, answers), share, lead, needed)
    return replace(heard, grounds=grounds, sounded_like="" if heard.text else best_other(hypotheses, answers))
