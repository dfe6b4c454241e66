"""Work limits that allow for kernels which were not compiled."""

from cogsweeper import limits
from cogsweeper.kernels.counting import field


def affordable(work: int) -> int:
    return work // limits.UNCOMPILED_SLOWDOWN if field.__file__.endswith(".py") else work
