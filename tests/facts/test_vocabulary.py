"""Random rule files in the whole vocabulary, against a brute force that reads them in its own way."""

import json
import random
from itertools import product

import pytest
from definitions import Truth
from pysat.solvers import Cadical153
from support import board, cases, certain_in, rules_from

import cogsweeper
from cogsweeper.board.cells import Mark, kind_of, number_of, parts_of
from cogsweeper.board.geometry import Region, make_grid
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.condition import Condition
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.trace.record import position_of, record_of
from cogsweeper.verifier.checker import check_steps
from cogsweeper.verifier.formula import Formula

LINES = ["around", "king", "sides", "row", "column", "right", "up", "ray(1, 1)", "row - here"]
SETS = [*LINES, "corners", "block", "around & odd", "row | column", "edge - even", "at(1, 0) | at(-1, 1)", "board"]
WEIGHTS = ["2 if dx == 1 else 1", "0 if x == width - 1 and y == height - 1 else 1", "(x + clue_y) % 3"]
PIECES = [1, 2, 3, [[0, 0], [1, 0], [0, 1]]]


def random_number(rng, depth=0):
    makers = [
        lambda: f"mines({rng.choice(SETS)})",
        lambda: f"mines({rng.choice(SETS)})",
        lambda: f"{rng.choice(['run_count', 'longest'])}({rng.choice(LINES)})",
        lambda: f"sight({', '.join(rng.sample(['up', 'down', 'left', 'right', 'ray(1, -1)'], 2))})",
        lambda: f"nearest({rng.randint(1, 2)})",
        lambda: f"length(runs({rng.choice(LINES)}))",
    ]
    compound = [
        lambda: f"({random_number(rng, 1)} {rng.choice('+-*')} {random_number(rng, 1)})",
        lambda: f"({random_number(rng, 1)} {rng.choice(['%', '//', '*'])} {rng.randint(2, 3)})",
        lambda: f"{rng.choice(['min', 'max'])}({random_number(rng, 1)}, {random_number(rng, 1)}, x)",
        lambda: f"({random_number(rng, 1)} if {random_claim(rng, 1)} else y)",
    ]
    return rng.choice(makers if depth else makers + compound)()


def random_claim(rng, depth=0):
    makers = [
        lambda: f"{random_number(rng, depth)} {rng.choice(['<=', '!=', '<=', '>='])} {rng.randint(1, 3)}",
        lambda: f"{random_number(rng, 1)} {rng.choice(['in', 'not in'])} [0, 1, 3]",
        lambda: f"{random_number(rng, 1)} <= {random_number(rng, 1)}",
        lambda: f"distinct(runs({rng.choice(LINES)}))",
    ]
    compound = [lambda: f"({random_claim(rng, 1)}) {rng.choice(['and', 'or', 'or not'])} ({random_claim(rng, 1)})"]
    return rng.choice(makers if depth else makers + compound)()


def random_group(rng):
    return f"{rng.choice(['group', 'group', 'clearing'])}({rng.choice(['here', 'sides', 'around'])})"


def random_kind(rng):
    kind = rng.choice(
        [
            {"value": random_number(rng)},
            {"value": [random_number(rng, 1), random_number(rng, 1)]},
            {"value": f"[{random_number(rng, 1)}, {random_number(rng, 1)}]"},
            {"value": f"sorted(runs({rng.choice(LINES)}))"},
            {"value": f"runs({rng.choice(['row', 'column'])})"},
            {"value": random_group(rng), "by": rng.choice(["sides", "king"])},
            {"holds": random_claim(rng, 1)},
            {"weight": rng.choice(WEIGHTS)},
            {"value": random_number(rng, 1), "weight": {"even": -1, "odd": 2}, "unsigned": True},
        ]
    )
    return kind | rng.choice([{}, {}, {"over": "sides"}, {"off_by": [-1, 1]}])


