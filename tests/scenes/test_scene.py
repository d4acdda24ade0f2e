"""Reading and writing scenes. tests/test_fixtures.py and tests/cli/test_replay.py rule on them."""

import errno
import json
import random
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.rigs.damage import damaged
from voice_blurt.errors import Mistake
from voice_blurt.hearing.block import ANYBODY, RATE
from voice_blurt.hearing.seating import SoundCheck, by_channel, one_for_all
from voice_blurt.scenes import scene as scenes
from voice_blurt.scenes.scene import bare_scene, load_scene, save_scene, seating_of
from voice_blurt.text import plain

SOUND = np.random.default_rng(0).uniform(-0.3, 0.3, (RATE // 2, 2)).astype(np.float32)
LEAST = {"audio": "two.flac", "answer": "house"}
CHECK = {"players": ["two.flac", "two.flac"], "loudspeaker": {"audio": "two.flac", "host": "one.wav"}}
MOST = LEAST | {
    "format": 1,
    "also": ["home"],
    "host": "one.wav",
    "devices": ["USB", "USB"],
    "sound_check": CHECK | {"teams": [1, 2]},
    "expect": {"winners": [2.0, 1], "kind": "tie"},
}


@pytest.fixture
def load(tmp_path):
    soundfile.write(tmp_path / "two.flac", SOUND, RATE)
    soundfile.write(tmp_path / "one.wav", SOUND[:, 0], RATE)

    def load(scene):
        (tmp_path / "scene.json").write_bytes(scene if isinstance(scene, bytes) else json.dumps(scene).encode())
        return load_scene(tmp_path / "scene.json")

    return load


def test_only_audio_and_answer_are_needed_and_then_channel_k_is_seat_k(load):
    scene = load(LEAST | {"host": None, "expect": {}, "remark": [1]})
    assert (scene.answers, scene.host, scene.expect) == (("house",), None, None)
    assert [seating_of(scene).channel(seat) for seat in (1, 2)] == [0, 1]


def test_every_key(load):
    scene = load(MOST)
    assert (scene.answers, scene.host.channels, scene.expect) == (("house", "home"), 1, (1, 2))
    assert (scene.seating.devices, scene.seating.teams) == (("USB", "USB"), (1, 2))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scene_as_windows_saves_it(load, encoding):
    scene = load(json.dumps({"audio": ".\\two.flac", "answer": 7}, indent=1).replace("\n", "\r\n").encode(encoding))
    assert (scene.audio.channels, scene.answers) == (2, ("7",))


MISTAKES = [
    (b"", "is empty"),
    (b'{"audio": "two.flac",\n "ans', r"not valid JSON.*line 2"),
    (b"\xff\xfe\xfd", "not a scene"),
    (b"[" * 100_000, "not a scene"),
    (b'{"answer": ' + b"9" * 5_000 + b"}", "not a scene"),
    ([LEAST], "a JSON object"),
    ({"audio": "two.flac"}, '"answer" is missing'),
    ({"answer": "house"}, '"audio" is missing'),
    (LEAST | {"format": 2, "audio": {}}, "newer Voice Blurt"),
    (LEAST | {"answer": ["house"]}, "must be text"),
    (LEAST | {"answer": " ?\x1b "}, "no word in it"),
    (LEAST | {"answer": "a" * 501}, "500 characters"),
    (LEAST | {"also": "home"}, '"also" must be a list'),
    (LEAST | {"also": ["home"] * 50}, "50 answers"),
    (LEAST | {"audio": "gone.flac"}, r"gone\.flac: there is no such file"),
    (LEAST | {"audio": "a\0b"}, "no such file"),
    (LEAST | {"audio": "\ud800"}, "no such file"),
    (LEAST | {"audio": "."}, "not a file"),
    (LEAST | {"audio": "scene.json"}, "not a WAV, FLAC"),
    (LEAST | {"host": 3}, '"host" must be text'),
    (LEAST | {"devices": ["USB"]}, r"names 1 channels, but two\.flac has 2"),
    (LEAST | {"expect": {"winners": 2}}, '"winners" must be a list'),
    (LEAST | {"expect": {"winners": [True]}}, "whole number"),
    (LEAST | {"expect": {"winners": [0]}}, "numbered from 1"),
    (LEAST | {"sound_check": {"players": []}}, "1 to 12 players"),
    (LEAST | {"sound_check": {"players": ["two.flac"] * 13}}, "1 to 12 players"),
    (LEAST | {"sound_check": {"players": ["one.wav"]}}, r"one\.wav has 1 channels, but two\.flac has 2"),
    (LEAST | {"sound_check": CHECK | {"loudspeaker": {"audio": "one.wav", "host": "one.wav"}}}, "has 1 channels"),
    (LEAST | {"sound_check": CHECK | {"loudspeaker": {"audio": "two.flac"}}}, '"host" is missing'),
    (LEAST | {"sound_check": CHECK | {"teams": [1]}}, "a number for each"),
    (LEAST | {"seating": {"format": 1}}, "damaged"),
    (LEAST | {"seating": by_channel([0, 2], "aaa").to_json()}, r"needs 3 channels, but two\.flac has 2"),
    (LEAST | {"seating": one_for_all(1000, "aa").to_json()}, "1 to 32 seats"),
]


@pytest.mark.parametrize(("scene", "message"), MISTAKES, ids=[message for _, message in MISTAKES])
def test_mistake(load, scene, message):
    with pytest.raises(Mistake, match=rf"scene\.json: .*{message}"):
        load(scene)


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"expected": {"winners": [1]}}, '"expected" is ignored. Did you mean "expect"?'),
        ({"Expectation": {"anybody": True}}, '"Expectation" is ignored. Did you mean "expect"?'),
        ({"soundCheck": CHECK}, '"soundCheck" is ignored. Did you mean "sound_check"?'),
        ({"hots": "one.wav"}, '"hots" is ignored. Did you mean "host"?'),
        ({"expect": {"winner": [1]}}, '"winner" in "expect" is ignored. Did you mean "winners"?'),
        ({"expect": {"anyone": True}}, '"anyone" in "expect" is ignored. Did you mean "anybody"?'),
        ({"sound_check": CHECK | {"team": [1, 1]}}, '"team" in "sound_check" is ignored. Did you mean "teams"?'),
        ({"anybody": True}, '"anybody" is ignored. Did you mean "anybody" inside "expect"?'),
    ],
)
def test_a_key_that_is_nearly_a_known_one_is_warned_of(load, keys, warning):
    assert load(LEAST | keys).warnings == (warning,)


