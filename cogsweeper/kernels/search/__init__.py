"""Look-ahead and endgame search, for guesses."""
