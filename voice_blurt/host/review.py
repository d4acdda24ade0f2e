"""Goes over the words that were missed in a solo run: each one's clue again, and the player says it."""

from collections.abc import Sequence

from voice_blurt.host import sounds
from voice_blurt.host.asking import PATIENCE
from voice_blurt.host.commands import Command
from voice_blurt.host.guesses import Guesses
from voice_blurt.host.lines import solo as lines
from voice_blurt.host.lines.commands import words_for
from voice_blurt.host.loop import GameLoop
from voice_blurt.host.views import Private
from voice_blurt.referee.heard import Heard, Verdict, Wanted
from voice_blurt.rules.cards import Definition

TO_RECALL = 5.0  # seconds after the clue; chosen for pace, as is the next
BETWEEN_WORDS = 0.6
SKIP, SAID_IT = words_for(Command.SKIP, Command.APPEAL)
OPTIONS = (SAID_IT, SKIP, lines.FINISH)


def review(loop: GameLoop, words: Sequence[Definition]) -> Sequence[Definition]:
    """Returns the words that were not reached because nobody was there. Nothing in it is scored or saved."""
    with loop.obeying(Command.PAUSE, Command.REPEAT):
        way_out = loop.explain(lines.HOW_TO_FINISH) if words[2:] else ""
        loop.speak(f"{lines.before_review(len(words))} {way_out}".strip())
        for done, word in enumerate(words, 1):
            if _told_to_finish(loop):
                break
            began = loop.now
            loop.display.stage("turn", lines.REVIEWING.format(number=done, of=len(words)), options=OPTIONS)
            reply = _go_over(loop, word)
            loop.display.tell("reviewed", answer=word.answer, said=_is_said(reply))
            if reply and reply.phrase == lines.FINISH:
                break
            if loop.heard_at < began or loop.deserted:
                loop.finish_speaking()
                return words[done:]
        else:
            _told_to_finish(loop)
    return ()


def _told_to_finish(loop: GameLoop) -> bool:
    """Waits out the host's line and the gap after it. The way out is open then too."""
    for heard in loop.listen((lines.FINISH,), BETWEEN_WORDS):
        if heard.phrase == lines.FINISH:
            loop.speech.hush()
            loop.display.reply(1, lines.REPLIES[lines.FINISH])
            return True
    return False


def _go_over(loop: GameLoop, word: Definition) -> Heard | None:
    """The word itself or one of the options, unless the player gave neither when asked twice (rule G1)."""
    display, speech, heading = loop.display, loop.speech, loop.display.view.heading
    display.private = {1: Private(draft="", options=OPTIONS)}
    display.tell("review", text=word.text)
    display.show(definition=word.text)
    speech.respell(word)
    speech.speak(word.text, lowerable=loop.listener.shared)
    reply = _listen(loop, word, TO_RECALL)
    speech.hush()
    if reply and reply.phrase == lines.FINISH:
        return reply
    display.set(heading=lines.THATS_IT if _is_said(reply) else heading, answer=word.answer)
    loop.speak(lines.spelled_out(word))
    if not reply or reply.phrase == SKIP:  # They do not know it, but may say it as soon as they see it.
        # The echo of single letters can pass for a voice, so no other sound is answered meanwhile.
        reply = _listen(loop, word, 0, answers_guesses=False) or _ask_to_say(loop, word)
    if _is_said(reply):
        speech.play(sounds.CHIME)
        display.set(heading=lines.THATS_IT)
    else:
        speech.hush()
    display.private = {}
    display.show()
    return reply


def _ask_to_say(loop: GameLoop, word: Definition) -> Heard | None:
    for prompt in lines.say_it(word):
        loop.speak(prompt)
        if reply := _listen(loop, word, PATIENCE):
            loop.speech.hush()
            return reply
    return None


def _is_said(reply: Heard | None) -> bool:
    return reply is not None and reply.phrase in (None, SAID_IT)


def _listen(loop: GameLoop, word: Definition, seconds: float, answers_guesses: bool = True) -> Heard | None:
    guesses = Guesses(loop)
    for moment in loop.attend(Wanted.of(word, OPTIONS), seconds):
        for heard in moment:
            if heard.verdict is Verdict.RIGHT or heard.phrase in OPTIONS:
                loop.display.reply(1, lines.REPLIES.get(heard.phrase or "", lines.THATS_IT))
                return heard
            if answers_guesses or heard.typed:
                guesses.answer(heard)
    return None
