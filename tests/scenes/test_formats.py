"""Recordings as phones and messengers save them."""

import os
import random
import subprocess
import sys
import tempfile

import numpy as np
import pytest
import soundfile

from tests.rigs.damage import damaged
from tests.rigs.needs import program
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE
from voice_blurt.scenes import decoders, mp3
from voice_blurt.scenes.recordings import open_recording

M4A = b"\0\0\0\x18ftypM4A " + bytes(100)
posix = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")


def beeps(rate, channels=1, seconds=2):
    """Channel k sounds for 0.1 s, from 0.5 + 0.2 k seconds on."""
    times = np.arange(seconds * rate)[:, None] / rate - 0.5 - 0.2 * np.arange(channels)
    return 0.5 * np.sin(2 * np.pi * 700 * times) * ((times >= 0) & (times < 0.1))


def assert_on_time(path, channels=1):
    recording = open_recording(path)
    onsets = (np.abs(recording.whole()) > 0.2).argmax(axis=0) / RATE
    assert onsets == pytest.approx(0.5 + 0.2 * np.arange(channels), abs=0.003)
    assert 2 <= round(recording.seconds, 2) < 2.2


@pytest.fixture
def path(tmp_path):
    """Named as no recording is, and as an option or a protocol might be."""
    return tmp_path / "-i concat;voice note.txt"


@pytest.fixture
def no_decoder(monkeypatch, tmp_path):
    (folder := tmp_path / "programs").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    return folder


@pytest.fixture
def convert(tmp_path, path):
    ffmpeg = program("ffmpeg")

    def convert(options, channels=1):
        soundfile.write(tmp_path / "in.wav", beeps(48_000, channels), 48_000)
        subprocess.run([ffmpeg, "-v", "error", "-i", tmp_path / "in.wav", *options.split(), path], check=True)
        return path

    return convert


@pytest.mark.parametrize(
    ("kind", "samples", "rate", "channels"),
    [
        ("MP3", None, 44_100, 2),
        ("MP3", None, 8_000, 1),
        ("OGG", "VORBIS", 44_100, 3),
        ("OGG", "OPUS", 16_000, 1),
        ("OGG", "OPUS", 48_000, 3),
    ],
)
def test_mp3_and_ogg_need_no_decoder_and_keep_their_times(path, no_decoder, kind, samples, rate, channels):
    soundfile.write(path, beeps(rate, channels), rate, samples, format=kind)
    assert_on_time(path, channels)


@pytest.mark.parametrize(("rate", "channels"), [(8_000, 1), (22_050, 2), (44_100, 1), (48_000, 2)])
def test_an_mp3_that_states_no_length_is_read_to_its_end_and_on_time(path, capfd, rate, channels):
    """Its first frames are far larger than the rest, so a length that is guessed from them is too short."""
    sound = beeps(rate, channels)
    sound[: rate // 5] = np.random.default_rng(0).uniform(-0.05, 0.05, (rate // 5, channels))
    soundfile.write(path, sound, rate, format="MP3")
    data = path.read_bytes()
    tag = b"ID3\3\0\0\0\0\1\2" + bytes(130 + 7)  # with more padding than it owns up to
    path.write_bytes(tag + data[mp3._frame_size(data) :] + b"TAG" + bytes(125))
    assert_on_time(path, channels)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("options", "channels"),
    [
        ("-f mp3 -ar 16000", 2),
        ("-f ogg -c:a libvorbis", 6),
        ("-f opus -b:a 16k -application voip -frame_duration 120", 1),
        ("-f opus", 6),
        ("-f opus -mapping_family 255", 3),
        ("-f ogg -c:a flac", 2),
        ("-f ipod -ar 44100", 2),
        ("-f 3gp -c:a aac -ar 16000", 1),
        ("-f webm", 1),
    ],
)
def test_what_a_converter_wrote_keeps_its_times_and_its_seats(convert, monkeypatch, tmp_path, options, channels):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert_on_time(convert(options, channels), channels)
    assert not [*scratch.iterdir()]


@pytest.mark.parametrize("options", ["-f mp3", "-f opus", "-f ipod", "-f ipod -movflags faststart"])
def test_a_cut_file_is_refused_in_one_message(convert, capfd, options):
    path = convert(options)
    path.write_bytes(path.read_bytes()[:-500])
    with pytest.raises(Mistake, match="cut short"):
        open_recording(path)
    assert capfd.readouterr().err == ""


def test_without_a_decoder_it_says_how_to_convert_an_m4a(path, no_decoder):
    path.write_bytes(M4A)
    with pytest.raises(Mistake, match=r"m4a, which needs a decoder.*ffmpeg.*convert it to WAV"):
        open_recording(path)


@pytest.mark.parametrize("start", [b"", M4A[:12]])
def test_a_playlist_is_not_followed(convert, tmp_path, start):
    convert("-f ipod").rename(tmp_path / "other.m4a")
    (tmp_path / "list.m4a").write_bytes(start + b"ffconcat version 1.0\nfile other.m4a\n")
    with pytest.raises(Mistake, match=r"not a WAV|cannot decode"):
        open_recording(tmp_path / "list.m4a")


@pytest.mark.parametrize(("limit", "value", "cause"), [("MAX_MINUTES", 0, "longer than"), ("MAX_BYTES", 9, "to over")])
def test_the_limits_on_what_is_decoded(convert, monkeypatch, limit, value, cause):
    monkeypatch.setattr(decoders, limit, value)
    with pytest.raises(Mistake, match=cause):
        open_recording(convert("-f ipod"))


def stand_in(path, script):
    path.write_text(f"#!/bin/sh\nPATH={os.defpath}\n{script}\n")
    path.chmod(0o755)


@posix
def test_a_decoder_that_hangs_is_stopped(path, no_decoder, monkeypatch):
    path.write_bytes(M4A)
    stand_in(no_decoder / "ffmpeg", "exec sleep 600")
    monkeypatch.setattr(decoders, "MAX_SECONDS", 0.1)
    with pytest.raises(Mistake, match=r"ffmpeg took over 0\.1 s"):
        open_recording(path)


@posix
def test_macos_has_a_decoder_of_its_own(path, no_decoder, tmp_path):
    path.write_bytes(M4A)
    soundfile.write(tmp_path / "made.wav", beeps(RATE), RATE, "FLOAT")
    stand_in(
        no_decoder / "afconvert",
        f'[ "$1 $2 $3 $4" = "-f WAVE -d LEF32@16000" -a -f "$5" ] && cp {tmp_path}/made.wav "$6"',
    )
    assert_on_time(path)


@pytest.mark.parametrize(("kind", "samples"), [("MP3", None), ("OGG", "VORBIS"), ("OGG", "OPUS")])
def test_a_damaged_file_is_read_or_refused_and_nothing_is_printed(tmp_path, no_decoder, capfd, kind, samples):
    soundfile.write(tmp_path / "whole", beeps(RATE, seconds=1), RATE, samples, format=kind)
    chance, data, seen = random.Random(4), (tmp_path / "whole").read_bytes(), set()
    for attempt in range(100):
        (path := tmp_path / f"{attempt}").write_bytes(damaged(data, chance) if attempt else data)
        try:
            seen.add(bool(np.isfinite(open_recording(path).whole()).all()))
        except Mistake:
            seen.add("refused")
    assert (seen, capfd.readouterr().err) == ({True, "refused"}, "")
