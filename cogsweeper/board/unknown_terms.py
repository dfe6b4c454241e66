"""A variant's unknowns as terms."""

import operator
from typing import Any

from cogsweeper.board.geometry.unknowns import Unknown, Unknowns, is_option
from cogsweeper.board.items import Item, Items
from cogsweeper.board.measures import Choice, Sum
from cogsweeper.board.ordered_sets import NO_SQUARES, OrderedSet
from cogsweeper.board.terms import Term, apply, is_fixed, option_is_true, value_for, variables_in
from cogsweeper.board.viewpoint import Viewpoint
from cogsweeper.rulebook.shapes import Offset
from cogsweeper.rulebook.unknowns import UnknownSpec


class ValueNeededError(Exception):
    """Which squares are meant depends on this unknown, so the expression must be built for each of its values."""

    def __init__(self, unknown: Unknown) -> None:
        self.unknown = unknown


def fixed_value(term: Any, viewpoint: Viewpoint, what: str) -> Any:
    """The plain value of a term that must be known before the mines are.

    Raises ValueNeededError if it depends only on unknowns. If it depends on the mines, raises a ValueError that calls
    it `what`.
    """
    if is_fixed(term):
        return term
    variables = variables_in(term)
    if not variables:  # It measures an empty set.
        return value_for(term, ())
    unknowns = viewpoint.geometry.unknowns
    if unknowns is None or not all(map(is_option, variables)):
        raise ValueError(f"{what} cannot depend on the mines. Try each number with any(... for n in range(...))")
    unknown = unknowns.options[variables[0]].unknown
    if unknown in viewpoint.assumed:  # Only a term that was built beforehand can still mention it.
        raise ValueError(f"{what} cannot depend on the clue's true value")
    raise ValueNeededError(unknown)


def unknowns_named(name: str, unknowns: Unknowns, viewpoint: Viewpoint) -> Any:
    """What an unknown's bare name stands for: its value if the board has just one, and else the list of them all."""
    by_owner = unknowns.by_owner[name]
    if None in by_owner:
        return _value_of(by_owner[None], viewpoint)
    return Items([Item(_value_of(unknown, viewpoint), _exists(unknown)) for unknown in by_owner.values()])


def unknown_owned_by(owner: Any, name: str, unknowns: Unknowns, viewpoint: Viewpoint) -> Any:
    """The value of the unknown of this name that belongs to `owner`, which is a letter's index or a set of squares.

    A set stands for its first square, or for that square's row, column or direction from the centre.
    """
    spec = unknowns.specs[name]
    by_owner = unknowns.by_owner[name]
    key: int | Offset | None
    if spec.each == "letter":
        key = fixed_value(owner, viewpoint, f"the letter given to {name}()")
    elif owner.first is None:
        key = None
    elif spec.each in ("row", "column"):
        x, y = viewpoint.grid.xy(owner.first)
        key = y if spec.each == "row" else x
    elif spec.each == "direction":
        directions = (way for way in by_owner if isinstance(way, tuple))
        key = next((way for way in directions if viewpoint.squares_at("at", way).first == owner.first), None)
    else:
        key = owner.first
    if key not in by_owner:
        return _absent_value(spec)
    return _value_of(by_owner[key], viewpoint)


def has_one_value(unknown: Unknown) -> Term:
    """The claim that just one of an unknown's options is true where it exists, and none where it does not.

    An unknown that is only true or false has a single option, which may be false even where it exists.
    """
    true_options = Sum.of(dict.fromkeys(unknown.options, 1))
    compare = operator.le if unknown.is_truth else operator.eq
    claim: Term
    if unknown.square is None or unknown.needs_mine is None:
        claim = True if unknown.is_truth else apply(operator.eq, true_options, 1)
    elif unknown.needs_mine:
        claim = apply(compare, true_options, Sum.of({unknown.square: 1}))
    else:
        options_or_mine = apply(operator.add, true_options, Sum.of({unknown.square: 1}))
        claim = apply(compare, options_or_mine, 1)
    return claim


def _value_of(unknown: Unknown, viewpoint: Viewpoint) -> Any:
    """An unknown's assumed value, or else a term for it. A direction is given as the square that lies that way."""
    if unknown not in viewpoint.assumed:
        return _term_for(unknown)
    value = viewpoint.assumed[unknown]
    if value is None:
        return _absent_value(unknown.spec)
    if not isinstance(value, tuple):
        return value
    dx, dy = value
    x, y = viewpoint.grid.xy(viewpoint.centre if unknown.square is None else unknown.square)
    return OrderedSet((viewpoint.grid.at(x + dx, y + dy),))


def _term_for(unknown: Unknown) -> Term:
    """The term that reads an unknown's value off its options. Raises ValueNeededError for a direction."""
    if unknown.spec.is_direction:
        raise ValueNeededError(unknown)
    if unknown.is_truth:
        (option,) = unknown.options
        return option_is_true(option)
    numbers = tuple(value for value in unknown.options.values() if isinstance(value, int))
    return Choice(tuple(unknown.options), numbers, is_always_made=unknown.needs_mine is None)


def _exists(unknown: Unknown) -> Term:
    """The claim that an unknown exists. One that belongs to each mine, or each safe square, does not always."""
    if unknown.needs_mine is None or unknown.square is None:
        return True
    exists: Term = apply(operator.eq, Sum.of({unknown.square: 1}), int(unknown.needs_mine))
    return exists


def _absent_value(spec: UnknownSpec) -> Any:
    """What such an unknown gives where it does not exist: false, no square, or 0."""
    if spec.values is None:
        return False
    return NO_SQUARES if spec.is_direction else 0
