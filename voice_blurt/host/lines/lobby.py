"""What the host says while a game is being set up."""

VOICE_SAMPLE = "This is how I will sound."
