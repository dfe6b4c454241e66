"""The values of a variant's unknowns in a layout that a file gives: reading their names, and finding the rest."""

import random
import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.geometry.unknowns import Unknowns
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, quoted

_OPTION_NAME = re.compile(r"[^\s,;(=]++(?:\s*+\([^()]*+\))?(?:\s*+=\s*+[^\s,;]++)?|[^\s,;]++")


def option_names_in(text: str) -> list[str]:
    """The names in a text such as `liar(C2), shift(row 2) = 1`, each as a trace would write it."""
    return [re.sub(r"\s*([()=])\s*", r"\1", name) for name in _OPTION_NAME.findall(text)]


def options_named(geometry: Geometry, names: Iterable[str]) -> frozenset[int]:
    """The options with these names. Raises InputError for a name that none has, or for two values of one unknown."""
    unknowns = geometry.unknowns
    found: dict[object, int] = {}
    for name in names:
        if unknowns is None:
            raise InputError(f"{quoted(name)} is given as an unknown, but these rules have none")
        option = unknowns.find(name)
        if option is None:
            raise InputError(f"{quoted(name)} is no value of an unknown on this board. {_hint(name, unknowns)}")
        earlier = found.setdefault(unknowns.options[option].unknown, option)
        if earlier != option:
            raise InputError(f"{geometry.name(earlier)} and {geometry.name(option)} cannot both be true")
    return frozenset(found.values())


def _hint(name: str, unknowns: Unknowns) -> str:
    """A sentence that offers the option whose name is nearest to this one, or else shows how they are written."""
    names = {option.name.lower(): option.name for option in unknowns.options.values()}
    nearest = get_close_matches(name.lower(), names, n=1)
    if nearest:
        return f"Did you mean {quoted(names[nearest[0]])}?"
    return f"They are written like {quoted(next(iter(names.values()), ''))}."


def with_unknowns(layout: Layout, stated: frozenset[int] = frozenset()) -> Layout:
    """The layout with the `stated` options true, and with values for all else that its rules hide.

    Those values suit its numbers and total if any do, and otherwise only its rules. They depend on the layout alone.
    An unknown that is only true or false, once it is stated for any place, is false wherever it is not stated.
    """
    unknowns = layout.geometry.unknowns
    if unknowns is None:
        return layout
    from cogsweeper.facts.compile import problem_of
    from cogsweeper.solver.sampling.with_unknowns import draw_values

    given = dict.fromkeys(stated, True)
    stated_names = {unknowns.options[option].unknown.name for option in stated}
    for option, (unknown, _) in unknowns.options.items():
        if unknown.is_truth and unknown.name in stated_names:
            given.setdefault(option, False)
    claims = _all_shown(layout)
    bare = claims.without_clues(claims.clues)
    for position in (claims, replace(claims, total=None), bare, replace(bare, total=None)):
        problem = problem_of(position)
        true = draw_values(problem.knowing({**problem.known, **given}), random.Random(f"unknowns {sum(layout.mines)}"))
        if true is not None:
            return replace(layout, chosen=true - layout.mines, stated=stated)
    return replace(layout, chosen=stated, stated=stated)


def _all_shown(layout: Layout) -> Position:
    """The position that shows all of a layout's mines, with just the numbers and the total that it claims."""
    cells: dict[int, Cell] = dict.fromkeys(layout.geometry.squares, Mark.BLANK)
    cells |= layout.numbers
    cells |= dict.fromkeys(layout.mines, Mark.MINE)
    untouched = Position.untouched(layout.geometry, layout.total, layout.rules)
    return replace(untouched.showing(cells), posted=layout.posted)
