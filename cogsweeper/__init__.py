"""A Minesweeper agent that reasons as a good player does, and says why.

The names in `__all__` are the public interface. They load on first use, so that importing the package is free.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cogsweeper import display

if TYPE_CHECKING:
    from cogsweeper.api.positions import check, explain, odds, position_on_graph, read_position
    from cogsweeper.board.position import Position
    from cogsweeper.errors import CogsweeperError, EstimateWarning, ImpossibleBoardError, InputError
    from cogsweeper.trace.explanation import Explanation

__version__ = "1.0.0"
__all__ = [
    "CogsweeperError",
    "EstimateWarning",
    "Explanation",
    "ImpossibleBoardError",
    "InputError",
    "Position",
    "check",
    "explain",
    "odds",
    "position_on_graph",
    "read_position",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'cogsweeper' has no attribute '{name}'")
    home = "errors" if name.endswith(("Error", "Warning")) else "api.positions"
    value = globals()[name] = getattr(import_module(f"cogsweeper.{home}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


display.viewers.append(lambda value, form: import_module("cogsweeper.views").view_of(value, form))
