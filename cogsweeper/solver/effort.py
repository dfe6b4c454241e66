"""How much work the costliest counts and chains may do: the full amount, or a brief one that plain Python can afford.

Answers depend on the effort and never on the build. The build only sets the effort for work that has no seed. What is
made from a seed has that seed's effort, so it is the same everywhere.
"""

import os
import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from cogsweeper.errors import InputError, quoted
from cogsweeper.kernels.build import are_compiled

EFFORT_VARIABLE = "COGSWEEPER_EFFORT"
_BRIEF_DIVISOR = 25
_SEEDS_PICKED = 1_000_000  # A seed that is picked for the user is short enough to type again.
# As plain Python, a deal under a variant takes half a minute at full effort. Seeds in this range have brief effort in
# every build, so that such a build has some that it can deal promptly.
_FIRST_QUICK_SEED = 700_000_000
_QUICK_SEED = re.compile(r"700[0-9]{6}\b")  # It also matches a seed that is derived from one, such as `700000001/5`.

_is_brief_by_seed: ContextVar[bool | None] = ContextVar("is_brief_by_seed", default=None)


def is_brief() -> bool:
    """Whether the effort is brief: as the seed in force says, or else the user's environment, or else the build."""
    by_seed = _is_brief_by_seed.get()
    if by_seed is not None:
        return by_seed
    chosen = os.environ.get(EFFORT_VARIABLE, "").strip().lower()
    if not chosen:
        return not are_compiled()
    if chosen not in ("full", "brief"):
        raise InputError(f"{EFFORT_VARIABLE} must be full or brief, not {quoted(chosen)}")
    return chosen == "brief"


def affordable(work: int) -> int:
    """This budget of work at full effort, and a small share of it at brief effort."""
    return work // _BRIEF_DIVISOR if is_brief() else work


@contextmanager
def effort_of(seed: int | str | None) -> Iterator[None]:
    """A context for all that is made from this seed, within which the build and the environment make no difference.

    With None, the effort stays as it is.
    """
    is_quick = is_brief() if seed is None else _QUICK_SEED.match(str(seed)) is not None
    token = _is_brief_by_seed.set(is_quick)
    try:
        yield
    finally:
        _is_brief_by_seed.reset(token)


def random_seed() -> int:
    """A seed for a user who gave none. It has the effort that is now in force."""
    first = _FIRST_QUICK_SEED if is_brief() else 0
    return first + random.randrange(_SEEDS_PICKED)
