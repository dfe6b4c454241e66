"""The search for the fewest slips in what numbers count that explain every number on some boards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cogsweeper import limits
from cogsweeper.audit.clue_square_pairs import CluesAndSquares, ClueSquarePairs, Mask, Numbers
from cogsweeper.audit.final_boards import FinalBoard
from cogsweeper.audit.slips import NEVER_COUNTED, Slip, common_slips, slips_at
from cogsweeper.board.position import Position
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Origin
from cogsweeper.solver.survey import solve

Cause = frozenset[Slip]

FAULTS_FOR_EACH_SLIP = 2
"""Enough slips could explain any few numbers, so each must have this many faults behind it."""

# What the work is charged at. Recounting numbers with arrays is far cheaper than solving a board.
_PAIRS_FOR_A_UNIT = 1_000
_FACTS_FOR_A_UNIT = 4
_UNITS_TO_START_A_SOLVER = 5


class SlipSearch:
    """A breadth-first search over sets of slips: it takes a number that is still wrong, and tries each slip on it."""

    def __init__(self, boards: Sequence[FinalBoard]) -> None:
        with_mines = [board for board in boards if board.mines is not None]
        self._pairs = ClueSquarePairs(map(_clues_and_possible_mines, with_mines))
        self._shown = np.array([number for board in with_mines for number in board.position.clues.values()], np.int64)

        # Faulty boards come first, since they are the quickest to rule a cause out.
        without_mines = [board for board in boards if board.mines is None]
        without_mines.sort(key=lambda board: not board.squares_at_fault)
        self._without_mines = [(board, ClueSquarePairs([_clues_and_possible_mines(board)])) for board in without_mines]

        self._budget = limits.Budget(limits.INFERENCE_WORK)
        self.found: list[Cause] = []
        wrong_numbers = int(np.count_nonzero(self._errors_under(frozenset())))
        self.faults = wrong_numbers + sum(bool(board.squares_at_fault) for board in without_mines)
        """How much there is to explain: the wrong numbers, and the faulty games whose layout is unknown."""

    def run(self, most_slips: int) -> None:
        """Add to `found` the smallest causes that explain every board. Raises OverBudgetError if the work runs out.

        Where known layouts make it cheap, the causes with one slip more are added too.
        """
        most_slips = min(most_slips, max(self.faults // FAULTS_FOR_EACH_SLIP, 1))
        candidates: list[Cause] = [frozenset()]
        for size in range(most_slips + 1):
            is_last_size = size == most_slips or bool(self.found)
            slips_allowed = 0 if is_last_size else most_slips - size
            larger: dict[Cause, None] = {}  # A set that keeps its order.
            for cause in candidates:
                for slip in self._try(cause, slips_allowed):
                    if slip not in cause:
                        larger[cause | {slip}] = None
            has_known_layouts = self._pairs.clue_count > 0
            if is_last_size or (self.found and not has_known_layouts):
                return
            candidates = list(larger)

    def _try(self, cause: Cause, slips_allowed: int) -> list[Slip]:
        """Add this cause to `found` if it explains every board. If it does not, return the slips worth adding to it.

        `slips_allowed` says how many more it may still be given.
        """
        if any(found <= cause for found in self.found):
            return []
        errors = self._errors_under(cause)
        if errors.any():
            return self._slips_that_may_mend(errors, must_mend_all=slips_allowed == 1) if slips_allowed else []
        for board, pairs in self._without_mines:
            if not self._has_layout(board.position, pairs, cause):
                return _slips_near_faults(board, pairs) if slips_allowed else []
        self.found.append(cause)
        return []

    def _errors_under(self, cause: Cause) -> Numbers:
        """For each number on the boards with known mines: what it shows, less what an engine with this cause would."""
        pairs = self._pairs
        self._budget.spend(1 + len(pairs.clue_index) // _PAIRS_FOR_A_UNIT)
        expected = np.bincount(pairs.clue_index, weights=pairs.weights(cause), minlength=pairs.clue_count)
        return self._shown - expected.astype(np.int64)

    def _slips_that_may_mend(self, errors: Numbers, must_mend_all: bool) -> list[Slip]:
        """The slips that move the first wrong number in the right direction, given each number's error.

        With `must_mend_all`, no further slip will follow, so those that do not also bear on the last one are dropped.
        """
        pairs = self._pairs
        wrong = np.flatnonzero(errors)
        first_wrong, last_wrong = wrong[0], wrong[-1]
        shows_too_few = errors[first_wrong] < 0
        slips = _slips_affecting(pairs, pairs.clue_index == first_wrong)
        slips = [slip for slip in slips if (slip.weight == NEVER_COUNTED) == shows_too_few]
        if must_mend_all:
            slips = [slip for slip in slips if last_wrong in pairs.clue_index[pairs.affected_by(slip)]]
        return slips

    def _has_layout(self, position: Position, pairs: ClueSquarePairs, cause: Cause) -> bool:
        """Whether some layout gives the position's numbers, when they count as an engine with this cause does."""
        weights = pairs.weights(cause)
        is_counted = weights > 0
        clues, squares = pairs.clue_square[is_counted].tolist(), pairs.square[is_counted].tolist()
        weights_by_clue: dict[int, Counter[int]] = {clue: Counter() for clue in position.clues}
        for clue, square, weight in zip(clues, squares, weights[is_counted].tolist(), strict=True):
            weights_by_clue[clue][square] += weight

        facts = []
        for clue, number in position.clues.items():
            counted = weights_by_clue[clue]
            if isinstance(number, int) and (number or counted):
                facts.append(Count(Origin(clue), tuple(counted), (number,), tuple(counted.values())))
        self._budget.spend(_UNITS_TO_START_A_SOLVER + len(facts) // _FACTS_FOR_A_UNIT)
        return solve(replace(problem_of(position), facts=facts)) is not None


def _clues_and_possible_mines(board: FinalBoard) -> CluesAndSquares:
    """A board's numbers, with its mines if they are known, and otherwise with every square that could be one."""
    position = board.position
    grid = position.geometry.grid("a cause")
    squares = [*position.covered, *position.shown_mines] if board.mines is None else list(board.mines)
    return CluesAndSquares(grid.width, grid.height, list(position.clues), squares)


def _slips_near_faults(board: FinalBoard, pairs: ClueSquarePairs) -> list[Slip]:
    """The slips that bear on the squares at which a game was found at fault, whether as numbers or as mines."""
    at_fault = list(board.squares_at_fault)
    return _slips_affecting(pairs, np.isin(pairs.clue_square, at_fault) | np.isin(pairs.square, at_fault))


def _slips_affecting(pairs: ClueSquarePairs, is_chosen: Mask) -> list[Slip]:
    """The slips that bear on any chosen pair: the common ones, and then those about each pair's own square."""
    slips = [slip for slip in common_slips() if pairs.affected_by(slip)[is_chosen].any()]
    measures = pairs.measures
    is_at_a_side = (measures["left"] == 0) | (measures["right"] == 0)
    is_at_an_end = (measures["top"] == 0) | (measures["bottom"] == 0)
    # The corners have common slips of their own.
    needs_own_slips = is_chosen & ~(is_at_a_side & is_at_an_end)
    xs, ys = measures["left"][needs_own_slips].tolist(), measures["top"][needs_own_slips].tolist()
    for x, y in dict.fromkeys(zip(xs, ys, strict=True)):
        slips += slips_at(x, y)
    return slips
