"""What may be relied on at one point of an argument."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.position import Position
from cogsweeper.trace.claims.claim import Bound, Settled
from cogsweeper.trace.claims.subjects import Subject, TheRule, TheTotal
from cogsweeper.verifier.formula import Formula
from cogsweeper.verifier.rejection import require
from cogsweeper.verifier.subjects import Constraint, Constraints


class Board:
    """A position that has no doubts, with the encodings that all the claims about it share."""

    def __init__(self, position: Position, as_shown: Position) -> None:
        """`as_shown` is the same with its doubts, and so with all the flags that the player's counter takes off."""
        self.position = position
        self.geometry = position.geometry
        self.given = dict.fromkeys(position.flags, True) if position.trust_flags else {}
        """The flags that are taken as mines on trust."""
        self.marked = frozenset(as_shown.flags + as_shown.shown_mines)
        """The squares that the player sees flagged, or shown as mines."""
        self.constraints = Constraints(position)

    @cached_property
    def formula(self) -> Formula:
        """The position without its total, as a formula. It is kept from step to step, since rules are slow to add."""
        return Formula(replace(self.position, total=None), self.given)

    @cached_property
    def blank(self) -> Formula:
        """The same board with nothing uncovered, for what a clue or a rule means wherever the mines are."""
        return Formula(Position.untouched(self.geometry, None, self.position.rules), {})


@dataclass(frozen=True)
class Scope:
    """A board, with all that an argument has settled or bounded on it so far."""

    board: Board
    known: Mapping[int, bool]
    """The covered squares that are settled, by the steps cited, the suppositions in force and the claims so far."""
    bounds: tuple[Bound, ...] = ()
    """What the claims so far have established."""

    def knowing(self, settled: Settled) -> "Scope":
        """The same scope with these squares settled too."""
        return replace(self, known={**self.known, **self.states_in(settled)})

    def with_bounds(self, bounds: Iterable[Bound]) -> "Scope":
        """The same scope with these bounds established too."""
        return replace(self, bounds=(*self.bounds, *bounds))

    def state(self, square: int) -> bool | None:
        """True for a mine, False for a safe square, and None if it could be either."""
        cells = self.board.position.cells
        if square < len(cells) and cells[square] not in HIDDEN:
            return cells[square] is Mark.MINE
        return False if square in self.board.position.absent_options else self.known.get(square)

    def squares(self, names: Sequence[str]) -> set[int]:
        """The indices for these names of squares or options. Raises RejectedError if one is named twice."""
        squares = set(map(self.board.geometry.index_of, names))
        require(len(squares) == len(names), "it names a square twice")
        return squares

    def states_in(self, settled: Settled) -> dict[int, bool]:
        """From each square to whether it is called a mine, and from each option to whether it is called true."""
        require(self.squares(settled.squares), "it settles nothing")
        options = self.squares(settled.chosen + settled.excluded)
        are_apart = options == set(filter(is_option, self.squares(settled.squares)))
        require(are_apart, "it takes a square for the value of an unknown, or the other way round")
        true = self.squares(settled.mines + settled.chosen)
        return {square: square in true for square in sorted(self.squares(settled.squares))}

    def known_as(self, names: Sequence[str], is_mine: bool) -> set[int]:
        """The indices of these squares. Raises RejectedError unless all are known to be mines, or for False, safe."""
        squares = self.squares(names)
        for square in sorted(squares):
            name = self.board.geometry.name(square)
            state = "a mine" if is_mine else "safe"
            require(self.state(square) is is_mine, f"{name} is not known to be {state}")
        return squares

    def weights_of(self, bound: Bound) -> dict[int, int]:
        """A bound as a weighted sum: 1 for each of its squares, and -1 for each that it takes away."""
        self.squares(bound.squares + bound.minus)  # This rejects a square that is in both.
        return dict.fromkeys(self.squares(bound.squares), 1) | dict.fromkeys(self.squares(bound.minus), -1)

    def require_established(self, bound: Bound) -> None:
        """Raises RejectedError unless an earlier claim has put these squares within these counts."""
        weights = self.weights_of(bound)
        same_squares = (earlier for earlier in self.bounds if self.weights_of(earlier) == weights)
        is_established = any(set(earlier.counts) <= set(bound.counts) for earlier in same_squares)
        require(is_established, f"no earlier claim gives its count of {', '.join(bound.squares)}")

    def applying(self, subject: Subject) -> Constraint:
        """A subject's constraint. Raises RejectedError if it has a trigger that is not known to be set off."""
        constraint = self.board.constraints.of(subject)
        if constraint.trigger:
            square, is_mine = constraint.trigger
            self.known_as([self.board.geometry.name(square)], is_mine)
        return constraint

    def allows(self, constraint: Constraint, *literals: int) -> bool:
        """Whether the constraint can be met, given all that is known and these literals of the board's formula."""
        formula = self.board.formula
        assumed = [formula.literal(square, is_mine) for square, is_mine in self.known.items()]
        return formula.is_possible([constraint.switch(formula), *assumed, *literals])

    def all_allow(self, subjects: Sequence[Subject], unless: Mapping[int, bool] | None = None) -> bool:
        """Whether these subjects can all be met, with any of the squares in `unless` the other way."""
        has_total = any(subject.uses_total for subject in subjects)
        require(self.board.position.total is not None or not has_total, "it uses the total, which is not known")
        formula = Formula(self.board.position, dict(self.known)) if has_total else self.board.formula
        literals = [formula.literal(square, is_mine) for square, is_mine in self.known.items()]
        local = [subject for subject in subjects if not isinstance(subject, TheTotal)]
        literals += [self.board.constraints.of(subject).switch(formula) for subject in local]
        if unless:
            literals.append(formula.not_all(unless))
        if any(isinstance(subject, TheTotal) for subject in subjects):
            literals.append(formula.total((), any(isinstance(subject, TheRule) for subject in subjects)))
        return formula.is_possible(literals)
