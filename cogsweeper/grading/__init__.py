"""Judging a player's move, and whether it follows from the reason that they give."""
