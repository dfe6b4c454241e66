"""The claims of one fact that turns on a variant's unknowns, and so is no count of mines."""

from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.possible_values import possible_values
from cogsweeper.board.terms import variables_in
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.quotas import MinesLeft
from cogsweeper.proof.view import View
from cogsweeper.trace.claims.unknowns import Clashes, Entails

_LISTED_VALUES = 9


def entailment(fact: Fact, view: View, settled: Known) -> Entails:
    """The claim that a fact settles these squares and options, which it must do."""
    true_values = _true_values(fact, view) if all(map(is_option, settled)) else ()
    given = _fewest_given(fact, view, settled, needs_no_squares=bool(true_values))
    return Entails(
        subject=view.subject(fact), given=view.settled(given), true_values=true_values, so=view.settled(settled)
    )


def clash(fact: Fact, view: View) -> Clashes:
    """The claim that a fact cannot hold, which must be so."""
    true_values = _true_values(fact, view)
    given = _fewest_given(fact, view, None, needs_no_squares=bool(true_values))
    return Clashes(subject=view.subject(fact), given=view.settled(given), true_values=true_values)


def _true_values(fact: Fact, view: View) -> tuple[int, ...]:
    """What the true value of a clue with `fits` could be, if the mines have no other part in the clue."""
    clue = view.clue_of(fact)
    if clue is None or not clue.kind.fits or clue.kind.holds or clue.kind.shows_lists:
        return ()
    values, _ = clue.reader.claims.terms(clue.place)
    squares = variables_in(values[0])
    if len(values) > 1 or any(map(is_option, squares)):
        return ()
    if not set(squares).issuperset(square for square in fact.scope if not is_option(square)):
        return ()
    known = {square: states[0] for square in squares if len(states := view.states(square)) == 1}
    possible = possible_values(values[0], known)
    return () if possible is None or len(possible) > _LISTED_VALUES else tuple(sorted(map(int, possible)))


def _fewest_given(fact: Fact, view: View, settled: Known | None, needs_no_squares: bool) -> dict[int, bool]:
    """Known squares and options with which the fact still settles these, or with None, still fails.

    None can be left out. What the board itself shows is not among them. The total needs all that is known, so it names
    nothing.
    """
    if isinstance(fact, MinesLeft):
        return {}
    position = view.position
    trial = {square: view.known[square] for square in fact.scope if square in view.known}
    shown = position.uncovered.union(position.shown_mines, position.absent_options)
    # What is false goes first, since "A stands for 3" tells a reader more than all that it does not stand for.
    candidates = sorted((square for square in trial if square not in shown), key=lambda square: (trial[square], square))
    given = {}
    for square in candidates:
        if needs_no_squares and not is_option(square):
            continue
        state = trial.pop(square)
        forced = fact.forced(trial)
        if forced is not None and (settled is None or not settled.items() <= forced.items()):
            trial[square] = state
            given[square] = state
    return given
