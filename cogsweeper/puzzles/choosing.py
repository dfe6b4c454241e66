"""Choosing which clues to show for a solution: add them until a player finishes, then take away those not needed."""

import random
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from cogsweeper import limits
from cogsweeper.progress import progress
from cogsweeper.puzzles.clues import Clues
from cogsweeper.puzzles.player import Player
from cogsweeper.puzzles.rivals import Rivals

EXPERT = 4
_EXCHANGES = 8
_SILENT_SHARE = 0.45
"""The most, of the safe squares, that show no number in a puzzle that is played."""
_MOST_CLUES_TO_START_FROM_ALL = 100
"""Up to this many, an expert's puzzle starts with every clue shown."""
_CONFLICTS = 400_000
"""Of the SAT solver, for one solution."""
_CONFLICTS_KEPT_AT_FIRST = _CONFLICTS * 3 // 4
_CONFLICTS_TO_START_AN_EXCHANGE = _CONFLICTS // 2
_STUCK_DIVISOR = 3
"""A puzzle is hard enough once a lesser player leaves more than the unknown squares divided by this."""
_ADDED_DIVISOR = 3
"""An exchange adds the unused clues divided by this."""


class ClueChooser:
    """Chooses which clues of one solution to show, so that a player of the given difficulty can finish it.

    Clues are given by their places.
    """

    def __init__(self, clues: Clues, difficulty: int, rng: random.Random) -> None:
        self.clues = clues
        self.difficulty = difficulty
        self.rng = rng
        self.is_decided = True
        """False once a clue has been kept because the solver could not tell whether it is needed."""
        self._work = limits.Budget(limits.THINNING_WORK)
        self._too_few: list[frozenset[int]] = []
        """Sets of clues that are known to leave several solutions, as any part of them then does."""
        self._conflicts = limits.Budget(_CONFLICTS)

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals(self.clues, self._conflicts)

    def on_paper(self) -> list[int] | None:
        """The clues of a puzzle in which nothing more is ever shown. None if all of them are not enough."""
        if self.difficulty < EXPERT:
            shown = self.enough(())
            return shown and self._thinned(shown, self._is_enough_on_paper)
        is_small = len(self.clues.numbers) <= _MOST_CLUES_TO_START_FROM_ALL
        shown = list(self.clues.numbers) if is_small else self.enough(())
        if shown is None or not self._rivals.is_unique(shown):
            return None
        return self._thinned(shown, self._is_unique, _CONFLICTS_KEPT_AT_FIRST)

    def _is_enough_on_paper(self, shown: list[int]) -> bool:
        """Whether these clues alone let a player of this difficulty finish. For an expert, one solution is enough."""
        if self.difficulty == EXPERT:
            return self._is_unique(shown)
        return self._finishes(shown, ())

    def toughened(self, shown: list[int]) -> list[int]:
        """Clues that are still enough, but leave a player of less skill stuck at least as early as `shown` does."""
        left = self._left_by_lesser_player(shown)
        for _ in range(_EXCHANGES):
            is_hard_enough = left * _STUCK_DIVISOR > len(self.clues.sought)
            if is_hard_enough or self._conflicts.left < _CONFLICTS_TO_START_AN_EXCHANGE:
                break
            spare = [place for place in self.clues.numbers if place not in shown]
            added = self.rng.sample(spare, len(spare) // _ADDED_DIVISOR)
            other = self._thinned([*shown, *added], self._is_enough_on_paper)
            other_left = self._left_by_lesser_player(other)
            if other_left >= left:
                shown = other
                left = other_left
        return shown

    def _left_by_lesser_player(self, shown: list[int]) -> int:
        """How many squares a player of one difficulty less cannot settle from these clues."""
        player = Player(self.clues, self.difficulty - 1)
        player.show(shown)
        player.finishes()
        return len(player.unknown)

    def minimal(self, shown: list[int]) -> list[int]:
        """Of clues that leave one solution, a set from which none can be left out."""
        self._work = limits.Budget(limits.THINNING_WORK)
        return self._thinned(shown, self._is_unique)

    def played(self) -> tuple[list[int], list[int]] | None:
        """For a puzzle that is played: the clues that are open at the start, and those that show when probed.

        None if logic cannot finish this solution.
        """
        opened = self.opening()
        if opened is None:
            return None
        hidden = [place for place in sorted(self.clues.under_squares) if place not in opened]
        fewest = round((1 - _SILENT_SHARE) * len(self.clues.under_squares)) - len(opened)
        return opened, self._thinned(hidden, lambda fewer: len(fewer) >= fewest and self._finishes(opened, set(fewer)))

    def opening(self) -> list[int] | None:
        """A few squares from which logic finishes the board, when every safe square shows its number."""
        hidden = self.clues.under_squares
        opened = self.enough(hidden)
        return opened and self._thinned(opened, lambda fewer: bool(fewer) and self._finishes(fewer, hidden))

    def with_each_kind(self, shown: list[int], hidden: Collection[int] = ()) -> list[int]:
        """The `shown` clues, and one more of each kind that is neither among them nor among the `hidden` ones."""
        clues = self.clues
        added = []
        for kind in sorted(clues.kinds_of(clues.numbers) - clues.kinds_of([*shown, *hidden])):
            added.append(self.rng.choice([place for place in clues.numbers if kind in clues.kinds_of([place])]))
        return shown + added

    def enough(self, hidden: Collection[int]) -> list[int] | None:
        """Clues from which the player finishes, found by adding one wherever logic ends; None if all are too few.

        The `hidden` clues show by themselves once their squares are proven safe.
        """
        player = Player(self.clues, self.difficulty, hidden)
        shown: list[int] = []
        spare = list(self.clues.numbers)
        self.rng.shuffle(spare)
        with progress("Placing clues", len(self.clues.sought)) as advance:
            unsettled = len(self.clues.sought)
            while not (player.finishes() and shown):
                advance(unsettled - len(player.unknown))
                unsettled = len(player.unknown)
                spare = [place for place in spare if place not in player.shown]
                if not spare:
                    return shown if player.finishes() else None
                place = self._most_useful(player, spare)
                shown.append(place)
                player.show([place])
        return shown

    def _most_useful(self, player: Player, spare: list[int]) -> int:
        """The first spare clue that shares an unknown square with a shown one, or else that says anything new."""
        fallback = None
        for place in spare:
            unknown = [square for square in self.clues.fact(place).scope if square not in player.known]
            if any(map(player.is_in_sight, unknown)):
                return place
            if fallback is None and (unknown or place not in player.known):
                fallback = place
        return spare[0] if fallback is None else fallback

    def _thinned(self, places: Sequence[int], suffices: Callable[[list[int]], bool], reserve: int = 0) -> list[int]:
        """These clues, less each one in random order that can go while `suffices` still holds of the rest.

        It stops early when the work runs out, or when only `reserve` of the SAT solver's conflicts are left.
        """
        kept = list(places)
        with progress("Covering clues", len(kept)) as advance:
            for place in self.rng.sample(kept, len(kept)):
                if self._work.left <= 0 or self._conflicts.left <= reserve:
                    if not reserve:
                        self.is_decided = False
                    break
                fewer = [other for other in kept if other != place]
                if suffices(fewer):
                    kept = fewer
                advance()
        return kept

    def _finishes(self, shown: list[int], hidden: Collection[int]) -> bool:
        """Whether a player of this difficulty settles every square, from the `shown` clues and any `hidden` ones."""
        rivals = self._rivals if self.difficulty == EXPERT else None
        player = Player(self.clues, self.difficulty, hidden, rivals)
        player.show(shown)
        finishes = player.finishes()
        self._work.left -= player.work
        return finishes

    def _is_unique(self, shown: list[int]) -> bool:
        """Whether these clues are proven to leave one solution. If that cannot be told, `is_decided` becomes False."""
        if any(too_few.issuperset(shown) for too_few in self._too_few):
            return False
        is_unique = self._rivals.is_unique(shown)
        if is_unique is False:
            self._too_few.append(frozenset(shown))
        if is_unique is None:
            self.is_decided = False
        return bool(is_unique)
