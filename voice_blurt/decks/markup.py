"""Takes the markup of flashcard programs and chat assistants out of a cell. None of it is ever obeyed."""

import html
import re
from html.entities import html5

from voice_blurt.text import plain

WITHIN_A_LINE = "a abbr b big cite code del em font i ins kbd mark q ruby s small span strike strong sub sup tt u"
BETWEEN_LINES = "blockquote center dd div dl dt h1 h2 h3 h4 h5 h6 li o:p ol p pre table tbody td th thead tr ul"
NEVER_CLOSED = "audio br hr img source video"
TAGS = dict.fromkeys(WITHIN_A_LINE.split(), "") | dict.fromkeys(f"{BETWEEN_LINES} {NEVER_CLOSED}".split(), " ")
# An attribute must have a value, or "a<b and c>d" would hold a tag.
TAG = re.compile(
    r"""</?(?P<name>[a-z][a-z1-6:]*+)(?:\s++(?:[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+)|controls))*+\s*+/?>""",
    re.IGNORECASE,
)
UNSEEN = re.compile(
    r"\A(?s:.*?)<hr id=\"?answer\"?>"  # The back of an Anki card repeats its front above this line.
    r"|<!--[^<>]*-->|<(style|rt|rp)\b[^<>]*+>[^<]*+</\1>|\[sound:[^][]++]|\[/?anki:[^][]++]|\[\[type:[^][]++]]",
    re.IGNORECASE,
)
POWER = re.compile(r"(?<=[\w)])<sup>(-?\d++)</sup>", re.IGNORECASE)
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(?P<name>[A-Za-z]\w{1,31}));")
EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,2}|`)(?=[^\s*_])([^*_`]++)(?<=\S)\1(?![\w*])")
LINK = re.compile(r"\[([^][]++)]\(https?:[^()\s]++\)")


def without_markup(text: str) -> str:
    """`text` as `plain` gives it, less known HTML tags, entities and sound tags. `3 < 5` stays.

    Use it once only: `&lt;b&gt;` is how a card shows `<b>`, which a second pass could take out.
    """
    if "<" in text or "[" in text:
        text = POWER.sub(lambda power: power[1].translate(RAISED), UNSEEN.sub("", text))  # 10² is not 102
        text = TAG.sub(_in_place_of, text)
    if "&" in text:
        text = ENTITY.sub(_character, text)
    return plain(text)


def without_markdown(text: str) -> str:
    """Only for text that is known to be Markdown."""
    return re.sub(r"\\([|*_`])", r"\1", EMPHASIS.sub(r"\2", LINK.sub(r"\1", text)))


def _in_place_of(tag: re.Match[str]) -> str:
    name, text = tag["name"].lower(), tag.string
    if name not in TAGS:
        return tag[0]
    before, after = text[: tag.start()][-1:], text[tag.end() :][:1]
    stands_alone = tag[0].lower() == f"<{name}>" and before in " \"'(" and after in " \"').,?"
    if stands_alone and name not in ("br", "hr") and f"</{name}>" not in text.lower():
        return tag[0]  # The card is about it: "What does <b> do?"
    return TAGS[name]


def _character(entity: re.Match[str]) -> str:
    return html5.get(f"{entity['name']};", entity[0]) if entity["name"] else html.unescape(entity[0])
