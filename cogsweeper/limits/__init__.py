"""The limits on size and work that a user can meet. Work is counted in operations, not by the clock."""

from cogsweeper.errors import OverBudgetError
from cogsweeper.limits.app import *
from cogsweeper.limits.audit import *
from cogsweeper.limits.guessing import *
from cogsweeper.limits.pages import *
from cogsweeper.limits.pictures import *
from cogsweeper.limits.proofs import *
from cogsweeper.limits.reading import *
from cogsweeper.limits.review import *
from cogsweeper.limits.rules import *
from cogsweeper.limits.solving import *


class Budget:
    """An allowance of work that raises once it is overdrawn."""

    __slots__ = ("left",)

    def __init__(self, allowance: int) -> None:
        self.left = allowance

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudgetError("the work allowed for this ran out")
