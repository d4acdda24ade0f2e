"""Turns the bytes of a text file into text, whichever system saved it."""

import codecs
import math
import re

from voice_blurt.errors import Mistake

BYTE_ORDER_MARKS = {  # UTF-32 comes first, as its mark begins like UTF-16's.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
LATIN = ("cp1252", "mac_roman", "cp850", "cp1250")  # Excel's CSV for Windows, Mac, MS-DOS and Central Europe
EAST_ASIAN = ("cp932", "gb18030", "cp949", "cp950")  # where even a curly quote takes two bytes
OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", *EAST_ASIAN]
SAMPLE_BYTES = 100_000  # from which an encoding is guessed, so that a large file is no slower

LOWER_CASE = "àáâãäåæçèéêëíîïñóôöøùúûüßœšžčřěłńśźżąęćőű"
CAPITALS = "ÀÁÂÄÅÆÇÉÍÑÓÖØÚÜŠŽČŁŚŻ"
SIGNS = "£€¥¢°½¼¾©®™±µ²³•«»¿¡"
PUNCTUATION = "\xa0\u2018\u2019\u201c\u201d\u2013\u2014\u2026\xd7"
ODD = re.compile(
    f"[^\0-\x7f{LOWER_CASE}{CAPITALS}{SIGNS}{PUNCTUATION}]"
    f"|(?<=[a-z])[{CAPITALS}]"
    f"|(?<=[a-z])[{SIGNS}\u2018\u201c](?=[a-z])"
    f"|(?<=[a-z])[\u2018\u201c]"
)
# What an East Asian keyboard puts into English: wide forms, dashes, arrows, and signs for sums, degrees and lists.
WIDE = re.compile(
    "[\uff01-\uff5b\uff5d\uff5e\uffe0-\uffe5\u3000-\u3002\u30fb\u2010\u2015\u2190-\u2193\u2212\u2460-\u2473"
    "\u03b1-\u03c9÷·℃√§★☆○●※]"
)
# What such an encoding makes of an accent in a word, and of the letter after it.
SWALLOWED = re.compile(
    r"[A-Za-z][\u2e80-\ufaff\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\uff61-\uff9f]|[\u2e80-\ufaff\uff61-\uff9f][A-Za-z]"
    r"|[A-Za-z][\u2026\u201d][a-z]|[A-Za-z]{2}\u2019(?!(?:s|t|d|m|re|ve|ll|am)\b)[a-z]"
)
# Curly quotes where English has them, which no wrong encoding gives by chance.
WELL_PLACED = re.compile(r"[a-z]\u2019(?:s|t|d|m|re|ve|ll)\b|\u201c\w[^\u201c\u201d\n]{0,200}\u201d")


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    encoding = _encoding(data)
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = len(f"{error.object[: error.start].decode(encoding, 'replace')}.".splitlines())
        raise Mistake(f"line {line} is damaged, or in another encoding than the rest. Save it as CSV UTF-8") from None


def _encoding(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:200]
    for first, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if head[first::2].count(0) > len(head) / 4:
            return encoding
    as_utf8 = data.decode("utf-8", "replace")
    failed = as_utf8.count("\ufffd") - data.count("\ufffd".encode())
    decoded = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - failed
    if not failed:
        return "utf-8"
    sample = _sample(data)
    likeliest = min((*LATIN, *EAST_ASIAN), key=lambda encoding: _oddness(sample, encoding))
    if likeliest in EAST_ASIAN and _oddness(sample, likeliest)[0] <= 0:  # Some of it may be UTF-8 by chance.
        return likeliest
    return "utf-8" if decoded >= failed else _other_script(sample) or likeliest


def _sample(data: bytes) -> bytes:
    """From the first line that is not ASCII."""
    first = next(re.finditer(rb"[\x80-\xff]", data)).start()
    return data[max(data.rfind(b"\n", 0, first) + 1, first - 100) : first + SAMPLE_BYTES]


def _other_script(sample: bytes) -> str | None:
    """A general detector needs whole words of it. English with a few accents and curly quotes is too little."""
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    if in_runs <= len(re.findall(rb"[\x80-\xff]", sample)) / 3:
        return None
    from charset_normalizer import from_bytes

    guess = from_bytes(sample.rpartition(b"\n")[0] or sample, cp_isolation=OTHER_SCRIPTS).best()
    return guess.encoding if guess else None


def _oddness(sample: bytes, encoding: str) -> tuple[float, int]:
    """How many characters would be odd in English. Where none is, one curly quote is likelier than two signs."""
    if encoding in LATIN:
        return len(ODD.findall(sample.decode(encoding, "replace"))), len(sample)
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(sample, final=len(sample) < SAMPLE_BYTES)
    except UnicodeDecodeError:
        return math.inf, 0
    odd = len(ODD.findall(WIDE.sub(" ", text))) + 2 * len(SWALLOWED.findall(text)) - 2 * len(WELL_PLACED.findall(text))
    return odd, len(sample) + 1 if odd > 0 else len(text)
