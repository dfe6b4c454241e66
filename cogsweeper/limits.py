"""The limits on size and work that a user can meet, each of which docs/limits.md lists.

Work is counted in operations, not by the clock. A number that only tunes one algorithm stands beside that algorithm.
"""

from cogsweeper.errors import OverBudgetError

# Files and board text.
FILE_BYTES = 64 * 2**20
BOARD_SIDE = 2_000
BOARD_SQUARES = 1_000_000
TEXT_LINES = 200_000  # in a file that holds one board
TEXT_SIZE = 16_000_000  # characters, in the same
LINE_LENGTH = 100_000  # the same
LEVEL_SQUARES = 5_000  # in a level of Tametsi or Hexcells
REGION_SQUARES = 2_000_000  # over all the regions of one board
OPEN_SYMBOLS = 6  # on one board, whose roles are inferred
FITTED_SQUARES = 10_000  # on a board whose other readings are tried before it is called impossible
GAME_EVENTS = 2_000_000  # lines or mouse events in one saved game
RECORDED_CLICKS = 200_000  # in one game saved by another program
VIDEO_SECONDS = 20  # the one limit by the clock: the reader of binary replays is another program
CLUE_VALUE = 100_000

# Limits on screenshots, and on the pictures that are drawn.
PICTURE_PIXELS = 40_000_000
PICTURE_BOARD_SIDE = 120
APP_PICTURE_PIXELS = 9_000_000
"""The browser shrinks a larger picture before it is read."""

# Rule files, and checking them.
RULE_FILE_BYTES = 2**20
RULE_FILES = 64
YAML_DEPTH = 24
YAML_VALUES = 200_000  # counted after aliases are expanded
SHAPE_SQUARES = 64
SHAPE_REACH = 16
PIECE_SQUARES = 8
RULES_PER_FILE = 64
DEDUCTIONS_PER_FILE = 64
CHECKS_PER_FILE = 64
PATTERNS_PER_FILE = 500
PATTERN_SIDE = 16
EXPRESSION_LENGTH = 500
EXPRESSION_DEPTH = 30
RANGE_LENGTH = 10_000
COMPREHENSION_ITEMS = 200_000  # that one clue, or one placement of a rule, may go through
UNKNOWN_VALUES = 64
UNKNOWN_OPTIONS = 100_000  # the values of all the unknowns on one board, added up
TEXT_LENGTH = 2_000
RULE_PLACEMENTS = 400_000  # facts that the variant rules may make on one board
RULE_SQUARES = 2_000_000  # that one rule's expressions may look at, over all its places
CHECK_CONFLICTS = 1_000_000
CHECK_CLAUSES = 4_000_000  # for one clue, or one placement of a rule
FIT_CONFLICTS = 20_000  # in the checker's search for one layout that fits the whole board
TILE_NEIGHBOURS = 128
OUTLINE_POINTS = 256
GROUP_SQUARES = 1_000
DIAGRAM_SQUARES = 500  # covered squares in one clue or placement that is more than a count
DIAGRAM_WORK = 1_000_000

# Counting, SAT, sampling and dealing.
COUNT_STATES = 400_000
COUNT_BITS = 3_000_000_000  # bounds the memory held by one exact count
WIDE_COUNT_WORK = 10_000_000  # states, for the count by the sweeping kernel
WIDE_COUNT_CELLS = 20_000_000  # floats that it may hold at once
WIDE_COUNT_SQUARES = 1_000  # so that the number of layouts fits in a float
SAT_CONFLICTS = 200_000
SAT_SQUARES = 40_000
SAMPLE_WORK = 55_000_000  # for one estimate, or more where many squares are sampled
PIECE_WORK = 200_000_000  # for an estimate that moves whole pieces
SAMPLE_WORK_MOST = 1_100_000_000
SAMPLE_SQUARES = 200_000
DEAL_WORK = 30_000_000
DEAL_WORK_MOST = 1_000_000_000
NETWORK_SQUARES = 20_000
NETWORK_CLIQUE = 2**22  # entries in one table
NETWORK_WORK = 600_000_000  # entries, over all states of the node for the total
NETWORK_EXPORT = 20_000_000
NOISY_WORK = 40_000_000
KERNEL_LAST_COUNT_WORK = 100_000_000  # once the certain squares are known, before the odds are left to sampling
NO_GUESS_WORK = 20_000_000  # squares, over all the positions solved for one deal
PUZZLE_BOARD = 2_500  # squares, for making a puzzle or finding its spare clues
PUZZLE_TRIES = 60  # solutions dealt for one puzzle
THINNING_WORK = 400_000  # facts looked at, after which the clues that are left stay
PUZZLES = 1_000  # in one run
REBUILDING_WORK = 3_000_000  # facts looked at, for a deal that needs no guess under a variant
APP_PUZZLES = 20  # at a time, in the app

