"""`generate` makes what a rule file describes: margins, mixed kinds and unknowns, and nothing under an idle rule."""

import json
from itertools import combinations, groupby, product

import pytest
from support import ROOT, all_layouts, board, run

import cogsweeper
from cogsweeper.api.rules import rule_file_in_text
from cogsweeper.errors import InputError, RuleWarning
from cogsweeper.pages.puzzle_sheet import sheet_page, task_of

EXAMPLES = ROOT / "examples" / "variants"
MARGIN_ONLY = ROOT / "tests" / "faults" / "rules" / "margin-only.yaml"


def own_file(text):
    return rule_file_in_text(f"name: mine\n{text}", "mine.yaml")


def made(level, rules, seed=1, **options):
    """A puzzle whose steps are verified, and the position that its text gives with no file at hand."""
    puzzle = cogsweeper.generate(level, rules, seed, **options)
    assert cogsweeper.verify(puzzle).valid
    return puzzle, cogsweeper.read_position(puzzle.text)


def kinds_in(position):
    return {position.clue(place).kind_name for place in position.clues}


@pytest.mark.parametrize("seed", range(3))
def test_a_nonogram_has_a_full_margin_and_one_picture(seed):
    puzzle, position = made("4x3/6", MARGIN_ONLY, seed)
    assert not position.numbers
    assert len(position.posted) == 4 + 3

    def runs(mines):
        lines = [*position.geometry.lines("row").values(), *position.geometry.lines("column").values()]
        return [[len(list(run)) for is_mine, run in groupby(line, mines.__contains__) if is_mine] for line in lines]

    solution = set(map(position.geometry.find, puzzle.mines))
    assert [set(mines) for mines in combinations(position.covered, 6) if runs(mines) == runs(solution)] == [solution]


def test_a_margin_that_cannot_be_enough_gets_some_safe_squares():
    puzzle, position = made("4x4/8", own_file("clues: {region: {at: row}}"))
    assert [position.geometry.name(place) for place in position.posted] == ["row 1", "row 2", "row 3", "row 4"]
    assert position.uncovered
    assert len(all_layouts(position)) == 1
    assert "A square with a cross is safe." in task_of(puzzle)
    assert not any("touch it" in sentence for sentence in task_of(puzzle))


@pytest.mark.parametrize("options", [{}, {"minimal": True}, {"difficulty": "medium"}, {"played": True}])
def test_each_kind_of_a_mixed_file_appears(options):
    text = "clues: {W: wall, X: 1X, region: {}}"
    puzzle, position = made("5x4/7", own_file(text), **options)
    assert kinds_in(puzzle.solution) == {"", "W", "X", "region"}
    assert position.clues == {
        position.geometry.find_place(puzzle.position.geometry.name(place)): number
        for place, number in puzzle.position.clues.items()
    }
    if not puzzle.played:
        assert cogsweeper.check(position).unique
    assert "For clues like 3W:" in sheet_page([puzzle])


def test_a_kind_may_stand_on_mines():
    _, position = made("5x5/9", EXAMPLES / "snake-puzzle.yaml")
    assert [position.tokens()[mine] for mine in position.shown_mines] == ["*1:end", "*1:end"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("rules: [{count: {window: [[0, 0], [9, 0]], is: 1}}]", {}, "'mine' rules out no layout on 4x4"),
        ("rules: [{count: {window: [[0, 0], [9, 0]], is: 1}}]", {"no_guess": True}, "rules out no layout"),
        ("clues: {region: {}}", {"no_guess": True}, "a probe shows no number"),
        ("clues: {region: {}}", {"played": True}, "a probe shows no number"),
        ("clues: {never: {holds: mines(around) > 8, say: Never.}}", {}, "makes use of mine"),
    ],
)
def test_no_puzzle_bears_the_name_of_an_idle_rule(text, options, cause):
    with pytest.raises(InputError, match=cause):
        cogsweeper.generate("4x4/4", own_file(text), 1, **options)


def test_the_solution_uses_even_a_rule_that_seldom_matters():
    for seed in range(3):
        puzzle = cogsweeper.generate("4x4/4", "triplet", seed)
        assert any("triplet" in step.rules for step in puzzle.steps)


def test_the_designer_is_asked_for_a_say_and_the_player_gets_the_expression():
    with pytest.warns(RuleWarning, match="clue: add a `say`"):
        puzzle, _ = made("4x4/4", own_file("clue: {value: mines(around) % 4}"))
    assert "A clue gives `mines(around) % 4`." in task_of(puzzle)


@pytest.mark.parametrize("name", ["blind-spot", "one-liar", "one-truth", "letters", "column-letters", "double"])
@pytest.mark.parametrize("options", [{"minimal": True}, {"played": True}])
def test_puzzles_under_unknowns(name, options, tmp_path):
    puzzle, position = made("4x4/5", name, **options)
    path = tmp_path / "puzzle.txt"
    path.write_text(puzzle.text)
    assert json.loads(run("check", "--no-guess", "--json", path).out)["no_guess"]
    if puzzle.minimal:
        report = cogsweeper.check(position)
        assert (report.unique, report.spare_clues, report.layouts) == (True, [], [puzzle.mines])


def test_one_solution_includes_the_second_mines():
    puzzle, position = made("3x3/5", "double", minimal=True)
    fitting = []
    for counts in product(range(3), repeat=len(position.covered)):
        mines = dict(zip(position.covered, counts, strict=True))
        neighbours = position.geometry.neighbours
        seen = {place: sum(mines.get(each, 0) for each in neighbours(place)) for place in position.clues}
        if sum(counts) == 5 and seen == position.clues:
            fitting.append([f"second({position.geometry.name(square)})" for square in mines if mines[square] == 2])
    assert fitting == [puzzle.unknowns]

    report = cogsweeper.check(board("* 3 *", 3, ["double"]))
    assert report.unique is False
    assert "not how many mines lie on A1 or C1" in report.verdict


def test_the_total_is_counted_truly_once_a_second_mine_is_found():
    explanation = cogsweeper.explain(board("##11\n0##4\n####\n#1##", 5, ["double"]))
    assert "D4" in explanation.mines
    assert cogsweeper.verify(explanation).valid


def test_letters_of_two_counts_come_with_mines_to_start_from():
    _, position = made("5x5/10", "double-letters")
    assert position.shown_mines
    assert len(position.covered) > 10 - len(position.shown_mines)


@pytest.mark.parametrize(("level", "first"), [("6x6/6", "B2"), ("5x5/13", None)])
def test_a_board_that_needs_no_guess_has_the_named_kinds(level, first):
    rules = own_file("clues: {W: wall, X: cross}")
    puzzle = cogsweeper.generate(level, rules, 1, no_guess=True, first=first)
    assert ":W" in puzzle.text and ":X" in puzzle.text
    assert first in (None, puzzle.first)
    assert json.loads(run("check", "--no-guess", "--json", "-", stdin=puzzle.text).out)["no_guess"] is True
