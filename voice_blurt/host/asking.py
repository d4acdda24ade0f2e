"""Questions to the table. None waits for ever: the host asks twice, and then the caller takes its default (rule G1)."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.lines import common as lines
from voice_blurt.host.lines import phone
from voice_blurt.host.lines.commands import ME, NO, YES, YES_NO
from voice_blurt.host.lines.english import either
from voice_blurt.host.loop import Countdown, GameLoop
from voice_blurt.host.owners import Owner, names, owner_in
from voice_blurt.host.views import Private
from voice_blurt.referee.heard import Heard

TIMES = 2  # that a question is asked (rule G1)
PATIENCE = 4.0  # seconds after each asking; chosen for pace, as is the next
TO_CORRECT = 1.2  # seconds after a number is said back


def numbers(most: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, most + 1)))


@contextmanager
def offering(loop: GameLoop, prompt: str, options: tuple[str, ...], seats: Collection[int]) -> Iterator[None]:
    """Put a new question on the screens, and afterwards put back the one that it came in the middle of."""
    display = loop.display
    status, private, was = display.status, display.private, display.view
    display.close_question()
    display.status = {**{s: "" if it == "asked" else it for s, it in status.items()}, **dict.fromkeys(seats, "asked")}
    display.private = {seat: Private(lines=own.lines, note=own.note) for seat, own in private.items()}
    for seat in seats:
        offer(loop, seat, prompt=prompt, options=options)
    display.set(options=options)
    display.tell("question", options=options, players=tuple(seats))
    try:
        yield
    finally:
        display.status, display.private = status, private
        display.set(question=was.question, options=was.options, buttons=was.buttons, tally=was.tally)
        display.set(seconds_left=was.seconds_left, seconds=was.seconds)


def offer(loop: GameLoop, seat: int, **changes: Any) -> None:
    """Change part of what one seat's phone shows."""
    loop.display.private[seat] = replace(loop.display.private.get(seat, Private()), **changes)


def countdowns(seconds: float, times: int = TIMES) -> list[Countdown]:
    """One for each asking. They are one clock, which runs out when the host gives up."""
    return [Countdown(seconds * times, seconds * later) for later in reversed(range(times))]


def ask(
    loop: GameLoop,
    text: str,
    options: tuple[str, ...],
    seats: Collection[int],
    *,
    preface: str = "",
    prompt: str = "",
    seconds: float = PATIENCE,
    times: int = TIMES,
    also: tuple[str, ...] = (),
    others: tuple[str, ...] = (),
    on_stray: Callable[[Heard], None] = lambda _: None,
) -> Heard | None:
    """The first of `options` to come from one of `seats`. Those in `also` count too, but no screen offers them.

    `on_stray` gets all else, with `others` made out in it. A `prompt` words the question for their phones.
    """
    with offering(loop, prompt or text, options, seats):
        for line, clock in zip((f"{preface} {text}".strip(), text), countdowns(seconds, times), strict=False):
            loop.speak(line)
            for heard in loop.listen(options + also + others, seconds, clock):
                if heard.phrase and heard.phrase in options + also and heard.seat in (ANYBODY, *seats):
                    loop.speech.hush()
                    loop.display.reply(heard.seat, phone.chose(loop.display.party, heard.phrase))
                    return heard
                on_stray(heard)
    return None


def choose(loop: GameLoop, text: str, options: tuple[str, ...], seats: Collection[int], prompt: str = "") -> str | None:
    heard = ask(loop, text, options, seats, prompt=prompt)
    return heard.phrase if heard else None


