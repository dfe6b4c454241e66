"""What a review asks about a guess, against playing every layout."""

import random
from functools import cache

import pytest
from support import all_layouts, board, random_position

from cogsweeper.guessing.unavoidable import unavoidable
from cogsweeper.guessing.win_chances import win_chances
from cogsweeper.rulebook.rulebook import CLASSIC

WALLED_PAIR = "/".join(["2#*#########", "*#*#########", "***#########", *["#" * 12] * 4])


def small_positions(count):
    rng = random.Random(5)
    for _ in range(count):
        position = random_position(rng, CLASSIC)
        if position.total is not None and 2 <= len(layouts := frozenset(all_layouts(position))) <= 30:
            yield position, layouts


def by_number(position, layouts, square):
    parts = {}
    for mines in layouts:
        if square not in mines:
            parts.setdefault(len(mines.intersection(position.geometry.neighbours(square))), set()).add(mines)
    return [frozenset(part) for part in parts.values()]


def perfect_play(position):
    @cache
    def wins_after(layouts, square):
        return sum(map(wins, by_number(position, layouts, square)))

    @cache
    def wins(layouts):
        telling = [square for square in position.covered if len(by_number(position, layouts, square)) > 1]
        return max((wins_after(layouts, square) for square in telling), default=1)

    return wins_after


def test_endgame_chances_are_those_of_perfect_play_even_while_squares_are_safe():
    with_safe_squares = 0
    for position, layouts in small_positions(150):
        found, wins_after = win_chances(position, position.covered), perfect_play(position)
        assert found.exact
        assert found.chances == pytest.approx(
            {each: wins_after(layouts, each) / len(layouts) for each in position.covered}
        )
        assert found.chances[found.best] == max(found.chances.values())
        with_safe_squares += all(found.best not in mines for mines in layouts)
    assert with_safe_squares > 10


def risks_after_every_safe_move(position, layouts, square):
    for other in position.covered:
        if all(other not in mines for mines in layouts) and len(parts := by_number(position, layouts, other)) > 1:
            return {risk for part in parts for risk in risks_after_every_safe_move(position, part, square)}
    return {round(sum(square in mines for mines in layouts) / len(layouts), 9)}


def test_no_safe_move_ever_changes_the_odds_of_an_unavoidable_guess():
    kinds = []
    for position, layouts in small_positions(400):
        for square in position.covered:
            if found := unavoidable(position, square):
                assert square in found.squares
                assert len(risks_after_every_safe_move(position, layouts, square)) == 1
                kinds.append(found.kind)
    assert set(kinds) == {"fifty-fifty", "region"}


def test_an_estimate_charges_for_a_needless_risk_but_not_for_an_unavoidable_one():
    position = board(WALLED_PAIR, 22)
    assert unavoidable(position, 1) == ("fifty-fifty", (1, 13))
    assert unavoidable(position, 11) is None
    found = win_chances(position, [1, 13, 11])
    assert not found.exact
    assert found.cost(1) == found.cost(13) == 0
    position = board("2#######" + "/########" * 7, 12)
    found = win_chances(position, [1, 7])
    assert found.cost(1) > 0.3 > 0.01 > found.cost(7)
    assert 0.4 < found.chances[found.best] < 0.85


def test_other_rules_get_no_answer():
    position = board("2###/####/####", 3, ["liar"])
    assert win_chances(position, [1]) is None
    assert unavoidable(position, 1) is None
