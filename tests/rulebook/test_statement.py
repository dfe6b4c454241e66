"""A player is told every rule, truly, wherever a variant's board is shown."""

import pytest
from support import run

import cogsweeper
from cogsweeper.api.board_sources import BoardSource
from cogsweeper.api.rules import check_rules, rule_file_in_text
from cogsweeper.api.turns import take_up
from cogsweeper.errors import InputError
from cogsweeper.pages.notebook import position_html
from cogsweeper.pages.picture import picture_file
from cogsweeper.pages.scene import scene_of
from cogsweeper.rulebook.language import ENGLISH, load_language
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.statement import statement_of

DERIVED = {
    "rules: [{count: {around_mine: sides, is: 0}}]": "Each mine has no mines at its sides.",
    "rules: [{count: {around_mine: [[0, 1], [1, 0], [-1, 0], [0, -1]], is: 1}}]": (
        "Each mine has exactly 1 mine at its sides."
    ),
    "rules: [{count: {around_safe: [[1, 0], [-1, -2]], is: [0, 2]}}]": (
        "Each safe square has 0 or 2 mines at these places (1 right; 1 left and 2 up)."
    ),
    "rules: [{count: {window: [[0, 0], [1, 0], [0, 1], [1, 1]], is: [1, 2, 3, 4]}}]": (
        "Each block of 2x2 on the board (lying any way) holds 1 to 4 mines."
    ),
    "rules: [{count: {window: [[2, 0], [1, 1], [0, 2]], is: [0, 1, 2]}}]": (
        "Each diagonal line of 3 squares on the board (lying any way) holds 0, 1 or 2 mines."
    ),
    "rules: [{count: {window: [[0, 0], [2, 2]], is: [0, 1]}}]": (
        "Each set of squares shaped like A1 and C3 on the board (lying any way) holds 0 or 1 mine."
    ),
    "rules: [{count: {window: line, is: share}}]": "All rows hold equally many mines, and so do all columns.",
    "rules: [{connect: {what: mines}}]": "The mines form one group, joined by sides.",
    "rules: [{connect: {what: safe, by: king, to: edge, loops: false}}]": (
        "Each group of safe squares, joined by sides or corners, reaches the edge, with no loop."
    ),
    "rules: [{groups: {size: [4, 1], by: corners}}]": (
        "Each group of mines, joined by corners only, has exactly 1 or 4 squares."
    ),
    "rules: [{groups: {fleet: [3, 1, 1], by: king}}]": (
        "The groups of mines, joined by sides or corners, are exactly these, lying any way: "
        "a straight line of 3 squares; a single square, 2 times."
    ),
    "rules: [{tile: [[0, 0], [1, 0], [0, 1]]}]": (
        "The mines split into pieces, which may touch and lie any way, "
        "and each is a set of squares shaped like A1, B1 and A2."
    ),
    "rules: [{each: mine, holds: mines(around) > 0, over: corners}]": (
        "For each mine, `mines(around) > 0`, with `around` for the squares at its corners."
    ),
    "board: {wrap: across}": "The left and right edges of the board join.",
    "clue: {over: [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]]}": (
        "A clue counts the mines at these places (a knight's move away)."
    ),
    "clue: {read: sight, over: corners}": (
        "A clue counts itself and the safe squares that it sees along the diagonals, as far as a mine or the edge."
    ),
    "clue: {off_by: [2, 0, -1]}": "A clue is 1 too low, right or 2 too high.",
    "clue: {weight: {odd: 3}}": (
        "In a clue, a mine on a shaded square counts 3, and one on an unshaded square counts 1. "
        "Squares are shaded as on a chessboard, and A1 is unshaded."
    ),
    "clue: {symbols: XYZ, over: [[-1, 0], [1, 0]]}": (
        "A clue counts the mines at these places (1 left; 1 right). "
        "A clue shows a symbol in place of its number: X for 0, Y for 1 and Z for 2."
    ),
    "clue: {over: block, covered: true}": (
        "A clue counts the mines around it and on its own square. The square that bears a clue may itself be a mine."
    ),
    "clues: {region: {read: run_count}}": (
        "A clue beside the board gives the number of runs of mines in its line or region."
    ),
    "clues: {liar: 1L, long: {like: knight, over: sides}, wall: wall}": (
        "For clues like 3Li: Each clue is off by exactly 1. A clue like 3Lo counts the mines at its sides. "
        "For clues like 3W: A clue gives the lengths of the runs of mines round it."
    ),
}