def said_back(
    loop: GameLoop, asking: Callable[[], Heard | None], options: tuple[str, ...], echo: Callable[[str], str]
) -> str | None:
    """Ask for a number and say it back. Whoever spoke it can then say another, or "no" to be asked again."""
    heard = asking()
    for _ in range(TIMES + 1):
        if not heard:
            return None
        if heard.typed:
            break
        seats = (heard.seat,) if heard.seat else loop.display.party.everyone
        correction = ask(loop, echo(str(heard.phrase)), (*options, NO), seats, seconds=TO_CORRECT, times=1)
        if not correction or correction.phrase == heard.phrase:
            return heard.phrase
        heard = asking() if correction.phrase == NO else correction
    if heard:
        loop.say(echo(str(heard.phrase)))
    return heard.phrase if heard else None


def meant(loop: GameLoop, command: Heard, question: str) -> bool:
    """A spoken command that is hard to take back might have been table talk, so the host asks first."""
    if command.typed:
        return True
    with loop.aside():
        return choose(loop, question, YES_NO, loop.display.party.everyone) == YES


def whose(loop: GameLoop, seat: int, pawns: Sequence[str]) -> str | None:
    """The pawn of whoever spoke. Where the microphones do not tell, the host asks."""
    if seat != ANYBODY:
        return pawn if (pawn := loop.display.party.pawn(seat)) in pawns else None
    return owner.pawn if (owner := _ask_who(loop, pawns)) else None


def ask_for_seat(loop: GameLoop) -> int | None:
    """Asks for the seat of whoever spoke. Team-mates share a colour, so they are asked for a name."""
    party = loop.display.party
    if not (owner := _ask_who(loop, party.pawns)):
        return None
    if owner.seat:
        return owner.seat
    team = {name: named for name, named in names(party).items() if party.pawn(named) == owner.pawn}
    question = lines.WHICH_OF.format(names=either(party.player(each).name for each in party.seats(owner.pawn)))
    return team.get(choose(loop, question, tuple(team), party.everyone) or "")


def _ask_who(loop: GameLoop, pawns: Sequence[str]) -> Owner | None:
    party = loop.display.party
    if len(pawns) == 1:
        return Owner.of_pawn(party, pawns[0])
    also = (*(name for name, named in names(party).items() if party.pawn(named) in pawns), ME)
    for _ in range(TIMES):
        reply = ask(loop, lines.WHO, tuple(pawns), party.everyone, also=also, times=1)
        if reply and (owner := owner_in(party, reply)) and owner.pawn in pawns:
            return owner
    return None


def poll(loop: GameLoop, text: str, voters: Collection[int], of_all: bool = False, prompt: str = "") -> bool | None:
    """What a majority says: of those who answer, or `of_all` the voters. The host's keyboard speaks for the rest."""
    display = loop.display
    votes: dict[int, bool] = {}
    spoken = False

    def majority(among: int) -> bool | None:
        return next((answer for answer in (True, False) if 2 * [*votes.values()].count(answer) > among), None)

    def show_tally() -> None:
        yes = sum(votes.values())
        display.set(tally=phone.votes(yes, len(votes) - yes, len(voters), of_all))

    with offering(loop, prompt or text, YES_NO, voters):
        for clock in countdowns(PATIENCE):
            votes = {seat: vote for seat, vote in votes.items() if seat in voters}  # An unknown voice may answer again.
            show_tally()
            loop.speak(text)
            for heard in loop.listen(YES_NO, PATIENCE, clock):
                if heard.phrase not in YES_NO or heard.seat not in (ANYBODY, *voters):
                    continue
                if heard.seat == ANYBODY and heard.typed:
                    votes = {seat: votes.get(seat, heard.phrase == YES) for seat in voters}
                    return majority(len(voters))
                votes[heard.seat or -len(votes)] = heard.phrase == YES  # at one microphone, each voice counts
                spoken |= not heard.typed
                display.status[heard.seat] = "ready"
                display.reply(heard.seat, phone.chose(display.party, heard.phrase))
                show_tally()
                if len(votes) >= len(voters):
                    return majority(len(voters))
            if majority(len(voters)) is not None or (spoken and not of_all):  # Aloud, one often speaks for the rest.
                break
    return majority(len(voters) if of_all else len(votes))
