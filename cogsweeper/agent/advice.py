"""The whole answer for a position: its steps, its odds, its flags, and a guess when one is needed."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from cogsweeper.board.position import Position
from cogsweeper.english import listed
from cogsweeper.errors import OverBudgetError
from cogsweeper.proof.prover import ALL_ENGINES, prove
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.solver.survey import Survey, fitting_layout, survey
from cogsweeper.trace.explanation import Explanation, Flags, Odds
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import Finding


def advise(
    position: Position,
    engines: frozenset[str] = ALL_ENGINES,
    guess: bool = True,
    promise: Literal["safe", "zero", "any"] = "any",
) -> Explanation:
    """`promise` is what the game guarantees about the first probe; it matters only on an untouched board."""
    if any(not source.built_in for source in position.rules.sources):
        from cogsweeper.rulecheck.soundness import require_sound

        require_sound(position.rules)
    found = survey(position)
    if found.consistent is False:
        return _impossible(position)
    proof = prove(position, engines=engines, survey=found)
    result = Explanation(steps=proof.steps, complete=proof.complete, position=record_of(position))
    safe, mines = set(result.safe), set(result.mines)
    flags = position.geometry.names(position.flags)
    result.flags = Flags(
        wrong=[flag for flag in flags if flag in safe],
        unproven=[flag for flag in flags if flag not in safe and flag not in mines],
    )
    chances = found.odds()
    if chances is not None:
        by_square = covered_odds(position, chances)
        result.odds = Odds(
            method="exact" if chances.error is None else "estimate",
            squares={position.geometry.name(square): chance for square, chance in by_square.items()},
            error=chances.error,
            layouts=chances.layouts,
            layouts_log10=chances.layouts_log10,
        )
        if guess and not safe and all(found.certain.get(square, True) for square in position.covered):
            from cogsweeper.guessing.guess import choose_guess

            result.guess = choose_guess(position, by_square, chances.error is None, promise)
    result.notes = _notes(position, found, result, engines)
    return result


def _impossible(position: Position) -> Explanation:
    result = Explanation(consistent=False, findings=[conflict_in(position)], position=record_of(position))
    if position.trust_flags and position.flags:
        doubting = survey(replace(position, trust_flags=False))
        wrong = [flag for flag in position.flags if doubting.certain.get(flag) is False]
        result.flags = Flags(wrong=position.geometry.names(wrong))
        if doubting.consistent:
            named = f" The flag at {listed(result.flags.wrong)} is provably wrong." * bool(wrong)
            result.notes.append(f"The numbers themselves fit; it is the trusted flags that do not.{named}")
    return result


def _flags_clash(position: Position) -> bool:
    with suppress(OverBudgetError):
        return fitting_layout(replace(position, trust_flags=True)) is None
    return False


def covered_odds(position: Position, chances: Chances) -> dict[int, float]:
    """Trusted flags are not among the unknowns, and the squares past a cropped edge are not on the board."""
    return {square: chances.by_square.get(square, 1.0) for square in position.covered}


def conflict_in(position: Position) -> Finding:
    from cogsweeper.proof.conflicts import find_conflict

    try:
        finding = find_conflict(position)
    except OverBudgetError:
        finding = None
    return finding or Finding(
        kind="conflict",
        squares=position.geometry.names(position.clues),
        uses_total=position.total is not None,
        text="No layout fits this board, but the work allowed ran out before the clues to blame were found.",
    )


def _notes(position: Position, found: Survey, result: Explanation, engines: frozenset[str]) -> list[str]:
    notes = []
    if position.is_cropped:
        notes.append("The board goes on past its edges, so only its clues were used, and not the total.")
    elif position.total is None:
        notes.append("No total of mines was given, so only the clues were used. Put `mines: N` above the board.")
    if position.total is None and position.density is None:
        notes.append("Odds and guesses need the total, or a density of mines such as 0.2 (--density).")
    elif result.odds is None:
        notes.append("The odds are undecided: this board is too large to count or sample within the work allowed.")
    if found.tally and result.flags.unproven and not result.flags.wrong and _flags_clash(position):
        notes.append("The unproven flags cannot all be right; `cogsweeper check` shows why.")
    if found.consistent is None:
        notes.append("Whether any layout fits is undecided: the work allowed ran out first.")
    elif "complete" not in engines:
        notes.append("Only the chosen engines were used, so more squares may be certain.")
    elif not result.complete:
        notes.append("The work allowed ran out, so some squares are undecided: they may be certain too.")
    return notes
