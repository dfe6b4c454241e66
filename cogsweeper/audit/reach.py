"""What one move had to open, and what it was allowed to, given how the engine probes, chords and floods."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from cogsweeper.audit.conduct import Answer, Conduct
from cogsweeper.audit.engine_flags import EngineFlags
from cogsweeper.board.cells import HIDDEN, Cell, Labelled, Mark, sum_of
from cogsweeper.board.geometry import Grid
from cogsweeper.board.reading import ClueReader, reader_at
from cogsweeper.game.log import Header, MoveType
from cogsweeper.game.playback import Playback
from cogsweeper.rulebook.rulebook import Rulebook

Content = int | None
"""What lies under a square: its number, or None for a mine."""

_ANY_CONTENT: frozenset[Content] = frozenset({None, *range(9)})
_NUMBER_OF_A_MINE = -1
_shared_grid = lru_cache(maxsize=16)(Grid)


@dataclass
class Reach:
    """How far one move should have gone."""

    aimed: set[int] = field(default_factory=set)
    """What the move itself had to open."""
    due: set[int] = field(default_factory=set)
    """What its flood had to open."""
    allowed: set[int] = field(default_factory=set)
    """All that it could open."""
    passed_over: dict[int, set[Content]] = field(default_factory=dict)
    """Squares that it left covered, each with the contents under which it would have had to open them."""


@dataclass(frozen=True)
class Click:
    """A move, with what it revealed."""

    type: MoveType
    square: int
    revealed: Mapping[int, Cell]
    is_first_probe: bool
    is_first_to_open: bool


def content_of(cell: Cell) -> Content:
    """The content of an uncovered square. One that shows no number counts as a 0."""
    if cell is Mark.MINE:
        return None
    return 0 if isinstance(cell, Mark) else sum_of(cell)


class ReachFinder:
    """Works out the reach of each move of one game, from the board as it stands before the move."""

    def __init__(
        self, header: Header, board: Playback, flags: EngineFlags, conduct: Conduct, flood_rules: Rulebook
    ) -> None:
        """`flood_rules` say which squares are neighbours for floods and chords."""
        self.floods = header.flood and flood_rules.clue.zero_is_clear
        """Whether a 0 opens the squares round it."""
        self._takes = header.takes or ()
        self._board = board
        self._cells = board.cells
        self._flags = flags
        self._conduct = conduct
        self._reader = ClueReader(header.start(flood_rules).geometry, flood_rules.clue)
        self._has_stale_numbers = "first_probe.stale" in conduct.settings
        self._has_unusual_floods = "flood" in conduct.described_parts

    def reach_of(self, click: Click) -> Reach:
        reach = Reach()
        if self._cells[click.square] in HIDDEN:
            self._aim_at_square(click, reach)
        elif click.type in ("probe", "chord"):
            self._aim_chord(click, reach)  # Many games chord on a plain click too.
        if click.revealed:
            self._follow_flood(click, reach)
        return reach

    def _aim_at_square(self, click: Click, reach: Reach) -> None:
        """Add a covered square that was clicked to the reach, if a move of that type may open it."""
        if click.type == "chord":
            return
        x, y = self._board.grid.xy(click.square)
        if click.type == "probe":
            is_flagged = click.square in self._flags.squares
            # Only a game that says that it takes flags is held to their protecting a square.
            is_protected = "flag" in self._takes and click.square not in self._flags.in_doubt
            under_a_flag = Answer.NO if is_protected else Answer.MAYBE
            usually = under_a_flag if is_flagged else Answer.YES
            opens = self._conduct.decide(
                "probe.opens", usually, x=x, y=y, flagged=is_flagged, first=click.is_first_probe
            )
        else:
            opens = self._conduct.decide("flag.opens", Answer.NO, x=x, y=y, type=click.type)
            if opens is Answer.YES and click.square in self._flags.in_doubt:
                opens = Answer.MAYBE  # There may have been no flag to take off.
        if opens is not Answer.NO:
            reach.allowed.add(click.square)
        if opens is Answer.YES:
            reach.aimed.add(click.square)

    def _aim_chord(self, click: Click, reach: Reach) -> None:
        """Add the squares that a chord opens to the reach. Once a chord opens anything, it must open them all."""
        around = self._in_reach("chord", click.square)
        fires = self._fires(click.square, around)
        if fires is Answer.NO:
            return
        has_fired = click.type == "chord" and (fires is Answer.YES or bool(click.revealed))
        rank = 0
        for square in sorted(around):
            if self._cells[square] not in HIDDEN:
                continue
            is_flagged = square in self._flags.squares
            values = self._step_values(click.square, square) | {"rank": rank}
            usually = Answer.MAYBE if self._is_in_doubt(square) else Answer.of(not is_flagged)
            may_open, contents = self._opening("chord.opens", usually, square, click, values)
            if may_open:
                reach.allowed.add(square)
            if has_fired:
                _require(square, contents, reach.aimed, reach)
            if not is_flagged:
                rank += 1

    def _fires(self, square: int, around: Sequence[int]) -> Answer:
        """Whether a chord on this uncovered square goes ahead."""
        number = self._cells[square]
        if isinstance(number, Mark):
            return Answer.NO
        flags = {other for other in around if self._counts_as_flag(square, other)}
        reader = self._reader
        if isinstance(number, Labelled):
            reader = reader_at(self._board.grid, self._board.start.rules, square, number.kind)

        if reader.counts_mines and isinstance(number, int):
            usually = Answer.MAYBE  # Some games chord on a number that has flags to spare, and some never chord.
            if len(flags) < number:
                usually = Answer.NO
            elif len(flags) == number and "chord" in self._takes and not any(map(self._is_in_doubt, flags)):
                usually = Answer.YES
        else:
            usually = Answer.MAYBE if number in reader.may_show(square, flags) else Answer.NO
        x, y = self._board.grid.xy(square)
        unknowns = {"wrong_flags": partial(self._flags.possibly_wrong, flags)}
        return self._conduct.decide("chord.fires", usually, unknowns, x=x, y=y, number=sum_of(number), flags=len(flags))

    def _is_in_doubt(self, square: int) -> bool:
        """Whether the bot may have asked for a flag here that the game refused. Other logs hold only real flags."""
        return bool(self._takes) and square in self._flags.in_doubt

    def _counts_as_flag(self, centre: int, square: int) -> bool:
        """Whether a chord on `centre` takes this square for a flag. A mine that the game has shown is one too."""
        usually = Answer.of(square in self._flags.squares or self._cells[square] is Mark.MINE)
        values = self._step_values(centre, square) | {"covered": self._cells[square] in HIDDEN}
        return self._conduct.decide("chord.counts", usually, None, **values) is not Answer.NO

    def _follow_flood(self, click: Click, reach: Reach) -> None:
        """Add to the reach what the flood opens, breadth first from the squares that the move itself opened.

        A flood may also run on through a 0 that was open already. Those come last, so that they shorten no depth.
        """
        depths = dict.fromkeys(reach.allowed, 0)
        newly_open = deque(square for square in sorted(depths) if square in click.revealed)
        old_zeros: deque[int] = deque()
        while newly_open or old_zeros:
            source = newly_open.popleft() if newly_open else old_zeros.popleft()
            spreads = self._spreads(source, depths[source], click)
            if spreads is Answer.NO:
                continue
            must_spread = spreads is Answer.YES and source in click.revealed
            for square in self._in_reach("flood", source):
                is_covered = self._cells[square] in HIDDEN
                if is_covered and not self._floods_into(source, square, must_spread, click, reach):
                    continue
                if square in depths:
                    continue
                depths[square] = depths[source] + 1
                if square in click.revealed:
                    newly_open.append(square)
                elif self._cells[square] == 0:
                    old_zeros.append(square)
        reach.allowed.update(depths)

    def _spreads(self, square: int, depth: int, click: Click) -> Answer:
        """Whether a flood goes on from this open square, so many steps from what the move itself opened."""
        cell = click.revealed.get(square, self._cells[square])
        usually = Answer.of(self.floods and cell == 0)
        if isinstance(cell, Mark) or self._conduct.is_usual("flood.spreads"):
            return usually
        x, y = self._board.grid.xy(square)
        return self._conduct.decide(
            "flood.spreads",
            usually,
            x=x,
            y=y,
            number=sum_of(cell),
            depth=depth,
            first=click.is_first_to_open,
            type=click.type,
        )

    def _floods_into(self, source: int, square: int, must_spread: bool, click: Click, reach: Reach) -> bool:
        """Whether a flood may step from `source` into a covered square. If it has to, that is noted in `reach`."""
        usually = Answer.MAYBE if square in self._flags.squares else Answer.YES  # A flood may stop at a flag.
        if not (self._has_unusual_floods or self._has_stale_numbers):
            if must_spread and usually is Answer.YES:
                reach.due.add(square)
            return True

        values = self._step_values(source, square) | {"opened": len(click.revealed)}
        may_open, contents = self._opening("flood.opens", usually, square, click, values)
        if must_spread:
            is_proven_safe = click.revealed[source] == 0 and square in self._reader.looks_at(source)
            if self._has_stale_numbers or not is_proven_safe:
                contents -= {None}  # A flood that meets a mine may leave it covered.
            _require(square, contents, reach.due, reach)
        return may_open

    def _opening(
        self, decision: str, usually: Answer, square: int, click: Click, values: dict[str, Any]
    ) -> tuple[bool, frozenset[Content]]:
        """Whether the engine may open a covered square, and the contents under which it has to."""
        if not self._conduct.asks_about(decision, "mine", "number"):
            answer = self._conduct.decide(decision, usually, None, **values)
            return answer is not Answer.NO, _ANY_CONTENT if answer is Answer.YES else frozenset()

        def answer_for(content: Content) -> Answer:
            number = _NUMBER_OF_A_MINE if content is None else content
            return self._conduct.decide(decision, usually, None, mine=content is None, number=number, **values)

        if square in click.revealed:
            return answer_for(content_of(click.revealed[square])) is not Answer.NO, frozenset()
        answers = {content: answer_for(content) for content in _ANY_CONTENT}
        may_open = any(answer is not Answer.NO for answer in answers.values())
        return may_open, frozenset(content for content, answer in answers.items() if answer is Answer.YES)

    def _step_values(self, source: int, square: int) -> dict[str, Any]:
        """What a condition may ask about a step from one square to another."""
        source_x, source_y = self._board.grid.xy(source)
        x, y = self._board.grid.xy(square)
        return {"x": x, "y": y, "dx": x - source_x, "dy": y - source_y, "flagged": square in self._flags.squares}

    def _in_reach(self, part: str, square: int) -> Sequence[int]:
        """The squares that a `flood` or a `chord` can get to from this one."""
        over = self._conduct.settings.get(f"{part}.over")
        wrap = self._conduct.settings.get(f"{part}.wrap")
        if over is None and wrap is None:
            return self._reader.looks_at(square)
        grid = self._reader.geometry.grid(f"a {part} of another shape")
        if wrap is not None:
            grid = _shared_grid(grid.width, grid.height, grid.holes, wrap)
        return grid.around(square, over or self._reader.spec.over)


def _require(square: int, contents: frozenset[Content], had_to_open: set[int], reach: Reach) -> None:
    """Note that a move had to open a square if it has one of these contents: outright, if those are all there are."""
    if contents == _ANY_CONTENT:
        had_to_open.add(square)
    elif contents:
        reach.passed_over.setdefault(square, set()).update(contents)
