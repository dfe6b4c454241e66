"""Engines whose numbers count wrongly, drawn at random. They share no code with the inference that must name them."""

import random
from itertools import product

AROUND = [(dx, dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
FARTHER = [(dx, dy) for dx, dy in product(range(-2, 3), repeat=2) if max(abs(dx), abs(dy)) == 2]
KINDS = ("square", "corners", "offset", "two offsets", "added offset", "edge", "added edge", "offset and edge")


class Miscount:
    """How often a number at (x, y) counts each square."""

    def __init__(self, width, height, kind=None, rng=None):
        self.width, self.height, self.kind = width, height, kind
        self.by_square, self.by_offset, self.wraps = {}, dict.fromkeys(AROUND, 1), None
        if kind is None:
            return
        squares = list(product(range(width), range(height)))
        corners = list(product((0, width - 1), (0, height - 1)))
        axis, end = rng.choice([(0, 0), (0, width - 1), (1, 0), (1, height - 1)])
        if kind == "square":
            self.by_square = {rng.choice(squares): rng.choice((0, 2))}
        if kind == "corners":
            self.by_square = dict.fromkeys(
                rng.choice([corners[:1], corners[3:], corners[::3], corners]), rng.choice((0, 2))
            )
        if kind in ("edge", "offset and edge"):
            self.by_square = dict.fromkeys((each for each in squares if each[axis] == end), rng.choice((0, 2)))
        if kind in ("offset", "two offsets", "offset and edge"):
            weights = (0, 2) if kind != "offset and edge" or 2 not in self.by_square.values() else (0,)
            self.by_offset |= {each: rng.choice(weights) for each in rng.sample(AROUND, 1 + (kind == "two offsets"))}
        if kind == "added offset":
            self.by_offset[rng.choice(FARTHER)] = 1
        if kind == "added edge":
            self.wraps = axis, end + 1 if end else -1

    def seen_from(self, x, y):
        for (dx, dy), times in self.by_offset.items():
            place = [x + dx, y + dy]
            if self.wraps and place[self.wraps[0]] == self.wraps[1]:
                place[self.wraps[0]] %= (self.width, self.height)[self.wraps[0]]
            if 0 <= place[0] < self.width and 0 <= place[1] < self.height:
                yield tuple(place), times * self.by_square.get(tuple(place), 1)

    def is_played_by(self, rules):
        """Whether a rulebook gives every number that this does, for a mine on any square."""
        from cogsweeper.board.geometry import make_grid
        from cogsweeper.board.position import Position
        from cogsweeper.facts.compile import problem_of

        start = Position.untouched(make_grid(self.width, self.height, rules), None, rules)
        for x, y in product(range(self.width), range(self.height)):
            [fact] = problem_of(start.showing({y * self.width + x: 1})).facts
            found = dict(zip(fact.squares, fact.weights or [1] * len(fact.squares), strict=True))
            if found != {row * self.width + column: times for (column, row), times in self.seen_from(x, y) if times}:
                return False
        return True


class Engine:
    """What `check_engine` takes. Its floods go by the numbers that it shows, and never open a mine."""

    def __init__(self, miscount, mines, seed):
        self.miscount, self.width, self.height, self.mines = miscount, miscount.width, miscount.height, mines
        self.random = random.Random(seed)

    def reset(self):
        self.hidden, self.opened = None, set()

    def layout(self):
        return self.hidden

    def probe(self, x, y):
        if self.hidden is None:
            room = [each for each in product(range(self.width), range(self.height)) if each != (x, y)]
            self.hidden = set(self.random.sample(room, self.mines))
        if (x, y) in self.hidden:
            return {(x, y): "*"}
        shown, waiting = {}, [(x, y)]
        for square in waiting:
            is_on_board = 0 <= square[0] < self.width and 0 <= square[1] < self.height
            if is_on_board and square not in self.opened and square not in self.hidden:
                self.opened.add(square)
                shown[square] = sum(times for other, times in self.miscount.seen_from(*square) if other in self.hidden)
                if shown[square] == 0:
                    waiting += [(square[0] + dx, square[1] + dy) for dx, dy in AROUND]
        return shown
