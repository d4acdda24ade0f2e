"""Writes a blind trial of the house's bluffs: rounds of Bleff with the word hidden, and no definitions from players.

    python -m scripts.bench.blind_trial TRIAL KEY [--rounds 100] [--seed N]

Give TRIAL to a reader who has not seen the deck, to pick the true meaning in each round. Chance finds one in four.
KEY has a line for each round: its number, and the number of the truth.
"""

import secrets
from functools import partial
from pathlib import Path
from random import Random

from scripts.bench import command
from voice_blurt.decks import house_bluffs, load_bleff_deck
from voice_blurt.host.bleff.house_bluffs import house_bluff
from voice_blurt.host.lines.bleff import read_out
from voice_blurt.judge.judge import is_false
from voice_blurt.judge.models import load_judge
from voice_blurt.rules.bleff import FEWEST_CHOICES, Bleff, Lent, Picked
from voice_blurt.rules.party import Party
from voice_blurt.rules.pile import Pile


def main() -> None:
    parser = command.parser_for(__doc__)
    parser.add_argument("trial", type=Path)
    parser.add_argument("key", type=Path)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    args = parser.parse_args()
    dice, deck, spare, judge = Random(args.seed), load_bleff_deck("bleff"), house_bluffs(), load_judge(print)
    game = Bleff(Party.of(["Ann", "Bo"]), deck, Pile.of(dice.sample(range(len(deck)), len(deck))))

    trial, key = [], []
    for number in range(1, args.rounds + 1):
        game = game.again().after(Picked(1))
        assert game.round
        truth = game.round.truth
        choices = [truth]
        while len(choices) < FEWEST_CHOICES:
            bluff = house_bluff(game, spare, dice, choices, partial(is_false, judge, game.round.word.senses))
            game = game.after(Lent(bluff.lender.word))
            choices.append(bluff.text)
        dice.shuffle(choices)
        trial.append(f"Round {number}. {read_out(choices)}\n")
        key.append(f"{number} {choices.index(truth) + 1}\n")
    args.trial.write_text("".join(trial), encoding="utf-8")
    args.key.write_text("".join(key), encoding="utf-8")
    print(f"{args.rounds} rounds, from the seed {args.seed}")


if __name__ == "__main__":
    command.run(main)
