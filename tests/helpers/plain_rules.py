"""A brute force for rule files with comprehensions and unknowns. It shares no code with the product.

It runs each expression as Python on one whole layout at a time, which the product never does.
"""

from collections import Counter
from functools import cache
from itertools import combinations, product

KING = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)]
SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]


class Squares:
    """An ordered set of (x, y), whose attributes are those of its first square."""

    def __init__(self, world, places):
        self.world = world
        self.places = [place for place in dict.fromkeys(places) if place in world.board]

    def __iter__(self):
        return (Squares(self.world, [place]) for place in self.places)

    def __getitem__(self, index):
        return Squares(self.world, [self.places[index]] if -len(self.places) <= index < len(self.places) else [])

    def __or__(self, other):
        return Squares(self.world, self.places + other.places)

    def __and__(self, other):
        return Squares(self.world, [place for place in self.places if place in other.places])

    def __sub__(self, other):
        return Squares(self.world, [place for place in self.places if place not in other.places])

    def __getattr__(self, name):
        if self.places:
            return self.world.seen_from(self.places[0])[name]
        nothing = Squares(self.world, [])
        return {"x": 0, "y": 0, "at": lambda *_: nothing, "ray": lambda *_: nothing}.get(name, nothing)


class Numbers(list):
    def __getitem__(self, index):
        return super().__getitem__(index) if -len(self) <= index < len(self) else 0


class OfEach(list):
    """An unknown that belongs to each of several things: a list of all its values, and a function of its owner."""

    def __init__(self, values, owner_of, absent):
        super().__init__(values.values())
        self.values, self.owner_of, self.absent = values, owner_of, absent

    def __call__(self, owner):
        return self.values.get(self.owner_of(owner), self.absent)


def _extreme(function):
    return lambda *values: function(values) if len(values) > 1 else function(values[0], default=0)


def _distinct(items):
    items = [tuple(item) if isinstance(item, list) else item for item in items]
    return len(set(items)) == len(items)


def _images(places):
    for flip_x, flip_y, swap in product((1, -1), (1, -1), (False, True)):
        image = [(y * flip_y, x * flip_x) if swap else (x * flip_x, y * flip_y) for x, y in places]
        left, top = min(x for x, _ in image), min(y for _, y in image)
        yield tuple(sorted((x - left, y - top) for x, y in image))


@cache
def _compiled(text):
    return compile(text.strip(), "rule", "eval")


