"""The machine: microphones, loudspeaker, voice, recognisers, models and files."""
