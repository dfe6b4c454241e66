"""Checks of boards and games."""

FINDINGS = 1_000  # listed for one board or game
CONFLICTS_LISTED = 5
SUSPECT_SQUARES = 10_000  # on larger boards the numbers of an impossible one are not ranked
REPAIR_CHANGES = 5
REPAIR_WORK = 300_000  # squares, over all the boards tried; a board with variant rules counts ten times
UNDECIDED_MOVES = 3  # in one game; after that its numbers are no longer tested against each other
