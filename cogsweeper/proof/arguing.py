"""Turning facts that are known to prove something into an inference with an argument."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from cogsweeper import limits
from cogsweeper.board.geometry import Grid
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.balance import Balance
from cogsweeper.proof.bounds import carry_bounds, tell_bounds
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.suppose import Branch, Refuter, told
from cogsweeper.proof.wording.clauses import settling
from cogsweeper.proof.wording.phrases import Phrases
from cogsweeper.rulebook.expressions import filled

BOUNDED_FACTS = 9
_COMPARED_ARGUMENTS = 6


def from_one_fact(knowledge: Knowledge, fact: Fact) -> Inference | None:
    settled = knowledge.on_board((fact.forced(knowledge.known) or {}).items())
    if not settled:
        return None
    if isinstance(fact, Connect):
        squares = fact.reasons(knowledge.known)[0].squares
        settled = {square: settled[square] for square in squares}
    kind = "clue" if fact.origin.rule is None else "rule"
    return Inference(kind, settled, [fact], lambda phrases: settling(phrases, fact, phrases.known, settled) + ".")


def in_the_rules_words(knowledge: Knowledge, fact: Fact) -> Inference | None:
    """A step about one mine's surroundings, where its rule brings wording of its own."""
    words, grid = fact.origin.rule and fact.origin.rule.spec.words, knowledge.position.geometry
    if not (words and isinstance(fact, Count) and fact.trigger and isinstance(grid, Grid)):
        return None
    settled = dict(fact.forced(knowledge.known) or {}) if fact.applies(knowledge.known) else {}
    centre, partners = fact.trigger[0], [square for square in fact.squares if knowledge.known.get(square)]
    text = words.mines if any(settled.values()) else words.safe if partners else None
    if not settled or text is None:
        return None
    facts: list[Fact] = [fact]
    # A finished group is cleared in one step, rather than once for each of its mines.
    for other in knowledge.overlapping(near for partner in partners for near in grid.around(partner, "king")):
        is_sibling = isinstance(other, Count) and other.trigger in [(partner, True) for partner in partners]
        forced = other.forced(knowledge.known) if is_sibling and other.origin.rule is fact.origin.rule else None
        if forced and not any((settled | forced).values()):
            facts.append(other)
            settled |= forced
    closed = "three sides that are safe or off the board" if grid.is_edge(centre) else "three safe sides"

    def speak(phrases: Phrases) -> str:
        names = {"mine": [centre], "group": [centre, *partners], "squares": list(settled)}
        gaps = {gap: phrases.names(squares) for gap, squares in names.items()}
        return filled(text, {**gaps, "closed": closed, "conclusion": phrases.conclusion(settled)})

    return Inference("rule", settled, facts, speak)


def from_facts(
    knowledge: Knowledge, facts: Sequence[Fact], provable: Iterable[tuple[int, bool]], with_total: bool
) -> Inference:
    """The clearest argument from these facts, for any of the squares that they prove."""
    known = knowledge.known
    cited = list(facts)
    if with_total:
        assert knowledge.mines_left is not None
        cited.append(Balance(knowledge.unknown, knowledge.mines_left, facts))
    bound = carry_bounds(cited, known, knowledge.position.geometry.size) if len(cited) <= BOUNDED_FACTS else None
    if bound is not None:
        settled = knowledge.on_board((each, bound.mine) for each in sorted(bound.squares))
        return Inference("bounds", settled, facts, lambda phrases: tell_bounds(phrases, bound, settled), with_total)
    refuter, choices, branches = Refuter(cited, known), [], []
    for square, mine in islice(provable, _COMPARED_ARGUMENTS):
        choices.append((square, mine))
        with suppress(OverBudgetError):
            branches.append(refuter.refute({square: not mine}))
        if not branches or not branches[-1].cases:
            break
    branch = min(branches, key=Branch.length, default=None)
    square, mine = choices[0] if branch is None else next((s, not m) for s, m in branch.assumed.items())
    alike = knowledge.on_board((each, mine) for each in _alike(cited, square, knowledge))
    speak = partial(_unargued, cited, square, alike) if branch is None else partial(_told_branch, branch, alike)
    return Inference("suppose", alike, facts, speak, with_total)


def from_branch(branch: Branch) -> Inference:
    """An inference whose contradiction has been found already."""
    cited = list(dict.fromkeys(branch.facts()))
    facts = [fact for fact in cited if not isinstance(fact, Balance)]
    settled = {square: not mine for square, mine in branch.assumed.items()}
    return Inference("suppose", settled, facts, partial(_told_branch, branch, settled), len(facts) < len(cited))


def _alike(facts: Sequence[Fact], square: int, knowledge: Knowledge) -> list[int]:
    """The squares that these facts cannot tell from this one."""
    alike = {each for fact in facts for each in fact.scope}
    for fact in facts:
        if square not in fact.scope:
            alike -= set(fact.scope)
        elif isinstance(fact, Count) and fact.weights is None and square in fact.squares:
            alike &= set(fact.squares)
        elif not isinstance(fact, Balance):
            return [square]
    return sorted(alike & knowledge.unknown)


def _unargued(facts: Sequence[Fact], square: int, settled: Known, phrases: Phrases) -> str:
    start = phrases.phrase("suppose.start", assumption=phrases.conclusion({square: not settled[square]}))
    return f"{start} {too_long(phrases, facts)} {phrases.phrase('suppose.end', conclusion=phrases.conclusion(settled))}"


def too_long(phrases: Phrases, facts: Sequence[Fact]) -> str:
    subjects = phrases.subjects(facts, any(isinstance(fact, Balance) for fact in facts))
    return phrases.phrase("suppose.too_long", subjects=subjects, cases=limits.ARGUMENT_CASES // 2)


def _told_branch(branch: Branch, settled: Known, phrases: Phrases) -> str:
    first = {square: settled[square] for square in branch.assumed}
    sentences = [
        phrases.phrase("suppose.start", assumption=phrases.conclusion(branch.assumed)),
        *told(phrases, branch, dict(phrases.known)),
        phrases.phrase("suppose.end_cases" if branch.cases else "suppose.end", conclusion=phrases.conclusion(first)),
    ]
    if others := settled.keys() - first.keys():
        sentences.append(phrases.phrase("suppose.alike", squares=phrases.others(others)))
    return " ".join(sentences)
