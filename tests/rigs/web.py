"""The web server on loopback, with nothing behind it but an inbox and feeds that keep what they are given."""

from dataclasses import dataclass, field

from voice_blurt.screens.web import Web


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
        options = {"bind": "127.0.0.1", "port": 0, "add_feed": self._add_feed, **more}
        super().__init__(self.inbox.append, home=home, **options)

    def _add_feed(self, name, rate):
        self.feeds.append(KeptFeed(name, len(self.feeds)))
        return self.feeds[-1]
