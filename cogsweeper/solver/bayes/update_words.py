"""Which odds a move shifted, by what likelihoods, and along which clues the news reached each square."""

from collections.abc import Mapping
from typing import NamedTuple

from cogsweeper.board.cells import Cell, Mark, cell_text
from cogsweeper.board.position import Position
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem, facts_by_square
from cogsweeper.rulebook.wording import Wording
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.trace.update import Shift, Update

_SMALLEST_SHIFT = 0.0005
_PLACES = 9  # Chances that agree to so many decimal places are taken as equal.
_NAMED = 3  # With more uncovered squares than this, only the first is named.
_ROUNDING = 1e-12
_ONE_IN_A_MILLION = 1e-6


class _Reason(NamedTuple):
    of_one: str
    of_many: str
    """For squares that moved alike, by routes of the same kind."""


def described(before: Problem, prior: Chances, after: Problem, posterior: Chances, shown: Mapping[int, Cell]) -> Update:
    """Bayes' rule for one move, in words and figures: how likely what was `shown` was, and which odds it shifted.

    Squares whose odds moved alike, for the same kind of reason, are told together, the largest shift first.
    """
    chance = _share(posterior, prior)
    reasons = _reasons(before, after, shown, prior.by_square)
    only_by_total = after.position.wording.say("update.why.total")
    alike: dict[tuple[float, float, str], list[int]] = {}
    for square, now in sorted(posterior.by_square.items()):
        was = prior.by_square[square]
        if abs(now - was) >= _SMALLEST_SHIFT or (now != was and now in (0, 1)):
            route = reasons.setdefault(square, _Reason(only_by_total, only_by_total)).of_many
            alike.setdefault((round(was, _PLACES), round(now, _PLACES), route), []).append(square)
    shifts = []
    for (_, _, route), squares in alike.items():
        whys = {reasons[square].of_one for square in squares}
        was, now = prior.by_square[squares[0]], posterior.by_square[squares[0]]
        shifts.append(_shift(after.position, squares, was, now, chance, whys.pop() if len(whys) == 1 else route))
    shifts.sort(key=lambda shift: -round(abs(shift.posterior - shift.prior), _PLACES))
    return Update(chance=chance, shifts=shifts, text=_summary(after.position, shown, chance, shifts))


def _share(part: Chances, whole: Chances) -> float:
    """The number of layouts behind `part`, as a share of those behind `whole`."""
    if part.layouts is not None and whole.layouts is not None:
        return part.layouts / whole.layouts
    assert part.layouts_log10 is not None and whole.layouts_log10 is not None
    return float(10 ** (part.layouts_log10 - whole.layouts_log10))


def _shift(position: Position, squares: list[int], prior: float, posterior: float, chance: float, why: str) -> Shift:
    """How some squares' odds moved, with the likelihoods that Bayes' rule implies for evidence of this `chance`."""
    return Shift(
        squares=position.geometry.names(squares),
        prior=prior,
        if_mine=_likelihood(chance * posterior / prior),
        if_safe=_likelihood(chance * (1 - posterior) / (1 - prior)),
        posterior=posterior,
        why=why,
    )


def _likelihood(ratio: float) -> float:
    """The ratio as a likelihood: exactly 1 if only rounding keeps it from that."""
    return 1.0 if ratio > 1 - _ROUNDING else ratio


def _reasons(
    before: Problem, after: Problem, shown: Mapping[int, Cell], prior: Mapping[int, float]
) -> dict[int, _Reason]:
    """For each square that facts link to the move, the words for that link, by a breadth-first search from the move.

    The search passes only through squares that were in doubt, since a certain one carries no information.
    """
    position = after.position
    words = position.wording
    settled = {**before.known, **{square: risk == 1 for square, risk in prior.items() if risk in (0, 1)}}
    reasons: dict[int, _Reason] = {}
    for fact in (fact for fact in after.facts if fact.origin.clue in shown):
        reason = _Reason(
            words.say("update.why.seen", source=_source(position, fact)), words.say("update.why.seen.alike")
        )
        for square in fact.open_squares(settled):
            reasons.setdefault(square, reason)
    local = facts_by_square((fact for fact in before.facts if not fact.is_global), settled)
    reached, passed = [*shown, *reasons], set[Fact]()
    for square in reached:
        for fact in local.get(square, ()):
            if fact not in passed and square in (scope := fact.open_squares(settled)):
                passed.add(fact)
                news = [other for other in scope if other not in reasons and other not in shown]
                tied = words.say(
                    "update.why.tied", square=position.geometry.name(square), source=_source(position, fact)
                )
                alike = words.say("update.why.tied.by_rule" if fact.origin.rule else "update.why.tied.by_numbers")
                reasons |= dict.fromkeys(news, _Reason(tied, alike))
                reached += news
    for fact in (fact for fact in before.facts if fact.is_global):
        route = words.say("update.why.through", source=_source(position, fact))
        reasons = dict.fromkeys(fact.scope, _Reason(route, route)) | reasons
    return reasons


def _source(position: Position, fact: Fact) -> str:
    """The clue or the variant that a fact comes from, in words."""
    words = position.wording
    if fact.origin.clue is not None:
        number = position.clue(fact.origin.clue).text
        key = "update.source.square" if fact.origin.clue < position.geometry.size else "update.source.region"
        return words.say(key, number=number, place=position.in_words([fact.origin.clue]))
    assert fact.origin.rule is not None
    return words.say("update.source.rules", variant=fact.origin.rule.variant)


def _summary(position: Position, shown: Mapping[int, Cell], chance: float, shifts: list[Shift]) -> str:
    """How likely it was to see what a move showed, and the largest of the shifts in the odds that this caused."""
    words = position.wording
    seen = []
    for square, cell in shown.items():
        key = "update.seen.mine" if cell is Mark.MINE else "update.seen.number"
        seen.append(words.say(key, number=cell_text(cell), square=position.geometry.name(square)))
    if len(seen) > _NAMED:
        seen[1:] = [words.plural("update.seen.others", len(seen) - 1)]
    if chance == 1:
        return words.say("update.certain", seen=words.listed(seen))
    odds = fine_percent(chance, words) if chance >= _ONE_IN_A_MILLION else words.say("update.chance.tiny")
    effect = _shift_sentence(shifts[0], words) if shifts else words.say("update.no_shift")
    return words.paragraph([words.say("update.chance", seen=words.listed(seen), chance=odds), effect])


def _shift_sentence(shift: Shift, words: Wording) -> str:
    """How one square's odds moved, with the likelihood ratio that moved them."""
    gaps = {
        "square": shift.squares[0],
        "prior": words.percent(shift.prior),
        "posterior": words.percent(shift.posterior),
    }
    if shift.posterior == 0:
        return words.say("update.shift.to_safe", **gaps)
    if shift.posterior == 1:
        return words.say("update.shift.to_mine", **gaps)
    ratio = shift.posterior / shift.prior * (1 - shift.prior) / (1 - shift.posterior)
    times = max(ratio, 1 / ratio)
    factor = words.decimal(times, 2) if times < 10 else words.digits(round(times))
    return words.say("update.shift.rises" if ratio > 1 else "update.shift.falls", factor=factor, **gaps)


def fine_percent(chance: float, words: Wording) -> str:
    """A percentage that keeps two figures of a small chance, since likelihoods are compared by their ratio."""
    if not 0 < chance < 0.01:
        return words.percent(chance)
    point = words.say("number.point")
    if chance < _ONE_IN_A_MILLION:
        return f"{chance:.1e}".replace(".", point)
    return words.say("percent.of", figure=f"{100 * chance:.2g}".replace(".", point))
