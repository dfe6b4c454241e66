"""Estimates against exact counts, and the dealer against the uniform distribution."""

import random
import runpy
from collections import Counter
from dataclasses import replace

import pytest
from scipy.stats import chisquare
from support import FIRST_TWO_SETS, ROOT, all_layouts, board, random_position, random_rules, rules_from

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import propagated
from cogsweeper.kernels.sampling import gibbs
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.counting.exact import QUICK_STATES, Tally, diagrams_of
from cogsweeper.solver.position_survey import survey
from cogsweeper.solver.sampling import drawing, kernel_facts, piece_board, sampler
from cogsweeper.solver.sampling.by_pieces import estimate_by_pieces, lone_rule_of_pieces
from cogsweeper.solver.sampling.drawing import draw_by_chain, draw_layout
from cogsweeper.solver.sampling.estimate import estimate_odds
from cogsweeper.solver.sat.backbone import backbone

COMPILED = not gibbs.__file__.endswith(".py")
needs_speed = pytest.mark.skipif(not COMPILED, reason="too slow where the kernels are not compiled")


def scattered(name, width, height, mines, share, seed):
    rules, rng = load_rules([name] if name else []), random.Random(seed)
    start = Position.untouched(make_grid(width, height, rules), mines, rules)
    layout, reader = draw_layout(problem_of(start), rng), ClueReader(start.geometry, rules.clue)
    safe = [square for square in start.covered if square not in layout]
    return start.showing({s: rng.choice(reader.may_show(s, layout)) for s in rng.sample(safe, int(share * len(safe)))})


def settled(position):
    problem = problem_of(position)
    return problem.knowing(propagated(problem.facts, problem.known))


def miss_and_error(position, states=0):
    """How far the worst square of a forced estimate is from the count, and the error that it claims."""
    problem = settled(position)
    found = backbone(problem, use_total=True)
    problem = problem.knowing({**problem.known, **found.certain})
    exact = Tally(problem, diagrams_of(problem, limits.COUNT_STATES)).chances().by_square
    estimate = estimate_odds(problem, found.witnesses, False, states)
    assert all(0 < chance < 1 for chance in estimate.by_square.values())
    return max((abs(estimate.by_square[square] - exact[square]) for square in exact), default=0), estimate.error


def run_as_plain_python(monkeypatch, kernels, users):
    for name in kernels:
        for key, value in runpy.run_path(str(ROOT / "cogsweeper" / "kernels" / "sampling" / f"{name}.py")).items():
            for module in users:
                if isinstance(value, type) and key[0].isupper() and hasattr(module, key):
                    monkeypatch.setattr(module, key, value)


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(limits, "SAMPLE_WORK", 2_000_000)
    monkeypatch.setattr(limits, "PIECE_WORK", 4_000_000)
    monkeypatch.setattr(limits, "DEAL_WORK", 300_000)
    monkeypatch.setattr(drawing, "DEAL_WORK_A_SQUARE", 5_000)


