"""The lines for guests who join from their own phones."""

NOT_JOINING = "{name} is not joining after all."
CANNOT_JOIN = "{name} cannot join: {why}"
FULL = "{game} is full: it takes {most} players."
SOLO = "This is a game for one."
