"""Generated puzzles, against a brute force that tries every layout."""

import json
import random

import pytest
from support import all_layouts, random_rules, run

import cogsweeper
from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.game.dealer import deal, require_dealable
from cogsweeper.game.levels import TotalError
from cogsweeper.puzzles.making import PuzzleRequest, make_puzzle
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.trace.steps import DIFFICULTIES, hardest


def assert_is_minimal(position, mines):
    assert all_layouts(position) == [mines]
    for square in position.numbers:
        assert len(all_layouts(position.showing({square: Mark.COVERED}))) > 1


@pytest.mark.parametrize("name", ["", "liar", "quad", "pairs", "snake", "outside", "wall", "eyesight", "area", "fours"])
def test_a_minimal_puzzle_has_one_solution_and_needs_every_number(name):
    puzzle = cogsweeper.generate("4x3/4", [name] if name else [], 1, minimal=True)
    position = cogsweeper.read_position(str(puzzle))
    assert_is_minimal(position, frozenset(map(position.geometry.find, puzzle.mines)))


def test_puzzles_under_random_rule_files_have_one_solution():
    rng, made = random.Random(3), 0
    for _ in range(16):
        rules = random_rules(rng)
        try:
            layout, _ = make_puzzle(PuzzleRequest(Position.untouched(make_grid(4, 3, rules), 4, rules)), rng)
        except TotalError:
            continue
        assert all_layouts(layout.start()) == [layout.mines]
        made += 1
    assert made > 6


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_difficulty_is_that_of_the_hardest_step_of_its_explanation(difficulty):
    puzzle = cogsweeper.generate("6x6/12", seed=2, difficulty=difficulty)
    result = cogsweeper.explain(cogsweeper.read_position(str(puzzle)))
    assert set(result.mines) == set(puzzle.mines) and result.odds.layouts == 1
    assert DIFFICULTIES[hardest(result.steps).difficulty - 1] == puzzle.difficulty == difficulty


def test_a_mosaic_has_clues_on_covered_squares_and_no_total():
    position = cogsweeper.read_position(str(cogsweeper.generate("4x3/6", "mosaic", 1)))
    assert (position.total, position.numbers) == (None, {}) and cogsweeper.check(position).unique


@pytest.mark.parametrize("rules", [[], ["--rules", "liar"], ["--rules", "quad"]])
def test_a_played_puzzle_has_silent_squares_and_needs_no_guess(rules):
    made = run("generate", "--played", "--level", "6x6/13", "--seed", 1, *rules)
    checked = json.loads(run("check", "-", "--no-guess", "--json", stdin=made.out).out)
    assert "_" in made.out and "opened:" in made.out and checked["no_guess"] is True


def test_the_text_holds_the_users_own_rules(tmp_path):
    rules = tmp_path / "shy.yaml"
    rules.write_text("rules:\n  - count: {around_mine: sides, is: [0]}\n    say: No two mines share a side.\n")
    made = run("generate", "--rules", rules, "--level", "5x5/6", "--seed", 4, "--count", 2, "--minimal")
    rules.unlink()
    reports = json.loads(run("check", "-", "--json", stdin=made.out).out)["reports"]
    assert [(report["unique"], report["spare_clues"]) for report in reports] == [(True, [])] * 2


def test_each_of_several_puzzles_comes_again_from_its_own_seed():
    several = json.loads(run("generate", "--level", "5x5/6", "--seed", 7, "--count", 2, "--json").out)["puzzles"]
    assert several[1]["text"] == run("generate", "--level", "5x5/6", "--seed", 8).out != several[0]["text"]


@pytest.mark.parametrize(
    ("level", "rules", "why"),
    [
        ("6x6/7", "pairs", "pairs"),
        ("12x12/21", "pairs-apart", "even"),
        ("beginner", "quad", "2x2"),
        ("8x8/20", "balance", "row"),
        ("5x5/20", "dual", "side"),
    ],
)
def test_an_impossible_request_says_why_and_names_a_total_that_works(level, rules, why):
    with pytest.raises(TotalError, match=f"\\(.*{why}") as refusal:
        cogsweeper.generate(level, rules, 1)
    suggested = str(refusal.value).split("; ")[-1].split()[0]
    assert len(cogsweeper.generate(suggested, rules, 1).mines) == refusal.value.total


@pytest.mark.parametrize(("names", "total"), [([], 80), (["pairs"], 80)])
def test_a_total_that_leaves_no_room_for_an_opening_is_refused(names, total):
    start = Position.untouched(make_grid(9, 9), total, load_rules(names))
    with pytest.raises(TotalError, match="cannot open an area") as refusal:
        require_dealable(start, "zero")
    fewer = Position.untouched(start.geometry, refusal.value.total, start.rules)
    assert len(deal(fewer, 40, "zero", random.Random(0))) == 72


def test_a_difficulty_that_a_board_cannot_have_is_refused_with_advice():
    with pytest.raises(InputError, match=r"no expert puzzle .* they were easy.*larger board"):
        cogsweeper.generate("2x2/1", seed=1, difficulty="expert")
    assert "Did you mean 'hard'" in run("generate", "--difficulty", "hrad").err
