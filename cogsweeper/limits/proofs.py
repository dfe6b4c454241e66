"""The search for proofs."""

OPEN_FACTS = 25_000  # beyond this, only steps from one or two facts are taken
CORE_CONFLICTS = 3_000
SHRINKING_WORK = 200_000  # facts and conflicts, over all the subsets tried for one proof or conflict
CONFLICT_FACTS = 2_000  # beyond this, a conflict that needs them all is reported without being shrunk
SHRUNK_FACTS = 150  # beyond this, a proof that the solver cannot shrink cites all the open facts
PATTERN_PROOF = 2_000
CONNECTED_CORES = 25_000  # in one explanation; a call of the solver on n squares under a whole-board rule costs n*n/100
CORE_CANDIDATES = 8  # squares whose cores are compared when the smallest proof is out of reach
PROOF_SEARCH = 12_000  # while looking for the smallest proof of one step
PROOF_SEARCH_WITH_RULES = 1_500
PROOF_SEARCH_TOTAL = 150_000  # the same, over one explanation
SUM_SEARCH = 1_500  # counts tried, while looking for one sum
SUM_TERMS = 14
SUMMED_FACTS = 80  # beyond this, no sum is searched for
COMPARED_ARGUMENTS = 4  # proofs of one size that are worded, to take the one that reads best
LONG_ARGUMENT = 130  # strain, which is words and penalties; beyond this a shorter one is sought from the same clues
OVERLONG_ARGUMENT = 225  # and beyond this from any clues
SHORTENING_WORK = 60_000  # for all those searches, over one explanation
ARGUMENT_WORK = 50_000  # facts and squares looked at, in the search for the cases of one step
ARGUMENT_CASES = 60
STEPS = 30_000  # in one explanation
