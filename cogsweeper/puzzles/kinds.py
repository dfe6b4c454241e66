"""Which kind of clue stands where in a solution, under rules that have several kinds or clues in the margin."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from cogsweeper.board.geometry import Region
from cogsweeper.board.layout import Layout
from cogsweeper.board.reading import reader_at
from cogsweeper.rulebook.clue import REGION_KIND
from cogsweeper.rulebook.rulebook import Rulebook

BARE = ""
"""In place of a kind's name: the clue that is written with none."""


def kinds_at(rules: Rulebook, *places: str) -> list[str]:
    """The named kinds whose `at` is one of these."""
    usual = {REGION_KIND: "line"}
    return [name for name, kind in rules.kinds.items() if (kind.at or usual.get(name, "safe")) in places]


def has_bare_clues(rules: Rulebook) -> bool:
    """Whether a puzzle has bare clues on squares. It has, unless its rules give only the margin's a meaning."""
    defines_them = any(source.file.clue is not None for source in rules.sources)
    return defines_them or bool(kinds_at(rules, "safe")) or not kinds_at(rules, "row", "column", "line")


def with_kinds(layout: Layout, rng: random.Random) -> Layout:
    """The layout with a kind for each square and line that can have a clue. The kinds are about equally common."""
    rules = layout.rules
    if not rules.kinds:
        return layout
    layout = replace(layout, geometry=layout.geometry.with_regions(list(_margin(layout))))
    geometry = layout.geometry
    places = [*geometry.squares, *(geometry.find_place(region.name) for region in geometry.regions)]
    rng.shuffle(places)
    uses: Counter[str] = Counter()
    kinds = {}
    posted = {}
    silent = set()
    for place in places:
        fitting = [kind for kind in _kinds_for(layout, place) if _can_stand(layout, place, kind)]
        if not fitting:
            silent.add(place)
            continue
        kind = min(fitting, key=uses.__getitem__)
        uses[kind] += 1
        if place >= geometry.size:
            posted[place] = layout.number(place, BARE if kind == REGION_KIND else kind)
        elif kind and rules.kinds[kind].covered:
            posted[place] = layout.number(place, kind)
        elif kind:
            kinds[place] = kind
    return replace(layout, kinds=kinds, posted=posted, silent=frozenset(silent.intersection(geometry.squares)))


def _margin(layout: Layout) -> Iterator[Region]:
    """The rows and columns for which the rules have a kind of clue."""
    for direction in ("row", "column"):
        if kinds_at(layout.rules, direction, "line"):
            lines = layout.geometry.grid("a clue in the margin").lines(direction)
            yield from (Region(name, squares) for name, squares in lines.items())


def _kinds_for(layout: Layout, place: int) -> list[str]:
    """The kinds that the rules put on such a square or line."""
    rules = layout.rules
    if place >= layout.geometry.size:
        direction = layout.geometry.region(place).name.split()[0]
        return kinds_at(rules, direction, "line")
    usual = [*kinds_at(rules, "safe"), *([BARE] if has_bare_clues(rules) else [])]
    if place not in layout.mines:
        return usual
    return [*kinds_at(rules, "mine"), *(kind for kind in usual if rules.kinds.get(kind, rules.clue).covered)]


def _can_stand(layout: Layout, place: int, kind: str) -> bool:
    return bool(reader_at(layout.geometry, layout.rules, place, kind).may_show(place, layout.all_true))
