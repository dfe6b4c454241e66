"""Estimated odds, and layouts drawn evenly."""
