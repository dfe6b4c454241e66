"""Ranking guesses, and their reasons."""
