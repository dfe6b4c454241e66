"""The kernels against brute force, against the general counter, and against themselves uncompiled."""

import math
import random
from array import array
from functools import cache

import pytest
from builds import output_of_both_builds
from support import all_layouts, board, cases, random_position

from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.guessing.formulas import Formulas, outlook_network
from cogsweeper.guessing.guesser import NO_LIMIT
from cogsweeper.kernels.counting import field
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.counting.graph import classic_grid, from_lists
from cogsweeper.kernels.counting.status import COUNTED
from cogsweeper.kernels.search.endgame import Endgame
from cogsweeper.kernels.search.layouts import Layouts
from cogsweeper.kernels.search.lookahead import Lookahead
from cogsweeper.kernels.search.traits import TRAIT_COUNT
from cogsweeper.rulebook.guessing import METRICS, TRAITS
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.plain import count_by_kernel, plain_odds
from cogsweeper.solver.position_survey import survey

SHAPES = [(), ("torus",), ("hex",), ("knight",)]


def small_positions(count, covered=9):
    rng = random.Random(5)
    for index in range(count):
        position = random_position(rng, load_rules(SHAPES[index % 4]), covered=covered, holes=index % 3)
        if position.total is not None:
            yield position, all_layouts(position)


def scattered(side, mines, share, seed=0):
    rng, grid = random.Random(seed), make_grid(side, side)
    layout = set(rng.sample(range(grid.size), mines))
    shown = [square for square in range(grid.size) if square not in layout and rng.random() < share]
    numbers = {square: len(layout.intersection(grid.neighbours(square))) for square in shown}
    return Position.untouched(grid, mines).showing(numbers)


def by_number(geometry, layouts, square):
    parts = {}
    for mines in layouts:
        if square not in mines:
            parts.setdefault(len(mines.intersection(geometry.neighbours(square))), []).append(mines)
    return parts


def perfect_play(position):
    """Wins by first probe, from the definition: every square, every number, no pruning."""

    def after(layouts, square):
        parts = by_number(position.geometry, layouts, square).values()
        return sum(best(frozenset(part)) for part in parts if len(part) < len(layouts))

    @cache
    def best(layouts):
        return max(1, *(after(layouts, square) for square in position.covered)) if len(layouts) > 1 else 1

    return lambda layouts, square: sum(
        best(frozenset(part)) for part in by_number(position.geometry, layouts, square).values()
    )


def test_odds_match_brute_force():
    impossible = 0
    for position, layouts in small_positions(300):
        odds = plain_odds(position)
        assert (odds is None) == (not layouts)
        impossible += odds is None
        for square in position.covered if layouts else ():
            share = sum(square in mines for mines in layouts) / len(layouts)
            assert odds[square] == (share if share in (0, 1) else pytest.approx(share, abs=1e-12))
    assert impossible > 3


def test_odds_match_the_cases():
    for case in cases("classic"):
        position = board(case["board"])
        odds = dict(zip(position.geometry.name_table, plain_odds(position), strict=True))
        assert {name: odds[name] for name in case["odds"]} == pytest.approx(case["odds"], abs=1e-6)
        assert {name for name in case["odds"] if odds[name] == 0} == set(case["safe"])
        assert {name for name in case["odds"] if odds[name] == 1} == set(case["mines"])


def test_clues_need_not_see_each_other_both_ways():
    known = field.Field(from_lists([[1, 2], [], [3], []]), 2)
    assert known.load(array("i", [1, field.COVERED, field.COVERED, field.COVERED]))
    counter = Counter(known, 1000)
    assert counter.count() == COUNTED
    assert counter.risks() == [0, 0.5, 0.5, 1]


def test_the_quick_grid_is_the_ordinary_one():
    for width, height in ((1, 1), (1, 4), (5, 3)):
        graph = classic_grid(width, height)
        assert [tuple(graph.neighbours(s)) for s in range(graph.size)] == make_grid(width, height).neighbour_table


@pytest.mark.parametrize("spare", [0, 1, 150, 399, 400])
def test_certainty_survives_counts_far_beyond_floats(spare):
    """Each of 400 rows holds one mine in the middle, or two at the ends."""
    rows = ["#1#1#~", "~~~~~~"] * 400
    position = Position.from_lines(rows, 400 + spare)
    assert plain_odds(position)[0] == (spare / 400 if spare in (0, 400) else pytest.approx(spare / 400))


