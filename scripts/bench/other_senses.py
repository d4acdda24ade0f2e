"""Measures how many more bluffs Bleff's judge lets through for knowing a word's other senses.

    python -m scripts.bench.other_senses [--bluffs 3] [--exactness fair]

Each bundled word that has other senses is given bluffs at random, from the judge's labelled tables.
"""

from collections import Counter
from random import Random

from scripts.bench import command
from scripts.bench.judge import HELD_OUT
from voice_blurt.decks import load_bleff_deck
from voice_blurt.decks.table import read_table
from voice_blurt.judge.judge import EXACTNESS, by_any_sense
from voice_blurt.judge.models import load_judge


def main() -> None:
    parser = command.parser_for(__doc__)
    parser.add_argument("--bluffs", type=command.count, default=3, help="for each word")
    parser.add_argument("--exactness", choices=EXACTNESS, default="fair")
    args = parser.parse_args()
    tables = (read_table(path, ("submission", "label")) for path in sorted(HELD_OUT.parent.glob("judge_*.tsv")))
    bluffs = [row["submission"] for table in tables for row in table.rows if row["label"] == "bluff"]
    words = [word for word in load_bleff_deck("bleff") if word.also]
    judge, dice = load_judge(print), Random(0)

    first: Counter[str] = Counter()
    every: Counter[str] = Counter()
    for word in words:
        for bluff in dice.sample(bluffs, args.bluffs):
            first[judge.judge(word.meaning, bluff, args.exactness)] += 1
            every[by_any_sense(judge, word.senses, bluff, args.exactness)] += 1
    print(f"{len(words)} words, {sum(len(word.also) for word in words)} other senses, {first.total()} bluffs")
    for name, count in (("first meaning", first), ("every sense", every)):
        print(f"{name:14}", *(f"{it} {count[it]} ({count[it] / count.total():.1%})" for it in ("yes", "ask", "no")))


if __name__ == "__main__":
    command.run(main)
