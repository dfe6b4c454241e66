"""The public functions, as a script or a notebook uses them."""

import nbclient
import nbformat
import numpy as np
import pytest
from support import ROOT, run

import cogsweeper
from cogsweeper import Game, InputError

BOARD = ROOT / "examples" / "beginner.txt"
LOG = ROOT / "examples" / "lost-game.jsonl"


def test_text_rows_arrays_and_paths_give_one_position(tmp_path):
    (tmp_path / "board.txt").write_text("001#\n012#\n01F#\n")
    numbers = [[0, 0, 1, 10], [0, 1, 2, 10], [0, 1, 11, 10]]
    sources = ["001#\n012#\n01F#", ["001#", "012#", "01F#"], numbers, np.array(numbers), tmp_path / "board.txt"]
    assert len({cogsweeper.read_position(source, mines=2).cells for source in sources}) == 1


def test_a_file_name_given_as_text_is_pointed_out():
    with pytest.raises(InputError, match="Path"):
        cogsweeper.read_position(str(BOARD))


def test_a_square_is_a_name_or_coordinates():
    position = cogsweeper.read_position(BOARD)
    assert cogsweeper.why(position, (4, 2)) == cogsweeper.why(position, "e3")
    assert cogsweeper.why(position, (np.int64(4), np.int64(2))).text == "E3 is safe."


def test_results_print_as_the_terminal_prints_them():
    position = cogsweeper.read_position(BOARD)
    pairs = [
        (cogsweeper.explain(position), ["explain", BOARD]),
        (cogsweeper.why(position, "E3"), ["explain", BOARD, "--why", "E3"]),
        (cogsweeper.hint(position, 2), ["explain", BOARD, "--hint", 2]),
        (cogsweeper.check(LOG), ["check", LOG]),
    ]
    for result, arguments in pairs:
        assert str(result).split()[:12] == run(*arguments).out.split()[:12]
    assert str(position).splitlines()[1].split() == list("101#1000")
    assert str(cogsweeper.verify(pairs[0][0])).startswith("Verified")


def test_a_game_is_played_checked_saved_and_taken_up_again(tmp_path):
    game = Game("beginner", seed=3)
    assert game.probe((4, 4)) == Game("beginner", seed=3).probe("E5")
    mine = cogsweeper.explain(game.position).mines[:1] or [game.position.geometry.name(game.position.covered[0])]
    game.flag(mine[0])
    assert (game.position[mine[0]].status, game.result) == ("flagged", "unfinished")
    assert game.log().end is None
    game.save(tmp_path / "game.jsonl")
    assert run("play", tmp_path / "game.jsonl", "--auto").status == 0
    assert game.autoplay() in ("won", "lost")
    assert cogsweeper.check(game).consistent
    with pytest.raises(InputError, match="already"):
        game.probe("A1")


def test_a_first_probe_is_safe_after_an_undo_too():
    for seed in range(20):
        game = Game("4x4/12", seed=seed)
        game.probe("B2")
        game.undo()
        assert game.probe("A1") != {"A1": "*"}
    assert "Lost" not in run("play", "--seed", 3, stdin="e5\nundo\na1\n").out


def test_errors_name_arguments_in_python_and_options_on_the_command_line():
    with pytest.raises(InputError, match="`no_guess=True` needs"):
        cogsweeper.check(BOARD, no_guess=True)
    assert "--no-guess needs" in run("check", BOARD, "--no-guess").err


@pytest.mark.parametrize(
    "call",
    [
        lambda: cogsweeper.read_position(7),
        lambda: cogsweeper.read_position("1#", mines="one"),
        lambda: cogsweeper.explain("1#"),
        lambda: cogsweeper.check(7),
        lambda: cogsweeper.check("no such file"),
        lambda: cogsweeper.verify(7),
        lambda: cogsweeper.hint(cogsweeper.read_position("1#"), 4),
        lambda: cogsweeper.why(cogsweeper.read_position("1#"), (5, 5)),
        lambda: cogsweeper.why(cogsweeper.read_position("1#"), 1.5),
        lambda: cogsweeper.check_engine(object()),
        lambda: Game("huge"),
        lambda: Game(first_probe="lucky"),
        lambda: Game(rules=7),
    ],
)
def test_a_wrong_argument_is_an_input_error(call):
    with pytest.raises(InputError):
        call()


def test_the_example_notebook_runs_and_draws_its_boards():
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=ROOT / "examples", timeout=600)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("data-square" in each.get("text/html", "") for each in shown) >= 3


def test_a_game_is_reviewed_under_the_total_and_rules_that_are_given():
    game = cogsweeper.Game("beginner", seed=1)
    game.autoplay()
    assert cogsweeper.review(game).consistent
    assert not cogsweeper.review(game, mines=3).consistent
    assert not cogsweeper.review(game, rules=["knight"]).consistent
