"""Lines microphones, phones and the loudspeaker up on one clock: the room's.

Two things say when a feed's sound was captured. Its deliveries are always there, but hide its own capture delay.
The host's voice shows that delay and the feed's drift, but only while the host speaks.
"""

import threading
from statistics import median_low

import numpy as np

from voice_blurt.audio import echo_delay, late_echo
from voice_blurt.audio.clock import Clock
from voice_blurt.audio.feed import LOUDSPEAKER, REMOTE, WIRED, Feed
from voice_blurt.hearing.block import RATE, Block, Samples

BLOCK = RATE // 50  # samples

# In seconds.
STALL = 1.5  # this far behind, the time is written off and not made up for
BUSY = 0.15  # after the reader was kept from running this long, so were the feeds: they get as long again
LONGEST_SLEEP = 0.05  # between two looks at the feeds
INSTANT = 1e-6  # a shorter wait is only rounding
LOST_SOUND_ERROR = 0.5  # a wired feed that is out by more has lost sound
LONGEST_CAPTURE_DELAY = 0.25  # no feed is credited with more capture delay than this
USUAL_LAG, LONGEST_LAG = 0.08, 0.18  # the echo is kept within the referee's reach, even from a television
LONGEST_HOLD_BACK = late_echo.SENT_LENGTH / RATE  # of the room's copy of the host's sound


class Lineup:
    """A `Room` that joins every feed into one stream of blocks. Feeds may be added at any time, from any thread."""

    def __init__(self, clock: Clock | None = None) -> None:
        self._clock = clock or Clock()
        self._delivered = threading.Event()
        self._adding = threading.Lock()
        self.host = Feed("loudspeaker", 1, RATE, LOUDSPEAKER, 0, self._clock, self._delivered)  # takes what it was sent
        # Replaced, never changed, so that it can be read without a lock.
        self._echoes: dict[Feed, echo_delay.EchoDelay] = {}
        self._late_echo = late_echo.LateEcho(self.host)
        self.delay = 0.0  # seconds by which the loudspeaker is later than a laptop's own
        self.trouble: str | None = None
        self._position = 0
        self._time: float | None = None  # of `_position`, on the machine's clock
        self._last_ran = self._grace = 0.0

    def add(self, name: str, channels: int, rate: int, remote: bool = False) -> Feed:
        with self._adding:
            feed = Feed(
                name, channels, rate, REMOTE if remote else WIRED, len(self.devices), self._clock, self._delivered
            )
            self._echoes = {**self._echoes, feed: echo_delay.EchoDelay()}
        return feed

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(feed.name for feed in self._echoes for _ in range(feed.channels))

    def read(self) -> Block:
        microphones = list(self._echoes)
        feeds = [*microphones, self.host]
        start = self._clock.now() if self._time is None else self._time
        self._wait(feeds, start)
        stalled = self._clock.now() - start > STALL
        if stalled:
            start = self._clock.now() - BLOCK / RATE
            for feed in feeds:
                feed.cursor = None
            _find_places(feeds, start)
        lead_feed = self._lead_feed(feeds)
        if lead_feed and abs(error := _error(lead_feed, start)) < LOST_SOUND_ERROR:
            start -= error
        jumped = [feed for feed in feeds if _keep_up(feed, start) > LOST_SOUND_ERROR]
        wired = [feed for feed in microphones if feed.link is WIRED]
        if self._last_ran >= self._grace:
            self.trouble = next(filter(None, map(_trouble, wired)), None)
        lost = stalled or bool(self.trouble) or any(feed in jumped or feed.lacks(BLOCK) for feed in wired)
        sound = np.concatenate([_take(feed) for feed in feeds], axis=1)
        late = max(0.0, self._clock.now() - start - BLOCK / RATE)
        block = Block(self._position, sound[:, :-1].copy(), sound[:, -1].copy(), lost, self.delay, late)
        self._position, self._time = block.end, start + BLOCK / RATE
        if self._position % late_echo.INTERVAL == 0 and (lag := self._late_echo.look(microphones)) is not None:
            self._hold_back(lag, self._time)
            for each in self._echoes.values():
                each.forget()
        if self._position % echo_delay.PATTERN_LENGTH == 0:
            self._line_up(microphones, lead_feed, self._time)
        return block

    def _wait(self, feeds: list[Feed], start: float) -> None:
        """Until the block is over and every feed has delivered it, or has had its time."""
        end = start + BLOCK / RATE
        while True:
            self._delivered.clear()
            now = self._clock.now()
            if now - self._last_ran > BUSY and self._time is not None:
                self._grace = now + BUSY
            self._last_ran = now
            _find_places(feeds, start)
            if end - now > INSTANT:
                self._clock.sleep(min(end - now, LONGEST_SLEEP))
                continue
            deadlines = [min(feed.reach(), start) + feed.link.hold for feed in feeds if not feed.has(BLOCK)]
            until = max(deadlines, default=start)
            if until > start:
                until = max(until, self._grace)
            if until - now < INSTANT:
                return
            self._clock.sleep(min(until - now, LONGEST_SLEEP), self._delivered)

    def _lead_feed(self, feeds: list[Feed]) -> Feed | None:
        """The feed whose clock the room keeps, and whose samples are therefore never touched."""
        wired = [feed for feed in feeds if feed.link is WIRED]
        hearing = [feed for feed in wired if self._echoes[feed].heard]
        host = [self.host] if any(each.heard for each in self._echoes.values()) else []
        return next((feed for feed in (*hearing, *host, *wired) if feed.online), None)

    def _line_up(self, microphones: list[Feed], lead_feed: Feed | None, time: float) -> None:
        """Move the feeds until they all hear the host at once, and pace them so that it stays so."""
        lags = self._lags(microphones)
        if not lags:
            return
        references = [feed for feed in lags if feed is lead_feed] or [feed for feed in lags if feed.timed] or lags
        usual = median_low(lags[feed] for feed in references)
        for feed, lag in lags.items():
            near = feed.timed and abs(lag - usual) <= feed.link.echo_tolerance
            _move(feed, 0.0 if near else lag - usual, time, LONGEST_CAPTURE_DELAY)
        if 0 < usual <= LONGEST_LAG + self.host.timed * self.host.link.echo_tolerance:
            _move(self.host, 0.0, time, LONGEST_HOLD_BACK)
        else:
            self._hold_back(usual, time)
        paces = {feed: each.pace for feed, each in self._echoes.items() if each.heard} | {self.host: 1.0}
        if lead_feed in paces:
            for feed, pace in paces.items():
                feed.step = pace / paces[lead_feed]

    def _hold_back(self, lag: float, time: float) -> None:
        """Move the room's copy of the host's sound until it is just ahead of an echo that now lags by so much."""
        _move(self.host, USUAL_LAG - lag, time, LONGEST_HOLD_BACK)
        self.delay = max(0.0, -float(self.host.delay))

    def _lags(self, microphones: list[Feed]) -> dict[Feed, float]:
        """The seconds by which the host's voice of a moment ago lags in each feed that clearly heard it."""
        back = echo_delay.PATTERN_LENGTH + echo_delay.LATEST
        if self.host.cursor is None:
            return {}
        sent_start = round(self.host.cursor) - back
        sent = self.host.read(sent_start, echo_delay.PATTERN_LENGTH)[:, 0]
        if np.count_nonzero(sent) < echo_delay.PATTERN_LENGTH / 5:
            return {}
        pattern = echo_delay.pattern(sent)
        lags = {
            feed: self._echoes[feed].measure(feed, round(feed.cursor) - back, pattern, sent_start)
            for feed in microphones
            if feed.cursor is not None
        }
        return {feed: lag / RATE for feed, lag in lags.items() if lag is not None}


