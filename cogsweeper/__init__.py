"""A Minesweeper agent that reasons as a good player does, and says why.

The names in `__all__` are the public interface. They load on first use, so that importing the package is free.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cogsweeper.api.checks import check
    from cogsweeper.api.engine_audit import check_engine
    from cogsweeper.api.games import Game
    from cogsweeper.api.grades import grade
    from cogsweeper.api.positions import explain, hint, odds, position_on_graph, read_position, why
    from cogsweeper.api.puzzles import Puzzle, generate
    from cogsweeper.api.reviews import review
    from cogsweeper.api.rules import check_rules
    from cogsweeper.api.simulation import simulate
    from cogsweeper.api.traces import verify
    from cogsweeper.board.position import Position
    from cogsweeper.board.squares import Clue, Square
    from cogsweeper.errors import (
        CogsweeperError,
        DoubtWarning,
        EstimateWarning,
        ImpossibleBoardError,
        InputError,
        RuleWarning,
    )
    from cogsweeper.reviewing.models import Review
    from cogsweeper.reviewing.report_models import Reviews
    from cogsweeper.rulecheck.testing import RuleTests
    from cogsweeper.simulation.results import Simulation
    from cogsweeper.trace.answer import Answer
    from cogsweeper.trace.explanation import Explanation
    from cogsweeper.trace.grade import Grade
    from cogsweeper.trace.report import CheckReport
    from cogsweeper.trace.steps import Step
    from cogsweeper.verifier.outcome import Verification

__version__ = "2.0.0"
_HOMES = {
    "trace.answer": ("Answer",),
    "api.checks": ("check",),
    "api.engine_audit": ("check_engine",),
    "api.games": ("Game",),
    "api.grades": ("grade",),
    "api.positions": ("explain", "hint", "odds", "position_on_graph", "read_position", "why"),
    "api.puzzles": ("Puzzle", "generate"),
    "api.reviews": ("review",),
    "api.rules": ("check_rules",),
    "api.simulation": ("simulate",),
    "api.traces": ("verify",),
    "board.position": ("Position",),
    "board.squares": ("Clue", "Square"),
    "errors": (
        "CogsweeperError",
        "DoubtWarning",
        "EstimateWarning",
        "ImpossibleBoardError",
        "InputError",
        "RuleWarning",
    ),
    "reviewing.models": ("Review",),
    "reviewing.report_models": ("Reviews",),
    "rulecheck.testing": ("RuleTests",),
    "simulation.results": ("Simulation",),
    "trace.explanation": ("Explanation",),
    "trace.grade": ("Grade",),
    "trace.report": ("CheckReport",),
    "trace.steps": ("Step",),
    "verifier.outcome": ("Verification",),
}
__all__ = [
    "Answer",
    "CheckReport",
    "Clue",
    "CogsweeperError",
    "DoubtWarning",
    "EstimateWarning",
    "Explanation",
    "Game",
    "Grade",
    "ImpossibleBoardError",
    "InputError",
    "Position",
    "Puzzle",
    "Review",
    "Reviews",
    "RuleTests",
    "RuleWarning",
    "Simulation",
    "Square",
    "Step",
    "Verification",
    "check",
    "check_engine",
    "check_rules",
    "explain",
    "generate",
    "grade",
    "hint",
    "odds",
    "position_on_graph",
    "read_position",
    "review",
    "simulate",
    "verify",
    "why",
]


def __getattr__(name: str) -> Any:
    """Imports a public name from its module on first use, and keeps it for later."""
    for home, names in _HOMES.items():
        if name in names:
            value = getattr(import_module(f"cogsweeper.{home}"), name)
            globals()[name] = value
            return value
    raise AttributeError(f"module 'cogsweeper' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
