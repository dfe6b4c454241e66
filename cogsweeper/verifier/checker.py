"""The independent checker: does each step follow from what it cites, by the claims that it makes?"""

from collections.abc import Sequence

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.doubts import weakened
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.trace.claims.arguments import Deduced
from cogsweeper.trace.claims.claim import Conclusion
from cogsweeper.trace.steps import Step
from cogsweeper.verifier.arguments import check_argument, require_cited
from cogsweeper.verifier.formula import Formula
from cogsweeper.verifier.layouts import has_layout
from cogsweeper.verifier.outcome import Outcome
from cogsweeper.verifier.rejection import RejectedError, require
from cogsweeper.verifier.scope import Board, Scope
from cogsweeper.verifier.words import in_edition, require_same_words, require_true_sets

_STATE_NAMES = {True: "a mine", False: "safe"}


def check_steps(position: Position, steps: Sequence[Step]) -> list[str]:
    """One complaint for each step that does not hold, or else one if no layout fits the board."""
    outcome = Outcome()
    StepChecker(position, outcome).check_all(steps)
    if steps and not outcome.problems:
        check_board(position, outcome)
    return outcome.problems


def check_board(position: Position, outcome: Outcome) -> None:
    """Complain if no layout fits the position, since anything at all follows from a contradiction."""
    try:
        if not has_layout(position):
            outcome.complain("no layout fits the board, so its steps prove nothing")
    except InputError as fault:
        outcome.complain(str(fault))
    except OverBudgetError:
        outcome.notes.append("Each step follows, but whether any layout fits the whole board is undecided.")


def board_assuming(position: Position, doubts: Sequence[str]) -> Board:
    """The board with these doubts taken as they were read, and all else that is in doubt dropped."""
    weak = weakened(position.confirming(*doubts)) if position.doubts else position
    if weak is None:
        raise RejectedError("under these rules it must assume every side that is in doubt")
    return Board(weak, position)


class StepChecker:
    """Checks the steps of one proof, in order."""

    def __init__(self, position: Position, outcome: Outcome) -> None:
        self._position = position
        self._outcome = outcome
        self._boards: dict[frozenset[str], Board] = {}
        self._steps: dict[int, Step] = {}
        self._conclusions: dict[int, dict[int, bool]] = {}
        self._concluded: set[int] = set()
        self._open_at_first = set(position.geometry.squares).difference(position.covered)

    def play_on(self, position: Position) -> None:
        """The next steps are about the same board with more of it uncovered."""
        self._position = position
        self._boards = {}

    def check_all(self, steps: Sequence[Step]) -> None:
        """Complains of each step that does not hold."""
        for step in steps:
            self._outcome.steps += 1
            try:
                self._check(step)
            except (RejectedError, InputError) as fault:
                self._outcome.complain(f"step {step.id}: {fault}")
            except OverBudgetError:
                self._outcome.complain(f"step {step.id}: undecided, as the check ran out of work")

    def _check(self, step: Step) -> None:
        """Raises RejectedError unless the step follows from what it cites, and its claims and words are true."""
        conclusions = self._conclusions_of(step)
        assumed = frozenset(step.assumes)
        if assumed not in self._boards:
            self._boards[assumed] = board_assuming(self._position, step.assumes)
        board = self._boards[assumed]
        scope = Scope(board, {**board.given, **self._premises(step)})
        for name in step.rules:
            require(name in board.position.rules.names, f"it cites the rule '{name}', which this game does not have")
        require(board.position.total is not None or not step.uses_total, "it cites the total, which is not known")
        _require_follows(step, conclusions, scope)
        if step.argument:
            _require_argued(step, conclusions, scope)
        worded = in_edition(self._position, step.edition) if step.argument else None
        if worded:
            require_same_words(step, worded)
            return
        if not self._position.options:  # A sentence's sets leave out what it says of unknowns, which the next may need.
            require_true_sets(step, scope)
        if step.text or step.sentences:
            self._outcome.skipped["the words of {} (they come from another version, language or rule file)"] += 1

    def _premises(self, step: Step) -> dict[int, bool]:
        """What the steps that this one cites have settled. Raises RejectedError for a bad citation."""
        premises: dict[int, bool] = {}
        for earlier in step.after:
            comes_before = earlier in self._conclusions and earlier != step.id
            require(comes_before, f"it cites step {earlier}, which does not come before it")
            if dropped := set(self._steps[earlier].assumes) - set(step.assumes):
                raise RejectedError(f"it cites step {earlier}, which assumes {min(dropped)}, but does not assume that")
            premises |= self._conclusions[earlier]
        return premises

    def _conclusions_of(self, step: Step) -> dict[int, bool]:
        """Each square or option that a step settles, with whether it is a mine or is true.

        They are recorded too, so that later steps are checked even if this one is rejected. Raises RejectedError if the
        step has no right to conclude one.
        """
        require(step.id not in self._conclusions, "another step has the same id")
        self._steps[step.id] = step
        conclusions: dict[int, bool] = {}
        self._conclusions[step.id] = conclusions
        position = self._position
        for name in (*step.safe, *step.mines, *step.confirms):
            square = position.geometry.find(name)
            if name in step.confirms:
                is_doubted = name in position.doubts and position.cells[square] not in HIDDEN
                require(is_doubted, f"it confirms {name}, which is no uncovered square in doubt")
            else:
                require(square not in self._open_at_first, f"it concludes {name}, which is not covered")
            require(
                square not in self._concluded,
                f"it concludes {position.geometry.name(square)}, which is concluded already",
            )
            self._concluded.add(square)
            if name in step.confirms:
                conclusions[square] = position.cells[square] is Mark.MINE
            else:
                conclusions[square] = name in step.mines
        for name in (*step.chosen, *step.excluded):
            option = position.geometry.index_of(name)
            require(is_option(option), f"it concludes {name}, which is no value of an unknown")
            require(option not in conclusions, f"it concludes {name} twice")
            conclusions[option] = name in step.chosen
        require(conclusions, "it concludes nothing")
        return conclusions


