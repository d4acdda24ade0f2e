"""Keeps the web server's secrets between games, so that phones and screens can reconnect."""

import contextlib
import json
import os
import re
import secrets
import tempfile
import time
from collections.abc import Collection
from pathlib import Path
from typing import Any

from voice_blurt.errors import Mistake
from voice_blurt.host.ports import Post, Problem
from voice_blurt.rules.party import LONGEST_NAME
from voice_blurt.screens.web import limits
from voice_blurt.text import plain

FORMAT = 1
LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
CODE, TOKEN, PEM = f"[{LETTERS}]{{6}}", r"[A-Za-z0-9_-]{22}", r"[ -~\n]+"
REMEMBERED = 2 * limits.PHONES  # tokens that are kept, and as many again that have been taken back
EVENING = 8 * 3600  # seconds: a phone that has been away for longer was here on another day
NOTED_EVERY = 600  # seconds between two savings of when a phone was here


def same(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)


class Credentials:
    """The join code, the host's key, the certificate and each phone's token, as saved in `phones.json`."""

    def __init__(self, home: Path, post: Post) -> None:
        self._file = home / "phones.json"
        self._post = post
        self._warned = False
        saved = self._read()
        self.code = _fitting(saved.get("code"), CODE) or "".join(secrets.choice(LETTERS) for _ in range(6))
        self.host = _fitting(saved.get("host"), TOKEN) or secrets.token_urlsafe(16)
        self.certificate = _fitting(saved.get("certificate"), PEM)
        self.port, self.screen_port = _port(saved.get("port")), _port(saved.get("screen_port"))  # the phones', first
        self._names = {token: name[:LONGEST_NAME] for token, name in _texts(saved.get("names")).items()}  # by token
        self._lost = _texts(saved.get("lost"))  # by token: why it was taken back
        self._seen = {token: self._last_seen(saved.get("seen"), token) for token in self._names}

    def name(self, token: str) -> str | None:
        return _look_up(token, self._names)

    def why_lost(self, token: str) -> str | None:
        return _look_up(token, self._lost)

    def of_this_evening(self, resumed: Collection[str]) -> list[str]:
        """The names whose phones were here lately. A `resumed` game's players count, however long ago it was played."""
        now, players = time.time(), {name.casefold() for name in resumed}
        self._seen |= {token: now for token, name in self._names.items() if name.casefold() in players}
        return [self._names[token] for token in self._newest(limits.PHONES) if now - self._seen[token] < EVENING]

    def note_seen(self, token: str) -> None:
        if abs(time.time() - self._seen[token]) > NOTED_EVERY:
            self._seen[token] = time.time()
            self.save()

    def issue(self, name: str) -> str:
        token = secrets.token_urlsafe(16)
        self._names = {kept: self._names[kept] for kept in self._newest(REMEMBERED - 1)} | {token: name}
        self._seen[token] = time.time()
        self.save()
        return token

    def revoke(self, name: str, why: str) -> None:
        for token in [token for token, other in self._names.items() if other.casefold() == name.casefold()]:
            del self._names[token]
            self._lost = dict([*self._lost.items(), (token, why)][-REMEMBERED:])
            self.save()

    def _newest(self, count: int) -> list[str]:
        """Tokens, in the order in which they were issued."""
        newest = sorted(self._names, key=self._seen.__getitem__)[-count:]
        return [token for token in self._names if token in newest]

    def _last_seen(self, times: object, token: str) -> float:
        """Earlier releases kept no times, so their tokens are as old as the file."""
        seen = times.get(token) if isinstance(times, dict) else None
        return float(seen) if isinstance(seen, int | float) and 0 <= seen < 2**53 else self._file.stat().st_mtime

    def save(self) -> None:
        data = {
            "format": FORMAT,
            "code": self.code,
            "host": self.host,
            "port": self.port,
            "screen_port": self.screen_port,
            "names": self._names,
            "seen": {token: self._seen[token] for token in self._names},
            "lost": self._lost,
            "certificate": self.certificate,
        }
        try:
            _write_privately(self._file, json.dumps(data, indent=1))
        except OSError as error:
            if not self._warned:
                self._post(Problem(f"Cannot save {self._file} ({error.strerror}): phones must join anew next time."))
            self._warned = True

    def _read(self) -> dict[str, Any]:
        try:
            saved = json.loads(self._file.read_bytes())
        except (OSError, ValueError, RecursionError):
            return {}  # All that is lost is a scan of the QR code.
        if not isinstance(saved, dict):
            return {}
        if isinstance(saved.get("format"), int) and saved["format"] > FORMAT:
            raise Mistake(f"{self._file} was written by a newer Voice Blurt: upgrade, or delete the file")
        return saved


def _look_up(token: str, texts: dict[str, str]) -> str | None:
    return next((text for known, text in texts.items() if same(token, known)), None)


def _texts(by_token: object) -> dict[str, str]:
    return {
        token: plain(text)
        for token, text in (by_token.items() if isinstance(by_token, dict) else ())
        if _fitting(token, TOKEN) and isinstance(text, str) and plain(text)
    }


def _port(value: object) -> int:
    return value if type(value) is int else 0


def _fitting(value: object, pattern: str) -> str:
    return value if isinstance(value, str) and re.fullmatch(pattern, value) else ""


def _write_privately(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=".phones")  # readable by its owner alone from the start
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as stream:
            stream.write(text)
        Path(draft).replace(file)
    finally:
        with contextlib.suppress(FileNotFoundError):
            Path(draft).unlink()
