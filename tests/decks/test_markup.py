"""Known markup is taken out of a cell, and what only looks like it stays."""

import pytest

from voice_blurt.decks.markup import without_markup
from voice_blurt.text import plain


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("<i>Jaws</i>", "Jaws"),
        ('one<br/>two<DIV style="a>b">three</DIV>', "one two three"),
        ("Tom &amp; Jerry&#39;s&nbsp;caf&eacute;", "Tom & Jerry's café"),
        ("H<sub>2</sub>O and 10<sup>3</sup>", "H2O and 10³"),
        ("x<sup>2</sup> and the 1<sup>st</sup>", "x² and the 1st"),
        ("<style>b {color: red}</style>cat<!-- a note --> [sound:cat.mp3]", "cat"),
        ("&lt;b&gt;bold&lt;/b&gt; &amp;amp;", "<b>bold</b> &amp;"),
        ("\x1b[32mgreen\x1b[0m and \x1b]8;;http://x\x07blue", "green and blue"),
        ("zero\u200dwidth", "zerowidth"),
    ],
)
def test_markup_goes(text, left):
    assert without_markup(text) == left


@pytest.mark.parametrize(
    "text",
    [
        *("3 < 5 and 5 > 3", "a<b and c>d", "<3", "What does <b> do?", "List<String>", "R&D; AT&T; this&nothing"),
        *("👨\u200d👩\u200d👧", "🏳\ufe0f\u200d🌈", "👩🏽\u200d⚕\ufe0f"),
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
)
def test_what_only_looks_like_markup_stays_and_so_do_joined_emoji(text):
    assert without_markup(text) == plain(text) == text
