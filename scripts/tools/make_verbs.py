"""Writes the list of verbs with their -ing forms.

    python -m scripts.tools.make_verbs /usr/share/wordnet

The verbs and their irregular spellings are Princeton's WordNet 3.0 (Debian's wordnet-base). Only forms that are in use
are kept, going by wordfreq.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

from wordfreq import zipf_frequency

from voice_blurt.referee import verbs
from voice_blurt.referee.words import conjugations

LEAST_ZIPF = 1.3  # twenty times in a billion words
CORRECTIONS = {"be": ["being"], "dye": ["dyeing"], "singe": ["singeing"]}
NEWER_THAN_WORDNET = ("blog", "google", "livestream", "multitask", "text", "unfriend", "upcycle", "vape", "vlog")


def main() -> None:
    folder = Path(sys.argv[1])
    irregular = defaultdict(list)
    for form, *stems in map(str.split, (folder / "verb.exc").read_text(encoding="utf-8").splitlines()):
        for stem in stems if form.endswith("ing") else ():
            irregular[stem].append(form)
    listed = re.findall(r"^([a-z]{2,}) v ", (folder / "index.verb").read_text(encoding="utf-8"), re.MULTILINE)
    lines = []
    for verb in sorted({*listed, *NEWER_THAN_WORDNET}):
        regular = {conjugations(verb)[-1], *[verb + "ing"] * verb.endswith(("ee", "oe", "ye", "age"))}
        spelt = {*irregular[verb], *(regular if not irregular[verb] or verb.endswith("l") else ())}
        if forms := CORRECTIONS.get(verb) or sorted(form for form in spelt if zipf_frequency(form, "en") >= LEAST_ZIPF):
            lines.append(" ".join((verb, *forms)))
    Path(verbs.__file__).with_name("verbs.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
