"""Rule files, and checking them."""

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
TEXT_LENGTH = 2_000
RULE_PLACEMENTS = 400_000  # facts that the variant rules may make on one board
RULE_SQUARES = 2_000_000  # that one rule's expressions may look at, over all its places
CLUE_CASES = 20_000  # ways to list for a clue that reads sight
# A deduction is proven for all sets with up to this many squares between them, by its number of Venn regions:
# one set or the total; two sets; sets with the total; three sets. On larger sets each use is proven as it happens.
SOUNDNESS_SAMPLES = 3_000
SOUNDNESS_SQUARES = {1: 16, 3: 14, 4: 9, 7: 7}
CHECK_CONFLICTS = 1_000_000
CHECK_ROUNDS = 20_000
CHECK_CLAUSES = 4_000_000  # for one clue, or one placement of a rule
CHECK_CONNECTION_CLAUSES = 600_000
FIT_CONFLICTS = 20_000  # in the checker's search for one layout that fits the whole board
FIT_ROUNDS = 200
TILE_NEIGHBOURS = 128
OUTLINE_POINTS = 256
GROUP_SQUARES = 1_000
DIAGRAM_SQUARES = 500  # covered squares in one clue or placement that is more than a count
DIAGRAM_WORK = 1_000_000
LISTED_CASES = 300  # up to here a claim is held as a list of its ways
LISTED_SQUARES = 12  # and so is any claim on this few squares
