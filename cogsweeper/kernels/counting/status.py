"""How a count ends."""

COUNTED = 1
"""Some layout fits, and the counter holds the odds."""
IMPOSSIBLE = 0
"""No layout fits."""
OVER_BUDGET = -1
"""The work ran out, or the counts outgrew floating point, so nothing is known."""