@pytest.mark.parametrize("expect", [{}, {"nobody": True}, {"seat": 2}, {"winners": None, "kind": "tie"}])
def test_an_expectation_that_checks_nothing_is_warned_of(load, expect):
    scene = load(LEAST | {"expect": expect})
    assert scene.expect is None and '"expect" checks nothing' in scene.warnings[-1]


def test_other_keys_are_not(load):
    own = dict.fromkeys(["note", "author", "date", "room", "audio_source", "comment", "", "x" * 10_000], 1)
    assert load(MOST | own | {"seating": by_channel([0, 1], "aa").to_json()}).warnings == ()


def test_a_missing_key_is_given_with_what_was_written_for_it(load):
    check = CHECK | {"loudspeaker": {"audio": "two.flac", "hosts": "one.wav"}}
    with pytest.raises(Mistake, match=r'"host" is missing\. "hosts" in "loudspeaker" is ignored'):
        load(LEAST | {"sound_check": check})


def test_limits_of_size(load, tmp_path):
    with pytest.raises(Mistake, match="larger than 20 MB"):
        load(b" " * 21 * 2**20)
    soundfile.write(tmp_path / "long.flac", np.zeros((151 * 4_000, 2)), 4_000)
    with pytest.raises(Mistake, match="more than 300 s in all"):
        load(LEAST | {"sound_check": {"players": ["long.flac"] * 2}})


def test_a_sound_check_is_learnt_once_until_its_files_change_and_each_scene_gets_a_copy(load, tmp_path, monkeypatch):
    learnt = []
    monkeypatch.setattr(scenes, "learn", lambda check: learnt.append(check) or by_channel([0, 1], "aa"))
    first, second = (seating_of(load(MOST | {"answer": answer})) for answer in ("cat", "dog"))
    assert len(learnt) == 1 and first is not second
    soundfile.write(tmp_path / "one.wav", SOUND[:100, 0], RATE)
    seating_of(load(MOST))
    assert len(learnt) == 2


@pytest.mark.parametrize(
    ("sound", "shared"),
    [
        (SOUND[:, :1], True),
        (SOUND[:, [0, 0]], True),
        (SOUND * [1, 0.9], True),
        (SOUND * 0, True),
        (SOUND[:, [0, 0]] * [0.3, 1], False),
        (SOUND * [1, 0], False),
        (SOUND[:, [0, 0]] * [0.003, 0.001], False),
        (SOUND[:, [0, 0]] * [0.1, 0.03] + 0.1, False),
        (SOUND[:, [0, 0]] * 0.1 + [0.1, 0], True),
    ],
    ids=["mono", "copied", "a laptop's pair", "silence", "bleed", "one channel dead", "quiet", "offsets", "one offset"],
)
def test_a_bare_recording_has_seats_only_if_its_channels_tell_people_apart(tmp_path, sound, shared):
    soundfile.write(tmp_path / "bare.wav", sound, RATE)
    assert bare_scene(tmp_path / "bare.wav", ["house"]).seating.shared == shared


