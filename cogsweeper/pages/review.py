"""The view of a game's review: a summary, a timeline, and a frame for each move."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from markupsafe import Markup

from cogsweeper.api.games import mines_are_redealt
from cogsweeper.board.names import coordinates
from cogsweeper.board.position import Position
from cogsweeper.errors import CogsweeperError
from cogsweeper.estimates import figure, is_usable
from cogsweeper.pages.drawing import drawing_of
from cogsweeper.pages.notes import note_in_words
from cogsweeper.pages.overlay import Overlay, marks_of
from cogsweeper.pages.passages import Passage, Run, Tone, folded, of_finding, of_steps
from cogsweeper.pages.rendering import render
from cogsweeper.pages.view import Notice, View, described
from cogsweeper.reviewing.figures import seconds, total_error
from cogsweeper.reviewing.game_names import game_in_words
from cogsweeper.reviewing.models import GUESSES, POOR_GUESS, Review, ReviewedMove, WastedClick
from cogsweeper.reviewing.retracing import log_of
from cogsweeper.reviewing.summary import WASTE_KEYS
from cogsweeper.rulebook.wording import Wording, capitalised
from cogsweeper.trace.record import position_of

_VERDICT_TONES: dict[str, Tone] = {
    "proven": "good",
    "forced_guess": "luck",
    "poor_guess": "warn",
    "needless_guess": "warn",
    "unproven_flag": "warn",
    "proven_mine": "bad",
    "wrong_flag": "bad",
}
_VERDICT_SYMBOLS = {
    "forced_guess": "%",
    "poor_guess": "?",
    "needless_guess": "?",
    "proven_mine": "!",
    "wrong_flag": "F",
}
"""Only the moves that are worth a visit have a symbol on the timeline."""
_RESULT_TONES: dict[str, Tone] = {"won": "good", "lost": "bad"}
_DOT_RADIUS = 0.28  # in squares, for one wasted click
_CLICKS_IN_LARGEST_DOT = 9


class Badge(NamedTuple):
    """A move's verdict as it is shown."""

    name: str
    tone: Tone
    symbol: str


class Figure(NamedTuple):
    label: str
    value: str
    tone: Tone = "plain"


class WastedDot(NamedTuple):
    """A dot on a small map of the board, for a square where clicks were wasted. Its area grows with their number."""

    column: int
    row: int
    radius: float
    title: str
    first_move: int


class Frame(NamedTuple):
    """All that is said of one move."""

    move: ReviewedMove
    verdict: Badge
    sign: Badge
    """What the timeline shows: the verdict, or that a mine was hit."""
    runs: list[Run]


def review_view(review: Review, opening_move: int | None = None) -> tuple[View, Markup]:
    """The view and its HTML. It opens at `opening_move`, else at the move that decided the game, else at the end."""
    words = review.wording
    start = position_of(review.start).in_language(review.language)
    source = game_in_words(review.source, words) if review.source else None
    drawing = drawing_of(start, review.moves[0].square if review.moves else None)
    view = View(review.summary.headline, described(start, source), drawing, notices=list(_notices(review, words)))
    frames = [_frame(move, review, start) for move in review.moves]
    final_overlay = Overlay(marks=dict.fromkeys(review.layout or (), "laid")).with_unknowns(start, review.unknowns)
    final_frame = {"scene": final_overlay.model_dump(exclude_defaults=True), "shown": {}}
    script_data = {
        "log": _log_text(review),
        "has_other_mines": review.log is not None and mines_are_redealt(review.log),
        "opening": opening_move or review.summary.deciding_move or len(frames) + 1,
        "frames": [*_script_frames(review.moves, start), final_frame],
    }
    html = render(
        "review.html",
        words,
        view=view,
        review=review,
        frames=frames,
        signs=list(dict.fromkeys(frame.sign for frame in frames if frame.sign.symbol)),
        figures=[*_figures_of_judgement(review, words), *_figures_of_speed(review, words)],
        dots=_wasted_dots(review.summary.wasted, words),
        findings=folded([of_finding(finding, words) for finding in review.findings]),
        script_data=script_data,
        seconds=seconds,
    )
    return view, html


def _notices(review: Review, words: Wording) -> Iterator[Notice]:
    if not review.consistent:
        yield Notice(words.say("page.game.impossible"), "bad")
    for cause in review.causes:
        yield Notice(words.say("page.game.bug", cause=cause), "warn")
    for note in review.notes:
        yield Notice(note_in_words(note, words))


def _log_text(review: Review) -> str | None:
    """The game log that "Try again from here" plays on. None for a game that has no layout to play on."""
    if not (review.consistent and review.log):
        return None
    try:
        return log_of(review).text()
    except CogsweeperError:
        return None


def _wasted_dots(wasted: Iterable[WastedClick], words: Wording) -> list[WastedDot]:
    """A dot for each square on which any of these clicks fell."""
    clicks_by_square: dict[str, list[WastedClick]] = {}
    for click in wasted:
        if click.square:
            clicks_by_square.setdefault(click.square, []).append(click)
    dots = []
    for name, clicks in clicks_by_square.items():
        if place := coordinates(name):
            kinds = dict.fromkeys(_kind_of_waste(click, words) for click in clicks)
            title = words.say("page.labelled", label=name, text=words.listed(kinds))
            radius = _DOT_RADIUS * math.sqrt(min(len(clicks), _CLICKS_IN_LARGEST_DOT))
            dots.append(WastedDot(*place, round(radius, 2), title, clicks[0].move))
    return dots


