"""Which build of the kernels this is. Both give the same answers for the same work."""

from cogsweeper.kernels.counting import field


def are_compiled() -> bool:
    return not field.__file__.endswith(".py")
