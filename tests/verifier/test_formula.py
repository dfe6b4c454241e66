"""The checker's encoding allows exactly the layouts that the rules do, whichever way it writes them."""

import json
import random
from itertools import product

import pytest
from support import board, obeys, rules_from

from cogsweeper.board.cells import Mark
from cogsweeper.trace.steps import Step
from cogsweeper.verifier import gates
from cogsweeper.verifier.checker import check_steps
from cogsweeper.verifier.formula import Formula


@pytest.mark.parametrize("seed", range(24))
def test_a_connection_written_out_allows_just_the_connected_layouts(seed):
    rng = random.Random(seed)
    rule = {"what": rng.choice(["mines", "safe"]), "by": rng.choice(["sides", "king"]), "loops": seed % 2 == 0}
    rules = rules_from(json.dumps({"rules": [{"connect": rule | ({"to": "edge"} if seed % 3 == 0 else {})}]}))
    position = board("####/####/####", rules=rules)
    marks = [Mark.BLANK, Mark.MINE] if seed % 4 else [Mark.BLANK if rule["what"] == "mines" else Mark.MINE]
    position = position.showing({square: rng.choice(marks) for square in rng.sample(range(12), 5)})
    formula, spec = Formula(position, {}), rules.rules[0].spec
    switch = formula.rule(spec)
    for clause in list(formula._connections[switch].written_out(formula.gates)):
        formula.solver.add_clause([-switch, *clause])
    for choice in product(*([(), (square,)] for square in position.covered)):
        mines = position.given_mines.union(*choice)
        literals = [switch, *(formula.mine(square) * (1 if square in mines else -1) for square in position.covered)]
        if spec.connect.loops:
            assert formula.solver.solve(literals) == obeys(position.geometry, spec, mines)
        assert formula.is_possible(literals) == obeys(position.geometry, spec, mines)


@pytest.mark.parametrize("totals", [[], [-1], [0], [3], [1, 4], [2, 3, 7], [7], [9], range(-2, 3), range(5, 12)])
def test_a_long_sum_allows_just_its_totals(totals, monkeypatch):
    monkeypatch.setattr(gates, "_LONG_SUM", 0)
    formula = Formula(board("#######"), {})
    literals = list(map(formula.mine, range(7)))
    formula.gates.sum([], literals, [1] * 7, totals)
    for signs in product((1, -1), repeat=7):
        chosen = [sign * literal for sign, literal in zip(signs, literals, strict=True)]
        assert formula.is_possible(chosen) == (signs.count(1) in totals)


@pytest.mark.parametrize(
    ("position", "cites"),
    [
        (board("####/####", 3, ["pairs"]), {"uses_total": True, "rules": ["pairs"]}),
        (board("/".join(["#" * 20] * 20), 81, ["fours"]), {"uses_total": True, "rules": ["fours"]}),
        (board("#0_#/___3"), {"clues": ["B1"]}),
        (board("#0_#", 2), {"clues": ["B1"]}),
    ],
    ids=["odd pairs", "a large board", "another clue", "the total"],
)
def test_steps_on_a_board_that_nothing_fits_are_rejected(position, cites):
    step = Step(id=1, kind="rule", safe=["A1"], text="", **cites)
    assert check_steps(position, [step]) == ["no layout fits the board, so its steps prove nothing"]


def test_a_step_may_cite_a_clue_in_the_margin_and_must():
    position = board("##/##").with_clue("row 1", 2)
    step = Step(id=1, kind="full", mines=["A1", "B1"], clues=["row 1"], text="")
    assert check_steps(position, [step]) == []
    assert "does not follow" in check_steps(position, [step.model_copy(update={"clues": []})])[0]
    assert "row 2 has no clue" in check_steps(position, [step.model_copy(update={"clues": ["row 2"]})])[0]
