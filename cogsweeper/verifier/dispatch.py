"""One check for each kind of claim. The modules that hold the checks register them here."""

from functools import singledispatch

from cogsweeper.trace.claims.claim import Claim
from cogsweeper.verifier.rejection import RejectedError
from cogsweeper.verifier.scope import Scope


@singledispatch
def check_claim(claim: Claim, scope: Scope) -> None:
    """Raises RejectedError unless the claim is true, and follows from what is in scope in the way that it says."""
    raise RejectedError(f"a claim of the kind '{claim.kind}' cannot stand by itself")
