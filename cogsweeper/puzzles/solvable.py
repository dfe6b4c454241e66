"""Whether logic alone finishes a layout: the steps that do, or the place where a player must guess."""

from contextlib import suppress
from functools import partial
from itertools import chain

from cogsweeper import limits
from cogsweeper.audit.boards import check_layout
from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry.unknowns import squares_among
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError, option
from cogsweeper.facts.compile import problem_of
from cogsweeper.game.engine import Game
from cogsweeper.game.playback import opened_game
from cogsweeper.progress import progress
from cogsweeper.proof.prover import Proof, prove
from cogsweeper.puzzles.uniqueness import difference, rival_of
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import CheckReport
from cogsweeper.trace.steps import DIFFICULTIES, Step, hardest

_SINGLE_CLUES = frozenset({"zero", "binary"})
_OPENED_SQUARES_LISTED = 4


def check_no_guess(layout: Layout) -> CheckReport:
    """The report of whether logic alone finishes a layout, from its first probe or from what it shows at first.

    It holds the steps, and if they stop short, two layouts that both fit. Raises InputError if there is no start.
    """
    if layout.first is None and not layout.opened and not layout.posted:
        raise InputError(f"this layout has no first probe; give one with {option('first', 'SQUARE')}")
    report = check_layout(layout)
    words = layout.rules.wording
    if not report.consistent:
        report.notes.append(words.say("no_guess.not_tested"))
        return report
    game = opened_game(layout)
    names = layout.geometry.names
    report.start = record_of(_unflagged(game))
    report.steps, is_decided = play_by_logic(game)
    position = _unflagged(game)
    report.position = record_of(position)
    start = _start_in_words(layout)
    steps = words.counted(len(report.steps), "step")
    if game.is_over or not game.safe_squares_left:
        report.no_guess = True
        report.verdict = words.say("no_guess.solved", start=start, steps=steps)
        if report.steps:
            step = hardest(report.steps)
            report.notes.append(words.say(f"no_guess.difficulty.{DIFFICULTIES[step.difficulty - 1]}", step=step.id))
        return report
    other = None
    with suppress(OverBudgetError):
        other = rival_of(problem_of(position), layout.all_true) if is_decided else None
    if other is None:
        report.complete = False
        report.verdict = words.say("no_guess.undecided", steps=steps)
        return report
    report.no_guess = False
    report.layouts = [names(layout.mines), names(squares_among(other))]
    stuck = words.plural("no_guess.stuck", game.safe_squares_left, start=start, steps=steps)
    report.verdict = words.paragraph([stuck, words.sentence(difference(position, layout.mines, other))])
    return report


def _start_in_words(layout: Layout) -> str:
    """Where play on this layout starts: at its first probe, at the squares that it opens, or from a puzzle's clues."""
    words = layout.rules.wording
    if layout.first is not None:
        return layout.geometry.name(layout.first)
    if layout.posted or not is_played(layout):
        return words.say("no_guess.its_clues")
    return words.listed(layout.geometry.names(layout.opened), most=_OPENED_SQUARES_LISTED)


def is_played(layout: Layout) -> bool:
    """Whether probing can still show a number, as it cannot in a puzzle on paper."""
    return not set(layout.geometry.squares) <= {*layout.mines, *layout.opened, *layout.silent, *layout.posted}


def play_by_logic(game: Game) -> tuple[list[Step], bool]:
    """Plays a game with proven moves for as long as there are any.

    Returns the steps taken, and whether it is certain that no further step was missed.
    """
    assert game.layout is not None
    steps: list[Step] = []
    concluded: dict[str, int] = {}
    with progress(game.layout.rules.say("no_guess.progress"), game.safe_squares_left) as advance:
        while game.safe_squares_left and len(steps) <= limits.STEPS:
            proof = _simplest_progress(_unflagged(game), game.layout)
            _extend(steps, concluded, proof.steps)
            moves = len(game.moves)
            left = game.safe_squares_left
            for step in proof.steps:
                for square in game.layout.kinds.keys() & map(game.grid.find, step.mines):
                    game.apply("flag", square)
                for name in step.safe:
                    game.apply("probe", game.grid.find(name))
            if len(game.moves) == moves:
                return steps, proof.complete
            advance(left - game.safe_squares_left)
    return steps, not game.safe_squares_left


def _unflagged(game: Game) -> Position:
    """The game's position without flags. `play_by_logic` puts those on mines only to show the numbers they bear."""
    position = game.position
    return position.showing(dict.fromkeys(position.flags, Mark.COVERED))


def _simplest_progress(position: Position, layout: Layout) -> Proof:
    """The easiest proof that shows something new on this layout.

    That is all that single clues give; failing that, just enough to find one more safe square or one more clue.
    """
    unseen = [square for square in position.covered if square not in position.posted]
    bearing = {square for square in unseen if square in layout.mines and square in layout.kinds}
    if not bearing and all(square in layout.mines or layout.cell(square) is Mark.BLANK for square in unseen):
        return prove(position)
    for ask in (partial(prove, engines=_SINGLE_CLUES), partial(prove, until_safe=True)):
        proof = ask(position)
        if any(step.safe or bearing.intersection(map(position.geometry.find, step.mines)) for step in proof.steps):
            return proof
    return prove(position) if bearing else proof


def _extend(steps: list[Step], concluded: dict[str, int], fresh: list[Step]) -> None:
    """Appends the `fresh` steps of one round to `steps`, renumbered, and without what is proven already.

    `concluded` maps each square or option to the id of its step, and is kept up to date.
    """
    ids: dict[int, set[int]] = {}
    for step in fresh:
        told = {"mines": step.mines, "chosen": step.chosen, "excluded": step.excluded}
        news = {key: [name for name in names if name not in concluded] for key, names in told.items()}
        if step.safe or any(news.values()):
            after = sorted({earlier for cited in step.after for earlier in ids[cited]})
            steps.append(step.model_copy(update={"id": len(steps) + 1, **news, "after": after, "run": None}))
            concluded.update(dict.fromkeys(chain(step.safe, *news.values()), len(steps)))
        ids[step.id] = {concluded[name] for name in chain(step.safe, *told.values())}
