"""The values of a variant's unknowns in a layout that a file gives: reading their names, and finding the rest."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import TYPE_CHECKING

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.geometry.unknowns import Unknowns
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, quoted
from cogsweeper.game.log import End

if TYPE_CHECKING:
    from cogsweeper.facts.problem import Problem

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


def stated_at_end(board: Position, end: End) -> frozenset[int]:
    """The options that a log's last line gives as true. Raises InputError for one that the board does not have.

    Where a square may hold several mines, it may be listed once for each instead.
    """
    geometry = board.geometry
    try:
        stated = options_named(geometry, end.unknowns or ())
    except InputError as error:
        raise InputError(f"unknowns: {error.cause}") from None
    if geometry.unknowns is None:
        return stated
    times_listed = Counter(map(geometry.find, end.mines or ()))
    return stated.union(*(geometry.unknowns.extra_mines_at(mine)[: times - 1] for mine, times in times_listed.items()))


def ending_with(board: Position, true: frozenset[int]) -> End:
    """The last line of an unfinished game whose layout has these mined squares and true options."""
    layout = Layout.of(board.geometry, true, board.rules)
    names = board.geometry.names
    return End(result="unfinished", mines=names(layout.mines), unknowns=names(layout.chosen) or None)


def _hint(name: str, unknowns: Unknowns) -> str:
    """A sentence that offers the option whose name is nearest to this one, or else shows how they are written."""
    names = {option.name.lower(): option.name for option in unknowns.options.values()}
    nearest = get_close_matches(name.lower(), names, n=1)
    if nearest:
        return f"Did you mean {quoted(names[nearest[0]])}?"
    return f"They are written like {quoted(next(iter(names.values()), ''))}."


def with_unknowns(layout: Layout, stated: frozenset[int] = frozenset()) -> Layout:
    """The layout with the `stated` options true, and with values for all else that its rules hide.

    Those values suit its numbers and total if any do, and otherwise as many numbers as they can. They depend on the
    layout alone.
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
    problem = problem_of(all_shown(layout))
    problem = problem.knowing({**problem.known, **given})
    rng = random.Random(f"unknowns {sum(layout.mines)}")
    true = draw_values(problem, rng)
    if true is None:
        true = draw_values(_without_what_fails(problem), rng)
    return replace(layout, chosen=(true or stated) - layout.mines, stated=stated)


def _without_what_fails(problem: "Problem") -> "Problem":
    """The problem with those of its rules, then of its clues, then its total, that can hold beside the earlier ones."""
    from cogsweeper.solver.survey import solve

    kept = replace(problem, facts=[], total=None)
    true = solve(kept) or frozenset()
    for fact in sorted(problem.facts, key=lambda fact: fact.origin.clue is not None):
        wider = replace(kept, facts=[*kept.facts, fact])
        fitting = true if fact.holds(true) else solve(wider)
        if fitting is not None:
            kept = wider
            true = fitting
    with_total = replace(kept, total=problem.total)
    return kept if solve(with_total) is None else with_total


def all_shown(layout: Layout) -> Position:
    """The position that shows all of a layout's mines, with just the numbers and the total that it claims."""
    cells: dict[int, Cell] = dict.fromkeys(layout.geometry.squares, Mark.BLANK)
    cells |= layout.numbers
    cells |= dict.fromkeys(layout.mines, Mark.MINE)
    untouched = Position.untouched(layout.geometry, layout.total, layout.rules)
    return replace(untouched.showing(cells), posted=layout.posted)