def test_a_vanishing_risk_is_not_zero():
    position = Position.from_lines(["#1#1#~" + "#" * 94, "~" * 6 + "#" * 94] * 300, 302)
    counts = survey(position).odds().by_square
    odds = plain_odds(position)
    assert all(0 < odds[square] < 1 and odds[square] == pytest.approx(counts[square]) for square in position.covered)


@pytest.mark.parametrize(("side", "mines", "share"), [(20, 80, 0.25), (60, 720, 0.08), (60, 2500, 0.1)])
def test_odds_match_the_general_counter_on_large_boards(side, mines, share):
    position = scattered(side, mines, share)
    odds = plain_odds(position)
    for square, chance in survey(position).odds().by_square.items():
        assert odds[square] == (chance if chance in (0, 1) else pytest.approx(chance, abs=1e-9))


def test_counting_gives_up_at_its_budget(monkeypatch):
    monkeypatch.setattr("cogsweeper.solver.plain.KERNEL_COUNT_WORK", 500)
    assert plain_odds(scattered(30, 180, 0.3)) is None


def test_only_plain_positions_are_taken():
    assert plain_odds(board("1#/##")) is None
    assert plain_odds(board("1#/##", 1, ["liar"])) is None
    assert plain_odds(board("1#/##", 10**12)) is None
    assert plain_odds(board("900 #/# #", 1)) is None
    assert plain_odds(board("-1 #/# #", 1)) is None


def test_the_endgame_search_matches_perfect_play():
    searched = 0
    for position, layouts in small_positions(250):
        if not 2 <= len(layouts) <= 40:
            continue
        table = Layouts(count_by_kernel(position))
        table.choose_whole_board()
        assert table.fill(len(layouts))
        assert table.count == len(layouts)
        twin, search = perfect_play(position), Endgame(table)
        squares = list(table.squares[: table.columns])
        # Squares that single clues prove safe are not in the table, though probing them would help.
        if any(all(square not in mines for mines in layouts) for square in set(position.covered) - set(squares)):
            continue
        search.prepare(table.columns, 10**9)
        for column, square in enumerate(squares):
            assert search.wins_after(column, 0) == twin(layouts, square)
        searched += 1
    assert searched > 40


def test_looking_ahead_gives_each_number_its_chance_and_leaves_no_trace():
    for position, layouts in small_positions(60):
        if len(layouts) < 2:
            continue
        counter = count_by_kernel(position)
        ahead, before = Lookahead(counter, 1, 0), counter.field.shown()
        ahead.begin()
        for square in counter.field.undecided_squares():
            parts = by_number(position.geometry, layouts, square)
            if parts:
                assert ahead.examine(square, None, 2, NO_LIMIT)
                survived = sum(map(len, parts.values()))
                expected = {number: len(part) / survived for number, part in parts.items()}
                assert {n: chance for n, chance in enumerate(ahead.chance_of) if chance} == pytest.approx(expected)
        assert counter.field.shown() == before


def is_won_by_likely_moves(counter, traits, geometry, mines, square):
    changes, won = counter.field.changes, False
    while square >= 0 and square not in mines and not won:
        counter.field.uncover(square, len(mines.intersection(geometry.neighbours(square))))
        assert counter.field.propagate()
        assert counter.count() == COUNTED
        traits.read(1)
        won = traits.doubtful == 0
        square = traits.moves[0] if not won and traits.find_moves(1) else -1
    counter.field.undo(changes)
    return won


def test_following_every_line_matches_playing_each_layout():
    # Lines that stop short are worth nothing, so only outright wins are counted.
    outright = Formulas(["log(survival)", "-100 if doubtful > 0 else 0"]).valuation()
    compared = 0
    for position, layouts in small_positions(60):
        if len(layouts) < 2:
            continue
        counter = count_by_kernel(position)
        ahead, changes = Lookahead(counter, 1, 0), counter.field.changes
        ahead.begin()
        for square in counter.field.undecided_squares():
            if survived := [mines for mines in layouts if square not in mines]:
                geometry = position.geometry
                won = [is_won_by_likely_moves(counter, ahead.traits, geometry, each, square) for each in survived]
                assert ahead.examine(square, outright, 1e-9, NO_LIMIT)
                assert ahead.worth == pytest.approx(sum(won) / len(won), abs=1e-9)
                assert counter.field.changes == changes
                compared += 0 < sum(won) < len(won)
    assert compared > 30


