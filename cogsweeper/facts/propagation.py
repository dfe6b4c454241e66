"""Following single facts from square to square."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence

from cogsweeper.facts.fact import Fact


def consequences(
    start: Iterable[Fact], index: Mapping[int, Sequence[Fact]], known: dict[int, bool]
) -> Iterator[tuple[Fact, dict[int, bool] | None]]:
    """Each fact that settles something, nearest first, with what it has just added to `known`.

    `index` gives the facts on each square. A fact that fails comes with None, and is the last.
    Facts about the whole board wait until the others have nothing to say.
    """
    queues: tuple[deque[Fact], deque[Fact]] = deque(), deque()
    waiting: set[Fact] = set()
    touched = start
    while True:
        for fact in touched:
            if fact not in waiting:
                waiting.add(fact)
                queues[fact.is_global].append(fact)
        if not waiting:
            return
        fact = (queues[0] or queues[1]).popleft()
        waiting.remove(fact)
        forced = fact.forced(known)
        if forced is None:
            yield fact, None
            return
        touched = ()
        if forced:
            known.update(forced)
            touched = [other for square in forced for other in index.get(square, ())]
            yield fact, forced
