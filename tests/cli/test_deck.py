import json
import subprocess
import sys

import pytest

from voice_blurt.cli import main

BLURT = """Word,Clue,Also,Level
cat,A pet that purrs,kitty|zzxqy,easy
Cat,A pet that mews,,
dog,Puppies grow into dogs,,
qwzzx,Nobody can say it,,
sofa,A couch by another name,couch,tricky
"""
BLEFF = "word,meaning,Say\naglet,The tip of a lace,agg lit\nAglet,A tag\nqwzzx,Nobody has to say it\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(action, deck, *options):
        (tmp_path / "deck.csv").write_text(deck)
        return main(["deck", action, str(tmp_path / "deck.csv"), *options]), *capsys.readouterr()

    return run


def test_show_json_has_every_card_in_the_files_order(run):
    code, out, err = run("show", BLURT, "--json")
    cards = json.loads(out)
    assert (code, err) == (0, "")
    assert [card["answer"] for card in cards] == ["cat", "Cat", "dog", "qwzzx", "sofa"]
    first = {"answer": "cat", "definition": "A pet that purrs", "also": ["kitty", "zzxqy"], "level": "easy", "say": ""}
    assert cards[0] == first | {"topic": ""}
    assert cards[1]["also"] == []


def test_show_parts_the_other_answers_as_a_game_does(run):
    _, out, _ = run("show", 'answer,definition,also\nsofa,A seat,"couch, settee (UK)|1,000|AC/DC"\n', "--json")
    assert json.loads(out)[0]["also"] == ["couch", "settee (UK)", "1,000", "AC/DC"]


def test_a_guess_is_said_but_never_among_the_json(run):
    deck, guess = "Front,Back\nThe tip of a lace,aglet\n", 'Guessed that the answers are under "Back"'
    _, out, err = run("show", deck, "--json")
    assert json.loads(out)[0]["answer"] == "aglet" and err.startswith(guess)
    assert run("check", deck)[1].startswith(guess)


def test_show_knows_a_bleff_deck_by_its_header(run):
    assert json.loads(run("show", BLEFF, "--json")[1])[0] == {
        "word": "aglet",
        "meaning": "The tip of a lace",
        "also": [],
        "say": "agg lit",
    }


def test_show_prints_a_line_for_each_card(run):
    assert run("show", BLURT)[1].splitlines()[:2] == [
        "cat | kitty | zzxqy: A pet that purrs (easy)",
        "Cat: A pet that mews",
    ]
    assert run("show", BLEFF)[1].splitlines()[:2] == ["aglet: The tip of a lace [say: agg lit]", "Aglet: A tag"]
    with_say = "answer,definition,level,say\nbuffet,Serve yourself,easy,buh-fay\n"
    assert run("show", with_say)[1] == "buffet: Serve yourself (easy) [say: buh-fay]\n"


def test_check_names_each_row_and_its_cause(run, vosk_model):
    code, out, _ = run("check", BLURT, "--model", str(vosk_model))
    assert code == 1
    assert out.splitlines() == [
        'row 2: the recogniser cannot hear "zzxqy", which also counts for "cat" (still played)',
        'row 3: "Cat" is a duplicate of row 2 (left out)',
        'row 4: the clue gives away "dog" (left out)',
        'row 5: the recogniser cannot hear "qwzzx": spell it as it sounds under "say", like zy-lum (left out)',
        'row 6: the clue gives away "couch", which also counts for "sofa" (still played)',
        'row 6: the level "tricky" is none of easy, medium, hard (still played)',
        "5 cards: 2 playable, 3 left out.",
    ]


def test_checking_a_bleff_deck_needs_no_recogniser(run, monkeypatch):
    monkeypatch.setenv("VOICE_BLURT_MODEL", "no such folder")
    report = 'row 3: "Aglet" is a duplicate of row 2 (left out)\n3 cards: 2 playable, 1 left out.\n'
    assert run("check", BLEFF) == (1, report, "")


@pytest.mark.parametrize("action", ["check", "show"])
def test_a_deck_with_no_cards_is_a_mistake(run, action):
    code, out, err = run(action, "answer,definition\n")
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert "no cards" in err


def test_a_bundled_deck_loads_no_late_library():
    late = {"openpyxl", "xlrd", "charset_normalizer", "vosk", "pocketsphinx", "soundfile", "sounddevice"}
    code = (
        "import sys; from voice_blurt.decks import *; playable(load_deck('blurt'), None);"
        f"print(sorted({late} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


CELLS = """answer,definition,also
Henry VIII,He had six wives,
sofa/couch,A long and soft seat,"settee, divan"
AC/DC,An Australian rock band,
bat (animal),A bat flies at night,
<i>hide</i>,To keep out of sight,
"""


def test_check_says_how_an_ambiguous_cell_was_read(run, vosk_model):
    assert run("check", CELLS, "--model", str(vosk_model))[1].splitlines() == [
        'row 3: "sofa/couch" is read as "sofa" or "couch" (still played)',
        'row 3: "settee, divan" is read as "settee" or "divan" (still played)',
        'row 4: "AC/DC" is read as one answer (still played)',
        'row 5: the clue gives away "bat" (left out)',
        "5 cards: 4 playable, 1 left out.",
    ]


def test_check_lists_what_wins_each_card(run, vosk_model):
    lines = run("check", CELLS, "--answers", "--model", str(vosk_model))[1].splitlines()
    assert lines[0] == 'row 2: "Henry VIII" is won by: henry the eighth, henry eight, henry eighth'
    assert lines[1].startswith('row 3: "sofa/couch" is won by: sofa, couch, settee, divan, sofas, couches')
    assert lines[4] == 'row 6: "hide" is won by: hide, hides, hiding'
