"""Dealing mines: each layout that obeys the rules and keeps the first-probe promise is equally likely."""

import random
from contextlib import suppress
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.english import counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.packing import overdrawn
from cogsweeper.facts.problem import Problem
from cogsweeper.game.levels import FirstProbe, TotalError
from cogsweeper.progress import progress

_TOTALS_SUGGESTED = 120_000
"""Squares, over all the totals that are tried when a level's own cannot be dealt."""
_SQUARES_PER_SKIPPED_TOTAL = 30
"""Round a total that stays undecided, one more is skipped for every so many squares of the board."""
_COST_OF_AN_UNDECIDED_TOTAL = 20
"""Against a total that is ruled out at once."""


def kept_clear(start: Position, first: int, promise: FirstProbe) -> set[int]:
    """The squares that must be free of mines if the first probe, at `first`, is to keep the game's promise."""
    if promise == "any":
        return set()
    if promise == "safe":
        return {first}
    return {first, *ClueReader(start.geometry, start.rules.clue).looks_at(first)}


def deal(start: Position, first: int, promise: FirstProbe, rng: random.Random) -> frozenset[int]:
    """The mines of a random layout for the untouched position `start`, with the promise kept at `first`.

    The true options of any unknowns are among them, and `Layout.of` parts the two. Raises InputError, with the reason,
    if there is none or none can be found.
    """
    assert start.total is not None
    clear = kept_clear(start, first, promise)
    room = [square for square in start.covered if square not in clear]
    if start.total > len(room) and not start.rules.has_extra_mines:
        raise TotalError(f"{start.total} mines do not fit in the {len(room)} squares that the first probe leaves")
    if not start.rules.rules:
        return frozenset(rng.sample(room, start.total))

    from cogsweeper.solver.sampling.drawing import draw_layout

    try:
        mines = draw_layout(_problem(start, clear), rng)
    except OverBudgetError:
        cause = f"no layout of {_request(start)} under {_rules(start)} was found within the work allowed"
        raise _refusal(cause, start, promise) from None
    if mines is None and not clear:
        raise _impossible(start, promise)
    if mines is None:
        require_dealable(start, promise)
        place = f" and keeps the promise at {start.geometry.name(first)}"
        raise TotalError(f"no layout of {start.total} mines on this board satisfies {_rules(start)}{place}")
    return mines


def require_dealable(start: Position, promise: FirstProbe = "any") -> None:
    """Raises TotalError if the position's total cannot be dealt, with the reason and a total that can."""
    assert start.total is not None
    works = can_deal(start, set()) if start.rules.rules else True
    if works is False:
        raise _impossible(start, promise)
    if works is None:
        deal(start, start.covered[0], "any", random.Random(0))  # It searches for longer, and refuses if it fails.
    if promise == "zero" and all(can_deal(start, clear) is False for clear in _openings(start, promise)):
        under = f" under {_rules(start)}" if start.rules.rules else ""
        raise _refusal(f"with {_request(start)}{under}, the first probe cannot open an area", start, promise)


def with_workable_total(start: Position) -> Position:
    """The untouched board as it is if it can be dealt, and otherwise with the nearest total that can."""
    try:
        require_dealable(start)
    except TotalError as error:
        if error.total is None:
            raise
        return replace(start, total=error.total)
    return start


def can_open_an_area(start: Position) -> bool:
    """Whether the first probe can be a zero that floods, in a corner, on an edge and in the middle."""
    return start.rules.clue.zero_is_clear and all(can_deal(start, clear) for clear in _openings(start, "zero"))


