"""The picture to post in reply: the part of the board that an argument is about, marked up, with its words beneath."""

from pathlib import Path

from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, option, quoted
from cogsweeper.formats.pictures.screenshot import screenshot_of
from cogsweeper.pages.picture_board import INK, SOFT, BoardView, mine_shapes
from cogsweeper.pages.picture_canvas import Canvas, Point, Shape, Text, circle, rectangle, text_width
from cogsweeper.pages.picture_outlines import borders, inset
from cogsweeper.pages.picture_story import Story, story_of
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation

_WIDTH, _MARGIN, _LETTERS, _LEADING = 640, 24, 17, 24
_BOX_COLOURS = ("#1565e0", "#d9640a", "#a32cc4", "#008b9e", "#d61f7a", "#7d7a00", "#5a45d6", "#8a5326")
_MARK_COLOURS = {
    "safe": "#0f9447",
    "mine": "#d11f2d",
    "safe-if": "#7d8f00",
    "mine-if": "#c2560a",
    "guess": "#c27c00",
    "wrong": "#d11f2d",
}
_MOST_LINES = 60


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
    view = BoardView(position, story.squares, screenshot_of(position), _WIDTH - 2 * _MARGIN)
    canvas = Canvas(max(_WIDTH, round(view.width) + 2 * _MARGIN))
    y = 18.0
    for line in _wrapped(story.heading, canvas.width - 2 * _MARGIN, 24):
        y += 28
        canvas.items.append(Text((_MARGIN, y), line, 22, INK, is_bold=True))
    view.place_at((canvas.width - view.width) / 2, y + 14)
    view.draw(canvas)
    _mark_up(canvas, view, story)
    y = _write(canvas, story, y + view.height + 24)
    canvas.items.append(Text((_MARGIN, y + 26), "Cogsweeper", 12, SOFT))
    canvas.height = round(y + 42)
    return canvas


def _colour(box: int) -> str:
    return _BOX_COLOURS[box % len(_BOX_COLOURS)]


def _mark_up(canvas: Canvas, view: BoardView, story: Story) -> None:
    side = view.side
    labels: list[tuple[list[Point], str, str]] = []
    depths: list[int] = []
    for index, box in enumerate(story.boxes):
        # Boxes that share a square are drawn one inside the other.
        squares = {*box.squares, *box.minus}
        taken = {depths[at] for at, other in enumerate(story.boxes[:index]) if squares & {*other.squares, *other.minus}}
        depths.append(min(set(range(index + 1)) - taken))
        for part, label in ((box.squares, box.label), (box.minus, "=" if box.label == "=" else "")):
            loops = [inset(loop, side * (0.045 + 0.085 * (depths[-1] % 4))) for loop in borders(view.outlines_of(part))]
            canvas.items += [Shape(loop, None, "#ffffff", side * 0.05 + 2.5) for loop in loops]
            canvas.items += [Shape(loop, None, _colour(index), side * 0.05 + 0.5) for loop in loops]
            if loops and label:
                labels.append((max(loops, key=len), label, _colour(index)))
    for centre in view.centres_of(dict.fromkeys(story.clues)):
        canvas.items += [
            Shape(circle(centre, side * (0.42 if view.is_ruled else 0.3)), None, *ring)
            for ring in (("#ffffff", 4.5), (INK, 2))
        ]
    for marks, radius in ((story.known, 0.17), (story.marks, 0.25)):
        for name, mark in marks.items():
            for centre in view.centres_of([name]):
                canvas.items += _badge(mark, centre, side * radius)
    used: list[Point] = []
    for loop, label, colour in labels:
        corners = sorted(loop, key=lambda corner: (round(corner[1]), corner[0]))
        free = [(x, y) for x, y in corners if all(abs(x - a) > 30 or abs(y - b) > 21 for a, b in used)]
        used.append((free or corners)[0])
        canvas.items += _chip(used[-1], label, colour)


def _badge(mark: str, centre: Point, radius: float) -> list[Shape | Text]:
    """Marks differ in shape as well as in colour."""
    x, y = centre
    if mark == "wrong":
        return [
            Shape(circle(centre, radius * 1.8), None, *ring) for ring in (("#ffffff", 6), (_MARK_COLOURS[mark], 3.5))
        ]
    disc = Shape(circle(centre, radius), _MARK_COLOURS[mark], "#ffffff", 1.5)
    if mark in ("guess", "safe-if", "mine-if"):
        return [disc, Text((x, y + radius * 0.52), "?", radius * 1.5, "#ffffff", is_bold=True, is_centred=True)]
    if mark == "safe":
        tick = [(x + dx * radius, y + dy * radius) for dx, dy in ((-0.48, 0.02), (-0.14, 0.38), (0.48, -0.34))]
        return [disc, Shape(tick, None, "#ffffff", radius * 0.24, is_closed=False)]
    return [disc, *mine_shapes(centre, radius * 0.68, "#ffffff")]


def _chip_width(label: str) -> float:
    return max(20, text_width(label, 15) + 9)


def _chip(centre: Point, label: str, colour: str) -> list[Shape | Text]:
    (x, y), half = centre, _chip_width(label) / 2
    return [
        Shape(rectangle(x - half, y - 10, x + half, y + 10), colour, "#ffffff", 1.5),
        Text((x, y + 5), label, 14, "#ffffff", is_bold=True, is_centred=True),
    ]


def _write(canvas: Canvas, story: Story, y: float) -> float:
    """The sentences, each after the labels of the boxes that it speaks of. Gives where they end."""
    gutters = [sum(_chip_width(story.boxes[box].label) + 3 for box in line.boxes[:3]) for line in story.lines]
    gutter = max(gutters, default=0) + (6 if any(gutters) else 0)
    for line in story.lines[:_MOST_LINES]:
        x = _MARGIN + 18.0 * line.depth
        left = x + gutter
        for box in line.boxes[:3]:
            width = _chip_width(story.boxes[box].label)
            canvas.items += _chip((x + width / 2, y + _LEADING - 6), story.boxes[box].label, _colour(box))
            x += width + 3
        for text in _wrapped(line.text, canvas.width - _MARGIN - left, _LETTERS):
            y += _LEADING
            canvas.items.append(Text((left, y), text, _LETTERS, "#a33a00" if line.is_warning else INK))
        y += 6
    if len(story.lines) > _MOST_LINES:
        y += _LEADING
        canvas.items.append(Text((_MARGIN, y), "The rest is too long for a picture.", _LETTERS, SOFT))
    return y


def _wrapped(text: str, width: float, size: float) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines
