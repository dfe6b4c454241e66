"""Clues and rules straight from their definitions, on x and y, sharing nothing with the product's reading of them.

Expressions are run by Python itself, which the product never does.
"""

from functools import cache
from itertools import groupby, permutations

import networkx as nx

CLOCKWISE = {
    "king": [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)],
    "sides": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "corners": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
}
CLOCKWISE["block"] = [*CLOCKWISE["king"], (0, 0)]
TURNS = [(a, 0, 0, d) for a in (1, -1) for d in (1, -1)] + [(0, b, c, 0) for b in (1, -1) for c in (1, -1)]
READS = {
    "sum": "mines(around)",
    "run_lengths": "sorted(runs(around))",
    "run_count": "run_count(around)",
    "sight": "1 + sight(up, down, left, right)",
}


class Squares(list):
    """Points in order, with None for a gap."""

    is_ring = False

    @classmethod
    def of(cls, points, is_ring=False):
        squares = cls(points)
        squares.is_ring = is_ring
        return squares

    def points(self):
        return set(self) - {None}

    def __and__(self, other):
        return Squares.of((point if point in other.points() else None for point in self), self.is_ring)

    def __sub__(self, other):
        return Squares.of((None if point in other.points() else point for point in self), self.is_ring)

    def __or__(self, other):
        return Squares([*self, *other])

    def __contains__(self, other):
        return other.points() <= self.points()


