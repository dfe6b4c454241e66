"""Every recipe in the cookbook is a rule file whose examples hold, with steps that the checker accepts."""

import re

import pytest
from support import ROOT, rules_from

import cogsweeper
from cogsweeper.rulecheck.examples import example_failures, position_in
from cogsweeper.trace.record import position_of
from cogsweeper.verifier.checker import check_steps

COOKBOOK = (ROOT / "docs" / "reference" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^### (.*?)\n.*?^```yaml\n(.*?)^```", COOKBOOK, re.DOTALL | re.MULTILINE))


def test_no_recipe_is_missed():
    assert len(RECIPES) == COOKBOOK.count("\n### ") == COOKBOOK.count("```yaml")


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_it_says(title):
    rules = rules_from(RECIPES[title])
    source = rules.sources[-1]
    assert source.file.examples
    assert list(map(str, example_failures(source, rules))) == []
    for example in source.file.examples:
        result = cogsweeper.explain(position_in(example, rules))
        assert result.steps
        assert check_steps(position_of(result.position), result.steps) == []


@pytest.mark.parametrize("name", ["tapa", "range", "cave", "battleships", "snake-puzzle", "triangles", "cube"])
def test_an_example_puzzle_is_solved_to_the_end_with_verified_steps(name):
    position = cogsweeper.read_position(ROOT / "examples" / "variants" / f"{name}.txt")
    result = cogsweeper.explain(position)
    assert len(result.safe + result.mines) == len(position.covered)
    assert cogsweeper.verify(result).valid
