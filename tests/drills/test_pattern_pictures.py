import json

import pytest
from support import run

from cogsweeper.api.rules import pattern_named, worked_example
from cogsweeper.rulebook.rulebook import CLASSIC


@pytest.mark.parametrize("spec", CLASSIC.patterns, ids=lambda spec: spec.name)
def test_every_pattern_can_be_looked_up_and_its_proof_settles_what_it_draws(spec):
    assert pattern_named(spec.name.lower()) is spec
    assert not spec.about.startswith("The same")
    position, steps = worked_example(spec)
    proved = {name: mark for step in steps for mark, names in (("S", step.safe), ("M", step.mines)) for name in names}
    grid = position.geometry
    drawn = {grid.name(grid.at(*place)): mark for place, mark in spec.symbols.items() if mark in "SM"}
    assert proved.items() >= drawn.items()


def test_the_command_shows_a_pattern_or_says_why_not():
    assert "3  # 1 #\n4  S S S" in run("rules", "show", "t2").out
    assert json.loads(run("rules", "show", "1>2<1", "--json").out)["name"] == "1>2<1"
    assert run("rules", "show", "patterns").out.startswith("name: patterns")
    assert "1-2-2-1" in run("rules", "list").out
    for name, cause in (("snak", "Did you mean 'snake'"), ("two-clue deduction", "no picture"), ("single clue", "B1")):
        status, _, err = run("rules", "show", name)
        assert (status, cause in err) == (2, True)
