"""Comprehensions, groups as values and unknowns, against a brute force that runs the expressions as Python."""

import os
import random
import re
from dataclasses import replace

import pytest
import yaml
from plain_rules import World, chances, worlds
from support import ROOT, board, cases, rules_from, run

import cogsweeper
from cogsweeper.facts import claims
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver import survey

WIDTH, HEIGHT = 4, 3
RULES = [
    ("row", "y == 0 or abs(mines(row) - mines(at(0, -1).row)) <= {n}"),
    ("column", "x < 2 or mines(column) in [mines(at(-1, 0).column) + s * mines(at(-2, 0).column) for s in [-1, 1]]"),
    ("board", "distinct(mines(each) for each in rows)"),
    ("board", "distinct(runs(each) for each in rows)"),
    ("board", "any(mine(each) for each in lines) or any(mine(each) and size(each) == 3 for each in diagonals)"),
    ("square", "all(not mine(here | at(n, 0) | at(0, n)) or size(at(n, n)) == 0 for n in range(1, width))"),
    ("board", "count(mine(each) for each in placements([[0, 0], [1, 0]])) {sign} {n}"),
    ("board", "count(mines(s.sides) == 1 for s in board if mine(s)) {sign} {n} + 1"),
    ("board", "sum(s.x * mines(s.sides) for s in board if mine(s)) % 3 == {n}"),
    ("board", "max(mines(s.king) for s in board if safe(s)) {sign} {n} + 1"),
    ("board", "min(mines(s.row) + mines(s.column) for s in board) {sign} {n}"),
    ("row", "all(length <= {n} + 1 for length in runs(row)) and sum(runs(row)) < 4"),
    ("row", "length(runs(row)) < 2 or runs(row)[0] {sign} runs(row)[-1]"),
    ("line", "mine(line[0]) or mine(line[-1]) or safe(line)"),
    ("mine", "mines(union(s.up for s in sides)) {sign} {n}"),
    ("board", "count(groups(board)) {sign} {n} + 1"),
    ("board", "distinct(shape(each) for each in groups(board))"),
    ("board", "all(size(each & odd) <= {n} for each in groups(board) if size(each) > 1)"),
    ("board", "any(size(each) == {n} + 1 for each in clearings(board))"),
    ("board", "max(size(each) for each in groups(board)) + mines(rows[0]) {sign} 3"),
    ("mine", "group(here) {sign} mines(row) + {n}"),
]
VALUES = [
    "mines(around)",
    "sum(2 if safe(s.up) else 1 for s in around if mine(s))",
    "sum(sorted([abs(s.x - x) + abs(s.y - y) for s in board if mine(s)])[n] for n in range(2))",
    "sorted([mines(s.sides) for s in around if mine(s)])[-2]",
    "count(groups(sides))",
    "sum(group(s) for s in sides)",
    "count(mines(s.row) > {n} for s in sides)",
    "max(s.x for s in board if mine(s)) - min(s.y for s in around if mine(s)) + 2",
]
UNKNOWNS = [
    {"unknowns": {"shift": {"values": [0, 1, 2]}}, "clue": {"fits": "shown == value + shift"}},
    {"unknowns": {"shift": {"each": "row", "values": [0, 1]}}, "clue": {"fits": "shown == value + shift(here)"}},
    {"unknowns": {"skip": {"values": "directions", "over": "sides"}}, "clue": {"value": "mines(around - skip)"}},
    {
        "unknowns": {"heavy": {"each": "direction", "over": "sides"}},
        "clue": {"value": "sum(2 if heavy(s) else 1 for s in around if mine(s))"},
        "rules": [{"each": "board", "holds": "count(heavy) in [1, 2]"}],
    },
    {
        "unknowns": {"number": {"each": "letter", "values": [0, 1, 2]}},
        "clue": {"symbols": "ABC", "fits": "min(value, 2) == number(shown)"},
        "rules": [{"each": "board", "holds": "distinct(number)"}],
    },
    {"unknowns": {"second": {"each": "mine", "in_total": True}}},
    {
        "unknowns": {"ghost": {"each": "mine"}},
        "clue": {"value": "count(not ghost(s) for s in around if mine(s))"},
        "rules": [{"each": "board", "holds": "count(ghost) == 1"}],
    },
    {
        "unknowns": {"empty": {"values": [0, 1, 2, 3]}},
        "rules": [{"each": "board", "holds": "safe(columns[empty])"}],
    },
    {
        "unknowns": {"joined": {}},
        "rules": [{"each": "board", "where": "joined", "holds": "count(groups(board)) == 1"}],
        "clue": {"fits": "shown == value + (0 if joined else 1)"},
    },
    {"clue": {"symbols": "↑→↓←", "fits": "mines([up, right, down, left][shown]) == max(mines(up), mines(down))"}},
]


