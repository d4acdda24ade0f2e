"""Writes the list of words that are no names, and are too rare for everyday.txt.

    python -m scripts.tools.make_common_words /usr/share/wordnet

They are the nouns and adjectives that Princeton's WordNet 3.0 (Debian's wordnet-base) never spells with a capital.
Only those that are in use are kept, going by wordfreq.
"""

import gzip
import re
import sys
from pathlib import Path

from wordfreq import zipf_frequency

from voice_blurt.referee import common_words
from voice_blurt.referee.pronouncing import everyday

LEAST_ZIPF = 2  # once in ten million words
PERSON = r"\n\d{8} 18 n [^@]*@i"


def main() -> None:
    spelt: set[str] = set()
    for part in ("noun", "adj"):
        synsets = (Path(sys.argv[1]) / f"data.{part}").read_text(encoding="utf-8")
        for members in re.findall(r"^\d{8} \d\d \w \w\w ((?:\S+ \w )+)", synsets, re.MULTILINE):
            spelt |= {member.partition("(")[0] for member in members.split()[::2]}
        spelt |= set(re.findall(r"(?<= )[A-Z]\S*_([A-Z][a-z]+) ", "".join(re.findall(PERSON, synsets))))  # surnames
    common = (word for word in spelt if re.fullmatch("[a-z]{3,}", word) and word.title() not in spelt)
    kept = sorted(word for word in common if word not in everyday() and zipf_frequency(word, "en") >= LEAST_ZIPF)
    common_words.LIST.write_bytes(gzip.compress("\n".join(["", *kept, ""]).encode(), mtime=0))


if __name__ == "__main__":
    main()
