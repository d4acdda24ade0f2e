"""Decides whether a player's definition in Bleff is the card's meaning."""
