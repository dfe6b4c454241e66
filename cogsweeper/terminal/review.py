"""A game's review for the terminal: the summary, the list of moves, and one move with its board and its proof."""

from rich.cells import cell_len

from cogsweeper.english import printable
from cogsweeper.errors import with_flags
from cogsweeper.reviewing.figures import decimal, seconds
from cogsweeper.reviewing.models import GUESSES, POOR_GUESS, GameFinding, Grade, Review, ReviewedMove, Verdict
from cogsweeper.reviewing.retracing import position_before
from cogsweeper.reviewing.summary import WASTE_KEYS
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.bayes_updates import update_lines
from cogsweeper.terminal.marked_part import marked_lines, marks_of, proof_lines
from cogsweeper.terminal.output import paint, table, wrapped

_LISTED_MOVES = 30
_LISTED_FINDINGS = 5
_VERDICT_STYLES: dict[Verdict, str] = {
    "proven": "green",
    "forced_guess": "yellow",
    "needless_guess": "yellow",
    "unproven_flag": "yellow",
    "undecided": "dim",
}
# The signs are those of a chess review, so that a plain terminal loses nothing.
_SIGNS_AND_STYLES: dict[Grade, tuple[str, str]] = {
    "inaccuracy": ("?!", "magenta"),
    "mistake": ("?", "bold magenta"),
    "blunder": ("??", "bold red"),
}


def review_lines(review: Review, colour: bool = False, every: bool = False) -> list[str]:
    """The summary, then the guesses and mistakes, or `every` move and every wasted click."""
    lines = _summary_lines(review, colour)
    if moves := _move_list_lines(review, every, colour):
        lines += ["", *moves]
    if every and review.summary.wasted:
        lines += ["", *_wasted_click_lines(review, colour)]
    return lines


def move_lines(review: Review, number: int, colour: bool) -> list[str]:
    """The move with this number in full: the board before it, its verdict and proof, and any pause that it ended."""
    words = review.wording
    move = review.moves[number - 1]
    pauses = [pause for pause in review.summary.hesitations if pause.move == number]
    squares_named = [move.square, *(review.moves[flag - 1].square for flag in move.relied_on)]
    if move.best:
        squares_named.append(move.best.square)
    for pause in pauses:
        squares_named += marks_of(pause.steps)
    board = marked_lines(position_before(review, number), _marks(move), colour, squares_named)

    lines = [_move_heading(move, len(review.moves), colour, words), "", *board, "", *wrapped(move.text)]
    if move.best and move.best.text:
        lines += wrapped(move.best.text, lead=words.say("review.show.agent"))
    lines += proof_lines(move.steps)
    if move.bayes:
        lines += ["", *update_lines(move.bayes, words)]
    for finding in review.findings:
        if finding.move == number:
            lines += wrapped(finding.text, lead=words.say("review.show.game_bug"))
    for pause in pauses:
        text = words.say("review.show.paused_here", seconds=decimal(pause.seconds, 1, words), text=pause.text)
        lines += ["", *wrapped(text)]
        is_shown_already = pause.steps == move.steps[: len(pause.steps)]
        if not is_shown_already:
            lines += proof_lines(pause.steps)
    return lines


def is_notable(move: ReviewedMove) -> bool:
    """Whether a move was a mistake, a guess or fatal."""
    return move.is_mistake or move.verdict in GUESSES or move.exploded


def _summary_lines(review: Review, colour: bool) -> list[str]:
    """The headline, then each part of the summary with its title in the margin."""
    words = review.wording
    summary = review.summary
    findings = [_finding_text(finding, words) for finding in review.findings[:_LISTED_FINDINGS]]
    if len(review.findings) > _LISTED_FINDINGS:
        findings.append(words.plural("review.show.more_findings", len(review.findings) - _LISTED_FINDINGS))
    pauses = [
        words.say("review.show.pause", seconds=decimal(pause.seconds, 1, words), move=pause.move, text=pause.text)
        for pause in summary.hesitations
    ]
    parts = {
        "game_bug": findings,
        "decider": [summary.deciding_text],
        "luck": [summary.luck.text],
        "skill": [summary.skill.text],
        "lessons": [lesson.text for lesson in summary.lessons],
        "pace": [summary.pace_text],
        "clicks": [summary.clicks_text],
        "pauses": pauses,
        "note": [with_flags(note) for note in review.notes],
    }
    titles = {part: printable(words.say(f"review.heading.{part}")) for part in parts}
    margin = max(map(cell_len, titles.values())) + 2
    lines = [paint(printable(summary.headline), "bold", colour), ""]
    for part, texts in parts.items():
        body = [line for text in texts if text for line in wrapped(text, lead=" " * margin)]
        if body:
            # The title takes the place of as many spaces as it is wide.
            body[0] = titles[part] + body[0][cell_len(titles[part]) :]
        lines += body
    return lines


