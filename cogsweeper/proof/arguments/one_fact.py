"""Proof from one clue, or one rule, by itself."""

from cogsweeper.board.geometry import Grid
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.wording.clauses import settling
from cogsweeper.proof.wording.lines import Statement, claims_of
from cogsweeper.proof.wording.phrases import Phrases
from cogsweeper.rulebook.expressions import filled


def from_one_fact(knowledge: Knowledge, fact: Fact) -> Inference | None:
    settled = knowledge.on_board((fact.forced(knowledge.known) or {}).items())
    if not settled:
        return None
    if isinstance(fact, Connect):
        squares = fact.reasons(knowledge.known)[0].squares
        settled = {square: settled[square] for square in squares}
    kind = "clue" if fact.origin.rule is None else "rule"
    return Inference(kind, settled, [fact], lambda phrases: settling(phrases, fact, phrases.known, settled))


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
    closed = "closed.at_edge" if grid.is_edge(centre) else "closed"

    def say(phrases: Phrases) -> list[Statement]:
        names = {"mine": [centre], "group": [centre, *partners], "squares": list(settled)}
        gaps = {gap: phrases.names(squares) for gap, squares in names.items()}
        gaps |= {"closed": phrases.say(closed), "conclusion": phrases.conclusion(settled)}
        return [Statement(filled(text, gaps), facts, claims_of(settled))]

    return Inference("rule", settled, facts, say)
