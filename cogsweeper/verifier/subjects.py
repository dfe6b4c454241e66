"""What a claim's subject really says, worked out again from the position."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cogsweeper.board.geometry import Geometry
from cogsweeper.board.measures import Group, Sum
from cogsweeper.board.place_words import lines_made_of
from cogsweeper.board.places import Placement, Trigger, placements_of
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue
from cogsweeper.board.terms import Term, apply, both, joined, measures_in, squares_in, variables_in
from cogsweeper.rulebook.rule_specs import CountSpec, RuleSpec
from cogsweeper.trace.claims.claim import Settled
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheRule
from cogsweeper.verifier.formula import Formula
from cogsweeper.verifier.rejection import RejectedError, require


@dataclass
class Constraint:
    """A clue, or a rule at one place."""

    switch: Callable[[Formula], int]
    """Adds it to a formula."""
    weights: dict[int, int] = field(default_factory=dict)
    """The squares that it adds up, each with its weight. Empty if it is no sum."""
    trigger: Trigger | None = None
    claim: Term | None = None
    """What it says as an expression, if it has one."""


class Constraints:
    """The constraints of one position, by the subjects that name them."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.geometry = position.geometry
        self._found: dict[Subject, Constraint] = {}
        self._placements: dict[RuleSpec, list[Placement]] = {}

    def of(self, subject: Subject) -> Constraint:
        """The constraint that a subject names.

        Raises RejectedError if the position has no such clue, or the rule does not apply at such a place.
        """
        if subject not in self._found:
            if isinstance(subject, TheClue):
                self._found[subject] = self._clue(subject)
            elif isinstance(subject, TheRule):
                self._found[subject] = self._rule(subject)
            else:
                raise RejectedError("the total cannot be its subject")
        return self._found[subject]

    def spec_of(self, subject: Subject) -> RuleSpec:
        """The rule that a subject names, as its file has it. Raises RejectedError if it names no rule."""
        if not isinstance(subject, TheRule):
            raise RejectedError("its subject must be a rule")
        return self.position.rules.rule(subject.variant, subject.index).spec

    def _clue(self, subject: TheClue) -> Constraint:
        """The constraint of a clue. Raises RejectedError if the subject mistakes what it shows."""
        clue = self.position.clue(subject.place)
        require(clue.text == subject.shows, f"the clue {clue.where} shows {clue.text}, not {subject.shows}")
        if subject.given:
            return self._clue_given(clue, subject.given)
        if clue.counts_mines:
            weights = dict.fromkeys(clue.looks_at, 1)
            return Constraint(lambda formula: formula.sum(weights, [clue.number or 0]), weights)
        return _from_claim(clue.claim)

    def _clue_given(self, clue: Clue, given: Settled) -> Constraint:
        """What a clue says if its unknown is as given."""
        unknown = clue.reader.claims.unknown_of(clue.place, clue.shows)
        require(unknown and len(given.squares) == 1, "that clue does not turn on just one unknown")
        assert unknown is not None
        option = self.geometry.index_of(given.squares[0])
        is_true = bool(given.chosen)
        settles_it = option in unknown.options and (is_true or (unknown.is_truth and given.excluded))
        require(settles_it, f"that does not settle the unknown of the clue {clue.where}")
        return _from_claim(clue.reader.claims.claim_given(clue.place, clue.shows, option, is_true), (option, is_true))

    def _rule(self, subject: TheRule) -> Constraint:
        """The constraint of a rule at the place that the subject names, or else on the whole board."""
        spec = self.spec_of(subject)
        require(self.position.total is not None or not subject.with_total, "it uses the total, which is not known")
        require(subject.share is None or (spec.count and spec.count.totals == "share"), "that rule has no shares")
        if subject.piece is not None:
            sizes = {spec.piece_size, *map(len, spec.groups.fleet if spec.groups else ())}
            require(subject.piece in sizes, f"that rule has no pieces of {subject.piece}")
        if subject.item is not None:
            return self._item(subject, spec)
        if not (subject.lines or subject.square or subject.window):
            return self._whole_rule(spec)
        require(not (subject.lines and (subject.square or subject.window)), "it names two places")
        if spec.count:
            return self._count(subject, spec.count)
        if spec.each:
            return self._each(subject, spec)
        if subject.square and (spec.tile or spec.groups):
            return self._piece_at(subject, spec)
        raise RejectedError("that rule does not apply place by place")

    def _whole_rule(self, spec: RuleSpec) -> Constraint:
        """The constraint of a rule on the whole board. That of a fleet is also a count of every square."""
        if spec.each == "board":
            return _from_claim(joined(both, [placement.claim for placement in self._placements_of(spec)]))
        is_a_fleet = spec.groups is not None and bool(spec.groups.fleet)
        weights = dict.fromkeys(self.geometry.squares, 1) if is_a_fleet else {}
        return Constraint(lambda formula: formula.rule(spec), weights)

    def _count(self, subject: TheRule, spec: CountSpec) -> Constraint:
        """The constraint of a `count` rule on one line, in one window or round one square."""
        geometry = self.geometry
        window = self._indices(subject.window)
        if subject.lines:
            return self._count_of_lines(subject, spec)
        trigger = None
        if shape := spec.around_mine or spec.around_safe:
            trigger = geometry.find(subject.square or ""), bool(spec.around_mine)
            is_its_place = window == set(geometry.around(trigger[0], shape))
        else:
            is_a_shape = spec.window not in ("row", "column", "line") and subject.square is None
            is_its_place = is_a_shape and window in map(set, geometry.placements(spec.window or ""))
        require(is_its_place, "that rule does not count those squares")
        assert spec.totals != "share"
        return _from_claim(apply(operator.contains, spec.totals, Sum.of(dict.fromkeys(window, 1))), trigger)

    def _count_of_lines(self, subject: TheRule, spec: CountSpec) -> Constraint:
        """The constraint of a `count` rule on one row or column, or on two that must hold as many."""
        direction = subject.lines[0].split()[0]
        require(spec.window in (direction, "line") and direction != "line", f"that rule is not about {direction}s")
        lines = self.geometry.grid("a rule about rows and columns").lines(direction)
        require(all(name in lines for name in subject.lines), "the board has no such line")
        first, *others = (lines[name] for name in subject.lines)
        weights = dict.fromkeys(first, 1)
        if others:
            require(spec.totals == "share" and len(others) == 1, "that rule does not compare lines")
            weights |= dict.fromkeys(others[0], -1)
            totals: Iterable[int] = [0]
        elif spec.totals == "share":
            require(subject.with_total, "a share needs the total")
            share, spare = divmod(self.position.total or 0, len(lines))
            require(subject.share == (None if spare else share), f"the share of a {direction} is not {subject.share}")
            totals = [] if spare else [share]
        else:
            totals = spec.totals
        return Constraint(lambda formula: formula.sum(weights, totals), weights)

    def _each(self, subject: TheRule, spec: RuleSpec) -> Constraint:
        """The constraint of a rule's expression: all that it claims at the place that the subject names."""
        fitting = [each for each in self._placements_of(spec) if _is_at(subject, each, self.geometry)]
        require(fitting, "that rule does not apply there")
        constraint = _from_claim(joined(both, [each.claim for each in fitting]), fitting[0].trigger)
        if subject.square and subject.window:
            require(
                self._indices(subject.window) == constraint.weights.keys(), "that rule does not count those squares"
            )
        return constraint

    def _item(self, subject: TheRule, spec: RuleSpec) -> Constraint:
        """One item of a rule's `all(...)`, or one of the unknowns that are declared together."""
        placements = self._placements_of(spec) if spec.each else []
        placement = next((each for each in placements if each.item == subject.item), None)
        if placement is None:
            raise RejectedError("that rule has no such item")
        constraint = _from_claim(placement.claim, placement.trigger)
        if subject.square or subject.lines:
            require(_is_at(subject, placement, self.geometry), "that item of the rule is elsewhere")
        if subject.window:
            squares = constraint.weights if subject.square else variables_in(placement.claim)
            require(self._indices(subject.window) == set(squares), "that item is about other squares")
        return constraint

    def _piece_at(self, subject: TheRule, spec: RuleSpec) -> Constraint:
        """A rule about pieces or groups, as it bears on one square."""
        centre = self.geometry.find(subject.square or "")
        trigger = centre, spec.centre == "mine"
        if spec.groups and spec.groups.size:
            require(not subject.window, "that rule does not count those squares")
            group = Group((centre,), self.geometry, spec.groups.by, trigger[1])
            return _from_claim(apply(operator.contains, spec.groups.size, group), trigger)
        pieces = [piece for piece in self.geometry.placements(spec.tile) if centre in piece] if spec.tile else []
        partners = {square for piece in pieces for square in piece} - {centre}
        require(self._indices(subject.window) in (set(), partners), "that rule does not count those squares")
        return Constraint(lambda formula: formula.rule(spec), dict.fromkeys(sorted(partners), 1), trigger)

    def _placements_of(self, spec: RuleSpec) -> list[Placement]:
        if spec not in self._placements:
            self._placements[spec] = list(placements_of(self.geometry, spec))
        return self._placements[spec]

    def _indices(self, names: Iterable[str]) -> set[int]:
        return set(map(self.geometry.index_of, names))


def _is_at(subject: TheRule, placement: Placement, geometry: Geometry) -> bool:
    """Whether a placement of a rule is at the square, the lines or the window that a subject names."""
    if subject.square:
        return placement.centre == geometry.find(subject.square)
    if placement.trigger:
        return False
    if subject.lines:
        return subject.lines in (placement.lines, lines_made_of(geometry, squares_in(placement.claim)))
    return placement.centre is None and set(placement.window) == set(map(geometry.find, subject.window))


def _from_claim(claim: Term, trigger: Trigger | None = None) -> Constraint:
    """The constraint for an expression's claim. It has weights if the claim is about just one sum of mines."""
    measures = set(measures_in(claim))
    only = measures.pop() if len(measures) == 1 else None
    weights = only.by_square() if isinstance(only, Sum) else {}
    if trigger:
        weights.pop(trigger[0], None)
    return Constraint(lambda formula: formula.term(claim, trigger), weights, trigger, claim)