# The search for proofs.
OPEN_FACTS = 25_000  # beyond this, only steps from one or two facts are taken
CONFLICT_FACTS = 2_000  # beyond this, a conflict that needs them all is reported without being shrunk
CONNECTED_CORES = 25_000  # in one explanation; a call of the solver on n squares under a whole-board rule costs n*n/100
PROOF_SEARCH = 12_000  # while looking for the smallest proof of one step
ARGUMENT_CASES = 60
STEPS = 30_000  # in one explanation
GRADE_WORK = 100_000  # facts and conflicts, in the search for the clues that a reason lacks or can spare

# Guesses and simulation.
GUESS_METRICS = 64
GAMES = 10**12
JOBS = 61  # the most processes that Windows can wait on
LINES_WORK = 2_000_000  # for one guess; if it is spent, the scores from one move ahead stand
ENDGAME_SQUARES = 120
ENDGAME_LAYOUTS = 200_000
ENDGAME_WORK = 30_000_000

# Checks of boards and games.
FINDINGS = 1_000  # listed for one board or game
CONFLICTS_LISTED = 5
SUSPECT_SQUARES = 10_000  # on larger boards the numbers of an impossible one are not ranked
REPAIR_CHANGES = 5
SLIPS = 3  # changes to what numbers count, in one inferred cause
INFERENCE_WORK = 120_000
INFERENCE_SQUARES = 100_000  # over all the games that a cause is inferred from; faulty ones come first
BUG_CASES = 200  # the forms that one bug of an engine may take
ENGINE_BUG_LINES = 150_000  # of logs, played again in the search for such bugs
FAULTY_GAMES_KEPT = 200  # by a bot that plays on

# Reviews.
UPDATE_SQUARES = 3_000_000  # moves times squares, for Bayes' rule over a whole game
REVIEW_DETAIL = 3_000_000  # moves times squares; past this, sound moves are listed without proofs or odds
REVIEW_WORK = 20_000_000  # squares, over all the positions counted or proved in one review
REPORT_BOARDS = 5  # the moves of each line of a report that keep their board and proof
REPORT_FILES = 100_000
REPORT_MOVES = 200  # listed under one line of a report's page
DRILL_SQUARES = 2_000  # of a player's own game, to be drilled
DRILL_POSITIONS = 400  # that are solved in the search for one drill under a variant
GAMES_IN_FULL = 20  # with more, routine moves are listed without proofs or odds
CHORD_OUTCOMES = 200  # positions solved for the exact cost of one chord

# Pages: what is past these is left out, with a note.
PAGE_SQUARES = 10_000
PAGE_GRAPH_NODES = 300
PAGE_STEPS = 2_000
PAGE_BOARDS = 20

# The browser app.
APP_REQUEST_BYTES = 8 * 2**20
APP_GAME_SQUARES = 10_000
APP_GAME_MOVES = 20_000
APP_RULE_FILES = 100  # that the browser keeps
APP_UNDO_STEPS = 100  # for each section
APP_LINK_BYTES = 2**20  # of text in a link, once unpacked


class Budget:
    """An allowance of work that raises once it is overdrawn."""

    __slots__ = ("left",)

    def __init__(self, allowance: int) -> None:
        self.left = allowance

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudgetError("the work allowed for this ran out")
