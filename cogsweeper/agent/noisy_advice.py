"""Advice when any number may be wrong: nothing can be proven, so the answer is the safest move and why."""

from cogsweeper.agent.advice import advise, conflict_in
from cogsweeper.board.cells import Mark, cell_text
from cogsweeper.board.position import Position
from cogsweeper.english import capitalised, listed, percent
from cogsweeper.errors import ImpossibleBoardError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.solver.noisy import NoisyOdds, noisy_odds
from cogsweeper.trace.explanation import Explanation, Flags, Odds
from cogsweeper.trace.guess import Guess
from cogsweeper.trace.record import record_of

_PLACES = 12  # Odds that agree this far are equal but for rounding.
_SURE = 0.9


def advise_under_noise(position: Position, noise: float) -> Explanation:
    geometry = position.geometry
    if noise == 0:
        result = advise(position)
        result.suspects = dict.fromkeys(geometry.names(position.clues), 0.0) if result.consistent else None
        return result
    try:
        odds = noisy_odds(position, noise)
    except ImpossibleBoardError:
        finding = conflict_in(position.showing(dict.fromkeys(position.clues, Mark.BLANK)))
        return Explanation(consistent=False, findings=[finding], position=record_of(position))
    return Explanation(
        odds=Odds(
            method="exact" if odds.error is None else "estimate",
            squares={geometry.name(square): odds.by_square.get(square, 1.0) for square in position.covered},
            error=odds.error,
        ),
        guess=_safest(position, odds),
        flags=Flags(unproven=[] if position.trust_flags else geometry.names(position.flags)),
        suspects={geometry.name(square): chance for square, chance in odds.suspects.items()},
        notes=[f"Each number was taken to be wrong {percent(noise)} of the time, so none of them proves anything."],
        position=record_of(position),
    )


def _safest(position: Position, odds: NoisyOdds) -> Guess | None:
    risks = {square: risk for square in position.covered if (risk := odds.by_square.get(square, 1.0)) < 1}
    if not risks:
        return None
    ranked = sorted(risks, key=lambda square: (round(risks[square], _PLACES), square))
    best, name = ranked[0], position.geometry.name
    problem = problem_of(position)
    seeing = [fact for fact in problem.facts if fact.origin.clue is not None and best in fact.scope]
    sentences = [f"{name(best)} is the safest square, with {_risk(risks[best], odds)}."]
    sentences.append(_reason(position, best, seeing, problem.known, odds))
    if len(ranked) > 1:
        rival, words = name(ranked[1]), _risk(risks[ranked[1]], odds)
        sentences.append(f"{rival} is about as safe." if words in sentences[0] else f"Next is {rival}, with {words}.")
    scope = "local" if seeing else "global"
    return Guess.model_validate(
        {"square": name(best), "scope": scope, "mine_probability": risks[best], "text": " ".join(sentences)}
    )


def _risk(chance: float, odds: NoisyOdds) -> str:
    if odds.error is not None:
        return f"an estimated risk of {percent(chance)}"
    if chance == 0 or chance >= 0.001:
        return f"a risk of {percent(chance)}"
    if chance < 1e-9:
        return "a risk of under 1 in a billion"
    return f"a risk of 1 in {float(f'{1 / chance:.2g}'):,.0f}"


def _reason(position: Position, square: int, seeing: list[Fact], known: Known, odds: NoisyOdds) -> str:
    if odds.by_square[square] == 0:
        return "The total and the rules leave no mine for it, whatever the numbers say."
    if not seeing:
        return "No number sees it, so it takes only its share of the mines that the numbers leave over."
    if outright := _clearing(seeing, square, known):
        return f"A mine there would make {_clues(position, outright)} wrong{', all at once' * (len(outright) > 2)}."
    likely = {other: True for other, risk in odds.by_square.items() if risk > _SURE}
    if satisfied := _clearing(seeing, square, {**known, **likely}):
        mines = {other for fact in satisfied for other in fact.scope if other in likely}
        least = min(99, *(int(100 * odds.by_square[mine]) for mine in mines))
        claim = "are probably mines (each at least" if len(mines) > 1 else "is probably a mine (at least"
        return (
            f"{listed(position.geometry.names(mines))} {claim} {least}%), "
            f"so a mine at {position.geometry.name(square)} too would make {_clues(position, satisfied)} wrong."
        )
    fact = min(seeing, key=lambda fact: odds.suspects[_clue_square(fact)])
    others = sorted(set(fact.scope) - {square} - set(known), key=lambda other: -odds.by_square[other])[:3]
    shares = listed(f"{position.geometry.name(other)} ({percent(odds.by_square[other])})" for other in others)
    right = percent(1 - odds.suspects[_clue_square(fact)])
    trust = f"{capitalised(_clues(position, [fact]))} is {right} likely to be right"
    if others and odds.by_square[others[0]] - odds.by_square[square] < 10**-_PLACES:
        return f"{trust}, and its mines are spread evenly over the squares that it sees."
    return f"{trust}, and the likeliest places for its mines are {shares}." if others else f"{trust}."


def _clearing(facts: list[Fact], square: int, known: Known) -> list[Fact]:
    """The facts that, given `known`, can hold only if the square is safe."""
    return [fact for fact in facts if (fact.forced(known) or {}).get(square) is False]


def _clue_square(fact: Fact) -> int:
    assert fact.origin.clue is not None
    return fact.origin.clue


def _clues(position: Position, facts: list[Fact]) -> str:
    squares = sorted(map(_clue_square, facts))
    return listed(f"the {cell_text(position.cells[each])} at {position.geometry.name(each)}" for each in squares)
