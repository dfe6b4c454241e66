"""The figures of speed play: the clicks that a layout needs (3BV and ZiNi), and the clicks that were wasted."""

import heapq
from collections.abc import Container, Iterator, Sequence

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.game.log import Mouse
from cogsweeper.reviewing.models import ReviewedMove, Waste, WastedClick

_IDLE_KINDS: dict[str, Waste] = {"left": "idle probe", "right": "idle flag", "double": "idle chord"}


def clicks_needed(geometry: Geometry, mines: frozenset[int]) -> list[list[int]]:
    """The clicks of a layout's 3BV, each as its squares: the zeros of one opening, or one number that borders none."""
    neighbours = geometry.neighbour_table
    zeros = {square for square in geometry.squares if square not in mines and mines.isdisjoint(neighbours[square])}
    reached = set(mines)
    openings = []
    for zero in sorted(zeros):
        if zero in reached:
            continue
        reached.add(zero)
        opening = [zero]
        for square in opening:  # The list grows as the flood spreads.
            newly_reached = [other for other in neighbours[square] if other not in reached]
            reached.update(newly_reached)
            opening += zeros.intersection(newly_reached)
        openings.append(opening)
    return openings + [[square] for square in geometry.squares if square not in reached]


def clicks_made(clicks: list[list[int]], uncovered: Container[int]) -> int:
    """The 3BV solved: how many of the clicks that `clicks_needed` lists have all their squares uncovered."""
    return sum(all(square in uncovered for square in click) for click in clicks)


def zini(grid: Grid, mines: frozenset[int]) -> int:
    """Greedy ZiNi: the clicks of a player who sees the mines, and always chords where that saves most.

    By convention ties go to the first square, counting down the columns.
    """
    player = _ZiniPlayer(grid, mines)
    safe_squares = sorted((square for square in grid.squares if square not in mines), key=grid.xy)
    rank = {square: index for index, square in enumerate(safe_squares)}
    # A heap, with the greatest saving on top. A square is pushed again when its saving changes.
    chords = sorted((-player.clicks_saved(square), rank[square]) for square in safe_squares)
    squares_to_probe = (square for square in safe_squares if player.is_unsolved_bbbv(square))
    while player.unsolved:
        is_worth_chording = bool(chords) and -chords[0][0] >= 0
        if is_worth_chording:
            negated_saving, index = heapq.heappop(chords)
            square = safe_squares[index]
            if -negated_saving != player.clicks_saved(square):
                continue  # The entry is out of date.
            changed = player.chord(square)
        else:
            changed = player.probe(next(squares_to_probe))
        affected = {near for square in changed for near in (square, *grid.neighbours(square))}
        for square in affected - mines:
            saving = player.clicks_saved(square)
            if saving >= 0:
                heapq.heappush(chords, (-saving, rank[square]))
    return player.clicks


class _ZiniPlayer:
    """A player who sees the mines, and counts their clicks."""

    def __init__(self, grid: Grid, mines: frozenset[int]) -> None:
        self._neighbours = grid.neighbour_table
        self._mines = mines
        self._unflagged_mines = set(mines)
        self._uncovered: set[int] = set()
        self._bbbv_clicks = clicks_needed(grid, mines)
        self._bbbv_click_of = {square: index for index, click in enumerate(self._bbbv_clicks) for square in click}
        self.unsolved = set(range(len(self._bbbv_clicks)))
        """The indexes of the 3BV's clicks whose squares are still covered."""
        self.clicks = 0

    def is_unsolved_bbbv(self, square: int) -> bool:
        """Whether probing this square would solve one more of the layout's 3BV."""
        return self._bbbv_click_of.get(square) in self.unsolved

    def clicks_saved(self, square: int) -> int:
        """The 3BV that a chord here would solve, less the clicks that it takes: any probe, the flags and the chord."""
        neighbours = self._neighbours[square]
        solved = self.unsolved.intersection(map(self._bbbv_click_of.get, (square, *neighbours)))
        probes = 0 if square in self._uncovered else 1
        flags = len(self._unflagged_mines.intersection(neighbours))
        return len(solved) - (probes + flags + 1)

    def probe(self, square: int) -> list[int]:
        """Spend a click on a square. Returns the squares that it uncovers."""
        self.clicks += 1
        return self._uncover(square)

    def chord(self, square: int) -> list[int]:
        """Probe a square if it is covered, flag the mines round it, and chord. Returns the squares that changed."""
        changed = [] if square in self._uncovered else self.probe(square)
        flags = self._unflagged_mines.intersection(self._neighbours[square])
        self._unflagged_mines -= flags
        self.clicks += len(flags) + 1
        changed += flags
        for neighbour in self._neighbours[square]:
            changed += self._uncover(neighbour)
        return changed

    def _uncover(self, square: int) -> list[int]:
        """Uncover a safe square, with its whole opening if it is a zero. Returns those squares."""
        if square in self._uncovered or square in self._mines:
            return []
        squares = [square]
        if square in self._bbbv_click_of:
            click = self._bbbv_click_of[square]
            self.unsolved.discard(click)
            is_zero = self._mines.isdisjoint(self._neighbours[square])
            if is_zero:
                squares = [near for zero in self._bbbv_clicks[click] for near in (zero, *self._neighbours[zero])]
        self._uncovered.update(squares)
        return squares


def wasted_clicks(
    mouse: Mouse, moves: Sequence[ReviewedMove], move_numbers: Sequence[int], mines: Container[str]
) -> list[WastedClick]:
    """The clicks that neither uncovered a safe square nor flagged a mine for the first time, in the order of play.

    `move_numbers[n]` is how many of the log's first n moves changed the board.
    """
    wasted = []
    for click in mouse.idle:
        logged_before = min(max(click.after, 0), len(move_numbers) - 1)
        next_move = move_numbers[logged_before] + 1
        wasted.append(WastedClick(kind=_IDLE_KINDS[click.button], square=click.square, move=next_move, time=click.time))
    wasted += _wasted_moves(moves, mines)
    return sorted(wasted, key=lambda click: click.move)


def _wasted_moves(moves: Sequence[ReviewedMove], mines: Container[str]) -> Iterator[WastedClick]:
    """The moves that hit a mine, took a flag off, flagged a safe square, or flagged a mine for a second time."""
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
