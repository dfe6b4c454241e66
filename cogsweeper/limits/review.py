"""Reviews."""

UPDATE_SQUARES = 3_000_000  # moves times squares, for Bayes' rule over a whole game
REVIEW_DETAIL = 3_000_000  # moves times squares; past this, sound moves are listed without proofs or odds
REVIEW_WORK = 20_000_000  # squares, over all the positions counted or proved in one review
