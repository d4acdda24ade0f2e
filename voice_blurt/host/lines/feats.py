"""What a player can be proud of at the end. Each follows their name, or several names, or "you"."""

from collections.abc import Mapping

from voice_blurt.host.lines.english import listed

YOUR_FEAT = "Be proud: you {feat}."
HONOURS = "Now, the honours."

# Both games
COMEBACK = "got to the front from {squares} behind"

# Blurt
FASTEST = "made the fastest blurt"
STREAK = "won {count} in a row"
LONGEST_WORD = "got the longest word, {word}"
MOST_WORDS = "won the most words"
A_SHOWDOWN = "won a Showdown"
SHOWDOWNS = "won {count} Showdowns"
TAKEOVER = "won a Takeover"
BID = "named {word} in {words}"
HARD_WORD = "knew a hard one, {word}"
FIRST_WORD = "won the first word"
A_WORD = "won the word {word}"
TIED = "tied for the word {word}"
KNEW_IT_TOO = "knew the word {word} too"
TEAM = "played in a team that won {words}"
KEPT_GUESSING = "had the courage to guess"
PLAYED = "played right to the end"

# Bleff
KNEW_THE_WORD = "knew what {word} means"
BEST_BLUFFER = "won the most votes by bluffing"
BEST_DETECTIVE = "found the most truths"
BEST_BLUFF = "fooled {count} players with one bluff"
NEVER_FOOLED = "never fell for a bluff"
STUMPED_THEM = "picked {word}, and beat everybody"
FOUND = "found the truth about {word}"
FOOLED = "fooled {name}"
BLUFFED = "invented a new meaning for {word}"


def honours(feats: Mapping[str, str]) -> str:
    """From each name's feat. Those who share one share a sentence."""
    groups = {feat: [name for name in feats if feats[name] == feat] for feat in feats.values()}
    return " ".join((HONOURS, *(f"{listed(names)} {feat}." for feat, names in groups.items()))) if feats else ""
