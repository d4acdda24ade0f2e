"""Checks the Bleff deck against WordNet and GCIDE: real words, rare, and in our own wording.

    python -m scripts.tools.check_bleff_deck

Needs Debian's wordnet-base and dict-gcide, and wordfreq from PyPI. Whether a meaning is true
is beyond a script: that takes reading the entry.
"""

import argparse
import csv
import gzip
import re
import string
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from wordfreq import zipf_frequency

DATA = Path(__file__).resolve().parents[2] / "voice_blurt" / "decks" / "data"
RARE_ZIPF, RARE_SHARE = 2.5, 0.95
BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "is", "of", "on", "or"}
SMALL_WORDS |= {"that", "the", "to", "who", "with"}
OPENINGS = {"noun": ("a ", "an ", "the "), "verb": ("to ",), "adjective": ("",)}


def wordnet(folder: Path) -> Iterator[tuple[str, str]]:
    """Each headword with each of its glosses."""
    for part in ("noun", "verb", "adj"):
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line[0].isdigit():
                head, gloss = line.split(" | ", 1)
                fields = head.split()
                for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                    yield lemma.split("(")[0].lower(), gloss


def gcide(folder: Path) -> Iterator[tuple[str, str]]:
    """Each headword with each of its entries."""
    text = gzip.decompress((folder / "gcide.dict.dz").read_bytes())
    for line in (folder / "gcide.index").read_text(encoding="latin-1").splitlines():
        word, *numbers = line.split("\t")
        start, size = (sum(BASE64.index(c) * 64**k for k, c in enumerate(n[::-1])) for n in numbers)
        yield word.lower(), text[start : start + size].decode("latin-1")


def words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[a-z']+", text.lower()))


def runs(text: str) -> set[tuple[str, ...]]:
    """The runs too long to share by chance: five words, or four with three content words."""
    said = words(text)
    found = (said[k : k + n] for n in (4, 5) for k in range(len(said) - n + 1))
    return {run for run in found if len(run) == 5 or sum(w in SMALL_WORDS for w in run) <= 1}


def copies(meaning: str, entry: str) -> bool:
    glosses = {words(gloss) for gloss in re.split(r"[;.:()\[\]]", entry)}
    return words(meaning) in glosses or bool(runs(meaning) & runs(entry))


def sounds_spoken(text: str, part: str) -> bool:
    plain = re.fullmatch(r"[a-z][A-Za-z ,'-]+", text) and "especially" not in text
    return bool(plain) and 3 <= len(text.split()) <= 12 and text.startswith(OPENINGS[part])


def read(name: str) -> list[list[str]]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return [*csv.reader(file, delimiter="\t")][1:]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--gcide", type=Path, default=Path("/usr/share/dictd"))
    args = parser.parse_args()
    rows = read("bleff.tsv")
    deck = [row[:3] for row in rows]
    senses = [(word, sense) for word, meaning, _, _, also in rows for sense in (meaning, *also.split("|")) if sense]
    entries = defaultdict(list)
    for word, entry in (*wordnet(args.wordnet), *gcide(args.gcide)):
        entries[word].append(entry)

    lines = [row[-2:] for row in deck]
    uses = Counter([row[0] for row in deck] + [text for text, _ in lines])
    faults = {
        "in neither dictionary": [w for w, _, _ in deck if not entries[w]],
        "copied wording": [f"{w}: {m}" for w, m in senses if any(copies(m, e) for e in entries[w])],
        "stem in the meaning": [w for w, m, _ in deck if f" {w[:5]}" in f" {m.lower()}"],
        "unlike a spoken bluff": [text for text, part in lines if not sounds_spoken(text, part)],
        "used twice": [text for text, count in uses.items() if count > 1],
    }
    rare = sum(zipf_frequency(word, "en") < RARE_ZIPF for word, _, _ in deck) / len(deck)
    length = sum(len(text.split()) for text, _ in lines) / len(lines)
    parts = ", ".join(f"{n} {part}s" for part, n in Counter(part for _, part in lines).most_common())
    print(f"{len(deck)} words: {parts}; {length:.1f} words a line")
    print(f"under Zipf {RARE_ZIPF}: {rare:.1%} (at least {RARE_SHARE:.0%} wanted)")
    for fault, found in faults.items():
        print(f"{fault}: {len(found)}", *found, sep="\n  ")
    return int(rare < RARE_SHARE or any(faults.values()))


if __name__ == "__main__":
    sys.exit(main())
