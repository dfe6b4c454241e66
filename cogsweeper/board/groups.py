"""Groups as values: a measure of the separate groups of mines, or of safe squares, that touch some squares."""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cogsweeper.board.geometry import spread
from cogsweeper.board.measures import GroupMeasure, Possible


def are_distinct(items: Sequence[Any]) -> bool:
    return len(set(items)) == len(items)


AGGREGATES: dict[str, Callable[[Sequence[Any]], Any]] = {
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
    """One of the `AGGREGATES` over the groups that include any of `squares`."""

    aggregate: str
    items_of: Callable[[frozenset[int]], tuple[Any, ...]] | None = None
    """The items that a group adds to the list. With None, each group adds a 1."""
    may_add_several: bool = False
    """Whether one group may add more than one item, as it does in a comprehension with a second `for`."""

    def value(self, mines: Container[int]) -> Any:
        groups = self._components(lambda square: (square in mines) == self.of_mines, self.seeds)
        return AGGREGATES[self.aggregate](self._items(groups))

    def possible(self, known: Mapping[int, bool]) -> Possible:
        """The values that it may have, given these squares; None if nothing can be said yet.

        A group is *closed* once all the squares beside it are known, and only then are its items known.
        """
        links = self.geometry.links(self.by)
        sure = self._components(lambda square: known.get(square) == self.of_mines, self.seeds)
        closed = [group for group in sure if all(other in known for square in group for other in links[square])]
        unknown_seeds = [seed for seed in self.seeds if seed not in known]
        most_to_come = len(sure) - len(closed) + len(unknown_seeds)
        so_far = AGGREGATES[self.aggregate](self._items(closed))
        if most_to_come == 0:
            return {so_far}
        if self.aggregate in _FINAL_VERDICTS:
            return {so_far} if so_far == _FINAL_VERDICTS[self.aggregate] else {False, True}
        if self.aggregate not in ("count", "length") or self.may_add_several:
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
        """All the items that these groups add to the list."""
        if self.items_of is None:
            return [1] * len(groups)
        return [item for group in groups for item in self.items_of(group)]
