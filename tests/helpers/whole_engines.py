"""Engines with flags and chords, in many honest styles and with random bugs. They share no code with the product.

Each bug is planted in the engine's own code, as a programmer would make it. `Bug.cause` is the name that the audit
should give it, and the engine never reads that.
"""

import random
from collections import deque
from dataclasses import dataclass, field, replace
from itertools import product

AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
AREAS = ("floods", "first probes", "flags", "chords", "winning")
LEVELS = ((9, 9, 10), (8, 8, 10), (12, 8, 15), (16, 16, 40))
WAYS_TO_WIN = ("uncovering", "flagging", "both", "either")

LOST_OFFSETS = {
    "up": [(0, -1)],
    "down": [(0, 1)],
    "left": [(-1, 0)],
    "right": [(1, 0)],
    "up-left": [(-1, -1)],
    "up-right": [(1, -1)],
    "down-left": [(-1, 1)],
    "down-right": [(1, 1)],
    "row-above": AROUND[:3],
    "row-below": AROUND[5:],
    "column-left": [(-1, -1), (-1, 0), (-1, 1)],
    "column-right": [(1, -1), (1, 0), (1, 1)],
    "below-and-right": [(1, -1), (1, 0), (-1, 1), (0, 1), (1, 1)],
    "corners": [(-1, -1), (1, -1), (-1, 1), (1, 1)],
}
SHORT_BOUNDS = {
    "first-row": (0, 1, 0, 0),
    "last-row": (0, 0, 0, 1),
    "first-column": (1, 0, 0, 0),
    "last-column": (0, 0, 1, 0),
    "first-edges": (1, 1, 0, 0),
    "last-edges": (0, 0, 1, 1),
}
"""How far a loop's bounds fall short at the left, top, right and bottom."""


@dataclass(frozen=True)
class Style:
    """The choices in which honest engines differ."""

    level: tuple
    promise: str
    won_by: str
    moves_mines: bool
    floods_depth_first: bool
    floods_open_flags: bool
    chords_with_spare_flags: bool
    limits_flags: bool
    sends_whole_board: bool
    shows_mines_when_lost: bool

    @classmethod
    def drawn(cls, rng):
        promise = rng.choice(["safe", "safe", "zero", "any"])
        won_by = rng.choice(["uncovering", "uncovering", *WAYS_TO_WIN])
        return cls(rng.choice(LEVELS), promise, won_by, *(rng.random() < 0.5 for _ in range(7)))


@dataclass(frozen=True)
class Bug:
    cause: str | None
    """None for a bug that no rule file lists, and for which no cause should be named."""
    faults: dict
    """The switches that it sets in the engine."""
    needs: dict = field(default_factory=dict)
    """The style in which it is a bug at all."""


def _loop_fault(rng, loop):
    """A loop over neighbours that lacks some offsets or has a bound off by one, with the name of what it loses."""
    if rng.random() < 0.6:
        name = rng.choice(list(LOST_OFFSETS))
        return name, {f"{loop} loses": LOST_OFFSETS[name]}
    name = rng.choice(list(SHORT_BOUNDS))
    return name, {f"{loop} bounds": SHORT_BOUNDS[name]}


def flood_bugs(rng):
    name, faults = _loop_fault(rng, "flood")
    missing = Bug("floods-to-sides" if name == "corners" else f"flood-misses-{name}", faults)
    depth, size, number = rng.randint(1, 4), rng.randint(5, 30), rng.randint(1, 2)
    return [
        *[missing] * 4,
        Bug("no-flood", {"flood depth": 0}),
        Bug(f"flood-depth-{depth}", {"flood depth": depth}, {"floods_depth_first": False}),
        Bug(f"flood-size-{size}", {"flood size": size}),
        Bug("flood-from-probed-number", {"flood from start": True}),
        Bug(f"flood-from-numbers-up-to-{number}", {"flood up to": number}),
        Bug("flood-leaves-numbers", {"flood only zeros": True}),
        Bug("flood-wraps-rows", {"flood wraps": "flat"}),
        Bug("flood-wraps-round", {"flood wraps": "modulo"}),
        Bug("flood-wraps-backwards", {"flood wraps": "negative"}),
    ]


