"""The limits on size and work that a user can meet, from which the manual's table of limits is made.

What passes a limit is refused with one message, unless the limit's docstring says what happens instead. Work is counted
in operations, not by the clock. A number that only tunes one algorithm stands beside that algorithm.
"""

from cogsweeper.errors import OverBudgetError

# Files and board text.
FILE_BYTES = 64 * 2**20
"""Bytes in any file."""
BOARD_SIDE = 2_000
"""Squares along a side."""
BOARD_SQUARES = 1_000_000
"""Squares on a board."""
TEXT_LINES = 200_000
"""Lines in a board's text."""
TEXT_SIZE = 16_000_000
"""Characters in a board's text."""
LINE_LENGTH = 100_000
"""Characters in one line of a board's text."""
LEVEL_SQUARES = 5_000
"""Squares in a level of Tametsi or Hexcells."""
REGION_SQUARES = 2_000_000
"""Squares in all the regions of one board."""
OPEN_SYMBOLS = 6
"""Symbols on one board whose roles must be inferred."""
FITTED_SQUARES = 10_000
"""Squares on a board whose symbols are tried in other readings. Past it, the likeliest reading is taken."""
GAME_EVENTS = 2_000_000
"""Lines or mouse events in a saved game or log."""
RECORDED_CLICKS = 200_000
"""Clicks in a game that another program saved."""
VIDEO_SECONDS = 20
"""Seconds for reading a binary replay. This goes by the clock, since the reader is another program."""
CLUE_VALUE = 100_000
"""The number that a clue shows."""

# Screenshots.
PICTURE_PIXELS = 40_000_000
"""Pixels in a screenshot."""
PICTURE_BOARD_SIDE = 120
"""Squares along a side of a board in a screenshot."""
APP_PICTURE_PIXELS = 9_000_000
"""Pixels of a screenshot in the app. Past it, the browser shrinks the picture before it is read."""

# Rule files, and checking them.
RULE_FILE_BYTES = 2**20
"""Bytes in a rule file."""
RULE_FILES = 64
"""Rule files in use at once."""
YAML_DEPTH = 24
"""Levels of nesting in YAML."""
YAML_VALUES = 200_000
"""YAML values, with aliases expanded."""
SHAPE_SQUARES = 64
"""Squares in a shape."""
SHAPE_REACH = 16
"""Squares that a shape reaches from its centre."""
PIECE_SQUARES = 8
"""Squares in a piece."""
RULES_PER_FILE = 64
"""Rules in a file."""
DEDUCTIONS_PER_FILE = 64
"""Deductions in a file."""
CHECKS_PER_FILE = 64
"""Checks in a file, and bugs in a file."""
PATTERNS_PER_FILE = 500
"""Patterns in a file."""
PATTERN_SIDE = 16
"""Squares along a side of a pattern."""
EXPRESSION_LENGTH = 500
"""Characters in an expression."""
EXPRESSION_DEPTH = 30
"""Levels of nesting in an expression."""
RANGE_LENGTH = 10_000
"""Numbers in a `range`."""
COMPREHENSION_ITEMS = 200_000
"""Items that the comprehensions of one clue or placement go through."""
UNKNOWN_VALUES = 64
"""Values of one unknown, and symbols of one kind of clue."""
UNKNOWN_OPTIONS = 100_000
"""Values of all the unknowns on one board."""
TEXT_LENGTH = 2_000
"""Characters in one text of a rule file."""
RULE_PLACEMENTS = 400_000
"""Places where a variant's rules apply on one board."""
RULE_SQUARES = 2_000_000
"""Squares that one rule's expressions look at, over all its places."""
CHECK_CONFLICTS = 1_000_000
"""The SAT solver's conflicts for one question in `verify`. Past it, the step is reported as not checked."""
CHECK_CLAUSES = 4_000_000
"""Clauses for one clue or placement in `verify`. Past it, the step is reported as not checked."""
FIT_CONFLICTS = 20_000
"""Conflicts in the search by `verify` for a layout that fits. Past it, a note says so, and the steps are still
checked."""
TILE_NEIGHBOURS = 128
"""Neighbours of one square of a tiling."""
OUTLINE_POINTS = 256
"""Corners of one outline."""
GROUP_SQUARES = 1_000
"""A group's `size` in a rule."""
DIAGRAM_SQUARES = 500
"""Covered squares in one clue or placement that is more than a count."""
DIAGRAM_WORK = 1_000_000
"""Work to compile a clue or placement that is more than a count."""

