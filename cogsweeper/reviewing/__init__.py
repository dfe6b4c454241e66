"""A verdict on each move of a game, and what the game comes to."""
