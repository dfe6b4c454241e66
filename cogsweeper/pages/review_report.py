"""The view of a report on many games: its tables, its plots, and the boards behind each line."""

from collections.abc import Iterable, Sequence
from functools import partial

from markupsafe import Markup, escape

from cogsweeper import limits
from cogsweeper.api.rules import pattern_named
from cogsweeper.drills.topics import topic_for_lesson
from cogsweeper.english import printable
from cogsweeper.pages.drawing import drawing_of_part
from cogsweeper.pages.notes import note_in_words
from cogsweeper.pages.overlay import Overlay, marks_of
from cogsweeper.pages.passages import Passage, of_steps
from cogsweeper.pages.rendering import render
from cogsweeper.pages.trend_plots import trend_plots
from cogsweeper.pages.view import View
from cogsweeper.reviewing.figures import number_of_games, percentage, seconds
from cogsweeper.reviewing.game_names import game_in_words
from cogsweeper.reviewing.models import POOR_GUESS
from cogsweeper.reviewing.pattern_names import SINGLE_CLUE, pattern_title
from cogsweeper.reviewing.report_models import Moment, Reviews
from cogsweeper.reviewing.shell_commands import drill_command, pattern_command, replay_command
from cogsweeper.rulebook.expressions import filled
from cogsweeper.rulebook.language import Language
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.record import position_of

_MARGIN = 3  # squares drawn round those that a move is about


def report_view(reviews: Reviews) -> Markup:
    """The report as HTML."""
    words = reviews.wording
    names = _Names(reviews)
    periods = [period for period in reviews.summary.trend if period.is_in_order]
    return render(
        "review_report.html",
        words,
        reviews=reviews,
        periods=periods,
        plots=trend_plots(periods, words),
        most_listed=limits.REPORT_MOVES,
        single_clue=SINGLE_CLUE,
        pattern_named=pattern_named,
        pattern_command=pattern_command,
        drill_command=drill_command,
        topic_for_lesson=topic_for_lesson,
        poor_guess=POOR_GUESS,
        replay_command=replay_command,
        pattern_title=partial(pattern_title, words=words),
        game_in_words=partial(game_in_words, words=words),
        number_of_games=partial(number_of_games, words=words),
        percentage=partial(percentage, words=words),
        seconds=partial(seconds, words=words),
        note_in_words=partial(note_in_words, words=words),
        labelled=partial(_labelled, words=words),
        move_name=names.of_move,
        move_names=names.of_moves,
        game_names=names.of_games,
        moment_view=partial(_moment_view, language=reviews.language),
    )


class _Names:
    """What a report calls its games and their moves. A long list is cut short."""

    def __init__(self, reviews: Reviews) -> None:
        self._words = reviews.wording
        self._games = [game_in_words(row.file, self._words) for row in reviews.summary.rows]

    def of_games(self, numbers: Iterable[int]) -> str:
        return self._words.listed((self._games[number - 1] for number in numbers), most=limits.REPORT_MOVES)

    def of_move(self, moment: Moment) -> str:
        return self._words.say("page.games.move", game=self._games[moment.game - 1], move=moment.move)

    def of_moves(self, moments: Sequence[Moment]) -> str:
        return self._words.clauses(map(self.of_move, moments[: limits.REPORT_MOVES]))


def _labelled(label: str, text: str, words: Wording) -> Markup:
    """`label: text` as HTML, with the label in bold."""
    bold_label = Markup("<b>{}</b>").format(printable(label))
    form = str(escape(words.say("page.labelled")))
    return Markup(filled(form, {"label": bold_label, "text": escape(printable(text))}))


def _moment_view(moment: Moment, language: Language) -> Markup:
    """The part of the board that a move is about, with the move's proof, or else with what is said of it."""
    assert moment.position is not None
    position = position_of(moment.position).in_language(language)
    overlay = Overlay(marks=marks_of(moment.steps), best=moment.best, played=[moment.square])
    squares = [moment.square, *overlay.marks]
    if moment.best:
        squares.append(moment.best)
    for step in moment.steps:
        if step.id == moment.key_step:
            squares += step.clues
    passages = of_steps(moment.steps, position) or [Passage("?", moment.square, moment.text)]
    return View("", "", drawing_of_part(position, squares, _MARGIN), overlay, passages=passages).html()
