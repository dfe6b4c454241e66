"""A proof by contradiction in words. Each further supposition is one level deeper."""

from collections.abc import Iterator, Sequence

from cogsweeper import limits
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.parity import Parity
from cogsweeper.proof.arguments.sums import Sum
from cogsweeper.proof.arguments.supposing import Branch
from cogsweeper.proof.arguments.tallies import Combination, Total
from cogsweeper.proof.wording.clauses import failing, settling
from cogsweeper.proof.wording.lines import Statement, claims_of
from cogsweeper.proof.wording.parity import parity_lines
from cogsweeper.proof.wording.phrases import Phrases
from cogsweeper.proof.wording.sums import sum_lines


def refutation_lines(branch: Branch, settled: Known, phrases: Phrases) -> list[Statement]:
    first = {square: settled[square] for square in branch.assumed}
    story = list(_following(phrases, branch, dict(phrases.known), 1))
    is_nested = any(line.depth > 1 for line in story)
    ending = phrases.say("suppose.end_cases" if is_nested else "suppose.end", conclusion=phrases.conclusion(first))
    lines = [_supposing(phrases, "suppose.start", branch.assumed, 1), *story, Statement(ending, (), claims_of(first))]
    if others := {square: mine for square, mine in settled.items() if square not in first}:
        text = phrases.say("suppose.alike", squares=phrases.others(others))
        lines.append(Statement(text, list(branch.facts()), claims_of(others)))
    return lines


def contradiction_lines(branch: Branch, phrases: Phrases) -> list[Statement]:
    """For a board that is impossible with nothing supposed."""
    return list(_following(phrases, branch, dict(phrases.known), 0))


def unargued_lines(facts: Sequence[Fact], square: int, settled: Known, phrases: Phrases) -> list[Statement]:
    ending = Statement(phrases.say("suppose.end", conclusion=phrases.conclusion(settled)), facts, claims_of(settled))
    start = _supposing(phrases, "suppose.start", {square: not settled[square]}, 1)
    return [start, too_long(phrases, facts)._replace(depth=1), ending]


def searched_lines(facts: Sequence[Fact], settled: Known, phrases: Phrases) -> list[Statement]:
    subjects = phrases.subjects([fact for fact in facts if fact.origin.rule], isinstance(facts[-1], Total))
    text = phrases.say("search", subjects=subjects, conclusion=phrases.conclusion(settled))
    return [Statement(text, facts, claims_of(settled))]


def too_long(phrases: Phrases, facts: Sequence[Fact]) -> Statement:
    subjects = phrases.subjects(facts, any(isinstance(fact, Total) for fact in facts))
    text = phrases.say("suppose.too_long", subjects=subjects, cases=limits.ARGUMENT_CASES // 2)
    return Statement(text, facts, role="contradiction")


def _following(phrases: Phrases, branch: Branch, state: dict[int, bool], depth: int) -> Iterator[Statement]:
    """What follows a branch's supposition, down to the contradiction."""
    state.update(branch.assumed)
    opener = "suppose.then" if branch.assumed else None
    failure, said_something = branch.failure, False
    for index, (fact, needed) in enumerate(branch.links):
        forced = fact.forced(state)
        if forced is None:
            failure = fact
            break
        # Squares that a later fact touches are told too, or that sentence would seem to overlook them.
        later = Branch({}, branch.links[index + 1 :], branch.failure, branch.cases).facts()
        touched = {square for other in later if not (other.is_global or fact.is_global) for square in other.scope}
        settled = {square: mine for square, mine in forced.items() if square in needed or square in touched}
        if any(square in needed for square in settled):
            lines = _settling(phrases, fact, state, settled)
            yield from _opened(phrases, lines, opener, depth)
            state.update(_said(lines, forced))
            opener, said_something = None, True
    if failure:
        lines = _failing(phrases, failure, state)
        yield from _opened(phrases, lines, "suppose.but" if said_something and len(lines) == 1 else opener, depth)
        return
    aside, other = sorted(branch.cases, key=Branch.length)
    if aside.assumed.keys() <= state.keys():
        true_case = aside if aside.assumed.items() <= state.items() else other
        yield from _following(phrases, true_case, state, depth)
        return
    yield _supposing(phrases, "suppose.aside" if depth else "suppose.start", aside.assumed, depth + 1)
    yield from _following(phrases, aside, dict(state), depth + 1)
    text = phrases.say("suppose.aside_end", conclusion=phrases.conclusion(other.assumed))
    yield Statement(text, (), claims_of(other.assumed), depth=depth)
    yield from _following(phrases, other, state, depth)


def _supposing(phrases: Phrases, key: str, assumed: Known, depth: int) -> Statement:
    return Statement(phrases.say(key, assumption=phrases.conclusion(assumed)), (), claims_of(assumed), "suppose", depth)


def _said(lines: list[Statement], forced: Known) -> dict[int, bool]:
    """A sum may settle more than was asked of it."""
    claims = (claim for line in lines for claim in line.claims if not claim.minus)
    whole = (claim for claim in claims if list(claim.counts) in ([0], [len(claim.squares)]))
    return {square: forced[square] for claim in whole for square in claim.squares if square in forced}


def _opened(phrases: Phrases, lines: list[Statement], opener: str | None, depth: int) -> Iterator[Statement]:
    for index, line in enumerate(lines):
        text = phrases.say(opener, clause=line.text.rstrip(".")) if opener and not index else line.text
        yield line._replace(text=text, depth=depth)


def _settling(phrases: Phrases, fact: Fact, state: Known, settled: Known) -> list[Statement]:
    if isinstance(fact, Sum):
        return sum_lines(phrases, fact.terms_knowing(state) or (), state, settled)
    return settling(phrases, fact, state, settled)


def _failing(phrases: Phrases, fact: Fact, state: Known) -> list[Statement]:
    if isinstance(fact, Combination):
        fact = next((each for each in fact.facts if each.forced(state) is None), fact)
    if isinstance(fact, Sum):
        return sum_lines(phrases, fact.terms_knowing(state) or (), state)
    if isinstance(fact, Parity):
        return parity_lines(phrases, [tally.knowing(state) for tally in fact.tallies], state)
    return [Statement(failing(phrases, fact, state), [fact], role="contradiction")]
