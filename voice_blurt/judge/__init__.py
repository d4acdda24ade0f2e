"""Decides whether a player's definition in Bleff is the card's meaning, and whether it suits a family."""
