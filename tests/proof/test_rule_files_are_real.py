"""What the reasoning files say is what the agent does."""

from dataclasses import replace
from unittest import mock

import pytest
from support import all_layouts, board, cases, certain_in, rules_from, run

import cogsweeper
from cogsweeper.errors import CogsweeperError, UnsoundRuleError
from cogsweeper.proof.prover import prove
from cogsweeper.rulebook.library import built_in
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import parse_source
from cogsweeper.rulecheck import soundness
from cogsweeper.solver.position_survey import survey

BOARDS = {
    "single-clue": ("#1", None),
    "intersection": ("####/_12_", None),
    "endgame": ("1##/_##", 1),
    "sums": ("1####/##3##/111##/1#1##/#####", None),
    "parity": ("###_#/#####/##3##/3_3#4/####3", 10, "torus"),
}
PINCER = """
deductions:
  - {name: pincer, given: [A, B], when: A < B and need(A) == need(B), safe: B - A, say: "So {conclusion}."}
"""


def moves(rows, total, *rules, engines=("rules",)):
    explanation = cogsweeper.explain(cogsweeper.read_position(rows.replace("/", "\n"), total, rules), engines=engines)
    return set(explanation.safe + explanation.mines)


@pytest.mark.parametrize("name", BOARDS)
def test_leaving_a_file_out_loses_its_moves_only_under_the_rules_engine(name):
    rows, total, *variants = BOARDS[name]
    without = parse_source(f"without: [{name}]", "without.yaml", "without")
    assert moves(rows, total, *variants, without) < moves(rows, total, *variants)
    assert moves(rows, total, *variants, without, engines=None) == moves(rows, total, *variants, engines=None)


def test_the_rules_engine_is_never_wrong_and_never_searches():
    for case in cases("classic")[::3] + cases("variants")[::6]:
        position = cogsweeper.read_position(case["board"], rules=case.get("rules", ()))
        explanation = cogsweeper.explain(position, engines=["rules"])
        assert set(explanation.safe) <= set(case["safe"]) and set(explanation.mines) <= set(case["mines"])
        assert all(step.pattern for step in explanation.steps if step.kind in ("suppose", "search"))


def test_a_rule_file_sets_the_limits_of_an_argument():
    rows = BOARDS["sums"][0]
    kinds = [
        prove(board(rows, rules=rules)).steps[0].kind
        for rules in ((), rules_from("arguments: [{kind: bounds, most_counts: 2}]"))
    ]
    assert kinds == ["bounds", "suppose"]


def edited(name, old, new):
    """The rules in force, with one built-in file edited."""
    source = built_in(name)
    assert old in source.text
    changed = parse_source(source.text.replace(old, new), source.origin, name, built_in=True)
    return Rulebook(
        [
            *rules_from(f"without: [{name}]").sources,
            replace(changed, file=changed.file.model_copy(update={"name": "edited"})),
        ]
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "rows", "total"),
    [
        ("intersection", "need(A) == need(B)", "need(A) <= need(B)", "_####/_12#_", None),
        ("single-clue", "need(A) == 0", "need(A) <= 1", "#1#/1__", None),
        ("endgame", "need(SETS) == need(TOTAL)", "need(SETS) <= need(TOTAL)", "1##/_##", 2),
    ],
)
def test_an_unsound_built_in_deduction_is_refused_by_its_file_and_line(name, old, new, rows, total):
    with pytest.raises(UnsoundRuleError, match=rf"rules/reasoning/{name}.yaml, line \d+: .* does not follow"):
        prove(board(rows, total, edited(name, old, new)))


def test_a_step_that_the_solver_does_not_bear_out_is_never_shown():
    position = board("####/_12_")
    found = survey(position)
    assert found.certain == certain_in(position, all_layouts(position))
    found.certain.pop(0)
    with pytest.raises(CogsweeperError, match="the solver does not agree"):
        prove(position, survey=found)


def test_renaming_every_deduction_changes_no_step_but_its_kind():
    position = cogsweeper.read_position(cases("classic")[0]["board"])
    renamed = edited("single-clue", "  - name: ", "  - name: my-")
    usual, other = (prove(each).steps for each in (position, replace(position, rules=renamed)))
    assert [(step.text, step.is_routine) for step in usual] == [(step.text, step.is_routine) for step in other]


def test_a_users_file_is_proven_once_until_it_changes(tmp_path):
    rules, position = tmp_path / "mine.yaml", tmp_path / "board.txt"
    position.write_text("_###\n_11_\n")
    with mock.patch.object(soundness, "deduction_fault", return_value=None) as proving:
        for text in (PINCER, PINCER, PINCER.replace("So", "Thus")):
            rules.write_text(text + f"about: {tmp_path.name}\n")
            soundness.require_sound.cache_clear()
            assert run("explain", position, "--rules", rules).status == 0
    assert proving.call_count == 2


def test_one_engine_needs_no_list_and_a_misspelt_one_is_refused():
    position = cogsweeper.read_position("####\n_12_")
    assert cogsweeper.explain(position, engines="set").safe == ["A1"]
    with pytest.raises(cogsweeper.InputError, match="no engine 'sets'"):
        cogsweeper.explain(position, engines=["sets"])