def first_probe_bugs(rng):
    moves = {"moves_mines": True, "promise": rng.choice(["safe", "zero"])}
    zero = {"promise": "zero"}
    return [
        Bug("first-probe-unprotected", {"clears": []}, {"promise": "safe"}),
        Bug("first-probe-ring-unprotected", {"clears": [(0, 0)]}, zero),
        Bug("first-probe-corners-unprotected", {"clears": [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]}, zero),
        Bug("first-probe-far-sides-unprotected", {"clears": list(product((-1, 0), repeat=2))}, zero),
        Bug("moved-mine-not-recounted", {"keeps old counts": True, "adds no counts": True}, moves),
        Bug("moved-mine-not-recounted", {"keeps old counts": True}, moves),
        Bug("moved-mine-never-counted", {"adds no counts": True}, moves),
        Bug("fewer-mines", {"drops mine": True}, moves),
        Bug("first-probe-does-not-flood", {"first probe": "alone"}),
        Bug("first-probe-ignored", {"first probe": "only deals"}),
    ]


def flag_bugs(rng):
    return [
        Bug("flags-ignored", {"flag": "ignored"}),
        Bug("flags-do-not-protect", {"probe ignores flags": True}),
        Bug("flags-stick", {"unflag": "ignored"}),
        Bug("flags-on-numbers", {"flag": "anywhere"}),
        Bug("flags-run-out-early", {"flag": "one short"}),
        Bug("flag-opens", {"flag": "opens"}),
        Bug("unflag-opens", {"unflag": "opens"}),
        Bug("flags-outlast-floods", {"flood keeps flags": True}, {"floods_open_flags": True}),
    ]


def chord_bugs(rng):
    name, opening = _loop_fault(rng, "chord")
    counting = {key.replace("chord", "count"): value for key, value in opening.items()}
    return [
        Bug(f"chord-misses-{name}", opening),
        Bug(f"chord-overlooks-flags-{name}", counting),
        Bug(f"chord-blind-to-{name}", opening | counting),
        Bug("chord-ignored", {"chord test": lambda flags, number: False}),
        Bug("chord-needs-no-flags", {"chord test": lambda flags, number: True}),
        Bug("chord-needs-any-flag", {"chord test": lambda flags, number: flags > 0 or number == 0}),
        Bug("chord-one-flag-short", {"chord test": lambda flags, number: flags >= number - 1}),
        Bug("chord-needs-spare-flag", {"chord test": lambda flags, number: flags > number}),
        Bug("chord-spares-mines", {"chord": "spares mines"}),
        Bug("chord-opens-flags", {"chord": "opens flags"}),
        Bug("chord-opens-one", {"chord": "returns early"}),
        Bug("chord-does-not-flood", {"chord": "does not flood"}),
        Bug("chord-never-loses", {"chord": "never loses"}),
    ]


def winning_bugs(rng):
    announced, played = rng.sample(WAYS_TO_WIN, 2)
    early = rng.randint(1, 3)
    plain = {"won_by": "uncovering"}
    with_any_flags = plain | {"limits_flags": False}
    return [
        Bug("never-wins", {"win": "never"}),
        Bug("never-wins", {"counts clicks only": True}, plain),
        Bug(f"wins-early-by-{early}", {"win margin": early}, plain),
        *[Bug(f"wins-by-{played}", {"win": played}, {"won_by": announced})] * 2,
        Bug("wins-by-flag-count", {"also wins": "flag count"}, plain),
        Bug("wins-despite-spare-flags", {"also wins": "mines flagged"}, with_any_flags),
        Bug("wins-when-nothing-is-blank", {"also wins": "nothing blank"}, with_any_flags),
        Bug("no-win-after-chord", {"no win after": "chord"}, plain),
        Bug("no-win-after-flag", {"no win after": "flag"}, {"won_by": "both"}),
        Bug("repeated-probes-count", {"counts repeats": True}, plain),
        Bug("last-mine-wins", {"win before loss": True}, plain),
        Bug("never-loses", {"never loses": True}),
    ]


def unlisted_bugs(rng):
    chance = rng.choice([0.05, 0.2, 0.5])
    return [
        Bug(None, {"flood drops": chance}),
        Bug(None, {"chord drops": chance}),
        Bug(None, {"flag drops": chance}),
        Bug(None, {"wins at random": chance / 5}),
        Bug(None, {"explodes at random": chance / 5}),
        Bug(None, {"flood depth": rng.randint(3, 8)}, {"floods_depth_first": True}),
        Bug(None, {"flood returns at number": True}),
        Bug(None, {"flag": "transposed"}, {"level": (9, 9, 10)}),
    ]


