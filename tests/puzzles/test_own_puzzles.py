"""A designer's path: generate, edit, check, print."""

import json

import pytest
from support import run

import cogsweeper


@pytest.mark.parametrize(
    ("rules", "difficulty"), [((), "easy"), ((), "hard"), ("quad", "medium"), ("liar", "medium"), ("mosaic", "easy")]
)
def test_a_generated_puzzle_needs_no_guess_and_keeps_its_grade(rules, difficulty):
    puzzle = cogsweeper.generate("6x6/12", rules, seed=1, difficulty=difficulty)
    result = run("check", "--no-guess", "-", stdin=puzzle.text)
    assert (result.status, f"It is {difficulty}" in result.out) == (0, True)
    assert cogsweeper.check(puzzle.position, no_guess=True).no_guess


def test_without_one_solution_there_is_no_grade_and_no_sheet():
    assert "more than one solution" in run("check", "--no-guess", "-", stdin="mines: 1\n1#\n##").err
    assert not json.loads(run("check", "--no-guess", "--json", "-", stdin="4#\n##").out)["consistent"]
    assert "exactly one solution" in run("convert", "-", "--to", "sheet", stdin="mines: 1\n1#\n##").err


@pytest.mark.parametrize("kind", [(), ("--played",)])
def test_a_file_of_puzzles_is_printed_as_generate_prints_them(kind, tmp_path):
    text, fresh, sheet = (tmp_path / name for name in ("puzzles.txt", "fresh.html", "sheet.html"))
    run("generate", "--level", "6x6/9", "--seed", 1, "--count", 2, "-o", text, "--html", fresh, *kind)
    assert run("convert", text, sheet).status == 0
    old, new = (page.read_text(encoding="utf-8") for page in (fresh, sheet))
    assert new == old.replace(" · seed 1", "").replace(" · seed 2", "")


def test_a_sheet_tells_of_blank_squares_and_of_clues_in_the_margin():
    sheet = run("convert", "-", "--to", "sheet", stdin="mines: 1\nrow clues: 1 .\n#_\n##").out
    assert "a column or a region counts the mines in it. A square with a cross is safe." in sheet
