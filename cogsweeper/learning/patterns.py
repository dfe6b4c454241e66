"""Finding the proofs that recur in play, and writing them as a rule file."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from cogsweeper.agent.autoplay import autoplay
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.facts.compile import problem_of
from cogsweeper.game.engine import Game
from cogsweeper.learning.shapes import drawn, grids_of, picture_of
from cogsweeper.proof.knowledge import Knowledge
from cogsweeper.proof.simplest_first import StepFinder
from cogsweeper.rulebook.library import built_in
from cogsweeper.rulebook.patterns import PatternSpec, is_clue
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulecheck.soundness import pattern_fault
from cogsweeper.trace.result import Result


class LearnedPattern(Result):
    """A pattern that recurred in play: how often it was `seen`, its number of `clues`, and its picture."""

    name: str
    seen: int
    clues: int
    grid: str


class SearchEffort(Result):
    """What explaining some positions took."""

    searched: int = 0
    """Steps that needed the search."""
    recalled: int = 0
    """Steps that a pattern gave instead."""
    named: int = 0
    """Steps from several facts that carry a pattern's name."""
    work: int = 0


class PatternReport(Result):
    format: Literal[1] = 1
    games: int
    proofs: int
    patterns: list[LearnedPattern]
    unseen_games: int = 0
    before: SearchEffort | None = None
    after: SearchEffort | None = None


def hard_positions(game: Game) -> list[Position]:
    """The positions of a game, played by the agent, in which single clues were not all that it used."""
    return [turn.position for turn in autoplay(game) if not all(step.is_routine for step in turn.steps)]


class PatternCollector:
    """Counts the pictures of unnamed proofs over many games, to find those that recur."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.games = 0
        self.counts: Counter[str] = Counter()
        self._images: dict[str, list[str]] = {}
        """For the grid that stands for a picture, all its turns and mirror images."""

    def study(self, positions: Iterable[Position]) -> None:
        """Count the proofs of one game. A proof that stays on the board from move to move counts once."""
        self.games += 1
        met = set()
        for position in positions:
            for inference in StepFinder(Knowledge(problem_of(position))).inferences():
                place = frozenset(fact.origin for fact in inference.facts), frozenset(inference.settled)
                if place in met or inference.pattern is not None:
                    continue
                picture = picture_of(position, inference)
                if picture:
                    met.add(place)
                    grids = grids_of(picture, has_rules=bool(self.rules.rules))
                    self.counts[grids[0]] += 1
                    self._images[grids[0]] = grids

    def commonest(self, most: int) -> list[LearnedPattern]:
        """The proven patterns that recur and are not known yet: up to `most` with two clues, and as many larger."""
        known = set(_by_grid(self.rules.patterns))
        names = _by_grid(built_in("patterns").file.patterns) if self.rules.clue.over == "king" else {}
        taken = set(names.values()) | {pattern.name for pattern in self.rules.patterns}
        found: list[LearnedPattern] = []
        for key, seen in sorted(self.counts.items(), key=lambda item: (-item[1], item[0])):
            clues = [symbol for symbol in key.split() if is_clue(symbol)]
            is_full = sum((each.clues > 2) == (len(clues) > 2) for each in found) >= most
            if seen < 2 or key in known or is_full:
                continue
            # Under a rule that tells squares apart, such as their colour, only some turns of a picture are true.
            grid = next(self._proven(key), None)
            if grid is not None:
                name = names.get(key) or _fresh_name("-".join(sorted(clues)), taken)
                taken.add(name)
                found.append(LearnedPattern(name=name, seen=seen, clues=len(clues), grid=grid))
        return found

    def _proven(self, key: str) -> Iterator[str]:
        """The turns and mirror images of a picture that are sound patterns under the rules."""
        return (grid for grid in self._images[key] if not pattern_fault(PatternSpec(name="new", grid=grid), self.rules))


def _by_grid(patterns: Iterable[PatternSpec]) -> dict[str, str]:
    """The names of the patterns that need no total, by the grid that stands for each."""
    names: dict[str, str] = {}
    for spec in patterns:
        if spec.mines_left is None:
            names.setdefault(grids_of(drawn(spec), has_rules=False)[0], spec.name)
            names.setdefault(grids_of(spec.symbols, has_rules=True)[0], spec.name)
    return names


def _fresh_name(numbers: str, taken: set[str]) -> str:
    """The first of `1-2 no. 1`, `1-2 no. 2` and so on that is not taken."""
    index = 1
    while f"{numbers} no. {index}" in taken:
        index += 1
    return f"{numbers} no. {index}"


def rule_file(patterns: list[LearnedPattern], games: int, uses: list[str]) -> str:
    """The YAML of a rule file that holds these patterns, and `uses` the variants under which they were found."""
    lines = ["name: learned-patterns", f"about: Proofs that recurred in {counted(games, 'game')}, each proven."]
    if uses:
        lines.append(f"use: {json.dumps(uses)}")
    lines.append("patterns:" if patterns else "patterns: []")
    for pattern in patterns:
        lines += [f"  - name: {json.dumps(pattern.name)}", f"    about: Seen {pattern.seen} times.", "    grid: |"]
        lines += [f"      {row}" for row in pattern.grid.splitlines()]
    return "\n".join(lines) + "\n"


def effort(positions: Iterable[Position], rules: Rulebook) -> SearchEffort:
    """Explains these positions under `rules`, and adds up how much searching that took."""
    total = SearchEffort()
    for position in positions:
        step_finder = StepFinder(Knowledge(problem_of(position.under(rules))))
        total.named += sum(len(each.facts) > 1 and each.pattern is not None for each in step_finder.inferences())
        total.searched += step_finder.search.steps - step_finder.search.smallest.recalled
        total.recalled += step_finder.search.smallest.recalled
        total.work += step_finder.search.smallest.work
    return total
