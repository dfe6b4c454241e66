"""Whether each rule file that a puzzle is named for makes a difference to it."""

from collections.abc import Sequence

from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, quoted
from cogsweeper.facts.placements import rule_facts
from cogsweeper.puzzles.kinds import BARE
from cogsweeper.trace.steps import Step


def require_rules_apply(start: Position) -> None:
    """Raises InputError for a file that has only rules on layouts, if no layout of this board could break them."""
    binding = {fact.origin.rule.source for fact in rule_facts(start) if fact.origin.rule}
    for source in start.rules.sources:
        file = source.file
        if file.rules and not (file.board or file.clue or file.clues) and source not in binding:
            grid = start.geometry.grid("a puzzle")
            raise InputError(
                f"{quoted(file.name)} rules out no layout on {grid.width}x{grid.height}, so it would have no effect; "
                "try a larger board, or leave it out"
            )


def idle_rules(layout: Layout, steps: Sequence[Step]) -> list[str]:
    """The names of the files that change the game, but of which a puzzle's worked solution uses nothing."""
    if not layout.rules.names:
        return []
    if not (layout.rules.has_extra_mines or any(step.safe for step in steps)) and layout.tells_total:
        return layout.rules.names  # Every covered square is a mine, which the total alone shows.
    solution = layout.showing(layout.geometry.squares)
    clues = [solution.clue(name) for step in steps for name in step.clues]
    kinds = {clue.kind_name for clue in clues}
    cited = {name for step in steps for name in step.rules}
    uses_the_board = any(clue.on_square for clue in clues) or any(step.placements for step in steps)
    idle = []
    for file in (source.file for source in layout.rules.sources):
        effects = [
            file.board and uses_the_board,
            file.clue and BARE in kinds,
            kinds.intersection(file.clues or ()),
            (file.rules or file.unknowns) and file.name in cited,
        ]
        if file.changes_game and not any(effects):
            idle.append(file.name)
    return idle
