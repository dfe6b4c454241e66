"""Exact counting under any facts."""
