"""Drills: positions that need one pattern, and when to bring back those that were missed."""
