"""Keeps the view that the screens are shown."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

from voice_blurt.hearing.block import ANYBODY
from voice_blurt.host.lapsing import Caption, Notice
from voice_blurt.host.ports import Screen
from voice_blurt.host.views import PLAYERS_KEYS, News, PawnView, Private, Reply, SeatView, Stage, Status, View
from voice_blurt.rules.party import Party


@runtime_checkable
class Laptop(Protocol):
    """A screen that one player can have to themselves. A page never is one, as any page may be on the television."""

    def show_secret(self, text: str) -> None:
        """Called whenever it changes. No text takes it away."""


def new_name() -> str:
    """For a question, a ruling or a reply. It is no count, as a phone outlives a restart of the game."""
    return secrets.token_hex(6)


class Display:
    """Passes views and events to every screen. A view goes out only when it has changed."""

    def __init__(self, screens: Sequence[Screen]) -> None:
        self._screens = screens
        self._laptops = [screen for screen in screens if isinstance(screen, Laptop)]
        self._secret = self._secret_shown = ""
        self._shown: tuple[View, dict[int, Private]] | None = None
        self._levels: Mapping[int, float] = {}
        self._speaking: Collection[int] = ()
        self.view = View()
        self._caption, self._notice = Caption(self.view), Notice(self.view)
        self._now = self._quiet_for = 0.0
        self.party = Party((), {})
        self.claims = True  # whether a word may have to be claimed in this game
        self.status: dict[int, Status] = {}
        self.heard: dict[int, str] = {}
        self.private: dict[int, Private] = {}
        self.unsent: dict[int, str] = {}
        self.appeals: Mapping[int, str] = {}  # who may appeal just now, and the ruling's name
        self.unanswered: set[int] = set()  # have tapped, and had no reply yet
        self._replies: dict[int, Reply] = {}
        self._news: dict[int, News] = {}

    @property
    def has_laptop(self) -> bool:
        return bool(self._laptops)

    def show_on_laptop(self, secret: str) -> None:
        """It is in no view and no event. It lasts for one frame, so that a pause or an undo cannot leave it up."""
        self._secret = secret

    def tell(self, event: str, **fields: Any) -> None:
        for screen in self._screens:
            screen.tell({"event": event, **fields})

    def stage(self, stage: Stage, heading: str = "", **changes: Any) -> None:
        """Clear away all that belonged to the last stage."""
        self.status, self.heard, self.private = {}, {}, {}
        self._news = {seat: replace(news, fresh=False) for seat, news in self._news.items()}
        was = self.view
        self.view = View(was.game, stage, board=was.board, heading=heading, commands=was.commands, question=new_name())
        self.set(notice=was.notice, strictness=was.strictness, joining=was.joining, no_room=was.no_room)
        self.set(undo=was.undo, redo=was.redo, roster=was.roster, rolls=was.rolls, family=was.family)
        self.show(stage_number=was.stage_number + 1, **changes)

    def notify(self, message: str) -> None:
        """Put up a notice. Those that come together, as several do at the start, are shown together."""
        shown = self.view.notice if self._now - self._notice.since < 1 else ""
        self._notice = Notice(self.view, self._now)
        self.show(notice=shown if message in shown else f"{shown[-400:]} {message}".strip())

    def withdraw(self, message: str) -> None:
        """Take down this notice, if it is up, and leave any that came with it."""
        self.set(notice=self.view.notice.replace(message, "").strip())

    def keep_time(self, now: float, quiet_for: float, words_said: int) -> None:
        """Follow the host's voice through the caption, and take down whatever has had its moment."""
        self._now, self._quiet_for = now, quiet_for
        if self._caption.is_withdrawn(self.view, quiet_for):
            self.set(caption="")
        elif not quiet_for and (words := len(self.view.caption.split())):
            self.set(caption_said=round(min(words_said / words, 1), 2))
        if self._notice.is_over(self.view, now):
            self.set(notice="")

    def close_question(self) -> None:
        """Nothing more is taken for it, though its stage stays up."""
        self.private = {}
        self.set(question=new_name(), options=(), buttons=(), tally="", hint="", seconds_left=None, seconds=None)

    def reply(self, seat: int, text: str, refused: bool = False) -> None:
        """On that seat's phone alone."""
        self.unanswered.discard(seat)
        self._replies[seat] = Reply(new_name(), text, refused)

    def announce(self, news: Mapping[int, News]) -> None:
        """By seat. It takes the place of the last news, and of the replies that led up to it."""
        name = new_name()
        self._news, self._replies = {seat: replace(each, name=name) for seat, each in news.items()}, {}

    def announce_to_all(self, headline: str) -> None:
        self.announce(dict.fromkeys(self.party.everyone, News(headline)))

    def private_for(self, seat: int) -> Private:
        own = self.private.get(seat, Private())
        unsent = "" if own.draft is None else self.unsent.get(seat, "")
        appeal, reply, news = self.appeals.get(seat, ""), self._replies.get(seat), self._news.get(seat)
        return replace(own, unsent=unsent, appeal=appeal, reply=reply, news=news)

    def set(self, **changes: Any) -> None:
        """For what changes all the time: it is shown along with the meters."""
        self.view = replace(self.view, **changes)
        if "caption" in changes:
            self.view = replace(self.view, caption_said=0.0)
            self._caption = Caption(self.view, self._now)

    def meters(self, levels: Mapping[int, float], speaking: Collection[int]) -> None:
        self._levels, self._speaking = levels, speaking
        secret, self._secret = self._secret, ""
        if secret != self._secret_shown:
            self._secret_shown = secret
            for laptop in self._laptops:
                laptop.show_secret(secret)
        self.show()

    def show(self, **changes: Any) -> None:
        party = self.party
        pawns = tuple(PawnView(party.name(pawn), pawn, at) for pawn, at in party.squares.items())
        self.set(**changes)
        keys = self._keys()
        self.set(pawns=pawns, seats=tuple(self._seat(seat, keys.get(seat, "")) for seat in party.everyone))
        private = {seat: self.private_for(seat) for seat in party.everyone}
        # The game is also waiting for somebody while they read the laptop.
        faded = not self._secret_shown and self._caption.has_faded(self.view, self._now, self._quiet_for)
        view = replace(self.view, caption="") if faded else self.view
        if self._shown != (view, private):
            self._shown = view, private
            for screen in self._screens:
                screen.show(*self._shown)

    def _keys(self) -> dict[int, str]:
        """Seats that are numbered past the last key take those of the players who have left."""
        # A shared microphone has one meter for all.
        if self.view.game != "blurt" or not self.claims or ANYBODY not in self._levels:
            return {}
        keys = {seat: key for seat, key in enumerate(PLAYERS_KEYS, 1) if seat in self.party.everyone}
        latecomers = (seat for seat in self.party.everyone if seat > len(PLAYERS_KEYS))
        return keys | dict(zip(latecomers, [key for key in PLAYERS_KEYS if key not in keys.values()], strict=False))

    def _seat(self, seat: int, key: str) -> SeatView:
        player = self.party.player(seat)
        level = round(self._levels.get(seat, self._levels.get(ANYBODY, 0.0)), 2)
        status, heard = self.status.get(seat, ""), self.heard.get(seat, "")
        return SeatView(seat, player.name, player.colour, status, level, seat in self._speaking, heard, key)
