"""Which build of Cogsweeper is running."""

from cogsweeper.kernels.build import are_compiled
from cogsweeper.solver.effort import is_brief


def describe_build() -> str:
    """The kind of kernels, and the effort of work that has no seed, such as `compiled kernels, full effort`."""
    kernels = "compiled kernels" if are_compiled() else "plain Python kernels"
    effort = "brief effort" if is_brief() else "full effort"
    return f"{kernels}, {effort}"
