"""3BV: the fewest clicks that clear a layout without flags. Each opening is one, and so is each number beside none."""

from collections.abc import Container

from cogsweeper.board.geometry import Geometry


def clicks_needed(geometry: Geometry, mines: frozenset[int]) -> list[list[int]]:
    """For each click, the squares that it stands for: the zeros of one opening, or a single number."""
    neighbours = geometry.neighbour_table
    zeros = {square for square in geometry.squares if square not in mines and mines.isdisjoint(neighbours[square])}
    reached, clicks = set(mines), []
    for zero in sorted(zeros):
        if zero in reached:
            continue
        reached.add(zero)
        opening = [zero]
        for square in opening:
            fresh = [other for other in neighbours[square] if other not in reached]
            reached.update(fresh)
            opening += zeros.intersection(fresh)
        clicks.append(opening)
    return clicks + [[square] for square in geometry.squares if square not in reached]


def clicks_made(clicks: list[list[int]], uncovered: Container[int]) -> int:
    return sum(all(square in uncovered for square in click) for click in clicks)