class Truth:
    """One layout on a grid whose edges are not joined."""

    def __init__(self, grid, mines):
        self.width, self.height = grid.width, grid.height
        self.board = [(square % grid.width, square // grid.width) for square in grid.squares]
        self.mines = {(square % grid.width, square // grid.width) for square in mines}

    def at(self, x, y):
        return (x, y) if (x, y) in self.board else None

    def shape(self, point, shape):
        offsets = CLOCKWISE[shape] if isinstance(shape, str) else shape
        return Squares.of((self.at(point[0] + dx, point[1] + dy) for dx, dy in offsets), is_ring=True)

    def groups(self, of_mines, by):
        graph = nx.Graph()
        graph.add_nodes_from(point for point in self.board if (point in self.mines) == of_mines)
        graph.add_edges_from([(a, b) for a in graph for b in self.shape(a, by).points() if b in graph])
        return list(nx.connected_components(graph))

    def runs(self, squares):
        filled = [point in self.mines for point in squares]
        if squares.is_ring and not all(filled):
            gap = filled.index(False)
            filled = filled[gap:] + filled[:gap]
        return [len(list(run)) for is_mine, run in groupby(filled) if is_mine]

    def run(self, text, point, around, by="sides", turn=TURNS[0], weight=lambda point: 1):
        x, y = point

        def step(dx, dy):
            return self.at(x + turn[0] * dx + turn[1] * dy, y + turn[2] * dx + turn[3] * dy)

        def ray(dx, dy):
            squares = Squares()
            while seen := step(dx * (len(squares) + 1), dy * (len(squares) + 1)):
                squares.append(seen)
            return squares

        def sight(*rays):
            clear = (ray[: end + 1] for ray in rays for end in range(len(ray)))
            return len({part[-1] for part in clear if self.mines.isdisjoint(part)})

        def nearest(rank):
            distances = sorted((a - x) ** 2 + (b - y) ** 2 for a, b in self.mines - {point})
            return distances[rank - 1] if rank <= len(distances) else 0

        def joined(of_mines):
            return lambda squares: sum(len(group) for group in self.groups(of_mines, by) if group & squares.points())

        sets = {
            "here": lambda: Squares([point]),
            **{name: lambda name=name: self.shape(point, name) for name in CLOCKWISE},
            **dict.fromkeys(("around", "line", "window"), lambda: around),
            "up": lambda: ray(0, -1),
            "down": lambda: ray(0, 1),
            "left": lambda: ray(-1, 0),
            "right": lambda: ray(1, 0),
            "row": lambda: Squares(self.at(other, y) for other in range(self.width)),
            "column": lambda: Squares(self.at(x, other) for other in range(self.height)),
            "board": lambda: Squares(self.board),
            "edge": lambda: Squares(each for each in self.board if len(self.shape(each, "sides").points()) < 4),
            "odd": lambda: Squares(each for each in self.board if sum(each) % 2),
            "even": lambda: Squares(each for each in self.board if not sum(each) % 2),
        }
        code = _compiled(text)
        names = {name: sets[name]() for name in code.co_names if name in sets} | {
            "x": x,
            "y": y,
            "width": self.width,
            "height": self.height,
            "mines": lambda squares: sum(map(weight, squares.points() & self.mines)),
            "size": lambda squares: len(squares.points()),
            "runs": self.runs,
            "run_count": lambda squares: len(self.runs(squares)),
            "longest": lambda squares: max(self.runs(squares), default=0),
            "sight": sight,
            "nearest": nearest,
            "group": joined(True),
            "clearing": joined(False),
            "at": lambda dx, dy: Squares([step(dx, dy)]),
            "ray": ray,
            "length": len,
            "distinct": lambda numbers: len(set(numbers)) == len(numbers),
        }
        return eval(code, names)

    def values(self, kind, point, region=None):
        """Each list of numbers that a clue here may show."""
        around = self.shape(point, kind.over) if region is None else Squares(region)

        def weight(mine):
            if not isinstance(kind.weight, str):
                return kind.weight.odd if sum(mine) % 2 else kind.weight.even
            names = {"x": mine[0], "y": mine[1], "clue_x": point[0], "clue_y": point[1]}
            names |= {"dx": mine[0] - point[0], "dy": mine[1] - point[1], "width": self.width, "height": self.height}
            return eval(kind.weight, names)

        if kind.holds and not self.run(kind.holds, point, around, kind.by, weight=weight):
            return []
        found = []
        for text in kind.value or [READS[kind.read]]:
            value = self.run(text, point, around, kind.by, weight=weight)
            true = [value] if isinstance(value, int) else list(value)
            true = [abs(part) for part in true] if kind.unsigned else true
            for error in kind.off_by:
                found += [[*true[:at], true[at] + error, *true[at + 1 :]] for at in range(len(true))] or [[error]]
        return found

    def shows(self, kind, point, parts, region=None):
        is_unordered = all(text.startswith("sorted(") for text in kind.value or [READS[kind.read]])
        is_list = all(text.startswith(("sorted(", "runs(")) for text in kind.value or [READS[kind.read]])
        for value in self.values(kind, point, region):
            if value == [0] and parts == (None,) and is_list:
                continue
            for order in permutations(value) if is_unordered else [value]:
                if len(order) == len(parts) and all(a in (None, b) for a, b in zip(parts, order, strict=True)):
                    return True
        return False

    def obeys(self, rule):
        """For the rules written with `each` and with `groups`."""
        if rule.groups:
            spec = rule.groups
            groups = self.groups(spec.what == "mines", spec.by)
            if spec.fleet:
                return sorted(map(_form, groups)) == sorted(map(_form, spec.fleet))
            return all(len(group) in spec.size or _form(group) in map(_form, spec.shapes) for group in groups)

        def holds(point, around, turn):
            applies = rule.where is None or self.run(rule.where, point, around, rule.by, turn)
            return not applies or self.run(rule.holds, point, around, rule.by, turn)

        join, turns = any if rule.turned == "any" else all, TURNS if rule.turned else TURNS[:1]
        return all(join(holds(*place, turn) for turn in turns) for place in self._places(rule))

    def _places(self, rule):
        if rule.each in ("mine", "safe", "square"):
            kinds = {"mine": [True], "safe": [False], "square": [True, False]}[rule.each]
            return [(point, self.shape(point, rule.over)) for point in self.board if (point in self.mines) in kinds]
        rows = [[self.at(x, y) for x in range(self.width)] for y in range(self.height)]
        columns = list(zip(*rows, strict=True))
        windows = {"row": rows, "column": columns, "line": rows + columns, "board": [self.board]}.get(rule.each)
        if windows is None:
            offsets = CLOCKWISE["block"] if rule.each == "block" else rule.each
            images = (image for turn in TURNS for image in [_turned(offsets, turn)])
            laid = ([(x + dx, y + dy) for dx, dy in image] for image in images for x, y in _all_points(self))
            windows = [sorted(each, key=lambda point: point[::-1]) for each in laid if set(each) <= set(self.board)]
        return [(next(filter(None, window)), Squares(window)) for window in windows if any(window)]


def _all_points(truth):
    return [(x, y) for x in range(truth.width) for y in range(truth.height)]


def _turned(points, turn):
    image = [(turn[0] * x + turn[1] * y, turn[2] * x + turn[3] * y) for x, y in points]
    left, top = min(x for x, _ in image), min(y for _, y in image)
    return sorted((x - left, y - top) for x, y in image)


def _form(points):
    return min(_turned(points, turn) for turn in TURNS)


@cache
def _compiled(text):
    return compile(" ".join(text.split()), "rule", "eval")