# Counting, sampling, dealing and puzzles.
COUNT_STATES = 400_000
"""States in an exact count. Past it, the SAT solver finds what is certain, and the odds may be sampled."""
COUNT_BITS = 3_000_000_000
"""Bits of memory for an exact count. Past it, the SAT solver finds what is certain, and the odds may be sampled."""
WIDE_COUNT_WORK = 10_000_000
"""States in the kernel's count under a variant. Past it, the odds are sampled."""
WIDE_COUNT_CELLS = 20_000_000
"""Numbers that the kernel's count under a variant holds at once. Past it, the odds are sampled."""
WIDE_COUNT_SQUARES = 1_000
"""Unknown squares in that count, so that its result fits in a float. Past it, the odds are sampled."""
SAT_CONFLICTS = 200_000
"""The SAT solver's conflicts. Past it, the answer is marked incomplete."""
SAT_SQUARES = 40_000
"""Unknown squares in one question to the SAT solver. Past it, the answer is marked incomplete."""
SAMPLE_WORK = 55_000_000
"""Sampling for one estimate; large boards get more. The estimate states the error that is left."""
PIECE_WORK = 200_000_000
"""Sampling for one estimate that moves whole pieces."""
SAMPLE_WORK_MOST = 1_100_000_000
"""Sampling for one estimate, however large the board."""
SAMPLE_SQUARES = 200_000
"""Squares that are sampled. Past it, there is no estimate, and no deal that needs sampling."""
PARTICLE_WORK = 80_000_000
"""Work for one estimate under rules with unknowns. A large board gets fewer samples for it, and a larger error."""
PARTICLE_SQUARES = 2_000
"""Undecided squares and values of unknowns, for such an estimate. Past it, there are no odds."""
DEAL_WORK = 30_000_000
"""Work for a deal under a variant; large boards get more. Past it, the shuffle is cut short, or the deal refused."""
DEAL_WORK_MOST = 1_000_000_000
"""Work for such a deal, however large the board."""
NETWORK_SQUARES = 20_000
"""Covered squares in a Bayesian network."""
NETWORK_CLIQUE = 2**22
"""Entries in one table of `bayes`. Past it, that method gives its table sizes and no odds."""
NETWORK_WORK = 600_000_000
"""Table entries for one method of `bayes`. Past it, that method gives its table sizes and no odds."""
NETWORK_EXPORT = 20_000_000
"""Table entries in a network that is exported."""
NOISY_WORK = 40_000_000
"""Table entries for odds under `--noise`. Past it, the odds are sampled."""
KERNEL_LAST_COUNT_WORK = 100_000_000
"""Work for a last count of plain clues, once the certain squares are known. Past it, the odds are sampled."""
NO_GUESS_WORK = 20_000_000
"""Squares of all the positions that are solved for one deal that needs no guess."""
PUZZLE_BOARD = 2_500
"""Squares in a generated puzzle, or one whose spare clues are listed."""
PUZZLE_TRIES = 60
"""Solutions dealt for one puzzle. Past it, the request is refused, with the difficulties that were found."""
THINNING_WORK = 400_000
"""Facts looked at while covering a puzzle's spare clues. Past it, the rest stay, or with `--minimal` another
solution is dealt."""
PUZZLES = 1_000
"""Puzzles in one run."""
REBUILDING_WORK = 3_000_000
"""Facts looked at for a deal that needs no guess under a variant."""
APP_PUZZLES = 20
"""Puzzles at a time in the app."""

# The search for proofs.
OPEN_FACTS = 25_000
"""Clues and rule placements that are open at once. Past it, there are only steps from one or two facts, and no odds."""
CONFLICT_FACTS = 2_000
"""Clues in a conflict. Past it, the conflict may name clues that it does not need."""
CONNECTED_CORES = 25_000
"""Work on proofs under a rule about the whole board, where a call of the solver on n squares costs n * n / 100. Past
it, the remaining certain squares come in one step of the kind `search`."""
PROOF_SEARCH = 12_000
"""Work on the smallest proof of one step. Past it, the proof may not be the smallest."""
ARGUMENT_CASES = 60
"""Branches in one argument by supposing. Past it, the step says that only a search confirms it, and later steps get
less work."""
STEPS = 30_000
"""Steps in one explanation. Past it, the answer is marked incomplete."""
GRADE_WORK = 100_000
"""Work on the clues that a reason lacks or can spare. Past it, those that are named may not be the fewest."""

