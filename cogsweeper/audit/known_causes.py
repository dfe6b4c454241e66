"""Which known engine bugs explain everything that was seen."""

from collections.abc import Callable
from functools import lru_cache

from cogsweeper.audit.checklist import Checklist
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.rulebook.checks import BugSpec
from cogsweeper.rulebook.clue import ClueSpec
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.schema import RuleFile
from cogsweeper.rulebook.source import Source

Trial = Callable[[BugSpec, Rulebook], bool]
"""Whether all fits under a bug, given the rules that an engine with it really plays by."""


def ways_of(bug: BugSpec) -> tuple[int, ...]:
    """Which way the mines dealt differ from the total."""
    return (-1,) if bug.total == "fewer" else (1,)


@lru_cache(maxsize=32)
def _bugs_of(rules: Rulebook) -> list[tuple[BugSpec, Rulebook]]:
    """The bugs that can befall these rules. One that sets a key which the variant sets otherwise cannot."""
    bugs = {bug.name: bug for source in rules.with_shelf("bugs") for bug in source.file.bugs}
    found = []
    for bug in (bug for bug in bugs.values() if bug.name not in rules.left_out):
        file = RuleFile(name=bug.name, board=bug.board, clue=bug.clue, rules=bug.rules)
        try:
            found.append((bug, Rulebook([*rules.sources, Source(file, bug.name)]) if bug.changes_game else rules))
        except InputError:
            continue
    return found


def floods_of(bug: BugSpec, announced: Rulebook) -> list[Rulebook | None]:
    """Each set of rules that the engine's floods may follow. None stands for the rules of its numbers."""
    if bug.floods_over:
        file = RuleFile(name=bug.name, clue=ClueSpec(over=bug.floods_over))
        return [Rulebook([*announced.sources, Source(file, bug.name)])]
    return [announced if flood == "spared" else None for flood in bug.flood]


def find_causes(checklist: Checklist, rules: Rulebook, explains: Trial) -> dict[str, str]:
    """Each bug that explains everything, with its words. Nothing needs explaining while the game is consistent."""
    if checklist.consistent:
        return {}
    causes: dict[str, str] = {}
    for bug, bugged in _bugs_of(rules):
        try:
            if causes.keys().isdisjoint(bug.unless) and explains(bug, bugged):
                causes[bug.name] = f"Everything fits if {bug.say.strip().rstrip('.')}."
        except InputError:
            continue  # The bug has no meaning on this board, as with transposing one that is not square.
        except OverBudgetError:
            checklist.note(f"Whether {bug.name} explains this is undecided: the work ran out.")
    return causes
