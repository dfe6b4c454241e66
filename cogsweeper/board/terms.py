"""An expression at one place on a board, as a *term*: measures of particular squares, and functions of those.

A term that is true or false is a *claim*.
"""

import operator
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Any, TypeAlias

from cogsweeper.board.measures import HEAVIEST_WEIGHT, Choice, GroupMeasure, Measure, Sum


@dataclass(frozen=True, eq=False)
class Fold:
    """A function of any number of values, which may be combined two at a time and in any order."""

    combine: Callable[[Any, Any], Any]
    neutral: Any

    def __call__(self, *values: Any) -> Any:
        return reduce(self.combine, values, self.neutral)


both = Fold(operator.and_, True)
either = Fold(operator.or_, False)
every = Fold(operator.and_, True)
"""As `both`, for the items of a comprehension. A rule is split into one fact for each of those."""
added = Fold(operator.add, 0)


@dataclass(frozen=True)
class Apply:
    """A function of terms, of which at least one depends on the mines."""

    function: Callable[..., Any]
    arguments: tuple["Term", ...]


Term: TypeAlias = Measure | Apply | int | tuple[int, ...]
_UNFIXED = (Apply, Measure)
_COMPARISONS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)


def is_fixed(term: object) -> bool:
    """Whether a term is a plain value, which does not depend on the mines."""
    return not isinstance(term, _UNFIXED)


def option_is_true(option: int) -> Term:
    """The claim that this option of an unknown is true."""
    return Apply(operator.eq, (Sum.of({option: 1}), 1))


def if_else(test: bool, then: Any, otherwise: Any) -> Any:
    return then if test else otherwise


def apply(function: Callable[..., Any], *arguments: Any) -> Any:
    """The term for a function of other terms, simplified as far as it can be without knowing the mines.

    If no argument depends on the mines, that is the function's plain result. Adding, subtracting and scaling sums of
    mines gives one sum.
    """
    if all(map(is_fixed, arguments)):
        return function(*arguments)
    match arguments:
        case (bool() as test, then, otherwise) if function is if_else:
            return if_else(test, then, otherwise)
        case (Choice() as choice, int() as number) if function is operator.eq and choice.is_always_made:
            option_for = dict(zip(choice.values, choice.depends_on, strict=True))
            return option_is_true(option_for[number]) if number in option_for else False
        case (Sum() as first, Sum() as second) if function in (operator.add, operator.sub):
            weights = first.by_square()
            for square, weight in second.by_square().items():
                weights[square] = function(weights.get(square, 0), weight)
            return Sum.of(weights)
        case (Sum() as first, Sum() as second) if function in _COMPARISONS:
            difference = apply(operator.sub, first, second)
            return apply(function, difference, 0)
        case (Sum() as mines, int() as times) | (int() as times, Sum() as mines) if function is operator.mul:
            if all(abs(factor) <= HEAVIEST_WEIGHT for factor in (times, *mines.weights)):
                return Sum.of({square: weight * times for square, weight in mines.by_square().items()})
    return Apply(function, arguments)


def joined(joiner: Fold, claims: Iterable[Term]) -> Term:
    """The "and" (`both`, `every`) or the "or" (`either`) of some claims, as one flat claim.

    Claims that are plainly true or false, or repeated, are left out. If one decides the matter, the result is a bool,
    and no further claim is read.
    """
    neutral: bool = joiner.neutral
    open_claims: list[Term] = []
    for claim in claims:
        if isinstance(claim, Apply) and claim.function is joiner:
            open_claims += claim.arguments
        elif not is_fixed(claim):
            open_claims.append(claim)
        elif bool(claim) != neutral:
            return not neutral
    if len(open_claims) > 1:  # Hashing a term is slow, and one claim cannot be a repeat.
        open_claims = list(dict.fromkeys(open_claims))
    if len(open_claims) > 1:
        return Apply(joiner, tuple(open_claims))
    return open_claims[0] if open_claims else neutral


def evaluated(term: Term, value_of: Callable[[Measure], Any]) -> Any:
    """A term's value, given that of each of its measures."""
    if isinstance(term, Apply):
        return term.function(*[evaluated(argument, value_of) for argument in term.arguments])
    return value_of(term) if isinstance(term, Measure) else term


def value_for(term: Term, mines: Container[int]) -> Any:
    """A term's value in a whole layout."""
    return evaluated(term, lambda measure: measure.value(mines))


def values_allowed(claim: Term, values: range | tuple[Any, ...]) -> list[Any]:
    """Those of these values of a claim's one measure that make the claim true."""
    return _values_allowed(_without_squares(claim), values)


def _without_squares(term: Term) -> Term:
    """The term with its squares forgotten, so that like claims at all places share one entry of a cache."""
    if isinstance(term, Apply):
        return Apply(term.function, tuple(map(_without_squares, term.arguments)))
    return Sum((), ()) if isinstance(term, Measure) else term


@lru_cache(maxsize=1024)
def _values_allowed(claim: Term, values: Iterable[Any]) -> list[Any]:
    """As `values_allowed`, but cached. The claim's squares should have been taken out."""

    def holds_at(value: Any) -> bool:
        return bool(evaluated(claim, lambda _: value))

    return list(filter(holds_at, values))


def measures_in(term: Term) -> Iterator[Measure]:
    """Each measure in a term, as often as it occurs."""
    if isinstance(term, Apply):
        for argument in term.arguments:
            yield from measures_in(argument)
    elif isinstance(term, Measure):
        yield term


def squares_in(term: Term) -> list[int]:
    """The squares and options that its measures name, in the order in which they are first met."""
    slots = dict.fromkeys(square for measure in measures_in(term) for square in measure.squares)
    return [square for square in slots if square is not None]


def variables_in(term: Term) -> list[int]:
    """Every square and option that can change a term's value. For a group, that is more than it names."""
    return list(dict.fromkeys(variable for measure in measures_in(term) for variable in measure.depends_on))


def has_groups(term: Term) -> bool:
    """Whether a term measures a connected group, and so may depend on squares anywhere on the board."""
    return any(isinstance(measure, GroupMeasure) for measure in measures_in(term))


def items_claimed(claim: Term) -> list[Term]:
    """A claim as a list of claims that must all hold: one for each item of any `all(...)` in it.

    Whatever is joined to an `all(...)` by `and` is split off too. A claim with no `all(...)` stays whole.
    """
    if not isinstance(claim, Apply) or claim.function not in (both, every):
        return [claim]
    items = [item for argument in claim.arguments for item in items_claimed(argument)]
    has_an_all = claim.function is every or len(items) > len(claim.arguments)
    return items if has_an_all else [claim]


def renumbered(term: Term, numbers: Mapping[int | None, int]) -> Term:
    """The same term with each square replaced by its new number. One that has none is taken to be safe."""
    if isinstance(term, Apply):
        return Apply(term.function, tuple(renumbered(argument, numbers) for argument in term.arguments))
    return replace(term, squares=tuple(map(numbers.get, term.squares))) if isinstance(term, Measure) else term
