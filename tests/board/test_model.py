"""Squares, clues, positions and layouts as objects, on grids, graphs and tilings."""

import math
from dataclasses import replace

import networkx as nx
import pytest
from support import ROOT, board, rules_from

import cogsweeper
from cogsweeper.board.cells import Labelled, Mark, cell_text, parse_cell
from cogsweeper.board.geometry import Region, make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.squares import Square
from cogsweeper.board.tiling import lay_out
from cogsweeper.errors import InputError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import facts_by_square
from cogsweeper.facts.propagation import consequences
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.trace.record import PositionRecord, position_of, record_of

KINDS = rules_from("clues: {plus: {over: sides, drawn: '+#'}, apart: {holds: run_count(around) > 1}}")


def names(squares):
    return {square.name for square in squares}


def stored(position):
    return position_of(PositionRecord.model_validate_json(record_of(position).model_dump_json()))


def test_the_sets_that_deductions_intersect_are_the_squares_covered_neighbours(monkeypatch):
    position = board("####/_12_")
    assert names(position["B2"].covered_neighbours & position["C2"].covered_neighbours) == {"B1", "C1"}
    monkeypatch.setattr(Square, "covered_neighbours", property(lambda _: frozenset([position["D1"]])))
    assert [fact.scope for fact in problem_of(position).facts] == [(3,), (3,)]


def test_a_clue_knows_its_place_kind_and_squares():
    position = board("# * #1 / # 2:plus #", rules=KINDS).with_clue("ROW 1", 2)
    plus, covered, margin = map(position.clue, ["B2", "c1", "row 1"])
    assert (plus.text, plus.where, names(plus.covered), names(plus.given_mines)) == (
        "+2",
        "at B2",
        {"A2", "C2"},
        {"B1"},
    )
    assert (position["C1"].status, position["C1"].number, covered.mines_needed) == ("covered", 1, 0)
    assert (margin.where, margin.on_square, names(margin.covered)) == ("for row 1", False, {"A1", "C1"})
    assert margin.fits({0, 1})
    assert not margin.fits({1})
    assert list(position.without_clues([plus.place, margin.place]).clues) == [covered.place]


def test_a_named_kind_that_counts_is_a_plain_count():
    position = board("# * # / # 2:plus #", rules=KINDS)
    assert (position["B2"].mines_needed, problem_of(position).facts[0].totals) == (1, (2,))


@pytest.mark.parametrize("token", ["3", "-2", "3,1", "1,?", "(?)", "2:plus", "?,?:a-b"])
def test_a_number_is_written_as_it_was_read(token):
    assert cell_text(parse_cell(token)) == token


def test_the_order_of_a_list_is_kept_only_where_it_says_something():
    assert board("3,1 #", rules=["wall"]).cells[0] == (1, 3)
    assert board("3,1 #", rules=rules_from("clue: {value: '[mines(up), mines(down)]'}")).cells[0] == (3, 1)


def test_a_square_may_be_given_by_its_coordinates():
    position = board("12#/###")
    assert position[1, 0] == position["b1"]
    with pytest.raises(InputError, match=r"\(3, 0\) is off the board, which runs from \(0, 0\) to \(2, 1\)"):
        position[3, 0]
    with pytest.raises(InputError, match="off the board"):
        position[-1, 0]
    with pytest.raises(InputError, match="not the name of a square"):
        position[0.5, 1]


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("A1", "A1 has two clues"),
        ("row 3", "no row 3"),
        (Region("B1", (1,)), "the name of a square"),
        (Region("red", (1, 1)), "lists a square twice"),
    ],
)
def test_a_clue_in_a_wrong_place_is_refused(where, message):
    with pytest.raises(InputError, match=message):
        board("1#/##").with_clue(where, 1)


def test_an_unknown_kind_is_named():
    with pytest.raises(InputError, match=r"no kind of clue called 'plos'\. Did you mean 'plus'"):
        cogsweeper.explain(board("1:plos #", rules=KINDS))


def test_a_trace_keeps_every_clue():
    position = board("#1 F2:apart *1,? / _0 1:plus #", 2, KINDS).with_clue("column B", 1)
    position = position.with_clue(Region("red", (5, 0), (1.5, 2.0), "#f00"), Labelled("apart", (2,)))
    back = stored(position)
    assert (back.cells, back.posted, back.geometry.regions) == (
        position.cells,
        position.posted,
        position.geometry.regions,
    )


def test_under_mosaic_a_bare_number_stays_covered():
    position = board("4#/##").under(load_rules(["mosaic"]))
    assert (position.cells[0], position.posted, position.lines()) == (Mark.COVERED, {0: 4}, ["4#", "##"])
    assert stored(position.showing({0: Mark.FLAG})).lines() == ["F4 #", "# #"]


def test_a_directed_graph_keeps_its_direction():
    position = cogsweeper.position_on_graph(nx.DiGraph([("a", "b"), ("c", "a"), ("c", "d")]), {"a": 1})
    assert cogsweeper.explain(position).mines == ["b"]
    assert set(stored(position).geometry.graph().edges) == {("a", "b"), ("c", "a"), ("c", "d")}
    assert cogsweeper.verify(cogsweeper.explain(position)).valid