def test_what_is_saved_loads(tmp_path):
    check = SoundCheck((SOUND, SOUND / 2), (SOUND / 3, SOUND[:, 1]), ("left", "right"), (1, 1))
    path = tmp_path / "new folder" / "café.2.json"
    save_scene(path, audio=SOUND, host=SOUND[:, 0], answers=("sofa", "couch"), check=check, winners=[2])
    scene = load_scene(path)
    assert (scene.answers, scene.expect, json.loads(path.read_text())["format"]) == (("sofa", "couch"), (2,), 1)
    assert (scene.seating.devices, scene.seating.teams) == (check.devices, check.teams)
    recordings = scene.audio, scene.host, *scene.seating.players, *scene.seating.loudspeaker
    for recording, sound in zip(recordings, (SOUND, SOUND[:, 0], *check.players, *check.loudspeaker), strict=True):
        np.testing.assert_allclose(recording.whole().squeeze(), sound, atol=1e-6)


@pytest.mark.parametrize(
    ("seating", "winners", "expect"),
    [
        (by_channel([1, 0], "aa"), [1], (1,)),
        (by_channel([1, 0], "aa"), None, None),
        (one_for_all(3, "aa"), [3], (ANYBODY,)),
        (one_for_all(3, "aa"), [], ()),
    ],
)
def test_a_saved_seating_and_what_can_be_expected_of_it(tmp_path, seating, winners, expect):
    save_scene(tmp_path / "a.json", audio=SOUND, host=None, answers=["cat"], seating=seating, winners=winners)
    scene = load_scene(tmp_path / "a.json")
    assert (scene.seating.to_json(), scene.expect) == (seating.to_json(), expect)


@pytest.mark.parametrize("name", ["a.json", "a.flac", "a.host.flac"])
def test_saving_replaces_nothing_unasked(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(Mistake, match=f"{name} already exists"):
        save_scene(tmp_path / "a.json", audio=SOUND, host=SOUND[:, 0], answers=["cat"])
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, "mine")]


def test_a_full_disk_leaves_the_old_scene_whole(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_scene(tmp_path / "a.json", audio=SOUND, host=None, answers=["cat"])
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(Mistake, match="No space left"):
        save_scene(tmp_path / "a.json", audio=SOUND / 2, host=None, answers=["dog"], overwrite=True)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


# Fuzzing: whatever the files hold, there is a scene that can be played, or a one-line Mistake.

TRIES = 300
VALUES = [None, True, -1, 0, 3, 10**30, 1.5, float("nan"), "", "\x1b[2J", "two.flac", "one.wav", "/", "x" * 300, [], {}]


def outcome(load, scene):
    try:
        scene = load(scene)
        assert all(answer == plain(answer) != "" for answer in scene.answers)
        assert all(np.isfinite(block.samples).all() for block, _ in scenes.blocks(scene.audio, scene.host))
    except Mistake as mistake:
        assert str(mistake) == plain(str(mistake))
        return "refused"
    return "read"


def mutated(value, chance):
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice([chance.choice(VALUES), [chance.choice(VALUES)]])
    copy = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = mutated(value[key], chance)
    return copy


def test_wrong_values(load):
    chance, seated = random.Random(1), LEAST | {"seating": by_channel([0, 1], "aa").to_json()}
    assert {outcome(load, mutated(chance.choice([MOST, seated]), chance)) for _ in range(TRIES)} == {"read", "refused"}


def test_damaged_json(load):
    chance, text = random.Random(2), json.dumps(MOST).encode()
    splices = [b'"', b"\\u0000", b"\\ud800", b"{", b"]", b"-", b"../"]
    assert {outcome(load, damaged(text, chance, splices)) for _ in range(TRIES)} == {"read", "refused"}


@pytest.mark.parametrize("name", ["two.flac", "one.wav"])
def test_damaged_recordings(load, tmp_path, name):
    chance, data, seen = random.Random(3), (tmp_path / name).read_bytes(), set()
    for attempt in range(TRIES):
        (tmp_path / f"{attempt}").write_bytes(damaged(data, chance, within=chance.choice([50, 50, None])))
        seen.add(outcome(load, LEAST | {"audio": f"{attempt}"}))
    assert seen == {"read", "refused"}
