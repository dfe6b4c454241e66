"""Each kind of result as the terminal prints it, without colour."""

from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.report_models import Reviews
from cogsweeper.simulation.results import Simulation
from cogsweeper.terminal import review_report
from cogsweeper.terminal.board import board_lines
from cogsweeper.terminal.check_report import report_lines
from cogsweeper.terminal.explanation import answer_lines, explanation_lines
from cogsweeper.terminal.grades import grade_lines
from cogsweeper.terminal.review import review_lines
from cogsweeper.terminal.simulation import simulation_lines
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.grade import Grade
from cogsweeper.trace.record import position_of
from cogsweeper.trace.report import CheckReport


def lines_of(value: object) -> list[str] | None:
    if isinstance(value, Position) and isinstance(value.geometry, Grid):
        doubts = [f"doubts: {' '.join(value.doubts)}"] if value.doubts else []
        return board_lines(value) + doubts
    if isinstance(value, Explanation) and value.position:
        return explanation_lines(position_of(value.position).in_language(value.language), value, False)
    if isinstance(value, Answer) and value.position:
        return answer_lines(position_of(value.position).in_language(value.language), value, False)
    if isinstance(value, Grade) and value.position:
        return grade_lines(position_of(value.position).in_language(value.language), value, False)
    if isinstance(value, CheckReport):
        return report_lines(value, in_python=True)
    if isinstance(value, Review):
        return review_lines(value, False)
    if isinstance(value, Reviews):
        return review_report.report_lines(value, False)
    if isinstance(value, Simulation):
        return simulation_lines(value)
    return None
