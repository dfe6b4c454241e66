"""What a player has shown that they know, carried from move to move, and the proof of each next thing.

A move is named for what was new in it: a mine found by a 1-2-1 ten moves ago does not make its neighbours a 1-2-1.
Most moves follow from a few clues close by, so the prover is shown only those.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cogsweeper.board.cells import HIDDEN, Cell, Mark
from cogsweeper.board.position import Position
from cogsweeper.english import listed, spelled
from cogsweeper.proof.prover import ALL_ENGINES, prove
from cogsweeper.reviewing.models import DEDUCTION, MINE_COUNT, RULE, SINGLE_CLUE
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.steps import Step

_LOCAL_ENGINES = ALL_ENGINES - {"complete"}
_NEARBY = 3  # squares away from a move


def pattern_of(step: Step) -> str:
    """What a player would call this step."""
    if step.is_routine or (len(step.clues) == 1 and not step.pattern and not step.uses_total):
        return SINGLE_CLUE
    if step.pattern:
        return step.pattern
    if step.uses_total:
        return MINE_COUNT
    return f"{spelled(len(step.clues))}{DEDUCTION}" if step.clues else f"{listed(step.rules) or 'variant'}{RULE}"


def effort(step: Step) -> tuple[int, bool, bool]:
    """The step's difficulty; among equals, a pattern of several steps is harder to see than one alone."""
    return step.difficulty, step.run is not None, pattern_of(step) != SINGLE_CLUE


class _Grounds(NamedTuple):
    """Why a square is known. The least is the simplest."""

    is_learnt: bool
    """It goes back to more than single clues."""
    size: int
    clues: frozenset[int]
    is_mine: bool


@dataclass
class Reason:
    steps: list[Step] = field(default_factory=list)
    """A proof that stands alone. One from single clues is left out unless it was asked for."""
    key: Step | None = None
    """The hardest of the steps that the player had not used before; None if single clues were enough."""
    pattern: str | None = None
    """None when no proof was found."""
    is_one_clue: bool = False
    recalls: bool = False
    """It builds on a deduction of an earlier move."""

    @property
    def effort(self) -> tuple[int, bool, bool]:
        return effort(self.key) if self.key else (0, False, False)