# Guesses and simulation.
GUESS_METRICS = 64
"""Guess metrics in a file."""
GAMES = 10**12
"""Games in a simulation."""
JOBS = 61
"""Processes of a simulation. Windows can wait on no more."""
LINES_WORK = 2_000_000
"""Work on the lines of play of a close guess. Past it, the scores from one move ahead stand."""
ENDGAME_SQUARES = 120
"""Squares in an endgame that is searched. Past it, the guess is scored instead."""
ENDGAME_LAYOUTS = 200_000
"""`solve_layouts` and `search_layouts` in a rule file."""
ENDGAME_WORK = 30_000_000
"""Work on the exact search of an endgame. Past it, the guess has no `win_probability`."""

# Checks of boards and games.
FINDINGS = 1_000
"""Findings for one board or game. Past it, the first are listed, with a note."""
CONFLICTS_LISTED = 5
"""Separate conflicts on one board. Past it, the first are listed."""
SUSPECT_SQUARES = 10_000
"""Squares on an impossible board. Past it, its numbers are not ranked as suspects."""
REPAIR_CHANGES = 5
"""Changes in a repair. Past it, no repair is offered."""
SLIPS = 3
"""Changes to what numbers count, in one inferred cause. Past it, no cause is inferred."""
INFERENCE_WORK = 120_000
"""Work on inferring a cause. Past it, the causes found so far are given, with a note."""
INFERENCE_SQUARES = 100_000
"""Squares of the games that a cause is inferred from. Past it, the cause fits the first games, of which faulty ones
come first."""
BUG_CASES = 200
"""Forms of one bug under `engine_bugs`."""
ENGINE_BUG_LINES = 150_000
"""Lines of logs that are checked again to find a bug in how moves work. Past it, there is a note, and no such cause."""
FAULTY_GAMES_KEPT = 200
"""Faulty games of a bot that plays on. Past it, the report is about the first ones."""

# Reviews and drills.
UPDATE_SQUARES = 3_000_000
"""Moves times squares under `--bayes`. Past it, only the first moves get updates, with a note."""
REVIEW_DETAIL = 3_000_000
"""Moves times squares in one review. Past it, moves that follow from single clues are stored without proofs or odds."""
REVIEW_WORK = 20_000_000
"""Squares of all the positions solved in one review. Past it, moves that need more than single clues are undecided."""
REPORT_BOARDS = 5
"""Moves with a board and proof behind one line of a report. Past it, moves are given in words alone."""
REPORT_FILES = 100_000
"""Files in a folder of games."""
REPORT_MOVES = 200
"""Moves or games under one line of a report's page. Past it, the first are listed."""
DRILL_SQUARES = 2_000
"""Squares of a player's own game. Past it, that game gives no drills."""
DRILL_POSITIONS = 400
"""Positions solved in the search for one drill under a variant."""
GAMES_IN_FULL = 20
"""Games in one report. Past it, moves that follow from single clues are stored without proofs or odds."""
CHORD_OUTCOMES = 200
"""Positions solved for the cost of a chord. Past it, the cost is an estimate."""

# Pages.
PAGE_SQUARES = 10_000
"""Squares on a page. Past it, the part round the first safe square, finding or move is drawn."""
PAGE_GRAPH_NODES = 300
"""Nodes of a graph on a page. Past it, they are listed without their edges."""
PAGE_STEPS = 2_000
"""Steps on a page. Past it, the rest are only counted."""
PAGE_BOARDS = 20
"""Boards on the page of one check, faulty ones first. Past it, faults are given in words alone."""

# The browser app.
APP_REQUEST_BYTES = 8 * 2**20
"""Bytes in a request to the app, or to the service over HTTP."""
APP_GAME_SQUARES = 10_000
"""Squares in a game in the app."""
APP_GAME_MOVES = 20_000
"""Moves in a game in the app."""
APP_RULE_FILES = 100
"""Rule files that the app keeps."""
APP_UNDO_STEPS = 100
"""Steps of undo in a section of the app. Past it, the oldest is dropped."""
APP_LINK_BYTES = 2**20
"""Bytes of text in a link, once it is unpacked."""


class Budget:
    """An allowance of work that raises once it is overdrawn."""

    __slots__ = ("left",)

    def __init__(self, allowance: int) -> None:
        self.left = allowance

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudgetError("the work allowed for this ran out")