class World:
    """One board, on which a layout and the values of the unknowns are set in turn."""

    def __init__(self, width, height, unknowns):
        self.width, self.height, self.unknowns = width, height, unknowns
        self.board = [(x, y) for y in range(height) for x in range(width)]
        self.mines, self.values = set(), {}
        self.seen_from = cache(self._seen_from)
        self.names = self._names()

    def squares(self, places):
        return Squares(self, places)

    def _seen_from(self, centre):
        x, y = centre

        def ray(dx, dy):
            return self.squares((x + dx * step, y + dy * step) for step in range(1, self.width + self.height))

        return {
            "x": x,
            "y": y,
            "here": self.squares([centre]),
            "king": self.squares((x + dx, y + dy) for dx, dy in KING),
            "sides": self.squares((x + dx, y + dy) for dx, dy in SIDES),
            "row": self.row(y),
            "column": self.column(x),
            "up": ray(0, -1),
            "down": ray(0, 1),
            "left": ray(-1, 0),
            "right": ray(1, 0),
            "ray": ray,
            "at": lambda dx, dy: self.squares([(x + dx, y + dy)]),
        }

    def row(self, y):
        return self.squares((x, y) for x in range(self.width))

    def column(self, x):
        return self.squares((x, y) for y in range(self.height))

    def groups(self, seeds, of_mines=True):
        found = []
        for seed in seeds.places:
            if (seed in self.mines) == of_mines and not any(seed in group for group in found):
                group = [seed]
                for x, y in group:
                    beside = [(x + dx, y + dy) for dx, dy in SIDES]
                    group += [
                        each
                        for each in beside
                        if each in self.board and each not in group and (each in self.mines) == of_mines
                    ]
                found.append(group)
        return [self.squares(group) for group in found]

    def placements(self, offsets):
        moved = {frozenset((x + dx, y + dy) for dx, dy in image) for image in _images(offsets) for x, y in self.board}
        return [self.squares(sorted(each)) for each in moved if each <= set(self.board)]

    def count_mines(self, squares):
        extras = [name for name, spec in self.unknowns.items() if spec.get("in_total")]
        mined = [place for place in squares.places if place in self.mines]
        return len(mined) + sum(self.values[name][place] for name in extras for place in mined)

    def _names(self):
        rows = [self.row(y) for y in range(self.height)]
        columns = [self.column(x) for x in range(self.width)]
        falling = {x - y for x, y in self.board}
        rising = {x + y for x, y in self.board}
        return {
            "__builtins__": {},
            "width": self.width,
            "height": self.height,
            "board": self.squares(self.board),
            "odd": self.squares(place for place in self.board if sum(place) % 2),
            "rows": rows,
            "columns": columns,
            "lines": rows + columns,
            "diagonals": [self.squares(p for p in self.board if p[0] - p[1] == n) for n in falling]
            + [self.squares(p for p in self.board if p[0] + p[1] == n) for n in rising],
            "square": lambda x, y: self.squares([(x, y)]),
            "mines": self.count_mines,
            "mine": lambda squares: bool(squares.places) and self.mines.issuperset(squares.places),
            "safe": lambda squares: self.mines.isdisjoint(squares.places),
            "runs": lambda line: Numbers(map(len, "".join(" *"[p in self.mines] for p in line.places).split())),
            "groups": self.groups,
            "clearings": lambda seeds: self.groups(seeds, of_mines=False),
            "group": lambda seeds: sum(len(group.places) for group in self.groups(seeds)),
            "placements": self.placements,
            "union": lambda sets: self.squares(place for each in sets for place in each.places),
            "size": lambda squares: len(squares.places),
            "shape": lambda squares: min(_images(squares.places)),
            "sum": sum,
            "any": any,
            "all": all,
            "abs": abs,
            "range": range,
            "count": lambda items: sum(1 for item in items if isinstance(item, Squares) or item),
            "length": lambda items: len(list(items)),
            "sorted": lambda items: Numbers(sorted(items)),
            "min": _extreme(min),
            "max": _extreme(max),
            "distinct": _distinct,
        }

    def owners(self, spec, symbols):
        return {
            "board": [None],
            "row": list(range(self.height)),
            "letter": list(range(len(symbols))),
            "direction": SIDES,
            "mine": [place for place in self.board if place in self.mines],
            "safe": [place for place in self.board if place not in self.mines],
        }[spec.get("each", "board")]

    def unknowns_at(self, centre):
        def direction_to(square):
            return (square.places and (square.places[0][0] - centre[0], square.places[0][1] - centre[1])) or None

        names = {}
        for name, spec in self.unknowns.items():
            values, each = self.values[name], spec.get("each", "board")
            if spec.get("values") == "directions":
                names[name] = self.seen_from(centre)["at"](*values[None])
            elif each == "board":
                names[name] = values[None]
            else:
                owner_of = {"row": lambda square: square.y, "letter": int, "direction": direction_to}
                first = owner_of.get(each, lambda square: square.places[0] if square.places else None)
                names[name] = OfEach(values, first, 0)
        return names

    def evaluate(self, text, centre, around, **more):
        names = {**self.names, **self.seen_from(centre), **self.unknowns_at(centre), **more}
        return eval(_compiled(text), {**names, "around": around, "line": around})

    def obeys(self, rule):
        places = {
            "board": [self.names["board"]],
            "row": self.names["rows"],
            "column": self.names["columns"],
            "line": self.names["lines"],
            "square": list(self.names["board"]),
            "mine": list(self.squares(sorted(self.mines))),
        }[rule["each"]]
        for place in places:
            around = place.king if rule["each"] in ("mine", "square") else place
            if self.evaluate(rule.get("where", "True"), place.places[0], around):
                if not self.evaluate(rule["holds"], place.places[0], around):
                    return False
        return True

    def may_show(self, clue, place, shown):
        around = self.seen_from(place)["king"]
        value = self.evaluate(clue.get("value", "mines(around)"), place, around)
        return self.evaluate(clue.get("fits", "shown == value"), place, around, shown=shown, value=value)


def owned_unknowns(world, file):
    """The name and the owner of each unknown that exists with the world's present mines."""
    symbols = file.get("clue", {}).get("symbols", "")
    return [(name, owner) for name, spec in world.unknowns.items() for owner in world.owners(spec, symbols)]


def set_values(world, owned, values):
    world.values = {name: {} for name in world.unknowns}
    for (name, owner), value in zip(owned, values, strict=True):
        world.values[name][owner] = value


def worlds(world, file, mined_squares, safe=()):
    """Sets each layout with a number of mined squares in this range and none on `safe`, with each choice of values."""
    for count in mined_squares:
        for mines in combinations([place for place in world.board if place not in safe], count):
            world.mines = set(mines)
            owned = owned_unknowns(world, file)
            for values in product(*(values_of(world.unknowns[name]) for name, _ in owned)):
                set_values(world, owned, values)
                yield world


def values_of(spec):
    return SIDES if spec.get("values") == "directions" else spec.get("values", [False, True])


def chances(width, height, file, total, shown):
    """How many worlds fit the uncovered squares in `shown`, and in how many each square is a mine."""
    world = World(width, height, file.get("unknowns", {}))
    has_extras = any(spec.get("in_total") for spec in world.unknowns.values())
    fitting, mined = 0, Counter()
    for _ in worlds(world, file, range(total + 1) if has_extras else [total], safe=shown):
        if world.count_mines(world.names["board"]) != total:
            continue
        if all(world.may_show(file.get("clue", {}), place, number) for place, number in shown.items()):
            if all(map(world.obeys, file.get("rules", ()))):
                fitting += 1
                mined.update(world.mines)
    return fitting, mined
