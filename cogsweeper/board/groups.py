"""Groups as values: a measure of the separate groups of mines, or of safe squares, that touch some squares."""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cogsweeper.board.geometry import spread
from cogsweeper.board.terms import GroupMeasure, Possible


def are_distinct(items: Sequence[Any]) -> bool:
    return len(set(items)) == len(items)


GATHERINGS: dict[str, Callable[[Sequence[Any]], Any]] = {
    "sum": sum,
    "count": lambda items: sum(map(bool, items)),
    "length": len,
    "any": any,
    "all": all,
    "min": lambda items: min(items, default=0),
    "max": lambda items: max(items, default=0),
    "distinct": are_distinct,
    "sorted": lambda items: tuple(sorted(items)),
}
"""What each function over a list gives, once its items are known."""
_FINAL_VERDICTS = {"any": True, "all": False, "distinct": False}
"""The answers that further items cannot change."""


@dataclass(frozen=True)
class Groups(GroupMeasure):
    """One of the `GATHERINGS` over the groups that include any of `squares`."""

    gathering: str
    items_of: Callable[[frozenset[int]], tuple[Any, ...]] | None = None
    """What a group adds to the list: one item, or none if it is left out. With None, each group adds a 1."""

    def value(self, mines: Container[int]) -> Any:
        groups = self._components(lambda square: (square in mines) == self.of_mines, self.seeds)
        return GATHERINGS[self.gathering](self._items(groups))

    def possible(self, known: Mapping[int, bool]) -> Possible:
        """A group is *closed* once all the squares beside it are known, and only then is its item known."""
        links = self.geometry.links(self.by)
        sure = self._components(lambda square: known.get(square) == self.of_mines, self.seeds)
        closed = [group for group in sure if all(other in known for square in group for other in links[square])]
        most_to_come = len(sure) - len(closed) + sum(seed not in known for seed in self.seeds)
        so_far = GATHERINGS[self.gathering](self._items(closed))
        if most_to_come == 0:
            return {so_far}
        if self.gathering in _FINAL_VERDICTS:
            return {so_far} if so_far == _FINAL_VERDICTS[self.gathering] else {False, True}
        if self.gathering not in ("count", "length"):
            return None
        if self.items_of is not None:
            return range(so_far, so_far + most_to_come + 1)
        # The groups are fewest if every unknown square that can join them does.
        sure_seeds = [seed for seed in self.seeds if known.get(seed) == self.of_mines]
        fewest = len(self._components(lambda square: known.get(square, self.of_mines) == self.of_mines, sure_seeds))
        return range(fewest, so_far + most_to_come + 1)

    def _components(self, is_member: Callable[[int], bool], seeds: Collection[int]) -> list[frozenset[int]]:
        """The connected components of the members that include any of these seeds."""
        links = self.geometry.links(self.by)
        components = []
        reached: set[int] = set()
        for seed in seeds:
            if seed not in reached and is_member(seed):
                components.append(frozenset(spread([seed], links, is_member)))
                reached |= components[-1]
        return components

    def _items(self, groups: list[frozenset[int]]) -> list[Any]:
        if self.items_of is None:
            return [1] * len(groups)
        return [item for group in groups for item in self.items_of(group)]
