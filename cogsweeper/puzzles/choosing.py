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
_SILENT_SHARE = 0.45  # of the safe squares, at most


class ClueChooser:
    def __init__(self, clues: Clues, difficulty: int, rng: random.Random) -> None:
        self.clues, self.difficulty, self.rng = clues, difficulty, rng
        self.is_decided = True
        """False once a clue has been kept because the solver could not tell whether it is needed."""
        self._work = limits.Budget(limits.THINNING_WORK)
        self._conflicts = limits.Budget(limits.THINNING_CONFLICTS)

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals(self.clues, self._conflicts)

    def on_paper(self) -> list[int] | None:
        """The clues of a puzzle in which nothing more is ever shown. None if all of them are not enough."""
        if self.difficulty < EXPERT:
            shown = self.enough(())
            return shown and self._thinned(shown, lambda fewer: self._finishes(fewer, ()))
        is_small = len(self.clues.numbers) <= limits.THINNED_FROM_ALL
        shown = list(self.clues.numbers) if is_small else self.enough(())
        if shown is None or not self._rivals.is_unique(shown):
            return None
        return self._thinned(shown, self._is_unique, limits.THINNING_CONFLICTS * 3 // 4)

    def toughened(self, shown: list[int]) -> list[int]:
        """Exchange clues for others until a player of less skill gets stuck early on, or the tries run out."""
        enough = self._is_unique if self.difficulty == EXPERT else lambda fewer: self._finishes(fewer, ())
        left = self._left_by_lesser_player(shown)
        for _ in range(_EXCHANGES):
            if left * 3 > len(self.clues.bare.unknown) or self._conflicts.left < limits.THINNING_CONFLICTS // 2:
                break
            spare = [place for place in self.clues.numbers if place not in shown]
            other = self._thinned([*shown, *self.rng.sample(spare, len(spare) // 3)], enough)
            if (other_left := self._left_by_lesser_player(other)) >= left:
                shown, left = other, other_left
        return shown

    def _left_by_lesser_player(self, shown: list[int]) -> int:
        player = Player(self.clues, self.difficulty - 1)
        player.show(shown)
        player.finishes()
        return len(player.unknown)

    def minimal(self, shown: list[int]) -> list[int]:
        """Of clues that leave one solution, a set from which none can be left out."""
        self._work = limits.Budget(limits.THINNING_WORK)
        return self._thinned(shown, self._is_unique)

    def played(self) -> tuple[list[int], list[int]] | None:
        """The clues that are open at the start, and those that show when their squares are probed."""
        opened = self.opening()
        if opened is None:
            return None
        hidden = [place for place in self.clues.numbers if place not in opened]
        fewest = round((1 - _SILENT_SHARE) * len(self.clues.numbers)) - len(opened)
        return opened, self._thinned(hidden, lambda fewer: len(fewer) >= fewest and self._finishes(opened, set(fewer)))

    def opening(self) -> list[int] | None:
        """A few squares from which logic finishes the board, when every safe square shows its number."""
        hidden = self.clues.numbers
        opened = self.enough(hidden)
        return opened and self._thinned(opened, lambda fewer: bool(fewer) and self._finishes(fewer, hidden))

    def enough(self, hidden: Collection[int]) -> list[int] | None:
        """Wherever the player is stuck, show one more clue."""
        player, shown = Player(self.clues, self.difficulty, hidden), list[int]()
        spare = list(self.clues.numbers)
        self.rng.shuffle(spare)
        with progress("Placing clues", len(self.clues.bare.unknown)) as advance:
            settled = 0
            while not (player.finishes() and shown):
                advance(len(player.known) - settled)
                settled = len(player.known)
                spare = [place for place in spare if place not in player.shown]
                if not spare:
                    return shown if player.finishes() else None
                shown.append(self._most_use(player, spare))
                player.show(shown[-1:])
        return shown

    def _most_use(self, player: Player, spare: list[int]) -> int:
        """A clue that bears on squares which other clues see does more than one by itself."""
        fallback = None
        for place in spare:
            unknown = [square for square in self.clues.fact(place).scope if square not in player.known]
            if any(map(player.is_in_sight, unknown)):
                return place
            if fallback is None and (unknown or place not in player.known):
                fallback = place
        return spare[0] if fallback is None else fallback

    def _thinned(self, places: Sequence[int], suffices: Callable[[list[int]], bool], reserve: int = 0) -> list[int]:
        """Each is tried once, for as long as the work lasts and more than a `reserve` of the solver's is left."""
        kept = list(places)
        with progress("Covering clues", len(kept)) as advance:
            for place in self.rng.sample(kept, len(kept)):
                if self._work.left <= 0 or self._conflicts.left <= reserve:
                    self.is_decided = self.is_decided and bool(reserve)
                    break
                fewer = [other for other in kept if other != place]
                if suffices(fewer):
                    kept = fewer
                advance()
        return kept

    def _finishes(self, shown: list[int], hidden: Collection[int]) -> bool:
        player = Player(self.clues, self.difficulty, hidden, self._rivals if self.difficulty == EXPERT else None)
        player.show(shown)
        finishes = player.finishes()
        self._work.left -= player.work
        return finishes

    def _is_unique(self, shown: list[int]) -> bool:
        is_unique = self._rivals.is_unique(shown)
        self.is_decided = self.is_decided and is_unique is not None
        return bool(is_unique)
