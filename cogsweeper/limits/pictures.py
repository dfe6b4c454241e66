"""Limits on screenshots, and on the pictures that are drawn."""

PICTURE_PIXELS = 40_000_000
PICTURE_BOARD_SIDE = 120
APP_PICTURE_PIXELS = 9_000_000
"""The browser shrinks a larger picture before it is read."""
