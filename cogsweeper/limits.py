"""Every limit on size and work. Work is counted in operations, so results do not depend on the clock."""

from cogsweeper.errors import OverBudgetError

# Sizes: input beyond these is refused.
FILE_BYTES = 64 * 2**20
BOARD_SIDE = 2_000
BOARD_SQUARES = 1_000_000
TEXT_LINES = 200_000  # in a file that holds one board
TEXT_SIZE = 16_000_000  # characters, in the same
LINE_LENGTH = 100_000  # the same
GAME_EVENTS = 2_000_000  # lines or mouse events in one saved game
RECORDED_CLICKS = 200_000  # in one game saved by another program
VIDEO_SECONDS = 20  # the one limit by the clock: the reader of binary replays is another program
VIDEO_BYTES = 2**31  # the memory that it may use
CLUE_VALUE = 100_000
RULE_FILE_BYTES = 2**20
RULE_FILES = 64
YAML_DEPTH = 24
YAML_VALUES = 200_000  # counted after aliases are expanded
SHAPE_SQUARES = 64
SHAPE_REACH = 16
PIECE_SQUARES = 8
GUESS_METRICS = 64
GAMES = 10**12
JOBS = 61  # the most processes that Windows can wait on
RULES_PER_FILE = 64
DEDUCTIONS_PER_FILE = 64
CHECKS_PER_FILE = 64
PATTERNS_PER_FILE = 500
PATTERN_SIDE = 16
EXPRESSION_LENGTH = 500
EXPRESSION_DEPTH = 30
TEXT_LENGTH = 2_000
RULE_PLACEMENTS = 400_000  # facts that the variant rules may make on one board
CLUE_CASES = 20_000  # ways to read one clue
APP_REQUEST_BYTES = 8 * 2**20
APP_GAME_SQUARES = 10_000
APP_GAME_MOVES = 20_000
APP_GAMES = 64  # one more, and the game that has lain untouched longest is dropped
APP_WORKERS = 4  # processes each for moves, for advice and for analyses
APP_WAITING = 32  # requests that may queue for each of those three

# Pages: what is past these is left out, with a note.
PAGE_SQUARES = 10_000
PAGE_GRAPH_NODES = 300
PAGE_STEPS = 2_000
PAGE_BOARDS = 20

# Work: past these an answer is marked undecided or estimated.
OPEN_FACTS = 25_000  # beyond this, only steps from one or two facts are taken
COUNT_STATES_QUICK = 12_000
COUNT_STATES = 400_000
COUNT_BITS = 3_000_000_000  # bounds the memory held by one exact count
SAT_CONFLICTS = 200_000
SAT_SQUARES = 40_000
CORE_CONFLICTS = 3_000
# A deduction is proven for all sets with up to this many squares between them, by its number of Venn regions:
# one set or the total; two sets; sets with the total; three sets. On larger sets each use is proven as it happens.
SOUNDNESS_SAMPLES = 3_000
SOUNDNESS_SQUARES = {1: 16, 3: 14, 4: 9, 7: 7}
SHRINKING_WORK = 200_000  # facts and conflicts, over all the subsets tried for one proof or conflict
CONFLICT_FACTS = 2_000  # beyond this, a conflict that needs them all is reported without being shrunk
SHRUNK_FACTS = 150  # beyond this, a proof that the solver cannot shrink cites all the open facts
PATTERN_PROOF = 2_000
CORE_CANDIDATES = 8  # squares whose cores are compared when the smallest proof is out of reach
TILING_STATES = 200_000
PROOF_SEARCH = 12_000  # while looking for the smallest proof of one step
PROOF_SEARCH_WITH_RULES = 1_500
PROOF_SEARCH_TOTAL = 150_000  # the same, over one explanation
ARGUMENT_BOUNDS = 60_000
ARGUMENT_CASES = 60
TOTALS_SUGGESTED = 24  # tried when a level's own total cannot be dealt
STEPS = 30_000  # in one explanation
CHECK_CONFLICTS = 1_000_000
CHECK_ROUNDS = 20_000
SAMPLE_WORK = 55_000_000  # for one estimate, or more where many squares are sampled
SAMPLE_WORK_A_SQUARE = 500_000
SAMPLE_WORK_MOST = 1_100_000_000
SAMPLE_SQUARES = 200_000
SAMPLE_STATES = 2**15  # for one block
SAMPLE_TILINGS = 5_000  # trials at splitting one group of mines into pieces
DEAL_WORK = 30_000_000
DEAL_WORK_A_SQUARE = 100_000
DEAL_WORK_MOST = 1_000_000_000
UNCOMPILED_SLOWDOWN = 25  # sampling does this much less where the kernels run as plain Python
NETWORK_SQUARES = 20_000
NETWORK_CLIQUE = 2**22  # entries in one table
NETWORK_HELD = 2**23  # entries in all the tables held at once
NETWORK_WORK = 600_000_000  # entries, over all states of the node for the total
NETWORK_MEASURED = 10**40  # a table larger than this is not even measured
NETWORK_EXPORT = 20_000_000
UPDATE_SQUARES = 3_000_000  # moves times squares, for Bayes' rule over a whole game
NOISY_WORK = 40_000_000
NOISE_FLOOR = 1e-30  # a wrong number is never taken to be less likely than this
KERNEL_NEIGHBOURS = 120  # boards with wider clues are left to the general counter
KERNEL_COUNT_WORK = 25_000_000
LOOKAHEAD_WORK = 4_000_000  # for one guess; once it is spent, no further candidate is begun
FORESIGHT_WORK = 2_000_000  # for one guess; if it is spent, the outlooks from one move ahead stand
FIFTY_FIFTY_WORK = 1_000_000
ENDGAME_SQUARES = 120
ENDGAME_LAYOUTS = 200_000
ENDGAME_WORK = 30_000_000
PLAY_OUT_WORK = 60_000_000
FINDINGS = 1_000  # listed for one board or game
CONFLICTS_LISTED = 5
SUSPECT_SQUARES = 10_000  # on larger boards the numbers of an impossible one are not ranked
REPAIR_CHANGES = 5
REPAIR_WORK = 300_000  # squares, over all the boards tried; a board with variant rules counts ten times
UNDECIDED_MOVES = 3  # in one game; after that its numbers are no longer tested against each other
NO_GUESS_WORK = 20_000_000  # squares, over all the positions solved for one deal
REVIEW_DETAIL = 3_000_000  # moves times squares; past this, sound moves are listed without proofs or odds
REVIEW_WORK = 20_000_000  # squares, over all the positions counted or proved in one review


class Budget:
    """An allowance of work that raises once it is overdrawn."""

    __slots__ = ("left",)

    def __init__(self, allowance: int) -> None:
        self.left = allowance

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudgetError("the work allowed for this ran out")
