"""Checking positions and layouts."""

import random
import re
from dataclasses import replace

import pytest
from support import all_layouts, board, cases, random_position, rules_from

from cogsweeper import limits
from cogsweeper.audit.boards import check_layout, check_position
from cogsweeper.board.cells import Mark, parse_cell
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.report import repair_sentence


def keeping(position, names, uses_total):
    kept = set(map(position.geometry.find, names))
    blanked = position.showing({square: Mark.BLANK for square in position.clues if square not in kept})
    return replace(blanked, total=position.total if uses_total else None)


def repaired(position, repair):
    """Each position that a repair's words describe."""
    if single := re.fullmatch(r"(\w+) shows (\d+(?:(?:, | or )\d+)*)", repair):
        return [position.showing({position.geometry.find(single[1]): int(n)}) for n in re.findall(r"\d+", single[2])]
    for name, value in re.findall(r"(\w+) shows (\d+)", repair):
        position = position.showing({position.geometry.find(name): parse_cell(value)})
    for name in re.findall(r"(\w+) is not a mine", repair):
        position = position.showing({position.geometry.find(name): Mark.COVERED})
    total = re.search(r"the total is (\d+)", repair)
    return [replace(position, total=int(total[1])) if total else position]


def layout(text, total=None, rules=()):
    position = board(text, total, rules)
    mines = frozenset(square for square, cell in enumerate(position.cells) if cell is Mark.MINE)
    return Layout(position.geometry, mines, position.rules, position.clues, total)


@pytest.mark.parametrize("case", cases("conflicts"), ids=lambda case: case["altered"])
def test_conflict_is_minimal_and_a_repair_undoes_the_alteration(case):
    position = board(case["board"])
    report = check_position(position)
    [finding] = report.findings
    assert not report.consistent and finding.kind == "conflict" and case["altered"] in finding.squares
    assert fitting_layout(keeping(position, finding.squares, finding.uses_total)) is None
    for name in finding.squares:
        assert fitting_layout(keeping(position, set(finding.squares) - {name}, finding.uses_total)) is not None
    assert any(repair.startswith(f"{case['altered']} shows") for repair in finding.repairs)
    assert case["altered"] in report.suspects and list(report.suspects.values()) == pytest.approx(
        sorted(report.suspects.values(), reverse=True)
    )
    assert all(fitting_layout(each) is not None for repair in finding.repairs for each in repaired(position, repair))


@pytest.mark.parametrize("rules", [(), ("liar",), ("multiple",), ("quad",), ("knight",), ("partition",)])
def test_single_repairs_match_brute_force(rules):
    rng, impossible = random.Random(4), 0
    for _ in range(25):
        position = random_position(rng, load_rules(rules), 4, 3, 6)
        if position.clues:
            position = position.showing({rng.choice(list(position.clues)): rng.randint(0, 4)})
        report = check_position(position)
        assert report.consistent == bool(all_layouts(position))
        if not report.consistent:
            impossible += 1
            repairs = report.findings[0].repairs
            mended = [each for repair in repairs for each in repaired(position, repair)]
            assert all(map(all_layouts, mended))
            changes = [position.showing({square: value}) for square in position.clues for value in range(13)]
            assert all(change in mended for change in changes if all_layouts(change))
    assert impossible > 3


def test_the_total_is_a_repair():
    [finding] = check_position(board("1#/11", 2)).findings
    assert finding.uses_total
    assert repair_sentence(finding, CLASSIC.wording) == "It fits if the total is 1."


def test_a_total_far_from_the_truth_is_repaired_to_the_nearest():
    assert check_position(board("1###/####", 90)).findings[0].repairs == ["the total is 5"]


def test_separate_conflicts_are_each_listed_and_mended_together():
    position = board("##_____##/12_____21")
    first, second = check_position(position).findings
    assert {tuple(first.squares), tuple(second.squares)} == {("A2", "B2"), ("H2", "I2")}
    assert first.repairs and all(" and " in repair for repair in first.repairs)
    assert all(all_layouts(each) for repair in first.repairs for each in repaired(position, repair))


def test_a_wrong_flag_is_the_players_fault():
    report = check_position(board("F##/111"))
    [finding] = report.findings
    assert report.consistent and "player" in report.verdict and not report.causes
    assert (finding.kind, finding.squares, finding.blame) == ("wrong_flag", ["A1"], "player")
    assert "A1 is safe" in finding.text


def test_flags_that_clash_are_named_without_the_innocent_ones():
    report = check_position(board("FF#F/1###"))
    assert report.consistent
    assert [(finding.kind, finding.squares) for finding in report.findings] == [("wrong_flag", ["A1", "B1"])]


