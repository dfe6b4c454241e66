"""Puzzles: other games' level files, and what board text needs to hold them."""
