"""The web server on loopback, with nothing behind it but a lobby, an inbox and feeds that keep what they are given."""

from dataclasses import dataclass, field

import pytest

from voice_blurt.app.lobby import Lobby
from voice_blurt.app.options import GameOptions, TableOptions
from voice_blurt.screens.web import Web
from voice_blurt.storage.settings import Settings


@dataclass
class KeptFeed:
    name: str
    first_channel: int
    online: bool = True
    packets: list = field(default_factory=list)  # (number, samples)
    rates: list = field(default_factory=list)  # one for each restart

    def put(self, samples, number=None):
        self.packets.append((number, samples))

    def restart(self, rate):
        self.rates.append(rate)


class Served(Web):
    def __init__(self, home, **more):
        self.inbox, self.feeds = [], []
        self.lobby = Lobby(GameOptions(), TableOptions(phones=True), self.inbox.append, Settings(home, pytest.fail))
        self.lobby.open()
        options = {"bind": "127.0.0.1", "port": 0, "add_feed": self._add_feed, "setup": self.lobby, **more}
        super().__init__(self.inbox.append, home=home, **options)

    def _add_feed(self, name, rate):
        self.feeds.append(KeptFeed(name, len(self.feeds)))
        return self.feeds[-1]
