"""Work limits that allow for kernels which were not compiled."""

from cogsweeper.kernels.counting import field

UNCOMPILED_SLOWDOWN = 25  # About how many times slower the kernels are as plain Python.


def are_compiled() -> bool:
    return not field.__file__.endswith(".py")


def affordable(work: int) -> int:
    """This budget of work if the kernels are compiled, and otherwise a smaller one that takes about as long."""
    return work if are_compiled() else work // UNCOMPILED_SLOWDOWN