def random_rule(rng):
    square = rng.choice(["mine", "mine", "safe", "square"])
    where = rng.choice([{}, {"where": "here in odd"}, {"where": "x > 0"}])
    groups = {"what": rng.choice(["mines", "mines", "safe"]), "by": rng.choice(["sides", "king"])}
    return rng.choice(
        [
            {"each": square, "holds": random_claim(rng), **where},
            {"each": square, "where": random_claim(rng, 1), "holds": random_claim(rng, 1), "over": "corners"},
            {"each": square, "holds": random_claim(rng, 1), "turned": rng.choice(["any", "all"])},
            {"each": square, "holds": f"{random_group(rng)} {rng.choice(['<= 5', '!= 2', '% 2 == 0'])}", **where},
            {"each": rng.choice(["row", "column", "line", "board"]), "holds": random_claim(rng)},
            {"each": rng.choice(["block", [[0, 0], [1, 0], [2, 1]]]), "holds": "mines(window) != 2"},
            {"groups": groups | {"size": rng.sample(range(1, 10), 4)}},
            {"groups": groups | {"shapes": rng.sample(PIECES, 3)}},
            {"groups": {"by": groups["by"], "fleet": rng.choices(PIECES, k=2)}},
        ]
    )


def random_puzzle(seed):
    """A position with clues of several kinds in all sorts of places, and every layout of its covered squares."""
    rng = random.Random(seed)
    while True:
        position = random_position(rng)
        try:
            problem_of(position)
        except InputError as error:
            assert "no mine can obey" in error.cause
        else:
            choices = product(*([(), (square,)] for square in position.covered))
            return position, [position.given_mines.union(*choice) for choice in choices]


def random_position(rng, covered=7):
    content = {"clue": random_kind(rng), "clues": {"other": random_kind(rng)}}
    rules = rules_from(json.dumps(content | {"rules": [random_rule(rng) for _ in range(rng.randint(0, 1))]}))
    grid = make_grid(4, rng.randint(3, 4), rules, rng.sample(range(12), rng.randint(0, 1)))
    for _ in range(40):
        mines = set(rng.sample(grid.squares, rng.randint(2, 7)))
        if all(Truth(grid, mines).obeys(rule.spec) for rule in rules.rules):
            break
    position = Position.untouched(grid, rng.choice([None, len(mines)]), rules)
    shown = rng.sample(grid.squares, len(grid.squares) - covered)
    position = position.showing({square: Mark.MINE if square in mines else Mark.BLANK for square in shown})
    places = [*map(grid.name, rng.sample(grid.squares, 3)), rng.choice(["row 2", "column B"])]
    for where in (*places, Region("red", tuple(rng.sample(grid.squares, 5)))):
        name = rng.choice(["", "other"])
        marked = position.with_clue(where, number_of((0,), name))
        place = max(marked.posted.keys() - position.posted.keys())
        kind, point, region = reading_of(marked, place)
        if not (region and isinstance(kind.weight, str)) and (values := Truth(grid, mines).values(kind, point, region)):
            parts = [None if rng.random() < 0.1 and part else part for part in rng.choice(values)]
            position = position.with_clue(where, number_of(tuple(parts), name))
    return position


def reading_of(position, place):
    grid, name = position.geometry, kind_of(position.clues[place])
    if place < grid.size:
        return position.rules.kinds[name] if name else position.rules.clue, grid.xy(place), None
    region = list(map(grid.xy, grid.region(place).squares))
    return position.rules.kinds[name] if name else CLASSIC.clue, region[0], region


def fits(position, mines):
    truth = Truth(position.geometry, mines)
    for place, number in position.clues.items():
        kind, point, region = reading_of(position, place)
        if not truth.shows(kind, point, parts_of(number), region):
            return False
    return all(truth.obeys(rule.spec) for rule in position.rules.rules)


