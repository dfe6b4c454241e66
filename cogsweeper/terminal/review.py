"""A game's review for the terminal: the summary, the list of moves, and one move with its board and its proof."""

from cogsweeper.board.cells import parse_cell
from cogsweeper.board.position import Position
from cogsweeper.english import listed, printable
from cogsweeper.reviewing.models import GUESSES, Review, ReviewedMove, Verdict
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.bayes_updates import update_lines
from cogsweeper.terminal.output import paint, wrapped
from cogsweeper.trace.record import position_of
from cogsweeper.trace.steps import Step

LISTED_MOVES = 30
# The signs are those of a chess review, so that a plain terminal loses nothing.
_LABELS: dict[Verdict, tuple[str, str]] = {
    "first": ("first probe", ""),
    "proven": ("proven", "green"),
    "forced_guess": ("!? forced guess", "yellow"),
    "needless_guess": ("? needless guess", "bold magenta"),
    "proven_mine": ("?? provable mine", "bold red"),
    "unproven_flag": ("unproven flag", "yellow"),
    "wrong_flag": ("? wrong flag", "bold magenta"),
    "unflag": ("flag removed", ""),
    "undecided": ("undecided", "dim"),
}


def summary_lines(review: Review, colour: bool) -> list[str]:
    summary = review.summary
    missed = [
        f"{each.pattern} (move{'s' * (len(each.moves) > 1)} {listed(map(str, each.moves), most=6)})"
        for each in summary.missed_patterns
    ]
    faults = [f"{_place(finding.move, finding.line)}{finding.text}" for finding in review.findings]
    parts = {
        "Game bug": faults[:5] + [f"And {len(faults) - 5:,} more: `check` lists them."] * (len(faults) > 5),
        "Decider": [summary.deciding_text],
        "Luck": [summary.luck.text],
        "Skill": [summary.skill.text],
        "Missed": [f"{'; '.join(missed)}." if missed else ""],
        "Pace": [summary.pace_text],
        "Pauses": [f"{each.seconds:,.1f} s before move {each.move}. {each.text}" for each in summary.hesitations],
        "Note": review.notes,
    }
    lines = [paint(printable(summary.headline), "bold", colour), ""]
    for title, texts in parts.items():
        for index, text in enumerate(filter(None, texts)):
            lines += wrapped(text, lead=("" if index else title).ljust(10))
    return lines


def _place(move: int | None, line: int | None) -> str:
    if move is None:
        return ""
    return f"Move {move}, line {line}: " if line else f"Move {move}: "


def is_notable(move: ReviewedMove) -> bool:
    return move.is_mistake or move.verdict in GUESSES or move.exploded


def list_lines(review: Review, every: bool, colour: bool) -> list[str]:
    """A line for `every` move, or for the guesses and mistakes."""
    moves = review.moves if every else list(filter(is_notable, review.moves))
    shown = moves if every else moves[:LISTED_MOVES]
    lines = [paint("Moves" if every else "Guesses and mistakes", "bold", colour)] if moves else []
    widest = max((len(_LABELS[move.verdict][0]) for move in shown), default=0)
    for move in shown:
        label, style = _LABELS[move.verdict]
        lead = f"{move.number:>4}  {move.type:<6} {move.square:<5} {label:<{widest}}  "
        first, *rest = wrapped(move.text, lead=lead)
        lines += [first.replace(label, paint(label, style, colour), 1), *rest]
        lines += update_lines(move.bayes) if move.bayes and every else []
    if len(shown) < len(moves):
        lines.append(f"      and {len(moves) - len(shown):,} more; --all lists every move")
    return lines


def position_before(review: Review, number: int) -> Position:
    start = position_of(review.start)
    shown = {name: value for move in review.moves[: number - 1] for name, value in move.shown.items()}
    return start.showing({start.geometry.find(name): parse_cell(str(value)) for name, value in shown.items()})


def move_lines(review: Review, number: int, colour: bool) -> list[str]:
    move, position = review.moves[number - 1], position_before(review, number)
    label, style = _LABELS[move.verdict]
    clock = "" if move.time is None else f" at {move.time:,.2f} s"
    title = f"Move {number} of {len(review.moves)}{clock}: {move.type} {move.square}"
    lines = [f"{paint(title, 'bold', colour)}  {paint(f'[{label}]', style, colour)}", ""]
    lines += [*board_text.board_lines(position, _marks(move, position), colour), "", *wrapped(move.text)]
    if move.best and move.best.text:
        lines += wrapped(move.best.text, lead="The agent: ")
    lines += _proof_lines(move.steps)
    lines += ["", *update_lines(move.bayes)] if move.bayes else []
    for finding in review.findings:
        lines += wrapped(finding.text, lead="Game bug: ") if finding.move == number else []
    for pause in review.summary.hesitations:
        if pause.move == number:
            lines += ["", *wrapped(f"The player paused for {pause.seconds:,.1f} s here. {pause.text}")]
            lines += _proof_lines(pause.steps) if pause.steps != move.steps[: len(pause.steps)] else []
    return lines


def _proof_lines(steps: list[Step]) -> list[str]:
    return [line for step in steps for line in wrapped(step.text, lead=f"{step.id:>4}. ")]


def _marks(move: ReviewedMove, position: Position) -> dict[int, str]:
    marks: dict[str, str] = {}
    for step in move.steps:
        marks |= dict.fromkeys(step.clues, board_text.LIT)
        marks |= dict.fromkeys(step.safe, board_text.SAFE) | dict.fromkeys(step.mines, board_text.MINE)
    if move.verdict in (*GUESSES, "first"):
        marks = dict.fromkeys(move.targets, board_text.GUESS) | marks
    elif move.verdict == "wrong_flag" and not move.steps:
        marks[move.square] = board_text.WRONG
    else:
        marks = dict.fromkeys(move.targets, board_text.LIT) | marks
    return {position.geometry.find(name): mark for name, mark in marks.items()}
