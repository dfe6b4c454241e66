"""Comprehensions, groups as values and unknowns, against a brute force that runs the expressions as Python.

For a longer run, set RANDOM_RULE_FILES to the number of files to try. That also proves every case of the third set.
"""

import os
import random
import re
from dataclasses import replace

import pytest
import yaml
from plain_rules import World, chances, owned_unknowns, set_values, values_of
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
    # Even seeds take the values in turn, and odd ones the unknowns, so that a short run has all of both.
    value = rng.choice(VALUES) if seed % 2 else VALUES[seed // 2 % len(VALUES)]
    file = {"rules": [{"each": each, "holds": filled(holds)}], "clue": {"value": filled(value)}}
    if seed % 2:
        hidden = UNKNOWNS[seed // 2 % len(UNKNOWNS)]
        file["unknowns"] = hidden.get("unknowns", {})
        file["clue"] |= hidden.get("clue", {})
        file["rules"] += hidden.get("rules", [])
    return file


def random_world(rng, file):
    """A layout, with values for the unknowns, that obeys the file. None if many tries find none."""
    world = World(WIDTH, HEIGHT, file.get("unknowns", {}))
    for _ in range(100):
        world.mines = set(rng.sample(world.board, rng.randint(3, 4)))
        owned = owned_unknowns(world, file)
        set_values(world, owned, [rng.choice(values_of(world.unknowns[name])) for name, _ in owned])
        if all(map(world.obeys, file["rules"])):
            return world
    return None


def random_board(rng, seed):
    """A rule file, with the total and what a few uncovered squares show in some layout that obeys it."""
    for _ in range(50):
        file = random_file(rng, seed)
        world = random_world(rng, file)
        if world is None:
            continue
        shown = {}
        for place in rng.sample([place for place in world.board if place not in world.mines], rng.randint(2, 4)):
            numbers = range(len(file["clue"].get("symbols", range(40))))
            if fitting := [number for number in numbers if world.may_show(file["clue"], place, number)]:
                shown[place] = rng.choice(fitting)
        if len(shown) >= 2:
            return file, world.count_mines(world.names["board"]), shown
    raise AssertionError("no layout obeys this rule, however its gaps are filled")


def test_the_usual_run_has_every_rule_value_and_unknown():
    assert len(RULES) >= 2 * max(len(VALUES), len(UNKNOWNS))


def position_of(file, total, shown, folder):
    path = folder / "random.yaml"
    path.write_text(yaml.safe_dump(file, allow_unicode=True), encoding="utf-8")
    symbols = file["clue"].get("symbols")
    tokens = {place: f"({symbols[number]})" if symbols else str(number) for place, number in shown.items()}
    rows = [" ".join(tokens.get((x, y), "#") for x in range(WIDTH)) for y in range(HEIGHT)]
    return cogsweeper.read_position("\n".join(rows), mines=total, rules=path)


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_RULE_FILES", len(RULES)))))
def test_a_random_rule_file_agrees_with_the_brute_force(seed, tmp_path, monkeypatch):
    rng = random.Random(seed)
    file, total, shown = random_board(rng, seed)
    is_altered = seed % 7 == 0
    if is_altered:
        shown[min(shown)] = 0 if shown[min(shown)] else 1
    fitting, mined = chances(WIDTH, HEIGHT, file, total, shown)
    assert fitting or is_altered
    # A board this small would never need a circuit or the SAT solver by itself.
    monkeypatch.setattr(claims, "_ALWAYS_DIAGRAM_SQUARES", rng.choice([0, 20]))
    monkeypatch.setattr(claims, "_DIAGRAM_MEASURES", 1)
    is_counted = seed % 3 != 0
    if not is_counted:
        monkeypatch.setattr(survey, "_survey_by_counting", _too_wide_to_count)

    explanation = cogsweeper.explain(position_of(file, total, shown, tmp_path))

    assert_agrees(explanation, shown, fitting, mined, is_counted)


def assert_agrees(explanation, shown, fitting, mined, is_counted=True):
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


@pytest.mark.parametrize(
    "holds",
    [
        "count(s.y < 2 for g in groups(board) for s in g) == 4",
        "max(size(g) for g in [h for h in groups(board) if size(h) < 3]) == 2",
        "count(groups(board)) == 2 and sum(mines(g & at(-1, 0)) for g in groups(board)) == 0",
    ],
    ids=["several items from one group", "groups that were sifted", "a measure of no squares"],
)
def test_a_comprehension_over_groups_agrees_with_the_brute_force(holds, tmp_path):
    file = {"rules": [{"each": "board", "holds": holds}], "clue": {}}
    shown = {(0, 2): 0, (3, 2): 1, (1, 2): 1}
    fitting, mined = chances(WIDTH, HEIGHT, file, 4, shown)
    assert fitting
    assert_agrees(cogsweeper.explain(position_of(file, 4, shown, tmp_path)), shown, fitting, mined)


@pytest.mark.parametrize(
    ("holds", "mines"),
    [
        ("safe([s for s in sides if s.x > x][0]) and (x == 2 or mine(here) == (x == 0))", ["A1"]),
        ("mine(here) == (x == 1 + sum([runs(each) for each in rows][5]))", ["B1"]),
    ],
    ids=["sets", "lists"],
)
def test_past_the_end_of_a_list_a_set_or_a_list_is_empty(holds, mines):
    rules = rules_from(yaml.safe_dump({"rules": [{"each": "square", "holds": holds}]}))
    assert cogsweeper.explain(board("###", rules=rules)).mines == mines


def test_any_set_stands_for_the_direction_of_its_first_square():
    rules = rules_from(
        "unknowns: {marked: {each: direction, over: sides}}\n"
        "rules: [{each: board, holds: 'marked(at(1, 0)) and mine(here) == marked(right)'}]"
    )
    assert cogsweeper.explain(board("###", rules=rules)).mines == ["A1"]


def _too_wide_to_count(*_):
    raise survey.OverBudgetError("too wide")


THIRD_SET = cases("third-set")


def rules_of(case):
    return " ".join(case["rules"])


def one_for_each_rule(all_cases):
    """For each rule, and each pair of rules, the case with the shortest proof. Proofs are by far the slowest part."""
    with_moves = [case for case in all_cases if case["safe"] or case["mines"]]
    longest_first = sorted(with_moves, key=lambda case: -len(case["safe"] + case["mines"]))
    return list({rules_of(case): case for case in longest_first}.values())


@pytest.mark.parametrize("case", THIRD_SET, ids=rules_of)
def test_the_third_set_has_the_right_odds(case):
    odds = cogsweeper.odds(cogsweeper.read_position(case["board"], rules=case["rules"]))
    assert odds == pytest.approx(case["odds"])
    assert {name for name in odds if odds[name] == 0} == set(case["safe"])
    assert {name for name in odds if odds[name] == 1} == set(case["mines"])


@pytest.mark.parametrize(
    "case", THIRD_SET if "RANDOM_RULE_FILES" in os.environ else one_for_each_rule(THIRD_SET), ids=rules_of
)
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
        (
            "rules: [{each: board, holds: 'size([g for g in groups(board) if size(g) > 1][0]) == 2'}]",
            r"rules\[1\]: .*cannot depend on the mines",
        ),
        (
            "{unknowns: {shift: {values: [0, 1]}}, clue: {value: shift, fits: 'mines(at(value, 1)) == shown'}}",
            "clue: .*cannot depend on the clue's true value",
        ),
        ("unknowns: {shift: {values: range(width - 9)}}", "an unknown has from 1 to 64 values"),
    ],
)
def test_rules_test_refuses_what_cannot_be_put_on_a_board(text, cause, tmp_path):
    path = tmp_path / "faulty.yaml"
    path.write_text(text, encoding="utf-8")
    outcome = run("rules", "test", str(path))
    assert outcome.status == 1
    assert re.search(cause, outcome.out)