class Insight:
    def __init__(self, start: Position, is_plain: bool = True) -> None:
        self._start, self._geometry, self.is_plain = start, start.geometry, is_plain
        self._cells = list(start.cells)
        self._unnumbered = [cell if isinstance(cell, Mark) else Mark.BLANK for cell in start.cells]
        self._known: dict[int, _Grounds] = {}
        self._seen_by: list[list[int]] = [[] for _ in start.cells]
        for square in self._geometry.squares if self.is_plain else ():
            for other in self._geometry.neighbours(square):
                self._seen_by[other].append(square)
        self._spread(self._geometry.squares)

    def advance(self, changes: Mapping[int, Cell]) -> None:
        is_void = any(self._cells[square] not in HIDDEN for square in changes)  # the game took back a report
        for square, cell in changes.items():
            self._cells[square] = cell
            self._unnumbered[square] = cell if isinstance(cell, Mark) else Mark.BLANK
        uncovered = [square for square, cell in changes.items() if cell not in HIDDEN]
        for square in uncovered:
            grounds = self._known.pop(square, None)
            is_void = is_void or (grounds is not None and grounds.is_mine != (self._cells[square] is Mark.MINE))
        if is_void:
            self._known.clear()
            self._spread(self._geometry.squares)
        else:
            self._spread({*uncovered, *(clue for square in uncovered for clue in self._seen_by[square])})

    def follows(self, squares: Iterable[int], is_mine: bool) -> bool:
        """Whether single clues, with what was learnt, make all of these mines, or all safe."""
        return all(square in self._known and self._known[square].is_mine == is_mine for square in squares)

    def plainest(self, squares: Iterable[int]) -> int | None:
        """Of those that follow, the one that rests on least."""
        known = (square for square in sorted(squares) if square in self._known)
        return min(known, key=lambda square: self._known[square][:2], default=None)

    def reason(self, goals: Collection[int], now: Assessment | None, in_full: bool = True) -> Reason:
        """Why these certain squares are so. `now` may be None only for squares that follow, when not `in_full`."""
        grounds = [self._known[goal] for goal in goals if goal in self._known]
        if len(grounds) < len(goals):
            assert now is not None
            return self.named(self._from(self._clues_near(goals), goals) or self._from_all(goals, now))
        clues = frozenset().union(*(each.clues for each in grounds))
        recalls = any(each.is_learnt for each in grounds)
        steps = (self._from(clues, goals) or self._from_all(goals, now)) if in_full and now else []
        return Reason(steps, None, SINGLE_CLUE, len(clues) == 1, recalls)

    def named(self, steps: list[Step]) -> Reason:
        if not steps:
            return Reason()
        fresh = [step for step in steps if not self._known.keys() >= self._concluded(step).keys()]
        key = max(fresh or steps, key=effort)
        recalls = any(pattern_of(step) != SINGLE_CLUE for step in steps if step not in fresh)
        pattern = pattern_of(key)
        return Reason(steps, None if pattern == SINGLE_CLUE else key, pattern, len(steps) == 1, recalls)

    def learn(self, reason: Reason) -> None:
        """The player has acted on this proof."""
        if reason.key is None:
            return
        behind: dict[int, _Grounds] = {}
        for step in reason.steps:
            earlier = [behind[each] for each in step.after]
            clues = frozenset(map(self._geometry.find_place, step.clues)).union(*(each.clues for each in earlier))
            is_learnt = pattern_of(step) != SINGLE_CLUE or any(each.is_learnt for each in earlier)
            behind[step.id] = _Grounds(is_learnt, len(clues), clues, False)
            for square, is_mine in self._concluded(step).items():
                self._known.setdefault(square, behind[step.id]._replace(is_mine=is_mine))
                self._spread(self._seen_by[square])

    def _concluded(self, step: Step) -> dict[int, bool]:
        find = self._geometry.find
        return dict.fromkeys(map(find, step.safe), False) | dict.fromkeys(map(find, step.mines), True)

    def _spread(self, clues: Iterable[int]) -> None:
        waiting = dict.fromkeys(sorted(clues) if self.is_plain else ())
        while waiting:
            for square in self._apply(waiting.popitem()[0]):
                waiting.update(dict.fromkeys(self._seen_by[square]))

    def _apply(self, clue: int) -> list[int]:
        """Note what one number settles, and return the squares whose grounds are new or simpler."""
        cells, known, need = self._cells, self._known, self._cells[clue]
        if not isinstance(need, int):
            return []
        around = self._geometry.neighbours(clue)
        covered = [square for square in around if cells[square] in HIDDEN]
        if not covered:
            return []
        need -= [cells[square] for square in around].count(Mark.MINE)
        improved = []
        for is_mine, enough in ((False, need), (True, len(covered) - need)):
            others = [square for square in covered if square in known and known[square].is_mine != is_mine]
            if len(others) == enough:
                clues = frozenset((clue,)).union(*(known[other].clues for other in others))
                grounds = _Grounds(any(known[other].is_learnt for other in others), len(clues), clues, is_mine)
                for square in covered:
                    if square not in others and (square not in known or grounds[:2] < known[square][:2]):
                        known[square] = grounds
                        improved.append(square)
        return improved

    def _clues_near(self, goals: Iterable[int]) -> set[int]:
        """The numbers close by that still bear on something, and those behind what is known of their squares."""
        near, clues = set(goals), set[int]()
        for _ in range(_NEARBY if self.is_plain else 0):
            near.update(*map(self._geometry.neighbours, near))
        for clue in near:
            covered = [square for square in self._geometry.neighbours(clue) if self._cells[square] in HIDDEN]
            if isinstance(self._cells[clue], int) and not self.follows(covered, True):
                clues.update([clue], *(self._known[square].clues for square in covered if square in self._known))
        return clues

    def _from(self, clues: Iterable[int], goals: Collection[int]) -> list[Step]:
        """A proof from these numbers alone, taken one or two at a time; or none."""
        if not self.is_plain:
            return []
        cells: list[Cell] = list(self._unnumbered)
        for clue in clues:
            cells[clue] = self._cells[clue]
        steps = prove(replace(self._start, cells=tuple(cells), total=None), goals, engines=_LOCAL_ENGINES).steps
        return steps if all(any(goal in self._concluded(step) for step in steps[::-1]) for goal in goals) else []

    def _from_all(self, goals: Iterable[int], now: Assessment) -> list[Step]:
        return prove(now.position, goals, survey=None if self.is_plain else now.survey).steps
