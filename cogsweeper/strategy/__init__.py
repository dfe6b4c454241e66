"""Guesses and players."""
