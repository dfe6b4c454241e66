"""A view: a summary, a board, and what is said about it. Here, those of an explanation and of a check."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from markupsafe import Markup

from cogsweeper import limits
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed
from cogsweeper.estimates import accuracy, likeliest
from cogsweeper.pages.drawing import Drawing, drawing_of
from cogsweeper.pages.overlay import Overlay
from cogsweeper.pages.passages import Passage, Tone, folded, guess_heading, of_finding, of_guess, of_steps
from cogsweeper.pages.rendering import render
from cogsweeper.sentences.conditions import odds_assumption
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.record import position_of
from cogsweeper.trace.report import CheckReport, amount


class Notice(NamedTuple):
    text: str
    tone: Tone = "plain"


@dataclass
class View:
    title: str
    about: str = ""
    drawing: Drawing | None = None
    scene: Overlay = field(default_factory=Overlay)
    heading: str = "Reasons"
    passages: list[Passage] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    notices_go: Literal["above board", "before passages", "after passages"] = "above board"

    def html(self, live: bool = True) -> Markup:
        """Without `live` there are no controls, since no script will run."""
        return render("view.html", view=self, runs=folded(self.passages), live=live)


def described(position: Position, source: str | None = None) -> str:
    geometry = position.geometry
    if isinstance(geometry, Grid):
        size = counted(len(geometry.squares), "square") if geometry.outlines else f"{geometry.width}x{geometry.height}"
    else:
        size = counted(geometry.size, "node")
    total = "no total of mines" if position.total is None else counted(position.total, "mine")
    return " · ".join(filter(None, (source, size, total, *(name for name in position.rules.names if name != "tiling"))))


def explanation_view(position: Position, explanation: Explanation) -> View:
    guess = [of_guess(explanation.guess)] if explanation.guess else []
    passages = [*map(of_finding, explanation.findings), *guess, *of_steps(explanation.steps)]
    scene = Overlay.of(explanation)
    focus = next(iter([*explanation.safe, *filter(None, [scene.best]), *scene.marks]), None)
    notices = [*_doubts(position, explanation), *_caveats(explanation), *map(Notice, explanation.notes)]
    heading = "Reasons" if explanation.consistent else "What is wrong"
    drawing = drawing_of(position, focus)
    title = _headline(position, explanation)
    return View(title, described(position), drawing, scene, heading, passages, notices, "before passages")


def _headline(position: Position, explanation: Explanation) -> str:
    safe, mines = sorted(explanation.safe, key=position.geometry.find), explanation.mines
    if not explanation.consistent:
        return "No layout fits this board" + (", as it was read" if explanation.warning else "")
    if safe:
        return f"{listed(safe) if len(safe) <= 4 else counted(len(safe), 'square')} {'are' if safe[1:] else 'is'} safe"
    if explanation.conditional and explanation.conditional[0].safe:
        return "No square is certainly safe until the reading is confirmed"
    if explanation.guess:
        return guess_heading(explanation.guess)
    if len(mines) == len(position.covered):
        return (
            "No safe square is left in this piece" if position.is_cropped or position.doubts else "The board is solved"
        )
    return "No square is proven safe"


def _doubts(position: Position, explanation: Explanation) -> Iterable[Notice]:
    if explanation.warning:
        yield Notice(explanation.warning, "bad")
    yield from (Notice(moves.text, "warn") for moves in explanation.conditional)
    if explanation.odds and explanation.odds.assumes:
        yield Notice(odds_assumption(position))


def _caveats(explanation: Explanation) -> Iterable[Notice]:
    flags, odds = explanation.flags, explanation.odds
    if flags.wrong:
        yield Notice(f"Wrong flags, on safe squares: {listed(flags.wrong)}.", "bad")
    if flags.unproven:
        yield Notice(f"Flags that nothing proves: {listed(flags.unproven)}.", "warn")
    if not explanation.complete:
        yield Notice("The work ran out, so there may be certain squares that are not marked.", "warn")
    if odds and odds.error is not None:
        yield Notice(accuracy(odds.error), "warn")
    yield from _suspects(explanation.suspects, odds.error if odds else None)


def _suspects(suspects: dict[str, float] | None, error: float | None = None) -> Iterable[Notice]:
    if names := likeliest(suspects or {}, error, most=5):
        yield Notice(f"The numbers most likely to be wrong: {names}.", "warn")


def check_views(position: Position | None, report: CheckReport) -> list[View]:
    """One view, or for several games and files, a summary and then a view of each, the faulty ones first."""
    if not report.reports:
        return [_check_view(position, report)]
    ordered = sorted(report.reports, key=lambda each: (each.passed, not each.findings))
    drawn, rest = ordered[: limits.PAGE_BOARDS], ordered[limits.PAGE_BOARDS :]
    notices = list(_check_notices(report))
    notices += [Notice(f"{_place(each)}: {each.error or each.verdict}", "bad") for each in rest if not each.passed]
    if rest:
        notices.append(Notice(f"Only the first {len(drawn)} of {len(ordered):,} boards are drawn."))
    return [View(report.verdict, notices=notices), *(_check_view(None, each) for each in drawn)]


def _place(report: CheckReport) -> str:
    return ", ".join(filter(None, (report.source, f"line {report.line}" if (report.line or 1) > 1 else None)))


def _check_view(position: Position | None, report: CheckReport) -> View:
    view = View(report.verdict, _place(report), heading="Findings", notices=list(_check_notices(report)))
    position = position_of(report.position) if report.position else position
    if position is None:
        return view
    view.passages = [*map(of_finding, report.findings), *_layouts(report), *of_steps(report.steps)]
    view.scene.marks = {name: "wrong" for finding in report.findings_on_board for name in finding.squares}
    view.drawing = drawing_of(position, next(iter(view.scene.marks), None))
    view.about = described(position, view.about)
    return view


def _check_notices(report: CheckReport) -> Iterable[Notice]:
    if report.error:
        yield Notice(report.error, "bad")
    for cause in report.causes:
        yield Notice(f"Possible cause: {cause}. {report.cause_texts.get(cause, '')}".strip(), "warn")
    yield from _suspects(report.suspects)
    if report.fairness:
        yield from (Notice(finding.text, "bad") for finding in report.findings if finding.line is None)
        for test in report.fairness.tests:
            p = test.corrected_p
            if p is None or p > report.fairness.level:
                outcome = "too few games to tell" if p is None else "within chance"
                observed, expected = amount(test.observed, report.wording), amount(test.expected, report.wording)
                yield Notice(f"{test.about}: {observed} against {expected}, {outcome}.")
    yield from map(Notice, report.notes)


def _layouts(report: CheckReport) -> Iterable[Passage]:
    for letter, mines, other in zip("AB", report.layouts, reversed(report.layouts), strict=False):
        others = set(other)
        own = [name for name in mines if name not in others]
        text = f"This layout fits every number, and unlike the other it has {listed(own)} mined."
        yield Passage(letter, "A layout that fits", text, shared=sorted(others.symmetric_difference(mines)), laid=mines)
