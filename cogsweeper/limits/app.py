"""The browser app."""

APP_REQUEST_BYTES = 8 * 2**20
APP_GAME_SQUARES = 10_000
APP_GAME_MOVES = 20_000
APP_GAMES = 64  # kept under /api/games; one more, and the game that has lain untouched longest is dropped
APP_WORKERS = 4  # processes each for moves, for advice and for analyses
APP_WAITING = 32  # requests that may queue for each of those three
APP_RULE_FILES = 100  # that the browser keeps
APP_UNDO_STEPS = 100  # for each section
APP_EARLIER_GAMES = 20  # unfinished or finished, that can be brought back
APP_LINK_BYTES = 2**20  # of text in a link, once unpacked