@pytest.mark.parametrize("seed", range(60))
def test_facts_checker_and_explanation_agree_with_the_definitions(seed):
    position, layouts = random_puzzle(seed)
    fitting = [mines for mines in layouts if fits(position, mines)]
    facts = problem_of(position).facts
    assert [mines for mines in layouts if all(fact.holds(mines) for fact in facts)] == fitting

    stored = position_of(record_of(position))
    formula = Formula(Position(stored.geometry, stored.cells, None, stored.rules, posted=stored.posted), {})
    switches = [*map(formula.clue, stored.clues), *(formula.rule(rule.spec) for rule in stored.rules.rules)]
    for mines in layouts:
        literals = [formula.mine(square) * (1 if square in mines else -1) for square in position.covered]
        assert formula.is_possible(switches + literals) == (mines in fitting)

    fitting = [mines for mines in fitting if position.total in (None, len(mines))]
    result = cogsweeper.explain(position)
    assert result.consistent == bool(fitting)
    if fitting:
        concluded = dict.fromkeys(result.safe, False) | dict.fromkeys(result.mines, True)
        assert concluded == {position.geometry.name(s): mine for s, mine in certain_in(position, fitting).items()}
        assert check_steps(stored, result.steps) == []
    if fitting and position.total is not None:
        for square in position.covered:
            chance = sum(square in mines for mines in fitting) / len(fitting)
            assert result.odds.squares[position.geometry.name(square)] == pytest.approx(chance)


@pytest.fixture
def nothing_listed(monkeypatch):
    """Small boards would otherwise give only lists of cases."""
    from cogsweeper.facts.diagram import paths_of

    monkeypatch.setattr("cogsweeper.facts.diagram.LISTED_CASES", 0)
    monkeypatch.setattr("cogsweeper.facts.group_size.LISTED_CASES", 0)
    monkeypatch.setattr("cogsweeper.facts.diagram.LISTED_SQUARES", 0)
    paths_of.cache_clear()
    yield
    paths_of.cache_clear()


def accepts(machine, answers):
    state, advance = machine
    for turn, mine in enumerate(answers):
        state = advance(state, turn, mine)
        if state is None:
            return False
    return True


def check_condition(fact, problem, layouts, rng):
    truth = rng.choice(layouts)
    known = problem.known | {square: square in truth for square in rng.sample(problem.unknown, rng.randint(0, 5))}
    left = [mines for mines in layouts if all((square in mines) == mine for square, mine in known.items())]
    holding = [mines for mines in left if fact.holds(mines)]
    forced, squares = fact.forced(known), list(fact.open_squares(known))
    assert not holding if forced is None else all((s in mines) == forced[s] for mines in holding for s in forced)
    assert squares or holding == ([] if forced is None else left)
    rng.shuffle(squares)
    variable = {square: number for number, square in enumerate(set(problem.unknown) - known.keys(), 1)}
    clauses = list(fact.clauses(known, variable, iter(range(100, 10**6)).__next__))
    machine, solver = fact.machine(squares, known), Cadical153()
    for clause in clauses:
        solver.add_clause(clause)
    for mines in left:
        holds = mines in holding
        assert (fact.forced({square: square in mines for square in fact.scope}) is not None) == holds
        assert not squares or accepts(machine, [int(square in mines) for square in squares]) == holds
        cuts = list(fact.cuts(mines))
        allowed = solver.solve([number if square in mines else -number for square, number in variable.items()])
        assert (allowed and not cuts) == holds
        for cut in cuts:
            assert all((square in mines) == mine for square, mine in cut.items())
            assert not any(all((square in other) == mine for square, mine in cut.items()) for other in holding)


@pytest.mark.parametrize("first", range(1000, 1100, 20))
def test_a_condition_says_the_same_to_every_solver(first, nothing_listed):
    checked = 0
    for seed in range(first, first + 20):
        position, layouts = random_puzzle(seed)
        problem, rng = problem_of(position), random.Random(seed)
        for fact in [fact for fact in problem.facts if isinstance(fact, Condition)][:6]:
            check_condition(fact, problem, layouts, rng)
            checked += 1
    assert checked > 20


@pytest.mark.parametrize("case", cases("more-variants"))
def test_the_second_set_is_solved_with_verified_steps(case):
    position = board(case["board"], rules=case["rules"])
    result = cogsweeper.explain(position)
    assert (set(result.safe), set(result.mines)) == (set(case["safe"]), set(case["mines"]))
    assert result.odds.squares == pytest.approx(case["odds"])
    assert check_steps(position_of(result.position), result.steps) == []
