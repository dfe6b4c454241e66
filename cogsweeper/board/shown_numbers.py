"""From a clue's true value to the numbers that it may show. A clue's *parts* are those numbers: one, or a list."""

from typing import Any

from cogsweeper.rulebook.clue import ClueSpec


def as_parts(value: Any) -> tuple[int, ...]:
    """A number or a list of numbers, always as a list."""
    return tuple(map(int, value)) if isinstance(value, tuple) else (int(value),)


def with_errors(true_parts: tuple[int, ...], errors: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Each way to add one of the errors to one of the parts. An empty list shows as 0."""
    return [with_error_at(true_parts, error, at) for at in range(len(true_parts) or 1) for error in errors]


def with_error_at(true_parts: tuple[int, ...], error: int, at: int) -> tuple[int, ...]:
    """The parts with an error added to the one at this index, if there is one. An empty list shows as 0."""
    return tuple(part + error * (index == at) for index, part in enumerate(true_parts or (0,)))


def parts_to_show(true_parts: tuple[int, ...], spec: ClueSpec) -> list[tuple[int, ...]]:
    """What a game may show for this true value, by the clue's `off_by`. A lie goes below zero only if it must."""
    choices = with_errors(true_parts, spec.off_by)
    if min(true_parts, default=0) >= 0:
        choices = [parts for parts in choices if min(parts) >= 0] or choices
    if spec.is_unordered:
        return [tuple(sorted(parts)) for parts in choices]
    return choices
