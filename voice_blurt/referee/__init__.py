"""Utterances in, rulings out: what was said, who was first, and whether a definition is correct."""
