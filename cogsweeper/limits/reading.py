"""Files and board text."""

FILE_BYTES = 64 * 2**20
BOARD_SIDE = 2_000
BOARD_SQUARES = 1_000_000
TEXT_LINES = 200_000  # in a file that holds one board
TEXT_SIZE = 16_000_000  # characters, in the same
LINE_LENGTH = 100_000  # the same
LEVEL_SQUARES = 5_000  # in a level of Tametsi or Hexcells
OPEN_SYMBOLS = 6  # on one board, whose roles are inferred
FITTED_SQUARES = 10_000  # on a board whose other readings are tried before it is called impossible
GAME_EVENTS = 2_000_000  # lines or mouse events in one saved game
RECORDED_CLICKS = 200_000  # in one game saved by another program
VIDEO_SECONDS = 20  # the one limit by the clock: the reader of binary replays is another program
VIDEO_BYTES = 2**31  # the memory that it may use
CLUE_VALUE = 100_000
