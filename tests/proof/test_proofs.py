"""Steps are complete, sound, verified and as small as they can be."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from support import DEFINED_VARIANTS, all_layouts, board, cases, certain_in, random_position, random_rules

import cogsweeper
from cogsweeper import verify
from cogsweeper.agent.autoplay import autoplay
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.proof.conflicts import find_conflict
from cogsweeper.proof.prover import prove
from cogsweeper.rulebook.library import built_in
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.position_survey import survey
from cogsweeper.verifier.checker import check_steps


def concluded(position, steps):
    find = position.geometry.find
    return {find(s): False for step in steps for s in step.safe} | {find(s): True for step in steps for s in step.mines}


def keeping(position, clues, total):
    """The position with only these clues left, and the total only if asked for."""
    blanks = {s: Mark.BLANK for s in position.clues if position.geometry.name(s) not in clues}
    return replace(position.showing(blanks), total=position.total if total else None)


@pytest.mark.parametrize("case", cases("classic") + cases("variants"))
def test_cases_are_explained_completely_and_verified(case):
    result = cogsweeper.explain(cogsweeper.read_position(case["board"], rules=case.get("rules", ())))
    assert result.complete
    assert (sorted(result.safe), sorted(result.mines)) == (sorted(case["safe"]), sorted(case["mines"]))
    assert result.odds.method == "exact"
    assert result.odds.squares == pytest.approx(case["odds"], abs=1e-9)
    assert (result.guess is None) == bool(case["safe"])
    assert verify(result.model_dump_json()).valid
    assert not any("search confirms" in step.text or "{" in step.text for step in result.steps)


def assert_explained_like_brute_force(position):
    layouts = all_layouts(position)
    finding = find_conflict(position)
    assert (finding is None) == bool(layouts)
    if finding:
        assert not all_layouts(keeping(position, finding.squares, finding.uses_total))
        for spared in finding.squares:
            assert all_layouts(keeping(position, set(finding.squares) - {spared}, finding.uses_total))
        return
    proof = prove(position)
    assert proof.complete
    assert concluded(position, proof.steps) == certain_in(position, layouts)
    assert check_steps(position, proof.steps) == []


@pytest.mark.parametrize("name", [None, *DEFINED_VARIANTS])
def test_random_boards_agree_with_brute_force(name):
    rng = random.Random(f"proofs {name}")
    for round_ in range(6 if name else 100):
        assert_explained_like_brute_force(random_position(rng, load_rules([name] if name else []), holes=round_ % 2))


@pytest.mark.parametrize("seed", range(120))
def test_random_rule_files_agree_with_brute_force(seed):
    rng = random.Random(f"proofs {seed}")
    assert_explained_like_brute_force(random_position(rng, random_rules(rng), 4, rng.choice([3, 4]), 9, seed % 2))


@pytest.mark.parametrize("seed", range(40))
def test_no_step_uses_more_clues_than_another_that_was_available(seed):
    rng = random.Random(seed)
    position = next(p for _ in range(99) if all_layouts(p := random_position(rng, load_rules(), 4, 4, 9)))
    for step in prove(position).steps:
        names = position.geometry.names(position.clues)
        for fewer in combinations(names, len(step.clues) - 1) if len(step.clues) > 1 else ():
            weaker = keeping(position, fewer, step.uses_total)
            assert not certain_in(weaker, all_layouts(weaker))
        settled = concluded(position, [step])
        position = position.showing({square: Mark.MINE if mine else Mark.BLANK for square, mine in settled.items()})


@pytest.mark.parametrize("case", cases("conflicts"))
def test_conflicts_are_minimal_and_name_the_altered_clue(case):
    position = board(case["board"])
    result = cogsweeper.explain(position)
    finding = result.findings[0]
    assert (result.consistent, result.steps, result.odds) == (False, [], None)
    assert case["altered"] in finding.squares
    assert not survey(keeping(position, finding.squares, finding.uses_total)).consistent
    for spared in finding.squares:
        assert survey(keeping(position, set(finding.squares) - {spared}, finding.uses_total)).consistent


@pytest.mark.parametrize("case", [case for case in cases("classic") if case["needs"] == "total"][:4])
def test_a_wrong_total_is_a_minimal_conflict_too(case):
    position = board(case["board"])
    wrong = (replace(position, total=position.total + error) for error in (-1, 1, -2, 2, -3))
    position = next(each for each in wrong if not survey(each).consistent)
    finding = find_conflict(position)
    assert finding.uses_total
    assert not survey(keeping(position, finding.squares, True)).consistent
    assert all(survey(keeping(position, set(finding.squares) - {each}, True)).consistent for each in finding.squares)


@pytest.mark.parametrize("spec", built_in("patterns").file.patterns, ids=lambda spec: spec.name)
@pytest.mark.parametrize("turned", [False, True])
def test_each_pattern_is_named_on_its_own_grid(spec, turned):
    rows = [row.translate(str.maketrans("SM-F", "##_*")).split() for row in spec.grid.splitlines()]
    rows = list(zip(*rows[::-1], strict=True)) if turned else rows
    steps = prove(Position.from_lines(map("".join, rows), spec.mines_left)).steps
    assert spec.name in {step.pattern for step in steps}


def test_a_goal_gets_only_its_own_chain():
    position = board("_###_#1/_11____")
    (step,) = prove(position, [position.geometry.find("D1")]).steps
    assert (step.id, step.safe, step.after) == (1, ["D1"], [])


@pytest.mark.parametrize("seed", range(12))
def test_self_play_is_never_wrong_and_never_guesses_needlessly(seed):
    game = Game(Level(12, 9, 22), seed=seed)
    for turn in autoplay(game):
        if turn.guess:
            assert all(survey(turn.position).certain.values())
        else:
            assert game.layout.mines.isdisjoint(turn.probe)
        assert game.layout.mines.issuperset(turn.flag)
    assert game.is_over


@pytest.mark.parametrize("seed", range(25))
def test_a_cropped_board_is_reasoned_as_if_ringed_by_covered_squares(seed):
    rng = random.Random(seed)
    position = random_position(rng, load_rules(), 4, 3, 5)
    rows = position.lines()
    ringed = board("/".join(["#" * 6, *(f"#{row}#" for row in rows), "#" * 6]))
    inside = {(y + 1) * 6 + x + 1: y * 4 + x for y in range(3) for x in range(4)}
    expected = {inside[square]: mine for square, mine in survey(ringed).certain.items() if square in inside}
    cropped = position.cropped()
    if survey(ringed).consistent:
        steps = prove(cropped).steps
        assert concluded(cropped, steps) == expected
        assert check_steps(cropped, steps) == []
    else:
        assert find_conflict(cropped)
