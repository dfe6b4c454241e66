"""The figures of speed play: the clicks that a layout needs (3BV and ZiNi), and the clicks that were wasted."""

import heapq
from collections.abc import Container, Iterator, Sequence

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.game.log import Mouse
from cogsweeper.reviewing.models import ReviewedMove, Waste, WastedClick


def clicks_needed(geometry: Geometry, mines: frozenset[int]) -> list[list[int]]:
    """3BV. For each click, the squares that it stands for: the zeros of one opening, or a number beside none."""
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


def zini(grid: Grid, mines: frozenset[int]) -> int:
    """Greedy ZiNi: the clicks of a player who sees the mines, and always chords where that saves most.

    By convention ties go to the first square, counting down the columns.
    """
    player = _Clairvoyant(grid, mines)
    order = sorted((square for square in grid.squares if square not in mines), key=grid.xy)
    rank = {square: index for index, square in enumerate(order)}
    queue = sorted((-player.saving(square), rank[square]) for square in order)
    plain = (square for square in order if player.is_needed(square))
    while player.to_do:
        if not queue or queue[0][0] > 0:
            changed = player.probe(next(plain))
        else:
            noted, index = heapq.heappop(queue)
            changed = player.chord(order[index]) if -noted == player.saving(order[index]) else []
        for square in {near for each in changed for near in (each, *grid.neighbours(each))} - mines:
            if (saving := player.saving(square)) >= 0:
                heapq.heappush(queue, (-saving, rank[square]))
    return player.clicks


class _Clairvoyant:
    """Its moves return the squares that they changed."""

    def __init__(self, grid: Grid, mines: frozenset[int]) -> None:
        self._around = grid.neighbour_table
        self._mines = mines
        self._unflagged = set(mines)
        self._needed = clicks_needed(grid, mines)
        self._part_of = {square: index for index, squares in enumerate(self._needed) for square in squares}
        self._open: set[int] = set()
        self.to_do = set(range(len(self._needed)))
        self.clicks = 0

    def is_needed(self, square: int) -> bool:
        return self._part_of.get(square) in self.to_do

    def saving(self, square: int) -> int:
        """The 3BV that a chord here clears, less the clicks that it takes."""
        around = self._around[square]
        cleared = self.to_do.intersection(map(self._part_of.get, (square, *around)))
        return len(cleared) - len(self._unflagged.intersection(around)) - (1 if square in self._open else 2)

    def probe(self, square: int) -> list[int]:
        self.clicks += 1
        return self._uncover(square)

    def chord(self, square: int) -> list[int]:
        changed = [] if square in self._open else self.probe(square)
        flags = self._unflagged.intersection(self._around[square])
        self._unflagged -= flags
        self.clicks += len(flags) + 1
        return [*changed, *flags, *(each for other in self._around[square] for each in self._uncover(other))]

    def _uncover(self, square: int) -> list[int]:
        if square in self._open or square in self._mines:
            return []
        squares = [square]
        if square in self._part_of:
            self.to_do.discard(self._part_of[square])
            if self._mines.isdisjoint(self._around[square]):
                squares = [near for zero in self._needed[self._part_of[square]] for near in (zero, *self._around[zero])]
        self._open.update(squares)
        return squares


def wasted_clicks(
    mouse: Mouse, moves: Sequence[ReviewedMove], numbers: Sequence[int], mines: Container[str]
) -> list[WastedClick]:
    """The clicks that neither uncovered a safe square nor flagged a mine for the first time.

    `numbers[n]` is how many of the log's first n moves changed the board.
    """
    kinds: dict[str, Waste] = {"left": "idle probe", "right": "idle flag", "double": "idle chord"}
    idle = [
        WastedClick(
            kind=kinds[click.button],
            square=click.square,
            move=numbers[min(max(click.after, 0), len(numbers) - 1)] + 1,
            time=click.time,
        )
        for click in mouse.idle
    ]
    return sorted([*idle, *_wasted_moves(moves, mines)], key=lambda click: click.move)


def _wasted_moves(moves: Sequence[ReviewedMove], mines: Container[str]) -> Iterator[WastedClick]:
    flagged: set[str] = set()
    for move in moves:
        kind: Waste | None = None
        if move.exploded:
            kind = "mine hit"
        elif move.type == "unflag":
            kind = "flag removed"
        elif move.type == "flag":
            if move.square not in mines:
                kind = "wrong flag"
            elif move.square in flagged:
                kind = "flag put back"
            flagged.add(move.square)
        if kind:
            yield WastedClick(kind=kind, square=move.square, move=move.number, time=move.time)