@needs_speed
def test_every_square_is_within_the_stated_error_19_times_in_20(brief):
    mines = {"pairs-apart": 6, "dual": 8, "balance": 12, "quad": 13, "fours": 8}
    results = [
        miss_and_error(scattered(name, 6, 6, mines.get(name, 10), 0.15, seed))
        for name in FIRST_TWO_SETS
        for seed in range(3)
    ]
    sampled = [(miss, error) for miss, error in results if error is not None]
    assert len(sampled) > 50 and sum(miss > error for miss, error in sampled) <= len(sampled) // 10
    assert sorted(error for _, error in sampled)[len(sampled) // 2] < 0.1


@needs_speed
def test_estimates_hold_under_random_rule_files_with_a_total_or_a_density(brief):
    rng, results = random.Random(5), []
    while len(results) < 40:
        position = replace(random_position(rng, random_rules(rng), covered=12), density=0.3)
        if survey(position).consistent:
            results.append(miss_and_error(position))
    assert sum(miss > (error or 1e-9) for miss, error in results) <= 4


@needs_speed
@pytest.mark.parametrize(("name", "mines", "share"), [(None, 110, 0.3), ("pairs-apart", 80, 0.22)])
def test_a_large_board_is_within_its_error(name, mines, share):
    miss, error = miss_and_error(scattered(name, 30, 16, mines, share, 2))
    assert miss < error < 0.6


def by_pieces(problem):
    part = sampler.part_in_facts(problem)
    tile = lone_rule_of_pieces(problem, part)
    return tile and estimate_by_pieces(problem, part, tile, backbone(problem, use_total=True).witnesses)


@needs_speed
@pytest.mark.parametrize("clues", [[], ["liar"], ["negation"], ["knight"]])
@pytest.mark.parametrize(("pieces", "mines"), [("pairs", 8), (str(ROOT / "examples/variants/l-shapes.yaml"), 6)])
def test_moving_whole_pieces_gives_the_odds_of_brute_force(pieces, mines, clues, brief):
    """So crowded that many layouts split in several ways, and each must still count once."""
    rng, rules = random.Random(str(clues)), load_rules([pieces, *clues])
    start = Position.untouched(make_grid(4, 4, rules), mines, rules)
    layout, reader = draw_layout(problem_of(start), rng), ClueReader(start.geometry, rules.clue)
    clue = rng.choice([square for square in start.covered if square not in layout])
    position = start.showing({clue: reader.may_show(clue, layout)[0], min(layout): Mark.MINE})
    estimate = by_pieces(settled(position))
    odds, error = estimate.by_square, estimate.error
    layouts = all_layouts(position)
    assert max(abs(sum(s in each for each in layouts) / len(layouts) - odds[s]) for s in odds) < error < 0.06


@needs_speed
def test_pairs_on_an_open_expert_board_are_estimated_closely():
    assert survey(scattered("pairs", 30, 16, 80, 0.05, 0)).odds().error <= 0.05
    miss, error = miss_and_error(scattered("pairs", 32, 5, 50, 0.05, 0))
    assert miss < error <= 0.05


def test_plain_python_moves_pieces_as_the_compiled_kernels_do(monkeypatch):
    monkeypatch.setattr(limits, "PIECE_WORK", 200_000)
    monkeypatch.setenv("COGSWEEPER_EFFORT", "full")
    problem = settled(board("1###/####/##1#/####", 4, ["pairs"]))
    compiled = by_pieces(problem)
    run_as_plain_python(monkeypatch, ("whole_board_rules", "blocks", "pieces"), (kernel_facts, piece_board))
    assert by_pieces(problem) == compiled


def test_parts_that_can_be_counted_are_not_sampled():
    miss, error = miss_and_error(scattered(None, 20, 20, 70, 0.15, 1), QUICK_STATES)
    assert error is None and miss < 1e-12


def test_the_error_is_large_when_chains_cannot_mix(brief):
    """Mines and safe squares alternate along one row: the two layouts differ everywhere, and no block spans it."""
    rules = rules_from("rules: [{count: {window: [[0, 0], [1, 0]], is: [1]}}]")
    problem = problem_of(board("#" * 500, 250, rules))
    assert estimate_odds(problem, [frozenset(range(start, 500, 2)) for start in (0, 1)], False).error >= 0.5


def test_an_estimate_repeats_and_plain_python_gives_the_compiled_answer(monkeypatch):
    monkeypatch.setattr(limits, "SAMPLE_WORK", 100_000)
    monkeypatch.setenv("COGSWEEPER_EFFORT", "full")
    problem = settled(board("1###/####/##1#/####", 4, ["pairs", "partition"]))
    witnesses = backbone(problem, use_total=True).witnesses
    compiled = estimate_odds(problem, witnesses, False)
    kernels = ("local_facts", "whole_board_rules", "blocks", "fillings", "gibbs")
    run_as_plain_python(monkeypatch, kernels, (kernel_facts, sampler, gibbs))
    assert estimate_odds(problem, witnesses, False) == compiled


def assert_uniform(position, draw, rounds):
    layouts, rng = all_layouts(position), random.Random(6)
    dealt = Counter(draw(rng) for _ in range(rounds * len(layouts)))
    assert set(dealt) <= set(layouts)
    assert chisquare([dealt[mines] for mines in layouts]).pvalue > 0.001


@pytest.mark.parametrize("name", ["pairs", "snake"])
def test_the_counted_dealer_is_uniform(name):
    """Under pairs, a 2x2 block splits two ways, but is one layout."""
    position = board("_##/###/###", 4, [name])
    assert_uniform(position, lambda rng: draw_layout(problem_of(position), rng), 15)


@needs_speed
@pytest.mark.parametrize(("name", "mines"), [("pairs", 4), ("snake", 4), ("outside", 2), ("quad", 3)])
def test_the_chain_dealer_is_uniform(name, mines):
    position = board("_##/###/###", mines, [name])
    problem = settled(position)
    assert_uniform(position, lambda rng: draw_by_chain(problem, rng, 30_000), 6)


@needs_speed
def test_the_chain_dealer_gives_the_odds_that_counting_assumes():
    position, rng, deals = board("/".join(["#####"] * 5), 8, ["pairs"]), random.Random(7), 150
    problem = settled(position)
    dealt = Counter(square for _ in range(deals) for square in draw_by_chain(problem, rng, 200_000))
    for square, chance in survey(position).odds().by_square.items():
        assert abs(dealt[square] / deals - chance) < 4 * (chance * (1 - chance) / deals) ** 0.5


@needs_speed
@pytest.mark.parametrize(("name", "mines"), [("pairs", 80), ("quad", 130), ("outside", 99)])
def test_a_large_deal_obeys_the_rules_and_the_total(name, mines, monkeypatch):
    monkeypatch.setattr(drawing, "DEAL_WORK_A_SQUARE", 0)
    problem = problem_of(board("/".join(["_" + "#" * 29] + ["#" * 30] * 15), mines, [name]))
    layout = draw_layout(problem, random.Random(8))
    assert len(layout) == mines and 0 not in layout and all(fact.holds(layout) for fact in problem.facts)


def test_rules_that_no_layout_meets_deal_nothing():
    assert draw_layout(problem_of(board("###/###/###", 3, ["pairs"])), random.Random(0)) is None
