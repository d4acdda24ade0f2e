"""Cleans users' text, so that no terminal or synthesiser takes it for a command."""

import re
import unicodedata

# What a terminal would obey, to its end: colours and moves, titles and links, and the choice of a character set.
_ESCAPE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]|\x1b\][^\x07\x1b]*+(?:\x07|\x1b\\)|\x1b[()][0-B]")
_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]"
# The invisible characters that make one emoji of several: a family's joiners, and the tags in a flag like Scotland's.
_JOINS = re.compile(
    rf"((?:(?<={_PICTURE})|(?<={_PICTURE}\ufe0f))\u200d(?={_PICTURE})"
    r"|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f)"
)


def plain(text: str) -> str:
    """`text` on one line, without the control characters that a terminal or a speech synthesiser would obey."""
    spaced = " ".join(text.split())
    if not spaced.isprintable():
        parts = _JOINS.split(_ESCAPE.sub("", spaced))
        parts[::2] = map(_visible, parts[::2])
        spaced = " ".join("".join(parts).split())
    return unicodedata.normalize("NFC", spaced)


def _visible(text: str) -> str:
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
