"""What is true of a position: whether it is possible, what is certain, and the odds. Saying why is not done here."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Known
from cogsweeper.facts.packing import overdrawn
from cogsweeper.facts.problem import Problem, propagated
from cogsweeper.solver.counting.exact import Chances, Tally, diagrams_of


@dataclass
class Survey:
    problem: Problem
    consistent: bool | None
    """None when the budget ran out before any layout was found."""
    complete: bool = True
    certain: dict[int, bool] = field(default_factory=dict)
    """The unknown squares that are the same in every layout, each with whether it is a mine."""
    tally: Tally | None = None
    witnesses: list[frozenset[int]] = field(default_factory=list)
    may_count: bool = False
    """Whether a long count has yet to be tried."""

    @cached_property
    def witness(self) -> frozenset[int] | None:
        """All the mines of one layout that fits."""
        return self.tally.witness() if self.tally else next(iter(self.witnesses), None)

    def odds(self) -> Chances | None:
        """None with neither a total nor a density, or with no layout to start from."""
        if self.witness is None or (self.problem.total is None and self.problem.position.density is None):
            return None
        if self.may_count:
            # On a large open area each state costs far more, and the count hardly ever finishes.
            is_small = len(self.problem.unknown) - len(self.certain) <= limits.CONNECTED_COUNT_SQUARES
            states = limits.COUNT_STATES if is_small else 4 * limits.COUNT_STATES_QUICK
            with suppress(OverBudgetError):
                return _counted(self.problem, {**self.problem.known, **self.certain}, states).odds()
        return self.exact_odds() or self._with_certain(self._odds_of_wide_parts())

    def _with_certain(self, chances: Chances | None) -> Chances | None:
        settled = {square: float(mine) for square, mine in self.certain.items()}
        return chances and replace(chances, by_square=chances.by_square | settled)

    def exact_odds(self) -> Chances | None:
        with suppress(OverBudgetError):
            if self.tally is not None:
                return self._with_certain(self.tally.chances())
        return None

    def _odds_of_wide_parts(self) -> Chances | None:
        """Where the general counter gave up: by the kernel counter if it can, and else by sampling."""
        from cogsweeper.solver.plain import odds_knowing

        position = self.problem.position
        known = {**self.problem.known, **self.certain}
        settled = {square: known[square] for square in position.covered if square in known}
        if self.complete and (chances := odds_knowing(position, settled)):
            return chances

        from cogsweeper.solver.sampling.estimate import estimate_odds

        assert self.witness is not None
        problem = self.problem.knowing(known)
        try:
            return estimate_odds(problem, self.witnesses or [self.witness], all(self.certain.values()))
        except OverBudgetError:
            return None


def survey(position: Position, earlier: Survey | None = None) -> Survey:
    """`earlier` is of a position before this one in the same game. It is ignored if it turns out not to be."""
    problem = problem_of(position)
    if earlier is None or not _follows(problem, earlier):
        return survey_problem(problem)
    found = survey_problem(problem.knowing({**earlier.certain, **problem.known}))
    carried = {} if found.consistent is False else _news(problem, earlier.certain)
    return replace(found, problem=problem, certain=carried | found.certain)


def _follows(problem: Problem, earlier: Survey) -> bool:
    """Whether the position shows all that the earlier one did, so that what was certain then still is."""
    now, then = problem.position, earlier.problem.position
    if now.geometry is not then.geometry or now.rules is not then.rules or now.total != then.total:
        return False
    return (
        then.clues.items() <= now.clues.items()
        and earlier.problem.known.items() <= problem.known.items()
        and all(problem.known.get(square, mine) == mine for square, mine in earlier.certain.items())
    )


def survey_problem(problem: Problem) -> Survey:
    """Count if that is quick. Otherwise let the solver settle what it can, which often makes the rest countable."""
    try:
        known = propagated(problem.facts, problem.known)
    except OverBudgetError:
        return Survey(problem, None, False)
    if known is None:
        return Survey(problem, False)
    if _is_too_large(problem, known):
        return Survey(problem, None, False, _news(problem, known))
    with suppress(OverBudgetError):
        return _counted(problem, known, limits.COUNT_STATES_QUICK)
    if overdrawn(problem) is not None or overdrawn(problem.knowing(known)) is not None:
        return Survey(problem, False)

    from cogsweeper.solver.sat.backbone import backbone, backbone_without_total, is_connected

    if is_connected(problem):
        return _survey_connected(problem, known)
    found = backbone_without_total(problem.knowing(known))
    if found.consistent is False:
        return Survey(problem, False)
    known |= found.certain
    with suppress(OverBudgetError):
        return _counted(problem, known, limits.COUNT_STATES)
    if problem.total is not None and not found.holds_with_total:
        found = backbone(problem.knowing(known), use_total=True)
        known |= found.certain
    if found.consistent is False:
        return Survey(problem, False)
    return Survey(problem, found.consistent, found.complete, _news(problem, known), None, found.witnesses)


def _survey_connected(problem: Problem, known: dict[int, bool]) -> Survey:
    """Under a rule of connection the total settles much and counting is slow, so the long count waits for the odds."""
    from cogsweeper.solver.sat.backbone import backbone

    found = backbone(problem.knowing(known), use_total=True)
    if found.consistent is False:
        return Survey(problem, False)
    known |= found.certain
    if found.certain or not found.complete:
        with suppress(OverBudgetError):
            return _counted(problem, known, limits.COUNT_STATES_QUICK if found.complete else limits.COUNT_STATES)
    news = _news(problem, known)
    return Survey(problem, found.consistent, found.complete, news, None, found.witnesses, may_count=found.complete)


def _is_too_large(problem: Problem, known: Known) -> bool:
    if len(problem.facts) <= limits.OPEN_FACTS:
        return False
    return sum(bool(fact.open_squares(known)) for fact in problem.facts) > limits.OPEN_FACTS


def _counted(problem: Problem, known: Known, states: int) -> Survey:
    reduced = problem.knowing(known)
    tally = Tally(reduced, diagrams_of(reduced, states))
    if not tally.is_possible:
        return Survey(problem, False)
    return Survey(problem, True, True, _news(problem, known) | tally.certain(), tally)


def _news(problem: Problem, known: Known) -> dict[int, bool]:
    return {square: known[square] for square in problem.unknown if square in known}


def fitting_layout(position: Position) -> frozenset[int] | None:
    """The mines of one layout that fits, or None if none does. Raises OverBudgetError when undecided."""
    return solve(problem_of(position))


def solve(problem: Problem, shared: limits.Budget | None = None) -> frozenset[int] | None:
    """With a `shared` budget, one question among many: it is charged for the work, and gives up sooner."""
    if shared is not None:
        shared.spend(len(problem.facts) + len(problem.unknown) // 20)
    known = propagated(problem.facts, problem.known)
    if known is None:
        return None
    if _is_too_large(problem, known):
        raise OverBudgetError("too many clues are open at once to decide whether a layout fits")
    reduced = problem.knowing(known)
    with suppress(OverBudgetError):
        return _drawn(reduced, limits.COUNT_STATES_QUICK)
    if overdrawn(problem) is not None or overdrawn(reduced) is not None:
        return None

    from cogsweeper.solver.sat.backbone import LayoutFinder

    allowance = limits.SAT_CONFLICTS if shared is None else limits.CORE_CONFLICTS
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
            shared.left -= 3 * (allowance - budget.left) + limits.COUNT_STATES_QUICK // 4
    return _drawn(reduced, limits.COUNT_STATES)


def _drawn(problem: Problem, states: int) -> frozenset[int] | None:
    tally = Tally(problem, diagrams_of(problem, states))
    return tally.witness() if tally.is_possible else None
