"""`voice-blurt replay`, with Vosk, on the fixtures and on files made from them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from tests.rigs.room import Room, speech
from voice_blurt.cli import main, replay
from voice_blurt.hearing.block import RATE
from voice_blurt.speech.recognisers import load_recogniser

FIXTURES = Path(__file__).parents[2] / "audio_fixtures"
ALONE = soundfile.read(FIXTURES / "alone.flac")[0]  # seat 2 says "house" at 0.5 s


@pytest.fixture(scope="module")
def vosk(vosk_model):
    return load_recogniser(vosk_model, pytest.fail)


@pytest.fixture
def run(vosk, capsys, monkeypatch, tmp_path):
    """In a folder with a copy of the fixtures, and with the model loaded only once."""
    monkeypatch.setattr(
        replay, "load_recogniser", lambda folder, warn: load_recogniser(folder, warn) if folder else vosk
    )
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return lambda words: (main(["replay", *words.split()]), *capsys.readouterr())


@pytest.fixture
def rulings(run):
    def rulings(words):
        code, out, err = run(f"--json {words}")
        assert (code, err) == (0, "")
        return [json.loads(line) for line in out.splitlines()]

    return rulings


def edit(name, **keys):
    Path(name).write_text(json.dumps(json.loads(Path(name).read_text()) | keys))


def test_json_is_a_line_for_each_scene(rulings):
    won, lost = rulings("./alone.json silence.json")
    assert (won["scene"], won["winners"], won["heard"][0]["text"]) == ("./alone.json", [2], "house")
    assert won["said_at"] == pytest.approx(0.5, abs=0.1)
    assert 0.8 < won["ruled_at"] <= len(ALONE) / RATE
    assert lost == {"scene": "silence.json", "winners": [], "ruled_at": None, "said_at": None, "heard": []}


def test_the_timeline_gives_the_ruling_that_json_gives(run, rulings):
    code, out, _ = run("race.json")
    title, first, *_, ruling, total = out.splitlines()
    assert (code, title, total) == (0, 'race.json: "window"', "1 of 1 ruled as expected.")
    assert "seat 3" in first and "window" in first
    assert ruling.startswith("   Seat 3 wins") and f"Ruled at {rulings('race.json')[0]['ruled_at']:.2f} s" in ruling


def test_an_unmet_expectation_exits_with_1_and_the_rest_are_still_ruled_on(run):
    edit("alone.json", expect={"winners": [1, 3]})
    code, out, err = run("--json alone.json silence.json")
    assert (code, len(out.splitlines())) == (1, 2)
    assert err == "alone.json: expected seats 1 and 3, but the ruling is for seat 2.\n"


def folder_of(*names):
    """With a scene for each of these fixtures."""
    Path("mine").mkdir()
    for name in names:
        scene = json.loads(Path(f"{name}.json").read_text())
        least = {"audio": f"../{name}.flac", "answer": scene["answer"], "expect": scene["expect"]}
        Path("mine", f"{name}.json").write_text(json.dumps(least))


def test_a_folder_stands_for_its_scenes_in_order(rulings):
    folder_of("silence", "alone")
    Path("mine/._alone.json").write_bytes(b"\0\5\x16\7")  # as macOS leaves on a memory stick
    shutil.copy("alone.flac", "mine")
    assert [(Path(each["scene"]).name, each["winners"]) for each in rulings("mine")] == [
        ("alone.json", [2]),
        ("silence.json", []),
    ]


def test_a_folder_without_scenes_stands_for_its_recordings(run, rulings):
    folder_of()
    assert run("mine") == (2, "", "voice-blurt: mine: it has no scenes (JSON files) and no recordings\n")
    soundfile.write("mine/a.MP3", ALONE[:, 1], RATE, format="MP3")
    soundfile.write("mine/b.opus", ALONE[:, 1], RATE, "OPUS", format="OGG")
    assert [each["said_at"] for each in rulings("mine --answer house")] == pytest.approx([0.5, 0.5], abs=0.06)


def test_what_a_folder_leaves_out_is_named(run):
    Path("mine/monday").mkdir(parents=True)
    shutil.copy("alone.flac", "mine/monday")
    shutil.copy("alone.flac", "mine/voice 1")
    code, _, err = run("mine --answer house")
    assert (code, len(err.splitlines())) == (2, 1) and "monday" in err and "voice 1" in err
    shutil.copy("alone.flac", "mine/IMG_1.MOV")
    code, out, err = run("mine --answer house")
    assert code == 0 and "IMG_1.MOV" in out and "monday" in err and "voice 1" in err
    Path("mine/IMG_1.MOV.json").write_text('{"title": "as a photo library exports it"}')
    assert "its recordings are not ruled on" in run("mine --answer house")[2]


def test_bad_scenes_stop_no_others_and_the_exit_code_tells(run):
    folder_of("alone", "silence")
    soundfile.write("nan.wav", np.full(RATE, np.nan), RATE, "FLOAT")  # which shows only once it is listened to
    Path("mine/a.json").write_text("{")
    Path("mine/b.json").write_text(json.dumps({"audio": "../nan.wav", "answer": "house"}))
    edit("mine/silence.json", expect={"winners": [1]})
    code, out, err = run("gone.json mine")
    assert (code, out.splitlines()[-2:]) == (2, ["1 of 2 ruled as expected.", "3 could not be ruled on."])
    causes = ("gone.json: there is no", "a.json: it is not valid JSON", "NaN", "silence.json: expected seat 1")
    assert all(cause in line for cause, line in zip(causes, err.splitlines(), strict=True))


def test_a_misspelt_key_is_warned_of_and_the_scene_is_still_ruled_on(run):
    edit("silence.json", expected={"winners": [1]})
    code, out, err = run("--json silence.json")
    assert (code, json.loads(out)["winners"]) == (0, [])
    assert err == 'silence.json: "expected" is ignored. Did you mean "expect"?\n'


@pytest.mark.parametrize(
    ("channels", "codes"),
    [([0, 1, 2], {"2": 0, "anybody": 0, "1,2": 1, "nobody": 1}), ([1], {"anybody": 0, "1": 1, "nobody": 1})],
)
def test_a_bare_recording_takes_an_expectation(run, channels, codes):
    soundfile.write("a.wav", ALONE[:, channels], RATE)
    assert {seats: run(f"a.wav --json --answer house --expect {seats}")[0] for seats in codes} == codes


@pytest.mark.parametrize(("answer", "anybody", "code"), [("house", True, 0), ("carpet", True, 1), ("house", False, 1)])
def test_a_mono_scene_can_expect_anybody(run, answer, anybody, code):
    soundfile.write("a.wav", ALONE[:, 1], RATE)
    Path("a.json").write_text(json.dumps({"audio": "a.wav", "answer": answer, "expect": {"anybody": anybody}}))
    assert run("a.json")[0] == code


@pytest.mark.parametrize(("given", "right"), [("a.json", 1), ("a.json", 0.7), ("a.wav --answer house", 0.6)])
def test_a_word_that_stands_out_on_no_channel_is_still_heard(rulings, given, right):
    soundfile.write("a.wav", ALONE[:, [1, 1]] * [1, right], RATE)
    Path("a.json").write_text(json.dumps({"audio": "a.wav", "answer": "house"}))
    (ruling,) = rulings(f"{given} --expect anybody")
    assert (ruling["winners"], ruling["said_at"]) == ([], pytest.approx(0.5, abs=0.1))


def test_the_hosts_own_word_is_nobodys_even_without_a_sound_check(rulings):
    edit("host-alone.json", sound_check=None)
    assert rulings("host-alone.json")[0]["said_at"] is None


@pytest.mark.parametrize(("gain", "offset"), [(1, 0.1), (0.01, 0), (0.01, -0.1)])
def test_a_dc_offset_or_a_quiet_recording_keeps_the_seat(rulings, gain, offset):
    soundfile.write("a.wav", ALONE[:RATE] * gain + offset, RATE)  # It ends with the word, where a click would show.
    (ruling,) = rulings("a.wav --answer house")
    assert (ruling["winners"], len(ruling["heard"])) == ([2], 1)


@pytest.mark.parametrize(
    ("cell", "winners"), [("<b>a house</b> (building)", [2]), ("hut, house", [2]), ("cat (house)", [])]
)
def test_the_answer_is_read_like_a_decks_cell(run, capsys, cell, winners):
    assert main(["replay", "--json", "alone.flac", "--answer", cell]) == 0
    assert json.loads(capsys.readouterr().out)["winners"] == winners


def test_the_scenes_own_answers_keep_its_expectation(run):
    edit("silence.json", answer="sofa", also=["couch"], expect={"winners": [1]})
    assert run("silence.json --answer couch|sofa")[0] == 1


def test_why_says_what_a_refused_word_sounded_like_by_how_much_and_whose_it_was(run):
    assert "(no words)" not in run("near-miss.json")[1]
    out = run("near-miss.json --why")[1]
    assert all(words in out for words in ('"mouse"', "Points behind", "wrong guess", "seat 2's voice"))


@pytest.mark.parametrize(("scene", "reason"), [("alone", "answer"), ("near-miss", "other-words")])
def test_why_only_adds_to_the_json(rulings, scene, reason):
    (explained,) = rulings(f"{scene}.json --why")
    why = explained["heard"][0].pop("why")
    assert explained.pop("taken_for_host") == [] and [explained] == rulings(f"{scene}.json")
    assert (why["reason"], why["candidates"][0]["answer"]) == (reason, reason == "answer")
    assert why["share"] > 0.9 and (why["lead"] is None) == (reason != "answer")


def test_why_says_whose_voice_a_wrong_word_was_at_one_microphone(rulings, monkeypatch, voiceprinter):
    monkeypatch.setattr(replay, "load_voiceprinter", lambda warn: voiceprinter)
    players = [f"sound-checks/close.player{seat}.flac" for seat in (1, 2, 3)]
    for channel, name in [*enumerate(players), (1, "alone.flac")]:
        soundfile.write(name, soundfile.read(name)[0][:, channel], RATE)
    edit("alone.json", sound_check={"players": players})
    (heard,) = rulings("alone.json --answer carpet --why")[0]["heard"]
    seats = [each["seat"] for each in heard["why"]["voice"]["seats"]]
    assert (heard["seat"], seats[0], len(seats)) == (None, 2, 3) and "to seat 2" in heard["why"]["explanation"]


def test_why_shows_an_answer_that_was_taken_for_the_hosts_own(run):
    room = Room("mono")  # Its loudspeaker comes on late, so that the echo is not yet known.
    muted, on = room.record(2), room.record(2, host=speech("window"), host_at=0.6)
    soundfile.write("a.wav", np.vstack([muted.audio, on.audio]), RATE)
    soundfile.write(
        "host.wav", np.concatenate([speech("The glass part of a wall in your room")[: 2 * RATE], on.host]), RATE
    )
    Path("a.json").write_text(json.dumps({"audio": "a.wav", "host": "host.wav", "answer": "window"}))
    out = run("a.json --why")[1]
    assert "taken for the host's own voice" in out and "Nobody has it" in out


def test_no_scene_is_changed_by_those_before_it(rulings):
    first, *_, last = rulings("race.json host-alone.json crowd.json race.json")
    assert first == last


@pytest.mark.parametrize("rate", [RATE, 44_100])
def test_the_ruling_owes_nothing_to_what_comes_after_it(rulings, rate):
    sound = soxr.resample(np.pad(ALONE, ((0, RATE), (0, 0))), RATE, rate)
    soundfile.write("alone.flac", sound, rate)
    (before,) = rulings("alone.json")
    later = sound[round(before["ruled_at"] * rate) :]
    later[:] = np.random.default_rng(0).uniform(-0.3, 0.3, later.shape)
    soundfile.write("alone.flac", sound, rate)
    assert rulings("alone.json") == [before]


def test_a_word_that_ends_with_the_recording(rulings):
    soundfile.write("alone.flac", ALONE[: round(1.05 * RATE)], RATE)
    (ruling,) = rulings("alone.json")
    assert (ruling["winners"], ruling["ruled_at"]) == ([2], 1.05)


def test_the_tie_window_is_in_milliseconds(run):
    edit("array-race.json", expect={"winners": [1, 2]})
    assert [run(f"array-race.json --tie-window {window}")[0] for window in (20, 500)] == [1, 0]


def test_strictness_reaches_the_listener(run, monkeypatch):
    asked, real = [], replay.replay_scene
    monkeypatch.setattr(replay, "replay_scene", lambda *args: asked.append(args[2]) or real(*args))
    assert run("silence.json --strictness kind")[0] == run("silence.json")[0] == 0
    assert asked == ["kind", "normal"]


@pytest.mark.parametrize(
    ("name", "rate", "channels", "winners"),
    [("a.wav", 48_000, [0, 1, 2], [2]), ("a.flac", 8_000, [1], []), ("a.WAV", 44_100, [1, 1], [])],
)
def test_a_bare_recording_gives_a_seat_only_where_its_channels_tell_one(rulings, name, rate, channels, winners):
    soundfile.write(name, soxr.resample(ALONE[:, channels], RATE, rate), rate)
    (ruling,) = rulings(f"{name} --answer cottage|house")
    assert (ruling["winners"], ruling["said_at"]) == (winners, pytest.approx(0.5, abs=0.1))
    assert rulings(f"{name} --answer carpet")[0]["said_at"] is None


def test_another_answer_sets_the_expectation_aside(rulings):
    assert rulings("alone.json --answer carpet")[0]["winners"] == []


def test_an_answer_that_the_recogniser_does_not_know_is_pointed_out(run):
    assert 'does not know the word "qwzzx"' in run("silence.json --answer qwzzx")[2]


def test_plot(rulings):
    assert rulings("race.json --plot race.png")[0]["winners"] == [3]
    assert Path("race.png").read_bytes().startswith(b"\x89PNG")


def test_plot_without_its_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    code, _, err = run("race.json --plot race.png")
    assert code == 2 and "pip install matplotlib" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("gone.json", "gone.json: there is no such file"),
        ("race.json", "race.flac: it is cut short"),
        ("sound-checks", "its bare recordings need --answer"),
        ("alone.json --expect 0", "give seats from 1"),
        ("alone.flac", "needs --answer"),
        ("README.md --answer house", "not a WAV, FLAC"),
        ("nan.wav --answer house", "NaN"),
        ("alone.flac --answer |", "no word in it"),
        ("alone.json --model gone", "gone"),
        ("alone.json --strictness cruel", "--strictness"),
        ("alone.json --tie-window nan", "from 0 to 1000"),
        ("alone.json tie.json --plot a.png", "one scene"),
        ("alone.json --plot alone.json", "ends in .png"),
        ("alone.json --plot gone/a.png", "cannot be written"),
    ],
)
def test_a_mistake_is_one_message_and_no_ruling(run, words, cause):
    Path("race.flac").write_bytes(Path("race.flac").read_bytes()[:-2_000])
    soundfile.write("nan.wav", np.full(RATE, np.nan), RATE, "FLOAT")
    code, out, err = run(f"--json {words}")
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_replay_needs_no_portaudio_and_prints_nothing_but_json(vosk_model):
    code = "import sys; sys.modules['sounddevice'] = None; from voice_blurt.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "replay", "--json", "--model", vosk_model, FIXTURES / "alone.json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr, json.loads(done.stdout)["winners"]) == (0, "", [2])
