"""A game's review for the terminal: the summary, the list of moves, and one move with its board and its proof."""

from cogsweeper.english import printable
from cogsweeper.reviewing.models import GUESSES, POOR_GUESS, Grade, Review, ReviewedMove, Verdict
from cogsweeper.reviewing.retracing import position_before
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.bayes_updates import update_lines
from cogsweeper.terminal.marked_part import marked_lines, marks_of, proof_lines
from cogsweeper.terminal.output import paint, table, wrapped

LISTED_MOVES = 30
_LISTED_FAULTS = 5
_LABELS: dict[Verdict, tuple[str, str]] = {
    "first": ("first probe", ""),
    "proven": ("proven", "green"),
    "forced_guess": ("forced guess", "yellow"),
    "needless_guess": ("needless guess", "yellow"),
    "proven_mine": ("provable mine", ""),
    "unproven_flag": ("unproven flag", "yellow"),
    "wrong_flag": ("wrong flag", ""),
    "unflag": ("flag removed", ""),
    "undecided": ("undecided", "dim"),
}
# The signs are those of a chess review, so that a plain terminal loses nothing.
_SIGNS: dict[Grade, tuple[str, str]] = {
    "inaccuracy": ("?!", "magenta"),
    "mistake": ("?", "bold magenta"),
    "blunder": ("??", "bold red"),
}


def review_lines(review: Review, colour: bool = False, every: bool = False) -> list[str]:
    """The summary, then the guesses and mistakes, or `every` move and every wasted click."""
    lines = summary_lines(review, colour)
    for part in (list_lines(review, every, colour), _wasted_lines(review, colour) if every else []):
        if part:
            lines += ["", *part]
    return lines


def _label(move: ReviewedMove) -> tuple[str, str]:
    label, style = _LABELS[move.verdict]
    if move.lesson == POOR_GUESS:
        label = POOR_GUESS
    if move.is_mistake:
        sign, style = _SIGNS[move.grade]
        label = f"{sign} {label}"
    return label, style


def _wasted_lines(review: Review, colour: bool) -> list[str]:
    rows = [
        [
            str(click.move),
            "" if click.time is None else f"{click.time:,.2f} s",
            click.square or "off the board",
            click.kind,
        ]
        for click in review.summary.wasted
    ]
    if not rows:
        return []
    return [paint("Wasted clicks", "bold", colour), *table(["By move", "Time", "Square", ""], rows, "rrll")]


def summary_lines(review: Review, colour: bool) -> list[str]:
    summary = review.summary
    faults = [f"{_place(finding.move, finding.line)}{finding.text}" for finding in review.findings]
    if len(faults) > _LISTED_FAULTS:
        faults[_LISTED_FAULTS:] = [f"And {len(faults) - _LISTED_FAULTS:,} more: `check` lists them."]
    parts = {
        "Game bug": faults,
        "Decider": [summary.deciding_text],
        "Luck": [summary.luck.text],
        "Skill": [summary.skill.text],
        "Lessons": [lesson.text for lesson in summary.lessons],
        "Pace": [summary.pace_text],
        "Clicks": [summary.clicks_text],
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
    for move in shown:
        label, style = _label(move)
        first, *rest = wrapped(f"{move.type} {move.square} [{label}] {move.text}", lead=f"{move.number:>4}  ")
        lines += [first.replace(label, paint(label, style, colour), 1), *rest]
        lines += update_lines(move.bayes) if move.bayes and every else []
    if len(shown) < len(moves):
        lines.append(f"      and {len(moves) - len(shown):,} more; --all lists every move")
    return lines


def move_lines(review: Review, number: int, colour: bool) -> list[str]:
    move, position = review.moves[number - 1], position_before(review, number)
    label, style = _label(move)
    clock = "" if move.time is None else f" at {move.time:,.2f} s"
    title = f"Move {number} of {len(review.moves)}{clock}: {move.type} {move.square}"
    lines = [f"{paint(title, 'bold', colour)}  {paint(f'[{label}]', style, colour)}", ""]
    pauses = [pause for pause in review.summary.hesitations if pause.move == number]
    named = [move.square, *(review.moves[flag - 1].square for flag in move.relied_on)]
    named += [move.best.square] if move.best else []
    for pause in pauses:
        named += marks_of(pause.steps)
    lines += [*marked_lines(position, _marks(move), colour, named), "", *wrapped(move.text)]
    if move.best and move.best.text:
        lines += wrapped(move.best.text, lead="The agent: ")
    lines += proof_lines(move.steps)
    lines += ["", *update_lines(move.bayes)] if move.bayes else []
    for finding in review.findings:
        lines += wrapped(finding.text, lead="Game bug: ") if finding.move == number else []
    for pause in pauses:
        lines += ["", *wrapped(f"The player paused for {pause.seconds:,.1f} s here. {pause.text}")]
        lines += proof_lines(pause.steps) if pause.steps != move.steps[: len(pause.steps)] else []
    return lines


def _marks(move: ReviewedMove) -> dict[str, str]:
    marks = marks_of(move.steps)
    if move.verdict in (*GUESSES, "first"):
        marks = dict.fromkeys(move.sealed, board_text.LIT) | dict.fromkeys(move.targets, board_text.GUESS) | marks
    elif move.verdict == "wrong_flag" and not move.steps:
        marks[move.square] = board_text.WRONG
    else:
        marks = dict.fromkeys(move.targets, board_text.LIT) | marks
    return marks
