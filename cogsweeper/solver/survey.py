"""What is true of a position: whether it is possible, what is certain, and the odds. Saying why is not done here."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Known
from cogsweeper.facts.packing import overdrawn
from cogsweeper.facts.problem import Problem, propagated
from cogsweeper.solver.counting.exact import QUICK_STATES, Chances, Tally, diagrams_of
from cogsweeper.solver.effort import is_brief

CORE_CONFLICTS = 3_000
"""The SAT solver's conflicts for one of the many questions that shrinking a proof asks."""
# Under a rule of connection, with more undecided squares than this, Python gives the odds only a short count.
_LONG_COUNT_SQUARES = 125
_SHORT_COUNT_STATES = 4 * QUICK_STATES
_NARROW_STATES = QUICK_STATES // 20  # For Python, where the kernel is likely to do better.
_FIRST_WIDE_WORK = 1_500_000  # For the kernel, before the SAT solver is tried.
_SHARED_WIDE_WORK = 200_000  # The same, for one question among many.
_FIRST_WIDE_SQUARES = 250  # With more, the SAT solver goes first, since what it settles often narrows the count.
_MOST_COMBINATIONS = 10**10  # Of the values of unknowns, before rules and clues have thinned them out.
# What `solve` charges to a budget that many questions share, on top of 1 for each fact.
_SQUARES_A_UNIT_OF_WORK = 20
_WORK_A_CONFLICT = 3
_WORK_OF_A_WIDE_COUNT = 500
_WORK_OF_A_FAILED_COUNT = QUICK_STATES // 4


@dataclass
class Survey:
    """What the general solver has found out about a problem."""

    problem: Problem
    consistent: bool | None
    """None when the budget ran out before any layout was found."""
    complete: bool = True
    """Whether `certain` holds every certain square."""
    certain: dict[int, bool] = field(default_factory=dict)
    """The unknown squares that are the same in every layout, each with whether it is a mine."""
    tally: Tally | None = None
    """The count of the layouts in whole numbers, if there is one."""
    wide_odds: Chances | None = None
    """The exact odds of the squares that are not known, where the layouts were counted by the sweeping kernel."""
    witnesses: list[frozenset[int]] = field(default_factory=list)
    """Where there is no tally, some layouts that fit, each as all its mines."""
    long_count_pending: bool = False
    """Whether a long count has yet to be tried."""

    @property
    def is_counted(self) -> bool:
        return self.tally is not None or self.wide_odds is not None

    @cached_property
    def witness(self) -> frozenset[int] | None:
        """All the mines of one layout that fits, or None if none is known."""
        return self.tally.witness() if self.tally else next(iter(self.witnesses), None)

    def odds(self) -> Chances | None:
        """Each unknown square's chance of a mine: exact if the layouts can be counted, and otherwise estimated.

        None with neither a total nor a density, with no layout to start from, or past the budget.
        """
        if self.witness is None or (self.problem.total is None and self.problem.position.density is None):
            return None
        if self.long_count_pending:
            # On a large open area each state costs far more, and the count hardly ever finishes.
            is_small = len(self.problem.unknown) - len(self.certain) <= _LONG_COUNT_SQUARES
            states = limits.COUNT_STATES if is_small else _SHORT_COUNT_STATES
            with suppress(OverBudgetError):
                return _survey_by_long_count(self.problem, {**self.problem.known, **self.certain}, states).odds()
        return self.exact_odds() or self._with_certain(self._odds_of_wide_parts())

    def _with_certain(self, chances: Chances | None) -> Chances | None:
        """These odds with 0 or 1 added for each certain square. None stays None."""
        settled = {square: float(mine) for square, mine in self.certain.items()}
        if chances is None:
            return None
        return replace(chances, by_square=chances.by_square | settled)

    def exact_odds(self) -> Chances | None:
        """Each unknown square's chance of a mine by the count that was already made; None if that cannot give them."""
        with suppress(OverBudgetError):
            if self.tally is not None:
                return self._with_certain(self.tally.chances())
        return self._with_certain(self.wide_odds)

    def _odds_of_wide_parts(self) -> Chances | None:
        """The odds where the general counter gave up: by the kernel counter if it can, and else by sampling."""
        from cogsweeper.solver.plain import odds_knowing

        position = self.problem.position
        known = {**self.problem.known, **self.certain}
        settled = {square: known[square] for square in position.covered if square in known}
        if self.complete and (chances := odds_knowing(position, settled)):
            return chances

        from cogsweeper.solver.sampling.estimate import estimate_odds

        assert self.witness is not None
        problem = self.problem.knowing(known)
        # If every certain square is a mine, the odds decide the next move.
        needs_a_guess = all(mine for square, mine in self.certain.items() if not is_option(square))
        try:
            return estimate_odds(problem, self.witnesses or [self.witness], thorough=needs_a_guess)
        except OverBudgetError:
            return None


