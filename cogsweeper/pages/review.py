"""The view of a game's review: a summary, a timeline, and a frame for each move."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from cogsweeper.board.names import coordinates
from cogsweeper.english import capitalised, counted, listed, percent
from cogsweeper.errors import CogsweeperError
from cogsweeper.estimates import figure, is_usable
from cogsweeper.pages.drawing import drawing_of
from cogsweeper.pages.overlay import Overlay, marks_of
from cogsweeper.pages.passages import Passage, Tone, folded, of_finding, of_steps
from cogsweeper.pages.rendering import render
from cogsweeper.pages.view import Notice, View, described
from cogsweeper.reviewing.figures import total_error
from cogsweeper.reviewing.models import GUESSES, POOR_GUESS, Review, ReviewedMove, Verdict, WastedClick
from cogsweeper.reviewing.retracing import log_of
from cogsweeper.trace.record import position_of


class Badge(NamedTuple):
    words: str
    tone: Tone = "plain"
    symbol: str = ""
    """Its sign on the timeline; only the moves worth a visit have one."""


_BADGES: dict[Verdict, Badge] = {
    "first": Badge("First probe"),
    "proven": Badge("Proven", "good"),
    "forced_guess": Badge("Forced guess", "luck", "%"),
    "needless_guess": Badge("Needless guess", "warn", "?"),
    "proven_mine": Badge("Provable mine", "bad", "!"),
    "unproven_flag": Badge("Unproven flag", "warn"),
    "wrong_flag": Badge("Wrong flag", "bad", "F"),
    "unflag": Badge("Flag removed"),
    "undecided": Badge("Undecided"),
}
_POOR_GUESS = Badge("Poor guess", "warn", "?")
_BAD_LUCK = Badge("Mine hit", "bad", "*")


class Figure(NamedTuple):
    label: str
    value: str
    tone: Tone = "plain"


class Spot(NamedTuple):
    """A square where clicks were wasted."""

    x: int
    y: int
    title: str
    clicks: int
    move: int


class Frame(NamedTuple):
    move: ReviewedMove
    badge: Badge
    sign: Badge
    runs: list[tuple[bool, list[Passage]]]


def review_view(review: Review, opening_move: int | None = None) -> tuple[View, Markup]:
    """The view and its HTML. It opens at `opening_move`, else at the move that decided the game, else at the end."""
    start, summary = position_of(review.start), review.summary
    notices = [Notice(f"The game's own reports fit this bug: {cause}.", "warn") for cause in review.causes]
    if not review.consistent:
        notices.insert(0, Notice("The game's own reports cannot all be true. The last frame says why.", "bad"))
    drawing = drawing_of(start, review.moves[0].square if review.moves else None)
    view = View(
        summary.headline, described(start, review.source), drawing, notices=[*notices, *map(Notice, review.notes)]
    )
    frames = [_frame(move, review) for move in review.moves]
    ending = Overlay(marks=dict.fromkeys(review.layout or (), "laid"))
    html = render(
        "review.html",
        view=view,
        review=review,
        frames=frames,
        signs=list(dict.fromkeys(frame.sign for frame in frames if frame.sign.symbol)),
        figures=list(_figures(review)),
        spots=_spots(review),
        findings=folded([*map(of_finding, review.findings)]),
        data={
            "log": _log_text(review),
            "opening": opening_move or summary.deciding_move or len(frames) + 1,
            "frames": [*_scenes(review.moves), {"scene": ending.model_dump(exclude_defaults=True), "shown": {}}],
        },
    )
    return view, html


def _log_text(review: Review) -> str | None:
    """What "Try again from here" plays on. A faulty game has no layout to play on."""
    try:
        return log_of(review).text() if review.consistent and review.log else None
    except CogsweeperError:
        return None


def _spots(review: Review) -> list[Spot]:
    by_square: dict[str, list[WastedClick]] = {}
    for click in review.summary.wasted:
        by_square.setdefault(click.square or "", []).append(click)
    return [
        Spot(*place, f"{name}: {listed(dict.fromkeys(click.kind for click in clicks))}", len(clicks), clicks[0].move)
        for name, clicks in by_square.items()
        if (place := coordinates(name))
    ]


def _frame(move: ReviewedMove, review: Review) -> Frame:
    badge = _POOR_GUESS if move.lesson == POOR_GUESS else _BADGES[move.verdict]
    passages = of_steps(move.steps)
    if move.best and move.best.text and not move.steps:
        passages.append(Passage("?", f"The agent's guess: {move.best.square}", move.best.text))
    if move.bayes:
        moved = move.bayes.shifts[0].squares if move.bayes.shifts else []
        passages.append(Passage("%", "Bayes' rule", move.bayes.text, shared=moved[:1]))
    for pause in review.summary.hesitations:
        if pause.move == move.number:
            waiting = [] if pause.steps == move.steps else of_steps(pause.steps)
            passages += [Passage("…", f"A pause of {pause.seconds:.1f} s", pause.text), *waiting]
    if wasted := [click for click in review.summary.wasted if click.move == move.number]:
        told = listed(f"{click.kind} at {click.square or 'the edge'}" for click in wasted)
        passages.append(Passage("0", counted(len(wasted), "wasted click"), f"{capitalised(told)}."))
    return Frame(move, badge, _BAD_LUCK if move.exploded else badge, folded(passages))


def _scenes(moves: Iterable[ReviewedMove]) -> Iterator[dict[str, object]]:
    """Most odds stay the same from move to move, so each frame lists only those that changed, or went (null)."""
    before: dict[str, float] = {}
    for move in moves:
        best = move.best.square if move.best else None
        played = list(dict.fromkeys([move.square, *move.targets]))
        scene = Overlay(marks=marks_of(move.steps), best=best, played=played).model_dump(exclude_defaults=True)
        if move.odds:
            now = move.odds.squares
            changes = {name: now.get(name) for name in before | now if now.get(name) != before.get(name)}
            scene["odds"] = move.odds.model_dump(exclude={"squares"}, exclude_none=True) | {"squares": changes}
            before = now
        shown = move.shown if move.clue is None else {**move.shown, move.square: f"F{move.clue}"}
        yield {"scene": scene, "shown": shown}


def _figures(review: Review) -> Iterator[Figure]:
    summary = review.summary
    tones: dict[str, Tone] = {"won": "good", "lost": "bad"}
    yield Figure("Result", capitalised(review.result), tones.get(review.result, "plain"))
    if summary.skill.proven_share is not None:
        yield Figure("Proven moves", percent(summary.skill.proven_share))
    mistakes = sum(move.is_mistake for move in review.moves)
    yield Figure("Mistakes", str(mistakes), "warn" if mistakes else "plain")
    cost_error = total_error(move.error for move in review.moves if move.is_mistake and move.cost)
    if summary.cost and is_usable(cost_error):
        yield Figure("Cost", figure(summary.cost, cost_error))
    yield Figure("Forced guesses", str(summary.verdicts.get("forced_guess", 0)))
    luck_error = total_error(move.error for move in review.moves if move.verdict in GUESSES)
    if summary.luck.survival < 1 and is_usable(luck_error):
        yield Figure("Odds to survive the guesses", figure(summary.luck.survival, luck_error))
    if summary.bbbv is not None:
        done = summary.bbbv_solved
        yield Figure("3BV", str(summary.bbbv) if done in (None, summary.bbbv) else f"{done} / {summary.bbbv}")
    if summary.seconds:
        yield Figure("Time", f"{summary.seconds:.2f} s")
    if summary.clicks is not None:
        yield Figure("Clicks (wasted)", f"{summary.clicks} ({summary.wasted_clicks})")
    if summary.ioe is not None:
        yield Figure("IOE", f"{summary.ioe:.3f}")
