"""Advice, hints, and the loop that plays a game."""
