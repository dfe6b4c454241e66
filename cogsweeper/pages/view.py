"""A view: a summary, a board, and what is said about it. Here, those of an explanation and of a check."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from markupsafe import Markup

from cogsweeper import limits
from cogsweeper.agent.summary import Summary, about_unknowns, hard_step_of, summary_of
from cogsweeper.board.geometry import Grid
from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position
from cogsweeper.estimates import accuracy, likeliest
from cogsweeper.pages.drawing import Drawing, drawing_of
from cogsweeper.pages.notes import note_in_words
from cogsweeper.pages.overlay import Overlay, marks_of_findings
from cogsweeper.pages.passages import Passage, Tone, folded, guess_heading, of_finding, of_guess, of_steps
from cogsweeper.pages.rendering import render
from cogsweeper.pages.shortest_proof import shortest_proof
from cogsweeper.rulebook.wording import Wording
from cogsweeper.sentences.conditions import odds_assumption
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.record import position_of
from cogsweeper.trace.report import CheckReport, Fairness, amount
from cogsweeper.trace.steps import chosen_by

_SQUARES_IN_A_TITLE = 4
_SUSPECTS_NAMED = 5


class Notice(NamedTuple):
    text: str
    tone: Tone = "plain"


@dataclass
class View:
    title: str
    about: str = ""
    """The line under the title."""
    drawing: Drawing | None = None
    scene: Overlay = field(default_factory=Overlay)
    """What is shown on top of the drawing at first."""
    heading: str | None = None
    """That of the passages, if they are not simply the reasons."""
    passages: list[Passage] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    notices_go: Literal["above board", "before passages", "after passages"] = "above board"
    introduction: str = ""
    """What is said just before the passages."""
    lead: list[Passage] = field(default_factory=list)
    """The reasons for one move. If there are any, they come first, and all the other passages are folded away."""
    words: Wording | None = None
    """Needed only if there is no drawing to take the language from."""

    def html(self, live: bool = True) -> Markup:
        """The view as HTML. Without `live` there are no controls, since no script will run."""
        words = self.drawing.words if self.drawing else self.words
        assert words is not None, "a view with no drawing must be given its words"
        return render("view.html", words, view=self, lead_runs=folded(self.lead), runs=folded(self.passages), live=live)


def described(position: Position, source: str | None = None) -> str:
    """One line with a position's source if that is given, its size, its total of mines, and its rules' names."""
    geometry, words = position.geometry, position.wording
    if not isinstance(geometry, Grid):
        size = words.plural("page.about.nodes", geometry.size)
    elif geometry.outlines:
        size = words.counted(len(geometry.squares), "square")
    else:
        size = words.say("page.about.size", width=geometry.width, height=geometry.height)
    total = words.say("page.about.no_total") if position.total is None else words.counted(position.total, "mine")
    # The shape of a tiling is there to be seen.
    rules = [name for name in position.rules.names if name != "tiling"]
    return " · ".join(filter(None, (source, size, total, *rules)))


def impossible_title(explanation: Explanation, words: Wording) -> str:
    """The title for a board that no layout fits."""
    return words.say("page.title.impossible_as_read" if explanation.warning else "page.title.impossible")


def explanation_view(position: Position, explanation: Explanation, answer: Answer | None = None) -> View:
    """The board with all that is known of it, and the steps that a player needs, starting from their right flags.

    With the `answer` to a question, `explanation` holds no more than that does, and all of its steps are shown.
    """
    words = position.wording
    summary = _steps_to_show(position, explanation, answer)
    passages = [of_finding(finding, words) for finding in explanation.findings]
    if explanation.guess:
        passages.append(of_guess(explanation.guess, words))
    passages += of_steps(summary.steps, position, summary.hard_step)
    chosen = chosen_by(explanation.steps)
    overlay = Overlay.of(explanation).with_unknowns(position, chosen)
    notes = [Notice(note_in_words(note, words)) for note in explanation.notes]
    if known := about_unknowns(position, chosen):
        notes.insert(0, Notice(known))
    is_only_words = answer is not None and answer.consistent and not answer.steps
    return View(
        title=answer.heading if answer and is_only_words else _title(position, explanation),
        about=described(position),
        drawing=drawing_of(position, _first_to_look_at(explanation, overlay)),
        scene=overlay,
        heading=None if explanation.consistent else words.say("page.heading.what_is_wrong"),
        passages=passages,
        notices=[*_doubts(position, explanation), *_cautions(explanation, words), *notes],
        notices_go="before passages",
        introduction=words.paragraph(summary.about_steps),
    )


def move_first_view(position: Position, explanation: Explanation) -> View:
    """The view of an explanation for a player who is stuck. It leads with one move, the one that a picture shows."""
    words = position.wording
    view = explanation_view(position, explanation)
    proof = shortest_proof(position, explanation)
    if proof is not None:
        move = proof.steps[-1]
        view.lead = of_steps(proof.steps, position)
        if move.safe and not move.assumes:
            view.scene.best = move.safe[0]
            view.heading = words.say("page.heading.why_safe", square=move.safe[0])
    elif explanation.guess:
        view.lead = [view.passages.pop(len(explanation.findings))]
    return view


def check_views(position: Position | None, report: CheckReport) -> list[View]:
    """One view, or for several games and files, a summary and then a view of each, the faulty ones first.

    `position` is drawn only if the report carries no board of its own.
    """
    words = report.wording
    if not report.reports:
        return [_check_view(position, report, words)]
    ordered = sorted(report.reports, key=lambda part: (part.passed, not part.findings))
    drawn, left_out = ordered[: limits.PAGE_BOARDS], ordered[limits.PAGE_BOARDS :]
    notices = list(_check_notices(report, words))
    for part in left_out:
        if not part.passed:
            fault = note_in_words(part.error or part.verdict, words)
            text = words.say("page.labelled", label=_source_of(part, words), text=fault)
            notices.append(Notice(text, "bad"))
    if left_out:
        text = words.say("page.notice.boards_left_out", drawn=len(drawn), count=words.digits(len(ordered)))
        notices.append(Notice(text))
    summary = View(report.verdict, notices=notices, words=words)
    return [summary, *(_check_view(None, part, words) for part in drawn)]


def _steps_to_show(position: Position, explanation: Explanation, answer: Answer | None) -> Summary:
    """The steps that the terminal would print, and which of them is the hard one."""
    if answer is None:
        return summary_of(position, explanation)
    return Summary(moves=[], steps=explanation.steps, hard_step=hard_step_of(explanation.steps), about_steps=[])


def _first_to_look_at(explanation: Explanation, overlay: Overlay) -> str | None:
    """The first safe square, or else the guess, or else any marked square."""
    if explanation.safe:
        return explanation.safe[0]
    return overlay.best or next(iter(overlay.marks), None)


def _title(position: Position, explanation: Explanation) -> str:
    """What the explanation comes to, in a few words."""
    words = position.wording
    if not explanation.consistent:
        return impossible_title(explanation, words)
    if safe := sorted(explanation.safe, key=position.geometry.find):
        squares = words.listed(safe) if len(safe) <= _SQUARES_IN_A_TITLE else words.counted(len(safe), "square")
        return words.plural("page.title.safe", len(safe), squares=squares)
    if explanation.conditional and explanation.conditional[0].safe:
        return words.say("page.title.unconfirmed")
    if explanation.guess:
        return guess_heading(explanation.guess, words)
    if len(explanation.mines) < len(position.covered):
        return words.say("page.title.none_safe")
    return words.say("page.title.piece_finished" if position.is_cropped or position.doubts else "page.title.solved")


def _doubts(position: Position, explanation: Explanation) -> Iterator[Notice]:
    """What depends on the board having been read rightly."""
    if explanation.warning:
        yield Notice(explanation.warning, "bad")
    for moves in explanation.conditional:
        yield Notice(moves.text, "warn")
    if explanation.odds and explanation.odds.assumes:
        yield Notice(odds_assumption(position))


def _cautions(explanation: Explanation, words: Wording) -> Iterator[Notice]:
    """Wrong and unproven flags, and how far the marks and the odds can be trusted."""
    flags = explanation.flags
    odds_error = explanation.odds.error if explanation.odds else None
    if flags.wrong:
        yield Notice(words.say("page.notice.wrong_flags", flags=words.listed(flags.wrong)), "bad")
    if flags.unproven:
        yield Notice(words.say("page.notice.unproven_flags", flags=words.listed(flags.unproven)), "warn")
    if not explanation.complete:
        yield Notice(words.say("page.notice.incomplete"), "warn")
    if odds_error is not None:
        yield Notice(accuracy(odds_error, words), "warn")
    yield from _suspects(explanation.suspects, odds_error, words)


def _suspects(suspects: dict[str, float] | None, error: float | None, words: Wording) -> Iterator[Notice]:
    """A notice of the numbers that are likeliest to be wrong, if there are any."""
    chances = {place_in_words(name, words): chance for name, chance in (suspects or {}).items()}
    if named := likeliest(chances, error, _SUSPECTS_NAMED, words):
        yield Notice(words.say("page.notice.suspects", suspects=named), "warn")


def _source_of(report: CheckReport, words: Wording) -> str:
    """The file that was checked, with the line at which its board or game starts if that is not the first."""
    if report.line is None or report.line == 1:
        return report.source or ""
    key = "page.about.file_and_line" if report.source else "page.about.line"
    return words.say(key, file=report.source, line=report.line)


def _check_view(position: Position | None, report: CheckReport, words: Wording) -> View:
    """The view of the check of one position, layout or game."""
    source = _source_of(report, words)
    notices = list(_check_notices(report, words))
    if report.position:
        position = position_of(report.position)
    if position is None:
        return View(report.verdict, source, notices=notices, words=words)
    position = position.in_language(words.language)
    findings = [of_finding(finding, words) for finding in report.findings]
    steps = of_steps(report.steps, position, hard_step_of(report.steps))
    marks = marks_of_findings(report.findings_on_board)
    return View(
        title=report.verdict,
        about=described(position, source),
        drawing=drawing_of(position, next(iter(marks), None)),
        scene=Overlay(marks=marks, doubted=list(position.doubts)),
        heading=words.say("page.heading.findings"),
        passages=[*findings, *_two_layouts(report, words), *steps],
        notices=notices,
    )


def _check_notices(report: CheckReport, words: Wording) -> Iterator[Notice]:
    """All that a check says which belongs to no one square."""
    if report.error:
        yield Notice(note_in_words(report.error, words), "bad")
    for cause in report.causes:
        text = words.say("cause.possible", name=cause, text=report.cause_texts.get(cause, ""))
        yield Notice(text.strip(), "warn")
    yield from _suspects(report.suspects, None, words)
    if report.fairness:
        # The findings that are on no line of any game are those of the tests of fairness.
        yield from (Notice(finding.text, "bad") for finding in report.findings if finding.line is None)
        yield from _tests_without_bias(report.fairness, words)
    for note in report.notes:
        yield Notice(note_in_words(note, words))


def _tests_without_bias(fairness: Fairness, words: Wording) -> Iterator[Notice]:
    """A notice with the figures of each test of fairness that found no bias, or had too few games."""
    for test in fairness.tests:
        if test.corrected_p is None:
            key = "page.notice.too_few_games"
        elif test.corrected_p > fairness.level:
            key = "page.notice.within_chance"
        else:
            continue
        observed, expected = amount(test.observed, words), amount(test.expected, words)
        yield Notice(words.say(key, test=test.about, observed=observed, expected=expected))


def _two_layouts(report: CheckReport, words: Wording) -> Iterator[Passage]:
    """Where two layouts fit, a passage for each, which shows its mines and hatches the squares where they differ."""
    if len(report.layouts) != 2:
        return
    first, second = report.layouts
    differing = set(first) ^ set(second)
    for label, mines in (("A", first), ("B", second)):
        text = words.say("page.layout.text", squares=words.listed(name for name in mines if name in differing))
        yield Passage(label, words.say("page.layout.heading"), text, shared=sorted(differing), laid=mines)
