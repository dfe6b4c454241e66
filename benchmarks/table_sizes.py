"""Where the `observed` method's gain comes from: python benchmarks/table_sizes.py [--tiny]

On the games of `cogsweeper bayes --experiment`, only the clues that need one term are decomposed (zeros, and
numbers whose neighbours are all mines). Every other clue keeps its whole table.
"""

import sys
from dataclasses import replace
from statistics import fmean

from cogsweeper.solver.bayes.experiment import BOARDS, game_networks
from cogsweeper.solver.bayes.inference import junction_tree
from cogsweeper.solver.bayes.methods import rank
from cogsweeper.solver.bayes.network import BayesNetwork

GAMES = 20


def mixed_size(network: BayesNetwork) -> int:
    """The total table size when only the clues of one term are decomposed, and so drop out of the graph."""
    whole = [each for each in network.observations if rank(each, "observed") != 1]
    return junction_tree(replace(network, observations=whole), "standard").total_table_size


if __name__ == "__main__":
    is_tiny = "--tiny" in sys.argv
    boards = [(5, 4)] if is_tiny else BOARDS
    for side, mines in boards:
        games = [map(mixed_size, game_networks(side, mines, 0, game)) for game in range(1 if is_tiny else GAMES)]
        print(f"{side}x{side}: the mean total table size peaks at {max(map(fmean, zip(*games, strict=True))):,.0f}")