def survey_problem(problem: Problem) -> Survey:
    """Whether a layout fits the problem, and which squares are certain. It says so if its budget runs out.

    The layouts are counted if that is quick. Otherwise the SAT solver settles what it can, which often makes the rest
    countable.
    """
    try:
        known = propagated(problem.facts, problem.known)
    except OverBudgetError:
        return Survey(problem, consistent=None, complete=False)
    if known is None:
        return Survey(problem, consistent=False)
    if _is_too_large(problem, known):
        return Survey(problem, consistent=None, complete=False, certain=problem.newly_known(known))
    with suppress(OverBudgetError):
        return _survey_by_short_count(problem, known)
    if overdrawn(problem) is not None or overdrawn(problem.knowing(known)) is not None:
        return Survey(problem, consistent=False)

    from cogsweeper.solver.sat.backbone import backbone, backbone_without_total, is_connected

    if is_connected(problem) or _has_too_many_values(problem, known):
        return _survey_by_sat_first(problem, known)
    found = backbone_without_total(problem.knowing(known))
    if found.consistent is False:
        return Survey(problem, consistent=False)
    known |= found.certain
    with suppress(OverBudgetError):
        return _survey_by_long_count(problem, known, limits.COUNT_STATES)
    if problem.total is not None and not found.holds_with_total:
        found = backbone(problem.knowing(known), use_total=True)
        known |= found.certain
    if found.consistent is False:
        return Survey(problem, consistent=False)
    return Survey(problem, found.consistent, found.complete, problem.newly_known(known), witnesses=found.witnesses)


def survey_by_short_count(problem: Problem) -> Survey:
    """As `survey_problem`, but it raises OverBudgetError unless the layouts can be counted quickly."""
    known = propagated(problem.facts, problem.known)
    return Survey(problem, consistent=False) if known is None else _survey_by_short_count(problem, known)


def _survey_by_sat_first(problem: Problem, known: dict[int, bool]) -> Survey:
    """The survey by the SAT solver, given the total from the start. `known` must be propagated.

    It is for problems that are slow to count, such as those with a rule of connection, where the total settles much. A
    long count waits until the odds are asked for.
    """
    from cogsweeper.solver.sat.backbone import backbone

    found = backbone(problem.knowing(known), use_total=True)
    if found.consistent is False:
        return Survey(problem, consistent=False)
    known |= found.certain
    with suppress(OverBudgetError):
        if not found.complete:
            return _survey_by_long_count(problem, known, limits.COUNT_STATES)
        if found.certain:
            return _survey_by_short_count(problem, known)
    certain = problem.newly_known(known)
    may_be_counted = found.complete and not _has_too_many_values(problem, known)
    return Survey(
        problem, found.consistent, found.complete, certain, witnesses=found.witnesses, long_count_pending=may_be_counted
    )


def _has_too_many_values(problem: Problem, known: Known) -> bool:
    """Whether the unknowns that belong to no square have too many combinations of values for a long count.

    A count must carry those values across the whole board, and so it multiplies its states by them.
    """
    combinations = 1
    for unknown in problem.position.geometry.unknowns or ():
        if unknown.square is None and not unknown.is_truth:
            combinations *= max(sum(option not in known for option in unknown.options), 1)
    return combinations > _MOST_COMBINATIONS


def _is_too_large(problem: Problem, known: Known) -> bool:
    """Whether more facts still constrain unknown squares than the solver may take on."""
    if len(problem.facts) <= limits.OPEN_FACTS:
        return False
    return sum(bool(fact.open_squares(known)) for fact in problem.facts) > limits.OPEN_FACTS


def _suits_the_wide_count(problem: Problem, known: Known) -> bool:
    """Whether the sweeping kernel should be tried.

    Plain clues have a kernel of their own. Brief effort must suit plain Python, where this one is slower than the count
    that is written for Python.
    """
    if problem.position.is_plain or is_brief():
        return False
    return len(problem.knowing(known).unknown) <= limits.WIDE_COUNT_SQUARES


def _follows_groups(problem: Problem) -> bool:
    """Whether a count has to follow which squares are connected, which the kernel does far better than Python."""
    from cogsweeper.facts.group_size import GroupSize

    return any(isinstance(fact, Connect | GroupSize) for fact in problem.facts)


