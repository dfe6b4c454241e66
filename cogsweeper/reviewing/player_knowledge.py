"""What a player has shown that they know, carried from move to move, and the proof of each next thing.

A move is named for what was new in it: a mine found by a 1-2-1 ten moves ago does not make its neighbours a 1-2-1.
Most moves follow from a few clues close by, so the prover is shown only those.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cogsweeper.board.cells import HIDDEN, Cell, Mark
from cogsweeper.board.position import Position
from cogsweeper.proof.prover import prove
from cogsweeper.reviewing.pattern_names import SINGLE_CLUE, pattern_of
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.steps import Step

LOCAL_ENGINES = frozenset({"zero", "binary", "set"})
"""The parts of the assistant that take one or two numbers at a time."""
_NEARBY = 3  # squares from a move, within which its proof is first looked for


class Effort(NamedTuple):
    """How hard a step is to see. Efforts are compared field by field, and the least is the easiest."""

    difficulty: int = 0
    is_in_compound_pattern: bool = False
    needs_more_than_a_clue: bool = False


def effort_of(step: Step) -> Effort:
    return Effort(step.difficulty, step.run is not None, pattern_of(step) != SINGLE_CLUE)


class _Known(NamedTuple):
    """What a covered square is known to be, and what that rests on."""

    is_mine: bool
    clues: frozenset[int]
    needs_deduction: bool
    """Single clues are not enough: it rests on a harder deduction that the player has made."""

    @property
    def complexity(self) -> tuple[bool, int]:
        """Of two ways to know a square, the simpler has the lesser complexity."""
        return self.needs_deduction, len(self.clues)


@dataclass
class Reason:
    """The proof that some squares are certain, and what in it was new to the player."""

    steps: list[Step] = field(default_factory=list)
    """A proof that stands alone. One from single clues is left out unless it was asked for."""
    key_step: Step | None = None
    """The hardest of the steps that the player had not used before; None if single clues were enough."""
    pattern: str | None = None
    """None when no proof was found."""
    is_one_clue: bool = False
    uses_earlier_deduction: bool = False

    @property
    def key_step_id(self) -> int | None:
        return self.key_step.id if self.key_step else None

    @property
    def effort(self) -> Effort:
        """That of the key step, or the least of all if single clues were enough."""
        return effort_of(self.key_step) if self.key_step else Effort()


class PlayerKnowledge:
    """The covered squares that follow from single clues, and from the deductions that the player has acted on."""

    def __init__(self, start: Position, is_plain: bool = True) -> None:
        """Only in a game that `is_plain`, where every clue counts its neighbours, are single clues followed up."""
        self.is_plain = is_plain
        self._start = start
        self._geometry = start.geometry
        self._cells = list(start.cells)
        self._cells_without_numbers = list(map(_without_number, start.cells))
        self._known: dict[int, _Known] = {}
        self._seen_by: list[list[int]] = [[] for _ in start.cells]
        """For each square, the squares whose number would count it."""
        if is_plain:
            for square in self._geometry.squares:
                for neighbour in self._geometry.neighbours(square):
                    self._seen_by[neighbour].append(square)
        self._propagate(self._geometry.squares)

    def advance(self, changes: Mapping[int, Cell]) -> None:
        """Take in the squares that a move changed. If the game contradicts what was known, start again from them."""
        is_contradicted = any(self._cells[square] not in HIDDEN for square in changes)
        for square, cell in changes.items():
            self._cells[square] = cell
            self._cells_without_numbers[square] = _without_number(cell)
        uncovered = [square for square, cell in changes.items() if cell not in HIDDEN]
        for square in uncovered:
            known = self._known.pop(square, None)
            if known is not None and known.is_mine != (self._cells[square] is Mark.MINE):
                is_contradicted = True
        if is_contradicted:
            self._known.clear()
            self._propagate(self._geometry.squares)
        else:
            affected_clues = {clue for square in uncovered for clue in self._seen_by[square]}
            self._propagate(affected_clues.union(uncovered))

    def knows(self, squares: Iterable[int], is_mine: bool) -> bool:
        """Whether all of these squares are known to be mines or, if `is_mine` is false, all known to be safe."""
        return all(square in self._known and self._known[square].is_mine == is_mine for square in squares)

    def simplest_known(self, squares: Iterable[int]) -> int | None:
        """Of these squares, the known one that rests on the least reasoning. None if none of them is known."""
        known = (square for square in sorted(squares) if square in self._known)
        return min(known, key=lambda square: self._known[square].complexity, default=None)

    def reason_for(self, squares: Collection[int], assessment: Assessment | None, with_steps: bool = True) -> Reason:
        """Why these squares, which must be certain, are safe or mines.

        If the player knows them all already, the steps are found only `with_steps` and an `assessment` of the position.
        Otherwise the assessment is required.
        """
        known = [self._known[square] for square in squares if square in self._known]
        if len(known) < len(squares):
            assert assessment is not None
            return self.reason_from(self._proof(squares, self._clues_near(squares), assessment))
        clues = frozenset().union(*(each.clues for each in known))
        return Reason(
            steps=self._proof(squares, clues, assessment) if with_steps and assessment else [],
            pattern=SINGLE_CLUE,
            is_one_clue=len(clues) == 1,
            uses_earlier_deduction=any(each.needs_deduction for each in known),
        )

    def reason_from(self, steps: list[Step]) -> Reason:
        """A proof, named for the hardest of its steps whose conclusion the player did not know yet."""
        if not steps:
            return Reason()
        new_steps = [step for step in steps if not self._conclusions(step).keys() <= self._known.keys()]
        old_steps = [step for step in steps if step not in new_steps]
        hardest = max(new_steps or steps, key=effort_of)
        pattern = pattern_of(hardest)
        return Reason(
            steps=steps,
            key_step=None if pattern == SINGLE_CLUE else hardest,
            pattern=pattern,
            is_one_clue=len(steps) == 1,
            uses_earlier_deduction=any(pattern_of(step) != SINGLE_CLUE for step in old_steps),
        )

    def learn(self, reason: Reason) -> None:
        """The player has acted on this proof, so count all that it concludes as known from now on."""
        if reason.key_step is None:
            return
        clues_behind: dict[int, frozenset[int]] = {}
        needs_deduction: dict[int, bool] = {}
        for step in reason.steps:
            own_clues = frozenset(map(self._geometry.find_place, step.clues))
            clues_behind[step.id] = own_clues.union(*(clues_behind[earlier] for earlier in step.after))
            follows_a_deduction = any(needs_deduction[earlier] for earlier in step.after)
            needs_deduction[step.id] = follows_a_deduction or pattern_of(step) != SINGLE_CLUE
            for square, is_mine in self._conclusions(step).items():
                self._known.setdefault(square, _Known(is_mine, clues_behind[step.id], needs_deduction[step.id]))
                self._propagate(self._seen_by[square])

    def _conclusions(self, step: Step) -> dict[int, bool]:
        """For each square that a step settles, whether it is a mine."""
        find = self._geometry.find
        return dict.fromkeys(map(find, step.safe), False) | dict.fromkeys(map(find, step.mines), True)

    def _propagate(self, clues: Iterable[int]) -> None:
        """Apply these clues one at a time, and then the clues round whatever they settle, until nothing changes."""
        if not self.is_plain:
            return
        waiting = dict.fromkeys(sorted(clues))  # a set that keeps its order
        while waiting:
            clue, _ = waiting.popitem()
            for square in self._apply_clue(clue):
                waiting.update(dict.fromkeys(self._seen_by[square]))

    def _apply_clue(self, clue: int) -> list[int]:
        """Record what the number on this square settles. Returns the squares now known newly, or more simply."""
        cells = self._cells
        number = cells[clue]
        if not isinstance(number, int):
            return []
        neighbours = self._geometry.neighbours(clue)
        covered = [square for square in neighbours if cells[square] in HIDDEN]
        if not covered:
            return []
        covered_mines = number - [cells[square] for square in neighbours].count(Mark.MINE)
        known_mines = []
        known_safe = []
        for square in covered:
            if square not in self._known:
                continue
            if self._known[square].is_mine:
                known_mines.append(square)
            else:
                known_safe.append(square)
        covered_safe = len(covered) - covered_mines
        improved = []
        if covered_safe and len(known_mines) == covered_mines:
            improved += self._settle_rest(clue, covered, known_mines, is_mine=False)
        if covered_mines and len(known_safe) == covered_safe:
            improved += self._settle_rest(clue, covered, known_safe, is_mine=True)
        return improved

    def _settle_rest(self, clue: int, covered: list[int], premises: list[int], is_mine: bool) -> list[int]:
        """Record that a clue's `covered` neighbours, but for the known `premises`, are all mines or all safe.

        Returns the squares that were not known yet, or were known in a more complex way.
        """
        known = self._known
        clues = frozenset((clue,)).union(*(known[square].clues for square in premises))
        found = _Known(is_mine, clues, any(known[square].needs_deduction for square in premises))
        improved = []
        for square in covered:
            if square in premises:
                continue
            if square not in known or found.complexity < known[square].complexity:
                known[square] = found
                improved.append(square)
        return improved

    def _clues_near(self, squares: Iterable[int]) -> set[int]:
        """The numbers near these squares that touch more than known mines, and the clues behind their known squares."""
        if not self.is_plain:
            return set()
        near = set(squares)
        for _ in range(_NEARBY):
            near.update(*map(self._geometry.neighbours, near))
        clues: set[int] = set()
        for clue in near:
            if not isinstance(self._cells[clue], int):
                continue
            covered = [square for square in self._geometry.neighbours(clue) if self._cells[square] in HIDDEN]
            if not self.knows(covered, is_mine=True):
                clues.add(clue)
                clues.update(*(self._known[square].clues for square in covered if square in self._known))
        return clues

    def _proof(self, squares: Collection[int], likely_clues: Iterable[int], assessment: Assessment) -> list[Step]:
        """A proof of these squares: from the likely clues if they are enough, and else from the whole position."""
        if self.is_plain and (steps := self._proof_from_clues(squares, likely_clues)):
            return steps
        # An assessment is kept while only flags change, but a proof quotes the mine counter, which counts them.
        position = replace(assessment.position, cells=tuple(self._cells))
        return prove(position, squares, survey=None if self.is_plain else assessment.survey).steps

    def _proof_from_clues(self, squares: Collection[int], clues: Iterable[int]) -> list[Step]:
        """A proof of all these squares from these numbers alone, taken one or two at a time. Empty if there is none."""
        cells = list(self._cells_without_numbers)
        for clue in clues:
            cells[clue] = self._cells[clue]
        position = replace(self._start, cells=tuple(cells), total=None)
        steps = prove(position, squares, engines=LOCAL_ENGINES).steps
        settled = {square for step in steps for square in self._conclusions(step)}
        return steps if settled.issuperset(squares) else []


def _without_number(cell: Cell) -> Cell:
    """What a square shows, with any number left blank."""
    return cell if isinstance(cell, Mark) else Mark.BLANK