def _openings(start: Position, promise: FirstProbe) -> list[set[int]]:
    """The squares that the promise keeps clear, for a first probe in a corner, on an edge and in the middle."""
    if promise == "any":
        return [set()]
    squares = start.covered
    middle = len(squares) // 2
    grid = start.geometry.grid("a game")
    centre = grid.at(grid.width // 2, grid.height // 2)
    firsts = dict.fromkeys([squares[0], squares[min(grid.width // 2, middle)], centre or squares[middle]])
    return [kept_clear(start, first, promise) for first in firsts]


def _problem(start: Position, clear: set[int]) -> Problem:
    """The problem of placing the mines on `start` with none on the `clear` squares."""
    return problem_of(start.showing(dict.fromkeys(clear, Mark.BLANK)))


def can_deal(start: Position, clear: set[int]) -> bool | None:
    """Whether any layout has no mine on the `clear` squares; None if a short search cannot tell."""
    assert start.total is not None
    if not start.rules.rules:
        return start.total <= len(start.covered) - len(clear)
    from cogsweeper.solver.sampling.drawing import can_draw

    return can_draw(_problem(start, clear))


def _impossible(start: Position, promise: FirstProbe) -> TotalError:
    """The error for a total that no layout under the rules can have."""
    from cogsweeper.solver.sampling.crossed_lines import rule_against_the_shape

    if rule := rule_against_the_shape(_problem(start, set())):
        grid = start.geometry.grid("a game")
        lines = f"{counted(grid.height, 'row')} and {counted(grid.width, 'column')}"
        return TotalError(
            f"no board of {lines} can satisfy {rule.variant} ({start.rules.quote(rule)}); try a square one"
        )
    cause = f"no layout of {_request(start)} satisfies {_rules(start)}{_reason(start)}"
    refusal = _refusal(cause, start, promise)
    if refusal.total is None and promise == "zero":  # Some rules leave no room for an opening, whatever the total.
        return _refusal(f"{cause}, nor can the first probe open an area", start, "safe")
    return refusal


def _refusal(cause: str, start: Position, promise: FirstProbe) -> TotalError:
    """An error that gives `cause`, and then the nearest total that can be dealt if one is found."""
    grid = start.geometry.grid("a game")
    total = nearest_total(start, promise)
    if total is None:
        return TotalError(cause)
    return TotalError.offering(cause, f"{grid.width}x{grid.height}/{total} has one", total)


def nearest_total(start: Position, promise: FirstProbe) -> int | None:
    """The total nearest to the position's own that can be dealt; None if none is found within the work allowed.

    Totals near one that stays undecided are skipped, since they are likely to stay undecided too.
    """
    wanted = start.total or 0
    size = len(start.covered)
    clear = _openings(start, promise)[-1]
    budget = limits.Budget(_TOTALS_SUGGESTED)
    stride = size // _SQUARES_PER_SKIPPED_TOTAL + 1
    undecided: list[int] = []
    with suppress(OverBudgetError), progress("Looking for a total that works") as advance:
        for total in sorted(range(1, size), key=lambda other: abs(other - wanted)):
            if total == wanted or any(abs(total - other) < stride for other in undecided):
                continue
            works = can_deal(replace(start, total=total), clear)
            if works:
                return total
            cost = size
            if works is None:
                undecided.append(total)
                cost *= _COST_OF_AN_UNDECIDED_TOTAL
            if start.rules.rules:
                budget.spend(cost)
            advance()
    return None


def _request(start: Position) -> str:
    """What was asked for, as a message says it: `10 mines on 9x9`."""
    grid = start.geometry.grid("a game")
    return f"{counted(start.total or 0, 'mine')} on {grid.width}x{grid.height}"


def _rules(start: Position) -> str:
    return " with ".join(start.rules.names)


def _reason(start: Position) -> str:
    """The rules that the total cannot meet, quoted in brackets to end a message."""
    from cogsweeper.solver.sampling.odd_totals import rule_against_odd_total

    problem = _problem(start, set())
    if rule := rule_against_odd_total(problem):
        return f" ({start.rules.quote(rule)}, so the total must be even)"
    failing = [fact for fact in problem.facts if not fact.is_global and fact.forced(problem.known) is None]
    facts = failing or overdrawn(problem) or []
    blamed = [fact.origin.rule for fact in facts if fact.origin.rule] or start.rules.rules
    quotes = dict.fromkeys(start.rules.quote(rule) for rule in blamed)
    return f" ({'; '.join(quotes)})"
