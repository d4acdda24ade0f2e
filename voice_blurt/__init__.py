"""Voice Blurt: an offline party game that you play by shouting."""

__version__ = "1.0.0"