def test_a_board_may_be_cropped_on_some_sides_only():
    position = board("1#/__")
    assert cogsweeper.explain(position.cropped()).mines == []
    assert cogsweeper.explain(position.cropped(["right", "bottom"])).mines == ["B1"]
    assert stored(position.cropped(["top"])).under(load_rules(["hex"])).cropped_sides == ("top",)
    assert position_of(PositionRecord(rows=["1#"], crop=True)).cropped_sides == ("left", "top", "right", "bottom")


def test_a_layout_shows_each_square_in_its_own_way():
    layout = Layout(make_grid(3, 2, KINDS), frozenset({0, 2}), KINDS, silent=frozenset({3}), tells_total=False)
    layout = replace(layout, kinds={0: "plus", 4: "apart"}, opened=frozenset({0, 1, 3, 4}))
    assert layout.start().lines() == ["*0:plus 2 #", "_ 2:apart #"]
    assert layout.start().total is None
    with pytest.raises(InputError, match="no apart clue can stand at A2"):
        layout.number(3, "apart")


def test_a_weight_may_leave_out_or_double_particular_squares():
    rules = rules_from("clue: {weight: 0 if x == width - 1 and y == height - 1 else 2 if dx == 1 else 1}")
    for side in (2, 3):
        layout = Layout(make_grid(side, side, rules), frozenset({1, side, side * side - 1}), rules)
        assert layout.cell(0) == 3
    assert layout.cell(4) == 2


def square_at(x, y, side=1.0):
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]


def test_a_tiling_names_its_squares_by_where_they_are_drawn():
    outlines = [square_at(10, 10), square_at(11, 11), square_at(10, 11.1)]
    grid, rules, squares = lay_out(outlines, [[1], [0, 2], []])
    assert list(map(grid.name, squares)) == ["A1", "B2", "A2"]
    back = stored(Layout(grid, frozenset(squares[1:2]), rules).showing(squares[::2]))
    assert back.lines() == ["1~", "0#"]
    assert back.geometry.outlines[squares[1]] == outlines[1]


def test_squares_that_keep_to_no_columns_still_get_distinct_names():
    ring = [square_at(6 * math.cos(step / 5), 6 * math.sin(step / 5), 1.1) for step in range(31)]
    grid, _, squares = lay_out([*ring, ring[0]], [[]] * 32)
    assert sorted(squares) == list(grid.squares)


def test_a_board_that_is_not_the_rules_own_is_refused():
    rules = rules_from("board: {squares: {A1: {touches: [B2]}, B2: {touches: []}}}")
    with pytest.raises(InputError, match="no square B1; write ~"):
        board("##/~#", rules=rules)
    with pytest.raises(InputError, match="is 2x2, but this one is 3x1"):
        board("###", rules=rules)
    with pytest.raises(InputError, match="whole layers of 2x2"):
        board("###", rules=rules_from("board: {layer: [2, 2]}"))


def test_triangles_touch_just_where_their_outlines_do():
    grid = make_grid(9, 5, load_rules([ROOT / "examples" / "variants" / "triangles.yaml"]))
    corners = {square: {(round(x, 2), round(y, 2)) for x, y in points} for square, points in grid.outlines.items()}
    for square in grid.squares:
        assert set(grid.neighbours(square)) == {each for each in corners if corners[each] & corners[square]} - {square}


@pytest.mark.parametrize(("over", "steps"), [("king", max), ("sides", sum)])
def test_layers_are_further_dimensions(over, steps):
    grid = make_grid(9, 6, rules_from(f"board: {{layer: [3, 2]}}\nclue: {{over: {over}}}"))
    points = {square: (*divmod(square % 9, 3), *divmod(square // 9, 2)) for square in grid.squares}
    for square, point in points.items():
        near = {each for each in points if steps(abs(a - b) for a, b in zip(point, points[each], strict=True)) == 1}
        assert set(grid.neighbours(square)) == near


def test_propagation_tells_each_consequence_and_stops_at_a_failure():
    problem = problem_of(board("#1#1#0"))
    index, known = facts_by_square(problem.facts, problem.known), {**problem.known, 0: True}
    told = [forced for _, forced in consequences(index[0], index, known)]
    assert told == [{2: False}, {4: True}, None]


@pytest.mark.parametrize("rules", ["use: [wall]", "clue: {value: longest(king)}"])
def test_runs_need_squares_that_have_an_order(rules):
    with pytest.raises(InputError, match="no such order"):
        cogsweeper.explain(board("1###/####", rules=rules_from(f"board: {{layer: [2, 2]}}\n{rules}")))
    with pytest.raises(InputError, match="no such order"):
        cogsweeper.explain(cogsweeper.position_on_graph(nx.path_graph(3), {1: 1}, rules=rules_from(rules).sources))


def test_a_square_shows_no_number_where_its_clue_could_not_hold():
    rules = rules_from("clue: {holds: run_count(around) < 2}")
    assert Layout(make_grid(4, 1, rules), frozenset({0, 2}), rules).showing([1, 3]).lines() == ["#_#1"]


def test_the_runs_of_a_long_line_are_within_reach():
    position = board("#" * 40, rules=rules_from("clues: {region: {value: runs(line)}}")).with_clue("row 1", (20, 9, 8))
    assert len(cogsweeper.explain(position).mines) == 19 + 8 + 7
