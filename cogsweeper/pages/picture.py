"""The picture to post in reply: the part of the board that an argument is about, marked up, with its words beneath."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, option, quoted
from cogsweeper.formats.pictures.screenshot import screenshot_of
from cogsweeper.line_breaks import broken
from cogsweeper.pages import picture_signs as signs
from cogsweeper.pages.picture_board import PictureBoard
from cogsweeper.pages.picture_canvas import Canvas, Shape, Text
from cogsweeper.pages.picture_fonts import text_width
from cogsweeper.pages.picture_signs import AMBER, INK, SOFT_INK
from cogsweeper.pages.picture_story import Caption, Story, story_of
from cogsweeper.rulebook.statement import statement_after
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.steps import SquareSet

# These lengths are in pixels.
_WIDTH = 640
_MARGIN = 24
_TOP_MARGIN = 18
_GAP = 12
_HEADING_LETTERS, _HEADING_LINE = 22, 28
_LETTERS, _LINE = 17, 24
_SIGNATURE_LETTERS = 12
_BETWEEN_SENTENCES = 6
_BETWEEN_LABELS = 3
_LABEL_ABOVE_BASELINE = 6
_INDENT = 18
_HARD_STEP_BAR = 3

_BOLD_WIDTH = 1.09  # against that of regular letters
_DEEPEST_INDENT = 5
_LABELS_BEFORE_A_SENTENCE = 3
_MOST_SENTENCES = 120
_MARK_RADIUS, _SMALL_MARK_RADIUS = 0.25, 0.17  # as shares of a square's width
_WARNING_COLOUR = "#a33a00"


def picture_file(
    position: Position,
    explanation: Explanation,
    path: str | Path,
    square: str | None = None,
    answer: Answer | None = None,
) -> bytes:
    """What to write at `path`, as PNG or SVG by its ending. With `square`, the picture is about that one."""
    ending = Path(path).suffix.lower()
    if ending not in (".png", ".svg"):
        raise InputError(f"{option('image')} needs a name that ends in .png or .svg, not {quoted(path)}")
    canvas = picture_of(position, story_of(position, explanation, square, answer))
    return canvas.png() if ending == ".png" else canvas.svg().encode()


def picture_of(position: Position, story: Story) -> Canvas:
    """A story's heading, its part of the board and its sentences, on a canvas as tall as they need."""
    words = position.wording
    board = PictureBoard(position, story.squares, screenshot_of(position), _WIDTH - 2 * _MARGIN)
    canvas = Canvas(max(_WIDTH, round(board.width) + 2 * _MARGIN), words.language.code, height=_TOP_MARGIN)
    _add_heading(canvas, story.heading)
    _add_board(canvas, board, story)
    captions = story.lines[:_MOST_SENTENCES]
    if len(story.lines) > len(captions):
        captions.append(Caption(words.say("picture.too_long"), is_warning=True))
    if board.scene.doubted_sides:
        captions.append(Caption(words.say("picture.doubted_sides"), is_warning=True))
    if statement := statement_after(position.rules, (caption.text for caption in captions)):
        captions.append(Caption(statement))
    _add_captions(canvas, captions, story.boxes)
    canvas.height += _LINE
    canvas.items.append(Text((_MARGIN, canvas.height), "Cogsweeper", _SIGNATURE_LETTERS, SOFT_INK))
    canvas.height += _TOP_MARGIN
    return canvas


# Each of the next functions adds to the foot of the canvas, and makes the canvas that much taller.


def _add_heading(canvas: Canvas, heading: str) -> None:
    width_of = partial(text_width, size=_HEADING_LETTERS * _BOLD_WIDTH)
    for line in broken(heading, canvas.width - 2 * _MARGIN, width_of):
        canvas.height += _HEADING_LINE
        canvas.items.append(Text((_MARGIN, canvas.height), line, _HEADING_LETTERS, INK, is_bold=True))


def _add_board(canvas: Canvas, board: PictureBoard, story: Story) -> None:
    """Add the board, centred, with the story's borders, clues and marks on it."""
    board.top_left = (canvas.width - board.width) / 2, canvas.height + _GAP
    border_lines, border_labels = board.borders(story.boxes)
    canvas.items += board.board()
    canvas.items += border_lines
    canvas.items += board.rings(story.clues)
    canvas.items += board.marks(story.known, _SMALL_MARK_RADIUS)
    canvas.items += board.marks(story.marks, _MARK_RADIUS)
    canvas.items += board.badges(story.chosen)
    canvas.items += border_labels
    canvas.height += round(board.height) + 2 * _GAP


def _add_captions(canvas: Canvas, captions: Sequence[Caption], sets: Sequence[SquareSet]) -> None:
    """Add the sentences, each after the labels of the sets that it speaks of. A bar runs beside the hard step's."""
    widest_labels = max((_width_of_labels(caption, sets) for caption in captions), default=0)
    for caption in captions:
        top = canvas.height
        left = _MARGIN + _INDENT * min(caption.depth, _DEEPEST_INDENT)
        _put_labels(canvas, caption, sets, left)
        text_left = left + widest_labels
        colour = _WARNING_COLOUR if caption.is_warning else INK
        for line in broken(caption.text, canvas.width - _MARGIN - text_left, partial(text_width, size=_LETTERS)):
            canvas.height += _LINE
            canvas.items.append(Text((text_left, canvas.height), line, _LETTERS, colour))
        canvas.height += _BETWEEN_SENTENCES
        if caption.is_hard:
            bar = [(_MARGIN / 2, top), (_MARGIN / 2, canvas.height)]
            canvas.items.append(Shape(bar, None, AMBER, _HARD_STEP_BAR, is_closed=False))


def _width_of_labels(caption: Caption, sets: Sequence[SquareSet]) -> float:
    """The room that the labels before a sentence take, with the gap after them."""
    widths = [signs.label_width(sets[index].label) for index in caption.boxes[:_LABELS_BEFORE_A_SENTENCE]]
    return sum(widths) + _BETWEEN_LABELS * len(widths) + _GAP / 2 if widths else 0


def _put_labels(canvas: Canvas, caption: Caption, sets: Sequence[SquareSet], left: float) -> None:
    """Put the labels of a sentence's first few sets side by side, on the line that is to be added next."""
    y = canvas.height + _LINE - _LABEL_ABOVE_BASELINE
    for index in caption.boxes[:_LABELS_BEFORE_A_SENTENCE]:
        text = sets[index].label
        width = signs.label_width(text)
        canvas.items += signs.label((left + width / 2, y), text, signs.border_colour(index))
        left += width + _BETWEEN_LABELS
