"""Which known engine bugs explain everything that was seen."""

from collections.abc import Callable
from functools import lru_cache

from cogsweeper.audit.checklist import Checklist
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.rulebook.checks import BugSpec
from cogsweeper.rulebook.engines import EngineSpec, FloodSpec
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.schema import RuleFile
from cogsweeper.rulebook.source import Source

Explains = Callable[[BugSpec, Rulebook], bool]
"""Whether a bug explains all that was seen, given the rules that an engine with that bug really plays by."""


def find_causes(checklist: Checklist, rules: Rulebook, explains: Explains) -> dict[str, str]:
    """A sentence for each known bug that explains everything, by the bug's name. Empty if the game is not at fault."""
    if checklist.consistent:
        return {}
    words = rules.wording
    causes: dict[str, str] = {}
    for bug, rules_with_bug in _possible_bugs(rules):
        if any(preferred in causes for preferred in bug.unless):
            continue
        try:
            if explains(bug, rules_with_bug):
                clause = words.translated(bug.say).strip().rstrip(".")
                causes[bug.name] = words.say("cause.known", bug=clause)
        except InputError:
            continue  # The bug has no meaning on this board, as with transposing one that is not square.
        except OverBudgetError:
            checklist.note("cause.undecided", name=bug.name)
    return causes


def miscount_sign(bug: BugSpec) -> int:
    """For a bug in the number of mines: -1 if the engine deals fewer than its total says, and 1 if it deals more."""
    return -1 if bug.total == "fewer" else 1


def flood_rules_under(bug: BugSpec, announced: Rulebook) -> list[Rulebook | None]:
    """Each set of rules that floods may follow in an engine with this bug. None means those of its faulty numbers."""
    if bug.floods_over:
        return [announced]
    return [announced if flood == "spared" else None for flood in bug.flood]


def conduct_under(bug: BugSpec) -> list[EngineSpec]:
    """How an engine with this bug acts, apart from its numbers."""
    return [EngineSpec(flood=FloodSpec.model_construct(over=bug.floods_over))] if bug.floods_over else []


@lru_cache(maxsize=32)
def _possible_bugs(rules: Rulebook) -> list[tuple[BugSpec, Rulebook]]:
    """The known bugs that a game under these rules could have, each with the rules that it would then play by."""
    bugs_by_name = {bug.name: bug for source in rules.with_shelf("bugs") for bug in source.file.bugs}
    possible = []
    for bug in bugs_by_name.values():
        if bug.name in rules.left_out:
            continue
        file = RuleFile(name=bug.name, board=bug.board, clue=bug.clue, rules=bug.rules)
        try:
            rules_with_bug = _with_file(rules, file) if bug.changes_game else rules
        except InputError:
            continue  # The bug sets a key that the variant sets otherwise.
        possible.append((bug, rules_with_bug))
    return possible


def _with_file(rules: Rulebook, file: RuleFile) -> Rulebook:
    """These rules with one more rule file. Raises InputError if it contradicts them."""
    return Rulebook([*rules.sources, Source(file, file.name)], rules.language)