def _finding_text(finding: GameFinding, words: Wording) -> str:
    """A fault of the game, after its move and its line in the log, where it has those."""
    if finding.move is None:
        return finding.text
    key = "review.show.finding.with_line" if finding.line else "review.show.finding"
    return words.say(key, move=finding.move, line=finding.line, text=finding.text)


def _move_list_lines(review: Review, every: bool, colour: bool) -> list[str]:
    """A heading, and a paragraph for `every` move, or for the first guesses and mistakes. Empty if there is none."""
    words = review.wording
    moves = review.moves if every else list(filter(is_notable, review.moves))
    if not moves:
        return []
    shown = moves if every else moves[:_LISTED_MOVES]
    heading = words.say("review.heading.moves" if every else "review.heading.notable_moves")
    lines = [paint(printable(heading), "bold", colour)]
    for move in shown:
        label, style = _label_and_style(move, words)
        first, *rest = wrapped(f"{_action(move, words)} [{label}] {move.text}", lead=f"{move.number:>4}  ")
        lines += [first.replace(f"[{label}]", f"[{paint(label, style, colour)}]", 1), *rest]
        if move.bayes and every:
            lines += update_lines(move.bayes, words)
    if len(shown) < len(moves):
        lines += wrapped(words.plural("review.show.more_moves", len(moves) - len(shown)), lead=" " * 6)
    return lines


def _wasted_click_lines(review: Review, colour: bool) -> list[str]:
    """A heading, and a table with a row for each wasted click."""
    words = review.wording
    rows = [
        [
            str(click.move),
            "" if click.time is None else seconds(click.time, 2, words),
            click.square or words.say("review.show.off_the_board"),
            words.say(f"review.wasted_click.{WASTE_KEYS[click.kind]}"),
        ]
        for click in review.summary.wasted
    ]
    columns = [words.say(f"review.column.{column}") for column in ("by_move", "time", "square")]
    heading = paint(printable(words.say("review.heading.wasted_clicks")), "bold", colour)
    return [heading, *table([*columns, ""], rows, "rrll")]


def _move_heading(move: ReviewedMove, move_count: int, colour: bool, words: Wording) -> str:
    """One line with a move's number, its time, what it did, and its verdict."""
    title = words.say(
        "review.show.move" if move.time is None else "review.show.move.timed",
        move=move.number,
        moves=move_count,
        seconds=decimal(move.time or 0, 2, words),
        action=_action(move, words),
    )
    label, style = _label_and_style(move, words)
    return f"{paint(printable(title), 'bold', colour)}  {paint(f'[{label}]', style, colour)}"


def _action(move: ReviewedMove, words: Wording) -> str:
    """What a move did, such as `probe G1`."""
    return words.say(f"review.action.{move.type}", square=move.square)


def _label_and_style(move: ReviewedMove, words: Wording) -> tuple[str, str]:
    """A move's verdict in a word or two, after the sign of its grade if it is a mistake; and the colour for that."""
    verdict = "poor_guess" if move.lesson == POOR_GUESS else move.verdict
    label = printable(words.say(f"review.verdict.{verdict}"))
    if not move.is_mistake:
        return label, _VERDICT_STYLES.get(move.verdict, "")
    sign, style = _SIGNS_AND_STYLES[move.grade]
    return f"{sign} {label}", style


def _marks(move: ReviewedMove) -> dict[str, str]:
    """How to mark each square of the board that a move or its proof is about."""
    of_proof = marks_of(move.steps)
    if move.verdict in (*GUESSES, "first"):
        return dict.fromkeys(move.sealed, board_text.LIT) | dict.fromkeys(move.targets, board_text.GUESS) | of_proof
    if move.verdict == "wrong_flag" and not move.steps:
        return {move.square: board_text.WRONG}
    return dict.fromkeys(move.targets, board_text.LIT) | of_proof
