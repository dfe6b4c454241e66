"""Checking an argument, claim by claim."""

from collections.abc import Collection, Sequence

from cogsweeper.trace.claims.arguments import Deduced, Likewise, NoneFits, Refuted, Searched, Trusted
from cogsweeper.trace.claims.claim import Claim, Conclusion, Contradiction
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheRule, TheTotal
from cogsweeper.verifier import failures, one_fact, paths, sums, unknowns  # noqa: F401 (they register their checks)
from cogsweeper.verifier.dispatch import check_claim
from cogsweeper.verifier.needs import check_need, check_total
from cogsweeper.verifier.rejection import RejectedError, require
from cogsweeper.verifier.scope import Scope


def check_argument(claims: Sequence[Claim], scope: Scope, ends_in_contradiction: bool) -> None:
    """Raises RejectedError, which names the first claim that does not hold."""
    require(claims, "its argument is empty")
    for number, claim in enumerate(claims, 1):
        is_the_end = ends_in_contradiction and number == len(claims)
        try:
            require(
                isinstance(claim, Contradiction) == is_the_end, "only a supposition ends in a contradiction, and must"
            )
            check_claim(claim, scope)
        except RejectedError as fault:
            raise RejectedError(f"claim {number} ({claim.kind}): {fault}") from None
        scope = scope.knowing(claim.so) if isinstance(claim, Conclusion) else scope.with_bounds(claim.bounds())


def require_cited(claims: Sequence[Claim], clues: Collection[str], rules: Collection[str], uses_total: bool) -> None:
    """Every subject of these claims must be among what their step, or their conflict, cites."""
    for subject in (subject for claim in claims for subject in claim.parts(Subject)):
        require(uses_total or not subject.uses_total, "its argument uses the total, which it does not cite")
        if isinstance(subject, TheClue):
            require(subject.place in clues, f"its argument uses the clue at {subject.place}, which it does not cite")
        elif isinstance(subject, TheRule):
            require(subject.variant in rules, f"its argument uses the rule '{subject.variant}', which it does not cite")


@check_claim.register
def _deduced(claim: Deduced, scope: Scope) -> None:
    """It is held to its sets alone, so that the deduction itself need not be at hand."""
    needs = [need for members in claim.given for need in members]
    require(needs and all(claim.given), "it is given no sets")
    for need in needs:
        check_need(need, scope)
        require(len(need.counts) == 1 and not need.is_implied, "a deduction takes only exact counts")
    subjects = [need.subject for need in needs]
    require(not scope.all_allow(subjects, unless=scope.states_in(claim.so)), "its sets do not settle that")


@check_claim.register
def _refuted(claim: Refuted, scope: Scope) -> None:
    require(len(scope.states_in(claim.so)) == 1, "a supposition is about one square")
    check_argument(claim.then, scope.knowing(claim.so.opposite()), ends_in_contradiction=True)


@check_claim.register
def _follows_from_subjects(claim: Likewise | Searched, scope: Scope) -> None:
    _check_totals(claim.subjects, scope)
    require(not scope.all_allow(claim.subjects, unless=scope.states_in(claim.so)), "its subjects do not settle that")


@check_claim.register
def _none_fits(claim: NoneFits, scope: Scope) -> None:
    _check_totals(claim.subjects, scope)
    require(not scope.all_allow(claim.subjects), "its subjects can all be met")


@check_claim.register
def _trusted(claim: Trusted, scope: Scope) -> None:
    require(scope.states_in(claim.so).items() <= scope.board.given.items(), "those are no trusted flags")


def _check_totals(subjects: Sequence[Subject], scope: Scope) -> None:
    for subject in subjects:
        if isinstance(subject, TheTotal):
            check_total(subject, scope)
