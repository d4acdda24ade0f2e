"""What the host notices: remarks between turns, and something for each player to be proud of at the end."""