BUGS_BY_AREA = dict(zip(AREAS, (flood_bugs, first_probe_bugs, flag_bugs, chord_bugs, winning_bugs), strict=True))


def random_engine(seed, bugs_of=None):
    """An engine in a random style, and its bug. That is drawn from what `bugs_of` lists, or is None."""
    rng = random.Random(f"engine {seed}")
    style = Style.drawn(rng)
    if bugs_of is None:
        return Engine(style, {}, seed), None
    bug = rng.choice(bugs_of(rng))
    return Engine(replace(style, **bug.needs), bug.faults, seed), bug


class Engine:
    """What `check_engine` takes, with the keywords in `announced`."""

    def __init__(self, style, faults, seed):
        self.style, self.faults = style, faults
        self.width, self.height, self.mines = style.level
        self.squares = [(x, y) for y in range(self.height) for x in range(self.width)]
        self.random = random.Random(f"games {seed}")
        self.announced = {"first_probe": style.promise, "won_by": style.won_by, "takes": ["flag", "unflag", "chord"]}

    def reset(self):
        self.hidden, self.counts = None, {}
        self.opened, self.flags = {}, set()
        self.progress = 0
        self.result = "unfinished"

    def layout(self):
        return self.hidden

    def probe(self, x, y):
        is_first = self.hidden is None
        if is_first:
            self.deal((x, y))
            if self.faults.get("first probe") == "only deals":
                return {}
        if (x, y) in self.opened:
            self.progress += self.faults.get("counts repeats", 0)
            return self.finish("probe", {})
        if (x, y) in self.flags and not self.faults.get("probe ignores flags"):
            return {}
        if not is_first and self.happens("explodes at random"):
            return self.finish("probe", {(x, y): "*"})
        floods = not (is_first and self.faults.get("first probe") == "alone")
        return self.finish("probe", self.open([(x, y)], floods))

    def flag(self, x, y):
        fault = self.faults.get("flag")
        square = (y, x) if fault == "transposed" else (x, y)
        most = self.mines if self.style.limits_flags else len(self.squares)
        if fault == "one short":
            most = self.mines - 1
        if fault == "ignored" or len(self.flags) >= most or self.happens("flag drops"):
            return {}
        if square in self.opened and fault != "anywhere":
            return {}
        self.flags.add(square)
        return self.finish("flag", self.open([square]) if fault == "opens" else {})

    def unflag(self, x, y):
        if (x, y) not in self.flags or self.faults.get("unflag") == "ignored":
            return {}
        self.flags.remove((x, y))
        return self.finish("unflag", self.open([(x, y)]) if self.faults.get("unflag") == "opens" else {})

    def chord(self, x, y):
        if (x, y) not in self.opened:
            return {}
        flags = sum(other in self.flags or self.opened.get(other) == "*" for other in self.near((x, y), "count"))
        number = self.opened[x, y]
        if "chord test" in self.faults:
            fires = self.faults["chord test"](flags, number)
        else:
            fires = flags >= number if self.style.chords_with_spare_flags else flags == number
        if not fires:
            return {}
        fault = self.faults.get("chord")
        targets = [other for other in self.near((x, y), "chord") if other not in self.opened]
        targets = [other for other in targets if not self.happens("chord drops")]
        if fault != "opens flags":
            targets = [other for other in targets if other not in self.flags]
        if fault == "spares mines":
            targets = [other for other in targets if other not in self.hidden]
        if fault == "returns early":
            targets = targets[:1]
        return self.finish("chord", self.open(targets, floods=fault != "does not flood"))

    def happens(self, fault):
        return fault in self.faults and self.random.random() < self.faults[fault]

    def near(self, square, loop="number"):
        left, top, right, bottom = self.faults.get(f"{loop} bounds", (0, 0, 0, 0))
        wraps = self.faults.get(f"{loop} wraps")
        for dx, dy in AROUND:
            x, y = square[0] + dx, square[1] + dy
            if wraps == "flat":
                y, x = divmod(y * self.width + x, self.width)
            elif wraps == "modulo" or (wraps == "negative" and x < self.width and y < self.height):
                x, y = x % self.width, y % self.height
            is_inside = left <= x < self.width - right and top <= y < self.height - bottom
            if is_inside and (dx, dy) not in self.faults.get(f"{loop} loses", ()):
                yield x, y

    def deal(self, first):
        offsets = {"any": [], "safe": [(0, 0)], "zero": [(0, 0), *AROUND]}[self.style.promise]
        clear = {(first[0] + dx, first[1] + dy) for dx, dy in self.faults.get("clears", offsets)}
        room = [square for square in self.squares if square not in clear]
        self.hidden = set(self.random.sample(self.squares if self.style.moves_mines else room, self.mines))
        self.counts = {square: len(self.hidden.intersection(self.near(square))) for square in self.squares}
        for mine in sorted(self.hidden & clear):
            self.hidden.remove(mine)
            if not self.faults.get("keeps old counts"):
                self.add_to_counts(mine, -1)
            if self.faults.get("drops mine"):
                continue
            place = self.random.choice([square for square in room if square not in self.hidden])
            self.hidden.add(place)
            if not self.faults.get("adds no counts"):
                self.add_to_counts(place, 1)

    def add_to_counts(self, mine, change):
        for square in self.near(mine):
            self.counts[square] += change

    def open(self, targets, floods=True):
        """Open these squares, and flood from them. Returns what they show."""
        shown = {}
        waiting = deque((square, 0) for square in targets)
        while waiting and len(shown) < self.faults.get("flood size", len(self.squares)):
            square, depth = waiting.pop() if self.style.floods_depth_first else waiting.popleft()
            if square in self.opened:
                continue
            self.opened[square] = shown[square] = "*" if square in self.hidden else self.counts[square]
            if not self.faults.get("flood keeps flags"):
                self.flags.discard(square)
            if square in self.hidden:
                continue
            if depth == 0 or not self.faults.get("counts clicks only"):
                self.progress += 1
            if floods and self.spreads(self.counts[square], depth, square in targets):
                waiting.extend((other, depth + 1) for other in self.flooded_from(square))
        return shown

    def spreads(self, number, depth, is_target):
        if depth >= self.faults.get("flood depth", len(self.squares)):
            return False
        return number <= self.faults.get("flood up to", 0) or (is_target and self.faults.get("flood from start"))

    def flooded_from(self, square):
        for other in self.near(square, "flood"):
            if other in self.hidden or (other in self.flags and not self.style.floods_open_flags):
                continue
            if (self.faults.get("flood only zeros") and self.counts[other]) or self.happens("flood drops"):
                continue
            yield other
            if self.faults.get("flood returns at number") and self.counts[other]:
                return

    def finish(self, move, shown):
        """Decide whether a move has ended the game, and give its report."""
        exploded = "*" in shown.values()
        is_harmless = self.faults.get("never loses") or (move == "chord" and self.faults.get("chord") == "never loses")
        if self.faults.get("win before loss") and len(self.opened) == len(self.squares) - self.mines:
            self.result = "won"
        elif exploded and not is_harmless:
            self.result = "lost"
        elif self.faults.get("no win after") != move and self.is_won():
            self.result = "won"
        if self.result == "lost" and self.style.shows_mines_when_lost:
            shown = dict.fromkeys(self.hidden, "*") | shown
        if self.style.sends_whole_board:
            board = self.opened | shown
            return [[board.get((x, y)) for x in range(self.width)] for y in range(self.height)]
        return shown

    def is_won(self):
        is_cleared = self.progress + self.faults.get("win margin", 0) >= len(self.squares) - len(self.hidden)
        is_flagged = self.flags == self.hidden
        ways = {
            "uncovering": is_cleared,
            "flagging": is_flagged,
            "both": is_cleared and is_flagged,
            "either": is_cleared or is_flagged,
            "never": False,
            "flag count": len(self.flags) == self.mines,
            "mines flagged": self.hidden <= self.flags,
            "nothing blank": len(self.flags) + len(self.opened) == len(self.squares),
        }
        is_won = ways[self.faults.get("win", self.style.won_by)] or ways[self.faults.get("also wins", "never")]
        return is_won or self.happens("wins at random")
