"""The claims that stand for a whole argument, or a whole part of one."""

from cogsweeper.trace.claims.claim import AnyClaim, Conclusion, Contradiction
from cogsweeper.trace.claims.counts import Need
from cogsweeper.trace.claims.subjects import AnySubject


class Deduced(Conclusion):
    """A deduction from a rule file applies to these sets."""

    deduction: str
    given: tuple[tuple[Need, ...], ...]
    """For each of its given names in turn: one need, or several that are taken together."""


class Refuted(Conclusion):
    """Supposing the opposite about one square leads, claim by claim, to a contradiction."""

    then: tuple[AnyClaim, ...]


class Likewise(Conclusion):
    """The `subjects` of the last claim cannot tell these squares from the one that it settled."""

    subjects: tuple[AnySubject, ...]


class Searched(Conclusion):
    """The solver has proven this from these subjects, and no argument short enough to tell was found."""

    subjects: tuple[AnySubject, ...]


class NoneFits(Contradiction):
    """The solver has proven that these subjects cannot all be met, and no argument short enough to tell was found."""

    subjects: tuple[AnySubject, ...]


class Trusted(Conclusion):
    """The flags are taken as mines, because the user asked for that."""
