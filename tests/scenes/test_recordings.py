import struct

import numpy as np
import pytest
import soundfile

from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import RATE
from voice_blurt.scenes.recordings import blocks, open_recording, write_recording


def tone(rate, seconds=1.01, channels=2):
    """440 Hz, each channel half as loud as the one before."""
    return np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate)[:, None] / 2 ** np.arange(1, channels + 1)


def hiss(seconds):
    return np.random.default_rng(0).uniform(-0.5, 0.5, (seconds * RATE, 2))


@pytest.fixture
def write(tmp_path):
    def write(sound, rate=RATE, name="sound.wav", **options):
        soundfile.write(tmp_path / name, sound, rate, **options)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("kind", "samples", "rate", "channels"),
    [
        ("WAV", "PCM_U8", 8_000, 1),
        ("WAV", "ULAW", 8_000, 1),
        ("WAV", "PCM_16", 11_025, 2),
        ("WAV", "PCM_16", 16_000, 32),
        ("WAV", "PCM_24", 44_100, 3),
        ("WAVEX", "PCM_32", 48_000, 6),
        ("RF64", "FLOAT", 96_000, 2),
        ("WAV", "DOUBLE", 22_050, 1),
        ("FLAC", "PCM_16", 32_000, 8),
        ("FLAC", "PCM_24", 192_000, 4),
        ("AIFF", "PCM_16", 44_100, 2),
    ],
)
def test_every_usual_file_gives_the_same_sound_at_the_same_time(write, kind, samples, rate, channels):
    recording = open_recording(write(tone(rate, channels=channels), rate, format=kind, subtype=samples))
    read = list(blocks(recording, None))
    sound = np.concatenate([block.samples for block, _ in read])
    assert sound.dtype == np.float32
    np.testing.assert_allclose(sound[200:16_000], tone(RATE, channels=channels)[200:16_000], atol=0.02)
    assert len(sound) == pytest.approx(1.01 * RATE, abs=1)
    assert [block.start for block, _ in read] == [0, *(block.end for block, _ in read[:-1])]
    assert all(0 < len(block.samples) == len(block.host) <= RATE / 50 for block, _ in read)
    assert read[-1][1] == recording.seconds


@pytest.mark.parametrize("rate", [8_000, 16_000, 44_100])
def test_a_block_owes_nothing_to_sound_after_the_time_that_it_claims(write, rate):
    sound = tone(rate)
    block, taken = list(blocks(open_recording(write(sound, rate)), None))[20]
    sound[round(taken * rate) :] = 0.9
    again, _ = list(blocks(open_recording(write(sound, rate, "spoilt.wav")), None))[20]
    np.testing.assert_array_equal(again.samples, block.samples)


@pytest.mark.parametrize("seconds", [0.5, 2])
def test_the_host_may_have_another_rate_and_length(write, seconds):
    host = open_recording(write(tone(48_000, seconds), 48_000, "host.wav"))
    sent = np.concatenate([block.host for block, _ in blocks(open_recording(write(hiss(1))), host)])
    assert len(sent) == RATE
    np.testing.assert_allclose(sent[200:7_800], tone(RATE).mean(axis=1)[200:7_800], atol=0.001)
    assert sent[8_001:].any() == (seconds > 0.5)


@pytest.mark.parametrize("kind", ["WAV", "WAVEX", "RF64", "AIFF", "FLAC"])
@pytest.mark.parametrize("kept", [20, 100, 30_000, -500])
def test_a_cut_file_is_refused_before_it_is_played(write, kind, kept):
    path = write(hiss(3), format=kind)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(Mistake, match="cut short"):
        open_recording(path)


@pytest.mark.parametrize("stated", [0xFFFFFFFF, 0x80000000, 0x7FFFF000, 64_044])
def test_a_wav_that_was_written_to_a_pipe_or_counts_its_header_is_not_cut(write, stated):
    path = write(hiss(1))
    data, size = path.read_bytes(), struct.pack("<I", stated)
    path.write_bytes(data[:4] + size + data[8:40] + size + data[44:])
    assert open_recording(path).whole().shape == (RATE, 2)


def test_damage_in_the_middle_of_a_flac_is_a_mistake(write):
    path = write(hiss(5), format="FLAC")
    data = path.read_bytes()
    path.write_bytes(data[:50_000] + bytes(2_000) + data[52_000:])
    with pytest.raises(Mistake, match="damaged"):
        open_recording(path).whole()


@pytest.mark.parametrize("value", [np.nan, np.inf, -1e30])
def test_samples_that_are_no_sound(write, value):
    sound = hiss(2)
    sound[RATE + 5, 1] = value
    with pytest.raises(Mistake, match=r"NaN or impossible samples near 1\.0 s"):
        open_recording(write(sound, subtype="FLOAT")).whole()


@pytest.mark.parametrize(
    ("shape", "rate", "message"),
    [((0, 1), RATE, "empty"), ((9, 33), RATE, "33 channels"), ((9, 1), 1, "1 Hz"), ((9, 1), 10**9, "1,000,000,000 Hz")],
)
def test_limits(write, shape, rate, message):
    with pytest.raises(Mistake, match=message):
        open_recording(write(np.zeros(shape), rate))


def stating(frames, path):
    data = path.read_bytes()
    path.write_bytes(data[:22] + struct.pack(">I", frames) + data[26:])
    return path


def test_the_limit_of_length(write):
    with pytest.raises(Mistake, match="longer than 12 hours"):
        open_recording(stating(13 * 3600 * RATE, write(hiss(1), format="FLAC")))


def test_a_flac_that_was_written_to_a_pipe_states_no_length(write):
    assert open_recording(stating(0, write(hiss(5), format="FLAC"))).whole().shape == (5 * RATE, 2)


def test_what_is_no_recording(tmp_path):
    (tmp_path / "empty.wav").touch()
    (tmp_path / "text.raw").write_text("answer,definition")
    causes = {"empty.wav": "is empty", "text.raw": "not a WAV, FLAC", "gone.wav": "no such file", ".": "not a file"}
    for name, cause in causes.items():
        with pytest.raises(Mistake, match=cause):
            open_recording(tmp_path / name)


@pytest.mark.parametrize("start", [b"\xff\xfb\x90\x00", b"ID3\3\0\0\0\0\0\0\xff\xfb\x90\x00"])
def test_what_begins_like_an_mp3_is_refused_without_a_word_from_its_decoder(write, capfd, start):
    path = write(hiss(1))
    path.write_bytes(start + path.read_bytes())
    with pytest.raises(Mistake, match="not a WAV, FLAC"):
        open_recording(path)
    assert capfd.readouterr().err == ""


def test_a_flac_with_an_id3_tag(write):
    path = write(hiss(1), format="FLAC")
    path.write_bytes(b"ID3\3\0\0\0\0\1\2" + bytes(130) + path.read_bytes())
    assert open_recording(path).whole().shape == (RATE, 2)


def test_a_file_that_has_changed_is_looked_at_afresh(write):
    assert open_recording(write(hiss(1))).seconds == 1
    assert open_recording(write(hiss(2))).seconds == 2


@pytest.mark.parametrize(("channels", "name"), [(8, "take.1.flac"), (9, "take.1.wav")])
def test_what_is_written_reads_back_clipped_and_not_wrapped(tmp_path, channels, name):
    sound = 3 * tone(RATE, channels=channels)
    assert write_recording(tmp_path / "take.1", sound) == tmp_path / name
    np.testing.assert_allclose(open_recording(tmp_path / name).whole(), sound.clip(-1, 1), atol=1e-6)
