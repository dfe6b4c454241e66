"""A proof as a picture, in a form that is the same however it is turned, mirrored or padded with known mines."""

from cogsweeper.board.cells import cell_text
from cogsweeper.board.position import Position
from cogsweeper.board.shapes import SYMMETRIES, offsets_of
from cogsweeper.facts.problem import Problem
from cogsweeper.proof.knowledge import Inference
from cogsweeper.rulebook.patterns import ANYTHING, CLEAR, COVERED, KNOWN_MINE, MINE, SAFE, PatternSpec, is_clue
from cogsweeper.rulebook.shapes import Offset
from cogsweeper.solver.survey import survey_problem

Picture = dict[Offset, str]
_LONGEST_SIDE = 9


def picture_of(position: Position, inference: Inference) -> Picture | None:
    """The picture of an inference, as a pattern's symbols by place; None if it is no small local pattern.

    That is so if it has one fact, has no clue, or uses the total or a rule about the whole board.
    """
    facts = inference.facts
    known = inference.view.known
    clues = [fact for fact in facts if fact.origin.clue is not None]
    if len(facts) < 2 or not clues or inference.uses_total or any(fact.is_global for fact in facts):
        return None
    if any(fact.origin.clue in position.posted for fact in clues):
        return None
    grid = position.geometry.grid("a pattern")
    unknown = sorted({square for fact in facts for square in fact.scope if square not in known})
    certain = survey_problem(Problem(position, known, facts, unknown, None)).certain
    symbols = dict.fromkeys(unknown, COVERED)
    for square in unknown:
        if square in certain:
            symbols[square] = MINE if certain[square] else SAFE
    is_subtracted = position.rules.clue.counts_mines
    for fact in facts:
        clue = fact.origin.clue
        around = {*fact.scope, *fact.origin.window}
        if clue is not None:
            around.update(grid.neighbours(clue))
        for square in around.difference(unknown):
            is_kept = known.get(square) and not (clue is not None and is_subtracted)
            symbols[square] = KNOWN_MINE if is_kept else symbols.get(square, CLEAR)
    for fact in clues:
        assert fact.origin.clue is not None
        shown = position.cells[fact.origin.clue]
        if isinstance(shown, int) and is_subtracted:
            shown -= sum(known.get(square, False) and symbols[square] != KNOWN_MINE for square in fact.scope)
        symbols[fact.origin.clue] = cell_text(shown)
    # Without rules on layouts, a square that is not drawn is as good as uncovered.
    picture = {grid.xy(square): symbol for square, symbol in symbols.items() if position.rules.rules or symbol != CLEAR}
    spans = (max(place[axis] for place in picture) - min(place[axis] for place in picture) for axis in (0, 1))
    return picture if max(spans) < _LONGEST_SIDE else None


def grids_of(picture: Picture, has_rules: bool) -> list[str]:
    """The text of each turn and mirror image of a picture. The first, which is the flattest, stands for them all."""
    grids = set()
    for turn in SYMMETRIES:
        image = {turn(*place): symbol for place, symbol in picture.items()}
        xs, ys = (range(min(values), max(values) + 1) for values in zip(*image, strict=True))
        filler = ANYTHING if has_rules else CLEAR
        grids.add("".join(" ".join(image.get((x, y), filler) for x in xs) + "\n" for y in ys))
    return sorted(grids, key=lambda grid: (grid.count("\n"), grid))


def drawn(spec: PatternSpec) -> Picture:
    """A classic pattern's picture, with its known mines subtracted."""
    symbols = spec.symbols
    picture = {}
    for (x, y), symbol in symbols.items():
        if is_clue(symbol) and "," not in symbol:
            near = (symbols.get((x + dx, y + dy)) for dx, dy in offsets_of("king"))
            picture[x, y] = str(int(symbol) - sum(each == KNOWN_MINE for each in near))
        elif symbol not in (CLEAR, KNOWN_MINE):
            picture[x, y] = symbol
    return picture
