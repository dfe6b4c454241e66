"""The whole answer for a position: its steps, its odds, its flags, and a guess when one is needed."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from cogsweeper.agent.doubts import blaming_the_reading, misreading_warning, with_conditions
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError, option
from cogsweeper.proof.prover import ALL_ENGINES, prove
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.explanation import Explanation, Flags, Odds
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import Finding


def advise(
    position: Position,
    engines: frozenset[str] = ALL_ENGINES,
    guess: bool = True,
    promise: Literal["safe", "zero", "any"] = "any",
) -> Explanation:
    """The explanation of a position: its proven moves, its odds, and with `guess`, a guess if no square is safe.

    An impossible position gets its conflict instead. `engines` limits the reasoning that may be used. `promise` is what
    the game guarantees about the first probe; it matters only on an untouched board.
    """
    if any(not source.built_in for source in position.rules.sources):
        from cogsweeper.rulecheck.soundness import require_sound

        require_sound(position.rules)
    found = Assessment(position, for_proof=True)
    if found.consistent is False:
        return _impossible(position)
    proof = prove(position, engines=engines, survey=found.survey)
    # These parts are valid already, and the validator for all of an explanation would be slow to build at each start.
    result = Explanation.model_construct(
        steps=proof.steps, complete=proof.complete, position=record_of(position), language=position.rules.language
    )
    safe = set(result.safe)
    mines = set(result.mines)
    flags = [flag for flag in position.geometry.names(position.flags) if flag not in position.doubts]
    result.flags = Flags(
        wrong=[flag for flag in flags if flag in safe],
        unproven=[flag for flag in flags if flag not in safe and flag not in mines],
    )
    if promise != "any" and len(position.covered) == len(position.geometry.squares) and not position.clues:
        result.first_probe = promise
    chances = None if result.first_probe else found.odds
    by_square = chances.by_square if chances else None
    result.odds = _odds(position, result, chances)
    can_weigh = can_weigh_guesses(position) or result.first_probe
    frees_a_square = any(step.safe for step in result.steps)
    has_safe_square = frees_a_square or bool(found.safe)
    if guess and can_weigh and not has_safe_square:
        from cogsweeper.guessing.guess import choose_guess

        proven = sorted(position.geometry.find(name) for step in result.steps for name in step.mines)
        result.guess = choose_guess(position, by_square, chances.error if chances else None, promise, proven)
    result.notes = _notes(position, found, result, engines)
    return with_conditions(result, position)


def can_weigh_guesses(position: Position) -> bool:
    """Whether there is a total or a density, without which no square has odds."""
    return position.total is not None or position.density is not None


def _odds(position: Position, result: Explanation, chances: Chances | None) -> Odds | None:
    """The odds for an explanation, from the solver's `chances`; None if there are none to give.

    Two cases need no `chances`: a promised first probe runs no risk, and a board that is wholly solved has one layout.
    """
    name = position.geometry.name
    if chances is not None:
        return Odds(
            method="exact" if chances.error is None else "estimate",
            squares={name(square): chance for square, chance in chances.by_square.items()},
            error=chances.error,
            layouts=chances.layouts,
            layouts_log10=chances.layouts_log10,
        )
    mines = {mine for step in result.steps for mine in step.mines}
    is_solved = _is_all_settled(position, result) and not position.is_cropped
    if not (is_solved or result.first_probe):
        return None
    squares = {name(square): float(name(square) in mines) for square in position.covered}
    return Odds(method="exact", squares=squares, layouts=1 if is_solved and not position.options else None)


def _is_all_settled(position: Position, result: Explanation) -> bool:
    """Whether the steps conclude every covered square, be it only as the position was read."""
    return sum(len(step.safe) + len(step.mines) for step in result.steps) == len(position.covered)


def _impossible(position: Position) -> Explanation:
    """The explanation of a position that no layout fits: its conflict, and any trusted flags that are to blame."""
    conflict = blaming_the_reading(conflict_in(position), position)
    result = Explanation(
        consistent=False, findings=[conflict], position=record_of(position), language=position.rules.language
    )
    result.warning = misreading_warning(position, result.findings)
    if position.trust_flags and position.flags and not position.doubts:
        doubting = Assessment(replace(position, trust_flags=False))
        wrong = [flag for flag in position.flags if flag in doubting.safe]
        result.flags = Flags(wrong=position.geometry.names(wrong))
        if doubting.consistent:
            words = position.wording
            which = words.say("note.flag_is_wrong", flags=words.listed(result.flags.wrong)) if wrong else ""
            result.notes.append(words.paragraph([words.say("note.flags_to_blame"), which]))
    return result


def _flags_clash(position: Position) -> bool:
    """Whether the flags are proven not to be all mines. False if the work runs out."""
    with suppress(OverBudgetError):
        return fitting_layout(replace(position, trust_flags=True)) is None
    return False


def conflict_in(position: Position) -> Finding:
    """The conflict in an impossible position. If it cannot be narrowed down in time, it names all the clues."""
    from cogsweeper.proof.conflicts import find_conflict

    try:
        finding = find_conflict(position)
    except OverBudgetError:
        finding = None
    return finding or Finding(
        kind="conflict",
        squares=position.geometry.names(position.clues),
        uses_total=position.total is not None,
        text=position.rules.say("note.blame_undecided"),
        is_minimal=False,
    )


def _notes(position: Position, found: Assessment, result: Explanation, engines: frozenset[str]) -> list[str]:
    """The sentences that say what an explanation lacks, such as a total or odds, or what limited it."""
    keys = []
    if not _is_all_settled(position, result):
        if position.is_cropped:
            keys.append("cropped")
        elif position.total is None:
            keys.append("no_total")
        if result.first_probe:
            keys.append("promised")
        elif result.odds is None:
            keys.append("odds_undecided" if can_weigh_guesses(position) else "no_odds")
    flags_may_clash = result.flags.unproven and not (result.flags.wrong or position.doubts)
    if found.survey.is_counted and flags_may_clash and _flags_clash(position):
        keys.append("flags_clash")
    if found.consistent is None:
        keys.append("fit_undecided")
    elif "complete" not in engines:
        keys.append("some_engines")
    elif not result.complete:
        keys.append("incomplete")
    return [position.rules.say(f"note.{key}", density=option("density")) for key in keys]
