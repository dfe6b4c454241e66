"""Certainty without counting: a square is certain when no layout has it the other way."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Problem, propagated, split
from cogsweeper.progress import progress
from cogsweeper.solver.sat.oracle import Oracle

if TYPE_CHECKING:
    from cogsweeper.solver.sampling.wandering import Wanderer

_SMALL_CONNECTED_BOARD = 64
_IDLE_STROLLS = 12
_SMALL_BOARD = 100  # up to here the solver copes with the total directly
_BATCH_FACTS = 1_000
_WHOLE_WITNESSES = 16
_WALK_STEPS = 120
_CONFLICTS_A_SQUARE = 20_000


@dataclass
class Backbone:
    consistent: bool | None = None
    complete: bool = False
    certain: dict[int, bool] = field(default_factory=dict)
    witnesses: list[frozenset[int]] = field(default_factory=list)
    """Layouts that fit, as all their mines; except on a large board, they show every undecided square both ways."""
    holds_with_total: bool = False
    """Whether it holds with the total too, though that was not asked."""


class LayoutFinder:
    """Finds layouts of a propagated problem, keeping the total away from the solver for as long as it can."""

    def __init__(self, problem: Problem, use_total: bool, budget: limits.Budget | None = None) -> None:
        self.problem, self.rng = problem, random.Random(0)
        self.left = problem.mines_left if use_total else None
        tied = {square for part in split(problem.facts, problem.known) for square in part.squares}
        self.tied = sorted(tied)
        self.free = [square for square in problem.unknown if square not in tied]
        self.budget = budget or limits.Budget(limits.SAT_CONFLICTS)
        self.is_connected = is_connected(problem)
        self._conflicts = _CONFLICTS_A_SQUARE * (5 if self.is_connected else 1)
        self._strict: Oracle | None = None
        self._known_mines = frozenset(square for square, mine in problem.known.items() if mine)

    @cached_property
    def loose(self) -> Oracle:
        """Knows nothing of the total."""
        return Oracle(self.problem.facts, self.problem.known, self.tied, self.budget)

    @cached_property
    def wanderer(self) -> "Wanderer | None":
        if self.left is None or not self.is_connected or len(self.tied) <= _SMALL_CONNECTED_BOARD:
            return None
        from cogsweeper.solver.sampling.wandering import Wanderer

        return Wanderer(self.problem)

    def whole(self, tied_mines: frozenset[int]) -> frozenset[int]:
        spare = [] if self.left is None else self.rng.sample(self.free, self.left - len(tied_mines))
        return tied_mines.union(self._known_mines, spare)

    def first(self) -> frozenset[int] | None:
        is_open = self.wanderer is not None and all(fact.holds(self._known_mines) for fact in self.problem.facts)
        if is_open and self.wanderer and (mines := self.wanderer.to_total(frozenset(), None)) is not None:
            return mines
        density = 0.2 if self.left is None else self.left / max(len(self.problem.unknown), 1)
        return self.find({}, {square: self.rng.random() < density for square in self.tied})

    def find(self, assumed: Known, preferred: Known, free_range: range | None = None) -> frozenset[int] | None:
        """The tied mines of a layout, or None if there is none. `free_range` bounds the mines on free squares."""
        if self.is_connected:
            preferred = {}  # Scattered mines are the worst start for joining them up.
        self.loose.prefer(preferred)
        if self.left is None:
            return self.loose.solve(assumed, conflicts=self._conflicts)
        spare = range(len(self.free) + 1) if free_range is None else free_range
        wanted = range(self.left - spare[-1], self.left - spare[0] + 1)
        if self.wanderer is not None and free_range is None:
            mines = self.loose.solve(assumed, conflicts=self._conflicts)
            if mines is None or (mines := self.wanderer.to_total(mines, next(iter(assumed), None))) is not None:
                return mines
        elif len(self.tied) > _SMALL_BOARD and not self.is_connected:
            mines = self.loose.solve(assumed, conflicts=self._conflicts)
            if mines is None or len(mines := self._walk(mines, assumed, wanted)) in wanted:
                return mines
        strict = self._strict if free_range is None else None
        if strict is None:
            strict = Oracle(self.problem.facts, self.problem.known, self.tied, self.budget)
            strict.bound_mines(wanted[0], wanted[-1])
            self._strict = strict if free_range is None else self._strict
        strict.prefer(preferred)
        return strict.solve(assumed, conflicts=self._conflicts)

    def _walk(self, mines: frozenset[int], assumed: Known, wanted: range) -> frozenset[int]:
        """Refill one stretch of the board at a time, keeping the changes that bring the count closer."""

        def gap(layout: frozenset[int]) -> int:
            return max(wanted[0] - len(layout), 0) or min(wanted[-1] - len(layout), 0)

        for _ in range(_WALK_STEPS):
            if not gap(mines):
                break
            length = min(self.rng.randint(30, 70 + 8 * abs(gap(mines))), len(self.tied))
            start = self.rng.randint(0, len(self.tied) - length)
            stretch = self.tied[start : start + length]
            movable = [square for square in stretch if (square in mines) == (gap(mines) < 0)]
            flips = self.rng.sample(movable, min(len(movable), self.rng.randint(1, 2 * abs(gap(mines)))))
            self.loose.prefer({square: square in mines for square in stretch} | dict.fromkeys(flips, gap(mines) > 0))
            held = {square: square in mines for square in self.tied[:start] + self.tied[start + length :]}
            push = {flips[0]: gap(mines) > 0} if flips else {}
            moved = self.loose.solve({**held, **push, **assumed}, conflicts=self._conflicts)
            if moved is not None and abs(gap(moved)) <= abs(gap(mines)):
                mines = moved
        return mines


def is_connected(problem: Problem) -> bool:
    return any(isinstance(fact, Connect) for fact in problem.facts)


def backbone(problem: Problem, use_total: bool) -> Backbone:
    result = Backbone()
    try:
        finder = LayoutFinder(problem, use_total)
        mines = finder.first()
    except OverBudgetError:
        return result
    result.consistent, result.complete = mines is not None, True
    if mines is not None:
        with progress("Testing squares", len(finder.tied)) as advance:
            _test_tied_squares(finder, mines, result, advance)
        _test_free_squares(finder, result)
    return result


def backbone_without_total(problem: Problem) -> Backbone:
    """Each call of the solver costs as much as the board is large, so a large board is taken in batches.

    Bands of the board settle most of what is certain. That breaks it into parts, which are then solved whole.
    """
    parts = split(problem.facts, problem.known)
    is_local = not any(fact.is_global for fact in problem.facts)
    if problem.total is None or not is_local or sum(len(part.facts) for part in parts) <= _BATCH_FACTS:
        return backbone(problem, use_total=False)
    known = dict(problem.known)
    in_bands = sorted((fact for part in parts for fact in part.facts), key=lambda fact: min(fact.scope))
    for start in range(0, len(in_bands), _BATCH_FACTS):
        found = backbone(_piece(problem, in_bands[start : start + _BATCH_FACTS], known), use_total=False)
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
    results = [backbone(_piece(problem, facts, settled or {}), use_total=False) for facts in batches]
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
    """Some whole layouts, if the free squares can make up the total for each batch's every witness; else none.

    The total then settles nothing, which spares the solver from ever seeing the whole of a large board.
    """
    assert problem.mines_left is not None
    free = [square for square in problem.unknown if square not in tied]
    known_mines = frozenset(square for square, mine in problem.known.items() if mine)
    options = [sorted((mines - known_mines for mines in batch.witnesses), key=len) for batch in batches]
    usual = [each[0] for each in options]
    spare = problem.mines_left - sum(map(len, usual))
    for index, each in enumerate(options):
        if spare > len(free) // 2 and len(each[-1]) - len(each[0]) < len(free) // 4:
            usual[index], spare = each[-1], spare - len(each[-1]) + len(each[0])
    changes = (len(mines) - len(base) for each, base in zip(options, usual, strict=True) for mines in each)
    if not all(0 < spare - change < len(free) for change in changes):
        return []
    rng, layouts = random.Random(0), []
    for _ in range(_WHOLE_WITNESSES):
        mines, left = set(known_mines), spare
        for each, base in zip(options, usual, strict=True):
            chosen = rng.choice([other for other in each if 0 <= left - len(other) + len(base) <= len(free)])
            left -= len(chosen) - len(base)
            mines |= chosen
        layouts.append(frozenset(mines.union(rng.sample(free, left))))
    return layouts


def _piece(problem: Problem, facts: list[Fact], known: Known) -> Problem:
    scope = {square for fact in facts for square in fact.scope}
    local = {square: known[square] for square in scope if square in known}
    return Problem(problem.position, local, facts, sorted(scope - local.keys()), None)


def _test_tied_squares(
    finder: LayoutFinder, mines: frozenset[int], result: Backbone, advance: Callable[[int], None]
) -> None:
    before = len(finder.tied)
    result.witnesses.append(finder.whole(mines))
    unchanged = {square: square in mines for square in finder.tied}
    unchanged = _after_wandering(finder, mines, unchanged, result)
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
            finder.loose.settle(square, mine)
            preferred = {}
        else:
            result.witnesses.append(finder.whole(other))
            unchanged = {square: mine for square, mine in unchanged.items() if (square in other) == mine}
            unchanged = _after_wandering(finder, other, unchanged, result)
            preferred = _preferences(finder, other, unchanged)


def _after_wandering(
    finder: LayoutFinder, mines: frozenset[int], unchanged: dict[int, bool], result: Backbone
) -> dict[int, bool]:
    """Follow the chain for as long as it shows squares in new ways, which is far cheaper than asking the solver."""
    idle = 0
    while finder.wanderer is not None and unchanged and idle < _IDLE_STROLLS:
        mines = finder.wanderer.onward(mines, unchanged) or mines
        still = {square: mine for square, mine in unchanged.items() if (square in mines) == mine}
        idle = idle + 1 if len(still) == len(unchanged) else 0
        if not idle:
            result.witnesses.append(finder.whole(mines))
        unchanged = still
    return unchanged


def _preferences(finder: LayoutFinder, mines: frozenset[int], unchanged: Known) -> Known:
    """Lean towards flipping the squares not yet seen both ways, so that one layout clears many of them."""
    if finder.left is None:
        return {square: not mine for square, mine in unchanged.items()}
    flips = finder.rng.sample(list(unchanged), min(len(unchanged), len(mines) // 3 + 1))
    dropped = finder.rng.sample(sorted(mines), min(len(mines), len(flips)))
    layout = {square: square in mines for square in finder.tied} | dict.fromkeys(dropped, False)
    return layout | {square: not unchanged[square] for square in flips}


def _test_free_squares(finder: LayoutFinder, result: Backbone) -> None:
    """Free squares are all alike: either each can be a mine and each can be safe, or all are certain."""
    size = len(finder.free)
    if finder.left is None or not size:
        return
    seen = {len(witness.intersection(finder.free)) for witness in result.witnesses}
    for amount, others in ((0, range(1, size + 1)), (size, range(size))):
        if seen == {amount}:
            try:
                mines = finder.find({}, {}, others)
            except OverBudgetError:
                result.complete = False
                return
            if mines is None:
                result.certain |= dict.fromkeys(finder.free, amount > 0)
            else:
                result.witnesses.append(finder.whole(mines))