def random_file(rng, seed):
    def filled(text):
        return text.format(n=rng.randint(0, 2), sign=rng.choice(["==", "!=", "<=", ">="]))

    each, holds = RULES[seed % len(RULES)]
    file = {"rules": [{"each": each, "holds": filled(holds)}], "clue": {"value": filled(rng.choice(VALUES))}}
    if seed % 2:
        hidden = UNKNOWNS[seed // 2 % len(UNKNOWNS)]
        file["unknowns"] = hidden.get("unknowns", {})
        file["clue"] |= hidden.get("clue", {})
        file["rules"] += hidden.get("rules", [])
    return file


def random_numbers(rng, file, mined_squares):
    """The total, and what a few uncovered squares show, in some layout that obeys the file. None if there is none."""
    world = World(WIDTH, HEIGHT, file.get("unknowns", {}))
    wanted = rng.randrange(1, 40)
    chosen = None
    for _, each in zip(range(wanted), worlds(world, file, [mined_squares]), strict=False):
        chosen = each.mines, each.values
    if chosen is None:
        return None
    world.mines, world.values = chosen
    shown = {}
    for place in rng.sample([place for place in world.board if place not in world.mines], rng.randint(2, 4)):
        numbers = range(len(file["clue"].get("symbols", range(40))))
        if fitting := [number for number in numbers if world.may_show(file["clue"], place, number)]:
            shown[place] = rng.choice(fitting)
    return world.count_mines(world.names["board"]), shown


def position_of(file, total, shown, folder):
    path = folder / "random.yaml"
    path.write_text(yaml.safe_dump(file, allow_unicode=True), encoding="utf-8")
    symbols = file["clue"].get("symbols")
    tokens = {place: f"({symbols[number]})" if symbols else str(number) for place, number in shown.items()}
    rows = [" ".join(tokens.get((x, y), "#") for x in range(WIDTH)) for y in range(HEIGHT)]
    return cogsweeper.read_position("\n".join(rows), mines=total, rules=path)


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_RULE_FILES", 21))))
def test_a_random_rule_file_agrees_with_the_brute_force(seed, tmp_path, monkeypatch):
    rng = random.Random(seed)
    file = random_file(rng, seed)
    total, shown = random_numbers(rng, file, rng.randint(3, 4)) or (4, {(0, 0): 1})
    if seed % 7 == 0 and shown:
        shown[min(shown)] ^= 1 if len(file["clue"].get("symbols", "AB")) % 2 == 0 else 0
    fitting, mined = chances(WIDTH, HEIGHT, file, total, shown)
    # A board this small would never need a circuit or the SAT solver by itself.
    monkeypatch.setattr(claims, "_ALWAYS_DIAGRAM_SQUARES", rng.choice([0, 20]))
    monkeypatch.setattr(claims, "_DIAGRAM_MEASURES", 1)
    is_counted = seed % 3 != 0
    if not is_counted:
        monkeypatch.setattr(survey, "_survey_by_counting", _too_wide_to_count)

    explanation = cogsweeper.explain(position_of(file, total, shown, tmp_path))

    assert explanation.consistent == bool(fitting)
    assert cogsweeper.verify(explanation).valid, cogsweeper.verify(explanation)
    if not fitting:
        return
    covered = {f"{'ABCD'[x]}{y + 1}": mined[x, y] for y in range(HEIGHT) for x in range(WIDTH) if (x, y) not in shown}
    assert set(explanation.safe) == {name for name, times in covered.items() if times == 0}
    assert set(explanation.mines) == {name for name, times in covered.items() if times == fitting}
    if is_counted:
        assert explanation.odds.layouts == fitting
        assert explanation.odds.squares == pytest.approx({name: times / fitting for name, times in covered.items()})


def _too_wide_to_count(*_):
    raise survey.OverBudgetError("too wide")


THIRD_SET = cases("third-set")


@pytest.mark.parametrize("case", THIRD_SET, ids=lambda case: " ".join(case["rules"]))
def test_the_third_set_is_solved_and_verified(case):
    explanation = cogsweeper.explain(cogsweeper.read_position(case["board"], rules=case["rules"]))
    assert (set(explanation.safe), set(explanation.mines)) == (set(case["safe"]), set(case["mines"]))
    assert explanation.odds.squares == pytest.approx(case["odds"])
    assert cogsweeper.verify(explanation).valid


FAULTS = ROOT / "tests" / "faults" / "rules"


def test_a_group_can_stand_beside_another_measure():
    """A third mine may lie in the last column only where it does not touch the two that the clue counts."""
    explanation = cogsweeper.explain(cogsweeper.read_position(FAULTS / "group-crash.txt", mines=3))
    assert (explanation.mines, explanation.odds.layouts) == (["A2"], 2)


def test_a_hole_breaks_a_run_in_the_margin():
    assert set(cogsweeper.explain(cogsweeper.read_position(FAULTS / "hole-in-margin.txt")).mines) == {"A1", "C1"}


def test_a_clue_in_the_margin_can_weigh_its_mines():
    position = cogsweeper.read_position(FAULTS / "margin-weight.txt", rules=FAULTS / "margin-weight.yaml")
    assert cogsweeper.odds(replace(position, total=2)) == {"A1": 1, "B1": 1, "C1": 0}
    assert cogsweeper.odds(replace(position, total=1)) == {"A1": 0, "B1": 0, "C1": 1}


@pytest.mark.parametrize(("turned", "safe"), [("", {"A1", "B2"}), (", turned: false", {"A1"})])
def test_the_offsets_after_each_are_turned_unless_the_rule_says_not(turned, safe):
    rules = rules_from(f"rules: [{{each: [[0, 0], [1, 0]], holds: mines(window) <= 1{turned}}}]")
    assert set(cogsweeper.explain(board("#*/_#", rules=rules)).safe) == safe


def test_weights_by_colour_multiply():
    """Under both, a mine on an odd square counts 2 against the others, so a 0 needs two even mines for one odd."""
    assert set(cogsweeper.explain(board("#*#/_0_", rules=["1M", "1N"])).mines) == {"A1", "C1"}


@pytest.mark.parametrize("code", ["2L'", "2l'", "[2L']", "2L\N{RIGHT SINGLE QUOTATION MARK}"])
def test_a_code_is_another_name_for_its_rule(code):
    assert load_rules([code]).names == ["one-truth"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("clue: {value: 'sum(mines(g.king) for g in groups(sides))'}", "clue: .*cannot depend on the mines"),
        ("rules: [{each: board, holds: 'size(groups(board)[0]) == 1'}]", r"rules\[1\]: .*cannot depend on the mines"),
        ("unknowns: {shift: {values: range(width - 9)}}", "an unknown has from 1 to 64 values"),
    ],
)
def test_rules_test_refuses_what_cannot_be_put_on_a_board(text, cause, tmp_path):
    path = tmp_path / "faulty.yaml"
    path.write_text(text, encoding="utf-8")
    outcome = run("rules", "test", str(path))
    assert outcome.status == 1
    assert re.search(cause, outcome.out)