def _kind_of_waste(click: WastedClick, words: Wording) -> str:
    return words.say(f"review.wasted_click.{WASTE_KEYS[click.kind]}")


def _frame(move: ReviewedMove, review: Review, start: Position) -> Frame:
    words = start.wording
    kind = "poor_guess" if move.lesson == POOR_GUESS else move.verdict
    name = words.say(f"review.verdict.{kind}")
    verdict = Badge(name, _VERDICT_TONES.get(kind, "plain"), _VERDICT_SYMBOLS.get(kind, ""))
    sign = Badge(words.say("page.game.mine_hit"), "bad", "*") if move.exploded else verdict
    return Frame(move, verdict, sign, folded(list(_passages_about(move, review, start))))


def _passages_about(move: ReviewedMove, review: Review, start: Position) -> Iterator[Passage]:
    """A move's proof or the agent's guess, how it changed the odds, and any pause or wasted clicks before it."""
    words = start.wording
    yield from of_steps(move.steps, start)
    if move.best and move.best.text and not move.steps:
        yield Passage("?", words.say("page.game.agents_guess", square=move.best.square), move.best.text)
    if move.bayes:
        most_changed = move.bayes.shifts[0].squares[:1] if move.bayes.shifts else []
        yield Passage("%", words.say("page.game.bayes"), move.bayes.text, shared=most_changed)
    for pause in review.summary.hesitations:
        if pause.move == move.number:
            yield Passage("…", words.say("page.game.pause", time=seconds(pause.seconds, 1, words)), pause.text)
            if pause.steps != move.steps:
                yield from of_steps(pause.steps, start)
    if wasted := [click for click in review.summary.wasted if click.move == move.number]:
        yield _of_wasted_clicks(wasted, words)


def _of_wasted_clicks(wasted: list[WastedClick], words: Wording) -> Passage:
    """A passage that lists some wasted clicks, each with its kind and its square."""
    phrases = []
    for click in wasted:
        key = "page.game.wasted_at" if click.square else "page.game.wasted_off_board"
        phrases.append(words.say(key, click=_kind_of_waste(click, words), square=click.square))
    return Passage("0", words.plural("page.game.wasted", len(wasted)), words.sentence(words.listed(phrases)))


def _script_frames(moves: Iterable[ReviewedMove], start: Position) -> Iterator[dict[str, object]]:
    """For timeline.js, each move's overlay and what the move showed. Odds are given as changes from the last ones."""
    last_chances: dict[str, float] = {}
    for move in moves:
        best = move.best.square if move.best else None
        played = list(dict.fromkeys([move.square, *move.targets]))
        of_move = Overlay(marks=marks_of(move.steps), best=best, played=played)
        overlay = of_move.with_proven(start, move.steps).model_dump(exclude_defaults=True)
        if move.odds:
            overlay["odds"] = move.odds.model_dump(exclude={"squares"}, exclude_none=True)
            overlay["odds"]["squares"] = _changes(last_chances, move.odds.squares)
            last_chances = move.odds.squares
        # In some puzzles a mine shows a clue once it is flagged.
        shown = move.shown if move.clue is None else {**move.shown, move.square: f"F{move.clue}"}
        yield {"scene": overlay, "shown": shown}


def _changes(before: Mapping[str, float], after: Mapping[str, float]) -> dict[str, float | None]:
    """The entries of `after` that differ from `before`, with None for each that has gone."""
    return {name: after.get(name) for name in {**before, **after} if after.get(name) != before.get(name)}


def _figures_of_judgement(review: Review, words: Wording) -> Iterator[Figure]:
    """The result, and how sound and how lucky the moves were. An estimate that is too rough is left out."""
    summary = review.summary
    result = capitalised(words.say(f"page.game.result.{review.result}"))
    yield Figure(words.say("page.figure.result"), result, _RESULT_TONES.get(review.result, "plain"))
    if summary.skill.proven_share is not None:
        yield Figure(words.say("page.figure.proven"), words.percent(summary.skill.proven_share))
    mistakes = [move for move in review.moves if move.is_mistake]
    yield Figure(words.say("page.figure.mistakes"), words.digits(len(mistakes)), "warn" if mistakes else "plain")
    cost_error = total_error(move.error for move in mistakes if move.cost)
    if summary.cost and is_usable(cost_error):
        yield Figure(words.say("review.column.cost"), figure(summary.cost, cost_error, words))
    yield Figure(words.say("page.figure.forced_guesses"), words.digits(summary.verdicts.get("forced_guess", 0)))
    luck_error = total_error(move.error for move in review.moves if move.verdict in GUESSES)
    if summary.luck.survival < 1 and is_usable(luck_error):
        yield Figure(words.say("page.figure.survival"), figure(summary.luck.survival, luck_error, words))


def _figures_of_speed(review: Review, words: Wording) -> Iterator[Figure]:
    """3BV, time, clicks and IOE, as far as the game records them."""
    summary = review.summary
    if summary.bbbv is not None:
        is_all_solved = summary.bbbv_solved in (None, summary.bbbv)
        bbbv = str(summary.bbbv) if is_all_solved else f"{summary.bbbv_solved} / {summary.bbbv}"
        yield Figure(words.say("page.figure.bbbv"), bbbv)
    if summary.seconds:
        yield Figure(words.say("review.column.time"), seconds(summary.seconds, 2, words))
    if summary.clicks is not None:
        yield Figure(words.say("page.figure.clicks"), f"{summary.clicks} ({summary.wasted_clicks})")
    if summary.ioe is not None:
        yield Figure(words.say("review.column.ioe"), words.decimal(summary.ioe, 3))
