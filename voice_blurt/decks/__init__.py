"""Reading and checking decks."""
