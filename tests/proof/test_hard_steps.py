"""Steps that take a search under a variant, and the shortcuts that the search takes."""

import random
from itertools import product

import pytest
from support import ROOT, random_position

from cogsweeper import explain, limits, read_position, verify
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Origin
from cogsweeper.facts.group_size import GroupSize
from cogsweeper.facts.packing import best_packing, holding_more_than, holdings
from cogsweeper.puzzles.clues import clues_of, dealt_layout
from cogsweeper.puzzles.rivals import Rivals
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.sat.oracle import Oracle


def completions(fact, known):
    """The mines of each way to fill the rest of a fact's squares under which it holds."""
    unknown = [square for square in fact.scope if square not in known]
    for states in product((False, True), repeat=len(unknown)):
        mines = {square for square, mine in (known | dict(zip(unknown, states, strict=True))).items() if mine}
        if fact.holds(mines):
            yield mines


def random_states(rng, squares, share):
    return {square: rng.random() < 0.5 for square in squares if rng.random() < share}


def test_a_step_that_rests_on_two_rules_together_names_both():
    answer = explain(read_position(ROOT / "tests" / "faults" / "outside-area.txt"))
    assert answer.complete
    assert verify(answer).valid


@pytest.mark.parametrize("seed", range(40))
def test_a_list_of_cases_settles_only_what_brute_force_does(seed):
    rng = random.Random(seed)
    listed = [random_states(rng, range(6), 0.7) for _ in range(rng.randint(1, 5))]
    fact = Cases(Origin(), listed)
    known = random_states(rng, fact.scope, 0.3)
    live = [case for case in listed if all(known.get(square, mine) == mine for square, mine in case.items())]
    layouts = list(completions(fact, known))
    assert bool(layouts) == bool(live)
    if not live:
        assert fact.forced(known) is None
        return
    shared = set.intersection(*(set(case.items()) for case in live))
    assert fact.forced(known) == {square: mine for square, mine in shared if square not in known}
    mines = {square for square, mine in (random_states(rng, fact.scope, 1) | known).items() if mine}
    if not fact.holds(mines):
        nearest = min(layouts, key=lambda layout: len(layout ^ mines))
        assert nearest ^ mines <= set(fact.worth_flipping(mines, known))


@pytest.mark.parametrize("seed", range(15))
def test_the_clauses_for_a_group_have_just_the_layouts_that_it_has(seed):
    rng = random.Random(seed)
    geometry = random_position(rng, load_rules(["area"]), 3, 3).geometry
    known = random_states(rng, geometry.squares, 0.2)
    totals = rng.sample(range(7), 2)
    fact = GroupSize(Origin(), rng.sample(geometry.squares, 2), geometry.links("sides"), True, totals, None, {})
    unknown = [square for square in fact.scope if square not in known]
    oracle = Oracle([fact], known, unknown, limits.Budget(10**6))
    found = []
    while (mines := oracle.solve({})) is not None:
        found.append(mines)
        oracle.exclude({square: square in mines for square in unknown})
    assert set(found) == {frozenset(mines.intersection(unknown)) for mines in completions(fact, known)}


@pytest.mark.parametrize("seed", range(30))
def test_the_quick_bound_on_a_packing_loses_none(seed):
    rng = random.Random(seed)
    facts = [Count(Origin(), tuple(rng.sample(range(12), 3)), (rng.randint(1, 3),)) for _ in range(6)]
    options = holdings(facts, {}, mine=True)
    most = sum(holding.amount for holding in best_packing(options))
    assert holding_more_than(most - 1, options)
    assert not holding_more_than(most, options)


@pytest.mark.parametrize("seed", range(4))
def test_uniqueness_under_clues_about_groups_is_as_the_sat_solver_finds_it(seed, monkeypatch):
    monkeypatch.setattr("cogsweeper.facts.group_size.LISTED_CASES", 1)
    rng = random.Random(f"rivals {seed}")
    clues = clues_of(dealt_layout(read_position("#####\n" * 4, mines=8, rules=["area"]), rng))
    rivals = Rivals(clues, limits.Budget(10**6))
    shown = rng.sample(list(clues.numbers), len(clues.numbers))
    for fewer in (shown[dropped:] for dropped in range(len(shown))):
        assert rivals.is_unique(fewer) == (rivals.find(fewer, {}) is None)
