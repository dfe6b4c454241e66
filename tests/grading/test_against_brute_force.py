"""Every part of a grade, against a twin that tries all arrangements."""

import random
from collections import Counter
from itertools import combinations, product

import pytest
from support import obeys, random_position, random_rules

import cogsweeper
from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.geometry.unknowns import mines_among
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.board.terms import value_for
from cogsweeper.facts.placements import rule_facts
from cogsweeper.game.dealer import deal
from cogsweeper.rulebook.loader import load_rules

VARIANTS = [
    *("quad", "connected", "balance", "triplet", "pairs", "dual", "snake", "outside", "liar", "knight", "wall"),
    *("eyesight", "negation", "multiple", "partition", "modulo", "area", "torus", "hex"),
]


def lawful_arrangements(position):
    """Each as its mines and the true options of any unknowns. Rules about unknowns are tested by their facts."""
    facts = list(rule_facts(position))
    for size in range(len(position.covered) + 1):
        for chosen in combinations(position.covered, size):
            mines = frozenset([*chosen, *position.shown_mines])
            if position.options:
                values = [values_of(unknown, mines) for unknown in position.geometry.unknowns]
                arrangements = (mines.union(*options) for options in product(*values))
                yield from (true for true in arrangements if all(fact.holds(true) for fact in facts))
            elif all(obeys(position.geometry, rule.spec, mines) for rule in position.rules.rules):
                yield mines


def values_of(unknown, mines):
    """Each value as the options that it makes true."""
    if unknown.needs_mine is not None and unknown.needs_mine != (unknown.square in mines):
        return [()]
    options = [(option,) for option in unknown.options]
    return [(), *options] if unknown.is_truth else options


class Twin:
    """All the arrangements that obey the rules, each with the clues that it fits."""

    def __init__(self, position):
        self.position = position
        name = position.geometry.name
        claims = {name(place): position.clue(place).claim for place in position.clues}
        self.everything = set(claims) if position.total is None else {*claims, "total"}
        self.fitted = {}
        for true in lawful_arrangements(position):
            fits = {clue for clue, claim in claims.items() if value_for(claim, true)}
            if mines_among(true) == position.total:
                fits.add("total")
            self.fitted[frozenset(map(name, true))] = fits
        self.layouts = [mines for mines, fits in self.fitted.items() if fits == self.everything]

    def is_certain(self, square, is_mine):
        return all((square in mines) == is_mine for mines in self.layouts)

    def counterexamples(self, square, is_mine, flags, cited):
        return [
            mines
            for mines, fits in self.fitted.items()
            if (square in mines) != is_mine and flags <= mines and fits.issuperset(cited)
        ]

    def fewest_to_add(self, square, is_mine, flags, cited):
        others = self.everything - set(cited)
        rivals = {frozenset(self.fitted[mines]) for mines in self.counterexamples(square, is_mine, flags, cited)}
        for size in range(len(others) + 1):
            for added in combinations(others, size):
                if not any(fits.issuperset(added) for fits in rivals):
                    return size
        raise AssertionError("the move is not proven")


def check_one_grade(twin, position, rng):
    """Grades a random move for a random reason, and returns what kind of grade it was."""
    names = position.geometry.names
    covered = names(position.covered)
    certain = [square for square in covered if twin.is_certain(square, True) or twin.is_certain(square, False)]
    square = rng.choice(certain if certain and rng.random() < 0.8 else covered)
    is_mine = (square in twin.layouts[0]) == (rng.random() < 0.85)
    cited = rng.sample(sorted(twin.everything), rng.randint(0, len(twin.everything)))
    reason = rng.choice([[*cited, "rules"]] * 5 + [None])
    grade = cogsweeper.grade(position, **{"mine" if is_mine else "safe": square}, because=reason)
    flags = {flag for flag in names(position.flags) if flag != square and twin.is_certain(flag, True)}

    def follows_from(clues, is_mine=is_mine):
        return not twin.counterexamples(square, is_mine, flags, clues)

    verdict = "unproven"
    if square in certain:
        verdict = "proven" if twin.is_certain(square, is_mine) else "wrong"
    assert (grade.verdict, grade.complete, set(grade.right_flags)) == (verdict, True, flags)
    assert grade.follows == (None if reason is None else follows_from(cited))
    if grade.follows:
        needed = set(cited) - set(grade.spare)
        assert set(grade.spare) <= set(cited) and follows_from(needed)
        assert not any(follows_from(needed - {clue}) for clue in needed)
    else:
        assert grade.spare == []
    if verdict == "proven" and grade.follows is False:
        assert follows_from([*cited, *grade.missing])
        assert len(grade.missing) == twin.fewest_to_add(square, is_mine, flags, cited)
    else:
        assert grade.missing == []
    if verdict == "wrong":
        assert follows_from(grade.against, not is_mine)
        assert len(grade.against) == twin.fewest_to_add(square, not is_mine, flags, [])
    if grade.passed:
        assert grade.counterexample is None
    else:
        to_fit = cited if verdict == "proven" else twin.everything
        assert frozenset(grade.counterexample + grade.unknowns) in twin.counterexamples(square, is_mine, flags, to_fit)
    if verdict == "unproven" and position.total is not None and not position.options:
        share = sum(square in mines for mines in twin.layouts) / len(twin.layouts)
        assert grade.mine_probability == pytest.approx(share)
    assert cogsweeper.verify(grade).problems == []
    return verdict, grade.follows


def check_boards(rules_of, boards, rng):
    kinds = Counter()
    for _ in range(boards):
        position = random_position(rng, rules_of(), covered=8)
        position = position.showing(dict.fromkeys(rng.sample(position.covered, rng.randint(0, 3)), Mark.FLAG))
        twin = Twin(position)
        if not twin.layouts:
            with pytest.raises(cogsweeper.ImpossibleBoardError):
                cogsweeper.grade(position, safe=position.geometry.name(position.covered[0]))
            continue
        kinds.update(check_one_grade(twin, position, rng) for _ in range(5))
    return kinds


def test_classic_grades():
    kinds = check_boards(load_rules, 60, random.Random(1))
    expected = [("proven", True), ("proven", False), ("proven", None), ("unproven", False), ("wrong", False)]
    assert min(kinds[kind] for kind in expected) >= 10


@pytest.mark.parametrize("variant", VARIANTS)
def test_grades_under_a_variant(variant):
    kinds = check_boards(lambda: load_rules([variant]), 4, random.Random(variant))
    assert kinds.total() >= 5


@pytest.mark.filterwarnings("ignore::cogsweeper.RuleWarning")
def test_grades_under_random_rules():
    rng = random.Random(2)
    assert check_boards(lambda: random_rules(rng), 20, rng).total() >= 40


@pytest.mark.parametrize("variant", ["double", "one-liar", "one-truth", "blind-spot"])
def test_grades_under_rules_with_unknowns(variant):
    rng = random.Random(variant)
    rules = load_rules([variant])
    start = Position.untouched(make_grid(3, 3, rules), 3, rules)
    kinds = Counter()
    for _ in range(4):
        layout = Layout.of(start.geometry, deal(start, 0, "any", rng), rules)
        position = layout.showing(rng.sample(sorted(set(start.covered) - layout.mines), 4))
        twin = Twin(position)
        kinds.update(check_one_grade(twin, position, rng) for _ in range(6))
    assert kinds["proven", False] and kinds["proven", True]
