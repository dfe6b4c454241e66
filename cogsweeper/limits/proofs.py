"""The search for proofs."""

OPEN_FACTS = 25_000  # beyond this, only steps from one or two facts are taken
CORE_CONFLICTS = 3_000
SHRINKING_WORK = 200_000  # facts and conflicts, over all the subsets tried for one proof or conflict
CONFLICT_FACTS = 2_000  # beyond this, a conflict that needs them all is reported without being shrunk
SHRUNK_FACTS = 150  # beyond this, a proof that the solver cannot shrink cites all the open facts
PATTERN_PROOF = 2_000
CORE_CANDIDATES = 8  # squares whose cores are compared when the smallest proof is out of reach
PROOF_SEARCH = 12_000  # while looking for the smallest proof of one step
PROOF_SEARCH_WITH_RULES = 1_500
PROOF_SEARCH_TOTAL = 150_000  # the same, over one explanation
ARGUMENT_BOUNDS = 60_000
ARGUMENT_CASES = 60
STEPS = 30_000  # in one explanation