def _trouble(feed: Feed) -> str | None:
    # One that has just been opened gets longer. For the others, this comes with their first lost block.
    if not feed.has(BLOCK) and feed.absence > WIRED.hold * (2 if feed.cursor is None else 0.5):
        return f"The microphone {feed.name} is unplugged"
    return None


def _find_places(feeds: list[Feed], time: float) -> None:
    for feed in feeds:
        if feed.cursor is None and (place := feed.place(time)) is not None:
            feed.cursor = round(place)


def _error(feed: Feed, time: float) -> float:
    """The seconds by which the feed's cursor is behind the place that its deliveries give it."""
    place = feed.place(time)
    return 0.0 if place is None or feed.cursor is None else (place - feed.cursor) / RATE


def _keep_up(feed: Feed, time: float) -> float:
    """Put a feed that has strayed back in its place. Returns the seconds that it was moved."""
    error = _error(feed, time)
    if feed.cursor is None or abs(error) <= (feed.link.timed_tolerance if feed.timed else feed.link.tolerance):
        return 0.0
    feed.cursor += round(error * RATE)
    return abs(error)


def _move(feed: Feed, seconds: float, time: float, longest: float) -> None:
    """Skip that far ahead, as far as the `longest` delay allows, and count its deliveries from there."""
    if feed.cursor is not None:
        wanted = feed.delay - _error(feed, time) + seconds
        feed.delay = min(max(wanted, -longest), longest)
        feed.cursor += round((seconds + feed.delay - wanted) * RATE)
        feed.timed = True


def _take(feed: Feed) -> Samples:
    if feed.cursor is None:
        return np.zeros((BLOCK, feed.channels), np.float32)
    samples = feed.read(feed.cursor, BLOCK)
    feed.cursor += BLOCK * feed.step
    return samples
