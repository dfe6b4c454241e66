"""What a square can be in a layout that is being sampled."""

SAFE = 0
MINE = 1
TAKEN_OUT = 2
"""The square is in the block that is being filled, and has no value yet."""
