"""Guesses and simulation."""

GUESS_METRICS = 64
GAMES = 10**12
JOBS = 61  # the most processes that Windows can wait on
LOOKAHEAD_WORK = 4_000_000  # for one guess; once it is spent, no further candidate is begun
LINES_WORK = 2_000_000  # for one guess; if it is spent, the scores from one move ahead stand
FIFTY_FIFTY_WORK = 1_000_000
ENDGAME_SQUARES = 120
ENDGAME_LAYOUTS = 200_000
ENDGAME_WORK = 30_000_000
PLAY_OUT_WORK = 60_000_000
