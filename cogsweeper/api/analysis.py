"""Analysing a source of any kind: a position is explained, a game is reviewed, and a layout is checked and played."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from cogsweeper.api.board_sources import BoardSource, read_source
from cogsweeper.api.positions import explain
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.formats.read_any import Reading, ReadOptions, position_in
from cogsweeper.rulebook.language import Language
from cogsweeper.sentences.conditions import condition
from cogsweeper.trace.explanation import Explanation

if TYPE_CHECKING:
    from cogsweeper.reviewing.models import Review
    from cogsweeper.trace.report import CheckReport

Kind = Literal["position", "layout", "game"]


class Recognition(NamedTuple):
    """What kind of thing a source holds."""

    kind: Kind
    is_stray: bool
    """Whether it reads as a board only by accident, as a pasted number does: one row, with nothing covered."""


@dataclass(frozen=True)
class Analysis:
    """What was found in a source. It has an `explanation`, a `review` or a report of `faults`."""

    reading: Reading
    position: Position | None = None
    explanation: Explanation | None = None
    review: "Review | None" = None
    faults: "CheckReport | None" = None
    """What makes the position or the layout impossible."""
    is_playable: bool = False

    @property
    def kind(self) -> Kind:
        return _kind_of(self.reading)

    @property
    def own_rule_files(self) -> list[str]:
        """The names of the user's rule files that are in force."""
        return [source.origin for source in self.reading.rules.sources if not source.built_in]

    @property
    def doubts(self) -> dict[str, str]:
        """Each doubt of the position, with the clause that says how it was read."""
        if self.position is None:
            return {}
        return {doubt: condition(self.position, [doubt]) for doubt in self.position.doubts}


def recognise(source: BoardSource) -> Recognition:
    """What kind of thing a source holds, at the cost of reading alone."""
    reading, _ = read_source(source)
    content = reading.content
    is_stray = isinstance(content, Position) and not content.covered and len(content.lines()) == 1
    return Recognition(_kind_of(reading), is_stray)


def analyse(source: BoardSource, language: Language) -> Analysis:
    """Read a source, and do with it whatever suits its kind. Raises InputError if it cannot be read."""
    reading, options = read_source(source, language)
    if isinstance(reading.content, Position):
        return _of_position(reading, reading.content)
    if isinstance(reading.content, Layout):
        return _of_layout(reading, reading.content, options, source.name)
    review = _review(reading, source.name)
    return Analysis(reading, review=review, is_playable=review.consistent and review.result == "unfinished")


def _kind_of(reading: Reading) -> Kind:
    if isinstance(reading.content, Position):
        return "position"
    return "layout" if isinstance(reading.content, Layout) else "game"


def _of_position(reading: Reading, position: Position) -> Analysis:
    """The analysis of a position: its explanation, or its faults if it is impossible.

    It can be played as a puzzle if logic settles all of it, and it is whole and has no doubts.
    """
    explanation = explain(position)
    if not explanation.consistent:
        from cogsweeper.audit.boards import check_position

        return Analysis(reading, position, faults=check_position(position))
    is_settled = len(explanation.safe) + len(explanation.mines) >= len(position.in_question)
    is_whole_and_sure = not position.is_cropped and not position.doubts
    is_playable = is_settled and is_whole_and_sure and bool(explanation.safe)
    return Analysis(reading, position, explanation, is_playable=is_playable)


def _of_layout(reading: Reading, layout: Layout, options: ReadOptions, name: str) -> Analysis:
    """The analysis of a layout: its faults, or a puzzle's start explained, or else the agent's play of it."""
    from cogsweeper.audit.boards import check_layout

    report = check_layout(layout)
    if not report.consistent:
        return Analysis(reading, faults=report)
    is_puzzle = bool(layout.posted) or layout.rules.board.is_tiled
    if is_puzzle:
        of_start = _of_position(reading, position_in(reading, options))
        return replace(of_start, is_playable=True)
    return Analysis(reading, review=_review(reading, name), is_playable=True)


def _review(reading: Reading, name: str) -> "Review":
    from cogsweeper.api.reviews import review_reading

    review = review_reading(reading)
    review.source = name or None
    return review
