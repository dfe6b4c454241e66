"""The rule against crossing in a block must follow from the rules of connection, and be told as a player would."""

import pytest
from support import all_layouts, board, rules_from

import cogsweeper
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.crossing import NoCrossing

SAFE, MINES = "{connect: {what: safe, by: sides%s}}", "{connect: {what: mines, by: sides%s}}"
TO_EDGE = ", to: edge"


def crossings_of(position):
    return [fact for fact in problem_of(position).facts if isinstance(fact, NoCrossing)]


@pytest.mark.parametrize(("safe", "mines"), [("", ""), ("", TO_EDGE), (TO_EDGE, "")])
def test_no_layout_that_obeys_both_rules_crosses(safe, mines):
    position = board("####/####/###_", rules=rules_from(f"rules: [{SAFE % safe}, {MINES % mines}]"))
    facts, layouts = crossings_of(position), all_layouts(position)
    assert len(facts) == 6
    assert len(layouts) > 50
    assert all(fact.holds(layout) for fact in facts for layout in layouts)


@pytest.mark.parametrize(
    "text",
    [
        f"rules: [{SAFE % TO_EDGE}, {MINES % TO_EDGE}]",
        f"rules: [{SAFE % ''}, {{connect: {{what: mines, by: king}}}}]",
        f"rules: [{SAFE % ''}, {MINES % ''}]\nboard: {{wrap: true}}",
    ],
)
def test_it_is_not_assumed_where_it_does_not_follow(text):
    assert crossings_of(board("####/####/####", rules=rules_from(text))) == []


def test_the_step_quotes_both_rules_and_names_the_wall():
    explanation = cogsweeper.explain(board("#####/#_*##/#*###/#####/#####", rules=["outside"]))
    step = next(step for step in explanation.steps if step.mines == ["C3"])
    assert step.text.endswith(
        "If C3 were safe, the mines at C2 and B3, which touch at a corner and both reach the edge, "
        "would wall off B2 and C3 from each other, so C3 is a mine."
    )
    assert step.text.count("Rule:") == 2
    assert cogsweeper.verify(explanation).valid
