"""Gives an MP3 the header that says how long it is and where its sound begins, as many recorders write none.

Without one, libsndfile guesses the length from the first frame and stops there, and every word comes up to 0.14 s late.
"""

import struct

TWO_FRAMES = 2 * 1441  # bytes, at most
SHORTEST_FRAME = 24  # bytes
USUAL_DELAY = 576  # samples that an encoder puts before the sound

_RATES = {3: (44_100, 48_000, 32_000), 2: (22_050, 24_000, 16_000), 0: (11_025, 12_000, 8_000)}  # by version
_KILOBITS = (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_KILOBITS_AT_LOW_RATES = (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)


def begins(data: bytes) -> bool:
    """Whether one frame follows another, as chance can make one header."""
    size = _frame_size(data)
    return bool(size and _frame_size(data[size:]))


def states_length(data: bytes) -> bool:
    return b"Xing" in data[:42] or b"Info" in data[:42]


def header_for(data: bytes, size: int) -> bytes:
    """For the file of `size` bytes that begins with `data`. It states the most frames that would fit."""
    start = bytes([data[0], data[1] | 1, 0x90 | data[2] & 0x0C, data[3]])  # with no checksum, and room for what follows
    high_rate, mono = data[1] >> 3 & 3 == 3, data[3] >> 6 == 3
    side_information = bytes((17 if mono else 32) if high_rate else (9 if mono else 17))
    frames = b"Xing" + struct.pack(">II", 1, min(size // SHORTEST_FRAME, 2**31 - 1))
    delay = b"LAME3.100" + bytes(12) + (USUAL_DELAY << 12).to_bytes(3)
    return (start + side_information + frames + delay).ljust(_frame_size(start), b"\0")


def _frame_size(data: bytes) -> int:
    """0 if `data` does not begin with a frame of MPEG layer III."""
    if len(data) < 4 or data[0] != 0xFF or data[1] & 0xE6 != 0xE2:
        return 0
    version, bits, rate, padding = data[1] >> 3 & 3, data[2] >> 4, data[2] >> 2 & 3, data[2] >> 1 & 1
    if version not in _RATES or bits in (0, 15) or rate == 3:
        return 0
    per_kilobit, kilobits = (144_000, _KILOBITS) if version == 3 else (72_000, _KILOBITS_AT_LOW_RATES)
    return per_kilobit * kilobits[bits - 1] // _RATES[version][rate] + padding