def own_file(text):
    return rule_file_in_text(text, "mine.yaml")


def told(*references, language=ENGLISH):
    return " ".join(statement_of(load_rules(references, language=language)))


@pytest.mark.parametrize(("text", "statement"), DERIVED.items())
def test_a_rule_with_no_say_is_described(text, statement):
    assert told(own_file(text)) == statement
    assert "{" not in told(own_file(text), language=load_language("zh"))


def test_a_description_stays_true_beside_another_files_clue():
    assert "runs of mines at its corners" in told("wall", own_file("clue: {over: corners}"))
    assert "counts the mines" not in told("modulo", own_file("clue: {over: corners}"))


def test_every_built_in_variant_is_told_in_its_own_words():
    for source in shelf_of("variants"):
        assert told(source)
        assert "`" not in told(source)
    assert told() == ""


@pytest.mark.parametrize(("like", "cause"), [("quad", "use: [quad]"), ("letters", "use: [letters]"), ("lair", "liar")])
def test_a_kind_takes_only_a_built_in_clue(like, cause):
    with pytest.raises(InputError, match="clues") as refusal:
        own_file(f"clues: {{x: {like}}}")
    assert cause in str(refusal.value)


def test_only_an_expression_draws_a_request_for_a_say():
    text = "clue: {weight: x + 1}\nrules:\n- count: {window: row, is: [1, 2]}\n- {each: row, holds: mines(row) > 0}"
    result = check_rules([own_file(text)])
    assert result.passed
    assert [warning.split(": ")[1] for warning in result.files[0].warnings] == ["clue", "rules[2]"]


def test_the_rule_is_shown_with_the_board_even_where_no_step_quotes_it(tmp_path):
    text = "mines: 2\n###\n###\n###\n---\nname: shy\nrules: [{count: {around_mine: sides, is: 0}}]\n"
    rule = "Each mine has no mines at its sides."
    board = tmp_path / "board.txt"
    board.write_text(text)
    page = tmp_path / "page.html"
    position = cogsweeper.read_position(text)
    assert f"Under shy: {rule}" in run("explain", str(board), "--html", str(page))[1]
    assert rule in page.read_text(encoding="utf-8")
    assert rule in position_html(position)
    assert rule in picture_file(position, cogsweeper.explain(position), "picture.svg").decode()
    assert run("play", "--rules", "apart", stdin="rules\n")[1].count("No two mines share a side.") == 2


def test_a_puzzle_that_is_handed_on_as_text_tells_its_rule_in_play():
    puzzle = cogsweeper.generate("4x4/4", own_file("rules: [{count: {around_mine: sides, is: 0}}]"), 1)
    state = take_up(BoardSource(text=puzzle.layout_text), None, ENGLISH)
    assert state.rules_in_words == "Each mine has no mines at its sides."


@pytest.mark.parametrize(
    ("rules", "shaded"),
    [
        ("multiple", ["B1", "A2"]),
        ("zero-sum", ["B1", "A2"]),
        (own_file("clues: {m: negation}"), ["B1", "A2"]),
        (own_file("clue: {weight: 1 + (x + y) % 2}"), ["B1", "A2"]),
        (own_file("clue: {weight: {even: 2, odd: 2}}"), []),
        ("quad", []),
    ],
)
def test_a_board_is_chequered_just_if_a_rule_speaks_of_it(rules, shaded):
    position = cogsweeper.read_position("##\n##", rules=[rules])
    assert [square.name for square in scene_of(position).squares if square.is_shaded] == shaded
    assert position_html(position).count('data-cell="#" data-shaded') == len(shaded)


def test_a_file_that_cannot_be_loaded_does_not_stop_a_batch(tmp_path):
    (tmp_path / "broken.yaml").write_text("rules: [", encoding="utf-8")
    status, out, _ = run("rules", "test", tmp_path / "broken.yaml", "-", "quad", stdin="clue: {ovr: king}")
    assert status == 2 and out.count("COULD NOT BE LOADED") == 2
    assert "not valid YAML" in out and "quad: valid" in out
    assert [file.loaded for file in check_rules([tmp_path / "broken.yaml", "quad"]).files] == [False, True]
