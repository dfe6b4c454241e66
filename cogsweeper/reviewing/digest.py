"""What the report on many games needs of each review, so that the reviews themselves need not be kept."""

import hashlib
from dataclasses import dataclass, field

from cogsweeper.reviewing.costs import charges_of
from cogsweeper.reviewing.expected_wins import Risks, risks_of
from cogsweeper.reviewing.models import Review, ReviewedMove
from cogsweeper.reviewing.pattern_names import SINGLE_CLUE
from cogsweeper.reviewing.report_models import GameRow, Moment
from cogsweeper.reviewing.retracing import position_before
from cogsweeper.reviewing.trend import ratio_of_sums
from cogsweeper.trace.record import record_of

_FIGURES_OF_REVIEW = {"played", "width", "height", "mines", "result", "consistent"}
_FIGURES_OF_SUMMARY = {"cost", "seconds", "bbbv", "bbbv_solved", "zini", "clicks", "wasted_clicks", "ioe", "path"}


@dataclass
class Digest:
    row: GameRow
    risks: Risks
    fingerprint: str
    """The same for any two games in which the same clicks uncovered the same squares."""
    file_format: str
    notes: list[str]
    """What the reader of its file said of it."""
    mistakes: list[tuple[str, Moment]] = field(default_factory=list)
    """Each with the name of its lesson."""
    bad_luck: list[Moment] = field(default_factory=list)
    """Any sound guess that hit a mine."""
    patterns_found: list[tuple[str, float | None]] = field(default_factory=list)
    """Each pattern that the player saw, with the pause before it."""
    slowest: dict[str, Moment] = field(default_factory=dict)
    """For each pattern, the move that took longest to see it."""


def digest_of(review: Review, file_format: str, notes: list[str]) -> Digest:
    """A review's figures, mistakes and patterns. `file_format` and `notes` come from the reader of its file."""
    digest = Digest(row_of(review), risks_of(review), _fingerprint(review), file_format, notes)
    charges = charges_of(review.moves)
    proven_moves = []
    for move in review.moves:
        if move.lesson:
            mistake = _moment(review, move)
            mistake.charged = charges.cost([move])
            mistake.error = charges.error([move])
            digest.mistakes.append((move.lesson, mistake))
        elif move.exploded:
            digest.bad_luck.append(_moment(review, move))
        elif move.verdict == "proven":
            proven_moves.append(move)
    for pattern, moves in _moves_by_pattern(proven_moves).items():
        digest.patterns_found += [(pattern, move.pause) for move in moves]
        digest.slowest[pattern] = _moment(review, max(moves, key=lambda move: move.pause or 0))
    return digest


def row_of(review: Review) -> GameRow:
    """A game's figures, as they stand in the table of games."""
    summary = review.summary
    return GameRow(
        **review.model_dump(include=_FIGURES_OF_REVIEW),
        **summary.model_dump(include=_FIGURES_OF_SUMMARY),
        file=review.source or "",
        moves=len(review.moves),
        mistakes=sum(move.is_mistake for move in review.moves),
        risk=1 - risks_of(review).survival,
        costliest=summary.lessons[0].name if summary.lessons else None,
        bbbv_per_second=ratio_of_sums([(summary.bbbv_solved, summary.seconds)]),
        cost_error=charges_of(review.moves).error(review.moves),
    )


def _moves_by_pattern(proven_moves: list[ReviewedMove]) -> dict[str, list[ReviewedMove]]:
    """The moves at which the player found each pattern.

    A pattern of several steps, such as 1-2-1, is found once, however many moves it gives.
    """
    found: dict[str, list[ReviewedMove]] = {}
    clues_used: dict[str, set[str]] = {}
    for move in proven_moves:
        if not move.pattern:
            continue
        clues = {clue for step in move.key_steps for clue in step.clues}
        used = clues_used.setdefault(move.pattern, set())
        if move.pattern == SINGLE_CLUE or used.isdisjoint(clues):
            found.setdefault(move.pattern, []).append(move)
        if any(step.run for step in move.key_steps):
            used |= clues
    return found


def _moment(review: Review, move: ReviewedMove) -> Moment:
    """A move with its board and its proof, for a report to show. The tally fills in the number of its game."""
    is_routine = move.verdict == "proven" and move.key_step is None
    return Moment(
        game=0,
        move=move.number,
        square=move.square,
        cost=move.cost or 0.0,
        seconds=move.pause,
        is_fatal=move.exploded,
        text=move.text,
        pattern=move.pattern,
        best=move.best.square if move.best else None,
        position=move.position or record_of(position_before(review, move.number)),
        steps=[] if is_routine else move.steps,
        key_step=move.key_step,
    )


def _fingerprint(review: Review) -> str:
    """A hash of a game's board, probes and chords. Formats differ on flags and times, so those are left out."""
    # Formats also differ in how much of the board a fatal move shows.
    probes = [(move.square, move.exploded or sorted(move.shown.items())) for move in review.moves if move.uncovers]
    game = (review.width, review.height, review.mines, review.start.rows, probes)
    return hashlib.sha256(repr(game).encode()).hexdigest()
