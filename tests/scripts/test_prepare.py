"""The set-up's decisions. The commands that it would run are recorded instead."""

import io
import os
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def setup(tmp_path, monkeypatch):
    """prepare.py, for a checkout of its own on a Debian machine that has only the package "old"."""
    monkeypatch.syspath_prepend(SCRIPTS)
    import prepare

    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / ".venv" / "lib" / "site-packages" / "pip").mkdir(parents=True)
    (tmp_path / ".venv" / "python").touch()
    setup = SimpleNamespace(script=prepare, root=tmp_path, ran=[], failing="nothing fails")

    def run(*command):
        setup.ran.append(" ".join(map(str, command)))
        return setup.failing not in setup.ran[-1]

    for name, value in {"ROOT": tmp_path, "VENV": tmp_path / ".venv", "PYTHON": tmp_path / ".venv" / "python"}.items():
        monkeypatch.setattr(prepare, name, value)
    monkeypatch.setattr(prepare, "run", run)
    monkeypatch.setattr(prepare, "is_installed", lambda package: package == "old" or package.endswith("-venv"))
    monkeypatch.setattr(prepare.shutil, "which", lambda program: program)
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    return setup


def answer(monkeypatch, line, at_a_terminal=True):
    monkeypatch.setattr(sys, "stdin", type("Input", (io.StringIO,), {"isatty": lambda _: at_a_terminal})(line))


def test_an_old_python_is_told_so(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later, and this is Python 3\.9"):
        runpy.run_path(str(SCRIPTS / "prepare.py"))


def test_libraries_are_installed_again_only_when_the_project_asks_for_others(setup, capsys):
    for project, installs in [("first", 1), ("first", 1), ("second", 2)]:
        (setup.root / "pyproject.toml").write_text(project)
        setup.script.prepare("dev", ())
        assert len(setup.ran) == installs
    assert capsys.readouterr().out == ""


def test_a_failed_install_stops_and_is_tried_again_next_time(setup):
    setup.failing = "[dev]"
    for _ in range(2):
        with pytest.raises(SystemExit, match="could not be installed"):
            setup.script.prepare("dev", ())
    assert len(setup.ran) == 2


def test_the_game_plays_without_an_optional_extra(setup, capsys):
    setup.failing = "[whisper]"
    for _ in range(2):
        setup.script.prepare("whisper", (), extra_is_optional=True)
    assert [command.endswith("[whisper]") for command in setup.ran] == [True, False]
    assert "plays without it" in capsys.readouterr().err


def test_the_link_to_the_checkout_needs_no_encoding(setup):
    link = setup.root / ".venv" / "lib" / "site-packages" / "_editable_impl_voice_blurt.pth"
    link.write_text("/home/Zoë/voice blurt", encoding="utf-8")
    setup.script.prepare("dev", ())
    assert Path(link.read_text().strip()) == Path("../../..")


def test_root_installs_what_is_missing_without_asking(setup, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    setup.script.get_system_packages(("old", "new"))
    assert setup.ran[-1].startswith("env ")
    assert setup.ran[-1].endswith("--no-remove new")


def test_one_package_that_cannot_be_had_does_not_hold_up_the_others(setup, monkeypatch, capsys):
    answer(monkeypatch, "\n")
    setup.failing = "snap"
    setup.script.get_system_packages(("snap", "new"))
    assert setup.ran[-1].startswith("sudo ")
    assert setup.ran[-1].endswith("--no-remove new")
    assert "could not be installed" in capsys.readouterr().err


def test_no_is_taken_for_an_answer_and_remembered(setup, monkeypatch, capsys):
    answer(monkeypatch, "n\ny\n")
    for _ in range(2):
        setup.script.get_system_packages(("new",))
    assert setup.ran == []
    assert capsys.readouterr().err.count("sudo apt-get install new") == 1


def test_piped_input_is_left_for_the_game(setup, monkeypatch, capsys):
    answer(monkeypatch, "yes\n", at_a_terminal=False)
    setup.script.get_system_packages(("new",))
    assert (setup.ran, sys.stdin.read()) == ([], "yes\n")
    assert "apt-get install new" in capsys.readouterr().err


def test_other_systems_are_told_the_names(setup, monkeypatch, capsys):
    monkeypatch.setattr(setup.script.shutil, "which", lambda program: None)
    setup.script.get_system_packages(("old", "new"))
    assert setup.ran == []
    assert capsys.readouterr().err.endswith(": old new\n")
