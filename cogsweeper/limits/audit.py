"""Checks of boards and games."""

FINDINGS = 1_000  # listed for one board or game
CONFLICTS_LISTED = 5
SUSPECT_SQUARES = 10_000  # on larger boards the numbers of an impossible one are not ranked
REPAIR_CHANGES = 5
REPAIR_WORK = 300_000  # squares, over all the boards tried; a board with variant rules counts ten times
UNDECIDED_MOVES = 3  # in one game; after that its numbers are no longer tested against each other
SLIPS = 3  # changes to what numbers count, in one inferred cause
CAUSES_LISTED = 6
INFERENCE_WORK = 120_000
INFERENCE_SQUARES = 100_000  # over all the games that a cause is inferred from; faulty ones come first
FAULTY_GAMES_KEPT = 200  # by a bot that plays on
