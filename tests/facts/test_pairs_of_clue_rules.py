"""Two rules about clues at once, as the games pair them: letters or a liar with each other kind, lists included."""

import random
from itertools import combinations, permutations

import pytest
from support import board

import cogsweeper
from cogsweeper.board.layout import Layout
from cogsweeper.game.dealer import deal

SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]
CORNERS = [(1, -1), (1, 1), (-1, 1), (-1, -1)]
SQUARES = [(x, y) for y in range(3) for x in range(3)]
FIRST_GAME = ["1L,1M", "1M,1X", "1M,1N", "1N,1X", "1L,1W"]
SECOND_GAME = [f"{outer},{inner}" for outer in ("2E", "2L") for inner in ("2X", "2D", "2M", "2A", "2P")] + ["2E,2L"]


def colours(mines, x, y):
    return sorted(sum((x + dx, y + dy) in mines for dx, dy in shape) for shape in (SIDES, CORNERS))


def count(mines, x, y):
    return [sum(colours(mines, x, y))]


def liar_sets(mines):
    """Each choice of one safe square in every row and column."""
    choices = ({(x, y) for y, x in enumerate(columns)} for columns in permutations(range(3)))
    return [liars for liars in choices if liars.isdisjoint(mines)]


def readings(true, is_liar):
    """The sorted lists that a clue may show. A liar has one number off by 1."""
    if not is_liar:
        return [true]
    wrong = ([*true[:at], true[at] + error, *true[at + 1 :]] for at in range(len(true)) for error in (-1, 1))
    return [sorted(numbers) for numbers in wrong if min(numbers) >= 0]


def ways_to_fit(mines, shown, value, has_letters, has_liars):
    """How many values of the unknowns suit these mines, leaving aside the letters that no clue shows."""
    letters = sorted({part for parts in shown.values() for part in parts}) if has_letters else []
    ways = 0
    for liars in liar_sets(mines) if has_liars else [set()]:
        allowed = {square: readings(value(mines, *square), square in liars) for square in shown}
        numbers = {number for each in allowed.values() for reading in each for number in reading}
        for meanings in permutations(numbers, len(letters)):
            meaning = dict(zip(letters, meanings, strict=True)) if has_letters else {str(n): n for n in range(9)}
            ways += all(sorted(map(meaning.get, parts)) in allowed[square] for square, parts in shown.items())
    return ways


def dealt(rules, rows, total, clues, seed):
    start = board(rows, total, [rules])
    rng = random.Random(seed)
    layout = Layout.of(start.geometry, deal(start, 0, "any", rng), start.rules)
    return layout.showing(rng.sample([square for square in start.covered if square not in layout.mines], clues))


@pytest.mark.parametrize(("rules", "value"), [("2E,2X", colours), ("2L,2X", colours), ("2E,2L", count)])
@pytest.mark.parametrize("seed", range(2))
def test_the_odds_agree_with_brute_force(rules, value, seed):
    position = dealt(rules, "###/###/###", 3, 3, seed)
    shown = {SQUARES[place]: position.clue(place).text.split(",") for place in position.clues}
    covered = [square for square in SQUARES if square not in shown]
    layouts = combinations(covered, 3)
    weights = {mines: ways_to_fit(mines, shown, value, "2E" in rules, "2L" in rules) for mines in layouts}
    odds = cogsweeper.odds(position)
    for x, y in covered:
        with_mine = sum(weight for mines, weight in weights.items() if (x, y) in mines)
        assert odds[f"{'ABC'[x]}{y + 1}"] == pytest.approx(with_mine / sum(weights.values()))


@pytest.mark.parametrize("rules", FIRST_GAME + SECOND_GAME)
def test_each_pair_is_dealt_and_explained(rules):
    explanation = cogsweeper.explain(dealt(rules, "###/###/###", 3, 5, seed=1))
    assert explanation.consistent and explanation.complete and explanation.steps
    assert cogsweeper.verify(explanation).valid


def test_a_letter_for_the_size_of_a_large_group_is_read_once_it_is_settled():
    rows = ["* * * * * (A)", "* * * _ _ _", "_ _ _ # # #", "(A) # # # # #", "# # # # # #", "# # # # # #"]
    explanation = cogsweeper.why(cogsweeper.read_position("rules: letters, area\n" + "\n".join(rows)), "A")
    assert "number(A)=8" in [option for step in explanation.steps for option in step.chosen]
    assert cogsweeper.verify(explanation).valid


def test_a_list_of_letters_is_read_in_any_order_and_case():
    position = cogsweeper.read_position("rules: letters, colours\n(c,A) #\n# #")
    assert position.clue("A1").text == "A,C"


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("2E", ["letters"]),
        ("2L'", ["one-truth"]),
        ("[1Q][1W]", ["quad", "wall"]),
        ("1T', 2L", ["threes-in-line", "one-liar"]),
        ("'1T', '1W'", ["triplet", "wall"]),
    ],
)
def test_a_boards_own_line_takes_codes(line, names):
    assert cogsweeper.read_position(f"rules: {line}\n# #\n# #").rules.names == names
