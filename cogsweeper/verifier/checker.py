"""The independent checker: does each step follow from what it cites, and from nothing else?"""

from collections.abc import Sequence
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.doubts import weakened
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.trace.steps import Step
from cogsweeper.verifier.formula import Formula


class _RejectedError(Exception):
    pass


def check_steps(position: Position, steps: Sequence[Step], notes: list[str] | None = None) -> list[str]:
    """One complaint for each step that does not hold. What could not be checked is added to `notes`."""
    return unsound_steps(position, steps) or (check_board(position, notes) if steps else [])


def unsound_steps(position: Position, steps: Sequence[Step]) -> list[str]:
    checker = _Checker(position)
    complaints = []
    for step in steps:
        try:
            checker.check(step)
        except (_RejectedError, InputError) as fault:
            complaints.append(f"step {step.id}: {fault}")
        except OverBudgetError:
            complaints.append(f"step {step.id}: undecided, as the check ran out of work")
    return complaints


def check_board(position: Position, notes: list[str] | None) -> list[str]:
    """Anything follows from a contradiction, so sound steps on an impossible board prove nothing."""
    try:
        if not _has_layout(position):
            return ["no layout fits the board, so its steps prove nothing"]
    except InputError as fault:
        return [str(fault)]
    except OverBudgetError:
        if notes is not None:
            notes.append("Each step follows, but whether any layout fits the whole board is undecided.")
    return []


def _trusted(position: Position) -> dict[int, bool]:
    return dict.fromkeys(position.flags, True) if position.trust_flags else {}


def _has_layout(position: Position) -> bool:
    formula = Formula(position, _trusted(position))
    everything = formula.clues_and_rules()
    if not formula.is_possible(everything, limits.FIT_ROUNDS, limits.FIT_CONFLICTS):
        return False
    if position.total is None or formula.meets_total():
        return True
    return formula.is_possible([*everything, formula.total((), False)], limits.FIT_ROUNDS, limits.FIT_CONFLICTS)


class _Checker:
    """Checks the steps of one position, in order."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.steps: dict[int, Step] = {}
        self.conclusions: dict[int, dict[int, bool]] = {}
        self.concluded: set[int] = set()
        self._readings: dict[frozenset[str], _Reading] = {}

    def check(self, step: Step) -> None:
        claims = self._claims(step)
        reading = self._reading(step)
        premises = dict(reading.given)
        for earlier in step.after:
            if earlier not in self.conclusions or earlier == step.id:
                raise _RejectedError(f"it cites step {earlier}, which does not come before it")
            for doubt in sorted(set(self.steps[earlier].assumes) - set(step.assumes)):
                raise _RejectedError(f"it cites step {earlier}, which assumes {doubt}, but does not assume that")
            premises |= self.conclusions[earlier]
        for name in step.rules:
            if name not in self.position.rules.names:
                raise _RejectedError(f"it cites the rule '{name}', which this game does not have")
        if step.uses_total and reading.position.total is None:
            raise _RejectedError("it cites the total, which is not known")
        encoding, assumptions = reading.encoded(step, premises, claims)
        # Under a rule this means finding a whole layout, which is done once for all steps.
        if not step.rules and not encoding.is_possible(assumptions):
            raise _RejectedError("what it cites is contradictory, so it proves nothing")
        for square, mine in claims.items():
            literal = encoding.mine(square)
            if encoding.is_possible([*assumptions, -literal if mine else literal]):
                name = self.position.geometry.name(square)
                other = "safe" if mine else "a mine"
                raise _RejectedError(f"it does not follow: with all that it cites, {name} can still be {other}")
            assumptions.append(literal if mine else -literal)

    def _reading(self, step: Step) -> "_Reading":
        """The position without any doubt that the step does not assume."""
        assumed = frozenset(step.assumes)
        if assumed not in self._readings:
            weak = weakened(self.position.confirming(*assumed)) if self.position.doubts else self.position
            if weak is None:
                raise _RejectedError("under these rules it must assume every side that is in doubt")
            self._readings[assumed] = _Reading(weak)
        return self._readings[assumed]

    def _claims(self, step: Step) -> dict[int, bool]:
        if step.id in self.conclusions:
            raise _RejectedError("another step has the same id")
        self.steps[step.id] = step
        claims = self.conclusions[step.id] = {}
        position = self.position
        for name, mine in [(name, False) for name in step.safe] + [(name, True) for name in step.mines]:
            if position[name].cell not in HIDDEN:
                raise _RejectedError(f"it concludes {name}, which is not covered")
            self._claim(claims, position.geometry.find(name), mine)
        for name in step.confirms:
            if name not in position.doubts or position[name].cell in HIDDEN:
                raise _RejectedError(f"it confirms {name}, which is no uncovered square in doubt")
            self._claim(claims, position.geometry.find(name), position[name].cell is Mark.MINE)
        if not claims:
            raise _RejectedError("it concludes nothing")
        return claims

    def _claim(self, claims: dict[int, bool], square: int, mine: bool) -> None:
        if square in self.concluded:
            raise _RejectedError(f"it concludes {self.position.geometry.name(square)}, which is concluded already")
        self.concluded.add(square)
        claims[square] = mine


class _Reading:
    """A position that has no doubts, with the encodings that its steps share."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.given = _trusted(position)
        self.with_rules = Formula(replace(position, total=None), self.given)

    def encoded(self, step: Step, premises: dict[int, bool], claims: dict[int, bool]) -> tuple[Formula, list[int]]:
        position = self.position
        rules = [rule.spec for rule in position.rules.rules if rule.variant in step.rules]
        # Rules span the board, so their encoding is kept from step to step unless the total changes it.
        if rules and not step.uses_total:
            encoding = self.with_rules
            assumptions = [encoding.mine(square) * (1 if mine else -1) for square, mine in premises.items()]
        else:
            encoding, assumptions = Formula(position, premises), []
        for name in step.clues:
            place = position.geometry.find_place(name)
            if place not in position.clues:
                raise _RejectedError(f"it cites {name}, which shows no number")
            assumptions.append(encoding.clue(place))
        assumptions += map(encoding.rule, rules)
        if step.uses_total:
            assumptions.append(encoding.total(claims, bool(rules)))
        return encoding, assumptions
