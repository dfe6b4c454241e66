"""The shapes of a rule file, for a player to read: where a clue looks, what joins a group, and what a piece is like."""

from collections.abc import Iterable
from string import ascii_uppercase

from cogsweeper.rulebook.board import BoardSpec
from cogsweeper.rulebook.shapes import NAMED, Offset, Shape
from cogsweeper.rulebook.wording import Wording

_COLUMN_NAMES = (*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase))  # enough for the widest shape
_KNIGHTS_MOVE = (2, 1)


class ShapeWords:
    """Phrases for shapes on one kind of board, in one language."""

    def __init__(self, board: BoardSpec, words: Wording) -> None:
        self._is_a_tiling = bool(board.squares)
        self._has_layers = bool(board.layer)
        self._words = words

    def around(self, shape: Shape) -> str:
        """Where a shape lies from its centre, such as `at its sides`."""
        if name := self._name_of(shape):
            return self._words.say(f"described.around.{name}")
        return self._words.say("described.around.offsets", offsets=self._steps(shape))

    def joined(self, shape: Shape) -> str:
        """What joins the squares of a group, such as `joined by sides`."""
        if name := self._name_of(shape):
            return self._words.say(f"described.joined.{name}")
        return self._words.say("described.joined.offsets", offsets=self._steps(shape))

    def directions(self, shape: Shape) -> str:
        """The lines of sight that a shape gives, such as `along the diagonals`."""
        name = self._name_of(shape)
        if name in ("king", "sides", "corners"):
            return self._words.say(f"described.along.{name}")
        return self._words.say("described.along.offsets", offsets=self._steps(shape))

    def piece(self, shape: Shape) -> str:
        """A shape that may lie anywhere, with no article: `block of 2x2`, or `straight line of 3 squares`."""
        words = self._words
        if shape == "hex":
            return words.say("described.piece.hex")
        offsets = _moved_to_the_corner(_offsets(shape))
        width = max(x for x, _ in offsets) + 1
        height = max(y for _, y in offsets) + 1
        count = len(offsets)
        if count == 1:
            return words.say("described.piece.single")
        if count == width * height == 2 and self._is_a_tiling:
            return words.say("described.piece.touching")
        if count == width * height and 1 in (width, height):
            return words.say("described.piece.line", count=count)
        if count == width * height:
            return words.say("described.piece.block", width=width, height=height)
        is_on_a_diagonal = all(x == y for x, y in offsets) or all(x + y == count - 1 for x, y in offsets)
        if is_on_a_diagonal and count == width:
            return words.say("described.piece.diagonal", count=count)
        names = [f"{_COLUMN_NAMES[x]}{y + 1}" for x, y in offsets]
        return words.say("described.piece.like", squares=words.listed(names, most=count))

    def _name_of(self, shape: Shape) -> str | None:
        """The name under which the wording has this shape on this board; None if it must be spelled out."""
        if isinstance(shape, str):
            return "touching" if shape == "hex" or (self._is_a_tiling and shape in ("king", "sides")) else shape
        if self._is_a_tiling or self._has_layers:
            return None  # There a named shape is more than its offsets.
        return next((name for name, offsets in NAMED.items() if set(offsets) == set(shape)), None)

    def _steps(self, shape: Shape) -> str:
        """Each offset in words. Those that come in every turn and mirror image are told once."""
        offsets = set(_offsets(shape))
        phrases = []
        for dx, dy in sorted(offsets, key=lambda offset: (abs(offset[0]) + abs(offset[1]), offset[1], offset[0])):
            near, far = sorted((abs(dx), abs(dy)))
            is_in_every_turn = offsets.issuperset(_images(far, near))
            phrases.append(self._step_any_way(far, near) if is_in_every_turn else self._step(dx, dy))
        return self._words.clauses(dict.fromkeys(phrases))

    def _step_any_way(self, far: int, near: int) -> str:
        if far == 0:
            kind = "none"
        elif near == 0:
            kind = "straight"
        elif near == far:
            kind = "diagonal"
        else:
            kind = "knight" if (far, near) == _KNIGHTS_MOVE else "leap"
        return self._words.say(f"described.step.{kind}", far=far, near=near)

    def _step(self, dx: int, dy: int) -> str:
        parts = []
        if dx:
            parts.append(self._words.say("described.step.right" if dx > 0 else "described.step.left", far=abs(dx)))
        if dy:
            parts.append(self._words.say("described.step.down" if dy > 0 else "described.step.up", far=abs(dy)))
        return self._words.listed(parts)


def _offsets(shape: Shape) -> tuple[Offset, ...]:
    return NAMED[shape] if isinstance(shape, str) else shape


def _images(far: int, near: int) -> set[Offset]:
    """An offset in every turn and mirror image."""
    mirrored = {(across, down) for across in (far, -far) for down in (near, -near)}
    return mirrored | {(down, across) for across, down in mirrored}


def _moved_to_the_corner(offsets: Iterable[Offset]) -> list[Offset]:
    """The same shape against the top and left edges, in reading order."""
    xs, ys = zip(*offsets, strict=True)
    moved = [(x - min(xs), y - min(ys)) for x, y in zip(xs, ys, strict=True)]
    return sorted(moved, key=lambda place: (place[1], place[0]))
