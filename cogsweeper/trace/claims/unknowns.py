"""What one clue, one rule or the total says, where that turns on a variant's unknowns."""

from cogsweeper.trace.claims.claim import Conclusion, Settled
from cogsweeper.trace.claims.failures import Failure
from cogsweeper.trace.claims.subjects import AnySubject


class Entails(Conclusion):
    """With the `given` squares and unknowns as they are known to be, the subject can be met only if the rest is so."""

    subject: AnySubject
    given: Settled
    """Empty for the total, which takes all that is known as given."""
    true_values: tuple[int, ...] = ()
    """For a clue that may not show its true value, all that this can still be. It takes the place of given squares."""


class Clashes(Failure):
    """The subject cannot be met with the `given` squares and unknowns as they are known to be."""

    given: Settled
    true_values: tuple[int, ...] = ()
    """As for `Entails`."""