def _survey_by_short_count(problem: Problem, known: Known) -> Survey:
    """The survey by a count that takes little longer than the SAT solver would to start. May raise OverBudgetError."""
    is_small = len(problem.knowing(known).unknown) <= _FIRST_WIDE_SQUARES
    if not (is_small and _suits_the_wide_count(problem, known)):
        return _survey_by_counting(problem, known, QUICK_STATES)
    if not _follows_groups(problem):
        with suppress(OverBudgetError):
            return _survey_by_counting(problem, known, QUICK_STATES)
    return _survey_by_wide_count(problem, known, _FIRST_WIDE_WORK)


def _survey_by_long_count(problem: Problem, known: Known, states: int) -> Survey:
    """The survey by the kernel's full count, or by one in Python of so many `states`. May raise OverBudgetError."""
    if _suits_the_wide_count(problem, known):
        return _survey_by_wide_count(problem, known, limits.WIDE_COUNT_WORK)
    return _survey_by_counting(problem, known, states)


def _survey_by_wide_count(problem: Problem, known: Known, work: int) -> Survey:
    """The survey that the sweeping kernel gives, from the propagated `known`. Raises OverBudgetError past `work`."""
    from cogsweeper.solver.counting.wide import count_wide

    found = count_wide(problem.knowing(known), work)
    if not found.witnesses:
        return Survey(problem, consistent=False)
    certain = problem.newly_known(known) | found.certain
    return Survey(problem, consistent=True, certain=certain, wide_odds=found.chances, witnesses=found.witnesses)


def _survey_by_counting(problem: Problem, known: Known, states: int) -> Survey:
    """The survey that an exact count gives, from the propagated `known`. Raises OverBudgetError past `states`."""
    reduced = problem.knowing(known)
    tally = Tally(reduced, diagrams_of(reduced, states))
    if not tally.is_possible:
        return Survey(problem, consistent=False)
    certain = problem.newly_known(known) | tally.certain()
    return Survey(problem, consistent=True, certain=certain, tally=tally)


def fitting_layout(position: Position) -> frozenset[int] | None:
    """The mines of one layout that fits, or None if none does. Raises OverBudgetError when undecided."""
    return solve(problem_of(position))


def solve(problem: Problem, shared: limits.Budget | None = None) -> frozenset[int] | None:
    """All the mines of one layout that fits the problem, or None if none does. Raises OverBudgetError if undecided.

    With a `shared` budget this is one question among many: the budget is charged for the work, and it gives up sooner.
    """
    if shared is not None:
        shared.spend(len(problem.facts) + len(problem.unknown) // _SQUARES_A_UNIT_OF_WORK)
    known = propagated(problem.facts, problem.known)
    if known is None:
        return None
    if _is_too_large(problem, known):
        raise OverBudgetError("too many clues are open at once to decide whether a layout fits")
    reduced = problem.knowing(known)
    with suppress(OverBudgetError):
        if shared is not None and _suits_the_wide_count(reduced, known):
            return _layout_by_short_count(reduced, shared)
        return _layout_by_counting(reduced, QUICK_STATES)
    if overdrawn(problem) is not None or overdrawn(reduced) is not None:
        return None

    from cogsweeper.solver.sat.backbone import LayoutFinder

    allowance = limits.SAT_CONFLICTS if shared is None else CORE_CONFLICTS
    budget = limits.Budget(allowance)
    try:
        finder = LayoutFinder(reduced, use_total=True, budget=budget)
        mines = finder.first()
        return None if mines is None else finder.whole(mines)
    except OverBudgetError:
        if shared is not None:
            raise
    finally:
        if shared is not None:
            shared.left -= _WORK_A_CONFLICT * (allowance - budget.left) + _WORK_OF_A_FAILED_COUNT
    return _survey_by_long_count(reduced, known, limits.COUNT_STATES).witness


def _layout_by_short_count(problem: Problem, shared: limits.Budget) -> frozenset[int] | None:
    """As `_layout_by_counting`, but all that is not very narrow is left to the kernel, and is charged to `shared`."""
    from cogsweeper.solver.counting.wide import count_wide

    if not _follows_groups(problem):
        with suppress(OverBudgetError):
            return _layout_by_counting(problem, _NARROW_STATES)
    shared.spend(_WORK_OF_A_WIDE_COUNT)
    return next(iter(count_wide(problem, _SHARED_WIDE_WORK, witnesses=1).witnesses), None)


def _layout_by_counting(problem: Problem, states: int) -> frozenset[int] | None:
    """The mines of a layout found by an exact count, or None if none fits. Raises OverBudgetError past `states`."""
    tally = Tally(problem, diagrams_of(problem, states))
    return tally.witness() if tally.is_possible else None
