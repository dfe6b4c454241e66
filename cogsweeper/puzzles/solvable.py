"""Whether logic alone finishes a layout: the steps that do, or the place where a player must guess."""

from cogsweeper import limits
from cogsweeper.audit.boards import check_layout
from cogsweeper.board.cells import Mark
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.engine import Game
from cogsweeper.proof.prover import Proof, prove
from cogsweeper.solver.survey import fitting_layout, survey
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import CheckReport
from cogsweeper.trace.steps import Step

_CANDIDATES = 24


def check_no_guess(layout: Layout) -> CheckReport:
    """The layout's own check, and then its play by logic from its first probe or its uncovered squares."""
    starts = [*([] if layout.first is None else [layout.first]), *sorted(layout.opened)]
    if not starts:
        raise InputError("this layout has no first probe; give one with --first SQUARE")
    report = check_layout(layout)
    if not report.consistent:
        report.notes.append("Whether it needs a guess was not tested, since the layout is at fault.")
        return report
    game = Game.on_layout(layout)
    for square in starts:
        game.apply("probe", square)
    report.steps, is_decided = _play_by_logic(game)
    report.position = record_of(game.position)
    opening = listed(layout.geometry.names(layout.opened if layout.first is None else [layout.first]), most=4)
    steps = counted(len(report.steps), "step")
    if game.is_over:
        report.no_guess, report.verdict = True, f"No guess is needed: from {opening}, logic finishes it in {steps}."
    elif is_decided and (other := _rival(game.position, layout.mines)) is not None:
        report.no_guess = False
        report.layouts = [layout.geometry.names(mines) for mines in (layout.mines, other)]
        own, rival = (listed(layout.geometry.names(mines)) for mines in (layout.mines - other, other - layout.mines))
        report.verdict = (
            f"A guess is needed: from {opening}, logic ends after {steps}, with "
            f"{counted(game.safe_squares_left, 'safe square')} left and none of them certain. "
            f"The numbers fit just as well with {rival} mined in place of {own}."
        )
    else:
        report.complete = False
        report.verdict = f"Whether a guess is needed is undecided: the work ran out after {steps}."
    return report


def _play_by_logic(game: Game) -> tuple[list[Step], bool]:
    """The steps taken, and whether it is certain that no other leads on."""
    steps: list[Step] = []
    concluded: dict[str, int] = {}
    while not game.is_over:
        proof = _simplest_progress(game.position)
        safe = [square for step in proof.steps for square in step.safe]
        if not safe or len(steps) > limits.STEPS:
            return steps, proof.complete and not safe
        _extend(steps, concluded, proof.steps)
        for name in safe:
            game.apply("probe", game.grid.find(name))
    return steps, True


def _simplest_progress(position: Position) -> Proof:
    """All that single clues give; failing that, just enough to free one more square."""
    proof = prove(position, engines=frozenset({"zero"}))
    return proof if any(step.safe for step in proof.steps) else prove(position, until_safe=True)


def _extend(steps: list[Step], concluded: dict[str, int], fresh: list[Step]) -> None:
    """Add a round's steps to the chain. Each round proves its mines anew, so those point back to the first proof."""
    ids: dict[int, set[int]] = {}
    for step in fresh:
        mines = [name for name in step.mines if name not in concluded]
        if mines or step.safe:
            after = sorted({earlier for cited in step.after for earlier in ids[cited]})
            steps.append(step.model_copy(update={"id": len(steps) + 1, "mines": mines, "after": after, "run": None}))
            concluded.update(dict.fromkeys([*mines, *step.safe], len(steps)))
        ids[step.id] = {concluded[name] for name in (*step.mines, *step.safe)}


def _rival(position: Position, mines: frozenset[int]) -> frozenset[int] | None:
    """Another layout that fits, as like the true one as a short search can find."""
    grid, certain = position.geometry.grid("a game"), survey(position).certain
    doubtful = [square for square in position.covered if square not in certain]
    beside_clue = [square for square in doubtful if not position.clues.keys().isdisjoint(grid.neighbours(square))]
    candidates = (beside_clue or doubtful)[:_CANDIDATES]
    for reach in (1, 2, 4, max(grid.width, grid.height)):
        for square in candidates:
            x, y = grid.xy(square)
            far = [each for each in doubtful if max(abs(grid.xy(each)[0] - x), abs(grid.xy(each)[1] - y)) > reach]
            cells = {each: Mark.MINE if each in mines else Mark.BLANK for each in far}
            cells[square] = Mark.BLANK if square in mines else Mark.MINE
            try:
                if (other := fitting_layout(position.showing(cells))) is not None:
                    return other
            except OverBudgetError:
                return None
    return None