@pytest.mark.parametrize("breadth", [1, 3])
def test_the_recorded_ends_of_lines_give_the_worth_and_a_spent_budget_gives_nothing(breadth):
    counter = count_by_kernel(board("1########" + "/#########" * 8, 16))
    ahead, network = Lookahead(counter, breadth, 1), outlook_network().valuation()
    ahead.begin()
    changes = counter.field.changes
    for square in (2, 8, 40):
        assert ahead.examine(square, network, 0.02, NO_LIMIT)
        unrecorded, ahead.ends, ahead.shares = ahead.worth, [], []
        assert ahead.examine(square, network, 0.02, NO_LIMIT)
        assert len(ahead.ends) > 20
        assert sum(ahead.shares) == pytest.approx(1)
        mean = sum(share * network.worth(traits) for share, traits in zip(ahead.shares, ahead.ends, strict=True))
        assert mean == pytest.approx(unrecorded, abs=1e-12)
        ahead.ends, ahead.shares = None, []
        assert not ahead.examine(square, network, 0.01, counter.work + 1)
        assert counter.field.changes == changes


def test_traits_come_in_the_order_of_their_names():
    counter = count_by_kernel(board("1###/####/####", 3))
    ahead = Lookahead(counter, 1, 0)
    ahead.begin()
    ahead.traits.read(0.75)
    assert ahead.traits.written == TRAIT_COUNT == len(TRAITS)
    traits = dict(zip(TRAITS, ahead.traits.values, strict=True))
    expected = {"survival": 0.75, "uncertainty": math.log(3 * 28), "doubtful": 11, "hidden_mines": 3, "interior": 8}
    expected |= {"density": 0.25, "corners": 3, "free": 0, "frontier_risk": 1 / 3, "guess_risk": 0.25, "groups": 1}
    assert {name: traits[name] for name in expected} == pytest.approx(expected)


def random_formula(rng, depth):
    if depth == 0:
        return rng.choice(["free", "spare", "density", "0", "2", "0.5"])
    a, b, c, d = (random_formula(rng, depth - 1) for _ in range(4))
    sign = rng.choice(["<", "<=", ">", ">=", "==", "!="])
    tests = [f"{a} {sign} {b}", f"not {a} {sign} {b} < {c}", f"{a} {sign} {b} and true", f"false or {a} {sign} {b}"]
    forms = [f"{a} {rng.choice('+-*/')} {b}", f"-{a}", f"{c} if {rng.choice(tests)} else {d}"]
    return f"({rng.choice([*forms, *forms, f'min({a}, {b})', f'max({a}, {b})', f'abs({a})', f'log({a})'])})"


def test_formulas_in_the_kernel_agree_with_the_expression_language():
    rng = random.Random(0)
    for _ in range(150):
        texts = [random_formula(rng, 2) for _ in range(3)]
        traits = {name: rng.choice([0, 0.5, 2, 3]) for name in TRAITS}
        valuation = Formulas(texts).valuation()
        valuation.worth(array("d", traits.values()))
        assert list(valuation.units) == pytest.approx([METRICS.parse(text).evaluate(traits) for text in texts])


def test_a_network_rectifies_its_hidden_units():
    network = Formulas(["density", "min(free, 1)"], [[[0, 0], [1, -1], [2, 0]], [[0.5], [1], [10]]]).valuation()
    traits = dict.fromkeys(TRAITS, 1) | {"survival": 0.5, "density": 0.5, "free": 7}
    assert network.worth(array("d", traits.values())) == pytest.approx(0.5 / (1 + math.exp(-3)))


def test_uncompiled_kernels_play_the_same_games(tmp_path):
    script = (
        "from cogsweeper.game.levels import Level\n"
        "from cogsweeper.simulation.players import bulk_player\n"
        "from cogsweeper.rulebook.rulebook import CLASSIC\n"
        "player = bulk_player(Level(12, 9, 22), CLASSIC, 'safe', 'best')\n"
        "print([vars(player.play(str(seed))) for seed in range(5)])"
    )
    plain, installed = output_of_both_builds(script, tmp_path)
    assert "'won': True" in plain
    assert plain == installed
