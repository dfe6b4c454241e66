"""Shared by the tests: the case files, random boards, and the brute-force twin of the whole solver."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import networkx as nx
from definitions import Truth

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.board.terms import value_for
from cogsweeper.cli.main import main
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.source import parse_source

ROOT = Path(__file__).parents[2]
THIRD_SET = {
    *("ships", "anti-knight", "apart-in-rows", "apart", "mini-cross", "sight-difference", "partners-in-rows"),
    *("rectangles", "no-three-alike", "threes", "shifted-up", "product", "bridges", "blind-spot", "one-liar"),
    *("one-truth", "letters", "column-letters", "double-letters", "double"),
}
FIRST_TWO_SETS = [source.file.name for source in shelf_of("variants") if source.file.name not in THIRD_SET]
DEFINED_VARIANTS = [
    source.file.name
    for source in shelf_of("variants")
    if not source.file.unknowns and source.file.name not in ("bridges", "column-letters")
]
"""Those that `definitions.py` knows. `plain_rules.py` is the brute force for comprehensions and unknowns."""
WITH_UNKNOWNS = [source.file.name for source in shelf_of("variants") if source.file.unknowns]
ALL_VARIANTS = [source.file.name for source in shelf_of("variants")]


def cases(name):
    with open(ROOT / "tests" / "cases" / f"{name}.jsonl", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def board(text, total=None, rules=()):
    """A position from rows split by newlines or slashes, with an optional `mines:` line first."""
    lines = [line.strip() for line in text.replace("/", "\n").strip().splitlines()]
    if lines[0].startswith("mines:"):
        total = int(lines.pop(0).split(":")[1])
    return Position.from_lines(lines, total, rules if hasattr(rules, "sources") else load_rules(rules))


def rules_from(text):
    return load_rules([parse_source(text, "custom.yaml", "custom")])


def obeys(geometry, spec, mines):
    """One rule on one layout, straight from its definition."""
    if spec.each or spec.groups:
        return Truth(geometry, mines).obeys(spec)
    if spec.tile:
        return _splits(frozenset(mines), [set(piece) for piece in geometry.placements(spec.tile)])
    if spec.connect:
        rule = spec.connect
        graph = nx.Graph()
        graph.add_nodes_from(s for s in geometry.squares if (s in mines) == (rule.what == "mines"))
        graph.add_edges_from([(a, b) for a in graph for b in geometry.around(a, rule.by) if b in graph])
        groups = list(nx.connected_components(graph))
        joined = all(any(map(geometry.is_edge, group)) for group in groups) if rule.to else len(groups) <= 1
        return joined and (rule.loops or not nx.cycle_basis(graph))
    rule = spec.count
    if rule.window in ("line", "row", "column"):
        for axis in {"line": (0, 1), "row": (1,), "column": (0,)}[rule.window]:
            lines = {geometry.xy(square)[axis] for square in geometry.squares}
            counts = {sum(geometry.xy(mine)[axis] == line for mine in mines) for line in lines}
            if len(counts) > 1 if rule.totals == "share" else not counts <= set(rule.totals):
                return False
        return True
    if rule.window:
        windows = geometry.placements(rule.window)
    else:
        centres = [s for s in geometry.squares if (s in mines) == bool(rule.around_mine)]
        windows = [geometry.around(centre, rule.around_mine or rule.around_safe) for centre in centres]
    return all(len(mines.intersection(window)) in rule.totals for window in windows)


def _splits(mines, pieces):
    return not mines or any(_splits(mines - p, pieces) for p in pieces if min(mines) in p and p <= mines)


def all_layouts(position):
    """Every layout that fits, by trying them all."""
    claims = [position.clue(place).claim for place in position.clues]
    shown = set(position.given_mines)
    unknown = [square for square in position.covered if square not in shown]
    sizes = range(len(unknown) + 1) if position.total is None else [position.total - len(shown)]
    found = []
    for chosen in (chosen for size in sizes if size >= 0 for chosen in combinations(unknown, size)):
        mines = frozenset(shown.union(chosen))
        if all(value_for(claim, mines) for claim in claims) and all(
            obeys(position.geometry, rule.spec, mines) for rule in position.rules.rules
        ):
            found.append(mines)
    return found


def certain_in(position, layouts):
    states = {square: {square in mines for mines in layouts} for square in position.covered}
    return {square: seen.pop() for square, seen in states.items() if len(seen) == 1}


def random_position(rng, rules, width=4, height=4, covered=10, holes=0):
    """A small position whose clues come from some layout; it usually obeys the rules, but need not."""
    cells = [Mark.COVERED] * (width * height)
    for hole in rng.sample(range(len(cells)), holes):
        cells[hole] = Mark.HOLE
    start = Position.from_rows([cells[y * width : (y + 1) * width] for y in range(height)], None, rules)
    geometry = start.geometry
    for _ in range(200):
        mines = frozenset(rng.sample(start.covered, rng.randint(2, min(covered - 1, 8))))
        if all(obeys(geometry, rule.spec, mines) for rule in rules.rules):
            break
    reader = ClueReader(geometry, rules.clue)
    safe = [square for square in start.covered if square not in mines]
    shown = {
        square: Mark.BLANK if rng.random() < 0.25 else rng.choice(reader.may_show(square, mines))
        for square in rng.sample(safe, max(len(start.covered) - covered, 0))
    }
    if rng.random() < 0.2:
        shown[min(mines)] = Mark.MINE
    total = rng.choice([len(mines)] * 6 + [None, None, len(mines) + 1])
    return Position(geometry, start.showing(shown).cells, total, rules).under(rules)


def random_rules(rng):
    """A rule file drawn from the whole vocabulary."""

    def shape(centre=False):
        offsets = [[x, y] for x, y in product((-1, 0, 1), repeat=2) if centre or x or y]
        return rng.choice(["king", "sides", "corners", "hex", *[rng.sample(offsets, rng.randint(2, 4))] * 3])

    def totals():
        return sorted({rng.randint(0, 2), *rng.sample(range(5), 3)})

    makers = [
        lambda: {"count": {"window": shape(True), "is": totals()}},
        lambda: {"count": {rng.choice(["around_mine", "around_safe"]): shape(), "is": totals()}},
        lambda: {"count": {"window": rng.choice(["line", "row", "column"]), "is": rng.choice(["share", totals()])}},
        lambda: {
            "connect": {"what": rng.choice(["mines", "safe"]), "by": shape(), "loops": rng.random() < 0.6}
            | rng.choice([{}, {"to": "edge"}])
        },
        lambda: {"tile": rng.sample([[0, 0], [1, 0], [0, 1], [1, 1], [2, 0]], rng.randint(2, 3))},
    ]
    clues = [
        {},
        {"over": shape()},
        {"weight": {"even": rng.randint(-2, 2), "odd": rng.randint(1, 3)}, "unsigned": rng.random() < 0.5},
        {"off_by": rng.sample([-1, 0, 1, 2], 2)},
        {"read": rng.choice(["run_lengths", "run_count", "sight"])},
    ]
    content = {"clue": rng.choice(clues), "rules": [rng.choice(makers)() for _ in range(rng.randint(0, 2))]}
    if rng.random() < 0.2:
        content["board"] = {"wrap": rng.choice([True, "across", "flat"])}
    return rules_from(json.dumps(content))


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, stdin=""):
    """The command, in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\n", write_through=True) for _ in range(2))
    typed = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()), encoding="utf-8")
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", typed):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit_:
            status = exit_.code
    return Outcome(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
