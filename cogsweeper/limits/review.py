"""Reviews."""

UPDATE_SQUARES = 3_000_000  # moves times squares, for Bayes' rule over a whole game
REVIEW_DETAIL = 3_000_000  # moves times squares; past this, sound moves are listed without proofs or odds
REVIEW_WORK = 20_000_000  # squares, over all the positions counted or proved in one review
REPORT_BOARDS = 5  # the moves of each line of a report that keep their board and proof
REPORT_FILES = 100_000
GAMES_FOR_A_PROCESS = 3  # with fewer, starting one takes longer than it saves
REPORT_MOVES = 200  # listed under one line of a report's page
DRILL_DEALS = 80  # boards tried for one drill
DRILL_SQUARES = 2_000  # of a player's own game, to be drilled
DRILL_CARDS = 500  # kept in a player's progress; those due last are dropped
GAMES_IN_FULL = 20  # with more, routine moves are listed without proofs or odds
CHORD_OUTCOMES = 200  # positions solved for the exact cost of one chord
