"""Many games, and their win rate."""