def test_trusted_flags_can_make_a_board_impossible():
    report = check_position(replace(board("F##/111"), trust_flags=True))
    assert not report.consistent and "flag" in report.verdict
    assert [finding.kind for finding in report.findings] == ["conflict", "wrong_flag"]
    assert "the flag at A1 is taken off" in report.findings[0].repairs


def test_an_unproven_flag_is_no_finding():
    assert check_position(board("F#/11")).findings == []


def test_causes_of_a_position_explain_all_of_it():
    assert check_position(board("1_#/__#/__#")).causes[:2] == ["wrap-rows", "torus"]
    assert check_position(board("1_#/__#/9_#")).causes == []


def test_running_out_of_work_is_undecided(monkeypatch):
    def give_up(position):
        raise OverBudgetError("out of work")

    monkeypatch.setattr("cogsweeper.audit.boards.fitting_layout", give_up)
    report = check_position(board("##/12"))
    assert not report.complete and not report.findings and "not everything" in report.verdict


def test_layout_names_each_wrong_number_and_the_total():
    report = check_layout(layout("101*/0112/01*1", 3))
    assert [(finding.kind, finding.squares) for finding in report.findings] == [
        ("wrong_total", []),
        ("wrong_number", ["A1"]),
        ("wrong_number", ["C2"]),
    ]
    assert report.findings[2].text == "C2 shows 1, but it touches 2 mines: D1 and C3."
    assert report.causes == []


def test_layout_with_too_few_mines_has_that_cause():
    assert check_layout(layout("001*/0122/01*1", 3)).causes == ["fewer-mines"]


@pytest.mark.parametrize(
    ("rules", "good", "bad", "squares"),
    [
        ("pairs", "**_/___", "***/___", ["A1", "B1", "C1"]),
        ("connected", "*__/_*_", "*_*/___", ["A1", "C1"]),
        ("triplet", "**_/___", "***/___", ["A1", "B1", "C1"]),
        ("dual", "**_/___", "**_/__*", ["C2"]),
        ("balance", "*_/_*", "**/__", ["A1", "B1", "A2", "B2"]),
    ],
)
def test_layout_names_each_broken_rule(rules, good, bad, squares):
    assert check_layout(layout(good, rules=[rules])).findings == []
    [finding] = check_layout(layout(bad, rules=[rules])).findings
    assert (finding.kind, finding.rules, finding.squares) == ("broken_rule", [rules], squares)


def test_findings_are_capped_but_the_verdict_stands(monkeypatch):
    monkeypatch.setattr(limits, "FINDINGS", 2)
    report = check_layout(layout("1111/1111"))
    assert len(report.findings) == 2 and not report.consistent and "first 2" in report.notes[0]


def test_a_user_adds_a_check():
    rules = rules_from(
        """
        checks:
          - name: mine_in_corner
            each: layout
            when: size(mines & edge) > 0
            squares: mines & edge
            say: "{mines & edge} {plural(mines & edge, 'lies', 'lie')} on the edge."
        """
    )
    [finding] = check_layout(layout("*1/11", rules=rules)).findings
    assert (finding.kind, finding.squares, finding.text) == ("mine_in_corner", ["A1"], "A1 lies on the edge.")


def test_a_user_rewords_or_drops_a_built_in_check():
    reworded = rules_from("checks: [{name: wrong_total, each: layout, when: size(mines) != total, say: Recount.}]")
    assert [finding.text for finding in check_layout(layout("*1", 2, reworded)).findings] == ["Recount."]
    assert check_layout(layout("*1", 2, rules_from("without: [wrong_total]"))).consistent


def test_a_user_adds_a_bug_without_changing_the_game():
    rules = rules_from("bugs: [{name: one-too-many, clue: {off_by: [1]}, say: every number is one too high}]")
    report = check_layout(layout("*21", rules=rules))
    assert rules.is_plain and report.causes == ["one-too-many"]
    assert report.cause_texts["one-too-many"] == "Everything fits if every number is one too high."


@pytest.mark.parametrize(
    ("check", "complaint"),
    [
        ("{name: a, each: layout, when: size(minez) > 0, say: x}", "Did you mean 'mines'"),
        ("{name: a, each: layout, when: size(mines), say: x}", "where a condition is needed"),
        ("{name: a, each: layout, say: '{proof(mines)}'}", "no function 'proof' here"),
        ("{name: a, each: layouts, say: x}", "Did you mean 'layout'"),
        ("{name: a, each: layout, unless: [wrong_totl], say: x}", "Did you mean 'wrong_total'"),
    ],
)
def test_a_bad_check_is_refused_with_its_line(check, complaint):
    with pytest.raises(InputError, match=f"custom.yaml, line 2.*{complaint}"):
        check_layout(layout("*1", rules=rules_from(f"checks:\n  - {check}")))
