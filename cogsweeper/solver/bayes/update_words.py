"""Which odds a move shifted, by what likelihoods, and along which clues the news reached each square."""

from collections.abc import Mapping
from typing import NamedTuple

from cogsweeper.board.cells import Cell, Mark, cell_text
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed, percent
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem, facts_by_square
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.trace.update import Shift, Update

_SMALLEST_SHIFT = 0.0005
_PLACES = 9
_NAMED = 3


class _Reason(NamedTuple):
    of_one: str
    of_many: str
    """For squares that moved alike, by routes of the same kind."""


_BY_TOTAL = _Reason(*["only through the total of mines"] * 2)


def described(before: Problem, prior: Chances, after: Problem, posterior: Chances, shown: Mapping[int, Cell]) -> Update:
    chance = _share(posterior, prior)
    reasons = _reasons(before, after, shown, prior.by_square)
    alike: dict[tuple[float, float, str], list[int]] = {}
    for square, now in sorted(posterior.by_square.items()):
        was = prior.by_square[square]
        if abs(now - was) >= _SMALLEST_SHIFT or (now != was and now in (0, 1)):
            route = reasons.setdefault(square, _BY_TOTAL).of_many
            alike.setdefault((round(was, _PLACES), round(now, _PLACES), route), []).append(square)
    shifts = []
    for (_, _, route), squares in alike.items():
        whys = {reasons[square].of_one for square in squares}
        was, now = prior.by_square[squares[0]], posterior.by_square[squares[0]]
        shifts.append(_shift(after.position, squares, was, now, chance, whys.pop() if len(whys) == 1 else route))
    shifts.sort(key=lambda shift: -round(abs(shift.posterior - shift.prior), _PLACES))
    return Update(chance=chance, shifts=shifts, text=_summary(after.position, shown, chance, shifts))


def _share(part: Chances, whole: Chances) -> float:
    if part.layouts is not None and whole.layouts is not None:
        return part.layouts / whole.layouts
    assert part.layouts_log10 is not None and whole.layouts_log10 is not None
    return float(10 ** (part.layouts_log10 - whole.layouts_log10))


def _shift(position: Position, squares: list[int], prior: float, posterior: float, chance: float, why: str) -> Shift:
    return Shift(
        squares=position.geometry.names(squares),
        prior=prior,
        if_mine=_likelihood(chance * posterior / prior),
        if_safe=_likelihood(chance * (1 - posterior) / (1 - prior)),
        posterior=posterior,
        why=why,
    )


def _likelihood(ratio: float) -> float:
    return 1.0 if ratio > 1 - 1e-12 else ratio


def _reasons(
    before: Problem, after: Problem, shown: Mapping[int, Cell], prior: Mapping[int, float]
) -> dict[int, _Reason]:
    """Spread outwards from the move. News passes only through squares that were in doubt."""
    position = after.position
    settled = {**before.known, **{square: risk == 1 for square, risk in prior.items() if risk in (0, 1)}}
    reasons: dict[int, _Reason] = {}
    for fact in (fact for fact in after.facts if fact.origin.clue in shown):
        reason = _Reason(f"seen by {_source(position, fact)}", "seen by the new numbers")
        for square in fact.open_squares(settled):
            reasons.setdefault(square, reason)
    local = facts_by_square((fact for fact in before.facts if not fact.is_global), settled)
    reached, passed = [*shown, *reasons], set[Fact]()
    for square in reached:
        for fact in local.get(square, ()):
            if fact not in passed and square in (scope := fact.open_squares(settled)):
                passed.add(fact)
                news = [other for other in scope if other not in reasons and other not in shown]
                link = f"tied to {position.geometry.name(square)} by {_source(position, fact)}"
                reasons |= dict.fromkeys(
                    news, _Reason(link, f"tied to the move by {'a rule' if fact.origin.rule else 'older numbers'}")
                )
                reached += news
    for fact in (fact for fact in before.facts if fact.is_global):
        route = f"through {_source(position, fact)}"
        reasons = dict.fromkeys(fact.scope, _Reason(route, route)) | reasons
    return reasons


def _source(position: Position, fact: Fact) -> str:
    if fact.origin.clue is not None:
        clue = position.clue(fact.origin.clue)
        return f"the {clue.text} {clue.where}"
    assert fact.origin.rule is not None
    return f"the rules of {fact.origin.rule.variant}"


def _summary(position: Position, shown: Mapping[int, Cell], chance: float, shifts: list[Shift]) -> str:
    name = position.geometry.name
    seen = [f"{'a mine' if cell is Mark.MINE else cell_text(cell)} at {name(square)}" for square, cell in shown.items()]
    if len(seen) > _NAMED:
        seen[1:] = [f"what {counted(len(seen) - 1, 'other square')} showed"]
    if chance == 1:
        return f"Seeing {listed(seen)} was certain, so no odds moved."
    odds = fine_percent(chance) if chance >= 1e-6 else "less than one in a million"
    opening = f"Seeing {listed(seen)} had a chance of {odds}."
    if not shifts:
        return f"{opening} It was about as likely wherever the other mines are, so no other square's odds moved."
    return f"{opening} {_sentence(shifts[0])}"


def _sentence(shift: Shift) -> str:
    square, change = shift.squares[0], f"from {percent(shift.prior)} to {percent(shift.posterior)}"
    if shift.posterior == 0:
        return f"It could not have happened with a mine at {square}, which falls {change}."
    if shift.posterior == 1:
        return f"It could only have happened with a mine at {square}, which rises {change}."
    ratio = shift.posterior / shift.prior * (1 - shift.prior) / (1 - shift.posterior)
    times = max(ratio, 1 / ratio)
    factor = f"{times:,.2f}" if times < 10 else f"{times:,.0f}"
    if ratio > 1:
        return f"It is {factor} times as likely with a mine at {square} as without, so {square} rises {change}."
    return f"It is {factor} times as likely with {square} safe as with a mine there, so {square} falls {change}."


def fine_percent(chance: float) -> str:
    """A percentage that keeps two figures of a small chance, since likelihoods are compared by their ratio."""
    if 0 < chance < 0.01:
        return f"{100 * chance:.2g}%" if chance >= 1e-6 else f"{chance:.1e}"
    return percent(chance)
