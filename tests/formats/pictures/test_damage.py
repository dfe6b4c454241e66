"""However a screenshot is damaged, no route offers a move as certain unless it is so in the real game."""

import json

import pytest
from certain_moves import moves_by_route, moves_in_json, moves_in_terminal, on_real_board, still_to_make, true_moves
from damaged_screens import DAMAGE, damaged
from drawn_screens import file_of
from made_up_language import english_in, made_up
from support import ROOT, run

import cogsweeper

FAULTS = ROOT / "tests" / "faults" / "doubt"
SMALL_SIZES = [(8, 8), (9, 9), (9, 9), (12, 10)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("damage", DAMAGE)
def test_no_route_offers_a_false_certain_move(damage, seed):
    scene = damaged(damage, seed, SMALL_SIZES)
    position = cogsweeper.read_position(file_of(scene.image))
    certain = true_moves(scene.rows, scene.total)
    for route, moves in moves_by_route(position).items():
        assert on_real_board(moves, position, scene.box, scene.rows) <= certain, route


@pytest.mark.parametrize("seed", range(3))
def test_every_route_offers_moves_on_an_undamaged_board(seed):
    scene = damaged("undamaged", seed, SMALL_SIZES)
    position = cogsweeper.read_position(file_of(scene.image), mines=scene.total)
    routes = moves_by_route(position)
    wanted = still_to_make(true_moves(scene.rows, scene.total), scene.rows)
    assert still_to_make(routes["python"], scene.rows) == wanted
    assert routes["python"] == routes["json"] == routes["convert"]
    assert routes["terminal"]
    assert routes["hint"]


def test_a_grid_whose_numbers_drift_across_its_squares_loses_to_the_true_one():
    scene = damaged("hidden and degraded", 6)
    position = cogsweeper.read_position(file_of(scene.image))
    assert position.lines() == scene.rows[:6]
    assert "bottom" in (*position.doubts, *position.cropped_sides)


@pytest.mark.parametrize(("seed", "size"), [("9001-42", (5, 8)), ("9003-82", (10, 5))])
def test_a_wide_margin_of_nearly_the_colour_of_covered_squares_is_not_read_as_squares(seed, size):
    lines = cogsweeper.read_position(file_of(damaged("snipped", seed).image)).lines()
    assert (len(lines[0]), len(lines)) == size


def test_a_canvas_on_three_sides_is_no_frame_if_the_fourth_has_a_wide_margin():
    scene = damaged("marked, snipped and degraded", "9102-263")
    position = cogsweeper.read_position(file_of(scene.image))
    assert {"left", "top", "bottom"} <= {*position.doubts, *position.cropped_sides}


def test_a_line_of_canvas_that_was_taken_for_squares_is_dropped_and_confirms_no_side():
    position = cogsweeper.read_position(file_of(damaged("marked, snipped and degraded", "9301-535").image))
    assert len(position.lines()[0]) == 15
    assert {"left", "right", "bottom"} <= {*position.doubts, *position.cropped_sides}


def test_a_sliver_of_squares_in_a_windows_shadow_is_no_header():
    position = cogsweeper.read_position(file_of(damaged("hidden", "9502-353").image))
    assert "top" in (*position.doubts, *position.cropped_sides)


def test_a_column_that_a_canvas_cuts_through_is_not_read():
    position = cogsweeper.read_position(file_of(damaged("snipped", "9502-1354").image))
    assert position.lines() == ["01##1", "11###", "#####", "#####", "#####"]


def test_a_narrow_margin_opposite_a_deep_one_may_be_a_keyboard():
    position = cogsweeper.read_position(file_of(damaged("hidden and degraded", "9502-1365").image))
    assert "right" in (*position.doubts, *position.cropped_sides)


@pytest.mark.parametrize(
    ("damage", "seed"),
    [("snipped", "9502-1962"), ("snipped", "9505-1042"), ("marked, snipped and degraded", "9505-695")],
)
def test_a_colour_that_cuts_through_squares_on_one_side_is_no_margin_on_the_others(damage, seed):
    position = cogsweeper.read_position(file_of(damaged(damage, seed).image))
    assert {"left", "top", "right", "bottom"} <= {*position.doubts, *position.cropped_sides}


def test_a_canvas_that_crosses_a_margin_on_one_side_is_no_frame_on_the_others():
    position = cogsweeper.read_position(file_of(damaged("marked, snipped and degraded", "9504-535").image))
    assert {"top", "right", "bottom"} <= {*position.doubts, *position.cropped_sides}


def test_a_margin_far_deeper_than_the_others_may_be_a_cover_of_its_own_colour():
    position = cogsweeper.read_position(file_of(damaged("hidden and degraded", "9301-637").image))
    assert {"left", "top", "right", "bottom"} & {*position.doubts, *position.cropped_sides} == {"bottom"}


@pytest.mark.parametrize(
    ("name", "doubt", "mines"),
    [("toolbar", "bottom", ["M11"]), ("snip", "right", ["G1"]), ("no-counter", "total", ["E1", "H1"])],
)
def test_a_mine_that_looks_safe_is_held_back_by_every_command(name, doubt, mines):
    picture = FAULTS / f"{name}.png"
    position = cogsweeper.read_position(picture)
    assert doubt in position.doubts
    converted = run("convert", picture).out
    routes = moves_by_route(position) | {
        "command": moves_in_terminal(run("explain", picture).out),
        "converted": moves_in_json(run("explain", "-", "--json", stdin=converted).out),
    }
    for mine in mines:
        answer = cogsweeper.why(position, mine)
        assert answer.verdict == "undecided"
        assert doubt in answer.assumes
        for route, moves in routes.items():
            assert (position[mine].coordinates, False) not in moves, route


def test_a_timer_that_shows_the_usual_total_is_not_taken_for_the_counter():
    position = cogsweeper.read_position(FAULTS / "timer.png")
    assert position.total == 12
    assert not {"E1", "H1"} & set(cogsweeper.explain(position).safe)


def test_blank_squares_of_a_variant_are_read_as_covered():
    result = json.loads(run("explain", FAULTS / "variant-skin.png", "--rules", "quad", "--mines", 10, "--json").out)
    assert result["position"]["rows"] == ["1####", "2##3#", "#33#3", "#####", "#3###"]
    assert result["safe"] == ["A4"]


@pytest.mark.parametrize("name", ["toolbar", "no-counter"])
def test_every_word_of_an_answer_about_a_screenshot_is_in_the_chosen_language(name):
    position = cogsweeper.read_position(FAULTS / f"{name}.png")
    result = cogsweeper.explain(position, language=made_up())
    assert result.safe == cogsweeper.explain(position).safe
    texts = [*result.notes, *(moves.text for moves in result.conditional), *(step.text for step in result.steps)]
    assert english_in(" ".join(texts)) == []
