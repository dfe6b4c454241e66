"""Costs and unavoidable guesses, against playing out every layout."""

import json
import random
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pytest
from spellings import REPLAYS, rawvf, with_real_replays
from support import all_layouts

from cogsweeper.api.reviews import review
from cogsweeper.formats.read_any import read_text
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.reviewing.costs import charges_of
from cogsweeper.reviewing.games import review_game
from cogsweeper.reviewing.models import ReviewedMove
from cogsweeper.reviewing.retracing import position_before


class Endgame:
    def __init__(self, position):
        self.squares, self.around = position.covered, position.geometry.neighbours
        self.layouts = frozenset(all_layouts(position))
        self.wins = cache(self.wins)

    def parts(self, layouts, probed):
        """The layouts that survive, by what they show."""
        parts = defaultdict(set)
        for mines in (mines for mines in layouts if mines.isdisjoint(probed)):
            parts[tuple(len(mines.intersection(self.around(square))) for square in probed)].add(mines)
        return list(map(frozenset, parts.values()))

    def wins(self, layouts):
        splits = (self.parts(layouts, [square]) for square in self.squares)
        return max((sum(map(self.wins, parts)) for parts in splits if parts != [layouts]), default=1) or 1

    def cost(self, probed):
        played = sum(map(self.wins, self.parts(self.layouts, probed)))
        return (self.wins(self.layouts) - played) / len(self.layouts)

    def risks_after_safe_moves(self, layouts, square):
        for safe in set(self.squares) - frozenset.union(*layouts):
            if len(parts := self.parts(layouts, [safe])) > 1:
                return set().union(*(self.risks_after_safe_moves(part, square) for part in parts))
        return {round(sum(square in mines for mines in layouts) / len(layouts), 9)}


def reckless_game(seed):
    """It guesses at will, by probes and by chords on hunches, and is mostly lucky."""
    rng = random.Random(seed)
    game = Game(
        Level(*rng.choice([(5, 4, 4), (6, 3, 4), (4, 4, 4), (7, 2, 3), (6, 4, 5)])), seed=seed, first_probe="zero"
    )
    game.apply("probe", rng.choice([0, game.grid.size - 1]))
    while not game.is_over:
        square, mines = rng.choice(game.position.covered), game.layout.mines
        if square not in mines or rng.random() < 0.05:
            game.apply("probe", square)
        elif game.apply("flag", square):
            game.apply("chord", rng.choice(game.grid.neighbours(square)))
    return game


def test_costs_and_unavoidable_guesses_agree_with_brute_force():
    seen = Counter()
    for seed in range(150):
        result = review_game(reckless_game(seed).log(), brief=True)
        for move in result.moves:
            position = position_before(result, move.number)
            if move.type == "flag" or move.verdict in ("first", "proven") or len(position.covered) > 11:
                continue
            endgame, targets = Endgame(position), [*map(position.geometry.find, move.targets)]
            assert (move.cost, move.cost_method) == (pytest.approx(endgame.cost(targets)), "exact"), (seed, move.number)
            assert move.is_mistake == (move.cost >= 0.02 or (move.verdict != "forced_guess" and move.cost > 0))
            has_safe = bool(set(position.covered) - frozenset.union(*endgame.layouts))
            if move.verdict == "forced_guess" and has_safe:
                for target in targets:
                    assert len(endgame.risks_after_safe_moves(endgame.layouts, target)) == 1, (seed, move.number)
                assert move.sealed
            if move.verdict == "needless_guess" and len(endgame.layouts) == 2:
                assert {0, 1} <= set().union(*(endgame.risks_after_safe_moves(endgame.layouts, t) for t in targets))
            seen[move.verdict, has_safe] += 1
            seen["chord"] += move.type == "chord" and len(targets) > 1
            seen["poor"] += move.lesson == "poor guess"
    assert len(+seen) == 7


def test_a_mistake_is_charged_on_what_earlier_ones_left():
    halving = {"type": "probe", "square": "A1", "verdict": "needless_guess", "cost": 0.2, "win_probability": 0.2}
    moves = [ReviewedMove(number=number, grade="blunder", **halving) for number in (1, 2, 3)]
    charges = charges_of(moves)
    assert charges.by_move == pytest.approx({1: 0.2, 2: 0.1, 3: 0.05})
    assert (charges.cost(moves), charges.share_given_up) == pytest.approx((0.35, 0.875))


def test_a_game_loses_at_most_its_one_chance_and_its_lessons_share_that_out():
    past_one = 0
    for seed in range(40):
        result = review_game(reckless_game(seed).log(), brief=True)
        costs, summary = [move.cost for move in result.moves if move.is_mistake], result.summary
        assert summary.cost <= min(sum(costs), 1) + 1e-9
        assert sum(lesson.cost for lesson in summary.lessons) == pytest.approx(summary.cost)
        past_one += sum(costs) > 1
    assert past_one


def test_a_fifty_fifty_taken_early_is_forced_and_costs_nothing():
    result = review(Path(__file__).with_name("early-fifty-fifty.jsonl"))
    move = result.moves[1]
    assert (move.verdict, move.cost, move.sealed, move.is_mistake) == ("forced_guess", 0, ["A1", "A2"], False)
    assert "50/50" in move.text
    assert (result.summary.skill.avoidable_risk, result.summary.lessons) == (0, [])


def test_a_risk_taken_on_trust_in_a_flag_is_blamed_on_the_flag():
    for last in (["lc 3 1", "lr 3 1"], ["mc 2 0", "mr 2 0"]):
        result = review_game(read_text(rawvf("lc 0 0", "lr 0 0", "rc 3 0", "rr 3 0", *last)).content)
        move = result.moves[2]
        assert (move.verdict, move.lesson, move.relied_on, move.misled_by) == ("needless_guess", "hunch flag", [2], [])
        assert f"{move.best.square} was provably safe" in move.text or "by itself" in move.text
        assert "D1" in result.summary.lessons[0].text
        assert result.summary.missed_patterns == []


@with_real_replays
def test_real_faults_are_graded_and_traced():
    poor = review(REPLAYS / "expert.evf").moves[199]
    assert (poor.verdict, poor.lesson, poor.is_mistake) == ("forced_guess", "poor guess", True)
    result = review(REPLAYS / "expert.avf")
    assert result.moves[133].lesson == "hunch flag"
    assert "Q15" in result.moves[133].text
    assert "V6" not in json.dumps(result.summary.model_dump(exclude={"hesitations", "wasted"}))
