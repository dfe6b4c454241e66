"""Certainty without counting: a square is certain when no layout has it the other way."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted, is_option, mines_among
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Problem, propagated, split
from cogsweeper.progress import progress
from cogsweeper.solver.sat.oracle import Oracle

if TYPE_CHECKING:
    from cogsweeper.solver.sampling.layout_search import LayoutSearch

_SMALL_CONNECTED_BOARD = 64  # squares, up to which the solver needs no local search under a rule of connection
_MOST_IDLE_STEPS = 12  # of the local search, in a row, that show no square in a new way
_SMALL_BOARD = 100  # up to here the solver copes with the total directly
_BATCH_FACTS = 1_000  # given to the solver at once, on a large board
_WHOLE_WITNESSES = 16  # put together from the layouts of batches: one for each chain of an estimate
_WALK_STEPS = 120
# Each step of the walk to the total refills a stretch of so many squares, and more the further off the total is.
_SHORTEST_STRETCH = 30
_LONGEST_STRETCH = 70
_STRETCH_A_MINE = 8
_CONFLICTS_A_SQUARE = 20_000
_CONNECTION_CONFLICTS_FACTOR = 5
_USUAL_DENSITY = 0.2  # for a first try, when there is no total


@dataclass
class Backbone:
    """What the SAT solver found: whether a layout fits, and the squares that are the same in all that do."""

    consistent: bool | None = None
    complete: bool = False
    certain: dict[int, bool] = field(default_factory=dict)
    witnesses: list[frozenset[int]] = field(default_factory=list)
    """Layouts that fit, as all their mines; except on a large board, they show every undecided square both ways."""
    holds_with_total: bool = False
    """Whether it holds with the total too, though that was not asked."""


class LayoutFinder:
    """Finds layouts of a propagated problem, keeping the total away from the SAT solver for as long as it can.

    A *tied* square is one that some fact constrains, and an *interior* one is any other unknown square.
    """

    def __init__(self, problem: Problem, use_total: bool, budget: limits.Budget | None = None) -> None:
        """Layouts meet the total only with `use_total`. All the searches together may spend `budget` conflicts."""
        self.problem, self.rng = problem, random.Random(0)
        self.mines_left = problem.mines_left if use_total else None
        tied = {square for part in split(problem.facts, problem.known) for square in part.squares}
        self.tied = sorted(tied)
        self.interior = [square for square in problem.unknown if square not in tied and is_counted(square)]
        self._has_options = any(map(is_option, tied))
        self.budget = budget or limits.Budget(limits.SAT_CONFLICTS)
        self.is_connected = is_connected(problem)
        self._conflicts = _CONFLICTS_A_SQUARE * (_CONNECTION_CONFLICTS_FACTOR if self.is_connected else 1)
        self._with_total: Oracle | None = None
        self._known_mines = problem.known_mines

    @cached_property
    def without_total(self) -> Oracle:
        """A SAT solver that has all the facts, but knows nothing of the total."""
        return Oracle(self.problem.facts, self.problem.known, self.tied, self.budget)

    @cached_property
    def local_search(self) -> "LayoutSearch | None":
        """The search that meets the total under a rule of connection; None where the SAT solver can do that."""
        is_small = len(self.tied) <= _SMALL_CONNECTED_BOARD
        if self.mines_left is None or not self.is_connected or is_small or self._has_options:
            return None
        from cogsweeper.solver.sampling.layout_search import LayoutSearch

        return LayoutSearch(self.problem)

    def whole(self, tied_mines: frozenset[int]) -> frozenset[int]:
        """All the mines of a layout: these, the known ones, and enough on random interior squares to meet the total."""
        spare = []
        if self.mines_left is not None:
            spare = self.rng.sample(self.interior, self.mines_left - mines_among(tied_mines))
        return tied_mines.union(self._known_mines, spare)

    def first(self) -> frozenset[int] | None:
        """The mines on tied squares in some layout that fits, or None if none does. May raise OverBudgetError."""
        if self.local_search is not None and all(fact.holds(self._known_mines) for fact in self.problem.facts):
            mines = self.local_search.meet_total(frozenset(), None)
            if mines is not None:
                return mines
        density = _USUAL_DENSITY if self.mines_left is None else self.mines_left / max(len(self.problem.unknown), 1)
        return self.find({}, {square: self.rng.random() < density for square in self.tied})

    def find(self, assumed: Known, preferred: Known, interior_range: range | None = None) -> frozenset[int] | None:
        """The mines on tied squares in a layout that has the `assumed` squares so, or None if there is none.

        The search starts from the `preferred` values. `interior_range` bounds the mines on interior squares. May raise
        OverBudgetError.
        """
        if self.is_connected:
            preferred = {}  # Scattered mines are the worst start for joining them up.
        self.without_total.prefer(preferred)
        if self.mines_left is None:
            return self.without_total.solve(assumed, conflicts=self._conflicts)
        spare = range(len(self.interior) + 1) if interior_range is None else interior_range
        wanted = range(self.mines_left - spare[-1], self.mines_left - spare[0] + 1)
        if self.local_search is not None and interior_range is None:
            mines = self.without_total.solve(assumed, conflicts=self._conflicts)
            if mines is None:
                return None
            mines = self.local_search.meet_total(mines, fixed_square=next(iter(assumed), None))
            if mines is not None:
                return mines
        elif len(self.tied) > _SMALL_BOARD and not self.is_connected and not self._has_options:
            mines = self.without_total.solve(assumed, conflicts=self._conflicts)
            if mines is None:
                return None
            mines = self._walk_to_total(mines, assumed, wanted)
            if len(mines) in wanted:
                return mines
        with_total = self._with_total if interior_range is None else None
        if with_total is None:
            with_total = Oracle(self.problem.facts, self.problem.known, self.tied, self.budget)
            with_total.bound_mines(wanted[0], wanted[-1])
            if interior_range is None:
                self._with_total = with_total
        with_total.prefer(preferred)
        return with_total.solve(assumed, conflicts=self._conflicts)

    def _walk_to_total(self, mines: frozenset[int], assumed: Known, wanted: range) -> frozenset[int]:
        """A layout that still fits the facts, with a number of mines in `wanted` or as near as a short search gets.

        One stretch of the board at a time is solved afresh, and the change is kept unless it moves the number further
        off.
        """

        def mines_short(layout: frozenset[int]) -> int:
            """How many mines the layout lacks to be in the wanted range; negative if it has too many."""
            return max(wanted[0] - len(layout), 0) or min(wanted[-1] - len(layout), 0)

        for _ in range(_WALK_STEPS):
            if not mines_short(mines):
                break
            length = min(
                self.rng.randint(_SHORTEST_STRETCH, _LONGEST_STRETCH + _STRETCH_A_MINE * abs(mines_short(mines))),
                len(self.tied),
            )
            start = self.rng.randint(0, len(self.tied) - length)
            stretch = self.tied[start : start + length]
            movable = [square for square in stretch if (square in mines) == (mines_short(mines) < 0)]
            flips = self.rng.sample(movable, min(len(movable), self.rng.randint(1, 2 * abs(mines_short(mines)))))
            self.without_total.prefer(
                {square: square in mines for square in stretch} | dict.fromkeys(flips, mines_short(mines) > 0)
            )
            held = {square: square in mines for square in self.tied[:start] + self.tied[start + length :]}
            push = {flips[0]: mines_short(mines) > 0} if flips else {}
            moved = self.without_total.solve({**held, **push, **assumed}, conflicts=self._conflicts)
            if moved is not None and abs(mines_short(moved)) <= abs(mines_short(mines)):
                mines = moved
        return mines


def is_connected(problem: Problem) -> bool:
    """Whether the problem has a rule that mines, or safe squares, must be connected."""
    return any(isinstance(fact, Connect) for fact in problem.facts)


def backbone(problem: Problem, use_total: bool) -> Backbone:
    """The certain squares of a propagated problem, by asking the SAT solver for a layout with each the other way.

    If the budget runs out, the result is not `complete`.
    """
    result = Backbone()
    try:
        finder = LayoutFinder(problem, use_total)
        mines = finder.first()
    except OverBudgetError:
        return result
    result.consistent = mines is not None
    result.complete = True
    if mines is not None:
        with progress("Testing squares", len(finder.tied)) as advance:
            _test_tied_squares(finder, mines, result, advance)
        _test_interior_squares(finder, result)
    return result


def backbone_without_total(problem: Problem) -> Backbone:
    """The squares that are certain whatever the total. A large board is taken in batches of facts.

    Each call of the solver costs as much as the board is large. Bands of the board settle most of what is certain, and
    that breaks it into parts, which are then solved whole.
    """
    parts = split(problem.facts, problem.known)
    is_local = not (problem.position.options or any(fact.is_global for fact in problem.facts))
    if problem.total is None or not is_local or sum(len(part.facts) for part in parts) <= _BATCH_FACTS:
        return backbone(problem, use_total=False)
    known = dict(problem.known)
    in_bands = sorted((fact for part in parts for fact in part.facts), key=lambda fact: min(fact.scope))
    for start in range(0, len(in_bands), _BATCH_FACTS):
        found = backbone(_subproblem(problem, in_bands[start : start + _BATCH_FACTS], known), use_total=False)
        if found.consistent is False:
            return found
        known |= found.certain
    settled = propagated(problem.facts, known)
    batches: list[list[Fact]] = [[]]
    parts_left = [] if settled is None else split(problem.facts, settled)
    for part in parts_left:
        if len(batches[-1]) + len(part.facts) > _BATCH_FACTS:
            batches.append([])
        batches[-1] += part.facts
    results = [backbone(_subproblem(problem, facts, settled or {}), use_total=False) for facts in batches]
    if settled is None or any(found.consistent is False for found in results):
        return Backbone(consistent=False, complete=True)
    settled |= {square: mine for found in results for square, mine in found.certain.items()}
    certain = {square: settled[square] for square in problem.unknown if square in settled}
    if all(found.complete for found in results):
        tied = {square for part in parts_left for square in part.squares}
        if witnesses := _with_any_total(problem.knowing(settled), tied, results):
            return Backbone(True, True, certain, witnesses, holds_with_total=True)
    return Backbone(certain=certain)


def _with_any_total(problem: Problem, tied: set[int], batches: list[Backbone]) -> list[frozenset[int]]:
    """Some whole layouts, if the interior squares can make up the total for each batch's every witness; else none.

    The total then settles nothing, which spares the solver from ever seeing the whole of a large board.
    """
    assert problem.mines_left is not None
    interior = [square for square in problem.unknown if square not in tied]
    known_mines = problem.known_mines
    options = [sorted((mines - known_mines for mines in batch.witnesses), key=len) for batch in batches]
    usual = [each[0] for each in options]
    spare = problem.mines_left - sum(map(len, usual))
    for index, each in enumerate(options):
        if spare > len(interior) // 2 and len(each[-1]) - len(each[0]) < len(interior) // 4:
            usual[index] = each[-1]
            spare -= len(each[-1]) - len(each[0])
    changes = (len(mines) - len(base) for each, base in zip(options, usual, strict=True) for mines in each)
    if not all(0 < spare - change < len(interior) for change in changes):
        return []
    rng, layouts = random.Random(0), []
    for _ in range(_WHOLE_WITNESSES):
        mines, left = set(known_mines), spare
        for each, base in zip(options, usual, strict=True):
            chosen = rng.choice([other for other in each if 0 <= left - len(other) + len(base) <= len(interior)])
            left -= len(chosen) - len(base)
            mines |= chosen
        layouts.append(frozenset(mines.union(rng.sample(interior, left))))
    return layouts


def _subproblem(problem: Problem, facts: list[Fact], known: Known) -> Problem:
    """The problem of just these facts and their squares, with no total."""
    scope = {square for fact in facts for square in fact.scope}
    local = {square: known[square] for square in scope if square in known}
    return Problem(problem.position, local, facts, sorted(scope - local.keys()), None)


def _test_tied_squares(
    finder: LayoutFinder, mines: frozenset[int], result: Backbone, advance: Callable[[int], None]
) -> None:
    """Try to find a layout with each tied square unlike it is in `mines`, and record in `result` those with none.

    Each layout found is kept as a witness, and clears every square in which it differs.
    """
    before = len(finder.tied)
    result.witnesses.append(finder.whole(mines))
    unchanged = {square: square in mines for square in finder.tied}
    unchanged = _after_local_search(finder, mines, unchanged, result)
    preferred = _preferences(finder, mines, unchanged)
    while unchanged:
        advance(before - len(unchanged))
        before = len(unchanged)
        square, mine = unchanged.popitem()
        try:
            other = finder.find({square: not mine}, preferred)
        except OverBudgetError:
            result.complete = False
            if finder.budget.left < 0:
                return
            continue
        if other is None:
            result.certain[square] = mine
            finder.without_total.settle(square, mine)
            preferred = {}
        else:
            result.witnesses.append(finder.whole(other))
            unchanged = {square: mine for square, mine in unchanged.items() if (square in other) == mine}
            unchanged = _after_local_search(finder, other, unchanged, result)
            preferred = _preferences(finder, other, unchanged)


def _after_local_search(
    finder: LayoutFinder, mines: frozenset[int], unchanged: dict[int, bool], result: Backbone
) -> dict[int, bool]:
    """The `unchanged` squares that a local search from `mines` fails to flip. Its layouts are added to `result`.

    The search goes on for as long as it shows squares in new ways, which is far cheaper than asking the solver.
    """
    idle = 0
    while finder.local_search is not None and unchanged and idle < _MOST_IDLE_STEPS:
        mines = finder.local_search.step_from(mines, unchanged) or mines
        still = {square: mine for square, mine in unchanged.items() if (square in mines) == mine}
        idle = idle + 1 if len(still) == len(unchanged) else 0
        if not idle:
            result.witnesses.append(finder.whole(mines))
        unchanged = still
    return unchanged


def _preferences(finder: LayoutFinder, mines: frozenset[int], unchanged: Known) -> Known:
    """Values for the solver to try first, which flip squares not yet seen both ways, so that one layout clears many."""
    if finder.mines_left is None:
        return {square: not mine for square, mine in unchanged.items()}
    flips = finder.rng.sample(list(unchanged), min(len(unchanged), len(mines) // 3 + 1))
    dropped = finder.rng.sample(sorted(mines), min(len(mines), len(flips)))
    layout = {square: square in mines for square in finder.tied} | dict.fromkeys(dropped, False)
    return layout | {square: not unchanged[square] for square in flips}


def _test_interior_squares(finder: LayoutFinder, result: Backbone) -> None:
    """Record in `result` whether the total makes the interior squares certain. They are alike, so all or none are."""
    size = len(finder.interior)
    if finder.mines_left is None or not size:
        return
    seen = {len(witness.intersection(finder.interior)) for witness in result.witnesses}
    for amount, others in ((0, range(1, size + 1)), (size, range(size))):
        if seen == {amount}:
            try:
                mines = finder.find({}, {}, others)
            except OverBudgetError:
                result.complete = False
                return
            if mines is None:
                result.certain |= dict.fromkeys(finder.interior, amount > 0)
            else:
                result.witnesses.append(finder.whole(mines))
