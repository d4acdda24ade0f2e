"""Runs a game: asks the rules what is next, speaks, listens and writes the journal."""