def _require_follows(step: Step, conclusions: dict[int, bool], scope: Scope) -> None:
    """The opposite of each conclusion must be impossible with just what the step cites. This uses no claim."""
    formula, assumptions = _what_it_cites(step, conclusions, scope)
    # Under a rule this means finding a whole layout, which is done once for all steps.
    require(step.rules or formula.is_possible(assumptions), "what it cites is contradictory, so it proves nothing")
    for square, is_mine in conclusions.items():
        literal = formula.literal(square, is_mine)
        if formula.is_possible([*assumptions, -literal]):
            name = scope.board.geometry.name(square)
            other = "the other way" if is_option(square) else _STATE_NAMES[not is_mine]
            raise RejectedError(f"it does not follow: with all that it cites, {name} can still be {other}")
        assumptions.append(literal)


def _what_it_cites(step: Step, conclusions: dict[int, bool], scope: Scope) -> tuple[Formula, list[int]]:
    """A formula, and the literals that switch on just the step's clues, rules, total and premises in it."""
    position = scope.board.position
    rules = [rule.spec for rule in position.rules.rules if rule.variant in step.rules]
    if rules and not step.uses_total:
        formula = scope.board.formula
        assumptions = [formula.literal(square, is_mine) for square, is_mine in scope.known.items()]
    else:
        formula = Formula(position, dict(scope.known))
        assumptions = []
    for name in step.clues:
        place = position.geometry.find_place(name)
        require(place in position.clues, f"it cites {name}, which shows no number")
        assumptions.append(formula.clue(place))
    assumptions += map(formula.rule, rules)
    if step.uses_total:
        assumptions.append(formula.total(conclusions, bool(rules)))
    return formula, assumptions


def _require_argued(step: Step, conclusions: dict[int, bool], scope: Scope) -> None:
    """Each claim must hold, and between them they must settle all that the step concludes."""
    require_cited(step.argument, step.clues, step.rules, step.uses_total)
    check_argument(step.argument, scope, ends_in_contradiction=False)
    argued: dict[int, bool] = {}
    for claim in step.argument:
        if isinstance(claim, Conclusion):
            argued |= scope.states_in(claim.so)
        if isinstance(claim, Deduced):
            require(claim.deduction == step.kind, "its kind is not the deduction that it applies")
    require(conclusions.items() <= argued.items(), "its argument does not settle all that it concludes")
