"""Tells a sound file's format by what it holds, as phones and messengers give files any name."""

import os
from collections.abc import Mapping
from enum import Enum
from typing import BinaryIO

from voice_blurt.scenes import mp3

LONGEST_OGG_PAGE = 65_307  # bytes
# Ogg has the centre second and the bass last. For each count of channels, where it has each of WAV's.
OGG_ORDERS = {
    3: (0, 2, 1),
    5: (0, 2, 1, 3, 4),
    6: (0, 2, 1, 5, 3, 4),
    7: (0, 2, 1, 6, 5, 3, 4),
    8: (0, 2, 1, 7, 5, 6, 3, 4),
}


class Unreadable(Exception):
    """Why a sound file cannot be read, without its name."""


class Format(Enum):
    """The values are ffmpeg's names for them."""

    LOSSLESS = ""  # WAV, FLAC or AIFF
    MP3 = "mp3"
    OGG = "ogg"  # Vorbis or Opus
    M4A = "mov"  # with 3gp, and a video's sound
    AAC = "aac"
    AMR = "amr"
    CAF = "caf"
    WEBM = "matroska"


BUILT_IN = (Format.LOSSLESS, Format.MP3, Format.OGG)  # the others need a decoder
UNKNOWN = "it is not a WAV, FLAC, MP3, Ogg or m4a recording, or its header is damaged or cut short"
_SIGNATURES: dict[Format, bytes | tuple[bytes, ...]] = {
    Format.LOSSLESS: (b"RIFF", b"RIFX", b"RF64", b"FORM", b"fLaC"),
    Format.OGG: b"OggS",
    Format.AAC: (b"\xff\xf0", b"\xff\xf1", b"\xff\xf8", b"\xff\xf9"),
    Format.AMR: b"#!AMR",
    Format.CAF: b"caff",
    Format.WEBM: b"\x1a\x45\xdf\xa3",
}
_MOST_TAGS, _MOST_PADDING = 4, 2**16


def format_of(file: BinaryIO) -> Format:
    """Leaves the file where its sound begins, past any tags."""
    if _peek(file, 8)[4:] == b"ftyp":
        return Format.M4A
    _skip_tags(file)
    start = _peek(file, mp3.TWO_FRAMES)
    for found, signatures in _SIGNATURES.items():
        if start.startswith(signatures):
            return found
    if mp3.begins(start):
        return Format.MP3
    raise Unreadable(UNKNOWN)


def _skip_tags(file: BinaryIO) -> None:
    for _ in range(_MOST_TAGS):
        if not (tag := _peek(file, 10)).startswith(b"ID3"):
            return
        file.seek(10 + sum(byte << 7 * place for place, byte in enumerate(reversed(tag[6:]))), os.SEEK_CUR)
        after = _peek(file, _MOST_PADDING)
        file.seek(len(after) - len(after.lstrip(b"\0")), os.SEEK_CUR)


def _peek(file: BinaryIO, size: int) -> bytes:
    data = file.read(size)
    file.seek(-len(data), os.SEEK_CUR)
    return data


def ogg_is_cut(file: BinaryIO) -> bool:
    """Whether it ends in the middle of a page. Some messengers never mark the last page as such."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - LONGEST_OGG_PAGE))
    _, found, page = file.read().rpartition(b"OggS")
    if not found or len(page) < 23:
        return True
    sizes = page[23 : 23 + page[22]]
    return len(page) < 23 + page[22] + sum(sizes)


def ogg_orders(file: BinaryIO) -> Mapping[int, tuple[int, ...]]:
    """Converters put channels into Ogg's order, which would move the seats. libsndfile leaves them be, both ways."""
    file.seek(0)
    headers = file.read(4096)
    head, tags = (headers.partition(name)[2] for name in (b"OpusHead", b"OpusTags"))
    unordered = head[10:11] == b"\xff"  # its "mapping family"
    comments = tags[4 + int.from_bytes(tags[:4], "little") :][:4]  # their count, which follows the codec's name
    by_libsndfile = b"libsndfile" in headers or comments == bytes(4)  # Converters sign an Opus, and it does not.
    return {} if unordered or by_libsndfile else OGG_ORDERS
