"""Scores and settings."""

from random import Random

import pytest

from tests.rigs.games import DECK
from tests.rigs.practice import MISSED, RIGHT, kept_scores, practise
from voice_blurt.storage.scores import Scores
from voice_blurt.storage.settings import Remembered, Settings


def test_definitions_read_on_earlier_evenings_come_last(home):
    for card in DECK[:4]:
        Scores(home, pytest.fail).read(card)
    stacks = Scores(home, pytest.fail).pile(DECK, Random(0)).stacks
    assert [sorted(stack) for stack in stacks] == [[4, 5, 6, 7], [0, 1], [2, 3]]


def test_two_games_at_once_keep_each_others_scores_and_settings(home):
    scores, settings = [Scores(home, pytest.fail) for _ in "ab"], [Settings(home, pytest.fail) for _ in "ab"]
    practise(scores[0], *[RIGHT] * 4)
    practise(scores[1], *[RIGHT] * 7, name="ann")
    practise(scores[0], RIGHT, seconds=30)
    settings[0].remember_answers({"game": "solo"})
    settings[1].remember_seating("card", {"format": 1})
    assert kept_scores(home) == [4, 7]
    assert Settings(home, pytest.fail).remembered == Remembered({"game": "solo"}, {"card": {"format": 1}})


@pytest.mark.parametrize("rubbish", [b"{", b"\xff\xfe\x00", b"[1]", b'{"format":"1"}', b"[" * 100_000])
@pytest.mark.parametrize(("name", "kind"), [("scores.jsonl", Scores), ("settings.json", Settings)])
def test_a_damaged_file_is_kept_and_a_fresh_one_begun(home, name, kind, rubbish):
    (home / name).write_bytes(rubbish)
    warnings = []
    kind(home, warnings.append)
    assert "damaged" in warnings[0] and (home / f"{name}.damaged-1").read_bytes() == rubbish
    kind(home, pytest.fail)


def test_the_sound_lines_of_damaged_scores_are_not_lost(home):
    practise(home, *[RIGHT] * 4)
    with (home / "scores.jsonl").open("ab") as file:
        file.write(b'{"format":1,"run":{"na')
    warnings = []
    Scores(home, warnings.append)
    assert kept_scores(home) == [4] and "left out 1 of its 5 lines" in warnings[0]


def test_files_from_a_newer_version_are_left_alone(home):
    newer, warnings = b'{"format":9,"unknown":[]}\n', []
    for name in ("scores.jsonl", "settings.json"):
        (home / name).write_bytes(newer)
    practise(Scores(home, warnings.append), RIGHT)
    Settings(home, warnings.append).remember_answers({"game": "solo"})
    assert [path.read_bytes() for path in home.iterdir()] == [newer, newer]
    assert len(warnings) == 2 and all("newer version" in warning for warning in warnings)


def test_files_with_any_byte_changed_still_open(tmp_path):
    practise(tmp_path, MISSED, RIGHT)
    Settings(tmp_path, pytest.fail).remember_answers({"players": "Ann,Bo"})
    files, dice = {path.name: path.read_bytes() for path in tmp_path.iterdir()}, Random(0)
    for attempt in range(200):
        (home := tmp_path / str(attempt)).mkdir()
        for name, whole in files.items():
            at = dice.randrange(len(whole))
            (home / name).write_bytes(
                whole[:at] + dice.choice([b"", b"0", b'"', b"[", b"\xff", b"-"]) + whole[at + 1 :]
            )
        assert sorted(sum(Scores(home, lambda _: None).pile(DECK, dice, "Ann").stacks, ())) == list(range(len(DECK)))
        assert isinstance(Settings(home, lambda _: None).remembered.answers, dict)
