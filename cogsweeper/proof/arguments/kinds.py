"""The kinds of argument that take several counts together, in the order in which they are tried."""

from cogsweeper.proof.arguments.argument import Combination
from cogsweeper.proof.arguments.parity import ParityArgument
from cogsweeper.proof.arguments.sums import SumArgument
from cogsweeper.rulebook.arguments import ArgumentSpec
from cogsweeper.rulebook.rulebook import Rulebook

KINDS: tuple[type[Combination], ...] = (SumArgument, ParityArgument)


def kinds_in_force(rules: Rulebook) -> list[tuple[type[Combination], ArgumentSpec]]:
    """The kinds of combination that the rule files list, each with the limits that the files set for it."""
    return [(kind, rules.arguments[kind.KIND]) for kind in KINDS if kind.KIND in rules.arguments]
