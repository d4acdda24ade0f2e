"""Write the everyday words that an answer has to beat, commonest first.

    python scripts/make_vocabulary.py

They are ranked by the US English language model of CMU PocketSphinx (BSD licence).
"""

import re
from pathlib import Path

from pocketsphinx import NGramModel

from voice_blurt.referee import pronouncing

WORDS = 15_000
# A misheard word is shown on the screen, so these are never heard at all.
COARSE = re.compile(
    r".*(fuck|shit|bitch|nigg|porn|sex|whore|slut).*"
    r"|(ass|asshole|bastard|boob|cock|crap|cunt|damn|dick|fag|faggot|goddamn|negro|penis|piss|prick|pussy"
    r"|rape|rapist|retard|tit|vagina)(s|es|ed|d|ing)?"
)


def main() -> None:
    folder = pronouncing.sphinx_folder()
    model = NGramModel.readfile(str(folder / "en-us.lm.bin"))
    entries = (folder / "cmudict-en-us.dict").read_text(encoding="utf-8")
    words = re.findall(r"^(a|i|[a-z]{2,}|[a-z]+'(?:t|m|re|ll|ve)|it's|that's) ", entries, re.MULTILINE)
    ranked = sorted((word for word in words if not COARSE.fullmatch(word)), key=lambda word: -model.prob([word]))
    Path(pronouncing.__file__).with_name("everyday.txt").write_text("\n".join(ranked[:WORDS]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
